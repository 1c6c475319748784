//! Adding nodes: from the palette, and at the end of a wire.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::placement;
use tosca_ide::operations::Connect;
use tosca_ide::selection::Selection;
use tosca_ide::{add_nodes, palette, summary};

use super::{edits, folds, navigation, offered_types, questions, steps, wires};
use crate::protocol::Origin;
use crate::state::{App, Choice, Dialog};
use crate::viewport::LooseEnd;

/// Adds a node with its corner at `at`, or else where there is room in view.
pub fn add_node(app: App, type_name: &str, at: Option<Point>) {
    add_wired(app, type_name, at, |_| None);
}

/// The node at a point of the drawing. A stack is none.
pub fn node_at(app: App, point: Point) -> Option<String> {
    let scene = app.display.scene.get_untracked();
    let card = &scene.cards[*scene.cards_in(Rect::between(point, point)).first()?];
    card.alike.is_empty().then(|| card.name.clone())
}

/// The wire that would host a new node of this type, or why there is none.
pub fn hosting(app: App, type_name: &str, host: &str) -> Option<Result<Connect, String>> {
    offered_types::with_type(app, type_name, |topology| add_nodes::hosting(topology, type_name, host))
}

/// Adds a node of a type that was dropped at `point`. On a node it is hosted there, or else it says why not.
pub fn drop_type(app: App, type_name: &str, point: Point) {
    edits::settle(app);
    let scene = app.display.scene.get_untracked();
    let Some(host) = node_at(app, point).and_then(|name| scene.card(&name)) else {
        return add_node(app, type_name, Some(placement::centred_on(point)));
    };
    let Some(wire) = hosting(app, type_name, &host.name) else {
        return;
    };
    let above = placement::above(&scene, host.rect);
    if let (Some(name), Err(reason)) = (add_wired(app, type_name, Some(above), |_| wire.clone().ok()), &wire) {
        app.dialogs
            .complain(t!(app, "`{name}` was added, but `{host}` cannot host it", name, host = host.name), reason);
    }
}

/// The same as `add_node`, for the keyboard.
pub fn add_and_focus(app: App, type_name: &str, at: Option<Point>) {
    add_node(app, type_name, at);
    app.selection.get_untracked().nodes.first().into_iter().for_each(|node| navigation::go_to_node(app, node));
}

fn new_targets(app: App, end: &LooseEnd, search: &str) -> Vec<Choice> {
    let types = app.document.peek(|project| add_nodes::types_for(project.topology(), &end.source, &end.requirement));
    let end = end.clone();
    offered_types::choices(app, types.unwrap_or_default(), search, move |app, name| add_target(app, name, end.clone()))
}

/// Offers the types that fit a wire that was let go over the background.
pub(super) fn choose_new_target(app: App, end: LooseEnd, at: Point) {
    let title = t!(
        app,
        "New node for `{requirement}`",
        requirement = if end.requirement.is_empty() { &end.source } else { &end.requirement }
    );
    questions::choose(app, title, Some(at), move |app, search| new_targets(app, &end, search));
}

/// Offers the nodes that fit, and then the types.
pub(super) fn choose_target(app: App, source: String, requirement: String, index: Option<usize>, at: Option<Point>) {
    let named = Some(requirement.as_str()).filter(|name| !name.is_empty());
    let offers = match wires::offers(app, &source, named, index) {
        Ok(offers) => offers,
        Err(refusal) => return app.dialogs.complain(t!(app, "No wire can start here"), refusal.reason),
    };
    let mut fitting = app.document.peek(|project| summary::nodes(project.topology())).unwrap_or_default();
    fitting.retain(|node| offers.get(&node.name).is_some_and(Result::is_ok));
    let scene = app.display.scene.get_untracked();
    let under = scene.card(&source).map(|card| placement::loose_end(card.rect)).unwrap_or_default();
    let title = if requirement.is_empty() {
        t!(app, "Connect `{source}` to", source)
    } else {
        t!(app, "Connect `{requirement}` of `{source}` to", requirement, source)
    };
    let end = LooseEnd { source, requirement, index, at: under };
    questions::choose(app, title, at, move |app, search| {
        let existing = fitting.iter().map(|node| {
            let wire = Connect {
                source: end.source.clone(),
                requirement: end.requirement.clone(),
                target: node.name.clone(),
                index,
                ..Connect::default()
            };
            let connect = move |app: App| {
                wires::wire(app, wire.clone());
                app.viewport.focus_card(&wire.source);
            };
            Choice::new(&node.name, &node.type_label, connect).of(node.category)
        });
        let new = new_targets(app, &end, search)
            .into_iter()
            .map(|choice| Choice { label: t!(app, "New {noun}", noun = choice.label), ..choice });
        existing.filter(|choice| choice.matches(search)).chain(new).collect()
    });
}

fn add_target(app: App, type_name: &str, LooseEnd { source, requirement, index, at }: LooseEnd) {
    let corner = placement::at_wire_end(&app.display.scene.get_untracked(), at);
    add_wired(app, type_name, Some(corner), |name| {
        Some(Connect { source, requirement, index, target: name.into(), ..Connect::default() })
    });
}

/// The node and its wire undo as one. Returns the node's name, if it was added.
fn add_wired(
    app: App,
    type_name: &str,
    at: Option<Point>,
    wire: impl FnOnce(&str) -> Option<Connect>,
) -> Option<String> {
    edits::settle(app);
    let name = app.document.peek(|project| palette::name_for(project.topology(), type_name))?;
    let at = at.unwrap_or_else(|| app.display.scene.get_untracked().free_spot(app.viewport.area_untracked().center()));
    let add = Op::AddNode { name: name.clone(), type_name: type_name.into() };
    let ops = offered_types::importing(app, type_name).into_iter().chain([add]).collect();
    let added = edits::apply(app, Origin::Canvas, ops, vec![(name.clone(), at)]);
    app.dialogs.report(t!(app, "The node was not added"), added.clone());
    added.ok()?;
    app.display.uncover_canvas();
    app.panels.uncover();
    edits::select(app, Selection::node(&name));
    steps::point_out_workflows(app, &name);
    if let Some(wire) = wire(&name) {
        let before = app.document.peek(|project| project.history().revision());
        wires::wire(app, wire);
        if app.document.peek(|project| project.history().revision()) != before {
            app.document.write(|open| open.project.join_last_steps());
        } else if let Some(Dialog::Wire { wire, .. }) = app.dialogs.dialog.get_untracked() {
            app.dialogs.dialog.set(Some(Dialog::Wire { wire, has_new_end: true }));
        }
    }
    folds::uncover(app, &name);
    app.viewport.include(&name);
    Some(name)
}
