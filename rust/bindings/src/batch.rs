//! Many games that are stepped together.

use meeplesim_core::Seat;
use meeplesim_core::batch::{Bookmark, Outcomes};
use meeplesim_core::erased::{AnyBatch, Masks, Observations};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::agents::BuiltIn;
use crate::args;
use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::state::State;
use crate::tensors::{Lent, room_in};

/// An array of any type that observations can have.
#[derive(FromPyObject)]
pub enum AnyArray<'py> {
    Float32(PyReadwriteArray2<'py, f32>),
    Int16(PyReadwriteArray2<'py, i16>),
    Int8(PyReadwriteArray2<'py, i8>),
}

impl AnyArray<'_> {
    pub fn room(&mut self) -> PyResult<Observations<'_>> {
        Ok(match self {
            Self::Float32(array) => Observations::Float32(array.as_slice_mut()?),
            Self::Int16(array) => Observations::Int16(array.as_slice_mut()?),
            Self::Int8(array) => Observations::Int8(array.as_slice_mut()?),
        })
    }
}

/// The type of an array of masks says whether they are packed.
#[derive(FromPyObject)]
enum AnyMasks<'py> {
    Plain(PyReadwriteArray2<'py, i8>),
    Packed(PyReadwriteArray2<'py, u8>),
}

/// The numbers of some rows, which the Python layer has checked.
type Rows<'py> = PyReadonlyArray1<'py, usize>;

fn some_rows<'a>(rows: &'a Option<Rows>) -> PyResult<Option<&'a [usize]>> {
    Ok(rows.as_ref().map(|rows| rows.as_slice()).transpose()?)
}

/// Rows of games. Each method fills arrays whose shapes the Python layer has checked.
#[pyclass(module = "meeplesim._core")]
pub struct Batch(pub Box<dyn AnyBatch>);

#[pymethods]
impl Batch {
    fn step(
        &mut self,
        actions: PyReadonlyArray1<'_, i64>,
        rows: Option<Rows>,
        mut done: PyReadwriteArray1<'_, bool>,
        mut scores: PyReadwriteArray2<'_, i32>,
        mut win_shares: PyReadwriteArray2<'_, f64>,
    ) -> PyResult<()> {
        let py = actions.py();
        let actions = actions.as_slice()?;
        let rows = some_rows(&rows)?;
        let out = Outcomes {
            done: done.as_slice_mut()?,
            scores: scores.as_slice_mut()?,
            win_shares: win_shares.as_slice_mut()?,
        };
        py.detach(|| Interruption::watch(None, |poll| self.0.step(actions, rows, out, poll)))
    }

    fn reset(&mut self, which: PyReadonlyArray1<'_, bool>) -> PyResult<()> {
        let py = which.py();
        let which = which.as_slice()?;
        py.detach(|| Interruption::watch(None, |poll| self.0.reset(which, poll)))
    }

    fn current_players(&self, mut out: PyReadwriteArray1<'_, i32>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        guarded(|| self.0.current_players(out))
    }

    fn deals<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<u64>> {
        PyArray1::from_vec(py, self.0.deals())
    }

    fn scores(&self, mut out: PyReadwriteArray2<'_, i32>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        checked(|| self.0.scores(out))
    }

    fn masks(&self, py: Python<'_>, rows: Option<Rows>, mut out: AnyMasks) -> PyResult<()> {
        let rows = some_rows(&rows)?;
        let out = match &mut out {
            AnyMasks::Plain(array) => Masks::Plain(array.as_slice_mut()?),
            AnyMasks::Packed(array) => Masks::Packed(array.as_slice_mut()?),
        };
        py.detach(|| checked(|| self.0.masks(rows, out)))
    }

    fn tensors(
        &self,
        py: Python<'_>,
        seat: Option<Seat>,
        rows: Option<Rows>,
        is_packed: bool,
        mut out: Lent,
    ) -> PyResult<()> {
        let rows = some_rows(&rows)?;
        let out = room_in(&mut out)?;
        py.detach(|| checked(|| self.0.tensors(seat, rows, is_packed, out)))
    }

    fn observations(
        &self,
        py: Python<'_>,
        seat: Option<Seat>,
        rows: Option<Rows>,
        mut out: AnyArray,
    ) -> PyResult<()> {
        let rows = some_rows(&rows)?;
        let out = out.room()?;
        py.detach(|| checked(|| self.0.observations(seat, rows, out)))
    }

    fn choose(
        &self,
        agent: BuiltIn,
        rows: Rows,
        seeds: PyReadonlyArray1<'_, u64>,
        mut out: PyReadwriteArray1<'_, i64>,
    ) -> PyResult<()> {
        let py = rows.py();
        let (rows, seeds, out) = (rows.as_slice()?, seeds.as_slice()?, out.as_slice_mut()?);
        py.detach(|| {
            Interruption::watch(None, |poll| self.0.choose(&agent.arg(), rows, seeds, out, poll))
        })
    }

    fn values(
        &self,
        agent: BuiltIn,
        rows: Rows,
        mut out: PyReadwriteArray2<'_, f32>,
    ) -> PyResult<()> {
        let py = rows.py();
        let (rows, out) = (rows.as_slice()?, out.as_slice_mut()?);
        py.detach(|| Interruption::watch(None, |poll| self.0.values(&agent.arg(), rows, out, poll)))
    }

    fn copy_rows(&mut self, sources: Rows, targets: Rows) -> PyResult<()> {
        let (sources, targets) = (sources.as_slice()?, targets.as_slice()?);
        guarded(|| self.0.copy_rows(sources, targets))
    }

    fn copy_rows_from(&mut self, other: &Self, sources: Rows, targets: Rows) -> PyResult<()> {
        let py = sources.py();
        let (sources, targets) = (sources.as_slice()?, targets.as_slice()?);
        py.detach(|| {
            Interruption::watch(None, |poll| {
                self.0.copy_rows_from(&*other.0, sources, targets, poll)
            })
        })
    }

    fn sample_worlds(&mut self, rows: Rows, seed: u64) -> PyResult<()> {
        let py = rows.py();
        let rows = rows.as_slice()?;
        py.detach(|| guarded(|| self.0.sample_worlds(rows, seed)))
    }

    fn duplicate(&self) -> PyResult<Self> {
        guarded(|| Self(self.0.duplicate()))
    }

    fn store(&self) -> PyResult<(Vec<String>, Vec<Bookmark>)> {
        let (positions, bookmarks) = guarded(|| self.0.store())?;
        Ok((positions.iter().map(ToString::to_string).collect(), bookmarks))
    }

    fn restore(&mut self, positions: Vec<String>, bookmarks: Vec<Bookmark>) -> PyResult<()> {
        checked(|| self.0.restore(&args::all_json(&positions)?, &bookmarks))
    }

    fn state(&self, row: usize) -> PyResult<State> {
        guarded(|| State(self.0.state(row)))
    }
}
