//! One value in a form. What is typed is handed in on Enter or on leaving the field, and Escape takes it back.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::Refusal;
use tosca_core::internal::{Control, Field};
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use crate::store::Store;
use crate::widgets::{classes, new_id, sentence};

pub type Live = Signal<Arc<Field>>;
/// It gets the field as it was when the typing began.
pub type Commit = Arc<dyn Fn(&Field, &str) -> Result<(), Refusal> + Send + Sync>;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Input,
    TextArea,
    Select,
    Switch,
    Quantity,
}

fn element(field: &Field) -> Element {
    match field.control {
        _ if field.is_call => Element::Input,
        Control::Choice { open: false, .. } => Element::Select,
        Control::Switch | Control::Membership(_) => Element::Switch,
        Control::Quantity(_) => Element::Quantity,
        Control::Yaml => Element::TextArea,
        _ if field.text.contains('\n') => Element::TextArea,
        _ => Element::Input,
    }
}

/// The text that the controls of a field stand for now.
fn typed(field: &Field, event: &Event) -> String {
    let target = event_target::<web_sys::Element>(event);
    let part = |selector| {
        target
            .parent_element()
            .and_then(|both| {
                js_sys::Reflect::get(&both.query_selector(selector).ok()??.into(), &"value".into()).ok()?.as_string()
            })
            .unwrap_or_default()
    };
    match (element(field), &field.control) {
        (Element::Switch, Control::Membership(_)) if !event_target_checked(event) => String::new(),
        (Element::Switch, _) => event_target_checked(event).to_string(),
        (Element::Quantity, _) if part("input").trim().parse::<f64>().is_ok() => {
            format!("{} {}", part("input").trim(), part("select"))
        }
        (Element::Quantity, _) => part("input"),
        _ => event_target_value(event),
    }
}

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

/// A quantity's number and unit.
fn split(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

/// `insists` makes the browser hold a form back while a required field is empty. `tools` stand beside its name.
pub fn field(store: Store, of: Live, insists: bool, commit: Commit, tools: AnyView) -> AnyView {
    let (begun, verdict, refusal) = (RwSignal::new(None), RwSignal::new(None), RwSignal::new(None));
    let on_input = move |event: Event| {
        let field = of.get_untracked();
        verdict.set(store.peek(|project| project.assistant().verdict(&field, &typed(&field, &event))).flatten());
        begun.set(Some(field));
    };
    let on_change = move |event: Event| {
        if let Some(field) = begun.try_update(Option::take).flatten().or_else(|| of.try_get_untracked()) {
            let refused = commit(&field, &typed(&field, &event)).err();
            if refused.is_some() && element(&field) == Element::Switch {
                event_target::<HtmlInputElement>(&event).set_checked(!event_target_checked(&event));
            }
            refusal.try_set(refused.map(|refused| (field, refused.reason)));
        }
    };
    // Where it insists, Escape closes the form around it.
    let on_key = move |event: KeyboardEvent| {
        if !insists {
            take_back(&event, begun, |field| match element(field) {
                Element::Quantity => split(&field.text).0,
                _ => &field.text,
            });
        }
    };
    // Typing that ends as it began fires no `change`, so leaving the field ends it too.
    let on_leave = move |_| _ = begun.try_set(None);
    let problem = Memo::new(move |_| match begun.with(Option::is_some) {
        true => verdict.get(),
        false => refusal
            .get()
            .filter(|(refused, _)| *refused == of.get())
            .map(|(_, reason)| reason)
            .or(of.read().problem.clone()),
    });
    let (shown, note) = (Memo::new(move |_| element(&of.read())), new_id());
    let classes = move || {
        let field = of.read();
        let flags = [
            ("secret", field.is_secret),
            ("call", field.is_call),
            ("invalid", problem.with(Option::is_some)),
            ("mild", field.is_mild && problem.with(|problem| *problem == field.problem)),
            ("missing", field.is_required && field.text.is_empty()),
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
                    {move || of.read().is_required.then(|| view! { <em>"required"</em> })}
                </small>
                {tools}
            </div>
            <div class="control" on:input=on_input on:change=on_change on:keydown=on_key on:focusout=on_leave>
                {move || control(store, of, shown.get(), insists, described.clone())}
            </div>
            <div id=note class="notes">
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

fn options(all: impl IntoIterator<Item = (String, String)>, chosen: &str) -> AnyView {
    let option = |(value, label): (String, String)| {
        view! {
            <option prop:selected=value == chosen value=value.clone()>
                {label}
            </option>
        }
    };
    all.into_iter().map(option).collect_view().into_any()
}

fn control(store: Store, of: Live, element: Element, insists: bool, note: String) -> AnyView {
    let part = move |read: fn(&Field) -> String| Signal::derive(move || read(&of.read()));
    let (name, text, hint) =
        (part(|field| field.name.clone()), part(|field| field.text.clone()), part(|field| field.hint.clone()));
    let (disabled, required) =
        (Signal::derive(move || !store.is_editable()), Signal::derive(move || insists && of.read().is_required));
    let choices = move || match &of.read().control {
        Control::Choice { choices, .. } | Control::Quantity(choices) => choices.to_vec(),
        _ => Vec::new(),
    };
    let input = |text: Signal<String>, hint: Signal<String>| {
        let (list, is_used) = (new_id(), RwSignal::new(false));
        let is_open = move || matches!(of.read().control, Control::Choice { .. });
        let named = list.clone();
        view! {
            <input
                type=move || if of.read().is_secret { "password" } else { "text" }
                spellcheck="false"
                autocomplete=move || if of.read().is_secret { "new-password" } else { "off" }
                inputmode=move || {
                    matches!(of.read().control, Control::Number | Control::Quantity(_)).then_some("decimal")
                }
                list=move || is_open().then(|| named.clone())
                aria-label=name
                aria-describedby=note.clone()
                required=required
                disabled=disabled
                placeholder=hint
                prop:value=text
                on:focus=move |_| is_used.set(true)
            />
            <datalist id=list>
                {move || {
                    (is_used.get() && is_open())
                        .then(|| options(choices().into_iter().map(|choice| (choice, String::new())), ""))
                }}
            </datalist>
        }
        .into_any()
    };
    match element {
        Element::Input => input(text, hint),
        Element::Quantity => {
            let units = move || {
                let (mut all, text, hint) = (choices(), text.get(), hint.get());
                let usual = ["GB", "s", "GHz", "Mbps"].into_iter().find(|unit| all.iter().any(|known| known == unit));
                let unit = [split(&text).1, split(&hint).1]
                    .into_iter()
                    .find(|unit| !unit.is_empty())
                    .or(usual)
                    .unwrap_or_default();
                all.extend(Some(unit.to_owned()).filter(|unit| !unit.is_empty() && !all.contains(unit)));
                options(all.into_iter().map(|unit| (unit.clone(), unit)), unit)
            };
            // A unit alone is not yet a value.
            let hold = move |event: Event| {
                if text.read_untracked().is_empty() {
                    event.stop_propagation()
                }
            };
            let number = input(part(|field| split(&field.text).0.into()), part(|field| split(&field.hint).0.into()));
            view! {
                {number}
                <select
                    class="unit"
                    aria-label=move || format!("Unit of {}", name.get())
                    disabled=disabled
                    on:input=|event| event.stop_propagation()
                    on:change=move |event| {
                        if !insists {
                            hold(event)
                        }
                    }
                >
                    {units}
                </select>
            }
            .into_any()
        }
        Element::TextArea => {
            let rows = move || text.read().lines().count().clamp(1, 10);
            view! {
                <textarea
                    spellcheck="false"
                    aria-label=name
                    aria-describedby=note
                    required=required
                    disabled=disabled
                    rows=rows
                    placeholder=hint
                    prop:value=text
                ></textarea>
            }
            .into_any()
        }
        Element::Select => {
            let all = move || {
                let (mut all, text, hint) = (choices(), text.get(), hint.get());
                all.extend(Some(text.clone()).filter(|text| !text.is_empty() && !all.contains(text)));
                let unset =
                    (String::new(), if hint.is_empty() { "not set".into() } else { format!("default: {hint}") });
                options(std::iter::once(unset).chain(all.into_iter().map(|choice| (choice.clone(), choice))), &text)
            };
            view! {
                <select
                    aria-label=name
                    aria-describedby=note
                    required=required
                    disabled=disabled
                    class:unset=move || text.read().is_empty()
                >
                    {all}
                </select>
            }
            .into_any()
        }
        Element::Switch => {
            let is_on = move || {
                matches!(
                    &*(if text.read().is_empty() { hint } else { text }).get().to_lowercase(),
                    "true" | "yes" | "on"
                )
            };
            let state = move || {
                (text.read().is_empty() && of.read().control == Control::Switch)
                    .then(|| if hint.read().is_empty() { "not set" } else { "default" })
            };
            view! {
                <small>{state}</small>
                <input
                    type="checkbox"
                    role="switch"
                    aria-label=name
                    aria-describedby=note
                    disabled=disabled
                    prop:checked=is_on
                />
            }
            .into_any()
        }
    }
}
