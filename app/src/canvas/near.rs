//! The cards and edges that are in view, as SVG. They are in the DOM for keyboards and screen
//! readers; the pointer never hits them, since `View::hit` asks the scene.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_core::internal::{
    Card, Category, EdgeId, Handle, Item, Link, Part, Pill, Point, PortState, Rect, Route, Selection, Side, TEXT_LEFT,
    counted, text,
};

use crate::store::Store;
use crate::viewport::{Gesture, Hit, PORT_REACH};
use crate::widgets::{below, classes};

/// The area in view grows to multiples of this, so that panning seldom changes what is in the DOM.
const TILE: f64 = 256.0;

/// A browser works out every dash of a line, in view or not, so a longer one is solid.
const LONGEST_DASHED: f64 = 2500.0;

pub fn near(store: Store) -> impl IntoView {
    let view = store.view;
    let tiles = Memo::new(move |old: Option<&Rect>| {
        let area = view.area().grown(32.0, PORT_REACH);
        // What has just left the view stays, since a hand often goes back.
        let kept = old.and_then(|old| old.within(area.grown(2.0 * TILE, 2.0 * TILE)));
        if let Some(old) = old.filter(|old| old.holds(area) && area.grown(3.0 * TILE, 3.0 * TILE).holds(**old)) {
            return *old;
        }
        let area = Rect::holding(kept.into_iter().chain([area])).unwrap_or(area);
        let (down, up) = (|at: f64| (at / TILE).floor() * TILE, |at: f64| (at / TILE).ceil() * TILE);
        Rect::between(Point::new(down(area.x), down(area.y)), Point::new(up(area.right()), up(area.bottom())))
    });
    let area = Memo::new(move |_| view.camera.get().is_near().then(|| tiles.get()));
    let moving = view.moving();
    let cards = Memo::new(move |_| {
        let (scene, moving, unfolded) = (store.scene.get(), moving.get(), view.unfolded.get());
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
        raised.sort_by_key(|name| (moving.contains(*name), scene.find(name)));
        names.into_iter().chain(raised.into_iter().cloned()).collect::<Vec<_>>()
    });
    let links = Memo::new(move |_| {
        let (scene, moving) = (store.scene.get(), moving.get());
        let Some(area) = area.get() else { return Vec::new() };
        let mut indexes = scene.links_in(area);
        let dragged = |link: &Link| moving.contains(&link.id.source) || moving.contains(&link.id.target);
        indexes.extend(
            (0..if moving.is_empty() { 0 } else { scene.links.len() }).filter(|&index| dragged(&scene.links[index])),
        );
        indexes.sort_unstable();
        indexes.dedup();
        indexes.into_iter().map(|index| scene.links[index].id.clone()).collect::<Vec<_>>()
    });
    let shift = move || {
        let Point { x, y } = view.shift();
        format!("translate({x}px, {y}px) scale({})", view.stretch())
    };
    view! {
        // A browser lays out an SVG again when its own transform changes, but not when a parent's does.
        <div class="near" style:transform=shift><svg>
            <g transform=move || format!("scale({})", view.sharp_zoom.get())>
                <g>{super::regions::regions(store)}</g>
                <g class="links" aria-hidden="true"><For each=move || links.get() key=Clone::clone children=move |id| link(store, id) /></g>
                <g class="labels" aria-hidden="true"><For each=move || links.get() key=Clone::clone children=move |id| label(store, id) /></g>
                <g><For each=move || cards.get() key=Clone::clone children=move |name| card(store, name) /></g>
                {super::overlay::overlay(store, tiles)}
                {move || view.gesture.with(|now| trace(store, now))}
            </g>
        </svg></div>
    }
}

/// The selection box, or the wire that is being dragged.
fn trace(store: Store, gesture: &Gesture) -> AnyView {
    match gesture {
        Gesture::Boxing { from, to } => {
            let Rect { x, y, width, height } = Rect::between(*from, *to);
            view! { <rect class="box" x=x y=y width=width height=height /> }.into_any()
        }
        Gesture::Wiring { from, to, .. } => {
            let offer = gesture.wire().and_then(|wire| Some((store.view.offer(&wire.target)?, wire)));
            let snapped = offer.as_ref().and_then(|(offer, wire)| {
                let name = wire
                    .capability
                    .as_ref()
                    .or(offer.as_ref().ok()?.first())
                    .filter(|name| offer.as_ref().is_ok_and(|names| names.contains(name)))?;
                let card = store.scene.get().card(&wire.target)?.clone();
                let pill = store
                    .view
                    .pills(&card)
                    .into_iter()
                    .find(|pill| pill.side == Side::Capability && pill.handle == Handle::Port(name.clone()))?;
                Some(card.rect.corner() + Point::new(pill.rect.center().x, pill.rect.y))
            });
            let end = snapped.unwrap_or(*to);
            view! {
                <g class="wire" class:refused=offer.is_some_and(|(offer, _)| offer.is_err())>
                    <path d=Route::curve(*from, end).path />
                    <circle cx=end.x cy=end.y r="4" />
                </g>
            }
            .into_any()
        }
        _ => ().into_any(),
    }
}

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

fn link(store: Store, id: EdgeId) -> impl IntoView {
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

fn label(store: Store, id: EdgeId) -> impl IntoView {
    let followed = follow(store, id);
    move || {
        let (link, route, class) =
            followed.get().filter(|(link, _, class)| link.label_has_room || class.contains("selected"))?;
        let rect =
            if route == link.route { link.label_rect } else { Rect::around(route.along(0.5), link.label_rect.size()) };
        Some(view! {
            <g class=format!("label {class}")>
                <rect x=rect.x y=rect.y width=rect.width height=rect.height rx="4" />
                <text x=rect.center().x y=rect.center().y + 3.8>{link.label.clone()}</text>
            </g>
        })
    }
}

fn card(store: Store, name: String) -> impl IntoView {
    let (view, name) = (store.view, StoredValue::new(name));
    let card = Memo::new(move |_| store.scene.with(|scene| scene.card(&name.read_value()).cloned()));
    let corner = Memo::new(move |_| {
        card.get().map_or_else(Point::default, |card| card.rect.corner())
            + view.gesture.with(|now| now.offset_of(&name.read_value()))
    });
    let is_selected =
        Memo::new(move |_| store.selection.with(|selection| selection.nodes.contains(&name.read_value())));
    let wiring = Memo::new(move |_| {
        view.gesture.with(|now| match now {
            Gesture::Wiring { source, handle, over, .. } => (
                Some(handle.clone()).filter(|_| *source == *name.read_value()),
                over.node() == Some(&name.read_value()),
            ),
            _ => (None, false),
        })
    });
    let pointed = Memo::new(move |_| {
        view.hover.with(|hover| Some(hover.clone()).filter(|hover| hover.node() == Some(&name.read_value())))
    });
    let class = move || {
        let (fits, (source, is_under)) = (view.offer(&name.read_value()).map(|offer| offer.is_ok()), wiring.get());
        let is_source = source.is_some();
        let flags = [
            ("selected", is_selected.get() || is_source),
            ("pointed", pointed.get().is_some() || (is_under && !is_source)),
            ("fits", fits == Some(true)),
            (
                "dim",
                (fits == Some(false) && !is_source)
                    || store
                        .overlay
                        .with(|overlay| overlay.dims_others && !overlay.marks.contains_key(&*name.read_value())),
            ),
        ];
        classes("card", flags)
    };
    let ports = move || {
        let (offered, (dragged, _)) =
            (view.offer(&name.read_value()).and_then(Result::ok).unwrap_or_default(), wiring.get());
        let pills = card.get().map(|card| view.pills(&card)).unwrap_or_default();
        pills.into_iter().map(|pill| {
            let fits = pill.side == Side::Capability && matches!(&pill.handle, Handle::Port(name) if offered.contains(name));
            let is_pointed = matches!(pointed.get(), Some(Hit::Port { side, handle, .. }) if side == pill.side && handle == pill.handle);
            let is_dragged = pill.side == Side::Requirement && dragged.as_ref() == Some(&pill.handle);
            port(store, name, is_selected, pill, fits, is_pointed || is_dragged)
        }).collect_view()
    };
    let policies = Memo::new(move |_| {
        let all = store.coverings.read();
        let own = all.iter().filter(|covering| {
            matches!(covering.item, Item::Part(Part::Policy, _)) && covering.nodes.contains(&name.read_value())
        });
        own.filter(|_| store.preferences.read().shows_groups)
            .filter_map(|covering| covering.item.name().map(String::from))
            .collect::<Vec<_>>()
    });
    let badge =
        move || policies.with(|names| Some(policy_badge(card.get().filter(|_| !names.is_empty())?.rect.width, names)));
    let spoken = move || {
        let mark = store.overlay.read().marks.get(&*name.read_value()).map(|mark| mark.label.clone());
        let policies = policies.get().into_iter().map(|policy| format!("policy {policy}"));
        card.get().map(|card| {
            [described(&card, &card.subtitle)].into_iter().chain(mark).chain(policies).collect::<Vec<_>>().join(", ")
        })
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            store.select_and_show(&name.get_value());
        }
    };
    view! {
        <g class=class transform=move || corner.with(|corner| format!("translate({} {})", corner.x, corner.y))>
            <g class="face" tabindex="0" role="button" data-node=name.get_value() aria-pressed=move || is_selected.get().to_string() aria-label=spoken on:keydown=on_key>
                {move || card.get().map(|card| face(&card))}
            </g>
            {badge}
            {ports}
        </g>
    }
}

pub fn described(card: &Card, type_name: &str) -> String {
    let counts = [(card.errors, "error"), (card.warnings, "warning")].into_iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|(count, noun)| counted(count, noun)).collect();
    format!("{}, {type_name}, {}", card.name, if counts.is_empty() { "no problems".into() } else { counts.join(", ") })
}

/// A flag on the card's right edge, which names the first policy that applies to it.
fn policy_badge(left: f64, names: &[String]) -> AnyView {
    let more = if names.len() > 1 { format!(" +{}", names.len() - 1) } else { String::new() };
    let label = text::shortened(&names[0], 10.5, 84.0) + &more;
    let width = text::width(&label, 10.5) + 27.0;
    view! {
        <g class="policy" aria-hidden="true" transform=format!("translate({} 9)", left - 12.0)>
            <rect width=width height="17" rx="5" /><path transform="translate(4 2) scale(.54)" d=Category::Security.icon() /><text x="20" y="12.3">{label}</text>
        </g>
    }
    .into_any()
}

fn face(card: &Card) -> impl IntoView + use<> {
    let Rect { width, height, .. } = card.rect;
    let (kind, count) = if card.errors > 0 { ("badge error", card.errors) } else { ("badge warning", card.warnings) };
    let badge = (count > 0).then(|| {
        view! {
            <g class=kind transform=format!("translate({} {})", width - 24.0, height / 2.0)>
                <circle r="10" />
                <text y="3.9">{if count > 9 { "9+".into() } else { count.to_string() }}</text>
            </g>
        }
    });
    view! {
        <rect class="halo" x="-3" y="-3" width=width + 6.0 height=height + 6.0 rx="15" />
        <rect class="body" class:unknown=!card.type_is_known width=width height=height rx="12" />
        <g class=format!("glyph {}", card.category.hue())>
            <rect x="14" y="21" width="34" height="34" rx="9" />
            <path transform="translate(21 28) scale(.833)" d=card.category.icon() />
        </g>
        <text class="name" x=TEXT_LEFT y="36">{card.title.clone()}</text>" "
        <text class="type" x=TEXT_LEFT y="52">{card.subtitle.clone()}</text>" "
        {badge}
    }
}

/// The keyboard reaches the requirements of the card that is selected.
fn port(
    store: Store,
    node: StoredValue<String>,
    is_selected: Memo<bool>,
    pill: Pill,
    fits: bool,
    is_active: bool,
) -> impl IntoView {
    let is_usable = move || pill.side == Side::Requirement && is_selected.get() && store.is_editable();
    let state = ["", ", filled", ", unfilled"][pill.state as usize];
    let (requirement, spoken) = match &pill.handle {
        Handle::Port(name) => (Some(name.clone()), format!("requirement {name}{state}")),
        Handle::AnyRequirement => (Some(String::new()), "a new wire".into()),
        Handle::Fold => (None, "other requirements".into()),
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            match requirement.clone() {
                Some(requirement) => store.choose_target(node.get_value(), requirement, None, Some(below(&event))),
                None => {
                    store.view.toggle_fold(&node.get_value(), Side::Requirement);
                    store.view.focus_card(&node.get_value());
                }
            }
        }
    };
    let Rect { x, y, width, height } = pill.rect;
    let flags = [
        ("used", pill.state == PortState::Used),
        ("unfilled", pill.state == PortState::Unfilled),
        ("fits", fits),
        ("active", is_active),
    ];
    view! {
        <g class=classes("port", flags) role=move || is_usable().then_some("button") tabindex=move || is_usable().then_some("0") aria-label=move || is_usable().then(|| spoken.clone()) on:keydown=on_key>
            <rect x=x y=y width=width height=height rx=height / 2.0 />
            <text x=x + width / 2.0 y=y + 15.0>{pill.label}</text>
        </g>
    }
}
