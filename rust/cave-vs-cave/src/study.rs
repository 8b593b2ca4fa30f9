//! Components for studies: the rooms, and then the action tiles.

use meeplesim_core::Seat;
use meeplesim_core::bits::ones;
use meeplesim_core::study::{Component, Role, Studied};

use crate::moves::{Move, PASS, Verb};
use crate::rules::{CaveVsCave, ENTRANCE, Tile};
use crate::state::{Phase, State};

impl Studied for CaveVsCave {
    fn components(&self) -> Vec<Component> {
        let rooms = self.rooms.iter().enumerate().map(|(number, room)| {
            Component::new("rooms", &room.id, room.enabled && number != ENTRANCE, Role::Chosen)
        });
        let tile = |tile: &Tile| Component::new("tiles", &tile.id, tile.in_play, Role::Chosen);
        rooms.chain(self.tiles.iter().map(tile)).collect()
    }

    #[inline(always)]
    fn round(&self, state: &State) -> u8 {
        state.round
    }

    fn dealt(&self, _: &State, _: impl FnMut(Option<Seat>, usize)) {}

    /// A room is on offer while it lies in the display, even if the player cannot pay for it.
    #[inline(always)]
    fn offers(&self, state: &State, mut visit: impl FnMut(usize)) {
        if state.phase == Phase::Take {
            ones(self.takeable_tiles(state)).for_each(|tile| visit(self.rooms.len() + tile));
        }
        if matches!(state.phase, Phase::Take | Phase::Furnish) {
            ones(state.display & self.allowed_rooms[state.seat()]).for_each(visit);
        }
    }

    #[inline(always)]
    fn picks(&self, _: &State, Move { verb, object }: Move, mut visit: impl FnMut(usize)) {
        match verb {
            Verb::Take if object != PASS => visit(self.rooms.len() + usize::from(object)),
            Verb::Furnish => visit(object.into()),
            _ => {}
        }
    }

    fn ban(&mut self, seat: Seat, component: usize) {
        match component.checked_sub(self.rooms.len()) {
            Some(tile) => self.allowed_tiles[seat] &= !(1 << tile),
            None => self.allowed_rooms[seat] &= !(1 << component),
        }
    }
}
