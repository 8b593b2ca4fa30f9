//! Abilities: what a room or a rule does by itself. Each is known by its place in the game's list.

use meeplesim_core::bit_set;
pub use meeplesim_core::language::By;

use super::components::Tiles;
use super::effects::{Effect, Parts, Task};
use super::tables::SEATS;

bit_set! {
    /// A set of abilities. Their numbers are the order in which they apply.
    pub struct Abilities(u64);
}

bit_set! {
    /// A set of rounds, counted from 0.
    pub struct Rounds(u16);
}

bit_set! {
    /// A set of sizes of a *use*, such as the 2 and the 3 that Equipment Room enlarges.
    pub struct UseSizes(u16);
}

pub struct Ability {
    pub holder: Holder,
    /// Its dotted key in the pack. A blue room's short form has the room's.
    pub key: String,
    pub trigger: Trigger,
    pub by: By,
    pub working: Working,
}

/// Who has an ability.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    /// The owner of this room, once for each copy.
    Room(usize),
    /// These seats, for the whole game.
    Seats([bool; SEATS]),
}

/// What sets an ability off.
#[derive(Clone, Copy)]
pub enum Trigger {
    Take(Tiles),
    /// A tile is taken that has a *use* of one of these sizes.
    Use(UseSizes),
    /// A part is about to do this deed.
    PartWithDeed(Deed),
    /// A part is about to begin a *use* of one of these sizes.
    PartWithUse(UseSizes),
    /// From 1 to `at_most` of a good is gained, as with Retting Room.
    Gain {
        good: usize,
        at_most: u8,
    },
    /// A deed has been done, as with Dungeon.
    After(Deed),
    /// The ability's own room has been put down.
    Furnished,
    RoundStart(Rounds),
    RoundEnd(Rounds),
}

/// The ways in which an ability can work.
pub enum Working {
    /// Its effect needs no decision, and is carried out at once.
    ByItself(Box<Effect>),
    /// It adds this one part to its owner's turn, as with Prospecting Site.
    AddsPart(Parts),
    /// A *use* allows so many more rooms, as with Equipment Room.
    ExtraRooms(u8),
}

impl Ability {
    /// Whether the rules give it, and not a room.
    pub fn is_of_the_rules(&self) -> bool {
        matches!(self.holder, Holder::Seats(_))
    }

    pub fn effect_by_itself(&self) -> Option<&Effect> {
        match &self.working {
            Working::ByItself(effect) => Some(effect),
            _ => None,
        }
    }

    /// The part that it adds, or else the empty set.
    #[inline(always)]
    pub fn added_part(&self) -> Parts {
        match self.working {
            Working::AddsPart(part) => part,
            _ => Parts::EMPTY,
        }
    }
}

/// The abilities that one event sets off by themselves.
#[derive(Clone, Copy, Default)]
pub struct Listeners {
    /// Those that apply for the player who has caused it.
    pub own: Abilities,
    /// Those that apply for the other player.
    pub opponents: Abilities,
}

/// Something that a player does to their cave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Deed {
    Dig,
    Build,
    Raze,
    Furnish,
}

impl Deed {
    pub const ALL: [Self; 4] = [Self::Dig, Self::Build, Self::Raze, Self::Furnish];
    /// What a pack calls each of [`Self::ALL`].
    pub const NAMES: [&str; 4] = ["dig", "build", "raze", "furnish"];

    pub fn of(task: Task) -> Option<Self> {
        match task {
            Task::Dig { .. } => Some(Self::Dig),
            Task::Build => Some(Self::Build),
            Task::Raze => Some(Self::Raze),
            Task::Furnish => Some(Self::Furnish),
            Task::None | Task::Use { .. } => None,
        }
    }
}
