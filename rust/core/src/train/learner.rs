//! The network in floating point, for learning. Every sum has a fixed order and nothing is fused,
//! so the same seed gives the same weights on every CPU.
//!
//! One step of learning changes the rows of all inputs that are on, and all in the same direction.
//! So the changes are only summed, and a row is given its part when its input goes off. That makes
//! a step as cheap as the few inputs in which one position differs from the last.

use super::checkpoint::{Stored, Tape};
use super::floats::Floats;
use crate::Error;
use crate::agent::net::{
    Bank, HIDDEN_ONE, LANES, MAX_UNITS, OUTPUT_ONE, VALUE_ONE, Vector, row_of_mut, vectors,
};
use crate::agent::{Learnable, WORD, Words, row_count};
use crate::chance::random::Stream;
use crate::cpu::Cpu;

/// The middle and the half width of the first hidden weights. Most units start out active.
const FIRST_MIDDLE: f32 = 0.002;
const FIRST_SPREAD: f32 = 0.02;
const FIRST_OUTPUT_SPREAD: f32 = 0.5;
/// The pace of the output weights, and the greatest of any row.
const OUTPUT_PACE: f32 = 0.4;
pub const FASTEST_PACE: f32 = 10.0;
/// The row of a component that is new to a network learns so many times faster than others.
const BOOST: f32 = 10.0;
/// Every input is taken to have been on for so many steps, so that paces begin at 1.
const PRIOR_STEPS: i64 = 2000;

/// A number for each hidden unit.
type PerUnit = [Floats; MAX_UNITS / LANES];

/// How one input has been used so far.
#[derive(Clone, Copy)]
struct Usage {
    /// The steps of learning in which it was on.
    steps: i64,
    /// The factor on the changes of its row. A rare input has few chances, and so learns faster.
    pace: f32,
    /// A further factor, which is [`BOOST`] or 1.
    boost: f32,
    /// Whether its row has changed since the integer weights were last written.
    is_stale: bool,
    /// Whether its row has ever been written there.
    has_changed: bool,
}

impl Usage {
    #[inline(always)]
    fn pace_up_to(&self, fastest: f32) -> f32 {
        self.pace.min(fastest) * self.boost
    }
}

/// One [`Bank`], in floating point.
pub struct Learner {
    rows: Vec<Floats>,
    outputs: Vec<Floats>,
    offsets: Vec<f32>,
    usage: Vec<Usage>,
    /// The steps of learning so far.
    steps: i64,
    /// No row learns at a greater pace, but for its boost.
    pub fastest_pace: f32,

    // These fields describe the position that it looked at last.
    hidden: PerUnit,
    /// The sum of the changes since it was last at rest, for a row with a pace of 1.
    pending: PerUnit,
    /// The sum of the paces of the inputs that are on.
    total_pace: f32,
}

impl Learner {
    /// A learner that knows nothing. The rows of the traits start at zero.
    pub fn random<G: Learnable>(stream: &mut Stream) -> Self {
        let mut floats = |middle, spread| Floats::from_lanes(|_| draw(middle, spread, stream));
        let mut learner = Self::from_bank::<G>(&Bank::zero::<G>());
        let input_rows = &mut learner.rows[..G::WORDS * WORD * vectors::<G>()];
        input_rows.fill_with(|| floats(FIRST_MIDDLE, FIRST_SPREAD));
        // All heads start alike, so that they can share the hidden units.
        let output: Vec<_> =
            (0..vectors::<G>()).map(|_| floats(0.0, FIRST_OUTPUT_SPREAD)).collect();
        learner.outputs = output.repeat(G::HEADS);
        learner
    }

    /// A learner that goes on from a bank, and rates every position as that does.
    ///
    /// Units that no input leads to, such as those that a file lacked, could never learn. They get
    /// random weights in pairs, with equal inputs and opposite outputs. So each pair cancels out at
    /// first, and its two units learn in opposite directions.
    pub fn onward<G: Learnable>(bank: &Bank, stream: &mut Stream) -> Self {
        let mut learner = Self::from_bank::<G>(bank);
        let mut pairs = |middle: f32, spread: f32, signs: [f32; 2]| {
            let drawn: [f32; LANES / 2] = std::array::from_fn(|_| draw(middle, spread, stream));
            Floats::from_lanes(|lane| drawn[lane / 2] * signs[lane % 2])
        };
        for place in 0..vectors::<G>() {
            let mut rows = bank.rows.chunks_exact(vectors::<G>());
            if rows.any(|row| row[place] != Vector::default()) {
                continue;
            }
            for row in learner.rows.chunks_exact_mut(vectors::<G>()).take(G::WORDS * WORD) {
                row[place] = pairs(FIRST_MIDDLE, FIRST_SPREAD, [1.0, 1.0]);
            }
            let output = pairs(0.0, FIRST_OUTPUT_SPREAD, [1.0, -1.0]);
            for head in learner.outputs.chunks_exact_mut(vectors::<G>()) {
                head[place] = output;
            }
        }
        learner
    }

    /// Lets these inputs take more of each correction, since their rows are only a guess.
    pub fn boost(&mut self, inputs: impl Iterator<Item = usize>) {
        for input in inputs {
            self.usage[input].boost = BOOST;
        }
    }

    fn from_bank<G: Learnable>(bank: &Bank) -> Self {
        let floats = |vectors: &[Vector], one| {
            vectors.iter().map(|vector| Floats::from_vector(vector, one)).collect()
        };
        Self {
            rows: floats(&bank.rows, HIDDEN_ONE),
            outputs: floats(&bank.outputs, OUTPUT_ONE),
            offsets: bank.offsets.iter().map(|&offset| offset as f32 / VALUE_ONE).collect(),
            usage: vec![
                Usage {
                    steps: 0,
                    pace: 1.0,
                    boost: 1.0,
                    is_stale: false,
                    has_changed: false
                };
                row_count::<G>()
            ],
            steps: 0,
            fastest_pace: FASTEST_PACE,
            hidden: PerUnit::default(),
            pending: PerUnit::default(),
            total_pace: 0.0,
        }
    }

    /// Writes or reads all that has changed in it and in its bank, which must be up to date.
    pub fn exchange<G: Learnable>(
        &mut self,
        bank: &mut Bank,
        tape: &mut Tape,
    ) -> Result<(), Error> {
        let rows = self.rows.chunks_exact_mut(vectors::<G>());
        for (row, (usage, floats)) in self.usage.iter_mut().zip(rows).enumerate() {
            usage.has_changed.exchange(tape)?;
            if usage.has_changed {
                usage.steps.exchange(tape)?;
                usage.pace.exchange(tape)?;
                floats.exchange(tape)?;
                write_row(row_of_mut::<G>(&mut bank.rows, row), floats, HIDDEN_ONE);
            }
        }
        self.outputs.exchange(tape)?;
        self.offsets.exchange(tape)?;
        self.write_to::<G>(bank);
        self.steps.exchange(tape)
    }

    /// The inputs that have been on in a step of learning. The learner must be at rest.
    pub fn inputs_learned<G: Learnable>(&self) -> Words {
        let mut words = Words::default();
        for (input, usage) in self.usage[..G::WORDS * WORD].iter().enumerate() {
            words[input / WORD] |= u64::from(usage.steps > 0) << (input % WORD);
        }
        words
    }

    /// Makes the rows of the inputs that have never been on zero, as they are in its bank.
    pub fn clear_unused_rows<G: Learnable>(&mut self) {
        for row in 0..G::WORDS * WORD {
            if !self.usage[row].has_changed {
                self.row_mut::<G>(row).fill(Floats::default());
            }
        }
    }

    /// The learner must be at rest.
    pub fn row<G: Learnable>(&self, row: usize) -> &[Floats] {
        &self.rows[row * vectors::<G>()..][..vectors::<G>()]
    }

    /// One row, to be changed by the caller. The learner must be at rest.
    pub fn row_mut<G: Learnable>(&mut self, row: usize) -> &mut [Floats] {
        self.usage[row].is_stale = true;
        &mut self.rows[row * vectors::<G>()..][..vectors::<G>()]
    }

    /// Brings the integer weights up to date. The learner must be at rest.
    ///
    /// The row of an input that has never been on is left as it is, which for a new bank is zero.
    #[inline(always)]
    pub fn write_to<G: Learnable>(&mut self, bank: &mut Bank) {
        let rows = self.rows.chunks_exact(vectors::<G>());
        for (row, (usage, floats)) in self.usage.iter_mut().zip(rows).enumerate() {
            if !std::mem::take(&mut usage.is_stale) {
                continue;
            }
            usage.has_changed = true;
            let rarity = (self.steps + PRIOR_STEPS) as f32 / (usage.steps + PRIOR_STEPS) as f32;
            usage.pace = rarity.sqrt();
            write_row(row_of_mut::<G>(&mut bank.rows, row), floats, HIDDEN_ONE);
        }
        write_row(&mut bank.outputs, &self.outputs, OUTPUT_ONE);
        for (whole, offset) in bank.offsets.iter_mut().zip(&self.offsets) {
            *whole = (offset * VALUE_ONE) as i32;
        }
    }

    /// Turns off all inputs that are on, which are these. The learner is then *at rest*.
    #[inline(always)]
    pub fn rest<G: Learnable>(&mut self, inputs: &[u16], cpu: impl Cpu) {
        self.turn::<G, false>(inputs, cpu);
        self.hidden = PerUnit::default();
        self.pending = PerUnit::default();
        self.total_pace = 0.0;
    }

    /// Turns some inputs on, or off.
    #[inline(always)]
    pub fn turn<G: Learnable, const ON: bool>(&mut self, inputs: &[u16], cpu: impl Cpu) {
        /// So many sums stay in registers while the inputs are gone through.
        const AT_ONCE: usize = 4;

        let sign = if ON { 1 } else { -1 };
        let mut paces = 0.0;
        for &input in inputs {
            let usage = &mut self.usage[usize::from(input)];
            usage.steps -= sign * self.steps;
            usage.is_stale = true;
            paces += usage.pace_up_to(self.fastest_pace);
        }
        self.total_pace += sign as f32 * paces;

        for first in (0..vectors::<G>()).step_by(AT_ONCE) {
            let count = AT_ONCE.min(vectors::<G>() - first);
            let mut sums = [Floats::default(); AT_ONCE];
            for &input in inputs {
                let input = usize::from(input);
                let row = &mut self.rows[input * vectors::<G>() + first..][..count];
                let share = -sign as f32 * self.usage[input].pace_up_to(self.fastest_pace);
                for place in 0..count {
                    // While an input is on, its row is stored less what was pending when it came on.
                    let before = row[place];
                    row[place].add(self.pending[first + place].scaled(share, cpu), cpu);
                    sums[place].add(if ON { before } else { row[place] }, cpu);
                }
            }
            for (place, sum) in sums[..count].iter().enumerate() {
                self.hidden[first + place].add(sum.scaled(sign as f32, cpu), cpu);
            }
        }
    }

    /// Returns one head's output for the inputs that are on. Given a target, it then corrects the
    /// share `rate` of its error there.
    #[inline(always)]
    pub fn learn<G: Learnable>(
        &mut self,
        head: usize,
        target: Option<f32>,
        rate: f32,
        cpu: impl Cpu,
    ) -> f32 {
        let output = &mut self.outputs[head * vectors::<G>()..][..vectors::<G>()];
        let [mut value, mut all_squares, mut all_slopes] = [Floats::default(); 3];
        for (place, &weights) in output.iter().enumerate() {
            let (square, slope) = square_and_slope(self.hidden[place], weights, cpu);
            value.add(square.times(weights, cpu), cpu);
            all_squares.add(square.times(square, cpu), cpu);
            all_slopes.add(slope.times(slope, cpu), cpu);
        }
        let value = self.offsets[head] + value.sum(cpu);
        let Some(target) = target else {
            return value;
        };

        // This is how far the output moves for a step of size 1. The last term bounds the size.
        let by_rows = 4.0 * self.total_pace * all_slopes.sum(cpu);
        let effect = by_rows + OUTPUT_PACE * (all_squares.sum(cpu) + 1.0) + 1.0;
        // The error is clipped, so that one freak game cannot blow the weights up.
        let size = rate * (target - value).clamp(-1.0, 1.0) / effect;
        for (place, weights) in output.iter_mut().enumerate() {
            let (square, slope) = square_and_slope(self.hidden[place], *weights, cpu);
            weights.add(square.scaled(OUTPUT_PACE * size, cpu), cpu);
            self.pending[place].add(slope.scaled(2.0 * size, cpu), cpu);
            self.hidden[place].add(slope.scaled(2.0 * size * self.total_pace, cpu), cpu);
        }
        self.offsets[head] += OUTPUT_PACE * size;
        self.steps += 1;
        value
    }
}

/// `one` is what 1.0 is among the integers.
#[inline(always)]
fn write_row(row: &mut [Vector], floats: &[Floats], one: f32) {
    for (vector, floats) in row.iter_mut().zip(floats) {
        *vector = floats.to_vector(one);
    }
}

/// Draws a weight that lies within `spread` of `middle`, evenly.
fn draw(middle: f32, spread: f32, stream: &mut Stream) -> f32 {
    middle + (stream.below(2001) as f32 / 1000.0 - 1.0) * spread
}

/// What some units give: the square of a sum, or nothing if that sum is negative.
/// With it comes half of the output's slope by that sum, given the units' output weights.
#[inline(always)]
fn square_and_slope(sums: Floats, weights: Floats, cpu: impl Cpu) -> (Floats, Floats) {
    let active = sums.rectified(cpu);
    (active.times(active, cpu), active.times(weights, cpu))
}
