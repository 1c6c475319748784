//! What a text means to serde_yaml, and what an operation is meant to do to that.

use serde_json::{Map, Value, json};
use serde_yaml::Value as Yaml;

/// Keys and indexes, as operations take them.
pub type Path = Vec<Value>;

/// With aliases and merges expanded. A key that is not a string starts with a NUL, so that it equals no name.
pub fn meaning(text: &str) -> Result<Value, String> {
    fn plain(yaml: &Yaml) -> Value {
        match yaml {
            Yaml::Sequence(items) => items.iter().map(plain).collect(),
            Yaml::Mapping(entries) => {
                let mut map = Map::new();
                for (key, value) in entries {
                    map.insert(key.as_str().map_or_else(|| format!("\0{}", plain(key)), String::from), plain(value));
                }
                // A key that was typed as `<<` has a value that cannot be merged.
                let is_merge = |from: &Value| from.is_object() || from[0].is_object() || *from == Value::Array(vec![]);
                let merged = if map.get("<<").is_some_and(is_merge) { map.shift_remove("<<") } else { None };
                for from in merged.into_iter().flat_map(|from| from.as_array().cloned().unwrap_or(vec![from])) {
                    for (key, value) in from.as_object().into_iter().flatten() {
                        map.entry(key).or_insert(value.clone());
                    }
                }
                map.into()
            }
            Yaml::Tagged(tagged) => format!("\0{} {}", tagged.tag, plain(&tagged.value)).into(),
            _ => serde_json::to_value(yaml).unwrap(),
        }
    }
    serde_yaml::from_str(text).map(|yaml| plain(&yaml)).map_err(|error| format!("serde_yaml cannot read it: {error}"))
}

pub fn at<'a>(value: &'a Value, path: &[Value]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, step| match step.as_str() {
        Some(key) => value.get(key),
        None => value.get(index(step)),
    })
}

pub fn below(path: &[Value], step: impl Into<Value>) -> Path {
    [path, &[step.into()]].concat()
}

/// The steps into a list or map, and what each leads to.
pub fn members(value: &Value) -> Vec<(Value, &Value)> {
    let entries = value.as_object().into_iter().flatten().map(|(key, value)| (json!(key), value));
    entries.chain(value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (json!(at), item))).collect()
}

fn index(step: &Value) -> usize {
    step.as_u64().unwrap() as usize
}

/// The place at the path, which is made if it is not there.
fn place<'a>(value: &'a mut Value, path: &[Value]) -> &'a mut Value {
    path.iter().fold(value, |value, step| match step.as_str() {
        Some(key) => &mut value[key],
        None => {
            let mut items = value.as_array().cloned().unwrap_or_default();
            items.resize(items.len().max(index(step) + 1), Value::Null);
            *value = items.into();
            &mut value[index(step)]
        }
    })
}

fn remove(value: &mut Value, path: &[Value]) {
    let (step, outer) = path.split_last().unwrap();
    match place(value, outer) {
        Value::Array(items) => drop(items.remove(index(step))),
        map => drop(map.as_object_mut().unwrap().shift_remove(step.as_str().unwrap())),
    }
}

#[derive(Debug)]
pub enum Intent {
    Nothing,
    Set(Path, Value),
    /// In the order of the text. A list or map that is left empty may go too.
    Remove(Vec<Path>),
    /// The entry at the path gets another key. Anything else that changes is this name, outside a description,
    /// and not as a key in the value of a property.
    Rename(Path, String),
    /// The node at the path gets another type, and may lose what it has.
    Retype(Path, String),
}

impl Intent {
    /// The paths in `before` at which something was set or removed, or how `after` is not what was meant.
    pub fn check(&self, before: &Value, after: &Value) -> Result<Vec<Path>, String> {
        let (mut expected, mut touched) = (before.clone(), Vec::new());
        match self {
            Self::Nothing => {}
            Self::Set(path, value) => {
                *place(&mut expected, path) = value.clone();
                touched.push(path.clone());
            }
            Self::Remove(paths) => {
                paths.iter().rev().for_each(|path| remove(&mut expected, path));
                for mut path in paths.iter().map(Vec::as_slice) {
                    while let [outer @ .., _] = path
                        && at(&expected, outer).is_some_and(|holder| *holder == json!([]) || *holder == json!({}))
                        && at(&expected, outer) != at(after, outer)
                    {
                        remove(&mut expected, outer);
                        path = outer;
                    }
                    touched.push(path.into());
                }
                // Requirements may be written among the anchors, and then go from there.
                if let Some(anchors) = after.get("dsl_definitions").filter(|_| paths.len() > 1) {
                    expected["dsl_definitions"] = anchors.clone();
                }
            }
            Self::Rename(path, to) => {
                let (from, outer) = path.split_last().unwrap();
                if at(after, path).is_some() || at(after, &below(outer, &**to)).is_none() {
                    return Err("the entry does not have its new name".into());
                }
                expected = renamed(before, after, from.as_str().unwrap(), to, Level::Structure);
            }
            Self::Retype(path, to) => {
                let mut node = at(after, path).cloned().unwrap_or_default();
                node["type"] = at(before, path).unwrap()["type"].clone();
                if is_part(&node, at(before, path).unwrap()) {
                    node["type"] = json!(to);
                    *place(&mut expected, path) = node;
                }
                touched.push(path.clone());
            }
        }
        difference(&expected, after, &[]).map_or(Ok(touched), Err)
    }
}

/// What the keys of a map are.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Structure,
    Properties,
    Data,
}

/// `before`, with `to` for `from` where `after` has that.
fn renamed(before: &Value, after: &Value, from: &str, to: &str, level: Level) -> Value {
    let entry = |(key, value): (&String, &Value)| {
        let inner = match level {
            Level::Structure if key == "properties" => Level::Properties,
            Level::Structure => Level::Structure,
            _ => Level::Data,
        };
        let key = if key == from && after.get(from).is_none() && level != Level::Data { to } else { key };
        let is_prose = key == "description" && value.is_string();
        (key.to_owned(), if is_prose { value.clone() } else { renamed(value, &after[key], from, to, inner) })
    };
    let item = |(at, item)| renamed(item, &after[at], from, to, level);
    match before {
        Value::Object(entries) => entries.iter().map(entry).collect(),
        Value::Array(items) => items.iter().enumerate().map(item).collect(),
        _ if before == from && after == to => after.clone(),
        _ => before.clone(),
    }
}

fn is_part(part: &Value, whole: &Value) -> bool {
    match (part, whole) {
        (Value::Object(part), Value::Object(_)) => part.iter().all(|(key, value)| is_part(value, &whole[key])),
        (Value::Array(part), Value::Array(whole)) => part.iter().all(|item| whole.contains(item)),
        _ => part == whole,
    }
}

fn difference(expected: &Value, found: &Value, path: &[Value]) -> Option<String> {
    let inner =
        |(step, value): (Value, &Value)| difference(value, at(found, std::slice::from_ref(&step))?, &below(path, step));
    let own = || format!("at {} it should mean {expected}, but means {found}", json!(path));
    (expected != found).then(|| members(expected).into_iter().find_map(inner).unwrap_or_else(own))
}
