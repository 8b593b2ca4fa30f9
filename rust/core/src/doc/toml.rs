//! Documents from and to TOML.

use std::ops::Range;
use std::sync::Arc;

use toml_edit::{Document, Item, TableLike};

use super::{Fault, Map, Node, Origin, Value, insert};

impl Node {
    pub fn from_toml(text: &str, file: &str) -> Result<Self, Fault> {
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let source = Source { file: file.into(), line_ends };
        let document = Document::parse(text).map_err(|error| {
            let origin = source.origin(error.span());
            let line = text.lines().nth(origin.line.unwrap_or(1) - 1).unwrap_or_default();
            let hint = if line.contains(['\u{a0}', '“', '”', '„', '‘', '’']) {
                "; this line has a no-break space or a curly quote"
            } else if line.split_once('=').is_some_and(|(key, _)| key.trim_end().ends_with(']')) {
                "; in a file, write the whole list, not one place in it"
            } else {
                ""
            };
            origin.fault("", format!("not valid TOML: {}{hint}", error.message()))
        })?;
        source.table(document.as_table(), Origin::named(file), true)
    }

    /// The value as it stands after `key = `.
    pub fn to_toml(&self) -> String {
        self.toml_value().to_string()
    }

    /// A key, in quotes if it needs them.
    pub fn toml_key(key: &str) -> String {
        toml_edit::Key::new(key).to_string()
    }

    fn toml_value(&self) -> toml_edit::Value {
        match &self.value {
            // TOML has no null, and a pack that holds one does not compile.
            Value::Null => "".into(),
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.into(),
            Value::List(items) => items.iter().map(Self::toml_value).collect(),
            Value::Map(table) => table.iter().map(|(key, node)| (key, node.toml_value())).collect(),
        }
    }
}

struct Source {
    file: Arc<str>,
    line_ends: Vec<usize>,
}

impl Source {
    fn origin(&self, span: Option<Range<usize>>) -> Origin {
        let line = span.map(|span| 1 + self.line_ends.partition_point(|&end| end < span.start));
        Origin { file: self.file.clone(), line }
    }

    fn table(&self, items: &dyn TableLike, origin: Origin, open: bool) -> Result<Node, Fault> {
        let mut table = Map::new();
        for (key, item) in items.iter() {
            let origin = self.origin(items.key(key).and_then(toml_edit::Key::span));
            let node = match item {
                Item::None => continue,
                Item::Value(value) => self.value(value, origin)?,
                Item::Table(inner) => self.table(inner, origin, true)?,
                Item::ArrayOfTables(tables) => {
                    let items = tables.iter().map(|t| self.table(t, self.origin(t.span()), false));
                    Node::new(Value::List(items.collect::<Result<_, _>>()?), &origin)
                }
            };
            insert(&mut table, key, node)?;
        }
        Ok(Node { value: Value::Map(table), origin, open })
    }

    fn value(&self, value: &toml_edit::Value, origin: Origin) -> Result<Node, Fault> {
        use toml_edit::Value as Toml;
        let value = match value {
            Toml::Boolean(flag) => Value::Bool(*flag.value()),
            Toml::Integer(number) => Value::Int(*number.value()),
            Toml::Float(number) => Value::number(*number.value()),
            Toml::String(text) => Value::Text(text.value().clone()),
            Toml::Datetime(date) => Value::Text(date.value().to_string()),
            Toml::Array(items) => {
                let items = items.iter().map(|item| self.value(item, self.origin(item.span())));
                Value::List(items.collect::<Result<_, _>>()?)
            }
            Toml::InlineTable(table) => return self.table(table, origin, false),
        };
        Ok(Node::new(value, &origin))
    }
}
