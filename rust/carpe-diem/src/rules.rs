//! A pack, compiled to tables.

use meeplesim_core::MAX_PLAYERS;
use meeplesim_core::deck::Deck;

use crate::cards::Card;
use crate::entries::Entries;
use crate::grid::{Cells, Lines};
use crate::kinds::{KINDS, Kind, Reward};
use crate::study::Bans;

pub const BACKS: [&str; 2] = ["light", "dark"];
pub const DARK: usize = 1;
pub const DECKS: [&str; 4] = ["a", "b", "c", "d"];

pub const MAX_TILES: [usize; 2] = [160, 96];
pub const MAX_CARDS: usize = 128;
pub const MAX_FOUNTAIN_CARDS: usize = 63;
pub const MAX_FRAMES: usize = 64;
pub const MAX_BOARDS: usize = 32;
pub const MAX_GOALS: usize = 4;
pub const MAX_SPACES: usize = 8;
/// The places for tiles on a space.
pub const PLACES: usize = 4;
pub const MAX_SIDE_ROW: usize = 16;

/// Tiles are numbered from 1, so that 0 is no tile.
pub const NO_TILE: u8 = 0;

pub struct CarpeDiem {
    pub(crate) players: usize,
    pub(crate) constants: Constants,
    pub(crate) villa_points: Vec<i32>,
    pub(crate) rewards: [Reward; KINDS.len()],
    pub(crate) tiles: Vec<Entry<Tile>>,
    /// By tile * 4 + rotation.
    pub(crate) faces: Box<[Face; 1024]>,
    /// By tile: the first tile that looks the same (ruling 11).
    pub(crate) looks: [u8; 256],
    /// By seat and tile: the kinds that it shows, as a set; and 16 bits up, those that end on it.
    pub(crate) shown: Box<[[u32; 256]; MAX_PLAYERS]>,
    pub(crate) cards: Vec<Entry<Card>>,
    pub(crate) fountain_cards: Vec<Entry<FountainCard>>,
    /// By fountain card: the equal ones that follow it in the pack, as a set.
    pub(crate) later_twins: [u64; 64],
    pub(crate) frames: Vec<Entry<Vec<Goal>>>,
    pub(crate) boards: Vec<Entry<Board>>,
    /// The cells of every board.
    pub(crate) inside: Cells,
    pub(crate) grid: Grid,
    pub(crate) decks: Decks,
    /// By the meeple's space and the set of spaces with tiles: the slots that are free to reach.
    pub(crate) free_slots: Box<[[u32; 256]; MAX_SPACES]>,
    pub(crate) entries: Entries,
    pub(crate) action_names: Vec<String>,
    /// By seat, in restricted play.
    pub(crate) bans: Option<Box<[Bans; MAX_PLAYERS]>>,
}

/// The `[rules]` table, for this number of players.
pub struct Constants {
    pub start_points: [i32; MAX_PLAYERS],
    pub may_turn_back: bool,
    /// The back of the tiles that each phase deals.
    pub phases: Vec<usize>,
    /// Of all players, in a phase.
    pub turns: u8,
    pub spaces: usize,
    pub tiles_per_space: usize,
    /// A space with only this many tiles left is cleared.
    pub cleared_at: u32,
    pub side_row: usize,
    pub track: u8,
    pub bread_per_move: u8,
    pub bread_per_set: u8,
    pub penalty: i32,
    pub leftovers_per_point: i32,
    pub fountain_draw: u8,
}

/// A component and its number of copies.
#[derive(Default)]
pub struct Entry<T> {
    pub id: String,
    /// None, if it is disabled.
    pub copies: usize,
    pub facts: T,
}

#[derive(Default)]
pub struct Tile {
    pub back: usize,
    /// Unturned.
    pub face: Face,
}

/// A tile in one rotation. The arrays go by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Face {
    pub kinds: [u8; 4],
    /// The sides of this side's feature, as a set; none for grass.
    pub links: [u8; 4],
    /// The chimneys of this side's feature.
    pub chimneys: [u8; 4],
    pub all_chimneys: u8,
    /// Its kind, or grass.
    pub building: u8,
    /// How many rotations look different: 1, 2 or 4 (ruling 11).
    pub rotations: u8,
    /// The sides that are not grass, as a set.
    pub feature_sides: u8,
}

impl Face {
    /// A quarter turn clockwise.
    pub fn turned(mut self) -> Self {
        let turn = |sides: u8| (sides << 1 | sides >> 3) & 15;
        for sides in [&mut self.kinds, &mut self.links, &mut self.chimneys] {
            sides.rotate_right(1);
        }
        Self { links: self.links.map(turn), feature_sides: turn(self.feature_sides), ..self }
    }

    /// One side of each of its features.
    pub fn features(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&side| self.links[side].trailing_zeros() as usize == side)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FountainCard {
    pub kind: Kind,
    pub points: i32,
}

pub struct Goal {
    pub kind: Kind,
    pub points: i32,
    /// By the side on which the frame part lies.
    pub line: [Lines; 4],
    /// By that side, and by a side of a cell: the cells on which that side lies on the line.
    pub crossing: [[Cells; 4]; 4],
    /// By that side: all those cells.
    pub beside: [Cells; 4],
    /// As in the pack: the line's number, and whether it runs through a row.
    pub number: usize,
    pub through: bool,
}

pub struct Board {
    pub shovel: Cells,
    pub banderoles: Cells,
}

pub struct Grid {
    /// The places that hold a card, as a set.
    pub places: u16,
    /// Those of [`crate::grid::SPOTS`] that lie between two cards.
    pub spots: u64,
    /// By deck.
    pub draw: [usize; 4],
}

/// What set-up shuffles.
#[derive(Default)]
pub struct Decks {
    pub tiles: [Deck; 2],
    pub cards: [Deck; 4],
    pub fountain_cards: Deck,
    pub frames: Deck,
    pub boards: Deck,
}

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn face(&self, placed: u16) -> &Face {
        &self.faces[usize::from(placed) % 1024]
    }
}
