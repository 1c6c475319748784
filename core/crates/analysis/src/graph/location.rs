//! Where each node runs.
//!
//! Nodes that are hosted on one another form a stack, and a stack is in one place. So whatever
//! says where one of them runs, says it of all: a location node at its foot, a
//! `running_in_location` relationship, or a placement policy.

use petgraph::unionfind::UnionFind;
use smol_str::SmolStr;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

use super::Graph;
use crate::dialect::{Category, Role, catalog};
use crate::model::{Collective, Kind, Name};

/// One statement of where a node runs.
#[derive(Clone, Debug)]
pub struct Claim {
    /// A location node's name, or a policy's value.
    pub location: SmolStr,
    /// The node that it is about.
    pub node: usize,
    pub way: Way,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Way {
    /// The node is itself a location.
    Itself,
    Relationship,
    /// The name of the policy, or of the group that holds it.
    Policy(SmolStr),
    /// The name of the node that this topology stands in for.
    Substitution(SmolStr),
}

#[derive(Default)]
pub struct Locations {
    /// The claim that holds for each node.
    pub effective: Vec<Option<Claim>>,
    /// A claim, and the one for the same stack that it contradicts.
    pub conflicts: Vec<(Claim, Claim)>,
}

impl Graph {
    pub fn locations(&self) -> &Locations {
        self.locations.get_or_init(|| {
            let mut stacks = UnionFind::new(self.nodes.len());
            for node in 0..self.nodes.len() {
                self.host(node).map(|host| stacks.union(node, host));
            }
            let mut first = vec![None::<Claim>; self.nodes.len()];
            let mut conflicts = Vec::new();
            for claim in self.claims() {
                let held = first[stacks.find_mut(claim.node)].get_or_insert_with(|| claim.clone());
                if held.location != claim.location {
                    conflicts.push((claim, held.clone()));
                }
            }
            let of =
                |node| first[stacks.find(node)].clone().or_else(|| Some(Claim { node, ..self.outer_claim.clone()? }));
            Locations { effective: (0..self.nodes.len()).map(of).collect(), conflicts }
        })
    }

    pub fn location(&self, node: usize) -> Option<&Claim> {
        self.locations().effective[node].as_ref()
    }

    pub fn is_location(&self, node: usize) -> bool {
        let is_named_so =
            |node: usize| self.types.category(self.nodes[node].type_id, self.type_name(node)) == Category::Location;
        // Software that sets a location up, such as a `LocationConfigurator`, runs on a machine.
        (is_named_so(node) && self.host(node).is_none_or(is_named_so))
            || self.incoming(node).any(|edge| edge.need.role == Role::Locates)
    }

    /// The most direct kinds first, so that they hold in a conflict.
    fn claims(&self) -> Vec<Claim> {
        let itself = (0..self.nodes.len()).filter(|node| self.is_location(*node)).map(|node| {
            let Name { text, span } = self.nodes[node].template.name.clone();
            Claim { location: text, node, way: Way::Itself, span }
        });
        let related = self.edges.iter().filter(|edge| edge.need.role == Role::Locates).filter_map(|edge| {
            let Name { text, span } = edge.target_node().and(edge.assignment.node.clone())?;
            Some(Claim { location: text, node: edge.source, way: Way::Relationship, span })
        });
        let mut claims: Vec<_> = itself.chain(related).collect();
        for topology in self.topologies() {
            for holder in topology.groups.iter().chain(&topology.policies) {
                let group = |name: &Name| topology.groups.iter().find(|group| group.template.name.text == name.text);
                let members = || {
                    holder
                        .members
                        .iter()
                        .flat_map(|name| group(name).map_or(std::slice::from_ref(name), |group| &group.members))
                };
                for Name { text, span } in holder.locations.iter().cloned().chain(self.placement(holder)) {
                    let way = Way::Policy(holder.template.name.text.clone());
                    let nodes = members().filter_map(|name| self.find(name));
                    claims.extend(nodes.map(|node| Claim { location: text.clone(), node, way: way.clone(), span }));
                }
            }
        }
        claims
    }

    /// The place that a standard placement policy names.
    fn placement(&self, policy: &Collective) -> Option<Name> {
        let types = &self.types;
        let template = &policy.template;
        let id = types.find(Kind::Policy, template.type_name.as_ref())?;
        types.inherited(id, |def| matches!(&*def.name, "tosca.policies.Placement" | "Placement").then_some(()))?;
        let value = |key: &String| {
            template
                .property(key)
                .map(|entry| &entry.value)
                .or_else(|| types.features(Some(id)).properties.get(key.as_str())?.fallback())
        };
        let value = catalog().placement_properties.iter().find_map(value)?;
        let from_input = || -> Option<&Node> {
            let call = types
                .sources
                .document(value.span().file)
                .dialect
                .call(value)
                .filter(|call| call.name == "get_input")?;
            let mut inputs = self.topologies().flat_map(|topology| &topology.inputs);
            inputs.find(|input| call.arguments.first().and_then(Node::text) == Some(&input.name))?.default.as_ref()
        };
        Some(Name { span: value.span(), ..Name::of(from_input().unwrap_or(value))? })
    }

    /// Takes the location of the nodes in `outer` that this topology can stand in for, if they agree.
    pub fn stand_in_for(&mut self, outer: &Graph) {
        let mapped = self.topologies().find_map(|topology| topology.substitution.as_ref()?.node_type.as_ref());
        let Some(mapped) = self.types.find(Kind::Node, mapped).map(|id| self.types.def(id).name.text.clone()) else {
            return;
        };
        let is_meant =
            |node: &usize| outer.nodes[*node].type_id.is_some_and(|id| outer.types.def(id).name.text == mapped);
        let mut claims = (0..outer.nodes.len()).filter(is_meant).map(|node| (node, outer.location(node)));
        let Some((node, Some(claim))) = claims.next() else { return };
        if claims.all(|(_, other)| other.is_some_and(|other| other.location == claim.location)) {
            self.outer_claim =
                Some(Claim { way: Way::Substitution(outer.nodes[node].name().clone()), ..claim.clone() });
        }
    }

    /// Where a claim comes from, as seen from `node`.
    pub fn explain(&self, node: usize, claim: &Claim) -> String {
        let about = self.nodes[claim.node].name();
        let through = if claim.node == node {
            String::new()
        } else {
            format!(" of `{about}`, which is in the same hosting stack")
        };
        match &claim.way {
            Way::Itself if claim.node == node => "it is a location".into(),
            Way::Itself => format!("it is hosted on `{about}`"),
            Way::Relationship => format!("by the `running_in_location` relationship{through}"),
            Way::Policy(name) => format!("by the policy `{name}`{through}"),
            Way::Substitution(outer) => format!("this topology stands in for `{outer}`, which runs there"),
        }
    }
}
