//! What the learned agents see of a position, and which steps they try.

mod demand;
mod families;
mod field;
mod foresight;
mod format_1_weights;
mod hints;
mod inputs;
mod last_turn;
mod places;
mod promising;
mod shortcuts;
mod trades;
mod trait_fields;
mod traits;
mod wide_inputs;
mod worth;

use meeplesim_core::agent::format_1_weights::Support;
use meeplesim_core::agent::search::Method;
use meeplesim_core::agent::{
    BitField, Family, Inputs, Learnable, MoveList, Places, Purpose, Tuning,
};
use meeplesim_core::cpu::Cpu;
use meeplesim_core::{Moves, Seat};

use crate::CaveVsCave;
use crate::model::steps::{Move, MoveSet, Step};
use crate::model::tables::SEATS;
use crate::rules::state::{Due, State};
use crate::width::WIDE;

pub use hints::Hints;

/// A longer payment is judged on the way, so that no line of steps grows too long.
const LONGEST_UNJUDGED_PAYMENT: u32 = 4;

impl Learnable for CaveVsCave {
    type Memo = [inputs::Memo; SEATS];

    const FIELDS: &'static [BitField] = field::FIELDS;
    const FAMILIES: &'static [&'static str] = &families::FAMILIES;
    const TRAITS: &'static [BitField] = trait_fields::FIELDS;
    const UNITS: usize = 128;
    const BANKS: usize = 1;
    const HEADS: usize = 1;
    const WEIGHTS: &'static [&'static [u8]] =
        &[include_bytes!("../../weights/1p.weights"), include_bytes!("../../weights/2p.weights")];
    const TUNING: Tuning = Tuning {
        denial: 1.0,
        search: Method::Probes,
        adaptation_games: 2000,
        beginner_error: 0.91,
        casual_error: 0.605,
    };
    const FORMAT_1: Option<Support<Self>> = Some(format_1_weights::SUPPORT);
    const FORMAT_2_NAMES: &'static str = include_str!("../../weights/format_2_names.json");

    #[inline(always)]
    fn point_scale(&self) -> f32 {
        self.hints.point_scale
    }

    #[inline(always)]
    fn is_settled(&self, state: &State) -> bool {
        match state.due {
            Due::Take | Due::Parts | Due::Repeat | Due::Over => true,
            Due::Pay if self.has_new_goods() => {
                self.different_goods_to_pay(state) > LONGEST_UNJUDGED_PAYMENT
            }
            Due::Rooms => state.turn.has_used_a_room(),
            Due::Dig => state.turn.digs.done > 0,
            _ => false,
        }
    }

    #[inline(always)]
    fn inputs(
        &self,
        state: &State,
        seat: Seat,
        memo: &mut Self::Memo,
        _: impl Cpu,
    ) -> (Inputs, i32) {
        inputs::inputs(self, state, seat, memo)
    }

    #[inline(always)]
    fn overlooked_points(&self, state: &State, seat: Seat) -> i32 {
        if WIDE { self.points_in_store(state, seat) } else { 0 }
    }

    #[inline(always)]
    fn is_contested(&self, state: &State, purpose: Purpose) -> bool {
        if WIDE && self.hints.reaches_opponent {
            return true;
        }
        state.due == Due::Take || (state.due == Due::Furnish && !purpose.is_quick())
    }

    #[inline(always)]
    fn looks_again(&self, state: &State, purpose: Purpose) -> bool {
        purpose.is_quick() && matches!(state.due, Due::Place | Due::Pay)
    }

    #[inline(always)]
    fn promising(
        &self,
        state: &State,
        purpose: Purpose,
        _: &mut Self::Memo,
        _: impl Cpu,
        list: &mut MoveList<Move>,
    ) {
        let mut moves = promising::moves(self, state);
        if purpose.is_quick() {
            moves = shortcuts::narrowed(self, state, moves, purpose);
        }
        moves.each(|step| list.push(step));
    }

    #[inline(always)]
    fn is_last_turn(&self, state: &State) -> bool {
        let is_last_round = usize::from(state.round) + 1 == self.rounds.len();
        is_last_round && state.turns_taken + 1 == state.turns * self.players as u8
    }

    /// The last turn of an expansion can have so many lines that a game would take far longer.
    fn steps_for_a_quick_ending(&self) -> u32 {
        if self.hints.is_plain { 30_000 } else { 1500 }
    }

    #[inline(always)]
    fn last_moves(&self, state: &State, previous: Option<Move>) -> MoveSet {
        last_turn::moves(self, state, previous)
    }

    fn families(&self) -> Vec<Family> {
        traits::families(self)
    }

    /// What a tile is worth lies wholly in its turn, so playing it tells more than its traits do.
    #[inline(always)]
    fn needs_playing_through(&self, packed: Move, unfamiliar: &[Places]) -> bool {
        let Step::Take { tile } = self.step_of(packed) else {
            return false;
        };
        // A round may have added any of its parts to this tile.
        let added = self.round_parts.iter().map(|part| part.alternatives);
        let parts = added.fold(self.tiles[tile].parts, |all, part| all | part).wide_bits();
        unfamiliar[families::TILES] >> tile & 1 != 0 || unfamiliar[families::PARTS] & parts != 0
    }
}
