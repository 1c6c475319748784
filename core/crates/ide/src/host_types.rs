//! The node types of a host page's libraries, which are on offer before they are imported, and the looks that it gives
//! to any type.

use std::sync::Arc;

use serde::Deserialize;
use tosca_analysis::diagnostic::Class;
use tosca_analysis::dialect::Document;
use tosca_analysis::files::SUPPLIED;
use tosca_analysis::model::Kind;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::hashed::{HashSet, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::source::path;

use crate::operations::{self, Op};
use crate::palette::{self, PaletteGroup, PaletteType};
use crate::{Edit, imports, starters};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct TypeLook {
    #[cfg_attr(feature = "typescript", tsify(optional, type = "string | undefined"))]
    pub label: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(optional, type = "string | undefined"))]
    pub description: Option<String>,
    /// The address of an image.
    #[cfg_attr(feature = "typescript", tsify(optional, type = "string | undefined"))]
    pub icon: Option<String>,
    /// The heading that it stands under.
    #[cfg_attr(feature = "typescript", tsify(optional, type = "string | undefined"))]
    pub category: Option<String>,
}

/// By the name of a node type, in the host's order.
pub type Looks = [(String, TypeLook)];

/// The prefix of an import does not count.
fn place_of(looks: &Looks, type_name: &str) -> Option<usize> {
    let plain = type_name.rsplit(':').next().unwrap_or(type_name);
    [type_name, plain].into_iter().find_map(|wanted| looks.iter().position(|(name, _)| name == wanted))
}

pub fn look_of<'a>(looks: &'a Looks, type_name: &str) -> Option<&'a TypeLook> {
    Some(&looks[place_of(looks, type_name)?].1)
}

pub fn dressed(looks: &Looks, entry: PaletteType) -> PaletteType {
    let TypeLook { label, description, icon, .. } = look_of(looks, &entry.name).cloned().unwrap_or_default();
    PaletteType {
        label: label.unwrap_or(entry.label),
        description: description.unwrap_or(entry.description),
        image: icon,
        ..entry
    }
}

#[derive(Default)]
pub struct LibraryTypes {
    /// What they were worked out for.
    importer: Importer,
    libraries: Vec<Library>,
}

/// The main file's path and its first lines, which say its version. They decide what it can import, and by which names.
#[derive(Default, PartialEq)]
struct Importer(String, String);

impl Importer {
    fn of(topology: Topology<'_>) -> Self {
        let path = topology.sources().main().path.clone();
        let text = starters::new_file_text(topology, "types.yaml");
        Self(path, text)
    }
}

struct Library {
    path: String,
    groups: Vec<PaletteGroup>,
}

fn location_of(path: &str) -> &str {
    path.strip_prefix(SUPPLIED).unwrap_or(path).trim_start_matches('/')
}

impl LibraryTypes {
    /// Each library is imported into an empty main file, so the cost does not grow with the topology.
    pub fn of(topology: Topology<'_>) -> Self {
        let importer = Importer::of(topology);
        let store = topology.snapshot.store();
        let answers: HashSet<_> = store.answers.values().collect();
        let is_library = |path: &&String| path.starts_with(SUPPLIED) && path::is_yaml(path) && !answers.contains(path);
        let paths: Vec<_> = store.supplied.keys().filter(is_library).collect();
        if paths.is_empty() {
            return Self { importer, libraries: Vec::new() };
        }
        let empty = topology.snapshot.with(|store, config| {
            Edit::writing([(importer.0.clone(), importer.1.clone().into())]).apply(store, config);
            config.entry.clone_from(&importer.0);
            config.main.clone_from(&importer.0);
            config.offered_types = None;
        });
        let libraries = paths.into_iter().filter_map(|path| Library::read(&empty, path)).collect();
        Self { importer, libraries }
    }

    pub fn are_for(&self, topology: Topology<'_>) -> bool {
        self.importer == Importer::of(topology)
    }

    /// The types that are not in scope yet, each with its library and its heading.
    fn unimported<'a>(&'a self, topology: Topology<'a>) -> impl Iterator<Item = (&'a str, &'a str, &'a PaletteType)> {
        let is_new = move |library: &&Library| topology.sources().own().all(|document| document.path != library.path);
        let all = self.libraries.iter().filter(is_new).flat_map(|library| {
            let groups = library.groups.iter();
            groups.flat_map(|group| group.types.iter().map(|entry| (&*library.path, &*group.title, entry)))
        });
        let types = &topology.graph.types;
        let mut taken: HashSet<_> = types.spellings(Kind::Node, types.sources.main().file).into_iter().collect();
        all.filter(move |(.., entry)| taken.insert(entry.name.as_str().into()))
    }

    /// The operation that brings a type into scope, if it is not there.
    pub fn importing(&self, topology: Topology<'_>, type_name: &str) -> Option<Op> {
        let (path, ..) = self.unimported(topology).find(|(.., entry)| entry.name == type_name)?;
        Some(imports::importing(topology, location_of(path)))
    }

    /// Asks about a type as if it had been imported.
    pub fn with_type<T>(&self, topology: Topology<'_>, type_name: &str, ask: impl FnOnce(Topology<'_>) -> T) -> T {
        match self.importing(topology, type_name).and_then(|op| after(topology.snapshot, op)) {
            Some(imported) => ask(imported.main()),
            None => ask(topology),
        }
    }

    /// The host's categories in its order, then its other types, then the rest of the palette.
    pub fn palette(&self, topology: Topology<'_>, looks: &Looks) -> Vec<PaletteGroup> {
        let unimported = self.unimported(topology).filter(|(.., entry)| palette::is_offered(topology, entry));
        let unimported: Vec<_> = unimported.map(|(_, title, entry)| (title.to_owned(), entry.clone())).collect();
        let names: HashSet<_> = unimported.iter().map(|(_, entry)| entry.name.clone()).collect();
        let own = palette::palette(topology)
            .into_iter()
            .flat_map(|PaletteGroup { title, types }| types.into_iter().map(move |entry| (title.clone(), entry)));
        // A type that is used without its import is listed as unknown there.
        let mut all: Vec<_> =
            unimported.into_iter().chain(own.filter(|(_, entry)| !names.contains(&entry.name))).collect();
        // An import must not move its types about in the palette.
        let titles = || self.libraries.iter().flat_map(|library| &library.groups).map(|group| &group.title);
        sorted::sort_by_cached_key(&mut all, |(title, entry)| {
            let listed = place_of(looks, &entry.name).filter(|place| looks[*place].1.category.is_some());
            [listed, titles().position(|other| other == title)].map(|place| place.unwrap_or(usize::MAX))
        });
        let mut groups = IndexMap::<_, Vec<_>>::default();
        for (title, entry) in all {
            let category = look_of(looks, &entry.name).and_then(|look| look.category.clone());
            groups.entry(category.unwrap_or(title)).or_default().push(dressed(looks, entry));
        }
        groups.into_iter().map(|(title, types)| PaletteGroup { title, types }).collect()
    }
}

fn after(snapshot: &Snapshot, op: Op) -> Option<Snapshot> {
    Some(operations::perform(snapshot, &[op]).ok()?.applied_to(snapshot))
}

impl Library {
    /// `None` if a file of this version cannot import it.
    fn read(empty: &Snapshot, path: &str) -> Option<Self> {
        let imported = after(empty, imports::importing(empty.main(), location_of(path)))?;
        let topology = imported.main();
        let sources = topology.sources();
        let is_akin = |document: &&Arc<Document>| document.rules().has_ports == sources.main().rules().has_ports;
        let file = sources.own().filter(is_akin).find(|document| document.path == path)?.file;
        if sources
            .diagnostics
            .iter()
            .any(|found| found.span.file == sources.main().file && found.class() == Class::Error)
        {
            return None;
        }
        let types = &topology.graph.types;
        let own: HashSet<_> = types
            .ids()
            .filter(|id| types.document(*id).file == file)
            .filter_map(|id| types.spelling(id).cloned())
            .collect();
        let mut groups = palette::palette(topology);
        groups.iter_mut().for_each(|group| group.types.retain(|entry| own.contains(entry.name.as_str())));
        groups.retain(|group| !group.types.is_empty());
        Some(Self { path: path.into(), groups })
    }
}
