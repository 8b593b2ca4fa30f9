//! The ids and names of steps.
//!
//! Tiles and scoring cards are named by where they lie, and there are ids for the largest ring,
//! board and grid. So all packs share their ids, except that each fountain card adds one at the
//! end.

use meeplesim_core::hot::bits::{insert_at, set_bit};
use meeplesim_core::{Action, Moves};

use crate::model::cards::{FountainCard, FountainCardId, Spot, Spots};
use crate::model::grid::{MAX_BOARD_LENGTH, Rotation, Size};
use crate::model::places::{MAX_SIDE_ROW, RingPlaces, SideRowPlace};
use crate::model::steps::{BREAD_SETS_LIMIT, Move, MoveSet, Payment, Placement, WARE_SETS_LIMIT};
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

/// Sets the bit of each step's [`id`]. Most sets are in the order of their ids already.
#[inline(always)]
pub fn write_mask(moves: MoveSet, mask: &mut [u64]) {
    match moves {
        MoveSet::Take(places) => insert_at(mask, TAKE, places.bits().into()),
        MoveSet::Place(placements) => {
            insert_at(mask, STORE, Placement::STORE.cell.is_in(placements[0]).into());
            for (quarter_turns, cells) in placements.into_iter().enumerate() {
                insert_at(mask, PLACE + quarter_turns * CELLS, cells.without_the_frame());
            }
        }
        MoveSet::Score(spots) => insert_at(mask, SCORE, spots.bits()),
        _ => moves.each(|step| set_bit(mask, id(step).into())),
    }
}

/// Every step, in the order of [`id`].
pub fn all_steps(fountain_cards: usize) -> Vec<Move> {
    let mut steps: Vec<_> = RingPlaces::ALL.members().map(Move::Take).collect();
    steps.extend((0..MAX_SIDE_ROW).map(SideRowPlace::new).map(Move::TakeSide));
    steps.push(Move::Place(Placement::STORE));
    for rotation in Rotation::ALL {
        let cells = Size::LARGEST.cells().members();
        steps.extend(cells.map(|cell| Move::Place(Placement { rotation, cell })));
    }
    steps.extend(Spots::ALL.members().map(Move::Score));
    for bread_sets in 0..BREAD_SETS_LIMIT {
        let payment = |ware_sets| Move::Pay(Payment { ware_sets, bread_sets });
        steps.extend((0..WARE_SETS_LIMIT).map(payment));
    }
    steps.extend([Move::PrepayWares, Move::PrepayBread]);
    steps.extend((0..fountain_cards).map(FountainCardId::new).map(Move::Return));
    steps
}

/// The name by which a person reads and types a step.
pub fn name(step: Move, fountain_cards: &[Listed<FountainCard>]) -> String {
    match step {
        Move::Take(place) => format!("take {place}"),
        Move::TakeSide(place) => format!("take side {}", place.number() + 1),
        Move::Place(placement) if placement.is_store() => "store".to_owned(),
        Move::Place(Placement { rotation, cell }) => format!("place {cell} {}", rotation.name()),
        Move::Score(spot) => format!("score {}", spot.name(" ")),
        Move::Pay(Payment { ware_sets, bread_sets }) => {
            format!("pay wares x{ware_sets} bread x{bread_sets}")
        }
        Move::PrepayWares => format!("prepay wares x{WARE_SETS_LIMIT}"),
        Move::PrepayBread => format!("prepay bread x{BREAD_SETS_LIMIT}"),
        Move::Return(card) => format!("return {}", fountain_cards[card.number()].id),
    }
}
