//! Documents from and to TOML.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, TableLike, TomlError};

use super::remedies::remedy;
use super::{Fault, Map, Node, Origin, Value, insert};

impl Node {
    /// Parses a document. `file` is its name in messages.
    /// It fails if the text is not valid TOML, or if a table has two spellings of the same key.
    pub fn from_toml(text: &str, file: &str) -> Result<Self, Fault> {
        let reader = Reader::new(text, file);
        let document = Document::parse(text).map_err(|error| reader.syntax_fault(&error))?;
        reader.open_table(document.as_table(), Origin::named(file))
    }

    /// The value as TOML, in the form that can stand after `key = `.
    pub fn to_toml(&self) -> String {
        self.toml_value().to_string()
    }

    /// A key as TOML, in quotes if it needs them.
    pub fn toml_key(key: &str) -> String {
        toml_edit::Key::new(key).to_string()
    }

    fn toml_value(&self) -> toml_edit::Value {
        match &self.value {
            // TOML has no null. A pack that holds one is refused, so none is ever written.
            Value::Null => "".into(),
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.into(),
            Value::List(items) => items.iter().map(Self::toml_value).collect(),
            Value::Map(map) => map.iter().map(|(key, node)| (key, node.toml_value())).collect(),
        }
    }
}

/// Turns the parsed values of one file into nodes that know their lines.
struct Reader<'a> {
    text: &'a str,
    file: Arc<str>,
    /// The offset of each line break in the text.
    line_ends: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, file: &str) -> Self {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { text, file: file.into(), line_ends }
    }

    /// The origin of what was written at these offsets.
    fn origin(&self, span: Option<Range<usize>>) -> Origin {
        let line = span.map(|span| {
            let lines_before = self.line_ends.partition_point(|&end| end < span.start);
            lines_before + 1
        });
        Origin { file: self.file.clone(), line }
    }

    /// The parser's error, with the remedy if the line shows a common mistake.
    fn syntax_fault(&self, error: &TomlError) -> Fault {
        let origin = self.origin(error.span());
        let line_number = origin.line.unwrap_or(1);
        let line = self.text.lines().nth(line_number - 1).unwrap_or_default();
        let message = match remedy(line) {
            Some(remedy) => format!("not valid TOML: {remedy} ({})", error.message()),
            None => format!("not valid TOML: {}", error.message()),
        };
        origin.fault("", message)
    }

    /// Converts a table that a header or a dotted key leads through: see [`Node::open`].
    fn open_table(&self, table: &dyn TableLike, origin: Origin) -> Result<Node, Fault> {
        Ok(Node { open: true, ..self.table(table, origin)? })
    }

    /// Converts a table that is written as a value.
    fn table(&self, table: &dyn TableLike, origin: Origin) -> Result<Node, Fault> {
        let mut map = Map::new();
        for (key, item) in table.iter() {
            let origin = self.origin(table.key(key).and_then(toml_edit::Key::span));
            let node = match item {
                Item::None => continue,
                Item::Value(value) => self.value(value, origin)?,
                Item::Table(inner) => self.open_table(inner, origin)?,
                Item::ArrayOfTables(tables) => {
                    let nodes =
                        tables.iter().map(|inner| self.table(inner, self.origin(inner.span())));
                    Node::new(Value::List(nodes.collect::<Result<_, _>>()?), &origin)
                }
            };
            insert(&mut map, key, node)?;
        }
        Ok(Node::new(Value::Map(map), &origin))
    }

    fn value(&self, value: &toml_edit::Value, origin: Origin) -> Result<Node, Fault> {
        use toml_edit::Value as Toml;
        let value = match value {
            Toml::Boolean(flag) => Value::Bool(*flag.value()),
            Toml::Integer(number) => Value::Int(*number.value()),
            Toml::Float(number) => Value::from_float(*number.value()),
            Toml::String(text) => Value::Text(text.value().clone()),
            Toml::Datetime(date) => Value::Text(date.value().to_string()),
            Toml::Array(items) => {
                let nodes = items.iter().map(|item| self.value(item, self.origin(item.span())));
                Value::List(nodes.collect::<Result<_, _>>()?)
            }
            Toml::InlineTable(table) => return self.table(table, origin),
        };
        Ok(Node::new(value, &origin))
    }
}
