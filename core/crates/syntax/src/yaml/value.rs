//! A YAML value without a place: what a change writes, and what its result is compared with.

use smol_str::SmolStr;

use super::scalar;
use super::tree::Node;

/// Equality is that of meaning: a map's order and the use of brackets do not count.
#[derive(Clone, Debug)]
pub enum Value {
    /// A string, quoted if it needs to be.
    String(SmolStr),
    /// Written as it is: a number, a boolean, a null, or a word that readers disagree on.
    Plain(SmolStr),
    /// `flow` asks for brackets even where the file uses block style.
    List {
        items: Vec<Value>,
        flow: bool,
    },
    Map {
        entries: Vec<(Value, Value)>,
        flow: bool,
    },
    /// A value after its tag or, when it is written, after an anchor.
    Tagged(Box<str>, Box<Value>),
}

impl Value {
    pub fn list(items: impl IntoIterator<Item = Value>) -> Self {
        Self::List { items: items.into_iter().collect(), flow: false }
    }

    pub fn map<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        Self::Map { entries: entries.into_iter().map(|(key, value)| (key.into(), value)).collect(), flow: false }
    }

    pub fn in_flow(mut self) -> Self {
        if let Self::List { flow, .. } | Self::Map { flow, .. } = &mut self {
            *flow = true;
        }
        self
    }

    /// What a reader sees at `node`.
    pub fn of(node: &Node) -> Self {
        Self::of_with(node, &mut |_| Patch::Keep)
    }

    /// The same, asking `patch` about each node on the way.
    pub(super) fn of_with(node: &Node, patch: &mut impl FnMut(&Node) -> Patch) -> Self {
        Self::patched(node, patch).unwrap_or_else(|| Self::Plain("".into()))
    }

    fn patched(node: &Node, patch: &mut impl FnMut(&Node) -> Patch) -> Option<Self> {
        match patch(node) {
            Patch::Drop => return None,
            Patch::Replace(value) => return Some(value),
            Patch::Keep => {}
        }
        let target = node.target();
        let flow = target.is_flow();
        let value = if let Some(text) = node.scalar() {
            let is_string = !node.is_plain() || scalar::reads_as_string(text);
            if is_string { Self::String(text.clone()) } else { Self::Plain(text.clone()) }
        } else if let Some(items) = node.list() {
            Self::List { items: items.iter().filter_map(|item| Self::patched(item, patch)).collect(), flow }
        } else {
            let entries = node.entries().iter();
            let entries = entries
                .filter_map(|entry| Some((Self::patched(&entry.key, patch)?, Self::patched(&entry.value, patch)?)));
            Self::Map { entries: entries.collect(), flow }
        };
        Some(match &target.data().tag {
            Some(tag) if !matches!(&**tag, "!" | "!!str" | "!!map" | "!!seq") => {
                Self::Tagged(tag.clone(), value.into())
            }
            _ => value,
        })
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Self::String(text) | Self::Plain(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Plain(text) if scalar::is_null(text))
    }

    /// Reads YAML 1.1's `yes`, `no`, `on` and `off` too.
    pub fn is_boolean(&self) -> bool {
        matches!(self, Self::Plain(text) if scalar::boolean(text).is_some())
    }

    pub fn from_json(json: &serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match json {
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Self::list(items.iter().map(Self::from_json)),
            Json::Object(entries) => {
                Self::map(entries.iter().map(|(key, value)| (key.as_str(), Self::from_json(value))))
            }
            // YAML 1.1 takes 1e30 for a string: it wants a point and a signed exponent.
            Json::Number(number) => Self::Plain(match number.to_string().split_once('e') {
                Some((digits, power)) => {
                    let point = if digits.contains('.') { "" } else { ".0" };
                    let sign = if power.starts_with(['+', '-']) { "" } else { "+" };
                    format!("{digits}{point}e{sign}{power}").into()
                }
                None => number.to_string().into(),
            }),
            Json::Null | Json::Bool(_) => Self::Plain(json.to_string().into()),
        }
    }

    /// Numbers that JSON cannot hold become strings.
    pub fn to_json(&self) -> serde_json::Value {
        use serde_json::Value as Json;
        match self {
            Self::String(text) => text.as_str().into(),
            Self::Plain(text) if scalar::is_null(text) => Json::Null,
            Self::Plain(text) => {
                let integer = scalar::parse_integer(text).and_then(serde_json::Number::from_i128);
                let number = integer.or_else(|| serde_json::Number::from_f64(scalar::parse_float(text)?));
                let boolean = || scalar::boolean(text).filter(|_| scalar::resolve(text) == scalar::Resolved::Boolean);
                (number.map(Json::Number).or_else(|| boolean().map(Json::Bool))).unwrap_or_else(|| text.as_str().into())
            }
            Self::List { items, .. } => items.iter().map(Self::to_json).collect(),
            Self::Map { entries, .. } => {
                let name = |key: &Value| key.text().map_or_else(|| key.to_string(), str::to_owned);
                Json::Object(entries.iter().map(|(key, value)| (name(key), value.to_json())).collect())
            }
            Self::Tagged(_, value) => value.to_json(),
        }
    }
}

pub(super) enum Patch {
    Keep,
    Drop,
    Replace(Value),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::String(a), Self::String(b)) => a == b,
            (Self::Plain(a), Self::Plain(b)) => a == b || (self.is_null() && other.is_null()),
            (Self::List { items: a, .. }, Self::List { items: b, .. }) => a == b,
            (Self::Map { entries: a, .. }, Self::Map { entries: b, .. }) => {
                // Searching on from the entry's own place keeps this linear while the order agrees.
                let holds =
                    |(index, entry)| b[index..].iter().chain(b[..index].iter().rev()).any(|found| found == entry);
                a.len() == b.len() && a.iter().enumerate().all(holds)
            }
            (Self::Tagged(a, x), Self::Tagged(b, y)) => a == b && x == y,
            _ => false,
        }
    }
}
