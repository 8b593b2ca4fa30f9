//! Giving a reward to any player, with all that it sets off.

use meeplesim_core::Seat;
use meeplesim_core::language::MAX_EARNED;

use super::counts::Subject;
use crate::CarpeDiem;
use crate::model::abilities::Event;
use crate::model::goods::{Reward, RewardRule};
use crate::rules::rewards::add_goods;
use crate::rules::state::State;

impl CarpeDiem {
    /// Works a reward out once for the player to move, and gives it so many times over.
    pub(in crate::rules) fn earn(
        &self,
        state: &mut State,
        rule: &RewardRule,
        subject: Subject,
        times: u32,
    ) {
        let seat = state.seat();
        let reward = self.counts(state).about(subject).reward(seat, rule);
        self.give(state, seat, &reward, times);
    }

    /// Gives a reward, and then applies the abilities that wait for the disc.
    pub(super) fn give(&self, state: &mut State, seat: Seat, reward: &Reward, times: u32) {
        let from = state.players[seat].track;
        self.hand_over(state, seat, reward, times);
        self.after_disc_has_moved(state, seat, from);
    }

    /// Gives a reward, and sets nothing off. Its points count as earned.
    pub(super) fn hand_over(&self, state: &mut State, seat: Seat, reward: &Reward, times: u32) {
        let player = &mut state.players[seat];
        add_goods(&mut player.goods, reward.goods, times);
        let earned = player.earned + reward.points * times as i32;
        player.earned = earned.clamp(-MAX_EARNED, MAX_EARNED);
        self.advance_disc(state, seat, u32::from(reward.track_spaces) * times);
    }

    /// An ability may move a disc again, which leads back here. That ends, since no disc reaches a
    /// space twice.
    pub(super) fn after_disc_has_moved(&self, state: &mut State, seat: Seat, from: u8) {
        for space in from + 1..=state.players[seat].track {
            self.set_off(state, Event::Reach(space), Subject { seat, ..Subject::NONE });
        }
    }
}
