//! What lies on the drawing and works it: the tip, the minimap, the buttons, the legend, and the pointer's listeners.

use leptos::prelude::*;

use super::hints::tip;
use super::{legend, minimap, pointer};
use crate::actions::arranging;
use crate::state::App;
use crate::widgets::{Icon, icon};

pub fn controls(app: App, is_dark: Memo<bool>) -> impl IntoView {
    pointer::listen(app);
    view! {
        {tip(&app.document, &app.display, &app.viewport)}
        {minimap::minimap(&app.display, &app.viewport, &app.settings, is_dark)}
        {move || emptiness(app)}
        <div class="foot">{buttons(app)} {legend::legend(&app.document, &app.display)}</div>
    }
}

fn emptiness(app: App) -> Option<impl IntoView> {
    let document = &app.document;
    let is_empty = app.display.scene.with(|scene| scene.cards.is_empty())
        && document.status.with(|status| !status.is_stale && status.language.is_some());
    let (nodes, types) =
        document.read(|project| is_empty.then(|| (project.topology().graph.nodes.len(), project.types().len())))??;
    let (title, advice) = match app.display.workflow() {
        Some(_) => (t!(app, "No steps yet").into(), t!(app, "Add the first one with the button above.")),
        None if nodes > 0 => (t!(app, "Every node is hidden").into(), t!(app, "The Show menu brings them back.")),
        None if types > 0 => (
            plural!(
                app,
                types,
                "This file defines {count} type, and has no nodes",
                "This file defines {count} types, and has no nodes"
            ),
            t!(app, "Click a type on the left, or drag it here."),
        ),
        None => (t!(app, "No nodes yet").into(), t!(app, "Click a type on the left, or drag it here.")),
    };
    Some(view! {
        <div class="emptiness">
            <strong>{title}</strong>
            {document.is_editable().then(|| view! { <p>{advice}</p> })}
        </div>
    })
}

fn buttons(app: App) -> impl IntoView {
    let view = app.viewport;
    view! {
        <div class="controls" part="controls" role="group" aria-label=t!(app, "Zoom and layout")>
            <button
                data-repeats
                aria-label=t!(app, "Zoom out")
                title=t!(app, "Zoom out (−)")
                on:click=move |_| view.zoom_by(0.8)
            >
                {icon(Icon::Minus)}
            </button>
            <button
                class="zoom"
                title=t!(app, "Zoom to 100%")
                on:click=move |_| view.zoom_by(1.0 / view.camera.get_untracked().zoom)
            >
                {move || format!("{:.0}%", view.camera.get().zoom * 100.0)}
            </button>
            <button
                data-repeats
                aria-label=t!(app, "Zoom in")
                title=t!(app, "Zoom in (+)")
                on:click=move |_| view.zoom_by(1.25)
            >
                {icon(Icon::Plus)}
            </button>
            <button title=t!(app, "Show everything (F)") on:click=move |_| view.fit()>
                {t!(app, "Fit")}
            </button>
            <button
                title=t!(app, "Lay out the nodes automatically")
                hidden=move || !app.settings.offers("tidy")
                disabled=move || !arranging::can_move(app)
                on:click=move |_| arranging::tidy(app)
            >
                {t!(app, "Tidy")}
            </button>
        </div>
    }
}
