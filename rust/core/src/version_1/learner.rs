//! The network in floating point, for learning. Every sum has a fixed order and nothing is fused,
//! so the same seed gives the same weights on every CPU.

use super::Inputs;
use super::net::{Bank, HIDDEN, HIDDEN_ONE, INPUTS, Net, OUTPUT_ONE, POINTS_PER_OUTPUT, Row};
use crate::bits::ones;
use crate::cpu::Cpu;
use crate::random::Stream;

#[derive(Clone, Copy)]
#[repr(align(32))]
struct Floats([f32; HIDDEN]);

impl Floats {
    fn from_row(row: &Row, one: f32) -> Self {
        Self(row.0.map(|weight| f32::from(weight) / one))
    }

    #[inline(always)]
    fn to_row(self, one: f32) -> Row {
        // Adding 1.5 * 2^23 leaves the nearest whole number in the low bits, in one instruction.
        let mut row = Row::ZERO;
        for unit in 0..HIDDEN {
            row.0[unit] =
                ((self.0[unit] * one).clamp(-32_000.0, 32_000.0) + 12_582_912.0).to_bits() as i16;
        }
        row
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, cpu: impl Cpu) {
        for (own, other) in self.0.as_chunks_mut().0.iter_mut().zip(other.0.as_chunks().0) {
            *own = cpu.add_floats(*own, *other);
        }
    }
}

struct FloatBank {
    rows: Vec<Floats>,
    bias: Floats,
    output: Floats,
    offset: f32,
    /// The inputs that have ever been on. The others are stored as zero, so that a component which
    /// an edited pack adds has no opinion attached to it.
    seen: [u64; INPUTS / 64],
}

pub struct Learner(Vec<FloatBank>);

impl Learner {
    pub fn random(banks: usize, stream: &mut Stream) -> Self {
        let mut floats = |spread: f32| {
            Floats(std::array::from_fn(|_| (stream.below(2001) as f32 / 1000.0 - 1.0) * spread))
        };
        let bank = |_| FloatBank {
            rows: (0..INPUTS).map(|_| floats(0.03)).collect(),
            bias: floats(0.1),
            output: floats(0.35),
            offset: 0.0,
            seen: [0; INPUTS / 64],
        };
        Self((0..banks).map(bank).collect())
    }

    pub fn from_net(net: &Net) -> Self {
        let bank = |bank: &Bank| FloatBank {
            rows: bank.rows.iter().map(|row| Floats::from_row(row, HIDDEN_ONE)).collect(),
            bias: Floats::from_row(&bank.bias, HIDDEN_ONE),
            output: Floats::from_row(&bank.output, OUTPUT_ONE),
            offset: bank.offset as f32 / (HIDDEN_ONE * OUTPUT_ONE),
            seen: [u64::MAX; INPUTS / 64],
        };
        Self(net.0.iter().map(bank).collect())
    }

    #[inline(always)]
    pub fn write_to(&self, net: &mut Net) {
        for (from, to) in self.0.iter().zip(&mut net.0) {
            for (word, &seen) in from.seen.iter().enumerate() {
                for input in ones(seen).map(|bit| word * 64 + bit) {
                    to.rows[input] = from.rows[input].to_row(HIDDEN_ONE);
                }
            }
            (to.bias, to.output) = (from.bias.to_row(HIDDEN_ONE), from.output.to_row(OUTPUT_ONE));
            to.offset = (from.offset * HIDDEN_ONE * OUTPUT_ONE) as i32;
        }
    }

    /// Returns the points that it expected to come, and moves that towards `target` if there is one.
    /// A `rate` of 1 would go about all the way.
    #[inline(always)]
    pub fn learn(
        &mut self,
        inputs: &Inputs,
        target: Option<f32>,
        rate: f32,
        active: &mut Vec<u16>,
        cpu: impl Cpu,
    ) -> f32 {
        let bank = &mut self.0[inputs.bank];
        active.clear();
        for (word, &bits) in inputs.words.iter().enumerate() {
            bank.seen[word] |= bits;
            for bit in ones(bits) {
                active.push((word * 64 + bit) as u16);
            }
        }
        let (rows, mut hidden) = (&mut bank.rows[..INPUTS], bank.bias);
        for &input in active.iter() {
            hidden.add(&rows[usize::from(input) % INPUTS], cpu);
        }
        let mut lanes = [0.0; 8];
        for unit in 0..HIDDEN {
            hidden.0[unit] = if hidden.0[unit] > 0.0 { hidden.0[unit] } else { 0.0 };
            lanes[unit % 8] += hidden.0[unit] * bank.output.0[unit];
        }
        let value = bank.offset + lanes.iter().sum::<f32>();
        if let Some(target) = target {
            // Clipped, so that a pack with huge points cannot blow the weights up.
            let error = (target / POINTS_PER_OUTPUT - value).clamp(-1.0, 1.0) * rate
                / (active.len() + 1) as f32;
            let mut change = hidden;
            for unit in 0..HIDDEN {
                change.0[unit] =
                    if hidden.0[unit] > 0.0 { error * bank.output.0[unit] } else { 0.0 };
                bank.output.0[unit] += error * hidden.0[unit];
            }
            for &input in active.iter() {
                rows[usize::from(input) % INPUTS].add(&change, cpu);
            }
            bank.bias.add(&change, cpu);
            bank.offset += error;
        }
        value * POINTS_PER_OUTPUT
    }
}
