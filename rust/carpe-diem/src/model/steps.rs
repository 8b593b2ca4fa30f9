//! A step, and the sets in which the legal steps come.
//!
//! Legal steps are never listed. They stay a few bit sets, from which the `k`-th is picked
//! directly.

use std::hint::select_unpredictable;

use meeplesim_core::cpu::{Cpu, Portable};
use meeplesim_core::{Moves, MovesIter};

use super::cards::{FountainCardId, FountainCards, Spot, Spots};
use super::grid::{ByRotation, Cell, Cells, Rotation};
use super::places::{RingPlace, RingPlaces, SideRowPlace, SideRowPlaces};

/// One step of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub enum Move {
    /// Move the meeple to a space, and take the tile on this place of it.
    Take(RingPlace),
    /// Take a tile from the side row, for a craftsman.
    TakeSide(SideRowPlace),
    /// Place the tile in hand, or store it.
    Place(Placement),
    /// Take a spot, and so choose which of its cards is settled first.
    Score(Spot),
    /// Pay for the card that is due, and settle it.
    Pay(Payment),
    /// Pay `Payment::PREPAID_WARES`, and go on paying for the same card.
    PrepayWares,
    /// Pay `Payment::PREPAID_BREAD`, and go on paying for the same card.
    PrepayBread,
    /// Put a fountain card under the deck.
    Return(FountainCardId),
}

/// Where the tile in hand goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub rotation: Rotation,
    pub cell: Cell,
}

/// For each rotation: the cells on which the tile in hand may go.
pub type Placements = ByRotation<Cells>;

impl Placement {
    /// Storing counts as a placement on a cell off the board. One set then holds all that a player
    /// can do with a tile, and a pick from it needs no branch.
    pub const STORE: Self = Self { rotation: Rotation::UNTURNED, cell: Cell::new(0) };

    #[inline(always)]
    pub fn is_store(self) -> bool {
        self.cell == Self::STORE.cell
    }
}

/// How many sets of a card are paid in wares or coins, and how many in bread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payment {
    pub ware_sets: u8,
    pub bread_sets: u8,
}

/// A `pay` step holds fewer sets of wares than this, which keeps the action ids few.
/// A larger payment begins with `prepay` steps of exactly this many.
pub const WARE_SETS_LIMIT: u8 = 16;
/// The same limit for sets of bread.
pub const BREAD_SETS_LIMIT: u8 = 8;

impl Payment {
    pub const NOTHING: Self = Self { ware_sets: 0, bread_sets: 0 };
    pub const PREPAID_WARES: Self = Self { ware_sets: WARE_SETS_LIMIT, bread_sets: 0 };
    pub const PREPAID_BREAD: Self = Self { ware_sets: 0, bread_sets: BREAD_SETS_LIMIT };
}

/// The legal payments for a card on which one sort of set can leave less room for the other.
#[derive(Clone, Copy, Debug)]
pub struct Payments {
    /// By the number of sets in bread: how many numbers of sets in wares go with it, zero included.
    pub ware_choices: [u8; BREAD_SETS_LIMIT as usize],
    pub can_prepay_wares: bool,
    pub can_prepay_bread: bool,
}

impl Payments {
    /// The steps, in the order of their ids.
    fn steps(self) -> impl Iterator<Item = Move> {
        let payments = (0..).zip(self.ware_choices).flat_map(|(bread_sets, choices)| {
            (0..choices).map(move |ware_sets| Move::Pay(Payment { ware_sets, bread_sets }))
        });
        payments
            .chain(self.can_prepay_wares.then_some(Move::PrepayWares))
            .chain(self.can_prepay_bread.then_some(Move::PrepayBread))
    }

    #[inline(never)]
    fn count(self) -> u32 {
        self.steps().count() as u32
    }

    #[inline(never)]
    fn nth(self, k: u32) -> Move {
        self.steps().nth(k as usize).unwrap_or(Move::Pay(Payment::NOTHING))
    }
}

/// All the legal steps of one decision.
#[derive(Clone, Copy, Debug)]
pub enum MoveSet {
    Take(RingPlaces),
    TakeSide(SideRowPlaces),
    /// Storing is among these, as `Placement::STORE`.
    Place(Placements),
    Score(Spots),
    /// Every payment up to this one. A sort of set that reaches its limit can also be prepaid.
    Pay(Payment),
    /// This takes the place of `Pay` with an extended pack.
    PayAmong(Payments),
    Return(FountainCards),
}

impl MoveSet {
    /// The steps of a game that is over.
    pub const NONE: Self = Self::Take(RingPlaces::EMPTY);
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = MovesIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        match *self {
            Self::Take(places) => places.len(),
            Self::TakeSide(places) => places.len(),
            Self::Place(placements) => running_totals(placements)[Rotation::COUNT],
            Self::Score(spots) => spots.len(),
            Self::Pay(most) => count_payments(most),
            Self::PayAmong(payments) => payments.count(),
            Self::Return(cards) => cards.len(),
        }
    }

    #[inline(always)]
    fn nth(&self, k: u32, cpu: impl Cpu) -> Move {
        match *self {
            Self::Take(places) => Move::Take(places.nth(k, cpu)),
            Self::TakeSide(places) => Move::TakeSide(places.nth(k, cpu)),
            Self::Place(placements) => Move::Place(nth_placement(placements, k, cpu)),
            Self::Score(spots) => Move::Score(spots.nth(k, cpu)),
            Self::Pay(most) => nth_payment(most, k),
            Self::PayAmong(payments) => payments.nth(k),
            Self::Return(cards) => Move::Return(cards.nth(k, cpu)),
        }
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(Move)) {
        match *self {
            // These two are most of a game's steps, and walking a set is quicker than `nth`.
            Self::Take(places) => places.members().for_each(|place| visit(Move::Take(place))),
            Self::Place(placements) => {
                for (quarter_turns, cells) in (0..).zip(placements) {
                    let rotation = Rotation::new(quarter_turns);
                    for cell in cells.members() {
                        visit(Move::Place(Placement { rotation, cell }));
                    }
                }
            }
            _ => (0..self.count()).for_each(|k| visit(self.nth(k, Portable))),
        }
    }
}

/// Item `r` counts the placements in the rotations before `r`, so the last item counts them all.
#[inline(always)]
fn running_totals(placements: Placements) -> [u32; Rotation::COUNT + 1] {
    let mut totals = [0; Rotation::COUNT + 1];
    for (rotation, cells) in placements.into_iter().enumerate() {
        totals[rotation + 1] = totals[rotation] + cells.len();
    }
    totals
}

/// Placements are ordered by rotation, and then by cell.
#[inline(always)]
fn nth_placement(placements: Placements, k: u32, cpu: impl Cpu) -> Placement {
    let before = running_totals(placements);
    let mut quarter_turns = 0;
    let mut cells = placements[0];
    let mut skipped = 0;
    // A random `k` would mispredict a branch, so every rotation is looked at.
    for later in 1..Rotation::COUNT {
        let reached = k >= before[later];
        quarter_turns += u8::from(reached);
        cells = select_unpredictable(reached, placements[later], cells);
        skipped = select_unpredictable(reached, before[later], skipped);
    }
    Placement { rotation: Rotation::new(quarter_turns.into()), cell: cells.nth(k - skipped, cpu) }
}

/// How many numbers of sets a `pay` step can choose from, zero included.
#[inline(always)]
fn choices(most_sets: u8, limit: u8) -> u32 {
    (most_sets + 1).min(limit).into()
}

#[inline(always)]
fn count_payments(most: Payment) -> u32 {
    let ware_choices = choices(most.ware_sets, WARE_SETS_LIMIT);
    let bread_choices = choices(most.bread_sets, BREAD_SETS_LIMIT);
    let can_prepay_wares = most.ware_sets == WARE_SETS_LIMIT;
    let can_prepay_bread = most.bread_sets == BREAD_SETS_LIMIT;
    ware_choices * bread_choices + u32::from(can_prepay_wares) + u32::from(can_prepay_bread)
}

/// The `pay` steps are ordered by bread, and then by wares. The `prepay` steps follow them.
#[inline(always)]
fn nth_payment(most: Payment, k: u32) -> Move {
    // This is the commonest case, and it needs no division.
    if k == 0 {
        return Move::Pay(Payment::NOTHING);
    }
    let ware_choices = choices(most.ware_sets, WARE_SETS_LIMIT);
    let pay_steps = ware_choices * choices(most.bread_sets, BREAD_SETS_LIMIT);
    match k.checked_sub(pay_steps) {
        None => Move::Pay(Payment {
            ware_sets: (k % ware_choices) as u8,
            bread_sets: (k / ware_choices) as u8,
        }),
        Some(0) if most.ware_sets == WARE_SETS_LIMIT => Move::PrepayWares,
        Some(_) => Move::PrepayBread,
    }
}
