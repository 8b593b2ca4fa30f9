//! Reading typed values out of a document.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::names::{nearest, shown};
use super::{Fault, Map, Node, Value, normalize, suggestion};

/// A value and the key that leads to it.
#[derive(Clone)]
pub struct Field<'a> {
    node: &'a Node,
    key: String,
    /// For a component: its id and section, since a misspelt id shows only as missing keys.
    among: Option<(&'a str, &'a Map)>,
}

impl<'a> Field<'a> {
    pub fn root(node: &'a Node) -> Self {
        Self { node, key: String::new(), among: None }
    }

    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn value(&self) -> &'a Value {
        &self.node.value
    }

    pub fn is_null(&self) -> bool {
        self.node.value == Value::Null
    }

    pub fn fail<T>(&self, message: impl Into<String>) -> Result<T, Fault> {
        Err(self.node.last_edit().fault(&self.key, message))
    }

    /// Fails with the message unless the condition holds.
    pub fn ensure(&self, condition: bool, message: impl Display) -> Result<(), Fault> {
        if condition { Ok(()) } else { self.fail(message.to_string()) }
    }

    pub fn expected<T>(&self, what: impl Display) -> Result<T, Fault> {
        let found = match self.value() {
            Value::Null => "null".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => format!("the text \"{}\"", shown(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a table".to_owned(),
        };
        self.fail(format!("expected {what}, found {found}"))
    }

    fn child(&self, name: &str, node: &'a Node) -> Self {
        let key =
            if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) };
        Self { node, key, among: None }
    }

    /// The keys and values of a table, in their order.
    pub fn table(&self) -> Result<Vec<(&'a str, Self)>, Fault> {
        match self.node.table() {
            Some(table) => {
                Ok(table.iter().map(|(k, node)| (k.as_str(), self.child(k, node))).collect())
            }
            None => self.expected("a table"),
        }
    }

    /// One component of a section.
    pub(crate) fn component(&self, id: &'a str) -> Result<Self, Fault> {
        Ok(Self { among: self.node.table().map(|section| (id, section)), ..self.get(id)? })
    }

    /// Checks that this is a table with no other keys than these.
    pub fn only(&self, keys: &[&str]) -> Result<&Self, Fault> {
        self.keyed(keys).map(|_| self)
    }

    /// The values of a table, each with the place of its key among `keys`.
    pub fn keyed(&self, keys: &[impl AsRef<str>]) -> Result<Vec<(usize, Self)>, Fault> {
        let place = |(key, field): (&str, Self)| match keys.iter().position(|k| k.as_ref() == key) {
            Some(index) => Ok((index, field)),
            None => field.fail(format!("unknown key; {}", suggestion(key, keys))),
        };
        self.table()?.into_iter().map(place).collect()
    }

    /// `None` for a key that is absent or null.
    pub fn opt(&self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.child(key, node)).filter(|field| !field.is_null())
    }

    pub fn get(&self, key: &str) -> Result<Self, Fault> {
        if let Some(node) = self.node.get(key) {
            return Ok(self.child(key, node));
        }
        self.table()?;
        let meant = self.among.and_then(|(id, section)| {
            nearest(id, section.keys().map(String::as_str).filter(|&other| other != id))
        });
        let hint = meant.map(|id| format!(" from this new component; did you mean `{id}`?"));
        self.fail(format!("the key `{key}` is missing{}", hint.unwrap_or_default()))
    }

    pub fn list(&self, len: RangeInclusive<usize>) -> Result<Vec<Self>, Fault> {
        match self.value() {
            Value::List(items) if len.contains(&items.len()) => {
                let item =
                    |(i, node)| Self { node, key: format!("{}[{i}]", self.key), among: None };
                Ok(items.iter().enumerate().map(item).collect())
            }
            _ if len.start() == len.end() => self.expected(format_args!("a list of {}", len.end())),
            _ => self.expected(format_args!("a list of {} to {} items", len.start(), len.end())),
        }
    }

    pub fn int<T>(&self, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let number = match self.value() {
            Value::Int(number) => T::try_from(*number).ok(),
            _ => None,
        };
        match number {
            Some(number) if range.contains(&number) => Ok(number),
            _ => self.expected(format_args!(
                "a whole number from {} to {}",
                range.start(),
                range.end()
            )),
        }
    }

    /// The number under an optional key.
    pub fn int_or<T>(&self, key: &str, range: RangeInclusive<T>, default: T) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.opt(key).map_or(Ok(default), |field| field.int(range))
    }

    pub fn ints<T>(
        &self,
        len: RangeInclusive<usize>,
        range: RangeInclusive<T>,
    ) -> Result<Vec<T>, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display + Clone,
    {
        self.list(len)?.iter().map(|item| item.int(range.clone())).collect()
    }

    pub fn bool(&self) -> Result<bool, Fault> {
        match self.value() {
            Value::Bool(flag) => Ok(*flag),
            _ => self.expected("true or false"),
        }
    }

    pub fn text(&self) -> Result<&'a str, Fault> {
        self.node.as_text().map_or_else(|| self.expected("text in quotes"), Ok)
    }

    /// The place of this name among `names`.
    pub fn one_of(&self, names: &[impl AsRef<str>]) -> Result<usize, Fault> {
        self.name_in(self.text()?, names)
    }

    /// The place among `names` of a word that is part of this field.
    pub fn name_in(&self, word: &str, names: &[impl AsRef<str>]) -> Result<usize, Fault> {
        let loosely = || {
            let word = normalize(word);
            names.iter().position(|name| normalize(name.as_ref()) == word)
        };
        match names.iter().position(|name| name.as_ref() == word).or_else(loosely) {
            Some(index) => Ok(index),
            None => {
                self.fail(format!("unknown name `{}`; {}", shown(word), suggestion(word, names)))
            }
        }
    }

    /// Checks a format version.
    pub fn format(&self, newest: i64) -> Result<i64, Fault> {
        match self.value() {
            Value::Int(version) if *version > newest => self.fail(format!(
                "format {version} needs a newer meeplesim; this one reads up to {newest}"
            )),
            _ => self.int(1..=newest),
        }
    }
}
