//! What a game adds so that the built-in agents can play it: the inputs of the networks, and the
//! moves that are worth trying.

use crate::Seat;
use crate::cpu::Cpu;
use crate::follow::Followable;
use crate::picture::Pictured;
use crate::study::Studied;

/// The most moves that [`Learnable::promising`] may list, because the lists live on the stack.
///
/// Each game asserts at compile time that it keeps within this limit. Raising it changes no result.
pub const MAX_LISTED_MOVES: usize = 160;

/// A list with room for [`MAX_LISTED_MOVES`]. Pushing one more panics.
pub type MoveList<M> = arrayvec::ArrayVec<M, MAX_LISTED_MOVES>;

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

/// Encodes a count as `width` inputs, of which the lowest `count` are set, so that near counts look
/// alike. A count beyond the width sets them all. The width must be below 64.
#[inline(always)]
pub fn gauge(count: impl Into<u32>, width: u32) -> u64 {
    (1 << count.into().min(width)) - 1
}

/// Encodes a number as `width` inputs, of which exactly one is set. A number beyond the width sets
/// the last. The width must be from 1 to 64.
#[inline(always)]
pub fn one_of(number: impl Into<u32>, width: u32) -> u64 {
    1 << number.into().min(width - 1)
}

/// What a game adds so that the built-in agents can play it. Every registered game implements it.
///
/// `greedy` conceals the state, plays each promising move, goes on until the position is *settled*,
/// and lets a network judge the inputs of that position.
pub trait Learnable: Followable + Pictured + Studied {
    /// A cache for [`Learnable::inputs`]. It only saves work, and must never change the inputs.
    type Memo: Default;

    /// The number of networks in one member. [`Inputs::bank`] picks one for each position.
    const BANKS: usize;
    /// The version of the inputs. Raise it when inputs are added, so that an older release refuses
    /// the new weights. An input never changes its meaning, because stored weights rely on it.
    const INPUTS_REVISION: u32;
    /// The contents of the shipped weights files. Together they cover every number of players.
    const WEIGHTS: &'static [&'static [u8]];
    /// The most points of its own that `greedy` gives up to hurt its opponent in a game for two.
    const DENIAL: i64;
    /// The score that `mcts` values as highly as a win when it plays alone, or `None` to value
    /// only the win. Random playouts may never meet a solo goal, and then only scores guide them.
    const SOLO_POINTS: Option<f64>;

    /// How many turns `search` looks ahead on a small budget, the current one included.
    fn probe_turns(&self) -> u32;

    /// Removes from the state all that `viewer` cannot see.
    /// Steps can still be played from there, but they turn nothing up.
    fn conceal(&self, state: &mut Self::State, viewer: Seat);

    /// Whether a position can be judged as it stands.
    ///
    /// Until it can, the same player must have the next move, and for at most
    /// [`LONGEST_LINE`](super::LONGEST_LINE) steps in a row.
    fn is_settled(&self, state: &Self::State) -> bool;

    /// A count that rises by one with each turn that ends.
    fn turns_played(&self, state: &Self::State) -> u32;

    /// Returns the inputs for one seat of a concealed position, and the score that the seat holds.
    fn inputs(&self, state: &Self::State, seat: Seat, memo: &mut Self::Memo) -> (Inputs, i32);

    /// Whether the choice that is due can change what the opponents may expect.
    fn is_contested(&self, state: &Self::State) -> bool;

    /// Adds the legal moves that are worth trying to `list`. While the game goes on there must be
    /// at least one, and there may be at most [`MAX_LISTED_MOVES`].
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

    /// Makes `state` equal to `earlier` again. Only the player to move in `earlier` has made steps
    /// since then, so a game need not copy what that player cannot change.
    fn rewind(state: &mut Self::State, earlier: &Self::State);
}

/// Copies every field of a struct except the one that is named first, for [`Learnable::rewind`].
///
/// All fields must be named, so a field that is added to the struct cannot be forgotten here.
#[macro_export]
macro_rules! copy_fields {
    ($kind:ident { $kept:ident: _, $($field:ident),* } from $from:ident to $to:ident) => {
        let $kind { $kept: _, $($field),* } = $from;
        $($to.$field = *$field;)*
    };
}
