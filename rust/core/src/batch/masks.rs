//! The legal steps of every row, as bits.
//!
//! They lie side by side, apart from the rows. So checking the caller's actions and handing out the
//! masks touch none of the states, which in a large batch are not in the cache.

use crate::cpu::Cpu;
use crate::hot::bits::as_bytes;
use crate::{Action, Game};

const WORD: usize = u64::BITS as usize;

/// A mask for each row, with a bit for each action id.
#[derive(Clone)]
pub struct Masks {
    pub words: Vec<u64>,
    /// The words of one row.
    pub width: usize,
}

impl Masks {
    pub fn empty(game: &impl Game, rows: usize) -> Self {
        let width = game.action_names().len().div_ceil(WORD);
        Self { words: vec![0; rows * width], width }
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn of_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    /// The action, if it is legal in this row.
    #[inline(always)]
    pub fn legal(&self, row: usize, action: i64) -> Option<Action> {
        let place = usize::try_from(action).ok()?;
        let word = self.of(row).get(place / WORD)?;
        (word >> (place % WORD) & 1 == 1).then_some(place as Action)
    }
}

/// Makes a mask that of this state.
#[inline(always)]
pub fn renew<G: Game>(game: &G, state: &G::State, mask: &mut [u64], cpu: impl Cpu) {
    mask.fill(0);
    game.write_mask(state, mask, cpu);
}

/// Writes a byte for each action id.
#[inline(always)]
pub fn write_plain(mask: &[u64], out: &mut [i8]) {
    write_words(mask, out, |word| as_bytes(word).map(u8::cast_signed));
}

/// Writes a bit for each action id, the lowest bit of each byte first.
#[inline(always)]
pub fn write_packed(mask: &[u64], out: &mut [u8]) {
    write_words(mask, out, u64::to_le_bytes);
}

/// Writes `N` items for each word, and as many of the last word's as there is room for.
#[inline(always)]
fn write_words<T: Copy, const N: usize>(
    mask: &[u64],
    out: &mut [T],
    items: impl Fn(u64) -> [T; N],
) {
    let (whole, rest) = out.as_chunks_mut();
    for (out, &word) in whole.iter_mut().zip(mask) {
        *out = items(word);
    }
    if !rest.is_empty() {
        rest.copy_from_slice(&items(mask[whole.len()])[..rest.len()]);
    }
}
