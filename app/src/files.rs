//! The workspace's files as a tree.

use leptos::prelude::*;
use tosca_ide::diff::Difference;
use tosca_ide::saving;
use tosca_syntax::sorted;
use tosca_syntax::source::path;

use crate::actions::{file_operations, opening};
use crate::canvas::client_point;
use crate::state::{App, Command, command};
use crate::widgets::{Icon, below, icon, tool};

/// A folder can hold thousands; the search reaches the rest.
const MOST_ROWS: usize = 400;

#[derive(Clone, PartialEq)]
struct Row {
    path: String,
    is_main: bool,
    difference: Option<Difference>,
    errors: usize,
}

pub fn files(app: App) -> AnyView {
    let search = RwSignal::new(String::new());
    let folded = RwSignal::new(Vec::<String>::new());
    let all = Memo::new(move |_| {
        let diagnostics = app.document.diagnostics.get();
        let rows = app.document.read(|project| {
            let changed = saving::changed_files(project.store());
            let row = |path: String| Row {
                is_main: path == project.snapshot().entry(),
                difference: changed.iter().find(|(other, _)| *other == path).map(|(_, how)| *how),
                errors: diagnostics
                    .iter()
                    .filter(|found| found.severity == "error" && found.place.file == path)
                    .count(),
                path,
            };
            project.paths().into_iter().map(row).collect::<Vec<_>>()
        });
        let mut rows = rows.unwrap_or_default();
        sorted::sort_by_cached_key(&mut rows, |row| {
            path::folder(&row.path).split('/').map(str::to_lowercase).collect::<Vec<_>>()
        });
        rows
    });
    let tree = move || {
        let wanted = search.get().to_lowercase();
        let closed = folded.get();
        let mut shown = Vec::new();
        let mut last = String::new();
        let is_hidden = |path: &str| {
            wanted.is_empty() && closed.iter().any(|folder| path.starts_with(folder) && path.len() > folder.len())
        };
        for row in all.get().into_iter().filter(|row| row.path.to_lowercase().contains(wanted.trim())) {
            let folders = row.path.match_indices('/').map(|(slash, _)| &row.path[..=slash]);
            shown.extend(
                folders
                    .filter(|folder| !last.starts_with(folder) && !is_hidden(folder))
                    .map(|name| folder(name.into(), folded)),
            );
            last.clone_from(&row.path);
            shown.extend((!is_hidden(&row.path) && shown.len() < MOST_ROWS).then(|| file(app, row)));
        }
        shown
    };
    view! {
        <label class="search" hidden=move || all.read().len() < 12>
            {icon(Icon::Search)}
            <input
                type="search"
                placeholder=t!(app, "Find a file")
                aria-label=t!(app, "Find a file")
                bind:value=search
            />
        </label>
        <ul class="tree" aria-label=t!(app, "Files")>
            {tree}
        </ul>
        <div class="adder" hidden=move || app.document.readonly.get() || !app.settings.offers("files")>
            <button class="text-link" on:click=move |_| file_operations::new_file(app)>
                {icon(Icon::Plus)}
                {t!(app, "New file")}
            </button>
            <button class="text-link" on:click=move |_| opening::pick(app, true, opening::add_files)>
                {icon(Icon::Folder)}
                {t!(app, "Add files…")}
            </button>
        </div>
    }
    .into_any()
}

fn indent(path: &str) -> String {
    format!("{}px", path.trim_end_matches('/').matches('/').count() * 14)
}

fn folder(path: String, folded: RwSignal<Vec<String>>) -> AnyView {
    let name = path::file_name(path.trim_end_matches('/')).to_owned();
    let is_open = !folded.read_untracked().contains(&path);
    let left = indent(&path);
    let toggle = move |_| {
        folded.update(|folded| if is_open { folded.push(path.clone()) } else { folded.retain(|other| *other != path) })
    };
    view! {
        <li style:padding-left=left>
            <button class="row fold" aria-expanded=is_open.to_string() on:click=toggle>
                {icon(Icon::Chevron)}
                <span>{name}</span>
            </button>
        </li>
    }
    .into_any()
}

fn actions(app: App, Row { path, is_main, .. }: &Row) -> Vec<Vec<Command>> {
    let can_write = untrack(|| !app.document.readonly.get() && app.settings.offers("files"));
    let on = |label: &str, is_enabled: bool, act: fn(App, String)| {
        let path = path.clone();
        command(label, "", can_write && is_enabled, move |app| act(app, path.clone()))
    };
    vec![
        vec![
            on(t!(app, "Make it the main file"), !is_main && path::is_yaml(path), |app, path| {
                file_operations::choose_entry(app, &path)
            }),
            on(t!(app, "Replace with a new version…"), true, file_operations::replace_file),
        ],
        vec![
            on(t!(app, "Rename…"), true, file_operations::rename_file),
            on(t!(app, "Delete"), !is_main, file_operations::remove_file),
        ],
    ]
}

fn file(app: App, row: Row) -> AnyView {
    let (Row { path, is_main, difference, errors }, row) = (row.clone(), StoredValue::new(row));
    let is_shown = move || {
        (app.display.shown_file.get().or_else(|| app.document.read(|project| project.main().into()))
            == Some(row.read_value().path.clone()))
        .to_string()
    };
    let menu = move |at| app.dialogs.context_menu.set(Some((at, actions(app, &row.read_value()))));
    let on_context = move |event: web_sys::MouseEvent| {
        event.prevent_default();
        menu(client_point(&event));
    };
    view! {
        <li style:padding-left=indent(&path) on:contextmenu=on_context>
            <button
                class="row"
                title=path.clone()
                aria-current=is_shown
                on:click=move |_| file_operations::show_file(app, &row.get_value().path)
            >
                {icon(Icon::File)}
                <span>{path::file_name(&path).to_owned()}</span>
                {is_main.then(|| view! { <small class="tag">{t!(app, "main")}</small> })}
                {(errors > 0)
                    .then(|| {
                        view! {
                            <span
                                class="flag error"
                                role="img"
                                aria-label=plural!(app, errors, "{count} error", "{count} errors")
                            >
                                {icon(Icon::Error)}
                            </span>
                        }
                    })}
                {difference.map(|how| view! { <small class="difference">{app.speak(|| how.word())}</small> })}
            </button>
            {tool(Icon::More, t!(app, "Actions for {path}", path), move |event| menu(below(&event)))}
        </li>
    }
    .into_any()
}
