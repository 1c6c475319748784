//! The panels beside the canvas, and the handles that resize them.

use leptos::prelude::*;
use tosca_core::internal::Point;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::views::views;
use crate::canvas::{banners, canvas, client_point};
use crate::editor::Pane;
use crate::inspector::inspector;
use crate::library::library;
use crate::palette::palette;
use crate::problems::problems;
use crate::store::{Preferences, Store, Tab};

/// In an element narrower than this, the panels start folded and lie over the canvas.
const NARROW: i32 = 820;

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
        view! { <button role="tab" aria-selected=move || (store.tab.get() == tab).to_string() on:click=move |_| store.tab.set(tab)>{label}{count}</button> }
    };
    let shows_problems = Memo::new(move |_| store.tab.get() == Tab::Problems);
    view! {
        <aside class="panel palette" aria-label="Types" hidden=move || !preferences.get().left_open || store.readonly.get() || store.shows_types.get() style:width=move || format!("{}px", preferences.get().left_width)>
            {palette(store)}
            {handle(store, "Resize the types panel", "east", |all, by| all.left_width = (all.left_width + by.x).clamp(170.0, 520.0))}
        </aside>
        <div class="centre">
            {views(store)}
            <div class="shown">
                {canvas(store, is_dark)}
                {move || store.opened.with(|_| store.shows_types.get()).then(|| library(store))}
                {banners(store)}
            </div>
        </div>
        <aside class="panel details" aria-label="Details" node_ref=right hidden=move || !preferences.get().right_open style:width=move || format!("{}px", preferences.get().right_width)>
            <div class="inspector" role="region" aria-label="Inspector" hidden=store.shows_types style:height=move || format!("{}%", preferences.get().split * 100.0)>{inspector(store)}</div>
            <div class="source">
                <div class="tabs"><div role="tablist">{tab(Tab::Yaml, "YAML")}{tab(Tab::Problems, "Problems")}</div>{pane.chooser()}</div>
                <div class="tab" role="tabpanel" aria-label="YAML" hidden=shows_problems>{pane.view()}</div>
                {move || shows_problems.get().then(|| view! { <div class="tab scrolls" role="tabpanel" aria-label="Problems">{problems(store)}</div> })}
                {handle(store, "Resize the inspector", "north", move |all, by| all.split = (all.split + by.y / height()).clamp(0.0, 0.94))}
            </div>
            {handle(store, "Resize the details panel", "west", |all, by| all.right_width = (all.right_width - by.x).clamp(280.0, 1100.0))}
        </aside>
    }
}

/// `resize` is given the preferences as they were at the start of the drag, and how far it has gone.
fn handle(
    store: Store,
    label: &'static str,
    edge: &'static str,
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
            aria-orientation=if edge == "north" { "horizontal" } else { "vertical" }
            on:pointerdown=press
            on:pointermove=drift
            on:lostpointercapture=move |_| start.set_value(None)
            on:keydown=on_key
        ></div>
    }
}
