//! The bars along the top and the bottom.

use leptos::prelude::*;
use tosca_ide::summary;

use super::menus::{menu_button, menus};
use crate::actions::{edits, exports, host_options, navigation, workspaces};
use crate::canvas::hint;
use crate::commands;
use crate::protocol::{ActionPlace, Brand, HostAction};
use crate::state::{App, DocumentStore, Lessons, Panel, Persistence, Tab};
use crate::widgets::{Icon, icon};

const PRODUCT: &str = "TOSCA Designer";

pub fn header(app: App) -> impl IntoView {
    let status = app.document.status;
    let is_open = Memo::new(move |_| status.with(|status| status.is_open));
    let toggle = move |label: &'static str, picture, panel: Panel| {
        let flip = move |_| app.panels.set_open(panel, !untrack(|| app.panels.is_open(panel)));
        view! {
            <button
                class="icon-button"
                aria-label=label
                title=label
                aria-pressed=move || app.panels.is_open(panel).to_string()
                on:click=flip
            >
                {icon(picture)}
            </button>
        }
    };
    view! {
        <header class="bar" part="toolbar">
            <div class="side">{move || brand(app)} {menus(app)}</div>
            {move || {
                is_open
                    .get()
                    .then(|| {
                        view! {
                            <div class="file">
                                <span class="file-name">{move || status.get().label}</span>
                                {move || {
                                    status.get().language.map(|language| view! { <span class="tag">{language}</span> })
                                }}
                                {orchestrator(app)}
                                <small>{move || storage(&app.document, &app.persistence, &app.lessons)}</small>
                            </div>
                            <div class="side end">
                                <button
                                    class="icon-button"
                                    aria-label=t!(app, "Commands and search")
                                    hidden=move || !app.settings.offers("search")
                                    title=t!(app, "Commands and search (Ctrl+K)")
                                    on:click=move |_| commands::palette(app)
                                >
                                    {icon(Icon::Search)}
                                </button>
                                <button
                                    class="icon-button"
                                    aria-label=t!(app, "Undo")
                                    hidden=move || !app.settings.offers("undo")
                                    data-repeats
                                    title=t!(app, "Undo (Ctrl+Z)")
                                    disabled=move || !status.get().can_undo || app.document.readonly.get()
                                    on:click=move |_| _ = edits::undo(app)
                                >
                                    {icon(Icon::Undo)}
                                </button>
                                <button
                                    class="icon-button redo"
                                    aria-label=t!(app, "Redo")
                                    hidden=move || !app.settings.offers("redo")
                                    data-repeats
                                    title=t!(app, "Redo (Ctrl+Shift+Z)")
                                    disabled=move || !status.get().can_redo || app.document.readonly.get()
                                    on:click=move |_| _ = edits::redo(app)
                                >
                                    {icon(Icon::Redo)}
                                </button>
                                <span class="divider"></span>
                                {toggle(t!(app, "Types panel"), Icon::LeftPanel, Panel::Left)}
                                {toggle(t!(app, "Inspector panel"), Icon::RightPanel, Panel::Right)}
                                {buttons(app)}
                            </div>
                        }
                    })
            }}
        </header>
    }
}

pub fn brand(app: App) -> impl IntoView {
    let Brand { title, logo } = app.settings.portal.read().brand.clone();
    let logo = match logo {
        Some(address) => view! { <img src=address alt="" referrerpolicy="no-referrer" /> }.into_any(),
        None => view! {
            <svg viewBox="0 0 24 24">
                <path d="M8 4h8v5H8zM3 15h7v5H3zM14 15h7v5h-7zM12 9v3M6.5 15v-3h11v3" />
            </svg>
        }
        .into_any(),
    };
    view! {
        <h1>
            <span class="logo" part="logo" aria-hidden="true">
                {logo}
            </span>
            <span part="title">{title.unwrap_or_else(|| PRODUCT.into())}</span>
        </h1>
    }
}

/// Export, and the host's own actions. They stay in place while the host turns them on and off, and so keep the focus.
fn buttons(app: App) -> impl IntoView {
    let actions = Memo::new(move |_| {
        let all = app.settings.portal.read().actions.clone();
        all.into_iter().filter(|action| action.place == ActionPlace::Toolbar).collect::<Vec<_>>()
    });
    let button = move |index: usize| {
        let action = Memo::new(move |_| actions.read().get(index).cloned());
        let is = move |flag: fn(&HostAction) -> bool| action.read().as_ref().is_some_and(flag);
        let act =
            move |_| action.get_untracked().into_iter().for_each(|action| host_options::act(app, &action.id, None));
        view! {
            <button
                class="button"
                class:primary=move || is(|action| action.primary)
                part=move || action.get().map(|action| format!("action action-{}", action.id))
                disabled=move || is(|action| action.disabled)
                on:click=act
            >
                {move || action.get().map(|action| action.label)}
            </button>
        }
    };
    view! {
        <button
            class="button"
            class:primary=move || !actions.read().iter().any(|action| action.primary)
            hidden=move || !app.settings.offers("export-yaml")
            on:click=move |_| exports::export_yaml(app)
        >
            {t!(app, "Export YAML")}
        </button>
        <For each=move || 0..actions.read().len() key=|index| *index children=button />
    }
}

/// Whose rules the templates are held against, and whose they seem to be written for.
fn orchestrator(app: App) -> impl IntoView {
    let status = app.document.status;
    let title = Signal::derive(move || match status.read().orchestrator {
        Some(chosen) => t!(app, "For {chosen}", chosen),
        None => t!(app, "Orchestrator").into(),
    });
    let is_fixed = Memo::new(move |_| host_options::fixed_orchestrator(app).is_some());
    let selector = move || match is_fixed.get() {
        true => status.read().orchestrator.map(|_| view! { <span class="tag">{title}</span> }).into_any(),
        false => menu_button(app, title, commands::orchestrators),
    };
    let suggested = Memo::new(move |_| status.read().suggested.filter(|_| app.lessons.current.read().is_none()));
    let suggestion = move || {
        let suggested = suggested.get()?;
        let choose = move |_| workspaces::choose_orchestrator(app, Some(suggested));
        Some(view! {
            <button
                class="suggestion"
                title=t!(app, "These files seem to be written for {orchestrator}", orchestrator = suggested)
                on:click=choose
            >
                {t!(app, "Check for {orchestrator}", orchestrator = suggested)}
            </button>
        })
    };
    (selector, suggestion)
}

/// Whether what is shown would be there after a reload.
fn storage(document: &'static DocumentStore, persistence: &'static Persistence, lessons: &'static Lessons) -> String {
    let status = document.status.read();
    match persistence.saved.get() {
        _ if document.readonly.get() => t!(document, "Read-only").into(),
        None if lessons.current.read().is_some() => t!(document, "A lesson; your own work is set aside").into(),
        None => String::new(),
        Some(false) if persistence.storage_fault.read().is_none() => t!(document, "Saving…").into(),
        Some(false) => t!(document, "Not saved in this browser").into(),
        Some(true) if persistence.conflict.read().as_ref() == Some(&status.id) => {
            t!(document, "Changed in another tab").into()
        }
        Some(true) if status.bulky_files > 0 => {
            plural!(
                document,
                status.bulky_files,
                "Saved in this browser, except for {count} large file",
                "Saved in this browser, except for {count} large files"
            )
        }
        Some(true) => t!(document, "Saved in this browser").into(),
    }
}

pub fn status_bar(app: App) -> impl IntoView {
    let count = move |severity: &'static str, picture| {
        let count = Memo::new(move |_| {
            app.document.diagnostics.with(|all| all.iter().filter(|found| found.severity == severity).count())
        });
        let class = move || if count.get() == 0 { "" } else { severity };
        view! {
            <button class=class on:click=move |_| navigation::show_tab(app, Tab::Problems)>
                {icon(picture)}
                {move || {
                    if severity == "error" {
                        plural!(app, count.get(), "{count} error", "{count} errors")
                    } else {
                        plural!(app, count.get(), "{count} warning", "{count} warnings")
                    }
                }}
            </button>
        }
    };
    let hint = Memo::new(move |_| hint(&app.document, &app.display, &app.viewport));
    view! {
        <footer class="status" part="status">
            {count("error", Icon::Error)}
            {count("warning", Icon::Alert)}
            <span>
                {move || {
                    let (nodes, edges) = app
                        .document
                        .read(|project| summary::size(project.topology()))
                        .unwrap_or_default();
                    format!(
                        "{}, {}",
                        plural!(app, nodes, "{count} node", "{count} nodes"),
                        plural!(app, edges, "{count} edge", "{count} edges"),
                    )
                }}
            </span>
            <span class="hint" title=hint>
                {hint}
            </span>
        </footer>
    }
}
