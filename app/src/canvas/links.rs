//! An edge and its label, as SVG.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::graph::EdgeId;
use tosca_diagram::layout::{Point, Rect, Route};
use tosca_diagram::scene::{Link, look};
use tosca_ide::selection::Selection;

use crate::state::Display;
use crate::viewport::{Gesture, Hit, Viewport};
use crate::widgets::{classes, role_class};

/// A browser works out every dash of a line, in view or not, so a longer one is solid.
const LONGEST_DASHED: f64 = 2500.0;

/// An edge's route, following its ends while they are dragged.
pub fn dragged_route(link: &Link, gesture: &Gesture) -> Arc<Route> {
    match (gesture.offset_of(&link.id.source), gesture.offset_of(&link.id.target)) {
        (from, to) if from == Point::default() && to == from => link.route.clone(),
        (from, to) => Arc::new(Route::curve(link.route.points[0] + from, link.route.end() + to)),
    }
}

/// Whether an edge is selected or pointed at, and whether it belongs to a node that is.
pub fn emphasis(id: &EdgeId, selection: &Selection, hover: &Hit) -> (bool, bool) {
    let touches = |node: &str| node == id.source || node == id.target;
    let is_near =
        matches!(hover, Hit::Link(pointed) if pointed == id) || matches!(&selection.nodes[..], [only] if touches(only));
    (selection.edges.contains(id), is_near)
}

/// An edge, its present route, and its classes.
type Followed = (Arc<Link>, Arc<Route>, String);

fn follow(
    display: &'static Display,
    selected: RwSignal<Selection>,
    viewport: &'static Viewport,
    id: EdgeId,
) -> Memo<Option<Followed>> {
    Memo::new(move |_| {
        let link = display.scene.with(|scene| scene.link(&id).cloned())?;
        let route = viewport.gesture.with(|now| dragged_route(&link, now));
        let (is_selected, is_near) = emphasis(&id, &selected.read(), &viewport.hover.read());
        let flags = [("broken", link.is_broken), ("selected", is_selected), ("related", is_near)];
        let class = classes(role_class(link.role), flags);
        Some((link, route, class))
    })
}

pub fn link(
    display: &'static Display,
    selected: RwSignal<Selection>,
    viewport: &'static Viewport,
    id: EdgeId,
) -> impl IntoView {
    let followed = follow(display, selected, viewport, id);
    move || {
        followed.get().map(|(link, route, class)| {
            let Point { x, y } = route.end();
            let dashes =
                Some(look::dashes(link.role)).filter(|_| route.bounds.width + route.bounds.height < LONGEST_DASHED);
            view! {
                <g class=format!("link {class}")>
                    <path class="line" d=route.path.clone() stroke-dasharray=dashes />
                    <path class="head" d=format!("M{x},{y} l-4,-7.5 h8 z") />
                </g>
            }
        })
    }
}

pub fn label(
    display: &'static Display,
    selected: RwSignal<Selection>,
    viewport: &'static Viewport,
    id: EdgeId,
) -> impl IntoView {
    let followed = follow(display, selected, viewport, id);
    move || {
        let (link, route, class) =
            followed.get().filter(|(link, _, class)| link.label_has_room || class.contains("selected"))?;
        let rect =
            if route == link.route { link.label_rect } else { Rect::around(route.along(0.5), link.label_rect.size()) };
        Some(view! {
            <g class=format!("label {class}")>
                <rect x=rect.x y=rect.y width=rect.width height=rect.height rx="4" />
                <text x=rect.center().x y=rect.center().y + 3.8>
                    {link.label.clone()}
                </text>
            </g>
        })
    }
}
