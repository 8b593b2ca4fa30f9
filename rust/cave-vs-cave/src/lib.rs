//! Caverna: Cave vs Cave (Uwe Rosenberg, 2017), base game, for two players or solo.
//!
//! Each player digs out a cave and furnishes it with rooms. **To find a rule, open
//! `rules/mod.rs`**: its index leads from each rule and ruling to its function and its test.
//!
//! # Sources
//!
//! The rules follow the rulebook. The rooms, the action tiles and the cave board in `pack.toml` are
//! read from photos of the Italian edition. Their English names, the tiles' stages, the lengths of
//! the solo rounds and the additional cavern's shape come from other players' descriptions. We
//! found no official FAQ, so the twelve *rulings* that settle unclear cases are ours.
//! `docs/cave-vs-cave.md` states them, and explains the steps and the formats.
//!
//! # Modelling choices
//!
//! - **Components are data.** The code knows no room or tile by name. It knows a small vocabulary,
//!   and the pack says with it what each component does.
//! - **A turn is several small steps:** taking a tile, beginning each part, each decision within a
//!   part, and ending the turn. Converting a good to food is a step too.
//! - **Tiles and rooms both have *effects*.** A tile has *parts*, each with one or more
//!   *alternatives*, and an orange room has one or more *choices*. Each alternative and each choice
//!   is an effect: one step pays for it and takes its goods, and further steps do its *task*, such
//!   as a dig.
//! - **There are no dead ends.** An effect is offered only if it can be finished.
//! - **All chance is in the deal.** Face-down rooms and tiles lie in the state from the start, and
//!   are hidden from both players alike.
//! - **Legal steps are found as sets.** Cells, edges, rooms, tiles and effects are bits of a word,
//!   and what a pack alone decides is worked out once, when it is read.
//!
//! # Folders
//!
//! | Folder | Holds |
//! |---|---|
//! | `game.rs` | [`CaveVsCave`] itself, which holds the tables of all the folders below |
//! | `width.rs` | Why these sources are compiled twice, and what `WIDE` means |
//! | `model/` | What the game is made of: goods, the grid, components, steps |
//! | `rules/` | The state and every rule, with a file for each topic of the rulebook |
//! | `pack/` | Reading a pack into the model, and auditing it |
//! | `formats/` | What users see: action names, observations, positions, events, pictures |
//! | `agent/` | What the learned agents see, and which steps they try |
//! | `fast/` | The order of steps for the fast loop, which holds no rule |

// The wide crate has this file as a module, and passes these on to its own root.
pub(crate) mod agent;
pub(crate) mod fast;
pub(crate) mod formats;
pub(crate) mod game;
pub(crate) mod model;
pub(crate) mod pack;
pub(crate) mod rules;
pub(crate) mod width;

use std::ops::RangeInclusive;

use meeplesim_core::chance::random::Deal;
use meeplesim_core::cpu::Cpu;
use meeplesim_core::doc::{Fault, Field};
use meeplesim_core::game::hidden::Slot;
use meeplesim_core::pack::{Pack, Schema};
use meeplesim_core::{Action, Chooser, Error, Game, ObservationWriter, Points, Seat, Stock};
use serde_json::Value as Json;

use formats::{observation, position};
use model::tables::SEATS;
use rules::digging::reachable_cells;
use rules::state::Due;

pub use game::CaveVsCave;
pub use model::steps::{Move, MoveSet};
pub use rules::state::State;

impl Game for CaveVsCave {
    type State = State;
    type Move = Move;
    type Moves = MoveSet;

    const SCHEMA: Schema = pack::SCHEMA;
    const PLAYERS: RangeInclusive<usize> = 1..=SEATS;
    const DEFAULT_PLAYERS: usize = 2;
    const POSITION_KEYS: &'static [&'static str] = position::KEYS;
    const LANES: usize = fast::LANES;
    const BENCH_KERNELS: &'static [&'static str] = &["reachability"];

    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault> {
        pack::compile(pack, players)
    }

    /// Revision 2 corrected ruling 10, which only the solo game has.
    fn rules_revision(&self) -> u32 {
        if self.counts_digs_of_whole_turn() { 2 } else { 1 }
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
        &self.point_sources.names
    }

    #[inline(always)]
    fn steps_score_for_mover_only(&self) -> bool {
        !width::WIDE
    }

    fn action_names(&self) -> &[String] {
        &self.action_names
    }

    fn max_steps(&self) -> usize {
        self.longest_game()
    }

    #[inline(always)]
    fn deal(&self, deal: Deal) -> State {
        self.set_up(deal)
    }

    #[inline(always)]
    fn current_player(&self, state: &State) -> Option<Seat> {
        (state.due != Due::Over).then_some(state.seat())
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> MoveSet {
        self.legal_moves(state)
    }

    #[inline(always)]
    fn action(&self, packed: Move) -> Action {
        self.action_ids.get(packed)
    }

    #[inline(always)]
    fn play(&self, state: &mut State, packed: Move) {
        self.play_step(state, self.step_of(packed));
    }

    #[inline(always)]
    fn play_action(&self, state: &mut State, action: Action) {
        self.play_step(state, self.steps[usize::from(action)]);
    }

    #[inline(always)]
    fn write_mask(&self, state: &State, mask: &mut [u64], cpu: impl Cpu) {
        self.action_ids.write_mask(self.legal_moves(state), mask, cpu);
    }

    #[inline(always)]
    fn play_out(&self, lanes: &mut [(State, impl Chooser)]) -> Result<(), Error> {
        fast::play_out(self, lanes);
        Ok(())
    }

    #[inline(always)]
    fn points(&self, state: &State, seat: Seat) -> Points {
        self.points_by_source(state, seat)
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
        reachable_cells(&self.board, cave.walls, cave.face_down).len()
    }

    #[inline(always)]
    fn observe(&self, state: &State, viewer: Seat, writer: &mut impl ObservationWriter) {
        observation::observe(self, state, viewer, writer);
    }
}
