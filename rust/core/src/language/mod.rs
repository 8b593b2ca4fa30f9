//! The three words that the packs of all games share: counts, amounts and conditions.
//!
//! A *count* names a number that a player has, such as their gold or their rooms. Each game lists
//! its own in a [`Vocabulary`], as values of a type `C`. An [`Amount`] and a [`Condition`] are made
//! of counts. They are read, checked and put into words here. To work one out, a game passes a
//! function that gives a seat's count.
//!
//! `docs/effects.md` explains them to a designer.

mod amount;
mod by;
mod condition;

pub use amount::{Amount, MAX_POINTS};
pub use by::By;
pub use condition::Condition;

use crate::Seat;
use crate::doc::{Fault, Field};

/// The points that a player has earned in play stop here either way, so that no score can overflow.
pub const MAX_EARNED: i32 = 1_000_000;

/// The counts that may stand at some place of a pack.
#[derive(Clone)]
pub struct Vocabulary<C> {
    nouns: Vec<Noun<C>>,
}

/// One count, and what to call it.
#[derive(Clone)]
struct Noun<C> {
    count: C,
    /// What a pack calls it.
    key: String,
    singular: String,
    plural: String,
    /// Whether it is about one room, tile or feature, so that an opponent has no such count.
    is_local: bool,
}

impl<C> Default for Vocabulary<C> {
    fn default() -> Self {
        Self { nouns: Vec::new() }
    }
}

impl<C: Copy> Vocabulary<C> {
    /// Adds a count. Its words follow a number, as in "1 blue room" and "2 blue rooms".
    pub fn add(&mut self, count: C, key: &str, singular: &str, plural: &str) {
        let [key, singular, plural] = [key, singular, plural].map(str::to_owned);
        self.nouns.push(Noun { count, key, singular, plural, is_local: false });
    }

    /// Marks the counts that are about one room, tile or feature. It returns all the others.
    pub fn set_local(&mut self, is_local: impl Fn(C) -> bool) -> Self {
        for noun in &mut self.nouns {
            noun.is_local = is_local(noun.count);
        }
        self.only(|count| !is_local(count))
    }

    /// Those of these counts that pass a test.
    pub fn only(&self, test: impl Fn(C) -> bool) -> Self {
        Self { nouns: self.nouns.iter().filter(|noun| test(noun.count)).cloned().collect() }
    }

    /// Whether a count has this key, so that no good or tag of a pack may take it.
    pub fn has(&self, key: &str) -> bool {
        self.nouns.iter().any(|noun| noun.key == key)
    }

    /// The count that a field names.
    pub fn read(&self, field: &Field) -> Result<C, Fault> {
        Ok(self.noun_in(field)?.count)
    }

    /// Each count that is a key of a table, with its value unread.
    pub fn keyed<'a>(&self, table: &Field<'a>) -> Result<Vec<(C, Field<'a>)>, Fault> {
        let keyed = table.keyed(&self.keys())?;
        Ok(keyed.into_iter().map(|(place, value)| (self.nouns[place].count, value)).collect())
    }

    /// Such as "3 walls". It is empty for a count that is not among these.
    pub fn counted(&self, count: C, number: i32) -> String
    where
        C: PartialEq,
    {
        let noun = self.nouns.iter().find(|noun| noun.count == count);
        noun.map(|noun| noun.counted(number)).unwrap_or_default()
    }

    fn keys(&self) -> Vec<&str> {
        self.nouns.iter().map(|noun| noun.key.as_str()).collect()
    }

    fn noun_in(&self, field: &Field) -> Result<&Noun<C>, Fault> {
        Ok(&self.nouns[field.one_of(&self.keys())?])
    }
}

impl<C> Noun<C> {
    fn ensure_opponents_have_it(&self, blamed: &Field) -> Result<(), Fault> {
        let key = &self.key;
        blamed
            .ensure(!self.is_local, format_args!("an opponent has no `{key}` to count or compare"))
    }

    /// Such as "1 wall" or "3 walls".
    fn counted(&self, number: i32) -> String {
        format!("{number} {}", if number == 1 { &self.singular } else { &self.plural })
    }
}

/// The player whom an amount or a condition is about, among so many.
#[derive(Clone, Copy)]
pub struct Player {
    pub seat: Seat,
    pub players: usize,
}

impl Player {
    fn opponents(self) -> impl Iterator<Item = Seat> {
        (0..self.players).filter(move |&seat| seat != self.seat)
    }
}
