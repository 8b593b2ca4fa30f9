//! The two widths in which these sources are compiled.
//!
//! The *narrow* crate holds six goods in one word, and knows only the words that the printed game
//! needs. The *wide* crate, `meeplesim-cave-vs-cave-wide`, takes every pack. Loading picks the narrow
//! one if it can, so that the printed game pays nothing for the rest of the language.
//!
//! Each rule is written once. `if WIDE && ...` marks a rule that only a wide pack can call on, and
//! the narrow crate drops it when it is compiled. Both play a narrow pack alike, which the wide
//! crate's tests check.

use std::ops::{Deref, DerefMut};

use meeplesim_core::doc::{Fault, Field};

pub const WIDE: bool = cfg!(feature = "wide");

/// The integer that holds a byte for each good, or a bit for each part.
#[cfg(feature = "wide")]
pub type Word = u128;
#[cfg(not(feature = "wide"))]
pub type Word = u64;

/// Fields of the state that take no space in the narrow crate, which must never touch them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WideOnly<T>([T; WIDE as usize]);

impl<T> Deref for WideOnly<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.0.first().expect("only a wide pack has this")
    }
}

impl<T> DerefMut for WideOnly<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        self.0.first_mut().expect("only a wide pack has this")
    }
}

/// The keys that a table of a pack may have in this width.
pub fn keys(narrow: &[&'static str], wide: &[&'static str]) -> Vec<&'static str> {
    [narrow, if WIDE { wide } else { &[] }].concat()
}

/// Makes the narrow crate leave the pack to the wide one. The Python package then tries that.
pub fn needs_wide(field: &Field) -> Result<(), Fault> {
    field.ensure(WIDE, "this needs the crate meeplesim-cave-vs-cave-wide")
}
