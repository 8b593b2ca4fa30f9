//! Points and the winner.

use meeplesim_core::bits::ones;
use meeplesim_core::{Points, Seat, leaders};

use crate::goods::GOLD;
use crate::rules::CaveVsCave;
use crate::state::State;

impl CaveVsCave {
    #[inline(always)]
    fn room_points(&self, state: &State, seat: Seat) -> impl Iterator<Item = i32> {
        ones(state.caves[seat].rooms).map(|room| self.rooms[room].points)
    }

    #[inline(always)]
    pub(crate) fn points_of(&self, state: &State, seat: Seat) -> Points {
        let gold = state.caves[seat].goods.get(GOLD).into();
        [self.start_points[seat], self.room_points(state, seat).sum(), gold, 0, 0, 0, 0, 0]
    }

    #[inline(always)]
    pub(crate) fn winning_seats(&self, state: &State, scores: &[i32]) -> u8 {
        match *scores {
            [solo] => u8::from(solo >= self.solo_goal),
            [first, second] if first != second => 1 << u8::from(second > first),
            _ => leaders(self.players, |seat| self.room_points(state, seat).max()),
        }
    }
}
