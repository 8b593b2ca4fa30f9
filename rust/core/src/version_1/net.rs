//! The learned value: a network with one hidden layer, in integers, so that every CPU agrees.
//!
//! Sums wrap instead of saturating. That makes them independent of their order, so a position can
//! be judged by its difference from another, and no weights file can cause an overflow.

use super::inputs::{Inputs, WORDS};
use crate::bits::ones;
use crate::cpu::Cpu;

pub const HIDDEN: usize = 48;
pub const INPUTS: usize = 64 * WORDS;
/// One point, in the units of a value.
pub const POINT: i64 = 1 << 17;
/// What 1.0 is in a hidden weight and in an output weight. An output of 1.0 is 16 points.
pub const HIDDEN_ONE: f32 = 1024.0;
pub const OUTPUT_ONE: f32 = 2048.0;
pub const POINTS_PER_OUTPUT: f32 = HIDDEN_ONE * OUTPUT_ONE / POINT as f32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Row(pub [i16; HIDDEN]);

impl Row {
    pub const ZERO: Self = Self([0; HIDDEN]);

    #[inline(always)]
    fn vectors(&self) -> [[i16; 16]; HIDDEN / 16] {
        pulp::cast(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    pub rows: Vec<Row>,
    pub bias: Row,
    pub output: Row,
    pub offset: i32,
}

impl Default for Bank {
    fn default() -> Self {
        Self { rows: vec![Row::ZERO; INPUTS], bias: Row::ZERO, output: Row::ZERO, offset: 0 }
    }
}

/// One evaluator: a network for each bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Net(pub Vec<Bank>);

/// The hidden layer for some inputs of one net.
#[derive(Clone, Copy)]
pub struct Hidden {
    inputs: Inputs,
    sums: Row,
}

impl Hidden {
    pub const NONE: Self =
        Self { inputs: Inputs { bank: usize::MAX, words: [0; WORDS] }, sums: Row::ZERO };
}

/// Room to list the inputs that changed.
pub type Changes = [u16; INPUTS + 4];

static SIGNS: [[i16; 16]; 2] = [[-1; 16], [1; 16]];

impl Net {
    /// The points still to come. `near` only saves work, and moves to these inputs.
    #[inline(always)]
    pub fn value(
        &self,
        near: &mut Hidden,
        inputs: &Inputs,
        list: &mut Changes,
        cpu: impl Cpu,
    ) -> i64 {
        let bank = &self.0[inputs.bank];
        if near.inputs.bank != inputs.bank {
            *near = Hidden { sums: bank.bias, ..Hidden::NONE };
        }
        let count = list_changes(&near.inputs.words, &inputs.words, list);
        let (rows, mut sums) = (&bank.rows[..INPUTS], near.sums.vectors());
        for &input in &list[..count] {
            let input = usize::from(input) % INPUTS;
            let sign = SIGNS[(inputs.words[input / 64] >> (input % 64) & 1) as usize];
            for (sums, row) in sums.iter_mut().zip(rows[input].vectors()) {
                *sums = cpu.add_signed(*sums, row, sign);
            }
        }
        *near = Hidden { sums: Row(pulp::cast(sums)), inputs: *inputs };
        bank.offset.wrapping_add(cpu.rectified_dot(&sums, &bank.output.vectors())).into()
    }
}

/// Listing the changes first leaves two loops to mispredict, not one for each word.
#[inline(always)]
fn list_changes(before: &[u64; WORDS], now: &[u64; WORDS], list: &mut Changes) -> usize {
    let changed =
        (0..WORDS).fold(0u32, |set, word| set | u32::from(before[word] != now[word]) << word);
    let mut count = 0;
    for word in ones(changed).map(|word| word % WORDS) {
        let (mut bits, mut next) = (now[word] ^ before[word], count);
        count += bits.count_ones() as usize;
        while next < count {
            for entry in &mut list[next % INPUTS..][..4] {
                *entry = (word * 64) as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            next += 4;
        }
    }
    count
}
