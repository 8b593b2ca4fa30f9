use meeplesim_core::erased::{AnyJob, AnyState};
use meeplesim_core::runner::{Columns, Decision, Extras};
use meeplesim_core::study::Event;
use meeplesim_core::{Action, MAX_POINT_SOURCES};
use numpy::{Element, PyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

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
        let points = self.2.iter_mut().take(MAX_POINT_SOURCES).map(|column| column.as_slice_mut());
        Ok(Columns {
            scores: self.0.as_slice_mut()?,
            win_shares: self.1.as_slice_mut()?,
            points: points.collect::<Result<_, _>>()?,
            steps: self.3.as_slice_mut()?,
        })
    }
}

/// The checksum, the bans lifted, the actions of all games end to end, and the columns of the events: the number in
/// each game, and then their seats, rounds, kinds, subjects and amounts.
fn to_python(py: Python<'_>, extras: Extras) -> PyResult<Bound<'_, PyTuple>> {
    fn column<'py, T: Element>(
        py: Python<'py>,
        games: &[Vec<Event>],
        field: impl Fn(&Event) -> T,
    ) -> Bound<'py, PyArray1<T>> {
        let mut values = Vec::with_capacity(games.iter().map(Vec::len).sum());
        games.iter().for_each(|events| values.extend(events.iter().map(&field)));
        PyArray1::from_vec(py, values)
    }
    let games = &extras.events;
    let events = (
        PyArray1::from_iter(py, games.iter().map(|events| events.len() as i64)),
        column(py, games, |event| event.seat),
        column(py, games, |event| event.round),
        column(py, games, |event| event.kind),
        column(py, games, |event| event.subject),
        column(py, games, |event| event.amount),
    );
    (extras.checksum, extras.lifted, PyArray1::from_vec(py, extras.actions.concat()), events)
        .into_pyobject(py)
}

#[pymethods]
impl Job {
    /// Fills the arrays without the GIL.
    fn run<'py>(
        &self,
        py: Python<'py>,
        first_deal: u64,
        mut arrays: Arrays<'_>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let out = arrays.columns()?;
        let extras = py.detach(|| {
            Interruption::run(|host| {
                self.0.run(first_deal, out, threads, &mut |finished| {
                    host.poll(progress.as_ref(), finished)
                })
            })
        })?;
        to_python(py, extras)
    }

    /// Asks `guest(world, key)` for the seats played from Python.
    fn run_with_guest<'py>(
        &self,
        first_deal: u64,
        mut arrays: Arrays<'py>,
        guest: &Bound<'py, PyAny>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let out = arrays.columns()?;
        let extras = Interruption::run(|host| {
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
        to_python(guest.py(), extras)
    }

    fn replay(&self, py: Python<'_>, deal: u64, actions: Option<Vec<Action>>) -> PyResult<State> {
        py.detach(|| {
            Interruption::run(|host| {
                self.0.replay(deal, actions.as_deref(), &mut |_| host.poll(None, 0)).map(State)
            })
        })
    }
}
