//! External agents: those that play a seat from outside the engine, such as a Python function.
//!
//! Some games are played side by side, each in a *lane*. Whenever all of them wait for an external
//! seat, one call answers them all.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::general_loop::Playing;
use super::{Columns, Control, Extras, Job, Poll, run_on_threads, throttled};
use crate::agent::{Agent, Learnable, Proceed};
use crate::chance::random::{Deal, Stream, mix};
use crate::cpu::CpuPath;
use crate::game::hidden::Worlds;
use crate::{Action, Error, Game, Seat};

/// With drawn bans each lane has a copy of the rules, which takes longer to make than a game does.
const MOST_LANES_WITH_DRAWN_BANS: usize = 256;
/// A thread takes so many lanes at a time, if a built-in agent thinks in them.
const LANES_PER_PART: usize = 16;

/// Gives each of these lanes its [`Lane::answer`]. An error ends the run.
pub type External<'call, G> = &'call mut dyn FnMut(&mut [&mut Lane<G>]) -> Result<(), Error>;

/// How many games a job with external seats plays at a time, and with how many threads.
#[derive(Clone, Copy)]
pub struct Width {
    /// With one lane, the games come one after another.
    pub lanes: usize,
    /// Only the built-in agents use them.
    pub threads: usize,
}

/// A game that waits for an external seat.
pub struct Lane<'a, G: Learnable> {
    playing: Playing<'a, G>,
    /// Its rules, if its bans were drawn for this game alone.
    pub drawn_rules: Option<&'a Arc<G>>,
}

impl<G: Learnable> Lane<'_, G> {
    /// The seat that has to move.
    pub fn seat(&self) -> Seat {
        self.rules().current_player(self.state()).expect("only a game that goes on waits")
    }

    /// The index of its deal.
    pub fn deal(&self) -> u64 {
        self.playing.deal.index
    }

    /// Its rules, with its bans.
    pub fn rules(&self) -> &G {
        self.playing.game
    }

    /// The true state. An agent must be shown only what [`Self::seat`] knows of it.
    pub fn state(&self) -> &G::State {
        &self.playing.state
    }

    /// A world for the seat to look at. Each call samples another.
    pub fn decision(&mut self) -> Decision<G::State> {
        let (seat, deal) = (self.seat(), self.playing.agents_deal());
        let Playing { game, state, external_streams, .. } = &mut self.playing;
        Decision::new(*game, state, seat, deal, &mut external_streams[seat])
    }

    /// Chooses the seat's step, and returns whether that is legal.
    #[must_use]
    pub fn answer(&mut self, action: Action) -> bool {
        self.playing.answer = self.rules().find(self.state(), action);
        self.playing.answer.is_some()
    }
}

/// What an external agent is given when it has to move. `S` is the type of a state.
pub struct Decision<S> {
    /// A world that was sampled for the agent's seat. The agent never gets the true state.
    pub world: S,
    /// A seed for the agent's own random numbers. It is the same throughout one seat's game.
    pub key: u64,
}

impl<S> Decision<S> {
    /// Makes the decision for `seat`. The world is drawn from `stream`, and the key from `deal`.
    pub fn new<G: Game<State = S>>(
        game: &G,
        state: &S,
        seat: Seat,
        deal: Deal,
        stream: &mut Stream,
    ) -> Self {
        Self {
            world: Worlds::new(game, state, seat).sample(stream),
            key: mix(deal.agent_stream(seat).word()),
        }
    }
}

impl<G: Learnable> Job<G> {
    /// Plays the same games as [`Job::run`], and calls `external` on this thread for the external
    /// seats. It fails if `poll` stops it, or if `external` fails or leaves a lane unanswered.
    pub fn run_with_external(
        &self,
        game: &G,
        first_deal: u64,
        mut out: Columns,
        width: Width,
        external: External<G>,
        poll: Poll,
    ) -> Result<Extras, Error> {
        let most = self.drawn_bans.as_ref().map_or(usize::MAX, |_| MOST_LANES_WITH_DRAWN_BANS);
        let lanes = width.lanes.clamp(1, most);
        let mut proceed = throttled(poll);
        let mut extras = Extras::default();
        for first_row in (0..out.games()).step_by(lanes) {
            let rows = first_row..out.games().min(first_row + lanes);
            let deal_of = |row: usize| self.deal_with_laid_out(game, first_deal + row as u64);
            let deals = rows.clone().map(deal_of).collect::<Result<Vec<_>, _>>()?;
            let drawn = deals.iter().map(|&deal| self.drawn_rules(deal));
            let drawn = drawn.collect::<Result<Vec<_>, _>>()?;

            let mut lanes = Vec::with_capacity(deals.len());
            for (&deal, drawn_rules) in deals.iter().zip(drawn.iter().map(Option::as_ref)) {
                let rules = drawn_rules.map_or(game, Arc::as_ref);
                lanes.push(Lane { playing: Playing::new(self, rules, deal), drawn_rules });
            }
            self.play_lanes(&mut lanes, width.threads, external, &mut || proceed(first_row))?;
            for (row, lane) in rows.zip(lanes) {
                self.keep(&lane.playing, CpuPath::chosen(), row, &mut out, &mut extras)?;
            }
            drawn.into_iter().for_each(|rules| self.put_back(rules));
        }
        Ok(extras)
    }

    fn play_lanes(
        &self,
        lanes: &mut [Lane<G>],
        threads: usize,
        external: External<G>,
        proceed: Proceed,
    ) -> Result<(), Error> {
        let threads = if self.agents.iter().any(Agent::thinks) { threads } else { 1 };
        let mut waiting: Vec<_> = lanes.iter_mut().collect();
        loop {
            proceed()?;
            advance_all(&mut waiting, threads, proceed)?;
            waiting.retain(|lane| !lane.playing.is_over());
            if waiting.is_empty() {
                return Ok(());
            }
            external(&mut waiting)?;
            if waiting.iter().any(|lane| lane.playing.answer.is_none()) {
                return Err(no_external_agent());
            }
        }
    }
}

fn advance_all<G: Learnable>(
    lanes: &mut [&mut Lane<G>],
    threads: usize,
    proceed: Proceed,
) -> Result<(), Error> {
    let cpu_path = CpuPath::chosen();
    let threads = threads.min(lanes.len() / LANES_PER_PART);
    if threads <= 1 {
        return lanes.iter_mut().try_for_each(|lane| lane.playing.advance(cpu_path, proceed));
    }
    let advance = |part: &mut [&mut Lane<G>], control: &Control| {
        let proceed = &mut || control.proceed();
        part.iter_mut().try_for_each(|lane| lane.playing.advance(cpu_path, proceed))
    };
    let poll = &mut |_| match proceed() {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    run_on_threads(lanes.chunks_mut(LANES_PER_PART), threads, poll, advance, |()| ())
}

/// The error for a job that has an external seat, and is run with nobody to answer for it.
pub fn no_external_agent() -> Error {
    Error::Input("this job has a seat for an external agent, and none was given".to_owned())
}
