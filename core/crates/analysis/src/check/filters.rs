//! What an assignment asks of its target beyond a type: that it passes a filter, and has enough to allocate.

use tosca_syntax::hashed::IndexMap;
use tosca_syntax::yaml::{Entry, Node};

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Call;
use crate::graph::Edge;
use crate::model::{Constraint, Kind, Name, Template};
use crate::references::{Scope, Subject};
use crate::types::{Datum, Evaluator, Features, Verdict};

/// The properties that a filter of TOSCA 1.x asks about, each with its clauses.
fn asked(filter: &Node) -> impl Iterator<Item = &Entry> {
    let properties = filter.get("properties").into_iter().flat_map(|list| list.items().iter().chain([list]));
    properties.flat_map(Node::entries)
}

impl Checker<'_> {
    pub(super) fn filters(&self) {
        for edge in &self.graph.edges {
            let defined = self.graph.requirement(edge.source, &edge.need.name).into_iter().flat_map(|def| def.iter());
            let filters = defined.filter_map(|def| def.filter.as_ref()).chain(&edge.assignment.filter);
            filters
                .filter_map(|filter| filter.expression.as_ref())
                .for_each(|expression| self.passes(edge, expression));
            if let Some(filter) =
                edge.assignment.body.get("node_filter").filter(|filter| !self.rules(filter.span()).has_paths)
            {
                let target = edge.target_node().map(|node| &self.graph.nodes[node]);
                let features = self
                    .types
                    .features(target.map_or(edge.need.node_types.last().map(|(id, _)| *id), |node| node.type_id));
                self.filter(filter, features, target.map(|node| &*node.template));
            }
        }
        for node in &self.graph.nodes {
            let filter = node.template.body.get("node_filter").filter(|filter| !self.rules(filter.span()).has_paths);
            filter.into_iter().for_each(|filter| self.filter(filter, &node.features, None));
        }
        self.allocations();
    }

    fn passes(&self, edge: &Edge, expression: &Node) {
        let query = |call: &Call<'_>| self.resolver.known(call, Scope::of(Subject::Edge(edge)));
        let truth = (Evaluator { query: &query, ..Evaluator::new(self.types) }).truth(expression);
        if let (Some(false), Some(name)) =
            (truth, edge.assignment.node.as_ref().filter(|_| edge.target_node().is_some()))
        {
            let message = format!("`{name}` does not pass the filter of `{}`", edge.need.name);
            self.add(
                Diagnostic::new(Code::TargetMismatch, name.span, message).with_related(expression.span(), "the filter"),
            );
        }
    }

    /// A property that `features` lack may be one of a derived type.
    fn filter(&self, filter: &Node, features: &Features, target: Option<&Template>) {
        self.clauses(filter, features, target, target);
        let capabilities = filter.get("capabilities").into_iter().flat_map(|list| list.items().iter().chain([list]));
        for entry in capabilities.flat_map(Node::entries) {
            let by_type =
                || self.types.features(self.types.find(Kind::Capability, Name::of(&entry.key).as_ref())).clone();
            match features.capabilities.get(entry.name()) {
                Some(def) => self.clauses(
                    &entry.value,
                    &self.types.capability_features(def),
                    target.and_then(|node| node.capability(entry.name())),
                    target,
                ),
                None => self.clauses(&entry.value, &by_type(), None, None),
            }
        }
    }

    /// `holder` has the values of the `target` that is named, if there is one.
    fn clauses(&self, filter: &Node, features: &Features, holder: Option<&Template>, target: Option<&Template>) {
        let evaluator = Evaluator::new(self.types);
        for (entry, def) in asked(filter).filter_map(|entry| Some((entry, features.properties.get(entry.name())?))) {
            let shape = self.types.shape_of(def);
            let written =
                holder.and_then(|holder| holder.property(entry.name())).map(|given| &given.value).or(def.fallback());
            let datum = written.filter(|_| target.is_some()).and_then(|value| evaluator.read(value, &shape));
            let clauses =
                entry.value.list().unwrap_or(std::slice::from_ref(&entry.value)).iter().filter_map(Node::only_entry);
            for clause in
                clauses.filter(|clause| Constraint::OPERATORS.contains(&clause.name()) && clause.value.map().is_none())
            {
                if let Some((span, message)) = evaluator.nonsense(clause, &shape) {
                    self.report(Code::InvalidConstraint, span, message);
                } else if let (Some(datum), Some(target)) = (&datum, target)
                    && let Verdict::Broken(demand) = evaluator.judge(&Constraint::Clause(clause.clone()), datum, &shape)
                {
                    let message =
                        format!("`{}` does not pass this filter: its `{}` must {demand}", target.name, entry.name());
                    self.add(
                        Diagnostic::new(Code::TargetMismatch, clause.key.span(), message)
                            .with_related(written.map(Node::span), "its value"),
                    );
                }
            }
        }
    }

    /// Together they cannot take more than the capability's property has (8.5.5).
    fn allocations(&self) {
        let amount = |datum: Datum| if let Datum::Quantity(amount, _) = datum { Some(amount) } else { datum.number() };
        let mut taken = IndexMap::<_, f64>::default();
        for edge in &self.graph.edges {
            let (Some(target), Some(capability)) = (edge.target_node(), &edge.capability) else { continue };
            let node = &self.graph.nodes[target];
            let (Some(def), Some(allocation)) =
                (node.features.capabilities.get(capability), edge.assignment.body.get("allocation"))
            else {
                continue;
            };
            let features = self.types.capability_features(def);
            for (entry, name) in allocation.entries().iter().filter_map(|entry| Some((entry, Name::of(&entry.key)?))) {
                let Some(def) = features.properties.get(&name.text) else { continue };
                let read = |value| Evaluator::new(self.types).read(value, &self.types.shape_of(def)).and_then(amount);
                let given = node.template.capability(capability).and_then(|assigned| assigned.property(&name));
                let whole = given.map(|given| &given.value).or(def.fallback());
                let (Some(part), Some(most)) = (read(&entry.value), whole.and_then(read)) else { continue };
                let sum = taken.entry((target, capability, entry.name())).or_default();
                let before = *sum;
                *sum += part * edge.assignment.count.unwrap_or(1) as f64;
                if *sum > most && before <= most {
                    let message = format!("with this, more of `{name}` is allocated than `{}` has", node.name());
                    self.add(
                        Diagnostic::new(Code::CapabilityFull, entry.value.span(), message)
                            .with_related(whole.map(Node::span), "it has this much"),
                    );
                }
            }
        }
    }
}
