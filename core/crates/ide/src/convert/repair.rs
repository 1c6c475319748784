//! Mends what the checker finds in a converted file and did not find before.
//!
//! These are the differences between the versions' normative types, and values that the target
//! wants spelt more strictly.

use tosca_analysis::diagnostic::{Class, Code, Diagnostic, Refusal, Remedy};
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::{Kind, Name};
use tosca_syntax::hashed::HashSet;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Change, Node, Step, Value};

use super::{Converter, Pass};
use crate::operations::{self, Texts};
use crate::report::Note;

impl Converter {
    fn new_among<'a>(&self, found: &'a [Diagnostic]) -> Vec<&'a Diagnostic> {
        let is_new = |found: &&Diagnostic| !self.inherited.contains(&(found.code, found.message.clone()));
        // A habit's message names the version.
        let old_codes: HashSet<_> = self.inherited.iter().map(|(code, _)| *code).collect();
        let is_old_habit = |code: Code| code.class() == Class::Habit && old_codes.contains(&code);
        found
            .iter()
            .filter(|found| found.code.class() != Class::Advice && !is_old_habit(found.code))
            .filter(is_new)
            .collect()
    }

    pub fn repair(&mut self, graph: &Graph, found: &[Diagnostic]) -> Texts {
        let new = self.new_among(found);
        self.stage(graph, |pass| {
            let file = pass.document.file;
            new.iter().filter(|found| found.span.file == file).for_each(|found| pass.repair(found));
        })
    }

    /// A property that has become required is read from a new input, so that no value is invented.
    pub fn ask_for_values(&mut self, graph: &Graph, found: &[Diagnostic]) -> Result<Texts, Refusal> {
        let sources = &graph.types.sources;
        let mut changes = Vec::new();
        let main = sources.main();
        for found in self.new_among(found).into_iter().filter(|found| found.code == Code::MissingProperty) {
            let (Some(Remedy::Changes(file, fix)), Some((defined, _))) =
                (found.fixes.first().map(|fix| &fix.remedy), found.related.first())
            else {
                continue;
            };
            let (Some(Change::Set(path, _) | Change::SetBefore(path, ..)), true) = (fix.first(), *file == main.file)
            else {
                continue;
            };
            let [Step::Key(topology), _, Step::Key(node), .., Step::Key(property)] = &path[..] else { continue };
            let input = format!("{node}_{property}");
            let type_name = primitive_at(sources.document(defined.file), *defined).map(|name| ("type", name));
            let place = [Step::Key(topology.clone()), "inputs".into(), input.as_str().into()];
            if main.root.as_ref().and_then(|root| place.iter().try_fold(root, |node, step| step.follow(node))).is_none()
            {
                changes.push(main.add_input(&input, Value::map(type_name)));
            }
            changes.push(Change::Set(path.clone(), main.get_input(&input)));
            let message =
                format!("`{property}` is required in {}; it now comes from the input `{input}`", main.rules().title);
            self.notes.insert(Note {
                file: main.path.clone(),
                place: format!("{topology}/node_templates/{node}"),
                message,
            });
        }
        operations::write(main, &changes)
    }

    /// Lists the new problems that are left.
    pub fn finish(mut self, graph: &Graph, found: &[Diagnostic]) -> Vec<Note> {
        let new = self.new_among(found);
        self.stage(graph, |pass| {
            let file = pass.document.file;
            for found in new.iter().filter(|found| found.span.file == file) {
                pass.note(found.span, format!("left to mend: {} [{}]", found.message, found.code.as_str()));
            }
        });
        self.notes.into_iter().collect()
    }
}

/// The type of the definition whose name is at `span`, if every file can name it.
fn primitive_at(document: &Document, span: Span) -> Option<Value> {
    let properties = document.model.types.iter().flat_map(|def| &def.members.properties);
    let name = properties.into_iter().find(|def| def.name.span == span)?.schema.type_name.as_ref()?;
    document.rules().primitives.contains(&&**name).then(|| (&**name).into())
}

impl Pass<'_> {
    fn repair(&mut self, found: &Diagnostic) {
        let is_key = self.batch.key(found.span).is_some_and(|key| key.span() == found.span);
        let is_empty = self.batch.value(found.span).is_some_and(Node::is_null);
        // 1.x ignores the case of a unit, so there the fix for one is no guess.
        let fix = found.fixes.first().filter(|fix| fix.safe || found.code == Code::InvalidValue);
        match (found.code, fix.map(|fix| &fix.remedy)) {
            (Code::InvalidValue | Code::InvalidConstraint | Code::WrongShape, Some(Remedy::Changes(_, changes))) => {
                if let [Change::Rewrite(span, value)] = &changes[..] {
                    self.batch.rewrite(*span, value.clone());
                }
            }
            // An empty value meant that there was none.
            (Code::InvalidValue | Code::EmptySection, _) if is_empty => {
                self.batch.remove(found.span, found.code == Code::InvalidValue)
            }
            (Code::UnknownProperty | Code::FixedValue, _) if is_key => {
                self.retire(found.span, &format!("in {}, {}", self.target.rules().title, found.message))
            }
            (Code::InvalidRefinement, _) if is_key => {
                let optional = self.batch.value(found.span).and_then(|def| def.entry("required"));
                if let Some(optional) = optional.filter(|required| required.value.boolean() == Some(false)) {
                    self.retire(optional.key.span(), &found.message);
                }
            }
            (Code::InvalidRefinement, _) => _ = self.adopt(found),
            _ => {}
        }
    }

    /// A capability type that must now derive from an inherited one does so, if it has no other parent.
    fn adopt(&mut self, found: &Diagnostic) -> Option<()> {
        let types = self.types;
        let name = Name::of(self.batch.value(found.span)?)?;
        let def = types.def(types.find(Kind::Capability, Some(&name))?);
        let wanted = found.related.first()?.0;
        let text = types.sources.document(wanted.file).source.text().get(wanted.range())?;
        let parent = types.find(Kind::Capability, Some(&Name { text: text.into(), span: wanted }))?;
        let is_free = def.parent.is_none()
            && types.document(parent).is_built_in()
            && types.features(Some(parent)).properties.is_empty();
        let body = self.batch.value(def.name.span).filter(|_| is_free)?;
        let parent = self.in_profile(text);
        self.batch.add(body, "derived_from", parent.as_str().into());
        self.note(def.name.span, format!("it now derives from `{parent}`, since a relationship that reaches it must"));
        Some(())
    }
}
