//! Where the keyboard's focus is, and keeping it when what had it is drawn anew.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement, ShadowRoot};

use super::Viewport;

/// Moves the focus without scrolling the host page.
pub fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    // An SVG element has the same method.
    let _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

pub fn focus_within(parent: &Element, selector: &str) {
    if let Ok(Some(element)) = parent.query_selector(selector) {
        focus(&element);
        // What is typed next replaces the text.
        element.dyn_ref().inspect(|field: &&web_sys::HtmlInputElement| field.select());
    }
}

impl Viewport {
    /// The outermost element of the designer.
    pub fn root(self) -> Option<Element> {
        self.element.try_get_untracked()??.closest(".root").ok()?
    }

    /// `None` while the focus is outside the designer.
    pub fn focused(self) -> Option<Element> {
        self.root()?.get_root_node().dyn_into::<ShadowRoot>().ok()?.active_element()
    }

    /// Hands in what is being typed in a field, as leaving it would. Returns whether there was any.
    pub fn hand_in(self) -> bool {
        let field = self.focused().filter(|field| matches!(field.closest("[data-typed]"), Ok(Some(_))));
        field.iter().for_each(|field| {
            _ = field.unchecked_ref::<HtmlElement>().blur();
            focus(field);
        });
        field.is_some()
    }

    /// If nothing in the designer or the page has the focus, gives it to `before`, or else to the canvas.
    pub fn return_focus(self, before: Option<Element>) {
        let is_lost =
            || self.focused().is_none() && document().active_element().is_none_or(|active| active.tag_name() == "BODY");
        before.into_iter().filter(|_| is_lost()).for_each(|before| focus(&before));
        for selector in [".canvas", ".start button"] {
            self.root().into_iter().filter(|_| is_lost()).for_each(|root| focus_within(&root, selector));
        }
    }

    /// Call it before a change that may remove the element that has the focus.
    pub fn keep_focus(self) {
        if self.focused().is_some() {
            request_animation_frame(move || self.return_focus(None));
        }
    }

    /// Once the card has been drawn. A dialog that has opened meanwhile keeps the focus, as the cards are inert then.
    pub fn focus_card(self, node: &str) {
        let node = self.scene.with_untracked(|scene| scene.card(node).map_or(node, |card| &card.name).to_owned());
        let find = move || {
            let all = self.root()?.query_selector_all("[data-node]").ok()?;
            let mut cards = (0..all.length()).filter_map(|index| all.item(index)?.dyn_into::<Element>().ok());
            cards.find(|card| card.get_attribute("data-node").as_ref() == Some(&node))
        };
        request_animation_frame(move || find().into_iter().for_each(|card| focus(&card)));
    }
}
