//! Reading typed values out of a document.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::fault::DID_YOU_MEAN;
use super::names::{mistyped, printable};
use super::{Fault, Map, Node, Value, normalize, suggestion};

/// A value of a document, together with the dotted key that leads to it.
///
/// A game reads its pack and its positions through fields. It goes down with [`Field::get`],
/// [`Field::opt`] and [`Field::list`], and takes values out with methods such as [`Field::int`].
/// Each of those demands the limits of the value, and words the [`Fault`] itself. For a check of
/// its own, a game calls [`Field::ensure`] or [`Field::fail`] on the field that is to blame.
///
/// Call [`Field::only`] on every table, so that a misspelt key is an error and not a silent default.
///
/// ```
/// use meeplesim_core::doc::{Fault, Field, Node};
///
/// let document = Node::from_toml("[shelf]\npoints = 3\ncost = 12", "rooms.toml")?;
/// let shelf = Field::root(&document).get("shelf")?;
/// shelf.only(&["points", "cost", "count"])?;
/// assert_eq!(shelf.get("points")?.int(0..=99)?, 3);
/// assert_eq!(shelf.int_or("count", 0..=9, 1)?, 1);
///
/// let fault = shelf.get("cost")?.int(0..=9).unwrap_err();
/// assert_eq!(
///     fault.to_string(),
///     "rooms.toml, line 3: shelf.cost: expected a whole number from 0 to 9, found 12"
/// );
/// # Ok::<(), Fault>(())
/// ```
#[derive(Clone)]
pub struct Field<'a> {
    node: &'a Node,
    key: String,
    /// This is set if the field is a component of a pack.
    home: Option<Home<'a>>,
}

/// Where a component stands in its pack.
///
/// An edit with a misspelt id makes a new component, and shows only in the keys that this one lacks.
/// The section's other ids let the message suggest the one that was meant.
#[derive(Clone, Copy)]
struct Home<'a> {
    id: &'a str,
    section: &'a Map,
}

impl<'a> Home<'a> {
    /// The id of another component that this one's may be a typo for.
    fn similar_id(self) -> Option<&'a str> {
        let ids = self.section.keys().map(String::as_str);
        mistyped(self.id, ids.filter(|&other| other != self.id))
    }
}

impl<'a> Field<'a> {
    /// The field for a whole document. Its key is empty.
    pub fn root(node: &'a Node) -> Self {
        Self { node, key: String::new(), home: None }
    }

    /// The dotted key that leads here, such as `rules.start_points.2p[1]`.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The bare value, for a field that may be written in several forms.
    pub fn value(&self) -> &'a Value {
        &self.node.value
    }

    /// Whether the value is `null`.
    pub fn is_null(&self) -> bool {
        self.node.value == Value::Null
    }

    /// Fails with a message that blames this field.
    pub fn fail<T>(&self, message: impl Into<String>) -> Result<T, Fault> {
        Err(self.node.last_edit().fault(&self.key, message))
    }

    /// Fails with the message unless the condition holds.
    pub fn ensure(&self, condition: bool, message: impl Display) -> Result<(), Fault> {
        if condition { Ok(()) } else { self.fail(message.to_string()) }
    }

    /// Fails with a message that says what was expected, and what was found instead.
    pub fn expected<T>(&self, what: impl Display) -> Result<T, Fault> {
        let found = match self.value() {
            Value::Null => "null".to_owned(),
            Value::Bool(flag) => flag.to_string(),
            Value::Int(number) => number.to_string(),
            Value::Float(number) => format!("{number:?}"),
            Value::Text(text) => format!("the text \"{}\"", printable(text)),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Map(_) => "a table".to_owned(),
        };
        self.fail(format!("expected {what}, found {found}"))
    }

    /// The field for the node that stands under one of this table's keys.
    fn child(&self, name: &str, node: &'a Node) -> Self {
        let key =
            if self.key.is_empty() { name.to_owned() } else { format!("{}.{name}", self.key) };
        Self { node, key, home: None }
    }

    /// The field for one of this list's items.
    fn item(&self, place: usize, node: &'a Node) -> Self {
        Self { node, key: format!("{}[{place}]", self.key), home: None }
    }

    /// Each key of a table with its value, in the order in which they were written.
    /// It fails if this is no table.
    pub fn table(&self) -> Result<Vec<(&'a str, Self)>, Fault> {
        let Some(map) = self.node.as_map() else { return self.expected("a table") };
        Ok(map.iter().map(|(key, node)| (key.as_str(), self.child(key, node))).collect())
    }

    /// The component with this id, of the section that this field is. It fails if there is none.
    pub(crate) fn component(&self, id: &'a str) -> Result<Self, Fault> {
        let home = self.node.as_map().map(|section| Home { id, section });
        Ok(Self { home, ..self.get(id)? })
    }

    /// Fails unless this is a table with no other keys than these. It need not have them all.
    pub fn only(&self, keys: &[&str]) -> Result<&Self, Fault> {
        self.keyed(keys)?;
        Ok(self)
    }

    /// Each value of a table, after the place of its key among `keys`.
    /// It fails if this is no table, or if it has any other key.
    pub fn keyed(&self, keys: &[impl AsRef<str>]) -> Result<Vec<(usize, Self)>, Fault> {
        let mut values = Vec::new();
        for (key, field) in self.table()? {
            match keys.iter().position(|known| known.as_ref() == key) {
                Some(place) => values.push((place, field)),
                None => {
                    let failure = field.fail(format!("unknown key; {}", suggestion(key, keys)));
                    return failure.map_err(|fault| fault.at_word(key));
                }
            }
        }
        Ok(values)
    }

    /// The value under an optional key. It is `None` if the key is absent or its value is `null`,
    /// and also if this is no table.
    pub fn opt(&self, key: &str) -> Option<Self> {
        let field = self.child(key, self.node.get(key)?);
        if field.is_null() { None } else { Some(field) }
    }

    /// The value under a required key, which may be `null`.
    /// It fails if this is no table, or if the key is absent.
    pub fn get(&self, key: &str) -> Result<Self, Fault> {
        let Some(map) = self.node.as_map() else { return self.expected("a table") };
        if let Some(node) = map.get(key) {
            return Ok(self.child(key, node));
        }
        match self.home.and_then(Home::similar_id) {
            Some(meant) => self.fail(format!(
                "the key `{key}` is missing from this new component; {DID_YOU_MEAN} `{meant}`?"
            )),
            None => self.fail(format!("the key `{key}` is missing")),
        }
    }

    /// The items of a list. It fails unless this is a list whose length is within `len`.
    pub fn list(&self, len: RangeInclusive<usize>) -> Result<Vec<Self>, Fault> {
        if let Value::List(items) = self.value()
            && len.contains(&items.len())
        {
            return Ok(items.iter().enumerate().map(|(i, node)| self.item(i, node)).collect());
        }
        let (fewest, most) = len.into_inner();
        if fewest == most {
            self.expected(format_args!("a list of {most}"))
        } else {
            self.expected(format_args!("a list of {fewest} to {most} items"))
        }
    }

    /// The items of a list as [`Field::list`] gives them, or else this value alone.
    pub fn one_or_list(&self, len: RangeInclusive<usize>) -> Result<Vec<Self>, Fault> {
        match self.value() {
            Value::List(_) => self.list(len),
            _ => Ok(vec![self.clone()]),
        }
    }

    /// Reads a whole number. It fails unless this is one within the range.
    pub fn int<T>(&self, range: RangeInclusive<T>) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        if let Value::Int(number) = *self.value()
            && let Ok(number) = T::try_from(number)
            && range.contains(&number)
        {
            return Ok(number);
        }
        self.expected(format_args!("a whole number from {} to {}", range.start(), range.end()))
    }

    /// Reads the whole number under an optional key, or gives the default if there is none.
    /// It fails as [`Field::int`] does.
    pub fn int_or<T>(&self, key: &str, range: RangeInclusive<T>, default: T) -> Result<T, Fault>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.opt(key).map_or(Ok(default), |field| field.int(range))
    }

    /// Reads a list of whole numbers. It fails as [`Field::list`] and [`Field::int`] do.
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

    /// Reads `true` or `false`. It fails on anything else, 0 and 1 included.
    pub fn bool(&self) -> Result<bool, Fault> {
        match self.value() {
            Value::Bool(flag) => Ok(*flag),
            _ => self.expected("true or false"),
        }
    }

    /// Reads a key of this table that is `false` unless it is given.
    pub fn flag(&self, key: &str) -> Result<bool, Fault> {
        self.opt(key).map_or(Ok(false), |flag| flag.bool())
    }

    /// Reads text, exactly as it was written. It fails on anything else.
    pub fn text(&self) -> Result<&'a str, Fault> {
        match self.value() {
            Value::Text(text) => Ok(text),
            _ => self.expected("text in quotes"),
        }
    }

    /// Reads a name, and returns its place among `names`.
    /// It fails if this is no text, and otherwise as [`Field::name_in`] does.
    pub fn one_of(&self, names: &[impl AsRef<str>]) -> Result<usize, Fault> {
        self.name_in(self.text()?, names)
    }

    /// Reads a name, and returns the value that a table has for it.
    /// It fails as [`Field::one_of`] does.
    pub fn named<T: Copy, const N: usize>(&self, table: [(&str, T); N]) -> Result<T, Fault> {
        let (_, value) = table[self.one_of(&table.map(|(name, _)| name))?];
        Ok(value)
    }

    /// The place among `names` of a word that the caller has taken out of this field.
    ///
    /// An exact match comes first, and then one that differs only in what [`normalize`] ignores.
    /// If there is neither, it fails with a suggestion.
    pub fn name_in(&self, word: &str, names: &[impl AsRef<str>]) -> Result<usize, Fault> {
        if let Some(place) = names.iter().position(|name| name.as_ref() == word) {
            return Ok(place);
        }
        let normalized = normalize(word);
        if let Some(place) = names.iter().position(|name| normalize(name.as_ref()) == normalized) {
            return Ok(place);
        }
        let message = format!("unknown name `{}`; {}", printable(word), suggestion(word, names));
        self.fail(message).map_err(|fault| fault.at_word(word))
    }

    /// Reads the version of a format. It fails unless that is from 1 to `newest`, and for a later
    /// version it says that a newer release is needed.
    pub fn format(&self, newest: i64) -> Result<i64, Fault> {
        match self.value() {
            Value::Int(version) if *version > newest => self.fail(format!(
                "format {version} needs a newer meeplesim; this one reads up to {newest}"
            )),
            _ => self.int(1..=newest),
        }
    }
}
