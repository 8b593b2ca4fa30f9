//! Has a game write its tensors into the caller's arrays.

use super::{Layout, Table, Tensored, as_int16};
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::game::observation::{ANY_DEAL, Names};
use crate::{Error, Game, Numbers, Seat};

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
