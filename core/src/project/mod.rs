//! The one owner of what changes: the files, their configuration and their history.

mod embedding;
mod history;
mod opening;
mod stable;
mod text_input;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use tosca_analysis::csar::{Packing, manifest};
use tosca_analysis::diagnostic::Refusal;
use tosca_analysis::files::{Content, FileStore, SearchCache};
use tosca_analysis::orchestrator::Orchestrator;
use tosca_analysis::{Config, Snapshot, Topology, manifests};
use tosca_ide::Edit;
use tosca_ide::packaging::{self, Extent, Tree};
use tosca_syntax::source::Source;

pub use history::History;
pub use opening::{Opening, choose_main};
pub use view::{Pasting, ViewState};

/// A main file and the files that it can import.
pub struct Project {
    store: FileStore,
    config: Config,
    origin: Origin,
    history: History,
    view: ViewState,
    snapshot: Snapshot,
    /// The last snapshot in which the main file was YAML.
    drawn: Snapshot,
    /// The store or the configuration has changed since `snapshot`.
    is_behind: bool,
}

/// Where the files came from.
#[derive(Default)]
struct Origin {
    archive: Option<(String, Packing)>,
    is_signed: bool,
    /// They are an unpacked package on a disk, all of which has been read.
    is_read_whole: bool,
    /// The files as they were opened, once a save has replaced some.
    opened: Option<Arc<BTreeMap<String, Content>>>,
}

/// # For editors
impl Project {
    /// Takes over files that have been gathered already. They count as saved.
    pub fn new(mut store: FileStore, entry: &str) -> Self {
        let verified_manifests: Arc<[_]> = manifests::verified(&store).into();
        let is_signed = verified_manifests.iter().any(|listing| manifest::signature(&listing.source).is_some());
        let config = Config { verified_manifests, ..Config::starting_at(entry) };
        store.saved = Arc::new(store.contents.clone());
        let snapshot = Snapshot::new(&mut store, config.clone());
        // Now that they are decoded, a file that has not changed is known by its address.
        store.saved = Arc::new(store.contents.clone());
        Self {
            store,
            config,
            origin: Origin { is_signed, ..Origin::default() },
            history: History::default(),
            view: ViewState::of(&snapshot),
            drawn: snapshot.clone(),
            snapshot,
            is_behind: false,
        }
    }

    /// All that was known of the files when they were last [settled](Self::settle).
    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// The main topology. While its file is not YAML, it is the last one that was.
    pub fn topology(&self) -> Topology<'_> {
        self.drawn.main()
    }

    /// The main topology, if its spans fit the files as they are now.
    pub fn current(&self) -> Option<Topology<'_>> {
        (!self.is_behind && self.snapshot.is_yaml()).then(|| self.snapshot.main())
    }

    /// The files as they are now, with all that has been typed.
    pub fn store(&self) -> &FileStore {
        &self.store
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn view(&self) -> &ViewState {
        &self.view
    }

    /// The present text of any file that a diagnostic can name.
    pub fn source(&self, path: &str) -> Option<Source> {
        self.store.source(path).or_else(|| self.snapshot.source(path))
    }

    /// The path and packing of the archive that it was opened from.
    pub fn archive(&self) -> Option<(&str, Packing)> {
        self.origin.archive.as_ref().map(|(path, packing)| (path.as_str(), *packing))
    }

    /// Whether the package was opened with a signature. Any edit voids it.
    pub fn is_signed(&self) -> bool {
        self.origin.is_signed
    }

    /// The way in for edits. It asks a feature for one, applies that as one step of the history, and returns the
    /// paths of the files that changed.
    pub fn change(&mut self, feature: impl FnOnce(&Snapshot) -> Result<Edit, Refusal>) -> Result<Vec<String>, Refusal> {
        self.settle();
        let edit = feature(&self.snapshot)?.against(&self.store);
        edit.check()?;
        Ok(self.commit(edit))
    }

    /// The way in for what is no edit, and is not undone: the configuration, and files that come from elsewhere.
    pub fn update(&mut self, change: impl FnOnce(&mut FileStore, &mut Config)) {
        change(&mut self.store, &mut self.config);
        self.is_behind = true;
        self.settle();
    }

    /// `None` leaves the choice to `tosca.toml`.
    pub fn choose_orchestrator(&mut self, choice: Option<Option<Orchestrator>>) {
        self.config.orchestrator = choice;
        // No file has changed, so what searches have found still holds.
        self.settle();
        self.take_snapshot();
    }

    /// The same, by a name that was stored. One that only a later release knows is no choice.
    pub fn restore_orchestrator(&mut self, name: Option<&str>) {
        if let Some(choice) = name.and_then(|name| Orchestrator::choice_named(name).ok()) {
            self.choose_orchestrator(Some(choice));
        }
    }

    /// Says that these files have changed behind [`Files`](crate::Files), or have come or gone. The history is
    /// forgotten, since its steps are about the old texts.
    pub fn reload(&mut self, paths: &[String]) {
        self.history.clear();
        self.update(|store, _| {
            for path in paths {
                store.contents.remove(path);
                store.removed.swap_remove(path);
                Arc::make_mut(&mut store.saved).remove(path);
                _ = store.load(path);
            }
        });
    }

    /// The files as they were opened, whatever has been saved since.
    pub fn opened(&self) -> &BTreeMap<String, Content> {
        self.origin.opened.as_ref().unwrap_or(&self.store.saved)
    }

    /// Says that a file has just been saved with these bytes. `None` is no file.
    pub fn save(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        self.origin.opened.get_or_insert_with(|| self.store.saved.clone());
        self.mark_saved(path, bytes);
    }

    /// Says what a file held when it was last saved. `None` is no file.
    pub fn mark_saved(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        // Both versions must be read alike, to be compared.
        let encoding = self.store.contents.get(path).and_then(|content| match content {
            Content::Text(source) => Some(source.encoding()),
            _ => None,
        });
        let content = |bytes: Vec<u8>| {
            let source = encoding.and_then(|encoding| Source::decode_or(&bytes, Some(encoding)).ok());
            source.map_or_else(|| bytes.into(), Content::Text)
        };
        let saved = Arc::make_mut(&mut self.store.saved);
        match bytes {
            Some(bytes) => saved.insert(path.into(), content(bytes)),
            None => saved.remove(path),
        };
    }

    /// Reads all that belongs in the unpacked package around the entry, and holds it against its manifest.
    pub fn read_package(&mut self, tree: &dyn Tree, extent: &Extent) -> std::io::Result<()> {
        if !std::mem::replace(&mut self.origin.is_read_whole, true) {
            let contents = packaging::contents_on(&self.snapshot, tree, extent)?;
            packaging::load_members(&mut self.store, &contents)?;
            self.config.verified_manifests = manifests::verified(&self.store).into();
            // No file has changed, so what searches have found still holds.
            self.take_snapshot();
        }
        Ok(())
    }

    /// Brings the snapshot up to date with the files.
    pub fn settle(&mut self) {
        if std::mem::take(&mut self.is_behind) {
            self.store.search = SearchCache::default();
            self.take_snapshot();
        }
    }

    fn take_snapshot(&mut self) {
        self.snapshot = Snapshot::new(&mut self.store, self.config.clone());
        if self.snapshot.is_yaml() {
            self.view.follow(Some(&self.drawn), &self.snapshot);
            self.drawn = self.snapshot.clone();
        }
    }

    /// Each topology keeps its own positions.
    fn switch_main(&mut self, path: &str) {
        if path != self.config.main {
            let old = std::mem::replace(&mut self.config.main, path.into());
            self.store.search = SearchCache::default();
            self.snapshot = Snapshot::new(&mut self.store, self.config.clone());
            self.drawn = self.snapshot.clone();
            self.view.switch(old, &self.snapshot);
        }
    }
}
