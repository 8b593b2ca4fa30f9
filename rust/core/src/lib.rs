//! What all games share: the [`Game`] trait, packs, random streams and the runner.
//! Nothing here knows a particular game.

pub mod agent;
pub mod batch;
pub mod bits;
pub mod conformance;
pub mod cpu;
pub mod deck;
pub mod doc;
pub mod erased;
mod error;
pub mod follow;
mod game;
pub mod hidden;
pub mod measure;
pub mod pack;
pub mod position;
pub mod random;
pub mod runner;
pub mod study;
pub mod train;

pub use error::Error;
pub use game::{
    Action, Chooser, Game, MAX_PLAYERS, MAX_SOURCES, Moves, Numbers, Points, Seat, Sheet, Stock,
    leaders,
};
