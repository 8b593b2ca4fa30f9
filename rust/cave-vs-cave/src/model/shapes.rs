//! The shapes that walls give a cell, and the patterns of walls that rooms ask for.
//!
//! A room may be rotated, so all that matters of a cell's walls is their shape up to rotation.
//! There are only six shapes, which lets a pack work out beforehand where each room fits.

use meeplesim_core::bit_set;

use super::grid::{Cells, SIDES, Sides, Walls};

/// One example of each shape, as the sides that have a wall.
pub const SHAPES: [Sides; 6] = [
    Sides::from_bits(0b0000), // no wall
    Sides::from_bits(0b0001), // one wall
    Sides::from_bits(0b0011), // a corner
    Sides::from_bits(0b0101), // two opposite walls
    Sides::from_bits(0b0111), // three walls
    Sides::from_bits(0b1111), // four walls
];

bit_set! {
    /// A set of places in [`SHAPES`].
    pub struct Shapes(u8);
}

/// The walls that are printed on a room. A side that is in neither set is optional.
#[derive(Clone, Copy)]
pub struct WallPattern {
    pub required: Sides,
    pub forbidden: Sides,
}

impl Sides {
    /// These sides after so many quarter turns clockwise.
    pub fn rotated(self, quarter_turns: usize) -> Self {
        self.iter().map(|side| (side + quarter_turns) % SIDES).collect()
    }
}

/// The cells, sorted by how many of two opposite sides have a wall.
struct Axis {
    neither: Cells,
    one: Cells,
    both: Cells,
}

impl Axis {
    #[inline(always)]
    fn new(side: Cells, opposite: Cells) -> Self {
        let one = Cells::from_bits(side.bits() ^ opposite.bits());
        Self { neither: !(side | opposite), one, both: side & opposite }
    }
}

impl Walls {
    /// The cells that have each of [`SHAPES`]. Cells outside the cave count as having no wall.
    #[inline(always)]
    pub fn cells_by_shape(self) -> [Cells; SHAPES.len()] {
        let Self([north, east, south, west]) = self;
        let down = Axis::new(north, south);
        let across = Axis::new(east, west);
        let no_wall = down.neither & across.neither;
        let one_wall = (down.one & across.neither) | (down.neither & across.one);
        let corner = down.one & across.one;
        let opposite = (down.both & across.neither) | (down.neither & across.both);
        let three_walls = (down.both & across.one) | (down.one & across.both);
        let four_walls = down.both & across.both;
        [no_wall, one_wall, corner, opposite, three_walls, four_walls]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_wall_a_cell_has_exactly_its_shape() {
        let cell = 0;
        for sides in (0..1 << SIDES).map(Sides::from_bits) {
            let walls =
                Walls(std::array::from_fn(|side| Cells::only(cell).when(sides.contains(side))));
            let found = Shapes::matching(&walls.cells_by_shape(), |cells| cells.contains(cell));
            let exactly_these = WallPattern { required: sides, forbidden: !sides };
            assert_eq!(found, exactly_these.fitting_shapes());
            assert_eq!(found.len(), 1);
        }
    }
}
