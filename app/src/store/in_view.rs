//! Keys and menus act on what the middle of the page shows: the topology or the types, never the hidden one.

use leptos::prelude::*;
use tosca_core::internal::{Item, Selection};

use super::{Ask, Store};

impl Store {
    /// Whether a topology is open, and the types do not cover it.
    pub fn shows_topology(self) -> bool {
        self.status.with(|status| status.is_open) && !self.shows_types.get()
    }

    /// The selection, if it is of the view that is shown. The YAML pane's cursor can select a hidden node.
    pub fn selection_in_view(self) -> Selection {
        let selection = self.selection.get();
        let is_shown = self.shows_topology() || matches!(selection.item, Some(Item::Type(..)));
        if is_shown { selection } else { Selection::default() }
    }

    pub fn select_all(self) {
        if untrack(|| self.shows_topology()) {
            let scene = self.scene.get_untracked();
            self.select(Selection::nodes(scene.cards.iter().map(|card| card.name.clone()).collect()));
        }
    }

    /// Some type is always selected among the types, though no one may have chosen it. So that is always asked about.
    pub fn delete_in_view(self) {
        self.settle();
        let selection = untrack(|| self.selection_in_view());
        let is_unused = self.peek(|project| project.assistant().referrers(&selection.items()).is_empty()) == Some(true);
        match selection.item.clone() {
            Some(item @ Item::Type(..)) if is_unused => {
                let title = format!("Delete the {item}?");
                let ask = Ask::new(title, "Delete", move |store, _| store.remove(&selection));
                self.ask(ask.telling("Nothing in this topology refers to it", Vec::new()));
            }
            _ if selection.is_empty() => {}
            _ => self.delete(&selection),
        }
    }
}
