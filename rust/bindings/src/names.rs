//! Names as people type them, so that Python reads them just as packs are read.

use meeplesim_core::doc;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A name as an id: capitals, spaces and hyphens carry no meaning.
#[pyfunction]
pub fn normalize(name: &Bound<'_, PyString>) -> String {
    doc::normalize(&name.to_string_lossy())
}

/// The valid names that a typo most likely meant: at most `count`, the likeliest first.
#[pyfunction]
pub fn nearest(typed: &Bound<'_, PyString>, mut names: Vec<String>, count: usize) -> Vec<String> {
    let typed = typed.to_string_lossy();
    let mut found = Vec::new();
    while found.len() < count {
        let Some(name) = doc::nearest(&typed, names.iter().map(String::as_str)) else { break };
        let name = name.to_owned();
        names.retain(|other| *other != name);
        found.push(name);
    }
    found
}
