//! An amount: a whole number, or so much for each of something that a player has.

use std::ops::RangeInclusive;

use super::{Player, Vocabulary};
use crate::doc::{Fault, Field, Value};
use crate::{Bounds, Seat};

/// No amount gives or takes more, however large its counts are. So sums of them cannot overflow.
pub const MAX_POINTS: i32 = 9999;

const TERM_KEYS: [&str; 6] = ["per", "times", "every", "above", "at_most", "of"];
const MAX_TERMS: usize = 4;
const MAX_COUNTS_IN_A_SET: usize = 6;
const MAX_EVERY: i32 = 99;

/// A fixed number, and the terms that are added to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Amount<C> {
    fixed: i32,
    terms: Vec<Term<C>>,
}

/// `times` for each full `every` of a count, or of the least of several.
#[derive(Clone, Debug, PartialEq)]
struct Term<C> {
    per: Vec<C>,
    times: i32,
    every: i32,
    /// So much of the count is left out.
    above: i32,
    /// The most that it gives, or takes if `times` is negative.
    at_most: i32,
    /// Whether it counts for the opponent who has the most.
    of_opponent: bool,
    /// Such as "for every 2 donkeys, up to 4".
    words: String,
}

impl<C> Default for Amount<C> {
    fn default() -> Self {
        Self { fixed: 0, terms: Vec::new() }
    }
}

impl<C: Copy> Amount<C> {
    /// Reads a number, a table with `per`, or a list of those, which are added up.
    /// Each number and each `times` must lie within `range`.
    pub fn read(
        field: &Field,
        counts: &Vocabulary<C>,
        range: RangeInclusive<i32>,
    ) -> Result<Self, Fault> {
        let mut amount = Self::default();
        for part in field.one_or_list(1..=MAX_TERMS)? {
            match part.value() {
                Value::Map(_) => {
                    let per = part.only(&TERM_KEYS)?.get("per")?;
                    let times = part.int_or("times", range.clone(), 1)?;
                    amount.terms.push(Term::read(&per, &part, counts, times)?);
                }
                Value::Text(_) => {
                    return part.expected("a number, or a table such as { per = \"round\" }");
                }
                _ => amount.fixed += part.int(range.clone())?,
            }
        }
        Ok(amount)
    }

    /// Reads `times` for each of the counts that `per` names. The table `owner` may have an
    /// amount's `every`, `at_most` and `of` among keys of its own.
    pub fn for_each(
        per: &Field,
        owner: &Field,
        counts: &Vocabulary<C>,
        times: i32,
    ) -> Result<Self, Fault> {
        Ok(Self { fixed: 0, terms: vec![Term::read(per, owner, counts, times)?] })
    }

    /// Its value, unless that depends on a count.
    pub fn as_fixed(&self) -> Option<i32> {
        self.terms.is_empty().then_some(self.fixed)
    }

    pub fn is_zero(&self) -> bool {
        self.as_fixed() == Some(0)
    }

    /// Works it out for a player. `count` gives any seat's count.
    #[inline]
    pub fn value(&self, player: Player, count: impl Fn(Seat, C) -> i32) -> i32 {
        let terms: i32 = self.terms.iter().map(|term| term.value(player, &count)).sum();
        (self.fixed + terms).clamp(-MAX_POINTS, MAX_POINTS)
    }

    /// Its value if every player had these counts.
    pub fn typical(&self, count: impl Fn(C) -> i32) -> i32 {
        self.value(Player { seat: 0, players: 2 }, |_, each| count(each))
    }

    /// How much more it gives when every count is 4, than when all are 0.
    pub fn growth(&self) -> i32 {
        self.typical(|_| 4) - self.typical(|_| 0)
    }

    /// Its least and greatest value, given the most that each count can be.
    pub fn bounds(&self, most: impl Fn(C) -> i32) -> Bounds {
        let player = Player { seat: 0, players: 2 };
        let extremes = || self.terms.iter().map(|term| term.value(player, &|_, each| most(each)));
        let [low, high] =
            [extremes().map(|it| it.min(0)).sum(), extremes().map(|it| it.max(0)).sum()]
                .map(|terms: i32| (self.fixed + terms).clamp(-MAX_POINTS, MAX_POINTS));
        Bounds { low, high }
    }

    /// Every count that it depends on.
    pub fn counts(&self) -> impl Iterator<Item = C> {
        self.terms.iter().flat_map(|term| term.per.iter().copied())
    }

    /// Those that it counts for an opponent.
    pub fn opponents_counts(&self) -> impl Iterator<Item = C> {
        self.terms.iter().filter(|term| term.of_opponent).flat_map(|term| term.per.iter().copied())
    }

    /// What it gives and what it takes, each without a sign.
    pub fn gain_and_loss(&self) -> [Self; 2] {
        [1, -1].map(|sign| {
            let terms = self.terms.iter().filter(|term| sign * term.times > 0);
            let unsigned = terms.map(|term| Term { times: term.times.abs(), ..term.clone() });
            Self { fixed: (sign * self.fixed).max(0), terms: unsigned.collect() }
        })
    }

    /// Such as "2 gold for each blue room", where `what` is "gold".
    pub fn in_words(&self, what: &str) -> String {
        let has_fixed = self.fixed != 0 || self.terms.is_empty();
        let fixed = has_fixed.then(|| format!("{} {what}", self.fixed));
        let terms = self.terms.iter().map(|term| format!("{} {what} {}", term.times, term.words));
        fixed.into_iter().chain(terms).collect::<Vec<_>>().join(" plus ")
    }
}

impl<C: Copy> Term<C> {
    fn read(per: &Field, field: &Field, counts: &Vocabulary<C>, times: i32) -> Result<Self, Fault> {
        let names = per.one_or_list(1..=MAX_COUNTS_IN_A_SET)?;
        let nouns = names.iter().map(|name| counts.noun_in(name)).collect::<Result<Vec<_>, _>>()?;
        let every = field.int_or("every", 1..=MAX_EVERY, 1)?;
        let above = field.int_or("above", 0..=MAX_POINTS, 0)?;
        let at_most = field.int_or("at_most", 0..=MAX_POINTS, MAX_POINTS)?;
        let whose = field.opt("of").map(|of| of.one_of(&["player", "opponent"])).transpose()?;
        let of_opponent = whose == Some(1);
        if of_opponent {
            nouns.iter().try_for_each(|noun| noun.ensure_opponents_have_it(per))?;
        }

        let set: Vec<String> = nouns.iter().map(|noun| noun.counted(every)).collect();
        let mut words = match nouns.as_slice() {
            [noun] if every == 1 => format!("for each {}", noun.singular),
            [noun] => format!("for every {}", noun.counted(every)),
            _ => format!("for each set of {}", set.join(" and ")),
        };
        if of_opponent {
            words += " of the opponent's";
        }
        if above > 0 {
            words += &format!(" beyond {above}");
        }
        if at_most < MAX_POINTS {
            words += &format!(" (at most {at_most})");
        }
        let per = nouns.iter().map(|noun| noun.count).collect();
        Ok(Self { per, times, every, above, at_most, of_opponent, words })
    }

    #[inline]
    fn value(&self, player: Player, count: &impl Fn(Seat, C) -> i32) -> i32 {
        let sets = |seat| self.per.iter().map(|&each| count(seat, each)).min().unwrap_or(0);
        let counted = if self.of_opponent {
            player.opponents().map(sets).max().unwrap_or(0)
        } else {
            sets(player.seat)
        };
        let beyond = (counted - self.above).max(0);
        self.times.saturating_mul(beyond / self.every).clamp(-self.at_most, self.at_most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Node;

    fn read(toml: &str) -> Amount<usize> {
        let mut counts = Vocabulary::default();
        counts.add(0, "walls", "wall", "walls");
        counts.add(1, "ale", "ale", "ale");
        let document = Node::from_toml(&format!("it = {toml}"), "").unwrap();
        Amount::read(&Field::root(&document).get("it").unwrap(), &counts, -9..=9).unwrap()
    }

    #[test]
    fn an_amount_is_worked_out_and_put_into_words() {
        let counts = [[7, 3], [2, 9], [4, 0]];
        let cases = [
            ("3", 3, "3 VP"),
            ("{ per = 'walls' }", 7, "1 VP for each wall"),
            ("{ per = 'walls', times = 2, every = 3 }", 4, "2 VP for every 3 walls"),
            ("{ per = 'walls', times = -1, at_most = 5 }", -5, "-1 VP for each wall (at most 5)"),
            ("{ per = 'walls', above = 5 }", 2, "1 VP for each wall beyond 5"),
            ("{ per = ['walls', 'ale'] }", 3, "1 VP for each set of 1 wall and 1 ale"),
            (
                "[1, { per = 'walls', of = 'opponent' }]",
                5,
                "1 VP plus 1 VP for each wall of the opponent's",
            ),
        ];
        for (toml, value, words) in cases {
            let player = Player { seat: 0, players: 3 };
            assert_eq!(read(toml).value(player, |seat, count| counts[seat][count]), value);
            assert_eq!(read(toml).in_words("VP"), words);
        }
    }
}
