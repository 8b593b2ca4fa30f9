//! Documents from and to JSON.

use serde_json::Value as Json;

use super::{Fault, Map, Node, Origin, Value, insert};

impl Node {
    /// `label` stands for the file in messages.
    pub fn from_json(json: &Json, label: &str) -> Result<Self, Fault> {
        convert(json, &Origin::named(label))
    }

    pub fn to_json(&self) -> Json {
        match &self.value {
            Value::Null => Json::Null,
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Self::to_json).collect(),
            Value::Map(table) => table.iter().map(|(key, node)| (key, node.to_json())).collect(),
        }
    }
}

fn convert(json: &Json, origin: &Origin) -> Result<Node, Fault> {
    let value = match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => match number.as_i64() {
            Some(whole) => Value::Int(whole),
            None => Value::number(number.as_f64().unwrap_or(f64::NAN)),
        },
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => {
            Value::List(items.iter().map(|item| convert(item, origin)).collect::<Result<_, _>>()?)
        }
        Json::Object(object) => {
            let mut table = Map::new();
            for (key, item) in object {
                insert(&mut table, key, convert(item, origin)?)?;
            }
            Value::Map(table)
        }
    };
    Ok(Node::new(value, origin))
}
