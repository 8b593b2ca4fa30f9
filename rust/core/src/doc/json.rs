//! Documents from and to JSON.

use serde_json::Value as Json;

use super::{Fault, Map, Node, Origin, Value, insert};

impl Node {
    /// Makes a document from JSON. `label` stands for the file's name in messages.
    /// It fails if an object has two spellings of the same key.
    pub fn from_json(json: &Json, label: &str) -> Result<Self, Fault> {
        convert(json, &Origin::named(label))
    }

    /// The value as JSON, with its keys normalised and in their order.
    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Null => Json::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(map) => map.iter().map(|(key, node)| (key, node.to_json())).collect(),
        }
    }
}

/// Converts a value and all within it. Parsed JSON has no lines, so all nodes share one origin.
fn convert(json: &Json, origin: &Origin) -> Result<Node, Fault> {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole),
            None => Value::from_float(number.as_f64().unwrap_or(f64::NAN)),
        },
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => {
            let nodes = items.iter().map(|item| convert(item, origin));
            Value::List(nodes.collect::<Result<_, _>>()?)
        }
        Json::Object(object) => {
            let mut map = Map::new();
            for (key, item) in object {
                insert(&mut map, key, convert(item, origin)?)?;
            }
            Value::Map(map)
        }
    };
    Ok(Node::new(value, origin))
}
