//! Writes a missing import from how the template uses its types.

use tosca_syntax::hashed::{IndexMap, IndexSet};
use tosca_syntax::source::path::{folder, is_yaml, join};
use tosca_syntax::yaml::{Entry, Node, Resolved, Value};

use super::Checker;
use crate::diagnostic::{Code, Fix, Remedy};
use crate::model::{Kind, Name, Template};
use crate::types::Lookup;

/// The data type of a property whose values have nothing in common. Without properties it takes any.
const ANY: &str = "Anything";

type Properties<'a> = IndexMap<&'a str, IndexSet<&'a str>>;

/// All that is seen of one unknown type.
#[derive(Default)]
struct Usage<'a> {
    properties: Properties<'a>,
    attributes: Properties<'a>,
    /// For each requirement, its targets' types and its relationships.
    requirements: IndexMap<&'a str, [IndexSet<Option<&'a str>>; 2]>,
    capabilities: IndexMap<&'a str, Properties<'a>>,
    interfaces: IndexMap<&'a str, IndexSet<&'a str>>,
}

struct Sketch<'a> {
    checker: &'a Checker<'a>,
    types: IndexMap<(Kind, &'a str), Usage<'a>>,
}

impl Checker<'_> {
    /// Offers the file, if it is the only one that is missing. Otherwise it cannot be told which defines what.
    pub(super) fn offer_missing_file(&self) {
        let sources = &self.types.sources;
        let main = self.types.sources.main();
        let [import] = &sources.missing[..] else { return };
        let is_own =
            import.location.span.file == main.file && import.repository.is_none() && import.namespace.is_none();
        let has_roots = main.rules().has_ports && !main.dialect.normative().is_empty();
        if !is_own
            || !has_roots
            || !is_yaml(&import.location)
            || import.location.contains(':')
            || import.location.starts_with(['/', '\\'])
        {
            return;
        }
        let mut sketch = Sketch { checker: self, types: IndexMap::default() };
        sketch.observe();
        let mut found = self.found.borrow_mut();
        if let Some(missing) =
            found.iter_mut().find(|found| found.code == Code::MissingImport && !sketch.types.is_empty())
        {
            let header =
                "# Written from how the template uses these types. Replace it with the real file when you have it.";
            let text = format!("{header}\n{}\n", sketch.document().to_yaml().trim_end());
            let remedy = Remedy::NewFile { path: join(folder(&main.path), &import.location), text };
            missing.fixes.push(Fix::guess("Write it from how its types are used", remedy));
        }
    }
}

impl<'a> Sketch<'a> {
    fn usage(&mut self, kind: Kind, name: Option<&'a Name>) -> Option<&mut Usage<'a>> {
        let types = self.checker.types;
        let name =
            name.filter(|name| types.lookup(kind, name) == Lookup::Unknown && !types.is_primitive(kind, name))?;
        Some(self.types.entry((kind, name)).or_default())
    }

    fn type_of(&self, value: &'a Node) -> Option<&'a str> {
        if let Some(call) = self.checker.types.sources.main().dialect.call(value) {
            let input = call
                .arguments
                .first()
                .and_then(Node::text)
                .filter(|_| call.name == "get_input" && call.arguments.len() == 1);
            let declared = input.and_then(|name| self.checker.resolver.inputs.get(name)?.type_name());
            return Some(declared.map(|name| &**name).or(call.built_in?.result).unwrap_or(ANY));
        }
        Some(match value.resolved() {
            Some(Resolved::Null) => return None,
            Some(Resolved::Boolean) => "boolean",
            Some(Resolved::Integer) => "integer",
            Some(Resolved::Float) => "float",
            Some(Resolved::String) => "string",
            None if value.list().is_some() => "list",
            None => "map",
        })
    }

    fn values(&self, entries: &'a [Entry]) -> Vec<(&'a str, Option<&'a str>)> {
        entries.iter().map(|entry| (entry.name(), self.type_of(&entry.value))).collect()
    }

    fn template(&mut self, kind: Kind, template: &'a Template) {
        let add = |known: &mut Properties<'a>, values: Vec<_>| {
            values
                .into_iter()
                .for_each(|(name, type_name): (_, Option<_>)| known.entry(name).or_default().extend(type_name));
        };
        let properties = self.values(&template.properties);
        let attributes = self.values(&template.attributes);
        let capabilities: Vec<_> = template
            .capabilities
            .iter()
            .map(|capability| (&*capability.name, self.values(&capability.properties)))
            .collect();
        let Some(usage) = self.usage(kind, template.type_name.as_ref()) else { return };
        add(&mut usage.properties, properties);
        add(&mut usage.attributes, attributes);
        capabilities.into_iter().for_each(|(name, values)| add(usage.capabilities.entry(name).or_default(), values));
        for interface in &template.interfaces {
            usage
                .interfaces
                .entry(&interface.name)
                .or_default()
                .extend(interface.operations.iter().map(|operation| &*operation.name));
        }
    }

    fn observe(&mut self) {
        let graph = self.checker.graph;
        let main = self.checker.types.sources.main();
        graph.nodes.iter().for_each(|node| self.template(Kind::Node, &node.template));
        graph.relationships.values().for_each(|template| self.template(Kind::Relationship, template));
        for edge in &graph.edges {
            let assignment = &edge.assignment;
            let target = edge.target_node().map(|node| &graph.nodes[node].template);
            if let Some(inline) =
                assignment.relationship.as_deref().filter(|_| edge.need.relationship_template.is_none())
            {
                self.template(Kind::Relationship, inline);
            }
            if let Some(usage) = self.usage(Kind::Node, graph.nodes[edge.source].template.type_name.as_ref()) {
                let [targets, relationships] = usage.requirements.entry(&assignment.name).or_default();
                targets.insert(target.and_then(|target| target.type_name.as_deref()));
                relationships.insert(edge.need.relationship_name.as_deref());
            }
            if let (Some(name), Some(usage)) = (
                &edge.need.capability_name,
                self.usage(Kind::Node, target.and_then(|target| target.type_name.as_ref())),
            ) {
                usage.capabilities.entry(name).or_default();
            }
        }
        for topology in graph.topologies() {
            topology.groups.iter().for_each(|group| self.template(Kind::Group, &group.template));
            topology.policies.iter().for_each(|policy| self.template(Kind::Policy, &policy.template));
        }
        for used in &main.model.type_uses {
            self.usage(used.kinds[0], Some(&used.name));
        }
    }

    fn document(&self) -> Value {
        let mut sections = IndexMap::<Kind, Vec<(String, Value)>>::default();
        let mut needs_any = false;
        let mut definitions = |known: &Properties<'_>, is_optional: bool| {
            Value::map(known.iter().map(|(name, seen)| {
                let type_name = match seen.iter().copied().collect::<Vec<_>>()[..] {
                    [] => "string",
                    [only] => only,
                    ["integer", "float"] | ["float", "integer"] => "float",
                    _ => ANY,
                };
                needs_any |= type_name == ANY;
                let optional = is_optional.then(|| ("required", Value::Plain("false".into())));
                (*name, Value::map([("type", type_name.into())].into_iter().chain(optional)).in_flow())
            }))
        };
        let filled = |entries: Vec<(&str, Value)>| {
            Value::map(entries.into_iter().filter(|(_, value)| *value != Value::map([]) && *value != Value::list([])))
        };
        for ((kind, name), usage) in &self.types {
            let mut capabilities = Vec::new();
            for (capability, properties) in usage.capabilities.iter().filter(|(name, _)| **name != "feature") {
                let type_name = format!("{name}.{capability}");
                let body = filled(vec![
                    ("derived_from", "tosca.capabilities.Node".into()),
                    ("properties", definitions(properties, true)),
                ]);
                capabilities.push((*capability, type_name.as_str().into()));
                sections.entry(Kind::Capability).or_default().push((type_name, body));
            }
            let requirement = |(name, [targets, relationships]): (&&str, &[IndexSet<Option<&str>>; 2])| {
                let only = |key, seen: &IndexSet<Option<&str>>| {
                    Some((key, Value::from(seen.first().filter(|_| seen.len() == 1).copied()??)))
                };
                let occurrences = Value::list([Value::Plain("0".into()), "UNBOUNDED".into()]).in_flow();
                let keys = [
                    Some(("capability", "tosca.capabilities.Node".into())),
                    only("node", targets),
                    only("relationship", relationships),
                    Some(("occurrences", occurrences)),
                ];
                Value::map([(*name, Value::map(keys.into_iter().flatten()))])
            };
            let interface = |(name, operations): (&&'a str, &IndexSet<&str>)| {
                let type_name = match *name {
                    "Standard" => "tosca.interfaces.node.lifecycle.Standard",
                    "Configure" => "tosca.interfaces.relationship.Configure",
                    _ => "tosca.interfaces.Root",
                };
                let operations = operations.iter().map(|name| (*name, Value::map([])));
                (*name, Value::map([("type", type_name.into())].into_iter().chain(operations)))
            };
            let root = match kind {
                Kind::Capability => "tosca.capabilities.Node".into(),
                Kind::Data => "tosca.datatypes.Root".into(),
                Kind::Policy => "tosca.policies.Root".into(),
                _ => format!("tosca.{kind}s.Root"),
            };
            let body = filled(vec![
                ("derived_from", root.as_str().into()),
                ("properties", definitions(&usage.properties, true)),
                ("attributes", definitions(&usage.attributes, false)),
                ("capabilities", Value::map(capabilities)),
                (
                    "requirements",
                    Value::list(usage.requirements.iter().filter(|(name, _)| **name != "dependency").map(requirement)),
                ),
                ("interfaces", Value::map(usage.interfaces.iter().map(interface))),
            ]);
            sections.entry(*kind).or_default().push(((*name).into(), body));
        }
        if needs_any {
            sections
                .entry(Kind::Data)
                .or_default()
                .push((ANY.into(), Value::map([("derived_from", "tosca.datatypes.Root".into())])));
        }
        let version = ("tosca_definitions_version".into(), self.checker.types.sources.main().rules().name.into());
        let section = |(kind, types): (Kind, Vec<(String, Value)>)| {
            (
                format!("{kind}_types").as_str().into(),
                Value::map(types.iter().map(|(name, body)| (name.as_str(), body.clone()))),
            )
        };
        Value::Map { entries: [version].into_iter().chain(sections.into_iter().map(section)).collect(), flow: false }
    }
}
