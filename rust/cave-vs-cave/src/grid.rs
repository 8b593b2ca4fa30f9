//! Cells, edges and walls as bit masks, on one grid for every pack.
//!
//! Cell `row * 5 + column` is a bit of a `u32`, and bit 30 is the additional cavern. Edge `cell`
//! lies east of that cell and edge `32 + cell` south of it. The four edges left over are the
//! cavern's sides.

use std::fmt;

use meeplesim_core::bits::has;

pub const COLUMNS: usize = 5;
pub const ROWS: usize = 6;
pub const CAVERN: usize = COLUMNS * ROWS;
/// Clockwise from the north.
const CAVERN_EDGES: [usize; 4] = [30, 31, 62, 63];
const SIDES: [&str; 4] = ["north", "east", "south", "west"];

pub type Cells = u32;
pub type Edges = u64;

/// All but the rim of the grid, which is always a natural wall.
pub const NAMED_EDGES: Edges = {
    let (mut edges, mut edge) = (0, 0);
    while edge < 64 {
        edges |= ((beyond(edge).is_some() || edge % 32 >= CAVERN) as Edges) << edge;
        edge += 1;
    }
    edges
};

pub struct CellName(pub usize);
pub struct EdgeName(pub usize);

impl fmt::Display for CellName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            CAVERN => f.write_str("cavern"),
            cell => {
                write!(f, "{}{}", char::from(b'a' + (cell % COLUMNS) as u8), cell / COLUMNS + 1)
            }
        }
    }
}

impl fmt::Display for EdgeName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match beyond(self.0) {
            Some(other) => write!(f, "{}-{}", CellName(self.0 % 32), CellName(other)),
            None => write!(f, "cavern-{}", SIDES[self.0 / 32 * 2 + self.0 % 2]),
        }
    }
}

/// The second cell of an edge of the grid.
const fn beyond(edge: usize) -> Option<usize> {
    match (edge / 32, edge % 32) {
        (0, cell) if cell < CAVERN && cell % COLUMNS < COLUMNS - 1 => Some(cell + 1),
        (1, cell) if cell + COLUMNS < CAVERN => Some(cell + COLUMNS),
        _ => None,
    }
}

/// The edges with one of these cells on both sides.
pub fn inner_edges(cells: Cells) -> Edges {
    let inner = |edge: &usize| {
        beyond(*edge).is_some_and(|other| has(cells, other) && has(cells, edge % 32))
    };
    (0..64).filter(inner).fold(0, |edges, edge| edges | 1 << edge)
}

/// The natural walls of a cavern's face, and its free sides.
pub fn cavern_edges(face: u8) -> (Edges, Edges) {
    let mask = |edges: &[usize]| edges.iter().fold(0, |mask, edge| mask | 1 << edge);
    let (natural, free) = CAVERN_EDGES.split_at(usize::from(face));
    (mask(natural), mask(free))
}

/// For each side, clockwise from the north, the cells that have a wall there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walls([Cells; 4]);

/// What each edge is a wall for.
const WALL_ON: [Walls; 64] = {
    let mut table = [Walls([0; 4]); 64];
    let mut edge = 0;
    while edge < 64 {
        if let Some(other) = beyond(edge) {
            let side = 1 + edge / 32;
            table[edge].0[side] = 1 << (edge % 32);
            table[edge].0[(side + 2) % 4] = 1 << other;
        }
        edge += 1;
    }
    let mut side = 0;
    while side < 4 {
        table[CAVERN_EDGES[side]].0[side] = 1 << CAVERN;
        side += 1;
    }
    table
};

/// The ways a cell can be walled, up to rotation: none, one, a corner, opposite, three, four.
/// Bit n of each is side n.
pub const SHAPES: [u8; 6] = [0b0000, 0b0001, 0b0011, 0b0101, 0b0111, 0b1111];

impl Walls {
    /// The rock around these cells.
    pub fn around(cells: Cells) -> Self {
        let mut walls = Self([cells; 4]);
        meeplesim_core::bits::ones(inner_edges(cells)).for_each(|edge| walls.toggle(edge));
        walls
    }

    #[inline(always)]
    pub fn toggle(&mut self, edge: usize) {
        for (cells, change) in self.0.iter_mut().zip(WALL_ON[edge % 64].0) {
            *cells ^= change;
        }
    }

    /// The cells of each of [`SHAPES`].
    #[inline(always)]
    pub fn shapes(self) -> [Cells; 6] {
        let [north, east, south, west] = self.0;
        let (both_a, one_a) = (north & south, north ^ south);
        let (both_b, one_b) = (east & west, east ^ west);
        let (none_a, none_b) = (!(north | south), !(east | west));
        [
            none_a & none_b,
            one_a & none_b | none_a & one_b,
            one_a & one_b,
            both_a & none_b | none_a & both_b,
            both_a & one_b | one_a & both_b,
            both_a & both_b,
        ]
    }

    /// Every cell that a path from `start` can enter, passing through no wall and no blocked cell.
    #[inline(always)]
    pub fn reach(self, start: Cells, blocked: Cells) -> Cells {
        let [north, east, south, west] = self.0;
        let mut reached = start;
        loop {
            let open = reached & !blocked;
            let further = reached
                | (open & !north) >> COLUMNS
                | (open & !east) << 1
                | (open & !south) << COLUMNS
                | (open & !west) >> 1;
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }
}

/// The [`SHAPES`] on which some rotation of a pattern fits, as a mask.
pub fn fitting_shapes(required: u8, forbidden: u8) -> u8 {
    let fits = |shape: u8| {
        (0..4)
            .map(|turn| (shape << turn | shape >> (4 - turn)) & 15)
            .any(|walls| walls & required == required && walls & forbidden == 0)
    };
    SHAPES.iter().enumerate().fold(0, |mask, (i, &shape)| mask | u8::from(fits(shape)) << i)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_wall_a_cell_has_exactly_its_shape() {
        for sides in 0..16u8 {
            let walls = Walls(std::array::from_fn(|side| u32::from(sides >> side & 1)));
            let shapes = (0..6).fold(0, |mask, i| mask | (walls.shapes()[i] as u8 & 1) << i);
            assert_eq!(shapes, fitting_shapes(sides, !sides & 15));
            assert_eq!(shapes.count_ones(), 1);
        }
    }

    #[test]
    fn optional_walls_never_admit_two_opposite_walls_alone() {
        // R--O takes one wall or a corner, and RO-O three walls as well.
        assert_eq!(fitting_shapes(0b0001, 0b0110), 0b000110);
        assert_eq!(fitting_shapes(0b0001, 0b0100), 0b010110);
    }
}
