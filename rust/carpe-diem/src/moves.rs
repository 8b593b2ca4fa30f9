//! The legal steps, as sets.

use std::hint::select_unpredictable;

use meeplesim_core::Moves;
use meeplesim_core::bits::ones;
use meeplesim_core::cpu::{Cpu, Portable};

use crate::cards::Card;
use crate::grid::Cells;
use crate::kinds::BREAD;
use crate::rules::{CarpeDiem, MAX_SPACES, NO_TILE};
use crate::state::{State, Step};

/// One `pay` step holds fewer sets than these. `prepay` pays exactly these, and goes on.
pub const WARE_SETS: u8 = 16;
pub const BREAD_SETS: u8 = 8;
/// A cell off every board.
pub const STORE: u8 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub enum Move {
    Take {
        slot: u8,
    },
    TakeSide {
        place: u8,
    },
    /// On the cell [`STORE`], it stores the tile.
    Place {
        rotation: u8,
        cell: u8,
    },
    Score {
        spot: u8,
    },
    Pay {
        wares: u8,
        bread: u8,
    },
    PrepayWares,
    PrepayBread,
    Return {
        card: u8,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum MoveSet {
    Take(u32),
    TakeSide(u64),
    /// The cells for each rotation. The first has [`STORE`] too.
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

/// How many cells the rotations before each have, and all of them.
#[inline(always)]
fn running_totals(cells: [Cells; 4]) -> [u32; 5] {
    let mut totals = [0; 5];
    for (rotation, cells) in cells.into_iter().enumerate() {
        totals[rotation + 1] = totals[rotation] + cells.count_ones();
    }
    totals
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        match *self {
            Self::Take(slots) => slots.count_ones(),
            Self::TakeSide(set) | Self::Score(set) | Self::Return(set) => set.count_ones(),
            Self::Place(cells) => running_totals(cells)[4],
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
            Self::Place(cells) => {
                let before = running_totals(cells);
                let (mut rotation, mut set, mut skipped) = (0, cells[0], 0);
                for later in 1..4 {
                    let reached = k >= before[later];
                    rotation += u8::from(reached);
                    set = select_unpredictable(reached, cells[later], set);
                    skipped = select_unpredictable(reached, before[later], skipped);
                }
                Move::Place { rotation, cell: cpu.select(set, k - skipped) as u8 }
            }
            Self::Pay { .. } if k == 0 => Move::Pay { wares: 0, bread: 0 },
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

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(Move)) {
        match *self {
            Self::Take(slots) => {
                ones(slots).for_each(|slot| visit(Move::Take { slot: slot as u8 }))
            }
            Self::Place(cells) => {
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
        self.allowed_moves(state, Portable)
    }

    #[inline(always)]
    pub(crate) fn allowed_moves(&self, state: &State, cpu: impl Cpu) -> MoveSet {
        let moves = self.moves_in(state, state.step, cpu);
        match &self.bans {
            None => moves,
            Some(bans) => self.without_banned(state, moves, &bans[state.seat()]),
        }
    }

    /// `due` is the state's step. A caller that knows it gets code for that step alone.
    #[inline(always)]
    pub(crate) fn moves_in(&self, state: &State, due: Step, cpu: impl Cpu) -> MoveSet {
        let player = state.player();
        match due {
            Step::Take => {
                let can_pay = player.goods[BREAD] >= self.constants.bread_per_move;
                MoveSet::Take(
                    state.spaces.offered()
                        & select_unpredictable(can_pay, u32::MAX, self.slots_in_reach(state)),
                )
            }
            Step::TakeSide => MoveSet::TakeSide(self.side_row_offers(state)),
            Step::Place => {
                let [a, b, c, d] = player.district.placements(self, state.held, cpu);
                MoveSet::Place([a | 1 << STORE, b, c, d])
            }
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
        self.slots_in_reach_of(state, state.player().space)
    }

    #[inline(always)]
    pub(crate) fn slots_in_reach_of(&self, state: &State, space: u8) -> u32 {
        self.free_slots[usize::from(space) % MAX_SPACES][usize::from(state.spaces.stocked)]
    }

    /// Ruling 11: the first tile of each look.
    fn side_row_offers(&self, state: &State) -> u64 {
        let (mut seen, mut offers) = ([false; 256], 0);
        seen[usize::from(NO_TILE)] = true;
        for (place, &tile) in state.side_row.iter().enumerate() {
            let seen = &mut seen[usize::from(self.looks[usize::from(tile)])];
            offers |= u64::from(!std::mem::replace(seen, true)) << place;
        }
        offers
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
