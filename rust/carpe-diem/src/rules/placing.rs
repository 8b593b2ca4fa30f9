//! Placing a tile in a district, by matching its edges, or storing it.
//!
//! A district never compares a tile with one neighbour after another. It keeps, for each kind and
//! side, the set of cells whose neighbour on that side shows that kind. Edge matching is then an
//! intersection of four sets, which tests every cell at once.

use std::hash::{Hash, Hasher};

use meeplesim_core::cpu::Cpu;
use meeplesim_core::hot::index::below;

use super::features::Feature;
use super::state::{Due, Player, State};
use crate::CarpeDiem;
use crate::model::boards::Lines;
use crate::model::grid::{ByCell, ByRotation, BySide, Cell, Cells, Side, by_side};
use crate::model::kinds::{ByKind, CHIMNEYS, FOUNTAIN, GRASS, NEW_BUILDINGS, Owned, SIDE_KINDS};
use crate::model::steps::{Placement, Placements};
use crate::model::tiles::{Face, NO_TILE, TileNumber, TurnedTile};

/// One player's board, and the tiles on it. The alignment lets four sets load as one vector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct District {
    pub tiles: ByCell<TurnedTile>,

    // All the rest follows from the tiles. These fields make the legal placements quick to find.
    /// By kind and side: the cells whose neighbour on that side shows them that kind.
    pub facing: [BySide<Cells>; SIDE_KINDS],
    /// By side: the cells with neither a tile nor the frame on that side, so that any kind matches.
    pub facing_nothing: BySide<Cells>,
    /// The board's cells that are not blocked, and those of them that hold a tile.
    pub cells: Cells,
    pub occupied: Cells,
    /// The cells on which the next tile may go, if its edges match.
    pub frontier: Cells,
    /// It tells most districts apart at a glance.
    pub sum_of_tiles: u16,

    // These fields sum up the completed features, which `features.rs` finds.
    /// By side: the cells on which that side belongs to a completed feature.
    pub sealed: BySide<Cells>,
    /// The completed features of the printed kinds, and the chimneys of all villas.
    pub owned: Owned,
    pub new_buildings: [u8; NEW_BUILDINGS.end - NEW_BUILDINGS.start],
    /// The lines that cut a completed feature of each kind.
    pub lines_cut: ByKind<Lines>,
    pub villa_points: i32,
    /// The chimneys of the completed villas, and the most on one of them.
    pub closed_chimneys: u8,
    pub largest_villa: u8,
}

/// The other fields follow from the tiles and the player's board, so a key can leave them out.
impl Hash for District {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // An array of bare integers is hashed in one piece, and not item by item.
        self.tiles.map(|tile| tile.number() as u16).hash(hasher);
    }
}

impl CarpeDiem {
    /// What the player to move can do with the tile in hand. Storing it is always allowed.
    #[inline(always)]
    pub(super) fn placements_or_storing(&self, state: &State, cpu: impl Cpu) -> Placements {
        let mut placements = state.player().district.matching_placements(self, state.held, cpu);
        let Placement { rotation, cell } = Placement::STORE;
        placements[rotation.quarter_turns()] |= cell.alone();
        placements
    }

    #[inline(always)]
    pub(super) fn store(&self, state: &mut State) {
        state.store_held_tile();
        self.continue_turn(state);
    }

    /// Places the tile in hand, and gives the player all that it earns.
    #[inline(always)]
    pub(super) fn place(&self, state: &mut State, Placement { rotation, cell }: Placement) {
        let tile = TurnedTile::new(state.held, rotation);
        let face = self.face(tile);
        state.held = NO_TILE;
        state.player_mut().district.put(self, cell, tile);
        self.cover_banderole(state, cell);
        if let Some(kind) = face.building() {
            // A building is complete as soon as it is placed.
            self.complete(state, &Feature::building(kind, cell));
            if kind == FOUNTAIN && self.draw_fountain_cards(state) {
                state.due = Due::Return;
                return;
            }
        } else {
            self.complete_features_at(state, face, cell);
        }
        self.continue_turn(state);
    }

    /// Covering a banderole moves the player's disc one space along the track.
    #[inline(always)]
    fn cover_banderole(&self, state: &mut State, cell: Cell) {
        if cell.is_in(self.board(state.player().board).banderoles) {
            self.advance_disc(state, state.seat(), 1);
        }
    }

    #[inline(always)]
    pub(crate) fn uncovered_banderoles(&self, player: &Player) -> Cells {
        self.board(player.board).banderoles.without(player.district.occupied)
    }
}

impl State {
    /// A stored tile is out of the game for good, and counts among the leftovers.
    #[inline(always)]
    pub(super) fn store_held_tile(&mut self) {
        self.held = NO_TILE;
        self.player_mut().stored += 1;
    }
}

impl District {
    /// A district without a board.
    pub const EMPTY: Self = Self {
        tiles: [TurnedTile::NONE; _],
        facing: [[Cells::EMPTY; _]; _],
        facing_nothing: [Cells::EMPTY; _],
        cells: Cells::EMPTY,
        occupied: Cells::EMPTY,
        frontier: Cells::EMPTY,
        sum_of_tiles: 0,
        sealed: [Cells::EMPTY; _],
        owned: [0; _],
        new_buildings: [0; _],
        lines_cut: [Lines::EMPTY; _],
        villa_points: 0,
        closed_chimneys: 0,
        largest_villa: 0,
    };

    /// Begins a district on this board. The frame counts as grass, and so do blocked cells.
    ///
    /// Ruling 8: the shovel is the whole frontier until a tile lies on it, however many tiles the
    /// player stores first.
    #[inline(always)]
    pub fn lay_out_board(&mut self, game: &CarpeDiem, board: u8) {
        self.cells = game.board(board).cells;
        // A set of cells has room for a border all round the board, and that border is the frame.
        let frame = !self.cells;
        // `frame.seen_from(side)` is the cells that have the frame next to them on that side.
        self.facing[GRASS] = by_side(|side| frame.seen_from(side));
        self.facing_nothing = by_side(|side| !frame.seen_from(side));
        self.frontier = game.board(board).shovel;
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> Cells {
        self.cells.without(self.occupied)
    }

    /// Edge matching: for each rotation, the cells of the frontier on which this tile fits.
    ///
    /// Every side of the tile must match the side that it touches. A side that shows `kind` and
    /// points in `direction` matches on the cells `facing[kind][direction]`, and also on
    /// `facing_nothing[direction]`. So the whole rule is:
    ///
    /// ```text
    /// for each rotation:
    ///     cells = frontier
    ///     for each side of the tile:
    ///         direction = side.turned(rotation)
    ///         cells &= facing[kind of that side][direction] | facing_nothing[direction]
    /// ```
    ///
    /// [`Cpu::and_rotated`] is exactly that double loop, with the four rotations in one vector.
    #[inline(always)]
    pub fn matching_placements(
        &self,
        game: &CarpeDiem,
        tile: TileNumber,
        cpu: impl Cpu,
    ) -> Placements {
        let face = game.face(TurnedTile::unturned(tile));
        let candidates = in_distinct_rotations(face, self.frontier);
        let facing_each_side = by_side(|side| words(self.facing[face.kind(side)]));
        let fitting =
            cpu.and_rotated(words(candidates), facing_each_side, words(self.facing_nothing));
        fitting.map(Cells::from_bits)
    }

    /// Puts a tile on a cell where it matches, and updates what the neighbouring cells face.
    /// The caller then looks for completed features.
    #[inline(always)]
    pub fn put(&mut self, game: &CarpeDiem, cell: Cell, tile: TurnedTile) {
        let face = game.face(tile);
        let seeing_it_on = &NEIGHBOUR_THAT_SEES[cell];
        self.tiles[cell] = tile;
        self.sum_of_tiles = self.sum_of_tiles.wrapping_add(tile.bits());
        for side in Side::ALL {
            // The tile's north side is seen by a neighbour on that neighbour's south, and so on.
            let their_side = side.opposite();
            self.facing[face.kind(side)][their_side] |= seeing_it_on[their_side];
        }
        self.facing_nothing = by_side(|side| self.facing_nothing[side].without(seeing_it_on[side]));
        self.occupied |= cell.alone();
        self.extend_frontier(cell);
        // Chimneys count for scoring cards whether or not their villa is ever completed.
        self.owned[CHIMNEYS] += face.all_chimneys;
    }

    /// Every tile after the first goes on an empty cell that shares a side with a placed tile.
    #[inline(always)]
    fn extend_frontier(&mut self, placed: Cell) {
        let reached = (self.frontier | placed.neighbours()) & self.cells;
        self.frontier = reached.without(self.occupied);
    }
}

/// These cells in each rotation that a player is offered, and no cell in the others.
///
/// Ruling 11: any rotation is allowed, but those that look the same are one move. A tile that looks
/// the same after a half turn is offered in its first two rotations, and a building in its first.
#[inline(always)]
fn in_distinct_rotations(face: &Face, cells: Cells) -> Placements {
    // The index is the number of distinct rotations. Eight rows spare the bounds check.
    const MASKS: [ByRotation<Cells>; 8] = {
        let mut masks = [[Cells::EMPTY; _]; _];
        masks[1] = [Cells::ALL, Cells::EMPTY, Cells::EMPTY, Cells::EMPTY];
        masks[2] = [Cells::ALL, Cells::ALL, Cells::EMPTY, Cells::EMPTY];
        masks[4] = [Cells::ALL; _];
        // Only the benchmark matches "no tile", whose blank face says 0.
        masks[0] = masks[4];
        masks
    };
    MASKS[below(MASKS.len(), face.distinct_rotations.into())].map(|mask| mask & cells)
}

/// Four sets as the bare words that a vector holds.
#[inline(always)]
fn words(sets: [Cells; 4]) -> [u64; 4] {
    sets.map(Cells::bits)
}

/// By cell and side: the one neighbour that has this cell on that side.
/// A table lets [`District::put`] load all four as a vector.
static NEIGHBOUR_THAT_SEES: ByCell<BySide<Cells>> = {
    let mut table: ByCell<BySide<Cells>> = [[Cells::EMPTY; _]; _];
    let mut cell = 0;
    while cell < table.len() {
        let mut side = 0;
        while side < Side::ALL.len() {
            table[cell][side] = Cells::only(cell).seen_from(Side::new(side));
            side += 1;
        }
        cell += 1;
    }
    table
};
