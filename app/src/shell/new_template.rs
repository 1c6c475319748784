//! The dialog that asks what a new template is for.

use leptos::prelude::*;
use tosca_ide::starters::{self, STARTERS, VERSIONS};

use crate::actions::workspaces;
use crate::state::App;
use crate::widgets::dialog;

pub fn new_template(app: App) -> AnyView {
    // Its place among the starters. `None` is an empty template.
    let starter = RwSignal::new(None::<usize>);
    let version = RwSignal::new(VERSIONS[0].0.to_owned());
    let choice = move |place: Option<usize>, title: &'static str, about: &'static str| {
        view! {
            <label class="choice purpose">
                <input type="radio" name="purpose" checked=place.is_none() on:change=move |_| starter.set(place) />
                <span>
                    <strong>{title}</strong>
                    <small>{about}</small>
                </span>
            </label>
        }
    };
    let starters =
        STARTERS.iter().enumerate().map(|(place, one)| choice(Some(place), app.word(one.title), app.word(one.about)));
    let versions = VERSIONS.map(|(line, title)| view! { <option value=line>{title}</option> });
    let body = view! {
        <fieldset class="choices">
            <legend>{t!(app, "What is it for?")}</legend>
            {choice(None, t!(app, "Anything"), t!(app, "An empty template, in any version."))}
            {starters.collect_view()}
        </fieldset>
        <label class="field" class:unused=move || starter.get().is_some()>
            <span class="caption">{t!(app, "Version")}</span>
            <select on:change=move |event| version.set(event_target_value(&event))>{versions}</select>
        </label>
    };
    let create = move || {
        let empty = || starters::empty(&version.get_untracked());
        workspaces::start(app, starter.get_untracked().map_or_else(empty, |place| STARTERS[place].files()));
    };
    dialog(app, t!(app, "New template"), body.into_any(), t!(app, "Create"), create)
}
