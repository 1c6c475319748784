//! The bar that chooses what the middle of the page shows.

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_diagram::overlays;
use tosca_ide::flavours::{self, Flavour};
use tosca_ide::{overview, type_tree};

use super::menus::menu_button;
use crate::actions::{arranging, edits, packages, view_options, workspaces};
use crate::commands;
use crate::state::{App, Insight};
use crate::widgets::{Icon, prose, tool};

pub fn views(app: App) -> impl IntoView {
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
                    overview::locations(project.topology()).iter().any(Option::is_some),
                ]
            })
            .unwrap_or_default()
    });
    let tab = move |label: &'static str, types: bool, is_nested: bool| {
        let show = move |_| {
            app.display.shows_types.set(types);
            edits::select(
                app,
                app.selection
                    .get_untracked()
                    .nodes
                    .first()
                    .filter(|_| !types)
                    .map(|_| app.selection.get_untracked())
                    .unwrap_or_default(),
            );
            view_options::look_through(app, |filter| {
                filter.is_nested = if types { filter.is_nested } else { is_nested }
            });
        };
        let is_shown = move || {
            app.display.shows_types.get() == types && (types || app.display.filter.read().is_nested == is_nested)
        };
        view! {
            <button aria-pressed=move || is_shown().to_string() on:click=show>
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
                "Showing"
                <select
                    aria-label="Topology shown"
                    on:change=move |event| packages::show_topology(app, &event_target_value(&event))
                >
                    {options}
                </select>
            </label>
        })
    };
    let hidden = move || {
        Some(app.display.filter.read().hidden.len())
            .filter(|count| *count > 0)
            .map(|count| view! { <small>{format!("{count} hidden")}</small> })
    };
    view! {
        <div class="views" hidden=move || !app.settings.has_panel("views")>
            <div class="segments" role="group" aria-label="View">
                {tab("Topology", false, false)}
                {tab("Nested", false, true)}
                {tab("Types", true, false)}
            </div>
            {chooser}
            <span class="gap"></span>
            <div class="chips" hidden=app.display.shows_types>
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
                                    "Group by location"
                                </button>
                            }
                        })
                }}
                {hidden}
                {menu_button(app, "Relationships", commands::relationships)}
            </div>
            {move || {
                (facts.get()[0] && !app.document.readonly.get())
                    .then(|| {
                        view! {
                            <button class="button small primary" on:click=move |_| workspaces::use_in_topology(app)>
                                "Use in a new topology"
                            </button>
                        }
                    })
            }}
        </div>
        {insight(app)}
    }
}

/// Says what the marks on the canvas mean, and ends them.
fn insight(app: App) -> impl IntoView {
    let is_shown = Memo::new(move |_| *app.display.insight.read() != Insight::None && !app.display.shows_types.get());
    let waves = Memo::new(move |_| {
        matches!(*app.display.insight.read(), Insight::Waves(_))
            .then(|| app.document.read(|project| overlays::wave_count(project.topology())))
            .flatten()
    });
    let text = move || match (app.display.insight.get(), waves.get().unwrap_or_default()) {
        (Insight::Dependents(node), _) => {
            format!(
                "What depends on `{node}`: {}",
                counted(app.display.overlay.read().marks.len().saturating_sub(1), "node")
            )
        }
        (Insight::Waves(None), count) => {
            format!("Deployment order: {}; the nodes of one can start together", counted(count, "wave"))
        }
        (Insight::Waves(Some(wave)), count) => format!("Deployment order: wave {wave} of {count}"),
        (Insight::Plan { workflow, step }, _) => {
            let count = app.display.plan.get().and_then(Result::ok).map_or(0, |plan| plan.steps.len());
            let progress = step
                .filter(|step| *step < count)
                .map_or(counted(count, "step"), |step| format!("step {} of {count}", step + 1));
            format!("The plan of `{workflow}`: {progress}")
        }
        (Insight::Changes(name), _) => format!("Changes since {name}"),
        (Insight::None, _) => String::new(),
    };
    let step = move |by: usize| {
        if let (Insight::Waves(wave), Some(count)) = (app.display.insight.get_untracked(), waves.get_untracked()) {
            view_options::show_insight(
                app,
                Insight::Waves(Some((wave.unwrap_or(0) + by.min(count)) % (count + 1)).filter(|wave| *wave > 0)),
            );
        }
    };
    let has_waves = Memo::new(move |_| waves.get().is_some());
    let end = move |_| {
        if matches!(app.display.insight.get_untracked(), Insight::Changes(_)) {
            view_options::stop_comparing(app)
        } else {
            view_options::show_insight(app, Insight::None)
        }
    };
    move || {
        is_shown.get().then(|| {
            view! {
                <div class="insight" data-repeats>
                    <span role="status">{move || prose(&text())}</span>
                    {move || {
                        has_waves
                            .get()
                            .then(|| (
                                tool(Icon::Back, "Previous wave".into(), move |_| step(usize::MAX)),
                                tool(Icon::Chevron, "Next wave".into(), move |_| step(1)),
                            ))
                    }}
                    {tool(Icon::Close, "Stop showing this".into(), end)}
                </div>
            }
        })
    }
}
