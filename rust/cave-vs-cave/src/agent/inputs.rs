//! Setting the inputs that `field.rs` declares, for one seat of a position.

use meeplesim_core::Seat;
use meeplesim_core::agent::{Inputs, Words, gauge};
use meeplesim_core::hot::index::below;

use super::{field, wide_inputs};
use crate::CaveVsCave;
use crate::model::components::Rooms;
use crate::model::goods::GOLD;
use crate::model::grid::{Cells, Edges};
use crate::model::tables::{SEATS, SET_UP, Wave};
use crate::rules::cave::Cave;
use crate::rules::counts::Actor;
use crate::rules::state::{State, opponent};
use crate::width::{WIDE, WideOnly};

/// What follows from a cave's cells and rooms, which most steps leave as they are.
#[derive(Default)]
pub struct Memo {
    /// The cave that it is for: its rooms, walls, empty and face-down cells, and cavern.
    of: (Rooms, Edges, Cells, Cells, Option<u8>),
    /// With copies and arrivals, those leave these open: its furnished cells and its orange lead.
    of_wide: WideOnly<(Cells, i8)>,
    words: Words,
    points_without_gold: i32,
}

#[inline(always)]
pub fn inputs(
    game: &CaveVsCave,
    state: &State,
    seat: Seat,
    memos: &mut [Memo; SEATS],
) -> (Inputs, i32) {
    let seat = below(SEATS, seat);
    let cave = &state.caves[seat];
    let gold = i32::from(cave.goods.get(GOLD));
    let memo = &mut memos[seat];
    let of = (cave.rooms, cave.built, cave.empty, cave.face_down, cave.cavern);
    let mut of_wide = WideOnly::default();
    if WIDE {
        *of_wide = (cave.wide.furnished, cave.orange_lead);
    }
    if memo.of != of || memo.of_wide != of_wide {
        let points_without_gold = game.score(state, seat) - gold;
        *memo = Memo { of, of_wide, words: cave_inputs(game, cave), points_without_gold };
    }

    let mut words = memo.words;
    for (good, field) in field::GOODS.into_iter().enumerate() {
        field.set_gauge(&mut words, cave.goods.get(good));
    }
    set_clock(&mut words, game, state, seat);
    set_offers(&mut words, game, state, seat);
    set_rival(&mut words, game, state, seat);
    set_turn(&mut words, game, state, seat);
    if WIDE {
        wide_inputs::set(&mut words, game, state, seat);
    }
    // In a wide pack, nearly anything can score.
    let score = if WIDE { game.score(state, seat) } else { memo.points_without_gold + gold };
    (Inputs { bank: 0, head: 0, words }, score)
}

#[inline(always)]
fn cave_inputs(game: &CaveVsCave, cave: &Cave) -> Words {
    let mut inputs = Words::default();
    let words = &mut inputs;
    field::OWN_ROOMS.set(words, cave.rooms.bits());
    field::ORANGE_LEAD.set_gauge(words, cave.orange_lead as u8);
    let (empty, face_down, built) = match &game.hints.input_places {
        Some(places) if WIDE => (
            places.of_cells(cave.empty),
            places.of_cells(cave.face_down),
            places.of_edges(cave.built),
        ),
        _ => (cave.empty, cave.face_down, cave.built),
    };
    field::EMPTY_CELLS.set(words, empty.bits());
    field::FACE_DOWN_CELLS.set(words, face_down.bits());
    field::BUILT_WALLS.set(words, built.bits());
    field::EMPTY_COUNT.set_gauge(words, cave.empty.len());
    field::FACE_DOWN_COUNT.set_gauge(words, cave.face_down.len());
    field::DIGGABLE_COUNT.set_gauge(words, cave.diggable.len());
    field::DIGGABLE_BONUSES.set_gauge(words, (cave.diggable & game.board.bonus_cells).len());
    for (shape, cells) in cave.walls_for_rooms(game).cells_by_shape().into_iter().enumerate() {
        let empty = gauge((cells & cave.empty).len(), 3);
        let diggable = gauge((cells & cave.diggable).len(), 2);
        let face_down = gauge((cells & cave.face_down).len(), 3);
        // Each shape has a byte.
        field::SHAPES.set(words, (empty | diggable << 3 | face_down << 5) << (8 * shape));
    }
    inputs
}

/// Sets where a seat stands in the game. An opponent's turn counts as over once its tile is taken.
#[inline(always)]
fn set_clock(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    let round = &game.rounds[usize::from(state.round)];
    let begun = state.turns_taken + u8::from(state.in_turn());
    let starts = game.start_player(state) == seat;
    let own_begun = if game.is_solo() { begun } else { (begun + u8::from(starts)) / 2 };
    let left_in_round = round.turns - own_begun;
    let left = left_in_round + round.turns_after;
    let is_next = game.is_solo() || begun.is_multiple_of(2) == starts;
    let open_tiles = state.face_up.without(state.taken) & game.allowed_tiles[seat];

    field::TURNS_LEFT.set_one_of(words, left);
    field::PAIRS_OF_TURNS_LEFT.set_gauge(words, left / 2);
    if WIDE {
        let further = left.saturating_sub(field::TURNS_LEFT.width as u8 - 1);
        field::FURTHER_TURNS.set_gauge(words, further.div_ceil(2));
    }
    field::TURNS_LEFT_IN_ROUND.set_one_of(words, left_in_round);
    field::TURNS_OF_ROUND.set_one_of(words, state.turns);
    field::TAKES_NEXT.set(words, is_next && left_in_round > 0);
    field::STARTS_ROUND.set(words, starts);
    field::OPEN_TILES.set(words, open_tiles.when(left_in_round > 0).bits());
}

#[inline(always)]
fn set_offers(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    let cave = &state.caves[seat];
    // With two players a banned room stays in sight, but out of reach. Unlike solo, the networks
    // have never seen a game that lacks a room of the start, and would misjudge all else in it.
    let allowed = game.allowed_rooms[seat];
    let display = if game.is_solo() { state.display & allowed } else { state.display };
    let affordable = cave.affordable_rooms(game, &cave.goods) & allowed;
    let fitting = fitting_rooms(game, state, seat) & allowed;
    field::ROOMS_READY.set(words, (display & affordable & fitting).bits());
    field::ROOMS_ONLY_AFFORDABLE.set(words, (display & affordable & !fitting).bits());
    field::ROOMS_ONLY_FITTING.set(words, (display & !affordable & fitting).bits());
    field::ROOMS_OUT_OF_REACH.set(words, (display & !affordable & !fitting).bits());
    field::ROOMS_TO_TURN_UP.set_gauge(words, rooms_about_to_turn_up(game, state));
    field::FACE_UP_TILES.set(words, (state.face_up & game.allowed_tiles[seat]).bits());
    field::WALL_SUPPLY.set_gauge(words, state.wall_supply);
    field::CAVERN_IS_TAKEN.set(words, state.cavern_is_taken());
}

/// A room of the display whose condition is not met counts as one that does not fit.
#[inline(always)]
fn fitting_rooms(game: &CaveVsCave, state: &State, seat: Seat) -> Rooms {
    let mut rooms = state.caves[seat].placeable;
    for room in (rooms & state.display & game.lookup.rooms_with_condition).when(WIDE).iter() {
        let (actor, condition) = (Actor::at(seat), &game.rooms[room].requires);
        if !game.holds_for_some(|count| !count.is_of_neighbours(), state, actor, condition) {
            rooms.remove(room);
        }
    }
    rooms
}

#[inline(always)]
fn set_rival(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    if game.is_solo() {
        return;
    }
    let rival = &state.caves[opponent(seat)];
    let own_gold = state.caves[seat].goods.get(GOLD);
    let rivals_gold = rival.goods.get(GOLD);
    let affordable = rival.affordable_rooms(game, &rival.goods);
    let fitting = fitting_rooms(game, state, opponent(seat));
    let ready = game.display_for(state, opponent(seat)) & affordable & fitting;
    field::GOLD_AHEAD.set_gauge(words, own_gold.saturating_sub(rivals_gold).div_ceil(2));
    field::GOLD_BEHIND.set_gauge(words, rivals_gold.saturating_sub(own_gold).div_ceil(2));
    field::RIVALS_ROOMS.set(words, rival.rooms.bits());
    field::RIVALS_ROOMS_READY.set(words, ready.bits());
    field::RIVALS_CELLS_LEFT.set_gauge(words, (rival.empty | rival.face_down).len());
    field::RIVALS_EMPTY_CELLS.set_gauge(words, rival.empty.len());
}

/// Sets what is left of the seat's turn, if that is under way.
#[inline(always)]
fn set_turn(words: &mut Words, game: &CaveVsCave, state: &State, seat: Seat) {
    if !state.in_turn() || state.seat() != seat {
        return;
    }
    let turn = &state.turn;
    let doable = game.doable_parts(state) & turn.open;
    field::IS_ACTING.set(words, true);
    field::USES_LEFT.set_gauge(words, turn.uses_left);
    field::DIGS_LEFT.set_gauge(words, turn.digs.left);
    field::DOABLE_PARTS.set_wide(words, doable.wide_bits());
    field::BLOCKED_PARTS.set_wide(words, turn.open.without(doable).wide_bits());
    if turn.uses_left > 0 {
        let payable = game.lookup.choices.prices(state.turns).affordable(&state.cave().goods);
        field::OPEN_CHOICES.set_wide(words, (state.unused_choices() & payable).bits());
    }
}

/// In a concealed position a dig turns up nothing, so it leaves a room unaccounted for.
#[inline(always)]
pub fn rooms_about_to_turn_up(game: &CaveVsCave, state: &State) -> u32 {
    let [first, second] = &state.caves;
    let in_caves = first.face_down.len() + second.face_down.len();
    let mut face_down = in_caves as usize + state.pile.len();
    let spare_on_display = if WIDE { state.wide.spare_on_display.sum() } else { 0 };
    let on_display = state.display.len() + spare_on_display;
    let face_up = (on_display + first.room_count() + second.room_count()) as usize;

    let dealt = |wave: &Wave| {
        wave.start_rooms.in_play().min(game.most_start_rooms()) + wave.face_down.in_play()
    };
    let entrances = game.players;
    let mut all = entrances + dealt(&game.waves[SET_UP]);
    for (number, wave) in game.arrivals().filter(|(_, wave)| wave.round <= state.round) {
        all += dealt(wave);
        face_down += state.pile_of(number).len();
    }
    all.saturating_sub(face_down + face_up) as u32
}
