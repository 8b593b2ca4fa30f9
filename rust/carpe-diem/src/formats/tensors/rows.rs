//! The rows of the components, as far as the pack decides them.
//!
//! Steps name tiles and scoring cards by where they lie. So each such place has a row, on which a
//! position lays the *spare* row of what lies there. The features, fountain cards and abilities
//! follow, each with a row of its own.

use meeplesim_core::game::tensors::Row;

use crate::CarpeDiem;
use crate::formats::entries::TILE_KEYS;
use crate::model::abilities::{Ability, When};
use crate::model::cards::{Card, FountainCard, GRID_PLACES, GridPlace, WareChoice};
use crate::model::features::FeatureRule;
use crate::model::goods::{GAINS, GOODS, Goods, RewardRule};
use crate::model::kinds::{Kind, OWNABLE};
use crate::model::places::{MAX_SIDE_ROW, RingPlaces};
use crate::model::tiles::{TileNumber, TurnedTile};

#[rustfmt::skip]
pub const FEATURES: [&str; 60] = [
    "tile", "north", "east", "south", "west", "building", "chimneys", "apart",
    "card", "feature",
    // Where it is.
    "due", "p0", "barred",
    // What it asks.
    "pay.grapes", "pay.fish", "pay.chickens", "pay.herbs", "pay.coins", "pay.bread",
    "pay.wares", "pay_different", "pay_same",
    "own.chimneys", "own.villa", "own.vineyard", "own.pond", "own.farm", "own.garden",
    "own.merchant", "own.baker", "own.administrator", "own.craftsman",
    "own.market", "own.bakery", "own.fountain", "own.landscapes", "own.dwellings",
    "own.other", "has.other",
    // What it gives.
    "reward.grapes", "reward.fish", "reward.chickens", "reward.herbs",
    "reward.coins", "reward.bread", "reward.steps", "reward.points",
    "end_points", "growth", "at_most", "penalty", "lose", "steal", "once",
    // What sets it off.
    "when", "when.what", "when.up_to", "when.by", "first_phase", "last_phase",
];

/// The first row of each part. A tile on offer has the id of the step that takes it as its row.
pub const SIDE_ROW: usize = RingPlaces::CAPACITY;
pub const HELD: usize = SIDE_ROW + MAX_SIDE_ROW;
pub const GRID: usize = HELD + 1;
pub const KINDS: usize = GRID + GRID_PLACES;

/// The first rows of the parts whose place depends on the pack.
pub struct Rows {
    pub fountain_cards: usize,
    pub abilities: usize,
}

impl Rows {
    pub fn of(game: &CarpeDiem) -> Self {
        let fountain_cards = KINDS + game.kinds().len();
        Self { fountain_cards, abilities: fountain_cards + game.fountain_cards.len() }
    }
}

pub fn list(game: &CarpeDiem) -> Vec<(String, Row)> {
    let mut places: Vec<_> = RingPlaces::ALL.members().map(|it| format!("spaces.{it}")).collect();
    places.extend((1..=MAX_SIDE_ROW).map(|place| format!("side_row.{place}")));
    places.push("held".to_owned());
    places.extend((0..GRID_PLACES).map(|place| format!("grid.{}", GridPlace::new(place))));

    let mut rows: Vec<_> = places.into_iter().map(|name| (name, Row::default())).collect();
    for kind in game.kinds() {
        let feature = &game.features[kind];
        rows.push((format!("features.{}", feature.id), feature_row(kind, feature)));
    }
    for card in &game.fountain_cards {
        rows.push((format!("fountain_cards.{}", card.id), fountain_row(&card.data)));
    }
    rows.extend(game.abilities.iter().map(|ability| (ability.key.clone(), ability_row(ability))));
    rows
}

/// Each tile by its number, and then each scoring card.
pub fn spares(game: &CarpeDiem) -> Vec<Row> {
    let tiles = (0..game.tiles.len()).map(|tile| tile_row(game, tile as TileNumber));
    tiles.chain(game.cards.iter().map(|card| card_row(&card.data))).collect()
}

fn tile_row(game: &CarpeDiem, tile: TileNumber) -> Row {
    let mut row = Row::default();
    for (key, &value) in TILE_KEYS.iter().zip(game.entries.tile(TurnedTile::unturned(tile))) {
        row.add(key, value);
    }
    if let Some(terms) = &game.tiles[usize::from(tile)].data.terms {
        add_price(&mut row, terms.cost);
        add_reward(&mut row, &terms.reward);
    }
    row
}

fn card_row(card: &Card) -> Row {
    let terms = &card.terms;
    let mut row = Row::default();
    row.add("card", 1);
    if let Some(price) = &terms.price {
        add_price(&mut row, price.goods);
        match price.choice {
            None => {}
            Some(WareChoice::Any(wares)) => row.add("pay.wares", wares),
            Some(WareChoice::Different(wares)) => row.add("pay_different", wares),
            Some(WareChoice::Same(wares)) => row.add("pay_same", wares),
        }
    }
    for &(count, amount) in &terms.own {
        let thing = count.ownable().map_or("other", |thing| OWNABLE[thing]);
        row.add(format_args!("own.{thing}"), amount);
    }
    add_reward(&mut row, &terms.reward);
    // No limit is written as 0.
    row.add("at_most", i32::try_from(terms.most_sets).unwrap_or(0));
    row.add("penalty", terms.penalty.typical(|_| 0));
    row
}

fn feature_row(kind: Kind, feature: &FeatureRule) -> Row {
    let mut row = Row::default();
    row.add("feature", kind as i32);
    row.add("building", if feature.acts_as == kind { 0 } else { feature.acts_as as i32 });
    add_reward(&mut row, &feature.reward);
    row.add("end_points", feature.end_points.typical(|_| 0));
    row.add("growth", feature.end_points.growth());
    row
}

fn fountain_row(card: &FountainCard) -> Row {
    let mut row = Row::default();
    row.add("feature", card.kind as i32);
    row.add("end_points", card.points);
    row.add("growth", card.rule.as_ref().map_or(0, |rule| rule.points.growth()));
    row
}

fn ability_row(ability: &Ability) -> Row {
    let ends = |members: &[u8]| {
        [members.iter().min(), members.iter().max()].map(|it| it.copied().unwrap_or(0))
    };
    let (when, [what, up_to]) = match &ability.when {
        When::At(moment) => (1, [*moment as u8 + 1, 0]),
        When::After(deed) => (2, [*deed as u8 + 1, 0]),
        When::Complete(kinds, _) => {
            (3, ends(&kinds.iter().map(|kind| kind as u8).collect::<Vec<_>>()))
        }
        When::Reach(spaces) => (4, ends(spaces)),
    };
    let mut row = Row::default();
    row.add("when", when);
    row.add("when.what", what);
    row.add("when.up_to", up_to);
    row.add("when.by", ability.by as u8);
    if let Some(phases) = &ability.phases {
        let [first, last] = ends(phases);
        row.add("first_phase", first + 1);
        row.add("last_phase", last + 1);
    }
    row.add("once", ability.once.unwrap_or(0) as i32);
    add_reward(&mut row, &ability.reward);
    row
}

fn add_price(row: &mut Row, goods: Goods) {
    for (name, amount) in GOODS.iter().zip(goods) {
        row.add(format_args!("pay.{name}"), amount);
    }
}

/// Each position writes its own values over the amounts that go by a count.
fn add_reward(row: &mut Row, rule: &RewardRule) {
    for (gain, name) in GAINS.iter().enumerate() {
        row.add(format_args!("reward.{name}"), rule.fixed.get(gain));
    }
    row.add("growth", rule.varying.iter().map(|(_, amount)| amount.growth()).sum::<i32>());
}
