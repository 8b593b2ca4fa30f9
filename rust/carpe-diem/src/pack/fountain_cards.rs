//! Fountain cards.

use meeplesim_core::chance::deck::Deck;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{POINTS, Pack};

use super::copies;
use super::names::Names;
use crate::model::cards::{FountainCard, FountainRule, MAX_FOUNTAIN_CARDS};
use crate::model::counts::{Amount, Condition};
use crate::model::kinds::GRASS;
use crate::model::tables::Listed;

/// The keys that say how a count turns into points, as they do in an amount.
const COUNTING_KEYS: [&str; 3] = ["every", "at_most", "of"];

pub fn read(
    pack: &Pack,
    names: &Names,
    deck: &mut Deck,
) -> Result<Vec<Listed<FountainCard>>, Fault> {
    let keys = [&["feature", "per", "points", "requires"][..], &COUNTING_KEYS].concat();
    let mut cards = Vec::new();
    for component in copies::components(pack, "fountain_cards", &keys, MAX_FOUNTAIN_CARDS)? {
        let card = read_card(&component.field, names)?;
        copies::add(&component, card, &mut cards, deck, MAX_FOUNTAIN_CARDS)?;
    }
    Ok(cards)
}

fn read_card(card: &Field, names: &Names) -> Result<FountainCard, Fault> {
    let points = card.get("points")?;
    let counting_key = COUNTING_KEYS.into_iter().find_map(|key| card.opt(key));
    let requires = Condition::read(card, &names.counts)?;
    let for_each = |per: &Field| Amount::for_each(per, card, &names.counts, points.int(POINTS)?);
    let amount = match (card.opt("feature"), card.opt("per")) {
        (Some(_), Some(per)) => {
            return per.fail("a fountain card has `feature` or `per`, not both");
        }
        (Some(feature), None) => {
            let kind = names.feature(&feature)?;
            if counting_key.is_none() && card.opt("requires").is_none() {
                return Ok(FountainCard { kind, points: points.int(POINTS)?, rule: None });
            }
            for_each(&feature)?
        }
        (None, Some(per)) => for_each(&per)?,
        (None, None) => match counting_key {
            Some(key) => return key.fail("this key goes with `feature` or `per`"),
            None => {
                check_is_no_slip(card)?;
                Amount::read(&points, &names.counts, POINTS)?
            }
        },
    };
    let rule = FountainRule { points: amount, requires };
    Ok(FountainCard { kind: GRASS, points: 0, rule: Some(Box::new(rule)) })
}

/// An edit of `points` under a mistyped id would add a card of flat points.
fn check_is_no_slip(card: &Field) -> Result<(), Fault> {
    let is_meant = card.opt("requires").or(card.opt("new_names")).is_some();
    match card.get("feature") {
        Err(slip) if !is_meant && slip.is_a_slip() => Err(slip),
        _ => Ok(()),
    }
}
