//! The rules that need more than one place to be read: one small file for each family.
//!
//! One cause gives one diagnostic. A rule stays quiet about anything unknown, because whatever
//! made it unknown has been reported where it happened.

mod collectives;
mod cycles;
mod definitions;
mod functions;
mod inputs;
mod interfaces;
mod locations;
mod member_mentions;
mod mentions;
mod order;
mod paths;
mod repeats;
mod requirements;
mod scalars;
mod secrets;
mod sketch;
mod substitution;
mod templates;
mod type_names;
mod typed_paths;
mod values;
mod workflows;

use std::cell::{Cell, RefCell};

use smol_str::SmolStr;

pub use mentions::Mentions;

use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::{Document, Rules};
use crate::graph::{Edge, Graph};
use crate::hashed::{HashMap, IndexMap};
use crate::model::{Name, Parameter, Workflow};
use crate::source::Span;
use crate::syntax::Node;
use crate::types::{Refined, Shape, Types};
use crate::workspace::Library;

/// Searching for what a misspelt name meant costs a pass over all names, so only this many get it.
const MOST_SUGGESTIONS: usize = 200;

struct Checker<'a> {
    graph: &'a Graph,
    types: &'a Types,
    library: &'a Library,
    /// The topology's inputs.
    inputs: HashMap<SmolStr, Refined<Parameter>>,
    /// The values given for them, if any were.
    given: Option<&'a Node>,
    suggestions: Cell<usize>,
    /// Whether each value that has been followed depends on itself.
    circular: RefCell<HashMap<cycles::Reading, bool>>,
    found: RefCell<Vec<Diagnostic>>,
    /// Kept only when they are asked for.
    mentions: Option<RefCell<Mentions>>,
}

/// What the functions in a value can refer to.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    subject: Subject<'a>,
    /// In a type, no name of a node or an input can be checked.
    in_topology: bool,
    workflow: Option<&'a Workflow>,
    /// `$value` has a meaning here.
    in_validation: bool,
    /// The rest of a nested value may come from the template that is copied.
    in_copy: bool,
}

/// What `SELF` is.
#[derive(Clone, Copy, Default)]
enum Subject<'a> {
    #[default]
    Unknown,
    /// There is none, as in an output.
    Nothing,
    Node(usize),
    Edge(&'a Edge),
}

impl<'a> Scope<'a> {
    fn of(subject: Subject<'a>) -> Self {
        Self { subject, in_topology: true, ..Self::default() }
    }
}

/// Every diagnostic of a workspace, in the order of its files and their text. `inputs` is a file
/// of values for the topology's inputs.
pub fn check(graph: &Graph, library: &Library, inputs: Option<&Document>) -> Vec<Diagnostic> {
    let workspace = &graph.types.workspace;
    let checker = Checker { given: inputs.and_then(|inputs| inputs.root.as_ref()), ..Checker::new(graph, library) };
    checker
        .found
        .borrow_mut()
        .extend(workspace.diagnostics.iter().chain(inputs.iter().flat_map(|inputs| &inputs.diagnostics)).cloned());
    checker.run();
    let mut found = checker.found.into_inner();
    found
        .sort_by_key(|diagnostic| (workspace.index(diagnostic.span.file).unwrap_or(usize::MAX), diagnostic.span.start));
    repeats::merged(found)
}

pub fn mentions(graph: &Graph) -> Mentions {
    let library = Library::default();
    let checker = Checker {
        mentions: Some(RefCell::default()),
        suggestions: Cell::new(MOST_SUGGESTIONS),
        ..Checker::new(graph, &library)
    };
    checker.run();
    checker.gather_mentions();
    checker.mentions.unwrap_or_default().into_inner()
}

/// What is wrong with a value that is not yet in any file.
pub fn judge(graph: &Graph, value: &Node, shape: &Shape<'_>, name: &str) -> Option<String> {
    let library = Library::default();
    let checker = Checker::new(graph, &library);
    checker.value(value, value.span(), shape, name, Scope::of(Subject::Unknown));
    checker.found.into_inner().into_iter().next().map(|found| found.message)
}

impl<'a> Checker<'a> {
    fn new(graph: &'a Graph, library: &'a Library) -> Self {
        let declared = graph.topologies().flat_map(|topology| &topology.inputs);
        let inputs = declared.map(|input| (input.name.text.clone(), Refined::new(input))).collect();
        let (given, suggestions, circular, found, mentions) = Default::default();
        Self { graph, types: &graph.types, library, inputs, given, suggestions, circular, found, mentions }
    }

    fn run(&self) {
        let (graph, workspace) = (self.graph, &self.types.workspace);
        for document in workspace.own() {
            self.found.borrow_mut().extend(document.diagnostics.iter().cloned());
            self.type_names(document);
        }
        for id in graph.types.ids().filter(|id| !graph.types.document(*id).is_built_in()) {
            self.type_identity(id);
            self.definition(id);
        }
        self.nodes();
        self.requirements();
        self.order();
        for topology in graph.topologies() {
            self.parameters(topology);
            self.collectives(topology);
            self.workflows(topology);
            self.substitution(topology);
            self.secrets(topology);
        }
        self.locations();
        self.offer_missing_file();
        self.given_inputs();
    }

    fn add(&self, diagnostic: Diagnostic) {
        self.found.borrow_mut().push(diagnostic);
    }

    fn report(&self, code: Code, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::new(code, span, message));
    }

    fn document(&self, span: Span) -> &Document {
        self.types.workspace.document(span.file)
    }

    fn rules(&self, span: Span) -> &'static Rules {
        self.document(span).rules()
    }

    fn may_suggest(&self) -> bool {
        self.suggestions.replace(self.suggestions.get() + 1) < MOST_SUGGESTIONS
    }

    /// For a name that is none of `known`.
    fn unknown<'k>(
        &self,
        code: Code,
        name: &Name,
        message: String,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        let diagnostic = Diagnostic::new(code, name.span, message);
        if self.may_suggest() { diagnostic.suggest(name, known) } else { diagnostic }
    }

    /// The node of this name. If there is none, that is reported.
    fn node_named(&self, name: &Name) -> Option<usize> {
        let node = self.graph.find(name);
        if node.is_none() && !self.graph.is_partial() {
            self.add(self.no_such_node(name));
        }
        node
    }

    fn no_such_node(&self, name: &Name) -> Diagnostic {
        self.unknown(Code::UnknownTarget, name, format!("there is no node named `{name}`"), self.graph.names())
    }
}

/// The keys of a table, for suggestions.
fn keys<T>(table: &IndexMap<SmolStr, T>) -> impl Iterator<Item = &str> {
    table.keys().map(SmolStr::as_str)
}
