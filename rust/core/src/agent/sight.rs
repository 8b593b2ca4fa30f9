//! The guard against cheating: the only way in which a state reaches a built-in agent.

use super::{Learnable, MoveList};
use crate::Seat;
use crate::cpu::Cpu;
use crate::hidden::Worlds;

/// What the player to move knows. The true state is private to this file, so an agent that tried to
/// look at it would not compile.
pub struct Sight<'a, G: Learnable> {
    game: &'a G,
    state: &'a G::State,
    seat: Seat,
}

impl<'a, G: Learnable> Sight<'a, G> {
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

    /// Adds the steps that are worth trying to `list`: see [`Learnable::promising`].
    #[inline(always)]
    pub fn promising(&self, cpu: impl Cpu, list: &mut MoveList<G::Move>) {
        let deciding = true;
        self.game.promising(self.state, deciding, cpu, list);
    }

    /// Whether this choice can change what the opponents may expect.
    #[inline(always)]
    pub fn is_contested(&self) -> bool {
        self.game.is_contested(self.state)
    }

    /// Whether a step that was planned earlier can be played here without another look.
    ///
    /// A plan is made from fewer moves than a decision may try, and without regard to the
    /// opponents. It stands only where neither makes a difference.
    #[inline(always)]
    pub fn keeps_plans(&self, has_opponents: bool) -> bool {
        if self.game.looks_again(self.state) {
            return false;
        }
        !(has_opponents && self.is_contested())
    }

    /// A copy of the state without all that the mover cannot see: see [`Learnable::conceal`].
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
