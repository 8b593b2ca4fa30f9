//! The inputs of the networks. They describe the seat that is judged, and "its" means that seat's.
//!
//! A count or a worth is a gauge unless it is said to be one of several. A field of width `KINDS`
//! has a bit for each kind of feature.

use meeplesim_core::agent::BitField;

use super::traits::{ABILITIES, CARDS, COUNT_LEVELS, FOUNTAIN_CARDS};
use crate::model::kinds::VILLA;

const KINDS: usize = crate::model::kinds::KINDS.len();

/// Those of a set of kinds that the networks know, which are the printed features.
#[inline(always)]
pub fn known(kinds: u16) -> u16 {
    kinds & ((1 << KINDS) - (1 << VILLA))
}

pub const GOODS: [BitField; 6] = [GRAPES, FISH, CHICKENS, HERBS, COINS, BREAD];

meeplesim_core::bit_fields! {
    // The clock and the track.
    TURNS_LEFT: 7;
    HAS_SCORED: 1;
    RING_IS_EMPTY: 1;
    /// These four are each one of several.
    PLAYERS: 3;
    PLACE_IN_TURN_ORDER: 4;
    RIVALS_BEFORE_IT: 4;
    RANK_ON_TRACK: 4;
    /// Its rank again, while it has yet to score in this phase.
    RANK_FOR_SCORING: 4;
    GAP_AHEAD: 5;
    GAP_BEHIND: 5;
    TRACK_LEFT: 10;
    MERCHANT_WAITS: 1;
    /// It is to take a tile from the side row.
    TAKES_FROM_ROW: 1;

    // What it holds.
    GRAPES: 6;
    FISH: 6;
    CHICKENS: 6;
    HERBS: 6;
    COINS: 12;
    BREAD: 10;
    ALL_WARES: 10;
    ODD_LEFTOVER: 1;
    /// Its fountains for which it holds no card that the viewer can see, and a card too many.
    UNSEEN_CARDS: 3;
    CARD_TO_RETURN: 1;
    /// Four bits for each kind count its completed features.
    OWNED: 4 * KINDS;
    CHIMNEYS: 12;

    // Its district.
    BANDEROLES_LEFT: 9;
    BANDEROLES_IN_REACH: 4;
    BANDEROLES_NEAR: 4;
    FRONTIER: 8;
    OPEN_SIDES: 12;
    /// The worth of the goals that are not met, and of those that unfinished features would meet.
    GOALS_LEFT: 18;
    GOALS_AT_STAKE: 12;
    FOUNTAIN_KINDS: KINDS;
    /// The kinds of the goals that no feature is under way for, and that have a free cell too.
    IDLE_GOALS: KINDS;
    NEAR_GOALS: KINDS;
    /// The kinds that a card with a free spot asks for, and those of which one more adds a set.
    WANTED: KINDS;
    DECISIVE: KINDS;

    // The kinds of its unfinished features.
    /// Those that one tile with only that feature would complete, and those with two such.
    EASY: KINDS;
    SEVERAL: KINDS;
    /// The others: with more open sides than one, or on a cell that two sides want.
    BRANCHING: KINDS;
    CONTESTED: KINDS;
    GROWN: KINDS;
    ON_BANDEROLE: KINDS;
    FOR_GOAL: KINDS;
    FOR_FOUNTAIN: KINDS;
    FOR_CARD: KINDS;
    FOR_ANOTHER_SET: KINDS;
    /// Those that a tile on the ring would complete, and one that it reaches without bread.
    ENDS_ON_RING: KINDS;
    ENDS_IN_REACH: KINDS;

    // The worth of its unfinished features of those sorts.
    EASY_WORTH: 32;
    BRANCHING_WORTH: 16;
    CONTESTED_WORTH: 16;
    WORTH_ON_RING: 24;
    WORTH_IN_REACH: 16;
    /// That of those which several tiles on the ring would complete.
    WORTH_ON_SEVERAL_TILES: 20;

    /// Its best unfinished villa's worth, in one field for each number of open sides.
    VILLA_WITH_ONE_END: 28;
    VILLA_WITH_TWO_ENDS: 18;
    VILLA_WITH_MORE_ENDS: 18;
    VILLA_CHIMNEYS: 12;
    VILLA_IS_CONTESTED: 1;
    /// The tiles on the ring that would join that villa, and that would close one of its sides.
    VILLA_TILES: 5;
    VILLA_ENDS: 4;
    OTHER_VILLAS: 14;
    VILLA_SIDES: 6;

    // The worth of its best free spots, and of the one that those who score earlier may leave.
    BEST_SPOT: 32;
    SECOND_SPOT: 20;
    THIRD_SPOT: 20;
    LIKELY_SPOT: 32;
    SAFE_SPOTS: 6;
    ALL_CARDS: 24;

    // The worth of the tiles that it may take next: see `route.rs`.
    BEST_TILE_NOW: 20;
    BEST_TILE: 24;
    FALLBACK_TILE: 16;
    BEST_TILE_ANYWHERE: 16;
    BEST_TWO_TILES: 24;
    WHOLE_RING: 24;
    /// The worth of the side row's best tile: if one tile would complete a craftsman, or one has.
    BEST_TILE_IN_ROW: 16;
    ROW_TILE_DUE: 16;

    // The printed game sets none of the rest.
    /// The empty cells with a bonus, and those of them that the next tile can go on.
    BONUSES_LEFT: 4;
    BONUSES_IN_REACH: 2;
    /// If full lines count: the rows and the columns that lack one tile, and two.
    ROWS_ONE_SHORT: 3;
    ROWS_TWO_SHORT: 3;
    COLUMNS_ONE_SHORT: 3;
    COLUMNS_TWO_SHORT: 3;
    /// Its new buildings, and all other counts that the pack goes by.
    COUNTS: 128, of COUNT_LEVELS;
    /// The scoring cards that are not plain, and have a spot that it may take.
    OPEN_CARDS: 128, of CARDS;
    /// Its fountain cards with a rule, or with unusual points.
    UNUSUAL_FOUNTAINS: 64, of FOUNTAIN_CARDS;
    /// Its abilities that can still apply.
    LIVE_ABILITIES: 64, of ABILITIES;
}
