//! Inputs for the counts that a pack's rules go by, and that no other input shows.
//!
//! Each such count has a gauge, and all gauges share one field of two words. A bit of that field is
//! a component of a family, so that the weights find its row by what it stands for.

use std::fmt::Debug;

use super::{ComponentTraits, Family, Traits, gauge};
use crate::Seat;

/// The numbers at which the bits of a gauge go on.
pub const LEVELS: [i32; 20] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 16, 19, 22, 26, 32, 40, 50, 64];
/// The gauge of a lead runs from so much behind to so much ahead.
const WIDEST_LEAD: i32 = 3;

/// What a gauge shows of its count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    /// The part of it that lies above one number, and up to another.
    Between(i32, i32),
    /// How it compares with the most that an opponent has.
    Lead,
}

struct Gauge<C> {
    count: C,
    reading: Reading,
    first_bit: u32,
    width: u32,
}

pub struct CountGauges<C>(Vec<Gauge<C>>);

impl<C> Default for CountGauges<C> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<C: Copy + Debug + PartialEq> CountGauges<C> {
    /// One gauge for each different reading. If the bits are too few, the widest lose their tops.
    pub fn new(readings: impl Iterator<Item = (C, Reading)>) -> Self {
        let mut gauges: Vec<Gauge<C>> = Vec::new();
        for (count, reading) in readings {
            let width = match reading {
                Reading::Between(low, high) => level_of(high - low),
                Reading::Lead => level_of(2 * WIDEST_LEAD),
            };
            let is_new = !gauges.iter().any(|each| (each.count, each.reading) == (count, reading));
            if is_new && width > 0 {
                gauges.push(Gauge { count, reading, first_bit: 0, width });
            }
        }
        gauges.truncate(u128::BITS as usize);
        while gauges.iter().map(|each| each.width).sum::<u32>() > u128::BITS
            && let Some(widest) = gauges.iter_mut().max_by_key(|each| each.width)
        {
            widest.width -= 1;
        }
        for place in 1..gauges.len() {
            gauges[place].first_bit = gauges[place - 1].first_bit + gauges[place - 1].width;
        }
        Self(gauges)
    }

    /// The field's bits for one of so many players. `value` gives any seat's count.
    #[inline(always)]
    pub fn bits(&self, seat: Seat, players: usize, value: impl Fn(Seat, C) -> i32) -> u128 {
        let mut bits = 0;
        for &Gauge { count, reading, first_bit, width } in &self.0 {
            let bottom = match reading {
                Reading::Between(low, _) => low,
                Reading::Lead => {
                    let opponents = (0..players).filter(|&other| other != seat);
                    opponents.map(|other| value(other, count)).max().unwrap_or(0) - WIDEST_LEAD
                }
            };
            bits |= u128::from(gauge(level_of(value(seat, count) - bottom), width)) << first_bit;
        }
        bits
    }

    /// A component for each bit. `traits_of` is given the bit's place in its gauge too.
    pub fn family(&self, traits_of: impl Fn(C, Reading, u32) -> Traits) -> Family {
        let mut family = Family::new();
        for &Gauge { count, reading, width, .. } in &self.0 {
            for level in 0..width {
                let id = format!("{count:?} {reading:?} {level}");
                family.push(ComponentTraits { id, traits: traits_of(count, reading, level) });
            }
        }
        family
    }
}

/// How many of the [`LEVELS`] a number reaches.
#[inline(always)]
fn level_of(number: i32) -> u32 {
    LEVELS.iter().map(|&level| u32::from(number >= level)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_reading_has_bits_of_its_own() {
        let readings = [(0, Reading::Between(2, 6)), (0, Reading::Lead), (0, Reading::Lead)];
        let gauges = CountGauges::new(readings.into_iter());
        // The first seat has 2 above the bottom, and is 1 behind the best opponent.
        assert_eq!(gauges.bits(0, 3, |seat, _| [4, 1, 5][seat]), 0b00_0011_0011);
        assert_eq!(gauges.family(|_, _, _| Traits::default()).len(), 4 + 6);
    }

    #[test]
    fn many_counts_share_the_bits() {
        let gauges = CountGauges::new((0..32).map(|count| (count, Reading::Between(0, 99))));
        assert_eq!(gauges.bits(0, 1, |_, _| 4), u128::MAX);
        assert_eq!(gauges.bits(0, 1, |_, _| 3).count_ones(), 3 * 32);
    }
}
