//! Who plays a seat.
//!
//! A [`Spec`] is an agent as the user names it. An [`Agent`] is a spec with its weights loaded, and
//! a [`Player`] is such an agent at work in one seat of one game.
//!
//! Every built-in agent decides from a [`Sight`] and its own random stream alone, so none can see
//! what is hidden. All but `random` and `mcts` are *learned* agents: they judge positions with the
//! networks of an [`Ensemble`], whose inputs a game supplies through [`Learnable`].

pub mod asking;
mod counts;
mod ending;
mod families;
mod fields;
mod foresight;
pub mod format_1_weights;
mod greedy;
mod lean;
mod learnable;
mod mcts;
pub mod net;
mod player;
pub mod search;
mod sight;
mod spec;
mod weights;

use std::sync::Arc;

use crate::chance::random::Stream;
use crate::cpu::Cpu;
use crate::{Error, Game, Moves};

pub use counts::{CountGauges, LEVELS, Reading};
pub use ending::Ending;
pub use families::{ComponentTraits, Family, Places, Traits};
pub(crate) use families::{Recipe, mark_as_learned, recipes, row_count, unfamiliar_inputs};
pub use fields::{BitField, WORD, gauge, lay_out, one_of};
pub use foresight::{Foreseeable, MAX_LISTED_MOVES, MoveList};
pub use greedy::{Greedy, LONGEST_LINE};
pub use lean::Lean;
pub use learnable::{Inputs, Learnable, Purpose, Tuning, Words};
pub use net::rounded_scale;
pub use player::Player;
pub use sight::Sight;
pub use spec::{Algorithm, CERTAIN, Spec};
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
    pub const RANDOM: Self = Self::BuiltIn(Spec::plain(Algorithm::Random), None);

    /// The built-in agent that a spec such as `search:200` names, with the shipped weights.
    ///
    /// It fails for a spec that cannot be read, or that asks for other weights.
    pub fn named<G: Learnable>(game: &G, spec: &str) -> Result<Self, Error> {
        let spec = Spec::parse(spec)?;
        let ensemble = spec.is_learned().then(|| Ensemble::shipped(game)).transpose()?;
        let members = ensemble.as_ref().map_or(0, |ensemble| ensemble.members.len());
        if spec.adapt || spec.weights.is_some() || spec.member.is_some_and(|it| it >= members) {
            return Err(Error::Input(format!("the shipped weights cannot play `{spec}`")));
        }
        Ok(Self::BuiltIn(spec, ensemble.map(Arc::new)))
    }

    /// Whether it is a built-in agent other than `random`. Only those take noticeable time.
    pub fn thinks(&self) -> bool {
        !self.is_random() && !self.is_external()
    }

    /// Whether this is the built-in agent `random`.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::BuiltIn(Spec { algorithm: Algorithm::Random, .. }, _))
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

/// Draws a value from 0 to below `width`, evenly.
#[inline(always)]
pub fn draw_value(stream: &mut Stream, width: i64) -> i64 {
    const STEPS: u32 = 1 << 12;

    i64::from(stream.below(STEPS)) * width / i64::from(STEPS)
}

/// [`Game::play`] as a call. Beside judging a position it costs next to nothing, and a copy of all
/// the rules in each caller would take minutes to compile.
#[inline(never)]
pub(crate) fn play<G: Game>(game: &G, state: &mut G::State, step: G::Move, cpu: impl Cpu) {
    cpu.enabled(
        #[inline(always)]
        || game.play(state, step),
    );
}
