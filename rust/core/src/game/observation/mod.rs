//! Observations: what one player knows, as a flat row of whole numbers for reinforcement learning.

mod bounds;
mod numbers;

use std::fmt::{Arguments, Display};

use crate::chance::random::Deal;

pub use bounds::Bounds;
pub use numbers::{Dtype, Numbers};

/// Receives an observation from [`Game::observe`](crate::Game::observe), entry by entry.
///
/// A game gives each entry's name and bounds together with its value. One writer keeps the names,
/// another the bounds and a third the values, so the lists cannot disagree. A name is formatted only
/// if the writer uses it, and costs nothing otherwise.
pub trait ObservationWriter {
    /// Writes one entry. The bounds must hold in every game that begins with a deal.
    fn put(&mut self, name: Arguments<'_>, value: i32, bounds: Bounds);

    /// Writes one entry that is 1 for true and 0 for false.
    #[inline(always)]
    fn flag(&mut self, name: Arguments<'_>, value: bool) {
        self.put(name, i32::from(value), Bounds::FLAG);
    }

    /// Writes an entry named `NAME.KEY` for each key. The bounds must hold in every position.
    ///
    /// A game can prepare the values when it compiles its pack, which leaves only a copy to make.
    #[inline(always)]
    fn put_all<const N: usize>(
        &mut self,
        name: Arguments<'_>,
        keys: &[&str; N],
        values: &[i16; N],
        bounds: &[Bounds; N],
    ) {
        for ((key, &value), &bounds) in keys.iter().zip(values).zip(bounds) {
            self.put(format_args!("{name}.{key}"), value.into(), bounds);
        }
    }

    /// Promises that at least so many entries follow, so that one bounds check can serve them all.
    /// A writer may panic if it has less room.
    #[inline(always)]
    fn expect(&self, _entries: usize) {}

    /// Writes an entry for each value. The bounds must hold in every position.
    /// `describe` gets the value's place in the slice, and gives its name and bounds.
    fn put_each(&mut self, values: &[i16], describe: impl Fn(usize) -> (String, Bounds)) {
        for (place, &value) in values.iter().enumerate() {
            let (name, bounds) = describe(place);
            self.put(format_args!("{name}"), value.into(), bounds);
        }
    }

    /// Writes so many flags, of which most are false. It is quicker than asking for each.
    fn sparse_flags(&mut self, count: usize, flags: &impl SparseFlags) {
        let mut values = vec![false; count];
        flags.each_raised(|place| values[place] = true);
        for (place, value) in values.into_iter().enumerate() {
            self.flag(format_args!("{}", flags.name(place)), value);
        }
    }
}

/// A run of flags, each of which is known by its place in the run.
pub trait SparseFlags {
    fn name(&self, place: usize) -> impl Display;

    /// Visits the place of each flag that is true, in any order and any number of times.
    fn each_raised(&self, visit: impl FnMut(usize));
}

/// An observation has the same entries in every state, so any deal shows them.
pub const ANY_DEAL: Deal = Deal { seed: 0, index: 0 };

/// The writer that keeps the names.
pub struct Names(pub Vec<String>);

impl ObservationWriter for Names {
    fn put(&mut self, name: Arguments<'_>, _value: i32, _bounds: Bounds) {
        self.0.push(name.to_string());
    }
}
