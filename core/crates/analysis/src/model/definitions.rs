//! Types, and what they define. Parts that a derived type can refine are shared through `Arc`.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node};

use super::{Bounds, Kind, Name, NodeFilter, Template, Trigger};
use crate::diagnostic::{Code, Diagnostic};

#[derive(Debug)]
pub struct TypeDef {
    pub kind: Kind,
    pub name: Name,
    pub parent: Option<Name>,
    pub description: Option<SmolStr>,
    /// In Alien4Cloud, a node of such a type is matched to a resource of the location, which supplies its values.
    pub is_abstract: bool,
    pub members: Members,
    /// Capability types that a relationship can reach.
    pub valid_capabilities: Option<Vec<Name>>,
    /// Node types that can be a relationship's source, or use a capability.
    pub valid_sources: Option<Vec<Name>>,
    /// Types that can be a relationship's or a policy's target, or a group's member.
    pub valid_targets: Option<Vec<Name>>,
    /// Relationship types that can reach a capability.
    pub valid_relationships: Option<Vec<Name>>,
    /// A data type's constraints and schemas.
    pub schema: Schema,
    pub scalar: Option<ScalarDef>,
    /// An interface type's inputs and operations.
    pub interface: Option<Arc<Interface>>,
    /// A policy type's.
    pub triggers: Vec<Trigger>,
}

#[derive(Debug, Default)]
pub struct Members {
    pub properties: Vec<Arc<Parameter>>,
    pub attributes: Vec<Arc<Parameter>>,
    pub capabilities: Vec<Arc<CapabilityDef>>,
    pub requirements: Vec<Arc<RequirementDef>>,
    pub interfaces: Vec<Arc<Interface>>,
    pub artifacts: Vec<Arc<Artifact>>,
    /// A section could not be read, so members may be missing.
    pub partial: bool,
}

/// A property, attribute, input or output.
#[derive(Debug)]
pub struct Parameter {
    pub name: Name,
    pub description: Option<SmolStr>,
    pub schema: Schema,
    pub required: Option<bool>,
    pub default: Option<Node>,
    /// The value that it is fixed to.
    pub value: Option<Node>,
    /// It is written as a value alone, with no keys of a definition.
    pub bare: bool,
    /// It takes the place of the definitions that it inherits, and keeps nothing of them.
    pub replaces: bool,
}

#[derive(Debug, Default)]
pub struct Schema {
    pub type_name: Option<Name>,
    pub constraints: Vec<Constraint>,
    pub key: Option<Box<Schema>>,
    pub entry: Option<Box<Schema>>,
}

#[derive(Debug)]
pub enum Constraint {
    /// An operator and its operand: `greater_than: 0`.
    Clause(Entry),
    /// A function that must be true of `$value`.
    Validation(Node),
}

impl Constraint {
    pub const OPERATORS: [&str; 12] = [
        "equal",
        "greater_than",
        "greater_or_equal",
        "less_than",
        "less_or_equal",
        "in_range",
        "valid_values",
        "length",
        "min_length",
        "max_length",
        "pattern",
        "schema",
    ];

    /// Cloudify's, about things that only its manager knows.
    pub const OF_MANAGER: [&str; 5] = ["filter_id", "labels", "tenants", "name_pattern", "deployment_id"];

    /// For a clause whose operator is none of these.
    pub fn unknown(clause: &Entry) -> Diagnostic {
        let message = format!("there is no constraint `{}`", clause.name());
        Diagnostic::new(Code::InvalidConstraint, clause.key.span(), message).suggest(clause.name(), Self::OPERATORS)
    }
}

/// The units of a scalar type.
#[derive(Debug)]
pub struct ScalarDef {
    /// Its first key.
    pub span: Span,
    pub number_type: Option<Name>,
    pub units: Vec<Entry>,
    pub prefixes: Vec<Entry>,
    pub canonical_unit: Option<Name>,
}

#[derive(Debug)]
pub struct CapabilityDef {
    pub name: Name,
    pub type_name: Option<Name>,
    pub members: Members,
    pub valid_sources: Option<Vec<Name>>,
    pub valid_relationships: Option<Vec<Name>>,
    pub occurrences: Option<Bounds>,
}

#[derive(Debug)]
pub struct RequirementDef {
    pub name: Name,
    /// A capability type, or the name of a capability of `node`.
    pub capability: Option<Name>,
    pub node: Option<Name>,
    pub relationship: Option<Name>,
    /// What it refines in the relationship.
    pub relationship_members: Members,
    pub filter: Option<Arc<NodeFilter>>,
    pub occurrences: Option<Bounds>,
    /// It is written as its capability alone.
    pub is_short: bool,
}

/// An interface as a type defines it or as a template assigns it.
#[derive(Debug)]
pub struct Interface {
    pub name: Name,
    pub type_name: Option<Name>,
    pub inputs: Vec<Arc<Parameter>>,
    /// Notifications too.
    pub operations: Vec<Arc<Operation>>,
    /// It is among the `target_interfaces` of one of Cloudify's relationships.
    pub is_at_target: bool,
}

#[derive(Debug)]
pub struct Operation {
    pub name: Name,
    pub implementation: Option<Implementation>,
    /// The script or the plugin's task that Cloudify runs. An empty one switches the operation off.
    pub task: Option<Name>,
    /// Its `operation_host`, or its `executor` in Cloudify.
    pub host: Option<Name>,
    pub inputs: Vec<Arc<Parameter>>,
    /// For each output, the path to the attribute that takes it.
    pub outputs: Vec<Node>,
}

#[derive(Debug)]
pub struct Implementation {
    pub span: Span,
    /// The primary artifact, then its dependencies. One given as a string has only `file`, which
    /// may also be the name of an artifact.
    pub artifacts: Vec<Artifact>,
}

#[derive(Debug)]
pub struct Artifact {
    /// Its name, type and properties.
    pub template: Template,
    pub file: Option<Name>,
    pub repository: Option<Name>,
}

#[derive(Debug)]
pub struct FunctionDef {
    pub name: Name,
    pub signatures: Vec<Signature>,
}

#[derive(Debug)]
pub struct Signature {
    /// The mandatory arguments, then the optional ones.
    pub arguments: Vec<Schema>,
    pub mandatory: usize,
    pub variadic: bool,
    pub result: Option<Schema>,
}
