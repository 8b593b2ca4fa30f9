//! What a game adds so that the agents can play it.

use crate::cpu::Cpu;
use crate::{Game, Moves, Seat};

/// The most is a tile on any of 36 cells in 4 rotations, or stored.
pub type MoveList<M> = arrayvec::ArrayVec<M, 145>;

pub const WORDS: usize = 16;

/// One seat's situation, as a network sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inputs {
    /// Which of [`Learnable::BANKS`] networks judges it.
    pub bank: usize,
    /// A bit for each input. The fewer differ between a position and the next, the quicker.
    pub words: [u64; WORDS],
}

/// A count as `width` bits, of which the lowest `count` are set, so that near counts look alike.
#[inline(always)]
pub fn gauge(count: impl Into<u32>, width: u32) -> u64 {
    (1 << count.into().min(width)) - 1
}

/// A number as one of `width` bits.
#[inline(always)]
pub fn one_of(number: impl Into<u32>, width: u32) -> u64 {
    1 << number.into().min(width - 1)
}

pub trait Learnable: Game {
    /// Keeps parts of the inputs between calls. It never changes them.
    type Memo: Default;

    const BANKS: usize;
    /// Raised when the inputs change their meaning; stored weights name it.
    const INPUTS_REVISION: u32;
    /// The shipped weights files. Together they cover every number of players.
    const WEIGHTS: &'static [&'static [u8]];

    /// Removes all that `viewer` cannot see. Steps played from there turn nothing up.
    fn conceal(&self, state: &mut Self::State, viewer: Seat);
    /// Whether a position can be judged as it stands. Until then, the same player has a move.
    fn is_settled(&self, state: &Self::State) -> bool;
    /// Rises by one with each turn that ends.
    fn turns_played(&self, state: &Self::State) -> u32;
    /// The inputs for one seat of a concealed position, and the points that it holds.
    fn inputs(&self, state: &Self::State, seat: Seat, memo: &mut Self::Memo) -> (Inputs, i32);

    /// Lists the moves to try on the way to a settled position: at least one.
    #[inline(always)]
    fn promising(&self, state: &Self::State, _cpu: impl Cpu, list: &mut MoveList<Self::Move>) {
        self.moves(state).each(|step| list.push(step));
    }

    /// Makes `state` equal to `earlier` again, after one step from there.
    #[inline(always)]
    fn rewind(state: &mut Self::State, earlier: &Self::State) {
        *state = *earlier;
    }
}
