//! Reading a pack: checking it against the limits, and compiling it to tables.

mod board;
mod components;
mod effects;
mod tables;

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{POINTS, Pack, Schema, Section, for_players};

use crate::actions::Actions;
use crate::goods::{self, FOOD};
use crate::rules::{CaveVsCave, Round};

pub use effects::read_goods;

pub const SCHEMA: Schema = Schema {
    game: "cave-vs-cave",
    built_in: include_str!("../../pack.toml"),
    sections: &[
        Section { name: "rules", components: false, defaults: "" },
        Section { name: "cave", components: false, defaults: "" },
        Section { name: "cavern", components: false, defaults: "enabled = true" },
        Section { name: "cave_entrance", components: false, defaults: "" },
        Section {
            name: "tiles",
            components: true,
            defaults: "condition = 'none'\nsolo = true\nenabled = true",
        },
        Section {
            name: "rooms",
            components: true,
            defaults: "color = 'orange'\nstart = false\nenabled = true",
        },
    ],
};

const RULES_KEYS: &[&str] = &[
    "turns",
    "start_players",
    "start_points",
    "start_goods",
    "caps",
    "convert_to_food",
    "walls",
    "solo",
];
const MAX_ROUNDS: usize = 16;
/// The most turns in a round, and the most of any count in an effect.
pub const MAX_COUNT: u8 = 9;

pub fn compile(pack: &Pack, players: usize) -> Result<CaveVsCave, Fault> {
    let rules = pack.entry("rules", RULES_KEYS)?;
    let caps = rules.get("caps")?;
    goods::NAMES.iter().try_for_each(|good| caps.get(good).map(|_| ()))?;
    let caps = read_goods(&caps)?;
    let start = rules.get("start_goods")?;
    let start_goods = read_goods(&start)?;
    start.ensure(
        caps.covers(start_goods),
        "a player cannot start with more than rules.caps allows",
    )?;

    let solo = rules.get("solo")?;
    solo.only(&["start_rooms", "goal"])?;
    let starters = rules.get("start_players")?.ints(1..=MAX_ROUNDS, 0..=1)?;
    let turns = for_players(&rules.get("turns")?, CaveVsCave::PLAYERS, players, |turns, _| {
        turns.ints(1..=MAX_ROUNDS, 1..=MAX_COUNT)
    })?;
    let round = |round: usize| Round {
        turns: turns[round],
        start_player: starters[round % starters.len()] % players as u8,
        turns_before: turns[..round].iter().sum(),
        turns_after: turns[round + 1..].iter().sum(),
    };
    let points =
        for_players(&rules.get("start_points")?, CaveVsCave::PLAYERS, players, |points, n| {
            points.ints(n..=n, POINTS)
        })?;

    let board = board::read(pack, caps)?;
    let parts = components::read(pack, caps, players)?;
    let mut game = CaveVsCave {
        players,
        rounds: (0..turns.len()).map(round).collect(),
        start_points: std::array::from_fn(|seat| points.get(seat).copied().unwrap_or(0)),
        start_goods,
        caps,
        walls: rules.get("walls")?.int(0..=99)?,
        solo_start_rooms: solo.get("start_rooms")?.int(0..=63)?,
        solo_goal: solo.get("goal")?.int(POINTS)?,
        faces: board::faces(pack)?,
        index: tables::index(&parts, players, convertible(&rules.get("convert_to_food")?)?, caps),
        decks: tables::decks(&parts, board.covered.count_ones() as usize * players),
        board,
        rooms: parts.rooms,
        tiles: parts.tiles,
        parts: parts.parts,
        choices: parts.choices,
        order: parts.order,
        actions: Actions::default(),
        allowed_rooms: [!0; 2],
        allowed_tiles: [!0; 2],
    };
    game.actions = Actions::new(&game);
    Ok(game)
}

fn convertible(field: &Field) -> Result<u8, Fault> {
    field.list(0..=5)?.iter().try_fold(0, |set, item| {
        let good = item.one_of(&goods::NAMES)?;
        item.ensure(good != FOOD, "food cannot be converted to food")?;
        Ok(set | 1 << good)
    })
}
