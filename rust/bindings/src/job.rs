use meeplesim_core::erased::{AnyJob, AnyState};
use meeplesim_core::runner::{Columns, Decision};
use meeplesim_core::{Action, MAX_SOURCES};
use numpy::{PyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;

use crate::interrupt::Interruption;
use crate::state::State;

/// Agents and a seed, bound to a game.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct Job(pub Box<dyn AnyJob>);

/// Scores, win shares, points by source and steps, for the engine to fill.
#[derive(FromPyObject)]
struct Arrays<'py>(
    PyReadwriteArray2<'py, i32>,
    PyReadwriteArray2<'py, f64>,
    Vec<PyReadwriteArray2<'py, i32>>,
    PyReadwriteArray1<'py, i32>,
);

impl Arrays<'_> {
    fn columns(&mut self) -> PyResult<Columns<'_>> {
        let points = self.2.iter_mut().take(MAX_SOURCES).map(|column| column.as_slice_mut());
        Ok(Columns {
            scores: self.0.as_slice_mut()?,
            win_shares: self.1.as_slice_mut()?,
            points: points.collect::<Result<_, _>>()?,
            steps: self.3.as_slice_mut()?,
        })
    }
}

#[pymethods]
impl Job {
    /// Fills the arrays without the GIL, and returns the checksum.
    fn run(
        &self,
        py: Python<'_>,
        first_deal: u64,
        mut arrays: Arrays<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<u64> {
        let out = arrays.columns()?;
        py.detach(|| {
            Interruption::run(|host| {
                self.0.run(first_deal, out, threads, &mut |finished| {
                    host.poll(progress.as_ref(), finished)
                })
            })
        })
    }

    /// Asks `guest(world, key)` for the seats played from Python. Returns the checksum and all steps.
    fn run_with_guest<'py>(
        &self,
        first_deal: u64,
        mut arrays: Arrays<'py>,
        guest: &Bound<'py, PyAny>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(u64, Bound<'py, PyArray1<Action>>)> {
        let out = arrays.columns()?;
        let (checksum, actions) = Interruption::run(|host| {
            let mut ask = |decision: Decision<Box<dyn AnyState>>| {
                host.keep(
                    guest
                        .call1((State(decision.world), decision.key))
                        .and_then(|answer| answer.extract()),
                )
            };
            self.0.run_stepwise(first_deal, out, &mut ask, &mut |finished| {
                host.poll(progress.as_ref(), finished)
            })
        })?;
        Ok((checksum, PyArray1::from_vec(guest.py(), actions)))
    }

    fn replay(&self, py: Python<'_>, deal: u64, actions: Option<Vec<Action>>) -> PyResult<State> {
        py.detach(|| {
            Interruption::run(|host| {
                self.0.replay(deal, actions.as_deref(), &mut |_| host.poll(None, 0)).map(State)
            })
        })
    }
}
