//! What a game adds so that it can be studied: its components, their picks, and bans.

mod recorder;

use crate::{Game, Seat};

pub use recorder::{Event, KINDS, Recorder};

/// No game has more components, counting those that are out of play.
pub const MAX_COMPONENTS: usize = 1024;

/// How a component comes to matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Chosen,
    /// To one seat.
    Dealt,
    /// Dealt to the table in some games, and then chosen.
    LaidOut,
}

#[derive(Clone, Debug)]
pub struct Component {
    /// Its dotted key in the pack.
    pub key: String,
    /// `None` if it is in no game with this pack and number of players.
    pub role: Option<Role>,
}

impl Component {
    pub fn new(section: &str, id: &str, in_play: bool, role: Role) -> Self {
        Self { key: format!("{section}.{id}"), role: in_play.then_some(role) }
    }
}

/// A component that one seat may not pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban {
    pub seat: Seat,
    /// The component's place in [`Studied::components`].
    pub component: usize,
}

/// Components are numbered by their places in [`Studied::components`].
pub trait Studied: Game {
    fn components(&self) -> Vec<Component>;
    /// The round or phase under way, from 0.
    fn round(&self, state: &Self::State) -> u8;
    /// Visits what a seat, or else the table, has been dealt.
    fn dealt(&self, state: &Self::State, visit: impl FnMut(Option<Seat>, usize));
    /// Visits what lies open to the player to move. Each pick is among these.
    fn offers(&self, state: &Self::State, visit: impl FnMut(usize));
    /// Visits what a step picks.
    fn picks(&self, state: &Self::State, step: Self::Move, visit: impl FnMut(usize));
    /// Denies a seat a component that is chosen. Its steps leave [`Game::moves`], unless no other
    /// step is left, and that seat's evaluator no longer sees it on offer.
    fn ban(&mut self, seat: Seat, component: usize);
}
