//! Setting the inputs that `field.rs` declares, for one seat of a position.

use std::hint::select_unpredictable;

use meeplesim_core::agent::{Inputs, Words};
use meeplesim_core::cpu::{Cpu, Portable};
use meeplesim_core::hot::index::below;
use meeplesim_core::{MAX_PLAYERS, Moves, Seat};

use super::appraisal::Appraisal;
use super::memo::Memo;
use super::outlook::RatedSpot;
use super::route::{Stock, set_route};
use super::{extended_inputs, field};
use crate::CarpeDiem;
use crate::model::kinds::CRAFTSMAN;
use crate::model::tiles::{NO_TILE, TurnedTile};
use crate::rules::rewards::Waiting;
use crate::rules::state::{Due, State};

/// Each of the last four phases has a network of its own. Any earlier ones share the first of them.
pub const BANKS: usize = 4;
/// There is a head for each number of turns that are left in the phase, up to this many.
const MOST_TURNS_LEFT: usize = 7;
const HEAD_AFTER_SCORING: usize = MOST_TURNS_LEFT + 1;
/// Each number of players has all these heads, from two on.
pub const HEADS_A_TABLE: usize = HEAD_AFTER_SCORING + 1;
pub const HEADS: usize = HEADS_A_TABLE * (MAX_PLAYERS - 1);

/// Where a seat stands in its phase.
#[derive(Clone, Copy)]
struct Clock {
    /// Its turns that have not begun.
    turns_left: u8,
    /// How many rivals take a tile before its next turn.
    rivals_before: usize,
    has_scored: bool,
}

#[inline(always)]
pub fn inputs(
    game: &CarpeDiem,
    state: &State,
    seat: Seat,
    memo: &mut Memo,
    cpu: impl Cpu,
) -> (Inputs, i32) {
    if state.scoring.sets_paid > 0 {
        return inputs_once_paid(game, state, seat, memo);
    }
    let seat = below(MAX_PLAYERS, seat);
    let mut words = Words::default();
    let clock = set_clock(&mut words, game, state, seat);
    let Foreseen { stocks, taken_spots } = foresee(game, state, seat, clock, memo, cpu);
    let appraisal = memo.appraisal(game, state, seat, cpu);
    for (word, own) in words.iter_mut().zip(&appraisal.words) {
        *word |= own;
    }
    if !clock.has_scored {
        let spot = best_spot_left(appraisal, taken_spots);
        field::LIKELY_SPOT.set_gauge(&mut words, spot.level(3));
    }
    if clock.turns_left > 0 {
        set_route(&mut words, (game, state, seat), appraisal, stocks, clock.turns_left);
    }
    set_track(&mut words, game, state, seat, clock);
    set_side_row(&mut words, game, state, seat, appraisal);
    if game.is_extended || !game.worths.unusual_fountains.is_empty() {
        extended_inputs::set(&mut words, game, state, seat);
    }

    let player = &state.players[seat];
    let leftovers = player.leftovers();
    let leftover_points = game.leftover_points(player);
    field::ODD_LEFTOVER
        .set(&mut words, leftover_points * game.constants.leftovers_per_point != leftovers);
    let held = game.constants.start_points[seat]
        + player.card_points
        + leftover_points
        + i32::from(player.track)
        + appraisal.points
        + game.extended_points(state, seat);
    let phases_left = game.constants.phases.len() - 1 - usize::from(state.phase);
    let turns_left = usize::from(clock.turns_left).min(MOST_TURNS_LEFT);
    let moment = if clock.has_scored { HEAD_AFTER_SCORING } else { turns_left };
    let head = HEADS_A_TABLE * (game.players - 2) + moment;
    (Inputs { bank: phases_left.min(BANKS - 1), head, words }, held)
}

/// What the rivals are expected to take before a seat can.
struct Foreseen {
    /// The ring as it lies, and as it will at the seat's next turn.
    stocks: [Stock; 2],
    /// The numbers of the spots that will be gone when the seat scores, as a set.
    taken_spots: u32,
}

#[inline(always)]
fn foresee(
    game: &CarpeDiem,
    state: &State,
    seat: Seat,
    clock: Clock,
    memo: &mut Memo,
    cpu: impl Cpu,
) -> Foreseen {
    let rank = state.track_order.rank_of(seat);
    let now = Stock::of(state);
    let mut then = now;
    let mut taken_spots = 0;
    for distance in (1..game.players).rev() {
        let rival = if distance > seat { seat + game.players - distance } else { seat - distance };
        let takes_before = distance <= clock.rivals_before && clock.turns_left > 0;
        let scores_before =
            state.track_order.rank_of(rival) < rank && !has_scored(game, state, rival);
        if !takes_before && !scores_before {
            continue;
        }
        let appraisal = memo.appraisal(game, state, rival, cpu);
        if takes_before {
            then.take_best(game, state, rival, appraisal.tiles);
        }
        if scores_before {
            taken_spots |= 1 << best_spot_left(appraisal, taken_spots).number;
        }
    }
    Foreseen { stocks: [now, then], taken_spots }
}

/// The inputs after the largest payments for the spot that has been partly paid.
#[cold]
fn inputs_once_paid(game: &CarpeDiem, state: &State, seat: Seat, memo: &mut Memo) -> (Inputs, i32) {
    let mut state = *state;
    while state.due == Due::Pay {
        // The last step is a prepayment if there is one, and otherwise the largest payment.
        let moves = game.legal_moves(&state, Portable);
        game.play_unchecked(&mut state, moves.nth(moves.count() - 1, Portable));
    }
    inputs(game, &state, seat, memo, Portable)
}

#[inline(always)]
fn best_spot_left(appraisal: &Appraisal, taken: u32) -> RatedSpot {
    let left = appraisal.spots.into_iter().find(|spot| taken >> spot.number & 1 == 0);
    left.unwrap_or(appraisal.spots[MAX_PLAYERS - 1])
}

#[inline(always)]
fn has_scored(game: &CarpeDiem, state: &State, seat: Seat) -> bool {
    state.turns_taken == game.constants.turns_per_phase
        && !state.scoring.waiting.items().contains(&(seat as u8))
}

#[inline(always)]
fn set_clock(words: &mut Words, game: &CarpeDiem, state: &State, seat: Seat) -> Clock {
    let players = game.players as u8;
    let is_under_way = matches!(state.due, Due::Place | Due::Return | Due::TakeSide);
    let begun = state.turns_taken + u8::from(is_under_way);
    let place = (seat as u8 + players - state.phase % players) % players;
    let turns_left = (game.constants.turns_per_phase - begun + place) / players;
    let rivals_before = (place + players - begun % players) % players;
    let has_scored = has_scored(game, state, seat);

    field::TURNS_LEFT.set_gauge(words, turns_left);
    field::HAS_SCORED.set(words, has_scored);
    field::RING_IS_EMPTY.set(words, state.ring.stocked.is_empty());
    field::PLAYERS.set_one_of(words, players - 2);
    field::PLACE_IN_TURN_ORDER.set_one_of(words, place);
    field::RIVALS_BEFORE_IT.set_one_of(words, rivals_before);
    let merchant_waits = state.pending.iter().any(|waiting| waiting == Waiting::Merchant);
    field::MERCHANT_WAITS.set(words, state.seat() == seat && merchant_waits);
    Clock { turns_left, rivals_before: rivals_before.into(), has_scored }
}

#[inline(always)]
fn set_track(words: &mut Words, game: &CarpeDiem, state: &State, seat: Seat, clock: Clock) {
    let rank = state.track_order.rank_of(seat) as usize;
    let space_of = |rank: usize| {
        state.players[below(MAX_PLAYERS, state.track_order.seat_at(rank).into())].track
    };
    field::RANK_ON_TRACK.set_one_of(words, rank as u8);
    field::RANK_FOR_SCORING.set(words, u64::from(!clock.has_scored) << rank);
    field::TRACK_LEFT.set_gauge(words, game.constants.track_end.saturating_sub(space_of(rank)) / 2);
    if rank > 0 {
        field::GAP_AHEAD.set_gauge(words, space_of(rank - 1).saturating_sub(space_of(rank)) + 1);
    }
    if rank + 1 < game.players {
        field::GAP_BEHIND.set_gauge(words, space_of(rank).saturating_sub(space_of(rank + 1)) + 1);
    }
}

/// Sets what the side row is worth, if a craftsman is to act or one tile would complete one.
#[inline(always)]
fn set_side_row(words: &mut Words, game: &CarpeDiem, state: &State, seat: Seat, own: &Appraisal) {
    let is_due = state.due == Due::TakeSide && state.seat() == seat;
    if !is_due && own.chance_kinds >> CRAFTSMAN & 1 == 0 {
        return;
    }
    let mut best = 0;
    for &tile in &state.side_row[..game.constants.side_row] {
        let face = game.face(TurnedTile::unturned(tile));
        let is_banned = game.bans.as_ref().is_some_and(|bans| bans[seat].tiles[usize::from(tile)]);
        let kind = face.kinds.into_iter().fold(face.building_kind, u8::max);
        let is_on_offer = (tile != NO_TILE) & !is_banned;
        best =
            best.max(select_unpredictable(is_on_offer, own.plain_tiles[below(16, kind.into())], 0));
    }
    field::TAKES_FROM_ROW.set(words, is_due);
    if is_due {
        field::ROW_TILE_DUE.set_gauge(words, best / 2);
    } else {
        field::BEST_TILE_IN_ROW.set_gauge(words, best / 2);
    }
}
