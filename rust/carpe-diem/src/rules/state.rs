//! A position. Whatever is not in use is zero, so that equal positions are equal values.

use meeplesim_core::chance::deck::{Queue, Stack};
use meeplesim_core::hot::index::below;
use meeplesim_core::{MAX_PLAYERS, Seat};

use super::placing::District;
use super::rewards::Pending;
use super::ring::Ring;
use super::track::TrackOrder;
use crate::model::abilities::Abilities;
use crate::model::cards::{CardNumber, GRID_PLACES, GridPlace, MAX_FOUNTAIN_CARDS, Spots};
use crate::model::goods::{Goods, NO_GOODS};
use crate::model::grid::BySide;
use crate::model::places::MAX_SIDE_ROW;
use crate::model::tiles::{ByBack, LIGHT, MAX_TILES, NO_TILE, TileNumber};

/// The decision that is due. Each is answered by the [`crate::Move`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Due {
    Take,
    TakeSide,
    Place,
    Return,
    Score,
    Pay,
    /// The game is over, and nothing is due.
    Over,
}

/// Everything on the table, hidden things included.
///
/// The fields keep their order in memory, so those that every step needs share two cache lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, align(64))]
pub struct State {
    pub(crate) due: Due,
    /// The seat to move.
    pub(crate) seat: u8,
    /// The phase under way, from 0.
    pub(crate) phase: u8,
    /// The turns that all players together have finished in this phase.
    pub(crate) turns_taken: u8,
    /// The tile in hand, while it waits to be placed or stored.
    pub(crate) held: TileNumber,
    pub(crate) scoring: Scoring,
    pub(crate) track_order: TrackOrder,
    pub(crate) pending: Pending,
    pub(crate) ring: Ring,
    pub(crate) side_row: [TileNumber; MAX_SIDE_ROW],
    /// The scoring card on each place of the grid.
    pub(crate) grid: [CardNumber; GRID_PLACES],
    pub(crate) free_spots: Spots,
    pub(crate) players: [Player; MAX_PLAYERS],
    /// The tiles that are still to be dealt. Both stacks have the room of the larger one.
    pub(crate) stacks: ByBack<Queue<{ MAX_TILES[LIGHT] }>>,
    pub(crate) fountain_deck: Stack<MAX_FOUNTAIN_CARDS>,
    /// Who knows each card of the fountain deck, as `hidden.rs` encodes it.
    pub(crate) known_to: Stack<MAX_FOUNTAIN_CARDS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub district: District,
    pub goods: Goods,
    /// The sum of the scoring cards' rewards and penalties. It can be negative.
    pub card_points: i32,
    /// The points that features, tiles, cells and abilities have given in play.
    pub earned: i32,
    /// The abilities with `once` that have applied for the player.
    pub spent: Abilities,
    /// The space of the ring on which the meeple stands.
    pub space: u8,
    /// The space of the track on which the disc lies.
    pub track: u8,
    /// How many tiles the player has stored.
    pub stored: u8,
    pub board: u8,
    pub frame_parts: BySide<u8>,
    /// The hand, with the card that was drawn last on top.
    pub fountain_cards: Hand,
}

pub type Hand = Stack<MAX_FOUNTAIN_CARDS>;

impl Player {
    const EMPTY: Self = Self {
        district: District::EMPTY,
        goods: NO_GOODS,
        card_points: 0,
        earned: 0,
        spent: Abilities::EMPTY,
        space: 0,
        track: 0,
        stored: 0,
        board: 0,
        frame_parts: [0; 4],
        fountain_cards: Stack::EMPTY,
    };
}

/// A scoring under way. It is empty at all other times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scoring {
    /// The seats that have still to score, with the current one on top.
    pub waiting: Stack<MAX_PLAYERS>,
    /// The grid places of the cards that the current seat has still to settle, the next on top.
    pub cards: Stack<2>,
    /// The sets that have been paid so far for the next card.
    pub sets_paid: u16,
}

impl Scoring {
    /// The places of the cards that are still to be settled, the next one first.
    #[inline(always)]
    pub fn places_to_settle(&self) -> impl Iterator<Item = GridPlace> {
        self.cards.top_first().map(|place| GridPlace::new(place.into()))
    }

    /// Makes the card on this place the next to be settled.
    #[inline(always)]
    pub fn push_card(&mut self, place: GridPlace) {
        self.cards.push(place.number() as u8);
    }
}

impl State {
    /// The table before anything is dealt.
    pub(crate) const EMPTY: Self = Self {
        players: [Player::EMPTY; MAX_PLAYERS],
        due: Due::Take,
        seat: 0,
        phase: 0,
        turns_taken: 0,
        held: NO_TILE,
        pending: Pending::NONE,
        scoring: Scoring { waiting: Stack::EMPTY, cards: Stack::EMPTY, sets_paid: 0 },
        track_order: TrackOrder::EMPTY,
        ring: Ring::EMPTY,
        side_row: [NO_TILE; MAX_SIDE_ROW],
        grid: [0; GRID_PLACES],
        free_spots: Spots::EMPTY,
        stacks: [Queue::EMPTY; 2],
        fountain_deck: Stack::EMPTY,
        known_to: Stack::EMPTY,
    };

    /// The seat to move.
    #[inline(always)]
    pub(crate) fn seat(&self) -> Seat {
        below(MAX_PLAYERS, self.seat.into())
    }

    /// The player to move.
    #[inline(always)]
    pub(crate) fn player(&self) -> &Player {
        &self.players[self.seat()]
    }

    #[inline(always)]
    pub(crate) fn player_mut(&mut self) -> &mut Player {
        &mut self.players[self.seat()]
    }
}
