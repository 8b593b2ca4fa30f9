//! Which goods and effects can still lead to points, in what is left of the game's last turn.
//!
//! It works backwards from the goods that score. It may name too many, but never too few.

use super::trades::{Trades, is_special, spent_on};
use crate::CaveVsCave;
use crate::model::abilities::Trigger;
use crate::model::effects::{Choices, Parts, Task};
use crate::model::goods::{FOOD, GoodSet, Goods, MAX_AMOUNT, MAX_GOODS};
use crate::rules::state::{State, opponent};
use crate::width::WIDE;

/// Going back further than so many effects finds nothing more.
const LONGEST_CHAIN: u8 = MAX_GOODS as u8;

/// The choices of all rooms that the mover could use or borrow.
#[inline(always)]
pub fn all_choices(game: &CaveVsCave, state: &State) -> Choices {
    let opponents = state.caves[opponent(state.seat())].choices;
    state.cave().choices | opponents.when(WIDE && game.rooms_can_be_borrowed)
}

/// What can still lead to points, at a menu of parts or choices.
#[derive(Default)]
pub struct Demand {
    /// The goods that matter by themselves, and those that a useful effect could be paid with.
    valued: GoodSet,
    pub spent: GoodSet,
    /// The same as `spent`, once the next room is used.
    pub spent_later: GoodSet,
    /// The goods that it may be right to pay or to convert for no other gain.
    pub erratic: GoodSet,
    /// The goods whose gain sets off a gain of others.
    triggers: GoodSet,
    /// The most that abilities and cells could give for one deed.
    pub given_on_the_side: Goods,
    /// The open parts that are useful, and the choices that are useful as the next one.
    pub parts: Parts,
    pub choices: Choices,
}

impl Demand {
    #[inline(always)]
    pub fn of(game: &CaveVsCave, state: &State) -> Self {
        let trades = &game.hints.trades;
        let choices = all_choices(game, state);
        let rooms_left = most_rooms_left(game, state);
        let mut demand = Self::default();
        let mut may_furnish = rooms_left > 0 && choices.meets(trades.furnishing);
        // The parts can come in any order, so any of them may be last.
        for part in state.turn.open.iter().map(|part| &game.parts[part]) {
            demand.spent |= spent_on(part, trades.room_costs);
            may_furnish |= part.task == Task::Furnish;
        }
        // A room that is yet to be furnished may want anything.
        if may_furnish && (rooms_left > 0 || trades.furnishing_adds_parts) {
            demand.spent = !GoodSet::EMPTY;
        }
        demand.note_what_works_by_itself(game, state, may_furnish);
        for _ in 0..rooms_left {
            demand.add_an_earlier_room(trades, choices);
        }
        let wanted = demand.wanted(trades);
        let is_useful = |&part: &usize| {
            let part = &game.parts[part];
            is_special(part)
                || part.goods_given().meets(wanted)
                || spent_on(part, GoodSet::EMPTY).meets(demand.erratic)
        };
        demand.parts = state.turn.open.iter().filter(is_useful).collect();
        demand
    }

    #[inline(always)]
    fn note_what_works_by_itself(&mut self, game: &CaveVsCave, state: &State, may_furnish: bool) {
        let trades = &game.hints.trades;
        let (cave, rival) = (state.cave(), &state.caves[opponent(state.seat())]);
        let rooms_to_come = state.display.when(may_furnish);
        let mut abilities = cave.abilities | rival.abilities.when(WIDE);
        for room in rooms_to_come.iter() {
            abilities |= game.rooms[room].abilities;
        }
        self.erratic = trades.erratic;
        for room in (cave.rooms | rival.rooms | rooms_to_come).when(WIDE).iter() {
            self.erratic |= trades.erratic_by_room[room];
        }
        for ability in abilities.without(trades.dormant).iter().map(|it| &game.abilities[it]) {
            let Some(effect) = ability.effect_by_itself() else { continue };
            let is_simple = effect.extras().is_none()
                && effect.gain.ceiling == game.highest_caps
                && game.lookup.copied_rooms.is_empty();
            let any_amount = Goods::one_of_each(effect.goods_given()).saturating_mul(MAX_AMOUNT);
            self.add_side_gain(if is_simple { effect.gain.goods } else { any_amount });
            if let Trigger::Gain { good, .. } = ability.trigger {
                // How much of the good there is room for decides whether it is set off.
                let may_score = is_special(effect) || effect.goods_given().meets(trades.valued);
                self.erratic |= GoodSet::only(good).when(may_score);
                self.triggers.insert(good);
            }
        }
        for cell in (cave.face_down & game.board.bonus_cells).iter() {
            self.add_side_gain(game.board.bonuses[cell].goods);
        }
        self.valued = trades.valued | self.erratic;
        // Then any conversion may be worth it.
        if self.valued.contains(FOOD) {
            self.erratic |= trades.convertible;
            self.valued |= trades.convertible;
        }
    }

    #[inline(always)]
    fn add_side_gain(&mut self, goods: Goods) {
        self.given_on_the_side = self.given_on_the_side.saturating_add(goods);
    }

    /// The goods to try converting when food is lacking. One that nothing wants is always the best.
    #[inline(always)]
    pub fn for_food(&self, game: &CaveVsCave, state: &State) -> GoodSet {
        let held = state.cave().goods.kinds() & game.hints.trades.convertible;
        let spare = held.without(self.spent | self.valued);
        if spare.is_empty() { held } else { GoodSet::only(spare.lowest()) }
    }

    /// The goods that are worth gaining.
    #[inline(always)]
    fn wanted(&self, trades: &Trades) -> GoodSet {
        let for_food = trades.convertible.when(self.spent.contains(FOOD));
        self.valued | self.spent | for_food | self.triggers.when(!self.spent.is_empty())
    }

    /// Goes one effect further back, to one of these choices.
    #[inline(always)]
    fn add_an_earlier_room(&mut self, trades: &Trades, choices: Choices) {
        self.spent_later = self.spent;
        let wanted = self.wanted(trades);
        let mut useful = trades.special;
        for good in 0..MAX_GOODS {
            useful |= trades.givers[good].when(wanted.contains(good));
            useful |= trades.spenders[good].when(self.erratic.contains(good));
        }
        self.choices = useful & choices;
        for good in 0..MAX_GOODS {
            self.spent |= GoodSet::only(good).when(trades.spenders[good].meets(self.choices));
        }
    }
}

/// How many more rooms the turn may use, as far as that makes a difference.
#[inline(always)]
fn most_rooms_left(game: &CaveVsCave, state: &State) -> u8 {
    let mut rooms_left = state.turn.uses_left;
    let using_parts = state.turn.open & game.lookup.by_task.using_parts;
    for part in using_parts.iter() {
        if let Task::Use { rooms, .. } = game.parts[part].task {
            rooms_left =
                rooms_left.saturating_add(rooms.saturating_mul(state.turn.times_open(part)));
        }
    }
    let may_be_enlarged =
        !using_parts.is_empty() && state.cave().abilities.meets(game.lookup.by_event.enlarging);
    let may_be_extended = all_choices(game, state).meets(game.lookup.by_task.using_choices);
    let may_grow = may_be_enlarged || (may_be_extended && rooms_left > 0);
    if may_grow { LONGEST_CHAIN } else { rooms_left.min(LONGEST_CHAIN) }
}
