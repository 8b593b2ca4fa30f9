//! Scoring cards, the grid in which they lie, the spots between them, and fountain cards.

use std::fmt;

use meeplesim_core::bit_set;

use super::counts::{Amount, Condition, Count};
use super::goods::{Goods, Reward, RewardRule, WARES};
use super::grid::letter;
use super::kinds::{Kind, Ownable};
use super::member::member;

/// The decks of scoring cards.
pub const DECKS: [&str; 4] = ["a", "b", "c", "d"];
pub type ByDeck<T> = [T; DECKS.len()];

/// A scoring card's number in pack order, from 0.
pub type CardNumber = u8;
pub const MAX_CARDS: usize = Cards::CAPACITY;

bit_set! {
    /// A set of scoring cards, by their numbers.
    pub struct Cards(u128);
}

/// A scoring card. A printed one is red, with a price and no needs, or green, with needs and no price.
pub struct Card {
    /// An index into [`DECKS`].
    pub deck: usize,
    /// The wares that one set costs.
    pub price: [u8; WARES],
    /// What a player must own for one set.
    pub needs: Vec<Need>,
    /// What each set gives.
    pub reward: Reward,
    /// Whether the above says it all. If not, it is only the part that a printed card could say.
    pub is_plain: bool,
    pub terms: Box<CardTerms>,
}

impl Card {
    #[inline(always)]
    pub fn is_red(&self) -> bool {
        self.price != [0; WARES]
    }
}

/// All that a scoring card asks and gives.
pub struct CardTerms {
    pub price: Option<Price>,
    /// How much of each count one set takes. No number is zero.
    pub own: Vec<(Count, i32)>,
    pub own_in_words: Option<String>,
    pub requires: Condition,
    pub most_sets: u32,
    pub penalty: Amount,
    pub reward: RewardRule,
}

impl CardTerms {
    pub const NO_LIMIT: u32 = u32::MAX;

    pub fn counts(&self) -> impl Iterator<Item = Count> {
        let asked = self.own.iter().map(|&(count, _)| count).chain(self.requires.counts());
        asked.chain(self.penalty.counts()).chain(self.reward.counts())
    }
}

/// What one set costs. It is never nothing, and has a choice only if its goods have no ware.
pub struct Price {
    pub goods: Goods,
    pub choice: Option<WareChoice>,
}

/// So many wares that a price does not name.
#[derive(Clone, Copy)]
pub enum WareChoice {
    Any(u8),
    Different(u8),
    Same(u8),
}

/// One thing that a green card asks a player to own.
#[derive(Clone, Copy)]
pub struct Need {
    pub thing: Ownable,
    /// The amount for one set. It is never zero.
    pub amount: u8,
}

/// The grid of cards has at most this many rows, and this many columns.
pub const GRID_LENGTH: usize = 4;
pub const GRID_PLACES: usize = GRID_LENGTH * GRID_LENGTH;

/// The shape of the grid for one number of players.
pub struct GridLayout {
    /// The places that hold a card.
    pub places: GridPlaces,
    /// The spots that lie between two cards.
    pub spots: Spots,
    /// How many cards set-up draws from each deck.
    pub draw: ByDeck<usize>,
}

member! {
    /// A place for one card in the grid, counted row by row. It prints as its name, such as `b1`.
    pub struct GridPlace in GridPlaces;
}

impl GridPlace {
    pub const fn at(row: usize, column: usize) -> Self {
        Self::new(row * GRID_LENGTH + column)
    }

    pub const fn row(self) -> usize {
        self.number() / GRID_LENGTH
    }

    pub const fn column(self) -> usize {
        self.number() % GRID_LENGTH
    }
}

impl fmt::Display for GridPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", letter(self.column()), self.row() + 1)
    }
}

bit_set! {
    /// A set of places in the grid.
    pub struct GridPlaces(u16);
}

member! {
    /// A spot between two neighbouring cards, with the order in which the cards are settled.
    ///
    /// Each spot of the table therefore has two numbers in a row. The even one puts the left or
    /// upper card first, and the odd one is the reverse.
    pub struct Spot in Spots;
}

impl Spot {
    /// A full grid has 24 spots, each in two orders.
    pub const COUNT: usize = 2 * 24;

    /// The places of the two cards, in the order in which they are settled.
    #[inline(always)]
    pub fn places(self) -> [GridPlace; 2] {
        PLACES_OF_SPOTS[self.number()]
    }

    /// This spot in both its orders.
    #[inline(always)]
    pub const fn both_orders(self) -> Spots {
        let even = self.number() & !1;
        Spots(0b11 << even)
    }

    /// The names of the two places, with `between` between them.
    pub fn name(self, between: &str) -> String {
        let [first, second] = self.places();
        format!("{first}{between}{second}")
    }
}

/// Spots are numbered by their left or upper card. Its spot to the right precedes the one below.
const PLACES_OF_SPOTS: [[GridPlace; 2]; Spot::COUNT] = {
    let mut table = [[GridPlace::new(0); 2]; Spot::COUNT];
    let mut spot = 0;
    let mut pair = 0;
    while pair < GRID_PLACES * GRID_PLACES {
        let first = GridPlace::new(pair / GRID_PLACES);
        let second = GridPlace::new(pair % GRID_PLACES);
        let is_right = second.row() == first.row() && second.column() == first.column() + 1;
        let is_below = second.column() == first.column() && second.row() == first.row() + 1;
        if is_right || is_below {
            table[spot] = [first, second];
            table[spot + 1] = [second, first];
            spot += 2;
        }
        pair += 1;
    }
    table
};

bit_set! {
    /// A set of spots. Unless it comes from [`Spots::in_one_order`], it has each in both orders.
    pub struct Spots(u64);
}

impl Spots {
    /// The spots of a full grid.
    pub const ALL: Self = Self((1 << Spot::COUNT) - 1);

    /// Each spot once, with its left or upper card first.
    #[inline(always)]
    pub const fn in_one_order(self) -> Self {
        const EVEN_NUMBERS: u64 = 0x5555_5555_5555_5555;
        Self(self.0 & EVEN_NUMBERS)
    }

    /// How many spots of the table these are.
    pub const fn count(self) -> usize {
        self.in_one_order().len() as usize
    }
}

/// The most fountain cards that a pack can have, counting copies.
pub const MAX_FOUNTAIN_CARDS: usize = 63;

/// A fountain card gives points for each completed feature of one kind, or has a rule of its own.
pub struct FountainCard {
    /// With a rule these are grass and zero, which give nothing.
    pub kind: Kind,
    pub points: i32,
    pub rule: Option<Box<FountainRule>>,
}

pub struct FountainRule {
    pub points: Amount,
    pub requires: Condition,
}

member! {
    /// A fountain card of the pack, by its number in pack order.
    pub struct FountainCardId in FountainCards;
}

bit_set! {
    /// A set of fountain cards.
    pub struct FountainCards(u64);
}
