//! What stands under each key of each entity. Edits, forms and completion all find their way by it.

use Slot::{Entity as Of, List, Named, Sequenced, Text, Type, Value, Word};
use tosca_syntax::hashed::IndexSet;

use super::grammar::{self as g, Entity};
use super::version::Dialect;
use crate::model::Kind;

/// What a place in a file is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Entity(&'static Entity),
    /// A map from the user's names.
    Named(&'static Slot),
    /// The same, written as a list of maps with one key each.
    Sequenced(&'static Slot),
    List(&'static Slot),
    /// The name of a type of one of these kinds.
    Type(&'static [Kind]),
    /// The name of a node, or where groups are allowed, of one of those.
    Node,
    Word(&'static [&'static str]),
    Text,
    /// Any YAML, functions included.
    Value,
}

const BOOLEAN: Slot = Word(&["true", "false"]);

/// The usual order of a file's sections, and of other keys. A new key goes before those that follow it here.
const SECTIONS: [&str; 23] = [
    "description",
    "metadata",
    "imports",
    "dsl_definitions",
    "data_types",
    "artifact_types",
    "capability_types",
    "interface_types",
    "relationship_types",
    "relationships",
    "node_types",
    "group_types",
    "policy_types",
    "topology_template",
    "service_template",
    "inputs",
    "node_templates",
    "relationship_templates",
    "groups",
    "policies",
    "workflows",
    "outputs",
    "substitution_mappings",
];
const KEYS: [&str; 31] = [
    "description",
    "metadata",
    "required",
    "default",
    "constraints",
    "validation",
    "implementation",
    "target",
    "target_relationship",
    "operation_host",
    "filter",
    "event",
    "target_filter",
    "condition",
    "inputs",
    "preconditions",
    "precondition",
    "steps",
    "activities",
    "action",
    "on_success",
    "on_failure",
    "properties",
    "attributes",
    "requirements",
    "relationships",
    "interfaces",
    "artifacts",
    "members",
    "targets",
    "triggers",
];

/// The key under which a file defines types of this kind.
pub fn types_key(kind: Kind, dialect: Dialect) -> String {
    if dialect == Dialect::Cloudify && kind == Kind::Relationship {
        "relationships".into()
    } else {
        format!("{kind}_types")
    }
}

fn only(kind: Kind) -> Slot {
    Type(&Kind::ALL[kind as usize..=kind as usize])
}

impl Entity {
    /// The kind of type that it defines.
    pub fn defines(&self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| g::type_entity(*kind) == self)
    }

    /// The kind of type that its `type` names.
    pub fn typed_by(&self) -> Option<Kind> {
        let kinds: [(&[&Entity], Kind); 8] = [
            (&[&g::NODE], Kind::Node),
            (&[&g::RELATIONSHIP, &g::INLINE_RELATIONSHIP, &g::RELATIONSHIP_DEF], Kind::Relationship),
            (&[&g::CAPABILITY_DEF], Kind::Capability),
            (&[&g::PROPERTY, &g::ATTRIBUTE, &g::PARAMETER, &g::SCHEMA], Kind::Data),
            (&[&g::ARTIFACT], Kind::Artifact),
            (&[&g::INTERFACE], Kind::Interface),
            (&[&g::GROUP], Kind::Group),
            (&[&g::POLICY], Kind::Policy),
        ];
        kinds.into_iter().find(|(entities, _)| entities.contains(&self)).map(|(_, kind)| kind)
    }

    /// The key that a word alone stands for, in the short notation.
    pub fn short_key(&self) -> Option<&'static str> {
        let keys: [(&[&Entity], &str); 8] = [
            (&[&g::ASSIGNMENT], "node"),
            (&[&g::INLINE_RELATIONSHIP, &g::RELATIONSHIP_DEF, &g::CAPABILITY_DEF, &g::SCHEMA], "type"),
            (&[&g::REQUIREMENT_DEF], "capability"),
            (&[&g::OPERATION], "implementation"),
            (&[&g::IMPLEMENTATION], "primary"),
            (&[&g::ARTIFACT], "file"),
            (&[&g::OPERATION_CALL], "operation"),
            (&[&g::WORKFLOW_CALL], "workflow"),
        ];
        keys.into_iter().find(|(entities, _)| entities.contains(&self)).map(|(_, key)| key)
    }

    /// The keys that usually follow this one.
    pub(super) fn keys_after(&self, key: &str) -> &'static [&'static str] {
        let order: &[&str] = if [&g::FILE, &g::TOPOLOGY].contains(&self) { &SECTIONS } else { &KEYS };
        let key = if key == "capabilities" && self != &g::FILE { "attributes" } else { key };
        order.iter().position(|known| *known == key).map_or(&[], |at| &order[at + 1..])
    }

    /// The keys that a dialect has.
    pub fn keys_in(&self, dialect: Dialect) -> Vec<&'static str> {
        let all = self.keys().map(|(key, _)| key).chain(["description", "metadata"]);
        all.filter(|key| self.has(key, dialect)).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// Before 1.3, and in Cloudify, its operations stand directly in it.
    pub fn holds_operations(&self) -> bool {
        self == &g::INTERFACE || self.defines() == Some(Kind::Interface)
    }

    pub fn slot(&self, key: &str, dialect: Dialect) -> Slot {
        let is_cloudify = dialect == Dialect::Cloudify;
        let has_paths = dialect.rules().has_paths;
        let defines = self.defines().is_some() || [&g::CAPABILITY_DEF, &g::RELATIONSHIP_DEF].contains(&self);
        let typed = Kind::ALL.into_iter().find(|kind| self == &g::FILE && types_key(*kind, dialect) == key);
        match key {
            _ if let Some(kind) = typed => Named(&g::TYPE_SLOTS[kind as usize]),
            _ if self.holds_operations() && (is_cloudify || !self.is_known(key)) => Of(&g::OPERATION),
            "tosca_definitions_version" => Word(&["tosca_2_0", "tosca_simple_yaml_1_3", "cloudify_dsl_1_5"]),
            "topology_template" | "service_template" => Of(&g::TOPOLOGY),
            "imports" => List(&Of(&g::IMPORT)),
            "repositories" => Named(&Of(&g::REPOSITORY)),
            "node_templates" => Named(&Of(&g::NODE)),
            "relationship_templates" => Named(&Of(&g::RELATIONSHIP)),
            "groups" => Named(&Of(&g::GROUP)),
            "policies" if is_cloudify => Named(&Of(&g::POLICY)),
            "policies" => Sequenced(&Of(&g::POLICY)),
            "triggers" => Named(&Of(&g::TRIGGER)),
            "workflows" if !is_cloudify => Named(&Of(&g::WORKFLOW)),
            "steps" => Named(&Of(&g::STEP)),
            "activities" | "action" => List(&Of(&g::ACTIVITY)),
            "call_operation" => Of(&g::OPERATION_CALL),
            "inline" | "delegate" => Of(&g::WORKFLOW_CALL),
            "on_success" | "on_failure" => List(&Text),
            "operation" | "workflow" | "set_state" | "target_relationship" | "event" => Text,
            "substitution_mappings" => Of(&g::SUBSTITUTION),
            "requirements" if self == &g::SUBSTITUTION && has_paths => Sequenced(&Value),
            "properties" | "attributes" | "capabilities" | "requirements" | "interfaces"
                if self == &g::SUBSTITUTION =>
            {
                Named(&Value)
            }
            "inputs" | "outputs" | "capabilities" if self == &g::FILE => Named(&Of(&g::PARAMETER)),
            "inputs" | "outputs" if [&g::TOPOLOGY, &g::WORKFLOW].contains(&self) => Named(&Of(&g::PARAMETER)),
            "node_filter" | "substitution_filter" if !has_paths => Of(&g::NODE_FILTER),
            "properties" if self == &g::NODE_FILTER => Sequenced(&Value),
            "capabilities" if self == &g::NODE_FILTER => Sequenced(&Of(&g::NODE_FILTER)),
            "properties" if defines => Named(&Of(&g::PROPERTY)),
            "attributes" if defines => Named(&Of(&g::ATTRIBUTE)),
            "capabilities" if defines => Named(&Of(&g::CAPABILITY_DEF)),
            "requirements" if defines => Sequenced(&Of(&g::REQUIREMENT_DEF)),
            "properties" | "attributes" | "inputs" | "outputs" => Named(&Value),
            "capabilities" => Named(&Of(&g::CAPABILITY)),
            "requirements" => Sequenced(&Of(&g::ASSIGNMENT)),
            "relationships" => List(&Of(&g::INLINE_RELATIONSHIP)),
            "relationship" if self == &g::REQUIREMENT_DEF => Of(&g::RELATIONSHIP_DEF),
            "relationship" => Of(&g::INLINE_RELATIONSHIP),
            "interfaces" | "source_interfaces" | "target_interfaces" => Named(&Of(&g::INTERFACE)),
            "operations" | "notifications" => Named(&Of(&g::OPERATION)),
            "implementation" if !is_cloudify => Of(&g::IMPLEMENTATION),
            "artifacts" => Named(&Of(&g::ARTIFACT)),
            "entry_schema" | "key_schema" => Of(&g::SCHEMA),
            "constraints" => Sequenced(&Value),
            "metadata" => Named(&Text),
            "derived_from" => self.defines().map_or(Text, only),
            "type" => self.typed_by().map_or(Text, only),
            "node_type" => only(Kind::Node),
            "node" if self == &g::REQUIREMENT_DEF => only(Kind::Node),
            "capability" if self == &g::REQUIREMENT_DEF => only(Kind::Capability),
            "node" | "target" | "copy" => Slot::Node,
            "members" | "targets" if defines => List(&Type(&[Kind::Node, Kind::Group])),
            "members" | "targets" => List(&Slot::Node),
            "valid_source_types" | "valid_source_node_types" | "valid_target_node_types" => List(&Type(&[Kind::Node])),
            "valid_target_types" | "valid_capability_types" => List(&Type(&[Kind::Capability])),
            "valid_relationship_types" => List(&Type(&[Kind::Relationship])),
            "required" | "optional" | "hidden" => BOOLEAN,
            "status" => Word(&["supported", "unsupported", "experimental", "deprecated"]),
            "directives" if self == &g::NODE => List(&Word(&["select", "substitute"])),
            "description" | "file" | "url" | "primary" | "implementation" | "deploy_path" | "repository"
            | "version" | "capability" | "mime_type" | "checksum" | "artifact_version" => Text,
            _ => Value,
        }
    }
}

impl Slot {
    /// What stands under a key of this one, or with `None` in an item of it.
    pub fn inner(self, key: Option<&str>, dialect: Dialect) -> Slot {
        match (self, key) {
            (Of(entity), Some(key)) => entity.slot(key, dialect),
            (Named(inner) | Sequenced(inner), None) => Named(inner),
            (Named(inner) | Sequenced(inner), Some(_)) | (List(inner), None) => *inner,
            _ => Value,
        }
    }
}
