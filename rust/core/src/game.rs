use std::fmt::{Arguments, Debug};
use std::hash::Hash;
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use crate::cpu::{Cpu, Portable};
use crate::doc::{Fault, Field};
use crate::hidden::Slot;
use crate::pack::{Pack, Schema};
use crate::random::Deal;

pub const MAX_PLAYERS: usize = 4;
pub const MAX_POINT_SOURCES: usize = 8;

/// A player's place in turn order, from 0.
pub type Seat = usize;
/// The public id of a step.
pub type Action = u16;
/// One player's points, in the order of [`Game::POINT_SOURCES`].
pub type Points = [i32; MAX_POINT_SOURCES];

/// How many of one kind of component the pack has, and how many the rulebook lists.
pub struct Stock {
    pub kind: String,
    pub in_pack: usize,
    pub in_box: usize,
}

impl Stock {
    pub fn new(kind: &str, in_pack: usize, in_box: usize) -> Self {
        Self { kind: kind.to_owned(), in_pack, in_box }
    }
}

/// The legal steps as a set, so that one can be drawn without listing them.
pub trait Moves: Copy + Send + Sync {
    type Move: Copy + Debug + PartialEq;

    /// Zero only once the game is over.
    fn count(&self) -> u32;
    /// The `k`-th move in order of action id.
    fn nth(&self, k: u32, cpu: impl Cpu) -> Self::Move;

    /// Every move, in order of action id.
    fn each(&self, mut visit: impl FnMut(Self::Move)) {
        (0..self.count()).for_each(|k| visit(self.nth(k, Portable)));
    }
}

/// Picks moves for the tuned loop.
pub trait Chooser {
    fn cpu(&self) -> impl Cpu;
    fn choose<M: Moves>(&mut self, seat: Seat, moves: &M) -> M::Move;
}

/// Takes an observation entry by entry. One walk gives the names or the values, so the two agree.
pub trait ObservationWriter {
    fn put(&mut self, name: Arguments<'_>, value: i32);

    #[inline(always)]
    fn flag(&mut self, name: Arguments<'_>, value: bool) {
        self.put(name, i32::from(value));
    }

    /// Whole numbers, each named `NAME.KEY`. They are worked out beforehand, and only copied.
    #[inline(always)]
    fn put_all<const N: usize>(
        &mut self,
        name: Arguments<'_>,
        keys: &[&str; N],
        values: &[f32; N],
    ) {
        for (key, &value) in keys.iter().zip(values) {
            self.put(format_args!("{name}.{key}"), value as i32);
        }
    }

    /// Says that at least so many entries follow, which spares a check for each.
    #[inline(always)]
    fn expect(&self, _entries: usize) {}

    /// A row of counts, each named by its place.
    fn put_each(&mut self, name: impl Fn(usize) -> String, values: &[u16]) {
        for (place, &value) in values.iter().enumerate() {
            self.put(format_args!("{}", name(place)), value.into());
        }
    }
}

/// What is left of an observation's values.
pub struct Numbers<'a>(pub &'a mut [f32]);

impl ObservationWriter for Numbers<'_> {
    #[inline(always)]
    fn put(&mut self, name: Arguments<'_>, value: i32) {
        self.put_all(name, &[""], &[value as f32]);
    }

    #[inline(always)]
    fn put_all<const N: usize>(&mut self, _: Arguments<'_>, _: &[&str; N], values: &[f32; N]) {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(N);
        next.copy_from_slice(values);
        self.0 = rest;
    }

    #[inline(always)]
    fn expect(&self, entries: usize) {
        assert!(self.0.len() >= entries);
    }

    #[inline(always)]
    fn put_each(&mut self, _: impl Fn(usize) -> String, values: &[u16]) {
        let (next, rest) = std::mem::take(&mut self.0).split_at_mut(values.len());
        next.iter_mut().zip(values).for_each(|(next, &value)| *next = value.into());
        self.0 = rest;
    }
}

/// The rules of one game, compiled for one pack and one number of players.
pub trait Game: Sized + Send + Sync + 'static {
    /// A position without its history. Equal positions are equal values.
    type State: Copy + Debug + Eq + Hash + Send + Sync + 'static;
    type Move: Copy + Debug + PartialEq + Send + Sync;
    type Moves: Moves<Move = Self::Move>;

    const SCHEMA: Schema;
    /// Raised when a correction changes how a stored game would go.
    const RULES_REVISION: u32;
    const PLAYERS: RangeInclusive<usize>;
    const DEFAULT_PLAYERS: usize;
    /// Where points come from.
    const POINT_SOURCES: &'static [&'static str];
    /// The game's own keys of a position.
    const POSITION_KEYS: &'static [&'static str];

    /// How many games [`Game::play_out`] takes at once.
    const LANES: usize = 1;
    /// The names of its own hot spots, for benchmarks.
    const BENCH_KERNELS: &'static [&'static str];

    fn compile(pack: &Pack, players: usize) -> Result<Self, Fault>;
    /// What is legal in the pack, and yet can never happen in a game.
    fn warnings(&self) -> Vec<String>;
    /// The components in the pack, against those in the box.
    fn inventory(&self) -> Vec<Stock>;
    fn players(&self) -> usize;
    /// By action id.
    fn action_names(&self) -> &[String];
    /// No game is longer.
    fn max_steps(&self) -> usize;

    fn deal(&self, deal: Deal) -> Self::State;
    /// `None` once the game is over.
    fn current_player(&self, state: &Self::State) -> Option<Seat>;
    fn moves(&self, state: &Self::State) -> Self::Moves;
    fn action(&self, step: Self::Move) -> Action;
    /// Plays one of [`Game::moves`], unchecked.
    fn play(&self, state: &mut Self::State, step: Self::Move);

    fn points(&self, state: &Self::State, seat: Seat) -> Points;
    /// The winning seats of a finished game, as a mask. Solo: the player, if the goal is met.
    fn winners(&self, state: &Self::State, scores: &[i32]) -> u8;

    /// The slots that `viewer` cannot see, in pools whose contents could lie in any order.
    fn unseen(&self, state: &Self::State, viewer: Seat) -> Vec<Vec<Slot>>;
    fn slot(state: &mut Self::State, slot: Slot) -> &mut u8;

    /// An object with [`Game::POSITION_KEYS`], and `null` for what a viewer cannot see.
    fn write_position(&self, state: &Self::State, viewer: Option<Seat>) -> Json;
    /// Validates a position. Given a viewer, it fills unseen slots with what is left, in any order.
    fn read_position(&self, position: &Field, viewer: Option<Seat>) -> Result<Self::State, Fault>;
    /// What `viewer` knows, as numbers. The entries do not depend on the state or the viewer.
    fn observe(&self, state: &Self::State, viewer: Seat, writer: &mut impl ObservationWriter);

    /// Runs one of [`Game::BENCH_KERNELS`], and returns how many things it found.
    fn bench_kernel(&self, kernel: usize, state: &Self::State, cpu: impl Cpu) -> u32;

    /// Plays up to [`Game::LANES`] games from the same point to their ends. This must equal the
    /// loop below. A game overrides it to spell out which step follows which, so that each is
    /// compiled for its own kind of move.
    #[inline(always)]
    fn play_out(&self, lanes: &mut [(Self::State, impl Chooser)]) {
        for (state, chooser) in lanes {
            while let Some(seat) = self.current_player(state) {
                let step = chooser.choose(seat, &self.moves(state));
                self.play(state, step);
            }
        }
    }

    /// The legal move with this id.
    fn find(&self, state: &Self::State, action: Action) -> Option<Self::Move> {
        let mut found = None;
        self.moves(state).each(|step| {
            if self.action(step) == action {
                found = Some(step);
            }
        });
        found
    }

    fn legal_actions(&self, state: &Self::State) -> Vec<Action> {
        let mut actions = Vec::with_capacity(32);
        self.moves(state).each(|step| actions.push(self.action(step)));
        actions
    }

    fn scores(&self, state: &Self::State) -> Vec<i32> {
        (0..self.players()).map(|seat| self.points(state, seat).iter().sum()).collect()
    }
}

/// The seats with the greatest key, as a mask.
#[inline(always)]
pub fn leaders<K: Ord>(players: usize, key: impl Fn(Seat) -> K) -> u8 {
    let best = (0..players).map(&key).max();
    (0..players).fold(0, |mask, seat| mask | u8::from(Some(key(seat)) == best) << seat)
}
