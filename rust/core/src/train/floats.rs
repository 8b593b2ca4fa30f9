//! A vector of weights in floating point.
//!
//! Its sums go through [`Cpu`], because the compiler by itself often adds them lane by lane.

use std::array::from_fn;

use super::checkpoint::{Stored, Tape};
use crate::Error;
use crate::agent::net::{LANES, Vector};
use crate::cpu::Cpu;

const HALF: usize = LANES / 2;

/// [`LANES`] weights.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Floats([[f32; HALF]; 2]);

impl Floats {
    /// Asks for each lane's weight, in order.
    pub fn from_lanes(mut weight: impl FnMut(usize) -> f32) -> Self {
        Self(from_fn(|half| from_fn(|lane| weight(half * HALF + lane))))
    }

    /// `one` is what 1.0 is among the integers.
    pub fn from_vector(vector: &Vector, one: f32) -> Self {
        Self::from_lanes(|lane| f32::from(vector.0[lane]) / one)
    }

    #[inline(always)]
    pub fn to_vector(self, one: f32) -> Vector {
        const LIMIT: f32 = 32_000.0;
        /// Adding 1.5 * 2^23 leaves the nearest whole number in the low bits, in one instruction.
        const ROUNDER: f32 = 12_582_912.0;

        let mut vector = Vector::default();
        for (whole, weight) in vector.0.iter_mut().zip(self.0.as_flattened()) {
            let scaled = (weight * one).clamp(-LIMIT, LIMIT);
            *whole = (scaled + ROUNDER).to_bits() as i16;
        }
        vector
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self, cpu: impl Cpu) {
        let [low, high] = self.0;
        self.0 = [cpu.add_floats(low, other.0[0]), cpu.add_floats(high, other.0[1])];
    }

    #[inline(always)]
    pub fn times(self, other: Self, cpu: impl Cpu) -> Self {
        let [low, high] = self.0;
        Self([cpu.multiply_floats(low, other.0[0]), cpu.multiply_floats(high, other.0[1])])
    }

    #[inline(always)]
    pub fn scaled(self, factor: f32, cpu: impl Cpu) -> Self {
        self.times(Self([[factor; HALF]; 2]), cpu)
    }

    #[inline(always)]
    pub fn rectified(self, cpu: impl Cpu) -> Self {
        let [low, high] = self.0;
        Self([cpu.rectify_floats(low), cpu.rectify_floats(high)])
    }

    #[inline(always)]
    pub fn sum(self, cpu: impl Cpu) -> f32 {
        let halves = cpu.add_floats(self.0[0], self.0[1]);
        let quarters: [f32; 4] = from_fn(|lane| halves[lane] + halves[lane + 4]);
        (quarters[0] + quarters[2]) + (quarters[1] + quarters[3])
    }
}

impl Stored for Floats {
    fn exchange(&mut self, tape: &mut Tape) -> Result<(), Error> {
        self.0.as_flattened_mut().exchange(tape)
    }
}
