//! The moves that `greedy` tries. Judging a position costs more than finding these.

use meeplesim_core::agent::MAX_LISTED_MOVES;
use meeplesim_core::bits::{all_if, ones};

use crate::model::goods::{FOOD, GOLD};
use crate::model::steps::{CLOSE, FIRST_CONVERSION, FIRST_EFFECT, MoveSet};
use crate::model::tables::CaveVsCave;
use crate::rules::state::{Due, State};

// A `MoveSet` has a bit of one `u128` for each move, so any set fits in the agents' lists.
const _: () = assert!(u128::BITS as usize <= MAX_LISTED_MOVES);

impl CaveVsCave {
    /// Between effects it leaves out conversions that can wait, and ending a turn before a gift.
    #[inline(always)]
    pub(super) fn version_1_moves(&self, state: &State) -> MoveSet {
        let mut moves = self.legal_moves(state);
        if matches!(state.due, Due::Parts | Due::Rooms) {
            let conversions = moves.entries as u64 >> FIRST_CONVERSION & 63;
            let mut idle =
                (conversions ^ self.useful_conversions(state, conversions)) << FIRST_CONVERSION;
            if state.due == Due::Parts {
                let mut parts = ones(moves.entries as u64 >> FIRST_EFFECT << FIRST_EFFECT);
                idle |= u64::from(parts.any(|part| self.parts[part].is_gift())) << CLOSE;
            }
            if moves.entries & !u128::from(idle) != 0 {
                moves.entries &= !u128::from(idle);
            }
        }
        moves
    }

    /// Of a set of goods: those at their cap, and if food is lacking, the one that is most plentiful.
    /// Gold is a point, so it comes last.
    #[inline(always)]
    fn useful_conversions(&self, state: &State, among: u64) -> u64 {
        let (cave, turn) = (state.cave(), &state.turn);
        if turn.open.is_empty() && turn.uses_left == 0 {
            return 0;
        }
        let (goods, turns) = (&cave.goods, state.turns);
        let fed = &goods.with(FOOD, self.caps.get(FOOD).saturating_sub(1));
        let parts = turn.open & self.lookup.parts.prices(turns).only_with(fed, goods);
        let choices = cave.choices & self.lookup.choices.prices(turns).only_with(fed, goods);
        let rooms = state.display
            & self.allowed_rooms[state.seat()]
            & cave.placeable
            & self.lookup.room_prices.only_with(fed, goods);
        let hungry = !parts.is_empty()
            || !choices.is_empty()
            || (!rooms.is_empty() && !turn.open.is_empty());
        let (mut full, mut most) = (0, (0, 0));
        for good in ones(among) {
            full |= u64::from(goods.get(good) >= self.caps.get(good)) << good;
            let plenty = if good == GOLD { 1 } else { 1 + goods.get(good) };
            most = most.max((plenty, 1 << good));
        }
        full | most.1 & all_if(hungry)
    }
}
