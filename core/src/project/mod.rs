//! A template's files, with their history and all that is derived from them.
//!
//! It is all that the command line and the page call, so they cannot disagree. Every change is a
//! [`Step`], which undoes as one; a change that is refused leaves nothing behind.

mod analysis;
mod bulky;
mod clipboard;
mod comparing;
mod contents;
mod converting;
mod drawing;
mod encodings;
mod files;
mod filing;
mod fix_batch;
mod fixing;
mod history;
mod hosting;
mod lenses;
mod opening;
mod package;
mod packing;
mod page;
mod reports;
mod secrets;
mod selection;
mod sharing;
mod siblings;
mod topologies;
mod tree;
mod typing;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use bulky::{Fingerprint, Recovery};
pub use clipboard::{Pasted, Pasting};
pub use comparing::{Comparison, DiffLine};
pub use contents::{Contents, LeftOut, Why};
pub use encodings::Encodings;
pub use hosting::{Remark, Wanted};
pub use lenses::{Covering, Lens, Mark, Overlay, Tone};
pub use opening::{Opening, choose_main};
pub use reports::Picture;
pub use selection::Selection;
pub use topologies::Flavour;
pub use tree::{Found, Scope, Tree};

use crate::check::check;
use crate::csar::Packing;
use crate::diagnostic::{Cause, Class, Diagnostic, Refusal};
use crate::dialect::Document;
use crate::edit::{self, Op, Texts};
use crate::graph::Graph;
use crate::layout::Point;
use crate::model::{Item, Part};
use crate::workspace::{Content, Library, SUPPLIED, SearchCache};
use analysis::{Analysis, spare_files};
use drawing::Drawing;
use history::{History, Step};

/// A main file and the files that it can import.
pub struct Project {
    library: Library,
    /// The files as they were opened, or last saved.
    original: BTreeMap<String, Content>,
    main: String,
    /// The file that it was opened at, which imports `main` or is `main`.
    entry: String,
    package: package::Package,
    /// The archive that it was opened from.
    archive: Option<(String, Packing)>,
    /// Values for the topology's inputs.
    inputs: Option<Document>,
    remarks: Vec<Remark>,
    /// Patterns for the node types that are offered; `None` offers all.
    palette: Option<Vec<String>>,
    analysis: Arc<Analysis>,
    /// The last analysis in which the main file was YAML.
    drawn: Arc<Analysis>,
    /// Text has changed since `analysis`.
    is_behind: bool,
    drawing: RefCell<Drawing>,
    /// Those of the topologies that have been shown before.
    other_drawings: topologies::Drawings,
    selection: Selection,
    /// The nodes that have been cut and not yet pasted.
    cut: Option<Arc<clipboard::Cut>>,
    history: History,
    revision: u64,
}

impl Project {
    fn new(mut library: Library, main: String, archive: Option<(String, Packing)>) -> Self {
        let analysis = Analysis::new(&mut library, &main, &main);
        let mut drawing = Drawing::default();
        drawing.follow(None, &analysis.graph);
        let mut project = Self {
            original: library.contents.clone(),
            library,
            entry: main.clone(),
            package: package::Package::default(),
            other_drawings: topologies::Drawings::default(),
            main,
            archive,
            inputs: None,
            remarks: Vec::new(),
            palette: None,
            drawn: analysis.clone(),
            analysis,
            is_behind: false,
            drawing: drawing.into(),
            selection: Selection::default(),
            cut: None,
            history: History::default(),
            revision: 0,
        };
        project.verify();
        project
    }

    fn analyse(&mut self) -> Arc<Analysis> {
        self.library.search = SearchCache::default();
        Analysis::new(&mut self.library, &self.main, &self.entry)
    }

    /// Applies all of the operations or none, and returns the paths of the files that changed.
    pub fn apply(&mut self, ops: &[Op]) -> Result<Vec<String>, Refusal> {
        self.apply_and_place(ops, &[])
    }

    /// Takes back the last change. Returns the paths of the files that changed, or `None` if there
    /// is nothing to undo.
    pub fn undo(&mut self) -> Option<Vec<String>> {
        let step = self.history.past.pop_back()?;
        let (paths, inverse) = self.run(step);
        self.history.future.push(inverse);
        Some(paths)
    }

    /// The opposite of [`undo`](Self::undo).
    pub fn redo(&mut self) -> Option<Vec<String>> {
        let step = self.history.future.pop()?;
        let (paths, inverse) = self.run(step);
        self.history.past.push_back(inverse);
        Some(paths)
    }

    /// The same as `apply`, and in the same step moves nodes without writing their positions.
    #[doc(hidden)]
    pub fn apply_and_place(&mut self, ops: &[Op], places: &[(String, Point)]) -> Result<Vec<String>, Refusal> {
        self.transact(|project, undo| project.perform(ops, places, undo))
    }

    fn perform(&mut self, ops: &[Op], places: &[(String, Point)], undo: &mut Step) -> Result<(), Refusal> {
        for batch in ops.chunk_by(|a, b| matches!((a, b), (Op::MoveNode { .. }, Op::MoveNode { .. }))) {
            self.settle();
            self.sparing_siblings(&batch[0], |project| project.perform_batch(batch, undo))?;
        }
        for (node, at) in places {
            self.place(node, Some(at.rounded()), undo);
        }
        Ok(())
    }

    /// One operation, or a run of moves.
    fn perform_batch(&mut self, batch: &[Op], undo: &mut Step) -> Result<(), Refusal> {
        if self.file_op(&batch[0], undo)? {
            return Ok(());
        }
        self.require_yaml()?;
        let texts = edit::perform(&self.analysis.graph, &mut self.library, batch)?;
        self.write(texts, undo);
        for op in batch {
            self.carry_position(op, undo);
        }
        Ok(())
    }

    fn carry_position(&mut self, op: &Op, undo: &mut Step) {
        match op {
            Op::MoveNode { node, x, y } => self.place(node, Point::checked(*x, *y), undo),
            Op::RenameNode { node, to } if node != to => {
                let at = self.drawing.get_mut().position(node);
                self.place(node, None, undo);
                self.place(to, at, undo);
                self.selection.rename(node, to);
            }
            Op::Rename { item: Item::Part(Part::Node, node), path, to } if path.is_empty() => {
                self.carry_position(&Op::RenameNode { node: node.clone(), to: to.clone() }, undo);
            }
            Op::Rename { item, path, to } if path.is_empty() && self.selection.item.as_ref() == Some(item) => {
                let defined = self.analysis.graph.name_of(item).map_or("", |name| name);
                let namespace = item.name().and_then(|name| name.strip_suffix(defined)).unwrap_or_default();
                self.selection.item = Some(item.named(&format!("{namespace}{to}")));
            }
            _ => {}
        }
    }

    /// Makes one step of all that `change` does, or takes it back if it fails.
    fn transact(
        &mut self,
        change: impl FnOnce(&mut Self, &mut Step) -> Result<(), Refusal>,
    ) -> Result<Vec<String>, Refusal> {
        self.settle();
        let (mut undo, revision) = (self.step(), self.revision);
        let changed =
            change(self, &mut undo).and_then(|()| undo.paths().iter().try_for_each(|path| self.may_change(path)));
        if let Err(refusal) = changed {
            self.run(undo);
            self.revision = revision;
            return Err(refusal);
        }
        self.settle();
        let paths = undo.paths();
        if !undo.is_empty() {
            self.revision = revision + 1;
            self.history.record(undo);
        }
        Ok(paths)
    }

    /// Judges a file that a step has just changed.
    fn may_change(&self, path: &str) -> Result<(), Refusal> {
        if path.starts_with(SUPPLIED) {
            return Err(Cause::ReadOnly.because(format!("`{path}` belongs to this page, and cannot be changed")));
        }
        self.refuse_blind_edit(path)
    }

    fn write(&mut self, texts: Texts, undo: &mut Step) {
        for (path, source) in texts {
            self.put(&path, Some(Content::Text(source)), undo);
        }
    }

    /// Brings the analysis up to date with the text.
    #[doc(hidden)]
    pub fn settle(&mut self) {
        if !std::mem::take(&mut self.is_behind) {
            return;
        }
        self.analysis = self.analyse();
        self.compare_listings();
        if self.analysis.workspace().main().root.is_some() {
            self.drawing.get_mut().follow(Some(&self.drawn.graph), &self.analysis.graph);
            self.drawn = self.analysis.clone();
            self.selection.keep_existing(&self.drawn.graph);
        }
    }

    /// Refuses a main file that is not YAML, or not TOSCA, with the cause and the place.
    #[doc(hidden)]
    pub fn require_yaml(&self) -> Result<(), Refusal> {
        let main = self.analysis.workspace().main();
        let is_error = |found: &&Diagnostic| found.code.class() == Class::Error;
        match main.diagnostics.iter().rfind(is_error).filter(|_| main.root.is_none() || main.version.is_none()) {
            Some(_) if let Some(refusal) = Refusal::of_encoding(&main.path, &main.source) => Err(refusal),
            Some(cause) if main.source.text().trim().is_empty() => Err(Cause::NotYaml.because(&cause.message)),
            Some(cause) => {
                let line = main.source.line_of(cause.span);
                Err(Cause::NotYaml.because(format!("line {line}: {}", cause.message)))
            }
            None => Ok(()),
        }
    }

    /// The diagnostics of the shown topology.
    fn found(&self) -> &[Diagnostic] {
        self.found_in(&self.analysis)
    }

    /// Each topology with its diagnostics, the shown one first.
    fn verdicts(&self) -> impl Iterator<Item = (&Graph, &[Diagnostic])> {
        let hidden = self.analysis.hidden(&self.library, self.found()).iter();
        std::iter::once(self.model()).chain(hidden.map(|hidden| (&hidden.graph, &hidden.diagnostics[..])))
    }

    /// The diagnostics of every topology, each with the one that has it.
    fn all_found(&self) -> impl Iterator<Item = (&Graph, &Diagnostic)> {
        self.verdicts().flat_map(|(graph, found)| found.iter().map(move |found| (graph, found)))
    }

    fn found_in<'a>(&self, analysis: &'a Analysis) -> &'a [Diagnostic] {
        analysis.diagnostics.get_or_init(|| {
            let mut found = check(&analysis.graph, &self.library, self.inputs.as_ref());
            spare_files(&mut found, analysis.workspace(), &self.library);
            found.extend(self.remarks.iter().filter_map(|remark| remark.placed(&analysis.graph)));
            found
        })
    }
}
