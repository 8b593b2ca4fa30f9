//! Paying for a scoring card and settling it, whatever its terms.

use meeplesim_core::Seat;

use crate::CarpeDiem;
use crate::model::abilities::Deed;
use crate::model::cards::{CardTerms, Price, WareChoice};
use crate::model::goods::{BREAD, COINS, Goods, Reward, WARES, largest_first};
use crate::model::steps::{BREAD_SETS_LIMIT, Payment, Payments, WARE_SETS_LIMIT};
use crate::rules::state::State;

/// `own` gives at most so many sets, however large its counts are.
const MOST_OWNED_SETS: u32 = 255;
/// Beside a price it gives fewer. A state does not keep how many of the owned sets are paid, so one
/// step must do.
const MOST_OWNED_AND_PAID_SETS: u32 = WARE_SETS_LIMIT as u32 - 1;

/// What a card's `own` and `requires` allow a player.
struct Allowance {
    /// The sets that they have without paying.
    free: u32,
    /// The most sets that they may pay at the card's price.
    payable: u32,
}

impl CarpeDiem {
    fn allowance(&self, state: &State, seat: Seat, terms: &CardTerms) -> Allowance {
        let Allowance { free, payable } = self.unlimited_allowance(state, seat, terms);
        let most_paid = if terms.own.is_empty() { u32::MAX } else { MOST_OWNED_AND_PAID_SETS };
        Allowance { free: free.min(MOST_OWNED_SETS), payable: payable.min(most_paid) }
    }

    fn unlimited_allowance(&self, state: &State, seat: Seat, terms: &CardTerms) -> Allowance {
        let counts = self.counts(state);
        if !counts.holds(seat, &terms.requires) {
            return Allowance { free: 0, payable: 0 };
        }
        let sets = terms.own.iter().map(|&(count, needed)| counts.of(seat, count) / needed);
        let owned = sets.min().map(|sets| sets.max(0) as u32);
        match terms.price {
            None => Allowance { free: owned.unwrap_or(1), payable: 0 },
            Some(_) => Allowance { free: 0, payable: owned.unwrap_or(u32::MAX) },
        }
    }

    /// The sets of the card that is due at which the engine stops, if the player has more.
    pub(crate) fn sets_cut_off_at(&self, state: &State) -> Option<u32> {
        let terms = &self.card_to_settle(state).terms;
        if terms.own.is_empty() {
            return None;
        }
        let sets = |Allowance { free, payable }| {
            (free + terms.payable_sets(state.player().goods, payable)).min(terms.most_sets)
        };
        let counted = sets(self.allowance(state, state.seat(), terms));
        (sets(self.unlimited_allowance(state, state.seat(), terms)) > counted).then_some(counted)
    }

    /// The most sets that a player could make of a card without bread, up to `limit`.
    pub(crate) fn sets_in_reach(
        &self,
        state: &State,
        seat: Seat,
        terms: &CardTerms,
        limit: u32,
    ) -> u32 {
        let Allowance { free, payable } = self.allowance(state, seat, terms);
        let paid = terms.payable_sets(state.players[seat].goods, payable.min(limit));
        (free + paid).min(terms.most_sets).min(limit)
    }

    /// Every payment that the player can make, and that does not pay for more sets than count.
    pub(super) fn payments(&self, state: &State) -> Payments {
        let terms = &self.card_to_settle(state).terms;
        let Allowance { free, payable } = self.allowance(state, state.seat(), terms);
        let room = terms.most_sets.saturating_sub(u32::from(state.scoring.sets_paid) + free);
        // With so many sets in bread, the most at the price. It is `None` if those cannot be paid.
        let most_beside = |bread_sets: u32| {
            let mut goods = state.player().goods;
            let bread = u8::try_from(bread_sets * u32::from(self.constants.bread_per_set)).ok()?;
            goods[BREAD] = goods[BREAD].checked_sub(bread)?;
            let limit = room.checked_sub(bread_sets)?.min(payable).min(WARE_SETS_LIMIT.into());
            Some(terms.payable_sets(goods, limit) as u8)
        };
        Payments {
            ware_choices: std::array::from_fn(|bread_sets| {
                most_beside(bread_sets as u32).map_or(0, |most| (most + 1).min(WARE_SETS_LIMIT))
            }),
            can_prepay_wares: most_beside(0) == Some(WARE_SETS_LIMIT),
            can_prepay_bread: most_beside(BREAD_SETS_LIMIT.into()).is_some(),
        }
    }

    /// Hands over the goods for some sets, and notes those sets. A prepay step does only this.
    pub(crate) fn pay_extended(&self, state: &mut State, payment: Payment) {
        let terms = &self.card_to_settle(state).terms;
        let goods = &mut state.player_mut().goods;
        goods[BREAD] -= payment.bread_sets * self.constants.bread_per_set;
        *goods =
            terms.after_each_set(*goods).take(payment.ware_sets.into()).last().unwrap_or(*goods);
        state.scoring.sets_paid += u16::from(payment.ware_sets + payment.bread_sets);
    }

    /// Pays for the card that is due, and gives its reward or its penalty. It sets nothing off.
    /// The answer is whether the player had a set.
    pub(crate) fn settle_extended(&self, state: &mut State, payment: Payment) -> bool {
        let seat = state.seat();
        let terms = &self.card_to_settle(state).terms;
        let free = self.allowance(state, seat, terms).free;
        self.pay_extended(state, payment);
        let paid = u32::from(std::mem::take(&mut state.scoring.sets_paid));
        let sets = (free + paid).min(terms.most_sets);
        if sets == 0 {
            let penalty = self.counts(state).amount(seat, &terms.penalty);
            state.player_mut().card_points -= penalty;
            return false;
        }
        let reward = self.counts(state).reward(seat, &terms.reward);
        state.player_mut().card_points += reward.points * sets as i32;
        self.hand_over(state, seat, &Reward { points: 0, ..reward }, sets);
        true
    }

    pub(super) fn pay_and_settle_extended(&self, state: &mut State, payment: Payment) {
        let from = state.player().track;
        let is_met = self.settle_extended(state, payment);
        self.after_disc_has_moved(state, state.seat(), from);
        self.after(state, if is_met { Deed::Card } else { Deed::Penalty });
        self.leave_card(state);
    }
}

impl CardTerms {
    /// What is left of some goods after each further set that they can pay.
    fn after_each_set(&self, goods: Goods) -> impl Iterator<Item = Goods> {
        let after_one = |goods: &Goods| self.price.as_ref()?.paid_from(*goods);
        std::iter::successors(after_one(&goods), after_one)
    }

    fn payable_sets(&self, goods: Goods, limit: u32) -> u32 {
        self.after_each_set(goods).take(limit as usize).count() as u32
    }
}

impl Price {
    /// What is left of some goods after one set, if they can pay it.
    ///
    /// Ruling 1: wares are spent before coins.
    fn paid_from(&self, mut goods: Goods) -> Option<Goods> {
        for good in [COINS, BREAD] {
            goods[good] = goods[good].checked_sub(self.goods[good])?;
        }
        let wanted = self.wares_from(&goods);
        for (ware, wanted) in wanted.into_iter().enumerate() {
            let paid = goods[ware].min(wanted);
            goods[ware] -= paid;
            goods[COINS] = goods[COINS].checked_sub(wanted - paid)?;
        }
        Some(goods)
    }

    /// The wares that one set asks of these goods. Where the price leaves a choice, they come from
    /// the largest holdings, which leaves the fewest for coins to make up.
    fn wares_from(&self, goods: &Goods) -> [u8; WARES] {
        let mut wanted: [u8; WARES] = std::array::from_fn(|ware| self.goods[ware]);
        let largest_first =
            |wanted: &[u8; WARES]| largest_first(|ware| goods[ware].saturating_sub(wanted[ware]));
        match self.choice {
            None => {}
            Some(WareChoice::Any(number)) => {
                (0..number).for_each(|_| wanted[largest_first(&wanted)[0]] += 1);
            }
            Some(WareChoice::Different(number)) => {
                let wares = largest_first(&wanted).into_iter().take(number.into());
                wares.for_each(|ware| wanted[ware] = 1);
            }
            Some(WareChoice::Same(number)) => wanted[largest_first(&wanted)[0]] = number,
        }
        wanted
    }
}
