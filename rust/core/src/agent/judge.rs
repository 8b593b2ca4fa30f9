//! One member of an ensemble of any version, asked what it expects.

use super::{Ensemble, Greedy, Learnable, Members, Playable, Purpose, Sight, Spec, play};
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

    /// A judge for each member that an agent plays by.
    pub fn all_of(game: &'a G, ensemble: &'a Ensemble, spec: &Spec) -> Vec<Self> {
        let members = spec.member_numbers(ensemble.members.count());
        members.map(|member| Self::new(game, ensemble, member)).collect()
    }

    /// Whether it can judge a position as it stands.
    #[inline(always)]
    pub fn is_settled(&self, game: &G, state: &G::State) -> bool {
        match self {
            Self::Newest(_) => Learnable::is_settled(game, state),
            Self::Version1(_) => version_1::Learnable::is_settled(game, state),
        }
    }

    /// Plays on in a concealed position as well as it can, until that can be judged.
    pub fn settle(&mut self, game: &G, state: &mut G::State, cpu: impl Cpu) {
        // A plan that is left from another position must not be followed here.
        let some_choice = 2;
        match self {
            Self::Newest(greedy) => greedy.drop_plan(),
            Self::Version1(greedy) => greedy.skip(some_choice),
        }
        while !self.is_settled(game, state)
            && let Some(sight) = Sight::of(game, state)
        {
            let step = match self {
                Self::Newest(greedy) => greedy.best(&sight, cpu),
                Self::Version1(greedy) => greedy.best(&sight, cpu),
            };
            play(game, state, step, cpu);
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
