//! What is drawn over a scene: marks on cards and wires, and the groups and policies.

use serde::Deserialize;
use tosca_analysis::Topology;
use tosca_analysis::model::{Item, Part};
use tosca_syntax::hashed::{HashMap, HashSet, IndexSet};

use crate::layout::{Index, Point, Rect};
use crate::routing::Route;
use crate::scene::{Card, text};

/// A word on a card or a wire.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub label: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Warning,
    Error,
    #[default]
    #[serde(other)]
    Accent,
}

/// What is drawn over a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlay {
    pub marks: HashMap<String, Mark>,
    /// The cards without a mark fade.
    pub dims_others: bool,
    /// Nodes that are no longer there.
    pub ghosts: Vec<(Rect, String, Mark)>,
    /// Each with the middle of its mark.
    pub wires: Vec<(Route, Point, Mark)>,
}

/// A group or a policy, and the nodes that it covers.
#[derive(Clone, Debug, PartialEq)]
pub struct Covering {
    pub item: Item,
    pub nodes: IndexSet<String>,
}

impl Mark {
    /// Its label as it is drawn, and the size of that.
    pub fn lettering(&self) -> (String, Point) {
        let label = text::shortened(&self.label, 11.5, 200.0);
        let size = Point::new(text::width(&label, 11.5) + 16.0, 19.0);
        (label, size)
    }
}

impl Overlay {
    /// That of its node. One that stands for several has their first, and says if others differ.
    pub fn mark_on(&self, card: &Card) -> Option<Mark> {
        let marks = || card.members().filter_map(|name| self.marks.get(name));
        let first = marks().next()?;
        let differs = marks().any(|mark| mark != first);
        Some(Mark {
            label: if differs { t!("{mark}, and others", mark = first.label) } else { first.label.clone() },
            ..*first
        })
    }
}

/// The names of the policies that apply to what a card stands for.
pub fn policies_on(card: &Card, coverings: &[Covering]) -> Vec<String> {
    let policies = coverings.iter().filter(|covering| matches!(covering.item, Item::Part(Part::Policy, _)));
    let own = policies.filter(|covering| card.members().any(|name| covering.nodes.contains(name)));
    own.filter_map(|covering| covering.item.name().map(String::from)).collect()
}

pub fn coverings(topology: Topology<'_>) -> Vec<Covering> {
    let graph = topology.graph;
    let items = [Part::Group, Part::Policy]
        .into_iter()
        .flat_map(|part| graph.parts(part).map(move |name| Item::Part(part, name.to_string())));
    items
        .map(|item| Covering { nodes: graph.covered_by(&item).into_iter().map(String::from).collect(), item })
        .collect()
}

/// Marks all that needs this node, directly or not.
pub fn dependents(topology: Topology<'_>, name: &str) -> Overlay {
    let graph = topology.graph;
    let Some(node) = graph.find(name) else { return Overlay::default() };
    let direct: HashSet<_> = graph.incoming(node).map(|edge| edge.source).collect();
    let mark = |other: usize| {
        let (label, tone) = if other == node {
            (t!("this"), Tone::Accent)
        } else if direct.contains(&other) {
            (t!("depends on it"), Tone::Warning)
        } else {
            (t!("depends indirectly"), Tone::Warning)
        };
        (graph.nodes[other].name().to_string(), Mark { label: label.into(), tone })
    };
    let reaching = graph.reaching(node, |_| true).into_iter().enumerate().filter(|(_, reaches)| *reaches);
    Overlay { marks: reaching.map(|(other, _)| mark(other)).collect(), dims_others: true, ..Overlay::default() }
}

pub fn wave_count(topology: Topology<'_>) -> usize {
    topology.graph.waves().len()
}

/// Numbers the nodes by their wave of deployment: all of them, or those up to one wave.
pub fn waves(topology: Topology<'_>, up_to: Option<usize>) -> Overlay {
    let graph = topology.graph;
    let never = graph
        .names()
        .filter(|_| up_to.is_none())
        .map(|name| (name.to_owned(), Mark { label: t!("waits on a cycle").into(), tone: Tone::Error }));
    let mut marks: HashMap<_, _> = never.collect();
    for (index, wave) in graph.waves().into_iter().enumerate().take(up_to.unwrap_or(usize::MAX)) {
        let mark = Mark {
            label: t!("wave {number}", number = index + 1),
            tone: if up_to.is_some_and(|last| index + 1 < last) { Tone::Good } else { Tone::Accent },
        };
        marks.extend(wave.into_iter().map(|node| (graph.nodes[node].name().to_string(), mark.clone())));
    }
    Overlay { marks, dims_others: true, ..Overlay::default() }
}

/// Where on a wire its mark is clear of the cards and their ports, or else near its start.
pub fn room_for(mark: &Mark, route: &Route, taken: &Index) -> Rect {
    // Marks are drawn larger when zoomed out.
    let size = mark.lettering().1 * 1.3;
    let [first, rest @ ..] =
        [0.15, 0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1].map(|part| Rect::around(route.along(part), size));
    rest.into_iter().find(|place| taken.is_free(place.grown(0.0, 16.0))).unwrap_or(first)
}
