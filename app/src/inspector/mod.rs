//! What is selected, as a form.

mod adder;
mod control;
mod field;
mod form;
mod host_choices;
mod node;
mod outline;
mod several;

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::model::{Item, Part};
use tosca_core::report::Place;
use tosca_ide::forms::{self, Field};
use tosca_ide::inspector::{self, EdgeDetails};
use tosca_ide::selection::Selection;
use tosca_ide::usages::{self, Referrer};

use crate::actions::{edits, form_edits, navigation, wires};
use crate::state::App;
use crate::widgets::{Icon, below, icon, list, sentence, tool};
use field::{Live, take_back};

pub use adder::adder;
pub use field::{Extras, field};

/// No list is longer than this; a search reaches the rest.
const MOST_LISTED: usize = 200;

#[derive(Clone, PartialEq)]
enum Subject {
    Nothing,
    Node,
    Edge,
    /// By its noun.
    Other(String),
    Several,
}

pub fn inspector(app: App) -> impl IntoView {
    let item = Memo::new(move |_| {
        let selection = app.selection.read();
        match (&selection.items()[..], &selection.edges[..]) {
            _ if !selection.transitions.is_empty() => None,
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
        (Some(item), _) => Subject::Other(app.term(&item.noun())),
        (None, _) => Subject::Several,
    });
    move || match subject.get() {
        Subject::Nothing => outline::outline(app, form.into()),
        Subject::Node => node::node(app, form.into()),
        Subject::Edge => edge(app, form.into()),
        Subject::Other(noun) => other(app, form.into(), noun),
        Subject::Several => several::several(app),
    }
}

fn delete_button(app: App) -> AnyView {
    view! {
        <button
            class="icon-button"
            aria-label=t!(app, "Delete")
            title=t!(app, "Delete (Del)")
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
    let (name, refusal) = name_field(app, form, t!(app, "Name"));
    let has_name = Memo::new(move |_| !form.read().name.is_empty());
    let is_own = Memo::new(move |_| form.read().item != Item::File);
    let heading = noun.clone();
    let is_step = matches!(form.read_untracked().item, Item::Step(..));
    let back = move |_| {
        if is_step { edits::pick(app, Selection::default()) } else { edits::select(app, Selection::default()) }
    };
    view! {
        <header>
            {tool(
                Icon::Back,
                if is_step { t!(app, "Back to the workflow") } else { t!(app, "Back to the outline") }.into(),
                back,
            )} <div>
                <div hidden=move || !has_name.get()>{name}</div>
                <h2 hidden=has_name>{move || if is_own.get() { t!(app, "Mappings") } else { t!(app, "Built in") }}</h2>
                <small>{heading}</small>
            </div> {move || is_own.get().then(|| delete_button(app))}
        </header>
        {refusal}
        <p class="about">
            {move || sentence(
                &if is_own.get() {
                    form.read().description.clone()
                } else {
                    t!(app, "This {noun} cannot be changed; derive your own from it", noun)
                },
            )}
        </p>
        {move || form::problem(&form.read())}
        {used_by(app, form)}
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
        let why = if problem.is_some() { t!(app, "Why not?") } else { t!(app, "Why do these fit?") };
        let change = app.document.is_editable().then(|| {
            view! {
                <button
                    class="button small"
                    on:click=move |event| {
                        wires::choose_target(
                            app,
                            moved.source.clone(),
                            moved.requirement.clone(),
                            Some(moved.index),
                            Some(below(&event)),
                        )
                    }
                >
                    {t!(app, "Rewire…")}
                </button>
            }
        });
        Some(view! {
            <header>
                <div>
                    <h2>{format!("{} {label} {}", id.source, id.target)}</h2>
                    <small>{relationship.unwrap_or_else(|| t!(app, "No relationship type is given").into())}</small>
                </div>
                {delete_button(app)}
            </header>
            <p class="about">{sentence(&description)}</p>
            {problem.map(|problem| view! { <p class="problem">{sentence(&problem)}</p> })}
            <dl>
                {row(
                    t!(app, "From"),
                    view! {
                        {node_link(app, &id.source)}
                        <small>{id.requirement}</small>
                    }
                        .into_any(),
                )}
                {row(
                    t!(app, "To"),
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

/// Where an input, a type or the like is named.
fn used_by(app: App, form: Live) -> impl IntoView {
    let item = Memo::new(move |_| {
        Some(form.read().item.clone()).filter(|item| matches!(item, Item::Type(..) | Item::Part(Part::Input, _)))
    });
    let places = Memo::new(move |_| {
        let item = item.get()?;
        app.document.read(|project| usages::referrers(project.topology(), &[item]))
    });
    let link = move |Referrer { place, written, .. }| {
        view! {
            <li>
                <button class="text-link" on:click=move |_| navigation::go_to(app, Place::clone(&written))>
                    {place}
                </button>
            </li>
        }
    };
    move || {
        let places = places.get()?;
        Some(match places.len() {
            0 => view! { <p class="note">{t!(app, "Nothing in this topology uses it.")}</p> }.into_any(),
            count => view! {
                <details class="why used-by" open=count.le(&4)>
                    <summary>{plural!(app, count, "Used by {count} place", "Used by {count} places")}</summary>
                    <ul class="items">{places.into_iter().take(MOST_LISTED).map(link).collect_view()}</ul>
                </details>
            }
            .into_any(),
        })
    }
}
