//! What people commonly mistype in TOML, and how to mend it.

/// What word processors put in the place of a space, a quote or a minus.
const LOOKALIKES: [char; 8] = ['\u{a0}', '“', '”', '„', '‘', '’', '–', '−'];

/// The remedy for a line that the parser has refused, if the mistake is a known one.
pub fn remedy(line: &str) -> Option<&'static str> {
    let code = without_comment(line).trim();
    if code.contains(LOOKALIKES) {
        return Some("this line has a no-break space or a curly quote, or a dash for a minus");
    }
    if code.starts_with("//") || code.starts_with(';') {
        return Some("a comment begins with #");
    }
    if code.contains('\\') {
        return Some("use forward slashes in a path, as in \"C:/packs/base.toml\"");
    }
    match code.split_once('=') {
        Some((key, value)) => remedy_for_key(key.trim()).or_else(|| remedy_for_value(value.trim())),
        None if code.starts_with('[') => remedy_for_key(code.trim_matches(['[', ']'])),
        None if code.contains(':') => Some("write `key = value`, with an equals sign"),
        None => None,
    }
}

fn remedy_for_key(key: &str) -> Option<&'static str> {
    let needs_quotes = |name: &str| !name.is_ascii() || name.trim().contains([' ', '&', '\'']);
    if key.contains('[') {
        Some("in a file, write the whole list, not one place in it")
    } else if key.ends_with(['+', '-', '*']) {
        Some("give the new value itself, after a plain equals sign")
    } else if !key.contains('"') && key.split('.').any(needs_quotes) {
        Some("put a name with a space or an accent in quotes, as in [rooms.\"küche\"]")
    } else {
        None
    }
}

fn remedy_for_value(value: &str) -> Option<&'static str> {
    let is_flag = |word: &str| ["true", "false"].contains(&word);
    let is_numbers = value.chars().all(|c| c.is_ascii_digit() || ", -".contains(c));
    if is_flag(value) {
        None
    } else if is_flag(&value.to_lowercase()) {
        Some("write true and false in lower case")
    } else if value.starts_with(char::is_alphabetic) {
        Some("put text in quotes, as in key = \"text\"")
    } else if is_numbers && value.contains(',') {
        Some("put a list in square brackets, and write a single number without a comma")
    } else if value.starts_with('{') && value.contains(':') {
        Some("write { key = value }, with an equals sign")
    } else {
        None
    }
}

/// The line up to the first `#` that stands outside of double quotes.
fn without_comment(line: &str) -> &str {
    let is_unquoted =
        |&(place, _): &(usize, _)| line[..place].matches('"').count().is_multiple_of(2);
    // Only the first few are looked at, so that a huge line stays quick.
    let comment = line.match_indices('#').take(16).find(is_unquoted);
    comment.map_or(line, |(place, _)| &line[..place])
}
