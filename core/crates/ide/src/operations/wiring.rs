//! Making and removing edges.

use smol_str::SmolStr;
use tosca_analysis::diagnostic::{Cause, Refusal, counted, listed};
use tosca_analysis::dialect::{NewEdge, Role};
use tosca_analysis::graph::{Bond, Edge, Fit, Graph, Need, Target};
use tosca_analysis::model::Kind;
use tosca_analysis::types::Lookup;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::yaml::{Change, Step};

use super::{Connect, Texts, check_name, find, from_json, home, write};

/// A requirement that is about to be wired. The highlight under a dragged wire, `tosca targets`
/// and `connect` all ask [`Plug::offer`].
pub struct Plug<'g> {
    graph: &'g Graph,
    pub need: Need,
    /// The assignment that the wire fills or replaces.
    pub slot: Option<&'g Edge>,
    /// The nodes that wait for the source, each with its first edge on the way there. Empty if the wire sets no order.
    waiting: IndexMap<usize, Option<&'g Edge>>,
    /// Those of them that run on the source, if the wire would host it.
    guests: IndexMap<usize, Option<&'g Edge>>,
}

/// What a wire does about the edges that its requirement has.
#[derive(Clone, Copy, PartialEq)]
pub enum Replacing {
    None,
    /// The last, if there is no room for another.
    AtBound,
    /// The one at this index.
    Edge(usize),
}

impl<'g> Plug<'g> {
    pub fn new(
        graph: &'g Graph,
        source: usize,
        requirement: &'g str,
        relationship: Option<&str>,
        replacing: Replacing,
    ) -> Result<Self, Refusal> {
        let node = &graph.nodes[source];
        let has_ports = home(graph, source).rules().has_ports;
        check_name(requirement)?;
        let locates = relationship.is_some_and(|name| {
            graph.types.role(graph.types.lookup_in_main(Kind::Relationship, name).found(), name) == Role::Locates
        });
        if has_ports && !locates && node.features.complete && graph.requirement(source, requirement).is_none() {
            let known = listed(node.features.requirements.keys(), "and");
            let others = if known.is_empty() { String::new() } else { format!("; it has {known}") };
            return Err(Cause::UnknownRequirement
                .because(format!("`{}` has no requirement `{requirement}`{others}", node.name())));
        }
        let is_in_use = |name: &str| {
            graph.relationships.contains_key(name)
                || graph.edges.iter().any(|edge| edge.need.relationship_name.as_deref() == Some(name))
        };
        if let Some(name) = relationship.or(Some(requirement).filter(|_| !has_ports))
            && graph.types.lookup_in_main(Kind::Relationship, name) == Lookup::Absent
            && !is_in_use(name)
        {
            return Err(Cause::UnknownType.because(format!("there is no relationship type `{name}`")));
        }
        let plain = graph.need(source, requirement, None, relationship);
        let (rivals, most): (Vec<_>, _) = match has_ports {
            true => (
                graph.filling(source, requirement).collect(),
                graph.requirement(source, requirement).and_then(|def| graph.types.occurrences(def).most),
            ),
            false if plain.role == Role::Hosts => {
                (graph.outgoing(source).iter().filter(|edge| edge.need.role == Role::Hosts).collect(), Some(1))
            }
            false => (Vec::new(), None),
        };
        let taken = rivals.iter().map(|edge| edge.assignment.count.unwrap_or(1)).fold(0, usize::saturating_add);
        let unknown = || Cause::UnknownEdge.because(format!("`{}` has no `{requirement}` at that index", node.name()));
        let moved = match replacing {
            Replacing::Edge(index) => {
                Some(graph.filling(source, requirement).find(|edge| edge.index == index).ok_or_else(unknown)?)
            }
            _ => None,
        };
        let slot = match (
            moved.as_ref().or(rivals.iter().find(|edge| edge.target == Target::Open)),
            most.filter(|most| taken >= *most),
            rivals.last(),
        ) {
            (Some(open), ..) => Some(*open),
            (None, None, _) => None,
            (None, Some(_), Some(last)) if replacing == Replacing::AtBound => Some(*last),
            (None, Some(most), _) => {
                let what = if has_ports {
                    format!("`{requirement}` of `{}` takes {}", node.name(), counted(most, "target"))
                } else {
                    format!("`{}` can be contained in one node", node.name())
                };
                let targets = listed(rivals.iter().filter_map(|edge| edge.assignment.node.as_deref()), "and");
                return Err(Cause::AtUpperBound.because(if most == 0 {
                    what
                } else {
                    format!("{what}, and already has {targets}")
                }));
            }
        };
        let mut need =
            slot.map_or(plain.clone(), |edge| graph.need(source, requirement, Some(&edge.assignment), relationship));
        if slot.is_some_and(|edge| edge.target != Target::Open) {
            // A capability's name was about the old target.
            need.capability_name = plain.capability_name;
        }
        if let Some(defined) = need
            .overridden
            .as_ref()
            .filter(|_| relationship.is_some() && home(graph, source).rules().relationships_refine)
        {
            return Err(
                Cause::DoesNotFit.because(format!("the relationship of `{requirement}` must derive from `{defined}`"))
            );
        }
        let bound_by = |least: Bond| match graph.bond(&need) >= least {
            true => graph.ways_to(source, |edge| graph.bond(&edge.need) >= least),
            false => IndexMap::default(),
        };
        let waiting = bound_by(Bond::Waits);
        let guests = bound_by(Bond::Hosts);
        Ok(Self { graph, need, slot, waiting, guests })
    }

    /// Why a wire to `target` would leave the nodes without an order of deployment, if it would.
    fn cycle(&self, target: usize) -> Option<String> {
        let first = (*self.waiting.get(&target)?)?;
        let source_name = self.graph.nodes[self.need.source].name();
        let target_name = self.graph.nodes[target].name();
        let next = first.target_node()?;
        let way = match next == self.need.source {
            true => String::new(),
            false => format!(", by way of `{}`", self.graph.nodes[next].name()),
        };
        Some(if self.guests.contains_key(&target) {
            format!("`{target_name}` runs on `{source_name}`, so it cannot also host it")
        } else {
            format!("`{target_name}` waits for `{source_name}`{way}, so this would close a cycle")
        })
    }

    /// The capabilities of `target` that the wire can reach, or why there is none.
    pub fn offer(&self, target: usize, capability: Option<&str>) -> Result<Fit, String> {
        let graph = self.graph;
        let source = self.need.source;
        let source_name = graph.nodes[source].name();
        let target_name = graph.nodes[target].name();
        if target == source {
            return Err(format!("`{source_name}` cannot be wired to itself"));
        }
        let named = capability.map(|name| Need { capability_name: Some(name.into()), ..self.need.clone() });
        if let Some((wanted, name)) =
            self.need.capability_name.as_ref().zip(capability).filter(|(wanted, name)| wanted != name)
        {
            return Err(format!("`{}` must reach the capability `{wanted}`, not `{name}`", self.need.name));
        }
        let mut fit = graph.fit(named.as_ref().unwrap_or(&self.need), target).map_err(|misfit| misfit.reason)?;
        if let Some(reason) = self.cycle(target) {
            return Err(reason);
        }
        let is_own = |name: &SmolStr| {
            self.slot.is_some_and(|edge| edge.target == Target::Node(target) && edge.capability.as_ref() == Some(name))
        };
        let first = fit.capabilities.first().cloned();
        fit.capabilities.retain(|name| graph.has_room(target, name) || is_own(name));
        match first.filter(|_| fit.capabilities.is_empty()) {
            Some(full) => {
                Err(format!("the capability `{full}` of `{target_name}` has all the relationships that it takes"))
            }
            None => Ok(fit),
        }
    }
}

pub(super) fn connect(graph: &Graph, op: &Connect) -> Result<Texts, Refusal> {
    let source = find(graph, &op.source)?;
    let target = find(graph, &op.target)?;
    let document = home(graph, source);
    let replacing = op.index.map_or(if op.replace { Replacing::AtBound } else { Replacing::None }, Replacing::Edge);
    let plug = Plug::new(graph, source, &op.requirement, op.relationship.as_deref(), replacing)?;
    let offer =
        |capability: Option<&str>| plug.offer(target, capability).map_err(|reason| Cause::DoesNotFit.because(reason));
    offer(op.capability.as_deref())?;
    let fit = offer(None)?;
    let template = &graph.nodes[source].template;
    if let Some(origin) =
        template.copy.as_ref().filter(|_| graph.filling(source, &op.requirement).any(|edge| !is_written(graph, edge)))
    {
        let reason = format!(
            "`{}` copies `{}` from `{origin}`; change it there, or write it out in the YAML",
            op.source, op.requirement
        );
        return Err(Cause::SharedValue.because(reason));
    }
    // What would be chosen anyway is left unsaid.
    let is_implied = |name: &&str| fit.capabilities == [*name];
    let is_default = |name: &&str| {
        graph.need(source, &op.requirement, plug.slot.map(|edge| &*edge.assignment), None).relationship_name.as_deref()
            == Some(name)
    };
    let properties: Vec<_> =
        op.properties.iter().map(|(name, value)| (name.as_str(), from_json(document, value))).collect();
    let relationship = match plug.need.relationship_template {
        Some(_) if !properties.is_empty() => {
            return Err(Cause::InvalidOperation.because("a relationship template has its own properties"));
        }
        _ if !properties.is_empty() => op.relationship.as_deref().or(plug.need.relationship_name.as_deref()),
        _ => op.relationship.as_deref().filter(|name| !is_default(name)),
    };
    let capability = op.capability.as_deref().filter(|name| !is_implied(name));
    let wire = NewEdge { requirement: &op.requirement, target: &op.target, capability, relationship, properties };
    let changes = match plug.slot {
        Some(edge) => {
            // A type's name narrows the requirement for any target. A capability's name stays unless the new target is
            // known to lack it, or another was chosen.
            let still_fits = edge.assignment.capability.as_ref().is_some_and(|name| {
                let is_chosen = op.capability.as_ref().is_none_or(|chosen| name.text == *chosen);
                edge.need.capability_name.is_none() || (is_chosen && offer(Some(name)).is_ok())
            });
            document.rewire(&op.source, &edge.assignment, &wire, still_fits)
        }
        None => vec![document.add_wire(&op.source, &template.body, &wire)],
    };
    write(document, &changes)
}

/// Whether the node has this edge by its own text or an alias, and not by `copy`.
pub(super) fn is_written(graph: &Graph, edge: &Edge) -> bool {
    let list = graph.nodes[edge.source].template.body.get(home(graph, edge.source).edges_key());
    let body = list.and_then(|list| edge.assignment.path.iter().try_fold(list, |node, step| step.follow(node)));
    body.is_some_and(|body| body.span() == edge.assignment.body.span())
}

pub(super) fn disconnect(
    graph: &Graph,
    source: usize,
    requirement: &str,
    target: Option<&str>,
    index: Option<usize>,
) -> Result<Texts, Refusal> {
    let document = home(graph, source);
    let template = &graph.nodes[source].template;
    let is_meant = |edge: &&Edge| {
        target.is_none_or(|name| edge.assignment.node.as_deref() == Some(name))
            && index.is_none_or(|index| edge.index == index)
    };
    let edge = match graph.filling(source, requirement).filter(is_meant).collect::<Vec<_>>()[..] {
        [edge] => edge,
        [] => {
            let to = target.map(|name| format!(" to `{name}`")).unwrap_or_default();
            let at = index.map(|index| format!(" at index {index}")).unwrap_or_default();
            return Err(Cause::UnknownEdge.because(format!("`{}` has no `{requirement}`{to}{at}", template.name)));
        }
        ref several => {
            let indexes = listed(several.iter().map(|edge| edge.index.to_string()), "or");
            return Err(Cause::Ambiguous
                .because(format!("`{}` has several such edges; give `index`: {indexes}", template.name)));
        }
    };
    if !is_written(graph, edge) {
        return Err(Cause::SharedValue.because(format!(
            "`{}` copies this edge from another node, so it cannot be removed here alone",
            template.name
        )));
    }
    let key = document.edges_key();
    let is_last = template.body.entry(key).is_some_and(|list| {
        template.body.span().contains(list.span())
            && template.copy.is_none()
            && !template.body.has_merge()
            && list.holds_only(document.source.text(), &[edge.assignment.handle])
    });
    let within: &[Step] = if is_last { &[] } else { &edge.assignment.path[..1] };
    write(document, &[Change::Remove([&document.node_path(&template.name, &[key]), within].concat())])
}
