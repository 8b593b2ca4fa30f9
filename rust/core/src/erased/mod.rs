//! Games, states, batches and jobs behind one type each, for the bindings.
//!
//! The rest of the engine is generic over the game, so that each loop is compiled for its rules.
//! Python cannot be, so each `Any...` trait here hides the game's type, and checks the arguments
//! that come from users. Its one implementation is the generic `Typed...` struct in the same file.
//! A call dispatches once, and the loops inside it stay generic.

mod account;
mod agents;
mod batch;
mod export;
mod game;
mod info;
mod job;
mod registry;
mod state;
mod train;
mod waiting;

use crate::agent::Learnable;
use crate::game::follow::Followable;
use crate::game::picture::Pictured;
use crate::game::tensors::Tensored;

pub use agents::{AgentArg, WeightsInfo};
pub use batch::{AnyBatch, BatchSpec, Masks, Observations};
pub use game::{AnyGame, BenchKernel};
pub use info::Info;
pub use job::{AnyJob, JobSpec};
pub use registry::{Changes, Registration};
pub use state::{AnyState, Outlook, Start};
pub use train::{TrainOutput, TrainSpec, TrialSpec};
pub use waiting::AnyWaiting;

/// All that the engine needs of a registered game. A game has it once it has the traits it names.
pub trait Playable: Learnable + Followable + Pictured + Tensored {}

impl<G: Learnable + Followable + Pictured + Tensored> Playable for G {}
