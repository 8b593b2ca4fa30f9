//! The caves as planes. The additional cavern begins a last row of its own.

use meeplesim_core::Seat;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::game::tensors::write_flags;

use crate::CaveVsCave;
use crate::formats::actions::steps_of_every_pack;
use crate::model::grid::{CAVERN, CAVERN_EDGES, Cells, Grid, Walls};
use crate::model::steps::Step;
use crate::rules::cave::Cave;
use crate::rules::state::{State, opponent};

/// Each player has these planes. All but the first are flags.
#[rustfmt::skip]
const NAMES: [&str; 16] = [
    "room", "cell", "face_down", "diggable", "bonus", "empty", "orange", "blue",
    "wall.north", "wall.east", "wall.south", "wall.west",
    "built.north", "built.east", "built.south", "built.west",
];

pub fn names(game: &CaveVsCave) -> Vec<String> {
    let of_player = |player| NAMES.map(|name| format!("p{player}.{name}"));
    (0..game.players).flat_map(of_player).collect()
}

#[inline(always)]
pub fn size(grid: &Grid) -> [usize; 2] {
    [CAVERN.div_ceil(grid.columns()) + 1, grid.columns()]
}

/// Where a cell lies in a plane, counted row by row.
#[inline(always)]
fn place_of(grid: &Grid, cell: usize) -> usize {
    if cell == CAVERN { CAVERN.next_multiple_of(grid.columns()) } else { cell }
}

/// A step on an edge has the cell to its left, or above it.
pub fn action_cells(game: &CaveVsCave) -> Vec<Option<[usize; 2]>> {
    let grid = &game.board.grid;
    let cell_of = |step| match step {
        Step::Dig { cell } | Step::Place { cell } => Some(cell),
        Step::Build { edge } | Step::Raze { edge } if CAVERN_EDGES.contains(&edge) => Some(CAVERN),
        Step::Build { edge } | Step::Raze { edge } => Some(edge % Cells::CAPACITY),
        _ => None,
    };
    let row_and_column = |place: usize| [place / grid.columns(), place % grid.columns()];
    let cells = steps_of_every_pack(grid).into_iter().map(cell_of);
    let mut all: Vec<_> = cells.map(|cell| Some(row_and_column(place_of(grid, cell?)))).collect();
    all.resize(game.action_names.len(), None);
    all
}

#[inline(always)]
pub fn write(game: &CaveVsCave, state: &State, viewer: Seat, planes: &mut [u8], cpu: impl Cpu) {
    let [rows, columns] = size(&game.board.grid);
    let by_player = planes.chunks_exact_mut(NAMES.len() * rows * columns);
    for (planes, seat) in by_player.zip([viewer, opponent(viewer)]) {
        write_cave(game, &state.caves[seat], planes, cpu);
    }
}

#[inline(always)]
fn write_cave(game: &CaveVsCave, cave: &Cave, planes: &mut [u8], cpu: impl Cpu) {
    let grid = &game.board.grid;
    let (rooms, flags) = planes.split_at_mut(planes.len() / NAMES.len());
    let furnished = cave.furnished_cells(game);
    let mut blue = Cells::EMPTY;
    for cell in furnished.iter() {
        let room = cave.contents[cell];
        rooms[place_of(grid, cell)] = room + 1;
        blue |= Cells::only(cell).when(game.rooms[usize::from(room)].blue);
    }
    let mut built = Walls::default();
    for edge in cave.built.iter() {
        built ^= grid.wall_on(edge);
    }

    let cells = cave.cells(game);
    let bonuses = game.board.bonus_cells & cave.face_down;
    let orange = furnished.without(blue);
    let contents = [cells, cave.face_down, cave.diggable, bonuses, cave.empty, orange, blue];
    let sets = contents.into_iter().chain(cave.walls_for_rooms(game).0).chain(built.0);
    let place_of_cavern = place_of(grid, CAVERN);
    let mut places = [0; NAMES.len() - 1];
    for (places, set) in places.iter_mut().zip(sets) {
        let in_the_grid = (set & cells).without(Cells::only(CAVERN)).bits();
        *places =
            u64::from(in_the_grid) | u64::from((set & cells).contains(CAVERN)) << place_of_cavern;
    }
    write_flags(flags, rooms.len(), &places, cpu);
}
