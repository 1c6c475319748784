//! The list of diagnostics. A click goes to the place; a button applies a fix.

use std::collections::BTreeSet;

use leptos::prelude::*;
use tosca_core::report::{Class, Diagnostic, Place};
use tosca_ide::problem_groups::{self, Group};
use tosca_syntax::sorted;
use tosca_syntax::source::path::file_name;

use crate::actions::{navigation, opening, packages, repairs};
use crate::state::App;
use crate::widgets::{Icon, icon, prose, sentence};

const PAGE: usize = 100;

pub fn problems(app: App) -> impl IntoView {
    let shown = RwSignal::new(PAGE);
    let can_fix = move || {
        !app.document.readonly.get()
            && app.document.diagnostics.with(|all| all.iter().flat_map(|found| &found.fixes).any(|fix| fix.safe))
    };
    // By their keys, so that a group stays open while its members are being mended.
    let unfolded = RwSignal::new(BTreeSet::new());
    let groups = Memo::new(move |_| {
        let all = app.document.diagnostics.get();
        let mut groups = problem_groups::groups(all.iter());
        sorted::sort_by_key(&mut groups, |group| all[group.members[0]].class != Class::Error);
        groups
    });
    let rows = move || {
        let all = app.document.diagnostics.get();
        let one = |group: &Group| match group.members[..] {
            [only] if group.library.is_none() => all.get(only).map(|found| row(app, only, found)).into_any(),
            _ => folded(app, group, &all, unfolded).into_any(),
        };
        groups.read().iter().take(shown.get()).map(one).collect_view()
    };
    let hidden = move || groups.read().len().saturating_sub(shown.get());
    view! {
        {move || {
            app.document
                .status
                .get()
                .inputs
                .map(|name| {
                    view! {
                        <div class="problems-bar">
                            <span>{prose(&t!(app, "Checked with the input values in `{name}`", name))}</span>
                            <button class="button small" on:click=move |_| opening::use_inputs(app, Vec::new())>
                                {t!(app, "Stop")}
                            </button>
                        </div>
                    }
                })
        }}
        {move || {
            can_fix()
                .then(|| {
                    view! {
                        <div class="problems-bar">
                            <span>{t!(app, "Some have a safe fix")}</span>
                            <button class="button small" on:click=move |_| repairs::fix_all(app)>
                                {t!(app, "Fix all")}
                            </button>
                        </div>
                    }
                })
        }}
        {move || {
            app.document
                .diagnostics
                .with(|all| all.is_empty())
                .then(|| view! { <p class="all-good">{icon(Icon::Check)}{t!(app, "No problems")}</p> })
        }}
        <ul class="problems">{rows}</ul>
        {move || more(app, hidden(), shown)}
    }
}

/// Diagnostics of one cause, or a library's warnings, as one row that unfolds.
fn folded(
    app: App,
    group: &Group,
    all: &[Diagnostic],
    unfolded: RwSignal<BTreeSet<String>>,
) -> Option<impl IntoView + use<>> {
    let members: Vec<_> = group.members.iter().filter_map(|index| all.get(*index)).collect();
    let first = *members.first()?;
    let key =
        StoredValue::new(group.library.clone().unwrap_or_else(|| problem_groups::cause(first.code, &first.message)));
    let is_open = Memo::new(move |_| key.with_value(|key| unfolded.read().contains(key)));
    let toggle = move |_| unfolded.update(|keys| _ = keys.remove(&key.get_value()) || keys.insert(key.get_value()));
    let (message, note) = match &group.library {
        Some(path) => (app.speak(|| problem_groups::library_summary(file_name(path), &members)), path.clone()),
        None => (
            first.message.clone(),
            plural!(
                app,
                members.len() - 1,
                "and {count} more like it · {code}",
                "and {count} more like it · {code}",
                code = first.code
            ),
        ),
    };
    let safe = members.iter().filter(|found| found.fixes.iter().any(|fix| fix.safe)).count();
    let (code, example) = (first.code, first.message.clone());
    let fix = (safe > 0 && group.library.is_none() && !app.document.readonly.get()).then(|| {
        view! {
            <button class="button small" on:click=move |_| repairs::fix_alike(app, code, &example)>
                {plural!(app, safe, "Fix this one", "Fix these {count}")}
            </button>
        }
    });
    let indexes = group.members.clone();
    let count = indexes.len();
    let shown = RwSignal::new(PAGE);
    let rows = move || {
        let all = app.document.diagnostics.get_untracked();
        let rows = indexes.iter().take(shown.get()).filter_map(|index| Some(row(app, *index, all.get(*index)?)));
        is_open.get().then(|| {
            view! {
                <ul>{rows.collect_view()}</ul>
                {more(app, count.saturating_sub(shown.get()), shown)}
            }
        })
    };
    Some(view! {
        <li class=format!("group {}", first.severity)>
            <button class="summary" aria-expanded=move || is_open.get().to_string() on:click=toggle>
                {icon(if first.class == Class::Error { Icon::Error } else { Icon::Alert })}
                <span>
                    <span class="message">{sentence(&message)}</span>
                    <small>{note}</small>
                </span>
                <span class="tally">{count}</span>
            </button>
            <div class="remedies">{fix}</div>
            {rows}
        </li>
    })
}

fn more(app: App, hidden: usize, shown: RwSignal<usize>) -> Option<impl IntoView> {
    (hidden > 0).then(|| {
        view! {
            <button class="button small more" on:click=move |_| shown.update(|count| *count += PAGE)>
                {t!(app, "Show more ({hidden} left)", hidden)}
            </button>
        }
    })
}

fn written(place: &Place) -> String {
    format!("{}:{}:{}", file_name(&place.file), place.line, place.column)
}

fn row(app: App, index: usize, found: &Diagnostic) -> impl IntoView + use<> {
    let go_to = |place: &Place| {
        let place = place.clone();
        let topology = found.topology.clone();
        move |_| {
            topology.iter().for_each(|path| packages::show_topology(app, path));
            navigation::go_to(app, place.clone());
        }
    };
    let related = found.related.iter().map(|related| {
        view! {
            <button class="text-link" on:click=go_to(&related.place)>
                {format!("{} ({})", related.message, written(&related.place))}
            </button>
        }
    });
    let fixes = found.fixes.iter().enumerate().filter(|_| !app.document.readonly.get());
    let fixes = fixes.map(|(which, fix)| {
        view! {
            <button class="button small" on:click=move |_| repairs::apply_fix(app, index, which)>
                <span>{prose(&fix.title)}</span>
            </button>
        }
    });
    view! {
        <li class=found.severity>
            <button class="summary" on:click=go_to(&found.place)>
                {icon(if found.class == Class::Error { Icon::Error } else { Icon::Alert })}
                <span>
                    <span class="message">{sentence(&found.message)}</span>
                    {found.help.as_deref().map(|help| view! { <span class="help">{sentence(help)}</span> })}
                    <small>{format!("{} · {}", written(&found.place), found.code)}</small>
                </span>
            </button>
            <div class="remedies">{fixes.collect_view()}{related.collect_view()}</div>
        </li>
    }
}
