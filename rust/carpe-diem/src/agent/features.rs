//! Finding a district's unfinished features, and how the ring's tiles fit at their open sides.
//!
//! One position that is judged differs from the last by a tile or two, so only those are looked at.

use std::array::from_fn;

use arrayvec::ArrayVec;
use wide::i16x16;

use super::offers::{Fit, Offers, faced_by};
use crate::CarpeDiem;
use crate::model::boards::Lines;
use crate::model::grid::{ByCell, BySide, Cell, Cells, MAX_BOARD_LENGTH, Side, Sides, by_side};
use crate::model::kinds::{GRASS, Kind};
use crate::model::tiles::TurnedTile;
use crate::rules::features::MAX_ENTRANCES;
use crate::rules::goals::lines_cutting;
use crate::rules::placing::District;

/// Each open side lies on an edge of its own between two cells.
pub const MOST_UNFINISHED: usize = 2 * MAX_BOARD_LENGTH * (MAX_BOARD_LENGTH - 1);

/// What lies open in the district that it last looked at.
pub struct Openings {
    board: Cells,
    tiles: ByCell<TurnedTile>,
    /// Their order depends on the districts before, so nothing may go by it.
    pub features: ArrayVec<Unfinished, MOST_UNFINISHED>,
    /// It holds for every cell that a feature faces.
    pub fits: ByCell<Fit>,
    pub ends: OpenEnds,
    fitted: Cells,
}

impl Default for Openings {
    fn default() -> Self {
        Self {
            board: Cells::EMPTY,
            tiles: [TurnedTile::NONE; _],
            features: ArrayVec::new(),
            fits: [Fit::default(); _],
            ends: OpenEnds([Cells::EMPTY; _]),
            fitted: Cells::EMPTY,
        }
    }
}

impl Openings {
    /// Must follow any change to the ring's tiles.
    pub fn forget_fits(&mut self) {
        self.fitted = Cells::EMPTY;
    }

    #[inline(always)]
    pub fn update(&mut self, game: &CarpeDiem, district: &District, ring: &Offers) {
        let is_other_board = self.board != district.cells;
        let changed = differing(&self.tiles, &district.tiles) | Cells::ALL.when(is_other_board);
        (self.board, self.tiles) = (district.cells, district.tiles);

        let mut ends = OpenEnds::of(district);
        self.ends = ends;
        self.fitted = self.fitted.without(changed | changed.neighbours());
        for cell in ends.wanted().without(self.fitted).members() {
            self.fits[cell] = ring.fit(faced_by(game, district, cell));
        }
        self.fitted |= ends.wanted();

        let mut kept = 0;
        for place in 0..self.features.len() {
            // This takes no branch, which would often be mispredicted.
            let feature = self.features[place];
            let stays = !changed.meets(feature.cells | feature.faced);
            ends.0 = by_side(|side| ends.0[side].without(feature.ends[side].when(stays)));
            self.features[kept] = feature;
            kept += usize::from(stays);
        }
        self.features.truncate(kept);
        while let Some(feature) = ends.take_feature(game, district) {
            self.features.push(feature);
        }
    }
}

/// The cells on which two districts have different tiles.
#[inline(always)]
fn differing(one: &ByCell<TurnedTile>, other: &ByCell<TurnedTile>) -> Cells {
    let mut same = 0;
    for first in (0..Cells::CAPACITY).step_by(16) {
        let vector = |tiles: &ByCell<TurnedTile>| {
            i16x16::new(from_fn(|lane| tiles[first + lane].bits().cast_signed()))
        };
        same |= u64::from(vector(one).simd_eq(vector(other)).to_bitmask()) << first;
    }
    Cells::from_bits(!same)
}

/// A feature that has an open side.
#[derive(Clone, Copy)]
pub struct Unfinished {
    pub kind: Kind,
    pub chimneys: usize,
    /// The cells of its tiles, and the empty cells that it faces.
    pub cells: Cells,
    pub faced: Cells,
    /// The lines that will cut it once it is complete.
    pub lines: Lines,
    /// It tells the features of a district apart, and puts them in an order.
    pub first_end: u8,
    /// By side: the empty cells that have it next to them on that side.
    ends: BySide<Cells>,
}

/// By side: the empty cells that face some feature on that side.
#[derive(Clone, Copy)]
pub struct OpenEnds(BySide<Cells>);

impl OpenEnds {
    #[inline(always)]
    pub fn of(district: &District) -> Self {
        let empty = district.empty_cells();
        let blank = |side: Side| district.facing[GRASS][side] | district.facing_nothing[side];
        Self(by_side(|side| empty.without(blank(side))))
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The cells that face any feature.
    #[inline(always)]
    pub fn wanted(&self) -> Cells {
        let [north, east, south, west] = self.0;
        north | east | south | west
    }

    /// The cells that face features on several sides.
    #[inline(always)]
    pub fn contested(&self) -> Cells {
        let [north, east, south, west] = self.0;
        (north | east) & (south | west) | north & east | south & west
    }

    /// Takes one feature's ends out of these, and returns that feature.
    #[inline(always)]
    fn take_feature(&mut self, game: &CarpeDiem, district: &District) -> Option<Unfinished> {
        let empty_cell = self.wanted().members().next()?;
        let towards = Side::new(Sides::such_that(|side| empty_cell.is_in(self.0[side])).lowest());
        let feature = trace(game, district, empty_cell, towards);
        self.0 = by_side(|side| self.0[side].without(feature.ends[side]));
        Some(feature)
    }
}

/// Follows the feature that an empty cell faces on one side through all its tiles.
#[inline(always)]
fn trace(game: &CarpeDiem, district: &District, empty_cell: Cell, towards: Side) -> Unfinished {
    let (start, open_side) = (empty_cell.neighbour(towards), towards.opposite());
    let kind = game.face(district.tiles[start]).kind(open_side);
    let mut cells = Cells::EMPTY;
    let mut sides = [Cells::EMPTY; 4];
    let mut chimneys = 0;
    let mut entrances = ArrayVec::<(Cell, Side), MAX_ENTRANCES>::new();
    let mut next = Some((start, open_side));
    while let Some((cell, entered)) = next {
        let face = game.face(district.tiles[cell]);
        let links = face.links[entered];
        cells |= cell.alone();
        chimneys += usize::from(face.chimneys[entered]);
        sides = by_side(|side| sides[side] | cell.alone().when(links.contains(side as usize)));
        let onward = links.without(entered.alone()) & cell.sides_touching(district.occupied);
        for side in onward.members() {
            entrances.push((cell.neighbour(side), side.opposite()));
        }
        let mut waiting = std::iter::from_fn(|| entrances.pop());
        next = waiting.find(|&(cell, entered)| !cell.is_in(sides[entered]));
    }
    let ends = by_side(|side| sides[side.opposite()].seen_from(side).without(district.occupied));
    let faced = OpenEnds(ends).wanted();
    // The tiles that close it will add their cells, and their sides that point back at it.
    let lines = lines_cutting(cells | faced, &by_side(|side| sides[side] | ends[side]));
    let first_end = (empty_cell.number() * Side::ALL.len() + towards as usize) as u8;
    Unfinished { kind, chimneys, cells, faced, lines, first_end, ends }
}
