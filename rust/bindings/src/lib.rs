//! The private extension module `meeplesim._core`: PyO3 and nothing else.

mod args;
mod batch;
mod engine;
mod errors;
mod interrupt;
mod job;
mod state;

use std::path::PathBuf;

use meeplesim_core::agent::Spec;
use meeplesim_core::erased::Registration;
use meeplesim_core::{Error, cpu, pack, runner, study};
use pyo3::prelude::*;

use errors::checked;

/// Every game, in the order of their ids.
static GAMES: &[Registration] = &[
    Registration::of::<meeplesim_carpe_diem::CarpeDiem>(),
    Registration::of::<meeplesim_cave_vs_cave::CaveVsCave>(),
];

#[pyfunction]
fn games() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.id).collect()
}

/// The id of the game that a pack file is for.
#[pyfunction]
fn game_of(path: PathBuf) -> PyResult<&'static str> {
    let game =
        checked(|| pack::game_of(&path, &games()).map_err(|fault| Error::Pack(fault.to_string())))?;
    Ok(GAMES[game].id)
}

/// The standard spelling of a built-in agent's spec, and the path of its weights.
#[pyfunction]
fn agent_spec(spec: &str) -> PyResult<(String, Option<String>)> {
    checked(|| Spec::parse(spec).map(|spec| (spec.to_string(), spec.weights)))
}

#[pyfunction]
fn cpu_path() -> &'static str {
    cpu::Path::chosen().name()
}

#[pyfunction]
fn all_cores() -> usize {
    runner::all_cores()
}

#[pymodule]
fn _core(module: &Bound<'_, PyModule>) -> PyResult<()> {
    errors::register(module)?;
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("DEBUG_BUILD", cfg!(debug_assertions))?;
    module.add("EVENT_KINDS", study::KINDS)?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<engine::BenchKernel>()?;
    module.add_class::<state::State>()?;
    module.add_class::<job::Job>()?;
    module.add_function(wrap_pyfunction!(games, module)?)?;
    module.add_function(wrap_pyfunction!(game_of, module)?)?;
    module.add_function(wrap_pyfunction!(agent_spec, module)?)?;
    module.add_function(wrap_pyfunction!(cpu_path, module)?)?;
    module.add_function(wrap_pyfunction!(all_cores, module)?)
}
