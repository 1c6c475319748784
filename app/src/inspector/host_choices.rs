//! The values that the host page offers for a field. The field can be typed in meanwhile, and if the host fails.

use leptos::prelude::*;
use tosca_bridge::to_js;
use tosca_ide::forms;
use tsify::Ts;

use super::field::Live;
use crate::actions::{form_edits, questions};
use crate::host::reason;
use crate::protocol::HostChoice;
use crate::state::{App, Choice};
use crate::widgets::{Icon, below, sentence, tool};

#[derive(Clone, Default, PartialEq)]
enum Answer {
    #[default]
    Nothing,
    Awaited,
    Given(Vec<HostChoice>),
    Failed(String),
}

/// The button that lists them, and the line under the field.
pub fn host_choices(app: App, group: Live, of: Live) -> Option<(AnyView, AnyView)> {
    (app.settings.choices.get() > 0).then_some(())?;
    let request = Memo::new(move |_| {
        let (group, field) = (group.get(), of.get());
        app.document.peek(|project| forms::choice_request(project.topology(), &group, &field)).flatten()
    });
    let answer = RwSignal::new(Answer::Nothing);
    // Only the answer to the last question counts.
    let asked = StoredValue::new(0_u32);
    let ask = move || {
        asked.update_value(|count| *count += 1);
        let turn = asked.get_value();
        let Some(request) = request.get().filter(|_| untrack(|| app.document.is_editable())) else {
            return answer.set(Answer::Nothing);
        };
        answer.set(Answer::Awaited);
        let host = app.host.get_value();
        wasm_bindgen_futures::spawn_local(async move {
            let given = match host.choices(to_js(&request)).await {
                Ok(nothing) if nothing.is_undefined() => Answer::Nothing,
                Ok(list) => {
                    let list = js_sys::Array::from(&list).into_iter();
                    Answer::Given(
                        list.filter_map(|choice| Ts::<HostChoice>::new_unchecked(choice).to_rust().ok()).collect(),
                    )
                }
                Err(error) => Answer::Failed(reason(&error)),
            };
            if asked.try_get_value() == Some(turn) {
                answer.set(given);
            }
        });
    };
    Effect::new(ask);
    let open = move |event: web_sys::MouseEvent| {
        let Answer::Given(all) = answer.get_untracked() else { return };
        let field = of.get_untracked();
        questions::choose(app, format!("`{}`", field.name), Some(below(&event)), move |_, search| {
            let choice = |HostChoice { value, label }: &HostChoice| {
                let (field, value) = (field.clone(), value.clone());
                let detail = if *label == value { String::new() } else { value.clone() };
                Choice::new(label, detail, move |app| {
                    app.dialogs.report(t!(app, "The value was not changed"), form_edits::fill(app, &field, &value))
                })
            };
            all.iter().map(choice).filter(|choice| choice.matches(search)).collect()
        });
    };
    let has_list = Memo::new(move |_| matches!(*answer.read(), Answer::Given(_)) && app.document.is_editable());
    let button =
        move || has_list.get().then(|| tool(Icon::Chevron, t!(app, "Choose {name}", name = of.read().name), open));
    let note = move || match answer.get() {
        Answer::Nothing => ().into_any(),
        Answer::Awaited => view! { <span class="note awaited">{t!(app, "Loading the choices…")}</span> }.into_any(),
        Answer::Given(all) => {
            let chosen = all.into_iter().find(|choice| choice.value == of.read().text && choice.label != choice.value);
            chosen.map(|choice| view! { <span class="chosen">{choice.label}</span> }).into_any()
        }
        Answer::Failed(reason) => view! {
            <span class="problem mild" role="status">
                {sentence(&t!(app, "The choices could not be loaded: {reason}", reason))}
                " "
                <button type="button" class="text-link" on:click=move |_| ask()>
                    {t!(app, "Try again")}
                </button>
            </span>
        }
        .into_any(),
    };
    Some((button.into_any(), note.into_any()))
}
