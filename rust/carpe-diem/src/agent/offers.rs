//! The tiles on the ring, laid out so that all of them are tried at once.

use meeplesim_core::hot::bits::all_if;

use crate::CarpeDiem;
use crate::model::grid::{BySide, Cell, Side, by_side};
use crate::model::kinds::{ByKind, GRASS, SIDE_KINDS};
use crate::model::places::RingPlaces;
use crate::model::tiles::{NO_TILE, TurnedTile};
use crate::rules::placing::District;
use crate::rules::state::State;

/// What an empty cell faces on a side with neither a tile nor the frame.
const NOTHING: usize = SIDE_KINDS;

/// A tile counts with at most this many chimneys, so that their worth fits a byte.
const MOST_CHIMNEYS: u8 = 6;

/// A byte for each place. A *mask* has all ones or zero in each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Bytes(pub [u8; RingPlaces::CAPACITY]);

impl Bytes {
    pub const ALL: Self = Self([u8::MAX; _]);

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for place in 0..RingPlaces::CAPACITY {
            self.0[place] = combine(self.0[place], other.0[place]);
        }
        self
    }

    #[inline(always)]
    pub fn splat(byte: u8) -> Self {
        Self([byte; _])
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        self.zip(other, |left, right| left & right)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, u8::saturating_add)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, u8::saturating_sub)
    }

    /// Each product must fit a byte.
    #[inline(always)]
    pub fn times(self, factor: u8) -> Self {
        self.zip(Self::splat(factor), u8::wrapping_mul)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, u8::max)
    }

    /// The mask of the places that are not zero.
    #[inline(always)]
    pub fn nonzero(self) -> Self {
        self.zip(self, |byte, _| if byte == 0 { 0 } else { u8::MAX })
    }

    /// The places whose byte is at least this.
    #[inline(always)]
    pub fn at_least(self, least: u8) -> RingPlaces {
        self.zip(self, |byte, _| if byte >= least { u8::MAX } else { 0 }).places()
    }

    /// The places of a mask.
    #[inline(always)]
    pub fn places(self) -> RingPlaces {
        let (halves, _) = self.0.as_chunks();
        let half = |half: usize| wide::u8x16::new(halves[half]).to_bitmask();
        RingPlaces::from_bits(half(0) | half(1) << 16)
    }
}

/// Masks that say what some tiles show.
#[derive(Default)]
pub struct Offers {
    /// The tiles that the masks are for.
    tiles: Bytes,
    /// By what a cell faces, and by a side of the unturned tile: the tiles that match there.
    matching: [BySide<Bytes>; NOTHING + 1],
    /// By side: the tiles whose feature on that side ends on them.
    ending: BySide<Bytes>,
    /// By kind: the tiles that show it.
    pub showing: ByKind<Bytes>,
    pub chimneys: Bytes,
    /// What each tile's own reward is worth, beyond its cost.
    pub own_rewards: Bytes,
    /// The features that each tile has on its sides, and its sides beyond the first of each.
    pub features: Bytes,
    pub further_sides: Bytes,
}

/// How the tiles fit one cell, in the best of their rotations.
#[derive(Clone, Copy, Default)]
pub struct Fit {
    /// The mask of those that fit.
    pub fitting: Bytes,
    /// The mask of those that fit, and close every side that the cell faces.
    pub closing: Bytes,
}

impl Offers {
    /// Makes the masks hold for these tiles, and returns whether they had to change.
    ///
    /// A tile that has been taken stays in the masks, so the caller must leave empty places out.
    #[inline(always)]
    pub fn update(&mut self, game: &CarpeDiem, tiles: Bytes) -> bool {
        let is_stale = self.tiles.and(tiles.nonzero()) != tiles;
        if is_stale {
            *self = Self::new(game, tiles);
        }
        is_stale
    }

    #[cold]
    fn new(game: &CarpeDiem, tiles: Bytes) -> Self {
        let mut offers = Self { tiles, ..Self::default() };
        offers.matching[NOTHING] = [Bytes::ALL; 4];
        for (place, &tile) in tiles.0.iter().enumerate().filter(|&(_, &tile)| tile != NO_TILE) {
            let face = game.face(TurnedTile::unturned(tile));
            for side in Side::ALL {
                offers.matching[face.kind(side)][side].0[place] = u8::MAX;
                offers.ending[side].0[place] = if face.is_end(side) { u8::MAX } else { 0 };
                offers.showing[face.kind(side)].0[place] = u8::MAX;
            }
            offers.showing[usize::from(face.building_kind)].0[place] = u8::MAX;
            offers.chimneys.0[place] = face.all_chimneys.min(MOST_CHIMNEYS);
            if let Some(terms) = &game.tiles[usize::from(tile)].data.terms {
                offers.own_rewards.0[place] = game.worths.of_tile(terms).max(0) as u8;
            }
            offers.features.0[place] = face.features().count() as u8;
            offers.further_sides.0[place] =
                face.feature_sides.len() as u8 - offers.features.0[place];
        }
        offers
    }

    /// Tries all tiles on a cell, given what it is [`faced_by`].
    #[inline(always)]
    pub fn fit(&self, faced: BySide<u8>) -> Fit {
        let is_blank = |side: Side| [GRASS, NOTHING].contains(&faced[side].into());
        let matching = by_side(|side| &self.matching[usize::from(faced[side])]);
        let need_not_end = by_side(|side| Bytes::splat(all_if(is_blank(side)) as u8));
        let mut fit = Fit::default();
        for rotation in 0..4 {
            let mut fitting = Bytes::ALL;
            let mut ending = Bytes::ALL;
            for side in 0..4 {
                let own_side = (side + rotation) % 4;
                fitting = fitting.and(matching[side][own_side]);
                ending = ending.and(self.ending[own_side].max(need_not_end[side]));
            }
            fit.fitting = fit.fitting.max(fitting);
            fit.closing = fit.closing.max(fitting.and(ending));
        }
        fit
    }
}

#[inline(always)]
pub fn ring_tiles(state: &State) -> Bytes {
    let mut tiles = Bytes::default();
    tiles.0.copy_from_slice(state.ring.tiles.as_flattened());
    tiles
}

/// The kind that an empty cell faces on each side, or else [`NOTHING`].
#[inline(always)]
pub fn faced_by(game: &CarpeDiem, district: &District, cell: Cell) -> BySide<u8> {
    // An empty cell and the frame both have a blank face, which shows grass.
    const { assert!(GRASS == 0) };
    by_side(|side| {
        let kind = game.face(district.tiles[cell.neighbour(side)]).kinds[side.opposite()];
        kind + NOTHING as u8 * u8::from(cell.is_in(district.facing_nothing[side]))
    })
}
