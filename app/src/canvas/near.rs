//! The cards and edges that are in view, as SVG. They are in the DOM for keyboards and screen
//! readers; the pointer never hits them, since `View::hit` asks the scene.

use std::collections::HashSet;

use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Handle, Link, Side};
use tosca_syntax::sorted;

use super::cards::card;
use super::links::{emphasis, label, link};
use crate::actions::view_options;
use crate::state::{App, Display};
use crate::viewport::{Gesture, Hit, PORT_REACH, Viewport};

/// The area in view grows to multiples of this, so that panning seldom changes what is in the DOM.
const TILE: f64 = 256.0;

pub fn near(app: App) -> impl IntoView {
    let view = app.viewport;
    let tiles = Memo::new(move |old: Option<&Rect>| {
        let area = view.area().grown(32.0, PORT_REACH);
        // What has just left the view stays, since a hand often goes back.
        let kept = old.and_then(|old| old.within(area.grown(2.0 * TILE, 2.0 * TILE)));
        if let Some(old) = old.filter(|old| old.holds(area) && area.grown(3.0 * TILE, 3.0 * TILE).holds(**old)) {
            return *old;
        }
        let area = Rect::holding(kept.into_iter().chain([area])).unwrap_or(area);
        let down = |at: f64| (at / TILE).floor() * TILE;
        let up = |at: f64| (at / TILE).ceil() * TILE;
        Rect::between(Point::new(down(area.x), down(area.y)), Point::new(up(area.right()), up(area.bottom())))
    });
    let area = Memo::new(move |_| view.camera.get().is_near().then(|| tiles.get()));
    let regions = Memo::new(move |_| view_options::regions(app));
    let moving = view.moving();
    let cards = Memo::new(move |_| {
        let scene = app.display.scene.get();
        let moving = moving.get();
        let unfolded = view.unfolded.get();
        let mut names: Vec<_> = area
            .get()
            .into_iter()
            .flat_map(|area| scene.cards_in(area))
            .map(|index| scene.cards[index].name.clone())
            .collect();
        // Unfolded and dragged cards go on top.
        names.retain(|name| !unfolded.contains_key(name) && !moving.contains(name));
        let mut raised: Vec<_> = unfolded
            .keys()
            .filter(|name| !moving.contains(*name))
            .chain(moving.iter().filter(|name| area.get().is_some() || unfolded.contains_key(*name)))
            .collect();
        sorted::sort_by_key(&mut raised, |name| (moving.contains(*name), scene.find(name)));
        names.into_iter().chain(raised.into_iter().cloned()).collect::<Vec<_>>()
    });
    let links = Memo::new(move |_| {
        let scene = app.display.scene.get();
        let moving = moving.get();
        let Some(area) = area.get() else { return Vec::new() };
        let mut indexes = scene.links_in(area);
        let dragged = |link: &Link| moving.contains(&link.id.source) || moving.contains(&link.id.target);
        indexes.extend(
            (0..if moving.is_empty() { 0 } else { scene.links.len() }).filter(|&index| dragged(&scene.links[index])),
        );
        sorted::distinct(indexes).into_iter().map(|index| scene.links[index].id.clone()).collect::<Vec<_>>()
    });
    let lit = Memo::new(move |_| {
        let scene = app.display.scene.read();
        let picked = app.display.picked.read();
        let hover = view.hover.read();
        let stands_out =
            |id: &&_| scene.link(id).is_some_and(|link| emphasis(&scene, link, &picked, &hover) != (false, false));
        links.read().iter().filter(stands_out).cloned().collect::<Vec<_>>()
    });
    let neighbours = Memo::new(move |_| {
        let scene = app.display.scene.read();
        let hover = view.hover.read();
        let pointed = hover.node().and_then(|name| scene.find(name));
        let is_pointed = |link: &Link| match &*hover {
            Hit::Link(id) => *id == link.id,
            _ => pointed.is_some_and(|card| card == link.source || card == link.target),
        };
        let ends = scene.links.iter().filter(|link| is_pointed(link)).flat_map(|link| [link.source, link.target]);
        ends.filter(|end| Some(*end) != pointed).map(|end| scene.cards[end].name.clone()).collect::<HashSet<_>>()
    });
    let shift = move || {
        let Point { x, y } = view.shift();
        format!("translate({x}px, {y}px) scale({})", view.stretch())
    };
    view! {
        // A browser lays out an SVG again when its own transform changes, but not when a parent's does.
        <div class="near" style:transform=shift>
            <svg>
                <g transform=move || format!("scale({})", view.sharp_zoom.get())>
                    <g>{super::regions::boxes(app, regions)}</g>
                    <g class="links" aria-hidden="true">
                        <For
                            each=move || links.get()
                            key=Clone::clone
                            children=move |id| link(&app.display, &app.viewport, id, false)
                        />
                        <For
                            each=move || lit.get()
                            key=Clone::clone
                            children=move |id| link(&app.display, &app.viewport, id, true)
                        />
                    </g>
                    <g class="labels" aria-hidden="true">
                        <For
                            each=move || links.get()
                            key=Clone::clone
                            children=move |id| label(&app.display, &app.viewport, id)
                        />
                    </g>
                    <g>{super::regions::headings(app, regions)}</g>
                    <g>
                        <For
                            each=move || cards.get()
                            key=Clone::clone
                            children=move |name| card(app, name, neighbours)
                        />
                    </g>
                    {super::overlay::overlay(&app.document, &app.display, &app.viewport, tiles)}
                    {move || view.gesture.with(|now| trace(&app.display, &app.viewport, now))}
                </g>
            </svg>
        </div>
    }
}

/// The selection box, or the wire that is being dragged.
fn trace(display: &'static Display, viewport: &'static Viewport, gesture: &Gesture) -> AnyView {
    match gesture {
        Gesture::Boxing { from, to } => {
            let Rect { x, y, width, height } = Rect::between(*from, *to);
            view! { <rect class="box" x=x y=y width=width height=height /> }.into_any()
        }
        Gesture::Wiring { from, to, .. } => {
            let offer = gesture.wire().and_then(|wire| Some((viewport.offer(&wire.target)?, wire)));
            let snapped = offer.as_ref().and_then(|(offer, wire)| {
                let name = wire
                    .capability
                    .as_ref()
                    .or(offer.as_ref().ok()?.first())
                    .filter(|name| offer.as_ref().is_ok_and(|names| names.contains(name)))?;
                let card = display.scene.get().card(&wire.target)?.clone();
                let pill = viewport
                    .pills(&card)
                    .into_iter()
                    .find(|pill| pill.side == Side::Capability && pill.handle == Handle::Port(name.clone()))?;
                Some(card.rect.corner() + Point::new(pill.rect.center().x, pill.rect.y))
            });
            let end = snapped.unwrap_or(*to);
            view! {
                <g class="wire" class:refused=offer.is_some_and(|(offer, _)| offer.is_err())>
                    <path d=Route::elbow(*from, end).path />
                    <circle cx=end.x cy=end.y r="4" />
                </g>
            }
            .into_any()
        }
        _ => ().into_any(),
    }
}
