//! Carpe Diem (Stefan Feld, 2018), for two to four players.
//!
//! `docs/carpe-diem.md` has the sources, the numbered rulings that comments here cite, and the
//! steps of a turn. Moving and taking a tile are one step, and placing it is another.

mod actions;
mod audit;
mod cards;
mod district;
mod entries;
mod follow;
mod grid;
mod inputs;
mod kinds;
mod moves;
mod observation;
mod offers;
mod outlook;
mod pack;
mod play;
mod playout;
mod position;
mod promising;
mod rules;
mod scoring;
mod setup;
mod spaces;
mod state;
mod study;

use std::ops::RangeInclusive;

use meeplesim_core::cpu::Cpu;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::hidden::Slot;
use meeplesim_core::pack::{Pack, Schema};
use meeplesim_core::random::Deal;
use meeplesim_core::{Action, Chooser, Game, ObservationWriter, Points, Seat, Stock};
use serde_json::Value as Json;

pub use moves::{Move, MoveSet};
pub use rules::CarpeDiem;
pub use state::State;

impl Game for CarpeDiem {
    type State = State;
    type Move = Move;
    type Moves = MoveSet;

    const SCHEMA: Schema = pack::SCHEMA;
    const RULES_REVISION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const DEFAULT_PLAYERS: usize = 2;
    const POINT_SOURCES: &'static [&'static str] =
        &["start", "cards", "villas", "leftovers", "track", "fountains", "frames"];
    const POSITION_KEYS: &'static [&'static str] = position::KEYS;
    const LANES: usize = playout::LANES;
    const BENCH_KERNELS: &'static [&'static str] = &["edge matching"];

    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault> {
        pack::compile(pack, players)
    }

    fn warnings(&self) -> Vec<String> {
        audit::warnings(self)
    }

    fn inventory(&self) -> Vec<Stock> {
        audit::inventory(self)
    }

    #[inline(always)]
    fn players(&self) -> usize {
        self.players
    }

    fn action_names(&self) -> &[String] {
        &self.action_names
    }

    fn max_steps(&self) -> usize {
        actions::max_steps(self)
    }

    #[inline(always)]
    fn deal(&self, deal: Deal) -> State {
        self.set_up(deal)
    }

    #[inline(always)]
    fn current_player(&self, state: &State) -> Option<Seat> {
        (state.step != state::Step::Over).then_some(state.seat())
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> MoveSet {
        self.legal_moves(state)
    }

    #[inline(always)]
    fn action(&self, step: Move) -> Action {
        actions::id(step)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, step: Move) {
        self.play_unchecked(state, step);
    }

    #[inline(always)]
    fn play_out(&self, lanes: &mut [(State, impl Chooser)]) {
        playout::play_out(self, lanes);
    }

    #[inline(always)]
    fn points(&self, state: &State, seat: Seat) -> Points {
        self.points_of(state, seat)
    }

    #[inline(always)]
    fn winners(&self, state: &State, scores: &[i32]) -> u8 {
        self.winning_seat(state, scores)
    }

    fn unseen(&self, state: &State, viewer: Seat) -> Vec<Vec<Slot>> {
        state.unseen_slots(viewer)
    }

    fn slot(state: &mut State, slot: Slot) -> &mut u8 {
        state.slot(slot)
    }

    fn write_position(&self, state: &State, viewer: Option<Seat>) -> Json {
        position::write(self, state, viewer)
    }

    fn read_position(&self, position: &Field, viewer: Option<Seat>) -> Result<State, Fault> {
        position::read(self, position, viewer.is_some())
    }

    #[inline(always)]
    fn bench_kernel(&self, _: usize, state: &State, cpu: impl Cpu) -> u32 {
        state
            .player()
            .district
            .placements(self, state.held, cpu)
            .iter()
            .map(|cells| cells.count_ones())
            .sum()
    }

    #[inline(always)]
    fn observe(&self, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
        observation::observe(self, state, viewer, writer);
    }
}

impl meeplesim_core::picture::Pictured for CarpeDiem {
    fn pack_facts(&self, _pack: &Pack) -> Json {
        Json::Null
    }

    fn position_facts(&self, _state: &State, _viewer: Seat) -> Json {
        Json::Null
    }
}
