//! Moves TOSCA 1.x files to 1.3 or 2.0, keeping their comments and layout.
//!
//! A conversion is a row of stages. Each reads a fresh analysis and returns new texts:
//! `Converter::nest_operations`, `Converter::translate`, `Converter::extend`, and then
//! `Converter::repair` until the checker finds nothing new that it can mend. What has no
//! equivalent stays in the file as a comment, and becomes a [`Note`].

mod calls;
mod conditions;
mod defaults;
mod definitions;
mod entities;
mod names;
mod paths;
mod primitives;
mod repair;
mod stages;

pub use stages::convert;

use std::sync::Arc;

use tosca_analysis::diagnostic::{Cause, Code, Diagnostic, Refusal};
use tosca_analysis::dialect::{Dialect, Document, Written, grammar};
use tosca_analysis::files::FileStore;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Kind, numbered};
use tosca_analysis::types::Types;
use tosca_syntax::hashed::{HashMap, HashSet, IndexMap, IndexSet};
use tosca_syntax::sorted;
use tosca_syntax::source::{Source, Span, path};
use tosca_syntax::yaml::{BatchEdit, Change, Entry, Node, Step, Value};

use crate::operations::{self, Texts};
use crate::report::Note;

/// What a file needs that it has no place for yet.
#[derive(Clone, PartialEq)]
enum Addition {
    Import(Value),
    /// A normative type that the target's profile does not have.
    Type(Kind, String),
    /// One of [`primitives`].
    Primitive(&'static str),
}

struct Converter {
    target: Dialect,
    /// The files that are being converted, by path, and what each still needs.
    files: IndexMap<String, Vec<Addition>>,
    /// What was wrong before, which is no business of a conversion's.
    inherited: IndexSet<(Code, String)>,
    notes: IndexSet<Note>,
}

/// One stage's work on one file.
struct Pass<'a> {
    target: Dialect,
    types: &'a Types,
    document: &'a Document,
    batch: BatchEdit<'a>,
    additions: &'a mut Vec<Addition>,
    notes: &'a mut IndexSet<Note>,
    /// Only `Converter::translate` fills these two.
    subjects: paths::Subjects<'a>,
    lookalikes: HashSet<Span>,
}

/// The version of this standard name, if files can be converted to it.
fn target_named(name: &str) -> Option<Dialect> {
    [Dialect::Tosca1_3, Dialect::Tosca2_0].into_iter().find(|target| target.rules().name == name)
}

/// Whether the file is of a version before the one of this standard name.
pub(crate) fn is_older_than(document: &Document, name: &str) -> bool {
    document.version.is_some() && target_named(name).is_some_and(|target| document.dialect < target)
}

impl Converter {
    pub fn new(graph: &Graph, found: &[Diagnostic], to: &str) -> Result<Self, Refusal> {
        let target = target_named(to)
            .ok_or_else(|| Cause::InvalidOperation.because(format!("files cannot be converted to `{to}`")))?;
        let sources = &graph.types.sources;
        if sources.main().dialect > target {
            let reason = format!("{} cannot be converted to {}", sources.main().rules().title, target.rules().title);
            return Err(Cause::CannotConvert.because(reason));
        }
        let older = sources.own().filter(|document| is_older_than(document, to));
        Ok(Self {
            target,
            files: older.map(|document| (document.path.clone(), Vec::new())).collect(),
            inherited: found.iter().map(|found| (found.code, found.message.clone())).collect(),
            notes: IndexSet::default(),
        })
    }

    fn stage(&mut self, graph: &Graph, mut work: impl FnMut(&mut Pass<'_>)) -> Texts {
        let mut texts = Texts::new();
        for document in graph.types.sources.own() {
            let (Some(root), Some(additions)) = (&document.root, self.files.get_mut(&document.path)) else { continue };
            let batch = BatchEdit::new(&document.source, root);
            let mut pass = Pass {
                target: self.target,
                types: &graph.types,
                document,
                batch,
                additions,
                notes: &mut self.notes,
                subjects: paths::Subjects::none(&graph.types),
                lookalikes: HashSet::default(),
            };
            work(&mut pass);
            texts.insert(document.path.clone(), pass.batch.finish());
        }
        texts
    }

    /// The later stages add and remove whole lines, so the last one needs its end.
    pub fn end_lines(&self, graph: &Graph) -> Texts {
        let open = graph.types.sources.own().filter(|document| {
            self.files.contains_key(&document.path) && !document.source.text().ends_with(['\n', '\r'])
        });
        let ended =
            |source: &Source| source.with_text(source.text().to_owned() + source.lines().newline(source.text().len()));
        sorted::tree(open.map(|document| (document.path.clone(), ended(&document.source))))
    }

    /// Since 1.3 an interface lists its operations under `operations`. Each call moves some.
    pub fn nest_operations(&mut self, graph: &Graph) -> Result<Texts, Refusal> {
        let mut strays = HashMap::<String, Vec<Change>>::default();
        let mut texts = self.stage(graph, |pass| {
            let moves = pass.nest_operations();
            strays.insert(pass.document.path.clone(), moves);
        });
        for document in graph
            .types
            .sources
            .own()
            .filter(|document| texts.get(&document.path) == Some(&document.source))
            .collect::<Vec<_>>()
        {
            texts.extend(operations::write(document, &strays[&document.path])?);
        }
        Ok(texts)
    }

    /// Says in the target's words all that has a direct equivalent.
    pub fn translate(&mut self, graph: &Graph) -> Texts {
        self.stage(graph, |pass| {
            pass.subjects = paths::Subjects::new(pass.types, pass.document);
            pass.lookalikes = calls::lookalikes(pass.types, pass.document);
            for entity in pass.document.entities() {
                pass.entity(&entity);
            }
            let restated = pass.definitions();
            pass.type_names(&restated);
            if pass.target.rules().has_paths {
                pass.calls();
            }
        })
    }

    /// Adds the imports and types that the translation relies on.
    pub fn extend(&mut self, graph: &Graph, store: &FileStore) -> Result<Texts, Refusal> {
        let sources = &graph.types.sources;
        let mut texts = Texts::new();
        let needs = |document: &Document| self.files.get(&document.path).map_or(&[][..], Vec::as_slice);
        let uses_primitives =
            |document: &&Arc<Document>| needs(document).iter().any(|need| matches!(need, Addition::Primitive(_)));
        let users: Vec<_> = sources.own().filter(uses_primitives).collect();
        let shared = (users.len() > 1).then(|| {
            // A library under an import path cannot reach a file beside the main one, but the main one can reach it.
            let root = users.iter().find_map(|document| store.import_root(&document.path));
            let folder = root.unwrap_or(path::folder(&sources.entry));
            let names = numbered("primitives", "primitives").map(|name| path::join(folder, &format!("{name}.yaml")));
            names.into_iter().find(|path| !store.exists(path)).unwrap_or_default()
        });
        for document in sources.own() {
            let mut changes = Vec::new();
            let mut imports = Vec::new();
            for need in needs(document) {
                match need {
                    Addition::Import(import) => imports.push(import.clone()),
                    Addition::Type(kind, name) => changes.extend(define(document, *kind, name, Value::map([]))),
                    Addition::Primitive(_) => {}
                }
            }
            match &shared {
                Some(path) if uses_primitives(&document) => {
                    let folder = path::folder(if store.import_root(&document.path) == store.import_root(path) {
                        &document.path
                    } else {
                        path
                    });
                    imports.push(path::relative(folder, path).as_str().into());
                }
                _ => {
                    let own = primitives::definitions(|name| needs(document).contains(&Addition::Primitive(name)));
                    changes.extend(own.into_iter().flat_map(|(name, body)| define(document, Kind::Data, name, body)));
                }
            }
            changes.splice(..0, document.add_imports(imports));
            texts.extend(operations::write(document, &changes)?);
        }
        if let Some(path) = shared {
            let is_used = |name| users.iter().any(|document| needs(document).contains(&Addition::Primitive(name)));
            let source = Source::new(primitives::file(primitives::definitions(is_used)));
            let message = "this new file defines the types that TOSCA 2.0 no longer has built in".into();
            self.notes.insert(Note { file: path.clone(), place: String::new(), message });
            texts.insert(path, source);
        }
        self.files.values_mut().for_each(Vec::clear);
        Ok(texts)
    }
}

/// Adds a type to a file. A new section goes to its usual place.
fn define(document: &Document, kind: Kind, name: &str, body: Value) -> Vec<Change> {
    let path = [format!("{kind}_types").as_str().into(), name.into()];
    document.address(&path).map(|at| at.set(body)).unwrap_or_default()
}

impl Pass<'_> {
    fn note(&mut self, span: Span, message: impl Into<String>) {
        let step = |step: Step| match step {
            Step::Key(key) => format!("/{key}"),
            Step::Index(index) => format!("/{index}"),
        };
        let place: String = self.batch.path(span).into_iter().map(step).collect();
        let note = Note {
            file: self.document.path.clone(),
            place: place.trim_start_matches('/').into(),
            message: message.into(),
        };
        self.notes.insert(note);
    }

    /// Turns the entry at `span` into a comment, and says why.
    fn retire(&mut self, span: Span, why: &str) {
        self.batch.remove(span, true);
        self.note(span, format!("{why}; it is kept as a comment"));
    }

    fn need(&mut self, addition: Addition) {
        if !self.additions.contains(&addition) {
            self.additions.push(addition);
        }
    }

    /// Returns the moves for the operations that cannot be nested where they stand.
    fn nest_operations(&mut self) -> Vec<Change> {
        let mut moves = Vec::new();
        let mut seen = HashSet::default();
        let is_interface =
            |written: &Written| [&grammar::INTERFACE, grammar::type_entity(Kind::Interface)].contains(&written.entity);
        for Written { entity, node } in self.document.entities().into_iter().filter(is_interface) {
            let node: &Node = node.target();
            let direct = node
                .entries()
                .iter()
                .filter(|entry| !entity.has(entry.name(), self.target) && entry.name() != "description");
            let keys: Vec<_> = direct.map(|entry| entry.key.span()).collect();
            match keys.first() {
                None => {}
                Some(_) if !seen.insert(node.span()) => {}
                // Two `operations` would not merge as the operations did.
                Some(_) if node.has_merge() => {
                    let (direct, mut rest): (Vec<_>, Vec<_>) =
                        node.entries().iter().partition(|entry| keys.contains(&entry.key.span()));
                    let pairs = |entries: &[&Entry]| {
                        Value::map(entries.iter().map(|entry| (entry.name(), Value::of(&entry.value))))
                    };
                    rest.retain(|entry| entry.name() != "operations");
                    let Value::Map { mut entries, .. } = pairs(&rest) else { continue };
                    let nested = node.get("operations").map_or(&[][..], Node::entries).iter().chain(direct);
                    entries.push(("operations".into(), pairs(&nested.collect::<Vec<_>>())));
                    self.batch.rewrite(node.span(), Value::Map { entries, flow: false });
                }
                Some(_) if node.entry("operations").is_none() => self.batch.nest(node, &keys, "operations"),
                Some(_) => moves.extend(keys.iter().map(|key| {
                    let from = self.batch.path(*key);
                    let mut to = self.batch.path(*key);
                    to.insert(from.len().saturating_sub(1), "operations".into());
                    Change::Move(from, to)
                })),
            }
        }
        moves
    }
}
