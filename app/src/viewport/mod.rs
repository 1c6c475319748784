//! What the canvas shows of the scene: the camera and how it moves, and the state of the pointer.

mod focus;
mod ports;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use tosca_analysis::graph::EdgeId;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::{Scene, Unfolding};
use tosca_ide::wiring::Offer;
use wasm_bindgen::JsCast;

use crate::signals::refresh;

pub use focus::{focus, focus_within};
pub use ports::PORT_REACH;
pub use tosca_gestures::{Action, Camera, Context, Gesture, Hit, Input, LooseEnd};

/// A zoom has come to rest after this many milliseconds.
const REST: u32 = 160;
/// Until then, what is painted is stretched by up to this much.
const MOST_STRETCH: f64 = 2.0;
/// Names are easy to read down to this zoom.
const EASY_ZOOM: f64 = 0.62;

#[derive(Clone, Copy)]
pub struct Viewport {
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
    /// The only card that is selected, which shows its requirements even if it is compact.
    pub chosen: RwSignal<Option<String>>,
    /// Where the camera was on the topology while a workflow is shown, unless it was fitted.
    left_at: StoredValue<Option<Camera>>,
    /// These cards have their ports at any zoom.
    pub unfolded: RwSignal<HashMap<String, Unfolding>>,
}

impl Viewport {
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
            chosen: RwSignal::default(),
            left_at: StoredValue::default(),
            unfolded,
        }
    }

    /// Moves the focus once what is to take it has been drawn.
    pub fn focus_later(self, selector: &'static str) {
        request_animation_frame(move || self.root().into_iter().for_each(|root| focus_within(&root, selector)));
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

    /// Whether the canvas is to be seen at a point of the window. In a narrow element, the panels lie over it.
    pub fn is_seen_at(self, at: Point) -> bool {
        let cover = || {
            let shadow = self.root()?.get_root_node().dyn_into::<web_sys::ShadowRoot>().ok()?;
            shadow.element_from_point(at.x as f32, at.y as f32)?.closest(".panel, .library, .table").ok()?
        };
        self.client_rect().contains(at) && cover().is_none()
    }

    pub fn measure(self) {
        let old = self.size.get_untracked();
        let new = self.client_rect().size();
        if new.x > 0.0 && refresh(self.size, new) {
            if self.is_fitted.get_value() {
                self.fit_camera();
            } else if old.x == 0.0 {
                self.camera.update(|camera| camera.origin = camera.origin + new * 0.5);
            }
        }
    }

    /// The camera's origin in whole device pixels. A layer that moves by those stays sharp,
    /// and need not be painted again.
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
        let old = self.camera.get_untracked();
        let stretch = camera.zoom / self.sharp_zoom.get_untracked();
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
        let bounds = Rect::holding(
            self.scene
                .get_untracked()
                .bounds()
                .map(|all| all.grown(8.0, 8.0))
                .into_iter()
                .chain(self.ghosts.get_value()),
        );
        let size = self.size.get_untracked();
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

    /// Fits another drawing, and remembers where the camera was on this one.
    pub fn go_aside(self) {
        self.left_at.set_value(Some(self.camera.get_untracked()).filter(|_| !self.is_fitted.get_value()));
        self.fit();
    }

    pub fn come_back(self) {
        self.fit();
        self.left_at.try_update_value(Option::take).flatten().into_iter().for_each(|camera| self.look(camera));
    }

    /// After a new layout, in which something has gone from `old` to `new`: fits all of it if that stays easy to read, and
    /// otherwise keeps that thing where it was on screen.
    pub fn follow(self, old: Rect, new: Rect) {
        let camera = self.camera.get_untracked();
        if self.is_fitted.get_value() {
            self.fit();
            if self.camera.get_untracked().zoom >= camera.zoom.min(EASY_ZOOM) {
                return;
            }
        }
        let whole = Camera::fitting(new, self.size.get_untracked(), camera.zoom);
        self.look(Camera::holding(new.center(), camera.screen(old.center()), camera.zoom));
        if !self.area_untracked().holds(new) {
            self.look(whole);
        }
    }

    /// Shows these nodes with all their ports.
    pub fn reveal(self, nodes: &[String]) {
        self.measure();
        let scene = self.scene.get_untracked();
        let all = Unfolding { capabilities: true, requirements: true, wanted: Vec::new() };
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
        let rect = self.scene.get_untracked().card(node)?.rect.grown(8.0, 20.0);
        let area = self.area_untracked();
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

    /// Widens the view to take in a node as well as those that it shows. If that would turn cards into tiles, it pans.
    pub fn include(self, node: &str) {
        self.is_fitted.set_value(false);
        let (Some(rect), scene) = (self.rect_if_hidden(node), self.scene.get_untracked()) else { return };
        let shown = scene.cards_in(self.area_untracked()).into_iter().map(|index| scene.cards[index].rect);
        let area = Rect::holding(shown.chain([rect])).unwrap_or(rect);
        let camera = self.camera.get_untracked();
        let wider = Camera::fitting(area, self.size.get_untracked(), camera.zoom);
        if camera.is_near() && !wider.is_near() { self.include_by_panning(node) } else { self.look(wider) }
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
}
