//! A node's form, with its type and its requirements.

use leptos::prelude::*;
use tosca_analysis::dialect::Category;
use tosca_analysis::graph::EdgeId;
use tosca_ide::flavours;
use tosca_ide::inspector::{self, RequirementDetails};
use tosca_ide::operations::Connect;
use tosca_ide::selection::Selection;
use tosca_ide::wording::explained;

use super::field::Live;
use super::form::rows;
use super::{delete_button, name_field, node_link};
use crate::actions::{edits, form_edits, packages, wires};
use crate::commands;
use crate::state::App;
use crate::widgets::{Icon, below, glyph, icon, prose, sentence, tool, type_icon};

/// With more nodes than this that fit, they are offered in a list and not as links.
const MOST_LINKS: usize = 4;

pub fn node(app: App, form: Live) -> AnyView {
    let name = Memo::new(move |_| form.read().name.clone());
    let details =
        Memo::new(move |_| app.document.read(|project| inspector::node(project.topology(), &name.get())).flatten());
    let substitutes = Memo::new(move |_| {
        app.document.read(|project| flavours::substitutes(project.snapshot(), &name.get())).unwrap_or_default()
    });
    let lineage = move || {
        details.read().as_ref().map(|node| {
            node.ancestors.iter().fold(node.type_name.clone(), |line, ancestor| format!("{line} ‹ {ancestor}"))
        })
    };
    let go_to_type = move |_| {
        details
            .get_untracked()
            .and_then(|node| node.type_item)
            .into_iter()
            .for_each(|item| form_edits::show_type(app, item))
    };
    let requirements =
        Memo::new(move |_| details.read().as_ref().map(|node| (node.name.clone(), node.requirements.clone())));
    let (input, refusal) = name_field(app, form, t!(app, "Node name"));
    let actions = move |event: web_sys::MouseEvent| {
        app.dialogs.context_menu.set(Some((below(&event), vec![untrack(|| commands::on_node(app, &name.get()))])))
    };
    let inside = move || {
        substitutes
            .get()
            .into_iter()
            .map(|flavour| {
                view! {
                    <button class="button small" on:click=move |_| packages::show_topology(app, &flavour.path)>
                        {t!(app, "Open {label}", label = flavour.label)}
                        {icon(Icon::Chevron)}
                    </button>
                }
            })
            .collect_view()
    };
    view! {
        <header>
            {move || {
                details.read().as_ref().map(|node| type_icon(node.category, app.settings.icon_of(&node.type_name)))
            }}
            <div>
                {input}
                <button
                    class="lineage"
                    title=t!(app, "Go to its type")
                    disabled=move || details.read().as_ref().is_none_or(|node| node.type_item.is_none())
                    on:click=go_to_type
                >
                    <small>{lineage}</small>
                </button>
            </div> {tool(Icon::More, t!(app, "More actions").into(), actions)} {delete_button(app)}
        </header>
        {refusal}
        <p class="about">{move || details.read().as_ref().map(|node| sentence(&node.description))}</p>
        <div class="chips" hidden=move || substitutes.read().is_empty()>
            <span>{t!(app, "Substituted by")}</span>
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
                                <strong>{t!(app, "Runs in {location}", location)}</strong>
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
                    all.into_iter().filter(|one| one.is_unfilled).map(|one| unfilled(app, &source, one)).collect_view()
                })
        }}
        <div class="form">
            {rows(app, form, 0, |field| field.name == "properties")} <section>
                <h2 class="minor" title=app.speak(|| explained("requirements"))>
                    {t!(app, "Requirements")}
                </h2>
                {move || {
                    requirements
                        .get()
                        .map(|(source, all)| all.into_iter().map(|one| requirement(app, &source, one)).collect_view())
                }}
            </section> {rows(app, form, 0, |field| field.name != "properties")}
        </div>
    }
    .into_any()
}

/// `requirement` is empty where it is chosen afterwards.
fn wire(source: &str, requirement: &str, target: String) -> Connect {
    Connect { source: source.into(), requirement: requirement.into(), target, ..Connect::default() }
}

fn port_of(requirement: &RequirementDetails) -> &str {
    if requirement.is_named { &requirement.name } else { "" }
}

fn unfilled(app: App, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let link = |target: &String| {
        let wire = wire(source, port_of(&one), target.clone());
        view! {
            <button
                class="text-link"
                disabled=move || !app.document.is_editable()
                on:click=move |_| wires::wire(app, wire.clone())
            >
                {target.clone()}
            </button>
        }
    };
    let node = source.to_owned();
    let complete = app.document.is_editable().then(|| {
        view! {
            <button class="button small" on:click=move |_| form_edits::complete(app, &node)>
                {t!(app, "Complete this node…")}
            </button>
        }
    });
    let offer = match one.candidates.len() {
        0 => t!(app, "No node here fits it yet.").into_any(),
        _ if one.has_more_candidates => {
            t!(app, "Many nodes fit it; choose one below, or drag from its port.").into_any()
        }
        count if count > MOST_LINKS => plural!(
            app,
            count,
            "{count} node fits it; choose it below, or drag from its port.",
            "{count} nodes fit it; choose one below, or drag from its port."
        )
        .into_any(),
        _ => view! {
            {t!(app, "Connect it to")}
            " "
            {one.candidates.iter().map(link).collect_view()}
        }
        .into_any(),
    };
    view! {
        <div class="unfilled">
            <strong>
                {icon(Icon::Alert)}<span>{prose(&t!(app, "`{name}` is not filled", name = one.name))}</span>
            </strong>
            <p>{offer}</p>
            {complete}
        </div>
    }
}

fn requirement(app: App, source: &str, one: RequirementDetails) -> impl IntoView + use<> {
    let edge = |id: &EdgeId| {
        let selection = Selection::edge(id.clone());
        let edge = Selection::edge(id.clone());
        view! {
            <span class="chip">
                {node_link(app, &id.target)}
                {tool(
                    Icon::Pencil,
                    t!(app, "Edit {requirement} to {target}", requirement = id.requirement, target = id.target),
                    move |_| {
                        edits::select(app, edge.clone());
                        app.viewport.focus_later(".inspector dd button");
                    },
                )}
                <button
                    class="icon-button"
                    aria-label=t!(
                        app, "Disconnect {requirement} from {target}", requirement = id.requirement, target = id.target
                    )
                    disabled=move || !app.document.is_editable()
                    on:click=move |_| form_edits::delete(app, &selection)
                >
                    {icon(Icon::Close)}
                </button>
            </span>
        }
    };
    let chooser = (!one.candidates.is_empty() && app.document.is_editable()).then(|| chooser(app, source, &one));
    let exposed = one.exposed_as.as_ref().map(|name| view! { <small>{t!(app, "exposed as {name}", name)}</small> });
    view! {
        <div class="requirement">
            <span title=one.name.clone()>{one.name.clone()}</span>
            <div data-none=t!(app, "none")>{one.edges.iter().map(edge).collect_view()}{exposed}{chooser}</div>
        </div>
    }
}

/// A list of the nodes that fit or, if they are many, a button that searches them.
fn chooser(app: App, source: &str, one: &RequirementDetails) -> AnyView {
    let (source, port) = (source.to_owned(), port_of(one).to_owned());
    let label = t!(app, "Connect {name}", name = one.name);
    if one.has_more_candidates {
        let search = move |event: web_sys::MouseEvent| {
            wires::choose_target(app, source.clone(), port.clone(), None, Some(below(&event)))
        };
        return view! {
            <button class="button small" aria-label=label on:click=search>
                {t!(app, "Connect…")}
            </button>
        }
        .into_any();
    }
    let choose = move |event: web_sys::Event| {
        let select = event_target::<web_sys::HtmlSelectElement>(&event);
        let target = select.value();
        select.set_selected_index(0);
        wires::wire(app, wire(&source, &port, target));
    };
    let option = |name: &String| view! { <option value=name.clone()>{name.clone()}</option> };
    view! {
        <select class="unset" aria-label=label on:change=choose>
            <option value="" hidden>
                {t!(app, "Connect…")}
            </option>
            {one.candidates.iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}
