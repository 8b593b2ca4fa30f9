//! What the agents of version 1 see of a position, and which steps they try. It is frozen: see
//! [`meeplesim_core::version_1`].

mod inputs;
mod promising;
