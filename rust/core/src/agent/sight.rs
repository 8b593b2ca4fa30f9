//! The only way from a state to an agent.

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
    /// `None` once the game is over.
    #[inline(always)]
    pub fn of(game: &'a G, state: &'a G::State) -> Option<Self> {
        Some(Self { game, state, seat: game.current_player(state)? })
    }

    #[inline(always)]
    pub fn seat(&self) -> Seat {
        self.seat
    }

    #[inline(always)]
    pub fn moves(&self) -> G::Moves {
        self.game.moves(self.state)
    }

    #[inline(always)]
    pub fn promising(&self, cpu: impl Cpu, list: &mut MoveList<G::Move>) {
        self.game.promising(self.state, true, cpu, list);
    }

    #[inline(always)]
    pub fn is_contested(&self) -> bool {
        self.game.is_contested(self.state)
    }

    #[inline(always)]
    pub fn keeps_plans(&self, opposed: bool) -> bool {
        !(self.game.looks_again(self.state) || opposed && self.is_contested())
    }

    #[inline(always)]
    pub fn concealed(&self) -> G::State {
        let mut state = *self.state;
        self.game.conceal(&mut state, self.seat);
        state
    }

    pub fn worlds(&self) -> Worlds<G> {
        Worlds::new(self.game, self.state, self.seat)
    }
}
