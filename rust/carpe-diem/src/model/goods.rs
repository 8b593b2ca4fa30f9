//! Wares, coins and bread, and the rewards that give them.

use std::cmp::Reverse;

use super::counts::{Amount, Count};

pub const GOODS: [&str; 6] = ["grapes", "fish", "chickens", "herbs", "coins", "bread"];
/// What a sentence calls one of each.
pub const ONE_OF_GOODS: [&str; GOODS.len()] = ["grape", "fish", "chicken", "herb", "coin", "bread"];
/// The first so many of [`GOODS`] are the wares.
pub const WARES: usize = 4;
pub const COINS: usize = 4;
pub const BREAD: usize = 5;

/// An amount of each of [`GOODS`]. Two more bytes stay zero, so that the whole is one machine word.
pub type Goods = [u8; 8];
pub const NO_GOODS: Goods = [0; 8];
/// A player holds at most this much of one good, and loses any more.
pub const MOST_HELD: u8 = u8::MAX;

/// The wares by how much of each is held. Equal ones stay in their order.
pub fn largest_first(held: impl Fn(usize) -> u8) -> [usize; WARES] {
    let mut wares: [usize; WARES] = std::array::from_fn(|ware| ware);
    wares.sort_by_key(|&ware| Reverse(held(ware)));
    wares
}

/// All that a reward can give: the goods, spaces on the track, and points.
pub const GAINS: [&str; GOODS.len() + 2] = {
    let [grapes, fish, chickens, herbs, coins, bread] = GOODS;
    [grapes, fish, chickens, herbs, coins, bread, "steps", "points"]
};
pub const STEPS: usize = GOODS.len();
pub const VP: usize = STEPS + 1;

/// What a completed feature gives, or one set of a scoring card.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reward {
    pub goods: Goods,
    /// How far the player's disc moves. A pack calls this `steps`.
    pub track_spaces: u8,
    pub points: i32,
}

impl Reward {
    /// Its amount of one of [`GAINS`].
    pub fn get(&self, gain: usize) -> i32 {
        match gain {
            VP => self.points,
            STEPS => self.track_spaces.into(),
            good => self.goods[good].into(),
        }
    }

    /// A byte holds more than the track is long, and all of a good that a player can hold.
    pub fn set(&mut self, gain: usize, amount: i32) {
        let byte = amount.clamp(0, MOST_HELD.into()) as u8;
        match gain {
            VP => self.points = amount,
            STEPS => self.track_spaces = byte,
            good => self.goods[good] = byte,
        }
    }
}

/// A reward as a pack writes it.
#[derive(Default)]
pub struct RewardRule {
    /// The gains that are plain numbers.
    pub fixed: Reward,
    /// The others, each after its place in [`GAINS`].
    pub varying: Vec<(usize, Amount)>,
}

impl RewardRule {
    /// The reward, given the value of each amount.
    pub fn with_amounts(&self, value: impl Fn(&Amount) -> i32) -> Reward {
        let mut reward = self.fixed;
        for (gain, amount) in &self.varying {
            reward.set(*gain, value(amount));
        }
        reward
    }

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        self.varying.iter().flat_map(|(_, amount)| amount.counts())
    }

    /// Whether it has anything but a plain 0 for one of [`GAINS`].
    pub fn has(&self, gain: usize) -> bool {
        self.fixed.get(gain) != 0 || self.varying.iter().any(|(each, _)| *each == gain)
    }
}
