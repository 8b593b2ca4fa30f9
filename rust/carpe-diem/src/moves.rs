//! The legal steps, as sets.

use std::hint::select_unpredictable;

use meeplesim_core::Moves;
use meeplesim_core::bits::{all_if, ones};
use meeplesim_core::cpu::{Cpu, Portable};

use crate::cards::Card;
use crate::grid::Cells;
use crate::kinds::BREAD;
use crate::rules::{CarpeDiem, MAX_SPACES, NO_TILE};
use crate::state::{State, Step};

/// One `pay` step holds fewer sets than these. `prepay` pays exactly these, and goes on.
pub const WARE_SETS: u8 = 16;
pub const BREAD_SETS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Take { slot: u8 },
    TakeSide { place: u8 },
    Store,
    Place { rotation: u8, cell: u8 },
    Score { spot: u8 },
    Pay { wares: u8, bread: u8 },
    PrepayWares,
    PrepayBread,
    Return { card: u8 },
}

#[derive(Clone, Copy, Debug)]
pub enum MoveSet {
    Take(u32),
    TakeSide(u64),
    /// Storing, then the cells for each rotation.
    Place([Cells; 4]),
    Score(u64),
    /// The most sets that can be paid in each, up to what `prepay` takes.
    Pay {
        wares: u8,
        bread: u8,
    },
    Return(u64),
}

/// How many numbers of ware sets and of bread sets one `pay` step can have.
#[inline(always)]
fn payments(wares: u8, bread: u8) -> (u32, u32) {
    ((wares + 1).min(WARE_SETS).into(), (bread + 1).min(BREAD_SETS).into())
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        match *self {
            Self::Take(slots) => slots.count_ones(),
            Self::TakeSide(set) | Self::Score(set) | Self::Return(set) => set.count_ones(),
            Self::Place(cells) => 1 + cells.iter().map(|cells| cells.count_ones()).sum::<u32>(),
            Self::Pay { wares, bread } => {
                let (columns, rows) = payments(wares, bread);
                columns * rows + u32::from(wares == WARE_SETS) + u32::from(bread == BREAD_SETS)
            }
        }
    }

    #[inline(always)]
    fn nth(&self, k: u32, cpu: impl Cpu) -> Move {
        match *self {
            Self::Take(slots) => Move::Take { slot: cpu.select(slots.into(), k) as u8 },
            Self::TakeSide(places) => Move::TakeSide { place: cpu.select(places, k) as u8 },
            Self::Score(spots) => Move::Score { spot: cpu.select(spots, k) as u8 },
            Self::Return(cards) => Move::Return { card: cpu.select(cards, k) as u8 },
            Self::Place(_) if k == 0 => Move::Store,
            Self::Place(cells) => {
                let (mut chosen, mut before) = ((0, cells[0], 1), 1);
                for rotation in 1..4 {
                    before += cells[rotation - 1].count_ones();
                    chosen = select_unpredictable(
                        k >= before,
                        (rotation as u8, cells[rotation], before),
                        chosen,
                    );
                }
                Move::Place { rotation: chosen.0, cell: cpu.select(chosen.1, k - chosen.2) as u8 }
            }
            Self::Pay { wares, bread } => {
                let (columns, rows) = payments(wares, bread);
                match k.checked_sub(columns * rows) {
                    None => Move::Pay { wares: (k % columns) as u8, bread: (k / columns) as u8 },
                    Some(0) if wares == WARE_SETS => Move::PrepayWares,
                    Some(_) => Move::PrepayBread,
                }
            }
        }
    }

    fn each(&self, mut visit: impl FnMut(Move)) {
        match *self {
            Self::Take(slots) => {
                ones(slots).for_each(|slot| visit(Move::Take { slot: slot as u8 }))
            }
            Self::Place(cells) => {
                visit(Move::Store);
                for (rotation, cells) in (0..).zip(cells) {
                    ones(cells).for_each(|cell| visit(Move::Place { rotation, cell: cell as u8 }));
                }
            }
            _ => (0..self.count()).for_each(|k| visit(self.nth(k, Portable))),
        }
    }
}

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn legal_moves(&self, state: &State) -> MoveSet {
        let player = state.player();
        match state.step {
            Step::Take => {
                let by_bread = all_if(player.goods[BREAD] >= self.constants.bread_per_move) as u32;
                MoveSet::Take(state.offered & (self.slots_in_reach(state) | by_bread))
            }
            Step::TakeSide => MoveSet::TakeSide(self.side_row_offers(state)),
            Step::Place => MoveSet::Place(player.district.placements(self, state.held)),
            Step::Return => MoveSet::Return(self.returnable(player.fountain_cards.items())),
            Step::Score => MoveSet::Score(state.free_spots),
            Step::Pay => MoveSet::Pay {
                wares: self.card_to_settle(state).payable_sets(&player.goods, WARE_SETS.into())
                    as u8,
                bread: (player.goods[BREAD] / self.constants.bread_per_set).min(BREAD_SETS),
            },
            Step::Over => MoveSet::Take(0),
        }
    }

    /// The slots of the spaces that are free to reach.
    #[inline(always)]
    pub(crate) fn slots_in_reach(&self, state: &State) -> u32 {
        self.free_slots[usize::from(state.player().space) % MAX_SPACES][usize::from(state.stocked)]
    }

    /// Ruling 11: the first tile of each look.
    fn side_row_offers(&self, state: &State) -> u64 {
        let looks = state.side_row.map(|tile| self.looks[usize::from(tile)]);
        let first =
            |&place: &usize| looks[place] != NO_TILE && !looks[..place].contains(&looks[place]);
        (0..looks.len()).filter(first).fold(0, |set, place| set | 1 << place)
    }

    /// Ruling 11: of equal cards, the first in pack order.
    #[inline(always)]
    fn returnable(&self, hand: &[u8]) -> u64 {
        let held = hand.iter().fold(0, |set, card| set | 1 << card);
        ones(held).fold(held, |set, card| set & !self.later_twins[card % 64])
    }

    #[inline(always)]
    pub(crate) fn card_to_settle(&self, state: &State) -> &Card {
        let place = state.scoring.cards.items().last().copied().unwrap_or(0);
        &self.cards[usize::from(state.grid[usize::from(place) % 16])].facts
    }
}

/// The spaces that a meeple reaches for free, given those with tiles: the nearest in each direction,
/// and its own if it can turn back at an empty neighbour (ruling 12) or walk all the way round.
pub fn free_spaces(spaces: usize, from: usize, stocked: u8, may_turn_back: bool) -> u8 {
    let has_tiles = |space: &usize| stocked >> space & 1 != 0;
    let nearest =
        |stride: usize| (1..=spaces).map(|steps| (from + steps * stride) % spaces).find(has_tiles);
    let by_an_empty_space =
        !(has_tiles(&((from + 1) % spaces)) && has_tiles(&((from + spaces - 1) % spaces)));
    let own = Some(from).filter(|own| has_tiles(own) && may_turn_back && by_an_empty_space);
    [nearest(1), nearest(spaces - 1), own]
        .into_iter()
        .flatten()
        .fold(0, |set, space| set | 1 << space)
}
