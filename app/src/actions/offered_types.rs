//! The node types on offer: those in scope, and those of the host's libraries, which are imported when they are used.

use std::sync::Arc;

use leptos::prelude::*;
use tosca_analysis::Topology;
use tosca_core::Op;
use tosca_ide::host_types::{self, LibraryTypes};
use tosca_ide::palette::{PaletteGroup, PaletteType};
use tosca_syntax::sorted;

use crate::state::{App, Choice};

/// They are worked out again only for other libraries, or another version of the language.
fn of_libraries(app: App, topology: Topology<'_>) -> Arc<LibraryTypes> {
    let known = app.settings.library_types.get();
    if known.are_for(topology) {
        return known;
    }
    let made = Arc::new(LibraryTypes::of(topology));
    app.settings.library_types.update_untracked(|known| *known = made.clone());
    made
}

pub fn groups(app: App) -> Vec<PaletteGroup> {
    let looks = app.settings.portal.read().types.clone();
    let groups = app.document.read(|project| of_libraries(app, project.topology()).palette(project.topology(), &looks));
    groups.unwrap_or_default()
}

pub fn all(app: App) -> Vec<PaletteType> {
    untrack(|| groups(app)).into_iter().flat_map(|group| group.types).collect()
}

/// The operation that must come before one that uses this type, if any.
pub fn importing(app: App, type_name: &str) -> Option<Op> {
    app.document.peek(|project| of_libraries(app, project.topology()).importing(project.topology(), type_name))?
}

/// Asks about a type as if it had been imported.
pub fn with_type<T>(app: App, type_name: &str, ask: impl FnOnce(Topology<'_>) -> T) -> Option<T> {
    app.document.peek(|project| of_libraries(app, project.topology()).with_type(project.topology(), type_name, ask))
}

/// The types that a search finds, the best first.
pub fn choices(
    app: App,
    types: Vec<PaletteType>,
    search: &str,
    act: impl Fn(App, &str) + Clone + Send + Sync + 'static,
) -> Vec<Choice> {
    let portal = app.settings.portal.read_untracked();
    let dressed = types.into_iter().map(|entry| host_types::dressed(&portal.types, entry));
    let mut types: Vec<_> = dressed.filter(|entry| entry.matches(search)).collect();
    sorted::sort_by_cached_key(&mut types, |entry| entry.rank(search));
    let choice = |PaletteType { name, label, description, category, image }| {
        let act = act.clone();
        Choice { image, ..Choice::new(label, description, move |app| act(app, &name)).of(category) }
    };
    types.into_iter().map(choice).collect()
}
