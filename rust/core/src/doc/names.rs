//! Names as people type them.

/// The snake-case form of a name: capitals, stray spaces and hyphens carry no meaning.
pub fn normalize(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c == '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// The valid name that a typo most likely meant.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = normalize(typed).chars().take(80).collect();
    names
        .into_iter()
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &normalize(name)), name))
        .filter(|&(likeness, name)| {
            likeness >= 0.5 || (typed.len() > 2 && name.starts_with(&typed))
        })
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, name)| name)
}

/// The end of a message about an unknown name: the nearest valid one, or else the choice.
pub fn suggestion(typed: &str, names: &[impl AsRef<str>]) -> String {
    const LISTED: usize = 16;
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match nearest(typed, names.iter().copied()) {
        // A far guess can be a valid name that does something else.
        Some(name)
            if names.len() <= LISTED
                && !name.starts_with(&normalize(typed))
                && strsim::damerau_levenshtein(&normalize(typed), &normalize(name)) > 2 =>
        {
            format!("expected one of {}", names.join(", "))
        }
        Some(name) => format!("did you mean `{name}`?"),
        None if names.is_empty() => "there is none to choose from".to_owned(),
        None if names.len() > LISTED => {
            format!("expected one of {}, ...", names[..LISTED].join(", "))
        }
        None => format!("expected one of {}", names.join(", ")),
    }
}

/// A user's text, made short and safe for a terminal.
pub fn shown(text: &str) -> String {
    const LONGEST: usize = 100;
    let clean = text.chars().map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let ellipsis = (text.chars().count() > LONGEST).then_some('…');
    clean.take(LONGEST).chain(ellipsis).collect()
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
        assert_eq!(suggestion("points", &["count", "reward"]), "expected one of count, reward");
    }
}
