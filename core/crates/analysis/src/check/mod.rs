//! The rules that need more than one place to be read: one small file for each family.
//!
//! One cause gives one diagnostic. A rule stays quiet about anything unknown, because whatever
//! made it unknown has been reported where it happened.

mod cycles;
mod definitions;
mod filters;
mod functions;
mod groups_and_policies;
mod host;
mod inherited;
mod inputs;
mod interfaces;
mod locations;
mod nfv;
mod order;
mod repeats;
mod requirements;
mod scalars;
mod secrets;
mod stub_types;
mod substitution;
mod tasks;
mod templates;
mod type_names;
mod values;
mod workflows;

use std::cell::RefCell;

use tosca_syntax::hashed::HashMap;
use tosca_syntax::sorted;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::{Document, Rules};
use crate::files::FileStore;
use crate::graph::Graph;
use crate::model::Name;
use crate::references::{Resolver, Scope, Subject};
use crate::types::{Shape, Types};

pub use host::HostDiagnostic;
pub(crate) use tasks::BASE_PLUGINS;

struct Checker<'a> {
    graph: &'a Graph,
    types: &'a Types,
    store: &'a FileStore,
    resolver: Resolver<'a>,
    /// Whether each value that has been followed depends on itself.
    circular: RefCell<HashMap<cycles::NodeValue, bool>>,
    found: RefCell<Vec<Diagnostic>>,
}

/// Every diagnostic of a workspace, in the order of its files and their text. `inputs` is a file
/// of values for the topology's inputs.
pub fn check(graph: &Graph, store: &FileStore, inputs: Option<&Document>) -> Vec<Diagnostic> {
    let sources = &graph.types.sources;
    let checker = Checker::new(graph, store, inputs.and_then(|inputs| inputs.root.as_ref()));
    checker
        .found
        .borrow_mut()
        .extend(sources.diagnostics.iter().chain(inputs.iter().flat_map(|inputs| &inputs.diagnostics)).cloned());
    checker.run();
    let mut found = checker.found.into_inner();
    sorted::sort_by_key(&mut found, |diagnostic| {
        (sources.index(diagnostic.span.file).unwrap_or(usize::MAX), diagnostic.span.start)
    });
    repeats::merged(found)
}

/// What is wrong with a value that is not yet in any file.
pub fn judge(graph: &Graph, value: &Node, shape: &Shape<'_>, name: &str) -> Option<String> {
    let store = FileStore::default();
    let checker = Checker::new(graph, &store, None);
    checker.value(value, value.span(), shape, name, Scope::of(Subject::Unknown));
    checker.found.into_inner().into_iter().next().map(|found| found.message)
}

impl<'a> Checker<'a> {
    fn new(graph: &'a Graph, store: &'a FileStore, given: Option<&'a Node>) -> Self {
        let resolver = Resolver::new(graph, given);
        Self { graph, types: &graph.types, store, resolver, circular: RefCell::default(), found: RefCell::default() }
    }

    fn run(&self) {
        let graph = self.graph;
        let sources = &self.types.sources;
        for document in sources.own() {
            self.found.borrow_mut().extend(document.diagnostics.iter().cloned());
            self.type_names(document);
            self.tasks(document);
        }
        for id in graph.types.ids().filter(|id| !graph.types.document(*id).is_built_in()) {
            self.type_identity(id);
            self.definition(id);
        }
        self.nodes();
        self.requirements();
        self.filters();
        self.inherited_functions();
        self.order();
        self.nfv();
        for topology in graph.topologies() {
            self.parameters(topology);
            self.collectives(topology);
            self.workflows(topology);
            self.substitution(topology);
            self.secrets(topology);
        }
        self.nodes_in_workflows();
        self.locations();
        self.offer_missing_file();
        self.given_inputs();
        self.enclosing_folder();
    }

    /// Cloudify asks for one, and TOSCA forbids it.
    fn enclosing_folder(&self) {
        let main = self.types.sources.main();
        let folder = self.store.archive.whole_name("");
        if !folder.is_empty() && !main.rules().meta_keys.is_empty() && main.path == self.types.sources.entry {
            let message = format!("all of this archive lies in the folder `{folder}`, where other tools will not look");
            self.report(Code::LoosePackage, Span::new(main.file, 0..main.source.lines().end(0)), message);
        }
    }

    fn add(&self, diagnostic: Diagnostic) {
        self.found.borrow_mut().push(diagnostic);
    }

    fn report(&self, code: Code, span: Span, message: impl Into<String>) {
        self.add(Diagnostic::new(code, span, message));
    }

    /// Makes a habit of each fault with this code that has been found since there were `count`.
    fn soften(&self, count: usize, fault: Code, habit: Code) {
        for found in self.found.borrow_mut()[count..].iter_mut().filter(|found| found.code == fault) {
            found.code = habit;
            found.fault = Some(fault);
            found.message.push_str("; other tools may reject that");
        }
    }

    fn document(&self, span: Span) -> &Document {
        self.types.sources.document(span.file)
    }

    fn rules(&self, span: Span) -> &'static Rules {
        self.document(span).rules()
    }

    /// The node of this name. If there is none, that is reported.
    fn node_named(&self, name: &Name) -> Option<usize> {
        let node = self.graph.find(name);
        if node.is_none() && !self.graph.is_partial() {
            self.add(self.resolver.no_such_node(name));
        }
        node
    }
}
