//! What the inspector shows while nothing is selected.

use leptos::prelude::*;
use tosca_ide::summary::{self, NodeRow};

use super::field::Live;
use super::{MOST_LISTED, form};
use crate::actions::navigation;
use crate::state::App;
use crate::widgets::{Icon, icon, type_icon};

/// The nodes, to find one by its name or type, and all that is not on the canvas.
pub fn outline(app: App, form: Live) -> AnyView {
    let search = RwSignal::new(String::new());
    let is_open = RwSignal::new(false);
    let rows = move || {
        let wanted = search.get().to_lowercase();
        let all = app.document.read(|project| summary::nodes(project.topology())).unwrap_or_default();
        let found = all
            .into_iter()
            .filter(|node| format!("{} {}", node.name, node.type_name).to_lowercase().contains(wanted.trim()));
        let row = |NodeRow { name, type_name, type_label, category, .. }| {
            let node = name.clone();
            view! {
                <button class="row" on:click=move |_| navigation::select_and_show(app, &node)>
                    {type_icon(category, app.settings.icon_of(&type_name))}
                    <span>{name}</span>
                    <small>{type_label}</small>
                </button>
            }
        };
        found.take(MOST_LISTED).map(row).collect_view()
    };
    let count =
        Memo::new(move |_| app.document.read(|project| project.topology().graph.nodes.len()).unwrap_or_default());
    view! {
        <header>
            <div>
                <h2>{t!(app, "Outline")}</h2>
                <small>{t!(app, "Select a node or a wire to edit it.")}</small>
            </div>
        </header>
        <div class="form">
            <div class="group section" role="group" aria-label=app.term("nodes")>
                <div class="caption">
                    <button
                        class="fold"
                        aria-expanded=move || is_open.get().to_string()
                        on:click=move |_| is_open.update(|open| *open ^= true)
                    >
                        {icon(Icon::Chevron)}
                        <span>{app.term("nodes")}</span>
                        <small>{count}</small>
                    </button>
                </div>
                {move || {
                    is_open
                        .get()
                        .then(|| {
                            view! {
                                <div class="inside">
                                    <label class="search" hidden=move || count.get() < 9>
                                        {icon(Icon::Search)}
                                        <input
                                            type="search"
                                            placeholder=t!(app, "Find a node")
                                            aria-label=t!(app, "Find a node")
                                            bind:value=search
                                        />
                                    </label>
                                    {rows}
                                </div>
                            }
                        })
                }}
            </div>
            {form::rows(app, form, 0, |_| true)}
        </div>
    }
    .into_any()
}
