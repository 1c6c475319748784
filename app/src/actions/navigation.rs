//! Going to a node, a tab or a place in the text.

use leptos::prelude::*;
use tosca_analysis::model::{Item, Part};
use tosca_core::Project;
use tosca_core::report::Place;
use tosca_diagram::views::View;
use tosca_ide::selection::{self, Selection};

use super::{edits, folds, view_options};
use crate::state::{App, Panel, Tab};

/// Goes to a view, or from it back to the topology.
pub fn toggle_view(app: App, view: View) {
    let is_there = app.display.filter.with_untracked(|filter| filter.view == view && filter.workflow.is_none())
        && !untrack(|| app.display.covers_canvas());
    view_options::show_view(app, if is_there { View::Topology } else { view });
}

/// Opens the inspector, wherever it has been put away.
fn show_inspector(app: App) {
    app.panels.set_open(Panel::Right, true);
    app.settings.preferences.maybe_update(|preferences| std::mem::take(&mut preferences.yaml_beside));
}

pub fn rename(app: App) {
    show_inspector(app);
    app.viewport.focus_later(".node-name");
}

/// Shows these nodes with all their ports, which only the topology's own view has.
pub fn reveal(app: App, nodes: &[String]) {
    let filter = app.display.filter.get_untracked();
    app.display.uncover_canvas();
    if filter.workflow.is_some() || filter.view == View::Overview {
        view_options::change_view(app, if filter.view == View::Overview { View::Topology } else { filter.view });
    }
    nodes
        .iter()
        .filter(|node| app.document.peek(|project| project.topology().graph.find(node)).flatten().is_some())
        .for_each(|node| folds::uncover(app, node));
    app.viewport.reveal(nodes);
}

/// Selects those of the names that are nodes, and pans to them. It leaves the focus where it is.
pub fn select_nodes(app: App, mut nodes: Vec<String>) {
    edits::settle(app);
    nodes.retain(|node| app.document.peek(|project| project.topology().graph.find(node)).flatten().is_some());
    edits::select(app, Selection::nodes(nodes.clone()));
    nodes.iter().for_each(|node| app.viewport.include_by_panning(node));
}

pub fn go_to_item(app: App, item: Item) {
    app.display.uncover_canvas();
    edits::select(app, Selection::item(item.clone()));
    match &item {
        Item::Part(Part::Node, name) | Item::Step(_, name) => {
            folds::uncover(app, name);
            app.viewport.bring_into_view(name);
        }
        _ => show_inspector(app),
    }
}

pub fn show_problems(app: App) {
    show_tab(app, Tab::Problems);
    app.viewport.focus_later(".problems .summary");
}

pub fn go_to_node(app: App, node: &str) {
    select_and_show(app, node);
    app.viewport.focus_card(node);
}

pub fn select_and_show(app: App, node: &str) {
    go_to_item(app, Item::node(node));
}

pub fn show_tab(app: App, tab: Tab) {
    app.display.tab.set(tab);
    app.panels.set_open(Panel::Right, true);
}

/// Shows a place in the YAML pane, and on the canvas the node that is written there.
pub fn go_to(app: App, place: Place) {
    edits::settle(app);
    let at = |project: &Project| {
        selection::selection_at(
            project.current()?,
            &place.file,
            project.source(&place.file)?.lines().editor_position(place.range.start),
        )
    };
    if let Some(selection) = app.document.peek(at).flatten() {
        let Selection { nodes, edges, .. } = selection.as_drawn();
        edits::select(app, selection);
        nodes.iter().chain(edges.iter().map(|edge| &edge.source)).for_each(|node| app.viewport.bring_into_view(node));
    }
    show_tab(app, Tab::Yaml);
    app.display.wanted_place.set(Some(place));
}
