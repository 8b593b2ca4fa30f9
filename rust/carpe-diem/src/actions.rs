//! Ids and names of steps. Tiles and scoring cards are named by where they lie, so only a fountain
//! card adds an id.

use meeplesim_core::Action;

use crate::grid::{LARGEST, Name, SIDES, SPOTS, cell_at, spot_name};
use crate::moves::{BREAD_SETS, Move, WARE_SETS};
use crate::rules::{CarpeDiem, Entry, FountainCard, MAX_SIDE_ROW, MAX_SPACES, PLACES};

const CELLS: usize = LARGEST * LARGEST;
const TAKE_SIDE: usize = MAX_SPACES * PLACES;
const STORE: usize = TAKE_SIDE + MAX_SIDE_ROW;
const PLACE: usize = STORE + 1;
const SCORE: usize = PLACE + 4 * CELLS;
const PAY: usize = SCORE + SPOTS.len();
const PREPAY: usize = PAY + WARE_SETS as usize * BREAD_SETS as usize;
const RETURN: usize = PREPAY + 2;

#[inline(always)]
pub fn id(step: Move) -> Action {
    let id = match step {
        Move::Take { slot } => slot.into(),
        Move::TakeSide { place } => TAKE_SIDE + usize::from(place),
        Move::Place { cell: crate::moves::STORE, .. } => STORE,
        Move::Place { rotation, cell } => {
            let (row, column) = (usize::from(cell / 8 - 1), usize::from(cell % 8 - 1));
            PLACE + usize::from(rotation) * CELLS + row * LARGEST + column
        }
        Move::Score { spot } => SCORE + usize::from(spot),
        Move::Pay { wares, bread } => PAY + usize::from(bread * WARE_SETS + wares),
        Move::PrepayWares => PREPAY,
        Move::PrepayBread => PREPAY + 1,
        Move::Return { card } => RETURN + usize::from(card),
    };
    id as Action
}

pub fn slot_name(slot: usize) -> String {
    format!("{}{}", slot / PLACES + 1, char::from(b'a' + (slot % PLACES) as u8))
}

/// In the order of [`id`].
pub fn names(fountain_cards: &[Entry<FountainCard>]) -> Vec<String> {
    let mut names: Vec<String> =
        (0..TAKE_SIDE).map(|slot| format!("take {}", slot_name(slot))).collect();
    names.extend((1..=MAX_SIDE_ROW).map(|place| format!("take side {place}")));
    names.push("store".to_owned());
    for side in SIDES {
        let cells = (0..CELLS).map(|cell| Name::of_cell(cell_at(cell / LARGEST, cell % LARGEST)));
        names.extend(cells.map(|cell| format!("place {cell} {side}")));
    }
    names.extend((0..SPOTS.len()).map(|spot| format!("score {}", spot_name(spot, " "))));
    for bread in 0..BREAD_SETS {
        names.extend((0..WARE_SETS).map(|wares| format!("pay wares x{wares} bread x{bread}")));
    }
    names.extend([format!("prepay wares x{WARE_SETS}"), format!("prepay bread x{BREAD_SETS}")]);
    names.extend(fountain_cards.iter().map(|card| format!("return {}", card.id)));
    names
}

/// An upper bound: every tile is a fountain, and every card is paid from full stores.
pub fn max_steps(rules: &CarpeDiem) -> usize {
    let constants = &rules.constants;
    let tiles = constants.phases.len() * usize::from(constants.turns) + constants.side_row;
    let prepayments =
        2 * 255 / usize::from(WARE_SETS) + usize::from(255 / constants.bread_per_set / BREAD_SETS);
    3 * tiles + constants.phases.len() * rules.players * (1 + 2 * (1 + prepayments))
}
