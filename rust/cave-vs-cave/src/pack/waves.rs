//! Reading `rules.arrivals`, which split the cave and the rooms into waves.

use meeplesim_core::Game;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::pack::{check_id, for_all_or_by_players};

use crate::CaveVsCave;
use crate::model::components::Room;
use crate::model::grid::{CAVERN, Cells};
use crate::model::tables::{
    Board, MAX_ARRIVALS, MAX_ARRIVING_START_ROOMS, MAX_ROUNDS, SET_UP, Wave,
};

/// Set-up, and then each arrival. They still lack their decks.
pub fn read(rules: &Field, board: &Board, players: usize) -> Result<Vec<Wave>, Fault> {
    let mut waves = vec![Wave { cells: board.cells, ..Wave::default() }];
    let arrivals = rules.opt("arrivals").map_or(Ok(Vec::new()), |table| table.table())?;
    for (id, field) in arrivals {
        let has_room = waves.len() <= MAX_ARRIVALS;
        field.ensure(has_room, format_args!("a pack has at most {MAX_ARRIVALS} arrivals"))?;
        check_id(id, &field)?;
        field.only(&["round", "cells"])?;
        let free = waves[SET_UP].cells.without(board.entrance);
        let cells =
            field.opt("cells").map_or(Ok(Cells::EMPTY), |list| read_cells(&list, board, free))?;
        waves[SET_UP].cells = waves[SET_UP].cells.without(cells);
        let has_cell = waves[SET_UP].cells != board.entrance;
        field.ensure(has_cell, "a cave needs a cell besides its entrance from the start")?;
        let round = read_later_round(&field, players)?;
        waves.push(Wave { id: id.to_owned(), round, cells, ..Wave::default() });
    }
    if let Err(round) = work_out_walls(board, &mut waves) {
        let message = format!("in round {}, some cell is not connected to the entrance", round + 1);
        return rules.get("arrivals")?.fail(message);
    }
    Ok(waves)
}

/// Reads the key `round` of what a later round brings. The answer counts from 0.
pub fn read_later_round(table: &Field, players: usize) -> Result<u8, Fault> {
    let read = |round: &Field| round.int(2..=MAX_ROUNDS as u8);
    Ok(for_all_or_by_players(&table.get("round")?, CaveVsCave::PLAYERS, players, read)? - 1)
}

fn read_cells(list: &Field, board: &Board, free: Cells) -> Result<Cells, Fault> {
    let mut cells = Cells::EMPTY;
    for field in list.one_or_list(0..=CAVERN)? {
        let cell = board.cell_named(field.text()?, &field, board.cells)?;
        field.ensure(free.contains(cell), "this is the entrance, or comes with another arrival")?;
        cells.insert(cell);
    }
    Ok(cells)
}

/// Gives each wave what it changes about the walls. It fails with a round whose cave falls apart.
fn work_out_walls(board: &Board, waves: &mut [Wave]) -> Result<(), u8> {
    let cells_until = |round: u8| {
        let come = waves.iter().filter(|wave| wave.round <= round);
        come.fold(Cells::EMPTY, |cells, wave| cells | wave.cells)
    };
    if let Some(wave) = waves.iter().find(|wave| !board.is_connected(cells_until(wave.round))) {
        return Err(wave.round);
    }
    let mut in_order: Vec<&mut Wave> = waves.iter_mut().collect();
    in_order.sort_by_key(|wave| wave.round);
    let mut before = Cells::EMPTY;
    for wave in in_order {
        let after = before | wave.cells;
        wave.changed_walls = board.natural_walls_of(before);
        wave.changed_walls ^= board.natural_walls_of(after);
        wave.new_edges = board.buildable_edges_of(after).without(board.buildable_edges_of(before));
        before = after;
    }
    Ok(())
}

/// Sorts the rooms into the decks of their waves.
pub fn fill_decks(
    rules: &Field,
    waves: &mut [Wave],
    rooms: &[Room],
    cells_in_all_caves: impl Fn(Cells) -> usize,
) -> Result<(), Fault> {
    for (number, wave) in waves.iter_mut().enumerate() {
        wave.fill_decks(number, rooms, cells_in_all_caves(wave.cells));
        let most = MAX_ARRIVING_START_ROOMS;
        if number != SET_UP && wave.start_rooms.in_play() > most {
            let arrival = rules.get("arrivals")?.get(&wave.id)?;
            return arrival.fail(format!("an arrival brings at most {most} start rooms"));
        }
    }
    Ok(())
}
