//! Python values as the engine's arguments.

use meeplesim_core::agent::Spec;
use meeplesim_core::erased::{AgentArg, Info, JobSpec};
use meeplesim_core::{Action, Error, Seat};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBool, PyString};
use serde_json::Value as Json;

/// A short `repr`, for messages.
fn shown(value: &Bound<'_, PyAny>) -> String {
    value.repr().map_or_else(
        |_| "this value".to_owned(),
        |text| text.to_string().chars().take(60).collect(),
    )
}

/// An id or a name.
#[inline]
pub fn action(info: &Info, value: &Bound<'_, PyAny>) -> Result<Action, Error> {
    if let Ok(name) = value.cast::<PyString>() {
        return info.action_named(&name.to_string_lossy());
    }
    match value.extract::<i64>() {
        Ok(id) if !value.is_instance_of::<PyBool>() => info.action(id),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(info.no_such_id(shown(value)))
        }
        _ => {
            Err(Error::IllegalAction(format!("an action is an id or a name, not {}", shown(value))))
        }
    }
}

#[inline]
pub fn seat(info: &Info, value: &Bound<'_, PyAny>) -> Result<Seat, Error> {
    value.extract::<Seat>().ok().filter(|&seat| seat < info.players).ok_or_else(|| {
        Error::Input(format!(
            "player must be a seat from 0 to {}, not {}",
            info.players - 1,
            shown(value)
        ))
    })
}

/// A spec, and the contents of its weights file.
#[derive(FromPyObject)]
pub struct Agent(String, Option<PyBackedBytes>);

impl Agent {
    pub fn asked(&self) -> Result<AgentArg<'_>, Error> {
        Ok(AgentArg { spec: Spec::parse(&self.0)?, weights: self.1.as_deref() })
    }
}

/// A job, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct JobOrder {
    /// `None` is a seat played from Python.
    agents: Vec<Option<Agent>>,
    seed: u64,
    repeat: u64,
    bans: Vec<(Seat, usize)>,
    events: bool,
    keep_actions: bool,
}

impl JobOrder {
    pub fn order(&self) -> Result<JobSpec<'_>, Error> {
        let Self { ref agents, seed, repeat, ref bans, events, keep_actions } = *self;
        let agents = agents.iter().map(|agent| agent.as_ref().map(Agent::asked).transpose());
        let (agents, bans) = (agents.collect::<Result<_, _>>()?, bans.clone());
        Ok(JobSpec { agents, seed, repeat, bans, events, keep_actions })
    }
}

pub fn json(text: &str) -> Result<Json, Error> {
    serde_json::from_str(text).map_err(|error| Error::Input(format!("not valid as JSON: {error}")))
}
