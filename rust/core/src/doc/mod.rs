//! What users write, as a tree that remembers where each value came from.
//! Packs, changes and positions are all checked through it, so their errors read alike.

mod field;
mod json;
mod names;
mod path;
mod toml;

use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;

pub use field::Field;
pub use names::{nearest, normalize, suggestion};

pub type Map = IndexMap<String, Node>;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(String),
    List(Vec<Node>),
    Map(Map),
}

#[derive(Clone, Debug)]
pub struct Node {
    pub value: Value,
    pub origin: Origin,
    /// A table that a header or a dotted key only leads through, unlike one written as a value.
    pub open: bool,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub file: Arc<str>,
    pub line: Option<usize>,
}

/// A mistake in a document.
#[derive(Clone, Debug)]
pub struct Fault {
    pub origin: Origin,
    pub key: String,
    pub message: String,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Node {
    pub fn new(value: Value, origin: &Origin) -> Self {
        Self { value, origin: origin.clone(), open: false }
    }

    pub fn text(text: &str, origin: &Origin) -> Self {
        Self::new(Value::Text(text.to_owned()), origin)
    }

    pub fn table(&self) -> Option<&Map> {
        match &self.value {
            Value::Map(table) => Some(table),
            _ => None,
        }
    }

    pub fn table_mut(&mut self) -> Option<&mut Map> {
        match &mut self.value {
            Value::Map(table) => Some(table),
            _ => None,
        }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    /// Where to look for a mistake in this value: at a part that a later file has set, if any.
    pub fn last_edit(&self) -> &Origin {
        let parts: Vec<&Node> = match &self.value {
            Value::List(items) => items.iter().collect(),
            Value::Map(table) => table
                .iter()
                .filter(|(key, _)| !key.starts_with("source"))
                .map(|(_, node)| node)
                .collect(),
            _ => Vec::new(),
        };
        let mut edits = parts.into_iter().map(Self::last_edit);
        edits.find(|edit| edit.file != self.origin.file).unwrap_or(&self.origin)
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }
}

impl Value {
    /// `2.0` means 2: spreadsheets and JSON writers produce it.
    fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }
}

impl Origin {
    pub fn named(label: &str) -> Self {
        Self { file: label.into(), line: None }
    }

    pub fn fault(&self, key: &str, message: impl Into<String>) -> Fault {
        Fault { origin: self.clone(), key: key.to_owned(), message: message.into() }
    }
}

/// Adds a value under its normalised key.
fn insert(table: &mut Map, key: &str, node: Node) -> Result<(), Fault> {
    let name = normalize(key);
    if table.contains_key(&name) {
        return Err(node.origin.fault(key, format!("`{name}` is given twice, in two spellings")));
    }
    table.insert(name, node);
    Ok(())
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.origin.file)?;
        if let Some(line) = self.origin.line {
            write!(f, ", line {line}")?;
        }
        if !self.key.is_empty() {
            write!(f, ": {}", names::shown(&self.key))?;
        }
        write!(f, ": {}", self.message)
    }
}
