//! `tosca/files`: which files a designer beside the text needs, so that an editor need not resolve imports itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use lsp_types::request::Request;
use lsp_types::{TextDocumentIdentifier, Uri};
use serde::{Deserialize, Serialize};
use tosca_analysis::files::artifact_path;
use tosca_core::Project;
use tosca_syntax::source::path;

use super::{Server, protocol};
use crate::root::{project_root, settings_of};

pub enum ProjectFiles {}

impl Request for ProjectFiles {
    type Params = Params;
    type Result = Option<NeededFiles>;
    const METHOD: &'static str = "tosca/files";
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    #[serde(default)]
    importers: bool,
}

#[derive(Serialize, Deserialize)]
pub struct NeededFiles {
    root: Uri,
    /// The file that it is read through: itself, or one that imports it.
    entry: Uri,
    /// The file whose topology is meant.
    topology: Uri,
    /// All that the analysis has read, and the settings.
    files: Vec<Uri>,
    /// The scripts and artifacts that those name.
    artifacts: Vec<Uri>,
    /// The project's other files that a rename may reach, if they were asked for.
    importers: Vec<Uri>,
    /// The texts of the fetched libraries, by the paths under which a designer finds them.
    fetched: BTreeMap<String, String>,
}

fn artifacts(project: &Project) -> BTreeSet<String> {
    let store = project.store();
    let mut found = BTreeSet::new();
    for document in project.snapshot().all_sources().flat_map(|sources| sources.own()) {
        let named = document.model.named_files().into_iter();
        found.extend(named.filter_map(|name| artifact_path(store, document, project.snapshot().entry(), name)));
        // Winery keeps a definition's artifacts in a folder beside it.
        if document.is_winerys() {
            found.extend(store.inside(&path::join(path::folder(&document.path), "files"), 3).iter().cloned());
        }
    }
    found
}

pub fn files(server: &Server, params: Params) -> Option<NeededFiles> {
    let file = protocol::path_of(&params.text_document.uri)?;
    let project = server.workspace.projects.get(&file)?;
    let entry = project.snapshot().entry();
    let spelt = |path: &Path| path::normalize(&path.to_string_lossy());
    let root = project_root(entry.as_ref());
    let settings = settings_of(entry.as_ref()).map(|path| spelt(&path));
    let own: BTreeSet<_> = project.paths().into_iter().chain(settings).collect();
    let mut reach = project.store().clone();
    if params.importers {
        reach.load_importers(entry);
    }
    let uri = |path: &str| server.protocol.uri(&server.workspace, path);
    let others = |paths: Vec<String>| {
        let on_disk = paths.iter().filter(|path| !own.contains(*path) && Path::new(path).is_absolute());
        on_disk.filter_map(|path| uri(path)).collect()
    };
    let text = |path: &String| Some((path.clone(), project.store().read_aside(path)?.text().to_owned()));
    Some(NeededFiles {
        root: uri(&spelt(&root))?,
        entry: uri(entry)?,
        topology: uri(project.main())?,
        files: own.iter().filter_map(|path| uri(path)).collect(),
        artifacts: others(artifacts(project).into_iter().collect()),
        importers: others(reach.paths()),
        fetched: project.store().supplied.keys().filter_map(text).collect(),
    })
}
