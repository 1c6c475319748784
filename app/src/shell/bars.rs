//! The bars along the top and the bottom.

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_ide::overview;

use super::menus::{menu_button, menus};
use crate::actions::{edits, exports, host_options, navigation, workspaces};
use crate::canvas::hint;
use crate::commands;
use crate::state::{App, Document, Lessons, Panel, Persistence, Tab};
use crate::widgets::{Icon, icon};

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
        <header class="bar">
            <div class="side">
                <h1>
                    <span class="logo" aria-hidden="true">
                        <svg viewBox="0 0 24 24">
                            <path d="M8 4h8v5H8zM3 15h7v5H3zM14 15h7v5h-7zM12 9v3M6.5 15v-3h11v3" />
                        </svg>
                    </span>
                    <span>"TOSCA Designer"</span>
                </h1>
                {menus(app)}
            </div>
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
                                    aria-label="Commands and search"
                                    title="Commands and search (Ctrl+K)"
                                    on:click=move |_| commands::palette(app)
                                >
                                    {icon(Icon::Search)}
                                </button>
                                <button
                                    class="icon-button"
                                    aria-label="Undo"
                                    data-repeats
                                    title="Undo (Ctrl+Z)"
                                    disabled=move || !status.get().can_undo || app.document.readonly.get()
                                    on:click=move |_| _ = edits::undo(app)
                                >
                                    {icon(Icon::Undo)}
                                </button>
                                <button
                                    class="icon-button"
                                    aria-label="Redo"
                                    data-repeats
                                    title="Redo (Ctrl+Shift+Z)"
                                    disabled=move || !status.get().can_redo || app.document.readonly.get()
                                    on:click=move |_| _ = edits::redo(app)
                                >
                                    {icon(Icon::Redo)}
                                </button>
                                <span class="divider"></span>
                                {toggle("Types panel", Icon::LeftPanel, Panel::Left)}
                                {toggle("Inspector panel", Icon::RightPanel, Panel::Right)}
                                <button class="button primary" on:click=move |_| exports::export_yaml(app)>
                                    "Export YAML"
                                </button>
                            </div>
                        }
                    })
            }}
        </header>
    }
}

/// Whose rules the templates are held against, and whose they seem to be written for.
fn orchestrator(app: App) -> impl IntoView {
    let status = app.document.status;
    let title = Signal::derive(move || match status.read().orchestrator {
        Some(chosen) => format!("For {chosen}"),
        None => "Orchestrator".into(),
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
            <button class="suggestion" title=format!("These files seem to be written for {suggested}") on:click=choose>
                {format!("Check for {suggested}")}
            </button>
        })
    };
    (selector, suggestion)
}

/// Whether what is shown would be there after a reload.
fn storage(document: &'static Document, persistence: &'static Persistence, lessons: &'static Lessons) -> String {
    let status = document.status.read();
    match persistence.saved.get() {
        _ if document.readonly.get() => "Read-only".into(),
        _ if lessons.current.read().is_some() => "A lesson; your own work is set aside".into(),
        None => String::new(),
        Some(false) if persistence.storage_fault.read().is_none() => "Saving…".into(),
        Some(false) => "Not saved in this browser".into(),
        Some(true) if persistence.conflict.read().as_ref() == Some(&status.id) => "Changed in another tab".into(),
        Some(true) if status.bulky_files > 0 => {
            format!("Saved in this browser, except for {}", counted(status.bulky_files, "large file"))
        }
        Some(true) => "Saved in this browser".into(),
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
                {move || counted(count.get(), severity)}
            </button>
        }
    };
    let hint = Memo::new(move |_| hint(&app.document, &app.display, &app.viewport));
    view! {
        <footer class="status">
            {count("error", Icon::Error)} {count("warning", Icon::Alert)}
            <span>
                {move || {
                    let (nodes, edges) = app
                        .document
                        .read(|project| overview::size(project.topology()))
                        .unwrap_or_default();
                    format!("{}, {}", counted(nodes, "node"), counted(edges, "edge"))
                }}
            </span> <span class="hint">{hint}</span>
        </footer>
    }
}
