//! Names as people type them: in any spelling, and with typos.

use super::fault::DID_YOU_MEAN;

/// The most characters of a typed name that are compared, since comparing long ones is slow.
const LONGEST_COMPARED: usize = 80;
/// The least likeness, from 0 to 1, at which a typed name may be a typo for another.
const LEAST_LIKENESS: f64 = 0.5;
/// The fewest bytes with which a typed name counts as an abbreviation of another.
const SHORTEST_ABBREVIATION: usize = 3;
/// A name of this length may have two slips.
const LONG: usize = 8;
/// The most names that a message lists.
const MOST_LISTED: usize = 16;
/// The most characters of a user's text that a message repeats.
const LONGEST_PRINTED: usize = 100;

/// The snake-case form of a name. Capitals, stray spaces and hyphens carry no meaning, so
/// `State Room` and `state-room` both become `state_room`.
pub fn normalize(name: &str) -> String {
    let is_separator = |c: char| c.is_whitespace() || c == '-';
    let visible = name.replace(is_invisible, "");
    let words: Vec<&str> = visible.split(is_separator).filter(|word| !word.is_empty()).collect();
    words.join("_").to_lowercase()
}

/// Text that is pasted from a web page or a word processor brings these along unseen.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'
            ..='\u{202e}' | '\u{2060}' | '\u{feff}'
    )
}

/// The name that a typo most likely meant, or `None` if no name is near.
/// Of several that are equally near, it is the first.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = normalize(typed).chars().take(LONGEST_COMPARED).collect();
    let mut best = None;
    let mut best_likeness = f64::NEG_INFINITY;
    for name in names {
        let likeness = strsim::normalized_damerau_levenshtein(&typed, &normalize(name));
        let is_abbreviated = typed.len() >= SHORTEST_ABBREVIATION && name.starts_with(&typed);
        let is_near = likeness >= LEAST_LIKENESS || is_abbreviated;
        if is_near && likeness > best_likeness {
            best = Some(name);
            best_likeness = likeness;
        }
    }
    best
}

/// The end of a message about an unknown name. It suggests the name that was meant if a finger has
/// slipped, and otherwise lists the valid ones.
pub fn suggestion(typed: &str, names: &[impl AsRef<str>]) -> String {
    let mut names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    if let Some(meant) = mistyped(typed, names.iter().copied()) {
        return format!("{DID_YOU_MEAN} `{meant}`?");
    }
    if names.is_empty() {
        return "there is none to choose from".to_owned();
    }
    if names.len() <= MOST_LISTED {
        return format!("expected one of {}", names.join(", "));
    }
    let first = nearest(typed, names.iter().copied());
    names.sort_by_key(|&name| Some(name) != first);
    format!("expected one of {}, ...", names[..MOST_LISTED].join(", "))
}

/// The name from which a slip of the finger has made what was typed, if there is one.
///
/// A further guess is likely a valid name that means something else, as `cost` is for `count`.
pub fn mistyped<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// In a shorter name, one other letter makes another word, as in `built` and `build`.
    const SHORTEST_WITH_A_WRONG_LETTER: usize = 6;

    let typed = normalize(typed);
    let digits = |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "");
    let is_slip_from = |name: &&str| {
        let name = normalize(name);
        let has_another_letter = strsim::hamming(&typed, &name) == Ok(1);
        is_within_reach(&typed, &name)
            && digits(&typed) == digits(&name)
            && (!has_another_letter || name.len() >= SHORTEST_WITH_A_WRONG_LETTER)
    };
    nearest(&typed, names.into_iter().filter(is_slip_from))
}

/// Whether one name is at most one edit from another, or two from a long one.
fn is_within_reach(typed: &str, meant: &str) -> bool {
    let most_edits = if meant.len() >= LONG { 2 } else { 1 };
    meant.len() <= LONGEST_COMPARED
        && typed.len().abs_diff(meant.len()) <= most_edits
        && strsim::damerau_levenshtein(typed, meant) <= most_edits
}

/// Whether one id is likely a typo for another. Ids of a series, such as `hut_2` or `hut_b` beside
/// `hut` or `hut_a`, are not.
pub fn is_slip(typed: &str, meant: &str) -> bool {
    /// Shorter names differ by one letter on purpose.
    const SHORTEST: usize = 3;

    meant.len() >= SHORTEST
        && is_within_reach(typed, meant)
        && without_series(typed) != without_series(meant)
}

/// An id without its digits, and without any word of one or two letters after the first.
fn without_series(id: &str) -> String {
    let plain = id.replace(|c: char| c.is_ascii_digit(), "");
    let mut words = plain.split('_');
    let first = words.next();
    first.into_iter().chain(words.filter(|word| word.len() > 2)).collect::<Vec<_>>().join("_")
}

/// A user's text, made short and safe to print on a terminal.
pub fn printable(text: &str) -> String {
    let harmless = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let mut printed: String = text.chars().take(LONGEST_PRINTED).map(harmless).collect();
    if text.chars().count() > LONGEST_PRINTED {
        printed.push('…');
    }
    printed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_variants_are_one_name() {
        for typed in ["State Room", " state_room ", "STATE-ROOM", "state\u{a0}room"] {
            assert_eq!(normalize(typed), "state_room");
        }
    }

    #[test]
    fn a_typo_gets_its_nearest_name_and_nonsense_the_list() {
        assert_eq!(suggestion("glod", &["wood", "gold"]), "did you mean `gold`?");
        assert_eq!(suggestion("xyzzy", &["wood", "gold"]), "expected one of wood, gold");
    }

    #[test]
    fn a_name_that_means_something_else_is_not_suggested() {
        for (typed, other) in [("built", "build"), ("count", "cost"), ("1p", "2p"), ("ale", "all")]
        {
            assert_eq!(suggestion(typed, &[other]), format!("expected one of {other}"));
        }
    }
}
