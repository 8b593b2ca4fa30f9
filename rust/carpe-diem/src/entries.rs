//! The parts of an observation that follow from one component, worked out once for a pack.

use std::ops::Range;

use crate::cards::Card;
use crate::grid::Lines;
use crate::kinds::{GOODS, Kind, OWNABLE, WARES};
use crate::rules::{Entry, Face, Goal, MAX_GOALS};

pub const TILE_KEYS: [&str; 8] =
    ["tile", "north", "east", "south", "west", "building", "chimneys", "apart"];
pub const GOAL_KEYS: [&str; 4] = ["feature", "line", "through", "points"];
#[rustfmt::skip]
pub const CARD_KEYS: [&str; WARES + OWNABLE.len() + GOODS.len() + 2] = [
    "pay.grapes", "pay.fish", "pay.chickens", "pay.herbs",
    "own.chimneys", "own.villa", "own.vineyard", "own.pond", "own.farm", "own.garden", "own.merchant",
    "own.baker", "own.administrator", "own.craftsman", "own.market", "own.bakery", "own.fountain",
    "own.landscapes", "own.dwellings",
    "reward.grapes", "reward.fish", "reward.chickens", "reward.herbs", "reward.coins", "reward.bread",
    "reward.steps", "reward.points",
];

pub struct Entries {
    /// By tile * 4 + rotation.
    pub faces: Vec<[f32; TILE_KEYS.len()]>,
    pub cards: Vec<[f32; CARD_KEYS.len()]>,
    /// By frame part.
    pub goals: Vec<[GoalEntries; MAX_GOALS]>,
    /// The components that have entries of their own, in pack order.
    pub counted: Vec<Counted>,
}

/// All zero for a goal that the part does not have.
#[derive(Default)]
pub struct GoalEntries {
    pub values: [f32; GOAL_KEYS.len()],
    pub kind: Kind,
    pub line: [Lines; 4],
}

/// Components that follow each other in one section.
pub enum Counted {
    Tiles(&'static str, Range<usize>),
    FountainCards(Range<usize>),
}

impl Entries {
    pub fn new(
        faces: &[Face],
        cards: &[Entry<Card>],
        frames: &[Entry<Vec<Goal>>],
        order: Vec<(&'static str, usize)>,
    ) -> Self {
        let mut tile = 1;
        let counted = order.chunk_by(|a, b| (a.0, a.1 + 1) == *b).filter_map(|run| match run[0] {
            ("fountain_cards", first) => Some(Counted::FountainCards(first..first + run.len())),
            (section @ ("light_tiles" | "dark_tiles"), _) => {
                tile += run.len();
                Some(Counted::Tiles(section, tile - run.len()..tile))
            }
            _ => None,
        });
        Self {
            faces: faces
                .iter()
                .enumerate()
                .map(|(placed, face)| of_face(face, placed >= 4))
                .collect(),
            cards: cards.iter().map(|card| of_card(&card.facts)).collect(),
            goals: frames.iter().map(|frame| of_goals(&frame.facts)).collect(),
            counted: counted.collect(),
        }
    }
}

fn of_face(face: &Face, present: bool) -> [f32; TILE_KEYS.len()] {
    // A bit for each pair of sides that show one kind and yet are separate features.
    let pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];
    let apart =
        |(a, b): (usize, usize)| face.kinds[a] == face.kinds[b] && face.links[a] != face.links[b];
    let apart = pairs.into_iter().rfold(0, |set, pair| set << 1 | u8::from(apart(pair)));
    let [north, east, south, west] = face.kinds;
    [present.into(), north, east, south, west, face.building, face.all_chimneys, apart]
        .map(f32::from)
}

fn of_card(card: &Card) -> [f32; CARD_KEYS.len()] {
    let mut needs = [0; OWNABLE.len()];
    card.needs.iter().for_each(|&(thing, amount)| needs[thing] = amount);
    let reward = &card.reward;
    let amounts = [&card.price[..], &needs, &reward.goods[..GOODS.len()], &[reward.steps]].concat();
    std::array::from_fn(|key| {
        amounts.get(key).map_or(reward.points as f32, |&amount| amount.into())
    })
}

fn of_goals(goals: &[Goal]) -> [GoalEntries; MAX_GOALS] {
    std::array::from_fn(|number| {
        goals.get(number).map_or_else(GoalEntries::default, |goal| GoalEntries {
            values: [goal.kind as f32, goal.number as f32, goal.through.into(), goal.points as f32],
            kind: goal.kind,
            line: goal.line,
        })
    })
}
