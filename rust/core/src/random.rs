//! Random streams. Stored games are replayed from their seeds, so nothing here may ever change
//! its output; that is why it rests on no library.

use crate::Seat;

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// SplitMix64's finaliser: a bijection in which every bit moves every other.
#[inline(always)]
pub fn mix(mut x: u64) -> u64 {
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// Folds one more word into a hash.
#[inline(always)]
pub fn absorb(hash: u64, word: u64) -> u64 {
    mix(hash.wrapping_add(GOLDEN) ^ mix(word.wrapping_add(GOLDEN)).rotate_left(32))
}

/// One game of a run: all its randomness follows from these two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub seed: u64,
    pub index: u64,
}

impl Deal {
    /// The stream of one of a game's own random sources, such as a deck.
    #[inline(always)]
    pub fn stream(self, number: u8) -> Stream {
        self.stream_for(u64::from(number))
    }

    #[inline(always)]
    pub fn agent(self, seat: Seat) -> Stream {
        self.stream_for(0x100 + seat as u64)
    }

    /// The stream that samples a world for this game to start in.
    pub fn world(self) -> Stream {
        self.stream_for(0x200)
    }

    #[inline(always)]
    fn stream_for(self, purpose: u64) -> Stream {
        Stream(absorb(absorb(mix(self.seed), self.index), purpose))
    }
}

/// The wyrand generator: one addition and one multiplication for each word.
#[derive(Clone, Copy, Debug)]
pub struct Stream(u64);

impl Stream {
    #[inline(always)]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }

    /// Uniform below `n`, to within `n` in 2^64. It always takes one word.
    #[inline(always)]
    pub fn below(&mut self, n: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(n)) >> 64) as u32
    }

    /// An inside-out shuffle of at most 256 items: one more item at the end displaces only one.
    /// The rest of `out` is left alone.
    #[inline(always)]
    pub fn shuffle_into(&mut self, items: &[u8], out: &mut [u8; 256]) {
        // Four draws use at most half of a word, which leaves them uniform to within 2^-32.
        let mut count = 0u64;
        let mut draw = |mut word: u64, items: &[u8]| {
            for &item in items {
                let next = usize::from(count as u8);
                count += 1;
                let product = u128::from(word) * u128::from(count);
                let place = usize::from((product >> 64) as u8);
                (word, out[next]) = (product as u64, out[place]);
                out[place] = item;
            }
        };
        let (fours, rest) = items.as_chunks::<4>();
        for four in fours {
            draw(self.word(), four);
        }
        if !rest.is_empty() {
            draw(self.word(), rest);
        }
    }

    pub fn shuffle(&mut self, items: &mut [u8]) {
        let mut out = [0; 256];
        self.shuffle_into(items, &mut out);
        items.copy_from_slice(&out[..items.len()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::{HashMap, HashSet};

    fn shuffled(index: u64, len: u8) -> Vec<u8> {
        let mut items: Vec<u8> = (0..len).collect();
        Deal { seed: 1, index }.stream(0).shuffle(&mut items);
        items
    }

    #[test]
    fn every_order_is_equally_likely() {
        let mut counts = HashMap::new();
        for index in 0..72_000 {
            *counts.entry(shuffled(index, 6)).or_insert(0.0) += 1.0;
        }
        let chi_square: f64 = counts.values().map(|n| (n - 100.0) * (n - 100.0) / 100.0).sum();
        assert_eq!(counts.len(), 720);
        // 719 degrees of freedom: four standard deviations either way.
        assert!((567.0..871.0).contains(&chi_square), "{chi_square}");
    }

    #[test]
    fn one_more_item_displaces_at_most_one() {
        for index in 0..200 {
            let (short, long) = (shuffled(index, 18), shuffled(index, 19));
            assert!(short.iter().zip(&long).filter(|(a, b)| a != b).count() <= 1);
        }
    }

    #[test]
    fn neighbouring_seeds_deals_and_purposes_share_no_stream() {
        let mut words = HashSet::new();
        for (seed, index) in (0..40).flat_map(|seed| (0..40).map(move |index| (seed, index))) {
            let deal = Deal { seed, index };
            for mut stream in
                [deal.stream(0), deal.stream(1), deal.agent(0), deal.agent(1), deal.world()]
            {
                assert!(words.insert(stream.word()) && words.insert(stream.word()));
            }
        }
    }
}
