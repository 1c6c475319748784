//! Paths such as `[SELF, host, port]`, followed by types alone, where there is no node to start from.
//!
//! It notes what each step names, and reports nothing. `paths` follows those that start at a node.

use std::sync::Arc;

use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

use super::Resolver;
use crate::graph::Edge;
use crate::model::{Kind, Name};
use crate::types::{Features, TypeId};

/// What a path has reached. A relationship also has what is known of its ends.
#[derive(Clone, Default)]
pub(super) struct Stop {
    pub features: Arc<Features>,
    pub target: Option<Arc<Features>>,
    source: Option<Arc<Features>>,
    capability: Option<Arc<Features>>,
}

impl Stop {
    pub fn at(features: &Arc<Features>) -> Self {
        Self { features: features.clone(), ..Self::default() }
    }
}

impl Resolver<'_> {
    fn features_of(&self, kind: Kind, name: Option<&Name>) -> Option<Arc<Features>> {
        Some(self.types.features(self.types.find(kind, name)).clone())
    }

    /// `SELF` in a type.
    pub(super) fn stop_in(&self, id: TypeId) -> Stop {
        let own = Stop::at(self.types.features(Some(id)));
        if self.types.def(id).kind != Kind::Relationship {
            return own;
        }
        let only = |kind, names: Option<&[Name]>| {
            self.features_of(kind, names.filter(|all| all.len() == 1).map(|all| &all[0]))
        };
        Stop {
            target: only(Kind::Node, self.types.inherited(id, |def| def.valid_targets.as_deref())),
            source: only(Kind::Node, self.types.inherited(id, |def| def.valid_sources.as_deref())),
            capability: only(Kind::Capability, self.types.inherited(id, |def| def.valid_capabilities.as_deref())),
            ..own
        }
    }

    /// The relationship of a requirement, by its definition.
    pub(super) fn stop_along(&self, from: &Stop, requirement: &str) -> Option<Stop> {
        let def = from.features.requirements.get(requirement)?;
        let relationship = self.types.find(Kind::Relationship, def.latest(|def| def.relationship.as_ref()));
        Some(Stop {
            features: self.types.refined(relationship, def.iter().map(|def| &def.relationship_members)),
            target: self.features_of(Kind::Node, def.latest(|def| def.node.as_ref())),
            source: Some(from.features.clone()),
            capability: self.features_of(Kind::Capability, def.latest(|def| def.capability.as_ref())),
        })
    }

    /// The relationship of an assignment, whose target may be open.
    pub(super) fn stop_on(&self, edge: &Edge) -> Stop {
        let graph = self.graph;
        let need = &edge.need;
        let [node, capability] = [&need.node_types, &need.capability_types].map(|all| Some(all.last()?.0));
        Stop {
            features: graph.relationship_features(need),
            target: Some(
                self.types.features(edge.target_node().map_or(node, |node| graph.nodes[node].type_id)).clone(),
            ),
            source: Some(graph.nodes[edge.source].features.clone()),
            capability: Some(self.types.features(capability).clone()),
        }
    }

    /// Each function in a value, but for those in the `skipped` parts of it.
    pub(super) fn follow_calls(&self, own: &Stop, value: &Node, skipped: &[Span]) {
        let dialect = self.document(value.span()).dialect;
        value.walk(&mut |part| {
            let call = dialect.call(part).filter(|call| call.built_in.is_some_and(|known| known.names_node));
            let Some(call) = call.filter(|call| !skipped.iter().any(|span| span.contains(call.span))) else { return };
            match call.arguments.split_first() {
                _ if call.name != "get_operation_output" => self.follow_path(own, call.arguments),
                Some((first, rest)) if first.text() == Some("SELF") => self.note_output_path(&own.features, rest),
                _ => {}
            }
        });
    }

    /// A path that starts with a keyword. One that starts at a node is not followed.
    pub(super) fn follow_path(&self, own: &Stop, path: &[Node]) {
        match path.first().and_then(Node::text) {
            Some("SELF") => self.follow_steps(own.clone(), &path[1..]),
            Some("SOURCE" | "TARGET") => self.follow_steps(own.clone(), path),
            _ => {}
        }
    }

    pub(super) fn follow_steps(&self, mut at: Stop, steps: &[Node]) {
        // Before 2.0, what follows a requirement may belong to its capability, its target or its relationship.
        let mut is_after_requirement = false;
        for (index, step) in steps.iter().enumerate() {
            let Some(name) = Name::of(step).filter(|name| name.text != "ALL" && name.parse::<usize>().is_err()) else {
                continue;
            };
            let has_it = |features: &&Arc<Features>| {
                ["properties", "attributes", "capabilities"]
                    .iter()
                    .any(|section| features.origin(section, &name).is_some())
            };
            let ends = at.capability.iter().chain(&at.target).filter(|_| is_after_requirement);
            let features = ends.clone().find(has_it).unwrap_or(&at.features).clone();
            is_after_requirement = false;
            let end = |features: &Option<Arc<Features>>| features.as_ref().map(Stop::at).unwrap_or_default();
            at = match &*name {
                "SOURCE" => end(&at.source),
                "TARGET" => end(&at.target),
                "CAPABILITY" if at.capability.is_some() => end(&at.capability),
                "CAPABILITY" | "RELATIONSHIP" => at,
                _ if let Some(def) = features.properties.get(&name.text).or(features.attributes.get(&name.text)) => {
                    self.note(name.span, &def.first().name);
                    return drop(self.descend(self.types.shape_of(def), &steps[index + 1..]));
                }
                _ if let Some(def) = features.capabilities.get(&name.text)
                    && (index == 0 || steps[index - 1].text() != Some("RELATIONSHIP")) =>
                {
                    self.note(name.span, &def.first().name);
                    Stop::at(&self.types.capability_features(def))
                }
                _ => {
                    self.note_member(&name, &features, &["requirements"]);
                    is_after_requirement = !self.rules(name.span).has_paths;
                    self.stop_along(&at, &name).unwrap_or_default()
                }
            };
        }
    }
}
