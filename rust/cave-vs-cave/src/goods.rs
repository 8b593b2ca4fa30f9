//! The six goods, a byte each in one word, so that paying and capping take a few instructions.

use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use meeplesim_core::bits::{Set, nonzero_bytes};

pub const NAMES: [&str; 6] = ["wood", "stone", "emmer", "flax", "food", "gold"];
pub const FOOD: usize = 4;
pub const GOLD: usize = 5;
/// Amounts stay below 128, which keeps the top bit of each byte free for comparing.
pub const MOST: u8 = 99;

const TOP_BITS: u64 = 0x8080_8080_8080_8080;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Goods([u8; 8]);

impl Goods {
    pub const NONE: Self = Self([0; 8]);

    #[inline(always)]
    const fn word(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    #[inline(always)]
    const fn from_word(word: u64) -> Self {
        Self(word.to_le_bytes())
    }

    #[inline(always)]
    pub const fn of(good: usize, amount: u8) -> Self {
        Self::from_word((amount as u64) << (8 * good))
    }

    #[inline(always)]
    pub fn get(&self, good: usize) -> u8 {
        self.0[good % 8]
    }

    pub fn with(mut self, good: usize, amount: u8) -> Self {
        self.0[good] = amount;
        self
    }

    /// One of each good in a set.
    #[inline(always)]
    pub fn one_of_each(set: usize) -> Self {
        Self(std::array::from_fn(|good| (set >> good & 1) as u8))
    }

    /// The goods of which there is at least one, as a set.
    #[inline(always)]
    pub fn held(self) -> u8 {
        nonzero_bytes(self.word())
    }

    #[inline(always)]
    pub fn covers(self, cost: Self) -> bool {
        ((self.word() | TOP_BITS) - cost.word()) & TOP_BITS == TOP_BITS
    }

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        let difference = (self.word() | TOP_BITS) - other.word();
        let enough = difference & TOP_BITS;
        Self::from_word(difference & (enough - (enough >> 7)))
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
        Self::from_word(self.word() + other.word())
    }
}

impl Sub for Goods {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_word(self.word() - other.word())
    }
}

impl Mul<u8> for Goods {
    type Output = Self;
    #[inline(always)]
    fn mul(self, times: u8) -> Self {
        Self::from_word(self.word() * u64::from(times))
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
#[derive(Clone)]
pub struct PriceList<S>(Arc<[[S; 256]; 6]>);

impl<S: Set> PriceList<S> {
    /// The things in `filling` also need room for one more food, below this cap.
    pub fn new(prices: impl Iterator<Item = Goods>, filling: S, food_cap: u8) -> Self {
        let mut list = [[S::from(0); 256]; 6];
        for (item, price) in prices.enumerate() {
            for (good, amounts) in list.iter_mut().enumerate() {
                let set = &mut amounts[usize::from(price.get(good))];
                *set = *set | S::from(1) << item;
            }
        }
        for amounts in &mut list {
            (1..=usize::from(MOST))
                .for_each(|amount| amounts[amount] = amounts[amount] | amounts[amount - 1]);
        }
        list[FOOD][usize::from(food_cap)] = list[FOOD][usize::from(food_cap)] & !filling;
        Self(Arc::new(list))
    }

    #[inline(always)]
    pub fn affordable(&self, goods: &Goods) -> S {
        let with = |good: usize| self.0[good][usize::from(goods.0[good])];
        with(0) & with(1) & with(2) & with(3) & with(4) & with(5)
    }

    /// What `more` affords, and `less` does not.
    #[inline(always)]
    pub fn only_with(&self, more: &Goods, less: &Goods) -> S {
        self.affordable(more) & !self.affordable(less)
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
            let list = PriceList::<u64>::new([packed(cost)].into_iter(), 0, 0);
            assert_eq!(list.affordable(&packed(have)), u64::from(covers));
            let raise = packed(have).room_for(Gain { goods: packed(cost), ceiling: packed(ceiling) });
            for good in 0..6 {
                assert_eq!(raise.get(good), cost[good].min(ceiling[good].saturating_sub(have[good])));
                assert_eq!(packed(have).held() >> good & 1 == 1, have[good] > 0);
            }
        }
    }
}
