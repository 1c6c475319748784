//! A node's form, with its type and its requirements.

use leptos::prelude::*;
use tosca_core::internal::{Category, Connect, EdgeId, Handle, RequirementDetails, Selection, explained};

use super::field::Live;
use super::form::rows;
use super::{delete_button, name_field, node_link};
use crate::commands;
use crate::store::Store;
use crate::widgets::{Icon, below, glyph, icon, prose, sentence, tool};

/// With more nodes than this that fit, they are offered in a list and not as links.
const MOST_LINKS: usize = 4;

pub fn node(store: Store, form: Live) -> AnyView {
    let name = Memo::new(move |_| form.read().name.clone());
    let details = Memo::new(move |_| store.read(|project| project.assistant().node(&name.get())).flatten());
    let substitutes = Memo::new(move |_| store.read(|project| project.substitutes(&name.get())).unwrap_or_default());
    let lineage = move || {
        details.read().as_ref().map(|node| {
            node.ancestors.iter().fold(node.type_name.clone(), |line, ancestor| format!("{line} ‹ {ancestor}"))
        })
    };
    let go_to_type = move |_| {
        details.get_untracked().and_then(|node| node.type_item).into_iter().for_each(|item| store.show_type(item))
    };
    let requirements =
        Memo::new(move |_| details.read().as_ref().map(|node| (node.name.clone(), node.requirements.clone())));
    let (input, refusal) = name_field(store, form, "Node name");
    let actions = move |event: web_sys::MouseEvent| {
        store.context_menu.set(Some((below(&event), vec![untrack(|| commands::on_node(store, &name.get()))])))
    };
    let inside = move || {
        substitutes
            .get()
            .into_iter()
            .map(|flavour| {
                view! {
                    <button class="button small" on:click=move |_| store.show_topology(&flavour.path)>
                        "Open "
                        {flavour.label}
                        {icon(Icon::Chevron)}
                    </button>
                }
            })
            .collect_view()
    };
    view! {
        <header>
            {move || details.read().as_ref().map(|node| glyph(node.category))}
            <div>
                {input}
                <button
                    class="lineage"
                    title="Go to its type"
                    disabled=move || details.read().as_ref().is_none_or(|node| node.type_item.is_none())
                    on:click=go_to_type
                >
                    <small>{lineage}</small>
                </button>
            </div> {tool(Icon::More, "More actions".into(), actions)} {delete_button(store)}
        </header>
        {refusal}
        <p class="about">{move || details.read().as_ref().map(|node| sentence(&node.description))}</p>
        <div class="chips" hidden=move || substitutes.read().is_empty()>
            <span>"Substituted by"</span>
            {inside}
        </div>
        {move || {
            details
                .read()
                .as_ref()
                .and_then(|node| node.location.clone())
                .map(|(location, why)| {
                    view! {
                        <div class="location">
                            {glyph(Category::Location)}<div>
                                <strong>"Runs in "{location}</strong>
                                <p>{sentence(&why)}</p>
                            </div>
                        </div>
                    }
                })
        }}
        {move || {
            requirements
                .get()
                .map(|(source, all)| {
                    all.into_iter()
                        .filter(|one| one.is_unfilled)
                        .map(|one| unfilled(store, &source, one))
                        .collect_view()
                })
        }}
        <div class="form">
            {rows(store, form, 0, |field| field.name == "properties")} <section>
                <h3 title=explained("requirements")>"Requirements"</h3>
                {move || {
                    requirements
                        .get()
                        .map(|(source, all)| all.into_iter().map(|one| requirement(store, &source, one)).collect_view())
                }}
            </section> {rows(store, form, 0, |field| field.name != "properties")}
        </div>
    }
    .into_any()
}

fn wire(source: &str, handle: &Handle, target: String) -> Connect {
    let requirement = if let Handle::Port(name) = handle { name.clone() } else { String::new() };
    Connect { source: source.into(), requirement, target, ..Connect::default() }
}

fn unfilled(store: Store, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let link = |target: &String| {
        let wire = wire(source, &one.handle, target.clone());
        view! {
            <button class="text-link" disabled=move || !store.is_editable() on:click=move |_| store.wire(wire.clone())>
                {target.clone()}
            </button>
        }
    };
    let node = source.to_owned();
    let complete = store.is_editable().then(|| {
        view! {
            <button class="button small" on:click=move |_| store.complete(&node)>
                "Complete this node…"
            </button>
        }
    });
    let offer = match one.candidates.len() {
        0 => "No node here fits it yet.".into_any(),
        count if count > MOST_LINKS => {
            format!("{count} nodes fit it; choose one below, or drag from its port.").into_any()
        }
        _ => view! {
            "Connect it to "
            {one.candidates.iter().map(link).collect_view()}
        }
        .into_any(),
    };
    view! {
        <div class="unfilled">
            <strong>{icon(Icon::Alert)}<span>{prose(&format!("`{}` is not filled", one.name))}</span></strong>
            <p>{offer}</p>
            {complete}
        </div>
    }
}

fn requirement(store: Store, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let edge = |id: &EdgeId| {
        let (selection, edge) = (Selection::edge(id.clone()), Selection::edge(id.clone()));
        view! {
            <span class="chip">
                {node_link(store, &id.target)}
                {tool(
                    Icon::Pencil,
                    format!("Edit {} to {}", id.requirement, id.target),
                    move |_| {
                        store.select(edge.clone());
                        store.focus_later(".inspector dd button");
                    },
                )}
                <button
                    class="icon-button"
                    aria-label=format!("Disconnect {} from {}", id.requirement, id.target)
                    disabled=move || !store.is_editable()
                    on:click=move |_| store.delete(&selection)
                >
                    {icon(Icon::Close)}
                </button>
            </span>
        }
    };
    let (source, handle) = (source.to_owned(), one.handle.clone());
    let choose = move |event: web_sys::Event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        let target = select.value();
        select.set_selected_index(0);
        store.wire(wire(&source, &handle, target));
    };
    let chooser = (!one.candidates.is_empty() && store.is_editable()).then(|| {
        view! {
            <select class="unset" aria-label=format!("Connect {}", one.name) on:change=choose>
                <option value="" hidden>
                    "Connect…"
                </option>
                {one
                    .candidates
                    .iter()
                    .map(|name| view! { <option value=name.clone()>{name.clone()}</option> })
                    .collect_view()}
            </select>
        }
    });
    let exposed = one.exposed_as.as_ref().map(|name| view! { <small>{format!("exposed as {name}")}</small> });
    view! {
        <div class="requirement">
            <span title=one.name.clone()>{one.name.clone()}</span>
            <div>{one.edges.iter().map(edge).collect_view()}{exposed}{chooser}</div>
        </div>
    }
}
