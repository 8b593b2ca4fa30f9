//! A view as tensors. `docs/tensors.md` says what each name means.

mod components;
mod planes;
mod rows;

use meeplesim_core::cpu::Cpu;
use meeplesim_core::game::tensors::{Layout, Table, Tensored};
use meeplesim_core::{Bounds, ObservationWriter, Seat};

use super::observation;
use crate::CarpeDiem;
use crate::model::grid::MAX_BOARD_LENGTH;
use crate::rules::state::State;

/// The points of a villa are shown for fewer chimneys than this.
const CHIMNEYS_SHOWN: usize = 12;

impl Tensored for CarpeDiem {
    type Rows = rows::Rows;

    fn tensor_layout(&self) -> (Layout, Self::Rows) {
        let layout = Layout {
            planes: planes::names(self),
            board: [MAX_BOARD_LENGTH; 2],
            action_cells: planes::action_cells(self),
            features: rows::FEATURES.map(str::to_owned).to_vec(),
            can_change: rows::FEATURES.map(|name| components::can_change(self, name)).to_vec(),
            rows: rows::list(self),
            spares: rows::spares(self),
            has_amounts: self.is_extended,
        };
        (layout, rows::Rows::of(self))
    }

    #[inline(always)]
    fn write_planes(&self, state: &State, viewer: Seat, planes: &mut [u8], cpu: impl Cpu) {
        planes::write(self, state, viewer, planes, cpu);
    }

    #[inline(always)]
    fn write_components(&self, rows: &Self::Rows, state: &State, viewer: Seat, mut table: Table) {
        components::write(self, rows, state, viewer, &mut table);
    }

    #[inline(always)]
    fn write_numbers(&self, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
        observation::observe_clock(self, state, viewer, writer);
        observation::observe_spots(state, writer);
        for p in 0..self.players {
            observation::observe_player(self, state, viewer, p, writer);
        }
        write_rules(self, writer);
        observation::observe_the_packs_own(self, state, viewer, writer);
    }
}

/// The numbers of the pack that belong to no component. Tensors make no use of bounds.
#[inline(always)]
fn write_rules(game: &CarpeDiem, writer: &mut impl ObservationWriter) {
    let rules = &game.constants;
    let constants = [
        ("phases", rules.phases.len() as i32),
        ("turns_per_phase", rules.turns_per_phase.into()),
        ("track_end", rules.track_end.into()),
        ("bread_per_move", rules.bread_per_move.into()),
        ("bread_per_set", rules.bread_per_set.into()),
        ("leftovers_per_point", rules.leftovers_per_point),
        ("fountain_draw", rules.fountain_draw.into()),
    ];
    for (name, value) in constants {
        writer.put(format_args!("rules.{name}"), value, Bounds::default());
    }
    for chimneys in 0..CHIMNEYS_SHOWN {
        let points = game.villa_points.get(chimneys).or(game.villa_points.last());
        let name = format_args!("rules.villa_points.{chimneys}");
        writer.put(name, points.copied().unwrap_or(0), Bounds::default());
    }
}
