//! What the learned agents see, and which moves they try. No rule is decided here.
//!
//! Most inputs follow from the kinds of feature and from the pack's numbers, so an edit is felt at
//! once. Many are a *worth*: a rough guess in half points, at the scale of the built-in pack. The
//! networks learn how far each guess is to be believed. Only a component that says more than a
//! printed one could has an input of its own.

mod aims;
mod appraisal;
mod extended_inputs;
mod features;
mod field;
mod foresight;
mod format_1_weights;
mod fountains;
mod inputs;
mod memo;
mod offers;
mod outlook;
mod promising;
mod route;
mod traits;
mod typical;
mod worth;

use meeplesim_core::Seat;
use meeplesim_core::agent::format_1_weights::Support;
use meeplesim_core::agent::search::Method;
use meeplesim_core::agent::{BitField, Family, Inputs, Learnable, MoveList, Purpose, Tuning};
use meeplesim_core::cpu::Cpu;

use crate::CarpeDiem;
use crate::model::steps::Move;
use crate::rules::scoring::POINT_SOURCES;
use crate::rules::state::{Due, State};

pub use worth::Worths;

impl Learnable for CarpeDiem {
    type Memo = memo::Memo;

    const FIELDS: &'static [BitField] = field::FIELDS;
    const FAMILIES: &'static [&'static str] = &traits::FAMILIES;
    const TRAITS: &'static [BitField] = traits::field::FIELDS;
    const UNITS: usize = 96;
    const BANKS: usize = inputs::BANKS;
    const HEADS: usize = inputs::HEADS;
    const WEIGHTS: &'static [&'static [u8]] = &[include_bytes!("../../weights/all.weights")];
    const TUNING: Tuning = Tuning {
        denial: 3.0,
        search: Method::Tree,
        adaptation_games: 1200,
        beginner_error: 1.87,
        casual_error: 1.02,
    };
    const FORMAT_1: Option<Support<Self>> = Some(format_1_weights::SUPPORT);

    fn parent_head(head: usize) -> usize {
        head % inputs::HEADS_A_TABLE
    }

    #[inline(always)]
    fn point_scale(&self) -> f32 {
        self.worths.scale
    }

    /// A payment in instalments counts as settled, since their orders are too many to try.
    /// It is judged as if the largest payment followed.
    #[inline(always)]
    fn is_settled(&self, state: &State) -> bool {
        !matches!(state.due, Due::Place | Due::Pay) || state.scoring.sets_paid > 0
    }

    #[inline(always)]
    fn inputs(
        &self,
        state: &State,
        seat: Seat,
        memo: &mut Self::Memo,
        cpu: impl Cpu,
    ) -> (Inputs, i32) {
        inputs::inputs(self, state, seat, memo, cpu)
    }

    #[inline(always)]
    fn overlooked_points(&self, state: &State, seat: Seat) -> i32 {
        if self.worths.unusual_fountains.is_empty() {
            0
        } else {
            fountains::surplus(self, state, seat)
        }
    }

    #[inline(always)]
    fn show_own_secrets(&self, concealed: &mut State, truth: &State, seat: Seat) {
        concealed.players[seat].fountain_cards = truth.players[seat].fountain_cards;
    }

    /// Where villas give no points, an agent goes for the chimneys on completed ones.
    fn progress_in(&self, state: &State, seat: Seat, source: usize) -> i32 {
        const POINTS_A_CHIMNEY: i32 = 2;

        let gives_nothing = || self.villa_points.iter().all(|&points| points <= 0);
        if POINT_SOURCES[source] == "villas" && gives_nothing() {
            return POINTS_A_CHIMNEY * i32::from(state.players[seat].district.closed_chimneys);
        }
        self.points_of(state, seat)[source]
    }

    #[inline(always)]
    fn is_contested(&self, state: &State, _: Purpose) -> bool {
        matches!(state.due, Due::Take | Due::TakeSide | Due::Score)
    }

    #[inline(always)]
    fn is_last_turn(&self, state: &State) -> bool {
        usize::from(state.phase) + 1 == self.constants.phases.len()
            && state.scoring.waiting.items().len() == 1
    }

    fn steps_for_a_quick_ending(&self) -> u32 {
        10_000
    }

    #[inline(always)]
    fn looks_again(&self, state: &State, _: Purpose) -> bool {
        matches!(state.due, Due::Place | Due::Pay)
    }

    fn families(&self) -> Vec<Family> {
        traits::families(self)
    }

    #[inline(always)]
    fn promising(
        &self,
        state: &State,
        purpose: Purpose,
        memo: &mut Self::Memo,
        cpu: impl Cpu,
        list: &mut MoveList<Move>,
    ) {
        promising::list_moves(self, state, purpose, memo, cpu, list);
    }
}
