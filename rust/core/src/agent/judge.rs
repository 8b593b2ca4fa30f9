//! One member of an ensemble of any version, asked what it expects.

use super::{Ensemble, Greedy, Members, Playable, Purpose, Sight};
use crate::cpu::Cpu;
use crate::{Seat, version_1};

/// The values of both versions are in units of [`POINT`](super::net::POINT).
pub enum Judge<'a, G: Playable> {
    Newest(Box<Greedy<'a, G>>),
    Version1(Box<version_1::Greedy<'a, G>>),
}

impl<'a, G: Playable> Judge<'a, G> {
    /// It panics if the ensemble has no such member.
    pub fn new(game: &'a G, ensemble: &'a Ensemble, member: usize) -> Self {
        match &ensemble.members {
            Members::Newest(nets) => {
                let mut greedy = Box::new(Greedy::new(game, &nets[member]));
                greedy.purpose = Purpose::Thorough;
                Self::Newest(greedy)
            }
            Members::Version1(nets) => {
                Self::Version1(Box::new(version_1::Greedy::new(game, &nets[member])))
            }
        }
    }

    /// The final score that a seat can expect in a concealed position.
    #[inline(always)]
    pub fn expected(&mut self, state: &G::State, seat: Seat, cpu: impl Cpu) -> i64 {
        match self {
            Self::Newest(greedy) => greedy.expected(state, seat, cpu),
            Self::Version1(greedy) => greedy.expected(state, seat, cpu),
        }
    }

    /// After one legal move, finished in the best way: the mover's expected score, and its margin.
    pub fn outlook(&mut self, sight: &Sight<G>, step: G::Move, cpu: impl Cpu) -> [i64; 2] {
        match self {
            Self::Newest(greedy) => greedy.outlook(sight, step, cpu),
            Self::Version1(greedy) => greedy.outlook(sight, step, cpu),
        }
    }
}
