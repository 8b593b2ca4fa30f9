//! What every agent needs in order to look ahead.

use meeplesim_core::agent::Foreseeable;
use meeplesim_core::chance::deck::Stack;
use meeplesim_core::{Seat, copy_fields};

use crate::CaveVsCave;
use crate::model::components::ROCK;
use crate::model::tables::SEATS;
use crate::rules::state::State;
use crate::width::WIDE;

impl Foreseeable for CaveVsCave {
    const SOLO_POINTS: Option<f64> = Some(25.0);

    #[inline(always)]
    fn conceal(&self, state: &mut State, _viewer: Seat) {
        for seat in 0..SEATS {
            let cells = self.hidden_cells(state, seat);
            cells.iter().for_each(|cell| *state.caves[seat].contents_mut(cell) = ROCK);
        }
        state.pile.items_mut().fill(ROCK);
        for (wave, _) in self.arrivals() {
            state.pile_mut(wave).items_mut().fill(ROCK);
            if self.hides_start_rooms(wave) {
                state.start_rooms_mut(wave).items_mut().fill(ROCK);
            }
        }
        state.tile_stack = Stack::EMPTY;
    }

    #[inline(always)]
    fn turns_played(&self, state: &State) -> u32 {
        u32::from(self.rounds[usize::from(state.round)].turns_before) * self.players as u32
            + u32::from(state.turns_taken)
    }

    /// In a narrow pack, a step changes no cave but the mover's.
    #[inline(always)]
    fn rewind(state: &mut State, earlier: &State) {
        if WIDE {
            *state = *earlier;
            return;
        }
        state.caves[earlier.seat()] = *earlier.cave();
        copy_fields!(State {
            caves: _; turn, display, face_up, taken, due, seat, round, turns, turns_taken,
            wall_supply, tile_stack, pile, wide
        } from earlier to state);
    }
}
