//! What a game adds so that the agents can play it.

use crate::Seat;
use crate::cpu::Cpu;
use crate::follow::Followable;
use crate::picture::Pictured;
use crate::study::Studied;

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

pub trait Learnable: Followable + Pictured + Studied {
    /// Keeps parts of the inputs between calls. It never changes them.
    type Memo: Default;

    const BANKS: usize;
    /// Raised when inputs are added, so that an older version refuses the new weights. An input
    /// never changes its meaning, since stored weights must keep theirs.
    const INPUTS_REVISION: u32;
    /// The shipped weights files. Together they cover every number of players.
    const WEIGHTS: &'static [&'static [u8]];
    /// With two players: the most points of its own that `greedy` gives up to deny the other.
    const DENIAL: i64;

    /// How many turns `search` looks ahead on a small budget, the current one included.
    fn probe_turns(&self) -> u32;
    /// Removes all that `viewer` cannot see. Steps played from there turn nothing up.
    fn conceal(&self, state: &mut Self::State, viewer: Seat);
    /// Whether a position can be judged as it stands. Until then, the same player has a move.
    fn is_settled(&self, state: &Self::State) -> bool;
    /// Rises by one with each turn that ends.
    fn turns_played(&self, state: &Self::State) -> u32;
    /// The inputs for one seat of a concealed position, and the points that it holds.
    fn inputs(&self, state: &Self::State, seat: Seat, memo: &mut Self::Memo) -> (Inputs, i32);

    /// Whether the choice that is due can change what the opponents may expect.
    fn is_contested(&self, state: &Self::State) -> bool;
    /// Lists the moves worth trying: at least one. Only if `deciding` is the choice due now; else it
    /// lies on the way to a settled position.
    fn promising(
        &self,
        state: &Self::State,
        deciding: bool,
        cpu: impl Cpu,
        list: &mut MoveList<Self::Move>,
    );

    /// Whether [`Learnable::promising`] lists more when deciding.
    #[inline(always)]
    fn looks_again(&self, _state: &Self::State) -> bool {
        false
    }

    /// Makes `state` equal to `earlier` again, after steps of the player to move there.
    fn rewind(state: &mut Self::State, earlier: &Self::State);
}

/// Copies all fields of a struct but the first. A field that is left out does not compile.
#[macro_export]
macro_rules! copy_fields {
    ($kind:ident { $kept:ident: _, $($field:ident),* } from $from:ident to $to:ident) => {
        let $kind { $kept: _, $($field),* } = $from;
        $($to.$field = *$field;)*
    };
}
