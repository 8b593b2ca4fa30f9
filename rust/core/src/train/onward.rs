//! Training onward from networks that play already. It never gives back one that is clearly weaker.

use std::ops::RangeInclusive;

use super::{Duel, DuelDeal, Start, Trained, Training};
use crate::Error;
use crate::agent::net::{Net, POINT, rounded_scale};
use crate::agent::{Greedy, Learnable, Sight, play};
use crate::chance::random::{Deal, absorb};
use crate::cpu::{Cpu, CpuTask};

/// A member's match has one game for so many that it has played in training, within these bounds.
const TRAINING_A_MATCH_GAME: u64 = 2;
const MATCH_GAMES: RangeInclusive<u64> = 64..=1000;
/// A member is clearly weaker if it is behind by so many standard errors.
const CLEARLY: f64 = 2.5;
/// A match is played in so many parts, and ends after one that leaves a lead of so many errors.
const PARTS: u64 = 8;
const DECIDED: f64 = 6.0;

/// How a trained network fared against its start.
#[derive(Clone, Copy, Default)]
pub struct MatchResult {
    pub games: u64,
    /// Its mean lead in points, and the standard error of that.
    pub lead: f64,
    pub error: f64,
    pub win_share: f64,
}

impl MatchResult {
    fn of(deals: &[DuelDeal], games: u64) -> Self {
        let count = deals.len() as f64;
        let mean = |value: &dyn Fn(&DuelDeal) -> f64| deals.iter().map(value).sum::<f64>() / count;
        let lead = mean(&|deal| deal.lead);
        let variance = mean(&|deal| (deal.lead - lead) * (deal.lead - lead));
        let error = (variance / (count - 1.0)).sqrt();
        Self { games, lead, error, win_share: mean(&|deal| deal.win_share) }
    }

    /// Whether the trained network is kept. If not, its start is kept in its place.
    ///
    /// A match cannot see what learning a single component has gained, so a draw is enough.
    pub fn is_kept(&self) -> bool {
        self.lead + CLEARLY * self.error >= 0.0
    }
}

impl<G: Learnable> Training<'_, G> {
    /// [`Training::run`], and then a match of each member against its start, if it has one.
    ///
    /// Members that learn a lean play no match, since they are not meant to be the stronger.
    pub fn run_with_matches(&self) -> Result<(Trained, Vec<MatchResult>), Error> {
        let mut trained = self.run()?;
        let (Start::From(starts), None, None) = (self.start, self.lean, &trained.checkpoint) else {
            return Ok((trained, Vec::new()));
        };
        let mut results = Vec::new();
        for (member, net) in self.members.clone().zip(&mut trained.nets) {
            let result = self.play_match(member, net, &starts[member])?;
            if !result.is_kept() {
                net.clone_from(&starts[member]);
            }
            results.push(result);
        }
        Ok((trained, results))
    }

    fn play_match(
        &self,
        member: usize,
        challenger: &Net,
        holder: &Net,
    ) -> Result<MatchResult, Error> {
        let Self { setups, control, .. } = *self;
        let wanted =
            (self.games / TRAINING_A_MATCH_GAME).clamp(*MATCH_GAMES.start(), *MATCH_GAMES.end());
        let seed = absorb(self.seed_of(member), u64::from_le_bytes(*b"thematch"));
        let mut deals = Vec::new();
        let mut result = MatchResult::default();
        for part in 0..PARTS {
            let mut games = result.games;
            for game in setups {
                let games_a_deal = game.players().max(2) as u64;
                let count = wanted.div_ceil(PARTS * games_a_deal * setups.len() as u64);
                let its_deals = part * count..(part + 1) * count;
                let duel = Duel {
                    game,
                    challenger,
                    holder,
                    forced: None,
                    seed,
                    deals: its_deals,
                    control,
                };
                deals.extend(duel.play(self.threads)?);
                games += count * games_a_deal;
            }
            result = MatchResult::of(&deals, games);
            if games >= *MATCH_GAMES.start() && result.lead.abs() > DECIDED * result.error {
                break;
            }
        }
        Ok(result)
    }
}

/// Finds the [`Net::stretch`] for a game: how many times more points come of it than a shipped
/// network expects. Learning is slow and unsteady if its targets are far from the usual size.
pub struct Stretch<'a, G> {
    pub game: &'a G,
    pub shipped: &'a Net,
}

impl<G: Learnable> CpuTask for Stretch<'_, G> {
    type Output = f32;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> f32 {
        const GAMES: u64 = 16;
        /// Learning copes well with targets that are off by no more than this.
        const HARMLESS: RangeInclusive<f32> = 0.5..=2.0;

        let Self { game, shipped } = self;
        let mut expected = 0;
        let mut gained = 0;
        for index in 0..GAMES {
            let mut greedy = Greedy::new(game, shipped);
            let mut state = game.deal(Deal { seed: u64::from_le_bytes(*b"stretch."), index });
            let score = |state: &G::State| i64::from(game.scores(state)[0]) * POINT;
            let held = score(&state);
            let mut seen = state;
            game.conceal(&mut seen, 0);
            expected += greedy.expected(&seen, 0, cpu) - held;
            while let Some(sight) = Sight::of(game, &state) {
                let step = greedy.best(&sight, cpu);
                play(game, &mut state, step, cpu);
            }
            gained += score(&state) - held;
        }
        let ratio = gained.abs() as f32 / expected.abs().max(POINT) as f32;
        if HARMLESS.contains(&ratio) { 1.0 } else { rounded_scale(ratio) }
    }
}
