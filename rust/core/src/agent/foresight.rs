//! What a game adds so that an agent of any kind can look ahead in it.

use crate::Seat;
use crate::game::study::Studied;

/// The most moves that a game may list for an agent to try, because the lists live on the stack.
///
/// Each game asserts at compile time that it keeps within this limit. Raising it changes no result.
pub const MAX_LISTED_MOVES: usize = 160;

/// A list with room for [`MAX_LISTED_MOVES`]. Pushing one more panics.
pub type MoveList<M> = arrayvec::ArrayVec<M, MAX_LISTED_MOVES>;

/// What looking ahead needs.
pub trait Foreseeable: Studied {
    /// The score that `mcts` values as highly as a win when it plays alone, or `None` to value
    /// only the win. Random playouts may never meet a solo goal, and then only scores guide them.
    const SOLO_POINTS: Option<f64>;

    /// Removes from the state all that `viewer` cannot see.
    /// Steps can still be played from there, but they turn nothing up.
    fn conceal(&self, state: &mut Self::State, viewer: Seat);

    /// A count that rises by one with each turn that ends.
    fn turns_played(&self, state: &Self::State) -> u32;

    /// Makes `state` equal to `earlier` again. Only the player to move in `earlier` has made steps
    /// since then, so a game need not copy what that player cannot change.
    fn rewind(state: &mut Self::State, earlier: &Self::State);
}

/// Copies every field of a struct but those that are named first, for [`Foreseeable::rewind`].
///
/// All fields must be named, so a field that is added to the struct cannot be forgotten here.
#[macro_export]
macro_rules! copy_fields {
    ($kind:ident { $($kept:ident: _),+; $($field:ident),* } from $from:ident to $to:ident) => {
        let $kind { $($kept: _,)+ $($field),* } = $from;
        $($to.$field = *$field;)*
    };
}
