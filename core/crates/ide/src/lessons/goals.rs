//! Whether a workspace meets a goal.

use serde::Deserialize;
use serde_json::Value as Json;
use tosca_analysis::Topology;
use tosca_analysis::diagnostic::{Class, Code, Diagnostic};
use tosca_analysis::dialect::{Address, Slot};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Kind, Name, Part};
use tosca_analysis::types::{Answer, Base, TypeId};
use tosca_syntax::yaml::{Node, Step, Value, parse_float};

/// All that is given must hold.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Goal {
    /// The goal, for the learner.
    pub says: String,
    find: Option<Pattern>,
    /// Codes that no diagnostic has. `errors` is every error.
    #[serde(default)]
    without: Vec<Unwanted>,
    dialect: Option<String>,
    /// The least number of waves of deployment.
    waves: Option<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
enum Unwanted {
    Errors,
    Code(Code),
}

impl TryFrom<String> for Unwanted {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let code = Code::ALL.iter().find(|code| code.as_str() == word).map(|code| Self::Code(*code));
        code.or((word == "errors").then_some(Self::Errors))
            .ok_or_else(|| format!("`{word}` is neither `errors` nor a code that `tosca explain` lists"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pattern {
    /// The sort of item, as operations name it. It is a node unless it says otherwise.
    sort: Option<Sort>,
    name: Option<String>,
    /// A type that it is of, or derives from.
    #[serde(rename = "type")]
    type_name: Option<String>,
    #[serde(default)]
    values: std::collections::BTreeMap<String, Test>,
    #[serde(default)]
    edges: Vec<EdgePattern>,
    /// Nodes that a group or policy covers.
    #[serde(default)]
    covers: Vec<Pattern>,
    location: Option<String>,
    /// How many there are, at least. With 0 there must be none.
    count: Option<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
struct Sort(Item);

impl TryFrom<String> for Sort {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        let item = Item::try_from(Json::from(&*word)).or_else(|_| Item::try_from(serde_json::json!({&word: ""})));
        item.map(Self).map_err(|_| format!("`{word}` is not a sort of item, as `input` and `node_type` are"))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct EdgePattern {
    requirement: Option<String>,
    relationship: Option<String>,
    to: Option<Pattern>,
    #[serde(default)]
    values: std::collections::BTreeMap<String, Test>,
}

/// With no key, any value will do.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Test {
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
                || order(wanted).is_some_and(|order| order.is_eq())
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

fn is_a(graph: &Graph, kind: Kind, id: Option<TypeId>, wanted: &str) -> bool {
    graph.type_of(&Item::Type(kind, wanted.into())).is_some_and(|wanted| graph.types.derives(id, wanted) == Answer::Yes)
}

fn has_values(graph: &Graph, item: &Item, values: &std::collections::BTreeMap<String, Test>) -> bool {
    let home = graph.home(item).and_then(|(document, path)| document.address(&path).ok());
    home.is_some_and(|home| values.iter().all(|(path, test)| test.passes_at(graph, &home, path)))
}

impl Pattern {
    fn matches(&self, graph: &Graph, item: &Item) -> bool {
        let node = item.name().filter(|_| matches!(item, Item::Part(Part::Node, _))).and_then(|name| graph.find(name));
        let is_of = |wanted: &String| match item {
            Item::Type(kind, _) => is_a(graph, *kind, graph.type_of(item), wanted),
            Item::Part(part, _) => {
                let kinds = [
                    (Part::Node, Kind::Node),
                    (Part::Group, Kind::Group),
                    (Part::Policy, Kind::Policy),
                    (Part::Relationship, Kind::Relationship),
                ];
                let written = graph.template_of(item).and_then(|template| template.type_name.as_ref());
                kinds
                    .into_iter()
                    .any(|(sort, kind)| sort == *part && is_a(graph, kind, graph.types.find(kind, written), wanted))
            }
            _ => false,
        };
        let has_edge = |wanted: &EdgePattern| {
            node.into_iter().flat_map(|node| graph.outgoing(node)).filter(|edge| edge.misfit.is_none()).any(|edge| {
                let target = edge.target_node().map(|target| Item::node(graph.nodes[target].name()));
                wanted.requirement.as_ref().is_none_or(|name| edge.need.name == *name)
                    && wanted
                        .relationship
                        .as_ref()
                        .is_none_or(|name| is_a(graph, Kind::Relationship, edge.need.relationship, name))
                    && target.is_some_and(|target| wanted.to.as_ref().is_none_or(|to| to.matches(graph, &target)))
                    && has_values(
                        graph,
                        &edge
                            .need
                            .relationship_template
                            .as_ref()
                            .map_or(Item::Edge(graph.nodes[edge.source].name().to_string(), edge.index), |template| {
                                Item::Part(Part::Relationship, template.name.to_string())
                            }),
                        &wanted.values,
                    )
            })
        };
        let covers = |wanted: &Pattern| wanted.is_met_among(graph, graph.covered_by(item).into_iter().map(Item::node));
        self.name.as_deref().is_none_or(|name| item.name() == Some(name))
            && self.type_name.as_ref().is_none_or(is_of)
            && self.location.as_ref().is_none_or(|wanted| {
                node.and_then(|node| graph.location(node)).is_some_and(|claim| claim.location == *wanted)
            })
            && has_values(graph, item, &self.values)
            && self.edges.iter().all(has_edge)
            && self.covers.iter().all(covers)
    }

    fn is_met_among(&self, graph: &Graph, items: impl Iterator<Item = Item>) -> bool {
        let found = items.filter(|item| self.matches(graph, item)).count();
        if self.count == Some(0) { found == 0 } else { found >= self.count.unwrap_or(1) }
    }

    fn is_met(&self, graph: &Graph) -> bool {
        let items: Vec<_> = match self.sort.clone().map_or(Item::node(""), |sort| sort.0) {
            Item::Part(part, _) => graph.parts(part).map(|name| Item::Part(part, name.to_string())).collect(),
            Item::Type(kind, _) => graph
                .types
                .ids()
                .filter(|id| graph.types.def(*id).kind == kind && !graph.types.document(*id).is_built_in())
                .map(|id| graph.type_item(id))
                .collect(),
            only => vec![only],
        };
        self.is_met_among(graph, items.into_iter())
    }
}

impl Goal {
    pub fn is_met_in(&self, topology: Topology<'_>) -> bool {
        let graph = topology.graph;
        let main = graph.types.sources.main();
        let is_barred = |found: &Diagnostic| {
            self.without.iter().any(|unwanted| match unwanted {
                Unwanted::Errors => found.class() == Class::Error,
                Unwanted::Code(code) => *code == found.code,
            })
        };
        main.root.is_some()
            && self.find.as_ref().is_none_or(|pattern| pattern.is_met(graph))
            && !topology.diagnostics().iter().any(is_barred)
            && (self.dialect.is_none() || self.dialect == main.version)
            && self.waves.is_none_or(|least| graph.waves().len() >= least)
    }
}
