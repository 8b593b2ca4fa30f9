//! The kinds that the tiles on offer show, kept until the tiles change.

use meeplesim_core::Seat;
use meeplesim_core::bits::{all_if, ones};

use crate::model::grid::Side;
use crate::model::places::{MAX_SIDE_ROW, MAX_SPACES, PLACES_PER_SPACE};
use crate::model::tables::CarpeDiem;
use crate::model::tiles::{ByTile, Faces, TileNumber, TurnedTile};
use crate::rules::state::State;

/// By tile: the kinds that it shows, as a set; and 16 bits up, those that end on it.
pub fn kinds_shown(faces: &Faces) -> ByTile<u32> {
    std::array::from_fn(|tile| {
        let face = &faces[TurnedTile::unturned(tile as TileNumber).number()];
        let side = |side: Side| (1 | u32::from(face.is_end(side)) << 16) << face.kinds[side];
        Side::ALL.into_iter().map(side).fold(1 << face.building_kind, |set, kinds| set | kinds) & !1
    })
}

#[derive(Default)]
pub struct Offers {
    tiles: ([[u8; PLACES_PER_SPACE]; MAX_SPACES], [u8; MAX_SIDE_ROW]),
    by_space: [u64; MAX_SPACES],
    side_row: u64,
}

impl Offers {
    /// Sets of kinds: on the spaces that are free to reach from here, on all, and in the side row.
    #[inline(always)]
    pub fn of(&mut self, rules: &CarpeDiem, state: &State, seat: Seat) -> [u64; 3] {
        let kinds = |tiles: &[u8]| {
            tiles.iter().fold(0, |set, &tile| set | u64::from(rules.shown[seat][usize::from(tile)]))
        };
        let differs = |space: usize| self.tiles.0[space] != state.ring.tiles[space];
        for space in
            ones((0..MAX_SPACES).fold(0, |set, space| set | u8::from(differs(space)) << space))
        {
            self.by_space[space] = kinds(&state.ring.tiles[space]);
        }
        self.tiles.0 = state.ring.tiles;
        if self.tiles.1 != state.side_row {
            (self.tiles.1, self.side_row) = (state.side_row, kinds(&state.side_row));
        }
        let slots = rules.free_reach_from(state, state.players[seat].space).bits();
        let (mut in_reach, mut all) = (0, 0);
        for (space, kinds) in self.by_space.iter().enumerate() {
            in_reach |= kinds & all_if(slots >> (space * PLACES_PER_SPACE) & 1 != 0);
            all |= kinds;
        }
        [in_reach, all, self.side_row]
    }
}
