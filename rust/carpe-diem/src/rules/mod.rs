//! The state and the rules.

mod bans;
mod cards;
pub mod features;
pub mod fountains;
mod goals;
pub mod hidden;
pub mod movement;
mod moves;
pub mod placing;
mod play;
pub mod rewards;
pub mod ring;
pub mod scoring;
mod setup;
pub mod state;
pub mod track;
