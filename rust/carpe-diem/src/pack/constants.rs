//! The `[rules]` table.

use meeplesim_core::doc::{Fault, Field, Value};
use meeplesim_core::pack::{POINTS, Pack, TieBreak, for_players, read_extra_goods};
use meeplesim_core::{Game, MAX_PLAYERS};

use super::names::Names;
use super::{MAX_AMOUNT, rewards};
use crate::CarpeDiem;
use crate::model::places::{MAX_SIDE_ROW, MAX_SPACES, PLACES_PER_SPACE};
use crate::model::tables::Constants;
use crate::model::tiles::{BACKS, Back};

const KEYS: &[&str] = &[
    "start_points",
    "extra_goods",
    "tie_break",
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
    "limits_are_rules",
    "abilities",
];

/// Each meeple starts on a space of its own.
const MIN_SPACES: usize = MAX_PLAYERS;
const MAX_PHASES: usize = 6;
const MAX_ROUNDS: usize = 16;
const MAX_FOUNTAIN_DRAW: u8 = 9;

/// It fails if a value is out of range, or if a phase deals too few tiles for its turns.
pub fn read(pack: &Pack, names: &Names, players: usize) -> Result<Constants, Fault> {
    let rules = pack.entry("rules", KEYS)?;
    let start_points = read_start_points(&rules.get("start_points")?, players)?;
    let spaces = rules.get("spaces")?.int(MIN_SPACES..=MAX_SPACES)?;
    let tiles_per_space = rules.get("tiles_per_space")?.int(1..=PLACES_PER_SPACE)?;
    let takes = read_takes(&rules.get("takes_per_space")?, players)?.min(tiles_per_space);
    let rounds = rules.get("rounds")?.int(1..=MAX_ROUNDS)?;
    let turns = rounds * players;
    rules.ensure(
        turns <= spaces * takes,
        format_args!(
            "with {players} players, {rounds} rounds take {turns} tiles, \
             and {spaces} spaces give only {takes} each"
        ),
    )?;
    let penalty_rule = rewards::read_penalty(&rules.get("penalty")?, &names.counts)?;
    Ok(Constants {
        start_points,
        start_goods: read_extra_goods(&rules, CarpeDiem::PLAYERS, players, rewards::read_start)?,
        tie_break: TieBreak::read(&rules)?,
        may_turn_back: is_first_printing(&rules.get("movement")?)?,
        phases: read_phases(&rules.get("phases")?)?,
        turns_per_phase: turns as u8,
        spaces,
        tiles_per_space,
        cleared_at: (tiles_per_space - takes) as u32,
        side_row: rules.get("side_row")?.int(0..=MAX_SIDE_ROW)?,
        track_end: rules.get("track")?.int(0..=MAX_AMOUNT)?,
        bread_per_move: rules.get("bread_per_move")?.int(0..=MAX_AMOUNT)?,
        bread_per_set: rules.get("bread_per_set")?.int(1..=MAX_AMOUNT)?,
        penalty: penalty_rule.as_fixed().unwrap_or(0),
        penalty_rule,
        leftovers_per_point: rules.get("leftovers_per_point")?.int(1..=MAX_AMOUNT.into())?,
        fountain_draw: rules.get("fountain_draw")?.int(1..=MAX_FOUNTAIN_DRAW)?,
        limits_are_rules: rules.flag("limits_are_rules")?,
    })
}

fn read_start_points(field: &Field, players: usize) -> Result<[i32; MAX_PLAYERS], Fault> {
    let points = for_players(field, CarpeDiem::PLAYERS, players, |points, seats| {
        points.ints(seats..=seats, POINTS)
    })?;
    Ok(std::array::from_fn(|seat| points.get(seat).copied().unwrap_or(0)))
}

/// How many tiles are taken from a space before it is cleared.
fn read_takes(field: &Field, players: usize) -> Result<usize, Fault> {
    for_players(field, CarpeDiem::PLAYERS, players, |takes, _| takes.int(1..=PLACES_PER_SPACE))
}

fn is_first_printing(movement: &Field) -> Result<bool, Fault> {
    match movement.value() {
        // A year is easily typed without its quotes.
        Value::Int(_) => Ok(movement.int(2018..=2019)? == 2018),
        _ => Ok(movement.one_of(&["2018", "2019"])? == 0),
    }
}

fn read_phases(field: &Field) -> Result<Vec<Back>, Fault> {
    field.list(1..=MAX_PHASES)?.iter().map(|back| back.one_of(&BACKS)).collect()
}
