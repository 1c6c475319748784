//! Each requirement must be one of its node's, reach a node that fits, and occur as often as allowed.

use tosca_syntax::hashed::HashMap;

use super::Checker;
use super::values::ValueHolder;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy, closest, counted, listed};
use crate::dialect::Role;
use crate::graph::{Edge, Target};
use crate::model::{Kind, Name, RequirementDef};
use crate::references::{Scope, Subject, keys};
use crate::types::{Answer, Lookup, Refined, TypeId};

/// The first few nodes that fit each requirement of each node type.
type Candidates<'a> = HashMap<(Option<TypeId>, &'a str), Vec<usize>>;

impl Checker<'_> {
    pub(super) fn requirements(&self) {
        let graph = self.graph;
        for edge in &graph.edges {
            self.edge(edge);
            self.relationship(edge);
        }
        let mut candidates = Candidates::default();
        for (index, node) in graph.nodes.iter().enumerate() {
            for (name, def) in &node.features.requirements {
                self.occurrences(index, name, def, &mut candidates);
            }
            for (capability, def) in &node.features.capabilities {
                let Some(most) = def.capacity() else { continue };
                if let Some(extra) =
                    graph.using(index, capability).nth(most).and_then(|edge| edge.assignment.node.as_ref())
                {
                    let message = format!(
                        "the capability `{capability}` of `{}` takes at most {}",
                        node.name(),
                        counted(most, "relationship")
                    );
                    self.add(
                        Diagnostic::new(Code::CapabilityFull, extra.span, message)
                            .with_related(def.last().name.span, "the capability is defined here"),
                    );
                }
            }
            let mut hosts = graph.outgoing(index).iter().filter(|edge| edge.need.role == Role::Hosts);
            if let Some(second) = hosts.nth(1).filter(|edge| self.rules(edge.assignment.span).has_one_host) {
                self.report(
                    Code::RequirementCount,
                    second.assignment.name.span,
                    format!("`{}` can be contained in only one node", node.name()),
                );
            }
        }
    }

    fn edge(&self, edge: &Edge) {
        let assignment = &edge.assignment;
        let need = &edge.need;
        let has_ports = self.rules(assignment.span).has_ports;
        if let (true, Err(diagnostic)) = (has_ports, self.resolver.requirement_of(edge.source, &assignment.name)) {
            let stands_alone =
                assignment.node.is_some() && assignment.relationship.is_some() && diagnostic.fixes.is_empty();
            let locates = need.role == Role::Locates && self.graph.requirement(edge.source, "dependency").is_some();
            self.add(match stands_alone && self.rules(assignment.span).ad_hoc_requirements {
                _ if locates => {
                    let message =
                        format!("{}; it is read as a `dependency`, but other tools may reject it", diagnostic.message);
                    Diagnostic::new(Code::UndeclaredRequirement, diagnostic.span, message)
                        .with_fix(Fix::replacement(diagnostic.span, "dependency"))
                }
                true => Diagnostic {
                    code: Code::UndeclaredRequirement,
                    message: format!(
                        "{}; it is read as a plain relationship, but other tools may reject it",
                        diagnostic.message
                    ),
                    ..*diagnostic
                },
                false => *diagnostic,
            });
        }
        for expression in &assignment.expressions {
            self.expression(expression, Scope::of(Subject::Unknown));
        }
        if self.rules(assignment.span).relationships_refine {
            self.narrows_definition(edge);
        }
        let Some(target) = &assignment.node else { return };
        if let Some(habit) = &edge.habit {
            let message = format!("{}; tools that match requirements strictly will reject that", habit.reason);
            self.add(
                Diagnostic::new(Code::LooseTarget, target.span, message).with_related(habit.cause, "required here"),
            );
        }
        match (edge.target, &edge.misfit, &need.node_types[..]) {
            (Target::Absent, ..)
                if has_ports && target.contains(['.', ':']) && closest(target, self.graph.names()).is_none() =>
            {
                self.type_name(target, &[Kind::Node])
            }
            (Target::Absent, ..) => self.add(self.resolver.no_such_node(target)),
            (Target::Open, _, &[(wanted, cause), (given, _)])
                if self.types.derives(Some(given), wanted) == Answer::No
                    && self.types.derives(Some(wanted), given) == Answer::No =>
            {
                let message = format!(
                    "`{}` needs a node of type `{}`, and `{target}` does not derive from it",
                    need.name,
                    self.types.full_name(wanted)
                );
                self.add(
                    Diagnostic::new(Code::TargetMismatch, target.span, message).with_related(cause, "required here"),
                );
            }
            (Target::Node(node), Some(misfit), _) => {
                match assignment.capability.as_ref().filter(|_| misfit.no_such_capability) {
                    Some(name) => self.add(self.resolver.unknown(
                        Code::UnknownCapability,
                        name,
                        misfit.reason.clone(),
                        keys(&self.graph.nodes[node].features.capabilities),
                    )),
                    None => self.add(
                        Diagnostic::new(Code::TargetMismatch, target.span, &misfit.reason)
                            .with_related(misfit.cause, "required here"),
                    ),
                }
            }
            _ => {}
        }
    }

    /// In TOSCA 2.0 an assignment can only narrow what the definition asks for.
    fn narrows_definition(&self, edge: &Edge) {
        let refuse = |name: &Name, defined, message| {
            self.add(Diagnostic::new(Code::TargetMismatch, name.span, message).with_related(defined, "required here"))
        };
        let Edge { need, assignment, .. } = edge;
        if let (Some(name), Some(Ok(fit))) =
            (&assignment.node, edge.target_node().map(|node| self.graph.fit(need, node)))
            && fit.certain
            && fit.capabilities.len() > 1
            && !need.capability_types.is_empty()
        {
            let message = format!(
                "{} of `{name}` each fit, so `capability` must say which is meant; other tools may reject this",
                listed(&fit.capabilities, "and")
            );
            self.report(Code::LooseTarget, name.span, message);
        }
        if let (Target::Open, Some(name), &[(wanted, cause), (given, _)]) =
            (edge.target, &assignment.node, &need.node_types[..])
            && given != wanted
            && self.types.derives(Some(wanted), given) == Answer::Yes
        {
            refuse(
                name,
                cause,
                format!(
                    "`{}` needs a node of type `{}`, and `{name}` is wider than that",
                    need.name,
                    self.types.full_name(wanted)
                ),
            );
        }
        let defined =
            self.graph.requirement(edge.source, &need.name).and_then(|def| def.latest(|def| def.capability.as_ref()));
        let is_named = |name: &&Name| self.types.lookup(Kind::Capability, name) == Lookup::Absent;
        if let (Some(defined), Some(name)) = (defined.filter(is_named), assignment.capability.as_ref())
            && name.text != defined.text
            && edge.misfit.is_none()
        {
            refuse(
                name,
                defined.span,
                format!("`{}` is for the capability `{defined}`, which an assignment cannot change", need.name),
            );
        }
    }

    fn relationship(&self, edge: &Edge) {
        let assignment = &edge.assignment;
        let need = &edge.need;
        let written = assignment.relationship.as_deref();
        if let Some(name) = written.and_then(|relationship| relationship.type_name.as_ref()) {
            if let Some(defined) = &need.overridden {
                let message = format!("`{name}` does not derive from `{defined}`, the relationship of `{}`", need.name);
                let diagnostic = match self.rules(name.span).relationships_refine {
                    true => Diagnostic::new(Code::TargetMismatch, name.span, message),
                    false => Diagnostic::new(
                        Code::UnrelatedRelationship,
                        name.span,
                        message + "; some tools will reject that",
                    ),
                };
                self.add(diagnostic.with_related(defined.span, "required here"));
            }
            let is_unknown = need.relationship_template.is_none() && need.relationship.is_none();
            if is_unknown && closest(name, keys(&self.graph.relationships)).is_some() {
                let message = format!("there is no relationship template named `{name}`");
                self.add(self.resolver.unknown(Code::UnknownReference, name, message, keys(&self.graph.relationships)));
            } else if is_unknown {
                self.type_name(name, &[Kind::Relationship]);
            }
        }
        let label = || {
            format!(
                "the relationship `{}`",
                need.relationship.map_or(need.name.as_str(), |id| self.types.short_name(id))
            )
        };
        // A template has been checked by itself. Without a target there is no relationship yet.
        let partial = need.relationship_template.is_some() || edge.target_node().is_none() || edge.misfit.is_some();
        let owner = ValueHolder { label: &label, span: assignment.name.span, partial, set: &|_, _| None };
        let (features, scope) = (self.graph.relationship_features(need), Scope::of(Subject::Edge(edge)));
        match written {
            Some(written) => self.assignments(written, &features, &owner, scope),
            None => self.properties(&[], &features, &owner, scope),
        }
    }

    fn occurrences<'c>(
        &self,
        node: usize,
        name: &'c str,
        def: &Refined<RequirementDef>,
        candidates: &mut Candidates<'c>,
    ) {
        let graph = self.graph;
        let bounds = self.types.occurrences(def);
        let owner = &graph.nodes[node].template;
        let defined = def.last().name.span;
        let mut count = 0usize;
        for assignment in graph.filling(node, name).map(|edge| &edge.assignment) {
            count = count.saturating_add(assignment.count.unwrap_or(0));
            if let Some(most) = bounds.most.filter(|most| count > *most) {
                let message = format!("`{}` can have `{name}` at most {}", owner.name, times(most));
                return self.add(
                    Diagnostic::new(Code::RequirementCount, assignment.name.span, message)
                        .with_related(defined, "the requirement is defined here"),
                );
            }
        }
        if graph.shortfall_of(node, name, def) == 0 {
            return;
        }
        let assigned: Vec<_> = graph.filling(node, name).map(|edge| &edge.assignment).collect();
        let firm = assigned
            .iter()
            .filter(|assignment| !assignment.optional)
            .map(|assignment| assignment.count.unwrap_or(bounds.least))
            .fold(0, usize::saturating_add);
        if let Some(last) =
            assigned.last().filter(|_| firm < bounds.least && self.rules(owner.name.span).counts_are_final)
        {
            let message = format!("`{}` must have `{name}` at least {}, not {firm}", owner.name, times(bounds.least));
            return self.add(
                Diagnostic::new(Code::RequirementCount, last.name.span, message)
                    .with_related(defined, "the requirement is defined here"),
            );
        }
        let is_misspelt = |edge: &Edge| {
            graph.requirement(node, &edge.need.name).is_none() && closest(&edge.need.name, [name]).is_some()
        };
        if owner.partial || graph.outgoing(node).iter().any(is_misspelt) || self.is_unbound_port(node, name) {
            return;
        }
        let need = graph.need(node, name, None, None);
        let fitting = candidates.entry((graph.nodes[node].type_id, name)).or_insert_with(|| {
            (0..graph.nodes.len())
                .filter(|&target| graph.fit(&need, target).is_ok_and(|fit| fit.certain))
                .take(6)
                .collect()
        });
        let is_free = |target: &&usize| {
            **target != node && graph.filling(node, name).all(|edge| edge.target != Target::Node(**target))
        };
        let names: Vec<_> = fitting.iter().filter(is_free).map(|&target| graph.nodes[target].name()).take(5).collect();
        let span = assigned.last().map_or(owner.name.span, |assignment| assignment.name.span);
        let diagnostic = Diagnostic::new(
            Code::OpenRequirement,
            span,
            format!("the requirement `{name}` of `{}` is not filled", owner.name),
        );
        // Filters are not evaluated, so no node is known to pass one.
        let is_filtered = assigned.iter().any(|assignment| assignment.filtered)
            || graph.requirement(node, name).is_some_and(|def| def.latest(|def| def.filter.as_ref()).is_some());
        self.add(match names[..] {
            _ if is_filtered => diagnostic.with_help("the orchestrator must find a node that passes its filter"),
            [] => diagnostic.with_help("no node here fits it; the orchestrator must find one, and some refuse to"),
            [only] => {
                let remedy = Remedy::Connect {
                    source: owner.name.to_string(),
                    requirement: name.into(),
                    target: only.to_string(),
                };
                let fix = Fix::guess(format!("Connect it to `{only}`"), remedy);
                diagnostic.with_help(format!("`{only}` fits it")).with_fix(fix)
            }
            _ => diagnostic.with_help(format!(
                "{}{} fit it",
                if fitting.len() > 5 { "among others, " } else { "" },
                listed(&names, "and")
            )),
        });
    }
}

fn times(count: usize) -> String {
    if count == 1 { "once".into() } else { counted(count, "time") }
}
