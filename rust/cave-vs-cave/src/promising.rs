//! The moves that `greedy` tries. Judging a position costs more than finding these.

use meeplesim_core::bits::{all_if, ones};

use crate::goods::{FOOD, GOLD, Goods};
use crate::moves::{CLOSE, CONVERT, FIRST_EFFECT, MoveSet};
use crate::rules::{CaveVsCave, Task};
use crate::state::{Phase, State};

impl CaveVsCave {
    /// Between effects it leaves out conversions that can wait, and ending a turn before a gift.
    #[inline(always)]
    pub(crate) fn promising_moves(&self, state: &State) -> MoveSet {
        let mut moves = self.legal_moves(state);
        if matches!(state.phase, Phase::Parts | Phase::Rooms) {
            let conversions = moves.objects as u64 >> CONVERT & 63;
            let mut idle = (conversions ^ self.useful_conversions(state, conversions)) << CONVERT;
            if state.phase == Phase::Parts {
                let mut parts = ones(moves.objects as u64 >> FIRST_EFFECT << FIRST_EFFECT);
                idle |= u64::from(parts.any(|part| self.is_gift(part))) << CLOSE;
            }
            if moves.objects & !u128::from(idle) != 0 {
                moves.objects &= !u128::from(idle);
            }
        }
        moves
    }

    #[inline(always)]
    fn is_gift(&self, part: usize) -> bool {
        let part = &self.parts[part];
        part.task == Task::None && part.price(1) == Goods::NONE && part.pay_different == 0
    }

    /// Of a set of goods: those at their cap, and if food is lacking, the one that is most plentiful.
    /// Gold is a point, so it comes last.
    #[inline(always)]
    fn useful_conversions(&self, state: &State, among: u64) -> u64 {
        let (cave, turn) = (state.cave(), &state.turn);
        if turn.open == 0 && turn.uses_left == 0 {
            return 0;
        }
        let (goods, turns) = (&cave.goods, usize::from(state.turns) % 16);
        let fed = &goods.with(FOOD, self.caps.get(FOOD).saturating_sub(1));
        let parts = turn.open & self.index.parts.prices[turns].only_with(fed, goods);
        let choices = cave.choices & self.index.choices.prices[turns].only_with(fed, goods);
        let rooms = state.display
            & self.allowed_rooms[state.seat()]
            & cave.placeable
            & self.index.room_prices.only_with(fed, goods);
        let hungry = parts != 0 || choices != 0 || (rooms != 0 && turn.open != 0);
        let (mut full, mut most) = (0, (0, 0));
        for good in ones(among) {
            full |= u64::from(goods.get(good) >= self.caps.get(good)) << good;
            let plenty = if good == GOLD { 1 } else { 1 + goods.get(good) };
            most = most.max((plenty, 1 << good));
        }
        full | most.1 & all_if(hungry)
    }
}
