//! What the inspector shows of several things, or of wires between steps: a way to each of them.

use leptos::prelude::*;
use tosca_analysis::graph::EdgeId;
use tosca_analysis::model::Item;
use tosca_ide::selection::Selection;

use super::{MOST_LISTED, delete_button};
use crate::actions::{edits, navigation, view_options};
use crate::commands;
use crate::state::{App, Command};

pub fn several(app: App) -> AnyView {
    let heading = move || {
        let selection = app.selection.read();
        let counts = [
            (selection.nodes.len(), plural!(app, selection.nodes.len(), "{count} node", "{count} nodes")),
            (selection.edges.len(), plural!(app, selection.edges.len(), "{count} edge", "{count} edges")),
            (selection.steps.len(), plural!(app, selection.steps.len(), "{count} step", "{count} steps")),
            (selection.transitions.len(), plural!(app, selection.transitions.len(), "{count} wire", "{count} wires")),
        ];
        let counts: Vec<_> = counts.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words).collect();
        t!(app, "{things} selected", things = counts.join(&format!(" {} ", t!(app, "and"))))
    };
    let button = move |command: Command| {
        view! {
            <button class="button small" disabled=!command.is_enabled on:click=move |_| (command.act)(app)>
                {command.label}
            </button>
        }
    };
    let of_item = move |item: Item| {
        let name = item.name().map(String::from);
        view! {
            <button class="row" on:click=move |_| navigation::go_to_item(app, item.clone())>
                <span>{name}</span>
            </button>
        }
    };
    let of_edge = move |id: EdgeId| {
        let text = format!("{} → {}", id.source, id.target);
        let port = id.requirement.clone();
        let select =
            move |_| edits::select(app, app.selection.with_untracked(|now| now.picking(Selection::edge(id.clone()))));
        view! {
            <button class="row" on:click=select>
                <span>{text}</span>
                <small>{port}</small>
            </button>
        }
    };
    view! {
        <header>
            <div>
                <h2>{heading}</h2>
            </div>
            {delete_button(app)}
        </header>
        <div class="chips" hidden=move || !view_options::keeps_positions(app)>
            {move || commands::arranging(app).into_iter().map(button).collect_view()}
        </div>
        <div class="form">
            {move || app.selection.read().items().into_iter().take(MOST_LISTED).map(of_item).collect_view()}
            {move || app.selection.read().as_drawn().edges.into_iter().take(MOST_LISTED).map(of_edge).collect_view()}
        </div>
    }
    .into_any()
}
