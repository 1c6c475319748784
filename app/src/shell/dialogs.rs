//! The dialogs that are not about a wire.

use leptos::prelude::*;
use tosca_ide::orphans::{self, Orphan};

use crate::actions::edits;
use crate::canvas::question;
use crate::protocol::Origin;
use crate::state::{App, Ask, Dialog};
use crate::widgets::{dialog, list, prose, sentence};

pub fn shown(app: App, which: Dialog) -> AnyView {
    match which {
        Dialog::Wire { wire, has_new_end } => question(app, wire, has_new_end).into_any(),
        Dialog::Upgrade(path) => upgrade(app, &path),
        Dialog::NewTemplate => super::new_template::new_template(app),
        Dialog::Grades => super::grades::grades(app),
        Dialog::Ask(question) => ask(app, question),
    }
}

pub fn refusal(reason: RwSignal<Option<String>>) -> impl IntoView {
    move || {
        reason.get().map(|reason| {
            view! {
                <p class="problem" role="alert">
                    {sentence(&reason)}
                </p>
            }
        })
    }
}

fn ask(app: App, Ask { title, text, items, field, verb, answer }: Ask) -> AnyView {
    let typed = RwSignal::new(field.clone().map(|(_, text)| text).unwrap_or_default());
    let refused = RwSignal::new(None);
    let submit = move || {
        // The answer may open another dialog, and a refusal leaves this one as it is.
        let asked = app.dialogs.dialog.try_update_untracked(Option::take).flatten();
        match answer(app, &typed.get_untracked()) {
            Ok(()) => app.dialogs.dialog.notify(),
            Err(refusal) => {
                app.dialogs.dialog.update_untracked(|dialog| *dialog = asked);
                refused.set(Some(refusal.reason));
            }
        }
    };
    let select = |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
    let input = field.map(|(label, _)| {
        view! {
            <label class="field">
                <span class="caption">{label}</span>
                <input required spellcheck="false" autocomplete="off" bind:value=typed on:focus=select />
            </label>
        }
    });
    let body = view! {
        <p class="about">{sentence(&text)}</p>
        {list(&items)}
        {input}
        {refusal(refused)}
    };
    dialog(app, &title, body.into_any(), verb, submit).into_any()
}

fn upgrade(app: App, path: &str) -> AnyView {
    let orphans =
        StoredValue::new(app.document.peek(|project| orphans::orphans(project.topology())).unwrap_or_default());
    let chosen = StoredValue::new(orphans.read_value().iter().map(|orphan| orphan.guess).collect::<Vec<_>>());
    let refused = RwSignal::new(None);
    let submit = move || {
        let ops = orphans
            .get_value()
            .into_iter()
            .zip(chosen.get_value())
            .flat_map(|(orphan, choice)| choice.map(|choice| orphan.mapping(choice)).unwrap_or_default());
        match edits::apply(app, Origin::Form, ops.collect(), Vec::new()) {
            Ok(()) => app.dialogs.dialog.set(None),
            Err(refusal) => refused.set(Some(refusal.reason)),
        }
    };
    let row = move |(index, Orphan { name, noun, nodes, successors, guess })| {
        let options = successors.into_iter().enumerate().map(|(at, (name, _))| {
            view! {
                <option value=at prop:selected=Some(at) == guess>
                    {name}
                </option>
            }
        });
        let users = if nodes.is_empty() {
            String::new()
        } else {
            plural!(
                app,
                nodes.len(),
                "Used by {count} node: {nodes}",
                "Used by {count} nodes: {nodes}",
                nodes = nodes.join(", ")
            )
        };
        view! {
            <label class="field">
                <span class="caption">
                    <span>{prose(&t!(app, "The {noun} `{name}` becomes", name, noun = app.term(noun)))}</span>
                </span>
                <select on:change=move |event| {
                    chosen.update_value(|chosen| chosen[index] = event_target_value(&event).parse().ok())
                }>
                    <option value="">{t!(app, "Leave it as an error")}</option>
                    {options.collect_view()}
                </select>
                <span class="note">{users}</span>
            </label>
        }
    };
    let body = view! {
        <p class="about">
            {t!(app, "These are in use, and the new version does not define them. Their values are kept.")}
        </p>
        {orphans.get_value().into_iter().enumerate().map(row).collect_view()}
        {refusal(refused)}
    };
    dialog(app, &t!(app, "Upgrade to the new `{path}`", path), body.into_any(), t!(app, "Map them"), submit).into_any()
}
