//! What the overview folds into what. It goes by types and relationships, and never by names.

use petgraph::unionfind::UnionFind;
use tosca_analysis::dialect::{Category, Role};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Item, Part};
use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::sorted;

use super::{Filter, Fold};

/// How much is folded away. Each does what the one before it does, and more.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Coarseness {
    /// Guests, ports and volumes fold into their nodes. Nodes are stacked if they are built and wired alike.
    Parts,
    /// So does a rule, a key or the like that only one node has to do with.
    Helpers,
    /// Nodes of one type are stacked, however they are wired.
    Types,
    /// A helper that several nodes have to do with folds into the first of them.
    SharedHelpers,
    /// Nodes of one category are stacked.
    Categories,
}

impl Coarseness {
    pub const ALL: [Self; 5] = [Self::Parts, Self::Helpers, Self::Types, Self::SharedHelpers, Self::Categories];
}

/// Among more parts of one node than this, those that are alike are stacked.
const MOST_UNSTACKED: usize = 6;

/// A node, a stack or a closed group, with the units that it holds.
pub(super) struct Unit {
    pub fold: Fold,
    pub node: Option<usize>,
    pub parts: Vec<usize>,
}

pub(super) struct Folding {
    /// The first are the graph's nodes, in their order.
    pub units: Vec<Unit>,
    /// Those that no other holds.
    pub tops: Vec<usize>,
    /// The node that each is folded into.
    pub owners: Vec<Option<usize>>,
}

pub(super) fn is_accessory(category: Category) -> bool {
    matches!(category, Category::Port | Category::Storage)
}

fn is_helper(category: Category) -> bool {
    is_accessory(category)
        || matches!(category, Category::Security | Category::Person | Category::Function | Category::Other)
}

/// Who is folded into whom, so far.
struct Owners {
    of: Vec<Option<usize>>,
    joined: UnionFind<usize>,
}

impl Owners {
    /// Unless it has an owner, or that would close a cycle.
    fn give(&mut self, node: usize, owner: Option<usize>) {
        if self.of[node].is_none() {
            self.of[node] = owner.filter(|owner| self.joined.union(node, *owner));
        }
    }

    /// The outermost owner of each node, or the node itself.
    fn tops(&self) -> Vec<usize> {
        let mut by_set = vec![0; self.of.len()];
        (0..self.of.len()).filter(|node| self.of[*node].is_none()).for_each(|top| by_set[self.joined.find(top)] = top);
        (0..self.of.len()).map(|node| by_set[self.joined.find(node)]).collect()
    }
}

fn only(nodes: impl Iterator<Item = usize>) -> Option<usize> {
    let all: IndexSet<_> = nodes.collect();
    all.first().copied().filter(|_| all.len() == 1)
}

/// `edges` are those that are shown, as their source, their target and their role.
fn owners(categories: &[Category], edges: &[(usize, usize, Role)], coarseness: Coarseness) -> Owners {
    use Category::{Compute, Location, Network, Person, Security};
    let count = categories.len();
    let mut owners = Owners { of: vec![None; count], joined: UnionFind::new(count) };
    let mut neighbours = vec![Vec::new(); count];
    for &(source, target, role) in edges {
        neighbours[source].push((target, role));
        neighbours[target].push((source, role));
        // Machines and networks are what an overview is of, whatever contains them.
        if role == Role::Hosts
            && !matches!(categories[source], Compute | Network)
            && !matches!(categories[target], Network | Location)
        {
            owners.give(source, Some(target));
        }
    }
    let accessories = || (0..count).filter(|node| is_accessory(categories[*node]));
    for node in accessories() {
        let can_own = |other: usize| {
            !is_accessory(categories[other]) && !matches!(categories[other], Network | Security | Location | Person)
        };
        let candidates = || neighbours[node].iter().filter(|(other, _)| can_own(*other));
        let attached = candidates().filter(|(_, role)| *role == Role::Attaches).map(|(other, _)| *other);
        let machines = candidates().map(|(other, _)| *other).filter(|other| categories[*other] == Compute);
        owners.give(
            node,
            only(attached).or_else(|| only(machines)).or_else(|| only(candidates().map(|(other, _)| *other))),
        );
    }
    // A floating address on a port, say.
    for node in accessories() {
        let through = neighbours[node].iter().filter(|(other, _)| is_accessory(categories[*other]));
        owners.give(node, only(through.filter_map(|(other, _)| owners.of[*other])));
    }
    for round in (0..4).take_while(|_| coarseness >= Coarseness::Helpers) {
        let tops = owners.tops();
        let mut around = vec![IndexSet::default(); count];
        for (source, target) in
            edges.iter().map(|edge| (tops[edge.0], tops[edge.1])).filter(|(source, target)| source != target)
        {
            around[source].insert(target);
            around[target].insert(source);
        }
        for node in (0..count).filter(|node| is_helper(categories[*node])) {
            let is_shared = coarseness >= Coarseness::SharedHelpers && round >= 2;
            let first = around[node].iter().copied().filter(|other| is_shared && !is_helper(categories[*other]));
            owners.give(
                node,
                only(around[node].iter().copied()).or_else(|| first.min_by_key(|other| around[*other].len())),
            );
        }
    }
    owners
}

/// The same number for equal keys.
fn classes<K: std::hash::Hash + Eq>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut seen = IndexSet::default();
    keys.map(|key| seen.insert_full(key).0).collect()
}

impl Folding {
    pub fn new(graph: &Graph, filter: &Filter, coarseness: Coarseness) -> Self {
        let shown = filter.shown_nodes(graph);
        let count = shown.len();
        let categories: Vec<_> = (0..count).map(|node| graph.category(node)).collect();
        let edges = graph.edges.iter().filter(|edge| filter.shows_edge(edge));
        let edges = edges.filter_map(|edge| Some((edge.source, edge.target_node()?, edge.need.role)));
        let edges: Vec<_> = edges.filter(|(source, target, _)| shown[*source] && shown[*target]).collect();
        let owners = owners(&categories, &edges, coarseness);
        let unit =
            |(node, name): (usize, &str)| Unit { fold: Fold::Node(name.into()), node: Some(node), parts: Vec::new() };
        let tops = (0..count).filter(|node| shown[*node] && owners.of[*node].is_none()).collect();
        let mut folding =
            Self { units: graph.names().enumerate().map(unit).collect(), tops, owners: owners.of.clone() };
        for (node, owner) in owners.of.iter().enumerate() {
            owner.iter().for_each(|owner| folding.units[*owner].parts.push(node));
        }

        // Nodes are built alike if they are of one type, and so are their parts.
        let mut builds = vec![0; count];
        let mut seen = IndexSet::default();
        for node in folding.within(&folding.tops).into_iter().rev() {
            let mut parts: Vec<_> = folding.units[node].parts.iter().map(|part| builds[*part]).collect();
            sorted::sort(&mut parts);
            builds[node] = seen.insert_full((graph.type_name(node), parts)).0;
        }
        let kinds = match coarseness {
            Coarseness::Parts | Coarseness::Helpers => builds,
            Coarseness::Types | Coarseness::SharedHelpers => classes((0..count).map(|node| graph.type_name(node))),
            Coarseness::Categories => categories.iter().map(|category| *category as usize).collect(),
        };
        let mut alike = kinds.clone();
        if coarseness <= Coarseness::Helpers {
            // Which network a machine is on is what the overview is to show.
            alike =
                classes((0..count).map(|node| (kinds[node], (categories[node] == Category::Network).then_some(node))));
            let top_of = owners.tops();
            for _ in 0..3 {
                let mut wiring = vec![Vec::new(); count];
                for (source, target) in edges
                    .iter()
                    .map(|edge| (top_of[edge.0], top_of[edge.1]))
                    .filter(|(source, target)| source != target)
                {
                    wiring[source].push((true, alike[target]));
                    wiring[target].push((false, alike[source]));
                }
                wiring.iter_mut().for_each(|wiring| sorted::sort(wiring));
                alike = classes(alike.iter().zip(wiring));
            }
        }

        let groups = folding.close_groups(graph, filter);
        let tops = std::mem::take(&mut folding.tops);
        folding.tops = [folding.stacked(graph, tops, &alike), groups].concat();
        for node in (0..count).filter(|node| folding.units[*node].parts.len() > MOST_UNSTACKED).collect::<Vec<_>>() {
            let parts = std::mem::take(&mut folding.units[node].parts);
            folding.units[node].parts = folding.stacked(graph, parts, &kinds);
        }
        folding
    }

    /// Takes the members of each closed group out of the tops, and returns the groups.
    fn close_groups(&mut self, graph: &Graph, filter: &Filter) -> Vec<usize> {
        let mut groups = Vec::new();
        for fold in &filter.toggled {
            let Fold::Group(name) = fold else { continue };
            let members = graph.covered_by(&Item::Part(Part::Group, name.clone()));
            let parts: Vec<_> =
                self.tops.extract_if(.., |node| members.contains(graph.nodes[*node].name().as_str())).collect();
            if !parts.is_empty() {
                groups.push(self.units.len());
                self.units.push(Unit { fold: fold.clone(), node: None, parts });
            }
        }
        groups
    }

    /// These nodes, with those of one kind as one stack.
    fn stacked(&mut self, graph: &Graph, nodes: Vec<usize>, kinds: &[usize]) -> Vec<usize> {
        let mut stacks = IndexMap::<_, Vec<_>>::default();
        nodes.into_iter().for_each(|node| stacks.entry(kinds[node]).or_default().push(node));
        let unit = |parts: Vec<usize>| match parts[..] {
            [only] => only,
            _ => {
                self.units.push(Unit {
                    fold: Fold::Stack(graph.nodes[parts[0]].name().to_string()),
                    node: None,
                    parts,
                });
                self.units.len() - 1
            }
        };
        stacks.into_values().map(unit).collect()
    }

    /// These units and all that they hold, each before its parts.
    pub fn within(&self, units: &[usize]) -> Vec<usize> {
        let mut all = units.to_vec();
        let mut next = 0;
        while let Some(unit) = all.get(next) {
            all.extend(&self.units[*unit].parts);
            next += 1;
        }
        all
    }
}
