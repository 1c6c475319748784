//! Adding nodes: from the palette, at the end of a wire, and from the clipboard.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_core::internal::{Connect, HEIGHT, Handle, LEAST_WIDTH, Point, Rect, Selection};

use super::{Choice, Dialog, Origin, Store, type_choices};
use crate::viewport::LooseEnd;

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

    /// The same as `add_node`, for the keyboard.
    pub fn add_and_focus(self, type_name: &str, at: Option<Point>) {
        self.shows_types.set(false);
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

    /// The node and its wire undo as one.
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
            } else if let Some(Dialog::Wire { wire, .. }) = self.dialog.get_untracked() {
                self.dialog.set(Some(Dialog::Wire { wire, has_new_end: true }));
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
            self.select(Selection::nodes(names.into_iter().map(|(_, new)| new).collect()));
        }
        self.report("Nothing was pasted", pasted);
        true
    }
}
