//! Documents: what users write, as a tree that remembers where each value came from.
//!
//! Packs, changes and positions are all read into this tree, from TOML or JSON, and are checked
//! through [`Field`]. So all their errors read alike, and name the file, the line and the key.
//!
//! What TOML calls a table and JSON an object is a [`Map`] here. Messages call it a table, since
//! packs are written in TOML.

mod fault;
mod field;
mod json;
mod names;
mod path;
mod remedies;
mod toml;

use indexmap::IndexMap;

pub(crate) use fault::DID_YOU_MEAN;
pub use fault::{Fault, Origin};
pub use field::Field;
pub use names::{is_slip, nearest, normalize, suggestion};
pub use path::{Segment, parse_key};

/// Values by their normalised keys, in the order in which they were written.
pub type Map = IndexMap<String, Node>;

/// A value of a document, without its origin.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// JSON's `null`. TOML has none.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, even if it was written as `2.0`.
    Int(i64),
    /// Any other number.
    Float(f64),
    /// A string. A date in TOML becomes one too.
    Text(String),
    /// An array.
    List(Vec<Node>),
    /// A table or an object.
    Map(Map),
}

impl Value {
    /// The value of a number that was written as a float.
    /// `2.0` means 2, because spreadsheets and JSON writers produce it.
    fn from_float(number: f64) -> Self {
        /// Below this size, a float holds every whole number exactly.
        const EXACT_BELOW: f64 = 1e15;

        if number.fract() == 0.0 && number.abs() < EXACT_BELOW {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

/// A value and the place where it was written. Two nodes are equal if their values are.
#[derive(Clone, Debug)]
pub struct Node {
    /// What was written.
    pub value: Value,
    /// Where it was written.
    pub origin: Origin,
    /// Whether this is a map that a TOML header or a dotted key only leads through.
    ///
    /// When one pack extends another, an open map adds its keys to the map that is there.
    /// A map that is written as a value, in braces, replaces it.
    pub open: bool,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Node {
    /// Makes a node that is not open.
    pub fn new(value: Value, origin: &Origin) -> Self {
        Self { value, origin: origin.clone(), open: false }
    }

    /// Makes a node that holds text.
    pub fn text(text: &str, origin: &Origin) -> Self {
        Self::new(Value::Text(text.to_owned()), origin)
    }

    /// Makes a node that holds a map with no keys.
    pub fn empty_map(origin: &Origin) -> Self {
        Self::new(Value::Map(Map::new()), origin)
    }

    /// The text that this node holds, or `None` if it holds anything else.
    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The map that this node holds, or `None` if it holds anything else.
    pub fn as_map(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The same as [`Node::as_map`], for changing the map.
    pub fn as_map_mut(&mut self) -> Option<&mut Map> {
        match &mut self.value {
            Value::Map(map) => Some(map),
            _ => None,
        }
    }

    /// The keys and values of a map. Any other node has none.
    pub fn pairs(&self) -> impl Iterator<Item = (&String, &Node)> {
        self.as_map().into_iter().flatten()
    }

    /// The node under one normalised key, or `None` if this is no map or lacks the key.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.as_map()?.get(key)
    }

    /// The likeliest place of a mistake in this value. That is the first part of it which another
    /// file has set, or else the place of the value itself.
    pub fn last_edit(&self) -> &Origin {
        let parts: Vec<&Node> = match &self.value {
            Value::List(items) => items.iter().collect(),
            Value::Map(map) => {
                // A pack's `source` and `sources` change no rule, so they cannot be the mistake.
                let pairs = map.iter().filter(|(key, _)| !key.starts_with("source"));
                pairs.map(|(_, node)| node).collect()
            }
            _ => Vec::new(),
        };
        let mut edits = parts.into_iter().map(Self::last_edit);
        edits.find(|edit| edit.file != self.origin.file).unwrap_or(&self.origin)
    }
}

/// Adds a node under the normalised form of its key. It fails if the map has that key already.
fn insert(map: &mut Map, key: &str, node: Node) -> Result<(), Fault> {
    let name = normalize(key);
    if map.contains_key(&name) {
        return Err(node.origin.fault(key, format!("`{name}` is given twice, in two spellings")));
    }
    map.insert(name, node);
    Ok(())
}
