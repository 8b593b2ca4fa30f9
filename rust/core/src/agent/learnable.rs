//! What a game adds so that the learned agents can play it: the inputs of the networks, and the
//! moves that are worth trying.

use super::fields::{BitField, words_of};
use super::search::Method;
use super::{Family, Foreseeable, MoveList, Places, format_1_weights, weights};
use crate::Seat;
use crate::cpu::Cpu;

/// The most words that a game's inputs may fill. No file depends on it.
pub const MAX_WORDS: usize = 32;
pub type Words = [u64; MAX_WORDS];

/// One seat's situation, as a network sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Which of the [`Learnable::BANKS`] networks judges it.
    pub bank: usize,
    /// Which of that network's [`Learnable::HEADS`] gives the value.
    pub head: usize,
    /// The bits of [`Learnable::FIELDS`]. The fewer of them differ from the position that was
    /// judged before, the quicker this one is judged.
    pub words: Words,
}

/// Why an agent asks for the moves that are worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It has to make this choice now, and quickly.
    Deciding,
    /// It is looking ahead from such a choice to a settled position, for which fewer moves may do.
    Glancing,
    /// It has to make this choice now, and has the time for more moves: it searches, or learns.
    Thorough,
    /// It is looking ahead from a thorough choice.
    LookingAhead,
}

impl Purpose {
    /// The purpose with which it looks ahead from a choice that has this one.
    #[inline(always)]
    pub fn ahead(self) -> Self {
        if self.is_quick() { Self::Glancing } else { Self::LookingAhead }
    }

    /// Training is never quick, so what is left out only here does not change the shipped weights.
    #[inline(always)]
    pub fn is_quick(self) -> bool {
        matches!(self, Self::Deciding | Self::Glancing)
    }

    #[inline(always)]
    pub fn is_ahead(self) -> bool {
        matches!(self, Self::Glancing | Self::LookingAhead)
    }
}

/// The numbers that suit the agents to one game. Points are in the units of the built-in pack.
pub struct Tuning {
    /// The most points of its own that `greedy` gives up to hurt its opponent in a game for two.
    pub denial: f32,
    pub search: Method,
    /// The games that each of eight members plays to learn some ten changes to a pack.
    pub adaptation_games: u64,
    /// How far `beginner` and `casual` misjudge a step, as standard deviations in points.
    pub beginner_error: f32,
    pub casual_error: f32,
}

/// What a game adds so that the learned agents can play it.
///
/// `greedy` conceals the state, plays each promising move, goes on until the position is *settled*,
/// and lets a network judge the inputs of that position.
///
/// # Changing the networks
///
/// Users' weights must go on playing, and they do as long as things are only added:
///
/// - A field of the inputs or of the traits may be added anywhere, or get further bits at its end.
///   A family may be added anywhere too. Files know all three by their names.
/// - A bit never changes its meaning, so a new meaning gets a new name. The last bit of a
///   [`one_of`](super::one_of) means "or more", which widening would change if more can occur.
/// - There may be more units. There may be more banks and heads too, which are added at the end
///   and name their [parents](Learnable::parent_bank).
pub trait Learnable: Foreseeable {
    /// A cache for the inputs and the promising moves. It only saves work, and must change neither.
    type Memo: Default + Send;

    /// The inputs, as [`bit_fields!`](crate::bit_fields) lists them.
    const FIELDS: &'static [BitField];
    /// The number of words that the inputs fill. It follows from the fields.
    const WORDS: usize = words_of(Self::FIELDS);
    /// The names of the [`Learnable::families`], in their order.
    const FAMILIES: &'static [&'static str];
    /// The fields of a component's [`Traits`](super::Traits), listed like those of the inputs.
    const TRAITS: &'static [BitField];
    /// The number of hidden units, which is a multiple of 16.
    const UNITS: usize;
    /// The number of networks in one member.
    const BANKS: usize;
    /// The number of output layers on one network. A further one costs no time.
    const HEADS: usize;
    /// The contents of the shipped weights files. Together they cover every number of players.
    const WEIGHTS: &'static [&'static [u8]];
    const TUNING: Tuning;
    /// Only a game of release 0.1.0 has this.
    const FORMAT_1: Option<format_1_weights::Support<Self>> = None;
    /// Only a game that had families in release 0.2.0 has this: its traits and families then, in
    /// JSON.
    const FORMAT_2_NAMES: &'static str = weights::NO_NAMES;

    /// The earlier bank that judged this bank's positions before this one was added.
    /// Weights that lack this one get a copy of that.
    fn parent_bank(bank: usize) -> usize {
        bank - 1
    }

    /// The same for a head.
    fn parent_head(head: usize) -> usize {
        head - 1
    }

    /// How large this pack's points typically are, as a multiple of the built-in pack's.
    /// The networks count in this unit. It should come from [`rounded_scale`](super::rounded_scale).
    fn point_scale(&self) -> f32;

    /// Whether a position can be judged as it stands.
    ///
    /// Until it can, the same player must have the next move, and for at most
    /// [`LONGEST_LINE`](super::LONGEST_LINE) promising steps in a row.
    fn is_settled(&self, state: &Self::State) -> bool;

    /// Returns the inputs for one seat of a concealed position, and the score that the seat holds.
    /// Within a turn, both may be those of a later position that is sure to be within reach.
    fn inputs(
        &self,
        state: &Self::State,
        seat: Seat,
        memo: &mut Self::Memo,
        cpu: impl Cpu,
    ) -> (Inputs, i32);

    /// A first guess at the points that a seat will gain from an edit, which learning then corrects.
    /// It is added to what the network expects, and must be zero for the built-in pack.
    #[inline(always)]
    fn overlooked_points(&self, _state: &Self::State, _seat: Seat) -> i32 {
        0
    }

    /// Gives a seat what only it knows, in a position that is concealed for another.
    ///
    /// A seat learns each value from its next one. If that lacked its secrets, it would learn that
    /// they are worth nothing.
    #[inline(always)]
    fn show_own_secrets(&self, _concealed: &mut Self::State, _truth: &Self::State, _seat: Seat) {}

    /// How far a seat has come in a point source, for an agent that leans towards it.
    /// That is its points, unless a game can tell more where a pack gives none.
    fn progress_in(&self, state: &Self::State, seat: Seat, source: usize) -> i32 {
        self.points(state, seat)[source]
    }

    /// Whether the choice that is due can change what the opponents may expect, by enough to
    /// matter for this purpose.
    fn is_contested(&self, state: &Self::State, purpose: Purpose) -> bool;

    /// Adds the legal moves that are worth trying in a concealed position to `list`. While the game
    /// goes on there must be at least one, and there may be at most
    /// [`MAX_LISTED_MOVES`](super::MAX_LISTED_MOVES).
    fn promising(
        &self,
        state: &Self::State,
        purpose: Purpose,
        memo: &mut Self::Memo,
        cpu: impl Cpu,
        list: &mut MoveList<Self::Move>,
    );

    /// Whether all steps that are left in the game are the mover's, in the turn under way.
    fn is_last_turn(&self, state: &Self::State) -> bool;

    /// The most steps that `greedy` tries, to search the last turn out.
    fn steps_for_a_quick_ending(&self) -> u32;

    /// The legal moves of the last turn. A move may be left out if some line that is not left out
    /// ends as well. That line may differ from the `previous` step on, if the search has made one.
    #[inline(always)]
    fn last_moves(&self, state: &Self::State, _previous: Option<Self::Move>) -> Self::Moves {
        self.moves(state)
    }

    /// Whether [`Learnable::promising`] may list more moves in this state for a choice with this
    /// purpose than when it looks ahead from one.
    fn looks_again(&self, state: &Self::State, purpose: Purpose) -> bool;

    /// Lists the components of each family that the fields name.
    fn families(&self) -> Vec<Family>;

    /// Whether a step must be played to the end of its turn before it can be judged.
    ///
    /// `unfamiliar` holds, for each family, the components that the network has not learned.
    #[inline(always)]
    fn needs_playing_through(&self, _step: Self::Move, _unfamiliar: &[Places]) -> bool {
        false
    }
}
