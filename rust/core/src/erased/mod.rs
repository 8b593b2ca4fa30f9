//! Games, states and jobs behind one type each, with checked arguments, for the bindings.
//! Each call dispatches once; the loops inside stay generic.

mod agents;
mod batch;
mod game;
mod job;
mod state;

use serde_json::Value as Json;

use crate::agent::{Learnable, Spec};
use crate::doc::{normalize, suggestion};
use crate::follow::{Dealt, Question};
use crate::pack::{Base, Pack};
use crate::random::Deal;
use crate::runner::{Columns, Decision, External, Extras, Poll};
use crate::study::Component;
use crate::{Action, Error, Points, Seat, Stock};

pub use agents::{TrainOutput, TrainSpec};
pub use batch::{AnyBatch, BatchSpec};
pub use game::Info;

/// A built-in agent, with the contents of its weights file.
pub struct AgentArg<'a> {
    pub spec: Spec,
    pub weights: Option<&'a [u8]>,
}

/// A job, as its caller describes it.
pub struct JobSpec<'a> {
    /// By seat. `None` is a guest.
    pub agents: Vec<Option<AgentArg<'a>>>,
    pub seed: u64,
    pub repeat: u64,
    /// Seats, and the components that they are denied.
    pub bans: Vec<(Seat, usize)>,
    pub events: bool,
    pub keep_actions: bool,
}

pub type Changes<'a> = &'a [(String, Json)];
type Loader = fn(Option<i64>, Base, Changes) -> Result<Box<dyn AnyGame>, Error>;

/// One game's line in the list of games.
pub struct Registration {
    pub id: &'static str,
    pub load: Loader,
}

impl Registration {
    pub const fn of<G: Learnable>() -> Self {
        Self { id: G::SCHEMA.game, load: game::load::<G> }
    }

    pub fn find<'a>(games: &'a [Self], id: &str) -> Result<&'a Self, Error> {
        games.iter().find(|game| normalize(game.id) == normalize(id)).ok_or_else(|| {
            let ids: Vec<&str> = games.iter().map(|game| game.id).collect();
            Error::Input(format!("unknown game `{id}`; {}", suggestion(id, &ids)))
        })
    }
}

pub trait AnyGame: Send + Sync {
    fn info(&self) -> &Info;
    fn pack(&self) -> &Pack;
    fn pack_facts(&self) -> Json;
    fn warnings(&self) -> Vec<String>;
    fn inventory(&self) -> Vec<Stock>;
    fn components(&self) -> Vec<Component>;
    fn observation_names(&self) -> Vec<String>;
    fn deal(&self, deal: Deal) -> Box<dyn AnyState>;
    fn read_position(&self, position: &Json) -> Result<Box<dyn AnyState>, Error>;
    fn sample_world(&self, view: &Json, seed: u64) -> Result<Box<dyn AnyState>, Error>;
    /// The hash of an agent's weights, whether they were trained on this pack and number of players,
    /// and how many members it plays by.
    fn weights_of(&self, agent: &AgentArg) -> Result<Option<(String, bool, usize)>, Error>;
    /// It polls with the thousandths done.
    fn train(&self, lessons: &TrainSpec, poll: Poll) -> Result<TrainOutput, Error>;
    /// A kernel on some positions, ready to run any number of times over.
    fn kernel(
        &self,
        name: &str,
        positions: &[Json],
    ) -> Result<Box<dyn Fn(usize) -> i64 + Send + Sync>, Error>;
    fn batch(&self, order: &BatchSpec, poll: Poll) -> Result<Box<dyn AnyBatch>, Error>;
    fn job(&self, order: &JobSpec) -> Result<Box<dyn AnyJob>, Error>;
}

/// Where a state's history begins.
pub enum Start {
    Deal(Deal),
    Position(Json),
}

/// A position and its history. The caller checks that a seat is below the number of players.
pub trait AnyState: Send + Sync {
    fn info(&self) -> &Info;
    fn duplicate(&self) -> Box<dyn AnyState>;
    fn current_player(&self) -> Option<Seat>;
    fn legal_actions(&self) -> Vec<Action>;
    fn check(&self, action: Action) -> Result<(), Error>;
    fn apply(&mut self, action: Action) -> Result<(), Error>;
    fn undo(&mut self) -> Result<(), Error>;
    fn start(&self) -> Start;
    fn history(&self) -> &[Action];
    fn perft(&self, depth: usize, poll: Poll) -> Result<u64, Error>;
    fn key(&self) -> Vec<u8>;
    fn points(&self) -> Vec<Points>;
    fn win_shares(&self) -> Result<Vec<f64>, Error>;
    fn position(&self, viewer: Option<Seat>) -> Json;
    fn position_facts(&self, viewer: Seat) -> Json;
    fn observe(&self, viewer: Seat, out: &mut [f32]);
    fn sample_world(&self, viewer: Seat, seed: u64) -> Box<dyn AnyState>;
    /// What a built-in agent plays here.
    fn choose(&self, agent: &AgentArg, seed: u64, poll: Poll) -> Result<Action, Error>;
    /// What a guest agent gets here.
    fn decision(&self, seed: u64) -> Result<Decision<Box<dyn AnyState>>, Error>;
    /// A job whose games start in worlds sampled for `viewer`, perhaps with a given step.
    fn job(
        &self,
        order: &JobSpec,
        viewer: Seat,
        first: Option<Action>,
    ) -> Result<Box<dyn AnyJob>, Error>;
    fn turns_played(&self) -> u32;
    /// The fields of each legal step.
    fn describe(&self) -> Vec<Json>;
    /// For each legal step: the mover's expected score and margin, by a learned agent's ensemble.
    fn outlooks(&self, agent: &AgentArg) -> Result<Vec<[f64; 2]>, Error>;
    fn dealt_face_up(&self) -> Vec<Dealt>;
    fn unseen_step(&self) -> Option<Action>;
    fn questions(&self, action: Action, viewer: Seat) -> Result<Vec<Question>, Error>;
    /// This game after one more step, which showed the viewer these things.
    fn followed(
        &self,
        action: Action,
        viewer: Seat,
        names: &[String],
    ) -> Result<Box<dyn AnyState>, Error>;
}

pub trait AnyJob: Send + Sync {
    fn run(
        &self,
        first_deal: u64,
        out: Columns,
        threads: usize,
        poll: Poll,
    ) -> Result<Extras, Error>;
    fn run_stepwise(
        &self,
        first_deal: u64,
        out: Columns,
        guest: External<Box<dyn AnyState>>,
        poll: Poll,
    ) -> Result<Extras, Error>;
    /// One game at its end, from its stored actions or else played again.
    fn replay(
        &self,
        deal: u64,
        actions: Option<&[Action]>,
        poll: Poll,
    ) -> Result<Box<dyn AnyState>, Error>;
}
