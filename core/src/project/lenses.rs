//! Other ways to look at the same topology. None changes the text or the stored positions.

use std::sync::Arc;

use serde::Deserialize;

use super::Project;
use crate::assist::{Changed, Difference};
use crate::hashed::{HashMap, HashSet, IndexMap};
use crate::layout::{self, Index, Point, Rect, Route};
use crate::model::{Item, Part};
use crate::scene::{EdgeId, Scene, edge_label, text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lens {
    /// Guests are drawn inside a frame with their host, in place of a wire.
    pub is_nested: bool,
    /// The labels of the relationships that are left out.
    pub hidden: Vec<String>,
}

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

impl Tone {
    /// Its class in the page's styles.
    pub fn as_str(self) -> &'static str {
        ["good", "warning", "error", "accent"][self as usize]
    }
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
    pub nodes: Vec<String>,
}

impl From<Difference> for Mark {
    fn from(difference: Difference) -> Self {
        let (sign, tone) = [("+", Tone::Good), ("−", Tone::Error), ("~", Tone::Warning)][difference as usize];
        Self { label: format!("{sign} {}", difference.as_str()), tone }
    }
}

#[doc(hidden)]
impl Project {
    pub fn scene_through(&self, lens: &Lens) -> Arc<Scene> {
        let (graph, plain) = (&self.drawn.graph, self.scene());
        let scene =
            if lens.is_nested { Arc::new(Scene::nested(graph, self.found_in(&self.drawn), &plain)) } else { plain };
        if lens.hidden.is_empty() {
            return scene;
        }
        Arc::new(scene.filtered(|id| id.find(graph).is_some_and(|edge| !lens.hidden.contains(&edge_label(edge)))))
    }

    /// The label of each relationship that is drawn, and how many edges have it.
    pub fn relationship_counts(&self) -> Vec<(String, usize)> {
        let (mut kinds, mut counts) = (IndexMap::default(), IndexMap::default());
        for edge in self.drawn.graph.edges.iter().filter(|edge| edge.target_node().is_some()) {
            kinds.entry((&edge.need.relationship_name, &edge.need.name)).or_insert((edge, 0)).1 += 1;
        }
        for (edge, count) in kinds.into_values() {
            *counts.entry(edge_label(edge)).or_default() += count;
        }
        counts.into_iter().collect()
    }

    pub fn coverings(&self) -> Vec<Covering> {
        let graph = &self.drawn.graph;
        let items = [Part::Group, Part::Policy]
            .into_iter()
            .flat_map(|part| graph.parts(part).map(move |name| Item::Part(part, name.to_string())));
        items
            .map(|item| Covering { nodes: graph.covered_by(&item).into_iter().map(String::from).collect(), item })
            .collect()
    }

    /// Marks all that needs this node, directly or not.
    pub fn dependents(&self, name: &str) -> Overlay {
        let (graph, Some(node)) = (&self.drawn.graph, self.drawn.graph.find(name)) else { return Overlay::default() };
        let direct: HashSet<_> = graph.incoming(node).map(|edge| edge.source).collect();
        let mark = |other: usize| {
            let (label, tone) = if other == node {
                ("this", Tone::Accent)
            } else if direct.contains(&other) {
                ("depends on it", Tone::Warning)
            } else {
                ("depends indirectly", Tone::Warning)
            };
            (graph.nodes[other].name().to_string(), Mark { label: label.into(), tone })
        };
        let reaching = graph.reaching(node, |_| true).into_iter().enumerate().filter(|(_, reaches)| *reaches);
        Overlay { marks: reaching.map(|(other, _)| mark(other)).collect(), dims_others: true, ..Overlay::default() }
    }

    pub fn wave_count(&self) -> usize {
        self.drawn.graph.waves().len()
    }

    /// Numbers the nodes by their wave of deployment: all of them, or those up to one wave.
    pub fn waves(&self, up_to: Option<usize>) -> Overlay {
        let graph = &self.drawn.graph;
        let never = graph
            .names()
            .filter(|_| up_to.is_none())
            .map(|name| (name.to_owned(), Mark { label: "waits on a cycle".into(), tone: Tone::Error }));
        let mut marks: HashMap<_, _> = never.collect();
        for (index, wave) in graph.waves().into_iter().enumerate().take(up_to.unwrap_or(usize::MAX)) {
            let mark = Mark {
                label: format!("wave {}", index + 1),
                tone: if up_to.is_some_and(|last| index + 1 < last) { Tone::Good } else { Tone::Accent },
            };
            marks.extend(wave.into_iter().map(|node| (graph.nodes[node].name().to_string(), mark.clone())));
        }
        Overlay { marks, dims_others: true, ..Overlay::default() }
    }

    /// Marks changes on a scene of this project. What `old` alone has is drawn where there is room.
    pub fn changes_on(&self, scene: &Scene, old: &Project, changes: &[Changed]) -> Overlay {
        let (mut overlay, old_scene) = (Overlay::default(), old.scene());
        let mut taken = Index::new(scene.cards.iter().map(|card| card.rect));
        for change in changes {
            match (&change.item, change.difference) {
                (Item::Part(Part::Node, name), Difference::Removed) if let Some(card) = old_scene.card(name) => {
                    let rect = Rect::new(layout::free_spot(&taken, card.rect), card.rect.size());
                    taken.add(rect);
                    overlay.ghosts.push((rect, card.title.clone(), Difference::Removed.into()));
                }
                (Item::Part(Part::Node, name), difference) => {
                    drop(overlay.marks.insert(name.clone(), difference.into()))
                }
                _ => {}
            }
        }
        for change in changes {
            let Item::Edge(source, _) = &change.item else { continue };
            let id = self.drawn.graph.edge_of(&change.item).and_then(|edge| EdgeId::of(&self.drawn.graph, edge));
            let link = id.and_then(|id| scene.link(&id));
            let mark = match (&change.old_target, change.difference) {
                (Some(was), Difference::Changed) => Mark { label: format!("~ moved from {was}"), tone: Tone::Warning },
                (_, difference) => difference.into(),
            };
            let former = || {
                let (from, to) = (scene.card(source)?.rect, scene.card(change.old_target.as_ref()?)?.rect);
                Some(Route::curve(Point::new(from.center().x, from.bottom()), Point::new(to.center().x, to.y)))
            };
            let route = match change.difference {
                Difference::Removed => former(),
                _ => link.map(|link| Route::clone(&link.route)),
            };
            match route {
                Some(route) => {
                    let place = room_for(&mark, &route, &taken);
                    taken.add(place);
                    overlay.wires.push((route, place.center(), mark));
                }
                // A frame may stand for the wire.
                None => _ = overlay.marks.entry(source.clone()).or_insert(mark),
            }
        }
        overlay
    }
}

/// Where on a wire its mark is clear of the cards and their ports, or else near its start.
fn room_for(mark: &Mark, route: &Route, taken: &Index) -> Rect {
    // Marks are drawn larger when zoomed out.
    let size = Point::new(text::width(&mark.label, 11.5) + 16.0, 19.0) * 1.3;
    let [first, rest @ ..] =
        [0.15, 0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1].map(|part| Rect::around(route.along(part), size));
    rest.into_iter().find(|place| taken.is_free(place.grown(0.0, 16.0))).unwrap_or(first)
}
