//! Imports: those that are missing, where a new file would supply one, and what else could be imported.

use serde::{Deserialize, Serialize};
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{Content, PackageImport, PublicLibrary, Url, public_libraries};
use tosca_analysis::model::{Import, Item};
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::sorted;
use tosca_syntax::source::path::{self, file_name, folder, join};
use tosca_syntax::source::{FileId, Source};
use tosca_syntax::yaml::Step;

use crate::Edit;
use crate::operations::{self, Op};

/// An import that was not found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct ImportRequest {
    /// As it is written.
    pub location: String,
    /// The path of the file that has it.
    pub importer: String,
    /// The address of the repository that it names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    /// Where it can be fetched from, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

/// Where a file would have to be put to be an import that is missing.
pub fn place_for(snapshot: &Snapshot, name: &str, bytes: &[u8]) -> Option<String> {
    let sources = snapshot.sources();
    let document = || Some(Document::read(FileId(0), name, Source::decode(bytes).ok()?, None));
    let profile = || document()?.model.profile;
    let is_meant = |import: &&Import| match import.is_profile {
        _ if let Some(package) = PackageImport::named_by(&import.location) => {
            document().is_some_and(|found| package.is(&found))
        }
        true => profile().is_some_and(|profile| profile.text == import.location.text),
        false => file_name(path::without_query(&import.location)) == file_name(name),
    };
    let import = sources.missing.iter().chain(&sources.stood_in).find(is_meant)?;
    let here = folder(&sources.document(import.location.span.file).path);
    Some(join(here, if import.is_by_path() { import.location.trim_start_matches('/') } else { file_name(name) }))
}

/// The paths that a file which is being added may be meant to have. With several, only the user can tell.
pub fn places_for(snapshot: &Snapshot, name: &str, bytes: &[u8]) -> Vec<String> {
    if let Some(missing) = place_for(snapshot, name, bytes) {
        return vec![missing];
    }
    let ending = format!("/{}", path::normalize(name));
    let mut places = snapshot.store().paths();
    places.retain(|path| format!("/{path}").ends_with(&ending));
    let is_read = |path: &String| snapshot.sources().own().any(|document| document.path == *path);
    let is_new_version = matches!(&places[..], [only] if is_read(only));
    let beside_main = join(folder(&snapshot.config().main), name);
    if !is_new_version && !places.contains(&beside_main) {
        places.push(beside_main);
    }
    places
}

/// The imports that are missing, and those that something stands in for, since the user's own copy comes first.
pub fn wanted_imports(snapshot: &Snapshot) -> Vec<ImportRequest> {
    let sources = snapshot.sources();
    let wanted = |import: &Import| ImportRequest {
        location: import.location.to_string(),
        importer: sources.document(import.location.span.file).path.clone(),
        repository: sources.repository_of(import).map(String::from),
        url: sources.urls.get(&import.location.span).map(|url| url.as_str().into()),
    };
    sources.missing.iter().chain(&sources.stood_in).map(wanted).collect()
}

/// The addresses of the missing imports that have one.
pub fn fetchable(snapshot: &Snapshot) -> Vec<Url> {
    let sources = snapshot.sources();
    sources.missing.iter().filter_map(|import| sources.urls.get(&import.location.span).cloned()).collect()
}

/// What the button that fetches them says. It names every site, since a click agrees to the requests.
pub fn fetch_label(urls: &[Url]) -> Option<String> {
    let sites = sorted::distinct(urls.iter().map(Url::site));
    let label = || {
        plural!(
            urls.len(),
            "Fetch {count} library from {sites}",
            "Fetch {count} libraries from {sites}",
            sites = sites.join(", ")
        )
    };
    (!urls.is_empty()).then(label)
}

/// Whether the catalogue has any for the main file's language.
pub fn has_public_libraries(snapshot: &Snapshot) -> bool {
    !snapshot.sources().main().rules().has_paths
}

/// The public libraries that the main file could import and does not, each with the import to write.
pub fn addable(snapshot: &Snapshot) -> Vec<(PublicLibrary, String)> {
    let main = snapshot.sources().main();
    let plain =
        |location: &str| PackageImport::named_by(location).map_or(location.into(), |package| package.to_string());
    let written: HashSet<_> = main.model.imports.iter().map(|import| plain(&import.location)).collect();
    let with_import = public_libraries().filter_map(|library| Some((library, library.import_for(main)?)));
    with_import.filter(|(_, import)| !written.contains(&plain(import))).collect()
}

/// The location of each missing import that could not be fetched, and why.
pub fn unfetched(snapshot: &Snapshot) -> Vec<(String, String)> {
    let with_reason = |ImportRequest { location, importer, .. }| {
        let reason = snapshot.store().unfetched.get(&(importer, location.clone()))?;
        Some((location, reason.clone()))
    };
    wanted_imports(snapshot).into_iter().filter_map(with_reason).collect()
}

/// The workspace's files that define node types and are not imported, as the main file would name them.
pub fn importable(snapshot: &Snapshot) -> Vec<String> {
    let is_library = |(path, content): &(&String, &Content)| {
        let has_types =
            |source: Source| source.text().contains("node_types:") && !source.text().contains("node_templates:");
        path::is_yaml(path)
            && snapshot.sources().own().all(|document| document.path != **path)
            && content.decoded().is_ok_and(has_types)
    };
    let libraries = snapshot.store().contents.iter().filter(is_library);
    libraries.map(|(path, _)| path::relative(folder(&snapshot.config().main), path)).collect()
}

pub fn can_import_locations(topology: Topology<'_>) -> bool {
    let sources = &topology.graph.types.sources;
    sources.main().location_profile().is_some_and(|profile| sources.index(profile.file).is_none())
}

/// The operation that adds an import to the main file.
pub fn importing(topology: Topology<'_>, location: &str) -> Op {
    let main = topology.graph.types.sources.main();
    let count = main.root.as_ref().and_then(|root| root.get("imports")).map_or(0, |imports| imports.items().len());
    Op::set_text(Item::File, vec!["imports".into(), Step::Index(count)], location)
}

pub fn missing_imports(topology: Topology<'_>) -> Vec<String> {
    topology.graph.types.sources.missing.iter().map(|import| import.location.to_string()).collect()
}

pub fn add_import(topology: Topology<'_>, location: &str) -> Result<Edit, Refusal> {
    let main = topology.sources().main();
    Ok(operations::write(main, &[main.add_import(location)])?.into())
}
