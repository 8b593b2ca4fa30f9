//! What each card, ability and count does, as traits, if the printed game has nothing like it.
//!
//! The networks judge one that they have not learned by these.

use meeplesim_core::agent::{ComponentTraits, Family, Reading, Traits};

use super::worth::Worth;
use super::{fountains, typical};
use crate::CarpeDiem;
use crate::model::abilities::{Ability, By, When};
use crate::model::cards::{CardTerms, FountainCard};
use crate::model::counts::{Condition, Count};
use crate::model::goods::{GAINS, GOODS, RewardRule};
use crate::model::kinds::{KINDS, Kind};
use crate::model::tables::Listed;

pub const FAMILIES: [&str; 4] = ["cards", "fountain_cards", "abilities", "count_levels"];
// Their places.
pub const CARDS: usize = 0;
pub const FOUNTAIN_CARDS: usize = 1;
pub const ABILITIES: usize = 2;
pub const COUNT_LEVELS: usize = 3;

pub mod field {
    use super::{GAINS, GOODS, KINDS};

    meeplesim_core::bit_fields! {
        /// Every component has this, so that a new one is not taken for none.
        EXISTS: 1;
        /// Gauges of what it brings or takes each time, by a rough reckoning in points.
        WORTH: 14;
        LOSS: 6;
        /// A bit for each thing that it gives, and for each good that it is paid with.
        GIVES: GAINS.len();
        PAID_WITH: GOODS.len();
        PAID_WITH_ANY_WARES: 1;
        HAS_CONDITION: 1;
        COMPARES: 1;
        /// It applies once, or counts only so many sets.
        IS_LIMITED: 1;
        STEALS: 1;
        WAITS_FOR_OPPONENT: 1;
        /// What sets an ability off. Each moment and each deed has a bit.
        AT_MOMENT: 4;
        AFTER_DEED: 7;
        ON_COMPLETING: 1;
        ON_FILLING: 1;
        ON_REACHING: 1;

        /// The kinds of feature and the other sorts of count that it goes by, or is.
        FEATURES: KINDS.len() + 1;
        COUNTS: 20;
        /// For a level of a count: which it is, and whether it is one of a lead.
        LEVEL: meeplesim_core::agent::LEVELS.len();
        IS_LEAD: 1;
    }
}

pub fn families(game: &CarpeDiem) -> Vec<Family> {
    let cards = game.cards.iter().map(|card| {
        let is_extended = card.is_in_play() && !card.data.is_plain;
        described(&card.id, is_extended.then(|| of_card(game, &card.data.terms)))
    });
    let fountain_card = |(number, card): (usize, &Listed<FountainCard>)| {
        let is_unusual = game.worths.unusual_fountains.contains(number);
        described(&card.id, is_unusual.then(|| of_fountain_card(game, &card.data)))
    };
    let ability = |it: &Ability| described(&it.key, Some(of_ability(game, it)));
    vec![
        cards.collect(),
        game.fountain_cards.iter().enumerate().map(fountain_card).collect(),
        game.abilities.iter().map(ability).collect(),
        game.worths
            .count_gauges
            .family(|count, reading, level| of_level(game, count, reading, level)),
    ]
}

/// A component without an input has no traits.
fn described(id: &str, traits: Option<Traits>) -> ComponentTraits {
    ComponentTraits { id: id.to_owned(), traits: traits.unwrap_or_default() }
}

fn of_card(game: &CarpeDiem, terms: &CardTerms) -> Traits {
    let mut traits = with_condition(&terms.requires);
    let words = &mut traits;
    set_reward(words, game, &terms.reward);
    set_counts(words, terms.counts());
    set_worth(words, -game.worths.of_points(typical::amount(&terms.penalty)) / 2);
    field::IS_LIMITED.set(words, terms.most_sets != CardTerms::NO_LIMIT);
    if let Some(price) = &terms.price {
        field::PAID_WITH_ANY_WARES.set(words, price.choice.is_some());
        for good in (0..GOODS.len()).filter(|&good| price.goods[good] > 0) {
            field::PAID_WITH.set_one_of(words, good as u8);
        }
    }
    traits
}

fn of_fountain_card(game: &CarpeDiem, card: &FountainCard) -> Traits {
    let Some(rule) = &card.rule else {
        let mut traits = with_condition(&Condition::default());
        let surplus = fountains::above_usual(card.points, game.worths.scale);
        set_worth(&mut traits, game.worths.of_points(surplus as i32));
        set_feature(&mut traits, card.kind);
        return traits;
    };
    let mut traits = with_condition(&rule.requires);
    set_worth(&mut traits, game.worths.of_points(typical::amount(&rule.points)));
    set_counts(&mut traits, rule.points.counts());
    traits
}

fn of_ability(game: &CarpeDiem, ability: &Ability) -> Traits {
    let mut traits = with_condition(&ability.requires);
    let words = &mut traits;
    set_reward(words, game, &ability.reward);
    set_worth(words, -game.worths.of_loss(&ability.lose));
    field::STEALS.set(words, game.worths.of_loss(&ability.steal) > 0);
    field::IS_LIMITED.set(words, ability.once.is_some() || ability.phases.is_some());
    field::WAITS_FOR_OPPONENT.set(words, ability.by != By::Owner);
    match &ability.when {
        When::At(moment) => field::AT_MOMENT.set_one_of(words, *moment as u8),
        When::After(deed) => field::AFTER_DEED.set_one_of(words, *deed as u8),
        When::Reach(_) => field::ON_REACHING.set(words, true),
        When::Complete(kinds, axes) => {
            field::ON_COMPLETING.set(words, !kinds.is_empty());
            field::ON_FILLING.set(words, !axes.is_empty());
            kinds.iter().for_each(|kind| set_feature(words, kind));
        }
    }
    traits
}

fn of_level(game: &CarpeDiem, count: Count, reading: Reading, level: u32) -> Traits {
    let mut traits = with_condition(&Condition::default());
    let words = &mut traits;
    field::LEVEL.set_one_of(words, level);
    field::IS_LEAD.set(words, reading == Reading::Lead);
    set_counts(words, [count].into_iter());
    if let Count::Completed(kind) = count {
        set_worth(words, game.worths.rewards[kind]);
    }
    traits
}

/// The traits that every component begins with.
fn with_condition(condition: &Condition) -> Traits {
    let mut traits = Traits::default();
    field::EXISTS.set(&mut traits, true);
    field::HAS_CONDITION.set(&mut traits, !condition.is_empty());
    field::COMPARES.set(&mut traits, condition.compared_counts().next().is_some());
    set_counts(&mut traits, condition.counts());
    traits
}

fn set_reward(words: &mut Traits, game: &CarpeDiem, reward: &RewardRule) {
    set_worth(words, game.worths.of_reward(&typical::reward(reward)));
    set_counts(words, reward.counts());
    for gain in (0..GAINS.len()).filter(|&gain| reward.has(gain)) {
        field::GIVES.set_one_of(words, gain as u8);
    }
}

fn set_worth(words: &mut Traits, worth: Worth) {
    field::WORTH.set_gauge(words, worth.max(0).unsigned_abs().div_ceil(2));
    field::LOSS.set_gauge(words, worth.min(0).unsigned_abs().div_ceil(2));
}

/// All new buildings share the last bit.
fn set_feature(words: &mut Traits, kind: Kind) {
    field::FEATURES.set_one_of(words, kind as u8);
}

fn set_counts(words: &mut Traits, counts: impl Iterator<Item = Count>) {
    for count in counts {
        count.kinds().for_each(|kind| set_feature(words, kind));
        field::COUNTS.set_one_of(words, sort_of(count));
    }
}

/// The bit of a count among the traits.
fn sort_of(count: Count) -> u8 {
    match count {
        Count::Good(good) => good as u8,
        Count::Wares => 6,
        Count::Completed(_) | Count::All(_) => 7,
        Count::Different(_) => 8,
        Count::MinSize(..) | Count::Size => 9,
        Count::Chimneys | Count::LargestVilla => 10,
        Count::Tiles | Count::Round => 11,
        Count::Stored | Count::EmptyCells => 12,
        Count::FullRows | Count::FullColumns => 13,
        Count::OpenSides => 14,
        Count::Banderoles | Count::Steps => 15,
        Count::Goals => 16,
        Count::TrackRank => 17,
        Count::Score => 18,
        Count::Neighbours | Count::Beside(_) => 19,
    }
}
