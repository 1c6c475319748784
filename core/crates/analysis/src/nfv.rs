//! The names that ETSI's policies give to scaling aspects, deltas and instantiation levels, and refer to them by.
//!
//! To TOSCA they are plain strings. The checker, the index of references and the forms all read them from here.

use tosca_syntax::yaml::{Node, Step};

use crate::graph::Graph;
use crate::model::{Collective, Kind, Name, Part, Template};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Aspect,
    Level,
    /// Each aspect has its own.
    Delta,
}

impl Sort {
    pub fn noun(self) -> &'static str {
        ["scaling aspect", "instantiation level", "delta"][self as usize]
    }
}

/// A type after `tosca.policies.nfv.`, the way from its properties to a name, and what that names. `*` is each entry or
/// item, and a final `?` is each key.
type Place = (&'static str, &'static str, Sort);

const DEFINITIONS: [Place; 3] = [
    ("ScalingAspects", "aspects ?", Sort::Aspect),
    ("ScalingAspects", "aspects * step_deltas *", Sort::Delta),
    ("InstantiationLevels", "levels ?", Sort::Level),
];

const USES: [Place; 8] = [
    ("VduScalingAspectDeltas", "aspect", Sort::Aspect),
    ("VduScalingAspectDeltas", "deltas ?", Sort::Delta),
    ("VirtualLinkBitrateScalingAspectDeltas", "aspect", Sort::Aspect),
    ("VirtualLinkBitrateScalingAspectDeltas", "deltas ?", Sort::Delta),
    ("InstantiationLevels", "default_level", Sort::Level),
    ("InstantiationLevels", "levels * scale_info ?", Sort::Aspect),
    ("VduInstantiationLevels", "levels ?", Sort::Level),
    ("VirtualLinkInstantiationLevels", "levels ?", Sort::Level),
];

#[derive(Clone, Debug)]
pub struct Mention {
    pub sort: Sort,
    pub name: Name,
    /// That of a delta.
    pub aspect: Option<String>,
}

impl Mention {
    pub fn is_same(&self, other: &Self) -> bool {
        self.sort == other.sort && self.name.text == other.name.text && self.aspect == other.aspect
    }
}

/// The names in one topology.
pub struct Names {
    pub defined: Vec<Mention>,
    pub used: Vec<Mention>,
}

/// Whether a template's type is ETSI's of this name, or derives from it.
pub fn is_of(graph: &Graph, kind: Kind, template: &Template, name: &str) -> bool {
    let types = &graph.types;
    let mut lineage = types.find(kind, template.type_name.as_ref()).into_iter().flat_map(|id| types.lineage(id));
    lineage.any(|id| types.def(id).name.split_once(".nfv.").is_some_and(|(_, own)| own == name))
}

pub fn policies<'g>(graph: &'g Graph, name: &'g str) -> impl Iterator<Item = &'g Collective> {
    graph.collectives(Part::Policy).filter(move |policy| is_of(graph, Kind::Policy, &policy.template, name))
}

fn aspect_of(policy: &Template) -> Option<String> {
    Some(policy.property("aspect")?.value.text()?.into())
}

fn mentions(graph: &Graph, places: &[Place]) -> Vec<Mention> {
    let mut found = Vec::new();
    for &(type_name, way, sort) in places {
        for policy in policies(graph, type_name).map(|policy| &policy.template) {
            let mut steps = way.split(' ');
            let first = steps.next().and_then(|name| policy.property(name));
            let mut reached: Vec<(&Node, _)> =
                first.map(|entry| (&entry.value, aspect_of(policy))).into_iter().collect();
            for step in steps {
                let is_data = |(node, _): &(&Node, _)| {
                    graph.types.sources.document(node.span().file).dialect.call(node).is_none()
                };
                reached =
                    reached.into_iter().filter(is_data).flat_map(|(node, aspect)| follow(node, step, aspect)).collect();
            }
            let mention = |(node, aspect): (_, Option<_>)| {
                Some(Mention { sort, name: Name::of(node)?, aspect: aspect.filter(|_| sort == Sort::Delta) })
            };
            found.extend(reached.into_iter().filter_map(mention));
        }
    }
    found
}

/// The first key that `*` passes names the aspect.
fn follow<'n>(node: &'n Node, step: &str, aspect: Option<String>) -> Vec<(&'n Node, Option<String>)> {
    let entries = node.entries().iter();
    match step {
        "?" => entries.map(|entry| (&entry.key, aspect.clone())).collect(),
        "*" => {
            let values = entries.map(|entry| (&entry.value, aspect.clone().or(Some(entry.name().into()))));
            values.chain(node.items().iter().map(|item| (item, aspect.clone()))).collect()
        }
        key => node.get(key).map(|value| (value, aspect)).into_iter().collect(),
    }
}

impl Names {
    pub fn of(graph: &Graph) -> Self {
        Self { defined: mentions(graph, &DEFINITIONS), used: mentions(graph, &USES) }
    }

    pub fn definition(&self, mention: &Mention) -> Option<&Mention> {
        self.defined.iter().find(|defined| defined.is_same(mention))
    }

    pub fn all(&self) -> impl Iterator<Item = &Mention> {
        self.defined.iter().chain(&self.used)
    }

    pub fn known(&self, sort: Sort, aspect: Option<&str>) -> Vec<&str> {
        let fits = |defined: &&Mention| {
            defined.sort == sort && defined.aspect.as_deref() == aspect.filter(|_| sort == Sort::Delta)
        };
        let mut names: Vec<_> = self.defined.iter().filter(fits).map(|defined| &*defined.name).collect();
        names.dedup();
        names
    }

    /// What can be written at a path in a policy, or with `is_key` as a key of the map there. `None` if that is no
    /// reference.
    pub fn choices(&self, graph: &Graph, policy: &Template, path: &[Step], is_key: bool) -> Option<Vec<&str>> {
        let steps: Vec<_> = path.iter().map(Step::to_string).chain(is_key.then(|| "?".into())).collect();
        let leads_there = |way: &str| {
            let way: Vec<_> = ["properties"].into_iter().chain(way.split(' ')).collect();
            way.len() == steps.len() && way.iter().zip(&steps).all(|(wanted, step)| *wanted == "*" || wanted == step)
        };
        let (_, _, sort) = USES
            .iter()
            .find(|(type_name, way, _)| leads_there(way) && is_of(graph, Kind::Policy, policy, type_name))?;
        Some(self.known(*sort, aspect_of(policy).as_deref()))
    }
}
