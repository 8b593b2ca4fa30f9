//! Who plays a seat.
//!
//! A [`Spec`] is an agent as the user names it. An [`Agent`] is a spec with its weights loaded, and
//! a [`Player`] is such an agent at work in one seat of one game.
//!
//! Every built-in agent decides from a [`Sight`] and its own random stream alone, so none can see
//! what is hidden. `greedy` and `search` are the *learned* agents: they judge positions with the
//! networks of an [`Ensemble`], whose inputs a game supplies through [`Learnable`].

mod greedy;
mod inputs;
mod mcts;
pub mod net;
mod player;
mod search;
mod sight;
mod spec;
mod weights;

use std::sync::Arc;

use crate::cpu::Cpu;
use crate::random::Stream;
use crate::{Error, Moves};

pub use greedy::{Greedy, LONGEST_LINE};
pub use inputs::{Inputs, Learnable, MAX_LISTED_MOVES, MoveList, WORDS, gauge, one_of};
pub use player::Player;
pub use sight::Sight;
pub use spec::{CERTAIN, Kind, Spec};
pub use weights::{Ensemble, MAX_MEMBERS};

/// A check that an agent makes now and then while it thinks. An error ends the thinking.
pub type Proceed<'a> = &'a mut dyn FnMut() -> Result<(), Error>;

/// What plays one seat of a job.
#[derive(Clone, Debug)]
pub enum Agent {
    /// One of the engine's own agents. It has an ensemble exactly if it is a learned one.
    BuiltIn(Spec, Option<Arc<Ensemble>>),
    /// The seat is played from outside the engine: through an
    /// [`External`](crate::runner::External) in a run, and by the caller in a batch.
    External,
}

impl Agent {
    /// The agent that makes every legal step with the same chance.
    pub const RANDOM: Self =
        Self::BuiltIn(Spec { kind: Kind::Random, explore: 0, member: None, weights: None }, None);

    /// Whether this is the built-in agent `random`.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::BuiltIn(Spec { kind: Kind::Random, .. }, _))
    }

    /// Whether the seat is played from outside the engine.
    pub fn is_external(&self) -> bool {
        matches!(self, Self::External)
    }
}

/// Draws one of the moves, which must not be empty, each with the same chance.
/// Every loop draws its random steps here, so that all loops play the same games.
#[inline(always)]
pub fn random_move<M: Moves>(moves: &M, stream: &mut Stream, cpu: impl Cpu) -> M::Move {
    moves.nth(stream.below(moves.count()), cpu)
}
