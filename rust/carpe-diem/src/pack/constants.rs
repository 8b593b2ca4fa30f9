//! The `[rules]` table.

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Value};
use meeplesim_core::pack::{POINTS, Pack, for_players};

use super::MOST;
use crate::rules::{BACKS, CarpeDiem, Constants, MAX_SIDE_ROW, MAX_SPACES, PLACES};

const KEYS: &[&str] = &[
    "start_points",
    "movement",
    "phases",
    "rounds",
    "spaces",
    "tiles_per_space",
    "takes_per_space",
    "side_row",
    "track",
    "bread_per_move",
    "bread_per_set",
    "penalty",
    "leftovers_per_point",
    "fountain_draw",
];

pub fn read(pack: &Pack, players: usize) -> Result<Constants, Fault> {
    let rules = pack.entry("rules", KEYS)?;
    let counts = CarpeDiem::PLAYERS;
    let points = for_players(&rules.get("start_points")?, counts.clone(), players, |points, n| {
        points.ints(n..=n, POINTS)
    })?;
    let spaces = rules.get("spaces")?.int(4..=MAX_SPACES)?;
    let tiles_per_space = rules.get("tiles_per_space")?.int(1..=PLACES)?;
    let takes = for_players(&rules.get("takes_per_space")?, counts, players, |takes, _| {
        takes.int(1..=PLACES)
    })?;
    let rounds = rules.get("rounds")?.int(1..=16)?;
    let (turns, takes) = (rounds * players, takes.min(tiles_per_space));
    rules.ensure(
        turns <= spaces * takes,
        format_args!("with {players} players, {rounds} rounds take {turns} tiles, and {spaces} spaces give only {takes} each"),
    )?;
    let movement = rules.get("movement")?;
    let may_turn_back = match movement.value() {
        // A year is easily typed without its quotes.
        Value::Int(_) => movement.int(2018..=2019)? == 2018,
        _ => movement.one_of(&["2018", "2019"])? == 0,
    };
    Ok(Constants {
        start_points: std::array::from_fn(|seat| points.get(seat).copied().unwrap_or(0)),
        may_turn_back,
        phases: rules
            .get("phases")?
            .list(1..=6)?
            .iter()
            .map(|back| back.one_of(&BACKS))
            .collect::<Result<_, _>>()?,
        turns: turns as u8,
        spaces,
        tiles_per_space,
        cleared_at: (tiles_per_space - takes) as u32,
        side_row: rules.get("side_row")?.int(0..=MAX_SIDE_ROW)?,
        track: rules.get("track")?.int(0..=MOST)?,
        bread_per_move: rules.get("bread_per_move")?.int(0..=MOST)?,
        bread_per_set: rules.get("bread_per_set")?.int(1..=MOST)?,
        penalty: rules.get("penalty")?.int(0..=999)?,
        leftovers_per_point: rules.get("leftovers_per_point")?.int(1..=99)?,
        fountain_draw: rules.get("fountain_draw")?.int(1..=9)?,
    })
}
