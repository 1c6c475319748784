//! What is in the panels beside the canvas, and the handles that resize them.

use leptos::prelude::*;
use tosca_diagram::layout::Point;
use web_sys::{Element, KeyboardEvent, PointerEvent};

use super::panels::PanelLayout;
use crate::canvas::client_point;
use crate::changes::changes;
use crate::editor::Pane;
use crate::files::files;
use crate::inspector::inspector;
use crate::learn::lesson;
use crate::palette::palette;
use crate::plan::plan;
use crate::problems::problems;
use crate::state::{App, PageSettings, Preferences, Tab};
use crate::widgets::{Icon, tool};

pub fn left(app: App, layout: PanelLayout) -> impl IntoView {
    let PanelLayout { has_palette, has_files, wants_files, shows_files, .. } = layout;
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
        {move || app.lessons.current.get().map(|learning| lesson(app, learning))}
        <div class="tabs">
            <div role="tablist">
                {move || {
                    (has_palette.get() || app.display.shows_types.get()).then(|| side(false, t!(app, "Types")))
                }} {move || has_files.get().then(|| side(true, t!(app, "Files")))}
            </div>
        </div>
        {move || if shows_files.get() { files(app) } else { palette(app).into_any() }}
        {handle(
            app,
            t!(app, "Resize the types panel"),
            "east",
            |all| all.left_width / 5.2,
            |all, by| all.left_width = (all.left_width + by.x).clamp(170.0, 520.0),
        )}
    }
}

pub fn right(app: App, layout: PanelLayout) -> impl IntoView {
    let PanelLayout {
        has_yaml, has_problems, has_inspector, is_comparing, is_planning, shown, is_beside, right, ..
    } = layout;
    let preferences = app.settings.preferences;
    let pane = Pane::new(app);
    let height = move || right.get_untracked().map_or(1.0, |right| f64::from(right.client_height().max(1)));
    let tab = move |tab: Tab, label: &'static str| {
        let count = move || {
            app.document.diagnostics.with(|all| {
                (tab == Tab::Problems && !all.is_empty()).then(|| view! { <span class="count">{all.len()}</span> })
            })
        };
        view! {
            <button
                role="tab"
                aria-selected=move || (shown.get() == Some(tab)).to_string()
                on:click=move |_| app.display.tab.set(tab)
            >
                {label}
                {count}
            </button>
        }
    };
    view! {
        <div
            class="inspector"
            part="inspector"
            role="region"
            aria-label=t!(app, "Inspector")
            hidden=move || !has_inspector.get() || is_beside.get()
            style:height=move || format!("{}%", inspector_part(&app.settings, shown.get()) * 100.0)
        >
            {move || (!app.panels.wait_for_drawing.get()).then(|| inspector(app))}
        </div>
        <div class="source" part="source" hidden=move || shown.get().is_none()>
            <div class="tabs">
                <div role="tablist">
                    {move || has_yaml.get().then(|| tab(Tab::Yaml, "YAML"))}
                    {move || has_problems.get().then(|| tab(Tab::Problems, t!(app, "Problems")))}
                    {move || is_comparing.get().then(|| tab(Tab::Changes, t!(app, "Changes")))}
                    {move || is_planning.get().then(|| tab(Tab::Plan, t!(app, "Plan")))}
                </div>
                {move || (shown.get() == Some(Tab::Yaml)).then(|| pane.chooser())}
                {move || {
                    let label = if is_beside.get() {
                        t!(app, "Show the inspector again")
                    } else {
                        t!(app, "Give this the whole height")
                    };
                    let flip = move |_| preferences.update(|preferences| preferences.yaml_beside ^= true);
                    has_inspector
                        .get()
                        .then(|| tool(if is_beside.get() { Icon::Shrink } else { Icon::Grow }, label.into(), flip))
                }}
            </div>
            <div class="tab" role="tabpanel" aria-label="YAML" hidden=move || shown.get() != Some(Tab::Yaml)>
                {pane.view()}
            </div>
            {move || {
                let (class, label, content) = match shown.get()? {
                    Tab::Yaml => return None,
                    Tab::Problems => ("tab scrolls", t!(app, "Problems"), problems(app).into_any()),
                    Tab::Changes => ("tab", t!(app, "Changes"), changes(app)),
                    Tab::Plan => ("tab", t!(app, "Plan"), plan(app)),
                };
                Some(
                    view! {
                        <div class=class role="tabpanel" aria-label=label>
                            {content}
                        </div>
                    },
                )
            }}
            {handle(
                app,
                t!(app, "Resize the inspector"),
                "north",
                |all| all.split * 100.0,
                move |all, by| all.split = (all.split + by.y / height()).clamp(0.0, 0.94),
            )}
        </div>
        {handle(
            app,
            t!(app, "Resize the details panel"),
            "west",
            |all| all.right_width / 11.0,
            |all, by| all.right_width = (all.right_width - by.x).clamp(280.0, 1100.0),
        )}
    }
}

/// How much of the panel's height the inspector has. A comparison or a plan needs most of it.
fn inspector_part(settings: &'static PageSettings, below: Option<Tab>) -> f64 {
    match below {
        None => 1.0,
        Some(Tab::Changes | Tab::Plan) => settings.preferences.get().split.min(0.25),
        Some(_) => settings.preferences.get().split,
    }
}

/// `resize` is given the preferences as they were at the start of the drag, and how far it has gone.
fn handle(
    app: App,
    label: &'static str,
    edge: &'static str,
    percent: fn(&Preferences) -> f64,
    resize: impl Fn(&mut Preferences, Point) + Copy + 'static,
) -> impl IntoView {
    let start = StoredValue::new(None);
    let press = move |event: PointerEvent| {
        let _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
        start.set_value(Some((app.settings.preferences.get_untracked(), client_point(&event))));
    };
    let drift = move |event: PointerEvent| {
        if let Some((mut preferences, from)) = start.get_value() {
            resize(&mut preferences, client_point(&event) - from);
            app.settings.preferences.set(preferences);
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
        app.settings.preferences.update(|preferences| resize(preferences, Point::new(x, y) * 24.0));
    };
    view! {
        <div
            class=format!("handle {edge}")
            role="separator"
            tabindex="0"
            aria-label=label
            aria-valuenow=move || percent(&app.settings.preferences.get()).round()
            aria-orientation=if edge == "north" { "horizontal" } else { "vertical" }
            on:pointerdown=press
            on:pointermove=drift
            on:lostpointercapture=move |_| start.set_value(None)
            on:keydown=on_key
        ></div>
    }
}
