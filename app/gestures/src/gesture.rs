//! What the pointer is doing. No text changes until a gesture ends, so cancelling one (Escape, lost
//! capture, an edit from elsewhere) only has to return to `Idle`.

use std::collections::HashSet;
use std::sync::Arc;

use tosca_analysis::graph::EdgeId;
use tosca_diagram::layout::{Point, Rect};
use tosca_diagram::scene::{Handle, Side};
use tosca_ide::operations::Connect;
use tosca_ide::selection::Selection;

use super::camera::Camera;

/// A wire that was let go over the background.
#[derive(Clone, Debug, PartialEq)]
pub struct LooseEnd {
    pub source: String,
    pub requirement: String,
    /// The edge that it was, if it is being moved.
    pub index: Option<usize>,
    pub at: Point,
}

/// How far the pointer goes, on screen, before a press is a drag.
const DRAG_DISTANCE: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Hit {
    #[default]
    Nothing,
    Card(String),
    Port {
        node: String,
        side: Side,
        handle: Handle,
        rect: Rect,
    },
    Link(EdgeId),
    /// The end of the selected wire, and where that wire starts.
    Grip(EdgeId, Point),
}

impl Hit {
    pub fn node(&self) -> Option<&str> {
        match self {
            Self::Card(node) | Self::Port { node, .. } => Some(node),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Gesture {
    #[default]
    Idle,
    /// Down, but not yet far enough to tell a click from a drag.
    Pressed {
        on: Hit,
        screen: Point,
        adds: bool,
    },
    Panning {
        grabbed: Point,
    },
    Pinching {
        grabbed: Point,
        spread: f64,
        zoom: f64,
    },
    Boxing {
        from: Point,
        to: Point,
    },
    Moving {
        nodes: Arc<HashSet<String>>,
        from: Point,
        to: Point,
    },
    Wiring {
        source: String,
        handle: Handle,
        /// The edge that is being moved.
        index: Option<usize>,
        from: Point,
        to: Point,
        over: Hit,
    },
}

/// Points are on screen.
pub enum Input {
    /// `adds` is Shift, Ctrl or Cmd; `pans` is the middle button.
    Down {
        at: Point,
        on: Hit,
        adds: bool,
        pans: bool,
    },
    Move {
        at: Point,
        on: Hit,
    },
    /// Two fingers are down.
    Pinch(Point, Point),
    Up,
}

#[derive(Debug, PartialEq)]
pub enum Action {
    Select(Selection),
    /// The cards in it join the selection.
    SelectIn(Rect),
    Look(Camera),
    ToggleFold(String, Side),
    Open(String),
    Move(Vec<String>, Point),
    StartWire(String, Handle, Option<usize>),
    Wire(Connect),
    Loosen(LooseEnd),
}

pub struct Context<'a> {
    pub camera: Camera,
    pub selection: &'a Selection,
    pub is_editable: bool,
    pub can_move: bool,
}

impl Gesture {
    /// How far a node has been dragged.
    pub fn offset_of(&self, node: &str) -> Point {
        match self {
            Self::Moving { nodes, from, to } if nodes.contains(node) => *to - *from,
            _ => Point::default(),
        }
    }

    /// The wire that letting go would ask for.
    pub fn wire(&self) -> Option<Connect> {
        let Self::Wiring { source, handle, index, over, .. } = self else { return None };
        let name = |handle: &Handle| handle.name().map(String::from);
        Some(Connect {
            source: source.clone(),
            index: *index,
            requirement: name(handle).unwrap_or_default(),
            target: over.node().filter(|target| target != source)?.into(),
            capability: if let Hit::Port { handle, .. } = over { name(handle) } else { None },
            ..Connect::default()
        })
    }

    /// The next state, and what the page is to do.
    pub fn step(self, input: Input, cx: &Context<'_>) -> (Self, Option<Action>) {
        let world = |screen| cx.camera.world(screen);
        match (self, input) {
            (Self::Pinching { grabbed, spread, zoom }, Input::Pinch(a, b)) => (
                Self::Pinching { grabbed, spread, zoom },
                Some(Action::Look(Camera::holding(grabbed, a.toward(b, 0.5), zoom * a.distance(b) / spread))),
            ),
            (_, Input::Pinch(a, b)) => (
                Self::Pinching {
                    grabbed: world(a.toward(b, 0.5)),
                    spread: a.distance(b).max(1.0),
                    zoom: cx.camera.zoom,
                },
                None,
            ),
            (_, Input::Down { at, pans: true, .. }) => (Self::Panning { grabbed: world(at) }, None),
            (_, Input::Down { at, on, adds, .. }) => (Self::Pressed { on, screen: at, adds }, None),
            (Self::Pressed { on, screen, adds }, Input::Move { at, on: over })
                if screen.distance(at) >= DRAG_DISTANCE =>
            {
                let (drag, first) = Self::drag(on, world(screen), adds, cx);
                let (drag, then) = drag.step(Input::Move { at, on: over }, cx);
                (drag, first.or(then))
            }
            (Self::Pressed { on, adds, .. }, Input::Up) => (Self::Idle, Some(click(on, adds, cx.selection))),
            (Self::Panning { grabbed }, Input::Move { at, .. }) => {
                (Self::Panning { grabbed }, Some(Action::Look(Camera::holding(grabbed, at, cx.camera.zoom))))
            }
            (Self::Boxing { from, .. }, Input::Move { at, .. }) => (Self::Boxing { from, to: world(at) }, None),
            (Self::Boxing { from, to }, Input::Up) => (Self::Idle, Some(Action::SelectIn(Rect::between(from, to)))),
            (Self::Moving { nodes, from, .. }, Input::Move { at, .. }) => {
                (Self::Moving { nodes, from, to: world(at) }, None)
            }
            (Self::Moving { nodes, from, to }, Input::Up) => {
                let mut nodes: Vec<_> = nodes.iter().cloned().collect();
                nodes.sort();
                (Self::Idle, Some(Action::Move(nodes, to - from)))
            }
            (Self::Wiring { source, handle, index, from, .. }, Input::Move { at, on }) => {
                (Self::Wiring { source, handle, index, from, to: world(at), over: on }, None)
            }
            (Self::Wiring { source, handle, index, to, over: Hit::Nothing | Hit::Link(_), .. }, Input::Up) => {
                let requirement = if let Handle::Port(name) = handle { name } else { String::new() };
                (Self::Idle, Some(Action::Loosen(LooseEnd { source, requirement, index, at: to })))
            }
            (wiring, Input::Up) => (Self::Idle, wiring.wire().map(Action::Wire)),
            (same, Input::Move { .. }) => (same, None),
        }
    }

    fn drag(on: Hit, from: Point, adds: bool, cx: &Context<'_>) -> (Self, Option<Action>) {
        match on {
            Hit::Port { node, side: Side::Requirement, handle, rect } if cx.is_editable && handle.starts_wire() => {
                let from = Point::new(rect.center().x, rect.bottom());
                (
                    Self::Wiring {
                        source: node.clone(),
                        handle: handle.clone(),
                        index: None,
                        from,
                        to: from,
                        over: Hit::Nothing,
                    },
                    Some(Action::StartWire(node, handle, None)),
                )
            }
            Hit::Grip(EdgeId { source, index, requirement, .. }, from) => {
                let handle = Handle::Port(requirement);
                let index = Some(index);
                (
                    Self::Wiring {
                        source: source.clone(),
                        handle: handle.clone(),
                        index,
                        from,
                        to: from,
                        over: Hit::Nothing,
                    },
                    Some(Action::StartWire(source, handle, index)),
                )
            }
            Hit::Card(node) | Hit::Port { node, .. } if cx.can_move => {
                let selection = match cx.selection.nodes.contains(&node) {
                    true => cx.selection.clone(),
                    false if adds => Selection::nodes([&cx.selection.nodes[..], &[node]].concat()),
                    false => Selection::node(&node),
                };
                (
                    Self::Moving { nodes: Arc::new(selection.nodes.iter().cloned().collect()), from, to: from },
                    Some(Action::Select(selection)),
                )
            }
            _ if adds => (Self::Boxing { from, to: from }, None),
            _ => (Self::Panning { grabbed: from }, None),
        }
    }
}

fn click(on: Hit, adds: bool, selection: &Selection) -> Action {
    fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
        match list.iter().position(|other| *other == item) {
            Some(index) => drop(list.remove(index)),
            None => list.push(item),
        }
    }
    let mut selection = if adds { Selection { item: None, ..selection.clone() } } else { Selection::default() };
    match on {
        Hit::Port { node, side, handle: Handle::Fold, .. } => return Action::ToggleFold(node, side),
        Hit::Port { node, handle: Handle::Open, .. } => return Action::Open(node),
        Hit::Card(node) | Hit::Port { node, .. } => toggle(&mut selection.nodes, node),
        Hit::Link(id) | Hit::Grip(id, _) => toggle(&mut selection.edges, id),
        Hit::Nothing => {}
    }
    Action::Select(selection)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(node: &str, side: Side, name: &str) -> Hit {
        Hit::Port { node: node.into(), side, handle: Handle::Port(name.into()), rect: Rect::default() }
    }

    /// Presses at the origin, moves to `(x, 0)` and lets go, at a zoom of one half.
    fn drag(on: Hit, x: f64, over: Hit, is_editable: bool) -> Vec<Action> {
        let cx = Context {
            camera: Camera { zoom: 0.5, ..Camera::default() },
            selection: &Selection::default(),
            is_editable,
            can_move: is_editable,
        };
        let inputs = [
            Input::Down { at: Point::default(), on, adds: false, pans: false },
            Input::Move { at: Point::new(x, 0.0), on: over },
            Input::Up,
        ];
        let (end, actions) = inputs.into_iter().fold((Gesture::Idle, Vec::new()), |(now, mut actions), input| {
            let (next, action) = now.step(input, &cx);
            actions.extend(action);
            (next, actions)
        });
        assert_eq!(end, Gesture::Idle);
        actions
    }

    #[test]
    fn a_tremor_is_a_click_and_a_drag_moves_by_the_distance_in_the_drawing() {
        let (db, select) = (|| Hit::Card("db".into()), || Action::Select(Selection::node("db")));
        assert_eq!(drag(db(), 3.0, db(), true), [select()]);
        assert_eq!(drag(db(), 30.0, db(), true), [select(), Action::Move(vec!["db".into()], Point::new(60.0, 0.0))]);
    }

    #[test]
    fn a_wire_names_a_capability_only_when_it_is_dropped_on_one() {
        let start = || port("db", Side::Requirement, "host");
        let wire =
            Connect { source: "db".into(), requirement: "host".into(), target: "vm".into(), ..Connect::default() };
        assert_eq!(drag(start(), 30.0, Hit::Card("vm".into()), true)[1], Action::Wire(wire.clone()));
        assert_eq!(
            drag(start(), 30.0, port("vm", Side::Capability, "os"), true)[1],
            Action::Wire(Connect { capability: Some("os".into()), ..wire })
        );
        let end = LooseEnd { source: "db".into(), requirement: "host".into(), index: None, at: Point::new(60.0, 0.0) };
        assert_eq!(drag(start(), 30.0, Hit::Nothing, true)[1], Action::Loosen(end));
    }

    #[test]
    fn what_cannot_be_edited_pans() {
        let actions = drag(port("db", Side::Requirement, "host"), 30.0, Hit::Card("vm".into()), false);
        assert_eq!(actions, [Action::Look(Camera { origin: Point::new(30.0, 0.0), zoom: 0.5 })]);
    }
}
