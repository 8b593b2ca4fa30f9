//! Keeping the latest appraisals. A step changes only the mover's, so the others' are reused, and
//! so are the mover's from looking ahead.

use meeplesim_core::chance::random::mix;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::hot::bits::ones;
use meeplesim_core::hot::index::below;
use meeplesim_core::{MAX_PLAYERS, Seat};
use wide::i16x16;

use super::appraisal::Appraisal;
use super::features::Openings;
use super::offers::{Offers, ring_tiles};
use super::outlook::Outlooks;
use crate::CarpeDiem;
use crate::model::cards::{CardNumber, GRID_PLACES, Spots};
use crate::model::goods::Goods;
use crate::model::grid::{ByCell, BySide};
use crate::model::tiles::TurnedTile;
use crate::rules::state::{Hand, Player, State};

/// So many appraisals are kept for each seat. Few decisions make more.
const KEPT: usize = 16;

/// What is large lies on the heap, and only once it is needed, since some agents live for one step.
#[derive(Default)]
pub struct Memo {
    ring: Offers,
    outlooks: Outlooks,
    seats: [Option<Box<Kept>>; MAX_PLAYERS],
}

/// What is kept of one seat.
#[derive(Default)]
struct Kept {
    openings: Openings,
    appraisals: Vec<(Basis, Appraisal)>,
    /// A hash of each one's basis, or 0 for none. It is never 0 itself.
    hashes: [i16; KEPT],
    /// The place of the one that was made last.
    latest: usize,
}

impl Kept {
    /// Makes room for another, in the place of the oldest, and returns that place.
    #[inline(always)]
    fn add(&mut self, basis: Basis, hash: i16) -> usize {
        if self.appraisals.len() == KEPT {
            self.latest = (self.latest + 1) % KEPT;
            self.appraisals[self.latest].0 = basis;
        } else {
            self.latest = self.appraisals.len();
            self.appraisals.reserve_exact(KEPT - self.latest);
            self.appraisals.push((basis, Appraisal::default()));
        }
        self.hashes[self.latest] = hash;
        self.latest
    }
}

/// It need only tell apart the positions of one decision.
#[inline(always)]
fn hash_of(player: &Player, spots: Spots) -> i16 {
    let tiles = u64::from(player.district.sum_of_tiles);
    let cells = player.district.occupied.bits() ^ tiles.rotate_right(9);
    let goods = u64::from_le_bytes(player.goods);
    let all = cells ^ goods.rotate_left(29) ^ spots.bits().rotate_left(13);
    mix(all) as i16 | 1
}

/// All that an appraisal follows from, beside the ring.
struct Basis {
    spots: Spots,
    goods: Goods,
    tiles: ByCell<TurnedTile>,
    hand: Hand,
    grid: [CardNumber; GRID_PLACES],
    frame_parts: BySide<u8>,
    board: u8,
    phase: u8,
}

impl Basis {
    #[inline(always)]
    fn of(state: &State, player: &Player, spots: Spots) -> Self {
        Self {
            spots,
            goods: player.goods,
            tiles: player.district.tiles,
            hand: player.fountain_cards,
            grid: state.grid,
            frame_parts: player.frame_parts,
            board: player.board,
            phase: state.phase,
        }
    }

    /// Whether it equals `Self::of` these. Comparing in place takes no copy, and a single branch.
    #[inline(always)]
    fn is_that_of(&self, state: &State, player: &Player, allowed: Spots) -> bool {
        let Self { spots, goods, tiles, hand, grid, frame_parts, board, phase } = self;
        let pairs = tiles.iter().zip(&player.district.tiles);
        let has_same_tiles = pairs.fold(true, |same, (old, new)| same & (old == new));
        has_same_tiles
            & (*spots == allowed)
            & (*goods == player.goods)
            & (*hand == player.fountain_cards)
            & (*grid == state.grid)
            & (*frame_parts == player.frame_parts)
            & (*board == player.board)
            & (*phase == state.phase)
    }
}

impl Memo {
    /// One seat's appraisal in this position.
    // It is not inlined, since there are several callers and it is long.
    pub fn appraisal(
        &mut self,
        game: &CarpeDiem,
        state: &State,
        seat: Seat,
        cpu: impl Cpu,
    ) -> &Appraisal {
        let seat = below(MAX_PLAYERS, seat);
        cpu.enabled(
            #[inline(always)]
            move || self.find_or_make(game, state, seat),
        )
    }

    #[inline(always)]
    fn find_or_make(&mut self, game: &CarpeDiem, state: &State, seat: Seat) -> &Appraisal {
        if self.ring.update(game, ring_tiles(state)) {
            for kept in self.seats.iter_mut().flatten() {
                kept.hashes = [0; _];
                kept.openings.forget_fits();
            }
        }
        let player = &state.players[seat];
        let kept = self.seats[seat].get_or_insert_default();
        let spots = game.spots_allowed(state, seat);
        let hash = hash_of(player, spots);
        // A card that is not plain may go by anything, even by what the opponents have.
        if !game.worths.has_extended_cards {
            let alike = i16x16::new(kept.hashes).simd_eq(i16x16::splat(hash)).to_bitmask();
            for place in ones(alike) {
                if kept.appraisals[place].0.is_that_of(state, player, spots) {
                    return &kept.appraisals[place].1;
                }
            }
        }
        let place = kept.add(Basis::of(state, player, spots), hash);
        let outlook = self.outlooks.of(game, state, seat, spots);
        kept.openings.update(game, &player.district, &self.ring);
        let (_, appraisal) = &mut kept.appraisals[place];
        appraisal.renew(game, state, player, outlook, &kept.openings, &self.ring);
        appraisal
    }
}
