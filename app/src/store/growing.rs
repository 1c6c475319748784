//! Adding nodes: from the palette, at the end of a wire, and from the clipboard.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_core::internal::{Connect, HEIGHT, LEAST_WIDTH, Point, Rect, Selection};

use super::{Origin, Store};

/// A wire that was let go over the background.
#[derive(Clone, Debug, PartialEq)]
pub struct LooseEnd {
    pub source: String,
    pub requirement: String,
    pub at: Point,
}

impl Store {
    /// Adds a node with its corner at `at`, or else where there is room in view.
    pub fn add_node(self, type_name: &str, at: Option<Point>) {
        self.add_wired(type_name, at, |_| None);
    }

    /// The same for a type that was dropped at `point`. On a node that can host it, it is hosted there.
    pub fn drop_type(self, type_name: &str, point: Point) {
        let scene = self.scene.get_untracked();
        let Some(card) = scene.cards_in(Rect::between(point, point)).first().map(|index| &scene.cards[*index]) else {
            return self.add_node(type_name, Some(point - Point::new(LEAST_WIDTH, HEIGHT) * 0.5));
        };
        let requirement = self.peek(|project| project.assistant().hosting(type_name, &card.name)).flatten();
        let above = scene.free_spot(card.rect.center() - Point::new(0.0, HEIGHT + 96.0));
        self.add_wired(type_name, Some(above), |name| {
            Some(Connect {
                source: name.into(),
                requirement: requirement?,
                target: card.name.clone(),
                ..Connect::default()
            })
        });
    }

    pub fn add_target(self, type_name: &str, LooseEnd { source, requirement, at }: LooseEnd) {
        let corner = self.scene.get_untracked().free_spot(at + Point::new(0.0, HEIGHT / 2.0));
        self.add_wired(type_name, Some(corner), |name| {
            Some(Connect { source, requirement, target: name.into(), ..Connect::default() })
        });
    }

    /// The node and its wire undo as one, unless something must be asked about the wire.
    fn add_wired(self, type_name: &str, at: Option<Point>, wire: impl FnOnce(&str) -> Option<Connect>) {
        self.settle();
        let Some(name) = self.peek(|project| project.assistant().name_for(type_name)) else { return };
        let at = at.unwrap_or_else(|| self.scene.get_untracked().free_spot(self.view.area_untracked().center()));
        let add = Op::AddNode { name: name.clone(), type_name: type_name.into() };
        let added = self.apply(Origin::Canvas, vec![add], vec![(name.clone(), at)]);
        let wire = wire(&name).filter(|_| added.is_ok());
        self.report("The node was not added", added);
        self.select(Selection::node(&name));
        self.view.include(&name);
        if let Some(wire) = wire {
            let before = self.peek(|project| project.revision());
            self.wire(wire);
            if self.peek(|project| project.revision()) != before {
                self.write(|open| open.project.join_last_steps());
            }
        }
    }

    /// The selected nodes as YAML, if there are any.
    pub fn copied(self) -> Option<String> {
        let nodes = Some(self.selection.get_untracked().nodes).filter(|nodes| !nodes.is_empty())?;
        self.peek(|project| project.assistant().copy(&nodes))
    }

    pub fn duplicate(self) {
        self.copied().into_iter().for_each(|yaml| _ = self.paste_nodes(&yaml));
    }

    /// Whether the text is node templates. Copies stand as their originals do, to the right of everything.
    pub fn paste_nodes(self, yaml: &str) -> bool {
        self.settle();
        let Some(names) = self.peek(|project| project.assistant().pasted_names(yaml)).flatten() else { return false };
        let scene = self.scene.get_untracked();
        let originals = || names.iter().filter_map(|(old, new)| Some((scene.card(old)?.rect, new)));
        let all = Rect::holding(originals().map(|(rect, _)| rect)).unwrap_or_default();
        let row = Rect { x: all.x, width: scene.bounds().unwrap_or_default().right() - all.x, ..all }.grown(0.0, 30.0);
        let right =
            scene.cards_in(row).into_iter().map(|index| scene.cards[index].rect.right()).fold(all.right(), f64::max);
        let places =
            originals().map(|(rect, new)| (new.clone(), rect.corner() + Point::new(right + 56.0 - all.x, 0.0)));
        let pasted = self.apply(Origin::Canvas, vec![Op::PasteNodes { yaml: yaml.into() }], places.collect());
        if pasted.is_ok() {
            names.iter().for_each(|(_, new)| self.view.include(new));
            self.select(Selection { nodes: names.into_iter().map(|(_, new)| new).collect(), edges: Vec::new() });
        }
        self.report("Nothing was pasted", pasted);
        true
    }
}
