//! The geometry of a district: its cells, their sides, and the rotations of a tile.
//!
//! A set of cells is one word of eight rows of eight bits. The board begins in the second row and
//! column, so every cell of it has four neighbours, and shifting the word moves all cells at once.
//!
//! ```text
//!  0  1  2  3  4  5  6  7
//!  8 a1 b1 c1 d1 e1 f1 15     a1 is cell 9
//! 16 a2 b2 c2 d2 e2 f2 23
//!  :                    :
//! 48 a6 b6 c6 d6 e6 f6 55
//! 56 57 58 59 60 61 62 63
//! ```

use std::fmt;
use std::ops::{Index, IndexMut};

use meeplesim_core::bit_set;
use meeplesim_core::hot::index::below;

use super::member::member;

/// A board has at most this many rows, and this many columns.
pub const MAX_BOARD_LENGTH: usize = 6;
/// The bits that one row takes in a set of cells.
const ROW_BITS: usize = 8;

/// A side of a cell, of a tile or of a district's frame. Sides count clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    North,
    East,
    South,
    West,
}

pub type BySide<T> = [T; 4];

pub const SIDE_NAMES: BySide<&str> = ["north", "east", "south", "west"];
pub const FRAME_SIDE_NAMES: BySide<&str> = ["top", "right", "bottom", "left"];

impl Side {
    pub const ALL: BySide<Self> = [Self::North, Self::East, Self::South, Self::West];

    /// The side with this number, which must be below 4.
    #[inline(always)]
    pub const fn new(number: usize) -> Self {
        match below(Self::ALL.len(), number) {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        // Opposite sides are two apart: 0 and 2, or 1 and 3.
        Self::new(self as usize ^ 2)
    }

    /// Where this side of a tile points once the tile is turned.
    #[inline(always)]
    pub const fn turned(self, rotation: Rotation) -> Self {
        // The sum wraps from the west round to the north.
        Self::new((self as usize + rotation.quarter_turns()) % Self::ALL.len())
    }

    #[inline(always)]
    pub const fn alone(self) -> Sides {
        Sides::only(self as usize)
    }

    /// What to add to a cell's number to get its neighbour on this side. The sum wraps at 64.
    #[inline(always)]
    const fn offset(self) -> usize {
        const OFFSETS: BySide<usize> =
            [Cells::CAPACITY - ROW_BITS, 1, ROW_BITS, Cells::CAPACITY - 1];
        OFFSETS[self as usize]
    }
}

/// Works out one value for each side.
#[inline(always)]
pub fn by_side<T>(mut value: impl FnMut(Side) -> T) -> BySide<T> {
    [value(Side::North), value(Side::East), value(Side::South), value(Side::West)]
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

bit_set! {
    /// A set of the sides of one tile.
    pub struct Sides(u8);
}

impl Sides {
    const ALL: Self = Self(0b1111);

    /// The sides that pass a test.
    #[inline(always)]
    pub fn such_that(test: impl Fn(Side) -> bool) -> Self {
        let [north, east, south, west] = by_side(|side| side.alone().when(test(side)));
        north | east | south | west
    }

    /// The sides, clockwise from the north.
    #[inline(always)]
    pub fn members(self) -> impl Iterator<Item = Side> {
        self.iter().map(Side::new)
    }

    /// These sides after a quarter turn clockwise.
    #[inline(always)]
    pub fn turned(self) -> Self {
        // Each side moves up one bit, and the west wraps round to the north.
        Self(self.0 << 1 | self.0 >> Side::West as u8) & Self::ALL
    }
}

/// How far a tile is turned clockwise from the way that the pack lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation(u8);

pub type ByRotation<T> = [T; Rotation::COUNT];

impl Rotation {
    pub const COUNT: usize = 4;
    pub const UNTURNED: Self = Self(0);
    pub const ALL: ByRotation<Self> = [Self(0), Self(1), Self(2), Self(3)];

    /// The rotation by so many quarter turns, which must be fewer than 4.
    #[inline(always)]
    pub const fn new(quarter_turns: usize) -> Self {
        Self(quarter_turns as u8)
    }

    #[inline(always)]
    pub const fn quarter_turns(self) -> usize {
        self.0 as usize
    }

    /// Steps and positions name a rotation by the way that the tile's first side then faces.
    pub fn name(self) -> &'static str {
        SIDE_NAMES[Side::North.turned(self)]
    }
}

/// Rows, or columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
}

impl Axis {
    pub const ALL: [Self; 2] = [Self::Row, Self::Column];

    pub fn name(self) -> &'static str {
        ["row", "column"][self as usize]
    }

    /// Whether two cells lie in one row, or in one column.
    pub fn joins(self, one: Cell, other: Cell) -> bool {
        match self {
            Self::Row => one.row() == other.row(),
            Self::Column => one.column() == other.column(),
        }
    }
}

/// The size of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub const LARGEST: Self = Self { rows: MAX_BOARD_LENGTH, columns: MAX_BOARD_LENGTH };

    /// All cells of a board of this size.
    pub fn cells(self) -> Cells {
        let row = |row| (0..self.columns).map(move |column| Cell::at(row, column).number());
        (0..self.rows).flat_map(row).collect()
    }
}

member! {
    /// One cell of a district. It prints as its name, such as `c4`.
    pub struct Cell in Cells;
}

pub type ByCell<T> = [T; Cells::CAPACITY];

impl Cell {
    /// The cell in this row and column of the board, both counted from 0.
    #[inline(always)]
    pub const fn at(row: usize, column: usize) -> Self {
        Self::new((row + 1) * ROW_BITS + column + 1)
    }

    #[inline(always)]
    pub const fn row(self) -> usize {
        self.number() / ROW_BITS - 1
    }

    #[inline(always)]
    pub const fn column(self) -> usize {
        self.number() % ROW_BITS - 1
    }

    #[inline(always)]
    pub const fn neighbour(self, side: Side) -> Self {
        // The sum wraps on purpose, which makes the offsets of the north and the west negative.
        Self::new((self.number() + side.offset()) % Cells::CAPACITY)
    }

    /// All four neighbours.
    #[inline(always)]
    pub const fn neighbours(self) -> Cells {
        const OF_CELL_ZERO: Cells = Cells::only(0).neighbours();
        Cells(OF_CELL_ZERO.0.rotate_left(self.number() as u32))
    }

    /// The sides on which this cell of the board has a neighbour among `cells`.
    #[inline(always)]
    pub const fn sides_touching(self, cells: Cells) -> Sides {
        // This shift puts the northern neighbour at bit 0, and so the eastern, southern and western
        // ones at bits 9, 16 and 7. Each of those then moves to the bit of its side.
        let near = cells.0 >> (self.number() - ROW_BITS);
        let north = near & 0b0001;
        let east = near >> (9 - 1) & 0b0010;
        let south = near >> (16 - 2) & 0b0100;
        let west = near >> (7 - 3) & 0b1000;
        Sides((north | east | south | west) as u8)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.column()), self.row() + 1)
    }
}

/// The letter that stands for a number in a name: `a` for 0, `b` for 1, and so on.
pub fn letter(number: usize) -> char {
    char::from(b'a' + number as u8)
}

bit_set! {
    /// A set of the cells of one district.
    pub struct Cells(u64);
}

impl Cells {
    pub const ALL: Self = Self(u64::MAX);

    /// The cells of the largest board as one bit each, row after row.
    #[inline(always)]
    pub fn without_the_frame(self) -> u64 {
        const ROW: u64 = (1 << MAX_BOARD_LENGTH) - 1;

        let row = |row: usize| self.0 >> Cell::at(row, 0).number() & ROW;
        (0..MAX_BOARD_LENGTH)
            .fold(0, |bits, number| bits | row(number) << (number * MAX_BOARD_LENGTH))
    }

    /// These cells, each moved one cell towards `side`.
    #[inline(always)]
    pub const fn shifted(self, side: Side) -> Self {
        Self(self.0.rotate_left(side.offset() as u32))
    }

    /// The cells whose neighbour on `side` is one of these.
    #[inline(always)]
    pub const fn seen_from(self, side: Side) -> Self {
        self.shifted(side.opposite())
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    pub const fn neighbours(self) -> Self {
        let vertical = self.shifted(Side::North).0 | self.shifted(Side::South).0;
        let horizontal = self.shifted(Side::East).0 | self.shifted(Side::West).0;
        Self(vertical | horizontal)
    }

    /// The rows that hold one of these cells. Bit n is the board's nth row, counted from 1.
    #[inline(always)]
    pub fn rows(self) -> u8 {
        meeplesim_core::hot::bits::nonzero_bytes(self.0)
    }

    /// The columns that hold one of these cells. Bit n is the board's nth column, counted from 1.
    #[inline(always)]
    pub fn columns(self) -> u8 {
        self.0.to_le_bytes().into_iter().fold(0, |columns, row| columns | row)
    }
}
