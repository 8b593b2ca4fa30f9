//! Asking the Python agents of a job.

use meeplesim_core::Seat;
use meeplesim_core::erased::AnyWaiting;
use meeplesim_core::game::tensors::Room;
use meeplesim_core::runner::Decision;
use numpy::{PyArray2, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::errors::checked;
use crate::state::State;
use crate::tensors::written;

/// One external agent and its seats: any Python object with these attributes.
#[derive(FromPyObject)]
pub struct Asker {
    name: String,
    seats: Vec<Seat>,
    /// Whether it is a policy, and so is asked for many games at once.
    pub is_policy: bool,
    sees_tensors: bool,
    /// It takes a world and a key, and gives an action. That of a policy takes the observations and
    /// the masks, and gives an array of actions.
    ask: Py<PyAny>,
}

impl Asker {
    /// Answers each lane in which one of its seats has to move.
    pub fn answer(&self, py: Python<'_>, waiting: &mut dyn AnyWaiting) -> PyResult<()> {
        let lanes = waiting.lanes_of(&self.seats);
        if lanes.is_empty() {
            return Ok(());
        }
        let actions = if self.is_policy {
            self.ask_for_all(py, waiting, &lanes)?
        } else {
            let ask = |&lane: &usize| {
                let Decision { world, key } = waiting.decision(lane);
                self.ask.call1(py, (State(world), key))?.extract(py)
            };
            lanes.iter().map(ask).collect::<PyResult<_>>()?
        };
        let mut answers = lanes.into_iter().zip(actions);
        checked(|| answers.try_for_each(|(lane, action)| waiting.answer(lane, &self.name, action)))
    }

    fn ask_for_all(
        &self,
        py: Python<'_>,
        waiting: &dyn AnyWaiting,
        lanes: &[usize],
    ) -> PyResult<Vec<i64>> {
        let info = waiting.info();
        let masks = PyArray2::zeros(py, [lanes.len(), info.action_names.len()], false);
        waiting.masks(lanes, masks.readwrite().as_slice_mut()?);
        let answer = if self.sees_tensors {
            let write = |room: Room| waiting.tensors(lanes, room);
            self.ask
                .call1(py, (written(py, waiting.tensor_shapes(), lanes.len(), write)?, masks))?
        } else {
            let observations = PyArray2::zeros(py, [lanes.len(), info.observation_size], false);
            waiting.observations(lanes, observations.readwrite().as_slice_mut()?);
            self.ask.call1(py, (observations, masks))?
        };
        Ok(answer.extract::<PyReadonlyArray1<i64>>(py)?.to_vec()?)
    }
}
