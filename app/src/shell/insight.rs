//! The bars that say why the canvas looks as it does.

use leptos::prelude::*;
use tosca_diagram::overlays;

use crate::actions::{insights, view_options};
use crate::state::{App, Insight};
use crate::widgets::{Icon, prose, tool};

/// Says which node has been isolated, changes how much is shown around it, and ends that.
pub fn isolation(app: App) -> impl IntoView {
    let isolated = Memo::new(move |_| {
        let filter = app.display.filter.read();
        filter.isolated.clone().filter(|_| filter.workflow.is_none() && !app.display.covers_canvas())
    });
    let is_shown = Memo::new(move |_| isolated.read().is_some());
    let text = move || {
        let (node, depth) = isolated.get()?;
        Some(prose(&plural!(
            app,
            depth,
            "Only `{node}`, with what it needs and what needs it, up to {count} edge away",
            "Only `{node}`, with what it needs and what needs it, up to {count} edges away",
            node
        )))
    };
    let deepen = move |by: isize| {
        isolated
            .get_untracked()
            .into_iter()
            .for_each(|(node, depth)| view_options::isolate(app, &node, depth.saturating_add_signed(by).max(1)))
    };
    move || {
        is_shown.get().then(|| {
            view! {
                <div class="insight" data-repeats>
                    <span role="status">{text}</span>
                    {tool(Icon::Minus, t!(app, "Fewer neighbours").into(), move |_| deepen(-1))}
                    {tool(Icon::Plus, t!(app, "More neighbours").into(), move |_| deepen(1))}
                    {tool(
                        Icon::Close,
                        t!(app, "Show every node").into(),
                        move |_| view_options::look_through(app, |filter| filter.isolated = None),
                    )}
                </div>
            }
        })
    }
}

/// Says what the marks on the canvas mean, and ends them.
pub fn insight(app: App) -> impl IntoView {
    let is_shown = Memo::new(move |_| {
        *app.display.insight.read() != Insight::None && !app.display.covers_canvas() && app.display.workflow().is_none()
    });
    let waves = Memo::new(move |_| {
        matches!(*app.display.insight.read(), Insight::Waves(_))
            .then(|| app.document.read(|project| overlays::wave_count(project.topology())))
            .flatten()
    });
    let text = move || match (app.display.insight.get(), waves.get().unwrap_or_default()) {
        (Insight::Dependents(node), _) => {
            plural!(
                app,
                app.display.overlay.read().marks.len().saturating_sub(1),
                "What depends on `{node}`: {count} node",
                "What depends on `{node}`: {count} nodes",
                node
            )
        }
        (Insight::Waves(None), count) => {
            plural!(
                app,
                count,
                "Deployment order: {count} wave; the nodes of one can start together",
                "Deployment order: {count} waves; the nodes of one can start together"
            )
        }
        (Insight::Waves(Some(wave)), count) => t!(app, "Deployment order: wave {wave} of {count}", wave, count),
        (Insight::Plan { workflow, step }, _) => {
            let count = app.display.plan.get().and_then(Result::ok).map_or(0, |plan| plan.steps.len());
            let progress = step
                .filter(|step| *step < count)
                .map_or(plural!(app, count, "{count} step", "{count} steps"), |step| {
                    t!(app, "step {number} of {count}", number = step + 1, count)
                });
            t!(app, "The plan of `{workflow}`: {progress}", workflow, progress)
        }
        (Insight::Changes(name), _) => t!(app, "Changes since {name}", name),
        (Insight::None, _) => String::new(),
    };
    let step = move |by: usize| {
        if let (Insight::Waves(wave), Some(count)) = (app.display.insight.get_untracked(), waves.get_untracked()) {
            insights::show_insight(
                app,
                Insight::Waves(Some((wave.unwrap_or(0) + by.min(count)) % (count + 1)).filter(|wave| *wave > 0)),
            );
        }
    };
    let has_waves = Memo::new(move |_| waves.get().is_some());
    let end = move |_| {
        if matches!(app.display.insight.get_untracked(), Insight::Changes(_)) {
            insights::stop_comparing(app)
        } else {
            insights::show_insight(app, Insight::None)
        }
    };
    move || {
        is_shown.get().then(|| {
            view! {
                <div class="insight" data-repeats>
                    <span role="status">{move || prose(&text())}</span>
                    {move || {
                        has_waves
                            .get()
                            .then(|| (
                                tool(Icon::Back, t!(app, "Previous wave").into(), move |_| step(usize::MAX)),
                                tool(Icon::Chevron, t!(app, "Next wave").into(), move |_| step(1)),
                            ))
                    }}
                    {tool(Icon::Close, t!(app, "Stop showing this").into(), end)}
                </div>
            }
        })
    }
}
