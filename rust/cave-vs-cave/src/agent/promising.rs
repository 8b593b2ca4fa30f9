//! The moves that `greedy` tries. Judging a position costs more than finding these.

use meeplesim_core::agent::MAX_LISTED_MOVES;
use meeplesim_core::hot::bits::wide_ones;

use crate::CaveVsCave;
use crate::model::goods::{FOOD, GOLD, GoodSet};
use crate::model::steps::{CLOSE, FIRST_CONVERSION, FIRST_EFFECT, MoveSet};
use crate::rules::state::{Due, State};
use crate::width::WIDE;

// A `MoveSet` has a bit of one `u128` for each move, so any set fits in the agents' lists.
const _: () = assert!(u128::BITS as usize <= MAX_LISTED_MOVES);

/// All legal moves, but for conversions that can wait, and for ending a turn before a gift.
#[inline(always)]
pub fn moves(game: &CaveVsCave, state: &State) -> MoveSet {
    let moves = game.legal_moves(state);
    if game.has_new_goods() && state.due == Due::Pay {
        return MoveSet::pay_one(easiest_to_spare(
            game,
            state,
            GoodSet::from_bits(moves.items as u16),
        ));
    }
    if !matches!(state.due, Due::Parts | Due::Rooms) {
        return moves;
    }
    let useful = |convertible| useful_conversions(game, state, convertible);
    let mut moves = without_conversions(game, state, moves, useful);
    if state.due == Due::Parts && !(WIDE && game.hints.gifts_can_hurt) {
        let has_gift = moves.parts().iter().any(|part| game.parts[part].is_gift());
        moves.items &= !(u128::from(has_gift) << CLOSE);
    }
    moves
}

/// A menu of parts or choices without its conversions, but for those that `kept` picks from them.
#[inline(always)]
pub fn without_conversions(
    game: &CaveVsCave,
    state: &State,
    mut moves: MoveSet,
    kept: impl FnOnce(GoodSet) -> GoodSet,
) -> MoveSet {
    let printed = GoodSet::from_bits((moves.items >> FIRST_CONVERSION) as u16) & GoodSet::PRINTED;
    let convertible =
        new_conversions(game, state, moves).fold(printed, |all, (good, _)| all | good);
    if convertible.is_empty() {
        return moves;
    }
    let can_wait = convertible.without(kept(convertible));
    let mut idle = u128::from((can_wait & GoodSet::PRINTED).bits()) << FIRST_CONVERSION;
    for (good, item) in new_conversions(game, state, moves) {
        idle |= u128::from(can_wait.meets(good)) << item;
    }
    moves.items &= !idle;
    moves
}

/// Each new good that a menu of parts or choices offers to convert, with its item there.
#[inline(always)]
fn new_conversions(
    game: &CaveVsCave,
    state: &State,
    moves: MoveSet,
) -> impl Iterator<Item = (GoodSet, usize)> {
    let (effects, side_steps) = match state.due {
        Due::Parts => (&game.parts, game.lookup.parts.side_steps.wide_bits()),
        _ => (&game.choices, game.lookup.choices.side_steps.bits()),
    };
    let later_items = if WIDE { u128::MAX << FIRST_EFFECT } else { 0 };
    wide_ones(moves.items & side_steps & later_items).map(|item| (effects[item].pay.kinds(), item))
}

/// The two of some goods that are the most plentiful. Those that score come last.
fn easiest_to_spare(game: &CaveVsCave, state: &State, among: GoodSet) -> GoodSet {
    let easiest = |goods: GoodSet| -> GoodSet {
        let ease = |&good: &usize| (game.goods[good].points <= 0, state.cave().goods.get(good));
        goods.iter().max_by_key(ease).into_iter().collect()
    };
    let first = easiest(among);
    first | easiest(among.without(first))
}

/// Of some goods: those at their cap, and if food is lacking, the one that is most plentiful.
#[inline(always)]
fn useful_conversions(game: &CaveVsCave, state: &State, among: GoodSet) -> GoodSet {
    if state.turn.open.is_empty() && state.turn.uses_left == 0 {
        return GoodSet::EMPTY;
    }
    let goods = &state.cave().goods;
    let mut at_cap = GoodSet::EMPTY;
    let mut most_plentiful = (0, 0);
    for good in among.iter() {
        at_cap |= GoodSet::only(good).when(goods.get(good) >= state.cave().caps(game).get(good));
        // Gold is a point, so it comes last, like any good that scores.
        let scores = if WIDE { game.goods[good].points > 0 } else { good == GOLD };
        let plenty = if scores { 1 } else { 1 + goods.get(good) };
        most_plentiful = most_plentiful.max((plenty, good));
    }
    at_cap | GoodSet::only(most_plentiful.1).when(lacks_food(game, state))
}

/// Whether more food would pay for an open part, a choice or a room that cannot be paid now.
#[inline(always)]
fn lacks_food(game: &CaveVsCave, state: &State) -> bool {
    let cave = state.cave();
    let lookup = &game.lookup;
    let goods = &cave.goods;
    let fed = &goods.with(FOOD, cave.caps(game).get(FOOD).saturating_sub(1));
    let parts = state.turn.open & lookup.parts.prices(state.turns).only_with(fed, goods);
    let choices = cave.choices & lookup.choices.prices(state.turns).only_with(fed, goods);
    let placeable = game.display_for(state, state.seat()) & cave.placeable;
    let rooms =
        placeable & cave.affordable_rooms(game, fed).without(cave.affordable_rooms(game, goods));
    !parts.is_empty() || !choices.is_empty() || (!rooms.is_empty() && !state.turn.open.is_empty())
}
