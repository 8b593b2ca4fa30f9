//! A view as numbers. The entries that every pack has come first, and then each component's in pack
//! order, so that adding a component moves none of these. `wide_entries.rs` has the rest.
//!
//! Players are counted from the viewer: `p0` is the viewer and `p1` the opponent.

use std::fmt::Display;

use meeplesim_core::cpu::{Cpu, Portable};
use meeplesim_core::{Bounds, ObservationWriter, Seat, SparseFlags};

use super::flags::Flags;
use crate::CaveVsCave;
use crate::model::goods::PRINTED;
use crate::model::grid::{CAVERN, Edges, Grid, SIDES};
use crate::model::tables::SET_UP;
use crate::rules::cave::Cave;
use crate::rules::state::{Due, State, opponent};
use crate::width::WIDE;

const DUE_NAMES: [(Due, &str); 11] = [
    (Due::Take, "take"),
    (Due::Parts, "parts"),
    (Due::Rooms, "rooms"),
    (Due::Pay, "pay"),
    (Due::Dig, "dig"),
    (Due::Build, "build"),
    (Due::Raze, "raze"),
    (Due::Furnish, "furnish"),
    (Due::Place, "place"),
    (Due::Cavern, "cavern"),
    (Due::Over, "over"),
];

#[inline(always)]
pub fn observe(
    game: &CaveVsCave,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    observe_round_and_turn(game, state, viewer, writer);
    for (player, &seat) in [viewer, opponent(viewer)][..game.players].iter().enumerate() {
        let score = game.score(state, seat);
        writer.put(format_args!("p{player}.score"), score, game.entry_bounds.score);
        observe_goods(game, &state.caves[seat], player, writer);
        observe_cells(game, &state.caves[seat], player, writer);
    }
    writer.sparse_flags(game.flags.len(), &Flags { game, state, viewer });
    if WIDE {
        super::wide_entries::observe(game, state, viewer, writer);
    }
}

#[inline(always)]
pub fn observe_round_and_turn(
    game: &CaveVsCave,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    const ENTRIES: usize = 11 + DUE_NAMES.len();
    let bounds = &game.entry_bounds;
    let rounds = Bounds::between(1, game.rounds.len());
    let all_turns = bounds.turns.at_most_times(game.players as i32);
    let face_down = Bounds::up_to(game.waves[SET_UP].face_down.in_play());
    writer.expect(ENTRIES);
    writer.put(format_args!("seat"), viewer as i32, Bounds::up_to(game.players - 1));
    writer.flag(format_args!("to_move"), state.due != Due::Over && state.seat() == viewer);
    writer.put(format_args!("round"), i32::from(state.round) + 1, rounds);
    writer.put(format_args!("turns"), state.turns.into(), bounds.turns);
    writer.put(format_args!("turns_taken"), state.turns_taken.into(), all_turns);
    writer.put(format_args!("wall_supply"), state.wall_supply.into(), Bounds::up_to(game.walls));
    writer.put(format_args!("pile"), state.pile.items().len() as i32, face_down);
    for (due, name) in DUE_NAMES {
        writer.flag(format_args!("step.{name}"), state.due == due);
    }
    let turn = &state.turn;
    writer.put(format_args!("uses_left"), turn.uses_left.into(), bounds.uses);
    writer.put(format_args!("digs_left"), turn.digs.left.into(), bounds.digs);
    writer.put(format_args!("digs_done"), turn.digs.done.into(), bounds.digs);
    writer.flag(format_args!("through_walls"), turn.digs.through_walls);
}

#[inline(always)]
pub fn observe_goods(
    game: &CaveVsCave,
    cave: &Cave,
    player: usize,
    writer: &mut impl ObservationWriter,
) {
    writer.expect(PRINTED.len() + 2);
    for (good, name) in PRINTED.iter().enumerate() {
        let up_to_cap = Bounds::up_to(game.highest_caps.get(good));
        writer.put(format_args!("p{player}.{name}"), cave.goods.get(good).into(), up_to_cap);
    }
    let cavern_walls = cave.cavern.unwrap_or(0).into();
    writer.flag(format_args!("p{player}.cavern"), cave.cavern.is_some());
    writer.put(format_args!("p{player}.cavern_walls"), cavern_walls, Bounds::up_to(SIDES));
}

#[inline(always)]
fn observe_cells(
    game: &CaveVsCave,
    cave: &Cave,
    player: usize,
    writer: &mut impl ObservationWriter,
) {
    let grid = &game.board.grid;
    writer.expect(CAVERN + (CAVERN + 1));
    for cell in 0..CAVERN {
        let name = grid.cell_name(cell);
        writer.flag(format_args!("p{player}.face_down.{name}"), cave.face_down.contains(cell));
    }
    for cell in 0..=CAVERN {
        let name = grid.cell_name(cell);
        writer.flag(format_args!("p{player}.empty.{name}"), cave.empty.contains(cell));
    }
    let walls = BuiltWalls { grid, player, built: cave.built };
    writer.sparse_flags(grid.named_edges.len() as usize, &walls);
}

/// A flag for each named edge of one cave.
struct BuiltWalls<'a> {
    grid: &'a Grid,
    player: usize,
    built: Edges,
}

impl SparseFlags for BuiltWalls<'_> {
    fn name(&self, place: usize) -> impl Display {
        let edge = Portable.select(self.grid.named_edges.bits(), place as u32) as usize;
        format!("p{}.wall.{}", self.player, self.grid.edge_name(edge))
    }

    #[inline(always)]
    fn each_raised(&self, mut visit: impl FnMut(usize)) {
        for edge in self.built.iter() {
            let edges_before = self.grid.named_edges.bits() & ((1 << edge) - 1);
            visit(edges_before.count_ones() as usize);
        }
    }
}
