//! The rules for what a pack can say beyond the printed game: amounts, conditions and abilities.
//!
//! A pack that says any of it is *extended*, and its steps come here. All other packs are *plain*.
//! Their usual steps skip all this, which keeps them fast. Both ways play a plain pack alike,
//! and `tests/conformance.rs` checks that.

mod abilities;
mod cards;
pub mod counts;
mod placing;
mod rewards;
mod scoring;

use meeplesim_core::cpu::Portable;

use super::state::{Due, State};
use crate::CarpeDiem;
use crate::model::abilities::Deed;
use crate::model::grid::Cells;
use crate::model::steps::{Move, MoveSet, Payment, Placement};

impl CarpeDiem {
    /// The steps that the rules allow, whatever is banned.
    #[inline(never)]
    pub(super) fn extended_moves(&self, state: &State) -> MoveSet {
        match state.due {
            Due::Pay => MoveSet::PayAmong(self.payments(state)),
            Due::Place if !self.may_place(state) => {
                let nowhere = Cells::EMPTY;
                MoveSet::Place([Placement::STORE.cell.alone(), nowhere, nowhere, nowhere])
            }
            due => self.moves_by_the_rules(state, due, Portable),
        }
    }

    #[inline(never)]
    pub(super) fn play_extended(&self, state: &mut State, step: Move) {
        match step {
            Move::Take(place) => {
                let fare = self.fare(state, place);
                self.move_and_take(state, place);
                if fare > 0 {
                    self.after(state, Deed::Fare);
                }
                self.after(state, Deed::Take);
            }
            Move::Place(placement) if placement.is_store() => {
                state.store_held_tile();
                self.after(state, Deed::Store);
                self.continue_turn(state);
            }
            Move::Place(placement) => self.place_extended(state, placement),
            Move::Pay(payment) => self.pay_and_settle_extended(state, payment),
            Move::PrepayWares => self.pay_extended(state, Payment::PREPAID_WARES),
            Move::PrepayBread => self.pay_extended(state, Payment::PREPAID_BREAD),
            Move::TakeSide(place) => self.take_from_side_row(state, place),
            Move::Return(card) => self.return_fountain_card(state, card),
            Move::Score(spot) => self.take_spot(state, spot),
        }
    }
}
