//! The panels beside the canvas, and the handles that resize them.

use leptos::prelude::*;
use tosca_core::internal::Point;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::views::views;
use crate::canvas::{banners, canvas, client_point};
use crate::changes::changes;
use crate::editor::Pane;
use crate::files::files;
use crate::inspector::inspector;
use crate::learn::lesson;
use crate::library::library;
use crate::palette::palette;
use crate::problems::problems;
use crate::store::{Preferences, Store, Tab};
use crate::workflow::workflow;

/// In an element narrower than this, the panels start folded and lie over the canvas.
const NARROW: i32 = 940;

pub fn panels(store: Store, is_dark: Memo<bool>) -> impl IntoView {
    let (preferences, pane) = (store.preferences, Pane::new(store));
    let right = NodeRef::<leptos::html::Aside>::new();
    right.on_load(move |right| {
        if right.parent_element().is_some_and(|all| (1..NARROW).contains(&all.client_width())) {
            preferences.update(|preferences| (preferences.left_open, preferences.right_open) = (false, false));
        }
    });
    let height = move || right.get_untracked().map_or(1.0, |right| f64::from(right.client_height().max(1)));
    let tab = move |tab: Tab, label: &'static str| {
        let count = move || {
            store.diagnostics.with(|all| {
                (tab == Tab::Problems && !all.is_empty()).then(|| view! { <span class="count">{all.len()}</span> })
            })
        };
        view! {
            <button
                role="tab"
                aria-selected=move || (store.tab.get() == tab).to_string()
                on:click=move |_| store.tab.set(tab)
            >
                {label}
                {count}
            </button>
        }
    };
    let has = move |name: &'static str| Memo::new(move |_| store.has_panel(name));
    let (has_yaml, has_problems, has_inspector, has_files) =
        (has("yaml"), has("problems"), has("inspector"), has("files"));
    let is_comparing = Memo::new(move |_| store.comparison.read().is_some());
    let shown = Memo::new(move |_| match store.tab.get() {
        Tab::Changes if is_comparing.get() => Some(Tab::Changes),
        Tab::Problems if has_problems.get() => Some(Tab::Problems),
        _ => has_yaml.get().then_some(Tab::Yaml).or(has_problems.get().then_some(Tab::Problems)),
    });
    let has_palette =
        Memo::new(move |_| store.has_panel("palette") && !store.readonly.get() && !store.shows_types.get());
    let (wants_files, has_several) =
        (RwSignal::new(false), Memo::new(move |_| store.read(|project| project.paths().len() > 1) == Some(true)));
    let shows_files = Memo::new(move |_| {
        has_files.get() && (wants_files.get() || (!has_palette.get() && !store.shows_types.get() && has_several.get()))
    });
    let is_learning = Memo::new(move |_| store.class.read().is_some());
    let side = move |files: bool, label: &'static str| {
        view! {
            <button
                role="tab"
                aria-selected=move || (shows_files.get() == files).to_string()
                on:click=move |_| wants_files.set(files)
            >
                {label}
            </button>
        }
    };
    view! {
        <aside
            class="panel palette"
            aria-label="Types and files"
            hidden=move || {
                !preferences.get().left_open || !(has_palette.get() || shows_files.get() || is_learning.get())
            }
            style:width=move || {
                format!("{}px", preferences.get().left_width + if is_learning.get() { 96.0 } else { 0.0 })
            }
        >
            {move || store.class.get().map(|class| lesson(store, class))}
            <div class="tabs">
                <div role="tablist">
                    {move || (has_palette.get() || store.shows_types.get()).then(|| side(false, "Types"))}
                    {move || has_files.get().then(|| side(true, "Files"))}
                </div>
            </div>
            {move || if shows_files.get() { files(store) } else { palette(store).into_any() }}
            {handle(
                store,
                "Resize the types panel",
                "east",
                |all| all.left_width / 5.2,
                |all, by| all.left_width = (all.left_width + by.x).clamp(170.0, 520.0),
            )}
        </aside>
        <div class="centre">
            {views(store)}
            <div class="shown">
                {canvas(store, is_dark)}
                {move || store.opened.with(|_| store.shows_types.get()).then(|| library(store))} {workflow(store)}
                {banners(store)}
            </div>
        </div>
        <aside
            class="panel details"
            aria-label="Details"
            node_ref=right
            hidden=move || !preferences.get().right_open || !(has_inspector.get() || shown.get().is_some())
            style:width=move || format!("{}px", preferences.get().right_width)
        >
            <div
                class="inspector"
                role="region"
                aria-label="Inspector"
                hidden=move || !has_inspector.get()
                style:height=move || format!("{}%", inspector_part(store, shown.get()) * 100.0)
            >
                {inspector(store)}
            </div>
            <div class="source" hidden=move || shown.get().is_none()>
                <div class="tabs">
                    <div role="tablist">
                        {move || has_yaml.get().then(|| tab(Tab::Yaml, "YAML"))}
                        {move || has_problems.get().then(|| tab(Tab::Problems, "Problems"))}
                        {move || is_comparing.get().then(|| tab(Tab::Changes, "Changes"))}
                    </div>
                    {pane.chooser()}
                </div>
                <div class="tab" role="tabpanel" aria-label="YAML" hidden=move || shown.get() != Some(Tab::Yaml)>
                    {pane.view()}
                </div>
                {move || {
                    (shown.get() == Some(Tab::Problems))
                        .then(|| {
                            view! {
                                <div class="tab scrolls" role="tabpanel" aria-label="Problems">
                                    {problems(store)}
                                </div>
                            }
                        })
                }}
                {move || {
                    (shown.get() == Some(Tab::Changes))
                        .then(|| {
                            view! {
                                <div class="tab" role="tabpanel" aria-label="Changes">
                                    {changes(store)}
                                </div>
                            }
                        })
                }}
                {handle(
                    store,
                    "Resize the inspector",
                    "north",
                    |all| all.split * 100.0,
                    move |all, by| all.split = (all.split + by.y / height()).clamp(0.0, 0.94),
                )}
            </div>
            {handle(
                store,
                "Resize the details panel",
                "west",
                |all| all.right_width / 11.0,
                |all, by| all.right_width = (all.right_width - by.x).clamp(280.0, 1100.0),
            )}
        </aside>
    }
}

/// How much of the panel's height the inspector has. A comparison needs most of it.
fn inspector_part(store: Store, below: Option<Tab>) -> f64 {
    match below {
        None => 1.0,
        Some(Tab::Changes) => store.preferences.get().split.min(0.25),
        Some(_) => store.preferences.get().split,
    }
}

/// `resize` is given the preferences as they were at the start of the drag, and how far it has gone.
fn handle(
    store: Store,
    label: &'static str,
    edge: &'static str,
    percent: fn(&Preferences) -> f64,
    resize: impl Fn(&mut Preferences, Point) + Copy + 'static,
) -> impl IntoView {
    let start = StoredValue::new(None);
    let press = move |event: PointerEvent| {
        let _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        start.set_value(Some((store.preferences.get_untracked(), client_point(&event))));
    };
    let drift = move |event: PointerEvent| {
        if let Some((mut preferences, from)) = start.get_value() {
            resize(&mut preferences, client_point(&event) - from);
            store.preferences.set(preferences);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let (x, y) = match event.key().as_str() {
            "ArrowLeft" => (-1.0, 0.0),
            "ArrowRight" => (1.0, 0.0),
            "ArrowUp" => (0.0, -1.0),
            "ArrowDown" => (0.0, 1.0),
            _ => return,
        };
        event.prevent_default();
        store.preferences.update(|preferences| resize(preferences, Point::new(x, y) * 24.0));
    };
    view! {
        <div
            class=format!("handle {edge}")
            role="separator"
            tabindex="0"
            aria-label=label
            aria-valuenow=move || percent(&store.preferences.get()).round()
            aria-orientation=if edge == "north" { "horizontal" } else { "vertical" }
            on:pointerdown=press
            on:pointermove=drift
            on:lostpointercapture=move |_| start.set_value(None)
            on:keydown=on_key
        ></div>
    }
}
