//! The ids and names of steps.
//!
//! Tiles and scoring cards are named by where they lie, and there are ids for the largest ring,
//! board and grid. So all packs share their ids, except that each fountain card adds one at the
//! end.

use meeplesim_core::Action;

use crate::model::cards::{FountainCard, Spot, Spots};
use crate::model::grid::{MAX_BOARD_LENGTH, Rotation, Size};
use crate::model::places::{MAX_SIDE_ROW, RingPlaces};
use crate::model::steps::{BREAD_SETS_LIMIT, Move, Payment, Placement, WARE_SETS_LIMIT};
use crate::model::tables::Listed;

const CELLS: usize = MAX_BOARD_LENGTH * MAX_BOARD_LENGTH;
const PAYMENTS: usize = WARE_SETS_LIMIT as usize * BREAD_SETS_LIMIT as usize;

// Each verb has a block of ids, which begins at its constant.
const TAKE: usize = 0;
const TAKE_SIDE: usize = TAKE + RingPlaces::CAPACITY;
const STORE: usize = TAKE_SIDE + MAX_SIDE_ROW;
const PLACE: usize = STORE + 1;
const SCORE: usize = PLACE + Rotation::COUNT * CELLS;
const PAY: usize = SCORE + Spot::COUNT;
const PREPAY_WARES: usize = PAY + PAYMENTS;
const PREPAY_BREAD: usize = PREPAY_WARES + 1;
const RETURN: usize = PREPAY_BREAD + 1;

#[inline(always)]
pub fn id(step: Move) -> Action {
    let id = match step {
        Move::Take(place) => TAKE + place.number(),
        Move::TakeSide(place) => TAKE_SIDE + place.number(),
        Move::Place(placement) if placement.is_store() => STORE,
        Move::Place(Placement { rotation, cell }) => {
            PLACE + rotation.quarter_turns() * CELLS + cell.row() * MAX_BOARD_LENGTH + cell.column()
        }
        Move::Score(spot) => SCORE + spot.number(),
        Move::Pay(Payment { ware_sets, bread_sets }) => {
            PAY + usize::from(bread_sets * WARE_SETS_LIMIT + ware_sets)
        }
        Move::PrepayWares => PREPAY_WARES,
        Move::PrepayBread => PREPAY_BREAD,
        Move::Return(card) => RETURN + card.number(),
    };
    id as Action
}

/// The name of every step, in the order of [`id`].
pub fn names(fountain_cards: &[Listed<FountainCard>]) -> Vec<String> {
    let mut names = Vec::new();
    names.extend(RingPlaces::ALL.members().map(|place| format!("take {place}")));
    names.extend((1..=MAX_SIDE_ROW).map(|place| format!("take side {place}")));
    names.push("store".to_owned());
    for rotation in Rotation::ALL {
        let cells = Size::LARGEST.cells().members();
        names.extend(cells.map(|cell| format!("place {cell} {}", rotation.name())));
    }
    names.extend(Spots::ALL.members().map(|spot| format!("score {}", spot.name(" "))));
    for bread in 0..BREAD_SETS_LIMIT {
        names
            .extend((0..WARE_SETS_LIMIT).map(|wares| format!("pay wares x{wares} bread x{bread}")));
    }
    names.push(format!("prepay wares x{WARE_SETS_LIMIT}"));
    names.push(format!("prepay bread x{BREAD_SETS_LIMIT}"));
    names.extend(fountain_cards.iter().map(|card| format!("return {}", card.id)));
    names
}
