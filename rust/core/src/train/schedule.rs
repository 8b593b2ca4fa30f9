//! How fast a member learns, how much it explores and how far it leans, from its first game to its
//! last.

use crate::agent::net::Net;
use crate::agent::{CERTAIN, Lean};

/// What a member knows before its first game.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Nothing,
    /// By the number of the member: a network that is fitted to the rules.
    From(&'a [Net]),
}

// In both methods, `along` is the share of the games that are played.
impl Start<'_> {
    /// The share of its error that one step of learning corrects, if it learns from so many games.
    pub(super) fn rate(self, along: f64, games: u64) -> f32 {
        const LAST: f64 = 0.002;
        /// With fewer games than this, a network has no time to settle after the largest steps.
        const AMPLE_GAMES: f64 = 30_000.0;
        const FASTEST: f64 = 0.8;

        // A network that knows much would lose more by large steps than it could gain.
        let first = match self {
            Self::Nothing => 0.5,
            Self::From(nets) => {
                let usual = 0.25 * (games as f64 / AMPLE_GAMES).min(1.0).sqrt();
                (usual * novelty(&nets[0])).min(FASTEST)
            }
        };
        let left = 1.0 - along;
        (LAST + first * left * left.sqrt()) as f32
    }

    /// The chance of a random step, out of [`CERTAIN`].
    pub(super) fn chance_of_random_step(self, along: f64) -> u32 {
        const LAST: f64 = 0.0015;

        let first = match self {
            Self::Nothing => 0.01,
            Self::From(_) => 0.003,
        };
        (first * libm::pow(LAST / first, along) * f64::from(CERTAIN)) as u32
    }
}

/// How many times faster a network learns a pack in which so much is new to it.
///
/// One that still knew the old pack well would do without the new components too easily, and a
/// study would find them too weak.
fn novelty(net: &Net) -> f64 {
    const MOST: u32 = 16;

    let unfamiliar: u32 = net.unfamiliar.iter().map(|places| places.count_ones()).sum();
    f64::from(unfamiliar.clamp(1, MOST)).sqrt()
}

/// A lean whose bonus fades. A large one at first takes a member away from its habits.
pub struct Fading {
    pub first_bonus: i32,
    /// The lean that the member ends with, and keeps.
    pub last: Lean,
}

impl Fading {
    /// The lean once the share `along` of the games is played.
    pub(super) fn at(&self, along: f64) -> Lean {
        /// The rest of the games let the network settle on the last bonus.
        const END_OF_FADING: f64 = 0.5;

        let left = (1.0 - along / END_OF_FADING).max(0.0);
        let mut lean = self.last.clone();
        lean.bonus += (left * (f64::from(self.first_bonus) - f64::from(lean.bonus))) as i32;
        lean
    }
}
