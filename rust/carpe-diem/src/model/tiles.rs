//! Tiles, and what they show in each rotation.

use meeplesim_core::hot::index::below;

use super::counts::Condition;
use super::goods::{Goods, RewardRule};
use super::grid::{BySide, Rotation, Side, Sides};
use super::kinds::{GRASS, Kind};

/// The back of a tile, light or dark: an index into [`BACKS`].
pub type Back = usize;
pub type ByBack<T> = [T; BACKS.len()];

pub const BACKS: [&str; 2] = ["light", "dark"];
pub const LIGHT: Back = 0;
pub const DARK: Back = 1;
/// The pack's section for the tiles of each back.
pub const TILE_SECTIONS: ByBack<&str> = ["light_tiles", "dark_tiles"];
/// The most tiles that a pack can have, counting copies.
pub const MAX_TILES: ByBack<usize> = [160, 96];

/// A tile's number in pack order, from 1. All copies of a tile share it.
pub type TileNumber = u8;
pub const NO_TILE: TileNumber = 0;
pub const TILE_NUMBERS: usize = 1 << TileNumber::BITS;
pub type ByTile<T> = [T; TILE_NUMBERS];

#[derive(Default)]
pub struct Tile {
    pub back: Back,
    /// The face as the pack lists it, unturned.
    pub face: Face,
    pub terms: Option<Box<TileTerms>>,
}

/// What placing a tile asks and gives, beyond what its face shows. No printed tile has any.
pub struct TileTerms {
    pub requires: Condition,
    pub cost: Goods,
    pub reward: RewardRule,
}

/// A tile and its rotation, as the one number under which tables keep its [`Face`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurnedTile(u16);

impl TurnedTile {
    pub const NONE: Self = Self::unturned(NO_TILE);
    /// Every [`Self::number`] is below this.
    pub const COUNT: usize = TILE_NUMBERS * Rotation::COUNT;

    #[inline(always)]
    pub const fn new(tile: TileNumber, rotation: Rotation) -> Self {
        Self(tile as u16 * Rotation::COUNT as u16 + rotation.quarter_turns() as u16)
    }

    #[inline(always)]
    pub const fn unturned(tile: TileNumber) -> Self {
        Self::new(tile, Rotation::UNTURNED)
    }

    #[inline(always)]
    pub const fn number(self) -> usize {
        below(Self::COUNT, self.0 as usize)
    }

    /// The same, for a vector.
    #[inline(always)]
    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn tile(self) -> TileNumber {
        (self.number() / Rotation::COUNT) as TileNumber
    }

    pub const fn rotation(self) -> Rotation {
        Rotation::new(self.number() % Rotation::COUNT)
    }
}

/// The face of each [`TurnedTile`], by its number.
pub type Faces = [Face; TurnedTile::COUNT];

/// What a tile shows in one rotation. Kinds are kept as bytes, so that a face fills one vector.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(16))]
pub struct Face {
    pub kinds: BySide<u8>,
    /// For each side: all the sides that belong to its feature, itself included. Grass has none.
    pub links: BySide<Sides>,
    /// For each side: the chimneys that its feature has on this tile.
    pub chimneys: BySide<u8>,
    pub all_chimneys: u8,
    /// The kind of the tile's building, or grass if it has none.
    pub building_kind: u8,
    /// How many rotations look different: 1, 2 or 4.
    pub distinct_rotations: u8,
    /// The sides that are not grass.
    pub feature_sides: Sides,
}

impl Face {
    #[inline(always)]
    pub fn kind(&self, side: Side) -> Kind {
        self.kinds[side].into()
    }

    #[inline(always)]
    pub fn building(&self) -> Option<Kind> {
        Some(self.building_kind.into()).filter(|&kind| kind != GRASS)
    }

    /// Whether it has a feature of this kind, on a side or as its building.
    pub fn shows(&self, kind: Kind) -> bool {
        self.kinds.contains(&(kind as u8)) || self.building() == Some(kind)
    }

    /// Whether the feature on this side ends on this tile, and goes on through no other side.
    #[inline(always)]
    pub fn is_end(&self, side: Side) -> bool {
        self.links[side] == side.alone()
    }

    /// The first side of each feature that has sides, clockwise from the north.
    pub fn features(&self) -> impl Iterator<Item = Side> {
        Side::ALL.into_iter().filter(|&side| self.links[side].members().next() == Some(side))
    }

    /// This face after a quarter turn clockwise.
    pub fn turned(mut self) -> Self {
        self.kinds.rotate_right(1);
        self.chimneys.rotate_right(1);
        self.links.rotate_right(1);
        self.links = self.links.map(Sides::turned);
        self.feature_sides = self.feature_sides.turned();
        self
    }
}
