//! The full card of each node: its ports, and its size.

use tosca_analysis::diagnostic::{Class, Diagnostic};
use tosca_analysis::dialect::catalog;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Kind;
use tosca_analysis::types::TypeId;
use tosca_syntax::hashed::{HashMap, IndexMap, IndexSet};
use tosca_syntax::sorted;
use tosca_syntax::source::Span;

use super::card::{BESIDE_TEXT, HEIGHT, LEAST_WIDTH, MOST_WIDTH, pill, place, row_width};
use super::{Card, Handle, Pill, PortState, Side, text};
use crate::layout::Point;

/// Ports in use that need more than this have their labels cut.
const WIDEST_ROW: f64 = 460.0;

/// Where the diagnostics are, to count those of each card.
pub(crate) struct Problems(Vec<(Span, Class)>);

impl Problems {
    pub fn new(diagnostics: &[Diagnostic]) -> Self {
        let mut marks: Vec<_> = diagnostics.iter().map(|diagnostic| (diagnostic.span, diagnostic.class())).collect();
        sorted::sort(&mut marks);
        Self(marks)
    }

    /// Adds those inside `span` to the card's.
    pub fn count(&self, span: Span, card: &mut Card) {
        let first = self.0.partition_point(|(mark, _)| (mark.file, mark.start) < (span.file, span.start));
        for (_, class) in self.0[first..].iter().take_while(|(mark, _)| span.contains(*mark)) {
            *(if *class == Class::Error { &mut card.errors } else { &mut card.warnings }) += 1;
        }
    }
}

/// The ports that one edge of a card shows, and those that it folds away.
fn split(side: Side, ports: IndexMap<Handle, PortState>, width: f64, any_label: &str) -> (Vec<Pill>, Vec<Pill>) {
    let pinned = ports.values().filter(|state| **state != PortState::Free).count();
    let pills = |room: f64| -> Vec<Pill> {
        let label = |handle: &Handle| if let Handle::Port(name) = handle { name.clone() } else { any_label.to_owned() };
        ports
            .iter()
            .map(|(handle, state)| {
                pill(side, handle.clone(), &label(handle), *state, if *state == PortState::Free { 150.0 } else { room })
            })
            .collect()
    };
    let all = pills((WIDEST_ROW / pinned.max(1) as f64 - 26.0).clamp(36.0, 150.0));
    if row_width(&all) <= width - 20.0 || all.len() == 1 {
        return (all, Vec::new());
    }
    let (mut shown, mut folded): (Vec<_>, Vec<_>) = all.into_iter().partition(|pill| pill.state != PortState::Free);
    if shown.is_empty() {
        shown.push(folded.remove(0));
    }
    if !folded.is_empty() {
        shown.push(pill(side, Handle::Fold, &format!("+{}", folded.len()), PortState::Free, 100.0));
    }
    (shown, folded)
}

/// A type's own ports come before those that every node inherits.
fn own_first(names: Vec<&str>) -> IndexMap<Handle, PortState> {
    let (common, own): (Vec<_>, Vec<_>) = names.into_iter().partition(|name| matches!(*name, "feature" | "dependency"));
    own.into_iter().chain(common).map(|name| (Handle::Port(name.into()), PortState::Free)).collect()
}

/// All that a card's ports depend on. Most nodes of a type have the same.
#[derive(PartialEq, Eq, Hash)]
struct Wiring<'g> {
    type_name: &'g str,
    type_id: Option<TypeId>,
    least_width: u32,
    ports: Vec<(Side, &'g str, PortState)>,
}

/// Makes the cards of one graph, each at the origin.
pub(crate) struct Maker<'g> {
    graph: &'g Graph,
    /// What a node of an unknown type can need shows in what the others of that type have.
    habits: HashMap<&'g str, IndexSet<&'g str>>,
    nameless: HashMap<Wiring<'g>, Card>,
    pub problems: Problems,
}

impl<'g> Maker<'g> {
    pub fn new(graph: &'g Graph, diagnostics: &[Diagnostic]) -> Self {
        let mut habits: HashMap<_, IndexSet<&str>> = HashMap::default();
        for edge in graph.edges.iter().filter(|edge| !graph.nodes[edge.source].features.complete) {
            habits.entry(graph.type_name(edge.source)).or_default().insert(&edge.need.name);
        }
        Self { graph, habits, nameless: HashMap::default(), problems: Problems::new(diagnostics) }
    }

    pub fn card(&mut self, index: usize) -> Card {
        self.card_up_to(index, MOST_WIDTH)
    }

    /// A long name widens it to `widest`, and then takes more lines.
    pub fn card_up_to(&mut self, index: usize, widest: f64) -> Card {
        let graph = self.graph;
        let node = &self.graph.nodes[index];
        let reached = graph.incoming(index).filter_map(|edge| edge.capability.as_deref());
        let mut ports: Vec<_> = (reached.map(|name| (Side::Capability, name, PortState::Used)))
            .chain(graph.outgoing(index).iter().map(|edge| (Side::Requirement, &*edge.need.name, PortState::Used)))
            .chain(graph.unfilled(index).map(|name| (Side::Requirement, name.as_str(), PortState::Unfilled)))
            .collect();
        ports.dedup();
        let least_width = (text::width(node.name(), 14.0) + BESIDE_TEXT).clamp(LEAST_WIDTH, widest);
        let wiring = Wiring {
            type_name: graph.type_name(index),
            type_id: node.type_id,
            least_width: least_width.ceil() as u32,
            ports,
        };
        let habitual =
            |wiring: &Wiring<'_>| self.habits.get(wiring.type_name).into_iter().flatten().copied().take(12).collect();
        let card =
            self.nameless.entry(wiring).or_insert_with_key(|wiring| Card::nameless(graph, wiring, habitual(wiring)));
        let mut card =
            Card { name: node.name().as_str().into(), title: text::title(node.name(), index), ..card.clone() };
        self.problems.count(node.template.span(), &mut card);
        card
    }
}

impl Card {
    /// `habitual` names the requirements that other nodes of its type have.
    fn nameless(graph: &Graph, wiring: &Wiring<'_>, habitual: Vec<&str>) -> Self {
        let (types, &Wiring { type_name, type_id, .. }) = (&graph.types, wiring);
        let rules = types.sources.main().rules();
        let features = types.features(type_id);
        let mut capabilities = own_first(features.capabilities.keys().map(|name| name.as_str()).collect());
        let mut names: Vec<&str> = features.requirements.keys().map(|name| name.as_str()).collect();
        if !features.complete && rules.has_ports {
            // Before 2.0 every node type is meant to derive from the root, which has `dependency`.
            names.extend(habitual.into_iter().chain((!rules.has_paths).then_some("dependency")));
        }
        let mut requirements = own_first(names);
        if !features.complete || !rules.has_ports {
            requirements.insert(Handle::AnyRequirement, PortState::Free);
        }
        for &(side, name, state) in &wiring.ports {
            match side {
                Side::Capability => capabilities.insert(Handle::Port(name.into()), state),
                Side::Requirement if rules.has_ports => requirements.insert(Handle::Port(name.into()), state),
                Side::Requirement => requirements.insert(Handle::AnyRequirement, state),
            };
        }

        let short = if type_name.is_empty() { t!("no type") } else { catalog().display_name(Kind::Node, type_name) };
        let width = (text::width(short, 12.0) + BESIDE_TEXT).clamp(wiring.least_width.into(), MOST_WIDTH);
        let (mut top, hidden_top) = split(Side::Capability, capabilities, width, "");
        let (mut bottom, hidden_bottom) =
            split(Side::Requirement, requirements, width, if rules.has_ports { "other…" } else { "relationships" });
        let width = (width.max(row_width(&top) + 20.0).max(row_width(&bottom) + 20.0) / 4.0).ceil() * 4.0;
        let size = Point::new(width, HEIGHT);
        place(&mut top, size, 0.0);
        place(&mut bottom, size, 0.0);
        Self {
            type_name: type_name.into(),
            subtitle: text::shortened(short, 12.0, width - BESIDE_TEXT),
            type_is_known: type_id.is_some(),
            pills: [top, bottom].concat().into(),
            folded: [hidden_top, hidden_bottom].concat().into(),
            ..Self::new("", types.category(type_id, type_name), size)
        }
    }
}
