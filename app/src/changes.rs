//! What differs from another version: by meaning, and line by line.

use leptos::prelude::*;
use tosca_analysis::graph::EdgeId;
use tosca_analysis::model::{Item, Part};
use tosca_core::versions;
use tosca_diagram::overlays::Mark;
use tosca_ide::diff::{Changed, DiffLine, Difference, ValueChange};
use tosca_ide::selection::Selection;

use crate::actions::{edits, insights, navigation};
use crate::state::{App, Insight};
use crate::widgets::{prose, tone_class};

/// Beyond these, a diff is for another tool.
const MOST_CHANGES: usize = 500;
const MOST_LINES: usize = 3000;

pub fn changes(app: App) -> AnyView {
    let chosen = RwSignal::new(None::<usize>);
    let diff = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || {
        let selection = app.selection.get();
        let items = [selection.items(), selection.edges.iter().map(|edge| edge.item()).collect()].concat();
        let is_selected = |change: &Changed| is_at_hand(change) && items.contains(&change.item);
        if let Some(index) =
            app.display.comparison.read().as_ref().and_then(|all| all.changes.iter().position(is_selected))
        {
            chosen.set(Some(index));
        }
    });
    let line = Memo::new(move |_| {
        let change = app.display.comparison.read().as_ref()?.changes.get(chosen.get()?)?.clone();
        Some((change.line, change.difference == Difference::Removed))
    });
    Effect::new(move || {
        line.track();
        request_animation_frame(move || {
            let Some(diff) = diff.try_get_untracked().flatten() else { return };
            let Ok(Some(found)) = diff.query_selector("[aria-current=true]") else { return };
            let from_top = found.get_bounding_client_rect().top() - diff.get_bounding_client_rect().top();
            diff.set_scroll_top(diff.scroll_top() + from_top as i32 - diff.client_height() / 2);
        });
    });
    let list = move || {
        let comparison = app.display.comparison.get()?;
        Some(
            comparison
                .changes
                .iter()
                .take(MOST_CHANGES)
                .enumerate()
                .map(|(index, change)| row(app, chosen, index, change))
                .collect_view(),
        )
    };
    let text = move || {
        let comparison = app.display.comparison.get()?;
        let mut room = MOST_LINES;
        let main = app.document.peek(|project| project.main().to_owned());
        let file = |(path, difference, runs): &(String, Difference, Vec<Vec<DiffLine>>)| {
            let one = |DiffLine { old, new, text }: &DiffLine| {
                let (class, sign) = if old.is_none() {
                    ("added", "+")
                } else if new.is_none() {
                    ("removed", "−")
                } else {
                    ("", " ")
                };
                let path = path.clone();
                let main = main.clone();
                let numbers = [*new, *old];
                let is_current = move || {
                    line.get().is_some_and(|((file, at), is_old)| {
                        numbers[usize::from(is_old)] == Some(at)
                            && (file == path || (is_old && main.as_ref() == Some(&path)))
                    })
                };
                view! {
                    <div class=class aria-current=move || is_current().then_some("true")>
                        <small>{new.or(*old)}</small>
                        {format!("{sign} {text}")}
                    </div>
                }
            };
            let fits = |run: &&Vec<DiffLine>| {
                std::mem::replace(&mut room, 0).checked_sub(run.len()).inspect(|left| room = *left).is_some()
            };
            let shown: Vec<_> = runs
                .iter()
                .take_while(fits)
                .map(|run| view! { <div class="run">{run.iter().map(one).collect_view()}</div> })
                .collect();
            let rest = (shown.len() < runs.len())
                .then(|| view! { <p class="note">{t!(app, "The rest is too long to show.")}</p> });
            view! {
                <h2 class="minor">{format!("{path} · {}", app.speak(|| difference.word()))}</h2>
                {shown}
                {rest}
            }
        };
        Some(comparison.files.iter().map(file).collect_view())
    };
    let count = move || {
        app.display.comparison.read().as_ref().map(|all| {
            if all.changes.is_empty() {
                t!(app, "The meaning is the same").into()
            } else {
                plural!(app, all.changes.len(), "{count} change", "{count} changes")
            }
        })
    };
    let is_marked = move || matches!(*app.display.insight.read(), Insight::Changes(_));
    view! {
        <div class="changes">
            <div class="problems-bar">
                <span>{count}</span>
                <button
                    class="button small"
                    hidden=is_marked
                    on:click=move |_| insights::show_insight(app, Insight::Changes(t!(app, "the other version").into()))
                >
                    {t!(app, "Mark them")}
                </button>
                <button class="button small" on:click=move |_| insights::stop_comparing(app)>
                    {t!(app, "Stop comparing")}
                </button>
            </div>
            <ul aria-label=t!(app, "Changes")>{list}</ul>
            <div class="diff" role="region" aria-label=t!(app, "Text diff") tabindex="0" node_ref=diff>
                {text}
            </div>
        </div>
    }
    .into_any()
}

/// Whether the topology that is shown has its item.
fn is_at_hand(change: &Changed) -> bool {
    change.difference != Difference::Removed && change.topology.is_none() && change.item != Item::File
}

fn row(app: App, chosen: RwSignal<Option<usize>>, index: usize, change: &Changed) -> AnyView {
    let (Mark { label, tone }, item, values) = (
        app.speak(|| versions::mark_of(change.difference)),
        Some(change.item.clone()).filter(|_| is_at_hand(change)),
        app.speak(|| {
            change.values.iter().filter(|value| !value.path.is_empty()).map(ValueChange::worded).collect::<Vec<_>>()
        }),
    );
    let choose = move |_| {
        match &item {
            Some(Item::Part(Part::Node, name)) => navigation::select_and_show(app, name),
            Some(edge @ Item::Edge(..)) => edits::select(
                app,
                app.document
                    .peek(|project| EdgeId::of(project.topology().graph, project.topology().graph.edge_of(edge)?))
                    .flatten()
                    .map(Selection::edge)
                    .unwrap_or_default(),
            ),
            other => edits::select(app, other.clone().map(Selection::item).unwrap_or_default()),
        }
        chosen.set(Some(index));
    };
    let value = |(name, [old, new]): (String, [String; 2])| {
        view! {
            <p>
                <span>{name}</span>
                <del>{old}</del>
                " → "
                <ins>{new}</ins>
            </p>
        }
    };
    let is_chosen = move || chosen.get() == Some(index);
    view! {
        <li>
            <button class="row" aria-expanded=move || is_chosen().to_string() on:click=choose>
                <small class=format!("mark {}", tone_class(tone))>{label}</small>
                <span>{prose(&change.title)}</span>
            </button>
            {move || is_chosen().then(|| values.iter().cloned().map(value).collect_view())}
        </li>
    }
    .into_any()
}
