//! What Cloudify's parser asks of a blueprint beyond its keys and shapes.

use std::sync::Arc;

use tosca_syntax::hashed::{HashMap, HashSet};
use tosca_syntax::source::Span;
use tosca_syntax::source::path::{folder, is_url, join};
use tosca_syntax::yaml::{Entry, Node, Resolved};

use super::verdict::Judge;
use crate::diagnostic::{Code, Diagnostic, Fix, Remedy};
use crate::dialect::{Document, VERSION_KEY, built_in_import};
use crate::model::{Interface, Kind, Name, Operation, Template};
use crate::types::{Base, Features, Shape};

const BASE_TYPES: &str = "cloudify/types/types.yaml";
const COMPUTE: &str = "cloudify.nodes.Compute";

/// Whether what an operation runs is written `plugin.module.function`.
fn plugin_of<'p>(task: &str, mut plugins: impl Iterator<Item = &'p Entry>) -> Option<&'p Entry> {
    plugins.find(|plugin| {
        task.rsplit("--")
            .next()
            .and_then(|task| task.strip_prefix(plugin.name()))
            .is_some_and(|rest| rest.starts_with('.'))
    })
}

impl<'a> Judge<'a> {
    pub(super) fn blueprint(&mut self) {
        self.base_types();
        self.merged_imports();
        self.scaling();
        for document in self.types.sources.own() {
            document.root.iter().for_each(|root| root.walk(&mut |node| self.arguments(document, node)));
        }
        let graph = self.graph;
        for input in graph.topologies().flat_map(|topology| &topology.inputs) {
            let hidden =
                self.written(&input.name).and_then(|body| body.get("hidden")).and_then(Node::boolean) == Some(true);
            if hidden && input.required != Some(false) && input.default.is_none() {
                self.report(
                    Code::MissingKey,
                    input.name.span,
                    format!("`{}` is hidden, so it needs a default", input.name),
                );
            }
            if let Some(value) = input.default.as_ref().filter(|value| !value.is_null()) {
                self.whole_value(value, input.name.span, &self.types.shape([&input.schema]), &[]);
            }
        }
        for (index, node) in graph.nodes.iter().enumerate().filter(|(_, node)| node.features.complete) {
            if !node.template.partial {
                self.whole_values(&node.template.properties, node.template.name.span, &node.features, &[], false);
            }
            if let Some(entry) =
                node.template.property("use_external_resource").filter(|entry| entry.value.map().is_some())
            {
                self.report(
                    Code::InvalidValue,
                    entry.key.span(),
                    "`use_external_resource` cannot be given by a function",
                );
            }
            self.operations(index, &node.template, &node.features);
        }
        for edge in &graph.edges {
            let Some(written) = edge.assignment.relationship.as_deref() else { continue };
            let operation = written.property("operation").and_then(|entry| Name::of(&entry.value));
            let waits = edge.need.name == "cloudify.relationships.depends_on_lifecycle_operation";
            if let (true, Some(operation), Some(target)) = (waits, operation, edge.target_node()) {
                let target = &graph.nodes[target].template;
                if !target
                    .interfaces
                    .iter()
                    .flat_map(|interface| &interface.operations)
                    .any(|own| own.name.text == operation.text)
                {
                    let message =
                        format!("`{}` must itself have the operation `{operation}` that is waited for", target.name);
                    self.report(Code::UnknownOperation, operation.span, message);
                }
            }
        }
    }

    /// Those of the functions that ask the manager.
    fn arguments(&mut self, document: &Document, node: &Node) {
        let Some(entry) = node.only_entry() else { return };
        let is_call = |node: &Node| document.dialect.call(node).is_some();
        let is_plain = |node: &Node| node.scalar().is_some() || is_call(node);
        let value = &entry.value;
        let is_path = value.items().len() >= 2 && value.items().iter().all(is_plain);
        let wanted = match entry.name() {
            "get_secret" if !is_path && !is_call(value) && value.resolved() != Some(Resolved::String) => {
                "a name, or a name and the keys inside"
            }
            "get_capability" if !value.items().iter().all(is_plain) => "names, indexes and functions",
            _ => return,
        };
        self.report(Code::InvalidFunction, entry.key.span(), format!("`{}` takes {wanted}", entry.name()));
    }

    fn sections(&self, key: &'static str) -> impl Iterator<Item = &'a Entry> + use<'a> {
        self.types.sources.own().filter_map(move |document| document.root.as_ref()?.get(key)).flat_map(Node::entries)
    }

    fn base_types(&mut self) {
        let sources = &self.types.sources;
        let main = sources.main();
        let mut imports = sources.own().flat_map(|document| &document.model.imports);
        let is_imported = imports.any(|import| built_in_import(import, main.dialect).is_some());
        let is_built_in = |node: &&crate::graph::GraphNode| {
            node.type_id
                .and_then(|id| self.types.lineage(id).last())
                .is_some_and(|id| self.types.document(id).is_built_in())
        };
        let first = self.graph.nodes.iter().find(is_built_in).and_then(|node| node.template.type_name.as_ref());
        if let Some(name) = first.filter(|_| !is_imported && sources.missing.is_empty()) {
            let fix = Fix::safe(
                format!("Import `{BASE_TYPES}`"),
                Remedy::Changes(main.file, vec![main.add_import(BASE_TYPES)]),
            );
            let message = format!(
                "Cloudify has no types of its own; without an import of the base types it will not know `{name}`"
            );
            self.rewrite(Diagnostic::new(Code::ImportGuessed, name.span, message).with_fix(fix));
        }
    }

    /// All files are merged into one.
    fn merged_imports(&mut self) {
        let sources = &self.types.sources;
        let version = |document: &'a Document| document.root.as_ref()?.get(VERSION_KEY).and_then(Name::of);
        let own = version(sources.main());
        for newer in sources.own().filter_map(|document| version(document)) {
            if let Some(own) = own.as_ref().filter(|own| own.text < newer.text) {
                let message = format!(
                    "`{}` is in `{newer}`, and a blueprint cannot be older than its imports",
                    self.document(newer.span).path
                );
                self.refuse(
                    Diagnostic::new(Code::UnknownVersion, own.span, message)
                        .with_fix(Fix::replacement(own.span, &newer)),
                );
            }
        }
        let mut seen = HashSet::default();
        for import in &sources.main().model.imports {
            if !seen.insert((&import.location.text, import.namespace.as_deref())) {
                self.report(
                    Code::DuplicateName,
                    import.location.span,
                    format!("`{}` is imported twice", import.location),
                );
            }
        }
        let merged = || {
            sources
                .documents
                .iter()
                .enumerate()
                .filter(|(index, document)| self.types.is_merged(*index) && !document.is_built_in())
        };
        let mut twice = Vec::new();
        for key in ["inputs", "outputs", "capabilities", "groups", "node_types", "relationships", "data_types"] {
            let mut first = HashMap::default();
            for entry in merged().filter_map(|(_, document)| document.root.as_ref()?.get(key)).flat_map(Node::entries) {
                let other = *first.entry(entry.name()).or_insert(entry.key.span());
                // Cloudify's own names may be defined again.
                let is_overridable = entry.name().starts_with("cloudify.");
                if other.file != entry.key.span().file && !is_overridable {
                    let message =
                        format!("`{}` is among the `{key}` of two files, which Cloudify cannot merge", entry.name());
                    twice.push(
                        Diagnostic::new(Code::DuplicateName, other, message)
                            .with_related(entry.key.span(), "the other one"),
                    );
                }
            }
        }
        twice.into_iter().for_each(|diagnostic| self.refuse(diagnostic));
    }

    /// `defaults` are the values that lie under these.
    fn whole_values(
        &mut self,
        entries: &[Entry],
        owner: Span,
        features: &'a Features,
        defaults: &[&'a Node],
        is_nested: bool,
    ) {
        let given = |name: &str| entries.iter().find(|entry| entry.name() == name);
        if given("use_external_resource").is_some_and(|entry| entry.value.boolean() == Some(true)) {
            return;
        }
        for (name, def) in &features.properties {
            let under: Vec<_> = defaults
                .iter()
                .filter_map(|default| default.get(name))
                .chain(def.iter().filter_map(|def| def.default.as_ref()))
                .collect();
            let shape = self.types.shape_of(def);
            match (given(name), &shape.base) {
                (Some(entry), _) => self.whole_value(&entry.value, entry.key.span(), &shape, &under),
                // It starts as an empty map, with its type's defaults.
                (None, Base::Complex(id))
                    if defaults.len() < tosca_syntax::source::limits::NESTING
                        && under.iter().all(|value| self.types.call(value, &shape).is_none())
                        && !self.holds_itself(*id) =>
                {
                    self.whole_values(&[], owner, self.types.features(Some(*id)), &under, true);
                }
                (None, _) if under.is_empty() && is_nested && self.types.needs_value(def) => {
                    self.report(Code::MissingProperty, owner, format!("this needs a value for the property `{name}`"));
                }
                _ => {}
            }
        }
    }

    fn holds_itself(&self, id: crate::types::TypeId) -> bool {
        let mut reached = vec![id];
        let mut next = 0;
        while let Some(at) = reached.get(next).copied() {
            next += 1;
            for inner in self
                .types
                .features(Some(at))
                .properties
                .values()
                .filter_map(|def| self.types.find(Kind::Data, def.type_name()))
            {
                if inner == id {
                    return true;
                }
                if !reached.contains(&inner) {
                    reached.push(inner);
                }
            }
        }
        false
    }

    fn whole_value(&mut self, value: &Node, key: Span, shape: &Shape<'_>, defaults: &[&'a Node]) {
        match (&shape.base, value.map()) {
            _ if self.types.call(value, shape).is_some() => {}
            (Base::Complex(id), Some(entries)) => {
                self.whole_values(entries, key, self.types.features(Some(*id)), defaults, true)
            }
            (base, _) if value.is_null() && *base != Base::Any => {
                self.report(
                    Code::InvalidValue,
                    key,
                    format!("this must be {}, and Cloudify takes no empty value for that", base.describe()),
                );
            }
            _ => {}
        }
    }

    fn implementation(&self, operation: &Operation) -> Option<&'a str> {
        let body = self.written(&operation.name)?;
        body.get("implementation").unwrap_or(body).text().filter(|text| !text.is_empty())
    }

    /// A template's operation builds on the type's, unless it runs something else.
    fn operations(&mut self, node: usize, template: &'a Template, features: &'a Features) {
        let of = |interfaces: &mut dyn Iterator<Item = &'a Interface>| {
            let mut all = tosca_syntax::hashed::IndexMap::<_, &'a Arc<Operation>>::default();
            interfaces.for_each(|interface| {
                all.extend(interface.operations.iter().map(|one| ((&interface.name.text, &one.name.text), one)))
            });
            all
        };
        let defined = of(&mut features.interfaces.values().flat_map(|def| def.iter()));
        let assigned = of(&mut template.interfaces.iter().map(|interface| &**interface));
        let mut runs: Vec<(&Operation, Option<&Operation>)> = Vec::new();
        for (key, def) in &defined {
            let own = assigned.get(key);
            let is_emptied = own.and_then(|own| self.written(&own.name)).is_some_and(Node::is_empty);
            if is_emptied
                || own.and_then(|own| self.implementation(own)).is_some_and(|own| Some(own) != self.implementation(def))
            {
                continue;
            }
            runs.push((def, own.map(|own| &***own)));
            let is_given =
                |name: &Name| own.is_some_and(|own| own.inputs.iter().any(|input| input.name.text == name.text));
            for input in
                def.inputs.iter().filter(|input| input.default.is_none() && !input.bare && !is_given(&input.name))
            {
                let message =
                    format!("`{}` needs a value for the input `{}` of `{}`", template.name, input.name, def.name);
                self.refuse(
                    Diagnostic::new(Code::MissingInput, template.name.span, message)
                        .with_related(input.name.span, "it is required here"),
                );
            }
        }
        runs.extend(assigned.values().map(|own| (&***own, None)));
        let mut hosts = std::iter::successors(Some(node), |node| self.graph.host(*node)).take(self.graph.nodes.len());
        let is_host = |node: usize| {
            self.graph.nodes[node].type_id.is_none_or(|id| {
                !self.types.is_rooted(id) || self.types.lineage(id).any(|id| self.types.def(id).name.contains(COMPUTE))
            })
        };
        if hosts.any(is_host) {
            return;
        }
        for (operation, own) in runs {
            let Some(task) = self.implementation(operation) else { continue };
            let chosen =
                own.into_iter().chain([operation]).find_map(|one| self.written(&one.name)?.get("executor")?.text());
            if chosen.or_else(|| plugin_of(task, self.sections("plugins"))?.value.get("executor")?.text())
                == Some("host_agent")
            {
                let message = format!(
                    "`{}` is in no host, but its operation `{}` runs on a host's agent",
                    template.name, operation.name
                );
                return self.refuse(
                    Diagnostic::new(Code::InvalidDefinition, template.name.span, message)
                        .with_related(operation.name.span, "the operation"),
                );
            }
        }
    }

    /// Those of the nodes, of their types, and of any relationship or workflow.
    pub(super) fn scripts(&mut self) {
        let store = self.topology.store();
        let sources = &self.types.sources;
        let top = folder(self.topology.snapshot.entry());
        let used: HashSet<_> = self
            .graph
            .nodes
            .iter()
            .flat_map(|node| node.type_id)
            .flat_map(|id| self.types.lineage(id))
            .map(|id| self.types.def(id).name.text.clone())
            .collect();
        for document in sources.own() {
            for task in &document.model.tasks {
                let way = document
                    .root
                    .iter()
                    .flat_map(|root| root.path_to(task.span))
                    .map(|step| step.to_string())
                    .collect::<Vec<_>>();
                let is_idle =
                    matches!(&way[..], [section, name, ..] if section == "node_types" && !used.contains(name.as_str()));
                let is_base = crate::check::BASE_PLUGINS.iter().any(|plugin| task.starts_with(&format!("{plugin}.")));
                let is_found =
                    task.is_empty() || is_url(task) || task.trim().contains('\n') || store.exists(&join(top, task));
                if !is_idle
                    && !is_base
                    && !is_found
                    && plugin_of(task, self.sections("plugins")).is_none()
                    && !self.types.is_partial()
                {
                    let message = format!(
                        "Cloudify finds no plugin for `{task}`, and no such script from the blueprint's folder"
                    );
                    self.report(Code::MissingArtifact, task.span, message);
                }
            }
        }
    }
}
