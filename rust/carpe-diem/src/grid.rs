//! Geometry: a district's cells, the lines across it, and the grid of scoring cards.
//!
//! A district is a `u64` of eight rows of eight cells. Its board begins at row and column 1, so
//! that every cell has four neighbours. Sides count clockwise from the north.

use std::fmt;

use meeplesim_core::bits::{nonzero_bytes, ones};

pub type Cells = u64;

pub const LARGEST: usize = 6;
pub const SIDES: [&str; 4] = ["north", "east", "south", "west"];
pub const FRAME_SIDES: [&str; 4] = ["top", "right", "bottom", "left"];
const EAST: usize = 1;
const SOUTH: usize = 2;
/// How far each neighbour's bit is, as a left rotation.
const OFFSETS: [u32; 4] = [56, 1, 8, 63];

pub const fn cell_at(row: usize, column: usize) -> usize {
    (row + 1) * 8 + column + 1
}

pub fn rectangle(rows: usize, columns: usize) -> Cells {
    (0..rows).fold(0, |cells, row| cells | ((1 << columns) - 1) << cell_at(row, 0))
}

#[inline(always)]
pub const fn opposite(side: usize) -> usize {
    side ^ 2
}

#[inline(always)]
pub const fn neighbour(cell: usize, side: usize) -> usize {
    (cell + OFFSETS[side % 4] as usize) % 64
}

/// The cells on this side of these.
#[inline(always)]
pub const fn shifted(cells: Cells, side: usize) -> Cells {
    cells.rotate_left(OFFSETS[side % 4])
}

#[inline(always)]
pub const fn around(cells: Cells) -> Cells {
    shifted(cells, 0) | shifted(cells, 1) | shifted(cells, 2) | shifted(cells, 3)
}

/// The cells that are in both for some side.
#[inline(always)]
pub fn any_side(a: &[Cells; 4], b: &[Cells; 4]) -> Cells {
    a[0] & b[0] | a[1] & b[1] | a[2] & b[2] | a[3] & b[3]
}

/// A column's letter and a row's number.
pub struct Name {
    row: usize,
    column: usize,
}

impl Name {
    pub fn of_cell(cell: usize) -> Self {
        Self { row: cell / 8 - 1, column: cell % 8 - 1 }
    }

    pub fn of_card(place: usize) -> Self {
        Self { row: place / GRID_SIZE, column: place % GRID_SIZE }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column as u8), self.row + 1)
    }
}

/// Lines across a district, a byte for each sort: after a column, after a row, through a column
/// and through a row. Bit n is for the nth from the left or the top.
pub type Lines = u32;

/// The lines that cut a feature with these cells, and these sides on them.
#[inline(always)]
pub fn lines_cutting(cells: Cells, sides: &[Cells; 4]) -> Lines {
    let columns = |cells: Cells| cells.to_le_bytes().into_iter().fold(0, |all, row| all | row);
    Lines::from_le_bytes([
        columns(sides[EAST]),
        nonzero_bytes(sides[SOUTH]),
        columns(cells),
        nonzero_bytes(cells),
    ])
}

/// Line `n` of a frame part on this side. None, if it lies off the board.
pub fn frame_line(side: usize, n: usize, through: bool, (rows, columns): (usize, usize)) -> Lines {
    let length = if side.is_multiple_of(2) { columns } else { rows };
    let last = length - usize::from(!through);
    if n > last {
        return 0;
    }
    let from_start = if side < 2 { n } else { last + 1 - n };
    1 << (8 * (side % 2 + 2 * usize::from(through)) + from_start)
}

/// By side: the cells from which a feature would be cut by this line if it went on that way.
pub fn sides_on(line: Lines, (rows, columns): (usize, usize)) -> [Cells; 4] {
    let inside = rectangle(rows, columns);
    std::array::from_fn(|side| {
        let cut = |&cell: &usize| {
            let mut sides = [0; 4];
            (sides[side], sides[opposite(side)]) = (1 << cell, shifted(1 << cell, side));
            lines_cutting(sides[side] | sides[opposite(side)], &sides) & line != 0
        };
        ones(inside & shifted(inside, opposite(side)))
            .filter(cut)
            .fold(0, |cells, cell| cells | 1 << cell)
    })
}

/// The card grid has at most this many rows and columns.
pub const GRID_SIZE: usize = 4;
pub const GRID_PLACES: usize = GRID_SIZE * GRID_SIZE;

/// Each spot twice in a row, as the places of its cards in either order; first the left or upper.
pub const SPOTS: [[u8; 2]; 48] = {
    let mut spots = [[0; 2]; 48];
    let (mut count, mut pair) = (0, 0);
    while pair < GRID_PLACES * GRID_PLACES {
        let (a, b) = (pair / GRID_PLACES, pair % GRID_PLACES);
        if b == a + GRID_SIZE || (b == a + 1 && b % GRID_SIZE != 0) {
            (spots[count], spots[count + 1]) = ([a as u8, b as u8], [b as u8, a as u8]);
            count += 2;
        }
        pair += 1;
    }
    spots
};

pub fn spot_name(spot: usize, between: &str) -> String {
    let [first, second] = SPOTS[spot].map(|place| Name::of_card(place.into()));
    format!("{first}{between}{second}")
}
