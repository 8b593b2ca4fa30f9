//! What leaves the engine, and what it reads back. No rule is decided here.
//!
//! Users store action ids, observations and positions, so their layouts are promised not to change.

pub mod actions;
pub mod bounds;
mod earnings;
pub mod entries;
mod events;
pub mod extras;
mod follow;
mod fountain_trail;
pub mod observation;
mod picture;
pub mod position;
mod tensors;
mod words;
