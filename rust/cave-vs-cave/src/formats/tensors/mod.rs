//! A view as tensors. `docs/tensors.md` says what each name means.

mod components;
mod planes;
mod rows;

use meeplesim_core::cpu::Cpu;
use meeplesim_core::game::tensors::{Layout, Table, Tensored};
use meeplesim_core::{Bounds, ObservationWriter, Seat};

use super::observation::{observe_goods, observe_round_and_turn};
use crate::CaveVsCave;
use crate::model::goods::PRINTED;
use crate::rules::state::{State, opponent};
use crate::width::WIDE;

impl Tensored for CaveVsCave {
    type Rows = rows::Rows;

    fn tensor_layout(&self) -> (Layout, Self::Rows) {
        let (named_rows, rows) = rows::list(self);
        let features = rows::features(self);
        let layout = Layout {
            planes: planes::names(self),
            board: planes::size(&self.board.grid),
            action_cells: planes::action_cells(self),
            can_change: features.iter().map(|name| components::can_change(name)).collect(),
            features,
            rows: named_rows,
            spares: Vec::new(),
            has_amounts: self.counts_in_use().next().is_some(),
        };
        (layout, rows)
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
        observe_round_and_turn(self, state, viewer, writer);
        for (player, &seat) in [viewer, opponent(viewer)][..self.players].iter().enumerate() {
            let score = self.score(state, seat);
            writer.put(format_args!("p{player}.score"), score, self.entry_bounds.score);
            observe_goods(self, &state.caves[seat], player, writer);
        }
        write_rules(self, state, viewer, writer);
        if WIDE {
            super::wide_entries::observe(self, state, viewer, writer);
        }
    }
}

/// The numbers of the pack that belong to no component. Tensors make no use of bounds.
#[inline(always)]
fn write_rules(
    game: &CaveVsCave,
    state: &State,
    viewer: Seat,
    writer: &mut impl ObservationWriter,
) {
    let any = Bounds::default();
    let round = game.rounds.get(usize::from(state.round));
    writer.put(format_args!("later_turns"), round.map_or(0, |it| it.turns_after.into()), any);
    writer.put(format_args!("rules.rounds"), game.rounds.len() as i32, any);
    let caps = state.caves[viewer].caps(game);
    for (number, (name, good)) in PRINTED.iter().zip(&game.goods).enumerate() {
        writer.put(format_args!("rules.{name}.cap"), caps.get(number).into(), any);
        writer.put(format_args!("rules.{name}.points"), good.points, any);
        writer.put(format_args!("rules.{name}.every"), good.every.into(), any);
    }
}
