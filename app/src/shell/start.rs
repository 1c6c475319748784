//! What is shown when no file is open.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::Project;
use tosca_core::internal::{NEW_1_3, Starter};
use tosca_core::internal::{Point, Rect, counted};

use crate::store::{Ask, Recent, Store};
use crate::widgets::{Icon, icon, tool};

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

pub fn start(store: Store) -> AnyView {
    let choices = move || {
        view! {
            <h2>"Design TOSCA topologies without rewriting your files"</h2>
            <p class="lead">
                "Open a template, wire requirements to capabilities, and export YAML that differs only in the lines you meant to change. Nothing leaves your browser."
            </p>
            <div class="actions">
                <button class="button primary" on:click=move |_| store.start(&[NEW_1_3], true)>
                    {icon(Icon::Plus)}
                    "New template"
                </button>
                <button class="button" on:click=move |_| store.open_files()>
                    {icon(Icon::File)}
                    "Open…"
                </button>
                <button class="button" on:click=move |_| store.open_folder()>
                    {icon(Icon::Folder)}
                    "Open a folder…"
                </button>
                <button class="button" on:click=move |_| store.learn()>
                    {icon(Icon::Book)}
                    "Learn TOSCA"
                </button>
                {move || {
                    store
                        .status
                        .get()
                        .previous
                        .map(|name| {
                            view! {
                                <button class="button" on:click=move |_| store.go_back()>
                                    {icon(Icon::Undo)}
                                    "Go back to "
                                    {name}
                                </button>
                            }
                        })
                }}
            </div>
            <p class="note">"Or drop files, a folder or a CSAR anywhere here, or paste YAML."</p>
            {move || recents(store)}
            <h3>"Examples"</h3>
            <div class="examples">{EXAMPLES.map(|(title, about, files)| example(store, title, about, files))}</div>
            <h3>"From real ecosystems"</h3>
            <div class="examples">{ECOSYSTEMS.map(|(title, about, files)| example(store, title, about, files))}</div>
        }
    };
    view! {
        <div class="start">
            <div>
                {move || {
                    if store.readonly.get() {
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

fn recents(store: Store) -> Option<impl IntoView> {
    let row = move |Recent { id, name, when, is_edited }| {
        let (opened, title) = (id.clone(), format!("Forget `{name}`?"));
        let forget = move |store: Store, _: &str| {
            store.host.with_value(|host| host.forget_recent(&id));
            Ok(())
        };
        let ask = Ask::new(title, "Forget", forget)
            .telling("It is removed from this browser, with any change that was not exported", Vec::new());
        view! {
            <li>
                <button class="row" on:click=move |_| store.host.with_value(|host| host.open_recent(&opened))>
                    {icon(Icon::File)}
                    <span>{name.clone()}</span>
                    <small>{is_edited.then_some("edited · ")}{when}</small>
                </button>
                {tool(Icon::Close, format!("Forget {name}"), move |_| store.ask(ask.clone()))}
            </li>
        }
    };
    let all = Some(store.recents.get()).filter(|all| !all.is_empty())?;
    Some(view! {
        <h3>"Recent"</h3>
        <ul class="recents" aria-label="Recent workspaces">
            {all.into_iter().map(row).collect_view()}
        </ul>
    })
}

/// Each is read in a task of its own, so that opening a file does not wait for them.
fn example(store: Store, title: &'static str, about: &'static str, files: &'static [Starter]) -> impl IntoView {
    let is_due = RwSignal::new(false);
    StoredValue::new_local(Timeout::new(30, move || is_due.set(true)));
    let content = move || {
        let (picture, facts) = is_due.get().then(|| preview(files)).unzip();
        view! {
            {picture.unwrap_or_else(|| view! { <svg aria-hidden="true"></svg> }.into_any())}
            <strong>{title}</strong>
            <span>{about}</span>
            <small>{facts.unwrap_or_else(|| view! { <span class="tag">"…"</span> }.into_any())}</small>
        }
    };
    view! {
        <button class="example" on:click=move |_| store.start(files, false)>
            {content}
        </button>
    }
}

/// A small drawing, and the language and size.
fn preview(files: &[Starter]) -> (AnyView, AnyView) {
    let project = Project::open(files.iter().map(|(path, text)| ((*path).into(), (*text).into())), files[0].0);
    let scene = project.scene();
    let types: Vec<_> =
        project.assistant().type_tree().into_iter().flat_map(|(_, rows)| rows).filter(|row| !row.is_built_in).collect();
    // A library shows its node types, two to a row.
    let shelved = types.iter().filter_map(|row| row.category).filter(|_| scene.cards.is_empty()).enumerate();
    let shelved = shelved.map(|(index, category)| {
        (
            Rect::new(Point::new((index % 2) as f64 * 270.0, (index / 2) as f64 * 150.0), Point::new(220.0, 76.0)),
            category,
        )
    });
    let tiles: Vec<_> = scene.cards.iter().map(|card| (card.rect, card.category)).chain(shelved).collect();
    let size = if scene.cards.is_empty() { counted(types.len(), "type") } else { counted(scene.cards.len(), "node") };
    let all = Rect::holding(tiles.iter().map(|(rect, _)| *rect)).unwrap_or_default();
    let Rect { x, y, width, height } = all.grown(40.0, ((520.0 - all.height) / 2.0).max(40.0));
    let links = scene.links.iter().map(|link| view! { <path class="line" d=link.route.path.clone() /> });
    let cards = tiles.into_iter().map(|(rect, category)| {
        let (tile, center) = (rect.grown(0.0, 11.0), rect.center());
        view! {
            <g class=format!("glyph {}", category.hue().name)>
                <rect x=tile.x y=tile.y width=tile.width height=tile.height rx="22" />
                <path
                    transform=format!("translate({} {}) scale(2.6)", center.x - 31.0, center.y - 31.0)
                    d=category.icon()
                />
            </g>
        }
    });
    let picture = view! {
        <svg viewBox=format!("{x} {y} {width} {height}") aria-hidden="true">
            {links.collect_view()}
            {cards.collect_view()}
        </svg>
    };
    (
        picture.into_any(),
        view! {
            <span class="tag">{project.assistant().language()}</span>
            {size}
        }
        .into_any(),
    )
}
