//! Assembling a pack: a whole file, the files that extend it, then `changes`.

use std::path::Path;

use serde_json::Value as Json;

use super::file::{self, Parent};
use super::{FORMAT, Pack, Schema, check_id, sources};
use crate::doc::{Fault, Field, Map, Node, Origin, Value};

impl Pack {
    pub(super) fn built_in(schema: Schema) -> Result<Self, Fault> {
        let label = format!("built-in {} pack", schema.game);
        Self::whole(schema, file::parse(schema.built_in, &label)?, None)
    }

    pub(super) fn from_file(schema: Schema, path: &Path, depth: usize) -> Result<Self, Fault> {
        let mut layer = file::read(path)?;
        let root = Field::root(&layer);
        let Some(extends) = root.opt("extends") else {
            return Self::whole(schema, layer, Some(&Self::built_in(schema)?));
        };
        let base = match file::parent(&extends, path, &[schema.game], depth)? {
            Parent::Game(_) => Self::built_in(schema)?,
            Parent::File(parent) => Self::from_file(schema, &parent, depth + 1)?,
        };
        let mut merged = base.root.clone();
        for key in root.opt("replace").map_or(Ok(Vec::new()), |keys| keys.list(0..=1000))? {
            let removal = Node::new(Value::Null, &layer.origin);
            merged.set(key.text()?, removal).or_else(|message| key.fail(message))?;
        }
        if let Some(table) = layer.table_mut() {
            table.retain(|key, _| key != "extends" && key != "replace");
        }
        sources::hand_down(schema, &mut layer);
        merge(&mut merged, layer);
        Self::whole(schema, merged, Some(&base))
    }

    pub(super) fn changed(&self, changes: &[(String, Json)]) -> Result<Self, Fault> {
        let origin = Origin::named("changes");
        let mut pack = self.clone();
        for (key, value) in changes {
            let node = Node::from_json(value, "changes")?;
            pack.root.set(key, node).map_err(|message| origin.fault(key, message))?;
            // Each change in turn, so that new components keep the order in which they came.
            pack.order = order(self.schema, &pack.root, &pack.order);
        }
        let settled = Self::whole(self.schema, pack.root, Some(self))?;
        Ok(Self { order: order(self.schema, &settled.root, &pack.order), ..settled })
    }

    /// Checks the outline, and fills in defaults and sources. `base` is what the user started from.
    pub(super) fn whole(
        schema: Schema,
        mut root: Node,
        base: Option<&Self>,
    ) -> Result<Self, Fault> {
        sources::hand_down(schema, &mut root);
        check_outline(schema, &Field::root(&root))?;
        let origin = root.origin.clone();
        let Some(top) = root.table_mut() else { return Err(origin.fault("", "expected a table")) };
        top.insert("format".to_owned(), Node::new(Value::Int(FORMAT), &origin));
        top.insert("game".to_owned(), Node::text(schema.game, &origin));
        top.entry("name".to_owned()).or_insert_with(|| Node::text(schema.game, &origin));
        for section in schema.sections {
            let defaults = Node::from_toml(section.defaults, "defaults")?;
            let empty = || Node::new(Value::Map(Map::new()), &origin);
            let node = top.entry(section.name.to_owned()).or_insert_with(empty);
            let before = base.and_then(|base| base.root.get(section.name));
            if section.components {
                for (id, entry) in node.table_mut().into_iter().flatten() {
                    complete(entry, &defaults, before.and_then(|section| section.get(id)));
                }
            } else {
                complete(node, &defaults, before);
            }
        }
        let order = order(schema, &root, base.map_or(&[], |base| &base.order));
        Ok(Self { schema, root, order })
    }
}

/// `key = value` replaces a value whole; headers and dotted keys only lead to it.
fn merge(base: &mut Node, layer: Node) {
    match (&mut base.value, layer) {
        (Value::Map(old), Node { value: Value::Map(new), open: true, .. }) => {
            for (key, node) in new {
                if let Some(existing) = old.get_mut(&key) {
                    merge(existing, node);
                } else {
                    old.insert(key, node);
                }
            }
        }
        (_, layer) => *base = layer,
    }
}

fn complete(entry: &mut Node, defaults: &Node, before: Option<&Node>) {
    let origin = entry.origin.clone();
    if let Some(table) = entry.table_mut() {
        for (key, default) in defaults.table().into_iter().flatten() {
            table.entry(key.clone()).or_insert_with(|| Node::new(default.value.clone(), &origin));
        }
    }
    // Kept in the pack, so that its deals stay close to the original's wherever it is stored.
    let original = before.and_then(|before| before.get("original_count").or(before.get("count")));
    if let Some((original, table)) = original.zip(entry.table_mut()) {
        table
            .entry("original_count".to_owned())
            .or_insert_with(|| Node::new(original.value.clone(), &origin));
        if table.get("count") == table.get("original_count") {
            table.shift_remove("original_count");
        }
    }
    sources::mark(entry, before);
}

/// The components that `earlier` has keep their order, and new ones follow as they were written.
fn order(
    schema: Schema,
    root: &Node,
    earlier: &[(&'static str, String)],
) -> Vec<(&'static str, String)> {
    let places: std::collections::HashMap<(&str, &str), usize> = earlier
        .iter()
        .enumerate()
        .map(|(place, (section, id))| ((*section, id.as_str()), place))
        .collect();
    let mut components = Vec::new();
    for section in schema.sections.iter().filter(|section| section.components) {
        for (id, entry) in root.get(section.name).and_then(Node::table).into_iter().flatten() {
            let place = places.get(&(section.name, id.as_str())).copied().unwrap_or(usize::MAX);
            components.push(((place, entry.origin.line), section.name, id.clone()));
        }
    }
    components.sort_by_key(|&(rank, ..)| rank);
    components.into_iter().map(|(_, section, id)| (section, id)).collect()
}

fn check_outline(schema: Schema, root: &Field) -> Result<(), Fault> {
    if let Some(format) = root.opt("format") {
        format.format(FORMAT)?;
    }
    if root.opt("game").is_some() {
        file::stated_game(root, &[schema.game])?;
    }
    let mut keys = vec!["format", "game", "name", "extends", "replace"];
    keys.extend(schema.sections.iter().map(|section| section.name));
    root.only(&keys)?;
    file::stated_game(root, &[schema.game])?;
    if let Some(stray) = root.opt("extends").or(root.opt("replace")) {
        return stray.fail("this key belongs at the top of a file that extends another pack");
    }
    check_name(root)?;
    check_no_null(root)?;
    for section in schema.sections {
        let entries = match root.opt(section.name) {
            Some(field) if section.components => field.table()?,
            Some(field) => vec![(section.name, field)],
            None if section.components => Vec::new(),
            None => return root.fail(format!("the table [{}] is missing", section.name)),
        };
        for (id, entry) in entries {
            check_id(id, &entry)?;
            entry.table()?;
            check_name(&entry)?;
            sources::check(&entry)?;
        }
    }
    Ok(())
}

fn check_name(table: &Field) -> Result<(), Fault> {
    let Some(field) = table.opt("name") else { return Ok(()) };
    let name = field.text()?;
    let plain = name.chars().count() <= 200 && !name.chars().any(char::is_control);
    field.ensure(plain, "a name is one line of at most 200 characters")
}

/// Only `changes` can bring one in, and TOML could not store it.
fn check_no_null(field: &Field) -> Result<(), Fault> {
    match field.value() {
        Value::Null => field.expected("a value"),
        Value::List(items) => field.list(0..=items.len())?.iter().try_for_each(check_no_null),
        Value::Map(_) => field.table()?.iter().try_for_each(|(_, inner)| check_no_null(inner)),
        _ => Ok(()),
    }
}
