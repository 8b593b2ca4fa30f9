//! A player's district: edge matching on bitboards, and finding completed features.

use arrayvec::ArrayVec;
use meeplesim_core::bits::{all_if, has, ones};

use crate::grid::{Cells, Lines, around, lines_cutting, neighbour, opposite, shifted};
use crate::kinds::{
    ANY_DWELLING, ANY_LANDSCAPE, CHIMNEYS, DWELLINGS, GRASS, KINDS, Kind, LANDSCAPES, SIDE_KINDS,
    VILLA,
};
use crate::rules::{CarpeDiem, Face};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct District {
    /// By cell: tile * 4 + rotation, or 0.
    pub placed: [u16; 64],

    // The rest follows from the tiles, and is kept so that moves and points are quick to find.
    /// By kind and side: the cells whose neighbour on that side shows that kind.
    facing: [[Cells; 4]; SIDE_KINDS],
    pub occupied: Cells,
    /// Where the next tile may go, if it matches.
    pub frontier: Cells,
    /// By [`crate::kinds::OWNABLE`].
    pub owned: [u8; 16],
    /// By kind: the lines that cut a completed feature.
    pub lines_cut: [Lines; KINDS.len()],
    pub villa_points: i32,
}

/// A completed feature.
#[derive(Clone, Copy)]
pub struct Feature {
    pub kind: Kind,
    pub cells: Cells,
    /// By side: the cells on which that side belongs to it.
    pub sides: [Cells; 4],
    chimneys: usize,
}

impl Feature {
    #[inline(always)]
    pub fn building(kind: Kind, cell: usize) -> Self {
        Self { kind, cells: 1 << cell, sides: [0; 4], chimneys: 0 }
    }
}

impl District {
    pub const NONE: Self = Self {
        placed: [0; 64],
        facing: [[0; 4]; SIDE_KINDS],
        occupied: 0,
        frontier: 0,
        owned: [0; 16],
        lines_cut: [0; KINDS.len()],
        villa_points: 0,
    };

    /// Lays out a board. The frame counts as grass, and the first tile goes on the shovel (ruling 8).
    #[inline(always)]
    pub fn begin(&mut self, rules: &CarpeDiem, board: u8) {
        self.facing[GRASS] = std::array::from_fn(|side| shifted(!rules.inside, opposite(side)));
        self.frontier = rules.boards[usize::from(board)].facts.shovel;
    }

    /// By rotation: the cells on which a tile may go.
    #[inline(always)]
    pub fn placements(&self, rules: &CarpeDiem, tile: u8) -> [Cells; 4] {
        let face = rules.face(u16::from(tile) * 4);
        let vacant = rules.inside & !self.occupied;
        let free: [Cells; 4] = std::array::from_fn(|side| shifted(vacant, opposite(side)));
        let mut cells = std::array::from_fn(|rotation| {
            self.frontier & all_if(rotation < face.rotations.into())
        });
        for (side, kind) in face.kinds.into_iter().enumerate() {
            let facing = &self.facing[usize::from(kind).min(SIDE_KINDS - 1)];
            for (rotation, cells) in cells.iter_mut().enumerate() {
                let turned = (side + rotation) % 4;
                *cells &= facing[turned] | free[turned];
            }
        }
        cells
    }

    /// Puts a tile down, unchecked. It completes nothing yet.
    #[inline(always)]
    pub fn put(&mut self, rules: &CarpeDiem, cell: usize, placed: u16) {
        let (face, bit) = (rules.face(placed), 1 << cell);
        self.placed[cell % 64] = placed;
        for (side, kind) in face.kinds.into_iter().enumerate() {
            self.facing[usize::from(kind).min(SIDE_KINDS - 1)][opposite(side)] |=
                shifted(bit, side);
        }
        self.occupied |= bit;
        self.frontier = around(self.occupied) & rules.inside & !self.occupied;
        self.owned[CHIMNEYS] += face.all_chimneys;
    }

    /// The sides of this tile's features that touch a tile, as a set.
    #[inline(always)]
    pub fn joined_sides(&self, face: &Face, cell: usize) -> u8 {
        let touching = (0..4)
            .fold(0, |set, side| set | u8::from(has(self.occupied, neighbour(cell, side))) << side);
        touching & face.feature_sides
    }

    /// The completed features that have a side on this cell.
    #[inline(always)]
    pub fn completed_at(&self, rules: &CarpeDiem, cell: usize) -> ArrayVec<Feature, 4> {
        let face = rules.face(self.placed[cell % 64]);
        let joined = self.joined_sides(face, cell);
        let (mut features, mut rest) = (ArrayVec::new(), joined);
        while rest != 0 {
            let side = rest.trailing_zeros() as usize % 4;
            rest &= !face.links[side];
            if face.links[side] & !joined == 0
                && let Some(feature) = self.follow(rules, cell, side)
            {
                // It can come back to this tile by a side that the tile itself keeps apart.
                rest &= (0..4)
                    .fold(0, |set, side| set | u8::from(!has(feature.sides[side], cell)) << side);
                features.push(feature);
            }
        }
        features
    }

    /// The feature with this side, unless one of its sides is open.
    #[inline(always)]
    fn follow(&self, rules: &CarpeDiem, cell: usize, side: usize) -> Option<Feature> {
        let kind = rules.face(self.placed[cell % 64]).kinds[side].into();
        let mut feature = Feature { kind, cells: 0, sides: [0; 4], chimneys: 0 };
        // Each side of each cell is reached at most once from its neighbour.
        let mut waiting = ArrayVec::<(u8, u8), 145>::new();
        waiting.push((cell as u8, side as u8));
        while let Some((cell, entry)) = waiting.pop() {
            let (cell, entry) = (usize::from(cell) % 64, usize::from(entry) % 4);
            if has(feature.sides[entry], cell) {
                continue;
            }
            let face = rules.face(self.placed[cell]);
            feature.cells |= 1 << cell;
            feature.chimneys += usize::from(face.chimneys[entry]);
            for side in ones(face.links[entry]).map(|side| side % 4) {
                let next = neighbour(cell, side);
                if !has(self.occupied, next) {
                    return None;
                }
                feature.sides[side] |= 1 << cell;
                if !has(feature.sides[opposite(side)], next) {
                    waiting.push((next as u8, opposite(side) as u8));
                }
            }
        }
        Some(feature)
    }

    /// Counts a completed feature for cards, goals and villa points.
    #[inline(always)]
    pub fn count(&mut self, rules: &CarpeDiem, feature: &Feature) {
        let kind = feature.kind;
        self.owned[kind % 16] += 1;
        self.owned[ANY_LANDSCAPE] += u8::from(LANDSCAPES.contains(&kind));
        self.owned[ANY_DWELLING] += u8::from(DWELLINGS.contains(&kind));
        self.lines_cut[kind] |= lines_cutting(feature.cells, &feature.sides);
        if kind == VILLA {
            self.villa_points +=
                rules.villa_points[feature.chimneys.min(rules.villa_points.len() - 1)];
        }
    }

    /// The sides of this kind that still wait for a neighbour.
    pub fn open_sides(&self, rules: &CarpeDiem, kind: Kind) -> u32 {
        self.facing[kind]
            .iter()
            .map(|cells| (cells & rules.inside & !self.occupied).count_ones())
            .sum()
    }
}
