//! What is selected, as a form.

mod field;
mod node;

use leptos::prelude::*;
use tosca_core::internal::{EdgeDetails, counted};

pub use field::field;

use crate::store::Store;
use crate::widgets::{Icon, glyph, icon, sentence};

/// The outline lists no more nodes than this; its search reaches the rest.
const MOST_LISTED: usize = 200;

#[derive(Clone, PartialEq)]
enum Subject {
    Nothing,
    Node,
    Edge(Box<EdgeDetails>),
    Several(usize, usize),
}

pub fn inspector(store: Store) -> impl IntoView {
    let details = Memo::new(move |_| match (&store.selection.read().nodes[..], store.selection.read().edges.len()) {
        ([name], 0) => store.read(|project| project.assistant().node(name)).flatten(),
        _ => None,
    });
    let subject = Memo::new(move |_| match (store.selection.read().nodes.len(), &store.selection.read().edges[..]) {
        (0, []) => Subject::Nothing,
        (1, []) => Subject::Node,
        (0, [id]) => store
            .read(|project| project.assistant().edge(id))
            .flatten()
            .map(Box::new)
            .map_or(Subject::Nothing, Subject::Edge),
        (nodes, edges) => Subject::Several(nodes, edges.len()),
    });
    move || match subject.get() {
        Subject::Nothing => outline(store).into_any(),
        Subject::Node => node::node(store, details).into_any(),
        Subject::Edge(details) => edge(store, *details).into_any(),
        Subject::Several(nodes, edges) => {
            let counts: Vec<_> = [(nodes, "node"), (edges, "edge")]
                .into_iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, noun)| counted(count, noun))
                .collect();
            view! { <header><div><h2>{counts.join(" and ")}" selected"</h2></div>{delete_button(store)}</header> }
                .into_any()
        }
    }
}

fn delete_button(store: Store) -> impl IntoView {
    view! {
        <button class="icon-button" aria-label="Delete" title="Delete (Del)" disabled=move || !store.is_editable() on:click=move |_| store.delete(&store.selection.get_untracked())>
            {icon(Icon::Trash)}
        </button>
    }
}

fn node_link(store: Store, name: &str) -> impl IntoView + use<> {
    let node = name.to_owned();
    view! { <button class="text-link" on:click=move |_| store.select_and_show(&node)>{name.to_owned()}</button> }
}

fn edge(store: Store, details: EdgeDetails) -> impl IntoView {
    let EdgeDetails { id, label, capability, relationship, description, properties, problem } = details;
    let row = |name: String, value: AnyView| view! { <dt>{name}</dt><dd>{value}</dd> };
    view! {
        <header>
            <div><h2>{format!("{} {label} {}", id.source, id.target)}</h2><small>{relationship.unwrap_or_else(|| "No relationship type is given".into())}</small></div>
            {delete_button(store)}
        </header>
        <p class="about">{sentence(&description)}</p>
        {problem.map(|problem| view! { <p class="problem">{sentence(&problem)}</p> })}
        <dl>
            {row("From".into(), node_link(store, &id.source).into_any())}
            {row("Requirement".into(), id.requirement.into_any())}
            {row("To".into(), node_link(store, &id.target).into_any())}
            {capability.map(|name| row("Capability".into(), name.into_any()))}
            {properties.into_iter().map(|def| row(def.name, if def.is_secret { "••••••".into() } else { def.text }.into_any())).collect_view()}
        </dl>
    }
}

/// With nothing selected: the nodes, to find one by its name or type.
fn outline(store: Store) -> impl IntoView {
    let search = RwSignal::new(String::new());
    let rows = move || {
        let (scene, wanted) = (store.scene.get(), search.get().to_lowercase());
        let found = scene
            .cards
            .iter()
            .filter(|card| format!("{} {}", card.name, card.type_name).to_lowercase().contains(wanted.trim()));
        found.take(MOST_LISTED).map(|card| {
            let name = card.name.clone();
            view! { <button class="row" on:click=move |_| store.select_and_show(&name)>{glyph(card.category)}<span>{card.name.clone()}</span><small>{card.subtitle.clone()}</small></button> }
        }).collect_view()
    };
    let count = Memo::new(move |_| store.scene.with(|scene| scene.cards.len()));
    view! {
        <header><div><h2>"Nodes"</h2><small>{move || if count.get() == 0 { "There are none yet." } else { "Select one to edit its name and properties." }}</small></div></header>
        <label class="search" hidden=move || count.get() < 9>{icon(Icon::Search)}<input type="search" placeholder="Find a node" aria-label="Find a node" bind:value=search /></label>
        <div class="outline">{rows}</div>
    }
}
