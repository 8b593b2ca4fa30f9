//! A loaded game.

use std::path::PathBuf;

use meeplesim_core::Error;
use meeplesim_core::chance::random::Deal;
use meeplesim_core::erased::{self, AnyGame, BatchSpec, Registration, TrainSpec, TrialSpec};
use meeplesim_core::game::study::Role;
use meeplesim_core::pack::{Base, Key};
use meeplesim_core::train::Leg;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde_json::{Value as Json, json};

use crate::agents::{BuiltIn, TrainOutput, Trial, WeightsInfo, by_seat};
use crate::batch::Batch;
use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::job::{Job, JobArg};
use crate::state::State;
use crate::tensors::TensorShapes;
use crate::{GAMES, args};

/// One component of a pack.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct Component {
    key: String,
    /// How it comes to matter, or None if it is in no game.
    role: Option<&'static str>,
}

/// How many of one kind of component the pack has, and how many the rulebook lists.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct Stock {
    kind: String,
    in_pack: usize,
    in_box: usize,
}

/// Where the least certain value of one entry of a pack comes from.
#[pyclass(frozen, get_all, module = "meeplesim._core")]
pub struct Provenance {
    name: &'static str,
    /// How many copies of the entry are in play.
    copies: i64,
}

/// One game, compiled for a pack and a number of players.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct Engine(pub Box<dyn AnyGame>);

/// Reads the JSON value beside a dotted key.
fn read_change((key, value): (String, String)) -> Result<(String, Json), Error> {
    match args::json(&value) {
        Ok(value) => Ok((key, value)),
        Err(error) => Err(Error::Pack(format!("changes: {key}: {error}"))),
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Chosen => "chosen",
        Role::Dealt => "dealt",
        Role::LaidOut => "laid out",
    }
}

#[pymethods]
impl Engine {
    /// Loads the pack in a file, or a stored pack's text, or else the built-in pack.
    /// `changes` pairs dotted keys with values in JSON.
    #[new]
    #[pyo3(signature = (game, players, *, path=None, stored=None, changes=Vec::new()))]
    fn new(
        game: &str,
        players: Option<i64>,
        path: Option<PathBuf>,
        stored: Option<&str>,
        changes: Vec<(String, String)>,
    ) -> PyResult<Self> {
        let base = match (&path, stored) {
            (Some(path), _) => Base::File(path),
            (None, Some(text)) => Base::Stored(text),
            (None, None) => Base::BuiltIn,
        };
        checked(|| {
            let changes = changes.into_iter().map(read_change).collect::<Result<Vec<_>, _>>()?;
            let load = Registration::find(GAMES, game)?.load;
            load(players, base, &changes).map(Self)
        })
    }

    #[getter]
    fn id(&self) -> &'static str {
        self.0.info().id
    }

    #[getter]
    fn rules_revision(&self) -> u32 {
        self.0.info().rules_revision
    }

    #[getter]
    fn players(&self) -> usize {
        self.0.info().players
    }

    #[getter]
    fn player_counts(&self) -> Vec<usize> {
        self.0.info().player_counts.clone().collect()
    }

    #[getter]
    fn point_sources(&self) -> Vec<&'static str> {
        self.0.info().point_sources.clone()
    }

    #[getter]
    fn yields(&self) -> Vec<String> {
        self.0.info().yields.clone()
    }

    #[getter]
    fn max_steps(&self) -> usize {
        self.0.info().max_steps
    }

    fn action_names(&self) -> &[String] {
        &self.0.info().action_names
    }

    fn action_id(&self, action: &Bound<'_, PyAny>) -> PyResult<u16> {
        checked(|| args::action(self.0.info(), action))
    }

    fn observation_names(&self) -> PyResult<Vec<String>> {
        guarded(|| self.0.observation_names())
    }

    /// The least values of the entries, and the greatest.
    fn observation_bounds(&self) -> PyResult<(Vec<i32>, Vec<i32>)> {
        guarded(|| self.0.observation_bounds().iter().map(|it| (it.low, it.high)).unzip())
    }

    fn tensor_shapes(&self, is_packed: bool) -> PyResult<TensorShapes> {
        guarded(|| self.0.tensor_shapes(is_packed).into())
    }

    fn components(&self) -> PyResult<Vec<Component>> {
        let components = guarded(|| self.0.components())?.into_iter();
        Ok(components
            .map(|each| Component { key: each.key, role: each.role.map(role_name) })
            .collect())
    }

    fn pack_text(&self) -> PyResult<String> {
        guarded(|| self.0.pack().text())
    }

    fn pack_export(&self) -> PyResult<String> {
        guarded(|| self.0.pack().export())
    }

    fn pack_hash(&self) -> PyResult<String> {
        guarded(|| self.0.pack().hash())
    }

    fn pack_json(&self) -> PyResult<String> {
        guarded(|| self.0.pack().to_json().to_string())
    }

    fn pack_facts(&self) -> PyResult<String> {
        guarded(|| self.0.pack_facts().to_string())
    }

    fn pack_keys(&self) -> PyResult<String> {
        let object =
            |key: Key| json!({"key": key.key, "value": key.value, "source": key.provenance});
        guarded(|| self.0.pack().keys().into_iter().map(object).collect::<Json>().to_string())
    }

    fn pack_provenance(&self) -> PyResult<Vec<Provenance>> {
        let entries = guarded(|| self.0.pack().provenance())?.into_iter();
        Ok(entries.map(|each| Provenance { name: each.provenance, copies: each.copies }).collect())
    }

    fn warnings(&self) -> PyResult<Vec<String>> {
        guarded(|| self.0.warnings())
    }

    fn inventory(&self) -> PyResult<Vec<Stock>> {
        let convert =
            |meeplesim_core::Stock { kind, in_pack, in_box }| Stock { kind, in_pack, in_box };
        guarded(|| self.0.inventory().into_iter().map(convert).collect())
    }

    fn deal(&self, seed: u64, deal: u64) -> PyResult<State> {
        guarded(|| State(self.0.deal(Deal { seed, index: deal })))
    }

    fn read_position(&self, position: &str) -> PyResult<State> {
        checked(|| self.0.read_position(&args::json(position)?).map(State))
    }

    fn sample_world(&self, view: &str, seed: u64) -> PyResult<State> {
        checked(|| self.0.sample_world(&args::json(view)?, seed).map(State))
    }

    fn weights_of(&self, agent: BuiltIn) -> PyResult<Option<WeightsInfo>> {
        let convert = |erased::WeightsInfo { hash, trained_here, members, is_trainable }| {
            WeightsInfo { hash, trained_here, members, is_trainable }
        };
        checked(|| Ok(self.0.weights_of(&agent.arg())?.map(convert)))
    }

    #[pyo3(signature = (*, player_counts, games, seed, members, only, start, bans, tries, values_hash, lean, threads, progress, checkpoint=None, until=None))]
    #[expect(clippy::too_many_arguments, reason = "Python passes each by its name")]
    fn train(
        &self,
        py: Python<'_>,
        player_counts: Vec<usize>,
        games: u64,
        seed: u64,
        members: Option<usize>,
        only: Option<usize>,
        start: Option<BuiltIn>,
        bans: Vec<usize>,
        tries: Vec<usize>,
        values_hash: &str,
        lean: Option<&str>,
        threads: usize,
        progress: Option<Py<PyAny>>,
        checkpoint: Option<&[u8]>,
        until: Option<u64>,
    ) -> PyResult<TrainOutput> {
        let start = start.as_ref().map(BuiltIn::arg);
        let spec = TrainSpec {
            player_counts,
            games,
            seed,
            members,
            only,
            start,
            bans,
            tries,
            values_hash,
            lean: checked(|| lean.map(args::json).transpose())?,
            leg: Leg { from: checkpoint, until },
            threads,
        };
        let train = || Interruption::watch(progress.as_ref(), |poll| self.0.train(&spec, poll));
        let erased::TrainOutput { weights, curves, checkpoint } = py.detach(train)?;
        Ok(TrainOutput { weights, curves, checkpoint })
    }

    fn join_weights(&self, py: Python<'_>, files: Vec<PyBackedBytes>) -> PyResult<Vec<u8>> {
        let files: Vec<&[u8]> = files.iter().map(AsRef::as_ref).collect();
        py.detach(|| checked(|| self.0.join_weights(&files)))
    }

    #[getter]
    fn adaptation_games(&self) -> u64 {
        self.0.adaptation_games()
    }

    #[pyo3(signature = (*, agent, component, deals_a_member, seed, threads))]
    fn trial(
        &self,
        py: Python<'_>,
        agent: BuiltIn,
        component: usize,
        deals_a_member: u64,
        seed: u64,
        threads: usize,
    ) -> PyResult<Trial> {
        let spec = TrialSpec { agent: agent.arg(), component, deals_a_member, seed, threads };
        let deals = py.detach(|| Interruption::watch(None, |poll| self.0.trial(&spec, poll)))?;
        Ok(Trial {
            leads: deals.iter().map(|deal| deal.lead).collect(),
            win_shares: deals.iter().map(|deal| deal.win_share).collect(),
            use_shares: deals.iter().map(|deal| deal.use_share).collect(),
        })
    }

    fn bench_kernel(&self, name: &str, positions: Vec<String>) -> PyResult<BenchKernel> {
        checked(|| self.0.bench_kernel(name, &args::all_json(&positions)?).map(BenchKernel))
    }

    #[pyo3(signature = (*, agents, seed, starts, first_deal, size, auto_reset, threads))]
    #[expect(clippy::too_many_arguments, reason = "Python passes each by its name")]
    fn batch(
        &self,
        py: Python<'_>,
        agents: Vec<Option<BuiltIn>>,
        seed: u64,
        starts: Vec<String>,
        first_deal: u64,
        size: usize,
        auto_reset: bool,
        threads: usize,
    ) -> PyResult<Batch> {
        py.detach(|| {
            Interruption::watch(None, |poll| {
                let agents = by_seat(&agents);
                let starts = args::all_json(&starts)?;
                let spec =
                    BatchSpec { agents, seed, starts, first_deal, size, auto_reset, threads };
                self.0.batch(&spec, poll).map(Batch)
            })
        })
    }

    /// Checks a job, and finds its weights. `Job::run` in `job.rs` then plays any range of its deals.
    fn job(&self, job: JobArg) -> PyResult<Job> {
        checked(|| self.0.job(&job.spec()).map(Job))
    }
}

/// One hot spot of a game on fixed positions, for benchmarks.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct BenchKernel(erased::BenchKernel);

#[pymethods]
impl BenchKernel {
    /// Runs it so many times over, and returns the sum of what it found.
    fn run(&self, repeats: usize) -> PyResult<i64> {
        guarded(|| self.0(repeats))
    }
}
