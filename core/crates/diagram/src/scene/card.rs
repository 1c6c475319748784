//! A node's card: capabilities along its top edge, requirements along its bottom edge.

use std::sync::Arc;

use tosca_analysis::dialect::{Category, catalog};
use tosca_analysis::graph::Graph;
use tosca_analysis::model::Kind;
use tosca_analysis::types::TypeId;
use tosca_syntax::hashed::{HashMap, IndexMap, IndexSet};

use super::text;
use crate::layout::{Point, Rect};

pub const HEIGHT: f64 = 76.0;
pub const LEAST_WIDTH: f64 = 220.0;
/// Only ports make a card wider.
const MOST_WIDTH: f64 = 300.0;
/// Where the name and type start, after the icon.
pub const TEXT_LEFT: f64 = 58.0;
/// Kept free for the badge.
const TEXT_RIGHT: f64 = 44.0;
const PILL_HEIGHT: f64 = 22.0;
const PILL_GAP: f64 = 6.0;
/// Ports in use that need more than this have their labels cut.
const WIDEST_ROW: f64 = 460.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Capability,
    Requirement,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Port(String),
    /// An outgoing port whose requirement or relationship is chosen when the wire is dropped.
    AnyRequirement,
    /// Shows or hides the ports that are folded away.
    Fold,
}

impl Handle {
    /// That of its requirement or capability, if it stands for one.
    pub fn name(&self) -> Option<&str> {
        if let Self::Port(name) = self { Some(name) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PortState {
    Free,
    Used,
    /// It is mandatory, and has too few targets.
    Unfilled,
}

/// A port as it is drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Pill {
    pub side: Side,
    pub handle: Handle,
    pub label: String,
    pub state: PortState,
    /// From the card's corner.
    pub rect: Rect,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub name: String,
    pub type_name: String,
    /// The name and the type, cut to fit.
    pub title: String,
    pub subtitle: String,
    pub category: Category,
    pub type_is_known: bool,
    pub rect: Rect,
    pub errors: usize,
    pub warnings: usize,
    /// The ports on its edges.
    pills: Arc<[Pill]>,
    /// Those that are shown only on demand, not yet placed.
    folded: Arc<[Pill]>,
}

/// Which of a card's folded ports to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unfolding {
    pub capabilities: bool,
    pub requirements: bool,
    /// Capabilities that a wire could reach.
    pub wanted: Vec<String>,
}

fn pill(side: Side, handle: Handle, label: &str, state: PortState, room: f64) -> Pill {
    let label = text::shortened(label, 11.5, room);
    let size = Point::new((text::width(&label, 11.5) + 20.0).ceil().max(30.0), PILL_HEIGHT);
    Pill { side, handle, label, state, rect: Rect::new(Point::default(), size) }
}

fn row_width(pills: &[Pill]) -> f64 {
    pills.iter().map(|pill| pill.rect.width + PILL_GAP).sum::<f64>() - PILL_GAP
}

/// Centres a row on a card. Row 0 lies on its edge, and the others outside that.
fn place(pills: &mut [Pill], width: f64, row: usize) {
    let mut x = ((width - row_width(pills)) / 2.0).round();
    for pill in pills {
        let outward = row as f64 * (PILL_HEIGHT + 4.0);
        pill.rect.x = x;
        pill.rect.y = if pill.side == Side::Capability { -outward } else { HEIGHT + outward } - PILL_HEIGHT / 2.0;
        x += pill.rect.width + PILL_GAP;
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
pub(super) struct Maker<'g> {
    graph: &'g Graph,
    /// What a node of an unknown type can need shows in what the others of that type have.
    habits: HashMap<&'g str, IndexSet<&'g str>>,
    nameless: HashMap<Wiring<'g>, Card>,
}

impl<'g> Maker<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        let mut habits: HashMap<_, IndexSet<&str>> = HashMap::default();
        for edge in graph.edges.iter().filter(|edge| !graph.nodes[edge.source].features.complete) {
            habits.entry(graph.type_name(edge.source)).or_default().insert(&edge.need.name);
        }
        Self { graph, habits, nameless: HashMap::default() }
    }

    pub fn card(&mut self, index: usize) -> Card {
        let graph = self.graph;
        let node = &self.graph.nodes[index];
        let reached = graph.incoming(index).filter_map(|edge| edge.capability.as_deref());
        let unfilled = node.features.requirements.keys().filter(|name| graph.shortfall(index, name) > 0);
        let mut ports: Vec<_> = (reached.map(|name| (Side::Capability, name, PortState::Used)))
            .chain(graph.outgoing(index).iter().map(|edge| (Side::Requirement, &*edge.need.name, PortState::Used)))
            .chain(unfilled.map(|name| (Side::Requirement, name.as_str(), PortState::Unfilled)))
            .collect();
        ports.dedup();
        let least_width = (text::width(node.name(), 14.0) + TEXT_LEFT + TEXT_RIGHT).clamp(LEAST_WIDTH, MOST_WIDTH);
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
        let title = text::shortened(node.name(), 14.0, card.rect.width - TEXT_LEFT - TEXT_RIGHT);
        Card { name: node.name().to_string(), title, ..card.clone() }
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

        let short = if type_name.is_empty() { "no type" } else { catalog().display_name(Kind::Node, type_name) };
        let width = (text::width(short, 12.0) + TEXT_LEFT + TEXT_RIGHT).clamp(wiring.least_width.into(), MOST_WIDTH);
        let (mut top, hidden_top) = split(Side::Capability, capabilities, width, "");
        let (mut bottom, hidden_bottom) =
            split(Side::Requirement, requirements, width, if rules.has_ports { "other…" } else { "relationships" });
        let width = (width.max(row_width(&top) + 20.0).max(row_width(&bottom) + 20.0) / 4.0).ceil() * 4.0;
        place(&mut top, width, 0);
        place(&mut bottom, width, 0);
        Self {
            name: String::new(),
            type_name: type_name.into(),
            title: String::new(),
            subtitle: text::shortened(short, 12.0, width - TEXT_LEFT - TEXT_RIGHT),
            category: types.category(type_id, type_name),
            type_is_known: type_id.is_some(),
            rect: Rect::new(Point::default(), Point::new(width, HEIGHT)),
            errors: 0,
            warnings: 0,
            pills: [top, bottom].concat().into(),
            folded: [hidden_top, hidden_bottom].concat().into(),
        }
    }

    /// The ports to draw. Unfolding adds rows outside the card, and moves no port that was there.
    pub fn pills(&self, unfolding: &Unfolding) -> Vec<Pill> {
        let mut pills = self.pills.to_vec();
        for (side, all) in [(Side::Capability, unfolding.capabilities), (Side::Requirement, unfolding.requirements)] {
            let is_wanted = |pill: &Pill| {
                side == Side::Capability
                    && matches!(&pill.handle, Handle::Port(name) if unfolding.wanted.contains(name))
            };
            let mut rest: Vec<_> =
                self.folded.iter().filter(|pill| pill.side == side && (all || is_wanted(pill))).cloned().collect();
            if let Some(fold) = pills.iter_mut().find(|pill| all && pill.side == side && pill.handle == Handle::Fold) {
                fold.label = "−".into();
            }
            let mut row = 0;
            while !rest.is_empty() {
                row += 1;
                let count = (1..=rest.len())
                    .take_while(|&count| row_width(&rest[..count]) <= self.rect.width + 48.0)
                    .last()
                    .unwrap_or(1);
                place(&mut rest[..count], self.rect.width, row);
                pills.extend(rest.drain(..count));
            }
        }
        pills
    }

    /// Where an edge meets this port. One that reaches no capability meets the card itself.
    pub(super) fn anchor(&self, side: Side, port: Option<&str>) -> Point {
        let is_it = |pill: &&Pill| match &pill.handle {
            Handle::Port(name) => port == Some(name),
            Handle::AnyRequirement => port.is_none(),
            Handle::Fold => false,
        };
        let on_side = || self.pills.iter().filter(|pill| pill.side == side);
        let offset = match on_side().find(is_it) {
            Some(pill) => Point::new(
                pill.rect.center().x,
                if side == Side::Capability { pill.rect.y } else { pill.rect.bottom() },
            ),
            None => {
                Point::new(on_side().next().map_or(self.rect.width / 2.0, |first| (first.rect.x - 12.0).max(6.0)), 0.0)
            }
        };
        self.rect.corner() + offset
    }

    /// The part that moves the node when it is dragged: all of it but the ports.
    pub fn header(&self) -> Rect {
        self.rect.grown(0.0, -PILL_HEIGHT / 2.0 - 3.0)
    }
}
