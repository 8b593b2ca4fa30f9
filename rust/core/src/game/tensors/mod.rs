//! Tensors: what one player knows, in the shapes that networks take, with the pack's own numbers.
//!
//! There are three. The *planes* are the boards, as features by rows by columns. The *components*
//! are a table, with a row for each component and a column for each feature. The *numbers* are all
//! the rest.
//!
//! Most of the components' features are the same in every position. *Packed* components leave those
//! out, and begin with the number of the row of [`Shapes::table`] that has them.

mod writing;

pub use writing::{Room, Shapes, Tensors, View};

use crate::cpu::Cpu;
use crate::{Game, ObservationWriter, Seat};

/// What a game adds so that it has tensors. They must show all that its observation shows.
pub trait Tensored: Game {
    /// What it keeps to find the rows of its components.
    type Rows: Send + Sync;

    /// Works out all that is the same in every position.
    fn tensor_layout(&self) -> (Layout, Self::Rows);

    /// Writes into planes that are all zero.
    fn write_planes(&self, state: &Self::State, viewer: Seat, planes: &mut [u8], cpu: impl Cpu);

    /// Writes into a table that has the [`Layout::rows`].
    fn write_components(&self, rows: &Self::Rows, state: &Self::State, viewer: Seat, table: Table);

    /// Writes the numbers, as [`Game::observe`] writes an observation.
    fn write_numbers(&self, state: &Self::State, viewer: Seat, writer: &mut impl ObservationWriter);
}

/// The names and shapes of a pack's planes and components.
pub struct Layout {
    pub planes: Vec<String>,
    /// The rows and the columns of a plane.
    pub board: [usize; 2],
    /// For each action id, the row and the column that it acts on.
    pub action_cells: Vec<Option<[usize; 2]>>,
    /// The names of the columns of the components.
    pub features: Vec<String>,
    /// Whether [`Table::set`] may be given each of those columns.
    pub can_change: Vec<bool>,
    /// Each row with its name, as far as no step changes it.
    pub rows: Vec<(String, Row)>,
    /// Rows that a position lays over those, by [`Table::lay`].
    pub spares: Vec<Row>,
    /// Whether a position may set a value that does not fit a byte.
    pub has_amounts: bool,
}

/// The features of one row, by name. Those that it does not name are zero.
#[derive(Default)]
pub struct Row(Vec<(String, i32)>);

impl Row {
    /// Adds to a feature, which must be one of [`Layout::features`].
    pub fn add(&mut self, feature: impl ToString, value: impl Into<i32>) {
        self.0.push((feature.to_string(), value.into()));
    }

    fn values(&self, features: &[String]) -> Vec<i32> {
        let mut values = vec![0; features.len()];
        for (name, value) in &self.0 {
            let column = features.iter().position(|feature| feature == name);
            values[column.expect("a row has only the table's features")] += value;
        }
        values
    }
}

/// Where a name stands in a list. In a constant, a wrong name fails to compile.
pub const fn place_of(names: &[&str], name: &str) -> usize {
    let mut place = 0;
    while !names[place].eq_ignore_ascii_case(name) {
        place += 1;
    }
    place
}

/// Writes each set of places as a plane of flags with so many places. The planes must be zero.
#[inline(always)]
pub fn write_flags(planes: &mut [u8], places: usize, sets: &[u64], cpu: impl Cpu) {
    for (plane, &set) in sets.iter().enumerate() {
        // What spills into the next plane is zero, and is written over later.
        let (room, flags) = (&mut planes[plane * places..], cpu.spread(set));
        match room.first_chunk_mut() {
            Some(room) => *room = flags,
            None => room.copy_from_slice(&flags[..room.len()]),
        }
    }
}

/// The components of one position, while they are written.
pub struct Table<'a> {
    bytes: &'a mut [u8],
    spares: &'a [u8],
    places: &'a [usize],
    row_bytes: usize,
    is_int16: bool,
}

impl Table<'_> {
    /// A value beyond int16 is written as the nearest that fits.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, value: impl Into<i32>) {
        let row = &mut self.bytes[row * self.row_bytes..];
        let column = self.places[column];
        if self.is_int16 {
            row[2 * column..][..2].copy_from_slice(&as_int16(value.into()));
        } else {
            row[column] = value.into() as u8;
        }
    }

    /// Replaces a row with one of [`Layout::spares`].
    #[inline(always)]
    pub fn lay(&mut self, row: usize, spare: usize) {
        let spare = &self.spares[spare * self.row_bytes..][..self.row_bytes];
        self.bytes[row * self.row_bytes..][..self.row_bytes].copy_from_slice(spare);
    }
}

#[inline(always)]
fn as_int16(value: i32) -> [u8; 2] {
    (value.clamp(i16::MIN.into(), i16::MAX.into()) as i16).to_ne_bytes()
}
