//! The turn under way.

use meeplesim_core::Moves;
use meeplesim_core::bits::{has, ones, wide_ones};
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::position::Census;
use serde_json::{Value as Json, json};

use crate::pack::MAX_COUNT;
use crate::rules::{CaveVsCave, Parts, Task};
use crate::state::{Digs, Phase, State};

/// Each task's name, phase and further keys.
const TASKS: [(&str, Phase, &[&str]); 7] = [
    ("pay", Phase::Pay, &["effect"]),
    ("dig", Phase::Dig, &["left", "done", "through_walls"]),
    ("build", Phase::Build, &[]),
    ("raze", Phase::Raze, &[]),
    ("furnish", Phase::Furnish, &[]),
    ("place", Phase::Place, &["room"]),
    ("cavern", Phase::Cavern, &[]),
];

pub fn write(rules: &CaveVsCave, state: &State) -> Json {
    if !state.in_turn() {
        return Json::Null;
    }
    let turn = &state.turn;
    let task = TASKS.iter().find(|(_, phase, _)| *phase == state.phase).map(
        |(kind, ..)| match state.phase {
            Phase::Pay => json!({"kind": kind, "effect": rules.pending_effect(state).step}),
            Phase::Place => {
                json!({"kind": kind, "room": rules.rooms[usize::from(turn.subject)].id})
            }
            Phase::Dig => {
                let Digs { left, done, through_walls } = turn.digs;
                json!({"kind": kind, "left": left, "done": done, "through_walls": through_walls})
            }
            _ => json!({"kind": kind}),
        },
    );
    let used = rules.rooms.iter().filter(|room| room.choices & turn.used != 0);
    json!({
        "tile": rules.tiles[usize::from(turn.tile)].id,
        "open": ones(turn.open).map(|part| rules.parts[part].step.as_str()).collect::<Json>(),
        "uses_left": turn.uses_left,
        "used": used.map(|room| room.id.as_str()).collect::<Json>(),
        "task": task,
    })
}

/// The member of a set that the field names.
fn pick<'a>(field: &Field, set: u128, name: impl Fn(usize) -> &'a str) -> Result<usize, Fault> {
    let members: Vec<usize> = wide_ones(set).collect();
    Ok(members[field.one_of(&members.iter().map(|&member| name(member)).collect::<Vec<_>>())?])
}

pub fn read(
    rules: &CaveVsCave,
    turn: &Field,
    census: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    turn.ensure(state.phase != Phase::Over, "the game is over, so no turn is under way")?;
    turn.only(&["tile", "open", "uses_left", "used", "task"])?;
    let cave = *state.cave();
    let tile = pick(&turn.get("tile")?, state.taken.into(), |tile| &rules.tiles[tile].id)?;
    let parts = rules.tiles[tile].parts | rules.tiles[tile].blue_parts & cave.blue_parts;
    state.turn.tile = tile as u8;
    for part in turn.get("open")?.list(0..=64)? {
        state.turn.open |= 1 << pick(&part, parts.into(), |part| &rules.parts[part].step)?;
    }
    let sizes = ones(parts & !state.turn.open).filter_map(|part| match rules.parts[part].task {
        Task::Use { rooms } => Some(rules.rooms_allowed(cave.rooms, rooms)),
        _ => None,
    });
    let allowed = sizes.max().unwrap_or(0);
    let used = turn.get("used")?.list(0..=allowed.into())?;
    for field in &used {
        let room = &rules.rooms[pick(field, cave.rooms.into(), |room| &rules.rooms[room].id)?];
        field.ensure(
            room.choices & !state.turn.used != 0,
            "this room cannot be used, or is listed twice",
        )?;
        state.turn.used |= room.choices;
    }
    state.turn.uses_left = turn.get("uses_left")?.int(0..=allowed - used.len() as u8)?;
    let in_use = state.turn.uses_left > 0;
    match turn.opt("task") {
        Some(task) => {
            task.ensure(
                !in_use || !used.is_empty(),
                "within a use, a task belongs to a room in `used`",
            )?;
            read_task(rules, &task, parts, census, state)?;
        }
        None if in_use => state.phase = Phase::Rooms,
        None => {
            turn.ensure(used.is_empty(), "`used` is empty once a use is over")?;
            state.phase = Phase::Parts;
        }
    }
    turn.ensure(rules.legal_moves(state).count() > 0, "this turn cannot be finished")
}

fn read_task(
    rules: &CaveVsCave,
    task: &Field,
    parts: Parts,
    census: &mut Census,
    state: &mut State,
) -> Result<(), Fault> {
    let (_, phase, keys) = TASKS[task.get("kind")?.one_of(&TASKS.map(|(kind, ..)| kind))?];
    task.only(&[&["kind"], keys].concat())?;
    state.phase = phase;
    match phase {
        Phase::Pay => {
            let (effects, begun) = match state.turn.used {
                0 => (&rules.parts, u128::from(parts & !state.turn.open)),
                used => (&rules.choices, used),
            };
            let field = task.get("effect")?;
            let number = pick(&field, begun, |number| &effects[number].step)?;
            let effect = &effects[number];
            field.ensure(effect.pay_different > 0, "this effect is not paid in different goods")?;
            field.ensure(
                effect.task.is_possible(state.abilities()),
                "this effect's task cannot be done",
            )?;
            state.turn.subject = number as u8;
        }
        Phase::Dig => {
            let left = task.get("left")?.int(1..=MAX_COUNT)?;
            let done = task.get("done")?.int(0..=MAX_COUNT - left)?;
            state.turn.digs =
                Digs { left, done, through_walls: task.get("through_walls")?.bool()? };
        }
        Phase::Place => {
            let field = task.get("room")?;
            let room = census.take(&field)?;
            field.ensure(has(state.cave().placeable, room), "this room cannot be placed")?;
            state.turn.subject = room as u8;
        }
        _ => {}
    }
    Ok(())
}
