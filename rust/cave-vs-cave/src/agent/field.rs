//! The inputs of the networks. They describe the seat that is judged, and "its" means that seat's.
//!
//! A count is a gauge unless it is said to be one of several.

use super::families::{
    CHOICES, COUNT_LEVELS, ONCE_EFFECTS, OWNED_ROOMS, PARTS, ROOMS_ON_OFFER, ROUND_PARTS, RULES,
    TILES,
};
use crate::model::goods::PRINTED;

/// The fields of the printed goods, in the order of their kinds.
pub const GOODS: [meeplesim_core::agent::BitField; PRINTED.len()] =
    [WOOD, STONE, EMMER, FLAX, FOOD, GOLD];

meeplesim_core::bit_fields! {
    WOOD: 12;
    STONE: 12;
    EMMER: 12;
    FLAX: 12;
    FOOD: 14;
    GOLD: 22;
    /// How far its gold is ahead of the opponent's, or behind, in twos and rounded up.
    GOLD_AHEAD: 4;
    GOLD_BEHIND: 4;
    WALL_SUPPLY: 7;
    CAVERN_IS_TAKEN: 1;
    /// The rooms that its digs will turn up, which a concealed position does not show.
    ROOMS_TO_TURN_UP: 3;
    /// The cells that the opponent has yet to furnish, and the empty ones among them.
    RIVALS_CELLS_LEFT: 11;
    RIVALS_EMPTY_CELLS: 4;
    /// Its turn is under way, with so many rooms still to use, and so many digs still to make.
    IS_ACTING: 1;
    USES_LEFT: 4;
    DIGS_LEFT: 2;

    /// Its turns that have not begun: as one of several, and as a gauge in twos.
    TURNS_LEFT: 24;
    PAIRS_OF_TURNS_LEFT: 16;
    /// The same for this round alone, and all its turns of this round. Both are one of several.
    TURNS_LEFT_IN_ROUND: 5;
    TURNS_OF_ROUND: 5;
    TAKES_NEXT: 1;
    STARTS_ROUND: 1;

    // The cave.
    EMPTY_CELLS: 32;
    FACE_DOWN_CELLS: 32;
    BUILT_WALLS: 64;
    /// For each shape of cell: how many are empty, can be dug, and lie face down.
    SHAPES: 48;
    FACE_DOWN_COUNT: 12;
    DIGGABLE_COUNT: 4;
    EMPTY_COUNT: 6;
    DIGGABLE_BONUSES: 2;
    ORANGE_LEAD: 4;
    /// The tiles that it may still take in this round, and all that lie face up.
    OPEN_TILES: 32, of TILES;
    OWN_ROOMS: 64, of OWNED_ROOMS;
    RIVALS_ROOMS: 64, of OWNED_ROOMS;
    FACE_UP_TILES: 32, of TILES;

    /// The rooms of the display, by whether it can pay for them and whether they fit its cave.
    ROOMS_READY: 64, of ROOMS_ON_OFFER;
    ROOMS_ONLY_AFFORDABLE: 64, of ROOMS_ON_OFFER;
    ROOMS_ONLY_FITTING: 64, of ROOMS_ON_OFFER;
    ROOMS_OUT_OF_REACH: 64, of ROOMS_ON_OFFER;
    /// Those that the opponent can pay for and fit.
    RIVALS_ROOMS_READY: 64, of ROOMS_ON_OFFER;

    /// The open parts of its tile, by whether it can do them now.
    DOABLE_PARTS: 128, of PARTS;
    BLOCKED_PARTS: 128, of PARTS;
    /// The choices that the *use* under way still allows, and that it can pay for.
    OPEN_CHOICES: 128, of CHOICES;

    // The printed game sets none of the rest.
    /// Its new goods, and all other counts that the pack goes by.
    COUNTS: 128, of COUNT_LEVELS;
    /// The rooms of which it has more than one copy.
    COPIED_ROOMS: 64, of OWNED_ROOMS;
    /// The first 32 abilities of the rules, if it has them.
    OWN_RULES: 32, of RULES;
    /// The effects with `once` that it can no longer have.
    SPENT: 32, of ONCE_EFFECTS;
    /// The open tiles whose condition it does not meet now, and the parts that rounds gave to any.
    BARRED_TILES: 32, of TILES;
    OPEN_ROUND_PARTS: 16, of ROUND_PARTS;
    /// Its turns beyond those that `TURNS_LEFT` tells apart, in twos.
    FURTHER_TURNS: 16;
    /// The worth of the goods on the best open tile, and on all tiles, in half points.
    BEST_PILE: 16;
    ALL_PILES: 16;
    /// A guess at the points that its abilities will bring, or cost, at the ends and starts of rounds.
    INCOME_TO_COME: 24;
    UPKEEP_TO_COME: 8;
    /// If the opponent can be robbed: three bits for each of their printed goods.
    RIVALS_GOODS: 18;
    /// Who has claimed the start of the next round.
    STARTS_NEXT_ROUND: 1;
    RIVAL_STARTS_NEXT_ROUND: 1;
    REPEATS_LEFT: 4;
    BORROWED_USES: 2;
}
