//! A form as a tree of fields. Its inputs stay in place while the project changes, so that Tab goes on to the next one.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_ide::forms::{Control, Field};
use web_sys::MouseEvent;

use super::adder::adder;
use super::field::{Extras, Live, field};
use super::host_choices::host_choices;
use crate::actions::{edits, form_edits, navigation};
use crate::signals::refresh;
use crate::state::{App, Ask};
use crate::widgets::{Icon, below, icon, sentence, tool};

/// The children of a group that `keep` picks.
pub fn rows(app: App, group: Live, depth: usize, keep: fn(&Field) -> bool) -> AnyView {
    // A list may have the same name twice.
    let keys = move || {
        let group = group.read();
        let key = |(index, child): (usize, &Arc<Field>)| {
            (child.name.clone(), group.children[..index].iter().filter(|other| other.name == child.name).count())
        };
        group.children.iter().enumerate().filter(|(_, child)| keep(child)).map(key).collect::<Vec<_>>()
    };
    let child = move |(name, nth): (String, usize)| {
        let found = Memo::new(move |last: Option<&Arc<Field>>| {
            group
                .read()
                .children
                .iter()
                .filter(|child| child.name == name)
                .nth(nth)
                .or(last)
                .cloned()
                .unwrap_or_default()
        });
        row(app, group, found.into(), depth)
    };
    view! { <For each=keys key=Clone::clone children=child /> }.into_any()
}

fn row(app: App, within: Live, of: Live, depth: usize) -> AnyView {
    let sort = Memo::new(move |_| (of.read().control == Control::Group, matches!(of.read().control, Control::Link(_))));
    let shown = move || match sort.get() {
        (true, _) => group(app, of, depth),
        (_, true) => link(app, of),
        _ => {
            let (button, note) = host_choices(app, within, of).unzip();
            let fill = Arc::new(move |field: &Field, typed: &str| form_edits::fill(app, field, typed));
            field(&app.document, of, false, fill, Extras { tools: Some(tools(app, of)), button, note })
        }
    };
    shown.into_any()
}

fn link(app: App, of: Live) -> AnyView {
    let follow = move |_| {
        if let Control::Link(item) = of.get_untracked().control.clone() {
            navigation::go_to_item(app, item);
            app.viewport.focus_later(".inspector header button");
        }
    };
    view! {
        <button class="row" title=move || of.read().problem.clone() on:click=follow>
            <span>{move || of.read().name.clone()}</span>
            {move || {
                of.read()
                    .problem
                    .is_some()
                    .then(|| {
                        view! {
                            <span class="flag" role="img" aria-label=t!(app, "has a problem")>
                                {icon(Icon::Alert)}
                            </span>
                        }
                    })
            }}
            <small>{move || of.read().type_label.clone()}</small>
        </button>
    }
    .into_any()
}

fn tools(app: App, of: Live) -> AnyView {
    let facts = Memo::new(move |_| {
        let field = of.read();
        let can_be_cleared = field.has_value()
            && (field.text.is_empty()
                || field.control == Control::Switch
                || (field.control == Control::Group && field.takes_functions));
        (
            field.name.clone(),
            [field.takes_functions, field.is_renamable, field.is_removable, can_be_cleared && !field.is_removable]
                .map(|can| can && app.document.is_editable()),
        )
    });
    let rename = move |_| {
        let field = of.get_untracked();
        let title = t!(app, "Rename `{name}`", name = field.name);
        let name = field.name.clone();
        app.dialogs.ask(
            Ask::new(title, t!(app, "Rename"), move |app, to| edits::edit(app, field.renaming(to.trim())))
                .telling(t!(app, "All that refers to it follows, in every file"), Vec::new())
                .with_field(t!(app, "New name"), name),
        );
    };
    let clear = move |_| form_edits::clear(app, &of.get_untracked());
    let function =
        move |event: MouseEvent| form_edits::choose_function(app, Field::clone(&of.get_untracked()), below(&event));
    let shown = move || {
        let (name, [takes_functions, is_renamable, is_removable, can_be_cleared]) = facts.get();
        [
            takes_functions.then(|| tool(Icon::Function, t!(app, "Function for {name}", name), function)),
            is_renamable.then(|| tool(Icon::Pencil, t!(app, "Rename {name}", name), rename)),
            (is_removable || can_be_cleared).then(|| {
                tool(
                    Icon::Close,
                    if is_removable { t!(app, "Remove {name}", name) } else { t!(app, "Clear {name}", name) },
                    clear,
                )
            }),
        ]
    };
    view! { <span class="tools">{shown}</span> }.into_any()
}

/// What is in it is made only once it is unfolded.
fn group(app: App, of: Live, depth: usize) -> AnyView {
    let counts = Memo::new(move |_| {
        (of.read().children.iter().map(|child| child.counts().0).sum::<usize>(), of.read().counts().1)
    });
    let is_open = RwSignal::new(false);
    let is_wanted = Memo::new(move |_| {
        of.read().is_prominent
            || (counts.get().1 > 0
                && (depth == 0 || !of.read().text.is_empty() || counts.get().0 > 0 || !of.read().takes_functions))
    });
    is_open.set(is_wanted.get_untracked());
    Effect::new(move |_| is_wanted.get().then(|| refresh(is_open, true)));
    let summary = move || match counts.get() {
        (0, 0) => of.read().type_label.clone(),
        (_, 0) if of.read().is_removable => of.read().type_label.clone(),
        (given, 0) => given.to_string(),
        (_, wrong) => plural!(app, wrong, "{count} to look at", "{count} to look at"),
    };
    let title = move || if depth == 0 { app.term(&of.read().name.replace('_', " ")) } else { of.read().name.clone() };
    let body = move || {
        let about = move || {
            Some(of.read().description.clone())
                .filter(|text| !text.is_empty() && (depth > 0 || of.read().children.is_empty()))
                .map(|text| view! { <p class="note">{sentence(&text)}</p> })
        };
        let problem = move || problem(&of.read());
        is_open.get().then(|| {
            let rows = rows(app, of, depth + 1, |_| true);
            view! { <div class="inside">{about}{problem}{rows}{adder(app, of)}</div> }
        })
    };
    view! {
        <div class="group" class:section=depth == 0 role="group" aria-label=title>
            <div class="caption">
                <button
                    class="fold"
                    title=move || of.read().description.clone()
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| is_open.update(|open| *open ^= true)
                >
                    {icon(Icon::Chevron)}
                    <span>{title}</span>
                    <small class:wrong=move || counts.get().1 != 0>{summary}</small>
                </button>
                {tools(app, of)}
            </div>
            {body}
        </div>
    }
    .into_any()
}

/// What is wrong with a group or an item as a whole.
pub fn problem(of: &Field) -> Option<AnyView> {
    let class = if of.is_mild { "problem mild" } else { "problem" };
    let text = sentence(of.problem.as_ref()?);
    Some(view! { <p class=class>{text}</p> }.into_any())
}
