//! A condition: what a player must have, by itself or against the opponents.

use super::{MAX_POINTS, Noun, Player, Vocabulary};
use crate::Seat;
use crate::doc::{Fault, Field, Value};

/// All its clauses must hold. The default has none, and so always holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition<C> {
    clauses: Vec<(C, Test)>,
    /// Such as "at least 2 blue rooms and the most gold".
    words: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Between {
        least: i32,
        most: i32,
    },
    /// These three compare with every opponent, and so hold in a solo game.
    Most,
    NoFewer,
    Fewest,
}

impl<C> Default for Condition<C> {
    fn default() -> Self {
        Self { clauses: Vec::new(), words: String::new() }
    }
}

impl<C: Copy> Condition<C> {
    /// Reads the optional key `requires` of a table.
    pub fn read(owner: &Field, counts: &Vocabulary<C>) -> Result<Self, Fault> {
        let Some(table) = owner.opt("requires") else { return Ok(Self::default()) };
        let mut clauses = Vec::new();
        let mut phrases = Vec::new();
        for (place, field) in table.keyed(&counts.keys())? {
            let test = Test::read(&field)?;
            if !matches!(test, Test::Between { .. }) {
                counts.nouns[place].ensure_opponents_have_it(&field)?;
            }
            clauses.push((counts.nouns[place].count, test));
            phrases.push(test.in_words(&counts.nouns[place]));
        }
        Ok(Self { clauses, words: phrases.join(" and ") })
    }

    /// Whether it asks for nothing.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.clauses.is_empty()
    }

    /// Whether a player meets it. `count` gives any seat's count.
    #[inline]
    pub fn holds(&self, player: Player, count: impl Fn(Seat, C) -> i32) -> bool {
        self.holds_for_some(|_| true, player, count)
    }

    /// Whether a player meets its clauses on those counts for which `applies` holds.
    #[inline]
    pub fn holds_for_some(
        &self,
        applies: impl Fn(C) -> bool,
        player: Player,
        count: impl Fn(Seat, C) -> i32,
    ) -> bool {
        self.clauses.iter().filter(|&&(each, _)| applies(each)).all(|&(each, test)| {
            let own = count(player.seat, each);
            let mut others = player.opponents().map(|seat| count(seat, each));
            match test {
                Test::Between { least, most } => (least..=most).contains(&own),
                Test::Most => others.all(|other| own > other),
                Test::NoFewer => others.all(|other| own >= other),
                Test::Fewest => others.all(|other| own < other),
            }
        })
    }

    /// Whether it asks for no more than there can be, given the most that each count can be.
    pub fn can_hold(&self, most: impl Fn(C) -> i32) -> bool {
        self.clauses.iter().all(|&(count, test)| match test {
            Test::Between { least, .. } => least <= most(count),
            Test::Most | Test::Fewest => most(count) > 0,
            Test::NoFewer => true,
        })
    }

    /// Every count that it asks about.
    pub fn counts(&self) -> impl Iterator<Item = C> {
        self.clauses.iter().map(|&(count, _)| count)
    }

    /// The counts that it compares with the opponents'.
    pub fn compared_counts(&self) -> impl Iterator<Item = C> {
        let compared =
            self.clauses.iter().filter(|(_, test)| !matches!(test, Test::Between { .. }));
        compared.map(|&(count, _)| count)
    }

    /// Whether having more of something can make a player fail it.
    pub fn has_upper_limit(&self) -> bool {
        self.clauses.iter().any(|(_, test)| match *test {
            Test::Between { most, .. } => most < i32::MAX,
            Test::Most | Test::NoFewer => false,
            Test::Fewest => true,
        })
    }

    /// What follows "needs". It is empty if nothing is needed.
    pub fn in_words(&self) -> &str {
        &self.words
    }
}

impl Test {
    fn read(field: &Field) -> Result<Self, Fault> {
        let range = -MAX_POINTS..=MAX_POINTS;
        match field.value() {
            Value::Text(_) => {
                let place = field.one_of(&["most", "no_fewer", "fewest"])?;
                Ok([Self::Most, Self::NoFewer, Self::Fewest][place])
            }
            Value::Map(map) if !map.is_empty() => {
                field.only(&["at_least", "at_most"])?;
                let least = field.int_or("at_least", range.clone(), i32::MIN)?;
                let most = field.int_or("at_most", range, i32::MAX)?;
                field.ensure(least <= most, "`at_least` is more than `at_most`")?;
                Ok(Self::Between { least, most })
            }
            Value::Int(0) => {
                field.fail("a number means at least so many; for none, write { at_most = 0 }")
            }
            Value::Int(_) => Ok(Self::Between { least: field.int(range)?, most: i32::MAX }),
            _ => field
                .expected("a least number, { at_most = N }, \"most\", \"no_fewer\" or \"fewest\""),
        }
    }

    fn in_words<C>(self, noun: &Noun<C>) -> String {
        let plural = &noun.plural;
        match self {
            Self::Between { least, most: i32::MAX } => format!("at least {}", noun.counted(least)),
            Self::Between { least: i32::MIN, most } => format!("at most {}", noun.counted(most)),
            Self::Between { least, most } if least == most => {
                format!("exactly {}", noun.counted(most))
            }
            Self::Between { least, most } => format!("{least} to {most} {plural}"),
            Self::Most => format!("the most {plural}"),
            Self::NoFewer => format!("the most {plural}, or a tie for that"),
            Self::Fewest => format!("the fewest {plural}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::doc::Node;

    #[test]
    fn comparisons_are_strict_and_hold_in_a_solo_game() {
        let mut counts = Vocabulary::default();
        counts.add((), "gold", "gold", "gold");
        let holds = |what: &str, gold: &[i32]| {
            let document = Node::from_toml(&format!("requires.gold = {what}"), "").unwrap();
            let condition = Condition::read(&Field::root(&document), &counts).unwrap();
            condition.holds(Player { seat: 0, players: gold.len() }, |seat, ()| gold[seat])
        };
        let tests = ["2", "{ at_most = 2 }", "'most'", "'no_fewer'", "'fewest'"];
        assert_eq!(tests.map(|it| holds(it, &[2, 2, 1])), [true, true, false, true, false]);
        assert_eq!(tests.map(|it| holds(it, &[3, 2, 1])), [true, false, true, true, false]);
        assert_eq!(tests.map(|it| holds(it, &[1, 2, 3])), [false, true, false, false, true]);
        assert_eq!(tests.map(|it| holds(it, &[0])), [false, true, true, true, true]);
    }
}
