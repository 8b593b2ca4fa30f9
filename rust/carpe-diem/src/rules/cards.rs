//! A player's scoring: taking a spot, and settling its two cards.
//!
//! A red card asks the player to pay wares, and a green card asks them to own things. Either gives
//! its reward once for each full *set*. The order in which players score is in `play.rs`.
//!
//! The rules set no limit on the number of sets. But each payment is an action with an id, so one
//! step pays fewer than [`WARE_SETS_LIMIT`] and [`BREAD_SETS_LIMIT`] sets. A player who can pay more
//! first makes *prepay* steps, which pay and do not yet settle.

use meeplesim_core::hot::index::below;

use super::state::{Due, State};
use crate::CarpeDiem;
use crate::model::cards::{Card, GridPlace, Need, Spot};
use crate::model::goods::{BREAD, COINS, Goods, WARES};
use crate::model::kinds::{OWNED_LENGTH, Owned};
use crate::model::steps::{BREAD_SETS_LIMIT, Payment, WARE_SETS_LIMIT};

impl CarpeDiem {
    /// The player takes a free spot, which stays blocked for the rest of the game.
    /// They settle its two cards in the order that they chose with it.
    #[inline(always)]
    pub(super) fn take_spot(&self, state: &mut State, spot: Spot) {
        let [first, second] = spot.places();
        state.free_spots = state.free_spots.without(spot.both_orders());
        // The cards wait on a stack, so the one to settle first goes on last.
        state.scoring.push_card(second);
        state.scoring.push_card(first);
        state.due = Due::Pay;
    }

    /// The card that the player to move is paying for. A payment must be due.
    #[inline(always)]
    pub(super) fn card_to_settle(&self, state: &State) -> &Card {
        self.card(self.number_of_card_to_settle(state))
    }

    #[inline(always)]
    pub(super) fn number_of_card_to_settle(&self, state: &State) -> u8 {
        debug_assert!(!state.scoring.cards.is_empty(), "no payment is due");
        let place = GridPlace::new(state.scoring.cards.top().unwrap_or_default().into());
        state.grid[place]
    }

    /// The most sets of each sort that the player can pay in one step. Three bread count as one
    /// set, on a card of either colour.
    ///
    /// Ruling 1: paying is voluntary, so every smaller payment is legal too, down to nothing.
    #[inline(always)]
    pub(super) fn largest_payment(&self, state: &State) -> Payment {
        let goods = &state.player().goods;
        Payment {
            ware_sets: self.card_to_settle(state).payable_sets(goods, WARE_SETS_LIMIT.into()) as u8,
            bread_sets: (goods[BREAD] / self.constants.bread_per_set).min(BREAD_SETS_LIMIT),
        }
    }

    /// Pays for the card that is due, and then settles it.
    ///
    /// Ruling 1: the reward arrives after the payment, so it cannot pay for its own card. What the
    /// first card gives can be used on the second.
    #[inline(always)]
    pub(super) fn pay_and_settle(&self, state: &mut State, payment: Payment) {
        if payment != Payment::NOTHING {
            self.pay(state, payment);
        }
        self.settle_card(state);
        self.leave_card(state);
    }

    /// Goes on from a settled card to the spot's other one, or else to the next player.
    #[inline(always)]
    pub(super) fn leave_card(&self, state: &mut State) {
        state.scoring.cards.pop();
        if state.scoring.cards.is_empty() {
            self.end_scoring_turn(state);
        }
    }

    /// Hands over the goods for some sets, and notes those sets for [`Self::settle_card`].
    /// A prepay step does only this.
    #[inline(always)]
    pub(super) fn pay(&self, state: &mut State, Payment { ware_sets, bread_sets }: Payment) {
        let card = self.card_to_settle(state);
        let goods = &mut state.player_mut().goods;
        card.pay_wares(goods, ware_sets.into());
        goods[BREAD] -= bread_sets * self.constants.bread_per_set;
        state.scoring.sets_paid += u16::from(ware_sets + bread_sets);
    }

    /// Gives the card's reward once for each set. With no set at all, the player loses points.
    ///
    /// Ruling 1: owned sets always count, and sets paid in bread are added to them.
    /// Ruling 2: the penalty is taken in full, even if that leaves the player below zero.
    #[inline(always)]
    fn settle_card(&self, state: &mut State) {
        let card = self.card_to_settle(state);
        let owned_sets = card.owned_sets(&state.player().district.owned);
        let sets = u32::from(state.scoring.sets_paid) + owned_sets;
        state.scoring.sets_paid = 0;
        if sets == 0 {
            state.player_mut().card_points -= self.constants.penalty;
        } else {
            self.give_reward(state, &card.reward, sets);
        }
    }
}

impl Card {
    /// How many full sets of a green card a player owns. A red card has none.
    ///
    /// `owned` counts only completed features, but it counts the chimneys of unfinished villas too.
    #[inline(always)]
    fn owned_sets(&self, owned: &Owned) -> u32 {
        let sets = |need: &Need| u32::from(owned[below(OWNED_LENGTH, need.thing)] / need.amount);
        self.needs.iter().map(sets).min().unwrap_or(0)
    }

    /// A coin stands for any ware, so each ware that is missing for so many sets costs one coin.
    #[inline(always)]
    fn coins_needed(&self, goods: &Goods, sets: u32) -> u32 {
        let missing = |ware: usize| {
            let cost = u32::from(self.price[ware]) * sets;
            cost.saturating_sub(goods[ware].into())
        };
        (0..WARES).map(missing).sum()
    }

    /// How many sets of a red card these goods can pay, up to `limit`. A green card has none.
    #[inline(always)]
    fn payable_sets(&self, goods: &Goods, limit: u32) -> u32 {
        let is_red = self.is_red();
        let can_pay = |sets: u32| self.coins_needed(goods, sets) <= goods[COINS].into();
        let mut sets = 0;
        // `&` makes the three tests one branch, where `&&` would make three.
        while is_red & (sets < limit) & can_pay(sets + 1) {
            sets += 1;
        }
        sets
    }

    /// Takes the price of so many sets from goods that can pay it.
    ///
    /// Ruling 1: wares are spent before coins, which is never worse.
    #[inline(always)]
    fn pay_wares(&self, goods: &mut Goods, sets: u32) {
        goods[COINS] -= self.coins_needed(goods, sets) as u8;
        for (held, price) in goods.iter_mut().zip(self.price) {
            let cost = u32::from(price) * sets;
            *held = u32::from(*held).saturating_sub(cost) as u8;
        }
    }
}
