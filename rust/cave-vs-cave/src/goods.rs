//! The six goods, a byte each in one word, so that paying and capping take a few instructions.

use std::ops::{Add, Mul, Sub};

use meeplesim_core::bits::Set;

pub const NAMES: [&str; 6] = ["wood", "stone", "emmer", "flax", "food", "gold"];
pub const FOOD: usize = 4;
pub const GOLD: usize = 5;
/// Amounts stay below 128, which keeps the top bit of each byte free for comparing.
pub const MOST: u8 = 99;

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goods(u64);

impl Goods {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn of(good: usize, amount: u8) -> Self {
        Self((amount as u64) << (8 * good))
    }

    #[inline(always)]
    pub fn get(self, good: usize) -> u8 {
        (self.0 >> (8 * good)) as u8
    }

    pub fn with(self, good: usize, amount: u8) -> Self {
        self - Self::of(good, self.get(good)) + Self::of(good, amount)
    }

    /// One of each good in a set.
    #[inline(always)]
    pub fn one_of_each(set: usize) -> Self {
        (0..6).fold(Self::NONE, |goods, good| goods + Self::of(good, (set >> good & 1) as u8))
    }

    /// The goods of which there is at least one, as a set.
    #[inline(always)]
    pub fn held(self) -> u8 {
        let flags = (self.0 + 0x7f7f_7f7f_7f7f) & TOP_BITS;
        // The multiplication gathers each byte's flag in the top byte.
        ((flags >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }

    #[inline(always)]
    pub fn covers(self, cost: Self) -> bool {
        ((self.0 | TOP_BITS) - cost.0) & TOP_BITS == TOP_BITS
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        let difference = (self.0 | TOP_BITS) - other.0;
        let enough = difference & TOP_BITS;
        Self(difference & (enough - (enough >> 7)))
    }

    /// The part of a gain that fits below the ceiling.
    #[inline(always)]
    pub fn room_for(self, gain: Gain) -> Self {
        gain.goods - gain.goods.saturating_sub(gain.ceiling.saturating_sub(self))
    }
}

impl Add for Goods {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Goods {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<u8> for Goods {
    type Output = Self;
    #[inline(always)]
    fn mul(self, times: u8) -> Self {
        Self(self.0 * u64::from(times))
    }
}

/// Goods to receive. A top-up to n is a gain of n with the ceiling n.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gain {
    pub goods: Goods,
    /// No good is raised above this. It is never above the caps.
    pub ceiling: Goods,
}

/// For each good and amount, the set of things whose price that amount covers.
pub struct PriceList<S>(Box<[[S; 128]; 6]>);

impl<S: Set> PriceList<S> {
    pub fn new(prices: impl Iterator<Item = Goods>) -> Self {
        let mut list = Box::new([[S::from(0); 128]; 6]);
        for (item, price) in prices.enumerate() {
            for (good, amounts) in list.iter_mut().enumerate() {
                for set in &mut amounts[usize::from(price.get(good))..] {
                    *set = *set | S::from(1) << item;
                }
            }
        }
        Self(list)
    }

    #[inline(always)]
    pub fn affordable(&self, goods: Goods) -> S {
        let with = |good: usize| self.0[good][usize::from(goods.get(good) & 127)];
        with(0) & with(1) & with(2) & with(3) & with(4) & with(5)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn packed(amounts: [u8; 6]) -> Goods {
        (0..6).fold(Goods::NONE, |goods, good| goods.with(good, amounts[good]))
    }

    proptest! {
        #[test]
        fn packed_arithmetic_is_plain_arithmetic(
            [have, cost, ceiling] in prop::array::uniform3(prop::array::uniform6(prop_oneof![0..3u8, 0..=MOST]))
        ) {
            let covers = (0..6).all(|good| have[good] >= cost[good]);
            assert_eq!(packed(have).covers(packed(cost)), covers);
            let list = PriceList::<u64>::new([packed(cost)].into_iter());
            assert_eq!(list.affordable(packed(have)), u64::from(covers));
            let raise = packed(have).room_for(Gain { goods: packed(cost), ceiling: packed(ceiling) });
            for good in 0..6 {
                assert_eq!(raise.get(good), cost[good].min(ceiling[good].saturating_sub(have[good])));
                assert_eq!(packed(have).held() >> good & 1 == 1, have[good] > 0);
            }
        }
    }
}
