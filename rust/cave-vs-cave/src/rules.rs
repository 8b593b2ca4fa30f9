//! A pack, compiled to tables.

use meeplesim_core::deck::Deck;

use crate::actions::Actions;
use crate::goods::{Gain, Goods, PriceList};
use crate::grid::{Cells, Edges, Walls};

/// Sets of rooms, of action tiles, of tiles' alternatives and of orange rooms' choices.
pub type Rooms = u64;
pub type Tiles = u32;
pub type Parts = u64;
pub type Choices = u128;

/// The cave entrance is room 0, which leaves 63 for the pack.
pub const ENTRANCE: usize = 0;
pub const MAX_ROOMS: usize = 64;
pub const MAX_TILES: usize = 32;
/// Lies face down where a pack has too few rooms (ruling 12).
pub const ROCK: u8 = 255;

pub struct CaveVsCave {
    pub(crate) players: usize,
    pub(crate) rounds: Vec<Round>,
    pub(crate) start_points: [i32; 2],
    pub(crate) start_goods: Goods,
    pub(crate) caps: Goods,
    pub(crate) walls: u8,
    pub(crate) solo_start_rooms: usize,
    pub(crate) solo_goal: i32,
    pub(crate) board: Board,
    /// The cavern's faces, as a set of numbers of natural walls. Empty if there is no cavern.
    pub(crate) faces: u8,
    pub(crate) rooms: Vec<Room>,
    pub(crate) tiles: Vec<Tile>,
    /// The alternatives of tiles' parts, and the parts that blue rooms add. Like `choices`, it
    /// begins with stand-ins up to [`crate::moves::FIRST_EFFECT`], so that one mask holds all moves.
    pub(crate) parts: Vec<Effect>,
    /// What orange rooms do.
    pub(crate) choices: Vec<Effect>,
    /// Tiles and rooms in pack order.
    pub(crate) order: Vec<Component>,
    pub(crate) index: Index,
    pub(crate) decks: Decks,
    pub(crate) actions: Actions,
    /// By seat: all, but in restricted play.
    pub(crate) allowed_rooms: [Rooms; 2],
    pub(crate) allowed_tiles: [Tiles; 2],
}

#[derive(Clone, Copy)]
pub enum Component {
    Tile(usize),
    Room(usize),
}

#[derive(Clone, Copy)]
pub struct Round {
    /// For each player: the rulebook's T.
    pub turns: u8,
    pub start_player: u8,
    /// Each player's turns in the earlier and in the later rounds.
    pub turns_before: u8,
    pub turns_after: u8,
}

/// The cave board.
pub struct Board {
    pub cells: Cells,
    pub entrance: Cells,
    pub covered: Cells,
    pub bonus_cells: Cells,
    pub bonus: Gain,
    pub natural: Walls,
    pub edges: Edges,
}

#[derive(Default)]
pub struct Room {
    pub id: String,
    pub enabled: bool,
    pub start: bool,
    pub blue: bool,
    pub cost: Goods,
    pub points: i32,
    /// The shapes of cell that it fits, as a set.
    pub shapes: u8,
    pub choices: Choices,
    /// The part that a blue room adds to some tiles.
    pub part: Parts,
    pub bonus: Bonus,
}

/// What a blue room does by itself.
#[derive(Clone, Copy, Default)]
pub enum Bonus {
    #[default]
    None,
    /// `sizes` is a set.
    ExtraRooms {
        sizes: u16,
        extra: u8,
    },
    OnGain {
        good: usize,
        at_most: u8,
        gain: Gain,
    },
    After {
        deed: Deed,
        gain: Gain,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Dig,
    Build,
    Raze,
    Furnish,
}

pub struct Tile {
    pub id: String,
    /// Enabled, and not left out for this number of players.
    pub in_play: bool,
    pub stage: u8,
    pub condition: Condition,
    pub parts: Parts,
    /// The parts that blue rooms can add to it.
    pub blue_parts: Parts,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    None,
    MoreGold,
    NoLessGold,
}

#[derive(Clone, Default)]
pub struct Effect {
    /// The name of the step that begins it.
    pub step: String,
    pub pay: Goods,
    /// Paid once for each of the round's turns.
    pub pay_per_turn: Goods,
    pub pay_different: u8,
    pub gain: Gain,
    pub task: Task,
    /// Itself and its alternatives: the parts or the choices that it uses up.
    pub excludes: u128,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Task {
    #[default]
    None,
    Dig {
        times: u8,
        through_walls: bool,
    },
    Build,
    Raze,
    Furnish,
    Use {
        rooms: u8,
    },
}

/// What a player may be able to do, as bits.
pub mod ability {
    pub const DIG: u8 = 1;
    /// A cave is connected, so through walls some covered cell is always in reach.
    pub const DIG_THROUGH_WALLS: u8 = 2;
    pub const RAZE: u8 = 4;
    pub const FREE_EDGE: u8 = 8;
    pub const WALL_IN_SUPPLY: u8 = 16;
}

impl Task {
    pub fn is_possible(self, abilities: usize) -> bool {
        let needed = match self {
            Self::Dig { through_walls: true, .. } => ability::DIG_THROUGH_WALLS,
            Self::Dig { .. } => ability::DIG,
            Self::Build => ability::FREE_EDGE | ability::WALL_IN_SUPPLY,
            Self::Raze => ability::RAZE,
            Self::None | Self::Furnish | Self::Use { .. } => 0,
        };
        usize::from(needed) & !abilities == 0
    }
}

impl Effect {
    #[inline(always)]
    pub fn price(&self, turns: u8) -> Goods {
        self.pay + self.pay_per_turn * turns
    }
}

/// Sets that answer the move generator's questions for all components at once.
pub struct Index {
    pub room_prices: PriceList<Rooms>,
    /// By shape of cell.
    pub rooms_fitting: [Rooms; 6],
    pub blue_rooms: Rooms,
    pub enlarging_rooms: Rooms,
    pub on_gain_rooms: Rooms,
    /// By [`Deed`].
    pub after_rooms: [Rooms; 4],
    /// The tiles open to a player with less, equal and more gold than the opponent.
    pub tiles_by_gold: [Tiles; 3],
    /// What is always open between effects: closing, and converting (ruling 2).
    pub between: u64,
    pub parts: Needs<Parts>,
    pub choices: Needs<Choices>,
}

/// What the effects of one list need, as sets of those effects.
pub struct Needs<Set> {
    /// By the round's turns.
    pub prices: [PriceList<Set>; 16],
    /// By a set of [`ability`]: those whose dig, build or raze can happen.
    pub doable: [Set; 32],
    /// Those that depend on the goods left after paying, and are looked at one by one.
    pub look: Set,
}

/// What set-up shuffles.
pub struct Decks {
    pub start_rooms: Deck,
    /// With [`ROCK`] added up to the number of covered cells.
    pub face_down: Deck,
    /// Disabled rooms that leave rock behind, as no other room can move in.
    pub to_rock: Rooms,
    /// The stages above 1 with their tiles, the last stage first.
    pub stages: Vec<(u8, Deck)>,
    pub start_tiles: Tiles,
}

impl Deed {
    pub const ALL: [Self; 4] = [Self::Dig, Self::Build, Self::Raze, Self::Furnish];
}
