//! A game that is loaded: its rules, compiled for one pack and one number of players.

use std::sync::{Arc, OnceLock};

use serde_json::Value as Json;

use super::agents::Ensembles;
use super::batch::TypedBatch;
use super::info::{observation_bounds, observation_names};
use super::job::TypedJob;
use super::state::TypedState;
use super::{
    AgentArg, AnyBatch, AnyJob, AnyState, BatchSpec, Changes, Info, JobSpec, Observations,
    Playable, TrainOutput, TrainSpec, TrialSpec, WeightsInfo,
};
use crate::agent::Ensemble;
use crate::chance::random::Deal;
use crate::checks::{COMMON_BENCH_KERNELS, run_bench_kernel};
use crate::doc::suggestion;
use crate::game::study::{Ban, Component, Role};
use crate::game::tensors::{Shapes, Tensors};
use crate::game::{check_players, position};
use crate::pack::{Base, Pack};
use crate::replay::export::{Games, Samples};
use crate::runner::Poll;
use crate::train::DuelDeal;
use crate::{Bounds, Error, Stock};

/// One hot spot of a game, on fixed positions. It takes a number of repeats, and returns the sum of
/// what it found.
pub type BenchKernel = Box<dyn Fn(usize) -> i64 + Send + Sync>;

/// A loaded game of any kind.
pub trait AnyGame: Send + Sync {
    fn info(&self) -> &Info;
    fn pack(&self) -> &Pack;
    /// See [`Pictured::pack_facts`](crate::game::picture::Pictured::pack_facts).
    fn pack_facts(&self) -> Json;
    /// What the pack allows, and yet can happen in no game.
    fn warnings(&self) -> Vec<String>;
    /// The components in the pack, counted against those in the box.
    fn inventory(&self) -> Vec<Stock>;
    /// Every component, in the order of the numbers that bans and events use.
    fn components(&self) -> Vec<Component>;
    fn observation_names(&self) -> Vec<String>;
    fn observation_bounds(&self) -> Vec<Bounds>;
    fn tensor_shapes(&self, is_packed: bool) -> &Shapes;

    /// The start of a game.
    fn deal(&self, deal: Deal) -> Box<dyn AnyState>;
    /// The state that a whole position describes. It fails if the rules cannot hold that position.
    fn read_position(&self, position: &Json) -> Result<Box<dyn AnyState>, Error>;
    /// A random state of those that give this view. It fails if there is none.
    fn sample_world(&self, view: &Json, seed: u64) -> Result<Box<dyn AnyState>, Error>;

    /// Describes an agent's weights, if it has any. It fails if they cannot play this game.
    fn weights_of(&self, agent: &AgentArg) -> Result<Option<WeightsInfo>, Error>;
    /// Trains an ensemble. It polls with the thousandths of the work that are done.
    fn train(&self, spec: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error>;
    /// Joins the weights files of members that were trained one at a time.
    fn join_weights(&self, files: &[&[u8]]) -> Result<Vec<u8>, Error>;
    /// Plays a match in which one side is made to use a component. It gives that side's results.
    fn trial(&self, spec: &TrialSpec, poll: Poll) -> Result<Vec<DuelDeal>, Error>;
    /// See [`Tuning::adaptation_games`](crate::agent::Tuning::adaptation_games).
    fn adaptation_games(&self) -> u64;

    /// Prepares the hot spot with this name, to be timed on these positions.
    fn bench_kernel(&self, name: &str, positions: &[Json]) -> Result<BenchKernel, Error>;
    fn batch(&self, spec: &BatchSpec, poll: Poll) -> Result<Box<dyn AnyBatch>, Error>;
    /// Writes the samples of games that these agents have played, and gives their number.
    /// The caller checks that there is room for a sample of every step.
    fn export(
        &self,
        agents: &[AgentArg],
        games: &Games,
        observations: Observations,
        out: Samples,
    ) -> Result<usize, Error>;
    /// A job whose games start from new deals.
    fn job(&self, spec: &JobSpec) -> Result<Box<dyn AnyJob>, Error>;
}

/// The [`AnyGame`] of one game. Its states, batches and jobs share it.
pub struct TypedGame<G: Playable> {
    pub rules: G,
    pub info: Info,
    pub pack: Pack,
    pub ensembles: Ensembles,
    /// The plain ones and the packed ones, each laid out on first use.
    tensors: [OnceLock<Tensors<G>>; 2],
}

pub fn load<G: Playable>(
    players: Option<i64>,
    base: Base,
    changes: Changes,
) -> Result<Box<dyn AnyGame>, Error> {
    let players = players.map_or(Ok(G::DEFAULT_PLAYERS), check_players::<G>)?;
    let pack = Pack::load(G::SCHEMA, base, changes)?;
    compile::<G>(pack, players)
}

pub fn load_either<Narrow: Playable, Wide: Playable>(
    players: Option<i64>,
    base: Base,
    changes: Changes,
) -> Result<Box<dyn AnyGame>, Error> {
    let players = players.map_or(Ok(Wide::DEFAULT_PLAYERS), check_players::<Wide>)?;
    let pack = Pack::load(Wide::SCHEMA, base, changes)?;
    match Narrow::compile(&pack, players) {
        Ok(rules) => Ok(erase(rules, pack)),
        Err(_) => compile::<Wide>(pack, players),
    }
}

fn compile<G: Playable>(pack: Pack, players: usize) -> Result<Box<dyn AnyGame>, Error> {
    let rules = G::compile(&pack, players).map_err(|fault| pack.blame(fault))?;
    Ok(erase(rules, pack))
}

fn erase<G: Playable>(rules: G, pack: Pack) -> Box<dyn AnyGame> {
    let info = Info::of(&rules);
    let ensembles = Ensembles::default();
    Box::new(Arc::new(TypedGame { rules, info, pack, ensembles, tensors: Default::default() }))
}

impl<G: Playable> TypedGame<G> {
    pub fn tensors(&self, is_packed: bool) -> &Tensors<G> {
        self.tensors[usize::from(is_packed)].get_or_init(|| Tensors::new(&self.rules, is_packed))
    }

    /// Compiles the rules anew, with these bans. It fails for a component that no seat chooses.
    pub fn rules_with_bans(&self, players: usize, bans: &[Ban]) -> Result<G, Error> {
        let mut rules = G::compile(&self.pack, players)?;
        check_bans(&rules, bans)?;
        for ban in bans {
            rules.ban(ban.seat, ban.component);
        }
        Ok(rules)
    }

    /// Reads whole positions, and fails at the first that the rules cannot hold.
    pub fn read_positions(&self, positions: &[Json]) -> Result<Vec<G::State>, Error> {
        positions.iter().map(|each| position::read(&self.rules, each)).collect()
    }
}

/// Fails for a ban on a component that no seat chooses, or for a seat that does not play.
pub(super) fn check_bans<G: Playable>(rules: &G, bans: &[Ban]) -> Result<(), Error> {
    let components = rules.components();
    for &Ban { seat, component } in bans {
        let role = components.get(component).and_then(|component| component.role);
        let is_chosen = matches!(role, Some(Role::Chosen | Role::LaidOut));
        if !is_chosen || seat >= rules.players() {
            return Err(Error::Input("only what a seat chooses can be banned".to_owned()));
        }
    }
    Ok(())
}

impl<G: Playable> AnyGame for Arc<TypedGame<G>> {
    fn info(&self) -> &Info {
        &self.info
    }

    fn pack(&self) -> &Pack {
        &self.pack
    }

    fn pack_facts(&self) -> Json {
        self.rules.pack_facts(&self.pack)
    }

    fn warnings(&self) -> Vec<String> {
        [self.pack.slip_warnings(), self.rules.warnings()].concat()
    }

    fn inventory(&self) -> Vec<Stock> {
        self.rules.inventory()
    }

    fn components(&self) -> Vec<Component> {
        self.rules.components()
    }

    fn observation_names(&self) -> Vec<String> {
        observation_names(&self.rules)
    }

    fn observation_bounds(&self) -> Vec<Bounds> {
        observation_bounds(&self.rules)
    }

    fn tensor_shapes(&self, is_packed: bool) -> &Shapes {
        &self.tensors(is_packed).shapes
    }

    fn deal(&self, deal: Deal) -> Box<dyn AnyState> {
        Box::new(TypedState::dealt(self, deal))
    }

    fn read_position(&self, position: &Json) -> Result<Box<dyn AnyState>, Error> {
        let state = position::read(&self.rules, position)?;
        Ok(Box::new(TypedState::at(self, state)))
    }

    fn sample_world(&self, view: &Json, seed: u64) -> Result<Box<dyn AnyState>, Error> {
        let (state, viewer) = position::read_view(&self.rules, view)?;
        Ok(TypedState::at(self, state).sample_world(viewer, seed))
    }

    fn weights_of(&self, agent: &AgentArg) -> Result<Option<WeightsInfo>, Error> {
        self.describe_weights(agent)
    }

    fn train(&self, spec: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error> {
        self.train_ensemble(spec, poll)
    }

    fn export(
        &self,
        agents: &[AgentArg],
        games: &Games,
        observations: Observations,
        out: Samples,
    ) -> Result<usize, Error> {
        self.export_games(agents, games, observations, out)
    }

    fn join_weights(&self, files: &[&[u8]]) -> Result<Vec<u8>, Error> {
        Ensemble::join_files(&self.rules, files)
    }

    fn trial(&self, spec: &TrialSpec, poll: Poll) -> Result<Vec<DuelDeal>, Error> {
        self.run_trial(spec, poll)
    }

    fn adaptation_games(&self) -> u64 {
        G::TUNING.adaptation_games
    }

    fn bench_kernel(&self, name: &str, positions: &[Json]) -> Result<BenchKernel, Error> {
        let names = [&COMMON_BENCH_KERNELS, G::BENCH_KERNELS].concat();
        let Some(kernel) = names.iter().position(|&known| known == name) else {
            let hint = suggestion(name, &names);
            return Err(Error::Input(format!("unknown kernel `{name}`; {hint}")));
        };
        let states = self.read_positions(positions)?;
        let game = self.clone();
        Ok(Box::new(move |repeats| run_bench_kernel(&game.rules, kernel, &states, repeats)))
    }

    fn batch(&self, spec: &BatchSpec, poll: Poll) -> Result<Box<dyn AnyBatch>, Error> {
        Ok(Box::new(TypedBatch::new(self, spec, poll)?))
    }

    fn job(&self, spec: &JobSpec) -> Result<Box<dyn AnyJob>, Error> {
        Ok(Box::new(TypedJob::new(self, spec, None, None)?))
    }
}
