//! Tensors: what one player knows, in the shapes that networks take, with the pack's own numbers.
//!
//! There are three. The *planes* are the boards, as features by rows by columns. The *components*
//! are a table, with a row for each component and a column for each feature. The *numbers* are all
//! the rest.
//!
//! Most of the components' features are the same in every position. *Packed* components leave those
//! out, and begin with the number of the row of [`Shapes::table`] that has them.

use super::observation::{ANY_DEAL, Names};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::{Error, Game, Numbers, ObservationWriter, Seat};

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

/// The names and shapes of all three tensors.
pub struct Shapes {
    pub layout: Layout,
    pub numbers: Vec<String>,
    /// The layout's rows and then its spares, each with all features.
    pub table: Vec<Vec<i32>>,
    /// The names of the components' columns, as they are written.
    pub columns: Vec<String>,
    /// Whether each value of the components takes two bytes, in the machine's order, and not one.
    pub is_int16: bool,
}

impl Shapes {
    /// How long each slice of a [`Room`] is for one position.
    #[inline(always)]
    pub fn lengths(&self) -> [usize; 3] {
        let Layout { planes, board: [rows, columns], .. } = &self.layout;
        let components = self.layout.rows.len() * self.row_bytes();
        [planes.len() * rows * columns, components, self.numbers.len()]
    }

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        self.columns.len() * if self.is_int16 { 2 } else { 1 }
    }
}

/// Room for the tensors of some positions, one after another.
pub struct Room<'a> {
    pub planes: &'a mut [u8],
    pub components: &'a mut [u8],
    pub numbers: &'a mut [i16],
}

/// The rules, a position, and the seat that sees it.
pub type View<'a, G> = (&'a G, &'a <G as Game>::State, Seat);

/// Writes the tensors of one pack.
pub struct Tensors<G: Tensored> {
    pub shapes: Shapes,
    rows: G::Rows,
    /// For each feature, its place among the columns. A packed one that cannot change has none.
    places: Vec<usize>,
    /// The table's rows, as they are written.
    prepared: Vec<u8>,
}

impl<G: Tensored> Tensors<G> {
    pub fn new(game: &G, is_packed: bool) -> Self {
        let (layout, rows) = game.tensor_layout();
        let all_rows = layout.rows.iter().map(|(_, row)| row).chain(&layout.spares);
        let table: Vec<_> = all_rows.map(|row| row.values(&layout.features)).collect();

        let is_written = |&feature: &usize| !is_packed || layout.can_change[feature];
        let written: Vec<_> = (0..layout.features.len()).filter(is_written).collect();
        let mut columns = Vec::from_iter(is_packed.then(|| "row".to_owned()));
        let mut places = vec![usize::MAX; layout.features.len()];
        for &feature in &written {
            places[feature] = columns.len();
            columns.push(layout.features[feature].clone());
        }
        let mut values = Vec::new();
        for (number, row) in (0..).zip(&table) {
            values.extend(is_packed.then_some(number));
            values.extend(written.iter().map(|&feature| row[feature]));
        }
        let bytes: Option<Vec<u8>> = values.iter().map(|&it| u8::try_from(it).ok()).collect();
        let bytes = bytes.filter(|_| !layout.has_amounts);

        let mut numbers = Names(Vec::new());
        game.write_numbers(&game.deal(ANY_DEAL), 0, &mut numbers);
        let is_int16 = bytes.is_none();
        Self {
            shapes: Shapes { layout, numbers: numbers.0, table, columns, is_int16 },
            rows,
            places,
            prepared: bytes.unwrap_or_else(|| values.into_iter().flat_map(as_int16).collect()),
        }
    }

    /// Writes what each viewer knows of their position. It fails if a number does not fit int16.
    pub fn write(&self, views: &mut dyn Iterator<Item = View<G>>, out: Room) -> Result<(), Error> {
        CpuPath::chosen().run(Writing { tensors: self, views, out })
    }

    #[inline(always)]
    fn write_one(
        &self,
        (game, state, viewer): View<G>,
        out: Room,
        cpu: impl Cpu,
    ) -> Result<(), Error> {
        out.planes.fill(0);
        game.write_planes(state, viewer, out.planes, cpu);

        let (fixed, spares) = self.prepared.split_at(out.components.len());
        out.components.copy_from_slice(fixed);
        let (row_bytes, is_int16) = (self.shapes.row_bytes(), self.shapes.is_int16);
        let table =
            Table { bytes: out.components, spares, places: &self.places, row_bytes, is_int16 };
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
    #[inline(always)]
    pub fn split_front<'a>(&self, room: &mut Room<'a>, positions: usize) -> Room<'a> {
        let [planes, components, numbers] = self.shapes.lengths().map(|it| it * positions);
        Room {
            planes: room.planes.split_off_mut(..planes).unwrap_or_default(),
            components: room.components.split_off_mut(..components).unwrap_or_default(),
            numbers: room.numbers.split_off_mut(..numbers).unwrap_or_default(),
        }
    }
}

/// [`Tensors::write`], to run on the CPU's fastest path.
struct Writing<'a, 'view, 'out, G: Tensored> {
    tensors: &'a Tensors<G>,
    views: &'a mut dyn Iterator<Item = View<'view, G>>,
    out: Room<'out>,
}

impl<G: Tensored> CpuTask for Writing<'_, '_, '_, G> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        let Self { tensors, views, mut out } = self;
        let mut views = views.peekable();
        while let Some(view) = views.next() {
            if let Some(&(_, next, _)) = views.peek() {
                cpu.prefetch(next);
            }
            tensors.write_one(view, tensors.split_front(&mut out, 1), cpu)?;
        }
        Ok(())
    }
}
