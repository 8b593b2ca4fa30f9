//! The steps of a turn, and the packed form in which the engine lists them.
//!
//! A [`Step`] says what a player does. The legal steps of a position always come from one *menu*,
//! such as the tiles or the cells to dig, so a [`MoveSet`] is a menu and a bit for each of its
//! items, and a [`Move`] is a menu and one item. [`Move::step`] says what an item means.

use meeplesim_core::cpu::Cpu;
use meeplesim_core::hot::bits::wide_ones;
use meeplesim_core::{Moves, MovesIter, bit_set};

use super::components::{MAX_TILES, Rooms, Tiles};
use super::effects::{Choices, Effect, Parts, Source};
use super::goods::{GoodSet, Goods, PRINTED};
use super::grid::{Cells, Edges};
use super::tables::Faces;
use crate::width::WIDE;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// Begins a turn by taking an action tile.
    Take { tile: usize },
    /// Is the whole turn of a player who can take no tile.
    Pass,
    /// Begins one alternative of a part of the tile, or repeats it.
    Do { part: usize },
    /// Begins one choice of an orange room, within a *use*, or repeats it.
    Use { choice: usize },
    /// Turns one good into one food.
    Convert { good: usize },
    /// Pays one each of different goods, for the effect that was just begun.
    Pay { goods: GoodSet },
    /// Takes the face-down room off a cell.
    Dig { cell: usize },
    /// Builds a wall from the supply.
    Build { edge: usize },
    /// Returns a built wall to the supply.
    Raze { edge: usize },
    /// Pays for a room of the display.
    Furnish { room: usize },
    /// Puts down the room that was just paid for.
    Place { cell: usize },
    /// Picks the face of the additional cavern.
    Cavern { face: u8 },
    /// Leaves out the further rooms of a *use*, or the further digs or repeats.
    Stop,
    /// Leaves out the parts that are still open.
    EndTurn,
}

/// Which kind of thing the items of a [`MoveSet`] are. Each is named for its usual step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Menu {
    Take,
    Do,
    Use,
    Pay,
    Dig,
    Build,
    Raze,
    Furnish,
    Place,
    Cavern,
    /// Different goods are paid one to a step.
    PayOne,
    /// A part may be repeated. A choice is repeated in the menu `Use`.
    Repeat,
}

impl Menu {
    pub(crate) const ALL: [Self; 12] = [
        Self::Take,
        Self::Do,
        Self::Use,
        Self::Pay,
        Self::Dig,
        Self::Build,
        Self::Raze,
        Self::Furnish,
        Self::Place,
        Self::Cavern,
        Self::PayOne,
        Self::Repeat,
    ];
}

// An item is the number of its tile, effect, cell, edge or room, but for these exceptions. They
// keep the items of each menu in the order of their action ids.
//
//     Take       tiles...  PASS
//     Do, Use    CLOSE  conversions...  effects...
//     Repeat     CLOSE  parts...
//     Dig        CLOSE  cells...
//
// Closing and converting thus hold places among the parts and the choices, so that one look at a
// price list finds them too. A new good's conversion stands among the effects, in pack order.

const PASS: usize = MAX_TILES;
/// This item ends the turn in the menu of parts, and stops in the others.
pub const CLOSE: usize = 0;
pub const FIRST_CONVERSION: usize = CLOSE + 1;
/// The number of the first real part, and of the first real choice.
pub const FIRST_EFFECT: usize = FIRST_CONVERSION + PRINTED.len();
const FIRST_DIG: usize = CLOSE + 1;
/// No menu has more items.
pub const MAX_ITEMS: usize = u128::BITS as usize;

/// A step, packed as one item of a [`MoveSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) menu: Menu,
    pub(crate) item: u8,
}

impl Move {
    /// Its place in its menu.
    #[inline(always)]
    pub(crate) fn item(self) -> usize {
        self.item.into()
    }

    /// Unpacks the move. A `match` on the answer is merged with this one, so it costs nothing.
    #[inline(always)]
    pub(crate) fn step(self, parts: &[Effect], choices: &[Effect]) -> Step {
        let item = usize::from(self.item);
        let unless_conversion = |effects: &[Effect], step| match effects
            .get(item)
            .filter(|_| WIDE)
            .map(|effect| effect.source)
        {
            Some(Source::Conversion(good)) => Step::Convert { good: good.into() },
            _ => step,
        };
        match self.menu {
            Menu::Take if item == PASS => Step::Pass,
            Menu::Take => Step::Take { tile: item },
            Menu::Do if item == CLOSE => Step::EndTurn,
            Menu::Use | Menu::Dig | Menu::Repeat if item == CLOSE => Step::Stop,
            Menu::Do | Menu::Use if item < FIRST_EFFECT => {
                Step::Convert { good: item - FIRST_CONVERSION }
            }
            Menu::Do => unless_conversion(parts, Step::Do { part: item }),
            Menu::Use => unless_conversion(choices, Step::Use { choice: item }),
            Menu::Repeat => Step::Do { part: item },
            Menu::Pay => Step::Pay { goods: GoodSet::from_bits(self.item.into()) },
            Menu::PayOne => Step::Pay { goods: GoodSet::only(item % GoodSet::CAPACITY) },
            Menu::Dig => Step::Dig { cell: item - FIRST_DIG },
            Menu::Build => Step::Build { edge: item },
            Menu::Raze => Step::Raze { edge: item },
            Menu::Furnish => Step::Furnish { room: item },
            Menu::Place => Step::Place { cell: item },
            Menu::Cavern => Step::Cavern { face: self.item },
        }
    }
}

impl Effect {
    /// The effects that hold the first places of a list. Only their prices are ever read.
    pub fn stand_ins() -> Vec<Self> {
        let conversions = (0..PRINTED.len()).map(Self::conversion);
        std::iter::once(Self::default()).chain(conversions).collect()
    }

    pub fn conversion(good: usize) -> Self {
        Self { source: Source::Conversion(good as u8), pay: Goods::one(good), ..Self::default() }
    }

    pub fn is_stand_in(&self) -> bool {
        self.names.step.is_empty()
    }
}

bit_set! {
    /// A set of ways to pay different printed goods. Each member is the bits of a [`GoodSet`].
    pub struct Payments(u64);
}

/// The legal steps of a position, in the order of their action ids.
#[derive(Clone, Copy, Debug)]
pub struct MoveSet {
    pub(crate) menu: Menu,
    pub(crate) items: u128,
}

impl MoveSet {
    pub(crate) const NONE: Self = Self { menu: Menu::Take, items: 0 };
    pub(crate) const PASS: Self = Self { menu: Menu::Take, items: 1 << PASS };

    /// The parts that the menu of parts offers, without the first places.
    #[inline(always)]
    pub(crate) fn parts(self) -> Parts {
        Parts::from_bits(self.items as _).without(Parts::from_bits((1 << FIRST_EFFECT) - 1))
    }

    #[inline(always)]
    pub(crate) fn only_the_first(self) -> Self {
        Self { items: self.items & self.items.wrapping_neg(), ..self }
    }

    #[inline(always)]
    fn new(menu: Menu, items: impl Into<u128>) -> Self {
        Self { menu, items: items.into() }
    }

    #[inline(always)]
    pub(crate) fn take(tiles: Tiles) -> Self {
        Self::new(Menu::Take, tiles.bits())
    }

    /// The set includes the places of closing and converting.
    #[inline(always)]
    pub(crate) fn do_part(parts: Parts) -> Self {
        Self::new(Menu::Do, parts.bits())
    }

    /// The set includes the places of closing and converting.
    #[inline(always)]
    pub(crate) fn use_room(choices: Choices) -> Self {
        Self::new(Menu::Use, choices.bits())
    }

    #[inline(always)]
    pub(crate) fn pay(payments: Payments) -> Self {
        Self::new(Menu::Pay, payments.bits())
    }

    #[inline(always)]
    pub(crate) fn pay_one(goods: GoodSet) -> Self {
        Self::new(Menu::PayOne, goods.bits())
    }

    /// Doing a part again, or stopping.
    #[inline(always)]
    pub(crate) fn repeat_part(part: usize) -> Self {
        Self::new(Menu::Repeat, (Parts::only(CLOSE) | Parts::only(part)).bits())
    }

    #[inline(always)]
    pub(crate) fn dig(cells: Cells, may_stop: bool) -> Self {
        let digs = u64::from(cells.bits()) << FIRST_DIG;
        let stop = u64::from(may_stop) << CLOSE;
        Self::new(Menu::Dig, digs | stop)
    }

    #[inline(always)]
    pub(crate) fn build(edges: Edges) -> Self {
        Self::new(Menu::Build, edges.bits())
    }

    #[inline(always)]
    pub(crate) fn raze(edges: Edges) -> Self {
        Self::new(Menu::Raze, edges.bits())
    }

    #[inline(always)]
    pub(crate) fn furnish(rooms: Rooms) -> Self {
        Self::new(Menu::Furnish, rooms.bits())
    }

    #[inline(always)]
    pub(crate) fn place(cells: Cells) -> Self {
        Self::new(Menu::Place, cells.bits())
    }

    #[inline(always)]
    pub(crate) fn cavern(faces: Faces) -> Self {
        Self::new(Menu::Cavern, faces.bits())
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = MovesIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl Moves for MoveSet {
    type Move = Move;

    #[inline(always)]
    fn count(&self) -> u32 {
        self.items.count_ones()
    }

    #[inline(always)]
    fn nth(&self, k: u32, cpu: impl Cpu) -> Move {
        // Only a pack with very many choices needs the second word.
        let item = match u64::try_from(self.items) {
            Ok(items) => cpu.select(items, k),
            Err(_) => cpu.select_wide(self.items, k),
        };
        Move { menu: self.menu, item: item as u8 }
    }

    #[inline(always)]
    fn each(&self, mut visit: impl FnMut(Move)) {
        wide_ones(self.items).for_each(|item| visit(Move { menu: self.menu, item: item as u8 }));
    }
}
