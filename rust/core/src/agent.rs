//! Who plays a seat.

use crate::cpu::Cpu;
use crate::doc::{normalize, suggestion};
use crate::random::Stream;
use crate::{Error, Moves};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agent {
    /// Uniform over the legal steps.
    Random,
    /// Asked through [`crate::runner::Guest`].
    Guest,
}

impl Agent {
    pub fn parse(spec: &str) -> Result<Self, Error> {
        match normalize(spec).as_str() {
            "random" => Ok(Self::Random),
            _ => Err(Error::Input(format!(
                "unknown agent `{spec}`; {}",
                suggestion(spec, &["random"])
            ))),
        }
    }
}

/// What `random` plays. Every loop goes through this, so they all play the same games.
#[inline(always)]
pub fn random_move<M: Moves>(moves: &M, stream: &mut Stream, cpu: impl Cpu) -> M::Move {
    moves.nth(stream.below(moves.count()), cpu)
}

impl std::fmt::Display for Agent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Random => "random",
            Self::Guest => "guest",
        })
    }
}
