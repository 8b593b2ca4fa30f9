//! The moves that `greedy` tries. Judging a position costs more than finding these.

use std::array::from_fn;

use meeplesim_core::Moves;
use meeplesim_core::agent::{MAX_LISTED_MOVES, MoveList, Purpose};
use meeplesim_core::cpu::Cpu;

use super::features::OpenEnds;
use super::memo::Memo;
use super::offers::Bytes;
use crate::CarpeDiem;
use crate::model::cards::{Card, Spots};
use crate::model::goods::NO_GOODS;
use crate::model::grid::{BySide, Cells, MAX_BOARD_LENGTH, Rotation, Side};
use crate::model::places::RingPlaces;
use crate::model::steps::{
    BREAD_SETS_LIMIT, Move, MoveSet, Payment, Placement, Placements, WARE_SETS_LIMIT,
};
use crate::model::tiles::{Face, TurnedTile};
use crate::rules::state::State;

const STORE: Cells = Placement::STORE.cell.alone();
/// At most so many tiles are tried that cost bread to reach.
const TILES_FOR_BREAD: u32 = 2;
/// A quick look takes in the tiles whose worth is within this of the best.
const NEAR_THE_BEST: u8 = 6;
const NOWHERE: Placements = [Cells::EMPTY; _];

/// A tile may go on any cell in any rotation, or be stored.
const MOST_PLACEMENTS: usize = MAX_BOARD_LENGTH * MAX_BOARD_LENGTH * Rotation::COUNT + 1;
/// A card may be paid with any mix of wares and bread, or be prepaid with either.
const MOST_PAYMENTS: usize = WARE_SETS_LIMIT as usize * BREAD_SETS_LIMIT as usize + 2;
// Any set of moves fits in the agents' lists. The other kinds are masks of at most 64 bits.
const _: () = assert!(MOST_PLACEMENTS <= MAX_LISTED_MOVES && MOST_PAYMENTS <= MAX_LISTED_MOVES);

#[inline(always)]
pub fn list_moves(
    game: &CarpeDiem,
    state: &State,
    purpose: Purpose,
    memo: &mut Memo,
    cpu: impl Cpu,
    list: &mut MoveList<Move>,
) {
    let moves = match game.legal_moves(state, cpu) {
        MoveSet::Take(places) => {
            MoveSet::Take(tiles_worth_a_look(game, state, places, purpose, memo, cpu))
        }
        MoveSet::Place(legal) => MoveSet::Place(placements(game, state, legal, purpose)),
        MoveSet::Score(spots) => MoveSet::Score(orders_that_matter(game, state, spots)),
        // For a first look, a card's wares are paid in full or not at all.
        moves @ MoveSet::Pay(most) if purpose.is_ahead() => {
            return list_in_full_or_not(moves, |_| most.ware_sets.min(WARE_SETS_LIMIT - 1), list);
        }
        moves @ MoveSet::PayAmong(payments) if purpose.is_ahead() => {
            let in_full = |bread_sets: u8| payments.ware_choices[usize::from(bread_sets)] - 1;
            return list_in_full_or_not(moves, in_full, list);
        }
        moves => moves,
    };
    moves.each(|step| list.push(step));
}

/// Lists the payments with no set in wares, or with the most that go with their sets in bread.
#[inline(always)]
fn list_in_full_or_not(moves: MoveSet, in_full: impl Fn(u8) -> u8, list: &mut MoveList<Move>) {
    moves.each(|step| match step {
        Move::Pay(Payment { ware_sets, bread_sets })
            if ![0, in_full(bread_sets)].contains(&ware_sets) => {}
        _ => list.push(step),
    });
}

/// The tiles that their worth does not rule out. It follows the pack's numbers, so it sees an edit.
///
/// A thorough look takes in every tile in free reach. A quick one takes in the best of each space,
/// since where the meeple stands matters too, and those near the best of all.
#[inline(always)]
fn tiles_worth_a_look(
    game: &CarpeDiem,
    state: &State,
    legal: RingPlaces,
    purpose: Purpose,
    memo: &mut Memo,
    cpu: impl Cpu,
) -> RingPlaces {
    let seat = state.seat();
    let free = legal & game.free_reach(state);
    // Only a ban can leave no tile in free reach.
    if free.is_empty() {
        return legal;
    }
    let mut worths = memo.appraisal(game, state, seat, cpu).tiles;
    if purpose == Purpose::Thorough {
        return free | best_few(worths, legal.without(free), TILES_FOR_BREAD);
    }
    if game.players == 2 {
        // What one of two players takes, the other loses.
        let rivals = memo.appraisal(game, state, seat ^ 1, cpu).tiles;
        worths = worths.plus(Bytes(rivals.0.map(|worth| worth / 2)));
    }
    let best = free.iter().map(|place| worths.0[place]).max().unwrap_or(0);
    let floor = best.saturating_sub(NEAR_THE_BEST);
    let mut worthy = free & worths.at_least(floor);
    for space in 0..game.constants.spaces {
        worthy |= best_few(worths, free & RingPlaces::of_space(space), 1);
    }
    let worth_their_fare = worths.at_least(floor.saturating_add(game.worths.fare));
    worthy | best_few(worths, legal.without(free) & worth_their_fare, TILES_FOR_BREAD)
}

/// The places among these whose tiles are worth most.
#[inline(always)]
fn best_few(worths: Bytes, among: RingPlaces, count: u32) -> RingPlaces {
    let mut best = RingPlaces::EMPTY;
    for _ in 0..count {
        let next = among.without(best).iter().max_by_key(|&place| worths.0[place]);
        best |= next.map_or(RingPlaces::EMPTY, RingPlaces::only);
    }
    best
}

/// Each spot in one order: a card that gives goods comes first, since they may pay the other.
/// Both orders are tried if both give goods, or if one is not plain.
#[inline(always)]
fn orders_that_matter(game: &CarpeDiem, state: &State, spots: Spots) -> Spots {
    let gives_goods = |card: &Card| card.reward.goods != NO_GOODS;
    let mut orders = Spots::EMPTY;
    for spot in spots.in_one_order().members() {
        let [first, second] = spot.places().map(|place| game.card(state.grid[place]));
        let is_reversed = gives_goods(second) && !gives_goods(first);
        orders.insert(spot.number() + usize::from(is_reversed));
        let both_give_goods = gives_goods(first) & gives_goods(second);
        orders |= spot.both_orders().when(both_give_goods | !(first.is_plain & second.is_plain));
    }
    orders
}

/// The placements that join a feature, or else some good guesses. A decision tries storing too.
#[inline(always)]
fn placements(
    game: &CarpeDiem,
    state: &State,
    mut legal: Placements,
    purpose: Purpose,
) -> Placements {
    let face = game.face(TurnedTile::unturned(state.held));
    // A building has few placements, and may be worth nothing but for its neighbours.
    if game.worths.cells_count && (!purpose.is_ahead() || face.building().is_some()) {
        return legal;
    }
    legal[0] &= !STORE;
    let mut joining = with_a_side_in(face, legal, |kind| state.player().district.facing[kind]);
    // Where completing a feature can cost points, it may be better not to join.
    if joining != NOWHERE && !game.worths.has_harmful_features {
        joining[0] |= STORE.when(!purpose.is_ahead());
        return joining;
    }
    let unjoined = from_fn(|turns| legal[turns].without(joining[turns]));
    let guesses = guesses(game, state, face, unjoined, purpose);
    from_fn(|turns| joining[turns] | guesses[turns])
}

/// The likeliest of some placements that join nothing.
///
/// One guess is enough to judge a tile by. Once the tile is taken, all are tried, and storing too.
#[inline(always)]
fn guesses(
    game: &CarpeDiem,
    state: &State,
    face: &Face,
    unjoined: Placements,
    purpose: Purpose,
) -> Placements {
    let for_goals = towards_goals(game, state, face, unjoined);
    let player = state.player();
    // A cell with a bonus is sought like a banderole.
    let banderoles = game.board(player.board).rewarding.without(player.district.occupied);
    let uncrowded = uncrowded(state, face, unjoined);
    if purpose.is_ahead() {
        let preferences = [for_goals, uncrowded, [banderoles; _]];
        return first_of(preferences.into_iter().fold(unjoined, narrowed));
    }
    let tidy = narrowed(unjoined, uncrowded);
    let covers_banderole = tidy.iter().any(|cells| cells.meets(banderoles));
    let aim = if covers_banderole { banderoles } else { banderoles.neighbours() };
    let for_banderoles = narrowed(tidy, [aim; _]);
    let mut all: Placements = from_fn(|turns| for_banderoles[turns] | for_goals[turns]);
    all[0] |= STORE;
    all
}

/// The placements in which a feature's side lies on one of the cells that its kind and direction
/// are given.
#[inline(always)]
fn with_a_side_in(
    face: &Face,
    legal: Placements,
    cells_for: impl Fn(usize) -> BySide<Cells>,
) -> Placements {
    let mut found = NOWHERE;
    for side in face.feature_sides.members() {
        let by_direction = cells_for(face.kind(side));
        for (turns, rotation) in Rotation::ALL.into_iter().enumerate() {
            found[turns] |= legal[turns] & by_direction[side.turned(rotation)];
        }
    }
    found
}

/// The placements that reach across the line of an open goal, or put its building beside it.
#[inline(always)]
fn towards_goals(game: &CarpeDiem, state: &State, face: &Face, legal: Placements) -> Placements {
    let player = state.player();
    let mut found = NOWHERE;
    for frame_side in Side::ALL {
        for goal in game.goals(player.frame_parts[frame_side]) {
            let is_shown =
                face.kinds.contains(&(goal.kind as u8)) | (face.building() == Some(goal.kind));
            if !is_shown || goal.is_met(&player.district, frame_side) {
                continue;
            }
            let crossing =
                |kind| goal.crossing[frame_side].map(|cells| cells.when(kind == goal.kind));
            let across = with_a_side_in(face, legal, crossing);
            let beside = goal.beside[frame_side].when(face.building().is_some());
            found = from_fn(|turns| found[turns] | across[turns] | legal[turns] & beside);
        }
    }
    found
}

/// The placements that turn no feature towards a cell which another one wants.
#[inline(always)]
fn uncrowded(state: &State, face: &Face, legal: Placements) -> Placements {
    let wanted = OpenEnds::of(&state.player().district).wanted();
    let crowding = with_a_side_in(face, legal, |_| Side::ALL.map(|side| wanted.seen_from(side)));
    from_fn(|turns| legal[turns].without(crowding[turns]))
}

/// The placements that are in both sets, or else all of the first.
#[inline(always)]
fn narrowed(placements: Placements, among: Placements) -> Placements {
    let both: Placements = from_fn(|turns| placements[turns] & among[turns]);
    if both == NOWHERE { placements } else { both }
}

/// The first of some placements, or else storing.
#[inline(always)]
fn first_of(placements: Placements) -> Placements {
    let mut first = NOWHERE;
    match placements.iter().position(|cells| !cells.is_empty()) {
        Some(turns) => first[turns] = Cells::only(placements[turns].lowest()),
        None => first[0] = STORE,
    }
    first
}
