//! A position. Whatever is not in use is zero, so that equal positions are equal values.

use meeplesim_core::deck::{Queue, Stack};
use meeplesim_core::hidden::Slot;
use meeplesim_core::{MAX_PLAYERS, Seat};

use crate::district::District;
use crate::grid::GRID_PLACES;
use crate::kinds::Goods;
use crate::rules::{MAX_FOUNTAIN_CARDS, MAX_SIDE_ROW, MAX_TILES, NO_TILE};
use crate::spaces::Spaces;

/// The decision that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Take,
    TakeSide,
    Place,
    Return,
    Score,
    Pay,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) players: [Player; MAX_PLAYERS],
    pub(crate) step: Step,
    pub(crate) seat: u8,
    /// From 0.
    pub(crate) phase: u8,
    pub(crate) turns_taken: u8,
    /// The tile to place.
    pub(crate) held: u8,
    pub(crate) pending: Pending,
    pub(crate) scoring: Scoring,
    /// The furthest first, and on one space the top disc first.
    pub(crate) track_order: [u8; MAX_PLAYERS],
    pub(crate) spaces: Spaces,
    pub(crate) side_row: [u8; MAX_SIDE_ROW],
    pub(crate) grid: [u8; GRID_PLACES],
    /// Those of [`crate::grid::SPOTS`] that are still free.
    pub(crate) free_spots: u64,
    /// By back.
    pub(crate) stacks: [Queue<{ MAX_TILES[0] }>; 2],
    pub(crate) fountain_deck: Stack<MAX_FOUNTAIN_CARDS>,
    /// For each card of that deck: 1 + the seat that put it there, or 0.
    pub(crate) known_to: Stack<MAX_FOUNTAIN_CARDS>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub district: District,
    pub goods: Goods,
    pub card_points: i32,
    pub space: u8,
    pub track: u8,
    pub stored: u8,
    pub board: u8,
    pub frames: [u8; 4],
    pub fountain_cards: Stack<MAX_FOUNTAIN_CARDS>,
}

/// A scoring under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scoring {
    /// The seats still to score, with the current one on top.
    pub waiting: Stack<MAX_PLAYERS>,
    /// The places of the cards still to settle, with the current one on top.
    pub cards: Stack<2>,
    pub prepaid: u16,
}

/// A dwelling whose reward waits its turn (ruling 5).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    Merchant,
    Craftsman,
}

/// A stack of [`Waiting`], a bit for each, under a leading one. A tile adds at most four, and each
/// tile of the side row removes one, so they fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pending(u64);

impl Pending {
    pub const NONE: Self = Self(1);
    pub const CAPACITY: usize = 63;

    #[inline(always)]
    pub fn push(&mut self, waiting: Waiting) {
        self.0 = self.0 << 1 | waiting as u64;
    }
}

impl Iterator for Pending {
    type Item = Waiting;

    #[inline(always)]
    fn next(&mut self) -> Option<Waiting> {
        (*self != Self::NONE).then(|| {
            let top = if self.0 & 1 == 0 { Waiting::Merchant } else { Waiting::Craftsman };
            self.0 >>= 1;
            top
        })
    }
}

/// Areas of slots, after the players' hands.
pub const STACKS: usize = MAX_PLAYERS;
pub const FOUNTAIN_DECK: usize = STACKS + 2;

impl State {
    /// The table before anything is dealt.
    pub(crate) const EMPTY: Self = Self {
        players: [Player {
            district: District::NONE,
            goods: [0; 8],
            card_points: 0,
            space: 0,
            track: 0,
            stored: 0,
            board: 0,
            frames: [0; 4],
            fountain_cards: Stack::EMPTY,
        }; MAX_PLAYERS],
        step: Step::Take,
        seat: 0,
        phase: 0,
        turns_taken: 0,
        held: NO_TILE,
        pending: Pending::NONE,
        scoring: Scoring { waiting: Stack::EMPTY, cards: Stack::EMPTY, prepaid: 0 },
        track_order: [0; MAX_PLAYERS],
        spaces: Spaces::EMPTY,
        side_row: [NO_TILE; MAX_SIDE_ROW],
        grid: [0; GRID_PLACES],
        free_spots: 0,
        stacks: [Queue::EMPTY; 2],
        fountain_deck: Stack::EMPTY,
        known_to: Stack::EMPTY,
    };

    #[inline(always)]
    pub(crate) fn seat(&self) -> Seat {
        usize::from(self.seat) % MAX_PLAYERS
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

    /// Whether the viewer put this card of the fountain deck there.
    pub(crate) fn knows(&self, viewer: Seat, card: usize) -> bool {
        usize::from(self.known_to.items()[card]) == viewer + 1
    }

    /// Ruling 10: each stack of tiles is a pool, and so are the fountain cards that others know.
    pub(crate) fn unseen_slots(&self, viewer: Seat) -> Vec<Vec<Slot>> {
        let slots =
            |area: usize, items: &[u8]| (0..items.len()).map(move |index| Slot::new(area, index));
        let others = (0..MAX_PLAYERS).filter(|&seat| seat != viewer);
        let hands = others.flat_map(|seat| slots(seat, self.players[seat].fountain_cards.items()));
        let deck = slots(FOUNTAIN_DECK, self.fountain_deck.items());
        let deck = deck.filter(|slot| !self.knows(viewer, slot.index.into()));
        let [light, dark] =
            [0, 1].map(|back| slots(STACKS + back, self.stacks[back].items()).collect());
        vec![light, dark, hands.chain(deck).collect()]
    }

    pub(crate) fn slot(&mut self, slot: Slot) -> &mut u8 {
        let items = match usize::from(slot.area) {
            FOUNTAIN_DECK => self.fountain_deck.items_mut(),
            area @ STACKS.. => self.stacks[area - STACKS].items_mut(),
            seat => self.players[seat].fountain_cards.items_mut(),
        };
        &mut items[usize::from(slot.index)]
    }
}
