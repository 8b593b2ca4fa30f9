//! A position. Whatever is not in use is zero, so that equal positions are equal values.

use meeplesim_core::Seat;
use meeplesim_core::bits::ones;
use meeplesim_core::deck::Stack;
use meeplesim_core::hidden::Slot;

use crate::cave::Cave;
use crate::rules::{CaveVsCave, Choices, MAX_ROOMS, MAX_TILES, Parts, ROCK, Rooms, Tiles, ability};

/// The decision that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Take,
    /// Between the parts of a tile.
    Parts,
    /// Between the rooms of a *use*.
    Rooms,
    Pay,
    Dig,
    Build,
    Raze,
    Furnish,
    Place,
    Cavern,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub(crate) caves: [Cave; 2],
    pub(crate) turn: Turn,
    pub(crate) display: Rooms,
    pub(crate) face_up: Tiles,
    pub(crate) taken: Tiles,
    pub(crate) phase: Phase,
    pub(crate) seat: u8,
    /// From 0.
    pub(crate) round: u8,
    /// This round's turns for each player.
    pub(crate) turns: u8,
    pub(crate) turns_taken: u8,
    pub(crate) wall_supply: u8,
    pub(crate) tile_stack: Stack<MAX_TILES>,
    pub(crate) pile: Stack<MAX_ROOMS>,
}

/// The turn under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    /// The choices of the rooms that this *use* has carried out.
    pub used: Choices,
    pub open: Parts,
    pub tile: u8,
    pub uses_left: u8,
    /// In `Pay`, the effect: a choice within a *use*, else a part. In `Place`, the room.
    pub subject: u8,
    pub digs: Digs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digs {
    pub left: u8,
    pub done: u8,
    pub through_walls: bool,
}

/// Areas of slots, after the two caves.
pub const PILE: usize = 2;
pub const TILE_STACK: usize = 3;

impl State {
    #[inline(always)]
    pub(crate) fn seat(&self) -> Seat {
        usize::from(self.seat & 1)
    }

    /// The cave of the player to move.
    #[inline(always)]
    pub(crate) fn cave(&self) -> &Cave {
        &self.caves[self.seat()]
    }

    #[inline(always)]
    pub(crate) fn cave_mut(&mut self) -> &mut Cave {
        &mut self.caves[self.seat()]
    }

    /// What the player to move can do, as a set of [`ability`].
    #[inline(always)]
    pub(crate) fn abilities(&self) -> usize {
        usize::from(
            self.cave().abilities | (ability::WALL_IN_SUPPLY * u8::from(self.wall_supply > 0)),
        ) % 32
    }

    /// Turns a room up into the display.
    #[inline(always)]
    pub(crate) fn show(&mut self, room: u8) {
        self.display |= u64::from(room != ROCK) << (room % 64);
    }

    #[inline(always)]
    pub(crate) fn in_turn(&self) -> bool {
        !matches!(self.phase, Phase::Take | Phase::Over)
    }

    #[inline(always)]
    pub(crate) fn cavern_is_taken(&self) -> bool {
        self.caves.iter().any(|cave| cave.cavern.is_some())
    }

    /// Which rooms these are is no secret, only where each lies.
    pub(crate) fn face_down_rooms(&self) -> Rooms {
        let in_caves =
            self.caves.iter().flat_map(|cave| ones(cave.covered).map(|cell| cave.contents[cell]));
        let rooms = in_caves.chain(self.pile.items().iter().copied()).filter(|&room| room != ROCK);
        rooms.fold(0, |set, room| set | 1 << room)
    }

    pub(crate) fn slot(&mut self, slot: Slot) -> &mut u8 {
        let index = usize::from(slot.index);
        match usize::from(slot.area) {
            PILE => &mut self.pile.items_mut()[index],
            TILE_STACK => &mut self.tile_stack.items_mut()[index],
            seat => &mut self.caves[seat].contents[index],
        }
    }
}

impl CaveVsCave {
    /// Nobody sees these: all face-down rooms are one pool, and each stage of tiles another.
    pub(crate) fn face_down_slots(&self, state: &State) -> Vec<Vec<Slot>> {
        let cells =
            |seat: Seat| ones(state.caves[seat].covered).map(move |cell| Slot::new(seat, cell));
        let pile = (0..state.pile.items().len()).map(|index| Slot::new(PILE, index));
        let mut pools = vec![(0..self.players).flat_map(cells).chain(pile).collect()];
        let stage = |tile: &u8| self.tiles[usize::from(*tile)].stage;
        let mut slots = (0..).map(|index| Slot::new(TILE_STACK, index));
        for tiles in state.tile_stack.items().chunk_by(|a, b| stage(a) == stage(b)) {
            pools.push(slots.by_ref().take(tiles.len()).collect());
        }
        pools
    }
}
