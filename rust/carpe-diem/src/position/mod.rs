//! Positions and views as JSON.

mod clock;
mod player;
mod read;
mod write;

pub use read::read;
pub use write::write;

use crate::rules::Entry;
use crate::state::{Step, Waiting};

pub const KEYS: &[&str] = &[
    "phase",
    "turns_taken",
    "spaces",
    "side_row",
    "stacks",
    "discarded",
    "grid",
    "spots_taken",
    "fountain_deck",
    "track_order",
    "players",
    "turn",
    "scoring",
];

const TURN_STEPS: [(&str, Step); 3] =
    [("place", Step::Place), ("return", Step::Return), ("take side", Step::TakeSide)];
const WAITING: [(&str, Waiting); 2] =
    [("merchant", Waiting::Merchant), ("craftsman", Waiting::Craftsman)];

fn census<T>(entries: &[Entry<T>]) -> meeplesim_core::position::Census<'_> {
    meeplesim_core::position::Census::new(
        entries.iter().map(|entry| (entry.id.as_str(), entry.copies)),
    )
}
