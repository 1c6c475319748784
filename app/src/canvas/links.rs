//! An edge and its label, as SVG.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::graph::EdgeId;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Link, Scene};
use tosca_ide::selection::Selection;

use crate::state::Display;
use crate::viewport::{Gesture, Hit, Viewport};
use crate::widgets::{classes, line_class};

/// A browser works out every dash of a line, in view or not, so a longer one is solid.
const LONGEST_DASHED: f64 = 2500.0;

/// An edge's route, following its ends while they are dragged.
pub fn dragged_route(link: &Link, gesture: &Gesture) -> Arc<Route> {
    match (gesture.offset_of(&link.id.source), gesture.offset_of(&link.id.target)) {
        (from, to) if from != to => Arc::new(Route::elbow(link.route.points[0] + from, link.route.end() + to)),
        (by, _) if by != Point::default() => Arc::new(link.route.shifted(by)),
        _ => link.route.clone(),
    }
}

/// Whether an edge is selected, and whether it is pointed at or belongs to a card that is pointed at or selected alone.
pub fn emphasis(scene: &Scene, link: &Link, picked: &Selection, hover: &Hit) -> (bool, bool) {
    let touches = |card: &str| [link.source, link.target].into_iter().any(|end| scene.cards[end].name == card);
    let is_near = match hover {
        Hit::Link(pointed) if *pointed == link.id => true,
        _ => hover.node().is_some_and(touches) || matches!(&picked.nodes[..], [only] if touches(only)),
    };
    (picked.edges.contains(&link.id), is_near)
}

#[derive(Clone, PartialEq)]
struct Followed {
    link: Arc<Link>,
    route: Arc<Route>,
    class: String,
    /// It is selected or pointed at itself, and so shows its label in any case.
    is_singled_out: bool,
}

fn follow(display: &'static Display, viewport: &'static Viewport, id: EdgeId) -> Memo<Option<Followed>> {
    Memo::new(move |_| {
        let scene = display.scene.read();
        let link = scene.link(&id)?.clone();
        let route = viewport.gesture.with(|now| dragged_route(&link, now));
        let hover = viewport.hover.read();
        let (is_selected, is_near) = emphasis(&scene, &link, &display.picked.read(), &hover);
        let class = classes(
            line_class(link.line),
            [("broken", link.is_broken), ("selected", is_selected), ("related", is_near)],
        );
        Some(Followed {
            link,
            route,
            class,
            is_singled_out: is_selected || matches!(&*hover, Hit::Link(pointed) if *pointed == id),
        })
    })
}

/// `is_on_top` is for a second copy of one that stands out, over the edges that share its track.
pub fn link(display: &'static Display, viewport: &'static Viewport, id: EdgeId, is_on_top: bool) -> impl IntoView {
    let followed = follow(display, viewport, id);
    move || {
        let Followed { link, route, class, .. } = followed.get()?;
        let is_dashed = link.line.dashes() != "none" && route.bounds.width + route.bounds.height < LONGEST_DASHED;
        let width = link.line.width();
        Some(view! {
            <g class=format!(
                "{} {class}",
                if is_on_top { "lit" } else { "link" },
            )>
                {is_dashed.then(|| view! { <path class="under" d=route.path.clone() stroke-width=width + 0.4 /> })}
                <path
                    class="line"
                    d=route.path.clone()
                    stroke-width=width
                    stroke-dasharray=is_dashed.then(|| link.line.dashes())
                /> <path class="head" d=route.head() />
            </g>
        })
    }
}

pub fn label(display: &'static Display, viewport: &'static Viewport, id: EdgeId) -> impl IntoView {
    let followed = follow(display, viewport, id);
    move || {
        let Followed { link, route, class, .. } =
            followed.get().filter(|edge| edge.link.shows_label || edge.is_singled_out)?;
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
