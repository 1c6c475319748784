//! The files that the editor has open, and a project for each that is TOSCA.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::SystemTime;

use lsp_types::Uri;
use tosca_analysis::diagnostic::Code;
use tosca_analysis::dialect::is_meant_as_tosca;
use tosca_analysis::files::SETTINGS;
use tosca_core::{Files, Project};
use tosca_ide::flavours::flavours;
use tosca_syntax::source::path;

use crate::disk::{Disk, Opener};
use crate::root::{project_root, settings_of};
use crate::unwanted::Exclusions;

/// Files that are tried as the one that imports a library.
const MOST_IMPORTERS: usize = 8;

/// The disk, under the texts that have not been saved.
#[derive(Clone, Default)]
pub struct EditorFiles(Arc<RwLock<HashMap<String, String>>>);

impl EditorFiles {
    pub fn unsaved(&self, path: &str) -> Option<String> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).get(path).cloned()
    }

    fn put(&self, path: &str, text: Option<String>) {
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        _ = match text {
            Some(text) => all.insert(path.into(), text),
            None => all.remove(path),
        };
    }
}

impl Files for EditorFiles {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        self.unsaved(path).map_or_else(|| Disk.read(path), |text| Ok(text.into()))
    }

    fn exists(&self, path: &str) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).contains_key(path) || Disk.exists(path)
    }

    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        Disk.list(folder, depth)
    }
}

/// When a file was last written, and its size.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &str) -> Stamp {
    std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

/// Every path is absolute.
pub struct EditorWorkspace {
    opener: Opener,
    pub texts: EditorFiles,
    /// The editor's own spelling of each open file, and its version.
    pub open: BTreeMap<String, (Uri, i32)>,
    /// By the open file that each is for.
    pub projects: BTreeMap<String, Project>,
    /// It grows whenever a project may have changed.
    pub revision: u64,
    changed: BTreeSet<String>,
    stamps: BTreeMap<String, Stamp>,
}

impl EditorWorkspace {
    pub fn new(opener: Opener) -> Self {
        let (texts, open, projects, revision, changed, stamps) = Default::default();
        Self { opener, texts, open, projects, revision, changed, stamps }
    }

    pub fn set(&mut self, path: String, uri: Uri, version: i32, text: String) {
        self.texts.put(&path, Some(text));
        self.open.insert(path.clone(), (uri, version));
        self.changed.insert(path);
    }

    pub fn close(&mut self, path: &str) {
        self.texts.put(path, None);
        self.open.remove(path);
        self.projects.remove(path);
        self.changed.insert(path.into());
    }

    /// These have come, gone or changed on the disk.
    pub fn hear_of(&mut self, mut paths: impl Iterator<Item = String>) {
        if paths.any(|path| !self.open.contains_key(&path)) {
            self.open_anew();
        }
    }

    /// For when a project's top, its settings or its importer may be others.
    fn open_anew(&mut self) {
        self.projects.clear();
        self.changed.extend(self.open.keys().cloned());
    }

    /// The project of this file, or else one that imports it.
    pub fn project_of(&self, path: &str) -> Option<&Project> {
        self.projects
            .get(path)
            .or_else(|| self.projects.values().find(|project| project.store().contents.contains_key(path)))
    }

    /// Brings the projects up to date with the editor and the disk.
    pub fn catch_up(&mut self) {
        let is_stale = |(path, old): &(&String, &Stamp)| stamp(path) != **old;
        let stale: Vec<_> = self.stamps.iter().filter(is_stale).map(|(path, _)| path.clone()).collect();
        if stale.iter().any(|path| path.ends_with(".toml")) {
            self.open_anew();
        }
        self.changed.extend(stale);
        let changed = std::mem::take(&mut self.changed);
        if changed.is_empty() {
            return;
        }
        self.revision += 1;
        for project in self.projects.values_mut() {
            let own: Vec<_> =
                changed.iter().filter(|path| project.store().contents.contains_key(*path)).cloned().collect();
            // A file that has just been opened may be an import that was missing.
            let lacks_import = || project.snapshot().all_sources().any(|sources| !sources.diagnostics.is_empty());
            if !own.is_empty() || lacks_import() {
                project.reload(&own);
            }
        }
        for path in changed.iter().filter(|path| self.open.contains_key(*path)) {
            let is_tosca = self.texts.unsaved(path).is_some_and(|text| is_meant_as_tosca(text.as_bytes()));
            if !is_tosca || Exclusions::default().take(path.as_ref()) {
                self.projects.remove(path);
            } else if !self.projects.contains_key(path) {
                let project = self.in_context(path);
                self.projects.extend(project.map(|project| (path.clone(), project)));
            }
        }
        let settings = self
            .open
            .keys()
            .map(|path| settings_of(path.as_ref()).unwrap_or_else(|| project_root(path.as_ref()).join(SETTINGS)));
        let used =
            self.projects.values().flat_map(Project::paths).chain(settings.map(|path| path.to_string_lossy().into()));
        self.stamps =
            used.filter(|path| !self.open.contains_key(path)).map(|path| (path.clone(), stamp(&path))).collect();
    }

    /// A library or a flavour may lean on the imports of the file that imports it, and is then read through that.
    fn in_context(&self, file: &str) -> Option<Project> {
        let open = |path: &str| self.opener.open_on(self.texts.clone(), Path::new(path)).ok();
        let faults = |project: &Project| {
            let unknown = [Code::UnknownType, Code::UnknownTarget, Code::UnknownInput].map(Code::as_str);
            project
                .diagnostics()
                .iter()
                .filter(|found| found.place.file == file && unknown.contains(&found.code))
                .count()
        };
        let alone = open(file)?;
        let own_faults = faults(&alone);
        if own_faults == 0 || !alone.snapshot().is_yaml() {
            return Some(alone);
        }
        let names_it = |other: &&String| {
            let source = (path::is_yaml(other) && *other != file).then(|| alone.store().read_aside(other)).flatten();
            source.is_some_and(|source| source.text().contains(path::file_name(file)))
        };
        let through = |other: &String| {
            let mut project = open(other).filter(|project| project.store().contents.contains_key(file))?;
            if flavours(project.snapshot()).iter().any(|flavour| flavour.path == file) {
                project.show_topology(file).ok()?;
            }
            (faults(&project) < own_faults).then_some(project)
        };
        let others = Disk.list(&project_root(file.as_ref()).to_string_lossy(), 8);
        let better = others.iter().filter(names_it).take(MOST_IMPORTERS).find_map(through);
        better.or(Some(alone))
    }
}
