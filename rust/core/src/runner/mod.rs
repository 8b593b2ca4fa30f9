//! The one runner: a job and a range of deals give columns.
//!
//! A game depends on its deal index alone, so threads, chunks and processes cannot change it.

mod columns;
mod playout;
mod stepwise;
mod threads;

use std::ops::ControlFlow;

use crate::agent::{Agent, Learnable, Proceed};
use crate::cpu::Path;
use crate::hidden::Worlds;
use crate::random::{Deal, Stream, mix};
use crate::{Action, Error, Game, Seat};

pub use columns::{Columns, Table, win_share};
pub use threads::{Control, all_cores, share, throttled};

/// Random games between two looks at the stop flag: a few milliseconds of work.
const RANDOM_CHUNK: usize = 512;

/// Called on the thread that started a run, a few times a second, with the games finished.
pub type Poll<'a> = &'a mut dyn FnMut(usize) -> ControlFlow<()>;

/// What a guest agent gets: a world sampled for its seat, never the true state.
pub struct Decision<S> {
    pub world: S,
    /// Seeds the agent's own generator. It is the same throughout a game, for one seat.
    pub key: u64,
}

impl<S> Decision<S> {
    pub fn new<G: Game<State = S>>(
        game: &G,
        state: &S,
        seat: Seat,
        deal: Deal,
        stream: &mut Stream,
    ) -> Self {
        Self {
            world: Worlds::new(game, state, seat).sample(stream),
            key: mix(deal.agent(seat).word()),
        }
    }
}

/// An agent outside the engine. It answers with a legal action.
pub type Guest<'a, S> = &'a mut dyn FnMut(Decision<S>) -> Result<Action, Error>;

/// Everything that decides a run's games, but for the range of deals.
pub struct Job<G: Game> {
    pub agents: Vec<Agent>,
    pub seed: u64,
    /// If set, each game starts in one of these worlds instead of a new deal.
    pub worlds: Option<Worlds<G>>,
}

impl<G: Learnable> Job<G> {
    #[inline(always)]
    pub fn deal(&self, index: u64) -> Deal {
        Deal { seed: self.seed, index }
    }

    #[inline(always)]
    pub fn start(&self, game: &G, deal: Deal) -> G::State {
        match &self.worlds {
            None => game.deal(deal),
            Some(worlds) => worlds.sample(&mut deal.world()),
        }
    }

    /// Plays one game for each row of `out`, from `first_deal` on, and returns their checksum.
    /// The job has no guest.
    pub fn run(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        threads: usize,
        path: Path,
        poll: Poll,
    ) -> Result<u64, Error> {
        let (games, random) = (out.games(), self.agents.iter().all(Agent::is_random));
        if random && games <= RANDOM_CHUNK {
            return Ok(path.run(playout::RandomGames { job: self, game, first_deal, out }));
        }
        let size = if random { RANDOM_CHUNK } else { 1 };
        let chunks =
            (0..games).step_by(size).map(move |row| (first_deal + row as u64, out.take(size)));
        let work = |(first_deal, mut out): (u64, Columns), control: &Control| {
            let rows = out.games();
            let hash = if random {
                path.run(playout::RandomGames { job: self, game, first_deal, out })
            } else {
                let (deal, mut actions) = (self.deal(first_deal), Vec::new());
                let end = self.play(
                    game,
                    deal,
                    path,
                    &mut |_| Err(no_guest()),
                    &mut || control.proceed(),
                    &mut actions,
                )?;
                out.write(0, game, &end, deal, actions.len())
            };
            control.finish(rows);
            Ok(hash)
        };
        let mut checksum = 0u64;
        share(chunks, threads.min(games.div_ceil(size)), poll, work, |hash| {
            checksum = checksum.wrapping_add(hash)
        })?;
        Ok(checksum)
    }

    /// [`Job::run`] on this thread and step by step, which also gives the steps of all games.
    pub fn run_stepwise(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        guest: Guest<G::State>,
        poll: Poll,
    ) -> Result<(u64, Vec<Action>), Error> {
        let (mut checksum, mut actions, mut poll) = (0u64, Vec::new(), throttled(poll));
        for row in 0..out.games() {
            poll(row)?;
            let (deal, before) = (self.deal(first_deal + row as u64), actions.len());
            let state =
                self.play(game, deal, Path::chosen(), guest, &mut || poll(row), &mut actions)?;
            checksum =
                checksum.wrapping_add(out.write(row, game, &state, deal, actions.len() - before));
        }
        Ok((checksum, actions))
    }

    /// Plays one game step by step, and appends its actions.
    pub fn play(
        &self,
        game: &G,
        deal: Deal,
        path: Path,
        guest: Guest<G::State>,
        proceed: Proceed,
        actions: &mut Vec<Action>,
    ) -> Result<G::State, Error> {
        path.run(stepwise::OneGame { job: self, game, deal, guest, proceed, actions })
    }
}

pub fn no_guest() -> Error {
    Error::Input("this job has a seat for a guest agent, and none was given".to_owned())
}
