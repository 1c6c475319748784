//! Which parts of its libraries a project uses, so that a fault elsewhere in them does not fail it.
//!
//! A library is an imported file without a topology. A type is used if a template, or a part that is used, is of it or
//! derives from it. Of such a type all is used but the members that do nothing until they are named: attributes,
//! requirements, capabilities, and optional properties without a value.

use tosca_syntax::hashed::{HashMap, HashSet, IndexMap};
use tosca_syntax::sorted;
use tosca_syntax::source::{FileId, Span};
use tosca_syntax::yaml::{Entry, Node};

use crate::diagnostic::{Class, Code, Diagnostic};
use crate::dialect::Document;
use crate::graph::{Graph, Target};
use crate::model::{Kind, TypeUse};
use crate::types::{TypeId, Types};

/// The keys under which other keys name members.
const NAMING: [&str; 9] = [
    "properties",
    "attributes",
    "requirements",
    "capabilities",
    "default",
    "value",
    "filter",
    "condition",
    "preconditions",
];

/// The stretches of each file that are used, in order and apart.
#[derive(Default)]
pub(crate) struct Usage(IndexMap<FileId, Vec<(u32, u32)>>);

impl Usage {
    pub fn of<'a>(graphs: impl Iterator<Item = &'a Graph>, is_library: impl Fn(&Document) -> bool) -> Self {
        let mut stretches = IndexMap::<_, Vec<_>>::default();
        for span in graphs.flat_map(|graph| Walk::through(graph, &is_library)) {
            stretches.entry(span.file).or_default().push((span.start, span.end));
        }
        for stretches in stretches.values_mut() {
            sorted::sort(stretches);
            stretches.dedup_by(|next, kept| {
                let touches = next.0 <= kept.1;
                kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
                touches
            });
        }
        Self(stretches)
    }

    fn covers(&self, span: Span) -> bool {
        let stretches = self.0.get(&span.file).map_or(&[][..], Vec::as_slice);
        stretches[..stretches.partition_point(|(start, _)| *start <= span.start)]
            .last()
            .is_some_and(|(_, end)| span.start <= *end)
    }

    /// Whether an error in this library leaves the project sound. One that keeps the library, or any that it imports,
    /// from being read whole never does.
    pub fn spares(&self, found: &Diagnostic, library: &Document) -> bool {
        let is_unread = library.model.partial
            || matches!(
                found.code,
                Code::MissingImport | Code::UnknownEncoding | Code::YamlSyntax | Code::LimitExceeded
            );
        let twin = found.related.first().filter(|_| found.code == Code::DuplicateKey);
        found.code.class() == Class::Error
            && !is_unread
            && !self.covers(found.span)
            && !twin.is_some_and(|(span, _)| self.covers(*span))
    }
}

struct Walk<'a> {
    types: &'a Types,
    /// Each type's entry, by the span of its name.
    entries: HashMap<Span, &'a Entry>,
    uses: HashMap<Span, &'a TypeUse>,
    reached: HashSet<TypeId>,
    names: HashSet<&'a str>,
    /// The members that are used once their name is.
    waiting: HashMap<&'a str, Vec<&'a Entry>>,
    types_ahead: Vec<TypeId>,
    parts_ahead: Vec<&'a Entry>,
    spans: Vec<Span>,
}

impl<'a> Walk<'a> {
    fn through(graph: &'a Graph, is_library: impl Fn(&Document) -> bool) -> Vec<Span> {
        let types = &graph.types;
        let documents = &types.sources.documents;
        let sections = documents.iter().flat_map(|document| &document.root).flat_map(Node::entries);
        let uses = documents.iter().flat_map(|document| &document.model.type_uses);
        let mut walk = Self {
            types,
            entries: sections
                .flat_map(|section| section.value.entries())
                .map(|entry| (entry.key.span(), entry))
                .collect(),
            uses: uses.map(|used| (used.name.span, used)).collect(),
            reached: HashSet::default(),
            names: HashSet::default(),
            waiting: HashMap::default(),
            types_ahead: graph.nodes.iter().flat_map(|node| node.type_id).collect(),
            parts_ahead: Vec::new(),
            spans: Vec::new(),
        };
        walk.types_ahead.extend(graph.edges.iter().flat_map(|edge| edge.need.relationship));
        let open = graph.edges.iter().filter(|edge| edge.target == Target::Open);
        walk.types_ahead.extend(open.flat_map(|edge| edge.need.node_types.iter().map(|(id, _)| *id)));
        graph.edges.iter().flat_map(|edge| &edge.capability).for_each(|capability| walk.name(capability));
        let repositories = documents.iter().filter_map(|document| document.root.as_ref()?.get("repositories"));
        for repository in repositories.flat_map(Node::entries) {
            walk.waiting.entry(repository.name()).or_default().push(repository);
        }
        for document in types.sources.own().filter(|document| !is_library(document)) {
            document.root.iter().for_each(|root| walk.value(root, false));
            let named =
                document.model.type_uses.iter().flat_map(|used| used.kinds.iter().map(move |kind| (*kind, &used.name)));
            walk.types_ahead.extend(named.filter_map(|(kind, name)| types.find(kind, Some(name))));
        }
        loop {
            if let Some(id) = walk.types_ahead.pop() {
                walk.definition(id);
            } else if let Some(part) = walk.parts_ahead.pop() {
                walk.spans.push(part.key.span());
                // It refines the members of this name that it inherits.
                walk.name(part.name());
                walk.value(&part.value, false);
            } else {
                return walk.spans;
            }
        }
    }

    fn name(&mut self, name: &'a str) {
        if self.names.insert(name) {
            self.parts_ahead.extend(self.waiting.remove(name).into_iter().flatten());
        }
    }

    fn definition(&mut self, id: TypeId) {
        let entry = self.entries.get(&self.types.def(id).name.span).copied();
        let Some(entry) = entry.filter(|_| self.reached.insert(id)) else { return };
        self.types_ahead.extend(self.types.parent(id));
        self.spans.push(entry.key.span());
        if entry.value.map().is_none() {
            self.spans.push(entry.value.span());
        }
        for section in entry.value.entries() {
            let listed = section.value.items().iter().map(Node::only_entry).collect::<Option<Vec<_>>>();
            let is_readable = section.value.map().is_some() || (section.value.list().is_some() && listed.is_some());
            if !is_readable || !matches!(section.name(), "properties" | "attributes" | "requirements" | "capabilities")
            {
                self.parts_ahead.push(section);
                continue;
            }
            self.spans.push(section.key.span());
            for member in section.value.entries().iter().chain(listed.into_iter().flatten()) {
                let is_optional = member.value.get("required").and_then(Node::boolean) == Some(false);
                let has_value =
                    ["default", "value"].iter().any(|key| member.value.get(key).is_some_and(|value| !value.is_empty()));
                if self.names.contains(member.name()) || (section.name() == "properties" && (has_value || !is_optional))
                {
                    self.parts_ahead.push(member);
                } else {
                    self.waiting.entry(member.name()).or_default().push(member);
                }
            }
        }
    }

    /// Any word may name a member in a list, as in a function's arguments, and under the keys that hold assignments.
    fn value(&mut self, node: &'a Node, may_name: bool) {
        self.spans.push(node.span());
        // A list of the node types that fit asks nothing of those types.
        if let Some(used) = self.uses.get(&node.span()).filter(|used| !used.kinds.contains(&Kind::Node)) {
            self.types_ahead.extend(used.kinds.iter().filter_map(|kind| self.types.find(*kind, Some(&used.name))));
        }
        node.text().filter(|_| may_name).into_iter().for_each(|name| self.name(name));
        node.items().iter().for_each(|item| self.value(item, may_name || item.scalar().is_some()));
        for entry in node.entries() {
            self.value(&entry.key, may_name);
            match entry.name().trim_start_matches('$') {
                "get_input" => {
                    self.spans.push(entry.value.span());
                    entry.value.items().iter().skip(1).for_each(|step| self.value(step, true));
                }
                "capability" | "repository" | "target_relationship" | "requirement" => self.value(&entry.value, true),
                // A value names members only by its keys.
                key if entry.value.scalar().is_none() => self.value(&entry.value, may_name || NAMING.contains(&key)),
                _ => self.value(&entry.value, false),
            }
        }
    }
}
