//! A template's files, with their history and all that is derived from them.
//!
//! It is all that the command line and the page call, so they cannot disagree. Every change is a
//! [`Step`], which undoes as one; a change that is refused leaves nothing behind.

mod comparing;
mod converting;
mod drawing;
mod files;
mod filing;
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
mod topologies;
mod typing;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use comparing::{Comparison, DiffLine};
pub use hosting::{Remark, Wanted};
pub use lenses::{Covering, Lens, Mark, Overlay, Tone};
pub use opening::choose_main;
pub use reports::Picture;
pub use selection::Selection;
pub use topologies::Flavour;

use crate::check::{Mentions, check};
use crate::csar::Packing;
use crate::diagnostic::{Cause, Class, Diagnostic, Refusal};
use crate::dialect::Document;
use crate::edit::{self, Op, Texts};
use crate::graph::Graph;
use crate::layout::Point;
use crate::model::{Item, Part};
use crate::types::Types;
use crate::workspace::{Content, Library, SUPPLIED, Workspace};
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
    history: History,
    revision: u64,
}

struct Analysis {
    graph: Graph,
    diagnostics: OnceLock<Vec<Diagnostic>>,
    mentions: OnceLock<Mentions>,
}

impl Analysis {
    fn new(library: &mut Library, main: &str, entry: &str) -> Arc<Self> {
        let mut graph_of = |main| Graph::new(Types::new(Workspace::load(library, main, entry)));
        let mut graph = graph_of(main);
        if main != entry {
            graph.stand_in_for(&graph_of(entry));
        }
        Arc::new(Self { graph, diagnostics: OnceLock::new(), mentions: OnceLock::new() })
    }

    fn workspace(&self) -> &Workspace {
        &self.graph.types.workspace
    }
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
            history: History::default(),
            revision: 0,
        };
        project.verify();
        project
    }

    fn analyse(&mut self) -> Arc<Analysis> {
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
        self.transact(|project, undo| {
            for batch in ops.chunk_by(|a, b| matches!((a, b), (Op::MoveNode { .. }, Op::MoveNode { .. }))) {
                project.settle();
                if project.file_op(&batch[0], undo)? {
                    continue;
                }
                project.require_yaml()?;
                let texts = edit::perform(&project.analysis.graph, &mut project.library, batch)?;
                project.write(texts, undo);
                for op in batch {
                    project.carry_position(op, undo);
                }
            }
            for (node, at) in places {
                project.place(node, Some(at.rounded()), undo);
            }
            Ok(())
        })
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
            change(self, &mut undo).and_then(|()| match undo.paths().iter().find(|path| path.starts_with(SUPPLIED)) {
                Some(path) => {
                    Err(Cause::ReadOnly.because(format!("`{path}` belongs to this page, and cannot be changed")))
                }
                None => Ok(()),
            });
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
            Some(cause) if main.source.text().trim().is_empty() => Err(Cause::NotYaml.because(&cause.message)),
            Some(cause) => {
                let line = main.source.line_of(cause.span);
                Err(Cause::NotYaml.because(format!("line {line}: {}", cause.message)))
            }
            None => Ok(()),
        }
    }

    fn found(&self) -> &[Diagnostic] {
        self.found_in(&self.analysis)
    }

    fn found_in<'a>(&self, analysis: &'a Analysis) -> &'a [Diagnostic] {
        analysis.diagnostics.get_or_init(|| {
            let mut found = check(&analysis.graph, &self.library, self.inputs.as_ref());
            found.extend(self.remarks.iter().filter_map(|remark| remark.placed(&analysis.graph)));
            found
        })
    }
}
