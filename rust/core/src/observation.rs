//! Observations: what one player knows, as a flat row of numbers for reinforcement learning.

use std::fmt::Arguments;

/// Receives an observation from [`Game::observe`](crate::Game::observe), entry by entry.
///
/// A game gives each entry's name together with its value. One writer keeps the names and another
/// keeps the values, so the two lists cannot disagree. A name is formatted only if the writer uses
/// it, and costs nothing otherwise.
pub trait ObservationWriter {
    /// Writes one entry.
    fn put(&mut self, name: Arguments<'_>, value: i32);

    /// Writes one entry that is 1 for true and 0 for false.
    #[inline(always)]
    fn flag(&mut self, name: Arguments<'_>, value: bool) {
        self.put(name, i32::from(value));
    }

    /// Writes an entry named `NAME.KEY` for each key.
    ///
    /// The values must be whole numbers. They are floats so that a game can prepare them when it
    /// compiles its pack, which leaves only a copy to make here.
    #[inline(always)]
    fn put_all<const N: usize>(
        &mut self,
        name: Arguments<'_>,
        keys: &[&str; N],
        values: &[f32; N],
    ) {
        for (key, &value) in keys.iter().zip(values) {
            self.put(format_args!("{name}.{key}"), value as i32);
        }
    }

    /// Promises that at least so many entries follow, so that one bounds check can serve them all.
    /// A writer may panic if it has less room.
    #[inline(always)]
    fn expect(&self, _entries: usize) {}

    /// Writes an entry for each value. `name` gets the value's place in the slice.
    fn put_each(&mut self, name: impl Fn(usize) -> String, values: &[u16]) {
        for (place, &value) in values.iter().enumerate() {
            self.put(format_args!("{}", name(place)), value.into());
        }
    }
}

/// The writer that keeps the values. It holds the part of the output that is still to be filled,
/// and panics if that is too short.
pub struct Numbers<'a>(pub &'a mut [f32]);

impl<'a> Numbers<'a> {
    /// Splits off the room for the next entries.
    #[inline(always)]
    fn advance(&mut self, entries: usize) -> &'a mut [f32] {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(entries);
        self.0 = rest;
        next
    }
}

impl ObservationWriter for Numbers<'_> {
    #[inline(always)]
    fn put(&mut self, name: Arguments<'_>, value: i32) {
        self.put_all(name, &[""], &[value as f32]);
    }

    #[inline(always)]
    fn put_all<const N: usize>(&mut self, _: Arguments<'_>, _: &[&str; N], values: &[f32; N]) {
        self.advance(N).copy_from_slice(values);
    }

    #[inline(always)]
    fn expect(&self, entries: usize) {
        assert!(self.0.len() >= entries);
    }

    #[inline(always)]
    fn put_each(&mut self, _: impl Fn(usize) -> String, values: &[u16]) {
        for (entry, &value) in self.advance(values.len()).iter_mut().zip(values) {
            *entry = value.into();
        }
    }
}
