//! Asks what a wire leaves open: which requirement, which capability, and the relationship's
//! required properties.

use leptos::prelude::*;
use tosca_ide::forms::Field;
use tosca_ide::operations::Connect;
use tosca_ide::wiring::{self, Questions};

use crate::actions::wires;
use crate::inspector::{Extras, field};
use crate::state::App;
use crate::widgets::{dialog, sentence};

pub fn question(app: App, asked: Connect, has_new_end: bool) -> impl IntoView {
    let ask = move |wire: &Connect| {
        app.document
            .peek(|project| wiring::questions(project.topology(), wire))
            .unwrap_or_else(|| Ok(Questions::default()))
    };
    let first = ask(&asked).unwrap_or_default();
    let preset = first.requirements.first().filter(|_| !first.takes_any_name).cloned();
    let requirement = RwSignal::new(preset.unwrap_or_else(|| asked.requirement.clone()));
    let title = t!(app, "Connect `{source}` to `{target}`", source = asked.source, target = asked.target);
    let asked = StoredValue::new(asked);
    let wire = move || Connect { requirement: requirement.get().trim().into(), ..asked.get_value() };
    let open = Memo::new(move |_| if wire().requirement.is_empty() { Ok(Questions::default()) } else { ask(&wire()) });
    let capability = RwSignal::new(None::<String>);
    let answers = StoredValue::new(serde_json::Map::new());
    let refusal = RwSignal::new(None::<String>);

    let submit = move || {
        let Ok(open) = open.get_untracked() else { return };
        let mut properties = answers.get_value();
        properties.retain(|name, _| open.properties.iter().any(|field| field.name == *name));
        for field in open.properties.iter().filter(|field| !field.first_answer().is_empty()) {
            properties.entry(&field.name).or_insert_with(|| field.json(field.first_answer()));
        }
        let capability = capability
            .get_untracked()
            .filter(|name| open.capabilities.contains(name))
            .or(asked.read_value().capability.clone());
        match wires::connect(app, &Connect { capability, properties, ..untrack(wire) }) {
            Ok(()) if has_new_end => _ = app.document.write(|open| open.project.join_last_steps()),
            Ok(()) => {}
            Err(refused) => refusal.set(Some(refused.reason)),
        }
    };
    let capabilities = move || {
        let names = open.get().ok().map(|open| open.capabilities).filter(|names| !names.is_empty())?;
        Some(choices(
            app,
            t!(app, "Which capability should it reach?"),
            "capability",
            names.len(),
            names,
            move |name| capability.set(Some(name)),
        ))
    };
    let properties = move || {
        let open = open.get().ok().filter(|open| !open.properties.is_empty())?;
        let answer = move |def: &Field, typed: &str| {
            answers.update_value(|answers| {
                drop(if typed.is_empty() {
                    answers.remove(&def.name)
                } else {
                    answers.insert(def.name.clone(), def.json(typed))
                })
            });
            Ok(())
        };
        let fields = open.properties.into_iter().map(|def| {
            field(&app.document, Signal::stored(def.into()), true, std::sync::Arc::new(answer), Extras::default())
        });
        Some(view! {
            <fieldset>
                <legend>{t!(app, "The relationship {relationship} needs", relationship = open.relationship)}</legend>
                {fields.collect_view()}
            </fieldset>
        })
    };
    let body = view! {
        {which_requirement(app, first, requirement)}
        {capabilities}
        {properties}
        {move || {
            open.get()
                .err()
                .or(refusal.get())
                .map(|reason| {
                    view! {
                        <p class="problem" role="alert">
                            {sentence(&reason)}
                        </p>
                    }
                })
        }}
    };
    dialog(app, &title, body.into_any(), t!(app, "Connect"), submit)
}

fn which_requirement(app: App, first: Questions, requirement: RwSignal<String>) -> AnyView {
    if !first.takes_any_name {
        let has_choice = !first.requirements.is_empty();
        return has_choice
            .then(|| {
                choices(
                    app,
                    t!(app, "By which relationship?"),
                    "relationship",
                    first.likely.max(1),
                    first.requirements,
                    move |name| requirement.set(name),
                )
            })
            .into_any();
    }
    view! {
        <label class="field">
            <span class="caption">{t!(app, "Requirement")}</span>
            <input
                required
                list="requirements"
                autocomplete="off"
                on:input=move |event| requirement.set(event_target_value(&event))
            />
            <span class="note">{t!(app, "This node’s type is unknown, so any name is taken.")}</span>
        </label>
        <datalist id="requirements">
            {first.requirements.into_iter().map(|name| view! { <option value=name></option> }).collect_view()}
        </datalist>
    }
    .into_any()
}

/// Radio buttons, of which the first is chosen. Those after the `likely` ones are folded away.
fn choices(
    app: App,
    legend: &'static str,
    group: &'static str,
    likely: usize,
    names: Vec<String>,
    choose: impl Fn(String) + Copy + 'static,
) -> impl IntoView {
    let choice = move |(index, name): (usize, String)| {
        let (chosen, (namespace, word)) = (name.clone(), name.split_at(name.rfind('.').map_or(0, |dot| dot + 1)));
        view! {
            <label class="choice">
                <input type="radio" name=group checked=index == 0 on:change=move |_| choose(chosen.clone()) />
                <span>
                    <small>{namespace.to_owned()}</small>
                    {word.to_owned()}
                </span>
            </label>
        }
    };
    let mut all = names.into_iter().enumerate().map(choice);
    let (first, rest): (Vec<_>, Vec<_>) = (all.by_ref().take(likely).collect(), all.collect());
    let rest = (!rest.is_empty()).then(|| {
        view! {
            <details>
                <summary>
                    {plural!(app, rest.len(), "{count} named for other nodes", "{count} named for other nodes")}
                </summary>
                {rest}
            </details>
        }
    });
    view! {
        <fieldset class="choices">
            <legend>{legend}</legend>
            {first}
            {rest}
        </fieldset>
    }
}
