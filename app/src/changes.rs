//! What differs from another version: by meaning, and line by line.

use leptos::prelude::*;
use tosca_core::internal::{Changed, DiffLine, Difference, Item, Mark, Part, Selection, counted};

use crate::store::{Insight, Store};
use crate::widgets::prose;

/// Beyond these, a diff is for another tool.
const MOST_CHANGES: usize = 500;
const MOST_LINES: usize = 3000;

pub fn changes(store: Store) -> AnyView {
    let (chosen, diff) = (RwSignal::new(None::<usize>), NodeRef::<leptos::html::Div>::new());
    Effect::new(move || {
        let selection = store.selection.get();
        let items = [selection.items(), selection.edges.iter().map(|edge| edge.item()).collect()].concat();
        let is_selected = |change: &Changed| change.difference != Difference::Removed && items.contains(&change.item);
        if let Some(index) = store.comparison.read().as_ref().and_then(|all| all.changes.iter().position(is_selected)) {
            chosen.set(Some(index));
        }
    });
    let line = Memo::new(move |_| {
        let change = store.comparison.read().as_ref()?.changes.get(chosen.get()?)?.clone();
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
        let comparison = store.comparison.get()?;
        Some(
            comparison
                .changes
                .iter()
                .take(MOST_CHANGES)
                .enumerate()
                .map(|(index, change)| row(store, chosen, index, change))
                .collect_view(),
        )
    };
    let text = move || {
        let (comparison, mut room) = (store.comparison.get()?, MOST_LINES);
        let main = store.peek(|project| project.main().to_owned());
        let file = |(path, difference, runs): &(String, Difference, Vec<Vec<DiffLine>>)| {
            let one = |DiffLine { old, new, text }: &DiffLine| {
                let (class, sign) = if old.is_none() {
                    ("added", "+")
                } else if new.is_none() {
                    ("removed", "−")
                } else {
                    ("", " ")
                };
                let (path, main, numbers) = (path.clone(), main.clone(), [*new, *old]);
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
            let rest =
                (shown.len() < runs.len()).then(|| view! { <p class="note">"The rest is too long to show."</p> });
            view! {
                <h3>{format!("{path} · {}", difference.as_str())}</h3>
                {shown}
                {rest}
            }
        };
        Some(comparison.files.iter().map(file).collect_view())
    };
    let count = move || {
        store.comparison.read().as_ref().map(|all| {
            if all.changes.is_empty() { "The meaning is the same".into() } else { counted(all.changes.len(), "change") }
        })
    };
    let is_marked = move || matches!(*store.insight.read(), Insight::Changes(_));
    view! {
        <div class="changes">
            <div class="problems-bar">
                <span>{count}</span>
                <button
                    class="button small"
                    hidden=is_marked
                    on:click=move |_| store.show_insight(Insight::Changes("the other version".into()))
                >
                    "Mark them"
                </button>
                <button class="button small" on:click=move |_| store.stop_comparing()>
                    "Stop comparing"
                </button>
            </div>
            <ul aria-label="Changes">{list}</ul>
            <div class="diff" role="region" aria-label="Text diff" tabindex="0" node_ref=diff>
                {text}
            </div>
        </div>
    }
    .into_any()
}

fn row(store: Store, chosen: RwSignal<Option<usize>>, index: usize, change: &Changed) -> AnyView {
    let (Mark { label, tone }, item, values) = (
        change.difference.into(),
        Some(change.item.clone()).filter(|_| change.difference != Difference::Removed),
        change.values.clone(),
    );
    let choose = move |_| {
        match &item {
            Some(Item::Part(Part::Node, name)) => store.select_and_show(name),
            Some(edge @ Item::Edge(..)) => store.select(
                store
                    .scene
                    .get_untracked()
                    .links
                    .iter()
                    .find(|link| link.id.item() == *edge)
                    .map(|link| Selection::edge(link.id.clone()))
                    .unwrap_or_default(),
            ),
            other => store.select(other.clone().map(Selection::item).unwrap_or_default()),
        }
        chosen.set(Some(index));
    };
    let value = |(name, old, new): (String, Option<String>, Option<String>)| {
        view! {
            <p>
                <span>{name}</span>
                <del>{old.unwrap_or("not set".into())}</del>
                " → "
                <ins>{new.unwrap_or("not set".into())}</ins>
            </p>
        }
    };
    let is_chosen = move || chosen.get() == Some(index);
    view! {
        <li>
            <button class="row" aria-expanded=move || is_chosen().to_string() on:click=choose>
                <small class=format!("mark {}", tone.as_str())>{label}</small>
                <span>{prose(&change.title)}</span>
            </button>
            {move || is_chosen().then(|| values.iter().cloned().map(value).collect_view())}
        </li>
    }
    .into_any()
}
