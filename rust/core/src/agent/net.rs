//! The learned value: a network with one hidden layer, in integers, so that every CPU agrees.
//!
//! Sums wrap instead of saturating. That makes them independent of their order, so a position can
//! be judged by its difference from another, and no weights file can cause an overflow.

use super::inputs::{Inputs, WORDS};
use crate::bits::ones;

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

impl Net {
    #[inline(always)]
    fn sums(&self, near: &Hidden, inputs: &Inputs) -> Row {
        let bank = &self.0[inputs.bank];
        let (mut sums, before) = if near.inputs.bank == inputs.bank {
            (near.sums.0, &near.inputs.words)
        } else {
            (bank.bias.0, &[0; WORDS])
        };
        let rows = &bank.rows[..INPUTS];
        let changed = (0..WORDS)
            .fold(0u32, |set, word| set | u32::from(before[word] != inputs.words[word]) << word);
        for word in ones(changed).map(|word| word % WORDS) {
            let now = inputs.words[word];
            for bit in ones(now ^ before[word]) {
                let sign = (now >> bit & 1) as i16 * 2 - 1;
                let row = &rows[word * 64 + bit % 64].0;
                for unit in 0..HIDDEN {
                    sums[unit] = sums[unit].wrapping_add(row[unit].wrapping_mul(sign));
                }
            }
        }
        Row(sums)
    }

    /// The points still to come. `near` only saves work; with `stay`, it moves to these inputs.
    #[inline(always)]
    pub fn value(&self, near: &mut Hidden, inputs: &Inputs, stay: bool) -> i64 {
        let (sums, bank) = (self.sums(near, inputs), &self.0[inputs.bank]);
        if stay {
            *near = Hidden { sums, inputs: *inputs };
        }
        let mut total = bank.offset;
        for unit in 0..HIDDEN {
            total =
                total.wrapping_add(i32::from(sums.0[unit].max(0)) * i32::from(bank.output.0[unit]));
        }
        total.into()
    }
}
