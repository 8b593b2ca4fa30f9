//! A player's district: edge matching on bitboards, and finding completed features.

use arrayvec::ArrayVec;
use meeplesim_core::bits::{all_if, has, ones};
use meeplesim_core::cpu::Cpu;

use crate::grid::{Cells, Lines, around, lines_cutting, neighbour, opposite, shifted};
use crate::kinds::{
    ANY_DWELLING, ANY_LANDSCAPE, CHIMNEYS, DWELLINGS, GRASS, KINDS, Kind, LANDSCAPES, SIDE_KINDS,
    VILLA,
};
use crate::rules::{CarpeDiem, Face};

/// By a tile's number of distinct rotations: all cells for each of those, and none for the rest.
const DISTINCT: [[Cells; 4]; 8] = {
    let mut table = [[Cells::MAX; 4]; 8];
    (table[1], table[2]) = ([Cells::MAX, 0, 0, 0], [Cells::MAX, Cells::MAX, 0, 0]);
    table
};

/// By cell and side: the neighbour that has this cell on that side.
static FACING: [[Cells; 4]; 64] = {
    let (mut table, mut entry) = ([[0; 4]; 64], 0);
    while entry < 256 {
        table[entry / 4][entry % 4] = shifted(1 << (entry / 4), opposite(entry % 4));
        entry += 1;
    }
    table
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct District {
    /// By cell: tile * 4 + rotation, or 0.
    pub placed: [u16; 64],

    // The rest follows from the tiles, and is kept so that moves and points are quick to find.
    /// By kind and side: the cells whose neighbour on that side shows that kind.
    pub facing: [[Cells; 4]; SIDE_KINDS],
    /// By side: the cells on which that side belongs to a completed feature.
    pub sealed: [Cells; 4],
    /// By side: the cells that have an empty cell there, so that any kind will do.
    free: [Cells; 4],
    pub occupied: Cells,
    /// Where the next tile may go, if it matches.
    pub frontier: Cells,
    /// By [`crate::kinds::OWNABLE`].
    pub owned: [u8; 16],
    /// By kind: the lines that cut a completed feature.
    pub lines_cut: [Lines; KINDS.len()],
    pub villa_points: i32,
    /// Those on completed villas.
    pub closed_chimneys: u8,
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
        free: [0; 4],
        occupied: 0,
        frontier: 0,
        owned: [0; 16],
        lines_cut: [0; KINDS.len()],
        villa_points: 0,
        sealed: [0; 4],
        closed_chimneys: 0,
    };

    /// Lays out a board. The frame counts as grass, and the first tile goes on the shovel (ruling 8).
    #[inline(always)]
    pub fn begin(&mut self, rules: &CarpeDiem, board: u8) {
        self.facing[GRASS] = std::array::from_fn(|side| shifted(!rules.inside, opposite(side)));
        self.free = self.facing[GRASS].map(|framed| !framed);
        self.frontier = rules.boards[usize::from(board)].facts.shovel;
    }

    /// By rotation: the cells on which a tile may go.
    #[inline(always)]
    pub fn placements(&self, rules: &CarpeDiem, tile: u8, cpu: impl Cpu) -> [Cells; 4] {
        let face = rules.face(u16::from(tile) * 4);
        let facing = |side: usize| &self.facing[face.kinds[side] as usize];
        let cells =
            DISTINCT[usize::from(face.rotations) % 8].map(|distinct| distinct & self.frontier);
        cpu.and_rotated(cells, [facing(0), facing(1), facing(2), facing(3)], &self.free)
    }

    /// Puts a tile down, unchecked. It completes nothing yet.
    #[inline(always)]
    pub fn put(&mut self, rules: &CarpeDiem, cell: usize, placed: u16) {
        let (face, facing_it) = (rules.face(placed), &FACING[cell % 64]);
        self.placed[cell % 64] = placed;
        for (side, kind) in face.kinds.into_iter().enumerate() {
            self.facing[usize::from(kind)][opposite(side)] |= facing_it[opposite(side)];
        }
        self.free = std::array::from_fn(|side| self.free[side] & !facing_it[side]);
        self.occupied |= 1 << cell;
        self.frontier =
            (self.frontier | around(1).rotate_left(cell as u32)) & rules.inside & !self.occupied;
        self.owned[CHIMNEYS] += face.all_chimneys;
    }

    /// The sides of this tile's features that touch a tile, as a set.
    #[inline(always)]
    pub fn joined_sides(&self, face: &Face, cell: usize) -> u8 {
        // With the cell at bit 8, its neighbours are bits 0, 9, 16 and 7.
        let near = self.occupied >> (cell - 8);
        let touching = (near & 1 | near >> 8 & 2 | near >> 14 & 4 | near >> 4 & 8) as u8;
        touching & face.feature_sides
    }

    /// The next completed feature on this cell. `rest` begins as its joined sides, and loses those
    /// that have been looked at.
    #[inline(always)]
    pub fn next_completed(&self, rules: &CarpeDiem, cell: usize, rest: &mut u8) -> Option<Feature> {
        let face = rules.face(self.placed[cell % 64]);
        while *rest != 0 {
            let side = rest.trailing_zeros() as usize % 4;
            let all_joined = face.links[side] & !*rest == 0;
            *rest &= !face.links[side];
            if all_joined && let Some(feature) = self.follow(rules, cell, side) {
                // It can come back to this tile by a side that the tile itself keeps apart.
                if *rest != 0 {
                    *rest &= (0..4).fold(0, |set, side| {
                        set | u8::from(!has(feature.sides[side], cell)) << side
                    });
                }
                return Some(feature);
            }
        }
        None
    }

    /// The feature with this side, unless one of its sides is open. This side itself is joined.
    #[inline(always)]
    fn follow(&self, rules: &CarpeDiem, cell: usize, side: usize) -> Option<Feature> {
        let (next, back) = (neighbour(cell, side), opposite(side));
        let (face, next_face) = (rules.face(self.placed[cell % 64]), rules.face(self.placed[next]));
        // Two ends that meet: every printed dwelling, and most other features.
        if (face.links[side] == 1 << side) & (next_face.links[back] == 1 << back) {
            // Masks instead of indexed writes, which the vector reads that follow would wait for.
            let sides = std::array::from_fn(|each| {
                1 << cell & all_if(each == side) | 1 << next & all_if(each == back)
            });
            let chimneys = (face.chimneys[side] + next_face.chimneys[back]).into();
            return Some(Feature {
                kind: face.kinds[side].into(),
                cells: 1 << cell | 1 << next,
                sides,
                chimneys,
            });
        }
        let kind = face.kinds[side].into();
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
        self.sealed = std::array::from_fn(|side| self.sealed[side] | feature.sides[side]);
        if kind == VILLA {
            self.closed_chimneys += feature.chimneys as u8;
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
