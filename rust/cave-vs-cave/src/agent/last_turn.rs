//! The moves of the game's last turn that an exact search must try.
//!
//! Most legal lines gain goods that nothing can spend any more, or differ only in when a good is
//! converted or where a wall goes. Each rule here leaves out a move only if another ends as well.

use meeplesim_core::hot::bits::wide_ones;

use super::demand::{Demand, all_choices};
use super::promising::without_conversions;
use crate::CaveVsCave;
use crate::model::effects::{Effect, Task};
use crate::model::goods::{FOOD, GoodSet};
use crate::model::steps::{CLOSE, Move, MoveSet, Step};
use crate::rules::state::{Due, State};
use crate::width::WIDE;

#[inline(always)]
pub fn moves(game: &CaveVsCave, state: &State, previous: Option<Move>) -> MoveSet {
    let moves = game.legal_moves(state);
    let is_all_alike = match state.due {
        _ if moves.items.is_power_of_two() => true,
        Due::Parts | Due::Rooms => {
            let has_converted =
                previous.is_some_and(|it| matches!(game.step_of(it), Step::Convert { .. }));
            return effects(game, state, moves, has_converted);
        }
        Due::Build | Due::Raze | Due::Cavern => !cells_may_matter(game, state),
        Due::Place => !game.hints.trades.any_cell_may_matter && !cells_may_matter(game, state),
        _ => false,
    };
    if is_all_alike { moves.only_the_first() } else { moves }
}

/// A menu of parts or choices, without the effects and the conversions that are of no use.
///
/// A conversion waits until just before an effect that needs it, and only such an effect follows it.
fn effects(game: &CaveVsCave, state: &State, legal: MoveSet, has_converted: bool) -> MoveSet {
    let demand = Demand::of(game, state);
    let (list, open, useful) = if state.due == Due::Rooms {
        let may_have_paid_off = game.hints.trades.uses_set_off || !demand.erratic.is_empty();
        let must_use_one = legal.items >> CLOSE & 1 == 0 && may_have_paid_off;
        let is_in_the_way = WIDE && state.turn.wide.borrowed > 0;
        let useful = if must_use_one || is_in_the_way { u128::MAX } else { demand.choices.bits() };
        (&game.choices, state.unused_choices().bits(), useful)
    } else {
        (&game.parts, state.turn.open.wide_bits(), demand.parts.wide_bits())
    };
    let must_need_it = has_converted && demand.erratic.is_empty();
    let mut idle = open & !useful | u128::from(must_need_it) << CLOSE;
    let mut urgent = demand.erratic;
    if demand.spent.contains(FOOD) {
        let food = state.cave().goods.get(FOOD);
        for number in wide_ones(open & useful) {
            let need = Need::of(game, state, &demand, &list[number]);
            urgent |= need.crowded | demand.for_food(game, state).when(food < need.food);
            idle |= u128::from(must_need_it && food > need.food && !need.is_close) << number;
        }
    }
    let mut moves = without_conversions(game, state, legal, |_| urgent);
    moves.items &= !idle;
    // If nothing is left, the steps before were in vain, and any one will do.
    if moves.items == 0 { legal.only_the_first() } else { moves }
}

/// The conversions that an effect may need before it.
#[derive(Default)]
struct Need {
    /// The most food that may be paid until the next chance to convert.
    food: u8,
    /// The goods that it may give without room for them, so that converting them costs nothing.
    crowded: GoodSet,
    /// Whether any would be crowded with one more of each.
    is_close: bool,
}

impl Need {
    fn of(game: &CaveVsCave, state: &State, demand: &Demand, effect: &Effect) -> Self {
        let once = effect.price(state.turns).get(FOOD).saturating_add(effect.pay_different.min(1));
        let mut need = Self { food: once.saturating_mul(effect.repeat()), ..Self::default() };
        let is_choice = !effect.same_room.is_empty();
        let spent_after = if is_choice { demand.spent_later } else { demand.spent };
        if spent_after.contains(FOOD) {
            need.note_gain(game, state, demand, effect);
        }
        let mut task_food = 0;
        match effect.task {
            Task::Furnish => {
                let rooms = game.display_for(state, state.seat()) & state.cave().placeable;
                task_food = rooms.iter().map(|it| game.rooms[it].cost.get(FOOD)).fold(0, u8::max);
            }
            // A part's first room follows at once, and a room's own `use` needs one that could.
            Task::Use { .. } => {
                let nested = game.lookup.by_task.using_choices.when(is_choice);
                let rooms =
                    if WIDE { all_choices(game, state).without(nested) } else { demand.choices };
                for first_room in rooms.iter_by_words() {
                    let its = Self::of(game, state, demand, &game.choices[first_room]);
                    task_food = task_food.max(its.food);
                    need.crowded |= its.crowded;
                    need.is_close |= its.is_close;
                }
            }
            _ => {}
        }
        Self { food: need.food.saturating_add(task_food), ..need }
    }

    fn note_gain(&mut self, game: &CaveVsCave, state: &State, demand: &Demand, effect: &Effect) {
        let cave = state.cave();
        let times = match effect.task {
            Task::Dig { times, .. } => times,
            _ => 1,
        };
        let on_the_side = demand.given_on_the_side.saturating_mul(times);
        let room_for_food = cave.caps(game).get(FOOD).saturating_sub(cave.goods.get(FOOD));
        let goods = effect.gain.goods.saturating_add(on_the_side);
        let ceilings = effect.gain.ceiling.min(cave.caps(game));
        for good in (goods.kinds() & game.hints.trades.convertible).iter() {
            let (held, ceiling) = (cave.goods.get(good), ceilings.get(good));
            let can_get_below =
                held.saturating_sub(room_for_food) < ceiling || on_the_side.get(good) > 0;
            let reached = held.saturating_add(goods.get(good));
            self.crowded |= GoodSet::only(good).when(can_get_below && reached > ceiling);
            self.is_close |= can_get_below && reached >= ceiling;
        }
        // What amounts and repeats give is not worked out.
        let unknown = effect.goods_given().when(effect.extras().is_some());
        self.crowded |= unknown;
        self.is_close |= !unknown.is_empty();
    }
}

/// Whether the rest of the turn could dig or furnish, which are the tasks that cells and walls bear on.
fn cells_may_matter(game: &CaveVsCave, state: &State) -> bool {
    let turn = &state.turn;
    let may_use = turn.uses_left > 0 || turn.open.meets(game.lookup.by_task.using_parts);
    let mut choices = all_choices(game, state);
    if state.due == Due::Place {
        choices |= game.rooms[usize::from(turn.placing)].choices;
    }
    let choices = choices.when(may_use).iter_by_words().map(|choice| &game.choices[choice]);
    let mut effects = turn.open.iter().map(|part| &game.parts[part]).chain(choices);
    effects.any(|effect| matches!(effect.task, Task::Dig { .. } | Task::Furnish))
}
