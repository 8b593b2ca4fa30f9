//! The one runner: a job and a range of deals give columns.
//!
//! A game depends on its deal index alone, so threads, chunks and processes cannot change it.

mod columns;
mod playout;
mod threads;

use std::ops::ControlFlow;

use crate::agent::{Agent, random_move};
use crate::cpu::{Path, Portable};
use crate::hidden::Worlds;
use crate::random::{Deal, Stream, mix};
use crate::{Action, Error, Game, MAX_PLAYERS, Seat};

pub use columns::{Columns, Table, win_share};
pub use threads::all_cores;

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

impl<G: Game> Job<G> {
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
        out: Columns,
        threads: usize,
        path: Path,
        poll: Poll,
    ) -> Result<u64, Error> {
        threads::share(out, threads, poll, |offset, out| {
            let first_deal = first_deal + offset as u64;
            path.run(playout::RandomGames { job: self, game, first_deal, out })
        })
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
        let (mut checksum, mut actions) = (0u64, Vec::new());
        for row in 0..out.games() {
            let (deal, before) = (self.deal(first_deal + row as u64), actions.len());
            let state = self.play(game, deal, guest, &mut actions)?;
            let hash = out.write(row, game, &state, deal, actions.len() - before);
            checksum = checksum.wrapping_add(hash);
            if poll(row + 1).is_break() {
                return Err(Error::Stopped);
            }
        }
        Ok((checksum, actions))
    }

    /// Plays one game step by step, and appends its actions.
    pub fn play(
        &self,
        game: &G,
        deal: Deal,
        guest: Guest<G::State>,
        actions: &mut Vec<Action>,
    ) -> Result<G::State, Error> {
        let mut state = self.start(game, deal);
        let mut streams: [Stream; MAX_PLAYERS] = std::array::from_fn(|seat| deal.agent(seat));
        while let Some(seat) = game.current_player(&state) {
            let step = match self.agents[seat] {
                Agent::Random => random_move(&game.moves(&state), &mut streams[seat], Portable),
                Agent::Guest => {
                    let action =
                        guest(Decision::new(game, &state, seat, deal, &mut streams[seat]))?;
                    let illegal =
                        || Error::IllegalAction(format!("action {action} is not legal now"));
                    game.find(&state, action).ok_or_else(illegal)?
                }
            };
            actions.push(game.action(step));
            game.play(&mut state, step);
        }
        Ok(state)
    }
}
