//! A button that opens into the fields of a new entry.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::{Op, Refusal};
use tosca_ide::forms::{Adder, Field};
use tosca_ide::selection::Selection;

use super::field::{Extras, Live, field};
use crate::actions::{edits, form_edits};
use crate::protocol::Origin;
use crate::signals::refresh;
use crate::state::{App, DocumentStore};
use crate::viewport::focus_within;
use crate::widgets::{Icon, icon, sentence};

pub fn adder(app: App, group: Live) -> AnyView {
    let is_open = RwSignal::new(false);
    let holder = NodeRef::<leptos::html::Div>::new();
    let facts = Memo::new(move |_| {
        group
            .read()
            .adder
            .as_ref()
            .filter(|_| app.document.is_editable())
            .map(|adder| (adder.noun.clone(), adder.attaches))
    });
    // The same views show the next node that is selected, and what was typed for one is not meant for another.
    let place = Memo::new(move |_| {
        let main = app.document.read(|project| project.main().to_owned());
        (app.document.opened.get(), main, group.read().item.clone(), group.read().path.clone())
    });
    Effect::watch(move || place.get(), move |_, _, _| _ = refresh(is_open, false), false);
    let turn = move |open: bool| {
        if is_open.try_set(open).is_none() {
            request_animation_frame(move || {
                if let Some(holder) = holder.try_get_untracked().flatten() {
                    focus_within(&holder, "input, select, textarea, button");
                }
            });
        }
    };
    let add = move |name: &str, typed: &[String]| {
        let ops = group.get_untracked().adding(name.trim(), typed)?;
        edits::apply(app, Origin::Form, ops.clone(), Vec::new())?;
        turn(false);
        if let Some(item) = ops.first().and_then(Op::added_item) {
            edits::select(app, Selection::item(item));
            app.viewport.focus_later(".inspector header input");
        }
        Ok(())
    };
    let begin = move |_| match group.get_untracked().adder.as_deref() {
        Some(adder) if adder.name.is_none() && adder.fields.is_empty() => {
            app.dialogs.report(t!(app, "Nothing was added"), add("", &[]))
        }
        _ => turn(true),
    };
    let shown = move || {
        let (noun, attaches) = facts.get()?;
        if is_open.get() {
            return Some(questions(&app.document, group.get_untracked().adder.clone()?, add, move || turn(false)));
        }
        let attach = attaches.then(|| {
            view! {
                <button
                    class="text-link"
                    on:click=move |_| form_edits::attach(app, Field::clone(&group.get_untracked()))
                >
                    {icon(Icon::Folder)}
                    {t!(app, "Attach a file…")}
                </button>
            }
        });
        let buttons = view! {
            <button class="text-link" on:click=begin>
                {icon(Icon::Plus)}
                {t!(app, "Add {noun}", noun = app.term(&noun))}
            </button>
            {attach}
        };
        Some(buttons.into_any())
    };
    view! {
        <div class="adder" node_ref=holder>
            {shown}
        </div>
    }
    .into_any()
}

/// The entry's name, and the fields that go with that name.
fn questions(
    document: &'static DocumentStore,
    adder: Arc<Adder>,
    add: impl Fn(&str, &[String]) -> Result<(), Refusal> + 'static,
    cancel: impl Fn() + Copy + 'static,
) -> AnyView {
    let name = RwSignal::new(String::new());
    let typed = StoredValue::new(Vec::<String>::new());
    let refusal = RwSignal::new(None::<String>);
    let ask = move |question: Field, keep: Box<dyn Fn(&str) + Send + Sync>| {
        let commit = move |_: &Field, text: &str| {
            keep(text);
            Ok(())
        };
        field(document, Signal::stored(question.into()), true, Arc::new(commit), Extras::default())
    };
    let label = t!(document, "New {noun}", noun = tosca_ide::vocabulary::term(&adder.noun));
    let name_field = adder.name.clone().map(|question| ask(question, Box::new(move |text| name.set(text.into()))));
    let fields = Memo::new(move |_| adder.fields_for(&name.read()).to_vec());
    let inputs = move || {
        typed.set_value(fields.read().iter().map(|field| field.first_answer().to_owned()).collect());
        let input = |(index, question): (usize, Field)| {
            let keep = move |text: &str| {
                typed.update_value(|typed| typed.get_mut(index).into_iter().for_each(|answer| *answer = text.into()))
            };
            ask(question, Box::new(keep))
        };
        fields.get().into_iter().enumerate().map(input).collect_view()
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        refusal.try_set(add(&name.get_untracked(), &typed.get_value()).err().map(|refused| refused.reason));
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            cancel()
        }
    };
    let problem = move || {
        let reason = refusal.get()?;
        Some(view! {
            <p class="problem" role="alert">
                {sentence(&reason)}
            </p>
        })
    };
    view! {
        <form aria-label=label on:submit=submit on:keydown=on_key>
            {name_field}
            {inputs}
            {problem}
            <div class="buttons">
                <button type="button" class="button small" on:click=move |_| cancel()>
                    {t!(document, "Cancel")}
                </button>
                <button class="button small primary">{t!(document, "Add")}</button>
            </div>
        </form>
    }
    .into_any()
}
