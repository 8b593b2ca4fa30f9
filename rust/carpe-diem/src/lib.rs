//! Carpe Diem (Stefan Feld, 2018), for two to four players.
//!
//! Each player drafts tiles from a ring of spaces into a district, completes features there, and
//! scores the district against cards after each of four phases.
//!
//! # Sources
//!
//! The rules follow the 2018 English rulebook. No list of the real tiles, cards, frame parts or
//! boards is public, so the built-in `pack.toml` is a reconstruction, and marks each value as
//! printed, reported or reconstructed. Where the rulebook is silent, `docs/carpe-diem.md` gives a
//! numbered ruling, and the comments here cite it by that number.
//!
//! # Modelling choices
//!
//! - A turn is a few small steps. Moving the meeple and taking a tile are one step, and placing or
//!   storing the tile is another. A fountain or a craftsman adds further steps.
//! - The printed star links each space to two others, so the spaces are numbered along a ring.
//! - A player's scoring is one step to take a spot, and then one step to pay for each of its cards.
//! - A choice that can never help is not offered. The engine spends wares before coins, and fixes
//!   the order of rewards.
//! - Choices that look the same are one move, such as two rotations of a symmetric tile.
//! - All shuffling happens at set-up. What a player cannot see lies in the state, and their view
//!   leaves it out.
//! - Components and constants are data. A pack is compiled to the tables of [`CarpeDiem`], so an
//!   edited pack runs the same code as the built-in one. Only a pack that says more than the printed
//!   game, with amounts, conditions or abilities, takes the slower way of `rules/extended/`.
//!
//! # Folders
//!
//! | Folder | Holds |
//! |---|---|
//! | `game.rs` | [`CarpeDiem`] itself, which holds the tables of all the folders below. |
//! | `model/` | The game's vocabulary as types, and the tables that a pack is compiled to. |
//! | `rules/` | The state and the rules. **Start at `rules/mod.rs`**, the index of all rules. |
//! | `pack/` | Reading a pack, and auditing it. |
//! | `formats/` | What leaves the engine: action ids, observations, positions, events, pictures. |
//! | `agent/` | What the learned agents see, and which moves they try. |
//! | `fast/` | The order of steps for whole random games. It holds no rule. |

mod agent;
mod fast;
mod formats;
mod game;
mod model;
mod pack;
mod rules;

use std::ops::RangeInclusive;

use meeplesim_core::chance::random::Deal;
use meeplesim_core::cpu::{Cpu, Portable};
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::game::hidden::Slot;
use meeplesim_core::pack::{Pack, Schema};
use meeplesim_core::{Action, Chooser, Error, Game, ObservationWriter, Points, Seat, Stock};
use serde_json::Value as Json;

use formats::{actions, observation, position};
pub use game::CarpeDiem;
pub use model::steps::{Move, MoveSet};
use rules::limits::FullGoods;
use rules::state::Due;
pub use rules::state::State;

impl Game for CarpeDiem {
    type State = State;
    type Move = Move;
    type Moves = MoveSet;

    const SCHEMA: Schema = pack::SCHEMA;
    const PLAYERS: RangeInclusive<usize> = 2..=4;
    const DEFAULT_PLAYERS: usize = 2;
    const POSITION_KEYS: &'static [&'static str] = position::KEYS;
    const LANES: usize = fast::LANES;
    const BENCH_KERNELS: &'static [&'static str] = &["edge matching"];

    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault> {
        pack::compile(pack, players)
    }

    fn rules_revision(&self) -> u32 {
        1
    }

    fn warnings(&self) -> Vec<String> {
        pack::audit::warnings(self)
    }

    fn inventory(&self) -> Vec<Stock> {
        pack::audit::inventory(self)
    }

    #[inline(always)]
    fn players(&self) -> usize {
        self.players
    }

    #[inline(always)]
    fn point_sources(&self) -> &[&'static str] {
        let all = rules::scoring::POINT_SOURCES;
        if self.has_earned { all } else { &all[..rules::scoring::EARNED] }
    }

    #[inline(always)]
    fn steps_score_for_mover_only(&self) -> bool {
        !self.is_extended
    }

    #[inline(always)]
    fn check_limits(&self, state: &State) -> Result<(), Error> {
        self.check_goods(FullGoods::of(state))?;
        self.check_sets(state)
    }

    fn action_names(&self) -> &[String] {
        &self.action_names
    }

    fn max_steps(&self) -> usize {
        self.most_steps_in_a_game()
    }

    #[inline(always)]
    fn deal(&self, deal: Deal) -> State {
        let mut state = State::EMPTY;
        self.set_up(deal, &mut state);
        state
    }

    #[inline(always)]
    fn deal_into(&self, deal: Deal, state: &mut State) {
        *state = State::EMPTY;
        self.set_up(deal, state);
    }

    #[inline(always)]
    fn current_player(&self, state: &State) -> Option<Seat> {
        (state.due != Due::Over).then_some(state.seat())
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> MoveSet {
        self.legal_moves(state, Portable)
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
    fn play_action(&self, state: &mut State, action: Action) {
        self.play_unchecked(state, self.steps[usize::from(action)]);
    }

    #[inline(always)]
    fn write_mask(&self, state: &State, mask: &mut [u64], cpu: impl Cpu) {
        // Moves that may come from a call go through memory, which takes as long as finding them.
        if self.is_extended || self.bans.is_some() {
            actions::write_mask(self.moves(state), mask);
        } else {
            actions::write_mask(self.moves_by_the_rules(state, state.due, cpu), mask);
        }
    }

    #[inline(always)]
    fn prefetch(state: &State, cpu: impl Cpu) {
        cpu.prefetch(&state.due);
        cpu.prefetch(&state.grid);
    }

    #[inline(always)]
    fn prefetch_further(state: &State, cpu: impl Cpu) {
        cpu.prefetch(state.player());
        for player in &state.players {
            cpu.prefetch(&player.track);
        }
    }

    #[inline(always)]
    fn play_out(&self, lanes: &mut [(State, impl Chooser)]) -> Result<(), Error> {
        fast::play_out(self, lanes)
    }

    #[inline(always)]
    fn points(&self, state: &State, seat: Seat) -> Points {
        self.points_of(state, seat)
    }

    #[inline(always)]
    fn winners(&self, state: &State, scores: &[i32]) -> u8 {
        self.winning_seats(state, scores)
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

    /// Counts the ways to place the tile in hand.
    #[inline(always)]
    fn bench_kernel(&self, _: usize, state: &State, cpu: impl Cpu) -> u32 {
        let placements = state.player().district.matching_placements(self, state.held, cpu);
        placements.iter().map(|cells| cells.len()).sum()
    }

    #[inline(always)]
    fn observe(&self, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
        observation::observe(self, state, viewer, writer);
    }
}
