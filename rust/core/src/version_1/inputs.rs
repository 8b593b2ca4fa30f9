//! What a game adds so that version 1 can play it: the inputs of the networks, and the moves that
//! are worth trying.

use crate::Seat;
use crate::agent::{Foreseeable, MoveList};
use crate::cpu::Cpu;

/// The number of 64-bit words that hold a network's inputs.
pub const WORDS: usize = 16;

/// One seat's situation, as a network sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Which of the [`Learnable::BANKS`] networks judges it.
    pub bank: usize,
    /// A bit for each input. The fewer bits differ from the position that was judged before, the
    /// quicker this one is judged.
    pub words: [u64; WORDS],
}

/// What a game adds so that version 1 can play it.
///
/// `greedy` conceals the state, plays each promising move, goes on until the position is *settled*,
/// and lets a network judge the inputs of that position.
pub trait Learnable: Foreseeable {
    /// A cache for [`Learnable::inputs`]. It only saves work, and must never change the inputs.
    type Memo: Default;

    /// The number of networks in one member. [`Inputs::bank`] picks one for each position.
    const BANKS: usize;
    /// The contents of the shipped weights files. Together they cover every number of players.
    const WEIGHTS: &'static [&'static [u8]];
    /// The most points of its own that `greedy` gives up to hurt its opponent in a game for two.
    const DENIAL: i64;

    /// How many turns `search` looks ahead on a small budget, the current one included.
    fn probe_turns(&self) -> u32;

    /// Whether a position can be judged as it stands.
    ///
    /// Until it can, the same player must have the next move, and for at most
    /// [`LONGEST_LINE`](super::LONGEST_LINE) steps in a row.
    fn is_settled(&self, state: &Self::State) -> bool;

    /// Returns the inputs for one seat of a concealed position, and the score that the seat holds.
    fn inputs(&self, state: &Self::State, seat: Seat, memo: &mut Self::Memo) -> (Inputs, i32);

    /// Whether the choice that is due can change what the opponents may expect.
    fn is_contested(&self, state: &Self::State) -> bool;

    /// Adds the legal moves that are worth trying to `list`. While the game goes on there must be
    /// at least one, and there may be at most [`MAX_LISTED_MOVES`](crate::agent::MAX_LISTED_MOVES).
    ///
    /// `deciding` is true if the agent has to make this choice now. It is false if the agent is only
    /// looking ahead to a settled position, for which fewer moves may do.
    fn promising(
        &self,
        state: &Self::State,
        deciding: bool,
        cpu: impl Cpu,
        list: &mut MoveList<Self::Move>,
    );

    /// Whether [`Learnable::promising`] may list more moves in this state when `deciding` is true.
    #[inline(always)]
    fn looks_again(&self, _state: &Self::State) -> bool {
        false
    }
}
