//! What only the solo game has. Its display, its rounds and its goal stand with their topics.

use super::state::State;
use crate::model::tables::CaveVsCave;

impl CaveVsCave {
    #[inline(always)]
    pub(crate) fn is_solo(&self) -> bool {
        self.players == 1
    }

    /// In solo, digging exactly one room also turns the pile's top room into the display.
    ///
    /// Ruling 10: each effect is judged on its own, straight after its dig, by the digs that it
    /// allows and not by those that are made. So Drift Mining with Digging Cave turns up two rooms,
    /// and a paid double dig turns up none even if it digs only once.
    #[inline(always)]
    pub(super) fn turn_up_room_from_pile(&self, state: &mut State) {
        let digs_allowed = state.turn.digs.done + state.turn.digs.left;
        if self.is_solo()
            && digs_allowed == 1
            && let Some(room) = state.pile.pop()
        {
            state.turn_up(room);
        }
    }
}

/// Breach is left out of the solo game. A pack marks such a tile with `solo = false`.
pub fn tile_is_in_play(enabled: bool, allowed_in_solo: bool, players: usize) -> bool {
    enabled && (allowed_in_solo || players > 1)
}
