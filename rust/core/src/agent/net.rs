//! The learned value: a network with one hidden layer, in integers, so that every CPU agrees.
//!
//! Sums wrap instead of saturating. That makes them independent of their order, so a position can
//! be judged by its difference from another, and no weights file can cause an overflow.

use super::families::{Family, Places, family_fields, recipes, row_count, unfamiliar_places};
use super::fields::WORD;
use super::format_1_weights;
use super::lean::Lean;
use super::learnable::{Inputs, Learnable, MAX_WORDS, Words};
use crate::cpu::{Cpu, Portable};
use crate::hot::bits::ones;

/// One point, in the units of a value.
pub const POINT: i64 = 1 << 17;
/// What 1.0 is in a hidden weight, in an output weight, and in a network's output.
pub const HIDDEN_ONE: f32 = 2048.0;
pub const OUTPUT_ONE: f32 = 16_384.0;
pub const VALUE_ONE: f32 = (1 << 21) as f32;
/// The points that an output of 1.0 stands for, with the built-in pack.
pub const POINTS_PER_OUTPUT: f32 = VALUE_ONE / POINT as f32;

/// The weights in one vector.
pub const LANES: usize = 16;
/// The most hidden units that a game may have.
pub const MAX_UNITS: usize = 256;
const MAX_INPUTS: usize = MAX_WORDS * WORD;

/// A scale of points is a whole number of these parts, so that values stay integers.
const SCALE_PARTS: i64 = 64;

/// Makes a scale of points out of a ratio, which may be zero or less.
///
/// A ratio near 1 gives exactly 1, so that a small edit leaves all other judgements as they were.
pub fn rounded_scale(ratio: f32) -> f32 {
    const NEAR_ONE: std::ops::RangeInclusive<f32> = 0.75..=1.33;
    const SMALLEST: f32 = 1.0 / 16.0;
    const LARGEST: f32 = 65_536.0;

    if NEAR_ONE.contains(&ratio) { 1.0 } else { ratio.clamp(SMALLEST, LARGEST) }
}

/// The weights from one input to [`LANES`] hidden units. A *row* is those to all units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Vector(pub [i16; LANES]);

/// The number of vectors in a row.
#[inline(always)]
pub const fn vectors<G: Learnable>() -> usize {
    const { assert!(G::UNITS <= MAX_UNITS && G::WORDS <= MAX_WORDS) };
    G::UNITS / LANES
}

/// One network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bank {
    /// The rows of the inputs and then of the traits, one after another.
    pub rows: Vec<Vector>,
    /// A row of output weights for each head.
    pub outputs: Vec<Vector>,
    /// What each head adds to its sum.
    pub offsets: Vec<i32>,
}

impl Bank {
    pub fn zero<G: Learnable>() -> Self {
        Self {
            rows: vec![Vector::default(); row_count::<G>() * vectors::<G>()],
            outputs: vec![Vector::default(); G::HEADS * vectors::<G>()],
            offsets: vec![0; G::HEADS],
        }
    }
}

/// One row of a table of rows.
#[inline(always)]
pub fn row_of<G: Learnable>(rows: &[Vector], row: usize) -> &[Vector] {
    &rows[row * vectors::<G>()..][..vectors::<G>()]
}

#[inline(always)]
pub fn row_of_mut<G: Learnable>(rows: &mut [Vector], row: usize) -> &mut [Vector] {
    &mut rows[row * vectors::<G>()..][..vectors::<G>()]
}

/// One member of an ensemble, fitted to one pack.
#[derive(Clone, Debug, PartialEq)]
pub struct Net {
    pub banks: Vec<Bank>,
    /// A factor on the pack's own scale of points. Training sets it where scores prove to be far
    /// from what that scale suggests.
    pub stretch: f32,
    /// For each family, the components that it has not learned as this pack has them.
    pub unfamiliar: Vec<Places>,
    /// The strategy that it has been trained to follow, if any.
    pub lean: Option<Lean>,
    /// If it was read from a file of format 1: the network that judges in place of any banks.
    pub format_1: Option<format_1_weights::Net>,
}

impl Net {
    /// A network that expects no further points in any position.
    pub fn zero<G: Learnable>(families: usize) -> Self {
        let banks = vec![Bank::zero::<G>(); G::BANKS];
        Self { banks, stretch: 1.0, unfamiliar: vec![0; families], lean: None, format_1: None }
    }

    pub fn of_format_1(net: format_1_weights::Net) -> Self {
        let format_1 = Some(net);
        Self { banks: Vec::new(), stretch: 1.0, unfamiliar: Vec::new(), lean: None, format_1 }
    }

    /// The scale of points that it counts in, with this game.
    pub fn scale(&self, game: &impl Learnable) -> Scale {
        let parts = game.point_scale() * self.stretch * SCALE_PARTS as f32;
        Scale((parts as i64).clamp(1, 1 << 22))
    }

    /// Moves the rows from the components of one pack to those of another.
    pub fn refit<G: Learnable>(&mut self, old: &[Family], new: &[Family]) {
        if old == new {
            return;
        }
        let recipes = recipes::<G>(old, new);
        for bank in &mut self.banks {
            let old_rows = bank.rows.clone();
            for field in family_fields::<G>().map(|each| each.field) {
                for row in field.offset..field.offset + field.width {
                    row_of_mut::<G>(&mut bank.rows, row).fill(Vector::default());
                }
            }
            for recipe in &recipes {
                for (source, sign) in recipe.terms() {
                    let sums = row_of_mut::<G>(&mut bank.rows, recipe.row);
                    for (sum, added) in sums.iter_mut().zip(row_of::<G>(&old_rows, source)) {
                        sum.0 = Portable.add_signed(sum.0, added.0, [sign; LANES]);
                    }
                }
            }
        }
        for (family, unfamiliar) in self.unfamiliar.iter_mut().enumerate() {
            *unfamiliar = unfamiliar_places(&old[family], *unfamiliar, &new[family]);
        }
    }

    /// The points still to come, before scaling. `near` only saves work, and moves to these inputs.
    #[inline(always)]
    pub fn value<G: Learnable>(
        &self,
        near: &mut Hidden,
        inputs: &Inputs,
        list: &mut Changes,
        cpu: impl Cpu,
    ) -> i64 {
        static SIGNS: [[i16; LANES]; 2] = [[-1; LANES], [1; LANES]];

        let bank = &self.banks[inputs.bank];
        if near.bank != inputs.bank {
            *near = Hidden { bank: inputs.bank, ..Hidden::NONE };
        }
        let count = list_changes::<G>(&near.words, &inputs.words, list);
        near.words[..G::WORDS].copy_from_slice(&inputs.words[..G::WORDS]);

        // A local copy stays in registers for the whole loop.
        let mut local = [Vector::default(); MAX_UNITS / LANES];
        let sums = &mut local[..vectors::<G>()];
        sums.copy_from_slice(&near.sums[..vectors::<G>()]);
        for &input in &list[..count] {
            let input = usize::from(input);
            let is_on = near.words[input / WORD] >> (input % WORD) & 1;
            let sign = SIGNS[is_on as usize];
            for (sum, weights) in sums.iter_mut().zip(row_of::<G>(&bank.rows, input)) {
                sum.0 = cpu.add_signed(sum.0, weights.0, sign);
            }
        }
        near.sums[..vectors::<G>()].copy_from_slice(sums);

        let mut totals = [0; LANES / 2];
        for (sum, weights) in sums.iter().zip(row_of::<G>(&bank.outputs, inputs.head)) {
            totals = cpu.add_weighted_squares(totals, sum.0, weights.0);
        }
        totals.into_iter().fold(bank.offsets[inputs.head], i32::wrapping_add).into()
    }
}

/// How many of a pack's points one point of a network is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale(i64);

impl Scale {
    /// Turns a network's value into one in the pack's points.
    #[inline(always)]
    pub fn apply(self, value: i64) -> i64 {
        value * self.0 / SCALE_PARTS
    }

    /// The value of so many points of the built-in pack.
    #[inline(always)]
    pub fn points(self, points: f32) -> i64 {
        self.apply((points * POINT as f32) as i64)
    }

    /// A value in points of the built-in pack.
    #[inline(always)]
    pub fn in_points(self, value: i64) -> f64 {
        value as f64 / self.apply(POINT) as f64
    }

    pub fn factor(self) -> f32 {
        self.0 as f32 / SCALE_PARTS as f32
    }
}

/// The hidden layer for some inputs of one net.
#[derive(Clone, Copy)]
pub struct Hidden {
    bank: usize,
    words: Words,
    sums: [Vector; MAX_UNITS / LANES],
}

impl Hidden {
    pub const NONE: Self = Self { bank: 0, words: [0; _], sums: [Vector([0; _]); _] };
}

/// The changes of a word are listed this many at a time.
const STRIDE: usize = 4;

/// Room to list the inputs that changed.
pub type Changes = [u16; MAX_INPUTS + STRIDE];

/// Lists the inputs that differ, and returns their number.
///
/// Listing them first leaves two loops to mispredict, and not one for each word.
#[inline(always)]
fn list_changes<G: Learnable>(before: &Words, now: &Words, list: &mut Changes) -> usize {
    let mut changed_words = 0u32;
    for word in 0..G::WORDS {
        changed_words |= u32::from(before[word] != now[word]) << word;
    }
    let mut count = 0;
    for word in ones(changed_words) {
        let mut bits = now[word] ^ before[word];
        let mut next = count;
        count += bits.count_ones() as usize;
        while next < count {
            // Entries beyond the count are written too, and are then overwritten or ignored.
            for entry in &mut list[next..][..STRIDE] {
                *entry = (word * WORD) as u16 + bits.trailing_zeros() as u16;
                bits &= bits.wrapping_sub(1);
            }
            next += STRIDE;
        }
    }
    count
}
