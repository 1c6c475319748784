//! Moves TOSCA 1.x files to 1.3 or 2.0, keeping their comments and layout.
//!
//! A conversion is a row of stages. Each reads a fresh analysis and returns new texts:
//! [`Converter::nest_operations`], [`Converter::translate`], [`Converter::extend`], and then
//! [`Converter::repair`] until the checker finds nothing new that it can mend. What has no
//! equivalent stays in the file as a comment, and becomes a [`Note`].

mod calls;
mod conditions;
mod entities;
mod names;
mod repair;

use crate::diagnostic::{Cause, Code, Diagnostic, Refusal};
use crate::dialect::{Dialect, Document, Written, grammar};
use crate::edit::{self, Texts};
use crate::graph::Graph;
use crate::hashed::{HashMap, HashSet, IndexSet};
use crate::model::Kind;
use crate::report::Note;
use crate::source::{Source, Span};
use crate::syntax::{Change, Entry, Node, Revision, Step, Value};
use crate::types::Types;

/// What a file needs that it has no place for yet.
#[derive(Clone, PartialEq)]
enum Addition {
    Import(Value),
    /// A normative type that the target's profile does not have.
    Type(Kind, String),
}

pub struct Converter {
    target: Dialect,
    /// The files that are being converted, by path, and what each still needs.
    files: HashMap<String, Vec<Addition>>,
    /// What was wrong before, which is no business of a conversion's.
    inherited: IndexSet<(Code, String)>,
    pub notes: Vec<Note>,
}

/// One stage's work on one file.
struct Pass<'a> {
    target: Dialect,
    types: &'a Types,
    document: &'a Document,
    revision: Revision<'a>,
    additions: &'a mut Vec<Addition>,
    notes: &'a mut Vec<Note>,
}

/// The version of this standard name, if files can be converted to it.
fn target_named(name: &str) -> Option<Dialect> {
    [Dialect::Tosca1_3, Dialect::Tosca2_0].into_iter().find(|target| target.rules().name == name)
}

/// Whether the file is of a version before the one of this standard name.
pub fn is_older_than(document: &Document, name: &str) -> bool {
    document.version.is_some() && target_named(name).is_some_and(|target| document.dialect < target)
}

impl Converter {
    pub fn new(graph: &Graph, found: &[Diagnostic], to: &str) -> Result<Self, Refusal> {
        let target = target_named(to)
            .ok_or_else(|| Cause::InvalidOperation.because(format!("files cannot be converted to `{to}`")))?;
        let workspace = &graph.types.workspace;
        if workspace.main().dialect > target {
            let reason = format!("{} cannot be converted to {}", workspace.main().rules().title, target.rules().title);
            return Err(Cause::CannotConvert.because(reason));
        }
        let older = workspace.own().filter(|document| is_older_than(document, to));
        Ok(Self {
            target,
            files: older.map(|document| (document.path.clone(), Vec::new())).collect(),
            inherited: found.iter().map(|found| (found.code, found.message.clone())).collect(),
            notes: Vec::new(),
        })
    }

    fn stage(&mut self, graph: &Graph, mut work: impl FnMut(&mut Pass<'_>)) -> Texts {
        let mut texts = Texts::new();
        for document in graph.types.workspace.own() {
            let (Some(root), Some(additions)) = (&document.root, self.files.get_mut(&document.path)) else { continue };
            let revision = Revision::new(&document.source, root);
            let mut pass = Pass {
                target: self.target,
                types: &graph.types,
                document,
                revision,
                additions,
                notes: &mut self.notes,
            };
            work(&mut pass);
            texts.insert(document.path.clone(), pass.revision.finish());
        }
        texts
    }

    /// The later stages add and remove whole lines, so the last one needs its end.
    pub fn end_lines(&self, graph: &Graph) -> Texts {
        let open = graph.types.workspace.own().filter(|document| {
            self.files.contains_key(&document.path) && !document.source.text().ends_with(['\n', '\r'])
        });
        let ended =
            |source: &Source| source.with_text(source.text().to_owned() + source.lines().newline(source.text().len()));
        open.map(|document| (document.path.clone(), ended(&document.source))).collect()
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
            .workspace
            .own()
            .filter(|document| texts.get(&document.path) == Some(&document.source))
            .collect::<Vec<_>>()
        {
            texts.extend(edit::write(document, &strays[&document.path])?);
        }
        Ok(texts)
    }

    /// Says in the target's words all that has a direct equivalent.
    pub fn translate(&mut self, graph: &Graph) -> Texts {
        self.stage(graph, |pass| {
            for entity in pass.document.entities() {
                pass.entity(&entity);
            }
            pass.definitions();
            pass.type_names();
            if pass.target.rules().has_paths {
                pass.calls();
            }
        })
    }

    /// Adds the imports and types that the translation relies on.
    pub fn extend(&mut self, graph: &Graph) -> Result<Texts, Refusal> {
        let mut texts = Texts::new();
        for document in graph.types.workspace.own() {
            let change = |addition| match addition {
                Addition::Import(import) => document.add_import_as(import),
                Addition::Type(kind, name) => {
                    Change::Set(vec![format!("{kind}_types").as_str().into(), name.as_str().into()], Value::map([]))
                }
            };
            if let Some(additions) = self.files.get_mut(&document.path) {
                texts.extend(edit::write(document, &additions.drain(..).map(change).collect::<Vec<_>>())?);
            }
        }
        Ok(texts)
    }
}

impl Pass<'_> {
    fn note(&mut self, span: Span, message: impl Into<String>) {
        let step = |step: Step| match step {
            Step::Key(key) => format!("/{key}"),
            Step::Index(index) => format!("/{index}"),
        };
        let place: String = self.revision.path(span).into_iter().map(step).collect();
        let note = Note {
            file: self.document.path.clone(),
            place: place.trim_start_matches('/').into(),
            message: message.into(),
        };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Turns the entry at `span` into a comment, and says why.
    fn retire(&mut self, span: Span, why: &str) {
        self.revision.remove(span, true);
        self.note(span, format!("{why}; it is kept as a comment"));
    }

    fn need(&mut self, addition: Addition) {
        if !self.additions.contains(&addition) {
            self.additions.push(addition);
        }
    }

    /// Returns the moves for the operations that cannot be nested where they stand.
    fn nest_operations(&mut self) -> Vec<Change> {
        let (mut moves, mut seen) = (Vec::new(), HashSet::default());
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
                    self.revision.rewrite(node.span(), Value::Map { entries, flow: false });
                }
                Some(_) if node.entry("operations").is_none() => self.revision.nest(node, &keys, "operations"),
                Some(_) => moves.extend(keys.iter().map(|key| {
                    let (from, mut to) = (self.revision.path(*key), self.revision.path(*key));
                    to.insert(from.len().saturating_sub(1), "operations".into());
                    Change::Move(from, to)
                })),
            }
        }
        moves
    }
}
