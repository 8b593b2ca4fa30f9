use std::path::PathBuf;

use meeplesim_core::Error;
use meeplesim_core::erased::{AnyGame, BatchSpec, Registration, TrainSpec};
use meeplesim_core::pack::Base;
use meeplesim_core::random::Deal;
use meeplesim_core::study::Role;
use pyo3::prelude::*;
use serde_json::{Value as Json, json};

use crate::batch::Batch;
use crate::errors::{checked, guarded};
use crate::interrupt::Interruption;
use crate::job::Job;
use crate::state::State;
use crate::{GAMES, args};

type Curve = Vec<(u64, f64)>;

/// One game, compiled for a pack and a number of players.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct Engine(Box<dyn AnyGame>);

#[pymethods]
impl Engine {
    /// `changes` pairs dotted keys with values in JSON.
    #[new]
    fn new(
        game: &str,
        players: Option<i64>,
        path: Option<PathBuf>,
        stored: Option<&str>,
        changes: Vec<(String, String)>,
    ) -> PyResult<Self> {
        checked(|| {
            let base = path
                .as_deref()
                .map(Base::File)
                .or(stored.map(Base::Stored))
                .unwrap_or(Base::BuiltIn);
            let parse = |(key, value): (String, String)| match args::json(&value) {
                Ok(value) => Ok((key, value)),
                Err(error) => Err(Error::Pack(format!("changes: {key}: {error}"))),
            };
            let changes = changes.into_iter().map(parse).collect::<Result<Vec<_>, _>>()?;
            (Registration::find(GAMES, game)?.load)(players, base, &changes).map(Self)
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
    fn sources(&self) -> Vec<&'static str> {
        self.0.info().sources.to_vec()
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

    /// Each one's key, and its role unless it is out of play.
    fn components(&self) -> PyResult<Vec<(String, Option<&'static str>)>> {
        let name = |role| match role {
            Role::Chosen => "chosen",
            Role::Dealt => "dealt",
            Role::LaidOut => "laid out",
        };
        let rows = || self.0.components().into_iter().map(|each| (each.key, each.role.map(name)));
        guarded(|| rows().collect())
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

    /// JSON rows of key, value and source.
    fn pack_keys(&self) -> PyResult<String> {
        let rows = || {
            self.0.pack().keys().into_iter().map(|key| json!([key.key, key.value, key.provenance]))
        };
        guarded(|| rows().collect::<Json>().to_string())
    }

    fn pack_provenance(&self) -> PyResult<Vec<(&'static str, i64)>> {
        guarded(|| self.0.pack().provenance().iter().map(|e| (e.provenance, e.copies)).collect())
    }

    fn warnings(&self) -> PyResult<Vec<String>> {
        guarded(|| self.0.warnings())
    }

    fn inventory(&self) -> PyResult<Vec<(String, usize, usize)>> {
        guarded(|| {
            self.0
                .inventory()
                .into_iter()
                .map(|stock| (stock.kind, stock.in_pack, stock.in_box))
                .collect()
        })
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

    fn weights_of(&self, agent: args::Agent) -> PyResult<Option<(String, bool, usize)>> {
        checked(|| self.0.weights_of(&agent.asked()?))
    }

    /// `plan` is the numbers of players, the games, the seed, the members and the bans. Returns a weights
    /// file, and each member's learning curve.
    fn train(
        &self,
        py: Python<'_>,
        plan: (Vec<usize>, u64, u64, Option<usize>, Vec<usize>),
        start: Option<args::Agent>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Vec<u8>, Vec<Curve>)> {
        let (players, games, seed, members, bans) = plan;
        py.detach(|| {
            Interruption::run(|host| {
                let from = start.as_ref().map(args::Agent::asked).transpose()?;
                let lessons = TrainSpec { players, games, seed, members, from, bans, threads };
                let taught = self
                    .0
                    .train(&lessons, &mut |finished| host.poll(progress.as_ref(), finished))?;
                Ok((taught.weights, taught.curves))
            })
        })
    }

    fn kernel(&self, name: &str, positions: Vec<String>) -> PyResult<BenchKernel> {
        checked(|| {
            let positions =
                positions.iter().map(|text| args::json(text)).collect::<Result<Vec<_>, _>>()?;
            self.0.kernel(name, &positions).map(BenchKernel)
        })
    }

    /// `shape` is the first deal, the size, whether finished rows start anew, and the threads.
    fn batch(
        &self,
        py: Python<'_>,
        order: args::JobOrder,
        starts: Vec<String>,
        shape: (u64, usize, bool, usize),
    ) -> PyResult<Batch> {
        let (first_deal, size, auto_reset, threads) = shape;
        py.detach(|| {
            Interruption::run(|host| {
                let starts =
                    starts.iter().map(|text| args::json(text)).collect::<Result<_, _>>()?;
                let order = BatchSpec {
                    order: order.order()?,
                    starts,
                    first_deal,
                    size,
                    auto_reset,
                    threads,
                };
                self.0.batch(&order, &mut |_| host.poll(None, 0)).map(Batch)
            })
        })
    }

    fn job(&self, order: args::JobOrder) -> PyResult<Job> {
        checked(|| self.0.job(&order.order()?).map(Job))
    }
}

/// One hot spot of a game on fixed positions, for benchmarks.
#[pyclass(frozen, module = "meeplesim._core")]
pub struct BenchKernel(Box<dyn Fn(usize) -> i64 + Send + Sync>);

#[pymethods]
impl BenchKernel {
    fn run(&self, repeats: usize) -> PyResult<i64> {
        guarded(|| self.0(repeats))
    }
}
