//! The one runner: a job and a range of deals give columns.
//!
//! A game depends on its deal index alone, so threads, chunks and processes cannot change it.

mod columns;
mod playout;
mod stepwise;
mod threads;

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::agent::{Agent, Ensemble, Learnable, Proceed};
use crate::cpu::Path;
use crate::hidden::Worlds;
use crate::random::{Deal, Stream, absorb, mix};
use crate::study::{Ban, Event, Recorder};
use crate::{Action, Error, Game, Seat};

pub use columns::{Columns, OwnedColumns, win_share};
pub use stepwise::Finished;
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
pub type External<'a, S> = &'a mut dyn FnMut(Decision<S>) -> Result<Action, Error>;

/// Everything that decides a run's games, but for the range of deals.
pub struct Job<G: Game> {
    pub agents: Vec<Agent>,
    pub seed: u64,
    /// If set, each game starts in one of these worlds instead of a new deal.
    pub worlds: Option<Worlds<G>>,
    /// Played in each of those worlds before the agents take over. It is legal there.
    pub first_step: Option<G::Move>,
    /// Each repeat of a deal has other streams for the agents, and the next member of an ensemble.
    pub repeat: u64,
    /// Seats and components. The rules that it runs with have these bans.
    pub bans: Vec<Ban>,
    /// If set, events are recorded, and this ensemble rates the standings.
    pub judges: Option<Arc<Ensemble>>,
    pub keep_actions: bool,
}

/// What a run gives besides its columns.
#[derive(Debug, Default, PartialEq)]
pub struct Extras {
    pub checksum: u64,
    pub lifted: u64,
    /// For each game, if the job asks for them.
    pub actions: Vec<Vec<Action>>,
    pub events: Vec<Vec<Event>>,
}

impl Extras {
    fn append(&mut self, later: Self) {
        self.checksum = self.checksum.wrapping_add(later.checksum);
        self.lifted += later.lifted;
        self.actions.extend(later.actions);
        self.events.extend(later.events);
    }
}

impl<G: Learnable> Job<G> {
    pub fn new(agents: Vec<Agent>, seed: u64) -> Self {
        let bans = Vec::new();
        Self {
            agents,
            seed,
            worlds: None,
            first_step: None,
            repeat: 0,
            bans,
            judges: None,
            keep_actions: false,
        }
    }

    #[inline(always)]
    pub fn deal(&self, index: u64) -> Deal {
        Deal { seed: self.seed, index }
    }

    /// Where the agents' streams come from.
    #[inline(always)]
    fn dice(&self, deal: Deal) -> Deal {
        if self.repeat == 0 { deal } else { Deal { seed: absorb(deal.seed, self.repeat), ..deal } }
    }

    /// Deals go through an ensemble's members in turn, so that studies can tell their habits apart.
    fn member(&self, deal: Deal) -> u64 {
        deal.index.wrapping_add(self.repeat)
    }

    #[inline(always)]
    pub fn start(&self, game: &G, deal: Deal) -> G::State {
        match &self.worlds {
            None => game.deal(deal),
            Some(worlds) => {
                let mut state = worlds.sample(&mut deal.world());
                self.first_step.into_iter().for_each(|step| game.play(&mut state, step));
                state
            }
        }
    }

    /// Plays one game for each row of `out`, from `first_deal` on. The job has no guest.
    pub fn run(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        threads: usize,
        path: Path,
        poll: Poll,
    ) -> Result<Extras, Error> {
        let (games, random) = (out.games(), self.agents.iter().all(Agent::is_random));
        let plain = self.judges.is_none() && !self.keep_actions && self.bans.is_empty();
        let tuned = |first_deal, out| Extras {
            checksum: path.run(playout::RandomGames { job: self, game, first_deal, out }),
            ..Extras::default()
        };
        if random && plain && games <= RANDOM_CHUNK {
            return Ok(tuned(first_deal, out));
        }
        let size = if random { RANDOM_CHUNK } else { 1 };
        let chunks =
            (0..games).step_by(size).map(move |row| (first_deal + row as u64, out.take(size)));
        let work = |(first_deal, out), control: &Control| {
            let rows = Columns::games(&out);
            let extras = if random && plain {
                tuned(first_deal, out)
            } else {
                let (guest, proceed) =
                    (&mut |_| Err(no_external_agent()), &mut |_| control.proceed());
                self.play_range(game, first_deal, out, path, guest, proceed)?
            };
            control.finish(rows);
            Ok((first_deal, extras))
        };
        let (mut all, mut parts) = (Extras::default(), Vec::new());
        share(chunks, threads.min(games.div_ceil(size)), poll, work, |part| {
            if plain { all.append(part.1) } else { parts.push(part) }
        })?;
        parts.sort_by_key(|&(first_deal, _)| first_deal);
        parts.into_iter().for_each(|(_, part)| all.append(part));
        Ok(all)
    }

    /// [`Job::run`] on this thread and step by step, which allows guests.
    pub fn run_stepwise(
        &self,
        game: &G,
        first_deal: u64,
        out: Columns,
        guest: External<G::State>,
        poll: Poll,
    ) -> Result<Extras, Error> {
        self.play_range(game, first_deal, out, Path::chosen(), guest, &mut throttled(poll))
    }

    fn play_range(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        path: Path,
        guest: External<G::State>,
        proceed: &mut dyn FnMut(usize) -> Result<(), Error>,
    ) -> Result<Extras, Error> {
        let mut extras = Extras::default();
        for row in 0..out.games() {
            proceed(row)?;
            let deal = self.deal(first_deal + row as u64);
            let Finished { end, steps, lifted } =
                self.play(game, deal, path, guest, &mut || proceed(row))?;
            let hash = out.write(row, game, &end, deal, steps.len());
            extras.checksum = extras.checksum.wrapping_add(hash);
            extras.lifted += lifted;
            if self.keep_actions {
                extras.actions.push(steps.iter().map(|&step| game.action(step)).collect());
            }
            if let Some(Ensemble { members, .. }) = self.judges.as_deref() {
                let judge = &members[(self.member(deal) % members.len() as u64) as usize];
                let (start, steps) = (self.start(game, deal), &steps[..]);
                extras.events.push(path.run(Recorder { game, judge, start, steps }));
            }
        }
        Ok(extras)
    }

    /// Plays one game step by step.
    pub fn play(
        &self,
        game: &G,
        deal: Deal,
        path: Path,
        guest: External<G::State>,
        proceed: Proceed,
    ) -> Result<Finished<G>, Error> {
        path.run(stepwise::OneGame { job: self, game, deal, guest, proceed })
    }
}

pub fn no_external_agent() -> Error {
    Error::Input("this job has a seat for a guest agent, and none was given".to_owned())
}
