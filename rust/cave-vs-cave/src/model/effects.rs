//! Effects: what one alternative of a part does, or one choice of an orange room, or an ability.

use meeplesim_core::bit_set;
use meeplesim_core::hot::bits::wide_ones;

use super::counts::{Amount, Condition, Count};
use super::goods::{Gain, GoodSet, Goods};
use crate::width::{WIDE, Word};

bit_set! {
    /// A set of places in the game's list of `parts`. Each alternative of a part is a member.
    pub struct Parts(Word);
}

impl Parts {
    /// The same bits, as wide as those of [`Choices`].
    #[inline(always)]
    pub const fn wide_bits(self) -> u128 {
        self.bits() as _
    }

    /// The bits of the first 64 parts.
    #[inline(always)]
    pub const fn low_bits(self) -> u64 {
        self.bits() as _
    }
}

bit_set! {
    /// A set of places in the game's list of `choices`, which are the effects of orange rooms.
    pub struct Choices(u128);
}

impl Choices {
    /// The same members as [`Self::iter`], found a word at a time, which is quicker in a hot loop.
    #[inline(always)]
    pub fn iter_by_words(self) -> impl Iterator<Item = usize> {
        wide_ones(self.0)
    }
}

/// The most digs or rooms that one effect allows.
pub const MAX_TIMES: u8 = 9;
pub const MAX_REPEAT: u8 = 19;

/// A payment, a gain and a task, which happen in that order. Any of them can be missing.
#[derive(Clone, Default)]
pub struct Effect {
    /// The names lie apart, since play never reads them.
    pub names: Box<EffectNames>,
    pub source: Source,
    pub pay: Goods,
    /// This is paid once for each turn that a player has in the round.
    pub pay_per_turn: Goods,
    /// How many different goods are paid besides, one of each.
    pub pay_different: u8,
    /// The goods that it gives whatever the player has.
    pub gain: Gain,
    pub task: Task,
    /// Read this through [`Self::extras`].
    pub extras: Option<Box<Extras>>,
    /// For a part: itself and its alternatives, all of which it uses up.
    pub same_part: Parts,
    /// For a choice: all the choices of its room, which it uses up likewise.
    pub same_room: Choices,
}

impl Effect {
    /// What it costs in a round with this many turns for each player, without `pay_different`.
    #[inline(always)]
    pub fn price(&self, turns: u8) -> Goods {
        self.pay + self.pay_per_turn * turns
    }

    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.price(1) == Goods::NONE && self.pay_different == 0
    }

    #[inline(always)]
    pub fn extras(&self) -> Option<&Extras> {
        if WIDE { self.extras.as_deref() } else { None }
    }

    /// How often in all it may be paid for and give its goods.
    #[inline(always)]
    pub fn repeat(&self) -> u8 {
        self.extras().map_or(1, |extras| extras.repeat)
    }

    #[inline(always)]
    pub fn needs_decision(&self) -> bool {
        self.task != Task::None || !self.is_free() || self.repeat() > 1
    }

    #[inline(always)]
    pub fn has_condition(&self) -> bool {
        self.extras().is_some_and(|extras| !extras.requires.is_empty() || extras.once.is_some())
    }

    /// Whether its *use* is of the opponent's rooms.
    #[inline(always)]
    pub fn borrows(&self) -> bool {
        self.extras().is_some_and(|extras| extras.borrows)
    }

    #[inline(always)]
    pub fn has_drawback(&self) -> bool {
        self.extras().is_some_and(|extras| extras.has_drawback)
    }

    /// Whether it does anything between its payment and its task.
    pub fn gives_anything(&self) -> bool {
        let gives_more = |it: &Extras| {
            it.start_player
                || [&it.lose, &it.gain, &it.steal, &it.opponent_gains]
                    .iter()
                    .any(|it| !it.is_empty())
        };
        self.gain.goods != Goods::NONE || self.extras().is_some_and(gives_more)
    }

    /// The kinds of goods that it can give to either player.
    #[inline(always)]
    pub fn goods_given(&self) -> GoodSet {
        let mut goods = self.gain.goods.kinds();
        if let Some(extras) = self.extras() {
            let amounts = [&extras.gain, &extras.steal, &extras.opponent_gains];
            goods |= amounts.iter().flat_map(|it| &it.goods).map(|(good, _)| *good).collect();
        }
        goods
    }

    /// Whether it only gives, and can be carried out at any time.
    #[inline(always)]
    pub fn is_gift(&self) -> bool {
        !self.needs_decision() && !self.has_condition() && !self.has_drawback()
    }
}

/// What an effect has beyond fixed goods and a task. No printed effect has any.
#[derive(Clone, Default)]
pub struct Extras {
    pub requires: Condition,
    pub once: Option<Once>,
    pub lose: Amounts,
    /// The goods that depend on counts, and all points.
    pub gain: Amounts,
    pub steal: Amounts,
    pub start_player: bool,
    pub opponent_gains: Amounts,
    pub repeat: u8,
    pub borrows: bool,
    /// Whether it gives the opponent something, or can take goods or points from the player.
    pub has_drawback: bool,
}

impl Extras {
    pub fn counts(&self) -> impl Iterator<Item = Count> {
        let amounts = [&self.lose, &self.gain, &self.steal, &self.opponent_gains];
        self.requires.counts().chain(amounts.into_iter().flat_map(Amounts::counts))
    }
}

/// An effect that is allowed once in a game.
#[derive(Clone, Copy)]
pub struct Once {
    /// Its place among such effects.
    pub number: usize,
    /// Whether one player spends it for both.
    pub is_shared: bool,
}

bit_set! {
    /// A set of the effects that are allowed [`Once`].
    pub struct Spent(u32);
}

/// An amount of each of some goods, and one of points.
#[derive(Clone, Default)]
pub struct Amounts {
    pub goods: Vec<(usize, Amount)>,
    pub points: Amount,
}

impl Amounts {
    pub fn is_empty(&self) -> bool {
        self.goods.is_empty() && self.points.is_zero()
    }

    pub fn all(&self) -> impl Iterator<Item = &Amount> {
        self.goods.iter().map(|(_, amount)| amount).chain([&self.points])
    }

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        self.all().flat_map(Amount::counts)
    }
}

/// What an effect is printed on.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    Tile(u8),
    Room(u8),
    /// An ability of the rules.
    #[default]
    Rules,
    /// A part that a round adds to its tile.
    RoundPart(u8),
    /// It only stands for converting this good, in a list of parts or choices.
    Conversion(u8),
}

#[derive(Clone, Default)]
pub struct EffectNames {
    /// The name of the step that begins the effect, such as `do masonry wood`.
    pub step: String,
    /// Its dotted key in the pack.
    pub key: String,
    /// Its name among its alternatives, or its ability's. A room's only effect has none.
    pub name: Option<String>,
}

/// The part of an effect that takes further steps.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Task {
    #[default]
    None,
    /// The player digs once, and may go on up to `times`.
    Dig {
        times: u8,
        through_walls: bool,
    },
    Build,
    Raze,
    Furnish,
    /// The player uses one orange room, and may go on up to so many different `rooms`.
    /// Abilities go by its `size`, which is the same number, or else [`ONE_PLUS_ONE`].
    Use {
        rooms: u8,
        size: u8,
    },
}

/// The size of a *use* of two rooms that is no *use 2*.
pub const ONE_PLUS_ONE: u8 = 0;

impl Task {
    pub fn is_dig(self) -> bool {
        matches!(self, Self::Dig { .. })
    }

    pub fn is_use(self) -> bool {
        matches!(self, Self::Use { .. })
    }
}

bit_set! {
    /// A set of the things that a task can need of the cave and of the supply.
    pub struct Means(u8);
}

impl Means {
    /// A face-down room can be reached.
    pub const DIG: Self = Self::only(0);
    /// A face-down room is left. A cave is connected, so one can then be reached through walls.
    pub const DIG_THROUGH_WALLS: Self = Self::only(1);
    pub const BUILT_WALL: Self = Self::only(2);
    pub const FREE_EDGE: Self = Self::only(3);
    pub const WALL_IN_SUPPLY: Self = Self::only(4);
    /// How many different sets the five means make.
    pub const SETS: usize = 1 << 5;
}
