use std::sync::Arc;

use serde_json::Value as Json;

use super::game::Loaded;
use super::state::Played;
use super::{AnyState, JobSpec};
use crate::agent::Learnable;
use crate::batch::{Batch, Outcomes, Setting};
use crate::runner::{Job, Poll};
use crate::{Error, Seat, position};

/// A batch, as its caller describes it. It has at least one row.
pub struct BatchSpec<'a> {
    pub order: JobSpec<'a>,
    pub starts: Vec<Json>,
    pub first_deal: u64,
    pub size: usize,
    pub auto_reset: bool,
    pub threads: usize,
}

/// The caller checks rows and seats, and that each array has its shape.
pub trait AnyBatch: Send + Sync {
    fn step(&mut self, actions: &[i64], out: Outcomes, poll: Poll) -> Result<(), Error>;
    fn reset(&mut self, which: &[bool], poll: Poll) -> Result<(), Error>;
    fn current_players(&self, out: &mut [i32]);
    fn deals(&self) -> Vec<u64>;
    fn scores(&self, out: &mut [i32]) -> Result<(), Error>;
    fn masks(&self, out: &mut [i8]) -> Result<(), Error>;
    fn observations(&self, seat: Option<Seat>, out: &mut [f32]) -> Result<(), Error>;
    fn state(&self, row: usize) -> Box<dyn AnyState>;
}

pub struct BoundBatch<G: Learnable> {
    game: Arc<Loaded<G>>,
    batch: Batch<G>,
}

impl<G: Learnable> BoundBatch<G> {
    pub fn new(game: &Arc<Loaded<G>>, asked: &BatchSpec, poll: Poll) -> Result<Self, Error> {
        let &BatchSpec { ref order, first_deal, size, auto_reset, threads, .. } = asked;
        let job = Job::new(game.agents(order)?, order.seed);
        let starts = asked.starts.iter().map(|start| position::read(&game.rules, start));
        let starts = starts.collect::<Result<_, _>>()?;
        let setting = Setting { job, starts, first_deal, size, auto_reset, threads };
        Ok(Self { game: game.clone(), batch: Batch::new(&game.rules, setting, poll)? })
    }
}

impl<G: Learnable> AnyBatch for BoundBatch<G> {
    fn step(&mut self, actions: &[i64], out: Outcomes, poll: Poll) -> Result<(), Error> {
        let game = &self.game;
        self.batch.step(&game.rules, actions, out, poll, |row, state| {
            let checked =
                game.info.action(actions[row]).and_then(|id| Played::at(game, *state).check(id));
            let cause = checked.err().map(|error| error.to_string()).unwrap_or_default();
            Error::IllegalAction(format!("row {row}: {cause}"))
        })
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

    fn observations(&self, seat: Option<Seat>, out: &mut [f32]) -> Result<(), Error> {
        self.batch.observations(&self.game.rules, seat, out)
    }

    fn state(&self, row: usize) -> Box<dyn AnyState> {
        Box::new(Played::at(&self.game, self.batch.rows[row].state))
    }
}
