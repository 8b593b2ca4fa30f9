//! What one seat saw in one game, in the form that is quickest to learn from.
//!
//! Learning goes backwards from the end, and touches only the inputs that change on the way. Many
//! members learn from one game, so those inputs are listed once.

use crate::agent::{Inputs, Learnable, WORD, Words};
use crate::hot::bits::ones;

/// What a seat saw after a step.
pub struct Sample {
    pub inputs: Inputs,
    /// The points that it held with the bonus of any lean, in the units of a network's output.
    pub held: f32,
    /// A step for the sake of exploring came next, so what followed says nothing of this position.
    pub is_cut: bool,
}

/// A [`Sample`] whose inputs are told by how they differ from those of the sample after it.
#[derive(Clone, Copy)]
pub struct Position {
    pub bank: usize,
    pub head: usize,
    pub held: f32,
    pub is_cut: bool,
    /// The lengths of its lists in [`Trace::inputs`].
    lengths: [usize; 3],
}

/// The inputs that change at one [`Position`].
pub struct Flips<'a> {
    pub off: &'a [u16],
    pub on: &'a [u16],
    /// If no earlier position has this bank: all inputs that are on, which go off afterwards.
    pub left_on: &'a [u16],
}

#[derive(Clone)]
pub struct Trace {
    /// The last first.
    positions: Vec<Position>,
    inputs: Vec<u16>,
    pub score: i32,
    /// What the seat held at the end, counted as in a [`Sample`].
    pub outcome: f32,
}

impl Trace {
    #[inline(always)]
    pub fn new<G: Learnable>(samples: &[Sample], score: i32, outcome: f32) -> Self {
        const NONE: &Words = &[0; _];
        const USUAL_FLIPS: usize = 48;

        let mut positions = Vec::with_capacity(samples.len());
        let mut inputs = Vec::with_capacity(USUAL_FLIPS * samples.len());
        for (place, sample) in samples.iter().enumerate().rev() {
            let Inputs { bank, head, ref words } = sample.inputs;
            let in_same_bank = |other: Option<usize>| {
                let other = &samples.get(other?)?.inputs;
                (other.bank == bank).then_some(&other.words)
            };
            let later = in_same_bank(Some(place + 1)).unwrap_or(NONE);
            let staying = in_same_bank(place.checked_sub(1)).map_or(NONE, |_| words);
            let lengths = [
                list::<G>(later, words, &mut inputs),
                list::<G>(words, later, &mut inputs),
                list::<G>(words, staying, &mut inputs),
            ];
            positions.push(Position {
                bank,
                head,
                held: sample.held,
                is_cut: sample.is_cut,
                lengths,
            });
        }
        Self { positions, inputs, score, outcome }
    }

    /// Each position, from the last to the first.
    #[inline(always)]
    pub fn backwards(&self) -> impl Iterator<Item = (Position, Flips<'_>)> {
        let mut rest = &self.inputs[..];
        self.positions.iter().map(move |&position| {
            let mut next =
                |list: usize| rest.split_off(..position.lengths[list]).unwrap_or_default();
            (position, Flips { off: next(0), on: next(1), left_on: next(2) })
        })
    }
}

/// Adds the inputs that are on in `these` but not in the `others`, and returns their number.
#[inline(always)]
fn list<G: Learnable>(these: &Words, others: &Words, inputs: &mut Vec<u16>) -> usize {
    let before = inputs.len();
    for word in 0..G::WORDS {
        for bit in ones(these[word] & !others[word]) {
            inputs.push((word * WORD + bit) as u16);
        }
    }
    inputs.len() - before
}
