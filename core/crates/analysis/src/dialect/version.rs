//! The languages that are read, and how each differs from the one before.

use serde::Deserialize;

use crate::csar::NewMeta;
use crate::model::Bounds;

pub const VERSION_KEY: &str = "tosca_definitions_version";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
pub enum Dialect {
    #[serde(rename = "1.0")]
    Tosca1_0,
    #[serde(rename = "1.1")]
    Tosca1_1,
    #[serde(rename = "1.2")]
    Tosca1_2,
    #[serde(rename = "1.3")]
    Tosca1_3,
    #[serde(rename = "2.0")]
    Tosca2_0,
    Cloudify,
}

/// What the same model means in one version.
#[derive(Debug)]
pub struct Rules {
    /// The version's standard name.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// The key that holds the topology, if that is not at the top of the file.
    pub topology_key: Option<&'static str>,
    /// The nodes of imported files join the topology.
    pub merges_topologies: bool,
    /// An imported file also sees the types of the main file and of its other imports.
    pub shared_scope: bool,
    /// The types of its profile need no import.
    pub has_normative_types: bool,
    /// What may stand between a namespace and a name.
    pub namespace_separators: &'static [&'static str],
    /// Edges fill named requirements and reach capabilities. Otherwise each is just a relationship.
    pub has_ports: bool,
    /// A node has one host at most, whichever relationships say so.
    pub has_one_host: bool,
    /// Every edge makes its source wait for its target, whatever its type.
    pub every_edge_orders: bool,
    /// Its nodes live by Cloudify's `install` and `uninstall`, and not by TOSCA's declarative workflows.
    pub installs: bool,
    /// A group can be a member of a group.
    pub nests_groups: bool,
    /// In a relationship, `SELF` is that relationship. Otherwise only its ends can be named.
    pub has_self_in_edges: bool,
    /// `HOST` is any node up the chain of hosts.
    pub has_host_keyword: bool,
    /// A script's path starts at the entry file's folder, whichever file names it.
    pub finds_scripts_from_entry: bool,
    /// Where a new package has its `TOSCA.meta`.
    pub new_meta: NewMeta,
    /// The keys that a `TOSCA.meta` must have, some with their value.
    pub meta_keys: &'static [(&'static str, Option<&'static str>)],
    /// The version that a new file names, if that is not `name`, and what it must import.
    pub new_file: Option<(&'static str, &'static str)>,
    /// How often a requirement occurs if its definition does not say.
    pub default_occurrences: Bounds,
    /// Having some assignments, but fewer than the lower bound, is an error.
    pub counts_are_final: bool,
    /// An assignment's relationship must derive from that of the definition.
    pub relationships_refine: bool,
    /// A derived type can only narrow what it inherits, and a value alone fixes a property.
    pub strict_refinement: bool,
    /// An assignment that names its own relationship can stand without a requirement definition.
    pub ad_hoc_requirements: bool,
    /// No value is converted: `1.0` is not a version, `True` is not a boolean, null is not absence.
    pub strict_values: bool,
    /// Definitions need no type, a string takes any value, and interfaces and attributes need no
    /// definition.
    pub loosely_typed: bool,
    /// What ends a `pattern`: `$` if it must match the whole value, and nothing if its start is enough.
    pub pattern_end: &'static str,
    /// Its orchestrator reads YAML 1.1, where `0644` is octal and `yes` is true.
    pub reads_yaml_1_1: bool,
    /// A type or template may add operations to an interface that it did not get from the interface's type.
    pub types_add_operations: bool,
    /// Functions start with `$`, and reach other nodes by TOSCA paths.
    pub has_paths: bool,
    /// The names of the types that need no definition.
    pub primitives: &'static [&'static str],
}

const TOSCA_1_0: Rules = Rules {
    name: "tosca_simple_yaml_1_0",
    title: "TOSCA 1.0",
    topology_key: Some("topology_template"),
    merges_topologies: false,
    shared_scope: true,
    has_normative_types: true,
    namespace_separators: &[":", "."],
    has_ports: true,
    has_one_host: false,
    every_edge_orders: false,
    installs: false,
    nests_groups: false,
    has_self_in_edges: true,
    has_host_keyword: true,
    finds_scripts_from_entry: false,
    new_meta: NewMeta::InFolder,
    meta_keys: &[("TOSCA-Meta-File-Version", None), ("CSAR-Version", None), ("Created-By", None)],
    new_file: None,
    default_occurrences: Bounds::ONE,
    counts_are_final: false,
    relationships_refine: false,
    strict_refinement: false,
    ad_hoc_requirements: true,
    strict_values: false,
    loosely_typed: false,
    pattern_end: "$",
    reads_yaml_1_1: false,
    types_add_operations: true,
    has_paths: false,
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "timestamp",
        "null",
        "version",
        "range",
        "list",
        "map",
        "scalar-unit.size",
        "scalar-unit.time",
        "scalar-unit.frequency",
        "scalar-unit.bitrate",
    ],
};
const TOSCA_1_1: Rules = Rules { name: "tosca_simple_yaml_1_1", title: "TOSCA 1.1", ..TOSCA_1_0 };
const TOSCA_1_2: Rules = Rules { name: "tosca_simple_yaml_1_2", title: "TOSCA 1.2", ..TOSCA_1_0 };
const TOSCA_1_3: Rules = Rules {
    name: "tosca_simple_yaml_1_3",
    title: "TOSCA 1.3",
    meta_keys: &[("TOSCA-Meta-File-Version", Some("1.1")), ("CSAR-Version", Some("1.1")), ("Created-By", None)],
    strict_refinement: true,
    ad_hoc_requirements: false,
    ..TOSCA_1_0
};
const TOSCA_2_0: Rules = Rules {
    name: "tosca_2_0",
    title: "TOSCA 2.0",
    topology_key: Some("service_template"),
    shared_scope: false,
    has_normative_types: false,
    namespace_separators: &[":"],
    default_occurrences: Bounds::ANY,
    counts_are_final: true,
    relationships_refine: true,
    strict_values: true,
    types_add_operations: false,
    has_paths: true,
    has_host_keyword: false,
    new_meta: NewMeta::AtTop,
    meta_keys: &[("CSAR-Version", Some("2.0")), ("Created-By", None)],
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "bytes",
        "nil",
        "timestamp",
        "scalar",
        "version",
        "list",
        "map",
    ],
    ..TOSCA_1_3
};
/// As an orchestrator has it that merges all files into one.
pub(super) const MERGING_1_3: Rules = Rules { merges_topologies: true, ..TOSCA_1_3 };
pub(super) const DRAFT_2_0: Rules =
    Rules { name: TOSCA_2_0.name, title: "the draft of TOSCA 2.0", has_normative_types: false, ..MERGING_1_3 };
const CLOUDIFY: Rules = Rules {
    name: "cloudify_dsl",
    title: "Cloudify DSL",
    topology_key: None,
    merges_topologies: true,
    namespace_separators: &["--"],
    has_ports: false,
    has_one_host: true,
    every_edge_orders: true,
    installs: true,
    nests_groups: true,
    has_self_in_edges: false,
    has_host_keyword: false,
    finds_scripts_from_entry: true,
    new_meta: NewMeta::IfNeeded,
    meta_keys: &[],
    // A blueprint's version must be no older than that of any import, the base types included.
    new_file: Some(("cloudify_dsl_1_5", "cloudify/types/types.yaml")),
    default_occurrences: Bounds::ANY,
    loosely_typed: true,
    pattern_end: "",
    reads_yaml_1_1: true,
    primitives: &[
        "string",
        "integer",
        "float",
        "boolean",
        "list",
        "dict",
        "regex",
        "textarea",
        "secret_key",
        "deployment_id",
        "blueprint_id",
        "capability_value",
        "scaling_group",
        "node_id",
        "node_type",
        "node_instance",
        "operation_name",
    ],
    ..TOSCA_1_0
};

impl Dialect {
    pub const TOSCA: [Dialect; 5] = [Self::Tosca1_0, Self::Tosca1_1, Self::Tosca1_2, Self::Tosca1_3, Self::Tosca2_0];

    pub fn rules(self) -> &'static Rules {
        match self {
            Self::Tosca1_0 => &TOSCA_1_0,
            Self::Tosca1_1 => &TOSCA_1_1,
            Self::Tosca1_2 => &TOSCA_1_2,
            Self::Tosca1_3 => &TOSCA_1_3,
            Self::Tosca2_0 => &TOSCA_2_0,
            Self::Cloudify => &CLOUDIFY,
        }
    }

    /// Whether both are versions of one language.
    pub fn is_kin_of(self, other: Self) -> bool {
        (self == Self::Cloudify) == (other == Self::Cloudify)
    }

    /// Whether its profile includes that of `other`.
    pub fn builds_on(self, other: Self) -> bool {
        other == self || (other < self && self < Self::Tosca2_0)
    }

    /// Types that real files use as primitives, although this version does not have them.
    pub fn borrowed_primitives(self) -> &'static [&'static str] {
        match self {
            Self::Tosca1_0 | Self::Tosca1_1 => &["json"],
            Self::Tosca2_0 => {
                &["range", "scalar-unit.size", "scalar-unit.time", "scalar-unit.frequency", "scalar-unit.bitrate"]
            }
            _ => &[],
        }
    }
}
