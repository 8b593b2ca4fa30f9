//! A job: agents and a seed, which play any range of deals.

use std::sync::Arc;

use super::game::{TypedGame, check_bans};
use super::state::TypedState;
use super::waiting::TypedWaiting;
use super::{AgentArg, AnyState, AnyWaiting, Playable};
use crate::agent::Agent;
use crate::cpu::CpuPath;
use crate::game::hidden::Worlds;
use crate::game::study::Ban;
use crate::replay::events::EventKinds;
use crate::runner::{
    Columns, DeniedSeats, DrawnBans, Extras, Job, Lane, Poll, Recording, Width, no_external_agent,
    throttled,
};
use crate::{Action, Error};

/// A job, as its caller describes it. `TypedJob::new` makes a [`Job`] of it, by reading the
/// agents' weights and compiling the bans into the rules.
pub struct JobSpec<'a> {
    /// The agent in each seat. `None` is an external seat.
    pub agents: Vec<Option<AgentArg<'a>>>,
    pub seed: u64,
    /// Each repeat of a deal has other streams for the agents, and the next member of an ensemble.
    pub repeat: u64,
    /// See [`Job::explore`].
    pub explore: u32,
    pub bans: Vec<Ban>,
    /// Further bans, which differ from game to game.
    pub drawn_bans: Option<DeniedSeats>,
    /// The components that every game is to have laid out.
    pub laid_out: Vec<usize>,
    /// The kinds of event to record in each game.
    pub events: EventKinds,
    /// Whether to return the steps of each game.
    pub keep_actions: bool,
}

/// A job for any game.
pub trait AnyJob: Send + Sync {
    /// Plays a game for each row of `out`, from `first_deal` on, by [`Job::run`].
    /// It fails if a seat is external.
    fn run(
        &self,
        first_deal: u64,
        out: Columns,
        threads: usize,
        poll: Poll,
    ) -> Result<Extras, Error>;

    /// Plays the same games, and asks `external` for the external seats, on the calling thread.
    fn run_with_external(
        &self,
        first_deal: u64,
        out: Columns,
        width: Width,
        external: &mut dyn FnMut(&mut dyn AnyWaiting) -> Result<(), Error>,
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

/// The [`AnyJob`] of one game. It checks what it is given, and leaves the playing to [`Job`].
pub struct TypedJob<G: Playable> {
    game: Arc<TypedGame<G>>,
    /// The rules with the job's bans, if it has any.
    rules_with_bans: Option<Arc<G>>,
    job: Job<G>,
}

impl<G: Playable> TypedJob<G> {
    /// With `worlds`, each game starts in one of them, and then with `first_step` if that is given.
    pub fn new(
        game: &Arc<TypedGame<G>>,
        spec: &JobSpec,
        worlds: Option<Worlds<G>>,
        first_step: Option<G::Move>,
    ) -> Result<Self, Error> {
        let agents = game.bind_agents(&spec.agents)?;
        let rules_with_bans = match &spec.bans[..] {
            [] => None,
            bans => Some(Arc::new(game.rules_with_bans(game.info.players, bans)?)),
        };
        let job = Job {
            seed: spec.seed,
            worlds,
            first_step,
            repeat: spec.repeat,
            explore: spec.explore,
            bans: spec.bans.clone(),
            drawn_bans: spec
                .drawn_bans
                .clone()
                .map(|denied| drawn_bans_of(game, denied))
                .transpose()?,
            laid_out: spec.laid_out.clone(),
            recording: recording_of(game, spec.events, &agents)?,
            keep_actions: spec.keep_actions,
            agents,
        };
        Ok(Self { game: game.clone(), rules_with_bans, job })
    }

    fn rules(&self) -> &G {
        self.rules_with_bans.as_deref().unwrap_or(&self.game.rules)
    }

    fn check_range(&self, first_deal: u64, out: &Columns) -> Result<(), Error> {
        if !out.fits(self.game.info.players, self.game.info.point_sources.len()) {
            return Err(Error::Input("the result columns do not fit this game".to_owned()));
        }
        if first_deal.checked_add(out.games() as u64).is_none() {
            return Err(Error::Input("first_deal + games must be below 2**64".to_owned()));
        }
        Ok(())
    }
}

/// It fails for a component that no seat chooses.
fn drawn_bans_of<G: Playable>(
    game: &Arc<TypedGame<G>>,
    denied: DeniedSeats,
) -> Result<DrawnBans<G>, Error> {
    let all: Vec<_> =
        denied.components.iter().map(|&component| Ban { seat: 0, component }).collect();
    check_bans(&game.rules, &all)?;
    let game = game.clone();
    Ok(DrawnBans::new(denied, move || game.rules_with_bans(game.info.players, &[])))
}

/// Events are rated by the first learned agent's networks, or else by the shipped ones.
fn recording_of<G: Playable>(
    game: &TypedGame<G>,
    kinds: EventKinds,
    agents: &[Agent],
) -> Result<Option<Recording>, Error> {
    if kinds.is_empty() {
        return Ok(None);
    }
    let own = agents.iter().find_map(|agent| match agent {
        Agent::BuiltIn(_, ensemble) => ensemble.clone(),
        Agent::External => None,
    });
    let ensemble = own.map_or_else(|| game.shipped_ensemble(), Ok)?;
    Ok(Some(Recording { kinds, ensemble }))
}

impl<G: Playable> AnyJob for TypedJob<G> {
    fn run(
        &self,
        first_deal: u64,
        out: Columns,
        threads: usize,
        poll: Poll,
    ) -> Result<Extras, Error> {
        self.check_range(first_deal, &out)?;
        if self.job.agents.iter().any(Agent::is_external) {
            return Err(no_external_agent());
        }
        self.job.run(self.rules(), first_deal, out, threads, CpuPath::chosen(), poll)
    }

    fn run_with_external(
        &self,
        first_deal: u64,
        out: Columns,
        width: Width,
        external: &mut dyn FnMut(&mut dyn AnyWaiting) -> Result<(), Error>,
        poll: Poll,
    ) -> Result<Extras, Error> {
        self.check_range(first_deal, &out)?;
        let (game, banning) = (&self.game, self.rules_with_bans.as_ref());
        let mut ask =
            |lanes: &mut [&mut Lane<G>]| external(&mut TypedWaiting { game, banning, lanes });
        self.job.run_with_external(self.rules(), first_deal, out, width, &mut ask, poll)
    }

    fn replay(
        &self,
        deal: u64,
        actions: Option<&[Action]>,
        poll: Poll,
    ) -> Result<Box<dyn AnyState>, Error> {
        let deal = self.job.deal_with_laid_out(self.rules(), deal)?;
        let mut poll = throttled(poll);
        let actions = match actions {
            Some(stored) => stored.to_vec(),
            None => self.job.actions(self.rules(), deal, &mut || poll(0))?,
        };
        let mut state = match self.job.worlds {
            None => TypedState::dealt(&self.game, deal),
            Some(_) => TypedState::at(&self.game, self.job.start(self.rules(), deal)),
        };
        state.apply_all(&actions)?;
        Ok(Box::new(state))
    }
}
