//! Setting the inputs for what only a wide pack has.

use meeplesim_core::Seat;
use meeplesim_core::agent::{CountGauges, LEVELS, Reading, Words, gauge};

use super::field;
use super::worth::POINT;
use crate::CaveVsCave;
use crate::model::components::{Rooms, Tiles};
use crate::model::counts::Count;
use crate::model::goods::{GOLD, PRINTED};
use crate::rules::counts::Actor;
use crate::rules::state::{State, opponent};

/// The gauges of the input `COUNTS`.
pub fn count_gauges(game: &CaveVsCave) -> CountGauges<Count> {
    const MOST_OF_A_SORT: i32 = 8;
    const MOST_ROOMS: i32 = 22;

    let of_good = |good: usize| {
        let shown = field::GOODS.get(good).map_or(0, |field| field.width as i32);
        (Count::Good(good), Reading::Between(shown, game.highest_caps.get(good).into()))
    };
    let of_other = |count: Count| {
        let most = match count {
            Count::BlueRooms | Count::Tag(_) | Count::Walls => MOST_OF_A_SORT,
            Count::Rooms | Count::OrangeRooms => MOST_ROOMS,
            Count::RoomPoints | Count::Score => LEVELS[LEVELS.len() - 1],
            // Other inputs show these.
            _ => 0,
        };
        (count, Reading::Between(0, most))
    };
    let compared = game.conditions().flat_map(|condition| condition.compared_counts());
    let leads = compared.filter(|&it| it != Count::Good(GOLD)).map(|it| (it, Reading::Lead));
    let goods = (0..game.goods.len()).map(of_good);
    CountGauges::new(goods.chain(game.counts_in_use().map(of_other)).chain(leads))
}

#[inline(always)]
pub fn set(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    let count = |seat, count| game.count(state, Actor::at(seat), count);
    field::COUNTS.set_wide(words, game.hints.count_gauges.bits(seat, game.players, count));

    let points = game.incomes_to_come(state, seat) / POINT;
    field::INCOME_TO_COME.set_gauge(words, points.max(0).unsigned_abs());
    field::UPKEEP_TO_COME.set_gauge(words, points.min(0).unsigned_abs());
    set_holdings(words, game, state, seat);
    set_tiles(words, game, state, seat);
    set_rival(words, game, state, seat);
    if state.seat() == seat {
        field::REPEATS_LEFT.set_gauge(words, state.turn.wide.repeats_left);
        field::BORROWED_USES.set_gauge(words, state.turn.wide.borrowed);
    }
}

#[inline(always)]
fn set_holdings(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    let cave = &state.caves[seat];
    let may_be_copied = (cave.rooms & game.lookup.copied_rooms).iter();
    let copied: Rooms = may_be_copied.filter(|&room| cave.copies_of(game, room) > 1).collect();
    let spent_by_rival = state.caves[opponent(seat)].wide.spent & game.hints.races;
    field::COPIED_ROOMS.set(words, copied.bits());
    field::OWN_RULES.set(words, game.start_abilities[seat].bits() as u32);
    field::SPENT.set(words, (cave.wide.spent | spent_by_rival).bits());
}

#[inline(always)]
fn set_tiles(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    let open = state.face_up.without(state.taken) & game.allowed_tiles[seat];
    let is_barred = |&tile: &usize| !game.holds(state, Actor::at(seat), &game.tiles[tile].requires);
    let barred: Tiles =
        (open & game.lookup.tiles_with_condition).iter().filter(is_barred).collect();
    field::BARRED_TILES.set(words, barred.bits());
    for (part, host) in state.wide.hosts[..game.round_parts.len()].iter().enumerate() {
        let is_open = host.is_some_and(|tile| open.contains(tile.into()));
        field::OPEN_ROUND_PARTS.set(words, u64::from(is_open) << part);
    }

    let (mut best, mut all) = (0, 0);
    for tile in (open & game.lookup.accumulating_tiles).iter() {
        let quarters = game.worth_of_goods(game.tiles[tile].accumulate).max(0).unsigned_abs();
        let halves = quarters * u32::from(state.wide.piled[tile]) / 2;
        best = best.max(halves);
        all += halves;
    }
    field::BEST_PILE.set_gauge(words, best);
    field::ALL_PILES.set_gauge(words, all);
}

#[inline(always)]
fn set_rival(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    const BITS: usize = field::RIVALS_GOODS.width / PRINTED.len();

    let starts_next = state.wide.next_start_player.map(usize::from);
    field::STARTS_NEXT_ROUND.set(words, starts_next == Some(seat));
    field::RIVAL_STARTS_NEXT_ROUND.set(words, starts_next == Some(opponent(seat)));
    let goods = &state.caves[opponent(seat)].goods;
    for good in game.hints.stolen_goods.iter().filter(|&good| good < PRINTED.len()) {
        field::RIVALS_GOODS.set(words, gauge(goods.get(good), BITS as u32) << (BITS * good));
    }
}
