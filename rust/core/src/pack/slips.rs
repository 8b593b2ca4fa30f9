//! New names that look like typos of existing ones.
//!
//! A user may name a component or a choice as they like. So a mistyped name is no error by itself:
//! it adds a new thing, and leaves the one that was meant as it was. An entry says under
//! [`NEW_NAMES`] which of its names are meant.

use std::collections::HashSet;

use super::{Pack, Schema, file};
use crate::doc::{DID_YOU_MEAN, Fault, Field, Map, Node, Value, is_slip, nearest, normalize};

/// The key of an entry's names that are no typos. They are one text, with commas between them.
pub const NEW_NAMES: &str = "new_names";

/// A table with more names than this is refused by every game, and would be slow to compare.
const MOST_NAMES: usize = 1000;

/// A name that is only a slip away from an earlier one in the same table.
struct Slip<'a> {
    /// The dotted key of the table.
    table: &'a str,
    name: &'a str,
    meant: &'a str,
}

/// A table whose keys are the user's own names, and its dotted key.
type Named<'a> = (String, &'a Map);

impl Pack {
    /// A sentence for each component or choice whose name may be a typo.
    pub fn slip_warnings(&self) -> Vec<String> {
        let sections = self.schema.component_sections().filter_map(|section| {
            Some((section.name.to_owned(), self.root.get(section.name)?.as_map()?))
        });
        let tables: Vec<Named> = sections.chain(self.named_tables()).collect();
        let warning = |Slip { table, name, meant }| {
            let remedy = self.remedy(table, name);
            format!(
                "{table}.{name} is new, and stands beside `{meant}`; {DID_YOU_MEAN} that one? If not, {remedy}"
            )
        };
        slips(self.schema, &tables, |table, name| !self.means(table, name))
            .into_iter()
            .map(warning)
            .collect()
    }

    /// Fails if a choice that `base` lacks has a name that may be a typo.
    ///
    /// A component is let through, since a new one is refused unless it is given whole.
    pub(super) fn check_new_names(&self, base: &Self) -> Result<(), Fault> {
        let tables = self.named_tables();
        let is_new = |table: &str, name: &str| base.root.at(&format!("{table}.{name}")).is_none();
        let is_suspect = |table: &str, name: &str| is_new(table, name) && !self.means(table, name);
        let slips = slips(self.schema, &tables, is_suspect);
        let is_old = |slip: &&Slip| !is_new(slip.table, slip.meant);
        let Some(Slip { table, name, meant }) = slips.iter().find(is_old) else { return Ok(()) };
        let key = format!("{table}.{name}");
        let remedy = self.remedy(table, name);
        let message =
            format!("there is no `{name}`; {DID_YOU_MEAN} `{meant}`? To add it, {remedy}");
        Err(self.root.at(&key).unwrap_or(&self.root).origin.fault(&key, message))
    }

    /// Whether the user has said that this name in this table is no typo.
    fn means(&self, table: &str, name: &str) -> bool {
        let stated = self.root.at(&self.new_names_key(table, name)).and_then(Node::as_text);
        stated.is_some_and(|names| names.split(',').any(|each| normalize(each) == name))
    }

    /// The dotted key of [`NEW_NAMES`] in the entry that has this name, or that holds it.
    fn new_names_key(&self, table: &str, name: &str) -> String {
        let parts: Vec<&str> = table.split('.').chain([name]).collect();
        let is_component = self.schema.component_sections().any(|section| section.name == parts[0]);
        let entry = if is_component { parts[..2].join(".") } else { parts[0].to_owned() };
        format!("{entry}.{NEW_NAMES}")
    }

    fn remedy(&self, table: &str, name: &str) -> String {
        format!("set {} = \"{name}\"", self.new_names_key(table, name))
    }

    fn named_tables(&self) -> Vec<Named<'_>> {
        let mut tables = Vec::new();
        for entry in self.entries() {
            for name in self.schema.named_tables {
                let Some(node) = entry.node.get(name) else { continue };
                let key = format!("{}.{name}", entry.path.join("."));
                match &node.value {
                    Value::Map(map) => tables.push((key, map)),
                    Value::List(items) => {
                        let maps = items.iter().map(Node::as_map).enumerate();
                        tables.extend(
                            maps.filter_map(|(place, map)| Some((format!("{key}[{place}]"), map?))),
                        );
                    }
                    _ => {}
                }
            }
        }
        tables
    }
}

/// Fails if an entry's [`NEW_NAMES`] are not text.
pub fn check(entry: &Field) -> Result<(), Fault> {
    entry.opt(NEW_NAMES).map_or(Ok(()), |names| names.text().map(drop))
}

/// The slips among the names for which `is_suspect` holds. It is given the table's key and the name.
fn slips<'a>(
    schema: Schema,
    tables: &'a [Named],
    is_suspect: impl Fn(&str, &str) -> bool,
) -> Vec<Slip<'a>> {
    let mut slips = Vec::new();
    for (table, map) in tables.iter().filter(|(_, map)| map.len() <= MOST_NAMES) {
        for (place, name) in map.keys().enumerate().filter(|(_, name)| is_suspect(table, name)) {
            let near = map.keys().take(place).map(String::as_str).filter(|it| is_slip(name, it));
            if let Some(meant) = nearest(name, near) {
                slips.push(Slip { table, name, meant });
            }
        }
    }
    if !slips.is_empty() {
        // A word of the game is no typo, although `food` is only a slip away from `wood`.
        let mut words = HashSet::new();
        if let Ok(built_in) = file::parse(schema.built_in, "") {
            collect_keys(&built_in, &mut words);
        }
        slips.retain(|slip| !words.contains(slip.name));
    }
    slips
}

fn collect_keys(node: &Node, keys: &mut HashSet<String>) {
    if let Value::List(items) = &node.value {
        items.iter().for_each(|item| collect_keys(item, keys));
    }
    for (key, inner) in node.pairs() {
        keys.insert(key.clone());
        collect_keys(inner, keys);
    }
}
