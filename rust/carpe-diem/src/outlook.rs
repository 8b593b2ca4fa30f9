//! The slower inputs of the learned agents, kept until what they depend on changes.

use meeplesim_core::agent::gauge;
use meeplesim_core::bits::{all_if, ones};

use crate::cards::Card;
use crate::grid::{GRID_PLACES, SPOTS};
use crate::kinds::{
    ANY_DWELLING, ANY_LANDSCAPE, BREAD, CHIMNEYS, DWELLINGS, Goods, LANDSCAPES, VILLA, WARES,
};
use crate::rules::{CarpeDiem, MAX_SIDE_ROW, MAX_SPACES, PLACES};
use crate::state::{Player, State};

/// The kinds that the tiles on offer show.
#[derive(Default)]
pub struct Offers {
    tiles: ([[u8; PLACES]; MAX_SPACES], [u8; MAX_SIDE_ROW]),
    by_space: [u64; MAX_SPACES],
    side_row: u64,
}

impl Offers {
    /// Sets of kinds: on the spaces that are free to reach from here, on all, and in the side row.
    #[inline(always)]
    pub fn of(&mut self, rules: &CarpeDiem, state: &State, from: u8) -> [u64; 3] {
        let kinds = |tiles: &[u8]| {
            tiles.iter().fold(0, |set, &tile| set | u64::from(rules.shown[usize::from(tile)]))
        };
        if self.tiles.0 != state.spaces.tiles {
            (self.tiles.0, self.by_space) =
                (state.spaces.tiles, state.spaces.tiles.map(|tiles| kinds(&tiles)));
        }
        if self.tiles.1 != state.side_row {
            (self.tiles.1, self.side_row) = (state.side_row, kinds(&state.side_row));
        }
        let slots =
            rules.free_slots[usize::from(from) % MAX_SPACES][usize::from(state.spaces.stocked)];
        let (mut in_reach, mut all) = (0, 0);
        for (space, kinds) in self.by_space.iter().enumerate() {
            in_reach |= kinds & all_if(slots >> (space * PLACES) & 1 != 0);
            all |= kinds;
        }
        [in_reach, all, self.side_row]
    }
}

/// What the scoring cards would give a player now.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The worth of the three best free spots, as inputs.
    pub best: [u64; 3],
    /// How many spots would bring no penalty, and the worth of all cards, as inputs.
    pub counts: u64,
    /// The kinds that a card with a free spot asks for, and those of which one more adds a set.
    pub wanted: u64,
    pub decisive: u64,
    /// By kind: the most that one more feature would add to a card.
    gains: [u8; 16],
}

impl Outlook {
    #[inline(always)]
    pub fn with_open_ends(&self, kinds: u64) -> u32 {
        ones(kinds & self.decisive).map(|kind| u32::from(self.gains[kind % 16])).sum::<u32>() / 2
    }
}

type Key = (Goods, [u8; 16], u64, [u8; GRID_PLACES]);

/// The latest outlooks of one seat. Many placements lead to the same few.
#[derive(Default)]
pub struct Prospects {
    kept: [Option<(Key, Outlook)>; 16],
}

impl Prospects {
    #[inline(always)]
    pub fn of(&mut self, rules: &CarpeDiem, state: &State, player: &Player) -> Outlook {
        let key = (player.goods, player.district.owned, state.free_spots, state.grid);
        let owned = u128::from_le_bytes(key.1);
        let hash = u64::from_le_bytes(key.0).rotate_left(4)
            ^ owned as u64
            ^ ((owned >> 64) as u64).rotate_left(2);
        let slot = &mut self.kept[(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60) as usize];
        match slot {
            Some((known, outlook)) if *known == key => *outlook,
            _ => slot.insert((key, outlook(rules, state, player))).1,
        }
    }
}

/// A rough worth in points of one set's reward.
#[inline(always)]
fn set_worth(card: &Card) -> i32 {
    let goods: i32 = card.reward.goods.iter().map(|&amount| i32::from(amount)).sum();
    card.reward.points + 2 * goods + i32::from(card.reward.steps)
}

#[inline(always)]
fn outlook(rules: &CarpeDiem, state: &State, player: &Player) -> Outlook {
    let (mut outlook, mut worth, mut all) = (Outlook::default(), [0; GRID_PLACES], 0);
    let bread_sets = i32::from(player.goods[BREAD] >= rules.constants.bread_per_set);
    let open = ones(state.free_spots).fold(0u16, |set, spot| set | 1 << SPOTS[spot][0]);
    for place in ones(open) {
        let card = &rules.cards[usize::from(state.grid[place])].facts;
        let sets =
            (card.owned_sets(&player.district.owned) + card.payable_sets(&player.goods, 8)) as i32;
        let (each, penalty) = (set_worth(card), rules.constants.penalty);
        worth[place] = if sets > 0 {
            sets * each
        } else {
            bread_sets * (each - 2).max(0) - penalty * (1 - bread_sets)
        };
        all += worth[place].max(0);
        let gain = (each + penalty * i32::from(sets == 0)).clamp(0, 255) as u8;
        let (wanted, decisive) = kinds_for(card, player, sets as u32 + 1);
        outlook.wanted |= wanted;
        outlook.decisive |= decisive;
        ones(decisive)
            .for_each(|kind| outlook.gains[kind % 16] = outlook.gains[kind % 16].max(gain));
    }
    let (mut best, mut safe) = ([i32::MIN / 2; 3], 0u32);
    for spot in ones(state.free_spots & 0x5555_5555_5555_5555) {
        let [a, b] = SPOTS[spot].map(|place| worth[usize::from(place) % GRID_PLACES]);
        safe += u32::from(a.min(b) >= 0);
        best =
            [best[0].max(a + b), best[1].max(best[0].min(a + b)), best[2].max(best[1].min(a + b))];
    }
    let level =
        |worth: i32, step: i32, width: u32| gauge(((worth + 8).max(0) / step) as u32, width);
    outlook.best = [level(best[0], 2, 32), level(best[1], 3, 20), level(best[2], 3, 20)];
    outlook.counts = gauge(safe, 6) | level(all - 8, 6, 24) << 6;
    outlook
}

/// The kinds that help a card, and those of which one more would bring it to this many sets.
#[inline(always)]
fn kinds_for(card: &Card, player: &Player, sets: u32) -> (u64, u64) {
    let (mut wanted, mut lacking, mut short) = (0, 0, 0);
    let mut need = |kinds: u64, amount: u8, held: u8| {
        let missing = (u32::from(amount) * sets).saturating_sub(held.into());
        wanted |= kinds & all_if(amount > 0);
        lacking |= kinds & all_if(missing > 0);
        short += missing;
    };
    for &(thing, amount) in &card.needs {
        let kinds = match thing {
            CHIMNEYS => 1 << VILLA,
            ANY_LANDSCAPE => (1 << LANDSCAPES.end) - (1 << LANDSCAPES.start),
            ANY_DWELLING => (1 << DWELLINGS.end) - (1 << DWELLINGS.start),
            kind => 1 << kind,
        };
        need(kinds, amount, player.district.owned[thing % 16]);
    }
    (0..WARES).for_each(|ware| {
        need(1 << (LANDSCAPES.start + ware), card.price[ware], player.goods[ware])
    });
    let coins =
        if card.needs.is_empty() { u32::from(player.goods[crate::kinds::COINS]) } else { 0 };
    (wanted, lacking & all_if(short <= coins + 1))
}
