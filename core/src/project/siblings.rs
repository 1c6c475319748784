//! A rename reaches the templates that share files with the open one, and must leave those that were clean so.

use super::Project;
use crate::check::check;
use crate::diagnostic::{Cause, Class, Code, Refusal};
use crate::edit::Op;
use crate::graph::Graph;
use crate::source::path;
use crate::types::Types;
use crate::workspace::{Library, SearchCache, Workspace};

impl Project {
    /// Says where the project that lies on a disk has its top. Renames reach every file below it.
    #[doc(hidden)]
    pub fn set_root(&mut self, folder: &str) {
        self.library.root = Some(path::normalize(folder));
    }

    /// The files that have been read, without those of a host page or under an import path.
    #[doc(hidden)]
    pub fn own_paths(&self) -> Vec<String> {
        self.paths().into_iter().filter(|path| !self.library.is_foreign(path, &self.entry)).collect()
    }

    /// Runs `perform`, and refuses if `op` is a rename that breaks a template which nobody is looking at. That happens
    /// when the template has the new name already, or defines its own thing by the old name, which a shared file uses.
    pub(super) fn sparing_siblings(
        &mut self,
        op: &Op,
        perform: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if !op.renames() {
            return perform(self);
        }
        self.library.load_importers(&self.entry);
        let mut before = self.library.contents.clone();
        perform(self)?;
        self.library.search = SearchCache::default();
        let is_changed = |library: &Library, path: &String| {
            before.get(path).zip(library.contents.get(path)).is_none_or(|(old, new)| !old.is_saved_as(new))
        };
        let changed: Vec<_> = self.paths().into_iter().filter(|path| is_changed(&self.library, path)).collect();
        let siblings = self.paths().into_iter().filter(|path| path::is_yaml(path) && *path != self.main);
        for sibling in siblings.collect::<Vec<_>>() {
            let workspace = Workspace::load(&mut self.library, &sibling, &sibling);
            let is_touched = workspace.own().any(|document| changed.contains(&document.path));
            let is_template = workspace.main().model.topology.is_some();
            if !is_template || !before.contains_key(&sibling) || (!is_touched && workspace.missing.is_empty()) {
                continue;
            }
            let Some(error) = first_error(workspace, &self.library) else { continue };
            std::mem::swap(&mut before, &mut self.library.contents);
            let search = std::mem::take(&mut self.library.search);
            let old_error = first_error(Workspace::load(&mut self.library, &sibling, &sibling), &self.library);
            self.library.search = search;
            std::mem::swap(&mut before, &mut self.library.contents);
            if old_error.is_none() {
                return Err(Cause::UnsafeEdit.because(format!("this would break `{sibling}`: {error}")));
            }
        }
        Ok(())
    }
}

fn first_error(workspace: Workspace, library: &Library) -> Option<String> {
    let graph = Graph::new(Types::new(workspace));
    // A type that is defined twice is only a warning, but the template's nodes would now be of the other one.
    let breaks = |code: Code| code.class() == Class::Error || code == Code::RedefinedType;
    let error = check(&graph, library, None).into_iter().find(|found| breaks(found.code))?;
    Some(format!("{}, on {}", error.message, graph.types.workspace.document(error.span.file).place(error.span)))
}
