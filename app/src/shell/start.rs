//! What is shown when no file is open.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::Project;
use tosca_ide::starters::{NEW_1_3, Starter};

use super::thumbnail::thumbnail;
use crate::actions::{course, opening, recents, workspaces};
use crate::protocol::Recent;
use crate::state::{App, Preview};
use crate::widgets::{Icon, icon, tool};

/// How many of the recent workspaces are listed until all are asked for.
const FIRST_RECENTS: usize = 9;

macro_rules! example {
    ($path:literal) => {
        ($path, include_str!(concat!("../../../public/examples/", $path)))
    };
}

/// A title, a description, and files of which the first is the main one.
const EXAMPLES: [(&str, &str, &[Starter]); 4] = [
    ("Web shop", "Three tiers behind a load balancer, from the normative types alone.", &[example!("web-shop.yaml")]),
    (
        "Event pipeline",
        "Its own node and relationship types, imported from a second file.",
        &[example!("event-pipeline.yaml"), example!("pipeline-types.yaml")],
    ),
    (
        "Ticket service",
        "Containers on a cluster, with validation and count ranges.",
        &[example!("ticket-service.yaml")],
    ),
    (
        "Wiki blueprint",
        "Nodes joined by relationships, with no ports between them.",
        &[example!("wiki-blueprint.yaml")],
    ),
];

const ECOSYSTEMS: [(&str, &str, &[Starter]); 7] = [
    ("SSH tasks", "AIOrchestra: a type library with a title line and a misfiled type.", &[example!("ssh-tasks.yaml")]),
    (
        "Firewall VNF",
        "ONAP and ETSI NFV: one function with two deployment flavours.",
        &[
            example!("firewall-vnf.yaml"),
            example!("firewall-types.yaml"),
            example!("firewall-small.yaml"),
            example!("firewall-redundant.yaml"),
        ],
    ),
    (
        "Campus slices",
        "XOS: its types are missing, and can be written from their use.",
        &[example!("campus-slices.yaml")],
    ),
    ("Cloud plugin", "Cloudify: a plugin's types, to start a blueprint from.", &[example!("cloud-plugin.yaml")]),
    ("Location as a host", "Brooklyn: software is hosted on the cloud itself.", &[example!("location-host.yaml")]),
    (
        "Location by relationship",
        "Brooklyn: stock machines, and a wire that says where.",
        &[example!("location-relationship.yaml")],
    ),
    ("Location by policy", "Brooklyn: placement policies of both kinds.", &[example!("location-policy.yaml")]),
];

pub fn start(app: App) -> AnyView {
    let choices = move || {
        view! {
            <h2>"Design TOSCA topologies without rewriting your files"</h2>
            <p class="lead">
                "Open a template, wire requirements to capabilities, and export YAML that differs only in the lines you meant to change. Nothing leaves your browser."
            </p>
            <div class="actions">
                <button class="button primary" on:click=move |_| workspaces::start(app, &[NEW_1_3], true)>
                    {icon(Icon::Plus)}
                    "New template"
                </button>
                <button class="button" on:click=move |_| opening::open_files(app)>
                    {icon(Icon::File)}
                    "Open…"
                </button>
                <button class="button" on:click=move |_| opening::open_folder(app)>
                    {icon(Icon::Folder)}
                    "Open a folder…"
                </button>
                <button class="button" on:click=move |_| course::learn(app)>
                    {icon(Icon::Book)}
                    "Learn TOSCA"
                </button>
                {move || {
                    app.document
                        .status
                        .get()
                        .previous
                        .map(|name| {
                            view! {
                                <button class="button" on:click=move |_| workspaces::go_back(app)>
                                    {icon(Icon::Undo)}
                                    "Go back to "
                                    {name}
                                </button>
                            }
                        })
                }}
            </div>
            <p class="note">"Or drop files, a folder or a CSAR anywhere here, or paste YAML."</p>
            {recents(app)}
            <h3>"Examples"</h3>
            <div class="examples">{EXAMPLES.map(|(title, about, files)| example(app, title, about, files))}</div>
            <h3>"From real ecosystems"</h3>
            <div class="examples">{ECOSYSTEMS.map(|(title, about, files)| example(app, title, about, files))}</div>
        }
    };
    view! {
        <div class="start">
            <div>
                {move || {
                    if app.document.readonly.get() {
                        view! { <p class="note">"No file is open."</p> }.into_any()
                    } else {
                        choices().into_any()
                    }
                }}
            </div>
        </div>
    }
    .into_any()
}

fn recents(app: App) -> impl IntoView {
    let shows_all = RwSignal::new(false);
    move || {
        let all = Some(app.persistence.recents.get()).filter(|all| !all.is_empty())?;
        let count = all.len();
        let shown = if shows_all.get() { count } else { FIRST_RECENTS };
        let more = (count > shown).then(|| {
            view! {
                <button class="button more-recents" on:click=move |_| shows_all.set(true)>
                    {format!("Show all {count}")}
                </button>
            }
        });
        Some(view! {
            <h3>"Recent"</h3>
            <ul class="recents" aria-label="Recent workspaces">
                {all.into_iter().take(shown).map(|one| recent(app, one)).collect_view()}
            </ul>
            {more}
        })
    }
}

fn recent(app: App, Recent { id, label, when, is_edited, preview, .. }: Recent) -> AnyView {
    let preview: Preview = preview.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
    let picture = if preview.tiles.is_empty() {
        view! { <span class="thumbnail">{icon(Icon::File)}</span> }.into_any()
    } else {
        thumbnail(&preview, 260.0)
    };
    let content =
        if preview.names.is_empty() { preview.size } else { format!("{}: {}", preview.size, preview.names.join(", ")) };
    let id = StoredValue::new(id);
    let label = StoredValue::new(label);
    let rename = move |_| recents::rename_workspace(app, id.get_value(), label.get_value());
    let forget = move |_| recents::forget_workspace(app, id.get_value(), &label.get_value());
    view! {
        <li>
            <button class="recent" on:click=move |_| app.host.with_value(|host| host.open_recent(&id.get_value()))>
                {picture}
                <strong>{label.get_value()}</strong>
                <span>{content}</span>
                <small>{when}{is_edited.then_some(" · edited")}</small>
            </button>
            <div>
                {tool(Icon::Pencil, format!("Rename {}", label.get_value()), rename)}
                {tool(Icon::Close, format!("Forget {}", label.get_value()), forget)}
            </div>
        </li>
    }
    .into_any()
}

/// Each is read in a task of its own, so that opening a file does not wait for them.
fn example(app: App, title: &'static str, about: &'static str, files: &'static [Starter]) -> impl IntoView {
    let is_due = RwSignal::new(false);
    StoredValue::new_local(Timeout::new(30, move || is_due.set(true)));
    let content = move || {
        let preview = if is_due.get() {
            let owned = files.iter().map(|(path, text)| ((*path).into(), (*text).into()));
            Preview::of(&Project::open(owned, files[0].0))
        } else {
            Preview::default()
        };
        view! {
            {thumbnail(&preview, 520.0)}
            <strong>{title}</strong>
            <span>{about}</span>
            <small>
                <span class="tag">{preview.language.unwrap_or_else(|| "…".into())}</span>
                {preview.size}
            </small>
        }
    };
    view! {
        <button class="example" on:click=move |_| workspaces::start(app, files, false)>
            {content}
        </button>
    }
}
