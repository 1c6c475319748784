//! One value in a form. What is typed is handed in on Enter or on leaving the field, and Escape takes it back.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Refusal;
use tosca_ide::forms::{self, Control, Field};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, Event, FocusEvent, HtmlInputElement, HtmlTextAreaElement, KeyboardEvent};

use super::control::{Element, control, element, typed};
use crate::state::DocumentStore;
use crate::viewport::focus;
use crate::widgets::{classes, new_id, sentence};

pub type Live = Signal<Arc<Field>>;
/// It gets the field as it was when the typing began.
pub type Commit = Arc<dyn Fn(&Field, &str) -> Result<(), Refusal> + Send + Sync>;

/// On Escape, puts back the text that a field had when the typing began.
pub fn take_back(event: &KeyboardEvent, begun: RwSignal<Option<Arc<Field>>>, text: impl Fn(&Field) -> &str) {
    if event.key() == "Escape"
        && !event.is_composing()
        && let Some(field) = begun.try_update(Option::take).flatten()
    {
        event.stop_propagation();
        _ = js_sys::Reflect::set(&event_target::<web_sys::Element>(event), &"value".into(), &text(&field).into());
    }
}

/// What an input would hold after a paste of several lines, which it would join into one.
fn with_pasted_lines(event: &ClipboardEvent) -> Option<(String, u32)> {
    let pasted = event.clipboard_data()?.get_data("text/plain").ok()?.replace("\r\n", "\n").replace('\r', "\n");
    let input = event.target()?.dyn_into::<HtmlInputElement>().ok().filter(|_| pasted.trim_end().contains('\n'))?;
    let old = js_sys::JsString::from(input.value());
    let before = String::from(old.slice(0, input.selection_start().ok()??)) + &pasted;
    let cursor = before.encode_utf16().count() as u32;
    Some((before + &String::from(old.slice(input.selection_end().ok()??, old.length())), cursor))
}

/// What a field of the inspector has beside its name, beside its input and under that.
#[derive(Default)]
pub struct Extras {
    pub tools: Option<AnyView>,
    pub button: Option<AnyView>,
    pub note: Option<AnyView>,
}

/// `insists` makes the browser hold a form back while a required field is empty.
pub fn field(document: &'static DocumentStore, of: Live, insists: bool, commit: Commit, extras: Extras) -> AnyView {
    let begun = RwSignal::new(None::<Arc<Field>>);
    let verdict = RwSignal::new(None);
    let refusal = RwSignal::new(None);
    // The field as it was when lines were pasted into it, which made it a text area.
    let widened = RwSignal::new(None::<Arc<Field>>);
    let holder = NodeRef::<leptos::html::Div>::new();
    let commit = StoredValue::new(commit);
    let text_now = move |field: &Field| Some(typed(field, &*holder.try_get_untracked()??));
    let begin = move || {
        let field = of.try_get_untracked()?;
        let text = text_now(&field)?;
        verdict.set(document.peek(|project| forms::verdict(project.topology(), &field, &text)).flatten());
        // The form around it may be sent without the field being left.
        if insists {
            _ = commit.get_value()(&field, &text);
        }
        begun.try_set(Some(field))
    };
    let hand_in = move || {
        let field = begun.try_update(Option::take)??;
        let refused = commit.try_get_value()?(&field, &text_now(&field)?).err();
        if refused.is_some() && element(&field) == Element::Switch {
            let switch: HtmlInputElement = holder.try_get_untracked()??.query_selector("input").ok()??.unchecked_into();
            switch.set_checked(!switch.checked());
        }
        refusal.try_set(refused.map(|refused| (field, refused.reason))).map(drop)
    };
    // A list or a switch has no typing to wait for.
    let on_change = move |event: Event| {
        if event_target::<web_sys::Element>(&event).matches("select, [type=checkbox], [list]") == Ok(true) {
            hand_in();
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let is_in_lines = event_target::<web_sys::Element>(&event).has_type::<HtmlTextAreaElement>();
        if event.key() == "Enter" && !event.is_composing() && (!is_in_lines || event.ctrl_key() || event.meta_key()) {
            hand_in();
        } else if !insists {
            // Where it insists, Escape closes the form around it.
            take_back(&event, begun, |field| match element(field) {
                Element::Quantity => field.quantity().0,
                _ => &field.text,
            });
        }
    };
    // Going from a number to its unit is not leaving the field.
    let on_leave = move |event: FocusEvent| {
        let next = event.related_target().and_then(|next| next.dyn_into::<web_sys::Node>().ok());
        let next = next.filter(|next| next.node_name() != "BUTTON");
        if !holder.try_get_untracked().flatten().is_some_and(|holder| holder.contains(next.as_ref())) {
            hand_in();
        }
    };
    let on_paste = move |event: ClipboardEvent| {
        let field = of.get_untracked();
        let takes_lines = matches!(field.control, Control::Text | Control::Value);
        let Some((text, cursor)) = with_pasted_lines(&event).filter(|_| takes_lines) else { return };
        event.prevent_default();
        begun.set(None);
        widened.set(Some(field));
        request_animation_frame(move || {
            let area =
                holder.try_get_untracked().flatten().and_then(|holder| holder.query_selector("textarea").ok()?);
            let Some(area) = area.map(JsCast::unchecked_into::<HtmlTextAreaElement>) else { return };
            area.set_value(&text);
            area.set_rows(text.lines().count().clamp(1, 10) as u32);
            focus(&area);
            _ = area.set_selection_range(cursor, cursor);
            begin();
        });
    };
    let problem = Memo::new(move |_| match begun.with(Option::is_some) {
        true => verdict.get(),
        false => refusal
            .get()
            .filter(|(refused, _)| *refused == of.get())
            .map(|(_, reason)| reason)
            .or(of.read().problem.clone()),
    });
    let shown = Memo::new(move |_| match widened.get() == Some(of.get()) {
        true => Element::TextArea,
        false => element(&of.read()),
    });
    let note = new_id();
    let classes = move || {
        let field = of.read();
        let flags = [
            ("secret", field.is_secret),
            ("call", field.is_call),
            ("invalid", problem.with(Option::is_some)),
            ("mild", field.is_mild && problem.with(|problem| *problem == field.problem)),
            ("missing", field.is_required && !field.has_value()),
            ("inline", shown.get() == Element::Switch),
        ];
        classes("field", flags)
    };
    let described = note.clone();
    view! {
        <div class=classes data-typed=move || begun.with(Option::is_some)>
            <div class="caption">
                <span>{move || of.read().name.clone()}</span>
                <small>
                    {move || of.read().type_label.clone()}
                    {move || of.read().is_required.then(|| view! { <em>{t!(document, "required")}</em> })}
                </small>
                {extras.tools}
            </div>
            <div
                class="control"
                node_ref=holder
                on:input=move |_| _ = begin()
                on:change=on_change
                on:keydown=on_key
                on:focusout=on_leave
                on:paste=on_paste
            >
                {move || control(document, of, shown.get(), insists, described.clone())}
                {extras.button}
            </div>
            <div id=note class="notes">
                {extras.note}
                {move || {
                    let result = of.read().evaluated.clone()?;
                    Some(view! { <span class="evaluated">"= " {result}</span> })
                }}
                {move || match problem.get() {
                    Some(problem) => {
                        view! {
                            <span class="problem" role="alert">
                                {sentence(&problem)}
                            </span>
                        }
                            .into_any()
                    }
                    None => {
                        view! {
                            <span class="note" title=of.read().description.clone()>
                                {of.read().description.clone()}
                            </span>
                        }
                            .into_any()
                    }
                }}
            </div>
        </div>
    }
    .into_any()
}
