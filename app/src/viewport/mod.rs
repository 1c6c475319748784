//! What the canvas shows of the scene: the camera, the unfolded cards, and what lies under a point.

mod camera;
mod focus;
mod gesture;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_core::internal::{Card, EdgeId, Handle, Offer, Pill, Point, Rect, Scene, Side, Unfolding};

pub use camera::Camera;
pub use focus::{focus, focus_within};
pub use gesture::{Action, Context, Gesture, Hit, Input, LooseEnd};

use crate::signals::refresh;

/// How far unfolded ports can stand out from their card.
pub const PORT_REACH: f64 = 160.0;

/// A zoom has come to rest after this many milliseconds.
const REST: u32 = 160;
/// Until then, what is painted is stretched by up to this much.
const MOST_STRETCH: f64 = 2.0;

#[derive(Clone, Copy)]
pub struct View {
    scene: RwSignal<Arc<Scene>>,
    pub element: NodeRef<leptos::html::Div>,
    pub size: RwSignal<Point>,
    pub camera: RwSignal<Camera>,
    /// The zoom that the drawing is painted for.
    pub sharp_zoom: RwSignal<f64>,
    resting: StoredValue<Option<Timeout>, LocalStorage>,
    /// No one has moved the camera since all was fitted, so it follows the canvas's size.
    is_fitted: StoredValue<bool>,
    pub gesture: RwSignal<Gesture>,
    pub hover: RwSignal<Hit>,
    /// While a wire is dragged, what each card offers it.
    pub offers: RwSignal<Option<Arc<Vec<Offer>>>>,
    /// The lines that a dragged card has snapped to.
    pub guides: RwSignal<Vec<Rect>>,
    /// The wire whose end can be dragged.
    pub gripped: RwSignal<Option<EdgeId>>,
    /// Where nodes are drawn that the scene no longer has.
    pub ghosts: StoredValue<Option<Rect>>,
    /// These cards have their ports at any zoom.
    pub unfolded: RwSignal<HashMap<String, Unfolding>>,
}

impl View {
    pub fn new(scene: RwSignal<Arc<Scene>>) -> Self {
        let (size, camera, gesture, hover, offers, guides, gripped, ghosts, unfolded) = Default::default();
        Self {
            scene,
            element: NodeRef::new(),
            size,
            camera,
            sharp_zoom: RwSignal::new(1.0),
            resting: StoredValue::new_local(None),
            is_fitted: StoredValue::new(true),
            gesture,
            hover,
            offers,
            guides,
            gripped,
            ghosts,
            unfolded,
        }
    }

    /// The canvas, in the window's coordinates.
    pub fn client_rect(self) -> Rect {
        let rect = self.element.get_untracked().map(|element| element.get_bounding_client_rect());
        rect.map_or_else(Rect::default, |rect| Rect {
            x: rect.x(),
            y: rect.y(),
            width: rect.width(),
            height: rect.height(),
        })
    }

    pub fn measure(self) {
        let (old, new) = (self.size.get_untracked(), self.client_rect().size());
        if new.x > 0.0 && refresh(self.size, new) {
            if self.is_fitted.get_value() {
                self.fit_camera();
            } else if old.x == 0.0 {
                self.camera.update(|camera| camera.origin = camera.origin + new * 0.5);
            }
        }
    }

    /// The camera's origin in whole device pixels. A layer that moves by those stays sharp, and need not be painted again.
    pub fn shift(self) -> Point {
        let density = window().device_pixel_ratio();
        (self.camera.get().origin * density).rounded() * (1.0 / density)
    }

    /// The part of the drawing that is on screen.
    pub fn area(self) -> Rect {
        let camera = self.camera.get();
        Rect::between(camera.world(Point::default()), camera.world(self.size.get()))
    }

    pub fn area_untracked(self) -> Rect {
        untrack(|| self.area())
    }

    pub fn look(self, camera: Camera) {
        self.is_fitted.set_value(false);
        refresh(self.camera, camera);
        refresh(self.sharp_zoom, camera.zoom);
    }

    /// The same, as one step of a movement that goes on.
    pub fn glide(self, camera: Camera) {
        let (old, stretch) = (self.camera.get_untracked(), camera.zoom / self.sharp_zoom.get_untracked());
        if old.is_near() != camera.is_near() || !(1.0 / MOST_STRETCH..MOST_STRETCH).contains(&stretch) {
            return self.look(camera);
        }
        self.is_fitted.set_value(false);
        refresh(self.camera, camera);
        if camera.zoom != old.zoom {
            let sharpen = move || _ = refresh(self.sharp_zoom, self.camera.get_untracked().zoom);
            self.resting.set_value(Some(Timeout::new(REST, sharpen)));
        }
    }

    /// How much larger the drawing is shown than it is painted.
    pub fn stretch(self) -> f64 {
        self.camera.get().zoom / self.sharp_zoom.get()
    }

    /// The names of the cards that are being dragged.
    pub fn moving(self) -> Memo<Arc<HashSet<String>>> {
        Memo::new(move |_| match &*self.gesture.read() {
            Gesture::Moving { nodes, .. } => nodes.clone(),
            _ => Arc::default(),
        })
    }

    pub fn zoom_by(self, factor: f64) {
        self.look(self.camera.get_untracked().zoomed(self.size.get_untracked() * 0.5, factor));
    }

    fn fit_camera(self) {
        let (bounds, size) = (
            Rect::holding(self.scene.get_untracked().bounds().into_iter().chain(self.ghosts.get_value())),
            self.size.get_untracked(),
        );
        self.look(bounds.map_or_else(Camera::default, |bounds| Camera::fitting(bounds, size, 1.0)));
        self.is_fitted.set_value(true);
    }

    pub fn fit(self) {
        refresh(self.unfolded, HashMap::new());
        self.measure();
        self.fit_camera();
    }

    /// Fits again, unless the user has moved the camera.
    pub fn refit(self) {
        self.is_fitted.get_value().then(|| self.fit());
    }

    /// Shows these nodes with all their ports.
    pub fn reveal(self, nodes: &[String]) {
        self.measure();
        let (scene, all) =
            (self.scene.get_untracked(), Unfolding { capabilities: true, requirements: true, wanted: Vec::new() });
        let cards = || nodes.iter().filter_map(|name| scene.card(name));
        let parts = cards().flat_map(|card| {
            card.pills(&all).into_iter().map(|pill| pill.rect.shifted(card.rect.corner())).chain([card.rect])
        });
        if let Some(area) = Rect::holding(parts) {
            self.look(Camera::fitting(area, self.size.get_untracked(), 1.0));
            self.unfolded.set(cards().map(|card| (card.name.clone(), all.clone())).collect());
        }
    }

    fn rect_if_hidden(self, node: &str) -> Option<Rect> {
        let (rect, area) = (self.scene.get_untracked().card(node)?.rect.grown(8.0, 20.0), self.area_untracked());
        Some(rect).filter(|rect| !area.holds(*rect))
    }

    /// Centres a node that is out of view or too small to read.
    pub fn bring_into_view(self, node: &str) {
        let camera = self.camera.get_untracked();
        if let Some(card) =
            self.scene.get_untracked().card(node).filter(|_| !camera.is_near() || self.rect_if_hidden(node).is_some())
        {
            self.look(Camera::holding(
                card.rect.center(),
                self.size.get_untracked() * 0.5,
                if camera.is_near() { camera.zoom } else { 0.7 },
            ));
        }
    }

    /// Widens the view to take in a node as well as those that it shows.
    pub fn include(self, node: &str) {
        self.is_fitted.set_value(false);
        let (Some(rect), scene) = (self.rect_if_hidden(node), self.scene.get_untracked()) else { return };
        let shown = scene.cards_in(self.area_untracked()).into_iter().map(|index| scene.cards[index].rect);
        let area = Rect::holding(shown.chain([rect])).unwrap_or(rect);
        self.look(Camera::fitting(area, self.size.get_untracked(), self.camera.get_untracked().zoom));
    }

    /// Centres a node that is out of view, and keeps the zoom.
    pub fn include_by_panning(self, node: &str) {
        if let Some(rect) = self.rect_if_hidden(node) {
            self.look(Camera::holding(
                rect.center(),
                self.size.get_untracked() * 0.5,
                self.camera.get_untracked().zoom,
            ));
        }
    }

    pub fn pan_by(self, by: Point) {
        let camera = self.camera.get_untracked();
        self.look(Camera { origin: camera.origin + by, ..camera });
    }

    pub fn is_busy(self) -> bool {
        self.gesture.with_untracked(|gesture| *gesture != Gesture::Idle)
    }

    pub fn cancel(self) {
        refresh(self.gesture, Gesture::Idle);
        refresh(self.offers, None);
        refresh(self.guides, Vec::new());
    }

    pub fn toggle_fold(self, node: &str, side: Side) {
        self.unfolded.update(|unfolded| {
            let unfolding = unfolded.entry(node.into()).or_default();
            *(if side == Side::Capability { &mut unfolding.capabilities } else { &mut unfolding.requirements }) ^= true;
            unfolded.retain(|_, unfolding| *unfolding != Unfolding::default());
        });
    }

    /// What a card offers the wire that is being dragged.
    pub fn offer(self, name: &str) -> Option<Offer> {
        self.offers.with(|offers| offers.as_ref()?.get(self.scene.with_untracked(|scene| scene.find(name))?).cloned())
    }

    /// The ports that a card shows. A wire brings out those that it can reach.
    pub fn pills(self, card: &Card) -> Vec<Pill> {
        let unfolding = self.unfolded.with(|unfolded| unfolded.get(&card.name).cloned());
        if unfolding.is_none() && !self.camera.get_untracked().is_near() {
            return Vec::new();
        }
        card.pills(&Unfolding {
            wanted: self.offer(&card.name).and_then(Result::ok).unwrap_or_default(),
            ..unfolding.unwrap_or_default()
        })
    }

    /// The selected wire, and the point by which its end is dragged.
    pub fn grip(self) -> Option<(Hit, Point)> {
        let link = self.gripped.with(|id| id.as_ref().and_then(|id| self.scene.read().link(id).cloned()))?;
        Some((Hit::Grip(link.id.clone(), link.route.points[0]), link.route.end() - Point::new(0.0, 13.0)))
    }

    /// A wire can end only at capabilities, so while one is dragged the other ports do not count.
    pub fn hit(self, at: Point) -> Hit {
        let (scene, zoom) = (self.scene.get_untracked(), self.camera.get_untracked().zoom);
        let is_wiring = self.offers.with_untracked(Option::is_some);
        if let Some((hit, _)) =
            untrack(|| self.grip()).filter(|(_, grip)| !is_wiring && grip.distance(at) < 10.0 / zoom.min(1.0))
        {
            return hit;
        }
        let near = scene.cards_in(Rect::between(at, at).grown(32.0, PORT_REACH));
        let cards = || near.iter().map(|&index| &scene.cards[index]);
        let body = cards().rfind(|card| card.rect.contains(at));
        let is_raised = |card: &Card| self.unfolded.with_untracked(|unfolded| unfolded.contains_key(&card.name));
        // A card covers the ports of those below it.
        let reachable = cards().filter(|card| {
            body.is_none_or(|body| {
                body.name == card.name
                    || (is_raised(card) && !body.header().contains(at))
                    || !body.rect.overlaps(card.rect)
            })
        });
        let pills = reachable.flat_map(|card| {
            untrack(|| self.pills(card))
                .into_iter()
                .map(move |pill| (card, pill.rect.shifted(card.rect.corner()), pill))
        });
        let under = pills.filter(|(_, rect, pill)| {
            rect.grown(3.0, 2.0).contains(at) && (!is_wiring || pill.side == Side::Capability)
        });
        let under = under.filter(|(card, ..)| {
            body.is_none_or(|body| body.name == card.name || at.distance(body.rect.center()) > 12.0)
        });
        match (under.min_by(|a, b| a.1.center().distance(at).total_cmp(&b.1.center().distance(at))), body) {
            (Some((card, rect, pill)), _) => {
                Hit::Port { node: card.name.clone(), side: pill.side, handle: pill.handle, rect }
            }
            (None, Some(card)) => Hit::Card(card.name.clone()),
            (None, None) => scene
                .link_at(at, 7.0 / zoom.max(0.3))
                .map_or(Hit::Nothing, |index| Hit::Link(scene.links[index].id.clone())),
        }
    }

    /// Where a node's header or port is in the window, if it is drawn.
    pub fn locate(self, node: &str, requirement: Option<String>, capability: Option<String>) -> Option<Rect> {
        let card = self.scene.get_untracked().card(node)?.clone();
        let pills = untrack(|| self.pills(&card));
        let port = |side, handle| {
            pills
                .iter()
                .find(|pill| pill.side == side && pill.handle == handle)
                .map(|pill| pill.rect.shifted(card.rect.corner()))
        };
        let rect = match (requirement, capability) {
            (Some(name), _) => port(Side::Requirement, Handle::Port(name))
                .or_else(|| port(Side::Requirement, Handle::AnyRequirement))?,
            (None, Some(name)) => port(Side::Capability, Handle::Port(name))?,
            (None, None) => card.header(),
        };
        let rect = rect.shifted(self.gesture.with_untracked(|gesture| gesture.offset_of(node)));
        rect.overlaps(self.area_untracked())
            .then(|| self.camera.get_untracked().screen_rect(rect).shifted(self.client_rect().corner()))
    }
}
