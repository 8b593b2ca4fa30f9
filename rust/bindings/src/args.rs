//! Python values as the engine's arguments.

use meeplesim_core::erased::Info;
use meeplesim_core::{Action, Error, SPECTATOR, Seat};
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};
use serde_json::Value as Json;

/// The start of a value's `repr`, for a message.
fn short_repr(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 60;
    match value.repr() {
        Ok(text) => text.to_string().chars().take(LONGEST).collect(),
        Err(_) => "this value".to_owned(),
    }
}

/// Reads a step from its id or its name. It does not check that the step is legal now.
#[inline]
pub fn action(info: &Info, value: &Bound<'_, PyAny>) -> Result<Action, Error> {
    if let Ok(name) = value.cast::<PyString>() {
        return info.action_named(&name.to_string_lossy());
    }
    match value.extract::<i64>() {
        Ok(id) if !value.is_instance_of::<PyBool>() => info.action(id),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(info.no_such_id(short_repr(value)))
        }
        _ => Err(Error::IllegalAction(format!(
            "an action is an id or a name, not {}",
            short_repr(value)
        ))),
    }
}

/// Reads a seat, and checks that the game has it.
#[inline]
pub fn seat(info: &Info, value: &Bound<'_, PyAny>) -> Result<Seat, Error> {
    match value.extract::<Seat>() {
        Ok(seat) if seat < info.players => Ok(seat),
        _ => Err(Error::Input(format!(
            "player must be a seat from 0 to {}, not {}",
            info.players - 1,
            short_repr(value)
        ))),
    }
}

/// Reads a seat, or the word `spectator`.
pub fn viewer(info: &Info, value: &Bound<'_, PyAny>) -> Result<Seat, Error> {
    let is_spectator = value.cast::<PyString>().is_ok_and(|word| word == "spectator");
    if is_spectator { Ok(SPECTATOR) } else { seat(info, value) }
}

pub fn json(text: &str) -> Result<Json, Error> {
    serde_json::from_str(text).map_err(|error| Error::Input(format!("not valid as JSON: {error}")))
}

pub fn all_json(texts: &[String]) -> Result<Vec<Json>, Error> {
    texts.iter().map(|text| json(text)).collect()
}
