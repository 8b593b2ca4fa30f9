//! What the learned agents see. Tiles, rooms and parts have a bit each, by their place in the pack;
//! prices and wall patterns enter through what a player can afford and fit.

use meeplesim_core::agent::{Inputs, Learnable, MoveList, WORDS, gauge, one_of};
use meeplesim_core::bits::{all_if, ones};
use meeplesim_core::cpu::Cpu;
use meeplesim_core::deck::Stack;
use meeplesim_core::{Moves, Seat, copy_fields};

use crate::cave::Cave;
use crate::goods::{FOOD, GOLD};
use crate::grid::{Cells, Edges};
use crate::moves::Move;
use crate::rules::{CaveVsCave, ROCK, Rooms};
use crate::state::{Phase, State};

/// What follows from a cave's cells and rooms, which most steps leave as they are.
#[derive(Default)]
pub struct Memo {
    of: (Rooms, Edges, Cells, Cells, Option<u8>),
    shapes: u64,
    counts: u64,
    points: i32,
}

impl Learnable for CaveVsCave {
    type Memo = [Memo; 2];

    const BANKS: usize = 1;
    const INPUTS_REVISION: u32 = 1;
    const WEIGHTS: &'static [&'static [u8]] =
        &[include_bytes!("../weights/1p.weights"), include_bytes!("../weights/2p.weights")];
    const DENIAL: i64 = 1;

    /// A turn has so many steps that a small budget is best spent within it.
    fn probe_turns(&self) -> u32 {
        1
    }

    #[inline(always)]
    fn conceal(&self, state: &mut State, _viewer: Seat) {
        for cave in &mut state.caves {
            ones(cave.covered).for_each(|cell| cave.contents[cell % 32] = ROCK);
        }
        state.pile.items_mut().fill(ROCK);
        state.tile_stack = Stack::EMPTY;
    }

    #[inline(always)]
    fn is_settled(&self, state: &State) -> bool {
        match state.phase {
            Phase::Take | Phase::Parts | Phase::Over => true,
            Phase::Rooms => state.turn.used != 0,
            Phase::Dig => state.turn.digs.done > 0,
            _ => false,
        }
    }

    #[inline(always)]
    fn is_contested(&self, state: &State) -> bool {
        matches!(state.phase, Phase::Take | Phase::Furnish)
    }

    #[inline(always)]
    fn promising(&self, state: &State, _: bool, _: impl Cpu, list: &mut MoveList<Move>) {
        self.promising_moves(state).each(|step| list.push(step));
    }

    /// A step changes no cave but the mover's.
    #[inline(always)]
    fn rewind(state: &mut State, earlier: &State) {
        state.caves[earlier.seat()] = *earlier.cave();
        copy_fields!(State {
            caves: _, turn, display, face_up, taken, phase, seat, round, turns, turns_taken,
            wall_supply, tile_stack, pile
        } from earlier to state);
    }

    #[inline(always)]
    fn turns_played(&self, state: &State) -> u32 {
        u32::from(self.rounds[usize::from(state.round)].turns_before) * self.players as u32
            + u32::from(state.turns_taken)
    }

    #[inline(always)]
    fn inputs(&self, state: &State, seat: Seat, memo: &mut [Memo; 2]) -> (Inputs, i32) {
        let (cave, other) = (&state.caves[seat % 2], &state.caves[(seat + 1) % 2]);
        let memo = &mut memo[seat % 2];
        let of = (cave.rooms, cave.built, cave.empty, cave.covered, cave.cavern);
        if memo.of != of {
            *memo = Memo {
                of,
                shapes: shapes(cave),
                counts: gauge(cave.covered.count_ones(), 12) << 27
                    | gauge(cave.diggable.count_ones(), 4) << 39
                    | gauge(cave.empty.count_ones(), 6) << 43
                    | gauge((cave.diggable & self.board.bonus_cells).count_ones(), 2) << 49,
                points: self.points_of(state, seat).iter().sum::<i32>()
                    - i32::from(cave.goods.get(GOLD)),
            };
        }
        let acting = state.in_turn() && state.seat() == seat;
        let (clock, takes_again) = self.clock(state, seat, acting);
        let affordable = self.index.room_prices.affordable(&cave.goods);
        let display = state.display & self.allowed_rooms[seat % 2];
        let amount = |good: usize| cave.goods.get(good);
        let mut words: [u64; WORDS] = [
            (0..FOOD).fold(gauge(amount(FOOD), 12) << 40, |word, good| {
                word | gauge(amount(good), 10) << (10 * good)
            }) | gauge(cave.orange_lead as u8, 4) << 52
                | gauge(state.wall_supply, 7) << 56,
            gauge(amount(GOLD), 20)
                | u64::from(amount(GOLD) > other.goods.get(GOLD)) << 20
                | gauge(amount(GOLD).saturating_sub(other.goods.get(GOLD)) / 2, 3) << 21
                | gauge(other.goods.get(GOLD).saturating_sub(amount(GOLD)) / 2, 3) << 24
                | memo.counts
                | u64::from(state.cavern_is_taken()) << 51
                | gauge(self.rooms_about_to_turn_up(state), 3) << 52,
            clock,
            cave.rooms,
            display & affordable & cave.placeable,
            display & affordable & !cave.placeable,
            display & !affordable & cave.placeable,
            display & !affordable & !cave.placeable,
            u64::from(state.face_up & !state.taken & self.allowed_tiles[seat % 2])
                & all_if(takes_again),
            memo.shapes,
            u64::from(cave.empty) | u64::from(cave.covered) << 32,
            cave.built,
            other.rooms,
            0,
            0,
            0,
        ];
        if acting {
            let doable = self.doable_parts(state) & state.turn.open;
            (words[13], words[14]) = (doable, state.turn.open & !doable);
            words[15] =
                if state.turn.uses_left > 0 { (cave.choices & !state.turn.used) as u64 } else { 0 };
        }
        (Inputs { bank: 0, words }, memo.points + i32::from(amount(GOLD)))
    }
}

impl CaveVsCave {
    /// Where a seat stands in the game, and whether it has another turn in this round. An opponent's
    /// turn counts as over once its tile is taken.
    #[inline(always)]
    fn clock(&self, state: &State, seat: Seat, acting: bool) -> (u64, bool) {
        let round = &self.rounds[usize::from(state.round)];
        let begun = state.turns_taken + u8::from(state.in_turn());
        let starts = usize::from(round.start_player) == seat;
        let own = if self.players == 1 { begun } else { (begun + u8::from(starts)) / 2 };
        let (this_round, digs) = (round.turns - own, state.turn.digs.left);
        let left = this_round + round.turns_after;
        let next = self.players == 1 || begun.is_multiple_of(2) == starts;
        let word = one_of(left, 24)
            | gauge(left / 2, 12) << 24
            | one_of(this_round, 5) << 36
            | one_of(state.turns, 5) << 41
            | u64::from(next && this_round > 0) << 46
            | u64::from(starts) << 47
            | (1 << 48 | gauge(state.turn.uses_left, 3) << 49 | gauge(digs, 2) << 52)
                & all_if(acting);
        (word, this_round > 0)
    }

    /// In a concealed position a dig turns up nothing, so it leaves a room unaccounted for.
    #[inline(always)]
    fn rooms_about_to_turn_up(&self, state: &State) -> u32 {
        let [first, second] = &state.caves;
        let face_down = (first.covered.count_ones() + second.covered.count_ones()) as usize
            + state.pile.items().len();
        let shown = (state.display | first.rooms | second.rooms).count_ones() as usize;
        let start = self.decks.start_rooms.in_play().min(if self.players == 1 {
            self.solo_start_rooms
        } else {
            usize::MAX
        });
        (1 + start + self.decks.face_down.in_play()).saturating_sub(face_down + shown) as u32
    }
}

/// How many empty, diggable and covered cells have each shape.
#[inline(always)]
fn shapes(cave: &Cave) -> u64 {
    let mut word = 0;
    for (shape, cells) in cave.walls.shapes().into_iter().enumerate() {
        let count = |among: u32| (cells & among).count_ones();
        word |= (gauge(count(cave.empty), 3)
            | gauge(count(cave.diggable), 2) << 3
            | gauge(count(cave.covered), 3) << 5)
            << (8 * shape);
    }
    word
}
