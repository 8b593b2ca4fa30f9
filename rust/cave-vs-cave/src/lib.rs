//! Caverna: Cave vs Cave (Uwe Rosenberg, 2017), base game, for two players or solo.
//!
//! `docs/cave-vs-cave.md` has the sources, the numbered rulings that comments here cite, and the
//! steps of a turn. A part or a room is an *effect*: one step pays for it and takes its goods, and
//! further steps carry out its *task*, such as a dig. A task begins only if it can be finished.

mod actions;
mod audit;
mod cave;
mod follow;
mod goods;
mod grid;
mod inputs;
mod moves;
mod observation;
mod pack;
mod play;
mod playout;
mod position;
mod promising;
mod rules;
mod scoring;
mod setup;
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
pub use rules::CaveVsCave;
pub use state::State;

impl Game for CaveVsCave {
    type State = State;
    type Move = Move;
    type Moves = MoveSet;

    const SCHEMA: Schema = pack::SCHEMA;
    const RULES_REVISION: u32 = 1;
    const PLAYERS: RangeInclusive<usize> = 1..=2;
    const DEFAULT_PLAYERS: usize = 2;
    const POINT_SOURCES: &'static [&'static str] = &["start", "rooms", "gold"];
    const POSITION_KEYS: &'static [&'static str] = position::KEYS;
    const BENCH_KERNELS: &'static [&'static str] = &["reachability"];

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
        &self.actions.names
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
        (state.phase != state::Phase::Over).then_some(state.seat())
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> MoveSet {
        self.legal_moves(state)
    }

    #[inline(always)]
    fn action(&self, step: Move) -> Action {
        self.actions.id(step)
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
        self.winning_seats(state, scores)
    }

    fn unseen(&self, state: &State, _viewer: Seat) -> Vec<Vec<Slot>> {
        self.face_down_slots(state)
    }

    fn slot(state: &mut State, slot: Slot) -> &mut u8 {
        state.slot(slot)
    }

    fn write_position(&self, state: &State, viewer: Option<Seat>) -> Json {
        position::write(self, state, viewer.is_some())
    }

    fn read_position(&self, position: &Field, viewer: Option<Seat>) -> Result<State, Fault> {
        position::read(self, position, viewer.is_some())
    }

    #[inline(always)]
    fn bench_kernel(&self, _: usize, state: &State, _: impl Cpu) -> u32 {
        let cave = state.cave();
        cave.walls.reach(self.board.entrance, cave.covered).count_ones()
    }

    #[inline(always)]
    fn observe(&self, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
        observation::observe(self, state, viewer, writer);
    }
}

impl meeplesim_core::picture::Pictured for CaveVsCave {
    fn pack_facts(&self, _pack: &Pack) -> Json {
        Json::Null
    }

    fn position_facts(&self, _state: &State, _viewer: Seat) -> Json {
        Json::Null
    }
}
