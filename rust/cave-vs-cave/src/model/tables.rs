//! A pack, compiled for one number of players.

use meeplesim_core::bit_set;
use meeplesim_core::deck::Deck;
use meeplesim_core::pack::TieBreak;

use super::components::{Component, ENTRANCE, Room, Rooms, Tile, Tiles};
use super::effects::Effect;
use super::goods::{Gain, Goods};
use super::grid::{Cells, Edges, Walls};
use super::lookup::Lookup;
use super::steps::ActionIds;
use crate::formats::bounds::EntryBounds;
use crate::formats::flags;

/// The most players. A solo game leaves the second seat's tables unused.
pub const SEATS: usize = 2;
pub const MAX_ROUNDS: usize = 16;
/// The most turns that a player has in one round.
pub const MAX_TURNS: u8 = 9;

/// The game as one pack defines it, for one number of players.
pub struct CaveVsCave {
    pub(crate) players: usize,
    pub(crate) rounds: Vec<Round>,
    pub(crate) start_points: [i32; SEATS],
    pub(crate) start_goods: [Goods; SEATS],
    pub(crate) tie_break: TieBreak,
    pub(crate) caps: Goods,
    /// How many walls the supply holds at the start.
    pub(crate) walls: u8,
    pub(crate) solo: Solo,
    pub(crate) board: Board,
    /// This is empty if the pack has no additional cavern.
    pub(crate) cavern_faces: Faces,
    /// The entrance, and then the pack's rooms, the disabled ones included.
    pub(crate) rooms: Vec<Room>,
    /// The action tiles, those out of play included.
    pub(crate) tiles: Vec<Tile>,
    /// The alternatives of the tiles' parts, and the parts that blue rooms add. Like `choices`,
    /// the list begins with [`super::steps::SideSteps::stand_ins`].
    pub(crate) parts: Vec<Effect>,
    /// The things that orange rooms can be used for.
    pub(crate) choices: Vec<Effect>,
    /// The tiles and rooms in the pack's order, which action ids and observations follow.
    pub(crate) pack_order: Vec<Component>,
    pub(crate) lookup: Lookup,
    pub(crate) decks: Decks,
    pub(crate) action_names: Vec<String>,
    pub(crate) action_ids: ActionIds,
    /// What observations need: where each component's flags stand, and the bounds of the rest.
    pub(crate) flags: flags::Layout,
    pub(crate) entry_bounds: EntryBounds,
    /// The unit in which the agents count: see `Learnable::point_scale`.
    pub(crate) point_scale: f32,
    /// The rooms that each seat may furnish: all of them, unless a study bans some.
    pub(crate) allowed_rooms: [Rooms; SEATS],
    /// The tiles that each seat may take, likewise.
    pub(crate) allowed_tiles: [Tiles; SEATS],
}

impl CaveVsCave {
    /// The rooms that can be dealt and furnished: all that are enabled, but for the entrance.
    pub(crate) fn rooms_in_play(&self) -> Rooms {
        Rooms::matching(&self.rooms, |room| room.enabled).without(Rooms::only(ENTRANCE))
    }
}

#[derive(Clone, Copy)]
pub struct Round {
    /// How many turns each player has in this round.
    pub turns: u8,
    pub start_player: u8,
    /// How many turns each player has in all earlier rounds.
    pub turns_before: u8,
    /// How many turns each player has in all later rounds.
    pub turns_after: u8,
}

/// The numbers that only a solo game uses.
pub struct Solo {
    /// How many of the start rooms lie in the display.
    pub start_rooms: usize,
    /// The score that wins.
    pub goal: i32,
    pub turn_up: TurnUp,
}

/// What digging must be done for a room to turn up from the pile (ruling 10).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TurnUp {
    /// Exactly one room is dug in the whole turn, as the rulebook says.
    WholeTurn,
    /// An effect allows exactly one dig, as in rules revision 1.
    EachDig,
}

impl TurnUp {
    pub const ALL: [Self; 2] = [Self::WholeTurn, Self::EachDig];
    /// What a pack calls each of [`Self::ALL`].
    pub const NAMES: [&str; 2] = ["whole_turn", "each_dig"];
}

/// The cave board, which is the same for both players.
pub struct Board {
    pub cells: Cells,
    /// The one cell of the Cave Entrance.
    pub entrance: Cells,
    /// The cells that start under a face-down room.
    pub face_down: Cells,
    /// The cells that give `bonus` when they are dug.
    pub bonus_cells: Cells,
    pub bonus: Gain,
    pub natural_walls: Walls,
    /// The edges on which a wall can be built.
    pub inner_edges: Edges,
}

bit_set! {
    /// A set of faces of the additional cavern. A face is known by its number of natural walls.
    pub struct Faces(u8);
}

/// What set-up shuffles and lays out.
pub struct Decks {
    pub start_rooms: Deck,
    /// The other rooms, with plain rock added until there is enough for every cave.
    pub face_down: Deck,
    /// The disabled rooms that are dealt and then turn to rock, since no room can take their place.
    pub to_rock: Rooms,
    pub start_tiles: Tiles,
    /// The face-down action tiles, the last stage first.
    pub stages: Vec<Stage>,
}

/// The action tiles that have the same number on their backs.
pub struct Stage {
    pub number: u8,
    pub tiles: Deck,
}
