//! What `get_input`, `get_property` and `get_attribute` refer to.
//!
//! `Ok(None)` means that it cannot be told before deployment, or lies in something unknown.

use std::cell::Cell;
use std::sync::Arc;

use tosca_syntax::source::limits;
use tosca_syntax::yaml::{Node, Resolved};

use super::{Resolver, Scope, Subject, keys};
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Call;
use crate::graph::Edge;
use crate::model::{Kind, Name, Parameter, Template};
use crate::types::{Base, Datum, Evaluator, Features, Refined, Shape};

/// References followed for one value. It bounds both cycles and chains that fan out.
const MOST_REFERENCES: usize = 40;

type Resolution<T> = Result<Option<T>, Box<Diagnostic>>;

pub(crate) struct Referent<'n> {
    pub def: Refined<Parameter>,
    /// Its value, if that is settled before deployment.
    pub value: Option<Node>,
    /// What an attribute has been given, or the value of the property that it reflects.
    pub initial: Option<Node>,
    /// The node that it belongs to.
    pub node: Option<usize>,
    /// The arguments that go on into its value.
    pub rest: &'n [Node],
}

/// Something that has properties.
#[derive(Clone, Copy)]
enum Holder<'a> {
    Node(usize),
    Capability(usize, &'a str),
    Edge(&'a Edge),
    Relationship(&'a Template),
}

impl<'a> Resolver<'a> {
    pub(crate) fn referent<'n>(&self, call: &Call<'n>, scope: Scope<'_>) -> Resolution<Referent<'n>> {
        let Some((first, rest)) = call.arguments.split_first().filter(|_| scope.in_topology) else { return Ok(None) };
        let Some(name) = self.word(first) else { return Ok(None) };
        if call.name == "get_input" {
            return self.input(&name, rest, scope);
        }
        if !call.built_in.is_some_and(|function| function.names_node) {
            return Ok(None);
        }
        let rules = self.rules(call.span);
        let Some(start) = self.start(&name, scope)? else { return Ok(None) };
        match (call.name, start) {
            ("get_property" | "get_attribute", _) if rules.has_paths => match self.walk(start, rest)? {
                Some((holder, rest)) => self.member(call, holder, rest),
                None => Ok(None),
            },
            ("get_artifact", _) if rules.has_paths => match self.walk(start, rest)? {
                Some((Holder::Node(node), rest)) => self.artifact_of(node, rest).map(|()| None),
                _ => Ok(None),
            },
            ("get_attribute", _) if rules.loosely_typed => Ok(None),
            // Any node up the chain of hosts may have it.
            ("get_property" | "get_attribute", Holder::Node(node)) if name.text == "HOST" => {
                let hosts: Vec<_> =
                    std::iter::successors(Some(node), |&node| self.graph.host(node)).take(MOST_REFERENCES).collect();
                let is_open =
                    hosts.last().is_some_and(|&top| self.graph.nodes[top].features.requirements.contains_key("host"));
                let mut found = hosts.iter().map(|&host| self.member_or_part(call, host, rest));
                found
                    .find(Result::is_ok)
                    .unwrap_or_else(|| if is_open { Ok(None) } else { self.member_or_part(call, node, rest) })
            }
            ("get_property" | "get_attribute", Holder::Node(node)) => self.member_or_part(call, node, rest),
            ("get_property" | "get_attribute", _) => self.member(call, start, rest),
            ("get_operation_output", Holder::Node(node)) if name.text != "HOST" => {
                self.operation_of(node, rest).map(|()| None)
            }
            ("get_artifact", Holder::Node(node)) if name.text != "HOST" => self.artifact_of(node, rest).map(|()| None),
            _ => Ok(None),
        }
    }

    /// An operation's output goes to an attribute, which is named as `get_attribute` would name it. Gives the fault.
    pub(crate) fn attribute_mapping(&self, path: &Node, scope: Scope<'_>) -> Option<Diagnostic> {
        let built_in = self.document(path.span()).dialect.functions().find(|function| function.name == "get_attribute");
        let call = Call { name: "get_attribute", span: path.span(), arguments: path.items(), built_in };
        self.referent(&call, scope).err().map(|fault| *fault)
    }

    /// An argument that is a name, and not a call.
    pub(crate) fn word(&self, argument: &Node) -> Option<Name> {
        Name::of(argument).filter(|_| self.document(argument.span()).dialect.call(argument).is_none())
    }

    fn input<'n>(&self, name: &Name, rest: &'n [Node], scope: Scope<'_>) -> Resolution<Referent<'n>> {
        let local = scope.workflow.map_or(&[][..], |workflow| &workflow.inputs);
        if let Some(def) = local.iter().find(|input| input.name.text == name.text) {
            return Ok(Some(Referent { def: Refined::new(def), value: None, initial: None, node: None, rest }));
        }
        // A file under a namespace has its own inputs.
        match self.inputs.get(&name.text).filter(|_| self.graph.prefix_in(name.span.file).is_none()) {
            Some(def) => {
                let value = def.last().value.as_ref().or_else(|| self.given?.get(name).or(def.fallback())).cloned();
                Ok(Some(Referent { def: def.clone(), value, initial: None, node: None, rest }))
            }
            None if self.graph.is_partial() || self.graph.has_prefixed_input(name) => Ok(None),
            None => {
                let known = local
                    .iter()
                    .chain(self.graph.topologies().flat_map(|topology| &topology.inputs))
                    .map(|input| &*input.name);
                Err(self.unknown(Code::UnknownInput, name, format!("there is no input named `{name}`"), known).into())
            }
        }
    }

    fn start<'s>(&self, name: &Name, scope: Scope<'s>) -> Resolution<Holder<'s>>
    where
        'a: 's,
    {
        let has_paths = self.rules(name.span).has_paths;
        let misplaced =
            |why: &str| Err(Diagnostic::new(Code::InvalidFunction, name.span, format!("`{name}` {why}")).into());
        match (&**name, scope.subject) {
            _ if let Some(node) = self.graph.find_written(name) => Ok(Some(Holder::Node(node))),
            _ if let Some(template) = self.graph.relationships.get(&name.text) => {
                Ok(Some(Holder::Relationship(template)))
            }
            ("SOURCE" | "TARGET", _) if has_paths => {
                misplaced(&format!("cannot start a path in TOSCA 2.0; write `SELF, {name}`"))
            }
            ("SELF" | "HOST" | "SOURCE" | "TARGET", Subject::Unknown) => Ok(None),
            ("SELF" | "HOST" | "SOURCE" | "TARGET", Subject::Nothing) => {
                misplaced("means nothing outside a node or a relationship; name the node")
            }
            ("SELF", Subject::Node(node)) => Ok(Some(Holder::Node(node))),
            ("SELF", Subject::Edge(_)) if !self.rules(name.span).has_self_in_edges => {
                misplaced("means nothing in a relationship; use `SOURCE` or `TARGET`")
            }
            ("SELF", Subject::Edge(edge)) => Ok(Some(Holder::Edge(edge))),
            ("SOURCE" | "TARGET", Subject::Node(_)) => misplaced("has a meaning only in a relationship"),
            ("SOURCE", Subject::Edge(edge)) => Ok(Some(Holder::Node(edge.source))),
            ("TARGET", Subject::Edge(edge)) => Ok(edge.target_node().map(Holder::Node)),
            ("HOST", Subject::Node(node)) if !has_paths => Ok(self.graph.host(node).map(Holder::Node)),
            ("HOST", _) if !has_paths => Ok(None),
            // Yorc's names for the target of a requirement, and for a relationship's capability there.
            ("REQ_TARGET" | "R_TARGET", _) if self.document(name.span).extended => Ok(None),
            _ if self.graph.is_partial() || self.group_named(name).is_some() => Ok(None),
            _ => Err(self.no_such_node(name).into()),
        }
    }

    /// Follows a TOSCA 2.0 path to where only a member's name is left.
    fn walk<'s, 'n>(&self, mut at: Holder<'s>, mut rest: &'n [Node]) -> Resolution<(Holder<'s>, &'n [Node])>
    where
        'a: 's,
    {
        let graph: &'a _ = self.graph;
        loop {
            // An index picks one of several alike. With `ALL` the result is a list, which is not followed.
            match rest.first() {
                Some(index) if index.text() == Some("ALL") => return Ok(None),
                Some(index)
                    if rest.len() > 1
                        && (index.resolved() == Some(Resolved::Integer) || self.word(index).is_none()) =>
                {
                    rest = &rest[1..]
                }
                _ => {}
            }
            let named = rest.get(1).and_then(|argument| self.word(argument));
            let (next, used) = match (at, rest.first().and_then(Node::text), &named) {
                (Holder::Node(node), Some("RELATIONSHIP"), Some(name)) => {
                    self.requirement_of(node, name)?;
                    let index = rest.get(2).and_then(Node::text).and_then(|index| index.parse().ok()).unwrap_or(0);
                    (
                        graph
                            .outgoing(node)
                            .iter()
                            .filter(|edge| edge.assignment.name.text == name.text)
                            .nth(index)
                            .map(Holder::Edge),
                        2,
                    )
                }
                (Holder::Node(node), Some("CAPABILITY"), Some(name)) => {
                    (self.capability_of(node, name)?.map(|name| Holder::Capability(node, name)), 2)
                }
                (Holder::Edge(edge), Some("SOURCE"), _) => (Some(Holder::Node(edge.source)), 1),
                (Holder::Edge(edge), Some("TARGET"), _) => (edge.target_node().map(Holder::Node), 1),
                (Holder::Edge(edge), Some("CAPABILITY"), _) => (
                    edge.target_node()
                        .zip(edge.capability.as_deref())
                        .map(|(node, name)| Holder::Capability(node, name)),
                    1,
                ),
                (_, Some("RELATIONSHIP" | "CAPABILITY" | "SOURCE" | "TARGET"), _) => (None, 0),
                _ => return Ok(Some((at, rest))),
            };
            let Some(next) = next else { return Ok(None) };
            (at, rest) = (next, &rest[used..]);
        }
    }

    pub(crate) fn requirement_of(&self, node: usize, name: &Name) -> Result<(), Box<Diagnostic>> {
        let node = &self.graph.nodes[node];
        node.features.origin("requirements", name).inspect(|origin| self.note(name.span, origin));
        if node.features.complete && !node.features.requirements.contains_key(&name.text) {
            let message = format!("`{}` has no requirement `{name}`", node.name());
            return Err(self
                .unknown(Code::UnknownRequirement, name, message, keys(&node.features.requirements))
                .into());
        }
        Ok(())
    }

    pub(crate) fn capability_of(&self, node: usize, name: &Name) -> Resolution<&'a str> {
        let node = &self.graph.nodes[node];
        node.features.origin("capabilities", name).inspect(|origin| self.note(name.span, origin));
        match node.features.capabilities.get_key_value(&name.text) {
            None if node.features.complete => {
                let message = format!("`{}` has no capability `{name}`", node.name());
                Err(self.unknown(Code::UnknownCapability, name, message, keys(&node.features.capabilities)).into())
            }
            found => Ok(found.map(|(name, _)| name.as_str())),
        }
    }

    fn operation_of(&self, node: usize, rest: &[Node]) -> Result<(), Box<Diagnostic>> {
        let node = &self.graph.nodes[node];
        self.note_output_path(&node.features, rest);
        let [Some(interface), Some(operation)] = [0, 1].map(|index| self.word(rest.get(index)?)) else { return Ok(()) };
        let (name, message, known) = match self.interface_named(&interface, None, &node.features) {
            None => (
                &interface,
                format!("`{}` has no interface `{interface}`", node.name()),
                node.features.interfaces.keys().cloned().collect::<Vec<_>>(),
            ),
            Some(known) if known.complete && !known.operations.contains_key(&operation.text) => (
                &operation,
                format!("the interface `{interface}` has no operation `{operation}`"),
                known.operations.into_keys().collect(),
            ),
            Some(_) => return Ok(()),
        };
        Err(self.unknown(Code::UnknownOperation, name, message, known.iter().map(|name| name.as_str())).into())
    }

    fn artifact_of(&self, node: usize, rest: &[Node]) -> Result<(), Box<Diagnostic>> {
        let node = &self.graph.nodes[node];
        let inherited = || node.features.artifacts.values().map(|def| &def.first().template.name);
        let defined = || node.template.artifacts.iter().map(|artifact| &artifact.template.name).chain(inherited());
        let known = || defined().map(|name| &**name);
        match rest.first().and_then(|argument| self.word(argument)) {
            Some(name) if let Some(origin) = defined().find(|known| known.text == name.text) => {
                self.note(name.span, origin);
                Ok(())
            }
            Some(name) if node.features.complete => Err(self
                .unknown(Code::UnknownReference, &name, format!("`{}` has no artifact `{name}`", node.name()), known())
                .into()),
            _ => Ok(()),
        }
    }

    /// Before 2.0 a capability's or a requirement's name may stand before the member's.
    fn member_or_part<'n>(&self, call: &Call<'_>, node: usize, rest: &'n [Node]) -> Resolution<Referent<'n>> {
        let own = self.member(call, Holder::Node(node), rest);
        let (Some(part), true) = (rest.first().and_then(Node::text), rest.len() > 1 && own.is_err()) else {
            return own;
        };
        let features = &self.graph.nodes[node].features;
        features
            .origin("capabilities", part)
            .or(features.origin("requirements", part))
            .inspect(|origin| self.note(rest[0].span(), origin));
        let mut holders: Vec<_> =
            features.capabilities.contains_key(part).then_some(Holder::Capability(node, part)).into_iter().collect();
        if features.requirements.contains_key(part) {
            let Some((edge, target)) =
                self.graph.filling(node, part).find_map(|edge| Some((edge, edge.target_node()?)))
            else {
                return Ok(None);
            };
            holders.extend(edge.capability.as_deref().map(|name| Holder::Capability(target, name)));
            holders.extend([Holder::Node(target), Holder::Edge(edge)]);
            holders.extend(
                keys(&self.graph.nodes[target].features.capabilities).map(|name| Holder::Capability(target, name)),
            );
        }
        let mut found = holders.iter().map(|holder| self.member(call, *holder, &rest[1..]));
        found
            .find(Result::is_ok)
            .unwrap_or_else(|| holders.first().map_or(own, |holder| self.member(call, *holder, &rest[1..])))
    }

    fn member<'n>(&self, call: &Call<'_>, holder: Holder<'_>, rest: &'n [Node]) -> Resolution<Referent<'n>> {
        let Some((first, rest)) = rest.split_first() else {
            return Err(Diagnostic::new(
                Code::InvalidFunction,
                call.span,
                format!("`{}` needs a name after its path", call.name),
            )
            .into());
        };
        let Some(name) = self.word(first) else { return Ok(None) };
        let graph = self.graph;
        let (features, template, node): (Arc<Features>, _, _) = match holder {
            Holder::Node(node) => (graph.nodes[node].features.clone(), Some(&*graph.nodes[node].template), Some(node)),
            Holder::Capability(node, name) => {
                let features =
                    graph.nodes[node].features.capabilities.get(name).map(|def| self.types.capability_features(def));
                (features.unwrap_or_default(), graph.nodes[node].template.capability(name), Some(node))
            }
            Holder::Edge(edge) => (
                graph.relationship_features(&edge.need),
                edge.need.relationship_template.as_deref().or(edge.assignment.relationship.as_deref()),
                None,
            ),
            Holder::Relationship(template) => (
                self.types.features(self.types.find(Kind::Relationship, template.type_name.as_ref())).clone(),
                Some(template),
                None,
            ),
        };
        // Every property is an attribute too, which may change at run time.
        let is_attribute = call.name == "get_attribute";
        if let Some(def) =
            features.attributes.get(&name.text).filter(|_| is_attribute).or(features.properties.get(&name.text))
        {
            self.note(name.span, &def.first().name);
            let assigned = template.and_then(|template| template.property(&name)).map(|entry| &entry.value);
            let initial = || {
                let given =
                    template.and_then(|template| template.attributes.iter().find(|entry| entry.name() == &*name));
                given
                    .map(|entry| self.attribute_value(entry))
                    .or(assigned)
                    .or_else(|| features.properties.get(&name.text)?.fallback())
            };
            return Ok(Some(Referent {
                def: def.clone(),
                initial: is_attribute.then(initial).flatten().cloned(),
                value: assigned.or(def.fallback()).filter(|_| !is_attribute).cloned(),
                node,
                rest,
            }));
        }
        self.stray(&name, &features);
        if !features.complete || template.is_some_and(|template| template.property(&name).is_some()) {
            return Ok(None);
        }
        let label = match holder {
            Holder::Node(node) => format!("`{}`", graph.nodes[node].name()),
            Holder::Capability(node, name) => format!("the capability `{name}` of `{}`", graph.nodes[node].name()),
            Holder::Edge(_) | Holder::Relationship(_) => "the relationship".into(),
        };
        let message = format!("{label} has no {} `{name}`", if is_attribute { "attribute" } else { "property" });
        Err(match features.attributes.contains_key(&name.text) {
            true => Diagnostic::new(Code::UnknownProperty, name.span, message)
                .with_help("it is an attribute, which `get_attribute` reads"),
            false => self.unknown(
                Code::UnknownProperty,
                &name,
                message,
                keys(&features.properties).chain(keys(&features.attributes).filter(|_| is_attribute)),
            ),
        }
        .into())
    }

    /// The shape of what `steps` reach inside a value.
    pub(crate) fn descend<'s>(&'s self, mut shape: Shape<'s>, steps: &[Node]) -> Result<Shape<'s>, Box<Diagnostic>> {
        for step in steps {
            shape = match (&shape.base, self.word(step)) {
                (Base::List | Base::Map, _) => self.types.entry_shape(&shape),
                (Base::Complex(id), Some(name)) => {
                    let features = self.types.features(Some(*id));
                    match features.origin("properties", &name) {
                        Some(origin) => self.note(name.span, origin),
                        None => self.stray(&name, features),
                    }
                    let properties = &features.properties;
                    let message = || format!("`{}` has no property `{name}`", self.types.def(*id).name);
                    self.types.shape_of(
                        properties
                            .get(&name.text)
                            .ok_or_else(|| self.unknown(Code::UnknownProperty, &name, message(), keys(properties)))?,
                    )
                }
                _ => Shape::of(Base::Any),
            };
        }
        Ok(shape)
    }

    /// What a query gives, if that is settled before deployment.
    pub(crate) fn known(&self, call: &Call<'_>, scope: Scope<'_>) -> Option<Datum> {
        self.follow(call, scope, &Cell::new(MOST_REFERENCES), limits::NESTING)
    }

    /// `room` is how deep the values on the way may be together, since reading them recurses.
    fn follow(&self, call: &Call<'_>, scope: Scope<'_>, budget: &Cell<usize>, room: usize) -> Option<Datum> {
        budget.set(budget.get().checked_sub(1)?);
        let Referent { def, value, node, rest, .. } = self.referent(call, scope).ok()??;
        let inner = Scope::of(node.map_or(Subject::Unknown, Subject::Node));
        let room = room.checked_sub(value.as_ref()?.depth())?;
        let query = |call: &Call<'_>| self.follow(call, inner, budget, room);
        let evaluator = Evaluator { query: &query, ..Evaluator::new(self.types) };
        let whole = evaluator.read(&value?, &self.types.shape_of(&def))?;
        rest.iter().try_fold(&whole, |datum, step| datum.at(&Evaluator::new(self.types).untyped(step)?)).cloned()
    }
}
