//! One member while it learns.

use std::marker::PhantomData;

use super::checkpoint::{Stored, Tape, misfit};
use super::excursion::Excursion;
use super::learner::Learner;
use super::self_play::Playout;
use super::trace::{Position, Trace};
use super::{Curve, Start, Training};
use crate::Error;
use crate::agent::net::Net;
use crate::agent::{Lean, Learnable, Recipe, mark_as_learned, unfamiliar_inputs};
use crate::chance::random::Deal;
use crate::cpu::{Cpu, CpuPath, CpuTask};

/// How far a position's target goes by what really followed, and not by the next estimate.
const LAMBDA: f32 = 0.7;
const CURVE_POINTS: u64 = 20;

pub struct Student {
    /// That of its deals.
    pub seed: u64,
    /// The integer weights that play. They catch up with the learners after each round.
    pub net: Net,
    /// One for each bank.
    learners: Vec<Learner>,
    /// One for each bank, while it plays an edit of its pack.
    excursions: Vec<Excursion>,
    curve: Curve,
    /// Its scores since the last point of the curve: their sum, and their number.
    recent: (i64, u32),
}

impl Student {
    pub fn new<G: Learnable>(training: &Training<G>, member: usize) -> Self {
        let seed = training.seed_of(member);
        let stream = &mut Deal { seed, index: 0 }.world();
        let (net, learners) = match training.start {
            Start::Nothing => (
                Net::zero::<G>(G::FAMILIES.len()),
                (0..G::BANKS).map(|_| Learner::random::<G>(stream)).collect(),
            ),
            Start::From(nets) => {
                let net = &nets[member];
                let onward = |bank| {
                    let mut learner = Learner::onward::<G>(bank, stream);
                    learner.boost(unfamiliar_inputs::<G>(&net.unfamiliar));
                    learner
                };
                (net.clone(), net.banks.iter().map(onward).collect())
            }
        };
        let net = Net { stretch: training.stretch, ..net };
        Self { seed, net, learners, excursions: Vec::new(), curve: Vec::new(), recent: (0, 0) }
    }

    /// Writes itself to a checkpoint, or reads there what it has learned since it was new.
    pub fn exchange<G: Learnable>(&mut self, tape: &mut Tape) -> Result<(), Error> {
        let mut points = self.curve.len() as u64;
        points.exchange(tape)?;
        if points > CURVE_POINTS {
            return Err(misfit());
        }
        self.curve.resize(points as usize, (0, 0.0));
        self.curve.exchange(tape)?;
        self.recent.exchange(tape)?;
        for (learner, bank) in self.learners.iter_mut().zip(&mut self.net.banks) {
            learner.exchange::<G>(bank, tape)?;
        }
        Ok(())
    }

    /// Fits itself to an edit of its pack.
    pub fn set_out<G: Learnable>(&mut self, recipes: &[Recipe]) {
        let begin = |learner| Excursion::begin::<G>(learner, recipes);
        self.excursions = self.learners.iter_mut().map(begin).collect();
        self.learn::<G>([].iter(), 0.0);
    }

    pub fn come_home<G: Learnable>(&mut self, recipes: &[Recipe]) {
        for (excursion, learner) in self.excursions.drain(..).zip(&mut self.learners) {
            excursion.end::<G>(learner, recipes);
        }
        self.learn::<G>([].iter(), 0.0);
    }

    /// Learns from some games, and then brings its integer weights up to date.
    pub fn learn<'a, G: Learnable>(
        &mut self,
        playouts: impl Iterator<Item = &'a Playout>,
        rate: f32,
    ) {
        let games = playouts.flat_map(|playout| &playout.seats).collect();
        CpuPath::chosen().run(Learning::<G> { student: self, games, rate, rules: PhantomData });
    }

    /// Adds its own games to its curve. They begin with number `first` of so many in all.
    pub fn note_scores(&mut self, playouts: &[Playout], first: u64, all_games: u64) {
        let points_after = |games: u64| games * CURVE_POINTS / all_games;
        for (index, playout) in (first..).zip(playouts) {
            let (sum, count) = &mut self.recent;
            *sum += playout.seats.iter().map(|seat| i64::from(seat.score)).sum::<i64>();
            *count += playout.seats.len() as u32;
            if points_after(index + 1) > points_after(index) {
                self.curve.push((index + 1, *sum as f64 / f64::from(*count)));
                self.recent = (0, 0);
            }
        }
    }

    /// A component that no input has shown, such as a banned tile, stays unfamiliar.
    pub fn grow_familiar<G: Learnable>(&mut self) {
        if self.net.unfamiliar.iter().any(|&places| places != 0) {
            for learner in &self.learners {
                mark_as_learned::<G>(&mut self.net.unfamiliar, &learner.inputs_learned::<G>());
            }
        }
    }

    pub fn finish<G: Learnable>(mut self, lean: Option<&Lean>) -> (Net, Curve) {
        self.net.lean = lean.cloned();
        self.grow_familiar::<G>();
        (self.net, self.curve)
    }
}

/// [`Student::learn`], to run on the CPU's fastest path.
struct Learning<'a, G> {
    student: &'a mut Student,
    games: Vec<&'a Trace>,
    rate: f32,
    rules: PhantomData<G>,
}

impl<G: Learnable> CpuTask for Learning<'_, G> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        let Student { learners, net, .. } = self.student;
        for game in self.games {
            learn_from::<G>(learners, game, self.rate, cpu);
        }
        for (learner, bank) in learners.iter_mut().zip(&mut net.banks) {
            learner.write_to::<G>(bank);
        }
    }
}

/// Learns from what one seat saw in one game, going backwards from its end.
#[inline(always)]
fn learn_from<G: Learnable>(learners: &mut [Learner], game: &Trace, rate: f32, cpu: impl Cpu) {
    let mut outcome = game.outcome;
    for (Position { bank, head, held, is_cut, .. }, flips) in game.backwards() {
        let learner = &mut learners[bank];
        learner.turn::<G, false>(flips.off, cpu);
        learner.turn::<G, true>(flips.on, cpu);
        let output = learner.learn::<G>(head, (!is_cut).then_some(outcome - held), rate, cpu);
        if !flips.left_on.is_empty() {
            learner.rest::<G>(flips.left_on, cpu);
        }
        let trust = if is_cut { 0.0 } else { LAMBDA };
        outcome = trust * outcome + (1.0 - trust) * (held + output);
    }
}
