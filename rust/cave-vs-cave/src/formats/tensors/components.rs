//! What a position adds to the rows of the components: where each is, and what it is worth now.

use std::hint::select_unpredictable;

use meeplesim_core::Seat;
use meeplesim_core::game::tensors::{Table, place_of};

use super::rows::{FEATURES, Rows, gain_column};
use crate::CaveVsCave;
use crate::model::counts::Amount;
use crate::model::effects::{Amounts, Extras, Source};
use crate::model::goods::Goods;
use crate::model::grid::Cells;
use crate::rules::counts::Actor;
use crate::rules::state::{Due, State, opponent};
use crate::width::WIDE;

macro_rules! column {
    ($name:literal) => {
        const { place_of(&FEATURES, $name) }
    };
}

/// Whether [`write()`] may set a feature.
pub fn can_change(feature: &str) -> bool {
    const AMOUNTS: [&str; 6] = ["barred", "blocked", "points", "lose", "steal", "opponent_gains"];

    let is_amount = AMOUNTS.contains(&feature) || feature.starts_with("gain.");
    FEATURES[column!("unseen")..=column!("paying")].contains(&feature) || (WIDE && is_amount)
}

#[inline(always)]
pub fn write(game: &CaveVsCave, rows: &Rows, state: &State, viewer: Seat, table: &mut Table) {
    write_places(game, rows, state, viewer, table);
    write_turn(rows, state, table);
    if WIDE {
        write_amounts(game, rows, state, viewer, table);
    }
}

#[inline(always)]
fn write_places(game: &CaveVsCave, rows: &Rows, state: &State, viewer: Seat, table: &mut Table) {
    for room in game.unseen_rooms(state).iter() {
        table.set(rows.rooms[room], column!("unseen"), 1);
    }
    for room in state.display.iter() {
        table.set(rows.rooms[room], column!("on_offer"), state.copies_on_display(room));
    }
    for (seat, column) in [(viewer, column!("p0")), (opponent(viewer), column!("p1"))] {
        let cave = &state.caves[seat];
        for room in cave.rooms.iter() {
            table.set(rows.rooms[room], column, cave.copies_of(game, room));
        }
        for ability in game.start_abilities[seat].iter().filter(|_| seat < game.players) {
            table.set(rows.abilities[ability], column, 1);
        }
    }
    for number in (0..game.tiles.len()).filter(|&number| game.tiles[number].in_play) {
        let is_face_up = state.face_up.contains(number);
        let if_free = select_unpredictable(is_face_up, column!("on_offer"), column!("unseen"));
        let place = select_unpredictable(state.taken.contains(number), column!("taken"), if_free);
        table.set(rows.tiles[number], place, 1);
    }
}

#[inline(always)]
fn write_turn(rows: &Rows, state: &State, table: &mut Table) {
    let turn = &state.turn;
    if state.in_turn() {
        table.set(rows.tiles[usize::from(turn.tile)], column!("in_hand"), 1);
    }
    for part in turn.open.iter() {
        table.set(rows.parts[part], column!("open"), turn.times_open(part));
    }
    for choice in turn.used.iter_by_words() {
        table.set(rows.choices[choice], column!("used"), 1);
    }
    match state.due {
        Due::Place => table.set(rows.rooms[usize::from(turn.placing)], column!("in_hand"), 1),
        Due::Pay | Due::Repeat => {
            let effects = if turn.has_used_a_room() { &rows.choices } else { &rows.parts };
            table.set(effects[usize::from(turn.paying_for)], column!("paying"), 1);
        }
        _ => {}
    }
}

/// Amounts and conditions are shown as they come out for the viewer now.
fn write_amounts(game: &CaveVsCave, rows: &Rows, state: &State, viewer: Seat, table: &mut Table) {
    let with_room = |room: usize| {
        let cell = state.caves[viewer].copies_in_order(game, room, !Cells::EMPTY).next();
        Actor { seat: viewer, cell }
    };
    let parts = game.parts.iter().zip(&rows.parts);
    let choices = game.choices.iter().zip(&rows.choices);
    let abilities = game.abilities.iter().zip(&rows.abilities);
    let by_themselves = abilities.filter_map(|(it, row)| Some((it.effect_by_itself()?, row)));
    for (effect, &row) in parts.chain(choices).chain(by_themselves) {
        let Some(extras) = effect.extras() else { continue };
        let actor = match effect.source {
            Source::Room(room) => with_room(room.into()),
            _ => Actor::at(viewer),
        };
        let value = |amount: &Amount| game.value_of(state, actor, amount);
        write_extras(effect.gain.goods, extras, value, row, table);
        table.set(row, column!("blocked"), !game.allows(state, actor, extras));
    }
    for (number, (room, &row)) in game.rooms.iter().zip(&rows.rooms).enumerate() {
        if !room.end_points.is_zero() {
            let end_points = game.value_of(state, with_room(number), &room.end_points);
            table.set(row, column!("points"), room.points + end_points);
        }
    }
    let of_rooms = game.rooms.iter().map(|room| &room.requires).zip(&rows.rooms);
    let of_tiles = game.tiles.iter().map(|tile| &tile.requires).zip(&rows.tiles);
    for (requires, &row) in of_rooms.chain(of_tiles) {
        table.set(row, column!("barred"), !game.holds(state, Actor::at(viewer), requires));
    }
}

fn write_extras(
    fixed: Goods,
    extras: &Extras,
    value: impl Fn(&Amount) -> i32,
    row: usize,
    table: &mut Table,
) {
    let sum = |amounts: &Amounts| amounts.all().map(&value).sum::<i32>();
    for (good, amount) in &extras.gain.goods {
        table.set(row, gain_column(*good), i32::from(fixed.get(*good)) + value(amount));
    }
    table.set(row, column!("gain.points"), value(&extras.gain.points));
    table.set(row, column!("lose"), sum(&extras.lose));
    table.set(row, column!("steal"), sum(&extras.steal));
    table.set(row, column!("opponent_gains"), sum(&extras.opponent_gains));
}
