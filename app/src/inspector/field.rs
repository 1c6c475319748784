//! One property in a form. What is typed is handed in on Enter, or on leaving the field.

use leptos::prelude::*;
use tosca_core::Refusal;
use tosca_core::internal::{Control, Field};

use crate::widgets::sentence;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Input,
    TextArea,
    Select,
}

/// `of` is the owner's name and its field. `commit` gets them as they were when the typing began.
pub fn field(
    of: Signal<(String, Field)>,
    disabled: Signal<bool>,
    insists: bool,
    commit: impl Fn(&str, &Field, &str) -> Result<(), Refusal> + Copy + Send + Sync + 'static,
) -> AnyView {
    let (begun, refusal) = (RwSignal::new(None), RwSignal::new(None));
    let def = move || of.get().1;
    let on_input = move |_| begun.set(Some(of.get_untracked()));
    let on_change = move |event: web_sys::Event| {
        if let Some((owner, def)) = begun.try_update(Option::take).flatten().or_else(|| of.try_get_untracked()) {
            refusal.try_set(
                commit(&owner, &def, &event_target_value(&event))
                    .err()
                    .map(|refused| (of.get_untracked(), refused.reason)),
            );
        }
    };
    let problem =
        move || refusal.get().filter(|(refused, _)| *refused == of.get()).map(|(_, reason)| reason).or(def().problem);
    let element = Memo::new(move |_| match def() {
        Field { is_call: true, .. } => Element::Input,
        Field { control: Control::Choice { .. }, .. } => Element::Select,
        Field { control, text, .. } if control == Control::Yaml || text.contains('\n') => Element::TextArea,
        _ => Element::Input,
    });
    let (name, text, hint) = (move || def().name, move || def().text, move || def().hint);
    let options = move || {
        let Field { control: Control::Choice { mut choices, .. }, text, hint, .. } = def() else { return Vec::new() };
        choices.extend(Some(text.clone()).filter(|text| !text.is_empty() && !choices.contains(text)));
        let unset = (String::new(), if hint.is_empty() { "not set".into() } else { format!("default: {hint}") });
        let all = std::iter::once(unset).chain(choices.into_iter().map(|choice| (choice.clone(), choice)));
        all.map(|(value, label)| view! { <option prop:selected=value == text value=value.clone()>{label}</option> })
            .collect()
    };
    let control = move || {
        match element.get() {
        Element::Input => view! { <input type=move || if def().is_secret { "password" } else { "text" } spellcheck="false" autocomplete=move || if def().is_secret { "new-password" } else { "off" } aria-label=name required=insists disabled=disabled placeholder=hint prop:value=text /> }.into_any(),
        Element::TextArea => {
            let rows = move || text().lines().count().clamp(1, 10);
            view! { <textarea spellcheck="false" aria-label=name required=insists disabled=disabled rows=rows placeholder=hint prop:value=text></textarea> }.into_any()
        }
        Element::Select => view! { <select aria-label=name required=insists disabled=disabled class:unset=move || text().is_empty()>{options}</select> }.into_any(),
    }
    };
    view! {
        <label
            class="field"
            class:secret=move || def().is_secret
            class:call=move || def().is_call
            class:invalid=move || problem().is_some()
            class:missing=move || def().is_required && text().is_empty()
            data-typed=move || begun.with(Option::is_some)
            on:input=on_input
            on:change=on_change
        >
            <span class="caption" title=move || def().description>
                <span>{name}</span>
                <small>{move || def().type_label}{move || def().is_required.then(|| view! { " · "<em>"required"</em> })}</small>
            </span>
            {control}
            {move || problem().map(|problem| view! { <span class="problem" role="alert">{sentence(&problem)}</span> })}
        </label>
    }
    .into_any()
}
