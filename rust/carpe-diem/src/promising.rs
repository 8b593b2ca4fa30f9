//! The moves that `greedy` tries. Judging a position costs more than finding these.

use meeplesim_core::Moves;
use meeplesim_core::agent::MoveList;
use meeplesim_core::bits::{all_if, ones};
use meeplesim_core::cpu::Cpu;

use crate::cards::Card;
use crate::grid::{Cells, SPOTS, any_side, around, opposite, shifted};
use crate::kinds::{BUILDINGS, SIDE_KINDS, VILLA};
use crate::moves::{Move, MoveSet, STORE};
use crate::rules::CarpeDiem;
use crate::state::{Player, State};

impl CarpeDiem {
    #[inline(always)]
    pub(crate) fn promising_moves(
        &self,
        state: &State,
        deciding: bool,
        cpu: impl Cpu,
        list: &mut MoveList<Move>,
    ) {
        let moves = match self.allowed_moves(state, cpu) {
            MoveSet::Take(slots) => MoveSet::Take(self.tiles_worth_a_look(state, slots)),
            MoveSet::Place(cells) if deciding => {
                MoveSet::Place(self.placements_to_weigh(state, cells))
            }
            MoveSet::Place(cells) => MoveSet::Place(self.telling_placements(state, cells)),
            MoveSet::Score(spots) => MoveSet::Score(self.orders_that_matter(state, spots)),
            // A card is paid in full or not at all, and with one set of bread, all or none.
            moves @ MoveSet::Pay { wares: most, bread: most_bread } => {
                return moves.each(|step| match step {
                    Move::Pay { wares, bread }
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
    fn tiles_worth_a_look(&self, state: &State, slots: u32) -> u32 {
        let (free, district) = (self.slots_in_reach(state), &state.player().district);
        let mut worthy = slots & free;
        if slots != worthy {
            let buildings = (1 << BUILDINGS.end) - (1 << BUILDINGS.start);
            let shut = (VILLA..SIDE_KINDS).fold(buildings, |set, kind| {
                let open = any_side(&district.facing[kind], &[district.frontier; 4]) != 0;
                set | u32::from(!open) << kind
            });
            for (slot, &tile) in state.spaces.tiles.as_flattened().iter().enumerate() {
                worthy |= u32::from(self.shown[state.seat()][usize::from(tile)] & shut == 0)
                    << slot
                    & slots;
            }
        }
        if worthy == 0 { slots } else { worthy }
    }

    /// Each spot in one order: a card that gives goods comes first, since they may pay the other.
    #[inline(always)]
    fn orders_that_matter(&self, state: &State, spots: u64) -> u64 {
        let card = |place: u8| &self.cards[usize::from(state.grid[usize::from(place)])].facts;
        ones(spots & 0x5555_5555_5555_5555).fold(0, |set, spot| {
            let [first, second] = SPOTS[spot].map(card);
            let feeds = |card: &Card| card.reward.goods != [0; 8];
            set | 1 << spot << u8::from(feeds(second) && !feeds(first))
        })
    }

    /// By rotation: the placements that join a feature, and those that reach across a goal's line.
    #[inline(always)]
    fn joining_and_crossing(&self, state: &State, cells: [Cells; 4]) -> [[Cells; 4]; 2] {
        let (player, mut found) = (state.player(), [[0; 4]; 2]);
        let face = self.face(u16::from(state.held) * 4);
        for side in ones(face.feature_sides).map(|side| side % 4) {
            let (kind, mut crossing) = (usize::from(face.kinds[side]), [0; 4]);
            for (frame_side, &frame) in player.frames.iter().enumerate() {
                for goal in &self.frames[usize::from(frame)].facts {
                    let open = all_if((goal.kind == kind) & !goal.is_met(player, frame_side));
                    (0..4)
                        .for_each(|side| crossing[side] |= goal.crossing[frame_side][side] & open);
                }
            }
            for (found, by_side) in found.iter_mut().zip([&player.district.facing[kind], &crossing])
            {
                for rotation in 0..4 {
                    found[rotation] |= cells[rotation] & by_side[(side + rotation) % 4];
                }
            }
        }
        found
    }

    /// By rotation: the placements that turn no side towards a cell which another feature wants.
    #[inline(always)]
    fn tidy(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        let (district, face) = (&state.player().district, self.face(u16::from(state.held) * 4));
        let wanted = (VILLA..SIDE_KINDS).fold(0, |cells, kind| {
            cells | any_side(&district.facing[kind], &[!district.occupied; 4])
        });
        let mut sides = face.feature_sides;
        for cells in &mut cells {
            for side in 0..4 {
                *cells &= !(shifted(wanted, opposite(side)) & all_if(sides >> side & 1 != 0));
            }
            sides = sides << 1 | sides >> 3 & 1;
        }
        cells
    }

    /// Enough placements to judge a tile by: those that join a feature, or else one good guess.
    #[inline(always)]
    fn telling_placements(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        cells[0] &= !(1 << STORE);
        let [joining, crossing] = self.joining_and_crossing(state, cells);
        if joining != [0; 4] {
            return joining;
        }
        let wishes = [crossing, self.tidy(state, cells), [self.banderoles_left(state.player()); 4]];
        first_of(wishes.into_iter().fold(cells, narrowed))
    }

    /// Once the tile is taken: those that join a feature, or else all good guesses, and storing.
    #[inline(always)]
    fn placements_to_weigh(&self, state: &State, mut cells: [Cells; 4]) -> [Cells; 4] {
        cells[0] &= !(1 << STORE);
        let [joining, crossing] = self.joining_and_crossing(state, cells);
        if joining != [0; 4] {
            return joining;
        }
        let (tidy, on) =
            (narrowed(cells, self.tidy(state, cells)), self.banderoles_left(state.player()));
        let near = if any_side(&tidy, &[on; 4]) != 0 { on } else { around(on) };
        let mut all = narrowed(tidy, [near; 4]);
        (0..4).for_each(|rotation| all[rotation] |= crossing[rotation]);
        all[0] |= 1 << STORE;
        all
    }

    #[inline(always)]
    pub(crate) fn banderoles_left(&self, player: &Player) -> Cells {
        self.boards[usize::from(player.board)].facts.banderoles & !player.district.occupied
    }
}

/// The placements that are in both, if there are any.
#[inline(always)]
fn narrowed(cells: [Cells; 4], among: [Cells; 4]) -> [Cells; 4] {
    let none = all_if(any_side(&cells, &among) == 0);
    std::array::from_fn(|rotation| cells[rotation] & (among[rotation] | none))
}

/// The first of some placements, or else storing.
#[inline(always)]
fn first_of(cells: [Cells; 4]) -> [Cells; 4] {
    let (mut first, mut none) = ([0; 4], u64::MAX);
    for rotation in 0..4 {
        first[rotation] = cells[rotation] & cells[rotation].wrapping_neg() & none;
        none &= all_if(cells[rotation] == 0);
    }
    first[0] |= 1 << STORE & none;
    first
}
