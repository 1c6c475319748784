//! Runs the stages of a conversion as one edit.

use tosca_analysis::csar::meta;
use tosca_analysis::diagnostic::{Cause, Class, Code, Diagnostic, Refusal};
use tosca_analysis::graph::Graph;
use tosca_analysis::{Snapshot, Topology};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::{Source, path};

use super::Converter;
use crate::operations::Texts;
use crate::report::{Conversion, Note};
use crate::{Draft, Edit, fixes};

/// Each round of a stage that repeats may uncover work for one more.
const MOST_ROUNDS: usize = 6;

/// Converts the main file and its imports to `tosca_simple_yaml_1_3` or `tosca_2_0`.
pub fn convert(before: &Snapshot, to: &str) -> Result<(Edit, Conversion), Refusal> {
    // A conversion goes by the specifications.
    let plain = before.orchestrator().map(|_| before.with(|_, config| config.orchestrator = Some(None)));
    let before = plain.as_ref().unwrap_or(before);
    before.require_tosca()?;
    let mut draft = Draft::new(before);
    // TOSCA 2.0 has no built-in types of ETSI, so they are converted with the rest.
    let etsi = if to == "tosca_2_0" { before.sources().etsi_files() } else { Default::default() };
    draft.push(etsi.iter().map(|(path, text)| (path.clone(), Source::new(text.clone()))).collect::<Texts>());
    let start = draft.snapshot();
    let mut converter = Converter::new(start.main().graph, &every_fault(&start), to)?;
    // A copy of the project is not where a guess could find the import, so the path that is read is written.
    let pins_guesses = before.store().import_paths.is_empty();
    fixes::fix_while(&mut draft, |found, fix| {
        (fix.safe && found.code.class() == Class::Habit) || (pins_guesses && found.code == Code::ImportGuessed)
    });
    advance(&mut draft, |now| Ok(converter.end_lines(now.graph)))?;
    repeat(&mut draft, |now| converter.nest_operations(now.graph))?;
    advance(&mut draft, |now| Ok(converter.translate(now.graph)))?;
    advance(&mut draft, |now| converter.extend(now.graph, now.store()))?;
    repeat(&mut draft, |now| Ok(converter.repair(now.graph, &every_fault(now.snapshot))))?;
    advance(&mut draft, |now| converter.ask_for_values(now.graph, now.diagnostics()))?;
    let after = draft.snapshot();
    if shape(before.main().graph) != shape(after.main().graph) {
        return Err(Cause::UnsafeEdit.because("converting this file would change its nodes or edges"));
    }
    converter.compare_defaults(before.main().graph, after.main().graph);
    let mut notes = converter.finish(after.main().graph, &every_fault(&after));
    let message = "this new file has ETSI's types, which are not built in for TOSCA 2.0";
    notes.extend(etsi.into_keys().map(|file| Note { file, place: String::new(), message: message.into() }));
    draft.push(convert_package(&after, &mut notes));
    let edit = draft.finish();
    let paths = edit.files.keys().cloned().collect();
    Ok((edit, Conversion { paths, notes }))
}

/// Its nodes, and the ends of its edges.
fn shape(graph: &Graph) -> (Vec<&str>, Vec<(usize, Option<usize>)>) {
    (graph.names().collect(), graph.edges.iter().map(|edge| (edge.source, edge.target_node())).collect())
}

/// Those of the flavours too.
fn every_fault(snapshot: &Snapshot) -> Vec<Diagnostic> {
    snapshot.diagnostics().map(|(_, found)| found.clone()).collect()
}

fn repeat(draft: &mut Draft, mut stage: impl FnMut(Topology<'_>) -> Result<Texts, Refusal>) -> Result<(), Refusal> {
    for _ in 0..MOST_ROUNDS {
        if !advance(draft, &mut stage)? {
            break;
        }
    }
    Ok(())
}

/// Adds a stage's texts, and says whether any differs.
fn advance(draft: &mut Draft, stage: impl FnOnce(Topology<'_>) -> Result<Texts, Refusal>) -> Result<bool, Refusal> {
    let texts = stage(draft.snapshot().main())?;
    let paths: HashSet<_> = texts.keys().cloned().collect();
    let differs = draft.push(texts);
    match draft.snapshot().sources().own().find(|document| document.root.is_none() && paths.contains(&document.path)) {
        Some(broken) => {
            let cause = broken.diagnostics.last().map_or("", |cause| &cause.message);
            Err(Cause::UnsafeEdit.because(format!("`{}` would not be YAML after the conversion: {cause}", broken.path)))
        }
        None => Ok(differs),
    }
}

/// Gives `TOSCA.meta` the version of its entry, and notes the TOSCA files that nothing imports.
fn convert_package(snapshot: &Snapshot, notes: &mut Vec<Note>) -> Texts {
    let mut texts = Texts::new();
    let converted: HashSet<_> = snapshot.sources().own().map(|document| &document.path).collect();
    for path in snapshot.store().paths().into_iter().filter(|path| !converted.contains(path)) {
        let Some(source) = snapshot.store().source(&path) else { continue };
        if meta::is_meta(&path) && snapshot.sources().main().rules().has_paths {
            texts.insert(path, source.with_text(meta::set(source.text(), meta::VERSION, "2.0")));
        } else if path::is_yaml(&path) && source.text().contains("tosca_definitions_version") {
            let message = "the main file does not import it, so it is left as it is".into();
            notes.push(Note { file: path, place: String::new(), message });
        }
    }
    texts
}
