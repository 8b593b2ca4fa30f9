//! Sets of small numbers, as bit masks.

use std::ops::{BitAnd, BitOr, Not, Shl};

/// A mask of any width.
pub trait Set:
    Copy
    + From<u8>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
{
}

impl Set for u32 {}
impl Set for u64 {}
impl Set for u128 {}

/// The places of the items that pass a test.
pub fn members<T, S: Set>(items: &[T], test: impl Fn(&T) -> bool) -> S {
    items
        .iter()
        .enumerate()
        .fold(S::from(0), |set, (place, item)| set | S::from(test(item).into()) << place)
}

/// The members of a mask, lowest first.
#[inline(always)]
pub fn ones(mask: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest = mask.into();
    std::iter::from_fn(move || {
        (rest != 0).then(|| {
            let lowest = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            lowest
        })
    })
}

/// [`ones`], for a mask of two words.
#[inline(always)]
pub fn wide_ones(mask: u128) -> impl Iterator<Item = usize> {
    ones(mask as u64).chain(ones((mask >> 64) as u64).map(|bit| bit + 64))
}

/// All ones if the condition holds, else none: a branch-free `if` when ANDed with a mask.
#[inline(always)]
pub fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

#[inline(always)]
pub fn has(mask: impl Into<u64>, member: usize) -> bool {
    mask.into() >> member & 1 != 0
}

/// The bytes of a word that are not zero, as a set.
#[inline(always)]
pub fn nonzero_bytes(word: u64) -> u8 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let flags = (((word & LOW) + LOW) | word) & !LOW;
    // The multiplication gathers each byte's top bit in the top byte.
    (flags.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}
