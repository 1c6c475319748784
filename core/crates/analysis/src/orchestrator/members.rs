//! Properties and requirements, as tools have them that know no refinement.

use tosca_syntax::hashed::{HashSet, IndexSet};
use tosca_syntax::yaml::{Change, Step, Value};

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, counted};
use crate::graph::{Edge, Target};
use crate::model::{Bounds, Kind, Parameter, Template, numbered};
use crate::types::{Features, Refined, TypeId};

impl<'a> Judge<'a> {
    /// The nodes, relationship templates and policies, each with the features of its type.
    pub(super) fn typed_templates(&self) -> Vec<(&'a Template, &'a Features)> {
        let types = self.types;
        let of =
            |kind, template: &'a Template| (template, &**types.features(types.find(kind, template.type_name.as_ref())));
        let nodes = self.graph.nodes.iter().map(|node| (&*node.template, &*node.features));
        let relationships = self.graph.relationships.values().map(|template| of(Kind::Relationship, template));
        let policies = self.graph.topologies().flat_map(|topology| &topology.policies);
        nodes.chain(relationships).chain(policies.map(|policy| of(Kind::Policy, &policy.template))).collect()
    }

    /// The definition that is in force, unless it is built in: those are whole already.
    fn own_last<'d>(&self, def: &'d Refined<Parameter>) -> Option<&'d Parameter> {
        Some(def.last()).filter(|last| !self.document(last.name.span).is_built_in())
    }

    pub(super) fn has_default(&self, def: &Refined<Parameter>) -> bool {
        let default = self.own_last(def).map_or(def.fallback(), |last| last.default.as_ref());
        default.is_some_and(|value| !value.is_null() || !self.profile.takes_null)
    }

    pub(super) fn lacks_value(&self, def: &Refined<Parameter>) -> bool {
        self.own_last(def).map_or(def.is_required(), |last| last.required != Some(false)) && !self.has_default(def)
    }

    /// Whether it is written in the template itself. No tool here follows `copy`.
    pub(super) fn assigns(template: &Template, property: &str) -> bool {
        template.body.get("properties").is_some_and(|values| values.entry(property).is_some())
    }

    pub(super) fn whole_properties(&mut self) {
        let by = self.by;
        for (template, features) in self.typed_templates() {
            let strays = || template.properties.iter().filter(|entry| !features.properties.contains_key(entry.name()));
            let is_misspelt =
                |name: &str| strays().any(|stray| crate::diagnostic::closest(stray.name(), [name]).is_some());
            let is_read = self.profile.rules.contains(&super::Rule::RelationshipTemplates)
                || !self.graph.relationships.contains_key(&template.name.text);
            for (name, def) in features.properties.iter().filter(|_| is_read) {
                if self.lacks_value(def) && !Self::assigns(template, name) && !is_misspelt(name) {
                    let message = format!("for {by}, `{}` needs a value for the property `{name}`", template.name);
                    let diagnostic = Diagnostic::new(Code::MissingProperty, template.name.span, message);
                    let fix = self.giving(template, name, def);
                    self.refuse(diagnostic.with_related(def.last().name.span, "it is required here").with_fix(fix));
                }
            }
        }
    }

    /// Assigns what an inherited definition would have given, or else a value to fill in.
    fn giving(&self, template: &Template, name: &str, def: &Refined<Parameter>) -> Option<Fix> {
        let document = self.document(template.name.span);
        let mut path = document.root.as_ref()?.path_to(template.name.span);
        path.extend(["properties".into(), name.into()]);
        let value = template.property(name).map(|entry| &entry.value).or(def.fallback()).map(Value::of);
        let title = if value.is_some() {
            format!("Assign `{name}` here")
        } else {
            format!("Add `{name}` with a value to fill in")
        };
        let change = Change::SetBefore(
            path,
            value.unwrap_or_else(|| self.types.placeholder(def)),
            &["requirements", "interfaces"],
        );
        Some(Fix::guess(title, Remedy::Changes(document.file, vec![change])))
    }

    fn count(&mut self, node: usize, name: &str, count: usize, bounds: Bounds) {
        let owner = &self.graph.nodes[node].template.name;
        let extra = bounds.most.and_then(|most| self.graph.filling(node, name).nth(most));
        if let (Some(extra), Some(most)) = (extra, bounds.most) {
            let message = format!("for {}, `{owner}` can have `{name}` at most {}", self.by, counted(most, "time"));
            self.report(Code::RequirementCount, extra.assignment.name.span, message);
        } else if count < bounds.least {
            let message =
                format!("{} does not fill a requirement by itself: `{name}` of `{owner}` needs a target", self.by);
            self.report(Code::OpenRequirement, owner.span, message);
        }
    }

    fn named_targets(&mut self, must_name: bool) {
        for edge in self.graph.edges.iter().filter(|edge| edge.target == Target::Open) {
            let target = edge.assignment.node.as_ref();
            if target.is_some() || must_name {
                let message = format!("{} does not choose a target: `{}` must name a node", self.by, edge.need.name);
                self.report(Code::UnknownTarget, target.unwrap_or(&edge.assignment.name).span, message);
            }
        }
    }

    pub(super) fn requirements_by_last_definition(&mut self) {
        self.named_targets(true);
        let graph = self.graph;
        for (index, node) in graph.nodes.iter().enumerate() {
            for (name, def) in &node.features.requirements {
                let is_own = |edge: &&Edge| {
                    node.template.body.span().contains(edge.assignment.span) || node.template.copy.is_none()
                };
                self.count(
                    index,
                    name,
                    graph.filling(index, name).filter(is_own).count(),
                    def.last().occurrences.unwrap_or(Bounds::ONE),
                );
                for edge in graph.filling(index, name).filter(|edge| edge.assignment.relationship.is_none()) {
                    let features = self.types.features(edge.need.relationship);
                    let lacking =
                        features.properties.iter().find(|(_, def)| self.lacks_value(def)).map(|(name, _)| name);
                    let why = match (&def.last().relationship, lacking) {
                        (None, _) => format!("the definition of `{name}` names no relationship"),
                        (_, Some(property)) => format!("its relationship needs a value for `{property}`"),
                        _ => continue,
                    };
                    let message = format!("for {}, this edge needs a relationship template, since {why}", self.by);
                    let diagnostic = Diagnostic::new(Code::MissingKey, edge.assignment.name.span, message);
                    let fix = self.hoisting(edge);
                    self.rewrite(diagnostic.with_fix(fix));
                }
            }
        }
    }

    pub(super) fn requirements_by_every_definition(&mut self) {
        self.named_targets(false);
        let graph = self.graph;
        for edge in &graph.edges {
            let relationship = edge.assignment.relationship.as_deref().filter(|written| written.type_name.is_none());
            if let Some(written) = relationship.filter(|_| edge.target_node().is_some()) {
                let message = format!("for {}, a relationship needs the key `type`", self.by);
                self.report(Code::MissingKey, written.name.span, message);
            }
            // It passes over one that is not declared if that is a map.
            if graph.nodes[edge.source].features.complete
                && graph.requirement(edge.source, &edge.need.name).is_none()
                && edge.assignment.body.map().is_none()
            {
                let message = format!(
                    "{} finds no requirement `{}` in the type of `{}`",
                    self.by,
                    edge.need.name,
                    graph.nodes[edge.source].name()
                );
                self.report(Code::UnknownRequirement, edge.assignment.name.span, message);
            }
        }
        for (index, node) in graph.nodes.iter().enumerate().filter(|_| self.is_outermost()).collect::<Vec<_>>() {
            let is_of_type =
                |found: &&crate::model::Substitution| found.node_type.as_deref() == node.template.type_name.as_deref();
            let inner: Vec<_> = self
                .topology
                .snapshot
                .topologies()
                .skip(1)
                .flat_map(|inner| inner.graph.topologies())
                .flat_map(|inner| &inner.substitution)
                .filter(is_of_type)
                .collect();
            for (name, def) in &node.features.requirements {
                let is_mapped = inner
                    .iter()
                    .flat_map(|found| &found.requirements)
                    .any(|mapping| mapping.name.as_deref() == Some(name));
                let all = || def.iter().map(|def| def.occurrences.unwrap_or(Bounds { least: 1, most: None }));
                let bounds = Bounds {
                    least: all().map(|one| one.least).max().unwrap_or(0),
                    most: all().filter_map(|one| one.most).min(),
                };
                self.count(index, name, graph.filling(index, name).count() + usize::from(is_mapped), bounds);
            }
        }
    }

    pub(super) fn related_types(&mut self) {
        let types = self.types;
        let graph = self.graph;
        let is_looked_at =
            |id: &TypeId| types.def(*id).name.strip_prefix("tosca.nodes.").is_some_and(|rest| rest != "Root");
        let offers = types.ids().filter(is_looked_at).flat_map(|id| &types.def(id).members.capabilities);
        let offered: HashSet<_> = offers.filter_map(|def| def.type_name.as_deref()).collect();
        let is_typed = |edge: &&Edge| {
            edge.target_node().is_some()
                && edge.need.relationship_name.is_some()
                && edge.need.relationship_template.is_none()
        };
        let sources: IndexSet<_> = graph.edges.iter().filter(is_typed).map(|edge| edge.source).collect();
        let defs = sources
            .into_iter()
            .flat_map(|node| graph.nodes[node].features.requirements.values())
            .flat_map(|def| def.iter());
        for def in defs.filter(|def| !types.sources.document(def.name.span.file).is_built_in()) {
            let Some(relationship) = &def.relationship else { continue };
            let named = def.node.iter().map(|name| (Kind::Node, name)).chain([(Kind::Relationship, relationship)]);
            for (kind, name) in named.filter(|(kind, name)| {
                !types.is_partial() && types.find(*kind, Some(name)).is_none() && types.named(*kind, name).is_empty()
            }) {
                self.report(Code::UnknownType, name.span, format!("{} knows no {kind} type `{name}`", self.by));
            }
            if def.node.is_none() && def.capability.as_deref().is_none_or(|name| !offered.contains(name)) {
                let message = format!(
                    "for {}, `{}` needs the key `node`, since no `tosca.nodes` type has its capability",
                    self.by, def.name
                );
                let document = self.document(def.name.span);
                let path =
                    document.root.iter().flat_map(|root| root.path_to(def.name.span)).chain(["node".into()]).collect();
                let remedy = Remedy::Changes(document.file, vec![Change::Set(path, "tosca.nodes.Root".into())]);
                self.rewrite(
                    Diagnostic::new(Code::MissingKey, def.name.span, message)
                        .with_fix(Fix::guess("Add `node: tosca.nodes.Root`", remedy)),
                );
            }
        }
    }

    pub(super) fn relationship_templates(&mut self) {
        for edge in self.graph.edges.iter().filter(|edge| edge.need.relationship_template.is_none()) {
            let Some(written) = edge.assignment.relationship.as_deref() else { continue };
            let place = written.type_name.as_ref().filter(|_| written.body.scalar().is_some()).unwrap_or(&written.name);
            let message = format!("{} takes only the name of a relationship template here", self.by);
            let diagnostic = Diagnostic::new(Code::WrongShape, place.span, message);
            let defined =
                self.graph.requirement(edge.source, &edge.need.name).and_then(|def| def.last().relationship.as_ref());
            let says_more = written.body.entries().iter().any(|entry| entry.name() != "type");
            let fix = match self.types.find(Kind::Relationship, defined) {
                _ if edge.need.relationship.is_none() => None,
                same if same == edge.need.relationship && !says_more => {
                    let remedy = Remedy::Changes(place.span.file, vec![Change::Drop(written.name.span)]);
                    Some(Fix::safe("Leave it to the requirement's definition", remedy))
                }
                _ => self.hoisting(edge),
            };
            self.rewrite(diagnostic.with_fix(fix));
        }
    }

    /// Gives an edge's relationship a template of its own.
    fn hoisting(&self, edge: &Edge) -> Option<Fix> {
        let graph = self.graph;
        let assignment = &edge.assignment;
        let document = self.document(assignment.span);
        let source = graph.nodes[edge.source].name();
        let stem = format!("{source}_{}_{}", edge.need.name, assignment.node.as_ref()?);
        let name = numbered(&stem, &stem)
            .find(|name| !graph.relationships.contains_key(name.as_str()) && graph.find(name).is_none())?;
        let fallback = if document.is_draft { "DependsOn" } else { "tosca.relationships.DependsOn" };
        let type_name = edge.need.relationship_name.as_deref().unwrap_or(fallback);
        let written = assignment.relationship.iter().flat_map(|written| written.body.entries());
        let rest = written.filter(|entry| entry.name() != "type").map(|entry| (entry.name(), Value::of(&entry.value)));
        let mut template = document.nodes_path();
        template.pop();
        template.extend(["relationship_templates".into(), name.as_str().into()]);
        let at = [document.node_path(source, &["requirements"]), assignment.path.clone()].concat();
        let reference = match assignment.body.map() {
            Some(_) => Change::Set([at, vec![Step::from("relationship")]].concat(), name.as_str().into()),
            None => Change::Set(
                at,
                Value::map([("node", Value::of(&assignment.body)), ("relationship", name.as_str().into())]),
            ),
        };
        let body = Value::map([("type", type_name.into())].into_iter().chain(rest));
        let changes = vec![reference, Change::SetBefore(template, body, &["groups", "policies", "outputs"])];
        Some(Fix::guess(format!("Make it the relationship template `{name}`"), Remedy::Changes(document.file, changes)))
    }
}
