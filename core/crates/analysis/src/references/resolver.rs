//! Finds what a name or a path means. The rules ask it, and so does the index, for which it notes what it finds.

use std::cell::{Cell, RefCell};

use smol_str::SmolStr;
use tosca_syntax::hashed::{HashMap, IndexMap};
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node};

use super::References;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::{Document, Rules};
use crate::graph::{Edge, Graph};
use crate::model::{Collective, Interface, Kind, Name, Parameter, Workflow};
use crate::types::{Features, Lookup, Operations, Refined, Types};

/// Searching for what a misspelt name meant costs a pass over all names, so only this many get it.
const MOST_SUGGESTIONS: usize = 200;

pub(crate) struct Resolver<'a> {
    pub graph: &'a Graph,
    pub types: &'a Types,
    /// The topology's inputs.
    pub inputs: HashMap<SmolStr, Refined<Parameter>>,
    /// The values given for them, if any were.
    pub given: Option<&'a Node>,
    suggestions: Cell<usize>,
    /// Kept only for the index.
    pub(super) noted: Option<RefCell<References>>,
}

/// What the functions in a value can refer to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    pub subject: Subject<'a>,
    /// In a type, no name of a node or an input can be checked.
    pub in_topology: bool,
    pub workflow: Option<&'a Workflow>,
    /// `$value` has a meaning here.
    pub in_validation: bool,
    /// The rest of a nested value may come from the template that is copied.
    pub in_copy: bool,
}

/// What `SELF` is.
#[derive(Clone, Copy, Default)]
pub(crate) enum Subject<'a> {
    #[default]
    Unknown,
    /// There is none, as in an output.
    Nothing,
    Node(usize),
    Edge(&'a Edge),
}

impl<'a> Scope<'a> {
    pub fn of(subject: Subject<'a>) -> Self {
        Self { subject, in_topology: true, ..Self::default() }
    }
}

impl<'a> Resolver<'a> {
    pub fn new(graph: &'a Graph, given: Option<&'a Node>) -> Self {
        let declared = graph.topologies().flat_map(|topology| &topology.inputs);
        let mut inputs = HashMap::default();
        for input in declared {
            inputs.entry(input.name.text.clone()).or_insert_with(|| Refined::new(input));
        }
        Self { graph, types: &graph.types, inputs, given, suggestions: Cell::new(0), noted: None }
    }

    /// One that notes what it finds, and looks for no misspellings.
    pub(super) fn noting(graph: &'a Graph) -> Self {
        Self { suggestions: Cell::new(MOST_SUGGESTIONS), noted: Some(RefCell::default()), ..Self::new(graph, None) }
    }

    pub(super) fn document(&self, span: Span) -> &Document {
        self.types.sources.document(span.file)
    }

    pub(super) fn rules(&self, span: Span) -> &'static Rules {
        self.document(span).rules()
    }

    /// What is known of the interface that `name` means. Many files use its type's name for it.
    pub fn interface_named(&self, name: &Name, own_type: Option<&Name>, features: &Features) -> Option<Operations> {
        let type_of = |def: &Refined<Interface>| {
            self.types.find(Kind::Interface, def.latest(|def| def.type_name.as_ref()).or(Some(&def.first().name)))
        };
        let as_type = self.types.lookup(Kind::Interface, name);
        let of_that_type =
            || features.interfaces.values().find(|def| type_of(def).is_some() && type_of(def) == as_type.found());
        let def = features.interfaces.get(&name.text).or_else(of_that_type);
        let id = match own_type {
            Some(_) => self.types.find(Kind::Interface, own_type),
            None if def.is_none() && as_type == Lookup::Absent => {
                return (!features.complete).then(Operations::default);
            }
            None => def.map_or(as_type.found(), type_of),
        };
        let mut operations = self.types.operations(id, def.into_iter().flat_map(Refined::iter));
        operations.complete &= features.complete;
        Some(operations)
    }

    pub fn group_named(&self, name: &str) -> Option<&'a Collective> {
        self.graph.topologies().flat_map(|topology| &topology.groups).find(|group| group.template.name.text == name)
    }

    /// What is assigned to an attribute. Before 2.0 it may come with a description.
    pub fn attribute_value<'e>(&self, entry: &'e Entry) -> &'e Node {
        let is_long = !self.rules(entry.span()).strict_values
            && entry.value.entries().iter().all(|part| matches!(part.name(), "value" | "description"));
        entry.value.get("value").filter(|_| is_long).unwrap_or(&entry.value)
    }

    pub fn may_suggest(&self) -> bool {
        self.suggestions.replace(self.suggestions.get() + 1) < MOST_SUGGESTIONS
    }

    /// For a name that is none of `known`.
    pub fn unknown<'k>(
        &self,
        code: Code,
        name: &Name,
        message: String,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        let diagnostic = Diagnostic::new(code, name.span, message);
        if self.may_suggest() { diagnostic.suggest(name, known) } else { diagnostic }
    }

    pub fn no_such_node(&self, name: &Name) -> Diagnostic {
        self.unknown(Code::UnknownTarget, name, format!("there is no node named `{name}`"), self.graph.names())
    }
}

/// The keys of a table, for suggestions.
pub(crate) fn keys<T>(table: &IndexMap<SmolStr, T>) -> impl Iterator<Item = &str> {
    table.keys().map(SmolStr::as_str)
}
