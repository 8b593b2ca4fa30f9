//! What `pack check` reports: the components, and what no game can reach.

use meeplesim_core::Stock;

use crate::cards::Card;
use crate::kinds::{
    ANY_DWELLING, ANY_LANDSCAPE, BUILDINGS, CHIMNEYS, COINS, DWELLINGS, GRASS, KINDS, LANDSCAPES,
    SIDE_KINDS, VILLA, WARES,
};
use crate::rules::{BACKS, CarpeDiem, DARK, Entry, Tile};

pub fn inventory(rules: &CarpeDiem) -> Vec<Stock> {
    let decks = &rules.decks;
    let banderoles = rules
        .boards
        .iter()
        .map(|board| board.copies * board.facts.banderoles.count_ones() as usize);
    vec![
        Stock::new("light tiles", decks.tiles[0].in_play(), 84),
        Stock::new("dark tiles", decks.tiles[DARK].in_play(), 39),
        Stock::new("scoring cards", decks.cards.iter().map(|deck| deck.in_play()).sum(), 60),
        Stock::new("fountain cards", decks.fountain_cards.in_play(), 24),
        Stock::new("frame parts", decks.frames.in_play(), 16),
        Stock::new(
            "frame goals",
            rules.frames.iter().map(|frame| frame.copies * frame.facts.len()).sum(),
            32,
        ),
        Stock::new("boards", decks.boards.in_play(), 4),
        Stock::new("banderole cells", banderoles.sum(), 36),
    ]
}

/// What the tiles in play offer of one kind.
#[derive(Clone, Copy, Default)]
struct Supply {
    tiles: usize,
    /// Pieces with one side, and with two sides round a corner.
    ends: usize,
    corners: usize,
    /// How many more tiles the pieces with several sides can join.
    links: usize,
}

fn in_play<T>(entries: &[Entry<T>]) -> impl Iterator<Item = &Entry<T>> {
    entries.iter().filter(|entry| entry.copies > 0)
}

fn dealt_tiles(rules: &CarpeDiem) -> impl Iterator<Item = &Entry<Tile>> {
    let dealt = |back| {
        rules.constants.phases.contains(&back) || (back == DARK && rules.constants.side_row > 0)
    };
    in_play(&rules.tiles).filter(move |tile| dealt(tile.facts.back))
}

fn supplies(rules: &CarpeDiem) -> [Supply; KINDS.len()] {
    let mut supplies = [Supply::default(); KINDS.len()];
    for Entry { copies, facts: Tile { face, .. }, .. } in dealt_tiles(rules) {
        supplies[usize::from(face.building)].tiles += copies;
        for kind in (VILLA..SIDE_KINDS).filter(|&kind| face.kinds.contains(&(kind as u8))) {
            supplies[kind].tiles += copies;
        }
        for side in face.features() {
            let (supply, links) = (&mut supplies[usize::from(face.kinds[side])], face.links[side]);
            supply.ends += copies * usize::from(links.count_ones() == 1);
            supply.corners += copies * usize::from([3, 6, 12, 9].contains(&links));
            supply.links += copies * (links.count_ones() as usize - 1);
        }
    }
    supplies
}

/// An upper bound on what one player can own, by [`crate::kinds::OWNABLE`].
fn most_owned(rules: &CarpeDiem, supplies: &[Supply; KINDS.len()]) -> [usize; 15] {
    let mut most = [0; 15];
    for (kind, supply) in supplies.iter().enumerate().skip(VILLA) {
        // A closed shape has four outer corners: an end can be two of them, and a corner piece one.
        let closed = if supply.tiles < 2 { 0 } else { (2 * supply.ends + supply.corners) / 4 };
        most[kind] = if BUILDINGS.contains(&kind) { supply.tiles } else { closed };
    }
    most[CHIMNEYS] = dealt_tiles(rules)
        .map(|tile| tile.copies * usize::from(tile.facts.face.all_chimneys))
        .sum();
    most[ANY_LANDSCAPE] = most[LANDSCAPES].iter().sum();
    most[ANY_DWELLING] = most[DWELLINGS].iter().sum();
    most
}

fn can_be_met(rules: &CarpeDiem, card: &Card, most: &[usize; 15]) -> bool {
    let from_features =
        (VILLA..KINDS.len()).filter(|&kind| most[kind] > 0).map(|kind| &rules.rewards[kind]);
    let rewards: Vec<_> =
        from_features.chain(in_play(&rules.cards).map(|card| &card.facts.reward)).collect();
    let exists = |good: usize| rewards.iter().any(|reward| reward.goods[good] > 0);
    card.needs.iter().all(|&(thing, amount)| most[thing] >= amount.into())
        && (exists(COINS) || (0..WARES).all(|ware| card.price[ware] == 0 || exists(ware)))
}

pub fn warnings(rules: &CarpeDiem) -> Vec<String> {
    let supplies = supplies(rules);
    let most = most_owned(rules, &supplies);
    let mut warnings = Vec::new();
    for Entry { id, facts: Tile { back, face }, .. } in dealt_tiles(rules) {
        if face.feature_sides == 0 && usize::from(face.building) == GRASS {
            warnings.push(format!("{}_tiles.{id} shows nothing but grass", BACKS[*back]));
        }
        let mut kinds = face.kinds.iter().map(|&kind| usize::from(kind));
        if let Some(kind) = kinds.find(|&kind| kind != GRASS && supplies[kind].tiles < 2) {
            warnings.push(format!(
                "{}_tiles.{id} fits nothing: no other tile has a {} side",
                BACKS[*back], KINDS[kind]
            ));
        }
    }
    for (kind, supply) in supplies.iter().enumerate().skip(VILLA) {
        let (name, largest) = (KINDS[kind], 2 + supply.links);
        let size = if LANDSCAPES.contains(&kind) { 4 } else { 2 };
        if most[kind] == 0 {
            warnings.push(format!("no {name} can ever be completed with these tiles"));
        } else if kind != VILLA && largest > size {
            warnings.push(format!(
                "the tiles let one {name} outgrow its {size} tiles, up to {largest}"
            ));
        }
    }
    if !rules.villa_points.is_sorted() {
        warnings.push("villas.points gives fewer points for more chimneys".to_owned());
    }
    for card in in_play(&rules.cards) {
        if rules.grid.draw[card.facts.deck] == 0 {
            warnings.push(format!("cards.{} is never drawn", card.id));
        } else if !can_be_met(rules, &card.facts, &most) {
            warnings.push(format!("cards.{} can never be met, except with bread", card.id));
        }
    }
    for card in in_play(&rules.fountain_cards).filter(|card| most[card.facts.kind] == 0) {
        warnings.push(format!("fountain_cards.{} can never score", card.id));
    }
    for frame in in_play(&rules.frames) {
        for (number, goal) in frame.facts.iter().enumerate() {
            let why = if goal.line.contains(&0) {
                "its line can lie off the board"
            } else if BUILDINGS.contains(&goal.kind) && !goal.through {
                "a line between two rows cuts no building; use `through`"
            } else if most[goal.kind] == 0 {
                "its feature can never be completed"
            } else {
                continue;
            };
            warnings.push(format!("frames.{}.goals[{number}] cannot be met: {why}", frame.id));
        }
    }
    warnings
}
