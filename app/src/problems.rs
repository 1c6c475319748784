//! The list of diagnostics. A click goes to the place; a button applies a fix.

use leptos::prelude::*;
use tosca_core::report::{Class, Diagnostic, Place};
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
    let rows = move || {
        let all = app.document.diagnostics.get();
        let mut order: Vec<_> = all.iter().enumerate().collect();
        order.sort_by_key(|(_, found)| found.class != Class::Error);
        order.into_iter().take(shown.get()).map(|(index, found)| row(app, index, found)).collect_view()
    };
    let hidden = move || app.document.diagnostics.with(|all| all.len().saturating_sub(shown.get()));
    view! {
        {move || {
            app.document
                .status
                .get()
                .inputs
                .map(|name| {
                    view! {
                        <div class="problems-bar">
                            <span>{prose(&format!("Checked with the input values in `{name}`"))}</span>
                            <button class="button small" on:click=move |_| opening::use_inputs(app, Vec::new())>
                                "Stop"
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
                            <span>"Some have a safe fix"</span>
                            <button class="button small" on:click=move |_| repairs::fix_all(app)>
                                "Fix all"
                            </button>
                        </div>
                    }
                })
        }}
        {move || {
            app.document
                .diagnostics
                .with(|all| all.is_empty())
                .then(|| view! { <p class="all-good">{icon(Icon::Check)}"No problems"</p> })
        }}
        <ul class="problems">{rows}</ul>
        {move || {
            (hidden() > 0)
                .then(|| {
                    view! {
                        <button class="button small more" on:click=move |_| shown.update(|count| *count += PAGE)>
                            {format!("Show more ({} left)", hidden())}
                        </button>
                    }
                })
        }}
    }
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
