use std::sync::Arc;

use super::game::Loaded;
use super::state::Played;
use super::{AnyJob, AnyState, JobSpec};
use crate::agent::{Agent, Learnable};
use crate::cpu::Path;
use crate::hidden::Worlds;
use crate::runner::{Columns, Decision, External, Extras, Job, Poll, no_external_agent, throttled};
use crate::study::Ban;
use crate::{Action, Error};

/// A job and its game.
pub struct BoundJob<G: Learnable> {
    game: Arc<Loaded<G>>,
    /// The rules with the job's bans, if it has any.
    restricted: Option<G>,
    job: Job<G>,
}

impl<G: Learnable> BoundJob<G> {
    pub fn new(
        game: &Arc<Loaded<G>>,
        order: &JobSpec,
        worlds: Option<Worlds<G>>,
        first_step: Option<G::Move>,
    ) -> Result<Self, Error> {
        let (players, agents) = (game.info.players, game.agents(order)?);
        let own_ensemble = agents.iter().find_map(|agent| match agent {
            Agent::BuiltIn(_, ensemble) => ensemble.clone(),
            Agent::External => None,
        });
        let judges =
            order.events.then(|| own_ensemble.map_or_else(|| game.shipped(), Ok)).transpose()?;
        let &JobSpec { seed, repeat, keep_actions, ref bans, .. } = order;
        let restricted = (!bans.is_empty()).then(|| game.restricted(players, bans)).transpose()?;
        let bans = bans.iter().map(|&(seat, component)| Ban { seat, component }).collect();
        let job = Job { agents, seed, worlds, first_step, repeat, bans, judges, keep_actions };
        Ok(Self { game: game.clone(), restricted, job })
    }

    fn rules(&self) -> &G {
        self.restricted.as_ref().unwrap_or(&self.game.rules)
    }

    fn check(&self, first_deal: u64, out: &Columns) -> Result<(), Error> {
        if !out.fits(self.game.info.players, G::POINT_SOURCES.len()) {
            return Err(Error::Input("the result columns do not fit this game".to_owned()));
        }
        match first_deal.checked_add(out.games() as u64) {
            Some(_) => Ok(()),
            None => Err(Error::Input("first_deal + games must be below 2**64".to_owned())),
        }
    }
}

impl<G: Learnable> AnyJob for BoundJob<G> {
    fn run(
        &self,
        first_deal: u64,
        out: Columns,
        threads: usize,
        poll: Poll,
    ) -> Result<Extras, Error> {
        self.check(first_deal, &out)?;
        if self.job.agents.iter().any(|agent| matches!(agent, Agent::External)) {
            return Err(no_external_agent());
        }
        self.job.run(self.rules(), first_deal, out, threads, Path::chosen(), poll)
    }

    fn run_stepwise(
        &self,
        first_deal: u64,
        out: Columns,
        guest: External<Box<dyn AnyState>>,
        poll: Poll,
    ) -> Result<Extras, Error> {
        self.check(first_deal, &out)?;
        if self.restricted.is_some() {
            return Err(Error::Input("only built-in agents can play under a ban".to_owned()));
        }
        let mut ask = |Decision { world, key }| {
            guest(Decision { world: Box::new(Played::at(&self.game, world)), key })
        };
        self.job.run_stepwise(self.rules(), first_deal, out, &mut ask, poll)
    }

    fn replay(
        &self,
        deal: u64,
        actions: Option<&[Action]>,
        poll: Poll,
    ) -> Result<Box<dyn AnyState>, Error> {
        let (rules, deal) = (self.rules(), self.job.deal(deal));
        let mut again = Vec::new();
        if actions.is_none() {
            let mut poll = throttled(poll);
            let (guest, proceed) = (&mut |_| Err(no_external_agent()), &mut || poll(0));
            let steps = self.job.play(rules, deal, Path::chosen(), guest, proceed)?.steps;
            again.extend(steps.into_iter().map(|step| rules.action(step)));
        }
        let mut state = match self.job.worlds {
            None => Played::dealt(&self.game, deal),
            Some(_) => Played::at(&self.game, self.job.start(rules, deal)),
        };
        actions.unwrap_or(&again).iter().try_for_each(|&action| state.apply(action))?;
        Ok(Box::new(state))
    }
}
