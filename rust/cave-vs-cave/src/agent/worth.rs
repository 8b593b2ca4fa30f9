//! A rough reckoning of what goods and effects are worth, in quarters of a point.
//!
//! Traits are made from it, and so is the first guess at what new goods and incomes will bring.

use meeplesim_core::Seat;

use crate::CaveVsCave;
use crate::model::abilities::{Rounds, Trigger};
use crate::model::counts::{Amount, Count};
use crate::model::effects::{Amounts, Effect, Extras, Source, Task};
use crate::model::goods::{GOLD, Gain, Goods, MAX_AMOUNT, PRINTED};
use crate::model::grid::Cells;
use crate::rules::counts::Actor;
use crate::rules::state::{Due, State};

pub const POINT: i32 = 4;
const PRINTED_GOODS: [i32; PRINTED.len()] = [2, 2, 2, 2, 1, POINT];
const NEW_GOOD: i32 = 2;
const USUAL_TURNS: u8 = 3;

/// What an amount gives in the middle of a usual game.
pub fn usual_value(amount: &Amount) -> i32 {
    amount.typical(|count| match count {
        Count::Good(GOLD) | Count::Round | Count::OrangeRooms | Count::FaceDownCells => 5,
        Count::Good(_) => 3,
        Count::Turns => USUAL_TURNS.into(),
        Count::Rooms => 6,
        Count::RoomPoints | Count::Score => 30,
        Count::Walls | Count::Neighbours(_) | Count::EmptyCells => 2,
        Count::BlueRooms | Count::Tag(_) => 1,
    })
}

pub fn usual_goods(amounts: &Amounts) -> Goods {
    let usual = |amount| usual_value(amount).min(MAX_AMOUNT.into()) as u8;
    amounts.goods.iter().fold(Goods::NONE, |goods, (good, it)| goods.with(*good, usual(it)))
}

/// All the goods that an effect usually gives, what it steals included.
pub fn usual_gain(effect: &Effect) -> Gain {
    let more = |it: &Extras| usual_goods(&it.gain).saturating_add(usual_goods(&it.steal));
    let goods = effect.gain.goods.saturating_add(effect.extras().map_or(Goods::NONE, more));
    Gain { goods, ..effect.gain }
}

impl CaveVsCave {
    /// A good is worth what it can be used for, or else what it scores.
    fn worth_of_good(&self, number: usize) -> i32 {
        let good = &self.goods[number];
        let scored = POINT * good.points / i32::from(good.every);
        let useful = PRINTED_GOODS.get(number).copied().unwrap_or(NEW_GOOD);
        if scored < 0 { useful + scored } else { useful.max(scored) }
    }

    pub(super) fn worth_of_goods(&self, goods: Goods) -> i32 {
        goods.kinds().iter().map(|good| self.worth_of_good(good) * i32::from(goods.get(good))).sum()
    }

    /// What an effect brings on balance.
    pub(super) fn worth_of_effect(&self, effect: &Effect) -> i32 {
        const DIFFERENT_GOOD: i32 = 2;

        let task = match effect.task {
            Task::None | Task::Raze => 0,
            Task::Build => 2,
            Task::Dig { times, .. } => 5 * i32::from(times),
            Task::Use { rooms, .. } => 4 * i32::from(rooms),
            Task::Furnish => 10,
        };
        let different_goods = DIFFERENT_GOOD * i32::from(effect.pay_different);
        let price = self.worth_of_goods(effect.price(USUAL_TURNS)) + different_goods;
        let extras = effect.extras().map_or(0, |extras| self.worth_of_extras(extras));
        let once = self.worth_of_gain(usual_gain(effect)) + extras - price;
        // What is free is always repeated. Goods rarely last for more than a second payment.
        let times = if effect.is_free() { effect.repeat() } else { effect.repeat().min(2) };
        once * i32::from(times) + task
    }

    fn worth_of_extras(&self, extras: &Extras) -> i32 {
        const START: i32 = 2;

        let theirs = &extras.opponent_gains;
        let points = usual_value(&extras.gain.points) - usual_value(&theirs.points);
        POINT * points + START * i32::from(extras.start_player)
            - self.worth_of_goods(usual_goods(theirs))
            - self.worth_of_goods(usual_goods(&extras.lose))
    }

    /// A gain with a limit often brings less than it names, so it counts half.
    fn worth_of_gain(&self, gain: Gain) -> i32 {
        let worth = self.worth_of_goods(gain.goods.min(gain.ceiling));
        if gain.ceiling == self.highest_caps { worth } else { worth / 2 }
    }

    /// The points that a seat may expect from its new goods, and from the rounds to come.
    pub(super) fn points_in_store(&self, state: &State, seat: Seat) -> i32 {
        if state.due == Due::Over {
            return 0;
        }
        (self.use_of_new_goods(state, seat) + self.incomes_to_come(state, seat)) / POINT
    }

    /// What a player's new goods are worth beyond their score. Nobody needs many, or any at the end.
    fn use_of_new_goods(&self, state: &State, seat: Seat) -> i32 {
        const NEEDED: u8 = 6;

        if self.rounds[usize::from(state.round)].turns_after == 0 {
            return 0;
        }
        let goods = &state.caves[seat].goods;
        let unscored = (PRINTED.len()..self.goods.len()).filter(|&it| self.goods[it].points == 0);
        unscored.map(|good| NEW_GOOD * i32::from(goods.get(good).min(NEEDED))).sum()
    }

    /// What a seat's abilities would give in the rounds to come, if its counts stayed as they are.
    pub(super) fn incomes_to_come(&self, state: &State, seat: Seat) -> i32 {
        let cave = &state.caves[seat];
        let from = |first: u8| (first.into()..self.rounds.len()).collect::<Rounds>();
        let mut worth = 0;
        for number in (cave.abilities & self.hints.incomes).iter() {
            let ability = &self.abilities[number];
            let rounds = match ability.trigger {
                Trigger::RoundStart(rounds) => rounds & from(state.round + 1),
                Trigger::RoundEnd(rounds) => rounds & from(state.round),
                _ => continue,
            };
            let Some(effect) = ability.effect_by_itself().filter(|_| !rounds.is_empty()) else {
                continue;
            };
            let is_once = effect.extras().is_some_and(|extras| extras.once.is_some());
            let always = rounds.len() as i32 * i32::from(self.times_held(cave, number));
            let times = if is_once { 1 } else { always };
            worth += times * self.worth_now(state, seat, effect);
        }
        worth
    }

    /// Goods that come later count half, since some are lost to a cap or come too late.
    fn worth_now(&self, state: &State, seat: Seat, effect: &Effect) -> i32 {
        let Some(extras) = effect.extras() else { return self.worth_of_gain(effect.gain) / 2 };
        let actor = self.actor_with(state, seat, effect);
        if !self.allows(state, actor, extras) {
            return 0;
        }
        let goods = effect.gain.goods + self.goods_in(state, actor, &extras.gain);
        let points = self.value_of(state, actor, &extras.gain.points);
        self.worth_of_gain(Gain { goods, ..effect.gain }) / 2 + POINT * points
    }

    fn actor_with(&self, state: &State, seat: Seat, effect: &Effect) -> Actor {
        let Source::Room(room) = effect.source else { return Actor::at(seat) };
        let mut copies = state.caves[seat].copies_in_order(self, room.into(), !Cells::EMPTY);
        Actor { seat, cell: copies.next() }
    }
}
