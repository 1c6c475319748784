//! Turns the browser's pointer and wheel events into gestures, and gestures into the store's actions.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Interval;
use leptos::prelude::*;
use tosca_diagram::layout::{Point, Rect};
use tosca_ide::selection::Selection;
use tosca_syntax::hashed::IndexSet;
use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent, PointerEvent, WheelEvent};

use crate::actions::{arranging, edits, folds, wires};
use crate::commands;
use crate::signals::refresh;
use crate::state::App;
use crate::viewport::{Action, Camera, Context, Gesture, Hit, Input, focus};

/// A drag that comes this near to the canvas's edge scrolls it.
const SCROLL_MARGIN: f64 = 12.0;

/// How far, on screen, a dragged card jumps to line up with another.
const SNAP_REACH: f64 = 5.0;

type Handler = fn(Pointer, &Event);

const HANDLERS: [(&str, Handler); 8] = [
    ("pointerdown", |pointer, event| pointer.press(event.unchecked_ref())),
    ("pointermove", |pointer, event| pointer.drift(event.unchecked_ref())),
    ("pointerup", |pointer, event| pointer.release(event.unchecked_ref(), false)),
    ("lostpointercapture", |pointer, event| pointer.release(event.unchecked_ref(), true)),
    ("pointerleave", |pointer, _| _ = refresh(pointer.app.viewport.hover, Hit::Nothing)),
    ("dblclick", |pointer, event| pointer.double_click(event.unchecked_ref())),
    ("contextmenu", |pointer, event| pointer.context_menu(event.unchecked_ref())),
    ("wheel", |pointer, event| pointer.wheel(event.unchecked_ref())),
];

/// Listens to the canvas for as long as the present view lives.
pub fn listen(app: App) {
    let pointer = Pointer::new(app);
    let listeners = StoredValue::new_local(None);
    app.viewport.element.on_load(move |canvas| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener = |(name, handle): (&'static str, Handler)| {
            EventListener::new_with_options(&canvas, name, options, move |event| handle(pointer, event))
        };
        listeners.set_value(Some(HANDLERS.map(listener)));
    });
}

#[derive(Clone, Copy)]
struct Pointer {
    app: App,
    /// The pointers that are down, by id.
    down: StoredValue<Vec<(i32, Point)>>,
    scrolling: StoredValue<Option<Interval>, LocalStorage>,
    /// When a wheel event last looked like a trackpad's.
    last_swipe: StoredValue<f64>,
    /// Alt is not held.
    snaps: StoredValue<bool>,
}

impl Pointer {
    fn new(app: App) -> Self {
        Self {
            app,
            down: StoredValue::default(),
            scrolling: StoredValue::new_local(None),
            last_swipe: StoredValue::new(f64::MIN),
            snaps: StoredValue::new(true),
        }
    }

    fn place(self, event: &MouseEvent) -> Point {
        client_point(event) - self.app.viewport.client_rect().corner()
    }

    fn hit(self, at: Point) -> Hit {
        self.app.viewport.hit(self.app.viewport.camera.get_untracked().world(at))
    }

    fn pinch(self) -> Option<Input> {
        self.down.with_value(|down| if let [(_, a), (_, b), ..] = down[..] { Some(Input::Pinch(a, b)) } else { None })
    }

    fn press(self, event: &PointerEvent) {
        let (Some(element), 0 | 1) = (self.app.viewport.element.get_untracked(), event.button()) else { return };
        event.prevent_default();
        // Taking the focus first lets a form hand in what was typed.
        focus(&element);
        edits::settle(self.app);
        let _ = element.set_pointer_capture(event.pointer_id());
        let at = self.place(event);
        self.down.update_value(|down| {
            down.retain(|_| !event.is_primary());
            down.push((event.pointer_id(), at));
        });
        let adds = event.shift_key() || event.ctrl_key() || event.meta_key();
        self.feed(self.pinch().unwrap_or_else(|| Input::Down {
            at,
            on: self.hit(at),
            adds,
            pans: event.button() == 1,
        }));
        self.scrolling.set_value(Some(Interval::new(16, move || self.scroll_at_edge())));
    }

    fn drift(self, event: &PointerEvent) {
        let at = self.place(event);
        self.snaps.set_value(!event.alt_key());
        let moved = self.down.try_update_value(|down| {
            down.iter_mut().find(|(id, _)| *id == event.pointer_id()).map(|(_, place)| *place = at)
        });
        if moved.flatten().is_some() {
            self.feed(self.pinch().unwrap_or_else(|| self.moved_to(at)));
        } else {
            refresh(self.app.viewport.hover, self.hit(at));
        }
    }

    /// What lies under a panel cannot be dropped on.
    fn moved_to(self, at: Point) -> Input {
        let view = self.app.viewport;
        let is_wiring = view.gesture.with_untracked(|now| matches!(now, Gesture::Wiring { .. }));
        let is_covered = is_wiring && !view.is_seen_at(at + view.client_rect().corner());
        Input::Move { at, on: if is_covered { Hit::Nothing } else { self.hit(at) } }
    }

    fn release(self, event: &PointerEvent, is_cancelled: bool) {
        if !self.down.with_value(|down| down.iter().any(|(id, _)| *id == event.pointer_id())) {
            return;
        }
        if is_cancelled {
            self.app.viewport.cancel();
        } else {
            self.drift(event);
            self.feed(Input::Up);
        }
        self.down.update_value(|down| down.retain(|(id, _)| *id != event.pointer_id()));
        self.scrolling.set_value(None);
        refresh(self.app.viewport.hover, Hit::Nothing);
    }

    fn scroll_at_edge(self) {
        let view = self.app.viewport;
        let Some(at) = self.down.with_value(|down| Some(down.first()?.1)) else { return };
        let push = |at: f64, size: f64| {
            ((SCROLL_MARGIN - at).max(0.0) - (at - size + SCROLL_MARGIN).max(0.0)).clamp(-32.0, 32.0) / 2.0
        };
        let size = view.size.get_untracked();
        let by = Point::new(push(at.x, size.x), push(at.y, size.y));
        if by != Point::default()
            && view.gesture.with_untracked(|now| {
                matches!(now, Gesture::Moving { .. } | Gesture::Wiring { .. } | Gesture::Boxing { .. })
            })
        {
            view.pan_by(by);
            self.feed(self.moved_to(at));
        }
    }

    /// A mouse wheel and a pinch zoom; two fingers on a trackpad pan.
    /// In a page that has more, the wheel scrolls that page until the designer has been clicked.
    fn wheel(self, event: &WheelEvent) {
        if !self.app.settings.options.read_untracked().is_page
            && !event.ctrl_key()
            && self.app.viewport.focused().is_none()
        {
            return;
        }
        event.prevent_default();
        let view = self.app.viewport;
        let camera = self.app.viewport.camera.get_untracked();
        let by = Point::new(event.delta_x(), event.delta_y()) * if event.delta_mode() == 0 { 1.0 } else { 32.0 };
        let is_pinch = event.ctrl_key() || event.meta_key();
        // A wheel turns in large steps, on one axis. A swipe can too, once it is under way.
        if !is_pinch && (by.x != 0.0 || by.y.abs() < 40.0 || event.time_stamp() - self.last_swipe.get_value() < 200.0) {
            self.last_swipe.set_value(event.time_stamp());
            view.pan_by(by * -1.0);
        } else {
            let rate = if by.y.abs() < 40.0 { 0.01 } else { 0.0018 };
            view.glide(camera.zoomed(self.place(event), (-by.y.clamp(-400.0, 400.0) * rate).exp()));
        }
    }

    fn double_click(self, event: &MouseEvent) {
        let view = self.app.viewport;
        let at = self.place(event);
        if !view.camera.get_untracked().is_near() {
            view.look(Camera::holding(view.camera.get_untracked().world(at), at, 0.8));
        } else if let Hit::Card(name) = self.hit(at) {
            folds::open(self.app, &name);
        }
    }

    /// What is under the pointer becomes the selection, unless it is part of it.
    fn context_menu(self, event: &MouseEvent) {
        event.prevent_default();
        let app = self.app;
        let at = self.place(event);
        edits::settle(app);
        app.viewport.cancel();
        match self.hit(at) {
            Hit::Link(id) | Hit::Grip(id, _) => edits::pick(app, Selection::edge(id)),
            hit if hit
                .node()
                .is_some_and(|node| app.display.picked.read_untracked().nodes.iter().any(|other| other == node)) => {}
            hit => edits::pick(app, hit.node().map(Selection::node).unwrap_or_default()),
        }
        let world = app.viewport.camera.get_untracked().world(at);
        app.dialogs.context_menu.set(Some((client_point(event), untrack(|| commands::context(app, Some(world))))));
    }

    /// Lines a drag up with the cards in view.
    fn snapped(self, gesture: Gesture) -> Gesture {
        let view = self.app.viewport;
        let scene = self.app.display.scene.get_untracked();
        let (gesture, guides) = match gesture {
            Gesture::Moving { nodes, from, to } if self.snaps.get_value() && view.camera.get_untracked().is_near() => {
                let moved = Rect::holding(nodes.iter().filter_map(|name| Some(scene.card(name)?.rect)))
                    .unwrap_or_default()
                    .shifted(to - from);
                let (by, guides) =
                    scene.snap(moved, view.area_untracked(), SNAP_REACH / view.camera.get_untracked().zoom, |name| {
                        !nodes.contains(name)
                    });
                (Gesture::Moving { nodes, from, to: to + by }, guides)
            }
            other => (other, Vec::new()),
        };
        refresh(view.guides, guides);
        gesture
    }

    fn feed(self, input: Input) {
        let app = self.app;
        let view = self.app.viewport;
        let cx = Context {
            camera: view.camera.get_untracked(),
            selection: &app.display.picked.get_untracked(),
            is_editable: untrack(|| app.document.is_editable()),
            can_move: untrack(|| arranging::can_move(app)),
        };
        let (next, action) = view.gesture.get_untracked().step(input, &cx);
        if !matches!(next, Gesture::Wiring { .. }) {
            refresh(view.offers, None);
        }
        refresh(view.gesture, self.snapped(next));
        match action {
            Some(Action::Select(selection)) => edits::pick(app, selection),
            Some(Action::SelectIn(area)) => {
                let scene = app.display.scene.get_untracked();
                let boxed = scene.cards_in(area).into_iter().map(|index| &scene.cards[index].name);
                let nodes: IndexSet<_> = cx.selection.nodes.iter().chain(boxed).cloned().collect();
                edits::pick(app, Selection { nodes: nodes.into_iter().collect(), ..cx.selection.clone() });
            }
            Some(Action::Open(card)) => _ = folds::open(app, &card),
            Some(Action::Look(camera)) => view.glide(camera),
            Some(Action::ToggleFold(node, side)) => view.toggle_fold(&node, side),
            Some(Action::Move(nodes, by)) => arranging::move_nodes(app, &nodes, by),
            Some(Action::StartWire(source, handle, index)) => wires::start(app, &source, &handle, index),
            Some(Action::Wire(wire)) => wires::drop_on_card(app, wire),
            Some(Action::Loosen(end)) if view.is_seen_at(cx.camera.screen(end.at) + view.client_rect().corner()) => {
                wires::drop_on_background(app, end)
            }
            Some(Action::Loosen(_)) | None => {}
        }
    }
}

pub fn client_point(event: &MouseEvent) -> Point {
    Point::new(event.client_x().into(), event.client_y().into())
}
