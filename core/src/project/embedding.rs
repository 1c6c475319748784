//! What a page that embeds the designer does to a project: it supplies imports, and takes back the user's edits.

use std::mem::take;
use std::sync::Arc;

use tosca_analysis::files::{COPIES, Content, SUPPLIED, Url};
use tosca_ide::imports::ImportRequest;
use tosca_syntax::source::path::{self, folder, is_url, join};

use super::Project;

impl Project {
    /// Brings back every file as it was opened, starts from `entry`, and forgets the history.
    /// False, and nothing changes, if `entry` was not among them.
    pub fn revert(&mut self, entry: &str) -> bool {
        if !self.store.saved.contains_key(entry) {
            return false;
        }
        self.store.contents = self.store.saved.as_ref().clone();
        self.history.clear();
        self.config.entry = entry.into();
        self.switch_main(entry);
        self.is_behind = true;
        self.settle();
        true
    }

    /// Takes in files that have changed elsewhere, as they are saved there. `None` removes one, unless it is the entry.
    /// If any differs, the history is forgotten, since its steps are about the old texts. Returns whether one did.
    pub fn replace_files(&mut self, files: impl IntoIterator<Item = (String, Option<Vec<u8>>)>) -> bool {
        let mut differs = false;
        for (path, bytes) in files {
            let path = path::normalize(&path);
            if bytes.is_none() && path == self.config.entry {
                continue;
            }
            if self.store.bytes(&path) != bytes {
                differs = true;
                self.store.put(&path, bytes.clone().map(Content::from));
            }
            self.mark_saved(&path, bytes);
        }
        if differs {
            self.history.clear();
            if self.store.held(&self.config.main).is_none() {
                self.switch_main(&self.config.entry.clone());
            }
            self.is_behind = true;
            self.settle();
        }
        differs
    }

    /// Takes in a missing import, outside the history, and returns its path. Nothing shows until
    /// [`take_in_imports`](Self::take_in_imports). One that `is_own`
    /// joins the workspace as if it had been opened with it; any other is only read.
    pub fn supply(
        &mut self,
        ImportRequest { location, importer, repository, url }: &ImportRequest,
        bytes: Vec<u8>,
        is_own: bool,
    ) -> String {
        let plain = path::without_query(location);
        let inside =
            path::normalize(&format!("/{}", plain.split_once("://").map_or(plain, |(_, rest)| rest).replace(':', "_")));
        let sources = self.snapshot.sources();
        let is_of_copy = sources.own().any(|from| from.path == *importer && sources.origins.contains_key(&from.file));
        let is_elsewhere = is_of_copy || repository.is_some() || location.contains([':', '<']);
        let url = url.as_deref().and_then(Url::parse).filter(|_| is_elsewhere).or_else(|| Url::parse(location));
        let path = match (is_own, is_url(location)) {
            (true, _) if let Some(url) = url => join(folder(&self.config.entry), &join(COPIES, &url.place())),
            (true, _) => join(folder(importer), plain.trim_start_matches('/')),
            (false, false) if importer.starts_with(SUPPLIED) && !plain.starts_with(['/', '.']) => {
                join(folder(importer), &inside[1..])
            }
            (false, _) => format!("{SUPPLIED}{inside}"),
        };
        let content = Content::Bytes(bytes.into());
        if is_own {
            Arc::make_mut(&mut self.store.saved).insert(path.clone(), content.clone());
            self.store.contents.insert(path.clone(), content);
        } else {
            self.store.answers.insert((importer.clone(), location.clone()), path.clone());
            self.store.supplied.insert(path.clone(), content);
        }
        self.is_behind = true;
        path
    }

    /// Analyses what has been supplied. Types give cards other sizes, so an untouched topology is laid out again.
    pub fn take_in_imports(&mut self) {
        self.settle();
        if self.history.revision() == 0 && !self.view.is_placed_by_hand() {
            self.view.lay_out_afresh(&self.drawn);
        }
    }

    /// Moves all files down as many folders as it takes for none to lie above the top, and then forgets the history.
    /// `folders` are those that hold the entry where it came from, the outermost first. Returns each old and new path.
    pub fn move_inside(&mut self, folders: &[String]) -> Vec<(String, String)> {
        let levels_above = |path: &String| path.split('/').take_while(|part| *part == "..").count();
        let above = self.store.contents.keys().map(levels_above).max().unwrap_or(0);
        if above == 0 {
            return Vec::new();
        }
        let outer = folders.iter().rev().skip(self.config.entry.matches('/').count());
        let names = outer.filter(|name| !name.is_empty()).map(|name| name.replace(['/', '\\', ':'], "_"));
        // A server takes a step above its root for no step, so there may be more levels than names.
        let mut names: Vec<_> = names.chain(std::iter::repeat("site".into())).take(above).collect();
        names.reverse();
        let top = names.join("/");
        let moved = |path: &str| if path.starts_with(SUPPLIED) { path.into() } else { join(&top, path) };
        let moves: Vec<_> = self.paths().into_iter().map(|path| (path.clone(), moved(&path))).collect();

        let store = &mut self.store;
        for files in [&mut store.contents, Arc::make_mut(&mut store.saved)] {
            *files = take(files).into_iter().map(|(path, file)| (moved(&path), file)).collect();
        }
        let unfetched = take(&mut store.unfetched).into_iter();
        store.unfetched = unfetched.map(|((path, import), why)| ((moved(&path), import), why)).collect();
        // A host is asked again for what it gave, since its answers go by the importer's path.
        store.answers.clear();
        moves.iter().for_each(|(from, to)| self.view.follow_file(from, to));
        self.config.entry = moved(&self.config.entry);
        self.config.main = moved(&self.config.main);
        self.history.clear();
        self.is_behind = true;
        moves
    }
}
