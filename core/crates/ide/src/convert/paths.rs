//! The TOSCA paths that take the place of 1.x's shorthands in `get_property` and its like.
//!
//! A path depends on the node that evaluates the call, and through an alias or a `copy` several nodes may.

use std::sync::Arc;

use tosca_analysis::dialect::{Call, Document};
use tosca_analysis::graph::with_copies;
use tosca_analysis::model::{Kind, Template};
use tosca_analysis::types::{Features, Types};
use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::source::{Span, limits};
use tosca_syntax::yaml::Node;

/// A longer chain of hosts is a cycle.
const MOST_HOSTS: usize = 40;
const TO_HOST: [&str; 3] = ["RELATIONSHIP", "host", "TARGET"];

/// A node that a function starts from: its type's features, and its template if it has one.
#[derive(Clone, Copy)]
struct Subject<'a> {
    features: &'a Features,
    template: Option<&'a Template>,
}

/// What a call's arguments become.
#[derive(Default, PartialEq)]
pub(super) struct Path {
    /// The words that take the place of the arguments at these indexes.
    pub replaced: Vec<(usize, String)>,
    /// The words that go before them.
    pub steps: Vec<(usize, Vec<String>)>,
    /// How it falls short of what was meant.
    pub caveat: Option<&'static str>,
}

/// A node type, or a node template by its index.
#[derive(Clone, Copy)]
enum Owner<'a> {
    Type(&'a Features),
    Node(usize),
}

/// The nodes of one file, and which of them evaluate each call.
pub(super) struct Subjects<'a> {
    types: &'a Types,
    /// With what they copy filled in.
    nodes: IndexMap<String, Arc<Template>>,
    owners: HashMap<Span, Vec<Owner<'a>>>,
}

/// Each call in a value, through aliases and merges too.
fn each_call(document: &Document, node: &Node, visit: &mut dyn FnMut(Span)) {
    document.dialect.call(node).into_iter().for_each(|call| visit(call.span));
    for inner in node.items().iter().chain(node.entries().iter().map(|entry| &entry.value)) {
        each_call(document, inner, visit);
    }
}

fn words(words: &[&str]) -> Vec<String> {
    words.iter().map(|word| (*word).to_owned()).collect()
}

fn has(features: &Features, name: &str) -> bool {
    features.properties.contains_key(name) || features.attributes.contains_key(name)
}

impl<'a> Subjects<'a> {
    pub fn none(types: &'a Types) -> Self {
        Self { types, nodes: IndexMap::default(), owners: HashMap::default() }
    }

    pub fn new(types: &'a Types, document: &Document) -> Self {
        let written = document.model.topology.iter().flat_map(|topology| &topology.nodes).cloned().collect();
        let nodes: IndexMap<_, _> =
            with_copies(written).into_iter().map(|node| (node.name.to_string(), node)).collect();
        let mut owners = HashMap::<_, Vec<_>>::default();
        for (index, node) in nodes.values().enumerate() {
            let origins = std::iter::successors(Some(node), |node| nodes.get(node.copy.as_deref()?));
            for origin in origins.take(limits::CHAIN) {
                each_call(document, &origin.body, &mut |call| owners.entry(call).or_default().push(Owner::Node(index)));
            }
        }
        let bodies = document.root.iter().filter_map(|root| root.get("node_types")).flat_map(Node::entries);
        let bodies: HashMap<_, _> = bodies.map(|entry| (entry.key.span(), &entry.value)).collect();
        for (def, body) in document.model.types.iter().filter_map(|def| Some((def, bodies.get(&def.name.span)?))) {
            let features = types.features(types.find(Kind::Node, Some(&def.name)));
            each_call(document, body, &mut |call| owners.entry(call).or_default().push(Owner::Type(features)));
        }
        Self { types, nodes, owners }
    }

    fn of<'s>(&'s self, template: &'s Template) -> Subject<'s> {
        let features = self.types.features(self.types.find(Kind::Node, template.type_name.as_ref()));
        Subject { features, template: Some(template) }
    }

    fn named(&self, name: &str) -> Option<Subject<'_>> {
        Some(self.of(self.nodes.get(name)?))
    }

    fn target_of(&self, subject: Subject<'_>, requirement: &str) -> Option<Subject<'_>> {
        let assignment =
            subject.template?.requirements.iter().find(|assignment| assignment.name.text == requirement)?;
        self.named(assignment.node.as_ref()?)
    }

    /// The one path that is right for every node that evaluates the call, if there is one.
    pub fn path(&self, call: &Call<'_>) -> Path {
        if call.name == "get_input" {
            let indexes = call.arguments.iter().enumerate().skip(1).filter(|(_, word)| word.text() == Some("INDEX"));
            return Path {
                replaced: indexes.map(|(index, _)| (index, "$node_index".into())).collect(),
                ..Path::default()
            };
        }
        let subject = |owner: &Owner<'a>| match *owner {
            Owner::Type(features) => Some(Subject { features, template: None }),
            Owner::Node(index) => Some(self.of(&self.nodes[index])),
        };
        let owners: Vec<_> =
            self.owners.get(&call.span).map_or(vec![None], |owners| owners.iter().map(subject).collect());
        let common = |names_host: bool| {
            let first = self.path_from(owners[0], call, names_host);
            owners[1..].iter().all(|owner| self.path_from(*owner, call, names_host) == first).then_some(first)
        };
        common(true).or_else(|| common(false)).unwrap_or_else(|| Path {
            caveat: Some(match call.arguments.first().and_then(Node::text) {
                Some("HOST") => {
                    "several nodes share this `HOST`, and no one path leads each to its own; give each its own value"
                }
                _ => "several nodes share this call, and its path is right only for the first; give each its own value",
            }),
            ..self.path_from(owners[0], call, false)
        })
    }

    /// `names_host` writes the host's name for `HOST`, where otherwise it is the way there.
    fn path_from(&self, own: Option<Subject<'_>>, call: &Call<'_>, names_host: bool) -> Path {
        let word = |index: usize| call.arguments.get(index).and_then(Node::text);
        let (Some(first), Some(second), "get_property" | "get_attribute" | "get_artifact") =
            (word(0), word(1), call.name)
        else {
            return Path::default();
        };
        let edge = own
            .and_then(|own| own.template?.requirements.iter().find(|assignment| assignment.span.contains(call.span)));
        let mut caveat = None;
        let (start, mut steps, subject) = match first {
            "SELF" => (None, Vec::new(), own.filter(|_| edge.is_none())),
            "SOURCE" => (Some("SELF"), words(&[first]), own),
            "TARGET" => (Some("SELF"), words(&[first]), edge.and_then(|edge| self.named(edge.node.as_ref()?))),
            "HOST" => {
                let hosts = std::iter::successors(own, |guest| self.target_of(*guest, "host")).take(MOST_HOSTS);
                let has_it =
                    |host: &Subject<'_>| has(host.features, second) || host.features.capabilities.contains_key(second);
                match hosts.enumerate().skip(1).find(|(_, host)| has_it(host)) {
                    Some((_, host)) if names_host => (host.template.map(|node| &*node.name), Vec::new(), Some(host)),
                    Some((depth, host)) => (Some("SELF"), words(&TO_HOST.repeat(depth)), Some(host)),
                    None => {
                        caveat = Some("`HOST` searched every host, and the path in its place reaches only the nearest");
                        (Some("SELF"), words(&TO_HOST), None)
                    }
                }
            }
            name => (None, Vec::new(), self.named(name)),
        };
        let mut further = Vec::new();
        if let Some((subject, member)) = subject.filter(|subject| !has(subject.features, second)).zip(word(2)) {
            // A node may have a capability and a requirement of the same name.
            let is_requirement = subject.features.requirements.contains_key(second);
            let capability = subject.features.capabilities.get(second).map(|def| self.types.capability_features(def));
            if capability.is_some_and(|offered| has(&offered, member) || !is_requirement) {
                steps.push("CAPABILITY".into());
            } else if is_requirement {
                steps.push("RELATIONSHIP".into());
                further = self.beyond_requirement(subject, second, member);
            }
        }
        Path {
            replaced: start.map(|start| (0, start.into())).into_iter().collect(),
            steps: [(1, steps), (2, further)].into_iter().filter(|(_, words)| !words.is_empty()).collect(),
            caveat,
        }
    }

    /// The way from a requirement's relationship to whatever has `member`.
    fn beyond_requirement(&self, subject: Subject<'_>, requirement: &str, member: &str) -> Vec<String> {
        let def = &subject.features.requirements[requirement];
        let of_type = |kind, name| has(self.types.features(self.types.find(kind, name)), member);
        let target = self.target_of(subject, requirement).map(|target| target.features);
        let mut offered = target.into_iter().flat_map(|features| &features.capabilities);
        match offered.find(|(_, def)| has(&self.types.capability_features(def), member)) {
            _ if of_type(Kind::Capability, def.latest(|def| def.capability.as_ref())) => words(&["CAPABILITY"]),
            _ if target.is_some_and(|features| has(features, member)) => words(&["TARGET"]),
            _ if of_type(Kind::Relationship, def.latest(|def| def.relationship.as_ref())) => Vec::new(),
            Some((name, _)) => words(&["TARGET", "CAPABILITY", name]),
            None => words(&["TARGET"]),
        }
    }
}
