//! The input, list or switch that shows a field's value.

use leptos::prelude::*;
use tosca_ide::forms::{Control, Field};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::field::Live;
use crate::state::DocumentStore;
use crate::widgets::new_id;

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Input,
    TextArea,
    Select,
    Switch,
    Quantity,
}

pub fn element(field: &Field) -> Element {
    match field.control {
        _ if field.text.contains('\n') => Element::TextArea,
        _ if field.is_call => Element::Input,
        Control::Choice { open: false, .. } => Element::Select,
        Control::Switch | Control::Membership(_) => Element::Switch,
        Control::Quantity(_) => Element::Quantity,
        Control::Yaml => Element::TextArea,
        _ => Element::Input,
    }
}

/// The text that the controls in `holder` stand for now.
pub fn typed(field: &Field, holder: &web_sys::Element) -> String {
    let part = |selector| holder.query_selector(selector).ok().flatten();
    let value = |selector| js_sys::Reflect::get(&part(selector)?.into(), &"value".into()).ok()?.as_string();
    let is_on = || part("input").is_some_and(|switch| switch.unchecked_into::<HtmlInputElement>().checked());
    match (element(field), &field.control) {
        (Element::Switch, Control::Membership(_)) if !is_on() => String::new(),
        (Element::Switch, _) => is_on().to_string(),
        (Element::Quantity, _) => {
            field.quantity_text(&value("input").unwrap_or_default(), &value("select").unwrap_or_default())
        }
        _ => value("input, textarea, select").unwrap_or_default(),
    }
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

pub fn control(document: &'static DocumentStore, of: Live, element: Element, insists: bool, note: String) -> AnyView {
    let part = move |read: fn(&Field) -> String| Signal::derive(move || read(&of.read()));
    let name = part(|field| field.name.clone());
    let text = part(|field| field.text.clone());
    let hint = part(|field| field.hint.clone());
    let disabled = Signal::derive(move || !document.is_editable());
    let required = Signal::derive(move || insists && of.read().is_required);
    let choices = move || match &of.read().control {
        Control::Choice { choices, .. } | Control::Quantity(choices) => choices.to_vec(),
        _ => Vec::new(),
    };
    let input = |text: Signal<String>, hint: Signal<String>| {
        let list = new_id();
        let is_used = RwSignal::new(false);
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
                let field = of.read();
                // A number without a unit must not seem to have the default's.
                let unit = if field.text.is_empty() { field.default_quantity().1 } else { field.quantity().1 };
                let mut all = choices();
                if !all.iter().any(|known| known == unit) {
                    all.insert(0, unit.into());
                }
                let labelled =
                    |unit: String| (unit.clone(), if unit.is_empty() { t!(document, "unit").into() } else { unit });
                options(all.into_iter().map(labelled), unit)
            };
            let number =
                input(part(|field| field.quantity().0.into()), part(|field| field.default_quantity().0.into()));
            view! {
                {number}
                <select
                    class="unit"
                    aria-label=move || t!(document, "Unit of {name}", name = name.get())
                    disabled=disabled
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
                let mut all = choices();
                let text = text.get();
                let hint = hint.get();
                all.extend(Some(text.clone()).filter(|text| !text.is_empty() && !all.contains(text)));
                let unset = (
                    String::new(),
                    if hint.is_empty() {
                        t!(document, "not set").into()
                    } else {
                        t!(document, "default: {hint}", hint)
                    },
                );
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
                    .then(|| if hint.read().is_empty() { t!(document, "not set") } else { t!(document, "default") })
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
