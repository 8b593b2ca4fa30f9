//! A view as numbers: first the entries that every pack has, and then each component's in pack
//! order. Those of `extras.rs` come last.
//!
//! Players are counted from the viewer in turn order, so `p0` is the viewer. A kind is written as
//! its index in [`KINDS`]. The same code gives the names and the values, and the names cost nothing
//! when only values are wanted.

use std::array::from_fn;

use meeplesim_core::hot::bits::as_bytes;
use meeplesim_core::hot::index::below;
use meeplesim_core::{Bounds, ObservationWriter, Seat};

use super::entries::{CARD_KEYS, GOAL_KEYS, Run, TILE_KEYS};
use crate::CarpeDiem;
use crate::model::cards::{FountainCards, GRID_PLACES, GridPlace, Spot};
use crate::model::goods::GOODS;
use crate::model::grid::{ByCell, Cell, FRAME_SIDE_NAMES, MAX_BOARD_LENGTH, Side};
use crate::model::kinds::{KINDS, OWNABLE, SIDE_KINDS, VILLA};
use crate::model::places::{MAX_SPACES, RingPlace};
use crate::model::tables::Listed;
use crate::model::tiles::{TILE_NUMBERS, TileNumber, TurnedTile};
use crate::rules::rewards::{Pending, Waiting};
use crate::rules::state::{Due, Player, State};

const DECISIONS: [(Due, &str); 7] = [
    (Due::Take, "take"),
    (Due::TakeSide, "take_side"),
    (Due::Place, "place"),
    (Due::Return, "return"),
    (Due::Score, "score"),
    (Due::Pay, "pay"),
    (Due::Over, "over"),
];

/// Writes all that `viewer` knows.
#[inline(always)]
pub fn observe(game: &CarpeDiem, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
    observe_clock(game, state, viewer, writer);
    observe_tiles_on_offer(game, state, writer);
    observe_grid(game, state, writer);
    observe_spots(state, writer);
    for p in 0..game.players {
        observe_player(game, state, viewer, p, writer);
        observe_district(game, &state.players[(viewer + p) % game.players], p, writer);
    }
    observe_the_packs_own(game, state, viewer, writer);
}

/// Writes all of one player but their district's cells.
#[inline(always)]
pub fn observe_player(
    game: &CarpeDiem,
    state: &State,
    viewer: Seat,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    // The sum wraps round the table.
    let seat = (viewer + p) % game.players;
    observe_standing(game, state, seat, viewer, p, writer);
    observe_holdings(game, &state.players[seat], p, writer);
    observe_goals(game, &state.players[seat], p, writer);
}

/// Writes the entries that differ from pack to pack.
#[inline(always)]
pub fn observe_the_packs_own(
    game: &CarpeDiem,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    observe_components(game, state, viewer, writer);
    if let Some(extras) = &game.entries.extras {
        extras.observe(game, state, viewer, writer);
    }
}

/// The bounds of the number of fountain cards in the deck or in a hand.
#[inline(always)]
fn fountain_cards(game: &CarpeDiem) -> Bounds {
    Bounds::up_to(game.decks.fountain_cards.in_play())
}

#[inline(always)]
pub fn observe_clock(
    game: &CarpeDiem,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    let phases = Bounds::between(1, game.constants.phases.len());
    let turns = Bounds::up_to(game.constants.turns_per_phase);
    // The turn's own tile and each from the side row may add to those that wait.
    let waiting = Bounds::up_to(Pending::MOST_PER_TILE * (1 + game.constants.side_row));
    writer.put(format_args!("seat"), viewer as i32, Bounds::up_to(game.players - 1));
    writer.put(format_args!("phase"), i32::from(state.phase) + 1, phases);
    writer.put(format_args!("turns_taken"), state.turns_taken.into(), turns);
    for (due, name) in DECISIONS {
        writer.flag(format_args!("step.{name}"), state.due == due);
    }
    for (dwelling, name) in [(Waiting::Merchant, "merchants"), (Waiting::Craftsman, "craftsmen")] {
        let count = state.pending.iter().filter(|&each| each == dwelling).count();
        writer.put(format_args!("pending.{name}"), count as i32, waiting);
    }
    writer.put(
        format_args!("prepaid"),
        state.scoring.sets_paid.into(),
        game.entry_bounds.sets_paid,
    );
    let deck = state.fountain_deck.len() as i32;
    writer.put(format_args!("fountain_deck"), deck, fountain_cards(game));
}

#[inline(always)]
fn observe_tiles_on_offer(game: &CarpeDiem, state: &State, writer: &mut impl ObservationWriter) {
    let unturned = |tile: TileNumber| game.entries.tile(TurnedTile::unturned(tile));
    let bounds = &game.entry_bounds.tile;
    writer.put_all(format_args!("held"), &TILE_KEYS, unturned(state.held), bounds);
    for (number, &tile) in state.ring.tiles.as_flattened().iter().enumerate() {
        let place = RingPlace::new(number);
        writer.put_all(format_args!("spaces.{place}"), &TILE_KEYS, unturned(tile), bounds);
    }
    for (place, &tile) in (1..).zip(&state.side_row) {
        writer.put_all(format_args!("side_row.{place}"), &TILE_KEYS, unturned(tile), bounds);
    }
}

#[inline(always)]
fn observe_grid(game: &CarpeDiem, state: &State, writer: &mut impl ObservationWriter) {
    let mut ranks = [0_u8; GRID_PLACES];
    for (rank, place) in (1..).zip(state.scoring.places_to_settle()) {
        ranks[place] = rank;
    }
    writer.expect(GRID_PLACES * (1 + CARD_KEYS.len()));
    for place in (0..GRID_PLACES).map(GridPlace::new) {
        let card = if place.is_in(game.grid.places) {
            &game.entries.cards[usize::from(state.grid[place])]
        } else {
            &[0; _]
        };
        writer.put(format_args!("grid.{place}.due"), ranks[place].into(), Bounds::up_to(2));
        writer.put_all(format_args!("grid.{place}"), &CARD_KEYS, card, &game.entry_bounds.card);
    }
}

/// Each spot is observed once, under its even number.
#[inline(always)]
pub fn observe_spots(state: &State, writer: &mut impl ObservationWriter) {
    writer.expect(Spot::COUNT / 2);
    for spot in (0..Spot::COUNT).step_by(2).map(Spot::new) {
        let [first, second] = spot.places();
        writer.flag(format_args!("spots.{first}-{second}.free"), spot.is_in(state.free_spots));
    }
}

/// Where `wanted` stands in a list, counted from 1, or 0 if it is not there.
#[inline(always)]
fn rank_in<T: PartialEq>(mut list: impl Iterator<Item = T>, wanted: T) -> i32 {
    list.position(|item| item == wanted).map_or(0, |index| index as i32 + 1)
}

#[inline(always)]
fn observe_standing(
    game: &CarpeDiem,
    state: &State,
    seat: Seat,
    viewer: Seat,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    const ENTRIES: usize = 6;
    let player = &state.players[seat];
    let is_to_move = state.due != Due::Over && state.seat() == seat;
    let track_rank = state.track_order.rank_of(seat) as i32 + 1;
    let scoring_rank = rank_in(state.scoring.waiting.top_first(), seat as u8);
    let score = game.visible_score(state, seat, viewer);
    let bounds = &game.entry_bounds;
    let track = Bounds::up_to(game.constants.track_end);
    writer.expect(ENTRIES);
    writer.flag(format_args!("p{p}.to_move"), is_to_move);
    writer.put(format_args!("p{p}.visible_score"), score, bounds.score);
    writer.put(format_args!("p{p}.card_points"), player.card_points, bounds.card_points);
    writer.put(format_args!("p{p}.track"), player.track.into(), track);
    writer.put(format_args!("p{p}.track_rank"), track_rank, Bounds::between(1, game.players));
    writer.put(format_args!("p{p}.scoring_rank"), scoring_rank, Bounds::up_to(game.players));
}

#[inline(always)]
fn observe_holdings(
    game: &CarpeDiem,
    player: &Player,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    const ENTRIES: usize = 2 + MAX_SPACES + GOODS.len() + OWNABLE.len() + (SIDE_KINDS - VILLA);
    let bounds = &game.entry_bounds;
    let hand = player.fountain_cards.len() as i32;
    writer.expect(ENTRIES);
    writer.put(format_args!("p{p}.stored"), player.stored.into(), bounds.stored);
    writer.put(format_args!("p{p}.fountain_cards"), hand, fountain_cards(game));
    for space in 0..MAX_SPACES {
        writer.flag(format_args!("p{p}.space.{}", space + 1), usize::from(player.space) == space);
    }
    for (good, amount) in GOODS.iter().zip(player.goods) {
        writer.put(format_args!("p{p}.{good}"), amount.into(), bounds.good);
    }
    for ((thing, amount), &bounds) in OWNABLE.iter().zip(player.district.owned).zip(&bounds.owned) {
        writer.put(format_args!("p{p}.owns.{thing}"), amount.into(), bounds);
    }
    for (kind, name) in (VILLA..).zip(&KINDS[VILLA..SIDE_KINDS]) {
        let open_sides = player.district.open_sides(kind);
        writer.put(format_args!("p{p}.open.{name}"), open_sides as i32, bounds.open_sides);
    }
}

#[inline(always)]
fn observe_goals(game: &CarpeDiem, player: &Player, p: usize, writer: &mut impl ObservationWriter) {
    for frame_side in Side::ALL {
        let name = FRAME_SIDE_NAMES[frame_side];
        let goals = &game.entries.goals[usize::from(player.frame_parts[frame_side])];
        writer.expect(goals.len() * (GOAL_KEYS.len() + 1));
        for (number, goal) in goals.iter().enumerate() {
            let is_met = player.district.is_cut(goal.kind, goal.line[frame_side]);
            let (values, bounds) = (&goal.values, &game.entry_bounds.goal);
            writer.put_all(format_args!("p{p}.goals.{name}[{number}]"), &GOAL_KEYS, values, bounds);
            writer.flag(format_args!("p{p}.goals.{name}[{number}].met"), is_met);
        }
    }
}

/// Every cell of the largest board is observed. Those off a smaller board are all zero.
#[inline(always)]
fn observe_district(
    game: &CarpeDiem,
    player: &Player,
    p: usize,
    writer: &mut impl ObservationWriter,
) {
    const FLAG_KEYS: [&str; 2] = ["banderole", "frontier"];
    // Copying a pair from this table is quicker than converting two flags.
    const FLAGS: [[i16; 2]; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

    let district = &player.district;
    // For each cell, the place of its pair in that table. All cells are worked out at once.
    let banderoles = as_bytes(game.uncovered_banderoles(player).bits());
    let frontier = as_bytes(district.frontier.bits());
    let pairs: ByCell<u8> = from_fn(|cell| banderoles[cell] + 2 * frontier[cell]);
    for row in 0..MAX_BOARD_LENGTH {
        writer.expect(MAX_BOARD_LENGTH * (TILE_KEYS.len() + FLAG_KEYS.len()));
        for column in 0..MAX_BOARD_LENGTH {
            let cell = Cell::at(row, column);
            let tile = game.entries.tile(district.tiles[cell]);
            let flags = &FLAGS[below(FLAGS.len(), pairs[cell].into())];
            writer.put_all(format_args!("p{p}.{cell}"), &TILE_KEYS, tile, &game.entry_bounds.tile);
            writer.put_all(format_args!("p{p}.{cell}"), &FLAG_KEYS, flags, &[Bounds::FLAG; 2]);
        }
    }
}

/// For each tile: its undealt copies. For each fountain card: the copies that the viewer holds, and
/// those that they have put under the deck.
#[inline(always)]
fn observe_components(
    game: &CarpeDiem,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    let mut undealt = [0_i16; TILE_NUMBERS];
    for stack in &state.stacks {
        for &tile in stack.items() {
            undealt[usize::from(tile)] += 1;
        }
    }
    let mut held = [0; FountainCards::CAPACITY];
    for &card in state.players[viewer].fountain_cards.items() {
        held[usize::from(card)] += 1;
    }
    let mut put_under = [0; FountainCards::CAPACITY];
    for index in state.known_in_deck(viewer) {
        put_under[usize::from(state.fountain_deck.items()[index])] += 1;
    }
    for run in &game.entries.runs {
        match run {
            Run::Tiles { section, numbers } => {
                writer.put_each(&undealt[numbers.clone()], |index| {
                    let tile = &game.tiles[numbers.start + index];
                    (format!("{section}.{}.undealt", tile.id), Bounds::up_to(tile.copies))
                })
            }
            Run::FountainCards { numbers } => {
                for card in numbers.clone() {
                    let Listed { id, copies, .. } = &game.fountain_cards[card];
                    let values = [held[card], put_under[card]];
                    let bounds = [Bounds::up_to(*copies); 2];
                    let keys = &["held", "put_under"];
                    writer.put_all(format_args!("fountain_cards.{id}"), keys, &values, &bounds);
                }
            }
        }
    }
}
