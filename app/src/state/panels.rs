//! Which of the panels beside the canvas are open.

use leptos::prelude::*;

use super::Preferences;
use crate::signals::{after_paint, refresh};

#[derive(Clone, Copy, PartialEq)]
pub enum Panel {
    Left,
    Right,
}

/// Only what the user chooses where there is room for both is a preference.
#[derive(Clone, Copy)]
pub struct Panels {
    preferences: RwSignal<Preferences>,
    /// The element's, in pixels.
    pub width: RwSignal<f64>,
    /// In a narrow element, the one that lies over the canvas.
    over: RwSignal<Option<Panel>>,
    /// The canvas shows a whole system, and needs the left panel's room in a small window.
    pub canvas_comes_first: RwSignal<bool>,
    /// A large topology has just been opened, and is painted before the palette and the inspector are filled.
    pub wait_for_drawing: RwSignal<bool>,
}

impl Panels {
    pub fn new(preferences: RwSignal<Preferences>) -> Self {
        Self {
            preferences,
            width: RwSignal::default(),
            over: RwSignal::default(),
            canvas_comes_first: RwSignal::default(),
            wait_for_drawing: RwSignal::default(),
        }
    }

    pub fn let_drawing_go_first(self) {
        self.wait_for_drawing.set(true);
        after_paint(move || _ = self.wait_for_drawing.try_set(false));
    }

    /// The style sheet has the same figures.
    fn is_narrow(self) -> bool {
        (1.0..940.0).contains(&self.width.get())
    }

    pub fn is_open(self, panel: Panel) -> bool {
        match panel {
            _ if self.is_narrow() => self.over.get() == Some(panel),
            Panel::Left => {
                self.preferences.read().left_open && !(self.canvas_comes_first.get() && self.width.get() < 1400.0)
            }
            Panel::Right => self.preferences.read().right_open,
        }
    }

    pub fn set_open(self, panel: Panel, is_open: bool) {
        if untrack(|| self.is_narrow()) {
            return self
                .over
                .update(|over| *over = if is_open { Some(panel) } else { over.filter(|over| *over != panel) });
        }
        if panel == Panel::Left {
            refresh(self.canvas_comes_first, false);
        }
        self.preferences.maybe_update(|all| {
            std::mem::replace(if panel == Panel::Left { &mut all.left_open } else { &mut all.right_open }, is_open)
                != is_open
        });
    }

    /// Closes the one that lies over the canvas, if one does.
    pub fn uncover(self) {
        refresh(self.over, None);
    }

    /// Closes both, or opens them if they are closed.
    pub fn toggle_both(self) {
        let both = [Panel::Left, Panel::Right];
        let are_closed = untrack(|| !both.into_iter().any(|panel| self.is_open(panel)));
        both.into_iter().for_each(|panel| self.set_open(panel, are_closed));
    }
}
