//! The guard against cheating: the only way in which a state reaches a built-in agent.

use super::{Foreseeable, Learnable, Purpose};
use crate::Seat;
use crate::game::hidden::Worlds;

/// What the player to move knows. The true state is private to this file, so an agent that tried to
/// look at it would not compile.
pub struct Sight<'a, G: Foreseeable> {
    game: &'a G,
    state: &'a G::State,
    seat: Seat,
}

impl<'a, G: Foreseeable> Sight<'a, G> {
    /// The sight of the player to move, or `None` once the game is over.
    #[inline(always)]
    pub fn of(game: &'a G, state: &'a G::State) -> Option<Self> {
        Some(Self { game, state, seat: game.current_player(state)? })
    }

    /// The seat that has to move.
    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The legal steps.
    #[inline(always)]
    pub fn moves(&self) -> G::Moves {
        self.game.moves(self.state)
    }

    /// A copy of the state without all that the mover cannot see: see [`Foreseeable::conceal`].
    #[inline(always)]
    pub fn concealed(&self) -> G::State {
        let mut state = *self.state;
        self.game.conceal(&mut state, self.seat);
        state
    }

    /// The worlds that the mover cannot tell from the true one.
    pub fn worlds(&self) -> Worlds<G> {
        Worlds::new(self.game, self.state, self.seat)
    }
}

impl<G: Learnable> Sight<'_, G> {
    /// Whether there are opponents, and this choice can change what they may expect.
    #[inline(always)]
    pub fn is_contested(&self, purpose: Purpose) -> bool {
        self.game.players() > 1 && self.game.is_contested(self.state, purpose)
    }

    /// See [`Learnable::is_last_turn`].
    #[inline(always)]
    pub fn is_last_turn(&self) -> bool {
        self.game.is_last_turn(self.state)
    }

    /// Whether a step that was planned earlier can be played here without another look.
    ///
    /// A plan is made from fewer moves than a decision may try, and without regard to the
    /// opponents. It stands only where neither makes a difference.
    #[inline(always)]
    pub fn keeps_plans(&self, purpose: Purpose) -> bool {
        !self.game.looks_again(self.state, purpose) && !self.is_contested(purpose)
    }
}
