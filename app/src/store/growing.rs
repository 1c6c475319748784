//! Adding nodes: from the palette, and at the end of a wire.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_core::internal::{Connect, HEIGHT, Handle, LEAST_WIDTH, Point, Rect, Selection};

use super::{Choice, Dialog, Origin, Store, type_choices};
use crate::signals::refresh;
use crate::viewport::LooseEnd;

impl Store {
    /// Adds a node with its corner at `at`, or else where there is room in view.
    pub fn add_node(self, type_name: &str, at: Option<Point>) {
        self.add_wired(type_name, at, |_| None);
    }

    /// The card at a point of the drawing.
    pub fn node_at(self, point: Point) -> Option<String> {
        let scene = self.scene.get_untracked();
        scene.cards_in(Rect::between(point, point)).first().map(|index| scene.cards[*index].name.clone())
    }

    /// Adds a node of a type that was dropped at `point`. On a node it is hosted there, or else it says why not.
    pub fn drop_type(self, type_name: &str, point: Point) {
        self.settle();
        let scene = self.scene.get_untracked();
        let Some(host) = self.node_at(point).and_then(|name| scene.card(&name)) else {
            return self.add_node(type_name, Some(point - Point::new(LEAST_WIDTH, HEIGHT) * 0.5));
        };
        let Some(wire) = self.peek(|project| project.assistant().hosting(type_name, &host.name)) else { return };
        let above = scene.free_spot(host.rect.center() - Point::new(0.0, HEIGHT + 96.0));
        if let (Some(name), Err(reason)) = (self.add_wired(type_name, Some(above), |_| wire.clone().ok()), &wire) {
            self.complain(format!("`{name}` was added, but `{}` cannot host it", host.name), reason);
        }
    }

    /// The same as `add_node`, for the keyboard.
    pub fn add_and_focus(self, type_name: &str, at: Option<Point>) {
        self.add_node(type_name, at);
        self.selection.get_untracked().nodes.first().into_iter().for_each(|node| self.go_to_node(node));
    }

    fn new_targets(self, end: &LooseEnd, search: &str) -> Vec<Choice> {
        let (types, end) =
            (self.peek(|project| project.assistant().types_for(&end.source, &end.requirement)), end.clone());
        type_choices(types.unwrap_or_default(), search, move |store, name| store.add_target(name, end.clone()))
    }

    /// Offers the types that fit a wire that was let go over the background.
    pub fn choose_new_target(self, end: LooseEnd) {
        let at = self.view.camera.get_untracked().screen(end.at) + self.view.client_rect().corner();
        let title =
            format!("New node for `{}`", if end.requirement.is_empty() { &end.source } else { &end.requirement });
        self.choose(title, Some(at), move |store, search| store.new_targets(&end, search));
    }

    /// Wiring without a pointer: offers the nodes that fit, and then the types.
    pub fn choose_target(self, source: String, requirement: String, index: Option<usize>, at: Option<Point>) {
        let handle = if requirement.is_empty() { Handle::AnyRequirement } else { Handle::Port(requirement.clone()) };
        let (offers, scene) =
            (self.peek(|project| project.assistant().offers(&source, &handle, index)), self.scene.get_untracked());
        let offers = match offers {
            Some(Err(refusal)) => return self.complain("No wire can start here", refusal.reason),
            offers => offers.and_then(Result::ok).unwrap_or_default(),
        };
        let under =
            scene.card(&source).map(|card| card.rect.center() + Point::new(0.0, HEIGHT + 60.0)).unwrap_or_default();
        let title = if requirement.is_empty() {
            format!("Connect `{source}` to")
        } else {
            format!("Connect `{requirement}` of `{source}` to")
        };
        let end = LooseEnd { source, requirement, index, at: under };
        self.choose(title, at, move |store, search| {
            let existing = scene.cards.iter().zip(&offers).filter(|(_, offer)| offer.is_ok()).map(|(card, _)| {
                let wire = Connect {
                    source: end.source.clone(),
                    requirement: end.requirement.clone(),
                    target: card.name.clone(),
                    index,
                    ..Connect::default()
                };
                let connect = move |store: Store| {
                    store.wire(wire.clone());
                    store.view.focus_card(&wire.source);
                };
                Choice::new(&card.name, &card.subtitle, connect).of(card.category)
            });
            let new = store
                .new_targets(&end, search)
                .into_iter()
                .map(|choice| Choice { label: format!("New {}", choice.label), ..choice });
            existing.filter(|choice| choice.matches(search)).chain(new).collect()
        });
    }

    fn add_target(self, type_name: &str, LooseEnd { source, requirement, index, at }: LooseEnd) {
        let corner = self.scene.get_untracked().free_spot(at + Point::new(0.0, HEIGHT / 2.0));
        self.add_wired(type_name, Some(corner), |name| {
            Some(Connect { source, requirement, index, target: name.into(), ..Connect::default() })
        });
    }

    /// The node and its wire undo as one. Returns the node's name, if it was added.
    fn add_wired(
        self,
        type_name: &str,
        at: Option<Point>,
        wire: impl FnOnce(&str) -> Option<Connect>,
    ) -> Option<String> {
        self.settle();
        let name = self.peek(|project| project.assistant().name_for(type_name))?;
        let at = at.unwrap_or_else(|| self.scene.get_untracked().free_spot(self.view.area_untracked().center()));
        let add = Op::AddNode { name: name.clone(), type_name: type_name.into() };
        let added = self.apply(Origin::Canvas, vec![add], vec![(name.clone(), at)]);
        self.report("The node was not added", added.clone());
        added.ok()?;
        refresh(self.shows_types, false);
        self.select(Selection::node(&name));
        self.view.include(&name);
        if let Some(wire) = wire(&name) {
            let before = self.peek(|project| project.revision());
            self.wire(wire);
            if self.peek(|project| project.revision()) != before {
                self.write(|open| open.project.join_last_steps());
            } else if let Some(Dialog::Wire { wire, .. }) = self.dialog.get_untracked() {
                self.dialog.set(Some(Dialog::Wire { wire, has_new_end: true }));
            }
        }
        Some(name)
    }
}
