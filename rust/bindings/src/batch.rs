//! Many games that are stepped together.

use meeplesim_core::Seat;
use meeplesim_core::batch::Outcomes;
use meeplesim_core::erased::{AnyBatch, Observations};
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::state::State;

/// An array of any type that observations can have.
#[derive(FromPyObject)]
enum AnyArray<'py> {
    Float32(PyReadwriteArray2<'py, f32>),
    Int16(PyReadwriteArray2<'py, i16>),
    Int8(PyReadwriteArray2<'py, i8>),
}

/// Rows of games. Each method fills arrays whose shapes the Python layer has checked.
#[pyclass(module = "meeplesim._core")]
pub struct Batch(pub Box<dyn AnyBatch>);

#[pymethods]
impl Batch {
    fn step(
        &mut self,
        actions: PyReadonlyArray1<'_, i64>,
        mut done: PyReadwriteArray1<'_, bool>,
        mut scores: PyReadwriteArray2<'_, i32>,
        mut win_shares: PyReadwriteArray2<'_, f64>,
    ) -> PyResult<()> {
        let py = actions.py();
        let actions = actions.as_slice()?;
        let out = Outcomes {
            done: done.as_slice_mut()?,
            scores: scores.as_slice_mut()?,
            win_shares: win_shares.as_slice_mut()?,
        };
        py.detach(|| Interruption::watch(None, |poll| self.0.step(actions, out, poll)))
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

    fn masks(&self, py: Python<'_>, mut out: PyReadwriteArray2<'_, i8>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        py.detach(|| checked(|| self.0.masks(out)))
    }

    fn observations(&self, py: Python<'_>, seat: Option<Seat>, mut out: AnyArray) -> PyResult<()> {
        let out = match &mut out {
            AnyArray::Float32(array) => Observations::Float32(array.as_slice_mut()?),
            AnyArray::Int16(array) => Observations::Int16(array.as_slice_mut()?),
            AnyArray::Int8(array) => Observations::Int8(array.as_slice_mut()?),
        };
        py.detach(|| checked(|| self.0.observations(seat, out)))
    }

    fn state(&self, row: usize) -> PyResult<State> {
        guarded(|| State(self.0.state(row)))
    }
}
