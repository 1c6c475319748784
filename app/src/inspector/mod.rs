//! What is selected, as a form.

mod adder;
mod control;
mod field;
mod form;
mod node;

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_analysis::model::Item;
use tosca_ide::forms::{self, Field};
use tosca_ide::inspector::{self, EdgeDetails};
use tosca_ide::selection::Selection;

use crate::actions::{edits, form_edits, navigation, new_nodes};
use crate::commands;
use crate::state::{App, Command};
use crate::widgets::{Icon, below, glyph, icon, list, sentence, tool};
use field::{Live, take_back};

pub use adder::adder;
pub use field::field;

/// The outline lists no more nodes than this; its search reaches the rest.
const MOST_LISTED: usize = 200;

#[derive(Clone, PartialEq)]
enum Subject {
    Nothing,
    Node,
    Edge,
    /// By its noun.
    Other(String),
    Several(usize, usize),
}

pub fn inspector(app: App) -> impl IntoView {
    let item = Memo::new(move |_| {
        let selection = app.selection.read();
        match (&selection.items()[..], &selection.edges[..]) {
            ([], []) => Some(Item::File),
            ([only], []) => Some(only.clone()),
            ([], [only]) => Some(only.item()),
            _ => None,
        }
    });
    let form = Memo::new(move |_| {
        item.get()
            .and_then(|item| app.document.read(|project| forms::form(project.topology(), &item))?)
            .map(Arc::new)
            .unwrap_or_default()
    });
    let subject = Memo::new(move |_| match (item.get(), app.selection.read()) {
        (Some(Item::File), _) => Subject::Nothing,
        (Some(Item::Edge(..)), _) => Subject::Edge,
        (Some(_), selection) if selection.item.is_none() => Subject::Node,
        (Some(item), _) => Subject::Other(item.noun()),
        (None, selection) => Subject::Several(selection.nodes.len(), selection.edges.len()),
    });
    move || match subject.get() {
        Subject::Nothing => overview(app, form.into()),
        Subject::Node => node::node(app, form.into()),
        Subject::Edge => edge(app, form.into()),
        Subject::Other(noun) => other(app, form.into(), noun),
        Subject::Several(nodes, edges) => several(app, nodes, edges),
    }
}

fn delete_button(app: App) -> AnyView {
    view! {
        <button
            class="icon-button"
            aria-label="Delete"
            title="Delete (Del)"
            disabled=move || !app.document.is_editable()
            on:click=move |_| form_edits::delete(app, &app.selection.get_untracked())
        >
            {icon(Icon::Trash)}
        </button>
    }
    .into_any()
}

fn node_link(app: App, name: &str) -> AnyView {
    let node = name.to_owned();
    view! {
        <button class="text-link" on:click=move |_| navigation::select_and_show(app, &node)>
            {name.to_owned()}
        </button>
    }
    .into_any()
}

/// The item's name, to be typed over, with the reason if a new one is refused.
fn name_field(app: App, form: Live, label: &'static str) -> (AnyView, AnyView) {
    let begun = RwSignal::new(None);
    let refusal = RwSignal::new(None);
    let name = Memo::new(move |_| form.read().name.clone());
    let rename = move |event| {
        let Some(form) = begun.try_update(Option::<Arc<Field>>::take).flatten() else { return };
        refusal.try_set(
            edits::edit(app, form.renaming(event_target_value(&event).trim()))
                .err()
                .map(|refused| (form.name.clone(), refused.reason)),
        );
    };
    let input = view! {
        <input
            class="node-name"
            aria-label=label
            spellcheck="false"
            disabled=move || !app.document.is_editable()
            prop:value=name
            data-typed=move || begun.with(Option::is_some)
            on:input=move |_| begun.set(Some(form.get_untracked()))
            on:change=rename
            on:blur=move |_| _ = begun.try_set(None)
            on:keydown=move |event| take_back(&event, begun, |form| &form.name)
        />
    };
    let refused = move || {
        refusal.get().filter(|(of, _)| *of == name.get()).map(|(_, reason)| {
            view! {
                <p class="problem" role="alert">
                    {sentence(&reason)}
                </p>
            }
        })
    };
    (input.into_any(), refused.into_any())
}

fn other(app: App, form: Live, noun: String) -> AnyView {
    let (name, refusal) = name_field(app, form, "Name");
    let has_name = Memo::new(move |_| !form.read().name.is_empty());
    let is_own = Memo::new(move |_| form.read().item != Item::File);
    let heading = noun.clone();
    view! {
        <header>
            {tool(Icon::Back, "Back to the overview".into(), move |_| edits::select(app, Selection::default()))} <div>
                <div hidden=move || !has_name.get()>{name}</div>
                <h2 hidden=has_name>{move || if is_own.get() { "Mappings" } else { "Built in" }}</h2>
                <small>{heading}</small>
            </div> {move || is_own.get().then(|| delete_button(app))}
        </header>
        {refusal}
        <p class="about">
            {move || sentence(
                &if is_own.get() {
                    form.read().description.clone()
                } else {
                    format!("This {noun} cannot be changed; derive your own from it")
                },
            )}
        </p>
        {move || form::problem(&form.read())}
        <div class="form">{form::rows(app, form, 0, |_| true)}</div>
    }
    .into_any()
}

fn edge(app: App, form: Live) -> AnyView {
    let details = Memo::new(move |_| {
        app.selection
            .read()
            .edges
            .first()
            .and_then(|id| app.document.read(|project| inspector::edge(project.topology(), id))?)
    });
    let head = move || {
        let EdgeDetails { id, label, capability, relationship, description, reasons, problem } = details.get()?;
        let row = |name: &'static str, value: AnyView| {
            view! {
                <dt>{name}</dt>
                <dd>{value}</dd>
            }
        };
        let moved = id.clone();
        let why = if problem.is_some() { "Why not?" } else { "Why do these fit?" };
        let change = app.document.is_editable().then(|| {
            view! {
                <button
                    class="button small"
                    on:click=move |event| {
                        new_nodes::choose_target(
                            app,
                            moved.source.clone(),
                            moved.requirement.clone(),
                            Some(moved.index),
                            Some(below(&event)),
                        )
                    }
                >
                    "Rewire…"
                </button>
            }
        });
        Some(view! {
            <header>
                <div>
                    <h2>{format!("{} {label} {}", id.source, id.target)}</h2>
                    <small>{relationship.unwrap_or_else(|| "No relationship type is given".into())}</small>
                </div>
                {delete_button(app)}
            </header>
            <p class="about">{sentence(&description)}</p>
            {problem.map(|problem| view! { <p class="problem">{sentence(&problem)}</p> })}
            <dl>
                {row(
                    "From",
                    view! {
                        {node_link(app, &id.source)}
                        <small>{id.requirement}</small>
                    }
                        .into_any(),
                )}
                {row(
                    "To",
                    view! {
                        {node_link(app, &id.target)}
                        <small>{capability}</small>
                        {change}
                    }
                        .into_any(),
                )}
            </dl>
            {(!reasons.is_empty())
                .then(|| {
                    view! {
                        <details class="why">
                            <summary>{why}</summary>
                            {list(&reasons)}
                        </details>
                    }
                })}
        })
    };
    view! {
        {head}
        <div class="form">{form::rows(app, form, 0, |_| true)}</div>
    }
    .into_any()
}

fn several(app: App, nodes: usize, edges: usize) -> AnyView {
    let counts: Vec<_> = [(nodes, "node"), (edges, "edge")]
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect();
    let button = move |command: Command| {
        view! {
            <button class="button small" disabled=!command.is_enabled on:click=move |_| (command.act)(app)>
                {command.label}
            </button>
        }
    };
    view! {
        <header>
            <div>
                <h2>{counts.join(" and ")}" selected"</h2>
            </div>
            {delete_button(app)}
        </header>
        <div class="chips">{move || commands::arranging(app).into_iter().map(button).collect_view()}</div>
    }
    .into_any()
}

/// With nothing selected: the nodes, to find one by its name or type, and all that is not on the canvas.
fn overview(app: App, form: Live) -> AnyView {
    let search = RwSignal::new(String::new());
    let is_open = RwSignal::new(false);
    let rows = move || {
        let scene = app.display.scene.get();
        let wanted = search.get().to_lowercase();
        let found = scene
            .cards
            .iter()
            .filter(|card| format!("{} {}", card.name, card.type_name).to_lowercase().contains(wanted.trim()));
        found
            .take(MOST_LISTED)
            .map(|card| {
                let name = card.name.clone();
                view! {
                    <button class="row" on:click=move |_| navigation::select_and_show(app, &name)>
                        {glyph(card.category)}
                        <span>{card.name.clone()}</span>
                        <small>{card.subtitle.clone()}</small>
                    </button>
                }
            })
            .collect_view()
    };
    let count = Memo::new(move |_| app.display.scene.with(|scene| scene.cards.len()));
    view! {
        <header>
            <div>
                <h2>"Overview"</h2>
                <small>"Select a node or a wire to edit it."</small>
            </div>
        </header>
        <div class="form">
            <div class="group section" role="group" aria-label="nodes">
                <div class="caption">
                    <button
                        class="fold"
                        aria-expanded=move || is_open.get().to_string()
                        on:click=move |_| is_open.update(|open| *open ^= true)
                    >
                        {icon(Icon::Chevron)}
                        <span>"nodes"</span>
                        <small>{count}</small>
                    </button>
                </div>
                {move || {
                    is_open
                        .get()
                        .then(|| {
                            view! {
                                <div class="inside">
                                    <label class="search" hidden=move || count.get() < 9>
                                        {icon(Icon::Search)}
                                        <input
                                            type="search"
                                            placeholder="Find a node"
                                            aria-label="Find a node"
                                            bind:value=search
                                        />
                                    </label>
                                    {rows}
                                </div>
                            }
                        })
                }}
            </div>
            {form::rows(app, form, 0, |_| true)}
        </div>
    }
    .into_any()
}
