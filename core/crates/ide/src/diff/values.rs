//! The values in which two meanings differ. Secrets are masked.

use serde_json::{Map, Value as Json};
use tosca_analysis::dialect::catalog;
use tosca_analysis::evaluation::MASK;
use tosca_analysis::resolved::Quantity;
use tosca_syntax::hashed::IndexSet;
use tosca_syntax::yaml::Step;

use crate::usages::trail;

/// `None` is a value that is not set.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueChange {
    /// Empty for a whole item that came or went.
    pub path: Vec<Step>,
    pub before: Option<Json>,
    pub after: Option<Json>,
}

impl ValueChange {
    /// "properties › port", and both values on one line each.
    pub fn worded(&self) -> (String, [String; 2]) {
        let worded = |value: &Option<Json>| match value {
            None => t!("not set").into(),
            Some(Json::String(text))
                if !text.is_empty() && !text.contains('\n') && serde_json::from_str::<Json>(text).is_err() =>
            {
                text.clone()
            }
            Some(other) => other.to_string(),
        };
        (trail(&self.path), [&self.before, &self.after].map(worded))
    }
}

fn is_same(old: &Json, new: &Json) -> bool {
    match (old, new) {
        _ if let Some((old, new)) = Quantity::of(old).zip(Quantity::of(new)) => old.equals(&new),
        (Json::Array(old), Json::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        (Json::Object(old), Json::Object(new)) => {
            old.len() == new.len() && old.iter().all(|(key, old)| new.get(key).is_some_and(|new| is_same(old, new)))
        }
        _ => old == new,
    }
}

/// What these keys hold says nothing of a secret's value.
fn is_harmless(key: &str) -> bool {
    ["type", "description", "get_input", "$get_input"].contains(&key)
}

fn is_secret_under(key: &str, is_secret: bool) -> bool {
    (is_secret && !is_harmless(key)) || catalog().is_secret(key)
}

fn shown(json: &Json, is_secret: bool) -> Json {
    match json {
        _ if let Some(quantity) = Quantity::of(json) => shown(&quantity.written.into(), is_secret),
        Json::Array(items) => items.iter().map(|item| shown(item, is_secret)).collect(),
        Json::Object(fields) => fields
            .iter()
            .map(|(key, value)| (key.clone(), shown(value, is_secret_under(key, is_secret))))
            .collect::<Map<_, _>>()
            .into(),
        Json::String(_) | Json::Number(_) if is_secret => MASK.into(),
        _ => json.clone(),
    }
}

/// A map that is data, and not one value: a quantity or a call.
fn holder(json: Option<&Json>) -> Option<&Map<String, Json>> {
    let is_call = |key: &String| {
        key.starts_with("get_") || key.starts_with('$') || ["concat", "join", "token"].contains(&key.as_str())
    };
    json?.as_object().filter(|fields| !fields.keys().any(is_call))
}

/// `path` leads to both. A section that only one side has is listed value by value.
pub(super) fn differences(
    path: &mut Vec<Step>,
    [old, new]: [Option<&Json>; 2],
    is_secret: bool,
    found: &mut Vec<ValueChange>,
) {
    let mut descend = |step: Step, sides, is_secret| {
        path.push(step);
        differences(path, sides, is_secret, found);
        path.pop();
    };
    let is_filled = |side| holder(side).is_some_and(|fields| !fields.is_empty());
    match (old, new) {
        (Some(old), Some(new)) if is_same(old, new) => {}
        (Some(Json::Array(old)), Some(Json::Array(new)))
            if old.len() == new.len() && old.iter().all(Json::is_object) =>
        {
            old.iter()
                .zip(new)
                .enumerate()
                .for_each(|(index, (old, new))| descend(Step::Index(index), [Some(old), Some(new)], is_secret));
        }
        _ if [old, new].into_iter().all(|side| side.is_none() || holder(side).is_some())
            && (is_filled(old) || is_filled(new)) =>
        {
            let keys: IndexSet<_> = [new, old].into_iter().filter_map(holder).flat_map(Map::keys).collect();
            keys.into_iter().for_each(|key| {
                descend(key.as_str().into(), [old, new].map(|side| side?.get(key)), is_secret_under(key, is_secret))
            });
        }
        _ => found.push(whole(path.clone(), [old, new], is_secret)),
    }
}

pub(super) fn whole(path: Vec<Step>, sides: [Option<&Json>; 2], is_secret: bool) -> ValueChange {
    let [before, after] = sides.map(|side| side.map(|value| shown(value, is_secret)));
    ValueChange { path, before, after }
}
