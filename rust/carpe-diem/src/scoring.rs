//! Points, as they would be if the game ended now, and the winner.

use meeplesim_core::{Points, Seat};

use crate::rules::{CarpeDiem, Goal};
use crate::state::{Player, State};

impl Goal {
    /// Ruling 7: other goals do not use a feature up.
    #[inline(always)]
    pub fn is_met(&self, player: &Player, side: usize) -> bool {
        player.district.lines_cut[self.kind] & self.line[side % 4] != 0
    }
}

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn points_of(&self, state: &State, seat: Seat) -> Points {
        let player = &state.players[seat];
        [
            self.constants.start_points[seat],
            player.card_points,
            player.district.villa_points,
            self.leftovers(player) / self.constants.leftovers_per_point,
            player.track.into(),
            self.fountain_points(player),
            self.frame_points(player),
            0,
        ]
    }

    #[inline(always)]
    pub(crate) fn leftovers(&self, player: &Player) -> i32 {
        player.goods.iter().map(|&held| i32::from(held)).sum::<i32>() + i32::from(player.stored)
    }

    #[inline(always)]
    pub(crate) fn fountain_points(&self, player: &Player) -> i32 {
        let cards = player
            .fountain_cards
            .items()
            .iter()
            .map(|&card| self.fountain_cards[usize::from(card)].facts);
        cards.map(|card| card.points * i32::from(player.district.owned[card.kind])).sum()
    }

    #[inline(always)]
    fn frame_points(&self, player: &Player) -> i32 {
        let mut points = 0;
        for (side, frame) in player.frames.into_iter().enumerate() {
            for goal in &self.frames[usize::from(frame)].facts {
                points += goal.points * i32::from(goal.is_met(player, side));
            }
        }
        points
    }

    /// A tie goes to the last in track order, which is the one that `max_by_key` keeps.
    #[inline(always)]
    pub(crate) fn winning_seat(&self, state: &State, scores: &[i32]) -> u8 {
        let seats = state.track_order[..self.players].iter();
        seats.max_by_key(|&&seat| scores[usize::from(seat)]).map_or(0, |seat| 1 << seat)
    }
}
