//! An edge and its label, as SVG.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::internal::{EdgeId, Link, Point, Rect, Route, Selection};

use crate::store::Store;
use crate::viewport::{Gesture, Hit};
use crate::widgets::classes;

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

fn follow(store: Store, id: EdgeId) -> Memo<Option<Followed>> {
    Memo::new(move |_| {
        let link = store.scene.with(|scene| scene.link(&id).cloned())?;
        let route = store.view.gesture.with(|now| dragged_route(&link, now));
        let (is_selected, is_near) = emphasis(&id, &store.selection.read(), &store.view.hover.read());
        let flags = [("broken", link.is_broken), ("selected", is_selected), ("related", is_near)];
        let class = classes(link.role.as_str(), flags);
        Some((link, route, class))
    })
}

pub fn link(store: Store, id: EdgeId) -> impl IntoView {
    let followed = follow(store, id);
    move || {
        followed.get().map(|(link, route, class)| {
            let Point { x, y } = route.end();
            let dashes = Some(link.role.dashes()).filter(|_| route.bounds.width + route.bounds.height < LONGEST_DASHED);
            view! {
                <g class=format!("link {class}")>
                    <path class="line" d=route.path.clone() stroke-dasharray=dashes />
                    <path class="head" d=format!("M{x},{y} l-4,-7.5 h8 z") />
                </g>
            }
        })
    }
}

pub fn label(store: Store, id: EdgeId) -> impl IntoView {
    let followed = follow(store, id);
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
