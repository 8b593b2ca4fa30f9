//! Learning an evaluator by self-play: TD(λ) on the settled positions after each step.

use super::learner::Learner;
use super::net::{Bank, Net};
use super::{Greedy, Inputs, Learnable};
use crate::agent::{CERTAIN, Sight, random_move};
use crate::cpu::{Cpu, CpuTask};
use crate::random::{Deal, Stream, absorb};
use crate::runner::Control;
use crate::{Error, MAX_PLAYERS};

const LAMBDA: f32 = 0.75;
/// The learning rate and the chance of a random step, from the first game to the last.
const RATE: [f64; 2] = [1.0, 0.03];
const EXPLORE: [f64; 2] = [0.02, 0.0015];
/// Training onward joins those schedules this far along.
const ONWARD: f64 = 0.4;
/// Games between two updates of the integer weights that play.
const REFRESH: u64 = 8;
/// A step hardly changes what the other seats see, so they learn from one step in this many.
const ONLOOKERS: u32 = 4;
const CURVE_POINTS: u64 = 20;

/// One member's training.
pub struct Training<'a, G> {
    /// One for each number of players; games go through them in turn.
    pub setups: &'a [G],
    pub games: u64,
    pub seed: u64,
    pub member: u64,
    pub from: Option<&'a Net>,
    pub control: &'a Control,
}

pub struct Trained {
    pub net: Net,
    /// For each stretch of games: the games played by its end, and the mean score in it.
    pub curve: Vec<(u64, f64)>,
}

/// What one seat saw after a step.
struct Sample {
    inputs: Inputs,
    held: i32,
    /// A random step came next, so what followed says nothing about this position.
    cut: bool,
}

impl<G: Learnable> CpuTask for Training<'_, G> {
    type Output = Result<Trained, Error>;

    #[inline(always)]
    fn run(self, cpu: impl Cpu) -> Self::Output {
        // Hashed, so that no run of `simulate` or `arena` meets these deals.
        let seed = absorb(absorb(self.seed, u64::from_le_bytes(*b"training")), self.member);
        let mut learner = match self.from {
            Some(net) => Learner::from_net(net),
            None => Learner::random(G::BANKS, &mut Deal { seed, index: 0 }.world()),
        };
        let (mut net, mut curve) = (Net(vec![Bank::default(); G::BANKS]), Vec::new());
        let (mut samples, mut active) = (<[Vec<Sample>; MAX_PLAYERS]>::default(), Vec::new());
        let (mut points, mut seats) = (0i64, 0);
        let begun = if self.from.is_some() { ONWARD } else { 0.0 };
        for index in 0..self.games {
            self.control.proceed()?;
            if index % REFRESH == 0 {
                learner.write_to(&mut net);
            }
            let along = begun + (1.0 - begun) * index as f64 / self.games as f64;
            let falling = |[first, last]: [f64; 2]| first * libm::pow(last / first, along);
            let (game, deal) =
                (&self.setups[index as usize % self.setups.len()], Deal { seed, index });
            let explore = (falling(EXPLORE) * f64::from(CERTAIN)) as u32;
            let end = self_play(
                game,
                &net,
                game.deal(deal),
                explore,
                &mut deal.agent(0),
                &mut samples,
                cpu,
            );
            let rate = falling(RATE) as f32;
            for (samples, score) in samples.iter_mut().zip(game.scores(&end)) {
                let mut outcome = score as f32;
                for sample in samples.drain(..).rev() {
                    let held = sample.held as f32;
                    let expected = held
                        + learner.learn(
                            &sample.inputs,
                            (!sample.cut).then_some(outcome - held),
                            rate,
                            &mut active,
                            cpu,
                        );
                    outcome = if sample.cut {
                        expected
                    } else {
                        LAMBDA * outcome + (1.0 - LAMBDA) * expected
                    };
                }
                (points, seats) = (points + i64::from(score), seats + 1);
            }
            if (index + 1) * CURVE_POINTS / self.games > index * CURVE_POINTS / self.games {
                curve.push((index + 1, points as f64 / f64::from(seats)));
                (points, seats) = (0, 0);
            }
            self.control.finish(1);
        }
        learner.write_to(&mut net);
        Ok(Trained { net, curve })
    }
}

/// Plays one game, and notes each seat's inputs just as the mover saw them when choosing.
#[inline(always)]
fn self_play<G: Learnable>(
    game: &G,
    net: &Net,
    mut state: G::State,
    explore: u32,
    stream: &mut Stream,
    samples: &mut [Vec<Sample>; MAX_PLAYERS],
    cpu: impl Cpu,
) -> G::State {
    let (mut greedy, mut memo) = (Greedy::new(game, net), G::Memo::default());
    while let Some(sight) = Sight::of(game, &state) {
        let step = if stream.below(CERTAIN) < explore {
            samples
                .iter_mut()
                .filter_map(|samples| samples.last_mut())
                .for_each(|last| last.cut = true);
            greedy.skip(0);
            random_move(&sight.moves(), stream, cpu)
        } else {
            greedy.best(&sight, cpu)
        };
        let mut after = sight.concealed();
        game.play(&mut after, step);
        if game.is_settled(&after) && game.current_player(&after).is_some() {
            for (seat, samples) in samples[..game.players()].iter_mut().enumerate() {
                if seat != sight.seat() && stream.below(ONLOOKERS) != 0 {
                    continue;
                }
                let (inputs, held) = game.inputs(&after, seat, &mut memo);
                if samples.last().is_none_or(|last| last.inputs != inputs) {
                    samples.push(Sample { inputs, held, cut: false });
                }
            }
        }
        game.play(&mut state, step);
    }
    state
}
