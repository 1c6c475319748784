//! The methods that programs can rely on. Each is a short way to a feature.

use std::sync::Arc;

use tosca_analysis::diagnostic::{Code, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::files::Content;
use tosca_ide::operations::{self, Op};
use tosca_ide::{Edit, convert, encodings, fixes, flavours, saving, wiring};
use tosca_syntax::source::{FileId, Source};

use super::Project;
use crate::report::{Conversion, Diagnostic, Fixed, Graph, Target, Type};

/// # Stable
impl Project {
    /// The main file's path. In a CSAR, that of its entry definitions.
    pub fn main(&self) -> &str {
        &self.config.main
    }

    /// The main file's text: without a byte order mark, and with its line ends as they are.
    pub fn text(&self) -> String {
        self.source(self.main()).map(|source| source.text().into()).unwrap_or_default()
    }

    /// A file as it would be saved. Until it is edited, these are the bytes that were opened.
    /// `None` if there is no such file, or it is damaged inside its archive.
    pub fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        self.store.bytes(path)
    }

    /// The files that it holds. Of those behind [`Files`](crate::Files), only the ones that have been read.
    pub fn paths(&self) -> Vec<String> {
        self.store.paths()
    }

    /// The standard name of the main file's version; `None` if it is not TOSCA.
    pub fn dialect(&self) -> Option<&str> {
        self.snapshot.sources().main().version.as_deref()
    }

    /// All that is wrong with the main file and its imports, in the order of their text; then with the topologies
    /// that are not shown, such as deployment flavours; then with the package.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        tosca_analysis::report::diagnostics(&self.snapshot)
    }

    /// The topology, laid out. While the main file is not YAML, it is the last one that was.
    pub fn graph(&self) -> Graph {
        tosca_diagram::report::graph(self.topology().graph, &self.scene())
    }

    /// The types that the main file itself defines.
    pub fn types(&self) -> Vec<Type> {
        tosca_analysis::report::types(self.snapshot.main())
    }

    /// For every other node, whether it could fill this requirement, in place of a present target if need be.
    pub fn targets(&self, node: &str, requirement: &str) -> Result<Vec<Target>, Refusal> {
        wiring::targets(&self.snapshot, node, requirement)
    }

    /// Applies all of the operations or none, and returns the paths of the files that changed.
    pub fn apply(&mut self, ops: &[Op]) -> Result<Vec<String>, Refusal> {
        self.change(|snapshot| operations::perform(snapshot, ops))
    }

    /// Repeats the safe fixes until none is left, as one step. They leave the resolved model as it is. With a `code`,
    /// it applies the fixes of that code alone, safe or not. Files under an import path are not changed.
    pub fn fix(&mut self, code: Option<&str>) -> Fixed {
        self.settle();
        let (edit, fixed) = fixes::all(&self.snapshot, code);
        self.change(|_| Ok(edit)).map(|_| fixed).unwrap_or_default()
    }

    /// Converts the main file and its imports to `tosca_simple_yaml_1_3` or `tosca_2_0`, as one step.
    pub fn convert(&mut self, to: &str) -> Result<Conversion, Refusal> {
        self.settle();
        let (edit, conversion) = convert::convert(&self.snapshot, to)?;
        self.change(|_| Ok(edit)).map(|_| conversion)
    }

    /// Takes back the last change. Returns the paths of the files that changed, or `None` if there is nothing to undo.
    pub fn undo(&mut self) -> Option<Vec<String>> {
        let transaction = self.history.past.pop_back()?;
        let inverse = self.run(transaction);
        let paths = inverse.paths();
        self.history.future.push(inverse);
        Some(paths)
    }

    /// The opposite of [`undo`](Self::undo).
    pub fn redo(&mut self) -> Option<Vec<String>> {
        let transaction = self.history.future.pop()?;
        let inverse = self.run(transaction);
        let paths = inverse.paths();
        self.history.past.push_back(inverse);
        Some(paths)
    }

    /// Makes a file that the entry file imports the main one, or goes back to the entry file.
    /// Operations and reports are then about its topology.
    pub fn show_topology(&mut self, file: &str) -> Result<(), Refusal> {
        self.settle();
        flavours::find(&self.snapshot, file).map(|path| self.switch_main(&path))
    }

    /// Checks against values for the topology's inputs: a YAML or JSON map, and the name to report
    /// it under. `None` goes back to checking the template alone.
    pub fn set_inputs(&mut self, inputs: Option<(&str, &[u8])>) {
        self.update(|store, config| {
            let read = |(name, bytes)| match Source::decode_or(bytes, store.encoding) {
                Ok(source) => Document::values(FileId(u32::MAX), name, source),
                Err(error) => Document::unreadable(FileId(u32::MAX), name, Code::NotText, error.to_string()),
            };
            config.inputs = inputs.map(read).map(Arc::new);
        });
    }

    /// Reads a file's bytes again in another encoding, such as `windows-1251` or `shift_jis`, which edits then keep.
    /// A file that is not UTF-8 and has no byte order mark cannot be edited before this. No byte changes.
    pub fn set_encoding(&mut self, path: &str, label: &str) -> Result<(), Refusal> {
        let source = encodings::read_as(&self.store, path, label)?;
        let files = [(path.to_owned(), Some(Content::Text(source)))].into();
        self.change(|_| Ok(Edit { files, ..Edit::default() }))?;
        self.mark_saved(path, saving::saved_bytes(&self.store, path));
        Ok(())
    }
}
