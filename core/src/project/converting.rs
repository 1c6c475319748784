//! Runs the stages of a conversion as one step of the history.

use super::{Project, Step};
use crate::convert::Converter;
use crate::csar::meta;
use crate::diagnostic::{Cause, Class, Diagnostic, Refusal};
use crate::edit::Texts;
use crate::graph::Graph;
use crate::hashed::HashSet;
use crate::report::{Conversion, Note};
use crate::source::path;
use crate::workspace::Content;

/// Each round of a stage that repeats may uncover work for one more.
const MOST_ROUNDS: usize = 6;

impl Project {
    /// Converts the main file and its imports to `tosca_simple_yaml_1_3` or `tosca_2_0`, as one step.
    pub fn convert(&mut self, to: &str) -> Result<Conversion, Refusal> {
        let mut notes = Vec::new();
        let paths = self.transact(|project, undo| {
            project.require_yaml()?;
            let before = project.analysis.clone();
            let mut converter = Converter::new(&before.graph, &project.every_fault(), to)?;
            project.fix_while(|found, fix| fix.safe && found.code.class() == Class::Habit, undo);
            project.advance(converter.end_lines(&project.analysis.graph), undo)?;
            project.repeat(undo, |project| converter.nest_operations(&project.analysis.graph))?;
            project.advance(converter.translate(&project.analysis.graph), undo)?;
            project.advance(converter.extend(&project.analysis.graph, &project.library)?, undo)?;
            project.repeat(undo, |project| Ok(converter.repair(&project.analysis.graph, &project.every_fault())))?;
            project.advance(converter.ask_for_values(&project.analysis.graph, project.found())?, undo)?;
            let shape = |graph: &Graph| {
                let edges = graph.edges.iter().map(|edge| (edge.source, edge.target_node()));
                (graph.names().map(String::from).collect::<Vec<_>>(), edges.collect::<Vec<_>>())
            };
            if shape(&before.graph) != shape(&project.analysis.graph) {
                return Err(Cause::UnsafeEdit.because("converting this file would change its nodes or edges"));
            }
            converter.compare_defaults(&before.graph, &project.analysis.graph);
            notes = converter.finish(&project.analysis.graph, &project.every_fault());
            notes.extend(project.convert_package(undo));
            Ok(())
        })?;
        Ok(Conversion { paths, notes })
    }

    /// Those of the flavours too.
    fn every_fault(&self) -> Vec<Diagnostic> {
        self.all_found().map(|(_, found)| found.clone()).collect()
    }

    fn repeat(
        &mut self,
        undo: &mut Step,
        mut stage: impl FnMut(&Self) -> Result<Texts, Refusal>,
    ) -> Result<(), Refusal> {
        for _ in 0..MOST_ROUNDS {
            let texts = stage(self)?;
            if !self.advance(texts, undo)? {
                break;
            }
        }
        Ok(())
    }

    /// Writes a stage's texts, and says whether any differs.
    fn advance(&mut self, texts: Texts, undo: &mut Step) -> Result<bool, Refusal> {
        let paths: Vec<_> = texts.keys().cloned().collect();
        self.write(texts, undo);
        let differs = self.is_behind;
        self.settle();
        match self.analysis.workspace().own().find(|document| document.root.is_none() && paths.contains(&document.path))
        {
            Some(broken) => {
                let cause = broken.diagnostics.last().map_or("", |cause| &cause.message);
                Err(Cause::UnsafeEdit
                    .because(format!("`{}` would not be YAML after the conversion: {cause}", broken.path)))
            }
            None => Ok(differs),
        }
    }

    /// Gives `TOSCA.meta` the version of its entry, and lists the TOSCA files that nothing imports.
    fn convert_package(&mut self, undo: &mut Step) -> Vec<Note> {
        let (analysis, mut notes) = (self.analysis.clone(), Vec::new());
        let converted: HashSet<_> = analysis.workspace().own().map(|document| &document.path).collect();
        for path in self.paths().into_iter().filter(|path| !converted.contains(path)) {
            let Some(source) = self.source(&path) else { continue };
            if meta::is_meta(&path) && analysis.workspace().main().rules().has_paths {
                let text = meta::set(source.text(), meta::VERSION, "2.0");
                self.put(&path, Some(Content::Text(source.with_text(text))), undo);
            } else if path::is_yaml(&path) && source.text().contains("tosca_definitions_version") {
                notes.push(Note {
                    file: path,
                    place: String::new(),
                    message: "the main file does not import it, so it is left as it is".into(),
                });
            }
        }
        notes
    }
}
