//! The bar that chooses what the middle of the page shows.

use leptos::prelude::*;
use tosca_diagram::views::View;
use tosca_ide::flavours::{self, Flavour};
use tosca_ide::selection::Selection;
use tosca_ide::{summary, type_tree};

use super::insight::{insight, isolation};
use super::menus::menu_button;
use crate::actions::{arranging, edits, packages, planning, steps, view_options, workspaces};
use crate::commands;
use crate::state::App;
use crate::widgets::{Icon, below, icon};

pub fn views(app: App) -> impl IntoView {
    let is_workflow = Memo::new(move |_| app.display.workflow().is_some());
    // Whatever the host has hidden, there must be a way back from a workflow.
    let bar = move || if is_workflow.get() { of_workflow(app) } else { of_topology(app) };
    (bar, isolation(app), insight(app))
}

fn of_workflow(app: App) -> AnyView {
    let name = Signal::derive(move || app.display.workflow().unwrap_or_default());
    view! {
        <div class="views" part="views">
            <button class="button small" on:click=move |_| edits::select(app, Selection::default())>
                {icon(Icon::Back)}
                {t!(app, "Back to the topology")}
            </button>
            {menu_button(
                app,
                Signal::derive(move || t!(app, "Workflow {name}", name = name.get())),
                commands::workflows,
            )}
            <span class="gap"></span>
            <div class="chips">
                <button
                    class="button small"
                    aria-pressed=move || app.display.filter.read().groups_steps.to_string()
                    on:click=move |_| view_options::look_through(app, |filter| filter.groups_steps ^= true)
                >
                    {t!(app, "Group by node")}
                </button>
                <button
                    class="button small"
                    hidden=move || !app.settings.offers("plan")
                    on:click=move |_| planning::show(app, &name.get_untracked())
                >
                    {t!(app, "Plan")}
                </button>
                <button
                    class="button small primary"
                    hidden=move || !app.document.is_editable()
                    on:click=move |event| steps::choose_new(app, None, Some(below(&event)))
                >
                    {t!(app, "Add a step")}
                </button>
            </div>
        </div>
    }
    .into_any()
}

fn of_topology(app: App) -> AnyView {
    let flavours = Memo::new(move |_| {
        app.document
            .read(|project| (flavours::flavours(project.snapshot()), project.main().to_owned()))
            .unwrap_or_default()
    });
    let facts = Memo::new(move |_| {
        app.document
            .read(|project| {
                [
                    type_tree::is_library(project.topology()),
                    summary::has_locations(project.topology()),
                    project.topology().graph.workflows().next().is_some(),
                ]
            })
            .unwrap_or_default()
    });
    let tab = move |label: &'static str, view: View| {
        let is_shown = move || !app.display.covers_canvas() && app.display.filter.read().view == view;
        view! {
            <button aria-pressed=move || is_shown().to_string() on:click=move |_| view_options::show_view(app, view)>
                {label}
            </button>
        }
    };
    let cover = move |label: &'static str, is_shown: RwSignal<bool>| {
        let show = move |_| {
            app.display.uncover_canvas();
            is_shown.set(true);
            let nodes = app.selection.get_untracked().nodes;
            edits::select(
                app,
                if app.display.shows_table.get_untracked() { Selection::nodes(nodes) } else { Selection::default() },
            );
        };
        view! {
            <button aria-pressed=move || is_shown.get().to_string() on:click=show>
                {label}
            </button>
        }
    };
    let chooser = move || {
        let (all, main) = Some(flavours.get()).filter(|(all, _)| all.len() > 1)?;
        let option = |Flavour { path, label }| {
            view! {
                <option prop:selected=path == main value=path.clone()>
                    {label}
                </option>
            }
        };
        let options = all.into_iter().map(option).collect_view();
        Some(view! {
            <label>
                {t!(app, "Showing")}
                <select
                    aria-label=t!(app, "Topology shown")
                    on:change=move |event| packages::show_topology(app, &event_target_value(&event))
                >
                    {options}
                </select>
            </label>
        })
    };
    let hidden = move || {
        Some(app.display.filter.with(|filter| filter.hidden.len() + filter.hidden_types.len()))
            .filter(|count| *count > 0)
            .map(|count| view! { <small>{plural!(app, count, "{count} hidden", "{count} hidden")}</small> })
    };
    view! {
        <div class="views" part="views" hidden=move || !app.settings.has_panel("views")>
            <div class="segments" role="group" aria-label=t!(app, "View")>
                {tab(t!(app, "Overview"), View::Overview)}
                {tab(t!(app, "Topology"), View::Topology)}
                {tab(t!(app, "Nested"), View::Nested)}
                {cover(t!(app, "Table"), app.display.shows_table)}
                {cover(t!(app, "Types"), app.display.shows_types)}
            </div>
            {chooser}
            <span class="gap"></span>
            <div class="chips" hidden=move || app.display.covers_canvas()>
                {move || {
                    facts
                        .get()[1]
                        .then(|| {
                            view! {
                                <button
                                    class="button small"
                                    aria-pressed=move || app.settings.preferences.get().by_location.to_string()
                                    on:click=move |_| arranging::group_by_location(app)
                                >
                                    {t!(app, "Group by location")}
                                </button>
                            }
                        })
                }}
                {hidden}
                {move || facts.get()[2].then(|| menu_button(app, t!(app, "Workflows"), commands::workflows))}
                {menu_button(app, t!(app, "Show"), commands::shown_nodes)}
                {menu_button(app, t!(app, "Relationships"), commands::relationships)}
            </div>
            {move || {
                (facts.get()[0] && app.settings.offers("new") && !app.document.readonly.get())
                    .then(|| {
                        view! {
                            <button class="button small primary" on:click=move |_| workspaces::use_in_topology(app)>
                                {t!(app, "Use in a new topology")}
                            </button>
                        }
                    })
            }}
        </div>
    }
    .into_any()
}
