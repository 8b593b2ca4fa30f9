//! Packs: every component and rule constant of a game, as data.
//!
//! A pack is made of *entries*, each with its own `source`: single tables such as `[rules]`, and
//! the components of sections such as `[rooms.shelf]`. This module assembles and stores them;
//! each game reads its own keys.

mod file;
mod layers;
mod sources;

use std::fmt::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use serde_json::Value as Json;
use sha2::{Digest, Sha256};

use crate::doc::{Fault, Field, Node};

pub use file::game_of;
pub use sources::PROVENANCE;

pub const FORMAT: i64 = 1;
/// What any number of points in a pack lies within.
pub const POINTS: RangeInclusive<i32> = -999..=999;

/// The keys that any entry may have. They describe it, and change no rule.
const META_KEYS: [&str; 3] = ["source", "sources", "name"];

/// The outline of one game's packs.
#[derive(Clone, Copy)]
pub struct Schema {
    pub game: &'static str,
    pub built_in: &'static str,
    pub sections: &'static [Section],
}

#[derive(Clone, Copy)]
pub struct Section {
    pub name: &'static str,
    /// Whether it holds components by id, or is one entry itself.
    pub components: bool,
    /// TOML lines with the values of the keys that an entry may leave out.
    pub defaults: &'static str,
}

/// Where a pack comes from.
#[derive(Clone, Copy)]
pub enum Base<'a> {
    BuiltIn,
    File(&'a Path),
    /// The output of [`Pack::text`], taken as it stands whatever the built-in pack has become.
    Stored(&'a str),
}

/// A whole pack, with everything that it extends and all changes merged in.
#[derive(Clone)]
pub struct Pack {
    schema: Schema,
    root: Node,
    /// Sections and ids in pack order, which gives action ids and deals their order.
    order: Vec<(&'static str, String)>,
}

pub struct Component<'a> {
    pub section: &'static str,
    pub id: &'a str,
    pub field: Field<'a>,
}

/// One value that `changes` can address.
pub struct Key {
    pub key: String,
    pub value: Json,
    pub provenance: &'static str,
}

/// How certain one entry's values are, and how much the entry counts in a pack's shares.
pub struct EntryProvenance {
    /// The least certain provenance of any of its values.
    pub provenance: &'static str,
    /// How many copies are in play. It is 0 for an entry that is disabled.
    pub copies: i64,
}

impl Pack {
    pub fn load(schema: Schema, base: Base, changes: &[(String, Json)]) -> Result<Self, Fault> {
        let mut pack = match base {
            Base::BuiltIn => Self::built_in(schema)?,
            Base::File(path) => Self::from_file(schema, path, 0)?,
            Base::Stored(text) => Self::whole(schema, file::parse(text, "stored pack")?, None)?,
        };
        if !changes.is_empty() {
            pack = pack.changed(changes)?;
        }
        Ok(pack)
    }

    /// A fault found at an untouched value was caused by an edit nearby, so it points there.
    pub fn blame(&self, fault: Fault) -> Fault {
        let base = &self.root.origin.file;
        let parents = fault
            .key
            .rmatch_indices(['.', '['])
            .filter_map(|(end, _)| self.root.at(&fault.key[..end]));
        let edits = parents.chain([&self.root]).map(Node::last_edit);
        let origin = [&fault.origin].into_iter().chain(edits).find(|origin| origin.file != *base);
        Fault { origin: origin.unwrap_or(&fault.origin).clone(), ..fault }
    }

    /// A single entry such as `rules`, checked to have no other keys than these.
    pub fn entry(&self, section: &str, keys: &[&str]) -> Result<Field<'_>, Fault> {
        let field = Field::root(&self.root).get(section)?;
        field.only(&[keys, &META_KEYS].concat())?;
        Ok(field)
    }

    /// A whole section, to blame for what is wrong with its components together.
    pub fn section(&self, section: &str) -> Result<Field<'_>, Fault> {
        Field::root(&self.root).get(section)
    }

    /// The components of a section in pack order, checked to have no other keys than these.
    pub fn components(
        &self,
        section: &str,
        keys: &[&str],
        most: usize,
    ) -> Result<Vec<Component<'_>>, Fault> {
        let keys = [keys, &META_KEYS].concat();
        let parent = self.section(section)?;
        let mut components = Vec::new();
        for (section, id) in self.order.iter().filter(|(name, _)| *name == section) {
            let field = parent.component(id)?;
            field.ensure(
                components.len() < most,
                format_args!("a pack has at most {most} {section}"),
            )?;
            field.only(&keys)?;
            components.push(Component { section, id, field });
        }
        Ok(components)
    }

    /// The section of each component, in pack order, with its place within that section.
    pub fn order(&self) -> Vec<(&'static str, usize)> {
        let mut seen = std::collections::HashMap::new();
        let place = |&(section, _): &(&'static str, String)| {
            (section, *seen.entry(section).and_modify(|count| *count += 1).or_insert(0))
        };
        self.order.iter().map(place).collect()
    }

    /// Every entry with its dotted key: the single ones, then the components in pack order.
    fn entries(&self) -> impl Iterator<Item = (Vec<&str>, &Node)> {
        let singles = self.schema.sections.iter().filter(|section| !section.components);
        let singles = singles.map(|section| vec![section.name]);
        let components = self.order.iter().map(|(section, id)| vec![section, id.as_str()]);
        singles.chain(components).filter_map(|path| {
            let node = path.iter().try_fold(&self.root, |node, key| node.get(key))?;
            Some((path, node))
        })
    }

    pub fn to_json(&self) -> Json {
        self.root.to_json()
    }

    /// The pack as TOML that stands alone, in one fixed layout.
    pub fn text(&self) -> String {
        let mut text = String::new();
        let line = |text: &mut String, key: &str, node: &Node| {
            let _ = writeln!(text, "{} = {}", Node::toml_key(key), node.to_toml());
        };
        for key in ["format", "game", "name"] {
            self.root.get(key).inspect(|node| line(&mut text, key, node));
        }
        for (path, entry) in self.entries() {
            let header: Vec<String> = path.into_iter().map(Node::toml_key).collect();
            let _ = writeln!(text, "\n[{}]", header.join("."));
            entry.table().into_iter().flatten().for_each(|(key, node)| line(&mut text, key, node));
        }
        text
    }

    /// TOML to edit: the built-in pack keeps its comments.
    pub fn export(&self) -> String {
        let text = self.text();
        let unchanged = Self::built_in(self.schema).is_ok_and(|pack| pack.text() == text);
        if unchanged { self.schema.built_in.to_owned() } else { text }
    }

    /// Sixteen hex digits of the SHA-256 of [`Pack::text`].
    pub fn hash(&self) -> String {
        short_hash(&Sha256::digest(self.text()))
    }

    pub fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        for (path, entry) in self.entries() {
            let values = entry.table().into_iter().flatten();
            for (name, node) in values.filter(|(name, _)| !META_KEYS.contains(&name.as_str())) {
                node.leaves(name, &mut |key, leaf| {
                    let provenance = sources::of_key(entry, key);
                    keys.push(Key {
                        key: format!("{}.{key}", path.join(".")),
                        value: leaf.to_json(),
                        provenance,
                    });
                });
            }
        }
        keys
    }

    /// For each entry in play: its least certain source, and its number of copies.
    pub fn provenance(&self) -> Vec<EntryProvenance> {
        let row = |(_, entry): (Vec<&str>, &Node)| {
            let value = |key| entry.get(key).map(Node::to_json).unwrap_or_default();
            let copies =
                if value("enabled") == false { 0 } else { value("count").as_i64().unwrap_or(1) };
            EntryProvenance { provenance: sources::of_entry(entry), copies }
        };
        self.entries().map(row).collect()
    }
}

/// Reads the value for each number of players (`2p`, ...), and returns the one for this game.
pub fn for_players<T>(
    field: &Field,
    counts: RangeInclusive<usize>,
    players: usize,
    read: impl Fn(&Field, usize) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let key = |count: usize| format!("{count}p");
    let keys: Vec<String> = counts.clone().map(key).collect();
    let meta = META_KEYS.into_iter().filter(|_| !field.key().contains('.'));
    field.only(&keys.iter().map(String::as_str).chain(meta).collect::<Vec<_>>())?;
    for count in counts {
        read(&field.get(&key(count))?, count)?;
    }
    read(&field.get(&key(players))?, players)
}

/// Checks a name that becomes part of dotted keys and of the names of steps.
pub fn check_id(id: &str, field: &Field) -> Result<(), Fault> {
    let plain = !id.chars().any(|c| c.is_control() || ".[]".contains(c));
    field.ensure(
        plain && (1..=48).contains(&id.chars().count()),
        "an id has 1 to 48 characters, and no dot, square bracket or control character",
    )
}

pub(crate) fn short_hash(digest: &[u8]) -> String {
    digest.iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}
