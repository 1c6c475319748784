//! The page around the canvas: its bars and panels, and the events that any part may receive.

mod bars;
mod chooser;
mod dialogs;
mod input;
mod menus;
mod panels;
mod start;
mod thumbnail;
mod views;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use web_sys::DragEvent;

pub use input::{on_copy, on_key, on_paste};

use crate::signals::refresh;
use crate::store::{Store, Theme};
use crate::widgets::{Icon, icon, list, prose, sentence};

pub fn shell(store: Store) -> impl IntoView {
    let is_dark = darkness(store);
    let is_open = Memo::new(move |_| store.status.with(|status| status.is_open));
    let is_asking = Memo::new(move |_| store.dialog.with(Option::is_some));
    let (is_hovered, leaving) = (RwSignal::new(false), StoredValue::new_local(None));
    let carries_files = move |event: &DragEvent| {
        event.data_transfer().is_some_and(|transfer| transfer.types().includes(&"Files".into(), 0))
    };
    let drag_over = move |event: DragEvent| {
        if carries_files(&event) {
            event.prevent_default();
            refresh(is_hovered, !store.readonly.get_untracked());
            // `dragleave` also fires between children; `dragover` simply stops.
            leaving.set_value(Some(Timeout::new(300, move || is_hovered.set(false))));
        }
    };
    let drop = move |event: DragEvent| {
        if let Some(transfer) = event.data_transfer().filter(|_| carries_files(&event)) {
            event.prevent_default();
            is_hovered.set(false);
            input::offer_transfer(store, &transfer);
        }
    };
    view! {
        <div
            class="root"
            tabindex="-1"
            data-theme=move || if is_dark.get() { "dark" } else { "light" }
            on:keydown=move |event| on_key(store, &event)
            on:copy=move |event| on_copy(store, &event)
            on:cut=move |event| on_copy(store, &event)
            on:paste=move |event| on_paste(store, &event)
            on:dragover=drag_over
            on:drop=drop
        >
            <div class="frame" inert=is_asking>
                {move || store.has_panel("toolbar").then(|| bars::header(store))}
                <div class="middle">
                    <div class="workbench" inert=move || !is_open.get()>
                        {panels::panels(store, is_dark)}
                    </div>
                    {move || (!is_open.get()).then(|| start::start(store))}
                </div>
                {move || (is_open.get() && store.has_panel("status")).then(|| bars::status_bar(store))}
            </div>
            {move || store.dialog.get().map(|which| dialogs::shown(store, which))}
            {move || store.chooser.get().map(|chooser| chooser::chooser(store, chooser))}
            {move || store.context_menu.get().map(|menu| menus::menu(store, menu))}
            {move || {
                store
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
                {store.announcement}
            </div>
            {notice(store)}
            {move || {
                is_hovered
                    .get()
                    .then(|| {
                        view! {
                            <div class="drop-zone">
                                <p>"Drop TOSCA files, a folder or a CSAR"</p>
                            </div>
                        }
                    })
            }}
        </div>
    }
}

/// The user's choice, or else the host's, or else the system's.
fn darkness(store: Store) -> Memo<bool> {
    let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let system = RwSignal::new(query.as_ref().is_some_and(web_sys::MediaQueryList::matches));
    StoredValue::new_local(
        query.map(|query| EventListener::new(&query.clone(), "change", move |_| system.set(query.matches()))),
    );
    Memo::new(move |_| {
        match store.preferences.with(|preferences| preferences.theme).unwrap_or(store.host_theme.get()) {
            Theme::Auto => system.get(),
            theme => theme == Theme::Dark,
        }
    })
}

fn notice(store: Store) -> impl IntoView {
    let timer = StoredValue::new_local(None);
    move || {
        timer.set_value(None);
        let notice = store.notice.get()?;
        if !notice.is_error && notice.items.is_empty() {
            timer.set_value(Some(Timeout::new(if notice.action.is_some() { 12_000 } else { 4_000 }, move || {
                store.notice.set(None)
            })));
        }
        let button = notice.action.map(|(label, action)| {
            let act = move |_| {
                store.notice.set(None);
                action(store);
            };
            view! {
                <button class="button small" on:click=act>
                    {label}
                </button>
            }
        });
        let list = list(&notice.items);
        Some(view! {
            <div class="notice" class:error=notice.is_error role=if notice.is_error { "alert" } else { "status" }>
                {icon(if notice.is_error { Icon::Alert } else { Icon::Check })}
                <div>
                    <strong>{prose(&notice.title)}</strong>
                    <p>{sentence(&notice.detail)}</p>
                    {list}
                    {button}
                </div>
                <button class="icon-button" aria-label="Dismiss" on:click=move |_| store.notice.set(None)>
                    {icon(Icon::Close)}
                </button>
            </div>
        })
    }
}
