//! Where each dialect writes nodes and edges.

use tosca_syntax::source::path;
use tosca_syntax::yaml::{Change, Entry, Node, Step, Value};

use super::document::Document;
use super::version::Dialect;
use crate::model::Assignment;

/// An edge to be written.
pub struct NewEdge<'a> {
    pub requirement: &'a str,
    pub target: &'a str,
    pub capability: Option<&'a str>,
    pub relationship: Option<&'a str>,
    /// The relationship's properties.
    pub properties: Vec<(&'a str, Value)>,
}

impl NewEdge<'_> {
    fn relationship(&self) -> Option<Value> {
        if self.properties.is_empty() {
            return self.relationship.map(Value::from);
        }
        let type_name = self.relationship.map(|name| ("type", name.into()));
        Some(Value::map(type_name.into_iter().chain([("properties", Value::map(self.properties.clone()))])))
    }
}

impl Dialect {
    /// Whether a value is a call in any dialect.
    pub fn any_calls(value: &Value) -> bool {
        [Self::Tosca1_3, Self::Tosca2_0, Self::Cloudify].into_iter().any(|dialect| dialect.is_call(value))
    }

    /// Calls are written on one line, as people write them.
    pub(super) fn is_call(self, value: &Value) -> bool {
        let Value::Map { entries, .. } = value else { return false };
        let is_function = |key: &str| self.functions().any(|function| function.name == key.trim_start_matches('$'));
        matches!(&entries[..], [(key, _)] if key.text().is_some_and(is_function))
    }
}

impl Document {
    /// The way from the top of the file to the map of node templates.
    pub fn nodes_path(&self) -> Vec<Step> {
        let written = |key: &&str| self.root.as_ref().is_some_and(|root| root.entry(key).is_some());
        let topology = self
            .rules()
            .topology_key
            .map(|own| [own, "topology_template", "service_template"].into_iter().find(written).unwrap_or(own));
        topology.into_iter().chain(["node_templates"]).map(Step::from).collect()
    }

    /// The entry that holds the node templates.
    pub fn nodes_entry(&self) -> Option<&Entry> {
        let path = self.nodes_path();
        let holder = path[..path.len() - 1].iter().try_fold(self.root.as_ref()?, |node, step| step.follow(node))?;
        holder.entry("node_templates")
    }

    pub fn node_path(&self, node: &str, below: &[&str]) -> Vec<Step> {
        let mut path = self.nodes_path();
        path.extend([node].iter().chain(below).map(|key| Step::from(*key)));
        path
    }

    pub fn add_node(&self, name: &str, body: Value) -> Change {
        let later = &["relationship_templates", "groups", "policies", "workflows", "outputs"];
        Change::SetBefore(self.node_path(name, &[]), body, if self.nodes_entry().is_some() { &[] } else { later })
    }

    /// Gives a node's property a value, or with `capability` that of one of its capabilities.
    pub fn set_property(&self, node: &str, capability: Option<&str>, name: &str, value: Value) -> Change {
        let value = if self.dialect.is_call(&value) { value.in_flow() } else { value };
        let later = &["requirements", "relationships", "interfaces", "artifacts"];
        Change::SetBefore(
            self.node_path(node, &[&Self::properties_keys(capability)[..], &[name]].concat()),
            value,
            later,
        )
    }

    /// The keys from a node to its properties, or to those of one of its capabilities.
    pub fn properties_keys(capability: Option<&str>) -> Vec<&str> {
        capability.map_or(vec!["properties"], |name| vec!["capabilities", name, "properties"])
    }

    pub fn add_import(&self, location: &str) -> Change {
        self.add_import_as(if self.dialect == Dialect::Tosca2_0 {
            Value::map([("url", location.into())])
        } else {
            location.into()
        })
    }

    /// Several at once. Where the file has no list yet, they make one together.
    pub fn add_imports(&self, imports: Vec<Value>) -> Vec<Change> {
        let mut changes: Vec<_> = imports.iter().map(|import| self.add_import_as(import.clone())).collect();
        if let Some(Change::SetBefore(_, list, _)) = changes.first_mut() {
            *list = Value::list(imports);
            changes.truncate(1);
        }
        changes
    }

    fn add_import_as(&self, import: Value) -> Change {
        let later = &[
            "dsl_definitions",
            "artifact_types",
            "interface_types",
            "group_types",
            "policy_types",
            "data_types",
            "capability_types",
            "relationship_types",
            "node_types",
            "topology_template",
            "service_template",
            "inputs",
            "node_templates",
        ];
        match self.root.as_ref().and_then(|root| root.get("imports")) {
            Some(_) => Change::Append(vec!["imports".into()], import),
            None => Change::SetBefore(vec!["imports".into()], Value::list([import]), later),
        }
    }

    pub fn get_input(&self, name: &str) -> Value {
        self.function("get_input", name.into())
    }

    pub fn function(&self, name: &str, arguments: Value) -> Value {
        let sign = if self.rules().has_paths { "$" } else { "" };
        Value::map([(format!("{sign}{name}").as_str(), arguments)]).in_flow()
    }

    pub fn add_input(&self, name: &str, definition: Value) -> Change {
        let mut path = self.nodes_path();
        path.pop();
        path.extend(["inputs".into(), name.into()]);
        Change::SetBefore(path, definition, &["node_templates"])
    }

    /// The head and the empty topology of a new file beside this one, which imports it.
    pub fn new_importer(&self) -> (Value, Value) {
        let rules = self.rules();
        let own = path::file_name(&self.path);
        let version = rules.new_file.map_or(rules.name, |(version, _)| version);
        let imports = rules.new_file.map(|(_, base)| base).into_iter().chain([own]);
        let nodes = Value::map([("node_templates", Value::map([]))]);
        let head = Value::map([
            ("tosca_definitions_version", version.into()),
            ("imports", Value::list(imports.map(Value::from))),
        ]);
        (head, rules.topology_key.map_or(nodes.clone(), |key| Value::map([(key, nodes)])))
    }

    /// The relationship that hosts a node, where no requirement says which does.
    pub fn hosting_relationship(&self) -> Option<&'static str> {
        (self.dialect == Dialect::Cloudify).then_some("cloudify.relationships.contained_in")
    }

    /// The key under which a node lists its edges.
    pub fn edges_key(&self) -> &'static str {
        if self.dialect == Dialect::Cloudify { "relationships" } else { "requirements" }
    }

    /// Adds an edge to a node whose body is `body`.
    pub fn add_wire(&self, node: &str, body: &Node, wire: &NewEdge<'_>) -> Change {
        let path = self.node_path(node, &[self.edges_key()]);
        if self.dialect == Dialect::Cloudify {
            let properties = (!wire.properties.is_empty()).then(|| ("properties", Value::map(wire.properties.clone())));
            let keys = [("type", wire.requirement.into()), ("target", wire.target.into())];
            return Change::Append(path, Value::map(keys.into_iter().chain(properties)));
        }
        let details = [("capability", wire.capability.map(Value::from)), ("relationship", wire.relationship())];
        let details: Vec<_> = details.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
        let value = if details.is_empty() {
            wire.target.into()
        } else {
            Value::map([("node", wire.target.into())].into_iter().chain(details))
        };
        match body.get(self.edges_key()).filter(|section| !section.entries().is_empty()) {
            Some(map) if map.entry(wire.requirement).is_none() => {
                Change::Set([path, vec![wire.requirement.into()]].concat(), value)
            }
            _ => Change::Append(path, Value::map([(wire.requirement, value)])),
        }
    }

    /// Points an existing assignment at the wire's target, and keeps what else it says.
    pub fn rewire(&self, node: &str, old: &Assignment, wire: &NewEdge<'_>, keep_capability: bool) -> Vec<Change> {
        let base = [self.node_path(node, &[self.edges_key()]), old.path.clone()].concat();
        let at =
            |keys: &[&str]| base.iter().cloned().chain(keys.iter().map(|key| Step::from(*key))).collect::<Vec<_>>();
        let properties = |keys: &'static [&str]| {
            let at = &at;
            wire.properties.iter().map(move |(name, value)| Change::Set(at(&[keys, &[name]].concat()), value.clone()))
        };
        if self.dialect == Dialect::Cloudify {
            let keys =
                [Change::Set(at(&["type"]), wire.requirement.into()), Change::Set(at(&["target"]), wire.target.into())];
            return keys.into_iter().chain(properties(&["properties"])).collect();
        }
        if old.body.entries().is_empty() && wire.capability.is_none() && wire.relationship().is_none() {
            return vec![Change::Set(base, wire.target.into())];
        }
        let mut changes = vec![match old.body.get("node") {
            _ if old.body.map().is_none() => Change::Set(at(&[]), Value::map([("node", wire.target.into())])),
            Some(indexed) if !indexed.items().is_empty() => {
                Change::Set([at(&["node"]), vec![Step::Index(0)]].concat(), wire.target.into())
            }
            _ => Change::Set(at(&["node"]), wire.target.into()),
        }];
        match wire.capability {
            Some(capability) => changes.push(Change::Set(at(&["capability"]), capability.into())),
            None if old.capability.is_some() && !keep_capability => changes.push(Change::Remove(at(&["capability"]))),
            None => {}
        }
        if old.body.get("relationship").is_some_and(|written| written.map().is_some()) {
            changes.extend(wire.relationship.map(|name| Change::Set(at(&["relationship", "type"]), name.into())));
            changes.extend(properties(&["relationship", "properties"]));
        } else {
            changes.extend(wire.relationship().map(|value| Change::Set(at(&["relationship"]), value)));
        }
        changes
    }
}
