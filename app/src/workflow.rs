//! A workflow's steps as a picture, in place of the canvas.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect, Route};
use tosca_diagram::workflow::{self, Flow};
use tosca_ide::selection::Selection;

use crate::actions::edits;
use crate::state::App;

pub fn workflow(app: App) -> impl IntoView {
    let flow = Memo::new(move |_| {
        app.selection
            .read()
            .item
            .as_ref()
            .and_then(|item| app.document.read(|project| workflow::workflow(project.topology().graph, item))?)
    });
    move || {
        let Flow { bounds: Rect { x, y, width, height }, steps, arrows } = flow.get()?;
        let arrow = |(route, is_failure): (Route, bool)| {
            let (Point { x, y }, middle) = (route.end(), route.along(0.5));
            view! {
                <g class="link" class:broken=is_failure>
                    <path class="line" d=route.path stroke-dasharray=is_failure.then_some("6 5") />
                    <path class="head" d=format!("M{x},{y} l-4,-7.5 h8 z") />
                </g>
                {is_failure
                    .then(|| {
                        view! {
                            <g class="label broken">
                                <rect x=middle.x - 30.0 y=middle.y - 8.0 width="60" height="16" />
                                <text x=middle.x y=middle.y + 4.0>
                                    "on failure"
                                </text>
                            </g>
                        }
                    })}
            }
        };
        let step = |(Rect { x, y, width, height }, lines): (Rect, Vec<String>)| {
            let line = |(index, line): (usize, String)| {
                view! {
                    <text
                        class=if index == 0 { "name" } else { "type" }
                        x=x + 12.0
                        y=y + 23.0 + Flow::LINE * index as f64
                    >
                        {line}
                    </text>
                }
            };
            view! {
                <g class="card">
                    <rect class="body" x=x y=y width=width height=height rx="10" />
                    {lines.into_iter().enumerate().map(line).collect_view()}
                </g>
            }
        };
        Some(
            view! {
                <div class="flow" role="region" aria-label="Workflow" tabindex="0">
                    <button class="button small" on:click=move |_| edits::select(app, Selection::default())>
                        "Back to the topology"
                    </button>
                    {steps.is_empty().then(|| view! { <p class="note">"This workflow has no steps."</p> })}
                    <svg viewBox=format!("{x} {y} {width} {height}") width=width height=height>
                        {arrows.into_iter().map(arrow).collect_view()}
                        {steps.into_iter().map(step).collect_view()}
                    </svg>
                </div>
            }
            .into_any(),
        )
    }
}
