//! Positions and views as JSON.

mod read;
mod turn;
mod write;

pub use read::read;
pub use write::write;

pub const KEYS: &[&str] = &[
    "round",
    "turns_taken",
    "tiles",
    "display",
    "pile",
    "boxed",
    "wall_supply",
    "players",
    "turn",
];
