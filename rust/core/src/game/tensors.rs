//! Tensors: what one player knows, in the shapes that networks take, with the pack's own numbers.
//!
//! There are three. The *planes* are the boards, as features by rows by columns. The *components*
//! are a table, with a row for each component and a column for each feature. The *numbers* are all
//! the rest.

use super::observation::{ANY_DEAL, Names};
use crate::{Error, Game, Numbers, ObservationWriter, Seat};

/// What a game adds so that it has tensors. They must show all that its observation shows.
pub trait Tensored: Game {
    /// What it keeps to find the rows of its components.
    type Rows: Send + Sync;

    /// Works out all that is the same in every position.
    fn tensor_layout(&self) -> (Layout, Self::Rows);

    /// Writes into planes that are all zero.
    fn write_planes(&self, state: &Self::State, viewer: Seat, planes: &mut [u8]);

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

/// The components of one position, while they are written.
pub struct Table<'a> {
    bytes: &'a mut [u8],
    spares: &'a [u8],
    row_bytes: usize,
    is_int16: bool,
}

impl Table<'_> {
    /// A value beyond int16 is written as the nearest that fits.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, value: impl Into<i32>) {
        let row = &mut self.bytes[row * self.row_bytes..];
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

/// The names and shapes of all three tensors.
pub struct Shapes {
    pub layout: Layout,
    pub numbers: Vec<String>,
    /// Whether each value of the components takes two bytes, in the machine's order, and not one.
    pub is_int16: bool,
}

impl Shapes {
    /// How long each slice of a [`Room`] is for one position.
    pub fn lengths(&self) -> [usize; 3] {
        let Layout { planes, board: [rows, columns], .. } = &self.layout;
        let components = self.layout.rows.len() * self.row_bytes();
        [planes.len() * rows * columns, components, self.numbers.len()]
    }

    fn row_bytes(&self) -> usize {
        self.layout.features.len() * if self.is_int16 { 2 } else { 1 }
    }
}

/// Room for the tensors of some positions, one after another.
pub struct Room<'a> {
    pub planes: &'a mut [u8],
    pub components: &'a mut [u8],
    pub numbers: &'a mut [i16],
}

/// Writes the tensors of one pack.
pub struct Tensors<G: Tensored> {
    pub shapes: Shapes,
    rows: G::Rows,
    /// The layout's rows and then its spares, as they are written.
    prepared: Vec<u8>,
}

impl<G: Tensored> Tensors<G> {
    pub fn new(game: &G) -> Self {
        let (layout, rows) = game.tensor_layout();
        let all_rows = layout.rows.iter().map(|(_, row)| row).chain(&layout.spares);
        let values: Vec<i32> = all_rows.flat_map(|row| row.values(&layout.features)).collect();
        let bytes: Option<Vec<u8>> = values.iter().map(|&it| u8::try_from(it).ok()).collect();
        let bytes = bytes.filter(|_| !layout.has_amounts);

        let mut numbers = Names(Vec::new());
        game.write_numbers(&game.deal(ANY_DEAL), 0, &mut numbers);
        Self {
            shapes: Shapes { layout, numbers: numbers.0, is_int16: bytes.is_none() },
            rows,
            prepared: bytes.unwrap_or_else(|| values.into_iter().flat_map(as_int16).collect()),
        }
    }

    /// Writes what `viewer` knows of one position. It fails if a number does not fit int16.
    #[inline(never)]
    pub fn write(&self, game: &G, state: &G::State, viewer: Seat, out: Room) -> Result<(), Error> {
        out.planes.fill(0);
        game.write_planes(state, viewer, out.planes);

        let (fixed, spares) = self.prepared.split_at(out.components.len());
        out.components.copy_from_slice(fixed);
        let (row_bytes, is_int16) = (self.shapes.row_bytes(), self.shapes.is_int16);
        let table = Table { bytes: out.components, spares, row_bytes, is_int16 };
        game.write_components(&self.rows, state, viewer, table);

        let mut numbers = Numbers::new(out.numbers);
        game.write_numbers(state, viewer, &mut numbers);
        if numbers.has_wrapped() {
            let message = "a score does not fit the tensors' int16; use observations";
            return Err(Error::Input(message.to_owned()));
        }
        Ok(())
    }

    /// Splits off the room for so many positions.
    pub fn split_front<'a>(&self, room: &mut Room<'a>, positions: usize) -> Room<'a> {
        let [planes, components, numbers] = self.shapes.lengths().map(|it| it * positions);
        Room {
            planes: room.planes.split_off_mut(..planes).unwrap_or_default(),
            components: room.components.split_off_mut(..components).unwrap_or_default(),
            numbers: room.numbers.split_off_mut(..numbers).unwrap_or_default(),
        }
    }
}
