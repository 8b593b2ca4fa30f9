//! What an effect can do beyond fixed goods: amounts, points, stealing, and repeating.

use meeplesim_core::Seat;
use meeplesim_core::language::MAX_EARNED;

use super::abilities::Chain;
use super::counts::Actor;
use super::state::{Due, State, opponent};
use crate::CaveVsCave;
use crate::model::effects::{Choices, Effect, Extras};
use crate::model::goods::Gain;
use crate::model::steps::{CLOSE, MoveSet};

impl CaveVsCave {
    /// Gives all that a paid effect gives. `fixed` is its gain of goods that depend on no count.
    pub(super) fn give_with_extras(
        &self,
        state: &mut State,
        actor: Actor,
        fixed: Gain,
        extras: &Extras,
        chain: Chain,
    ) {
        let seat = actor.seat;
        let other = opponent(seat);
        // All amounts are worked out before anything is given.
        let lost = self.goods_in(state, actor, &extras.lose);
        let goods = fixed.goods + self.goods_in(state, actor, &extras.gain);
        let points = self.value_of(state, actor, &extras.gain.points);
        let wanted = self.goods_in(state, actor, &extras.steal);
        let given_away = self.goods_in(state, actor, &extras.opponent_gains);
        let points_given_away = self.value_of(state, actor, &extras.opponent_gains.points);

        // A solo game's blank cave has nothing to steal.
        let stolen = wanted.min(state.caves[other].goods);
        state.caves[other].goods -= stolen;
        let cave = &mut state.caves[seat];
        if let Some(once) = extras.once {
            cave.wide.spent.insert(once.number);
        }
        cave.goods = cave.goods.saturating_sub(lost);
        let gained = cave.receive(Gain { goods, ..fixed });
        let kept = cave.receive(Gain::capped(stolen, self.highest_caps));
        state.earn(seat, points);
        self.after_gain(state, seat, gained + kept, chain);

        if extras.start_player {
            state.wide.next_start_player = Some(seat as u8);
        }
        if !self.is_solo() && !extras.opponent_gains.is_empty() {
            state.earn(other, points_given_away);
            self.gain_in_chain(state, other, Gain::capped(given_away, self.highest_caps), chain);
        }
    }

    /// Whether the player to move may begin an effect, as far as its condition goes.
    #[inline(always)]
    pub(super) fn meets_condition(&self, state: &State, effect: &Effect) -> bool {
        let allows = |extras| self.allows(state, self.actor_to_begin(state, effect), extras);
        !effect.has_condition() || effect.extras().is_some_and(allows)
    }

    /// An effect's condition must hold, and one that is allowed once must not be spent.
    pub(crate) fn allows(&self, state: &State, actor: Actor, extras: &Extras) -> bool {
        let is_spent = extras.once.is_some_and(|once| {
            let has_spent = |seat: Seat| state.caves[seat].wide.spent.contains(once.number);
            has_spent(actor.seat) || (once.is_shared && has_spent(opponent(actor.seat)))
        });
        !is_spent && self.holds(state, actor, &extras.requires)
    }

    /// An effect with `repeat` may be done again while its condition holds and it can be paid.
    pub(crate) fn can_repeat(&self, state: &State, effect: &Effect) -> bool {
        let goods = state.cave().goods;
        let price = effect.price(state.turns);
        let holds =
            |extras: &Extras| self.holds(state, self.actor_amid(state, effect), &extras.requires);
        state.turn.wide.repeats_left > 0
            && goods.covers(price)
            && (goods - price).kinds().len() >= effect.pay_different.into()
            && effect.extras().is_some_and(holds)
    }

    /// The player plays the effect's step again, or stops.
    pub(super) fn repeat_or_stop(&self, state: &State) -> MoveSet {
        let number = state.turn.paying_for.into();
        if state.turn.has_used_a_room() {
            MoveSet::use_room(Choices::only(CLOSE) | Choices::only(number))
        } else {
            MoveSet::repeat_part(number)
        }
    }

    pub(super) fn repeat(&self, state: &mut State) {
        let (effect, number) = self.take_waiting_effect(state);
        state.turn.wide.repeats_left -= 1;
        self.pay_for_effect(state, effect, number);
    }

    pub(super) fn stop_repeating(&self, state: &mut State) {
        let (effect, number) = self.take_waiting_effect(state);
        state.turn.wide.repeats_left = 0;
        self.begin_task(state, effect, number);
    }

    /// After an effect has given its goods, it waits to be repeated if it can be.
    pub(super) fn offer_repeat_or_go_on(&self, state: &mut State, effect: &Effect, number: usize) {
        if self.can_repeat(state, effect) {
            state.turn.paying_for = number as u8;
            state.due = Due::Repeat;
        } else {
            state.turn.wide.repeats_left = 0;
            self.begin_task(state, effect, number);
        }
    }
}

impl State {
    fn earn(&mut self, seat: Seat, points: i32) {
        let earned = &mut self.caves[seat].wide.earned;
        *earned = (*earned + points).clamp(-MAX_EARNED, MAX_EARNED);
    }
}
