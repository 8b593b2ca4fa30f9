//! What the learned agents see of a position, and which steps they try.

mod inputs;
mod promising;
