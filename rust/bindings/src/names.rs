//! Names as people type them, so that Python reads them just as packs are read.

use meeplesim_core::doc::{self, Segment};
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

/// One segment of a dotted key: a map's key as text, or a place in a list as a number.
#[derive(IntoPyObject)]
pub enum KeySegment {
    Key(String),
    Index(isize),
}

/// The segments of a dotted key such as `rules.start_points.2p[0]`, or None if it is malformed.
#[pyfunction]
pub fn key_segments(key: &Bound<'_, PyString>) -> Option<Vec<KeySegment>> {
    let convert = |segment| match segment {
        Segment::Key(key) => KeySegment::Key(key),
        Segment::Index(index) => KeySegment::Index(index),
    };
    let segments = doc::parse_key(&key.to_string_lossy()).ok()?;
    Some(segments.into_iter().map(convert).collect())
}
