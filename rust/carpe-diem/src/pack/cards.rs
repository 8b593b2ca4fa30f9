//! Scoring cards, their grid, and fountain cards.

use meeplesim_core::Game;
use meeplesim_core::bits::{has, members};
use meeplesim_core::deck::Deck;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{POINTS, Pack, for_players};

use super::{MOST, counted, entry, feature, reward};
use crate::cards::Card;
use crate::grid::{GRID_SIZE, SPOTS};
use crate::kinds::{ANY_DWELLING, ANY_LANDSCAPE, DWELLINGS, GOODS, LANDSCAPES, OWNABLE, WARES};
use crate::rules::{CarpeDiem, DECKS, Entry, FountainCard, Grid, MAX_CARDS, MAX_FOUNTAIN_CARDS};

pub fn scoring_cards(pack: &Pack, decks: &mut [Deck; 4]) -> Result<Vec<Entry<Card>>, Fault> {
    let mut cards = Vec::new();
    for component in counted(pack, "cards", &["deck", "pay", "own", "reward"], MAX_CARDS)? {
        let card = card(&component.field)?;
        let deck = &mut decks[card.deck];
        cards.push(entry(&component, card, cards.len(), deck, MAX_CARDS)?);
    }
    Ok(cards)
}

fn card(field: &Field) -> Result<Card, Fault> {
    let deck = field.get("deck")?.one_of(&DECKS)?;
    let mut card = Card {
        deck,
        price: [0; WARES],
        needs: Vec::new(),
        reward: reward(&field.get("reward")?, true)?,
    };
    match (field.opt("pay"), field.opt("own")) {
        (Some(pay), None) => card.price = amounts(&pay, &GOODS[..WARES])?,
        (None, Some(own)) => {
            let mut needs: [u8; OWNABLE.len()] = amounts(&own, &OWNABLE)?;
            // A feature that the set names cannot be one of its "any" as well.
            for (any, kinds) in [(ANY_LANDSCAPE, LANDSCAPES), (ANY_DWELLING, DWELLINGS)] {
                if needs[any] > 0 {
                    needs[any] = needs[kinds]
                        .iter()
                        .fold(needs[any], |all, &named| all.saturating_add(named));
                }
            }
            card.needs = needs.into_iter().enumerate().filter(|&(_, amount)| amount > 0).collect();
        }
        _ => return field.fail("a card has either `pay` or `own`"),
    }
    Ok(card)
}

fn amounts<const N: usize>(field: &Field, names: &[&str]) -> Result<[u8; N], Fault> {
    let mut amounts = [0; N];
    for (place, amount) in field.keyed(names)? {
        amounts[place] = amount.int(0..=MOST)?;
    }
    field.ensure(amounts != [0; N], "a set must ask for something")?;
    Ok(amounts)
}

pub fn fountain_cards(pack: &Pack, deck: &mut Deck) -> Result<Vec<Entry<FountainCard>>, Fault> {
    let mut cards = Vec::new();
    for component in counted(pack, "fountain_cards", &["feature", "points"], MAX_FOUNTAIN_CARDS)? {
        let field = &component.field;
        let card = FountainCard {
            kind: feature(&field.get("feature")?)?,
            points: field.get("points")?.int(POINTS)?,
        };
        cards.push(entry(&component, card, cards.len(), deck, MAX_FOUNTAIN_CARDS)?);
    }
    Ok(cards)
}

pub fn grid(pack: &Pack, players: usize, phases: usize, decks: &[Deck; 4]) -> Result<Grid, Fault> {
    let all = pack.section("grid")?;
    let grid = for_players(&all, CarpeDiem::PLAYERS, players, |layout, _| read_layout(layout))?;
    let (spots, needed) = (grid.spots.count_ones() as usize / 2, players * phases);
    let message = format_args!(
        "{players} players need {needed} spots for {phases} phases, and the grid has {spots}"
    );
    all.get(&format!("{players}p"))?.ensure(spots >= needed, message)?;
    for ((name, deck), draw) in DECKS.iter().zip(decks).zip(grid.draw) {
        let found = deck.in_play();
        let message =
            format_args!("{players} players draw {draw} cards from deck {name}, which has {found}");
        pack.section("cards")?.ensure(found >= draw, message)?;
    }
    Ok(grid)
}

fn read_layout(layout: &Field) -> Result<Grid, Fault> {
    let mut places = 0u16;
    for (row, field) in
        layout.only(&["rows", "draw"])?.get("rows")?.list(1..=GRID_SIZE)?.iter().enumerate()
    {
        let signs: Vec<char> =
            field.text()?.to_lowercase().chars().filter(|sign| !sign.is_whitespace()).collect();
        if signs.len() > GRID_SIZE || signs.iter().any(|&sign| !"x.".contains(sign)) {
            return field.expected(format_args!("at most {GRID_SIZE} of x (a card) and . (none)"));
        }
        places |= (members::<_, u32>(&signs, |&sign| sign == 'x') as u16) << (row * GRID_SIZE);
    }
    let mut draw = [0; 4];
    for (deck, count) in layout.get("draw")?.keyed(&DECKS)? {
        draw[deck] = count.int(0..=16)?;
    }
    let (drawn, room): (usize, _) = (draw.iter().sum(), places.count_ones() as usize);
    layout.ensure(drawn == room, format_args!("{drawn} cards are drawn for {room} places"))?;
    Ok(Grid {
        places,
        spots: members(&SPOTS, |spot| spot.iter().all(|&place| has(places, place.into()))),
        draw,
    })
}
