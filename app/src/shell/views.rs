//! The bar that chooses what the middle of the page shows.

use leptos::prelude::*;
use tosca_core::internal::{Flavour, counted};

use super::menus::menu_button;
use crate::commands;
use crate::store::{Insight, Store};
use crate::widgets::{Icon, prose, tool};

pub fn views(store: Store) -> impl IntoView {
    let flavours =
        Memo::new(move |_| store.read(|project| (project.flavours(), project.main().to_owned())).unwrap_or_default());
    let facts = Memo::new(move |_| {
        store
            .read(|project| {
                [project.assistant().is_library(), project.assistant().locations().iter().any(Option::is_some)]
            })
            .unwrap_or_default()
    });
    let tab = move |label: &'static str, types: bool, is_nested: bool| {
        let show = move |_| {
            store.shows_types.set(types);
            store.select(
                store
                    .selection
                    .get_untracked()
                    .nodes
                    .first()
                    .filter(|_| !types)
                    .map(|_| store.selection.get_untracked())
                    .unwrap_or_default(),
            );
            store.look_through(|lens| lens.is_nested = if types { lens.is_nested } else { is_nested });
        };
        let is_shown = move || store.shows_types.get() == types && (types || store.lens.read().is_nested == is_nested);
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
                    on:change=move |event| store.show_topology(&event_target_value(&event))
                >
                    {options}
                </select>
            </label>
        })
    };
    let hidden = move || {
        Some(store.lens.read().hidden.len())
            .filter(|count| *count > 0)
            .map(|count| view! { <small>{format!("{count} hidden")}</small> })
    };
    view! {
        <div class="views" hidden=move || !store.has_panel("views")>
            <div class="segments" role="group" aria-label="View">
                {tab("Topology", false, false)}
                {tab("Nested", false, true)}
                {tab("Types", true, false)}
            </div>
            {chooser}
            <span class="gap"></span>
            <div class="chips" hidden=store.shows_types>
                {move || {
                    facts
                        .get()[1]
                        .then(|| {
                            view! {
                                <button
                                    class="button small"
                                    aria-pressed=move || store.preferences.get().by_location.to_string()
                                    on:click=move |_| store.group_by_location()
                                >
                                    "Group by location"
                                </button>
                            }
                        })
                }}
                {hidden}
                {menu_button(store, "Relationships", commands::relationships)}
            </div>
            {move || {
                (facts.get()[0] && !store.readonly.get())
                    .then(|| {
                        view! {
                            <button class="button small primary" on:click=move |_| store.use_in_topology()>
                                "Use in a new topology"
                            </button>
                        }
                    })
            }}
        </div>
        {insight(store)}
    }
}

/// Says what the marks on the canvas mean, and ends them.
fn insight(store: Store) -> impl IntoView {
    let is_shown = Memo::new(move |_| *store.insight.read() != Insight::None && !store.shows_types.get());
    let waves = Memo::new(move |_| {
        matches!(*store.insight.read(), Insight::Waves(_)).then(|| store.read(|project| project.wave_count())).flatten()
    });
    let text = move || match (store.insight.get(), waves.get().unwrap_or_default()) {
        (Insight::Dependents(node), _) => {
            format!("What depends on `{node}`: {}", counted(store.overlay.read().marks.len().saturating_sub(1), "node"))
        }
        (Insight::Waves(None), count) => {
            format!("Deployment order: {}; the nodes of one can start together", counted(count, "wave"))
        }
        (Insight::Waves(Some(wave)), count) => format!("Deployment order: wave {wave} of {count}"),
        (Insight::Changes(name), _) => format!("Changes since {name}"),
        (Insight::None, _) => String::new(),
    };
    let step = move |by: usize| {
        if let (Insight::Waves(wave), Some(count)) = (store.insight.get_untracked(), waves.get_untracked()) {
            store.show_insight(Insight::Waves(
                Some((wave.unwrap_or(0) + by.min(count)) % (count + 1)).filter(|wave| *wave > 0),
            ));
        }
    };
    let has_waves = Memo::new(move |_| waves.get().is_some());
    let end = move |_| {
        if matches!(store.insight.get_untracked(), Insight::Changes(_)) {
            store.stop_comparing()
        } else {
            store.show_insight(Insight::None)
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
