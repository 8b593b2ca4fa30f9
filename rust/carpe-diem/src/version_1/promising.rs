//! The moves that `greedy` tries. Judging a position costs more than finding these.

use meeplesim_core::Moves;
use meeplesim_core::agent::{MAX_LISTED_MOVES, MoveList};
use meeplesim_core::cpu::Cpu;

use super::any_side;
use crate::model::cards::{Card, GridPlace, Spots};
use crate::model::grid::{Cells, MAX_BOARD_LENGTH, Rotation, Side};
use crate::model::kinds::{BUILDINGS, SIDE_KINDS, VILLA};
use crate::model::places::RingPlaces;
use crate::model::steps::{BREAD_SETS_LIMIT, Move, MoveSet, Payment, Placement, WARE_SETS_LIMIT};
use crate::model::tables::CarpeDiem;
use crate::model::tiles::TurnedTile;
use crate::rules::state::State;

const STORE: Cells = Placement::STORE.cell.alone();
const NONE: [Cells; 4] = [Cells::EMPTY; 4];

/// A tile may go on any cell in any rotation, or be stored.
const MOST_PLACEMENTS: usize = MAX_BOARD_LENGTH * MAX_BOARD_LENGTH * Rotation::COUNT + 1;
/// A card may be paid with any mix of wares and bread, or be prepaid with either.
const MOST_PAYMENTS: usize = WARE_SETS_LIMIT as usize * BREAD_SETS_LIMIT as usize + 2;
// Any set of moves fits in the agents' lists. The other kinds are masks of at most 64 bits.
const _: () = assert!(MOST_PLACEMENTS <= MAX_LISTED_MOVES && MOST_PAYMENTS <= MAX_LISTED_MOVES);

impl CarpeDiem {
    #[inline(always)]
    pub(super) fn version_1_moves(
        &self,
        state: &State,
        deciding: bool,
        cpu: impl Cpu,
        list: &mut MoveList<Move>,
    ) {
        let moves = match self.legal_moves(state, cpu) {
            MoveSet::Take(slots) => MoveSet::Take(self.tiles_worth_a_look(state, slots)),
            MoveSet::Place(cells) if deciding => {
                MoveSet::Place(self.placements_to_weigh(state, cells))
            }
            MoveSet::Place(cells) => MoveSet::Place(self.telling_placements(state, cells)),
            MoveSet::Score(spots) => MoveSet::Score(self.orders_that_matter(state, spots)),
            // A card is paid in full or not at all, and with one set of bread, all or none.
            moves @ MoveSet::Pay(Payment { ware_sets: most, bread_sets: most_bread }) => {
                return moves.each(|step| match step {
                    Move::Pay(Payment { ware_sets: wares, bread_sets: bread })
                        if (0 < wares && wares < most) || (1 < bread && bread < most_bread) => {}
                    _ => list.push(step),
                });
            }
            moves => moves,
        };
        moves.each(|step| list.push(step));
    }

    /// Those in reach, and for bread those that show only kinds with an open side in the district.
    #[inline(always)]
    fn tiles_worth_a_look(&self, state: &State, slots: RingPlaces) -> RingPlaces {
        let (free, district) = (self.free_reach(state), &state.player().district);
        let mut worthy = slots & free;
        if slots != worthy {
            let buildings = (1 << BUILDINGS.end) - (1 << BUILDINGS.start);
            let shut = (VILLA..SIDE_KINDS).fold(buildings, |set, kind| {
                let open =
                    any_side(&district.facing[kind], &[district.frontier; 4]) != Cells::EMPTY;
                set | u32::from(!open) << kind
            });
            for (slot, &tile) in state.ring.tiles.as_flattened().iter().enumerate() {
                worthy |= RingPlaces::from_bits(
                    u32::from(self.shown[state.seat()][usize::from(tile)] & shut == 0) << slot,
                ) & slots;
            }
        }
        if worthy.is_empty() { slots } else { worthy }
    }

    /// Each spot in one order: a card that gives goods comes first, since they may pay the other.
    #[inline(always)]
    fn orders_that_matter(&self, state: &State, spots: Spots) -> Spots {
        let card = |place: GridPlace| self.card(state.grid[place]);
        spots.in_one_order().members().fold(Spots::EMPTY, |set, spot| {
            let [first, second] = spot.places().map(card);
            let feeds = |card: &Card| card.reward.goods != [0; 8];
            set | Spots::only(spot.number() + usize::from(feeds(second) && !feeds(first)))
        })
    }

    /// By rotation: the placements that join a feature, and those that reach across a goal's line.
    #[inline(always)]
    fn joining_and_crossing(&self, state: &State, cells: [Cells; 4]) -> [[Cells; 4]; 2] {
        let (player, mut found) = (state.player(), [NONE; 2]);
        let face = self.face(TurnedTile::unturned(state.held));
        for side in face.feature_sides.members() {
            let (kind, mut crossing) = (face.kind(side), NONE);
            for (frame_side, &frame) in player.frame_parts.iter().enumerate() {
                for goal in self.goals(frame) {
                    let open =
                        (goal.kind == kind) & !goal.is_met(&player.district, Side::new(frame_side));
                    (0..4).for_each(|side| {
                        crossing[side] |= goal.crossing[frame_side][side].when(open)
                    });
                }
            }
            for (found, by_side) in found.iter_mut().zip([&player.district.facing[kind], &crossing])
            {
                for rotation in 0..4 {
                    found[rotation] |=
                        cells[rotation] & by_side[side.turned(Rotation::new(rotation))];
                }
            }
        }
        found
    }

    /// By rotation: the placements that turn no side towards a cell which another feature wants.
    #[inline(always)]
    fn tidy(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        let (district, face) =
            (&state.player().district, self.face(TurnedTile::unturned(state.held)));
        let wanted = (VILLA..SIDE_KINDS).fold(Cells::EMPTY, |cells, kind| {
            cells | any_side(&district.facing[kind], &[!district.occupied; 4])
        });
        let mut sides = face.feature_sides;
        for cells in &mut cells {
            for side in Side::ALL {
                *cells &= !wanted.seen_from(side).when(sides.contains(side as usize));
            }
            sides = sides.turned();
        }
        cells
    }

    /// Enough placements to judge a tile by: those that join a feature, or else one good guess.
    #[inline(always)]
    fn telling_placements(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        cells[0] &= !STORE;
        let [joining, crossing] = self.joining_and_crossing(state, cells);
        if joining != NONE {
            return joining;
        }
        let wishes =
            [crossing, self.tidy(state, cells), [self.uncovered_banderoles(state.player()); 4]];
        first_of(wishes.into_iter().fold(cells, narrowed))
    }

    /// Once the tile is taken: those that join a feature, or else all good guesses, and storing.
    #[inline(always)]
    fn placements_to_weigh(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        cells[0] &= !STORE;
        let [joining, crossing] = self.joining_and_crossing(state, cells);
        if joining != NONE {
            return joining;
        }
        let (tidy, on) =
            (narrowed(cells, self.tidy(state, cells)), self.uncovered_banderoles(state.player()));
        let near = if any_side(&tidy, &[on; 4]) != Cells::EMPTY { on } else { on.neighbours() };
        let mut all = narrowed(tidy, [near; 4]);
        (0..4).for_each(|rotation| all[rotation] |= crossing[rotation]);
        all[0] |= STORE;
        all
    }
}

/// The placements that are in both, if there are any.
#[inline(always)]
fn narrowed(cells: [Cells; 4], among: [Cells; 4]) -> [Cells; 4] {
    let none = Cells::ALL.when(any_side(&cells, &among).is_empty());
    std::array::from_fn(|rotation| cells[rotation] & (among[rotation] | none))
}

/// The first of some placements, or else storing.
#[inline(always)]
fn first_of(cells: [Cells; 4]) -> [Cells; 4] {
    let (mut first, mut none) = (NONE, Cells::ALL);
    for rotation in 0..4 {
        first[rotation] =
            cells[rotation] & Cells::from_bits(cells[rotation].bits().wrapping_neg()) & none;
        none = none.when(cells[rotation].is_empty());
    }
    first[0] |= STORE & none;
    first
}
