//! A small drawing of a workspace, for the start screen.

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::look;

use crate::state::Preview;
use crate::widgets::hue_class;

const TILE: Point = Point { x: 220.0, y: 98.0 };

/// `least_height` keeps a drawing of one or two nodes from being blown up.
pub fn thumbnail(preview: &Preview, least_height: f64) -> AnyView {
    let tile = |center: Point| Rect::around(center, TILE);
    let all = Rect::holding(preview.tiles.iter().map(|(center, _)| tile(*center))).unwrap_or_default();
    let Rect { x, y, width, height } = all.grown(40.0, ((least_height - all.height) / 2.0).max(30.0));
    let lines = preview.lines.iter().map(|line| view! { <path class="line" d=line.clone() /> });
    let tiles = preview.tiles.iter().map(|&(center, category)| {
        let rect = tile(center);
        view! {
            <g class=format!("glyph {}", hue_class(category))>
                <rect x=rect.x y=rect.y width=rect.width height=rect.height rx="22" />
                <path
                    transform=format!("translate({} {}) scale(2.6)", center.x - 31.0, center.y - 31.0)
                    d=look::icon(category)
                />
            </g>
        }
    });
    view! {
        <svg class="thumbnail" viewBox=format!("{x} {y} {width} {height}") aria-hidden="true">
            {lines.collect_view()}
            {tiles.collect_view()}
        </svg>
    }
    .into_any()
}
