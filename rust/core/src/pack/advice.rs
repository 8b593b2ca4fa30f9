//! Errors that teach: for a word that no pack has, what a pack can say instead.

use super::Pack;
use crate::doc::Fault;

/// What to tell a user who has written one of some words, as a key or as a name.
#[derive(Clone, Copy)]
pub struct Advice {
    /// Each may be followed by `_` and anything, or follow that: `income` covers `food_income`.
    pub words: &'static [&'static str],
    /// The advice holds only within keys that have this part, such as `when`. Empty stands for any.
    pub within: &'static str,
    /// `{}` in it stands for what the user wrote.
    pub text: &'static str,
}

impl Advice {
    /// Among `words`, this matches every word that is no slip of the finger.
    pub const ANY: &str = "*";
    /// As `within`, this stands for the keys at the top of a pack.
    pub const TOP: &str = ".";

    fn applies(&self, key: &str, word: &str, is_a_slip: bool) -> bool {
        let has_word = |known: &&str| match *known {
            Self::ANY => !is_a_slip,
            _ => format!("_{word}_").contains(&format!("_{known}_")),
        };
        let is_within = match self.within {
            "" => true,
            Self::TOP => !key.contains('.'),
            part => key.split(['.', '[']).any(|it| it == part && it != word),
        };
        is_within && self.words.iter().any(has_word)
    }
}

impl Pack {
    /// Gives a fault at an unknown word the first advice of the schema that applies to it.
    pub(super) fn advised(advice: &[Advice], fault: Fault) -> Fault {
        let Some(word) = &fault.unknown_word else { return fault };
        match advice.iter().find(|it| it.applies(&fault.key, word, fault.is_a_slip())) {
            Some(advice) => Fault { message: advice.text.replace("{}", word), ..fault },
            None => fault,
        }
    }
}
