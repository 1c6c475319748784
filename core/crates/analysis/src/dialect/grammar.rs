//! The keys of each entity, and the versions that have them.

use super::outline::Slot;
use super::version::Dialect;
use crate::model::Kind;

/// A set of versions.
pub(super) type Versions = u16;

const V10: Versions = bit(Dialect::Tosca1_0);
const V11: Versions = bit(Dialect::Tosca1_1);
const V12: Versions = bit(Dialect::Tosca1_2);
const V13: Versions = bit(Dialect::Tosca1_3);
const V20: Versions = bit(Dialect::Tosca2_0);
const CLOUDIFY: Versions = bit(Dialect::Cloudify);
/// Where a version does not have the key, it is a known habit of some tool and not an error.
pub(super) const HABIT: Versions = 1 << (Versions::BITS - 1);

const UNTIL_12: Versions = V10 | V11 | V12;
const V1: Versions = UNTIL_12 | V13;
const SINCE_13: Versions = V13 | V20;
const SINCE_12: Versions = V12 | SINCE_13;
const SINCE_11: Versions = V11 | SINCE_12;
const TOSCA: Versions = V1 | V20;
const ALL: Versions = TOSCA | CLOUDIFY;

pub(super) const fn bit(dialect: Dialect) -> Versions {
    1 << dialect as u8
}

/// Something that is written as a map with fixed keys.
pub struct Entity {
    /// With its article.
    pub noun: &'static str,
    /// Keys separated by spaces, in groups that the same versions have.
    keys: &'static [(Versions, &'static str)],
    base: Option<&'static Entity>,
}

impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        self.noun == other.noun
    }
}

impl Entity {
    pub fn has(&self, key: &str, dialect: Dialect) -> bool {
        self.versions(key, bit(dialect)) & bit(dialect) != 0
    }

    /// Whether any version of TOSCA, or any tool, has this key.
    pub fn is_known(&self, key: &str) -> bool {
        self.versions(key, 0) & !CLOUDIFY != 0
    }

    pub fn is_habit(&self, key: &str) -> bool {
        self.versions(key, 0) & HABIT != 0
    }

    /// The key that `dialect` has in this one's place.
    pub fn successor(&self, key: &str, dialect: Dialect) -> Option<&'static str> {
        let pairs = SUCCESSORS.iter().flat_map(|&(old, new)| [(old, new), (new, old)]);
        pairs.filter(|(from, _)| *from == key).map(|(_, to)| to).find(|to| self.has(to, dialect))
    }

    fn groups(&self) -> impl Iterator<Item = &'static (Versions, &'static str)> {
        self.keys.iter().chain(self.base.map_or(&[][..], |base| base.keys))
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = (&'static str, Versions)> {
        self.groups().flat_map(|&(versions, keys)| keys.split(' ').map(move |key| (key, versions)))
    }

    /// The versions that have this key; none if no version does.
    pub(super) fn versions(&self, key: &str, wanted: Versions) -> Versions {
        let mut found = 0;
        let has_it = |keys: &str| keys.as_bytes().split(|byte| *byte == b' ').any(|known| known == key.as_bytes());
        for (versions, _) in self.groups().filter(|(_, keys)| has_it(keys)) {
            found |= versions;
            if found & wanted != 0 {
                break;
            }
        }
        // TOSCA 2.0 lets every entity have these two.
        found | if matches!(key, "description" | "metadata") { V20 } else { 0 }
    }
}

const fn entity(noun: &'static str, keys: &'static [(Versions, &'static str)]) -> Entity {
    Entity { noun, keys, base: None }
}

const fn type_of(noun: &'static str, keys: &'static [(Versions, &'static str)]) -> Entity {
    Entity { noun, keys, base: Some(&TYPE) }
}

/// What took a key's place, in a later version.
const SUCCESSORS: [(&str, &str); 12] = [
    ("id", "node"),
    ("event_type", "event"),
    ("version", "artifact_version"),
    ("topology_template", "service_template"),
    ("constraints", "validation"),
    ("occurrences", "count_range"),
    ("occurrences", "count"),
    ("valid_source_types", "valid_source_node_types"),
    ("valid_target_types", "valid_capability_types"),
    ("file", "url"),
    ("namespace_prefix", "namespace"),
    ("preconditions", "precondition"),
];

pub const FILE: Entity = entity(
    "a file",
    &[
        (
            ALL,
            "tosca_definitions_version description metadata imports dsl_definitions node_types data_types policy_types",
        ),
        (TOSCA, "repositories relationship_types capability_types artifact_types interface_types group_types"),
        (V1, "topology_template"),
        (V12 | V13, "namespace"),
        (V20, "service_template profile functions"),
        (
            CLOUDIFY,
            "inputs outputs node_templates relationships plugins workflows policy_triggers groups policies capabilities",
        ),
        (CLOUDIFY, "upload_resources labels blueprint_labels resource_tags deployment_settings"),
        (HABIT, "annotation_types template_name template_author template_version tosca_default_namespace"),
    ],
);
pub const IMPORT: Entity = entity(
    "an import",
    &[
        (TOSCA, "repository"),
        (V1, "file namespace_uri namespace_prefix"),
        (V20, "url profile namespace"),
        (HABIT, "description"),
    ],
);
pub const REPOSITORY: Entity = entity("a repository", &[(TOSCA, "url description"), (V1, "credential")]);
pub const FUNCTION: Entity = entity("a function", &[(V20, "signatures")]);
pub const SIGNATURE: Entity =
    entity("a signature", &[(V20, "arguments optional_arguments variadic result implementation")]);

const TYPE: Entity = entity(
    "a type",
    &[(ALL, "derived_from description version"), (SINCE_11 | HABIT, "metadata"), (HABIT, "abstract tags")],
);
const NODE_TYPE: Entity = type_of(
    "a node type",
    &[
        (ALL, "properties interfaces"),
        (TOSCA, "attributes requirements capabilities artifacts"),
        (CLOUDIFY, "runtime_properties"),
        (V11 | V12 | V13, "workflows"),
    ],
);
const RELATIONSHIP_TYPE: Entity = type_of(
    "a relationship type",
    &[
        (ALL, "properties"),
        (TOSCA, "attributes interfaces"),
        (V1, "valid_target_types"),
        (V11 | V12 | V13, "workflows"),
        (V20, "valid_capability_types valid_target_node_types valid_source_node_types"),
        (CLOUDIFY, "source_interfaces target_interfaces"),
    ],
);
const CAPABILITY_TYPE: Entity = type_of(
    "a capability type",
    &[
        (TOSCA, "properties attributes"),
        (V1, "valid_source_types"),
        (V20, "valid_source_node_types valid_relationship_types"),
    ],
);
const DATA_TYPE: Entity = type_of(
    "a data type",
    &[
        (ALL, "properties"),
        (V1, "constraints"),
        (SINCE_13, "key_schema entry_schema"),
        (V20, "validation data_type units prefixes canonical_unit"),
    ],
);
const ARTIFACT_TYPE: Entity = type_of("an artifact type", &[(TOSCA, "mime_type file_ext properties")]);
const INTERFACE_TYPE: Entity =
    type_of("an interface type", &[(TOSCA, "inputs"), (SINCE_13, "operations notifications")]);
const GROUP_TYPE: Entity = type_of(
    "a group type",
    &[
        (TOSCA, "properties attributes members"),
        (V10, "targets"),
        (V11 | V12, "requirements capabilities"),
        (UNTIL_12, "interfaces"),
    ],
);
const POLICY_TYPE: Entity = type_of(
    "a policy type",
    &[(ALL, "properties"), (TOSCA, "targets"), (SINCE_11 | HABIT, "triggers"), (CLOUDIFY, "source")],
);

pub const fn type_entity(kind: Kind) -> &'static Entity {
    [
        &NODE_TYPE,
        &RELATIONSHIP_TYPE,
        &CAPABILITY_TYPE,
        &DATA_TYPE,
        &ARTIFACT_TYPE,
        &INTERFACE_TYPE,
        &GROUP_TYPE,
        &POLICY_TYPE,
    ][kind as usize]
}

/// By kind.
pub(super) static TYPE_SLOTS: [Slot; 8] = {
    let mut slots = [Slot::Value; 8];
    let mut kind = 0;
    while kind < slots.len() {
        slots[kind] = Slot::Entity(type_entity(Kind::ALL[kind]));
        kind += 1;
    }
    slots
};

pub const SCHEMA: Entity = entity(
    "a schema",
    &[(TOSCA, "type description entry_schema"), (V1, "constraints"), (SINCE_13, "key_schema"), (V20, "validation")],
);
pub const PROPERTY: Entity = entity(
    "a property definition",
    &[
        (ALL, "type description default required"),
        (V1 | CLOUDIFY, "constraints"),
        (TOSCA, "entry_schema"),
        (TOSCA, "status"),
        (V12 | V13, "external-schema external_schema"),
        (SINCE_12 | HABIT, "metadata"),
        (SINCE_13, "key_schema"),
        (SINCE_13 | HABIT, "value"),
        (V20, "validation"),
        (CLOUDIFY, "item_type display display_label hidden"),
    ],
);
pub const ATTRIBUTE: Entity = entity(
    "an attribute definition",
    &[
        (TOSCA, "type description default entry_schema"),
        (V1, "status"),
        (SINCE_13, "key_schema"),
        (V20, "validation"),
        (HABIT, "metadata"),
    ],
);
pub const PARAMETER: Entity = Entity {
    noun: "an input or output",
    keys: &[(ALL, "value"), (SINCE_13, "mapping"), (HABIT, "label hidden immutable annotations")],
    base: Some(&PROPERTY),
};
pub const CAPABILITY_DEF: Entity = entity(
    "a capability definition",
    &[
        (TOSCA, "type description properties attributes"),
        (V1, "valid_source_types occurrences"),
        (V20, "valid_source_node_types valid_relationship_types"),
    ],
);
pub const REQUIREMENT_DEF: Entity = entity(
    "a requirement definition",
    &[(TOSCA, "capability node relationship description"), (V1, "occurrences"), (V20, "count_range node_filter")],
);
pub const RELATIONSHIP_DEF: Entity =
    entity("a requirement's relationship", &[(TOSCA, "type interfaces"), (V20, "properties attributes")]);
pub const INTERFACE: Entity =
    entity("an interface", &[(TOSCA, "type inputs description"), (SINCE_13, "operations notifications")]);
pub const OPERATION: Entity = entity(
    "an operation",
    &[
        (ALL, "implementation inputs description"),
        (SINCE_13, "outputs"),
        (CLOUDIFY, "executor max_retries retry_interval timeout timeout_recoverable"),
    ],
);
pub const PLUGIN: Entity = entity(
    "a plugin",
    &[
        (CLOUDIFY, "executor source install install_arguments package_name package_version supported_platform"),
        (CLOUDIFY, "distribution distribution_version distribution_release properties properties_description"),
    ],
);
pub const INSTANCES: Entity = entity("`instances`", &[(CLOUDIFY, "deploy")]);
pub const IMPLEMENTATION: Entity =
    entity("an implementation", &[(TOSCA, "primary dependencies"), (V12 | V13, "timeout operation_host")]);
pub const ARTIFACT: Entity = entity(
    "an artifact",
    &[
        (TOSCA, "type file repository description"),
        (V1, "deploy_path"),
        (SINCE_12 | HABIT, "properties"),
        (SINCE_13, "artifact_version checksum checksum_algorithm"),
        (V13, "version"),
    ],
);

pub const TOPOLOGY: Entity = entity(
    "a topology",
    &[
        (
            TOSCA,
            "description inputs outputs node_templates relationship_templates groups policies substitution_mappings",
        ),
        (SINCE_11, "workflows"),
        (V20, "functions"),
    ],
);
pub const NODE: Entity = entity(
    "a node template",
    &[
        (ALL, "type properties"),
        (TOSCA, "requirements"),
        (ALL, "capabilities interfaces description"),
        (TOSCA, "attributes artifacts directives node_filter copy"),
        (SINCE_11 | HABIT, "metadata"),
        (V13, "occurrences instance_count"),
        (V20, "count"),
        (CLOUDIFY, "relationships instances"),
    ],
);
pub const RELATIONSHIP: Entity = entity(
    "a relationship template",
    &[(TOSCA, "type description properties attributes interfaces copy"), (SINCE_11 | HABIT, "metadata")],
);
pub const CAPABILITY: Entity =
    entity("a capability assignment", &[(TOSCA, "properties attributes"), (V13, "occurrences"), (V20, "directives")]);
pub const ASSIGNMENT: Entity = entity(
    "a requirement assignment",
    &[
        (TOSCA, "node capability relationship node_filter"),
        (V13, "occurrences"),
        (V20, "count allocation directives optional"),
        (HABIT, "type_requirement id"),
    ],
);
pub const INLINE_RELATIONSHIP: Entity = entity(
    "a relationship",
    &[
        (ALL, "type properties"),
        (TOSCA, "interfaces"),
        (V20, "attributes"),
        (CLOUDIFY, "target source_interfaces target_interfaces"),
    ],
);
pub const NODE_FILTER: Entity = entity("a node filter", &[(V1, "properties capabilities")]);
pub const GROUP: Entity = entity(
    "a group",
    &[
        (TOSCA, "type description properties"),
        (ALL, "members"),
        (SINCE_11 | HABIT, "metadata"),
        (SINCE_13, "attributes"),
        (UNTIL_12, "interfaces"),
        (CLOUDIFY | HABIT, "policies"),
    ],
);
pub const POLICY: Entity = entity(
    "a policy",
    &[
        (ALL, "type properties targets"),
        (TOSCA, "description"),
        (SINCE_11 | HABIT, "metadata"),
        (SINCE_11 | HABIT, "triggers"),
    ],
);
pub const TRIGGER: Entity = entity(
    "a trigger",
    &[
        (TOSCA, "description event condition action"),
        (V1, "schedule target_filter"),
        (UNTIL_12, "event_type constraint period evaluations method"),
        (HABIT, "metric metrics"),
    ],
);
pub const WORKFLOW: Entity = entity(
    "a workflow",
    &[
        (TOSCA, "description metadata inputs steps"),
        (V1, "preconditions"),
        (SINCE_13, "implementation outputs"),
        (V20, "precondition"),
    ],
);
pub const STEP: Entity = entity(
    "a workflow step",
    &[(TOSCA, "target target_relationship filter activities on_success on_failure"), (V1, "operation_host")],
);
pub const ACTIVITY: Entity = entity("an activity", &[(TOSCA, "delegate set_state call_operation inline")]);
pub const OPERATION_CALL: Entity = entity("a call of an operation", &[(TOSCA, "operation inputs")]);
pub const WORKFLOW_CALL: Entity = entity("a call of a workflow", &[(TOSCA, "workflow inputs")]);
pub const SUBSTITUTION: Entity = entity(
    "a substitution",
    &[
        (TOSCA, "node_type capabilities requirements"),
        (SINCE_12, "properties interfaces"),
        (SINCE_13, "attributes substitution_filter"),
    ],
);
