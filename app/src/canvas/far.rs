//! The drawing from afar, on two sheets: one for what stands still, and one for what follows the pointer.

use std::collections::HashSet;
use std::sync::Arc;

use leptos::prelude::*;
use tosca_diagram::layout::Rect;
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Card, Link};

use super::links::{dragged_route, emphasis};
use super::painter::{Look, Painter};
use super::sheet::sheet;
use crate::state::Display;
use crate::viewport::{Gesture, Viewport};

/// Room for the outlines and marks around a tile.
const BLEED: f64 = 240.0;

pub fn far(display: &'static Display, viewport: &'static Viewport, is_dark: Memo<bool>) -> impl IntoView {
    let is_far = Memo::new(move |_| !viewport.camera.get().is_near());
    let moving = viewport.moving();
    let is_moved =
        move |link: &Link| moving.with(|names| names.contains(&link.id.source) || names.contains(&link.id.target));
    let extent = move |of: Box<dyn Fn() -> Option<Rect> + Send + Sync>| {
        let grown = move |_: Option<&_>| {
            is_dark.track();
            is_far.get().then(&of)?.map(|rect| rect.grown(BLEED, BLEED))
        };
        Memo::new_with_compare(grown, |old, new| old != Some(&None) || new != Some(&None))
    };

    let still = extent(Box::new(move || {
        moving.track();
        display.overlay.track();
        viewport.offers.track();
        display.scene.read().bounds()
    }));
    let paint_still = move |painter: &Painter, area: Rect| {
        let scene = display.scene.get();
        let overlay = display.overlay.get();
        let offers = viewport.offers.get();
        let moving = moving.get();
        let links: Vec<_> = scene.links_in(area).into_iter().map(|index| &scene.links[index]).collect();
        for (is_broken, colour, alpha) in [(false, "edge", 0.55), (true, "error", 1.0)] {
            let alike = links.iter().filter(|link| link.is_broken == is_broken && !is_moved(link));
            painter.routes(alike.map(|link| &*link.route), colour, 1.0, alpha);
        }
        let look = |index: usize| match offers.as_ref().and_then(|offers| offers.get(index)) {
            Some(Ok(_)) => Look::Fits,
            Some(Err(_)) => Look::Faded,
            None if overlay.dims_others && overlay.mark_on(&scene.cards[index]).is_none() => Look::Faded,
            None => Look::Plain,
        };
        let tiles =
            scene.cards_in(area).into_iter().map(|index| (&*scene.cards[index], scene.cards[index].rect, look(index)));
        painter.cards(tiles.filter(|(card, ..)| !moving.contains(&card.name)));
    };

    let lit = Memo::new(move |_| if is_far.get() { lit(display, viewport, is_moved) } else { Default::default() });
    let lit_extent = extent(Box::new(move || {
        let (cards, routes) = &*lit.read();
        Rect::holding(cards.iter().map(|(_, rect)| *rect).chain(routes.iter().map(|route| route.bounds)))
    }));
    let paint_lit = move |painter: &Painter, area: Rect| {
        let (cards, routes) = &*lit.read();
        // Wide lines cost far more than hairlines.
        painter.routes(routes.iter().map(|route| &**route), "accent", if routes.len() > 100 { 1.0 } else { 1.6 }, 1.0);
        let seen = cards.iter().filter(|(_, rect)| rect.overlaps(area));
        painter.cards(seen.map(|(card, rect)| (&**card, *rect, Look::Selected)));
    };
    (sheet(*viewport, still, paint_still), sheet(*viewport, lit_extent, paint_lit))
}

/// Cards with their places, and routes.
type Lit = (Vec<(Arc<Card>, Rect)>, Vec<Arc<Route>>);

/// What is selected, pointed at or dragged.
fn lit(display: &'static Display, viewport: &'static Viewport, is_moved: impl Fn(&Link) -> bool) -> Lit {
    let scene = display.scene.get();
    let selection = display.picked.read();
    let hover = viewport.hover.read();
    let gesture = viewport.gesture.read();
    let dragged = if let Gesture::Moving { nodes, .. } = &*gesture { Some(nodes.iter()) } else { None };
    let names = selection.nodes.iter().chain(dragged.into_iter().flatten()).map(String::as_str).chain(hover.node());
    let indexes: HashSet<_> = names.filter_map(|name| scene.find(name)).collect();
    let cards = scene.cards.iter().enumerate().filter(|(index, _)| indexes.contains(index));
    let is_lit = |link: &&Arc<Link>| {
        [link.source, link.target].iter().any(|end| indexes.contains(end) && is_moved(link))
            || emphasis(&scene, link, &selection, &hover) != (false, false)
    };
    (
        cards.map(|(_, card)| (card.clone(), card.rect.shifted(gesture.offset_of(&card.name)))).collect(),
        scene.links.iter().filter(is_lit).map(|link| dragged_route(link, &gesture)).collect(),
    )
}
