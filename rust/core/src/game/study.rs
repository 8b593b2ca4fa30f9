//! What the balance studies need of a game: its components, who picks them, and bans.

use crate::{Game, Seat};

/// The most components that a game may have, counting those that are out of play.
pub const MAX_COMPONENTS: usize = 1024;

/// What a game adds so that it can be studied.
///
/// Wherever a component is a number, that is its place in [`Studied::components`].
pub trait Studied: Game {
    /// The goods that a player can hold, as a pack names them, and whatever else a component yields.
    fn yields(&self) -> Vec<String>;

    /// Lists every component of the pack, those out of play included.
    fn components(&self) -> Vec<Component>;

    /// The round that is under way, counted from 0. A rulebook may call it a phase.
    fn round(&self, state: &Self::State) -> u8;

    /// Visits each component that set-up has dealt, with the seat that got it.
    /// The seat is `None` for a component that is in play for all, face up or face down.
    /// A kind of which every deal has all is left out.
    fn dealt(&self, state: &Self::State, visit: impl FnMut(Option<Seat>, usize));

    /// Visits each component that is on offer to the player to move.
    /// All that a legal step picks must be among these.
    fn offers(&self, state: &Self::State, visit: impl FnMut(usize));

    /// Visits each component that a legal step picks. `state` is the one before the step.
    fn picks(&self, state: &Self::State, step: Self::Move, visit: impl FnMut(usize));

    /// Visits what each component has brought a seat by one step, which led from `before` to `after`.
    ///
    /// What is scored only at the end of the game counts for the last step.
    fn earnings(
        &self,
        before: &Self::State,
        step: Self::Move,
        after: &Self::State,
        visit: impl FnMut(Seat, usize, Earning),
    );

    /// Denies a seat a component, whose role must be [`Role::Chosen`] or [`Role::LaidOut`].
    ///
    /// The steps that pick it leave that seat's [`Game::moves`], and the seat's network does not
    /// see it on offer. Where that would leave no step at all, the ban is *lifted* for one step.
    fn ban(&mut self, seat: Seat, component: usize);

    /// Takes back every ban.
    fn clear_bans(&mut self);
}

/// One thing that a component has brought a seat. An amount of zero is not recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Earning {
    /// It has been used, or scored, once.
    Use,
    /// It has given so many points.
    Points(i32),
    /// It has not been met, which costs so many points. This is recorded even if it costs none.
    Fine(i32),
    /// It has given so much of one of [`Studied::yields`]. A payment is negative.
    Yield(usize, i32),
}

/// A room, tile, card or board that a study can ask about.
#[derive(Clone, Debug)]
pub struct Component {
    /// Its dotted key in the pack, such as `rooms.shelf`.
    pub key: String,
    /// Its role, or `None` if it is in no game with this pack and number of players.
    pub role: Option<Role>,
}

impl Component {
    /// Describes the component `id` of a pack's section. It has the role only if it is in play.
    pub fn new(section: &str, id: &str, in_play: bool, role: Role) -> Self {
        Self { key: format!("{section}.{id}"), role: in_play.then_some(role) }
    }
}

/// How a component comes to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A player picks it during the game.
    Chosen,
    /// Set-up gives it to one seat.
    Dealt,
    /// Set-up lays it out in some games only, and there a player can pick it.
    LaidOut,
}

/// A component that one seat may not pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ban {
    /// The seat that is denied the component.
    pub seat: Seat,
    /// The component's place in [`Studied::components`].
    pub component: usize,
}
