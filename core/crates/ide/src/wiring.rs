//! Where a wire can go, and what must be asked before it is made.

use tosca_analysis::diagnostic::{Refusal, with_article};
use tosca_analysis::dialect::Role;
use tosca_analysis::graph::{Need, Target};
use tosca_analysis::model::Kind;
use tosca_analysis::types::{Answer, TypeId};
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::hashed::{HashMap, IndexSet};

use crate::forms::{self, Field};
use crate::operations::{Connect, Plug, Replacing, find};
use crate::relationship_ranking::ranked_relationships;
use crate::report;

/// The capabilities of a node that a wire can reach, or why it cannot reach the node.
pub type Offer = Result<Vec<String>, String>;

/// What a wire leaves open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Questions {
    /// Requirements or relationships to choose from, if the port does not say.
    pub requirements: Vec<String>,
    /// How many of the first of them are likely to be meant.
    pub likely: usize,
    /// A requirement that is not among them may be typed.
    pub takes_any_name: bool,
    /// The capabilities that fit, if there are several.
    pub capabilities: Vec<String>,
    /// The relationship's required properties.
    pub properties: Vec<Field>,
    pub relationship: String,
}

/// One thing that a requirement asks of its target.
struct Demand {
    wanted: String,
    found: String,
    is_met: bool,
}

impl Demand {
    fn sentence(&self, need: &Need) -> String {
        format!("`{}` needs {}, {} {}", need.name, self.wanted, if self.is_met { "and" } else { "but" }, self.found)
    }
}

/// A wire from a requirement that takes one target replaces the one that it has.
fn plug<'a>(
    topology: Topology<'a>,
    source: usize,
    requirement: &'a str,
    index: Option<usize>,
) -> Result<Plug<'a>, Refusal> {
    let has_ports = topology.graph.rules().has_ports;
    let usual = if has_ports && topology.graph.filling(source, requirement).count() <= 1 {
        Replacing::AtBound
    } else {
        Replacing::None
    };
    Plug::new(topology.graph, source, requirement, None, index.map_or(usual, Replacing::Edge))
}

fn offer(topology: Topology<'_>, plug: &Plug<'_>, target: usize, capability: Option<&str>) -> Offer {
    let graph = topology.graph;
    let need = &plug.need;
    let fit = plug.offer(target, capability)?;
    let is_wired = |name: Option<&str>| {
        graph
            .filling(need.source, &need.name)
            .any(|edge| edge.target == Target::Node(target) && (name.is_none() || edge.capability.as_deref() == name))
    };
    let free: Vec<_> = fit.capabilities.iter().filter(|name| !is_wired(Some(name))).map(ToString::to_string).collect();
    if free.is_empty() && is_wired(None) {
        return Err(format!("`{}` already goes to `{}`", need.name, graph.nodes[target].name()));
    }
    Ok(free)
}

/// An offer for each node, in the order of the scene's cards. Without a `requirement`, that is chosen
/// when the wire is dropped. `index` is the edge that is being moved.
pub fn offers<'a>(
    topology: Topology<'a>,
    source: &str,
    requirement: Option<&'a str>,
    index: Option<usize>,
) -> Result<Vec<Offer>, Refusal> {
    let name = source;
    let source = find(topology.graph, source)?;
    let targets = 0..topology.graph.nodes.len();
    let Some(requirement) = requirement else {
        return Ok(targets
            .map(
                |target| {
                    if target == source { Err(format!("`{name}` cannot be wired to itself")) } else { Ok(Vec::new()) }
                },
            )
            .collect());
    };
    let plug = plug(topology, source, requirement, index)?;
    Ok(targets.map(|target| offer(topology, &plug, target, None)).collect())
}

/// The nodes that have an [offer](offers), up to `most` of them.
pub fn candidates(topology: Topology<'_>, source: usize, requirement: Option<&str>, most: usize) -> Vec<usize> {
    let graph = topology.graph;
    let targets = (0..graph.nodes.len()).filter(|target| *target != source);
    let Some(requirement) = requirement else { return targets.take(most).collect() };
    let Ok(plug) = plug(topology, source, requirement, None) else { return Vec::new() };
    let mut by_type = HashMap::default();
    let fits = |target: &usize| {
        *by_type.entry(graph.nodes[*target].type_id).or_insert_with(|| graph.fit(&plug.need, *target).is_ok())
    };
    targets.filter(fits).filter(|target| offer(topology, &plug, *target, None).is_ok()).take(most).collect()
}

/// What dropping this wire would do, as a title and a sentence, or why it cannot be done.
pub fn outcome<'a>(topology: Topology<'a>, wire: &'a Connect) -> Result<(String, String), String> {
    let (graph, Connect { source, target, .. }) = (topology.graph, wire);
    if wire.requirement.is_empty() {
        return Ok((t!("Connect `{source}` to `{target}`", source, target), t!("You will be asked how").into()));
    }
    let (plug, capabilities) = try_wire(topology, wire)?;
    let title = if plug.need.role == Role::Hosts {
        t!("Host `{source}` on `{target}`", source, target)
    } else if locating(topology, &plug, target).is_some() {
        return Ok((
            t!("Run `{source}` in `{target}`", source, target),
            t!("Its hosts and their other guests will run there too").into(),
        ));
    } else {
        t!("Connect `{source}` to `{target}`", source, target)
    };
    let title = match plug.slot.and_then(|edge| edge.target_node()) {
        Some(old) => t!("{wiring}, in place of `{old}`", wiring = title, old = graph.nodes[old].name()),
        None => title,
    };
    let needed = plug.need.capability_types.last().map(|(id, _)| graph.types.short_name(*id));
    let sentence = match (&capabilities[..], needed) {
        ([_, _, ..], _) if !cares(topology, &plug) => {
            t!("`{requirement}` takes the node as a whole", requirement = wire.requirement)
        }
        ([only], Some(needed)) => {
            t!("It needs the capability {needed}, and `{target}` offers one as `{only}`", needed, target, only)
        }
        ([only], None) => t!("It reaches the capability `{only}`", only),
        ([], _) if plug.need.certain => t!("`{requirement}` takes any node", requirement = wire.requirement),
        ([], _) => t!("A type is unknown, so this cannot be checked").into(),
        _ => t!("Several capabilities fit; you will be asked which").into(),
    };
    Ok((title, sentence))
}

/// What to add to a wire's verdict: the types of the target that rule it out, or else all that lets it fit.
pub fn why(topology: Topology<'_>, wire: &Connect) -> Vec<String> {
    let ends = topology
        .graph
        .find(&wire.source)
        .zip(topology.graph.find(&wire.target))
        .filter(|_| !wire.requirement.is_empty());
    let Some((source, target)) = ends else { return Vec::new() };
    let need = topology.graph.need(source, &wire.requirement, None, None);
    let (met, unmet): (Vec<_>, Vec<_>) = demands(topology, &need, target).into_iter().partition(|demand| demand.is_met);
    match topology.graph.fit(&need, target) {
        Ok(_) if unmet.is_empty() => reasoning(topology, &need, target),
        Ok(_) => met.iter().map(|demand| demand.sentence(&need)).collect(),
        Err(_) => unmet.into_iter().map(|demand| demand.found).collect(),
    }
}

/// Why a wire fits or does not, as the chain of types behind it.
pub(crate) fn reasoning(topology: Topology<'_>, need: &Need, target: usize) -> Vec<String> {
    let types = &topology.graph.types;
    let lineage = |id| types.lineage(id).map(|id| types.short_name(id)).collect::<Vec<_>>().join(" ‹ ");
    let related = need.relationship.map(|id| format!("the relationship is {}", lineage(id)));
    demands(topology, need, target).iter().map(|demand| demand.sentence(need)).chain(related).collect()
}

fn demands(topology: Topology<'_>, need: &Need, target: usize) -> Vec<Demand> {
    let graph = topology.graph;
    let types = &topology.graph.types;
    let node = &graph.nodes[target];
    // As far as the wanted type, or else to the root.
    let chain = |id: Option<TypeId>, wanted| {
        let mut names: Vec<_> = id.into_iter().flat_map(|id| types.lineage(id)).collect();
        names.truncate(names.iter().position(|id| *id == wanted).map_or(usize::MAX, |at| at + 1));
        let names: Vec<_> = names.into_iter().map(|id| types.short_name(id)).collect();
        if names.is_empty() { "of an unknown type".into() } else { with_article(&names.join(" ‹ ")) }
    };
    let mut demands = Vec::new();
    for &(wanted, _) in &need.node_types {
        demands.push(Demand {
            wanted: format!("{} node", with_article(types.short_name(wanted))),
            found: format!("`{}` is {}", node.name(), chain(node.type_id, wanted)),
            is_met: types.derives(node.type_id, wanted) == Answer::Yes,
        });
    }
    for &(wanted, _) in &need.capability_types {
        let offered = || node.features.capabilities.iter().map(|(name, def)| (name, types.capability_type(def)));
        let fitting = offered().find(|(_, id)| types.derives(*id, wanted) == Answer::Yes);
        let kinds: IndexSet<_> = offered().filter_map(|(_, id)| Some(types.short_name(id?))).collect();
        let found = match fitting {
            Some((name, id)) => format!("`{name}` of `{}` is {}", node.name(), chain(id, wanted)),
            None if kinds.is_empty() => format!("`{}` has no known capability", node.name()),
            None => format!("`{}` offers only {}", node.name(), Vec::from_iter(kinds).join(", ")),
        };
        let wanted = format!("{} capability", with_article(types.short_name(wanted)));
        demands.push(Demand { wanted, found, is_met: fitting.is_some() });
    }
    demands
}

fn try_wire<'a>(topology: Topology<'a>, wire: &'a Connect) -> Result<(Plug<'a>, Vec<String>), String> {
    let ends = find(topology.graph, &wire.source).and_then(|source| {
        Ok((plug(topology, source, &wire.requirement, wire.index)?, find(topology.graph, &wire.target)?))
    });
    let (plug, target) = ends.map_err(|refusal| refusal.reason)?;
    let capabilities = offer(topology, &plug, target, wire.capability.as_deref())?;
    Ok((plug, capabilities))
}

/// `wire.requirement` is empty until it has been chosen.
pub fn questions<'a>(topology: Topology<'a>, wire: &'a Connect) -> Result<Questions, String> {
    if wire.requirement.is_empty() {
        return Ok(which_requirement(topology, wire));
    }
    let (plug, capabilities) = try_wire(topology, wire)?;
    let given = plug
        .need
        .relationship_template
        .as_deref()
        .or(plug.slot.and_then(|edge| edge.assignment.relationship.as_deref()));
    let features = topology.graph.relationship_features(&plug.need);
    let open = features.properties.iter().filter(|(name, _)| {
        plug.need.relationship_template.is_none() && given.is_none_or(|given| given.property(name).is_none())
    });
    let properties =
        open.map(|(name, def)| forms::property(topology, name, def)).filter(|field| field.is_required).collect();
    Ok(Questions {
        capabilities: if capabilities.len() > 1 && cares(topology, &plug) { capabilities } else { Vec::new() },
        properties,
        relationship: plug.need.relationship.map_or("", |id| topology.graph.types.short_name(id)).into(),
        ..Questions::default()
    })
}

fn which_requirement(topology: Topology<'_>, wire: &Connect) -> Questions {
    let graph = topology.graph;
    let has_ports = graph.rules().has_ports;
    let (requirements, likely) = match graph.find(&wire.source).zip(graph.find(&wire.target)) {
        Some((source, target)) if !has_ports => ranked_relationships(topology, source, target),
        _ => (
            graph.edges.iter().map(|edge| edge.need.name.to_string()).collect::<IndexSet<_>>().into_iter().collect(),
            0,
        ),
    };
    Questions { requirements, likely, takes_any_name: has_ports, ..Questions::default() }
}

/// Whether it matters which capability is reached. A plain dependency is on the node as a whole.
fn cares(topology: Topology<'_>, plug: &Plug<'_>) -> bool {
    plug.need.capability_types.iter().any(|(id, _)| topology.graph.types.short_name(*id) != "Node")
}

/// A dependency on a location says that the source runs there.
fn locating(topology: Topology<'_>, plug: &Plug<'_>, target: &str) -> Option<String> {
    let graph = topology.graph;
    let name = "running_in_location";
    let is_plain = plug.need.role == Role::Depends && plug.need.name == "dependency";
    let is_known = graph.types.lookup_in_main(Kind::Relationship, name).found().is_some();
    (is_plain && is_known && graph.is_location(graph.find(target)?)).then(|| name.into())
}

/// The operation for a wire whose questions have been answered.
pub fn completed<'a>(topology: Topology<'a>, wire: &'a Connect) -> Connect {
    let graph = topology.graph;
    let Ok((plug, capabilities)) = try_wire(topology, wire) else { return wire.clone() };
    // Where no definition gives the relationship, the node's peers show the file's custom.
    let peers = graph.edges.iter().filter(|edge| {
        edge.need.name == wire.requirement && graph.type_name(edge.source) == graph.type_name(plug.need.source)
    });
    let customs: IndexSet<_> = peers
        .map(|edge| edge.assignment.relationship.as_ref().and_then(|written| written.type_name.as_deref()))
        .collect();
    let is_undefined = plug.need.relationship_name.is_none() && customs.len() == 1;
    let custom =
        customs.first().copied().flatten().filter(|name| is_undefined && !graph.relationships.contains_key(*name));
    Connect {
        capability: wire.capability.clone().or(capabilities.first().filter(|_| cares(topology, &plug)).cloned()),
        relationship: custom.map(String::from).or_else(|| locating(topology, &plug, &wire.target)),
        replace: plug.slot.is_some(),
        ..wire.clone()
    }
}

/// For every other node, whether it could fill this requirement, in place of a present target if need be.
pub fn targets(snapshot: &Snapshot, node: &str, requirement: &str) -> Result<Vec<report::Target>, Refusal> {
    snapshot.require_tosca()?;
    let graph = snapshot.main().graph;
    let source = find(graph, node)?;
    let plug = Plug::new(graph, source, requirement, None, Replacing::AtBound)?;
    let judge = |target: usize| {
        let node = graph.nodes[target].name().to_string();
        let offer = plug.offer(target, None);
        let capability = offer.as_ref().ok().and_then(|fit| fit.capabilities.first()).map(ToString::to_string);
        report::Target {
            node,
            capability,
            ok: offer.is_ok(),
            certain: offer.as_ref().map_or(true, |fit| fit.certain),
            reason: offer.err(),
        }
    };
    Ok((0..graph.nodes.len()).filter(|target| *target != source).map(judge).collect())
}
