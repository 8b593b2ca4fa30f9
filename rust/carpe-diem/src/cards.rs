//! Scoring cards, and paying for them (ruling 1).

use crate::kinds::{COINS, Goods, Reward, WARES};

pub struct Card {
    pub deck: usize,
    /// The wares of one set. None, on a green card.
    pub price: [u8; WARES],
    /// What one set must own: places in [`crate::kinds::OWNABLE`], and amounts.
    pub needs: Vec<(usize, u8)>,
    pub reward: Reward,
}

impl Card {
    #[inline(always)]
    pub fn owned_sets(&self, owned: &[u8; 16]) -> u32 {
        self.needs
            .iter()
            .map(|&(thing, amount)| u32::from(owned[thing % 16] / amount))
            .min()
            .unwrap_or(0)
    }

    #[inline(always)]
    fn coins_needed(&self, goods: &Goods, sets: u32) -> u32 {
        (0..WARES)
            .map(|ware| (u32::from(self.price[ware]) * sets).saturating_sub(goods[ware].into()))
            .sum()
    }

    /// How many sets these goods can pay, counting no further than `most`.
    #[inline(always)]
    pub fn payable_sets(&self, goods: &Goods, most: u32) -> u32 {
        let red = self.price != [0; WARES];
        let mut sets = 0;
        while red & (sets < most) & (self.coins_needed(goods, sets + 1) <= goods[COINS].into()) {
            sets += 1;
        }
        sets
    }

    /// Wares first, then coins for what is missing.
    #[inline(always)]
    pub fn pay(&self, goods: &mut Goods, sets: u32) {
        goods[COINS] -= self.coins_needed(goods, sets) as u8;
        for (held, price) in goods.iter_mut().zip(self.price) {
            *held = u32::from(*held).saturating_sub(u32::from(price) * sets) as u8;
        }
    }
}
