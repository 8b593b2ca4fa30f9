//! A game in progress.
//!
//! The methods of [`State`] are public, since `meeplesim.State` inherits them. What only the package
//! itself needs is a function that takes a state.

use meeplesim_core::erased::{AnyState, Start};
use meeplesim_core::{Action, Points, Seat};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::args;
use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::tensors::{Flat, written};

/// The base of `meeplesim.State`, which inherits the calls of a hot loop from here unwrapped.
#[pyclass(subclass, module = "meeplesim._core")]
pub struct State(pub Box<dyn AnyState>);

#[pymethods]
impl State {
    /// Copies `source`. The game is for the subclass to keep.
    #[new]
    fn new(source: PyRef<'_, Self>, game: &Bound<'_, PyAny>) -> Self {
        let _ = game;
        Self(source.0.duplicate())
    }

    /// The seat that decides now, from 0; None once the game is over.
    #[getter]
    fn current_player(&self) -> Option<Seat> {
        self.0.current_player()
    }

    /// Whether the game is over.
    #[getter]
    fn is_terminal(&self) -> bool {
        self.0.current_player().is_none()
    }

    /// The ids of the steps played since this state was dealt or built, as a new list.
    #[getter]
    fn history(&self) -> &[Action] {
        self.0.history()
    }

    /// The ids of the legal steps, ascending. Empty once the game is over.
    fn legal_actions(&self) -> PyResult<Vec<Action>> {
        guarded(|| self.0.legal_actions())
    }

    /// A new int8 array of `game.num_actions`, with 1 for each legal step.
    fn action_mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<i8>>> {
        guarded(|| {
            let mut mask = vec![0; self.0.info().action_names.len()];
            for action in self.0.legal_actions() {
                mask[usize::from(action)] = 1;
            }
            PyArray1::from_slice(py, &mask)
        })
    }

    /// Play a step, by id or by name. An illegal one raises IllegalActionError and changes nothing.
    fn apply(&mut self, action: &Bound<'_, PyAny>) -> PyResult<()> {
        checked(|| self.0.apply(args::action(self.0.info(), action)?))
    }

    /// Take back the last step. With no step in `history`, it raises InputError.
    fn undo(&mut self) -> PyResult<()> {
        checked(|| self.0.undo())
    }

    /// What a player knows, as a new float32 array. `game.observation_names` names its entries.
    fn observation<'py>(&self, player: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        checked(|| {
            let mut values = vec![0.0; self.0.info().observation_size];
            self.0.observe(args::seat(self.0.info(), player)?, &mut values);
            Ok(PyArray1::from_slice(player.py(), &values))
        })
    }

    /// The victory points that each seat holds now, those that a player cannot see included.
    fn scores(&self) -> PyResult<Vec<i32>> {
        guarded(|| self.0.points().iter().map(|points| points.iter().sum()).collect())
    }

    /// Each seat's share of the win: 1/k in a k-way draw, and in solo 1 if the goal is met.
    /// Before the end it raises InputError.
    fn win_shares(&self) -> PyResult<Vec<f64>> {
        checked(|| self.0.win_shares())
    }

    /// Bytes that are equal for equal positions of one game, whatever their histories: a key for
    /// transposition tables. They include hidden things, and may change with any release.
    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.key())
    }
}

/// The number of sequences of exactly `depth` steps from a state.
#[pyfunction]
pub fn perft(state: &Bound<'_, State>, depth: usize) -> PyResult<u64> {
    // It counts from a copy, so that other threads can go on using the state.
    let copy = state.try_borrow()?.0.duplicate();
    state.py().detach(|| Interruption::watch(None, |poll| copy.perft(depth, poll)))
}

/// The points that each seat holds: a list for each point source, with an entry for each seat.
#[pyfunction]
pub fn points(state: &State) -> PyResult<Vec<Vec<i32>>> {
    guarded(|| {
        let by_seat: Vec<Points> = state.0.points();
        let of_source = |source: usize| by_seat.iter().map(|points| points[source]).collect();
        (0..state.0.info().point_sources.len()).map(of_source).collect()
    })
}

/// What a player knows, as tensors.
#[pyfunction]
pub fn state_tensors<'py>(state: &State, player: &Bound<'py, PyAny>) -> PyResult<Flat<'py>> {
    let viewer = checked(|| args::seat(state.0.info(), player))?;
    let shapes = guarded(|| state.0.tensor_shapes())?;
    written(player.py(), shapes, 1, |room| state.0.tensors(viewer, room))
}

/// The whole position, in JSON.
#[pyfunction]
pub fn position(state: &State) -> PyResult<String> {
    guarded(|| state.0.position(None).to_string())
}

/// One player's view of the position, in JSON.
#[pyfunction]
pub fn view(state: &State, player: &Bound<'_, PyAny>) -> PyResult<String> {
    checked(|| {
        let viewer = args::viewer(state.0.info(), player)?;
        Ok(state.0.position(Some(viewer)).to_string())
    })
}

/// What a picture of one player's view needs to know of the rules, in JSON.
#[pyfunction]
pub fn position_facts(state: &State, player: &Bound<'_, PyAny>) -> PyResult<String> {
    checked(|| {
        let viewer = args::viewer(state.0.info(), player)?;
        Ok(state.0.position_facts(viewer).to_string())
    })
}

/// For each seat, its points from each source, as far as one player can see them.
#[pyfunction]
pub fn points_in_sight(state: &State, player: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<i32>>> {
    checked(|| {
        let info = state.0.info();
        let by_seat = state.0.points_in_sight(args::viewer(info, player)?);
        Ok(by_seat.iter().map(|points| points[..info.point_sources.len()].to_vec()).collect())
    })
}

/// What a legal step picks and earns, in JSON.
#[pyfunction]
pub fn effects(state: &State, action: Action) -> PyResult<String> {
    checked(|| Ok(state.0.effects(action)?.to_string()))
}

/// The steps of the history as one viewer saw them, in JSON.
#[pyfunction]
pub fn seen_steps(state: &State, player: &Bound<'_, PyAny>) -> PyResult<String> {
    checked(|| Ok(state.0.seen_steps(args::viewer(state.0.info(), player)?)?.to_string()))
}

/// Plays a step as `State.apply` does, and returns whether it showed any seat something hidden.
#[pyfunction]
pub fn apply_and_tell(state: &mut State, action: &Bound<'_, PyAny>) -> PyResult<bool> {
    checked(|| {
        let action = args::action(state.0.info(), action)?;
        let turns_up = state.0.turns_something_up(action)?;
        state.0.apply(action)?;
        Ok(turns_up)
    })
}

/// Where the history begins, in JSON, as a record stores it.
#[pyfunction]
pub fn start(state: &State) -> PyResult<String> {
    guarded(|| match state.0.start() {
        Start::Deal(deal) => json!({"seed": deal.seed, "deal": deal.index}).to_string(),
        Start::Position(position) => json!({"position": position}).to_string(),
    })
}

/// The id of a step that is given by id or by name. It fails unless the step is legal.
#[pyfunction]
pub fn check_legal(state: &State, action: &Bound<'_, PyAny>) -> PyResult<Action> {
    checked(|| {
        let action = args::action(state.0.info(), action)?;
        state.0.check(action)?;
        Ok(action)
    })
}

/// The verb and further fields of each legal step, in JSON.
#[pyfunction]
pub fn describe_steps(state: &State) -> PyResult<String> {
    guarded(|| json!(state.0.describe_steps()).to_string())
}

/// A random state that a player cannot tell from this one.
#[pyfunction]
pub fn sample_world(state: &State, player: &Bound<'_, PyAny>, seed: u64) -> PyResult<State> {
    checked(|| {
        let viewer = args::seat(state.0.info(), player)?;
        Ok(State(state.0.sample_world(viewer, seed)))
    })
}

/// A count that rises by one with each turn that ends.
#[pyfunction]
pub fn turns_played(state: &State) -> u32 {
    state.0.turns_played()
}
