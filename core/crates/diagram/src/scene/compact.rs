//! Cards that take little room, for views that show a whole system.

use super::card::{COMPACT_NAME, Form, PILL_HEIGHT, STACK_DEPTH};
use super::{Card, Handle, Pill, PortState, Side, text};
use crate::layout::{Point, Rect};

/// A longer title takes a second line, and a longer subtitle is cut.
const WIDEST_TITLE: f64 = 190.0;
const WIDEST_SUBTITLE: f64 = 180.0;

impl Card {
    /// The same card in a form without ports, and just large enough for its title and this subtitle.
    pub(crate) fn compacted(mut self, form: Form, subtitle: &str) -> Self {
        let whole = text::width(&self.title, COMPACT_NAME);
        let is_wrapped = form == Form::Compact && whole > WIDEST_TITLE;
        let title =
            if is_wrapped { text::narrowest(&self.title, COMPACT_NAME, 2) } else { whole }.min(2.0 * WIDEST_TITLE);
        self.subtitle = text::shortened(subtitle, 11.5, title.max(WIDEST_SUBTITLE));
        let beside = if self.fold.is_some() { 77.0 } else { 59.0 };
        let width = (title.max(text::width(&self.subtitle, 11.5)) + beside).max(120.0);
        let height = 32.0 + if subtitle.is_empty() { 0.0 } else { 16.0 } + if is_wrapped { 18.0 } else { 0.0 };
        let depth = if self.alike.is_empty() { 0.0 } else { STACK_DEPTH };
        self.form = form;
        // A wire cannot start from several nodes.
        let ports = self
            .pills
            .iter()
            .chain(self.folded.iter())
            .filter(|pill| pill.handle.starts_wire() && self.alike.is_empty());
        self.folded = ports.cloned().collect();
        self.resized(Rect::new(Point::default(), Point::new(width.ceil() + depth, height + depth)))
    }

    /// A compact card or a bus in another place and size.
    pub(crate) fn resized(mut self, rect: Rect) -> Self {
        self.rect = rect;
        let body = self.body();
        let opener = Pill {
            side: Side::Requirement,
            handle: Handle::Open,
            label: "+".into(),
            state: PortState::Free,
            rect: Rect::around(Point::new(body.width - 17.0, body.height / 2.0), Point::new(PILL_HEIGHT, PILL_HEIGHT)),
        };
        self.pills = self.fold.iter().map(|_| opener.clone()).collect();
        self
    }
}
