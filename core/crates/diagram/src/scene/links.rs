//! The edges of a scene: their routes and labels. In a large scene, what an edit has not disturbed is kept.

use std::sync::Arc;

use tosca_analysis::dialect::{Category, Role, catalog};
use tosca_analysis::graph::{Edge, EdgeId, Graph, edge_label, edge_words};
use tosca_syntax::hashed::{HashMap, IndexMap, IndexSet};
use tosca_syntax::sorted;

use super::look::Line;
use super::{Card, Form, Handle, Scene, Side, text};
use crate::layout::{Arrow, Index, Point, Rect};
use crate::routing::{Route, Wire};

/// Up to this many edges are all routed anew when a card changes, so that their routes follow from the positions alone.
const MOST_ROUTED_ANEW: usize = 60;
/// Where along its route a label is tried.
const LABEL_PLACES: [f64; 11] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9];
/// How far a card's ports, its mark and the clearance around them reach beyond it.
const CARD_REACH: f64 = 36.0;

/// An edge between two cards, before it has a route.
#[derive(Clone, Debug, PartialEq)]
pub struct Connector {
    pub id: EdgeId,
    /// The other edges that it stands for.
    pub bundled: Vec<EdgeId>,
    /// Indexes into [`Scene::cards`].
    pub source: usize,
    pub target: usize,
    pub line: Line,
    /// The target does not fit.
    pub is_broken: bool,
    /// What kind of edge it is: "hosted on".
    pub kind: String,
    /// That kind is one of those that its line stands for everywhere.
    pub(crate) is_standard: bool,
    pub(crate) from: Option<Handle>,
    pub(crate) to: Option<Handle>,
    pub(crate) holds: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub connector: Connector,
    pub route: Arc<Route>,
    pub label: String,
    pub label_rect: Rect,
    /// False where the legend or a port says as much, or where it would cover a card or another label.
    pub shows_label: bool,
    wire: Wire,
}

impl std::ops::Deref for Link {
    type Target = Connector;

    fn deref(&self) -> &Connector {
        &self.connector
    }
}

impl Link {
    pub fn bounds(&self) -> Rect {
        Rect::holding([self.route.bounds, self.label_rect]).unwrap_or_default()
    }
}

impl Connector {
    /// One for each edge whose ends both have a card.
    pub(crate) fn of_edges<'g>(
        graph: &'g Graph,
        card_of: impl Fn(usize) -> Option<usize>,
        keep: impl Fn(&Edge) -> bool,
    ) -> Vec<Self> {
        let mut kinds = HashMap::default();
        // A port or a volume belongs with its machine, and not with its network.
        let binds = |ends: [usize; 2]| {
            let categories = ends.map(|node| graph.category(node));
            categories.contains(&Category::Compute)
                && categories.iter().any(|category| matches!(category, Category::Port | Category::Storage))
        };
        let connector = |edge: &'g Edge| {
            let need = &edge.need;
            let target = edge.target_node()?;
            let (kind, is_standard): &(String, bool) =
                kinds.entry((need.relationship_name.as_deref(), need.name.as_str())).or_insert_with(|| {
                    let is_standard =
                        need.relationship_name.as_ref().is_some_and(|name| catalog().role(name).is_some());
                    (edge_words(&edge_label(edge)).into(), is_standard)
                });
            Some(Self {
                source: card_of(edge.source)?,
                target: card_of(target)?,
                id: EdgeId::of(graph, edge)?,
                bundled: Vec::new(),
                line: Line::of(need.role),
                is_broken: edge.misfit.is_some(),
                kind: kind.clone(),
                is_standard: *is_standard,
                from: Some(if graph.rules().has_ports {
                    Handle::Port(need.name.as_str().into())
                } else {
                    Handle::AnyRequirement
                }),
                to: edge.capability.as_ref().map(|name| Handle::Port(name.as_str().into())),
                holds: need.role == Role::Hosts || binds([edge.source, target]),
            })
        };
        graph.edges.iter().filter(|edge| keep(edge)).filter_map(connector).collect()
    }

    /// Those of one look between the same two cards become one. Those inside a card are left out.
    pub(crate) fn bundled(connectors: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut bundles = IndexMap::<_, Self>::default();
        for connector in connectors
            .into_iter()
            .filter(|connector| connector.source != connector.target || connector.id.source == connector.id.target)
        {
            let key = (connector.source, connector.target, connector.line, connector.is_broken);
            match bundles.get_mut(&key) {
                Some(bundle) => {
                    if bundle.kind != connector.kind && !bundle.is_standard {
                        bundle.kind = if connector.is_standard { connector.kind } else { t!("several kinds").into() };
                        bundle.is_standard = connector.is_standard;
                    }
                    bundle.bundled.push(connector.id);
                }
                None => _ = bundles.insert(key, connector),
            }
        }
        bundles.into_values().collect()
    }

    pub fn ids(&self) -> impl Iterator<Item = &EdgeId> {
        [&self.id].into_iter().chain(&self.bundled)
    }

    pub(crate) fn arrow(&self) -> Arrow {
        Arrow { from: self.source, to: self.target, holds: self.holds }
    }
}

/// Puts the ports of each card in the order of the cards that they lead to, so that their edges need not cross.
pub(super) fn order_ports(cards: &mut [Arc<Card>], connectors: &[Connector]) {
    let mut ends = vec![Vec::new(); cards.len()];
    for connector in connectors {
        ends[connector.source].extend(
            connector.from.as_ref().map(|port| (Side::Requirement, port, cards[connector.target].rect.center().x)),
        );
        ends[connector.target].extend(
            connector.to.as_ref().map(|port| (Side::Capability, port, cards[connector.source].rect.center().x)),
        );
    }
    for (card, ends) in cards.iter_mut().zip(ends).filter(|(card, ends)| card.form == Form::Full && ends.len() > 1) {
        for side in [Side::Capability, Side::Requirement] {
            if ends.iter().filter(|end| end.0 == side).count() < 2 {
                continue;
            }
            let mean = |handle: &Handle| {
                let xs = || ends.iter().filter(|end| end.0 == side && end.1 == handle).map(|end| end.2);
                xs().next().map(|_| xs().sum::<f64>() / xs().count() as f64)
            };
            if let Some(ordered) = card.with_ports_in_order(side, mean) {
                *card = Arc::new(ordered);
            }
        }
    }
}

impl Scene {
    /// Where a card has come, gone, moved or changed its size since `before`.
    fn disturbed(&self, before: &Scene) -> Index {
        let only_in = |one: &Scene, other: &Scene| -> Vec<Rect> {
            let stays = |index: usize, card: &Card| {
                let same = other.cards.get(index).filter(|same| same.name == card.name);
                same.or_else(|| other.card(&card.name)).is_some_and(|same| same.rect == card.rect)
            };
            let moved = one.cards.iter().enumerate().filter(|(index, card)| !stays(*index, card));
            moved.map(|(_, card)| card.rect.grown(CARD_REACH, CARD_REACH)).collect()
        };
        Index::new([only_in(self, before), only_in(before, self)].concat())
    }

    /// The kinds of edge that go by each line, and whether each is a standard one.
    fn kinds<'t>(connectors: impl Iterator<Item = &'t Connector>) -> IndexMap<Line, IndexSet<(&'t str, bool)>> {
        let mut kinds = IndexMap::<_, IndexSet<_>>::default();
        for connector in connectors {
            kinds.entry(connector.line).or_default().insert((connector.kind.as_str(), connector.is_standard));
        }
        kinds
    }

    /// Each line that is drawn, with what it stands for where no label says more.
    pub fn legend(&self) -> Vec<(Line, String)> {
        let entry = |(line, kinds): (Line, IndexSet<(&str, bool)>)| {
            let named: IndexSet<_> = kinds
                .iter()
                .filter(|(_, is_standard)| *is_standard || kinds.len() == 1)
                .map(|(kind, _)| *kind)
                .collect();
            let more = if named.len() > 2 { ", …" } else { "" };
            let words = match (Vec::from_iter(named.into_iter().take(2)).join(", ") + more, line) {
                (words, _) if !words.is_empty() => words,
                (_, Line::Other) => t!("as its port or label says").into(),
                (_, line) => format!("{line:?}").to_lowercase(),
            };
            (line, text::shortened(&words, 11.5, 220.0))
        };
        let mut entries: Vec<_> =
            Self::kinds(self.links.iter().map(|link| &link.connector)).into_iter().map(entry).collect();
        sorted::sort(&mut entries);
        entries
    }

    pub(super) fn link_up(&self, connectors: Vec<Connector>, before: &Scene) -> Vec<Arc<Link>> {
        let wire = |connector: &Connector| Wire {
            from: self.cards[connector.source].port(Side::Requirement, connector.from.as_ref()),
            to: self.cards[connector.target].port(Side::Capability, connector.to.as_ref()),
            look: 2 * connector.line as u8 + u8::from(connector.is_broken),
        };
        let wires: Vec<_> = connectors.iter().map(wire).collect();
        let disturbed = self.disturbed(before);
        let is_same = disturbed.all().next().is_none() && wires.iter().eq(before.links.iter().map(|link| &link.wire));
        let reusable = before.links.iter().rev().filter(|_| !is_same && wires.len() > MOST_ROUTED_ANEW);
        let mut by_wire: HashMap<_, _> = reusable.map(|link| (link.wire.key(), link)).collect();
        let router = self.router();
        let old: Vec<_> = match is_same {
            true => before.links.iter().map(Some).collect(),
            false => wires.iter().map(|wire| by_wire.remove(&wire.key())).collect(),
        };
        let is_clear = |link: &&Arc<Link>| disturbed.is_free(link.route.bounds) || router.is_clear(&link.route);
        let routes =
            router.route(&wires, old.iter().map(|old| old.filter(is_clear).map(|link| link.route.clone())).collect());

        let is_only_kind: HashMap<_, _> =
            Self::kinds(connectors.iter()).into_iter().map(|(line, kinds)| (line, kinds.len() == 1)).collect();
        // Edges of one kind that end at one port need only one label between them. It is the last one's.
        let mut speakers = HashMap::default();
        for (index, (connector, wire)) in
            connectors.iter().zip(&wires).enumerate().filter(|(_, (connector, _))| !connector.is_standard)
        {
            let speaker = speakers.entry((wire.key().1, wire.look)).or_insert(Some(index));
            *speaker = speaker
                .filter(|other| connectors[*other].kind == connector.kind && connector.to.is_some())
                .map(|_| index);
        }
        let mut links = Vec::with_capacity(connectors.len());
        let mut wanting_room = Vec::new();
        for (((connector, wire), route), old) in connectors.into_iter().zip(wires).zip(routes).zip(old) {
            let is_on_port = self.cards[connector.source].form == Form::Full
                && connector.from.as_ref().and_then(Handle::name) == Some(&connector.kind);
            let is_said = speakers
                .get(&(wire.key().1, wire.look))
                .copied()
                .flatten()
                .is_some_and(|speaker| speaker != links.len());
            let says_more = !connector.is_standard && !is_on_port && !is_only_kind[&connector.line] && !is_said;
            let kind = || text::shortened(&connector.kind, 11.0, 170.0);
            let label = match (1 + connector.bundled.len(), says_more) {
                (1, _) => kind(),
                (count, true) => format!("{} × {count}", kind()),
                (count, false) => format!("× {count}"),
            };
            let is_wanted = says_more || !connector.bundled.is_empty();
            let is_still = |link: &&Arc<Link>| {
                link.label == label
                    && Arc::ptr_eq(&link.route, &route)
                    && (is_wanted == link.shows_label)
                    && disturbed.is_free(link.label_rect)
            };
            let old = old.filter(is_still);
            wanting_room.extend((is_wanted && old.is_none()).then_some(links.len()));
            links.push(old.filter(|link| link.connector == connector).cloned().unwrap_or_else(|| {
                let label_rect = old.map_or_else(|| label_at(&route, &label, 0.5), |link| link.label_rect);
                Arc::new(Link { connector, route, label, label_rect, shows_label: is_wanted && old.is_some(), wire })
            }));
        }
        self.place_labels(&mut links, &wanting_room);
        links
    }

    /// Finds room for the labels of the `fresh` links, clear of the cards, their marks, and one another.
    fn place_labels(&self, links: &mut [Arc<Link>], fresh: &[usize]) {
        let mut taken = Labels::default();
        links.iter().filter(|link| link.shows_label && !fresh.is_empty()).for_each(|link| taken.add(link.label_rect));
        self.frames.iter().for_each(|frame| taken.add(frame.heading()));
        let is_clear = |label: Rect| {
            let mut near = self.card_index.within(label.grown(0.0, CARD_REACH));
            near.all(|(_, card)| !card.grown(2.0, self.overhang + 1.0).overlaps(label))
        };
        for &index in fresh {
            // On a stretch that it shares with others, it could be theirs.
            let others: Vec<_> = match links.len() <= 4 * MOST_ROUTED_ANEW {
                true => links
                    .iter()
                    .map(|link| link.route.clone())
                    .filter(|route| route.bounds.grown(1.0, 1.0).overlaps(links[index].route.bounds))
                    .collect(),
                false => Vec::new(),
            };
            let link = Arc::make_mut(&mut links[index]);
            let places = LABEL_PLACES.into_iter().map(|part| label_at(&link.route, &link.label, part));
            let free = places.filter(|rect| is_clear(*rect) && taken.is_free(*rect));
            if let Some(rect) = free.min_by_key(|rect| others.iter().filter(|route| route.enters(*rect)).count()) {
                taken.add(rect);
                (link.label_rect, link.shows_label) = (rect, true);
            }
        }
    }
}

/// The labels so far, by the cells of a grid. Adding one by one to an [`Index`] takes several times as long.
#[derive(Default)]
struct Labels(HashMap<(i32, i32), Vec<Rect>>);

impl Labels {
    fn cells(rect: Rect) -> impl Iterator<Item = (i32, i32)> {
        let span = |from: f64, to: f64| (from / 256.0).floor() as i32..=(to / 256.0).floor() as i32;
        span(rect.x, rect.right()).flat_map(move |x| span(rect.y, rect.bottom()).map(move |y| (x, y)))
    }

    fn add(&mut self, rect: Rect) {
        Self::cells(rect).for_each(|cell| self.0.entry(cell).or_default().push(rect));
    }

    fn is_free(&self, rect: Rect) -> bool {
        !Self::cells(rect).filter_map(|cell| self.0.get(&cell)).flatten().any(|other| other.overlaps(rect))
    }
}

fn label_at(route: &Route, label: &str, part: f64) -> Rect {
    Rect::around(route.along(part), Point::new(text::width(label, 11.0) + 8.0, 16.0))
}
