//! What a page that embeds the designer adds to a project: files, findings of its own, and a choice of types.

use std::collections::BTreeSet;
use std::mem::take;

use serde::{Deserialize, Serialize};

use super::{History, Project};
use crate::assist::Difference;
use crate::diagnostic::{Code, Diagnostic};
use crate::graph::Graph;
use crate::model::Import;
use crate::source::path::{self, folder, is_url, join};
use crate::source::{EditorPosition, Source, Span};
use crate::workspace::{Content, SUPPLIED, artifact_path};

/// An import that was not found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wanted {
    /// As it is written.
    pub location: String,
    /// The path of the file that has it.
    pub importer: String,
}

/// A finding of the host's. It is about a node, or else a line, or else the whole file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Remark {
    message: String,
    severity: Option<String>,
    node: Option<String>,
    file: Option<String>,
    line: Option<usize>,
}

impl Remark {
    /// `None` while there is no such node.
    pub(super) fn placed(&self, graph: &Graph) -> Option<Diagnostic> {
        let workspace = &graph.types.workspace;
        let document =
            workspace.own().find(|document| Some(&document.path) == self.file.as_ref()).unwrap_or(workspace.main());
        let lines = document.source.lines();
        let start = lines.editor_offset(EditorPosition { line: self.line.unwrap_or(1), unit: 0 });
        let span = match &self.node {
            Some(name) => graph.nodes[graph.find(name)?].template.name.span,
            None => Span::new(document.file, lines.end(start) - lines.line(start).trim_start().len()..lines.end(start)),
        };
        let code = if self.severity.as_deref() == Some("warning") { Code::HostWarning } else { Code::HostError };
        Some(Diagnostic::new(code, span, &self.message))
    }
}

#[doc(hidden)]
impl Project {
    /// The text of the file that the project was opened at, whichever topology is shown.
    pub fn entry_text(&self) -> String {
        self.source(&self.entry).map(|source| source.text().into()).unwrap_or_default()
    }

    /// A file's text when it was opened or last saved.
    pub fn original_text(&self, path: &str) -> Option<String> {
        Some(self.original.get(path)?.decoded().ok()?.text().into())
    }

    /// Brings back every file as it was opened, starts from `entry`, and forgets the history.
    /// False, and nothing changes, if `entry` was not among them.
    pub fn revert(&mut self, entry: &str) -> bool {
        if !self.original.contains_key(entry) {
            return false;
        }
        self.library.contents = self.original.clone();
        self.history = History::default();
        self.entry = entry.into();
        self.switch_main(entry);
        self.is_behind = true;
        self.settle();
        true
    }

    /// The files that a host needs beside the entry's text to have all the work, removed ones included.
    /// `None` if that text is all. `given_entry` is the entry that the host gave, if it gave these files.
    pub fn supplement(&self, given_entry: Option<&str>) -> Option<Vec<String>> {
        let is_news = |(_, how): &(String, Difference)| given_entry.is_some() || *how != Difference::Removed;
        let mut paths: BTreeSet<_> = self.changed_files().into_iter().filter(is_news).map(|(path, _)| path).collect();
        if given_entry.is_none() {
            // Only what the template uses: the folder that a user opens may hold anything.
            for document in self.analysis.workspace().own() {
                let named = document.model.named_files().into_iter();
                let artifacts = named.filter_map(|file| artifact_path(&self.library, document, &self.entry, file));
                let used = artifacts.chain([document.path.clone()]);
                paths.extend(used.filter(|path| self.library.contents.contains_key(path)));
            }
        }
        paths.remove(&self.entry);
        let has_other_entry = given_entry.is_some_and(|given| given != self.entry);
        (has_other_entry || !paths.is_empty()).then(|| paths.into_iter().collect())
    }

    pub fn wanted_imports(&self) -> Vec<Wanted> {
        let workspace = self.analysis.workspace();
        let wanted = |import: &Import| Wanted {
            location: import.location.to_string(),
            importer: workspace.document(import.location.span.file).path.clone(),
        };
        workspace.missing.iter().map(wanted).collect()
    }

    /// Takes in a missing import, outside the history, and returns its path. One that `is_own`
    /// joins the workspace as if it had been opened with it; any other is only read.
    pub fn supply(&mut self, Wanted { location, importer }: &Wanted, bytes: Vec<u8>, is_own: bool) -> String {
        let plain = path::without_query(location);
        let inside =
            path::normalize(&format!("/{}", plain.split_once("://").map_or(plain, |(_, rest)| rest).replace(':', "_")));
        let path = match (is_own, is_url(location)) {
            (true, true) => join(folder(&self.entry), &format!("imports{inside}")),
            (true, false) => join(folder(importer), plain.trim_start_matches('/')),
            (false, false) if importer.starts_with(SUPPLIED) && !plain.starts_with(['/', '.']) => {
                join(folder(importer), &inside[1..])
            }
            (false, _) => format!("{SUPPLIED}{inside}"),
        };
        let content = Content::Bytes(bytes.into());
        if is_own {
            self.original.insert(path.clone(), content.clone());
            self.library.contents.insert(path.clone(), content);
        } else {
            self.library.answers.insert((importer.clone(), location.clone()), path.clone());
            self.library.supplied.insert(path.clone(), content);
        }
        self.is_behind = true;
        path
    }

    /// Says why an import could not be fetched, or with `None` that it is simply not there.
    pub fn set_unfetched(&mut self, Wanted { location, importer }: Wanted, reason: Option<String>) {
        let key = (importer, location);
        self.is_behind |= self.library.unfetched.get(&key) != reason.as_ref();
        match reason {
            Some(reason) => self.library.unfetched.insert(key, reason),
            None => self.library.unfetched.remove(&key),
        };
        self.settle();
    }

    /// The location of each missing import that could not be fetched, and why.
    pub fn unfetched(&self) -> Vec<(String, String)> {
        let with_reason = |Wanted { location, importer }| {
            let reason = self.library.unfetched.get(&(importer, location.clone()))?;
            Some((location, reason.clone()))
        };
        self.wanted_imports().into_iter().filter_map(with_reason).collect()
    }

    /// Moves all files down as many folders as it takes for none to lie above the top, and then forgets the history.
    /// `folders` are those that hold the entry where it came from, the outermost first. Returns each old and new path.
    pub fn move_inside(&mut self, folders: &[String]) -> Vec<(String, String)> {
        let levels_above = |path: &String| path.split('/').take_while(|part| *part == "..").count();
        let above = self.library.contents.keys().map(levels_above).max().unwrap_or(0);
        if above == 0 {
            return Vec::new();
        }
        let outer = folders.iter().rev().skip(self.entry.matches('/').count());
        let names = outer.filter(|name| !name.is_empty()).map(|name| name.replace(['/', '\\', ':'], "_"));
        // A server takes a step above its root for no step, so there may be more levels than names.
        let mut names: Vec<_> = names.chain(std::iter::repeat("site".into())).take(above).collect();
        names.reverse();
        let top = names.join("/");
        let moved = |path: &str| if path.starts_with(SUPPLIED) { path.into() } else { join(&top, path) };
        let moves = self.paths().into_iter().map(|path| (path.clone(), moved(&path))).collect();

        let library = &mut self.library;
        library.contents = take(&mut library.contents).into_iter().map(|(path, file)| (moved(&path), file)).collect();
        library.unfetched = take(&mut library.unfetched)
            .into_iter()
            .map(|((path, import), why)| ((moved(&path), import), why))
            .collect();
        // A host is asked again for what it gave, since its answers go by the importer's path.
        library.answers.clear();
        self.original = take(&mut self.original).into_iter().map(|(path, file)| (moved(&path), file)).collect();
        self.other_drawings =
            take(&mut self.other_drawings).into_iter().map(|(path, drawing)| (moved(&path), drawing)).collect();
        self.entry = moved(&self.entry);
        self.main = moved(&self.main);
        self.history = History::default();
        self.is_behind = true;
        moves
    }

    /// Analyses what has been supplied. Types give cards other sizes, so an untouched drawing is laid out again.
    pub fn take_in_imports(&mut self) {
        self.settle();
        if self.revision == 0 && !self.drawing.get_mut().is_placed_by_hand {
            *self.drawing.get_mut() = super::Drawing::default();
            self.drawing.get_mut().follow(None, &self.drawn.graph);
        }
    }

    /// Files that any template can import by their paths, and none can change.
    pub fn set_libraries(&mut self, files: &[(String, Vec<u8>)]) {
        let library = |(name, bytes): &(String, Vec<u8>)| {
            (format!("{SUPPLIED}{}", path::normalize(&format!("/{name}"))), Content::Bytes(bytes[..].into()))
        };
        self.is_behind |= !(files.is_empty() && self.library.supplied.is_empty());
        self.library.supplied = files.iter().map(library).collect();
        self.library.answers.clear();
        self.settle();
    }

    /// The files at hand that define node types and are not imported, as the main file would name them.
    pub fn importable(&self) -> Vec<String> {
        let is_library = |(path, content): &(&String, &Content)| {
            let has_types =
                |source: Source| source.text().contains("node_types:") && !source.text().contains("node_templates:");
            path::is_yaml(path)
                && self.analysis.workspace().own().all(|document| document.path != **path)
                && content.decoded().is_ok_and(has_types)
        };
        let named = |path: &String| {
            path.strip_prefix(SUPPLIED)
                .map_or_else(|| path::relative(folder(&self.main), path), |rest| rest[1..].into())
        };
        self.library
            .supplied
            .iter()
            .chain(&self.library.contents)
            .filter(is_library)
            .map(|(path, _)| named(path))
            .collect()
    }

    pub fn set_remarks(&mut self, remarks: Vec<Remark>) {
        self.is_behind |= self.remarks != remarks;
        self.remarks = remarks;
        self.settle();
    }

    /// Limits the node types that are offered to those that match a pattern, in which `*` is any text.
    pub fn limit_palette(&mut self, patterns: Option<Vec<String>>) {
        self.palette = patterns;
    }
}
