//! The bars that say why the canvas looks as it does.

use leptos::prelude::*;
use tosca_analysis::diagnostic::counted;
use tosca_diagram::overlays;

use crate::actions::view_options;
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
        Some(prose(&format!(
            "Only `{node}`, with what it needs and what needs it, up to {} away",
            counted(depth, "edge")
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
                    {tool(Icon::Minus, "Fewer neighbours".into(), move |_| deepen(-1))}
                    {tool(Icon::Plus, "More neighbours".into(), move |_| deepen(1))}
                    {tool(
                        Icon::Close,
                        "Show every node".into(),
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
            format!(
                "What depends on `{node}`: {}",
                counted(app.display.overlay.read().marks.len().saturating_sub(1), "node")
            )
        }
        (Insight::Waves(None), count) => {
            format!("Deployment order: {}; the nodes of one can start together", counted(count, "wave"))
        }
        (Insight::Waves(Some(wave)), count) => format!("Deployment order: wave {wave} of {count}"),
        (Insight::Plan { workflow, step }, _) => {
            let count = app.display.plan.get().and_then(Result::ok).map_or(0, |plan| plan.steps.len());
            let progress = step
                .filter(|step| *step < count)
                .map_or(counted(count, "step"), |step| format!("step {} of {count}", step + 1));
            format!("The plan of `{workflow}`: {progress}")
        }
        (Insight::Changes(name), _) => format!("Changes since {name}"),
        (Insight::None, _) => String::new(),
    };
    let step = move |by: usize| {
        if let (Insight::Waves(wave), Some(count)) = (app.display.insight.get_untracked(), waves.get_untracked()) {
            view_options::show_insight(
                app,
                Insight::Waves(Some((wave.unwrap_or(0) + by.min(count)) % (count + 1)).filter(|wave| *wave > 0)),
            );
        }
    };
    let has_waves = Memo::new(move |_| waves.get().is_some());
    let end = move |_| {
        if matches!(app.display.insight.get_untracked(), Insight::Changes(_)) {
            view_options::stop_comparing(app)
        } else {
            view_options::show_insight(app, Insight::None)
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
                                tool(Icon::Back, "Previous wave".into(), move |_| step(usize::MAX)),
                                tool(Icon::Chevron, "Next wave".into(), move |_| step(1)),
                            ))
                    }}
                    {tool(Icon::Close, "Stop showing this".into(), end)}
                </div>
            }
        })
    }
}
