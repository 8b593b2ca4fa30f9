//! The districts as planes, each of the size of the largest board.

use meeplesim_core::Seat;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::game::tensors::write_flags;

use crate::CarpeDiem;
use crate::formats::actions;
use crate::formats::entries::TILE_KEYS;
use crate::model::grid::{Cell, Cells, MAX_BOARD_LENGTH, Rotation, Size};
use crate::model::steps::{Move, Placement};
use crate::rules::state::{Player, State};

/// Each player has a plane for each of [`TILE_KEYS`], and then these flags.
const FLAGS: [&str; 4] = ["cell", "banderole", "bonus", "frontier"];
const CELLS: usize = MAX_BOARD_LENGTH * MAX_BOARD_LENGTH;

pub fn names(game: &CarpeDiem) -> Vec<String> {
    let of_player = |p| TILE_KEYS.iter().chain(&FLAGS).map(move |name| format!("p{p}.{name}"));
    (0..game.players).flat_map(of_player).collect()
}

pub fn action_cells(game: &CarpeDiem) -> Vec<Option<[usize; 2]>> {
    let mut all = vec![None; game.action_names.len()];
    for rotation in Rotation::ALL {
        for cell in Size::LARGEST.cells().members() {
            let action = actions::id(Move::Place(Placement { rotation, cell }));
            all[usize::from(action)] = Some([cell.row(), cell.column()]);
        }
    }
    all
}

#[inline(always)]
pub fn write(game: &CarpeDiem, state: &State, viewer: Seat, planes: &mut [u8], cpu: impl Cpu) {
    let (planes, _) = planes.as_chunks_mut::<CELLS>();
    for (p, planes) in planes.chunks_exact_mut(TILE_KEYS.len() + FLAGS.len()).enumerate() {
        write_district(game, &state.players[(viewer + p) % game.players], planes, cpu);
    }
}

#[inline(always)]
fn write_district(game: &CarpeDiem, player: &Player, planes: &mut [[u8; CELLS]], cpu: impl Cpu) {
    let place_of = |cell: Cell| cell.row() * MAX_BOARD_LENGTH + cell.column();
    let district = &player.district;
    let (of_tiles, flags) = planes.split_at_mut(TILE_KEYS.len());
    for cell in district.occupied.members() {
        for (plane, &value) in of_tiles.iter_mut().zip(game.entries.tile(district.tiles[cell])) {
            plane[place_of(cell)] = value as u8;
        }
    }
    let bonuses = game.board(player.board).bonuses.iter();
    let bonuses = bonuses.fold(Cells::EMPTY, |cells, (cell, _)| cells | cell.alone());
    let sets = [
        district.cells,
        game.uncovered_banderoles(player),
        bonuses.without(district.occupied),
        district.frontier,
    ];
    write_flags(flags.as_flattened_mut(), CELLS, &sets.map(Cells::without_the_frame), cpu);
}
