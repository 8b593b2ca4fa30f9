//! Positions and views as JSON. `docs/cave-vs-cave.md` explains every key.
//!
//! A view is a position with `null` for each face-down room and tile. Both players have the same.

mod read;
mod turn;
mod write;

use meeplesim_core::doc::{Fault, Field};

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

/// The one among some numbered things that a field names. It fails if the field names none of them.
fn named_among<N: AsRef<str>>(
    field: &Field,
    numbers: impl Iterator<Item = usize>,
    name: impl Fn(usize) -> N,
) -> Result<usize, Fault> {
    let numbers: Vec<usize> = numbers.collect();
    let names: Vec<N> = numbers.iter().map(|&number| name(number)).collect();
    Ok(numbers[field.one_of(&names)?])
}
