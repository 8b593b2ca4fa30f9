//! Who plays a seat. Every built-in agent decides from a [`Sight`] and its own stream alone.

mod greedy;
mod inputs;
mod mcts;
pub mod net;
mod search;
mod sight;
mod spec;
mod weights;

use std::sync::Arc;

use crate::cpu::Cpu;
use crate::random::Stream;
use crate::{Error, Moves};

pub use greedy::{Greedy, LONGEST_LINE};
pub use inputs::{Inputs, Learnable, MoveList, WORDS, gauge, one_of};
pub use sight::Sight;
pub use spec::{CERTAIN, Kind, Spec};
pub use weights::{Ensemble, MAX_MEMBERS};

/// AgentArg now and then during long thinking; an error ends it.
pub type Proceed<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

#[derive(Clone, Debug)]
pub enum Agent {
    /// With its ensemble, if the spec is a learned one.
    BuiltIn(Spec, Option<Arc<Ensemble>>),
    /// AgentArg through [`crate::runner::External`].
    External,
}

impl Agent {
    pub const RANDOM: Self =
        Self::BuiltIn(Spec { kind: Kind::Random, explore: 0, member: None, weights: None }, None);

    pub fn is_random(&self) -> bool {
        matches!(self, Self::BuiltIn(Spec { kind: Kind::Random, .. }, _))
    }
}

/// What `random` plays. Every loop goes through this, so they all play the same games.
#[inline(always)]
pub fn random_move<M: Moves>(moves: &M, stream: &mut Stream, cpu: impl Cpu) -> M::Move {
    moves.nth(stream.below(moves.count()), cpu)
}

/// A built-in agent in one seat of one game.
pub struct Player<'a, G: Learnable> {
    game: &'a G,
    spec: &'a Spec,
    /// The members that it may ask, and the one that it plays by.
    learned: Option<(&'a [net::Net], Greedy<'a, G>)>,
    stream: Stream,
}

impl<'a, G: Learnable> Player<'a, G> {
    /// It plays by the `member`-th member, counting round and round, unless the spec names one.
    pub fn new(
        game: &'a G,
        spec: &'a Spec,
        ensemble: Option<&'a Ensemble>,
        member: u64,
        stream: Stream,
    ) -> Self {
        let learned = ensemble.map(|ensemble| {
            let members = spec
                .member
                .map_or(&ensemble.members[..], |member| &ensemble.members[member..=member]);
            (members, Greedy::new(game, &members[(member % members.len() as u64) as usize]))
        });
        Self { game, spec, learned, stream }
    }

    pub fn into_stream(self) -> Stream {
        self.stream
    }

    #[inline(always)]
    pub fn choose(
        &mut self,
        sight: &Sight<G>,
        cpu: impl Cpu,
        proceed: Proceed,
    ) -> Result<G::Move, Error> {
        let (moves, stream) = (sight.moves(), &mut self.stream);
        let thinks = self.spec.kind != Kind::Random
            && moves.count() > 1
            && (self.spec.explore == 0 || stream.below(CERTAIN) >= self.spec.explore);
        match (self.spec.kind, &mut self.learned) {
            (Kind::Greedy, Some((_, greedy))) if thinks => Ok(greedy.best(sight, cpu)),
            (Kind::Search(budget), Some((members, greedy))) if thinks => {
                search::choose(greedy, members, sight, budget, stream, cpu, proceed)
            }
            (Kind::Mcts(playouts), _) if thinks => {
                mcts::choose(self.game, sight, playouts, stream, cpu, proceed)
            }
            (_, learned) => {
                learned.iter_mut().for_each(|(_, greedy)| greedy.skip(moves.count()));
                Ok(random_move(&moves, stream, cpu))
            }
        }
    }
}
