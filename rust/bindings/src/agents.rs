//! Agents: their specs, their weights, and what they make of a state.

use meeplesim_core::Action;
use meeplesim_core::agent::{CERTAIN, Spec};
use meeplesim_core::erased::AgentArg;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyType;

use crate::args;
use crate::errors::checked;
use crate::interrupt::Interruption;
use crate::state::State;

/// A built-in agent's spec, parsed. `str()` gives its standard spelling.
#[pyclass(frozen, eq, module = "meeplesim._core")]
#[derive(PartialEq)]
pub struct AgentSpec(Spec);

#[pymethods]
impl AgentSpec {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        // Reading the standard spelling back drops what changes nothing, so equal agents are equal.
        checked(|| Spec::parse(&Spec::parse(text)?.to_string()).map(Self))
    }

    /// The first word, such as `search`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.algorithm.name()
    }

    /// The chance that it takes a random step instead of its own.
    #[getter]
    fn explore(&self) -> f64 {
        f64::from(self.0.explore) / f64::from(CERTAIN)
    }

    /// The path of its weights file, as it was typed.
    #[getter]
    fn weights_path(&self) -> Option<&str> {
        self.0.weights.as_deref()
    }

    /// Whether it plays by trained networks.
    #[getter]
    fn is_learned(&self) -> bool {
        self.0.is_learned()
    }

    /// Whether its networks are first to be adapted to the pack.
    #[getter]
    fn adapts(&self) -> bool {
        self.0.adapt
    }

    fn without_adapting(&self) -> Self {
        Self(Spec { adapt: false, ..self.0.clone() })
    }

    /// The same spec, without the path of its weights.
    fn without_path(&self) -> Self {
        Self(Spec { weights: None, ..self.0 })
    }

    /// How it plays: the spec without all that says which networks it has.
    fn style(&self) -> Self {
        Self(Spec { member: None, adapt: false, weights: None, ..self.0 })
    }

    /// The same networks, with another spec's way of playing.
    fn with_style(&self, style: &Self) -> PyResult<Self> {
        let Spec { algorithm, explore, .. } = style.0;
        Self::new(&Spec { algorithm, explore, ..self.0.clone() }.to_string())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.0.to_string(),))
    }
}

/// A built-in agent: any Python object with these two attributes.
#[derive(FromPyObject)]
pub struct BuiltIn {
    spec: Py<AgentSpec>,
    weights: Option<PyBackedBytes>,
}

impl BuiltIn {
    pub fn arg(&self) -> AgentArg<'_> {
        AgentArg { spec: &self.spec.get().0, weights: self.weights.as_deref() }
    }
}

/// The agent in each seat, with `None` for an external seat.
pub fn by_seat(agents: &[Option<BuiltIn>]) -> Vec<Option<AgentArg<'_>>> {
    agents.iter().map(|agent| agent.as_ref().map(BuiltIn::arg)).collect()
}

/// What a report says of an agent's weights.
#[pyclass(frozen, get_all, eq, module = "meeplesim._core")]
#[derive(PartialEq)]
pub struct WeightsInfo {
    pub hash: String,
    pub trained_here: bool,
    pub members: usize,
    pub is_trainable: bool,
}

/// A weights file, each member's learning curve, and the checkpoint of an unfinished training.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct TrainOutput {
    pub weights: Vec<u8>,
    pub curves: Vec<Vec<(u64, f64)>>,
    pub checkpoint: Option<Vec<u8>>,
}

/// How the side that was made to use a component fared, with an item for each deal.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct Trial {
    pub leads: Vec<f64>,
    pub win_shares: Vec<f64>,
    pub use_shares: Vec<f64>,
}

/// What the mover may expect after one step.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct Outlook {
    score: f64,
    lead: f64,
}

/// What an external agent is given: a sampled world, and the seed of its own generator.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct ExternalDecision {
    world: Py<State>,
    key: u64,
}

/// The step that a built-in agent plays in a state.
#[pyfunction]
pub fn choose(state: &Bound<'_, State>, agent: BuiltIn, seed: u64) -> PyResult<Action> {
    // It thinks about a copy, so that other threads can go on using the state.
    let copy = state.try_borrow()?.0.duplicate();
    state.py().detach(|| Interruption::watch(None, |poll| copy.choose(&agent.arg(), seed, poll)))
}

/// The same step, with the points by which the agent's search has found others to be behind it.
#[pyfunction]
pub fn search_gaps(
    state: &Bound<'_, State>,
    agent: BuiltIn,
    seed: u64,
) -> PyResult<(Action, Vec<(Action, f64)>)> {
    let copy = state.try_borrow()?.0.duplicate();
    let search = || Interruption::watch(None, |poll| copy.search_gaps(&agent.arg(), seed, poll));
    state.py().detach(search)
}

/// What an external agent is given in a state.
#[pyfunction]
pub fn decision(py: Python<'_>, state: &State, seed: u64) -> PyResult<ExternalDecision> {
    let decision = checked(|| state.0.decision(seed))?;
    Ok(ExternalDecision { world: Py::new(py, State(decision.world))?, key: decision.key })
}

/// The outlook after each legal step, in the order of their ids.
#[pyfunction]
pub fn outlooks(state: &State, agent: BuiltIn) -> PyResult<Vec<Outlook>> {
    let outlooks = checked(|| state.0.outlooks(&agent.arg()))?;
    Ok(outlooks.into_iter().map(|each| Outlook { score: each.score, lead: each.lead }).collect())
}

/// The final score that an agent expects for each seat, by what one player or else each can see.
#[pyfunction]
pub fn forecast(
    state: &State,
    agent: BuiltIn,
    player: Option<&Bound<'_, PyAny>>,
) -> PyResult<Vec<f64>> {
    checked(|| {
        let viewer = player.map(|player| args::seat(state.0.info(), player)).transpose()?;
        state.0.forecast(&agent.arg(), viewer)
    })
}
