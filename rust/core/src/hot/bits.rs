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

/// Adds a place to a mask of many words.
#[inline(always)]
pub fn set_bit(long: &mut [u64], place: usize) {
    long[place / 64] |= 1 << (place % 64);
}

/// Adds a mask to a longer one, so that its place 0 becomes place `first` there.
#[inline(always)]
pub fn insert_at(long: &mut [u64], first: usize, mask: u64) {
    let shifted = u128::from(mask) << (first % 64);
    long[first / 64] |= shifted as u64;
    if let Some(next) = long.get_mut(first / 64 + 1) {
        *next |= (shifted >> 64) as u64;
    }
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

/// A byte for each bit of a mask, which is 1 or 0 as that bit is.
#[inline(always)]
pub fn as_bytes(mask: u64) -> [u8; 64] {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    /// Byte `i` has only bit `i`.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;

    let mut bytes = [0; 64];
    for (eight, bits) in bytes.as_chunks_mut().0.iter_mut().zip(mask.to_le_bytes()) {
        let own_bits = (u64::from(bits) * EACH_BYTE) & DIAGONAL;
        // The sum carries each byte's one bit to the top of that byte.
        *eight = ((own_bits + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes();
    }
    bytes
}

/// The place of the one in `mask` that has `k` ones below it. The mask must have more than `k`.
///
/// It has no loop, since a random `k` would mispredict its end. It finds the byte from the running
/// counts of all eight, and the place within that byte in a table.
#[inline(always)]
pub fn select(mask: u64, k: u32) -> u32 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const TOP_BITS: u64 = 0x80 * EACH_BYTE;

    let in_pairs = mask - (mask >> 1 & (0x55 * EACH_BYTE));
    let in_nibbles = (in_pairs & (0x33 * EACH_BYTE)) + (in_pairs >> 2 & (0x33 * EACH_BYTE));
    let in_bytes = (in_nibbles + (in_nibbles >> 4)) & (0x0f * EACH_BYTE);
    // Each byte of this counts the ones up to the end of that byte.
    let running = in_bytes.wrapping_mul(EACH_BYTE);

    // A byte keeps its top bit if its count is at most `k`, and so lies wholly before the one.
    let before = ((u64::from(k) * EACH_BYTE) | TOP_BITS).wrapping_sub(running) & TOP_BITS;
    let shift = (!before & TOP_BITS).trailing_zeros() & 56;
    let ones_skipped = (running << 8 >> shift) as u8;
    let byte = (mask >> shift) as u8;
    let rank = usize::from((k as u8).wrapping_sub(ones_skipped)) % 8;
    shift + u32::from(PLACES_IN_BYTE[usize::from(byte)][rank])
}

/// For each byte: the places of its ones, lowest first.
static PLACES_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    // A constant can have no `for` loop.
    let mut byte = 0;
    while byte < table.len() {
        let mut rest = byte;
        let mut rank = 0;
        while rest != 0 {
            table[byte][rank] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            rank += 1;
        }
        byte += 1;
    }
    table
};
