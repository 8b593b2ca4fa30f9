//! The tables of a compiled pack that belong to no single kind of component.

use meeplesim_core::MAX_PLAYERS;
use meeplesim_core::chance::deck::Deck;
use meeplesim_core::pack::TieBreak;

use super::cards::{ByDeck, Cards, FountainCards};
use super::counts::Amount;
use super::goods::Reward;
use super::tiles::{Back, ByBack, ByTile, TILE_NUMBERS};

/// The pack's `[rules]` table, for this number of players.
pub struct Constants {
    pub start_points: [i32; MAX_PLAYERS],
    /// The goods and the steps that each seat starts with. By the rulebook there are none.
    pub start_goods: [Reward; MAX_PLAYERS],
    pub tie_break: TieBreak,
    /// Whether a meeple may turn back at an empty space, as in the first printing.
    pub may_turn_back: bool,
    /// For each phase: the back of the tiles that it deals.
    pub phases: Vec<Back>,
    /// The turns of all players together.
    pub turns_per_phase: u8,
    pub spaces: usize,
    pub tiles_per_space: usize,
    /// A space is cleared once only this many tiles are left on it.
    pub cleared_at: u32,
    /// How many tiles the side row starts with.
    pub side_row: usize,
    /// The last space of the track.
    pub track_end: u8,
    /// The bread that takes a meeple to any space.
    pub bread_per_move: u8,
    /// The bread that counts as one set of any scoring card.
    pub bread_per_set: u8,
    /// The points lost on a scoring card with no set.
    pub penalty_rule: Amount,
    /// The same as a number. It is 0 if it goes by a count, which it never does in a plain pack.
    pub penalty: i32,
    pub leftovers_per_point: i32,
    /// How many cards a fountain draws.
    pub fountain_draw: u8,
    /// Whether a run goes on where a game meets a limit of the engine.
    pub limits_are_rules: bool,
}

impl Constants {
    /// How many tiles with this back are dealt from phase `first` on, counting from 0.
    pub fn tiles_dealt_from_phase(&self, first: usize, back: Back) -> usize {
        let phases = self.phases[first..].iter().filter(|&&dealt| dealt == back).count();
        phases * self.spaces * self.tiles_per_space
    }
}

/// A component as the pack lists it.
#[derive(Default)]
pub struct Listed<T> {
    pub id: String,
    /// A disabled component has no copies.
    pub copies: usize,
    pub data: T,
}

impl<T> Listed<T> {
    pub fn is_in_play(&self) -> bool {
        self.copies > 0
    }
}

/// Those of some components that are in play.
pub fn in_play<T>(listed: &[Listed<T>]) -> impl Iterator<Item = &T> {
    listed.iter().filter(|each| each.is_in_play()).map(|each| &each.data)
}

/// What set-up shuffles.
#[derive(Default)]
pub struct Decks {
    pub tiles: ByBack<Deck>,
    pub cards: ByDeck<Deck>,
    pub fountain_cards: Deck,
    pub frame_parts: Deck,
    pub boards: Deck,
}

/// The components that one seat is denied.
#[derive(Clone, Copy)]
pub struct Bans {
    pub tiles: ByTile<bool>,
    pub cards: Cards,
    pub fountain_cards: FountainCards,
}

impl Default for Bans {
    fn default() -> Self {
        Self {
            tiles: [false; TILE_NUMBERS],
            cards: Cards::EMPTY,
            fountain_cards: FountainCards::EMPTY,
        }
    }
}
