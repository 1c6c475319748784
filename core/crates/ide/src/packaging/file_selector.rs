//! Goes through a tree, and takes or leaves each file by the rules that `contents` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use tosca_analysis::Snapshot;
use tosca_analysis::csar::ignored::{IgnoreRules, is_earlier_export};
use tosca_analysis::csar::listing::Listings;
use tosca_analysis::csar::meta;
use tosca_analysis::dialect::Document;
use tosca_analysis::files::{CACHED, SUPPLIED, artifact_path};
use tosca_analysis::model::Name;
use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::sorted;
use tosca_syntax::source::path::{self, folder, join, lies_in};
use tosca_syntax::source::{FileId, limits};

use super::contents::PackageFile;
use super::large_files::absent_paths;
use super::{Contents, Extent, FileKind, LeftOut, Tree, Why};

/// An archive cannot hold more, and each may be in a folder of its own.
const MOST_WALKED: usize = 2 * limits::ARCHIVE_ENTRIES;

/// Who asks for a file.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Listing,
    Template,
}

/// A path that is called `whole` or a `place` is the tree's, and any other is the project's.
pub(super) struct FileSelector<'a> {
    snapshot: &'a Snapshot,
    tree: &'a dyn Tree,
    extent: &'a Extent,
    ignore_rules: IgnoreRules<'a>,
    /// The project's own spelling for each file that it has read.
    spellings: HashMap<String, &'a str>,
    /// The files under an import path that are also named by their way from the entry.
    named_in_place: HashSet<String>,
    /// Each file that is packed, by its place.
    taken: BTreeMap<String, String>,
    /// The files and folders that have been asked for.
    claimed: BTreeSet<String>,
    left_out: BTreeMap<String, LeftOut>,
    from_outside: Vec<String>,
}

impl<'a> FileSelector<'a> {
    pub fn new(snapshot: &'a Snapshot, tree: &'a dyn Tree, extent: &'a Extent) -> Self {
        let read = snapshot.store().contents.keys().filter(|_| snapshot.store().lives_outside);
        Self {
            snapshot,
            tree,
            extent,
            ignore_rules: IgnoreRules::new(&tree.whole(snapshot.entry()), move |folder| tree.ignore_file(folder)),
            spellings: read.map(|path| (tree.whole(path), path.as_str())).collect(),
            named_in_place: HashSet::default(),
            taken: BTreeMap::new(),
            claimed: BTreeSet::new(),
            left_out: BTreeMap::new(),
            from_outside: Vec::new(),
        }
    }

    fn library_root(&self, path: &str) -> Option<&'a str> {
        self.snapshot.store().library_root(path, self.snapshot.entry())
    }

    fn known(&self, whole: &str) -> String {
        self.spellings.get(whole).map_or_else(|| self.tree.known(whole), |path| (*path).into())
    }

    /// Where a file goes. What comes from an import path goes beside the entry, where its import will find it.
    fn place(&self, path: &str) -> String {
        let whole = self.tree.whole(path);
        let can_stay =
            self.named_in_place.contains(path) && (!self.extent.is_whole || lies_in(&whole, &self.extent.top));
        match self.library_root(path).filter(|_| !can_stay) {
            Some(root) => join(folder(&self.tree.whole(self.snapshot.entry())), &path[root.len() + 1..]),
            None => whole,
        }
    }

    pub fn take(&mut self, path: &str) -> io::Result<()> {
        self.take_at(self.place(path), path)
    }

    fn take_at(&mut self, place: String, path: &str) -> io::Result<()> {
        let other = self.taken.entry(place).or_insert_with(|| path.into());
        if other != path && self.tree.real(&self.tree.whole(other)) != self.tree.real(&self.tree.whole(path)) {
            return Err(io::Error::other(format!("`{other}` and `{path}` would have the same name in the package")));
        }
        Ok(())
    }

    fn leave(&mut self, path: &str, why: Why, is_needed: bool) {
        if is_needed || !self.left_out.contains_key(path) {
            self.left_out.insert(path.into(), LeftOut { path: path.into(), why, is_needed });
        }
    }

    fn leave_found(&mut self, whole: &str, why: Why, is_needed: bool) {
        let end = if self.tree.shape(whole) == Some(FileKind::Folder) { "/" } else { "" };
        self.leave(&(self.known(whole) + end), why, is_needed);
    }

    /// The path inside `home` that `whole` leads to, unless it or a link on its way leads out.
    fn followed(&self, whole: &str, home: &str) -> Option<String> {
        let real = self.tree.real(whole);
        let real_home = self.tree.real(home);
        (lies_in(whole, home) && lies_in(&real, &real_home)).then(|| join(home, &path::relative(&real_home, &real)))
    }

    /// Takes a file or a folder that is asked for, and says whether it did. Besides the project and the import paths,
    /// it may lie in `other_home`.
    fn claim(&mut self, path: &str, claim: Claim, other_home: Option<&str>) -> io::Result<bool> {
        let whole = self.tree.whole(path);
        let place = self.place(path);
        if self.taken.contains_key(&place) {
            return self.take(path).map(|()| true);
        }
        if !self.claimed.insert(whole.clone()) {
            return Ok(false);
        }
        let is_folder = self.tree.shape(&whole) == Some(FileKind::Folder);
        let store = self.snapshot.store();
        let given = store.given_import_paths().iter().map(|root| self.tree.whole(root));
        // An import path of the settings may be a link, so it is held to the folder of the settings.
        let (set, settings_folder) = store.settings_import_paths();
        let is_set = set.iter().any(|root| lies_in(&whole, &self.tree.whole(root)));
        let others = is_set.then(|| self.tree.whole(settings_folder)).into_iter().chain(other_home.map(String::from));
        let mut homes = [self.extent.top.clone()].into_iter().chain(given).chain(others);
        let found = homes.find_map(|home| Some((self.followed(&whole, &home)?, home)));
        let Some((real, home)) = found.filter(|_| !self.extent.is_whole || lies_in(&place, &self.extent.top)) else {
            self.leave_found(&whole, Why::Outside, true);
            return Ok(false);
        };
        let is_given =
            self.library_root(path).is_some_and(|root| store.given_import_paths().iter().any(|given| given == root));
        let asks_git = claim == Claim::Template && !self.extent.takes_ignored && !is_given;
        if asks_git && [&whole, &real].iter().any(|path| self.ignore_rules.ignores(path, is_folder, &home)) {
            self.leave_found(&whole, Why::Ignored, true);
            return Ok(false);
        }
        if !is_folder {
            return self.take(path).map(|()| true);
        }
        for (inner, why) in self.walk(&whole, &home)? {
            match why {
                Some(why) => self.leave_found(&inner, why, false),
                None => self.take_at(join(&place, &path::relative(&whole, &inner)), &self.known(&inner))?,
            }
        }
        Ok(true)
    }

    /// `TOSCA.meta`, the manifest, and what they list.
    pub fn take_listed(&mut self) -> io::Result<()> {
        let read = |whole: &str| {
            self.followed(whole, &self.extent.top)?;
            self.snapshot.store().read_aside(&self.known(whole))
        };
        let listings = Listings::around(&self.tree.whole(self.snapshot.entry()), read);
        for listing in listings.both() {
            self.take(&self.known(&listing.path))?;
            for mention in meta::mentions(listing.source.text()) {
                match listings.meanings(listing, &mention).iter().find(|whole| self.tree.shape(whole).is_some()) {
                    Some(whole) => _ = self.claim(&self.known(whole), Claim::Listing, None)?,
                    None => self.leave_missing(&mention.path),
                }
            }
        }
        Ok(())
    }

    /// What an archive never held is not left out of it. Its diagnostics tell of that.
    fn leave_missing(&mut self, written: &str) {
        if self.snapshot.store().archive.is_empty() {
            self.leave(written, Why::NotFound, true);
        }
    }

    /// The entry's imports, and the files that they and the entry name.
    pub fn take_templates(&mut self) -> io::Result<()> {
        let sources = self.snapshot.sources();
        for document in sources.own() {
            if self.library_root(&document.path).is_none() || self.named_in_place.contains(&document.path) {
                let names = document.model.imports.iter().map(|import| &import.location);
                let names = names.chain(document.model.named_files());
                self.named_in_place.extend(names.map(|name| join(folder(&document.path), name)));
            }
        }
        let on_machine: HashSet<_> = sources
            .own()
            .flat_map(|document| &document.model.imports)
            .map(|import| import.location.trim_start_matches("file:"))
            .filter(|location| location.starts_with('/'))
            .map(path::normalize)
            .collect();
        for document in sources.own().filter(|document| !document.path.starts_with(CACHED)) {
            if let Some(name) = document.path.strip_prefix(SUPPLIED) {
                self.leave(name.trim_start_matches('/'), Why::FromHost, true);
                continue;
            }
            let model = &document.model;
            let is_tosca = !model.types.is_empty() || !model.imports.is_empty() || model.topology.is_some();
            let whole = self.tree.whole(&document.path);
            let comes_along = self.extent.is_guessed
                && is_tosca
                && document.path != self.snapshot.entry()
                && self.snapshot.store().import_root(&document.path).is_none()
                && !on_machine.contains(&document.path)
                && self.followed(&whole, &self.extent.top).is_none();
            if comes_along {
                self.take(&document.path)?;
                self.from_outside.push(document.path.clone());
            }
            if self.claim(&document.path, Claim::Template, None)? {
                self.take_named_by(document, comes_along.then(|| folder(&whole)))?;
            }
        }
        for import in sources.missing.iter().chain(&sources.stood_in).filter(|import| import.is_by_path()) {
            match self.find(sources.document(import.location.span.file), &import.location) {
                Some(path) => _ = self.claim(&path, Claim::Template, None)?,
                None => self.leave_missing(&import.location),
            }
        }
        Ok(())
    }

    fn take_named_by(&mut self, document: &Document, other_home: Option<&str>) -> io::Result<()> {
        let scripts: HashSet<_> = document.model.scripts.iter().map(|script| script.span).collect();
        // A plugin's task is written `plugin.module.function`.
        let is_task =
            |name: &Name| scripts.contains(&name.span) && !name.contains('/') && name.matches('.').count() > 1;
        for name in document.model.named_files() {
            match self.find(document, name) {
                Some(path) if path.starts_with(SUPPLIED) => self.leave(name, Why::FromHost, true),
                Some(path) => _ = self.claim(&path, Claim::Template, other_home)?,
                None if path::looks_like_file(name) && !is_task(name) => self.leave_missing(name),
                None => {}
            }
        }
        Ok(())
    }

    /// The file or the folder that a template means.
    fn find(&self, document: &Document, written: &str) -> Option<String> {
        let entry = self.snapshot.entry();
        let inner = written.trim_start_matches('/');
        let beside = [&*document.path, entry].map(|path| folder(&self.tree.whole(path)).to_owned());
        let bases = beside.into_iter().chain(self.extent.is_whole.then(|| self.extent.top.clone()));
        let mut places = bases.filter(|_| !inner.is_empty()).map(|base| join(&base, inner));
        artifact_path(self.snapshot.store(), document, entry, written)
            .or_else(|| places.find(|whole| self.tree.shape(whole).is_some()).map(|whole| self.known(&whole)))
    }

    /// The files of the top folder that nothing has asked for.
    pub fn take_the_rest(&mut self) -> io::Result<()> {
        let top = &self.extent.top;
        let mut found = self.walk(top, top)?;
        if found.iter().any(|(_, why)| *why == Some(Why::Hidden) || *why == Some(Why::Ignored)) {
            let others = found.iter().filter(|(_, why)| why.is_none()).map(|(whole, _)| self.known(whole));
            let paths: Vec<_> = others.chain(self.taken.values().cloned()).collect();
            for document in paths.iter().filter_map(|path| other_template(self.snapshot, path)) {
                let imports = document.model.imports.iter().filter(|import| import.is_by_path());
                for name in imports.map(|import| &import.location).chain(document.model.named_files()) {
                    if let Some(path) = self.find(&document, name).filter(|path| !path.starts_with(SUPPLIED)) {
                        self.claim(&path, Claim::Template, None)?;
                    }
                }
            }
            found = self.walk(top, top)?;
        }
        for (whole, why) in found {
            match why {
                Some(why) => self.leave_found(&whole, why, false),
                None => self.take_at(whole.clone(), &self.known(&whole))?,
            }
        }
        Ok(())
    }

    /// The files in a folder that are not yet judged, each with what keeps it out. A folder that is kept out whole
    /// stands for its files.
    fn walk(&self, base: &str, home: &str) -> io::Result<Vec<(String, Option<Why>)>> {
        let mut found = Vec::new();
        // Each folder comes with the real paths of those around it, since a link can lead back to one of them.
        let mut folders = vec![(base.to_owned(), vec![self.tree.real(base)])];
        let mut count = 0;
        while let Some((outer, around)) = folders.pop() {
            for name in self.tree.names_in(&outer)? {
                let whole = format!("{}/{name}", outer.trim_end_matches('/'));
                let shape = self.tree.shape(&whole).filter(|_| !name.contains('\\'));
                let is_folder = shape == Some(FileKind::Folder);
                let is_judged = self.left_out.contains_key(&(self.known(&whole) + if is_folder { "/" } else { "" }));
                if is_judged || self.taken.contains_key(&whole) {
                    continue;
                }
                count += 1;
                if count > MOST_WALKED {
                    let folder = self.known(base);
                    return Err(io::Error::other(format!(
                        "`{folder}` holds more than {MOST_WALKED} files and folders"
                    )));
                }
                let real = self.tree.real(&whole);
                let why = self.obstacle(&whole, is_folder, base, home);
                if shape.is_none() || around.contains(&real) {
                    found.push((whole, why.or(Some(Why::NotAFile))));
                } else if is_folder && (why.is_none() || self.holds_taken(&whole)) {
                    folders.push((whole, [&around[..], &[real]].concat()));
                } else {
                    found.push((whole, why));
                }
            }
        }
        Ok(found)
    }

    fn holds_taken(&self, folder: &str) -> bool {
        self.taken.range(format!("{folder}/")..).next().is_some_and(|(place, _)| lies_in(place, folder))
    }

    /// What keeps out a file or a folder that was come upon in `base`. A link is judged by its target too.
    fn obstacle(&self, whole: &str, is_folder: bool, base: &str, home: &str) -> Option<Why> {
        let Some(real) = self.followed(whole, home) else { return Some(Why::Outside) };
        let ways = [(whole, base), (&real, if lies_in(&real, base) { base } else { home })];
        let is_output = self.extent.output.as_ref().is_some_and(|output| *output == self.tree.real(whole));
        if ways.iter().any(|(path, base)| self.ignore_rules.hides(path, base)) {
            Some(Why::Hidden)
        } else if ways.iter().any(|(path, base)| self.ignore_rules.ignores(path, is_folder, base)) {
            Some(Why::Ignored)
        } else if is_output || (!is_folder && is_earlier_export(&path::relative(&self.extent.top, whole))) {
            Some(Why::EarlierExport)
        } else {
            None
        }
    }

    pub fn finish(mut self) -> Contents {
        let first = self.taken.keys().next().map_or("", String::as_str);
        let lowest = path::common_folder(first, self.taken.keys()).to_owned();
        let top = if self.extent.is_whole { &self.extent.top } else { &lowest };
        let absent = absent_paths(self.snapshot.store());
        let mut files = BTreeMap::new();
        for (place, path) in std::mem::take(&mut self.taken) {
            // It may have been come upon as hidden before a template asked for it.
            self.left_out.remove(&path);
            if absent.contains(&path) {
                self.leave(&path, Why::NotStored, true);
                continue;
            }
            let is_program = self.tree.shape(&self.tree.whole(&path)) == Some(FileKind::Program);
            files.insert(path::relative(top, &place), PackageFile { path, is_program });
        }
        let mut left_out: Vec<_> = self.left_out.into_values().collect();
        sorted::sort_by_key(&mut left_out, |left| !left.is_needed);
        Contents { files, left_out, from_outside: self.from_outside }
    }
}

/// A TOSCA file that the entry does not import.
fn other_template(snapshot: &Snapshot, path: &str) -> Option<Document> {
    let is_other = path::is_yaml(path) && snapshot.sources().own().all(|document| document.path != path);
    let source = is_other.then(|| snapshot.store().read_aside(path))??;
    source.text().contains("tosca_definitions_version").then(|| Document::read(FileId(0), path, source, None))
}
