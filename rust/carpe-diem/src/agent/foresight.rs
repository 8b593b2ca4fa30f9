//! What every agent needs in order to look ahead.

use meeplesim_core::agent::Foreseeable;
use meeplesim_core::chance::deck::Stack;
use meeplesim_core::{Seat, copy_fields};

use crate::CarpeDiem;
use crate::rules::state::State;

impl Foreseeable for CarpeDiem {
    const SOLO_POINTS: Option<f64> = None;

    #[inline(always)]
    fn conceal(&self, state: &mut State, viewer: Seat) {
        state.stacks.iter_mut().for_each(|stack| stack.items_mut().fill(0));
        (state.fountain_deck, state.known_to) = (Stack::EMPTY, Stack::EMPTY);
        for seat in (0..self.players).filter(|&seat| seat != viewer) {
            state.players[seat].fountain_cards = Stack::EMPTY;
        }
    }

    /// A player's scoring counts as a turn.
    #[inline(always)]
    fn turns_played(&self, state: &State) -> u32 {
        let (turns, players) = (u32::from(self.constants.turns_per_phase), self.players as u32);
        let scored = if state.turns_taken < self.constants.turns_per_phase {
            0
        } else {
            players - state.scoring.waiting.items().len() as u32
        };
        u32::from(state.phase) * (turns + players) + u32::from(state.turns_taken) + scored
    }

    /// Of the other players than the mover, a step changes only what an ability can.
    #[inline(always)]
    fn rewind(state: &mut State, earlier: &State) {
        state.players[earlier.seat()] = *earlier.player();
        for (player, old) in state.players.iter_mut().zip(&earlier.players) {
            (player.goods, player.track, player.earned) = (old.goods, old.track, old.earned);
            player.spent = old.spent;
        }
        // Tiles are dealt only when a phase begins.
        if state.phase != earlier.phase {
            state.stacks = earlier.stacks;
        }
        copy_fields!(State {
            players: _, stacks: _; due, seat, phase, turns_taken, held, pending, scoring,
            track_order, ring, side_row, grid, free_spots, fountain_deck, known_to
        } from earlier to state);
    }
}
