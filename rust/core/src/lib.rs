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
pub mod index;
pub mod measure;
pub mod pack;
pub mod picture;
pub mod position;
pub mod random;
pub mod runner;
mod set;
pub mod study;
pub mod train;

pub use error::Error;
pub use game::{
    Action, Chooser, Game, MAX_PLAYERS, MAX_POINT_SOURCES, Moves, Numbers, ObservationWriter,
    Points, Seat, Stock, leaders,
};
