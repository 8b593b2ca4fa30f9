//! Many games that are stepped together.

use std::sync::Arc;

use serde_json::Value as Json;

use super::game::Loaded;
use super::state::Played;
use super::{AgentArg, AnyState};
use crate::agent::Playable;
use crate::batch::{Batch, Outcomes, Setting};
use crate::runner::{Job, Poll};
use crate::{Error, Seat};

/// A batch, as its caller describes it.
pub struct BatchSpec<'a> {
    /// The agent in each seat. `None` is a seat that the caller plays.
    pub agents: Vec<Option<AgentArg<'a>>>,
    pub seed: u64,
    /// The positions that the rows start from, in turn. Without any, the rows are dealt.
    pub starts: Vec<Json>,
    pub first_deal: u64,
    /// The number of rows, which is at least one.
    pub size: usize,
    /// Whether a finished row starts its next game by itself.
    pub auto_reset: bool,
    pub threads: usize,
}

/// A batch of any game. The caller checks rows and seats, and that each array has its shape.
pub trait AnyBatch: Send + Sync {
    /// Plays an action in each row. If one is illegal, the error names its row, and none moves.
    fn step(&mut self, actions: &[i64], out: Outcomes, poll: Poll) -> Result<(), Error>;
    /// Starts the next game in each row for which `which` is true.
    fn reset(&mut self, which: &[bool], poll: Poll) -> Result<(), Error>;
    /// Writes the seat to move in each row, or -1 where the game is over.
    fn current_players(&self, out: &mut [i32]);
    /// The index of the deal that each row is playing.
    fn deals(&self) -> Vec<u64>;
    fn scores(&self, out: &mut [i32]) -> Result<(), Error>;
    fn masks(&self, out: &mut [i8]) -> Result<(), Error>;
    /// Writes what `seat` knows, or else what the seat to move in each row knows.
    fn observations(&self, seat: Option<Seat>, out: Observations) -> Result<(), Error>;
    /// A copy of one row's position, without its history.
    fn state(&self, row: usize) -> Box<dyn AnyState>;
}

/// Room for the observations of all rows. Int8 must hold the bounds of every entry.
pub enum Observations<'a> {
    Float32(&'a mut [f32]),
    Int16(&'a mut [i16]),
    Int8(&'a mut [i8]),
}

/// A batch and its game.
pub struct BoundBatch<G: Playable> {
    game: Arc<Loaded<G>>,
    batch: Batch<G>,
}

impl<G: Playable> BoundBatch<G> {
    pub fn new(game: &Arc<Loaded<G>>, spec: &BatchSpec, poll: Poll) -> Result<Self, Error> {
        let setting = Setting {
            job: Job::new(game.bind_agents(&spec.agents)?, spec.seed),
            starts: game.read_positions(&spec.starts)?,
            first_deal: spec.first_deal,
            size: spec.size,
            auto_reset: spec.auto_reset,
            threads: spec.threads,
        };
        let batch = Batch::new(&game.rules, setting, poll)?;
        Ok(Self { game: game.clone(), batch })
    }
}

impl<G: Playable> AnyBatch for BoundBatch<G> {
    fn step(&mut self, actions: &[i64], out: Outcomes, poll: Poll) -> Result<(), Error> {
        let game = &self.game;
        // The batch only finds that an action is illegal. A single state can say why.
        let explain = |row: usize, state: &G::State| {
            let action = game.info.action(actions[row]);
            let checked = action.and_then(|action| Played::at(game, *state).check(action));
            let cause = checked.err().map(|error| error.to_string()).unwrap_or_default();
            Error::IllegalAction(format!("row {row}: {cause}"))
        };
        self.batch.step(&game.rules, actions, out, poll, explain)
    }

    fn reset(&mut self, which: &[bool], poll: Poll) -> Result<(), Error> {
        self.batch.reset(&self.game.rules, which, poll)
    }

    fn current_players(&self, out: &mut [i32]) {
        for (row, seat) in self.batch.rows.iter().zip(out) {
            *seat = self.game.rules.current_player(&row.state).map_or(-1, |seat| seat as i32);
        }
    }

    fn deals(&self) -> Vec<u64> {
        self.batch.rows.iter().map(|row| row.deal).collect()
    }

    fn scores(&self, out: &mut [i32]) -> Result<(), Error> {
        self.batch.read(out, |row, scores| {
            for (seat, score) in scores.iter_mut().enumerate() {
                *score = self.game.rules.points(&row.state, seat).iter().sum();
            }
        })
    }

    fn masks(&self, out: &mut [i8]) -> Result<(), Error> {
        self.batch.masks(&self.game.rules, out)
    }

    fn observations(&self, seat: Option<Seat>, out: Observations) -> Result<(), Error> {
        let rules = &self.game.rules;
        match out {
            Observations::Float32(out) => self.batch.observations(rules, seat, out),
            Observations::Int16(out) => self.batch.observations(rules, seat, out),
            Observations::Int8(out) => self.batch.observations(rules, seat, out),
        }
    }

    fn state(&self, row: usize) -> Box<dyn AnyState> {
        Box::new(Played::at(&self.game, self.batch.rows[row].state))
    }
}
