//! The learned agents of release 0.1.0, which `version=1` names.
//!
//! **This folder is frozen**, and so is the one of the same name in each game. Stored runs resume
//! through it, stored weights play with it, and newer agents are measured against it. It shares no
//! judging with [`agent`](crate::agent), so that work there cannot change one of its games.

mod greedy;
mod inputs;
mod learner;
mod net;
pub mod search;
mod train;
pub mod weights;

pub use greedy::{Greedy, LONGEST_LINE};
pub use inputs::{Inputs, Learnable, WORDS};
pub use net::Net;
pub use train::Training;
