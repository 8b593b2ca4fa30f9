//! The legal steps of every row, as bits.
//!
//! They lie side by side, apart from the rows. So checking the caller's actions and handing out the
//! masks touch none of the states, which in a large batch are not in the cache.

use std::ops::Range;

use crate::agent::WORD;
use crate::cpu::{Cpu, CpuTask};
use crate::{Action, Game};

/// A mask for each row, with a bit for each action id.
#[derive(Clone)]
pub struct LegalSteps {
    pub words: Vec<u64>,
    /// The words of one row.
    pub width: usize,
}

impl LegalSteps {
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

/// The task of writing some rows' masks, one after another.
pub struct Writing<'a, T> {
    masks: &'a [u64],
    width: usize,
    out: &'a mut [T],
}

/// A byte for each action id.
impl CpuTask for Writing<'_, i8> {
    type Output = ();

    #[inline(always)]
    fn run(self, cpu: impl Cpu) {
        self.write(
            #[inline(always)]
            |word| cpu.spread(word).map(u8::cast_signed),
        );
    }
}

/// A bit for each action id, the lowest bit of each byte first.
impl CpuTask for Writing<'_, u8> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Cpu) {
        self.write(u64::to_le_bytes);
    }
}

impl<'a, T: Copy> Writing<'a, T> {
    pub fn new(all: &'a LegalSteps, rows: Range<usize>, out: &'a mut [T]) -> Self {
        let width = all.width;
        Self { masks: &all.words[rows.start * width..rows.end * width], width, out }
    }

    /// Each word gives `N` items. A row's last ones spill into the next row, which is written later.
    #[inline(always)]
    fn write<const N: usize>(self, items_of: impl Fn(u64) -> [T; N]) {
        let Self { masks, width, out } = self;
        let length = out.len() / (masks.len() / width);
        for (row, mask) in masks.chunks_exact(width).enumerate() {
            let (whole, rest) = out[row * length..].as_chunks_mut();
            for (room, &word) in whole.iter_mut().zip(mask) {
                *room = items_of(word);
            }
            if let Some(&word) = mask.get(whole.len()) {
                rest.copy_from_slice(&items_of(word)[..rest.len()]);
            }
        }
    }
}
