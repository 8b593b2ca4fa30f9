//! Tricks on bare bit masks. A mask stands for the set of the places of its ones.
//!
//! A set that has a meaning in a game should get a type of its own from [`bit_set!`](crate::bit_set).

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

/// The members of a mask of 128 bits, lowest first.
#[inline(always)]
pub fn wide_ones(mask: u128) -> impl Iterator<Item = usize> {
    let low = mask as u64;
    let high = (mask >> 64) as u64;
    ones(low).chain(ones(high).map(|bit| bit + 64))
}

/// All ones if the condition holds, and otherwise zero.
/// `mask & all_if(condition)` is an `if` that takes no branch.
#[inline(always)]
pub fn all_if(condition: bool) -> u64 {
    u64::from(condition).wrapping_neg()
}

/// The places of the bytes of a word that are not zero. The lowest byte has place 0.
#[inline(always)]
pub fn nonzero_bytes(word: u64) -> u8 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    /// Multiplying by this moves the top bit of byte `i` to bit `i` of the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;

    // The sum carries into a byte's top bit if any of its seven low bits is set.
    let carried = (word & LOW_BITS) + LOW_BITS;
    let top_bits = (carried | word) & !LOW_BITS;
    (top_bits.wrapping_mul(GATHER) >> 56) as u8
}
