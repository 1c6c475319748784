//! Other versions of a project, and what differs between two of them.

use std::collections::BTreeMap;

use tosca_analysis::csar::Packing;
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::files::{Content, FileStore};
use tosca_analysis::graph::EdgeId;
use tosca_analysis::model::{Item, Part};
use tosca_diagram::layout::{self, Index, Rect};
use tosca_diagram::overlays::{Mark, Overlay, Tone, room_for};
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Scene, text};
use tosca_ide::diff::{self, Changed, Comparison, Difference};
use tosca_ide::starters;
use tosca_syntax::source::Source;

use crate::{Project, choose_main};

/// The same entry, topology and supplied imports, with other files.
fn with_contents(project: &Project, contents: BTreeMap<String, Content>) -> Project {
    let mut store = FileStore::of(contents);
    store.supplied = project.store().supplied.clone();
    store.answers = project.store().answers.clone();
    let mut other = Project::new(store, &project.config().entry);
    other.choose_orchestrator(project.config().orchestrator);
    _ = other.show_topology(project.main());
    other
}

/// The project as it was opened or last saved.
pub fn as_saved(project: &Project) -> Project {
    with_contents(project, project.store().saved.as_ref().clone())
}

/// The version that these files hold. One YAML file takes the main file's place among the same imports.
pub fn from_files(project: &Project, files: Vec<(String, Vec<u8>)>) -> Result<Project, Refusal> {
    let other = match &files[..] {
        [(_, bytes)] if Packing::of(bytes).is_none() => {
            let mut contents = project.store().contents.clone();
            let encoding = project.source(project.main()).map(|source| source.encoding());
            let content = Source::decode_or(bytes, encoding).map_or(Content::Bytes(bytes[..].into()), Content::Text);
            contents.insert(project.main().into(), content);
            with_contents(project, contents)
        }
        _ => {
            let main = choose_main(&files).unwrap_or_default();
            let mut other = Project::open(files, &main);
            _ = other.show_topology(project.main());
            other
        }
    };
    other.snapshot().require_tosca().map(|()| other)
}

/// The same files, and a new main file that imports the present one and has no nodes yet.
pub fn with_new_topology(project: &Project) -> Project {
    let (path, text) = starters::new_topology(project.snapshot());
    let mut store = FileStore::of(project.store().contents.clone());
    store.put(&path, Some(Content::Text(Source::new(text))));
    Project::new(store, &path)
}

pub fn compare(old: &Project, new: &Project) -> Comparison {
    diff::compare([old.snapshot(), new.snapshot()], [old.topology().graph, new.topology().graph])
}

/// The word and the tone that stand for a difference.
pub fn mark_of(difference: Difference) -> Mark {
    let (sign, tone) = match difference {
        Difference::Added => ("+", Tone::Good),
        Difference::Removed => ("−", Tone::Error),
        Difference::Changed => ("~", Tone::Warning),
    };
    Mark { label: format!("{sign} {}", difference.as_str()), tone }
}

/// Marks changes on a scene of `new`. What `old` alone has is drawn where there is room.
pub fn changes_on(new: &Project, scene: &Scene, old: &Project, changes: &[Changed]) -> Overlay {
    let graph = new.topology().graph;
    let old_scene = old.placed();
    let mut overlay = Overlay::default();
    let mut taken = Index::new(scene.cards.iter().map(|card| card.rect));
    for change in changes {
        match (&change.item, change.difference) {
            (Item::Part(Part::Node, name), Difference::Removed) if let Some(card) = old_scene.card(name) => {
                let rect = Rect::new(layout::free_spot(&taken, card.rect), card.rect.size());
                taken.add(rect);
                overlay.ghosts.push((
                    rect,
                    text::shortened(name, 14.0, rect.width - 20.0),
                    mark_of(Difference::Removed),
                ));
            }
            (Item::Part(Part::Node, name), difference) => drop(overlay.marks.insert(name.clone(), mark_of(difference))),
            _ => {}
        }
    }
    for change in changes {
        let Item::Edge(source, _) = &change.item else { continue };
        let id = graph.edge_of(&change.item).and_then(|edge| EdgeId::of(graph, edge));
        let link = id.and_then(|id| scene.link(&id));
        let mark = match (&change.old_target, change.difference) {
            (Some(was), Difference::Changed) => Mark { label: format!("~ moved from {was}"), tone: Tone::Warning },
            (_, difference) => mark_of(difference),
        };
        let former = || {
            let ends = scene.card(source).zip(scene.card(change.old_target.as_ref()?));
            ends.filter(|(from, to)| from.name != to.name).map(|(from, to)| scene.route_between(from, to))
        };
        let route = match change.difference {
            Difference::Removed => former(),
            _ => link.map(|link| Route::clone(&link.route)),
        };
        match route {
            Some(route) => {
                let place = room_for(&mark, &route, &taken);
                taken.add(place);
                overlay.wires.push((route, place.center(), mark));
            }
            // A frame may stand for the wire.
            None => _ = overlay.marks.entry(source.clone()).or_insert(mark),
        }
    }
    overlay
}
