//! Many games that are stepped together.

use std::any::Any;
use std::sync::Arc;

use serde_json::Value as Json;

use super::game::TypedGame;
use super::state::TypedState;
use super::{AgentArg, AnyState, Playable};
use crate::batch::{AgentQuery, Batch, Bookmark, Outcomes, Setting};
use crate::game::position;
use crate::game::tensors::Room;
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

/// The numbers of some rows, or `None` for all.
pub type SomeRows<'a> = Option<&'a [usize]>;

/// A batch of any game. The caller checks rows and seats, and that each array has its shape.
pub trait AnyBatch: Any + Send + Sync {
    /// Plays an action in each row. If one is illegal, the error names its row, and none moves.
    fn step(
        &mut self,
        actions: &[i64],
        rows: SomeRows,
        out: Outcomes,
        poll: Poll,
    ) -> Result<(), Error>;
    /// Starts the next game in each row for which `which` is true.
    fn reset(&mut self, which: &[bool], poll: Poll) -> Result<(), Error>;

    /// Writes the seat to move in each row, or -1 where the game is over.
    fn current_players(&self, out: &mut [i32]);
    /// The index of the deal that each row is playing.
    fn deals(&self) -> Vec<u64>;
    fn scores(&self, out: &mut [i32]) -> Result<(), Error>;
    fn masks(&self, rows: SomeRows, out: Masks) -> Result<(), Error>;
    /// Writes what `seat` knows, or else what the seat to move in each row knows.
    fn observations(
        &self,
        seat: Option<Seat>,
        rows: SomeRows,
        out: Observations,
    ) -> Result<(), Error>;
    /// The same as tensors.
    fn tensors(
        &self,
        seat: Option<Seat>,
        rows: SomeRows,
        is_packed: bool,
        out: Room,
    ) -> Result<(), Error>;
    /// A copy of one row's position, without its history.
    fn state(&self, row: usize) -> Box<dyn AnyState>;

    /// See [`Batch::choose`].
    fn choose(
        &self,
        agent: &AgentArg,
        rows: &[usize],
        seeds: &[u64],
        out: &mut [i64],
        poll: Poll,
    ) -> Result<(), Error>;
    /// See [`Batch::values`]. An agent that has not learned borrows the shipped networks.
    fn values(
        &self,
        agent: &AgentArg,
        rows: &[usize],
        out: &mut [f32],
        poll: Poll,
    ) -> Result<(), Error>;

    /// See [`Batch::copy_rows`].
    fn copy_rows(&mut self, sources: &[usize], targets: &[usize]);
    /// See [`Batch::copy_rows_from`]. The caller checks that both have the same pack and players.
    fn copy_rows_from(
        &mut self,
        other: &dyn AnyBatch,
        sources: &[usize],
        targets: &[usize],
        poll: Poll,
    ) -> Result<(), Error>;
    /// See [`Batch::sample_worlds`].
    fn sample_worlds(&mut self, rows: &[usize], seed: u64);
    /// An independent batch that goes on as this one would.
    fn duplicate(&self) -> Box<dyn AnyBatch>;
    /// Each row's whole position, and all else that it holds.
    fn store(&self) -> (Vec<Json>, Vec<Bookmark>);
    /// Takes back what `store` gave for a batch with the same settings.
    fn restore(&mut self, positions: &[Json], bookmarks: &[Bookmark]) -> Result<(), Error>;
}

/// Room for the observations of all rows. Int8 must hold the bounds of every entry.
pub enum Observations<'a> {
    Float32(&'a mut [f32]),
    Int16(&'a mut [i16]),
    Int8(&'a mut [i8]),
}

/// Room for the masks of all rows.
pub enum Masks<'a> {
    /// A byte for each action.
    Plain(&'a mut [i8]),
    /// A bit for each action.
    Packed(&'a mut [u8]),
}

/// The [`AnyBatch`] of one game.
pub struct TypedBatch<G: Playable> {
    game: Arc<TypedGame<G>>,
    batch: Batch<G>,
}

impl<G: Playable> TypedBatch<G> {
    pub fn new(game: &Arc<TypedGame<G>>, spec: &BatchSpec, poll: Poll) -> Result<Self, Error> {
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

impl<G: Playable> AnyBatch for TypedBatch<G> {
    fn step(
        &mut self,
        actions: &[i64],
        rows: SomeRows,
        out: Outcomes,
        poll: Poll,
    ) -> Result<(), Error> {
        let game = &self.game;
        // The batch only finds that an action is illegal. A single state can say why.
        let explain = |row: usize, action: i64, state: &G::State| {
            let action = game.info.action(action);
            let checked = action.and_then(|action| TypedState::at(game, *state).check(action));
            let cause = checked.err().map(|error| error.to_string()).unwrap_or_default();
            Error::IllegalAction(format!("row {row}: {cause}"))
        };
        self.batch.step(&game.rules, actions, rows, out, poll, explain)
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
        self.batch.read(None, out, |row, scores| {
            for (seat, score) in scores.iter_mut().enumerate() {
                *score = self.game.rules.points(&row.state, seat).iter().sum();
            }
        })
    }

    fn masks(&self, rows: SomeRows, out: Masks) -> Result<(), Error> {
        match out {
            Masks::Plain(out) => self.batch.masks(rows, out),
            Masks::Packed(out) => self.batch.packed_masks(rows, out),
        }
    }

    fn tensors(
        &self,
        seat: Option<Seat>,
        rows: SomeRows,
        is_packed: bool,
        out: Room,
    ) -> Result<(), Error> {
        self.batch.tensors(&self.game.rules, self.game.tensors(is_packed), seat, rows, out)
    }

    fn observations(
        &self,
        seat: Option<Seat>,
        rows: SomeRows,
        out: Observations,
    ) -> Result<(), Error> {
        let rules = &self.game.rules;
        match out {
            Observations::Float32(out) => self.batch.observations(rules, seat, rows, out),
            Observations::Int16(out) => self.batch.observations(rules, seat, rows, out),
            Observations::Int8(out) => self.batch.observations(rules, seat, rows, out),
        }
    }

    fn state(&self, row: usize) -> Box<dyn AnyState> {
        Box::new(TypedState::at(&self.game, self.batch.rows[row].state))
    }

    fn choose(
        &self,
        agent: &AgentArg,
        rows: &[usize],
        seeds: &[u64],
        out: &mut [i64],
        poll: Poll,
    ) -> Result<(), Error> {
        let ensemble = self.game.ensemble_of(agent)?;
        let query = AgentQuery { spec: agent.spec, ensemble: ensemble.as_deref(), rows };
        self.batch.choose(&self.game.rules, &query, seeds, out, poll)
    }

    fn values(
        &self,
        agent: &AgentArg,
        rows: &[usize],
        out: &mut [f32],
        poll: Poll,
    ) -> Result<(), Error> {
        let ensemble = self.game.judging_ensemble(agent)?;
        let query = AgentQuery { spec: agent.spec, ensemble: Some(&ensemble), rows };
        self.batch.values(&self.game.rules, &query, out, poll)
    }

    fn copy_rows(&mut self, sources: &[usize], targets: &[usize]) {
        self.batch.copy_rows(sources, targets);
    }

    fn copy_rows_from(
        &mut self,
        other: &dyn AnyBatch,
        sources: &[usize],
        targets: &[usize],
        poll: Poll,
    ) -> Result<(), Error> {
        let other: &dyn Any = other;
        let Some(other) = other.downcast_ref::<Self>() else {
            return Err(Error::Input("the two batches are of different games".to_owned()));
        };
        self.batch.copy_rows_from(&self.game.rules, &other.batch, sources, targets, poll)
    }

    fn sample_worlds(&mut self, rows: &[usize], seed: u64) {
        self.batch.sample_worlds(&self.game.rules, rows, seed);
    }

    fn duplicate(&self) -> Box<dyn AnyBatch> {
        Box::new(Self { game: self.game.clone(), batch: self.batch.duplicate() })
    }

    fn store(&self) -> (Vec<Json>, Vec<Bookmark>) {
        let rows = self.batch.rows.iter();
        rows.map(|row| (position::write(&self.game.rules, &row.state, None), row.bookmark()))
            .unzip()
    }

    fn restore(&mut self, positions: &[Json], bookmarks: &[Bookmark]) -> Result<(), Error> {
        let states = self.game.read_positions(positions)?;
        self.batch.restore(&self.game.rules, &states, bookmarks);
        Ok(())
    }
}
