//! A short match between two networks, by which training proves itself.

use std::ops::Range;

use super::forcing::Forcing;
use crate::agent::net::Net;
use crate::agent::{Greedy, Learnable, Sight, play};
use crate::chance::random::Deal;
use crate::cpu::{Cpu, CpuPath, CpuTask};
use crate::runner::{Control, for_each_at_once};
use crate::{Error, Seat, win_share};

/// The challenger plays each deal in every seat, and the holder plays all other seats.
/// In a solo game each of them plays each deal, and the higher score wins.
pub struct Duel<'a, G> {
    pub game: &'a G,
    pub challenger: &'a Net,
    pub holder: &'a Net,
    /// A component that the challenger is made to use whenever it can.
    pub forced: Option<usize>,
    pub seed: u64,
    pub deals: Range<u64>,
    pub control: &'a Control,
}

/// How the challenger fared in one deal. Each number is the mean over its seats.
#[derive(Clone, Copy, Default)]
pub struct DuelDeal {
    /// Its score, less the mean of the holder's.
    pub lead: f64,
    /// Its share of the win.
    pub win_share: f64,
    /// The share of its games in which it picked the forced component.
    pub use_share: f64,
}

/// The task of playing the deal with this index.
struct OneDeal<'a, G>(&'a Duel<'a, G>, u64);

impl<G: Learnable> CpuTask for OneDeal<'_, G> {
    type Output = DuelDeal;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> DuelDeal {
        let Self(duel, index) = self;
        duel.play_deal(Deal { seed: duel.seed, index }, cpu)
    }
}

impl<G: Learnable> Duel<'_, G> {
    /// Gives its deals in order. It fails if its control stops it.
    pub fn play(&self, threads: usize) -> Result<Vec<DuelDeal>, Error> {
        let mut deals: Vec<_> = self.deals.clone().map(|_| DuelDeal::default()).collect();
        for_each_at_once(&mut deals, threads, |place, deal| {
            if self.control.proceed().is_ok() {
                *deal = CpuPath::chosen().run(OneDeal(self, self.deals.start + place as u64));
            }
        });
        self.control.proceed().map(|()| deals)
    }

    fn play_deal(&self, deal: Deal, cpu: impl Cpu) -> DuelDeal {
        let players = self.game.players();
        let seats = players as f64;
        let mut result = DuelDeal::default();
        for seat in 0..players {
            let (end, was_used) = self.play_game(deal, Some(seat), cpu);
            let scores = self.game.scores(&end);
            let own = f64::from(scores[seat]);
            let (rivals, share) = if players == 1 {
                let (holders_end, _) = self.play_game(deal, None, cpu);
                let rival = f64::from(self.game.scores(&holders_end)[0]);
                (rival, if own == rival { 0.5 } else { f64::from(own > rival) })
            } else {
                let all: f64 = scores.iter().copied().map(f64::from).sum();
                ((all - own) / (seats - 1.0), win_share(self.game.winners(&end, &scores), seat))
            };
            result.lead += (own - rivals) / seats;
            result.win_share += share / seats;
            result.use_share += f64::from(was_used) / seats;
        }
        result
    }

    /// Returns the end of the game, and whether the challenger picked the forced component in it.
    fn play_game(&self, deal: Deal, challenger: Option<Seat>, cpu: impl Cpu) -> (G::State, bool) {
        let game = self.game;
        let mut sides = [self.holder, self.challenger].map(|net| Greedy::new(game, net));
        let mut forcing = self.forced.map(Forcing::new);
        let mut was_used = false;
        let mut state = game.deal(deal);
        while let Some(sight) = Sight::of(game, &state) {
            let challenges = Some(sight.seat()) == challenger;
            let greedy = &mut sides[usize::from(challenges)];
            let mut forced_step = None;
            if let Some(forcing) = forcing.as_mut().filter(|_| challenges) {
                forced_step = forcing.step(greedy, &sight, cpu);
                was_used |=
                    forced_step.is_some_and(|step| forcing.is_picked_by(game, &state, step));
            }
            if forced_step.is_some() {
                greedy.drop_plan();
            }
            let step = forced_step.unwrap_or_else(|| greedy.best(&sight, cpu));
            play(game, &mut state, step, cpu);
        }
        (state, was_used)
    }
}
