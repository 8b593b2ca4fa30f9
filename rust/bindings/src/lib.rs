//! The private extension module `meeplesim._core`: PyO3 and nothing else.
//!
//! `python/meeplesim/_core.pyi` declares all of it for Python, and `make lint` compares the two.
//! What crosses has named fields: a small frozen class, or a JSON object where its shape is the
//! game's own.

mod agents;
mod args;
mod batch;
mod engine;
mod errors;
mod export;
mod external;
mod follow;
mod interrupt;
mod job;
mod names;
mod state;
mod tensors;

use std::path::PathBuf;

use meeplesim_core::erased::Registration;
use meeplesim_core::{cpu, pack, replay, runner};
use pyo3::prelude::*;

use errors::checked;

/// Every game, in the order of their ids.
static GAMES: &[Registration] = &[
    Registration::of::<meeplesim_carpe_diem::CarpeDiem>(),
    Registration::of_two_widths::<
        meeplesim_cave_vs_cave::CaveVsCave,
        meeplesim_cave_vs_cave_wide::CaveVsCave,
    >(),
];

/// The id of every game.
#[pyfunction]
fn games() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.id).collect()
}

/// The id of the game that a pack file is for.
#[pyfunction]
fn game_of(path: PathBuf) -> PyResult<&'static str> {
    checked(|| Ok(GAMES[pack::game_of(&path, &games())?].id))
}

/// A pack file, and then each file that it extends in turn.
#[pyfunction]
fn pack_files(path: PathBuf) -> PyResult<Vec<PathBuf>> {
    checked(|| Ok(pack::files_of(&path, &games())?))
}

/// The name of the instruction set that the hot loops run with.
#[pyfunction]
fn cpu_path() -> &'static str {
    cpu::CpuPath::chosen().name()
}

/// The number of cores that this process may use.
#[pyfunction]
fn all_cores() -> usize {
    runner::all_cores()
}

#[pymodule]
mod _core {
    use super::*;

    #[pymodule_export]
    use super::{
        agents::{
            AgentSpec, ExternalDecision, Outlook, TrainOutput, Trial, WeightsInfo, choose,
            decision, forecast, outlooks, search_gaps,
        },
        all_cores,
        batch::Batch,
        cpu_path,
        engine::{BenchKernel, Component, Engine, Provenance, Stock},
        export::export,
        follow::{Question, followed, questions, set_up_questions, set_up_view, unseen_step},
        game_of, games,
        job::{EventArrays, Job, JobOutput, job_from},
        names::{key_segments, nearest, normalize},
        pack_files,
        state::{
            State, apply_and_tell, check_legal, describe_steps, effects, perft, points,
            points_in_sight, position, position_facts, sample_world, seen_steps, start,
            state_tensors, turns_played, view,
        },
        tensors::TensorShapes,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        errors::register(module)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("DEBUG_BUILD", cfg!(debug_assertions))?;
        module.add("EVENT_KINDS", replay::events::EVENT_KINDS)
    }
}
