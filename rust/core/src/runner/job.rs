//! A job, and how it decides the game of each deal.

use std::sync::Arc;

use super::DrawnBans;
use crate::agent::{Agent, Ensemble, Learnable};
use crate::chance::random::{Deal, absorb};
use crate::game::hidden::Worlds;
use crate::game::study::Ban;
use crate::replay::events::EventKinds;
use crate::{Error, Game};

/// Everything that decides the games of a run, apart from the rules and the range of deals.
///
/// Every command and study comes down to running jobs. A job is never changed by being run, so any
/// range of its deals can be played at any time, and any one game can be played again.
///
/// ```
/// use meeplesim_core::Error;
/// use meeplesim_core::agent::{Agent, Learnable};
/// use meeplesim_core::runner::Job;
///
/// /// Plays deals 0 to 999 of seed 1 with random agents.
/// fn random_scores<G: Learnable>(game: &G) -> Result<Vec<i32>, Error> {
///     let job = Job::new(vec![Agent::RANDOM; game.players()], 1);
///     Ok(job.results(game, 0..1000)?.scores)
/// }
/// ```
pub struct Job<G: Game> {
    /// The agent of each seat. There must be one for every player.
    pub agents: Vec<Agent>,
    /// The seed of all the job's deals.
    pub seed: u64,
    /// If this is set, each game starts in a sample of these worlds instead of being set up anew.
    pub worlds: Option<Worlds<G>>,
    /// A step to play in each sampled world before the agents take over. It must be legal there.
    pub first_step: Option<G::Move>,
    /// Which playing of the deals this is, counted from 0. Each repeat has the same set-ups, but
    /// other streams for the agents, and the next member of an ensemble.
    pub repeat: u64,
    /// The chance that an external seat takes a random step instead of being asked, out of
    /// [`CERTAIN`](crate::agent::CERTAIN).
    pub explore: u32,
    /// The bans that are in force. The job only counts how often they are lifted: the caller must
    /// have given them to the rules with [`Studied::ban`](crate::game::study::Studied::ban).
    pub bans: Vec<Ban>,
    /// If this is set, each game has further bans of its own.
    pub drawn_bans: Option<DrawnBans<G>>,
    /// The components that every game is to have laid out. See [`Job::deal_with_laid_out`].
    pub laid_out: Vec<usize>,
    /// If this is set, each game's events are returned.
    pub recording: Option<Recording>,
    /// Whether each game's actions are returned.
    pub keep_actions: bool,
}

/// Which events a job records.
pub struct Recording {
    pub kinds: EventKinds,
    /// The networks that say what score each seat can expect after each round.
    pub ensemble: Arc<Ensemble>,
}

impl<G: Learnable> Job<G> {
    /// A job that plays new deals, bans nothing, and keeps nothing but the results.
    pub fn new(agents: Vec<Agent>, seed: u64) -> Self {
        Self {
            agents,
            seed,
            worlds: None,
            first_step: None,
            repeat: 0,
            explore: 0,
            bans: Vec::new(),
            drawn_bans: None,
            laid_out: Vec::new(),
            recording: None,
            keep_actions: false,
        }
    }

    /// The job's deal with this index.
    #[inline(always)]
    pub fn deal(&self, index: u64) -> Deal {
        Deal { seed: self.seed, index }
    }

    /// The same deal if it has all of [`Job::laid_out`], and otherwise the first substitute that does.
    /// So a study of two rare cards wastes no games on deals that lack them.
    ///
    /// It fails if they are hardly ever laid out together.
    pub fn deal_with_laid_out(&self, game: &G, index: u64) -> Result<Deal, Error> {
        const MAX_TRIES: u64 = 200_000;

        let others = (0..MAX_TRIES).map(|tries| Deal { seed: absorb(!self.seed, tries), index });
        let mut deals = std::iter::once(self.deal(index)).chain(others);
        let found = deals.find(|&deal| self.laid_out.is_empty() || self.lays_out_all(game, deal));
        found.ok_or_else(|| Error::Input("no deal lays out these components together".to_owned()))
    }

    fn lays_out_all(&self, game: &G, deal: Deal) -> bool {
        let mut missing = self.laid_out.clone();
        game.dealt(&game.deal(deal), |_, component| missing.retain(|&each| each != component));
        missing.is_empty()
    }

    /// The rules of one deal, if bans are drawn for each. [`Self::put_back`] saves them for another.
    pub(super) fn drawn_rules(&self, deal: Deal) -> Result<Option<Arc<G>>, Error> {
        self.drawn_bans.as_ref().map(|drawn| drawn.rules_of(deal.index, &self.bans)).transpose()
    }

    pub(super) fn put_back(&self, drawn_rules: Option<Arc<G>>) {
        if let Some((drawn_bans, rules)) = self.drawn_bans.as_ref().zip(drawn_rules) {
            drawn_bans.spare().push(rules);
        }
    }

    /// The state in which the agents take over the game of this deal.
    #[inline(always)]
    pub fn start(&self, game: &G, deal: Deal) -> G::State {
        match &self.worlds {
            None => game.deal(deal),
            Some(worlds) => self.start_in_world(game, worlds, deal),
        }
    }

    /// [`Self::start`] in the place of another state.
    #[inline(always)]
    pub(super) fn start_into(&self, game: &G, deal: Deal, state: &mut G::State) {
        match &self.worlds {
            None => game.deal_into(deal, state),
            Some(worlds) => *state = self.start_in_world(game, worlds, deal),
        }
    }

    /// Samples a world, and plays the job's first step in it.
    // Inlining this would put a second copy of all the rules into the fast loop, and slow it.
    #[inline(never)]
    fn start_in_world(&self, game: &G, worlds: &Worlds<G>, deal: Deal) -> G::State {
        let mut state = worlds.sample(&mut deal.world());
        if let Some(step) = self.first_step {
            game.play(&mut state, step);
        }
        state
    }

    /// The deal that the agents take their streams from. It differs from one repeat to the next.
    #[inline(always)]
    pub(super) fn deal_for_agents(&self, deal: Deal) -> Deal {
        if self.repeat == 0 { deal } else { Deal { seed: absorb(deal.seed, self.repeat), ..deal } }
    }

    /// Which member of an ensemble plays this deal, modulo the number of members.
    /// The members take turns so that a study can tell one member's habits from facts of the game.
    pub(super) fn member(&self, deal: Deal) -> u64 {
        deal.index.wrapping_add(self.repeat)
    }
}
