//! The workspace's files as a tree.

use leptos::prelude::*;
use tosca_core::internal::{Difference, counted, path};

use crate::canvas::client_point;
use crate::store::{Command, Store, command};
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

pub fn files(store: Store) -> AnyView {
    let (search, folded) = (RwSignal::new(String::new()), RwSignal::new(Vec::<String>::new()));
    let all = Memo::new(move |_| {
        let diagnostics = store.diagnostics.get();
        let rows = store.read(|project| {
            let changed = project.changed_files();
            let row = |path: String| Row {
                is_main: path == project.entry(),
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
        rows.sort_by_cached_key(|row| path::folder(&row.path).split('/').map(str::to_lowercase).collect::<Vec<_>>());
        rows
    });
    let tree = move || {
        let (wanted, closed, mut shown, mut last) =
            (search.get().to_lowercase(), folded.get(), Vec::new(), String::new());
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
            shown.extend((!is_hidden(&row.path) && shown.len() < MOST_ROWS).then(|| file(store, row)));
        }
        shown
    };
    view! {
        <label class="search" hidden=move || all.read().len() < 12>
            {icon(Icon::Search)}
            <input type="search" placeholder="Find a file" aria-label="Find a file" bind:value=search />
        </label>
        <ul class="tree" aria-label="Files">
            {tree}
        </ul>
        <div class="adder" hidden=store.readonly>
            <button class="text-link" on:click=move |_| store.new_file()>
                {icon(Icon::Plus)}
                "New file"
            </button>
            <button class="text-link" on:click=move |_| store.pick(true, Store::add_files)>
                {icon(Icon::Folder)}
                "Add files…"
            </button>
        </div>
    }
    .into_any()
}

fn indent(path: &str) -> String {
    format!("{}px", path.trim_end_matches('/').matches('/').count() * 14)
}

fn folder(path: String, folded: RwSignal<Vec<String>>) -> AnyView {
    let (name, is_open, left) = (
        path::file_name(path.trim_end_matches('/')).to_owned(),
        !folded.read_untracked().contains(&path),
        indent(&path),
    );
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

fn actions(store: Store, Row { path, is_main, .. }: &Row) -> Vec<Vec<Command>> {
    let can_write = !store.readonly.get_untracked();
    let on = |label: &str, is_enabled: bool, act: fn(Store, String)| {
        let path = path.clone();
        command(label, "", can_write && is_enabled, move |store| act(store, path.clone()))
    };
    vec![
        vec![
            on("Make it the main file", !is_main && path::is_yaml(path), |store, path| store.choose_entry(&path)),
            on("Replace with a new version…", true, Store::replace_file),
        ],
        vec![on("Rename…", true, Store::rename_file), on("Delete", !is_main, Store::remove_file)],
    ]
}

fn file(store: Store, row: Row) -> AnyView {
    let (Row { path, is_main, difference, errors }, row) = (row.clone(), StoredValue::new(row));
    let is_shown = move || {
        (store.shown_file.get().or_else(|| store.read(|project| project.main().into()))
            == Some(row.read_value().path.clone()))
        .to_string()
    };
    let menu = move |at| store.context_menu.set(Some((at, actions(store, &row.read_value()))));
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
                on:click=move |_| store.show_file(&row.get_value().path)
            >
                {icon(Icon::File)}
                <span>{path::file_name(&path).to_owned()}</span>
                {is_main.then(|| view! { <small class="tag">"main"</small> })}
                {(errors > 0)
                    .then(|| {
                        view! {
                            <span class="flag error" role="img" aria-label=counted(errors, "error")>
                                {icon(Icon::Error)}
                            </span>
                        }
                    })}
                {difference.map(|how| view! { <small class="difference">{how.as_str()}</small> })}
            </button>
            {tool(Icon::More, format!("Actions for {path}"), move |event| menu(below(&event)))}
        </li>
    }
    .into_any()
}
