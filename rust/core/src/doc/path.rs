//! Finding and setting values by dotted keys, such as `rules.start_points.2p[1]`.

use std::str::FromStr;

use super::{Map, Node, Value, normalize, suggestion};

/// The most segments of one key. It bounds how deeply a change can nest a document.
const MAX_SEGMENTS: usize = 16;

/// One part of a dotted key.
pub enum Segment<Index = usize> {
    /// A normalised key of a map.
    Key(String),
    /// A place in a list, which is written in square brackets.
    Index(Index),
}

/// Splits a dotted key into its segments. It fails with a message if the key is malformed.
///
/// Packs count places from 0. A reader that also counts back from the end asks for a signed `Index`.
pub fn parse_key<Index: FromStr>(path: &str) -> Result<Vec<Segment<Index>>, String> {
    let malformed = || "expected a dotted key such as rules.start_points.2p[0]".to_owned();
    let mut segments = Vec::new();
    for part in path.split('.') {
        let mut pieces = part.split('[');
        let key = normalize(pieces.next().unwrap_or_default());
        if key.is_empty() || key.contains(']') {
            return Err(malformed());
        }
        segments.push(Segment::Key(key));
        for piece in pieces {
            let digits = piece.trim().strip_suffix(']').ok_or_else(malformed)?;
            let index = digits.trim().parse().map_err(|_| malformed())?;
            segments.push(Segment::Index(index));
        }
    }
    if segments.len() > MAX_SEGMENTS { Err(malformed()) } else { Ok(segments) }
}

impl Node {
    /// The node at a dotted key, or `None` if the key is malformed or leads nowhere.
    pub fn at(&self, path: &str) -> Option<&Node> {
        let mut node = self;
        for segment in parse_key::<usize>(path).ok()? {
            node = match (segment, &node.value) {
                (Segment::Key(key), Value::Map(map)) => map.get(&key)?,
                (Segment::Index(index), Value::List(items)) => items.get(index)?,
                _ => return None,
            };
        }
        Some(node)
    }

    /// Sets the value at a dotted key, and makes any maps that are missing on the way there.
    /// If `new` is null, it removes the value instead.
    ///
    /// It fails with a message if the key is malformed or does not suit the document, or if there
    /// is nothing to remove.
    pub fn set(&mut self, path: &str, new: Node) -> Result<(), String> {
        self.set_at(&parse_key(path)?, new)
    }

    fn set_at(&mut self, path: &[Segment], new: Node) -> Result<(), String> {
        let Some((segment, rest)) = path.split_first() else {
            *self = new;
            return Ok(());
        };
        match (segment, &mut self.value) {
            (Segment::Key(key), Value::Map(map)) => set_in_map(map, key, rest, new),
            (Segment::Index(index), Value::List(items)) => set_in_list(items, *index, rest, new),
            (Segment::Key(key), Value::List(_)) => {
                Err(format!("`{key}` follows a list, whose items are [0], [1], ..."))
            }
            (Segment::Key(key), _) => {
                Err(format!("`{key}` follows a plain value, which has no keys"))
            }
            (Segment::Index(index), _) => Err(format!("[{index}] follows a value that is no list")),
        }
    }

    /// Visits every leaf at or below this node, with its dotted key. `key` is this node's own.
    ///
    /// A leaf is a plain value, an empty map, or a list that holds no map.
    pub fn leaves<'a>(&'a self, key: &str, visit: &mut impl FnMut(&str, &'a Node)) {
        match &self.value {
            Value::Map(map) if !map.is_empty() => {
                for (name, node) in map {
                    node.leaves(&format!("{key}.{name}"), visit);
                }
            }
            Value::List(items) if items.iter().any(|item| item.as_map().is_some()) => {
                for (place, node) in items.iter().enumerate() {
                    node.leaves(&format!("{key}[{place}]"), visit);
                }
            }
            _ => visit(key, self),
        }
    }
}

/// Sets or removes the value that `key` and then `rest` lead to.
fn set_in_map(map: &mut Map, key: &str, rest: &[Segment], new: Node) -> Result<(), String> {
    let removing = new.value == Value::Null;
    // A missing map can be made on the way, but a missing list cannot.
    let leads_to_list = rest.iter().any(|segment| matches!(segment, Segment::Index(_)));
    if (removing || leads_to_list) && !map.contains_key(key) {
        let keys: Vec<&String> = map.keys().collect();
        return Err(format!("there is no key `{key}`; {}", suggestion(key, &keys)));
    }
    if removing && rest.is_empty() {
        map.shift_remove(key);
        return Ok(());
    }
    let child = map.entry(key.to_owned()).or_insert_with(|| Node::empty_map(&new.origin));
    child.set_at(rest, new)
}

/// Sets or removes the value that `index` and then `rest` lead to.
fn set_in_list(
    items: &mut Vec<Node>,
    index: usize,
    rest: &[Segment],
    new: Node,
) -> Result<(), String> {
    let len = items.len();
    if index >= len {
        return Err(format!("[{index}] is past the end of this list of {len}, counted from 0"));
    }
    if new.value == Value::Null && rest.is_empty() {
        items.remove(index);
        return Ok(());
    }
    items[index].set_at(rest, new)
}
