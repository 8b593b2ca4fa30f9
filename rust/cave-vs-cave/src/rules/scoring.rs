//! Points and the winner.

use meeplesim_core::{Points, Seat, leaders};

use super::state::State;
use crate::model::goods::GOLD;
use crate::model::tables::CaveVsCave;

/// Where points come from, in the order of [`CaveVsCave::points_by_source`].
pub const POINT_SOURCES: [&str; 3] = ["start", "rooms", "gold"];

impl CaveVsCave {
    /// A player scores the points of their rooms, and one for each gold. A pack can add a handicap.
    #[inline(always)]
    pub(crate) fn points_by_source(&self, state: &State, seat: Seat) -> Points {
        let start = self.start_points[seat];
        let rooms = self.room_points(state, seat).sum();
        let gold = state.caves[seat].goods.get(GOLD).into();
        let mut points = Points::default();
        points[..POINT_SOURCES.len()].copy_from_slice(&[start, rooms, gold]);
        points
    }

    #[inline(always)]
    pub(crate) fn score(&self, state: &State, seat: Seat) -> i32 {
        self.points_by_source(state, seat).iter().sum()
    }

    /// The higher score wins. The answer has a bit for each seat that wins or shares a draw.
    #[inline(always)]
    pub(crate) fn winning_seats(&self, state: &State, scores: &[i32]) -> u8 {
        match *scores {
            [score] => self.meets_solo_goal(score).into(),
            [first, second] if first != second => {
                let winner = Seat::from(second > first);
                1 << winner
            }
            _ => self.break_tie(state),
        }
    }

    /// A tie goes to the player with the single most valuable room. If that ties too, it is a draw.
    #[inline(always)]
    fn break_tie(&self, state: &State) -> u8 {
        leaders(self.players, |seat| self.room_points(state, seat).max())
    }

    /// A solo game is won by reaching the goal, which is 50 points.
    #[inline(always)]
    fn meets_solo_goal(&self, score: i32) -> bool {
        score >= self.solo.goal
    }

    /// The points of each of a player's rooms.
    #[inline(always)]
    fn room_points(&self, state: &State, seat: Seat) -> impl Iterator<Item = i32> {
        state.caves[seat].rooms.iter().map(|room| self.rooms[room].points)
    }
}
