//! A node's name, properties and requirements.

use leptos::prelude::*;
use tosca_core::Op;
use tosca_core::internal::{Category, Connect, EdgeId, Field, Handle, NodeDetails, RequirementDetails, Selection};

use super::{delete_button, field, node_link};
use crate::store::Store;
use crate::widgets::{Icon, glyph, icon, prose, sentence};

/// With more nodes than this that fit, they are offered in a list and not as links.
const MOST_LINKS: usize = 4;

/// Its inputs stay in place while `details` changes, so that Tab goes on to the next one.
pub fn node(store: Store, details: Memo<Option<NodeDetails>>) -> impl IntoView {
    let part = move |read: fn(&NodeDetails) -> String| {
        Memo::new(move |_| details.with(|details| details.as_ref().map(read).unwrap_or_default()))
    };
    let (name, description) = (part(|node| node.name.clone()), part(|node| node.description.clone()));
    let lineage = part(|node| {
        node.ancestors.iter().fold(node.type_name.clone(), |line, ancestor| format!("{line} ‹ {ancestor}"))
    });
    let (begun, refusal) = (RwSignal::new(None::<String>), RwSignal::new(None::<(String, String)>));
    let rename = move |event| {
        let Some(node) = begun.try_update(Option::take).flatten() else { return };
        let to = event_target_value(&event).trim().to_owned();
        refusal
            .try_set(store.edit(Op::RenameNode { node: node.clone(), to }).err().map(|refused| (node, refused.reason)));
    };
    let capabilities = move || {
        details.with(|details| {
            details.iter().flat_map(|node| &node.capabilities).map(|(name, _)| name.clone()).collect::<Vec<_>>()
        })
    };
    let requirements = Memo::new(move |_| {
        details.with(|details| details.as_ref().map(|node| (node.name.clone(), node.requirements.clone())))
    });
    let is_known = Memo::new(move |_| details.with(|details| details.as_ref().is_none_or(|node| node.is_known)));
    view! {
        <header>
            {move || details.with(|details| details.as_ref().map(|node| glyph(node.category)))}
            <div>
                <input
                    class="node-name"
                    aria-label="Node name"
                    spellcheck="false"
                    disabled=move || !store.is_editable()
                    prop:value=name
                    data-typed=move || begun.with(Option::is_some)
                    on:input=move |_| begun.set(Some(name.get_untracked()))
                    on:change=rename
                />
                <small title=lineage>{lineage}</small>
            </div>
            {delete_button(store)}
        </header>
        {move || refusal.get().filter(|(node, _)| *node == name.get()).map(|(_, reason)| view! { <p class="problem" role="alert">{sentence(&reason)}</p> })}
        <p class="about">{move || sentence(&description.get())}</p>
        {move || details.with(|details| details.as_ref()?.location.clone()).map(|(location, why)| view! {
            <div class="location">{glyph(Category::Location)}<div><strong>"Runs in "{location}</strong><p>{sentence(&why)}</p></div></div>
        })}
        {move || requirements.get().map(|(source, all)| all.into_iter().filter(|one| one.is_unfilled).map(|one| unfilled(store, &source, one)).collect_view())}
        <section>
            <h3>"Properties"</h3>
            {fields(store, details, None)}
            {move || details.with(|details| details.as_ref().is_some_and(|node| node.is_known && node.properties.is_empty())).then(|| view! { <p class="note">"This type has none."</p> })}
            {move || (!is_known.get() && store.is_editable()).then(|| new_property(store, name))}
        </section>
        <section>
            <h3>"Requirements"</h3>
            {move || requirements.get().map(|(source, all)| all.into_iter().map(|one| requirement(store, &source, one)).collect_view())}
        </section>
        <section>
            <h3>"Capabilities"</h3>
            <For each=capabilities key=Clone::clone children=move |name| capability(store, details, name) />
        </section>
    }
}

fn fields_of<'a>(node: &'a NodeDetails, capability: Option<&String>) -> &'a [Field] {
    let Some(wanted) = capability else { return &node.properties };
    node.capabilities.iter().find(|(name, _)| name == wanted).map_or(&[], |(_, fields)| fields)
}

fn fields(store: Store, details: Memo<Option<NodeDetails>>, capability: Option<String>) -> impl IntoView {
    let capability = StoredValue::new(capability);
    let names = move || {
        details.with(|details| {
            details
                .iter()
                .flat_map(|node| fields_of(node, capability.read_value().as_ref()))
                .map(|def| def.name.clone())
                .collect::<Vec<_>>()
        })
    };
    let row = move |name: String| {
        let find = move |node: &NodeDetails| {
            Some((
                node.name.clone(),
                fields_of(node, capability.read_value().as_ref()).iter().find(|def| def.name == name)?.clone(),
            ))
        };
        let of = Memo::new(move |last: Option<&(String, Field)>| {
            details
                .with(|details| find(details.as_ref()?))
                .or(last.cloned())
                .unwrap_or_else(|| (String::new(), Field::untyped("")))
        });
        field(of.into(), Signal::derive(move || !store.is_editable()), false, move |node, def, typed| {
            store.edit(def.op(node, capability.get_value().as_deref(), typed))
        })
    };
    view! { <For each=names key=Clone::clone children=row /> }
}

fn capability(store: Store, details: Memo<Option<NodeDetails>>, name: String) -> impl IntoView {
    let wanted = name.clone();
    let counts = Memo::new(move |_| {
        let count = |test: fn(&Field) -> bool| {
            details.with(|details| {
                details.iter().flat_map(|node| fields_of(node, Some(&wanted))).filter(|def| test(def)).count()
            })
        };
        (
            count(|def| !def.text.is_empty()),
            count(|def| def.problem.is_some() || (def.is_required && def.text.is_empty())),
        )
    });
    let summary = move || match counts.get() {
        (0, 0) => String::new(),
        (given, 0) => format!("{given} set"),
        (_, wrong) => format!("{wrong} to look at"),
    };
    view! {
        <details open=counts.get_untracked().1 != 0>
            <summary>{name.clone()}<small>{summary}</small></summary>
            {fields(store, details, Some(name))}
        </details>
    }
}

/// A node of an unknown type can be given any property.
fn new_property(store: Store, node: Memo<String>) -> impl IntoView {
    let (name, value) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let added = store.edit(Field::untyped(name.get_untracked().trim()).op(
            &node.get_untracked(),
            None,
            &value.get_untracked(),
        ));
        if added.is_ok() {
            name.set(String::new());
            value.set(String::new());
        }
        store.report("The property was not added", added);
    };
    view! {
        <form class="new-property" on:submit=add>
            <input required aria-label="New property’s name" placeholder="name" bind:value=name />
            <input required aria-label="New property’s value" placeholder="value" bind:value=value />
            <button class="button">"Add"</button>
        </form>
    }
}

fn wire(source: &str, handle: &Handle, target: String) -> Connect {
    let requirement = if let Handle::Port(name) = handle { name.clone() } else { String::new() };
    Connect { source: source.into(), requirement, target, ..Connect::default() }
}

fn unfilled(store: Store, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let link = |target: &String| {
        let wire = wire(source, &one.handle, target.clone());
        view! { <button class="text-link" disabled=move || !store.is_editable() on:click=move |_| store.wire(wire.clone())>{target.clone()}</button> }
    };
    let offer = match one.candidates.len() {
        0 => "No node here fits it yet.".into_any(),
        count if count > MOST_LINKS => {
            format!("{count} nodes fit it; choose one below, or drag from its port.").into_any()
        }
        _ => view! { "Connect it to "{one.candidates.iter().map(link).collect_view()} }.into_any(),
    };
    view! { <div class="unfilled"><strong>{icon(Icon::Alert)}<span>{prose(&format!("`{}` is not filled", one.name))}</span></strong><p>{offer}</p></div> }
}

fn requirement(store: Store, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let edge = |id: &EdgeId| {
        let selection = Selection::edge(id.clone());
        view! {
            <span class="chip">
                {node_link(store, &id.target)}
                <button class="icon-button" aria-label=format!("Disconnect {} from {}", id.requirement, id.target) disabled=move || !store.is_editable() on:click=move |_| store.delete(&selection)>{icon(Icon::Close)}</button>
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
    let chooser = (!one.candidates.is_empty() && store.is_editable()).then(|| view! {
        <select class="unset" aria-label=format!("Connect {}", one.name) on:change=choose>
            <option value="" hidden>"Connect…"</option>
            {one.candidates.iter().map(|name| view! { <option value=name.clone()>{name.clone()}</option> }).collect_view()}
        </select>
    });
    view! { <div class="requirement"><span title=one.name.clone()>{one.name.clone()}</span><div>{one.edges.iter().map(edge).collect_view()}{chooser}</div></div> }
}
