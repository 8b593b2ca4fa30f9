//! Provenance: where the values of a pack come from.
//!
//! An entry states its provenance under the key `source`. Under `sources` it may list *exceptions*,
//! which are single values with another provenance. A value that is edited never keeps the
//! provenance of the one that it replaced, so an edit cannot pass for the publisher's data.

use std::collections::BTreeMap;

use super::{META_KEYS, Schema};
use crate::doc::{Fault, Field, Node, normalize};

/// The kinds of provenance, from the most certain to the least.
pub const PROVENANCE: [&str; 4] = ["printed", "reported", CUSTOM, "reconstructed"];
/// The provenance of whatever a user adds or changes.
const CUSTOM: &str = "custom";

/// The key of an entry's own provenance.
pub const ENTRY_KEY: &str = "source";
/// The key of an entry's exceptions: a table from the keys of its values to their provenance.
pub const EXCEPTIONS_KEY: &str = "sources";

/// Fails if an entry states a provenance that is not one of [`PROVENANCE`].
pub fn check(entry: &Field) -> Result<(), Fault> {
    if let Some(stated) = entry.opt(ENTRY_KEY) {
        stated.one_of(&PROVENANCE)?;
    }
    if let Some(exceptions) = entry.opt(EXCEPTIONS_KEY) {
        for (_, stated) in exceptions.table()? {
            stated.one_of(&PROVENANCE)?;
        }
    }
    Ok(())
}

/// Moves a provenance that stands directly under a section's header to each of the section's
/// components in this document, unless the component states its own.
pub fn hand_down(schema: Schema, root: &mut Node) {
    let Some(top) = root.as_map_mut() else { return };
    for section in schema.component_sections() {
        let Some(section) = top.get_mut(section.name).and_then(Node::as_map_mut) else { continue };
        let Some(shared) = section.shift_remove(ENTRY_KEY) else { continue };
        for component in section.values_mut().filter_map(Node::as_map_mut) {
            component.entry(ENTRY_KEY.to_owned()).or_insert_with(|| shared.clone());
        }
    }
}

/// Settles an entry's provenance. `before` is the same entry of the base pack, if it has one.
///
/// A provenance that the user has stated anew stands. Otherwise an entry that is new or has changed
/// becomes `custom`, and keeps only the exceptions for values that are as they were.
pub fn mark(entry: &mut Node, before: Option<&Node>) {
    normalize_spelling(entry);
    if is_stated_anew(entry, before) {
        return;
    }
    let provenance = match before {
        Some(before) if values(before) == values(entry) => named_by(before.get(ENTRY_KEY)),
        _ => CUSTOM,
    };
    let stated = Node::text(provenance, &entry.origin);
    let exceptions = before.and_then(|before| exceptions_that_still_hold(entry, before));

    let Some(map) = entry.as_map_mut() else { return };
    map.insert(ENTRY_KEY.to_owned(), stated);
    match exceptions {
        Some(exceptions) => map.insert(EXCEPTIONS_KEY.to_owned(), exceptions),
        None => map.shift_remove(EXCEPTIONS_KEY),
    };
}

/// Rewrites each provenance that an entry states as it is spelt in [`PROVENANCE`].
fn normalize_spelling(entry: &mut Node) {
    let respell = |node: &mut Node| *node = Node::text(named_by(Some(node)), &node.origin);
    let Some(map) = entry.as_map_mut() else { return };
    if let Some(stated) = map.get_mut(ENTRY_KEY) {
        respell(stated);
    }
    if let Some(exceptions) = map.get_mut(EXCEPTIONS_KEY).and_then(Node::as_map_mut) {
        exceptions.values_mut().for_each(respell);
    }
}

/// Whether an entry states a provenance, and has not merely inherited it from the base pack.
fn is_stated_anew(entry: &Node, before: Option<&Node>) -> bool {
    let is_inherited = |key| before.is_some_and(|before| before.get(key) == entry.get(key));
    let all_inherited = is_inherited(ENTRY_KEY) && is_inherited(EXCEPTIONS_KEY);
    entry.get(ENTRY_KEY).is_some() && !all_inherited
}

/// The exceptions for the values that have not changed, or `None` if there are no such exceptions.
fn exceptions_that_still_hold(entry: &Node, before: &Node) -> Option<Node> {
    let mut exceptions = entry.get(EXCEPTIONS_KEY).or(before.get(EXCEPTIONS_KEY))?.clone();
    let map = exceptions.as_map_mut()?;
    map.retain(|key, _| before.at(key) == entry.at(key));
    if map.is_empty() { None } else { Some(exceptions) }
}

/// The keys of an entry that bear on the rules, with their values.
fn values(entry: &Node) -> BTreeMap<&String, &Node> {
    entry.pairs().filter(|(key, _)| !META_KEYS.contains(&key.as_str())).collect()
}

/// The provenance that a node names, in any spelling. It is `custom` if there is no such node.
fn named_by(node: Option<&Node>) -> &'static str {
    let name = normalize(node.and_then(Node::as_text).unwrap_or_default());
    PROVENANCE.into_iter().find(|&known| known == name).unwrap_or(CUSTOM)
}

/// Each key that has an exception, with the node that names its provenance.
fn exceptions(entry: &Node) -> impl Iterator<Item = (&String, &Node)> {
    entry.get(EXCEPTIONS_KEY).into_iter().flat_map(Node::pairs)
}

/// The provenance of the value at a dotted key within an entry.
/// An exception for a table or a list covers all that is in it.
pub fn of_key(entry: &Node, key: &str) -> &'static str {
    let covers = |outer: &str| match key.strip_prefix(outer) {
        Some(rest) => rest.is_empty() || rest.starts_with(['.', '[']),
        None => false,
    };
    match exceptions(entry).find(|(outer, _)| covers(outer)) {
        Some((_, stated)) => named_by(Some(stated)),
        None => named_by(entry.get(ENTRY_KEY)),
    }
}

/// The least certain provenance of any of an entry's values.
pub fn of_entry(entry: &Node) -> &'static str {
    let mut stated = vec![named_by(entry.get(ENTRY_KEY))];
    stated.extend(exceptions(entry).map(|(_, node)| named_by(Some(node))));
    PROVENANCE.into_iter().rfind(|provenance| stated.contains(provenance)).unwrap_or(CUSTOM)
}
