//! The page around the canvas: its bars and panels, and the events that any part may receive.

mod bars;
mod chooser;
mod dialogs;
mod examples;
mod grades;
mod input;
mod insight;
mod menus;
mod new_template;
mod panels;
mod side_panels;
mod slots;
mod start;
mod thumbnail;
mod views;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use web_sys::DragEvent;

use crate::signals::refresh;
use crate::state::{App, PageSettings, Theme};
use crate::widgets::{Icon, icon, list, prose, sentence};

pub use input::{offer_transfer, on_copy, on_key, on_paste};
pub use slots::{FrameSlot, fill, slot};

pub fn shell(app: App) -> impl IntoView {
    let is_dark = darkness(&app.settings);
    let is_open = Memo::new(move |_| app.document.status.with(|status| status.is_open));
    let is_asking = Memo::new(move |_| app.dialogs.dialog.with(Option::is_some));
    let is_hovered = RwSignal::new(false);
    let leaving = StoredValue::new_local(None);
    let carries_files = move |event: &DragEvent| {
        event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
    };
    let drag_over = move |event: DragEvent| {
        if carries_files(&event) {
            event.prevent_default();
            refresh(is_hovered, untrack(|| !app.document.readonly.get() && app.settings.offers("open")));
            // `dragleave` also fires between children; `dragover` simply stops.
            leaving.set_value(Some(Timeout::new(300, move || is_hovered.set(false))));
        }
    };
    // Files that are dropped before the tools have come wait for them.
    let dropped = RwSignal::new_local(None);
    Effect::new(move || {
        dropped.track();
        if let Some(tools) = app.tools.get()
            && let Some(reading) = dropped.try_update_untracked(Option::take).flatten()
        {
            untrack(|| (tools.on_drop)(app, reading));
        }
    });
    let drop = move |event: DragEvent| {
        if let Some(transfer) = event.data_transfer().filter(|_| carries_files(&event)) {
            event.prevent_default();
            is_hovered.set(false);
            dropped.set(Some(app.host.with_value(|host| host.read_transfer(&transfer))));
        }
    };
    view! {
        <div
            class="root"
            tabindex="-1"
            aria-busy=move || app.tools.get().is_none().then_some("true")
            data-theme=move || if is_dark.get() { "dark" } else { "light" }
            on:keydown=move |event| _ = app.with_tools(|tools| (tools.on_key)(app, &event))
            on:copy=move |event| _ = app.with_tools(|tools| (tools.on_copy)(app, &event))
            on:cut=move |event| _ = app.with_tools(|tools| (tools.on_copy)(app, &event))
            on:paste=move |event| _ = app.with_tools(|tools| (tools.on_paste)(app, &event))
            on:dragover=drag_over
            on:drop=drop
        >
            <div class="frame" inert=is_asking>
                {move || app.settings.has_panel("toolbar").then(|| slot(app, FrameSlot::Toolbar))}
                <div
                    class="middle"
                    role=move || (!is_open.get() && app.settings.options.read().is_page).then_some("main")
                >
                    <div class="workbench" inert=move || !is_open.get()>
                        {panels::panels(app, is_dark)}
                    </div>
                    {move || (!is_open.get()).then(|| slot(app, FrameSlot::Start))}
                </div>
                {move || (is_open.get() && app.settings.has_panel("status")).then(|| slot(app, FrameSlot::StatusBar))}
            </div>
            {slot(app, FrameSlot::Dialogs)}
            {move || {
                app.dialogs
                    .busy
                    .get()
                    .map(|label| {
                        view! {
                            <div class="busy" role="status">
                                <span></span>
                                {label}
                                "…"
                            </div>
                        }
                    })
            }}
            <div class="spoken" role="status" aria-live="polite">
                {app.dialogs.announcement}
            </div>
            {notice(app)}
            {move || {
                is_hovered
                    .get()
                    .then(|| {
                        view! {
                            <div class="drop-zone">
                                <p>{t!(app, "Drop TOSCA files, a folder or a CSAR")}</p>
                            </div>
                        }
                    })
            }}
        </div>
    }
}

/// The user's choice, or else the host's, or else the system's.
fn darkness(settings: &'static PageSettings) -> Memo<bool> {
    let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let system = RwSignal::new(query.as_ref().is_some_and(web_sys::MediaQueryList::matches));
    StoredValue::new_local(
        query.map(|query| EventListener::new(&query.clone(), "change", move |_| system.set(query.matches()))),
    );
    Memo::new(move |_| {
        match settings.preferences.with(|preferences| preferences.theme).unwrap_or(settings.host_theme.get()) {
            Theme::Auto => system.get(),
            theme => theme == Theme::Dark,
        }
    })
}

fn notice(app: App) -> impl IntoView {
    let timer = StoredValue::new_local(None);
    move || {
        timer.set_value(None);
        let notice = app.dialogs.notice.get()?;
        if !notice.is_error && notice.items.is_empty() {
            timer.set_value(Some(Timeout::new(if notice.action.is_some() { 12_000 } else { 4_000 }, move || {
                app.dialogs.notice.set(None)
            })));
        }
        let button = notice.action.filter(|_| !notice.undoes || app.settings.offers("undo")).map(|(label, action)| {
            let act = move |_| {
                app.dialogs.notice.set(None);
                action(app);
            };
            view! {
                <button class="button small" on:click=act>
                    {label}
                </button>
            }
        });
        let list = list(&notice.items);
        Some(view! {
            <div
                class="notice"
                part="notice"
                class:error=notice.is_error
                role=if notice.is_error { "alert" } else { "status" }
            >
                {icon(if notice.is_error { Icon::Alert } else { Icon::Check })}
                <div>
                    <strong>{prose(&notice.title)}</strong>
                    <p>{sentence(&notice.detail)}</p>
                    {list}
                    {button}
                </div>
                <button
                    class="icon-button"
                    aria-label=t!(app, "Dismiss")
                    on:click=move |_| app.dialogs.notice.set(None)
                >
                    {icon(Icon::Close)}
                </button>
            </div>
        })
    }
}
