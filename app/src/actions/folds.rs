//! Opening and closing what the overview and a workflow fold into one card.

use leptos::prelude::*;
use tosca_diagram::layout::Rect;
use tosca_diagram::scene::Scene;
use tosca_diagram::views::Fold;

use super::view_options;
use crate::state::App;

/// Folds inside folds that are opened to show one node. A longer chain of hosts is left closed.
const DEEPEST: usize = 8;

/// Its frame or its card.
fn place_of(scene: &Scene, fold: &Fold) -> Option<Rect> {
    let frames = scene.frames.iter().map(|frame| (&frame.fold, frame.rect));
    let mut all = frames.chain(scene.cards.iter().map(|card| (&card.fold, card.rect)));
    all.find(|(own, _)| own.as_ref() == Some(fold)).map(|(_, rect)| rect)
}

pub fn toggle(app: App, fold: &Fold) {
    let old = place_of(&app.display.scene.get_untracked(), fold);
    view_options::look_through(app, |filter| filter.toggle(fold.clone()));
    match old.zip(place_of(&app.display.scene.get_untracked(), fold)) {
        Some((old, new)) => app.viewport.follow(old, new),
        None => app.viewport.fit(),
    }
}

/// Whether the card of this name had anything to open.
pub fn open(app: App, card: &str) -> bool {
    let fold = app.display.scene.with_untracked(|scene| scene.card(card)?.fold.clone());
    fold.inspect(|fold| toggle(app, fold)).is_some()
}

/// Gives a node or a step a card of its own, whatever folds or hides it.
pub fn uncover(app: App, name: &str) {
    if app.display.scene.with_untracked(|scene| scene.find(name)).is_none() {
        view_options::look_through(app, |filter| {
            filter.hidden_types.clear();
            filter.isolated = None;
        });
    }
    let is_folded = || {
        app.display
            .scene
            .with_untracked(|scene| scene.card(name).is_some_and(|card| card.name != name || !card.alike.is_empty()))
    };
    _ = (0..DEEPEST).all(|_| is_folded() && open(app, name));
}
