//! Where each value comes from. An edited value never keeps the source of the one it replaced.

use super::{META_KEYS, Schema};
use crate::doc::{Fault, Field, Node, normalize};

/// From the most certain to the least.
pub const PROVENANCE: [&str; 4] = ["printed", "reported", "custom", "reconstructed"];

pub fn check(entry: &Field) -> Result<(), Fault> {
    if let Some(source) = entry.opt("source") {
        source.one_of(&PROVENANCE)?;
    }
    for (_, source) in entry.opt("sources").map_or(Ok(Vec::new()), |sources| sources.table())? {
        source.one_of(&PROVENANCE)?;
    }
    Ok(())
}

/// A section's own `source` goes to those of its components in this file that state none.
pub fn hand_down(schema: Schema, root: &mut Node) {
    for section in schema.sections.iter().filter(|section| section.components) {
        let table = root.table_mut().and_then(|top| top.get_mut(section.name)?.table_mut());
        let Some(table) = table else { continue };
        let Some(source) = table.shift_remove("source") else { continue };
        for entry in table.values_mut().filter_map(Node::table_mut) {
            entry.entry("source".to_owned()).or_insert_with(|| source.clone());
        }
    }
}

/// Gives an entry its source. It becomes `custom` if it is new or its values have changed, unless
/// the user has given it another source than it had.
pub fn mark(entry: &mut Node, before: Option<&Node>) {
    let origin = entry.origin.clone();
    if let Some(table) = entry.table_mut() {
        let mut tidy = |node: &mut Node| *node = Node::text(known(Some(node)), &node.origin);
        table.get_mut("source").map(&mut tidy);
        let finer = table.get_mut("sources").and_then(Node::table_mut);
        finer.into_iter().flat_map(|finer| finer.values_mut()).for_each(tidy);
    }
    let same = |key| before.is_some_and(|before| before.get(key) == entry.get(key));
    let restated = entry.get("source").is_some() && !(same("source") && same("sources"));
    if restated {
        return;
    }
    let unchanged = before.filter(|before| values(before) == values(entry));
    let source = Node::text(known(unchanged.and_then(|before| before.get("source"))), &origin);
    let still_true = |key: &str| before.is_some_and(|before| before.at(key) == entry.at(key));
    let mut finer =
        entry.get("sources").or(before.and_then(|before| before.get("sources"))).cloned();
    if let Some(keys) = finer.as_mut().and_then(Node::table_mut) {
        keys.retain(|key, _| still_true(key));
    }
    let Some(table) = entry.table_mut() else { return };
    table.insert("source".to_owned(), source);
    match finer.filter(|finer| finer.table().is_some_and(|keys| !keys.is_empty())) {
        Some(finer) => table.insert("sources".to_owned(), finer),
        None => table.shift_remove("sources"),
    };
}

fn values(entry: &Node) -> std::collections::BTreeMap<&String, &Node> {
    let all = entry.table().into_iter().flatten();
    all.filter(|(key, _)| !META_KEYS.contains(&key.as_str())).collect()
}

fn known(source: Option<&Node>) -> &'static str {
    let name = normalize(source.and_then(Node::as_text).unwrap_or_default());
    PROVENANCE.into_iter().find(|&source| source == name).unwrap_or("custom")
}

fn finer(entry: &Node) -> impl Iterator<Item = (&String, &Node)> {
    entry.get("sources").and_then(Node::table).into_iter().flatten()
}

/// The source of one value of an entry.
pub fn of_key(entry: &Node, key: &str) -> &'static str {
    let covers = |prefix: &str| {
        key.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
    };
    let stated = finer(entry).find(|(prefix, _)| covers(prefix)).map(|(_, source)| source);
    known(stated.or(entry.get("source")))
}

/// The least certain source of any of an entry's values.
pub fn of_entry(entry: &Node) -> &'static str {
    let all: Vec<&str> =
        finer(entry).map(|(_, s)| known(Some(s))).chain([known(entry.get("source"))]).collect();
    PROVENANCE.into_iter().rfind(|source| all.contains(source)).unwrap_or("custom")
}
