//! Other versions of a project, and what differs between two of them.

use std::collections::BTreeMap;

use tosca_analysis::csar::Packing;
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::files::{Content, FileStore};
use tosca_analysis::graph::{EdgeId, edge_label};
use tosca_analysis::model::{Item, Part};
use tosca_diagram::graph_text::{self, Network};
use tosca_diagram::layout::{self, Index, Rect};
use tosca_diagram::overlays::{Mark, Overlay, Tone, room_for};
use tosca_diagram::routing::Route;
use tosca_diagram::scene::{Scene, text};
use tosca_ide::diff::{self, Changed, Comparison, Difference};
use tosca_ide::starters;
use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::source::{Source, path};

use crate::{Project, choose_main};

/// The same topology and supplied imports, with other files. Their entry is another only if it has been renamed.
fn with_contents(project: &Project, contents: BTreeMap<String, Content>) -> Project {
    let mut store = FileStore::of(contents);
    store.supplied = project.store().supplied.clone();
    store.answers = project.store().answers.clone();
    let entry = &project.config().entry;
    let former = (!store.contents.contains_key(entry)).then(|| {
        let texts =
            store.contents.keys().filter(|path| path::is_yaml(path) && !project.store().contents.contains_key(*path));
        choose_main(&texts.filter_map(|path| Some((path.clone(), store.bytes(path)?))).collect::<Vec<_>>())
    });
    let mut other = Project::new(store, &former.flatten().unwrap_or_else(|| entry.clone()));
    other.choose_orchestrator(project.config().orchestrator);
    _ = other.show_topology(project.main());
    other
}

/// The project as it was opened.
pub fn as_opened(project: &Project) -> Project {
    with_contents(project, project.opened().clone())
}

/// The file that has this name, or else the one that is most like this text. In doubt it is the main file.
fn copied_file(project: &Project, name: &str, text: &str) -> String {
    let lines = |text: &str| text.lines().map(|line| line.trim().to_owned()).collect::<IndexSet<_>>();
    let given = lines(text);
    let likeness = |path: &String| {
        let own = lines(project.source(path).as_ref().map_or("", Source::text));
        let percent = 100 * own.intersection(&given).count() / own.union(&given).count().max(1);
        (
            path::file_name(path) == path::file_name(name),
            Some(percent).filter(|percent| *percent >= 40),
            path == project.main(),
        )
    };
    project
        .paths()
        .into_iter()
        .filter(|path| path::is_yaml(path))
        .max_by_key(likeness)
        .unwrap_or_else(|| project.main().into())
}

/// The version that these files hold. One YAML file takes the place of the one that it is a copy of.
pub fn from_files(project: &Project, files: Vec<(String, Vec<u8>)>) -> Result<Project, Refusal> {
    let other = match &files[..] {
        [(name, bytes)] if Packing::of(bytes).is_none() => {
            let mut contents = project.store().contents.clone();
            let encoding = project.source(project.main()).map(|source| source.encoding());
            let source = Source::decode_or(bytes, encoding);
            let path = copied_file(project, name, source.as_ref().map_or("", Source::text));
            contents.insert(path, source.map_or(Content::Bytes(bytes[..].into()), Content::Text));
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
    Mark { label: format!("{sign} {}", difference.word()), tone }
}

/// Marks changes on a scene of `new`. What `old` alone has is drawn where there is room.
pub fn changes_on(new: &Project, scene: &Scene, old: &Project, changes: &[Changed]) -> Overlay {
    let graph = new.topology().graph;
    let old_scene = old.placed();
    let changes: Vec<_> = changes.iter().filter(|change| change.topology.is_none()).collect();
    let mut overlay = Overlay::default();
    let mut taken = Index::new(scene.cards.iter().map(|card| card.rect));
    for change in &changes {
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
            (Some(was), Difference::Changed) => Mark { label: t!("~ moved from {was}", was), tone: Tone::Warning },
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

/// More boxes would not be read in a pull request.
const MOST_PICTURED: usize = 40;

/// The nodes that changed, and those around them, for Mermaid. `None` if there are none, or too many.
pub fn mermaid(old: &Project, new: &Project, changes: &[Changed]) -> Option<String> {
    let graphs = [new, old].map(|project| project.topology().graph);
    let mut marks = IndexMap::default();
    for change in changes.iter().filter(|change| change.topology.is_none()) {
        match &change.item {
            Item::Part(Part::Node, name) => _ = marks.insert(name.as_str(), Some(change.difference)),
            Item::Edge(source, _) => _ = marks.entry(source.as_str()).or_insert(Some(Difference::Changed)),
            _ => {}
        }
    }
    let changed = marks.len();
    if !(1..=MOST_PICTURED).contains(&changed) {
        return None;
    }
    // Those that only the old version has are dashed.
    let mut arrows = IndexMap::default();
    for (side, graph) in graphs.iter().enumerate() {
        for (edge, target) in graph.edges.iter().filter_map(|edge| Some((edge, edge.target_node()?))) {
            let ends = [edge.source, target].map(|node| graph.nodes[node].name().as_str());
            let has_room = marks.len() < MOST_PICTURED || ends.iter().all(|end| marks.contains_key(end));
            if has_room && ends.iter().any(|end| marks.get_index_of(end).is_some_and(|index| index < changed)) {
                let [from, to] = ends.map(|end| {
                    marks.entry(end).or_default();
                    marks.get_index_of(end).unwrap_or_default()
                });
                arrows.entry((from, to, edge_label(edge))).or_insert(side == 1);
            }
        }
    }
    let type_of =
        |name: &str| graphs.iter().find_map(|graph| Some(graph.type_name(graph.find(name)?))).unwrap_or_default();
    let boxes =
        marks.iter().map(|(name, mark)| [(*name).into(), mark.map_or(type_of(name), |mark| mark.as_str()).into()]);
    let arrows = arrows.into_iter().map(|((from, to, label), is_gone)| (from, to, label, is_gone));
    let mut picture = graph_text::mermaid(&Network { boxes: boxes.collect(), arrows: arrows.collect() });
    picture.extend(
        marks
            .values()
            .enumerate()
            .filter_map(|(index, mark)| Some(format!("  class n{index} {}\n", (*mark)?.as_str()))),
    );
    let colours = [("added", "#13803c"), ("removed", "#c62828"), ("changed", "#a45200")];
    picture.extend(
        colours.map(|(class, colour)| format!("  classDef {class} fill:{colour},stroke:{colour},color:#fff\n")),
    );
    Some(picture)
}
