//! What the learned agents see. Tiles, rooms and parts have a bit each, by their place in the pack;
//! prices and wall patterns enter through what a player can afford and fit.

use meeplesim_core::agent::{MoveList, gauge, one_of};
use meeplesim_core::bits::all_if;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::index::below;
use meeplesim_core::version_1::{Inputs, Learnable, WORDS};
use meeplesim_core::{Moves, Seat};

use crate::model::components::Rooms;
use crate::model::goods::{FOOD, GOLD};
use crate::model::grid::{Cells, Edges};
use crate::model::steps::Move;
use crate::model::tables::{CaveVsCave, SEATS};
use crate::rules::cave::Cave;
use crate::rules::state::{Due, State, opponent};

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
    const WEIGHTS: &'static [&'static [u8]] = &[
        include_bytes!("../../weights/version_1/1p.weights"),
        include_bytes!("../../weights/version_1/2p.weights"),
    ];
    const DENIAL: i64 = 1;

    /// A turn has so many steps that a small budget is best spent within it.
    fn probe_turns(&self) -> u32 {
        1
    }

    #[inline(always)]
    fn is_settled(&self, state: &State) -> bool {
        match state.due {
            Due::Take | Due::Parts | Due::Over => true,
            Due::Rooms => state.turn.has_used_a_room(),
            Due::Dig => state.turn.digs.done > 0,
            _ => false,
        }
    }

    #[inline(always)]
    fn is_contested(&self, state: &State) -> bool {
        matches!(state.due, Due::Take | Due::Furnish)
    }

    #[inline(always)]
    fn promising(&self, state: &State, _: bool, _: impl Cpu, list: &mut MoveList<Move>) {
        self.version_1_moves(state).each(|step| list.push(step));
    }

    #[inline(always)]
    fn inputs(&self, state: &State, seat: Seat, memo: &mut [Memo; 2]) -> (Inputs, i32) {
        let (cave, other) =
            (&state.caves[below(SEATS, seat)], &state.caves[below(SEATS, opponent(seat))]);
        let memo = &mut memo[below(SEATS, seat)];
        let of = (cave.rooms, cave.built, cave.empty, cave.face_down, cave.cavern);
        if memo.of != of {
            *memo = Memo {
                of,
                shapes: shapes(cave),
                counts: gauge(cave.face_down.len(), 12) << 27
                    | gauge(cave.diggable.len(), 4) << 39
                    | gauge(cave.empty.len(), 6) << 43
                    | gauge((cave.diggable & self.board.bonus_cells).len(), 2) << 49,
                points: self.score(state, seat) - i32::from(cave.goods.get(GOLD)),
            };
        }
        let acting = state.in_turn() && state.seat() == seat;
        let (clock, takes_again) = self.clock(state, seat, acting);
        let affordable = self.lookup.room_prices.affordable(&cave.goods);
        let display = state.display & self.allowed_rooms[below(SEATS, seat)];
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
            cave.rooms.bits(),
            (display & affordable & cave.placeable).bits(),
            (display & affordable & !cave.placeable).bits(),
            (display & !affordable & cave.placeable).bits(),
            (display & !affordable & !cave.placeable).bits(),
            u64::from(
                (state.face_up & !state.taken & self.allowed_tiles[below(SEATS, seat)]).bits(),
            ) & all_if(takes_again),
            memo.shapes,
            u64::from(cave.empty.bits()) | u64::from(cave.face_down.bits()) << 32,
            cave.built.bits(),
            other.rooms.bits(),
            0,
            0,
            0,
        ];
        if acting {
            let doable = self.doable_parts(state) & state.turn.open;
            (words[13], words[14]) = (doable.bits(), (state.turn.open & !doable).bits());
            words[15] = if state.turn.uses_left > 0 {
                (cave.choices & !state.turn.used).bits() as u64
            } else {
                0
            };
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
        let face_down =
            (first.face_down.len() + second.face_down.len()) as usize + state.pile.items().len();
        let shown = (state.display | first.rooms | second.rooms).len() as usize;
        let start = self.decks.start_rooms.in_play().min(if self.players == 1 {
            self.solo.start_rooms
        } else {
            usize::MAX
        });
        (1 + start + self.decks.face_down.in_play()).saturating_sub(face_down + shown) as u32
    }
}

/// How many empty, diggable and face-down cells have each shape.
#[inline(always)]
fn shapes(cave: &Cave) -> u64 {
    let mut word = 0;
    for (shape, cells) in cave.walls.cells_by_shape().into_iter().enumerate() {
        let count = |among: Cells| (cells & among).len();
        word |= (gauge(count(cave.empty), 3)
            | gauge(count(cave.diggable), 2) << 3
            | gauge(count(cave.face_down), 3) << 5)
            << (8 * shape);
    }
    word
}
