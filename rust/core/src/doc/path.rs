//! Dotted keys such as `rules.start_points.2p[1]`.

use super::{Map, Node, Value, normalize, suggestion};

enum Segment {
    Key(String),
    Index(usize),
}

const MAX_SEGMENTS: usize = 16;

fn parse(path: &str) -> Result<Vec<Segment>, String> {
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
            let index =
                piece.trim().strip_suffix(']').and_then(|digits| digits.trim().parse().ok());
            segments.push(Segment::Index(index.ok_or_else(malformed)?));
        }
    }
    if segments.len() > MAX_SEGMENTS { Err(malformed()) } else { Ok(segments) }
}

impl Node {
    pub fn at(&self, path: &str) -> Option<&Node> {
        parse(path).ok()?.iter().try_fold(self, |node, segment| match (segment, &node.value) {
            (Segment::Key(key), Value::Map(table)) => table.get(key),
            (Segment::Index(index), Value::List(items)) => items.get(*index),
            _ => None,
        })
    }

    /// Sets the value at a path, making the tables that lead to it. Null removes it instead.
    pub fn set(&mut self, path: &str, new: Node) -> Result<(), String> {
        self.set_at(&parse(path)?, new)
    }

    fn set_at(&mut self, path: &[Segment], new: Node) -> Result<(), String> {
        let Some((segment, rest)) = path.split_first() else {
            *self = new;
            return Ok(());
        };
        let removing = new.value == Value::Null;
        match (segment, &mut self.value) {
            (Segment::Key(key), Value::Map(table)) => {
                let must_exist = removing || rest.iter().any(|s| matches!(s, Segment::Index(_)));
                if must_exist && !table.contains_key(key) {
                    let keys: Vec<&String> = table.keys().collect();
                    return Err(format!("there is no key `{key}`; {}", suggestion(key, &keys)));
                }
                if removing && rest.is_empty() {
                    table.shift_remove(key);
                    return Ok(());
                }
                let empty = || Node::new(Value::Map(Map::new()), &new.origin);
                table.entry(key.clone()).or_insert_with(empty).set_at(rest, new)
            }
            (Segment::Index(index), Value::List(items)) if *index >= items.len() => Err(format!(
                "[{index}] is past the end of this list of {}, counted from 0",
                items.len()
            )),
            (Segment::Index(index), Value::List(items)) if removing && rest.is_empty() => {
                items.remove(*index);
                Ok(())
            }
            (Segment::Index(index), Value::List(items)) => items[*index].set_at(rest, new),
            (Segment::Key(key), Value::List(_)) => {
                Err(format!("`{key}` follows a list, whose items are [0], [1], ..."))
            }
            (Segment::Key(key), _) => {
                Err(format!("`{key}` follows a plain value, which has no keys"))
            }
            (Segment::Index(index), _) => Err(format!("[{index}] follows a value that is no list")),
        }
    }

    /// Every plain value and empty table below this node, with its dotted key.
    /// A list of plain values counts as one value.
    pub fn leaves<'a>(&'a self, key: &str, visit: &mut impl FnMut(&str, &'a Node)) {
        match &self.value {
            Value::Map(table) if !table.is_empty() => {
                table.iter().for_each(|(name, node)| node.leaves(&format!("{key}.{name}"), visit));
            }
            Value::List(items) if items.iter().any(|item| item.table().is_some()) => {
                items
                    .iter()
                    .enumerate()
                    .for_each(|(i, node)| node.leaves(&format!("{key}[{i}]"), visit));
            }
            _ => visit(key, self),
        }
    }
}
