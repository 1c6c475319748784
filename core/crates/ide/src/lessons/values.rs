//! A goal's tests on the values that an item holds.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value as Json;
use tosca_analysis::dialect::{Address, Slot};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Kind, Name};
use tosca_analysis::types::{Answer, Base, TypeId};
use tosca_syntax::source::limits;
use tosca_syntax::yaml::{Node, Step, Value, parse_float};

/// By a path in the item.
pub(super) type Tests = BTreeMap<String, Test>;

/// With no key, any value will do.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Test {
    is: Option<Json>,
    at_least: Option<Json>,
    at_most: Option<Json>,
    /// A function that it is or holds.
    calls: Option<String>,
    /// A word that is written somewhere in it.
    has: Option<String>,
}

/// A number, or a size or a time in its canonical unit.
fn measure(text: &str) -> Option<f64> {
    let quantity = |name| if let Base::Scalar(units) = Base::of_primitive(name) { units.measure(text) } else { None };
    parse_float(text).or_else(|| ["scalar-unit.size", "scalar-unit.time"].into_iter().find_map(quantity))
}

impl Test {
    /// What it asks, to follow "must".
    fn demand(&self) -> String {
        let shown = |value: &Json| value.as_str().map_or_else(|| value.to_string(), String::from);
        let parts = [
            self.is.as_ref().map(|value| format!("be `{}`", shown(value))),
            self.at_least.as_ref().map(|value| format!("be at least `{}`", shown(value))),
            self.at_most.as_ref().map(|value| format!("be at most `{}`", shown(value))),
            self.calls.as_ref().map(|function| format!("call `{function}`")),
            self.has.as_ref().map(|word| format!("name `{word}`")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" and ")
    }

    fn passes(&self, graph: &Graph, value: &Node) -> bool {
        let dialect = graph.types.sources.document(value.span().file).dialect;
        let mut calls = self.calls.is_none();
        let mut has = self.has.is_none();
        value.target().walk(&mut |part| {
            calls |= dialect.call(part).is_some_and(|call| Some(call.name) == self.calls.as_deref());
            has |= part.text() == self.has.as_deref()
                || part.entries().iter().any(|entry| Some(entry.name()) == self.has.as_deref());
        });
        let order =
            |bound: &Json| value.text().and_then(measure)?.partial_cmp(&measure(Value::from_json(bound).text()?)?);
        let is = |wanted: &Json| {
            Value::of(value).to_json() == *wanted
                || value.text().is_some_and(|text| Value::from_json(wanted).text() == Some(text))
                // A number in quotes is a text, such as the version `22.10`.
|| (wanted.as_str().and_then(parse_float).is_none() && order(wanted).is_some_and(|order| order.is_eq()))
        };
        calls
            && has
            && !value.is_null()
            && self.is.as_ref().is_none_or(is)
            && self.at_least.as_ref().is_none_or(|bound| order(bound).is_some_and(|order| order.is_ge()))
            && self.at_most.as_ref().is_none_or(|bound| order(bound).is_some_and(|order| order.is_le()))
    }

    /// `path` has `/` between its keys, and `*` for any name or item.
    fn passes_at(&self, graph: &Graph, at: &Address<'_>, path: &str) -> bool {
        if path.is_empty() {
            let is_named = |kinds: &[Kind], wanted: &str| {
                let written = at.node.and_then(Name::of);
                kinds.iter().any(|kind| is_a(graph, *kind, graph.types.find(*kind, written.as_ref()), wanted))
            };
            return match (at.slot, self.is.as_ref().and_then(Json::as_str)) {
                (Slot::Type(kinds), Some(wanted)) if is_named(kinds, wanted) => true,
                _ => at.node.is_some_and(|value| self.passes(graph, value)),
            };
        }
        let (key, rest) = path.split_once('/').unwrap_or((path, ""));
        let steps: Vec<Step> = match (key, at.node) {
            ("*", Some(node)) => {
                let is_named = matches!(at.slot, Slot::Named(_) | Slot::Sequenced(_));
                let item = |(index, item): (usize, &Node)| {
                    item.only_entry().filter(|_| is_named).map_or(Step::Index(index), |entry| entry.name().into())
                };
                node.entries()
                    .iter()
                    .map(|entry| entry.name().into())
                    .chain(node.items().iter().enumerate().map(item))
                    .collect()
            }
            _ => vec![key.into()],
        };
        steps.into_iter().any(|step| at.then(&[step]).is_ok_and(|inner| self.passes_at(graph, &inner, rest)))
    }
}

/// The versions of the language name a normative type differently, so where the work's does not know `wanted`, its last
/// word is enough.
pub(super) fn is_a(graph: &Graph, kind: Kind, id: Option<TypeId>, wanted: &str) -> bool {
    let types = &graph.types;
    let last_word = |name: &'_ str| name.rsplit(['.', ':']).next().map(String::from);
    let is_normative = !wanted.contains('.') || wanted.starts_with("tosca.");
    let is_it = |own: TypeId| types.is_standard(own) && last_word(types.short_name(own)) == last_word(wanted);
    match graph.type_of(&Item::Type(kind, wanted.into())) {
        Some(wanted) => types.derives(id, wanted) == Answer::Yes,
        None => is_normative && id.is_some_and(|id| types.lineage(id).any(is_it)),
    }
}

/// The error says which test fails. `owner` names the item in it.
pub(super) fn check(graph: &Graph, item: &Item, owner: &str, tests: &Tests) -> Result<(), String> {
    let home_of = |item: &Item| graph.home(item).and_then(|(document, path)| document.address(&path).ok());
    let own = home_of(item).ok_or_else(|| format!("{owner} is not there"))?;
    let copied = |home: &Address<'_>| home_of(&item.named(home.node?.get("copy")?.text()?));
    let homes: Vec<_> = std::iter::successors(Some(own), copied).take(limits::CHAIN).collect();
    for (path, test) in tests {
        let subject = if path.is_empty() { owner.into() } else { format!("`{path}` of {owner}") };
        let home = homes.iter().find(|home| Test::default().passes_at(graph, home, path));
        if !test.passes_at(graph, home.unwrap_or(&homes[0]), path) {
            return Err(if home.is_some() {
                format!("{subject} must {}", test.demand())
            } else {
                format!("{subject} is not set")
            });
        }
    }
    Ok(())
}
