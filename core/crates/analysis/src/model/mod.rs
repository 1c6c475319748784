//! Definitions and templates, whatever dialect they were written in.
//!
//! Every name keeps its span, and every value is the [`Node`] that it was read from. Nothing here
//! is resolved: a name is only text until `types` or `graph` looks it up.

mod definitions;
mod item;
mod templates;

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::Serialize;
use smol_str::SmolStr;
use tosca_syntax::source::Span;
use tosca_syntax::yaml::Node;

pub use definitions::*;
pub use item::{Item, Part, numbered};
pub use templates::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: SmolStr,
    pub span: Span,
}

impl Name {
    /// The text of a scalar that is not null.
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self { text: node.scalar().filter(|_| !node.is_null())?.clone(), span: node.span() })
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// The kinds of type. Each has its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Node,
    Relationship,
    Capability,
    Data,
    Artifact,
    Interface,
    Group,
    Policy,
}

impl Kind {
    pub const ALL: [Kind; 8] = [
        Self::Node,
        Self::Relationship,
        Self::Capability,
        Self::Data,
        Self::Artifact,
        Self::Interface,
        Self::Group,
        Self::Policy,
    ];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Node => "node",
            Self::Relationship => "relationship",
            Self::Capability => "capability",
            Self::Data => "data",
            Self::Artifact => "artifact",
            Self::Interface => "interface",
            Self::Group => "group",
            Self::Policy => "policy",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// How many times something may occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub least: usize,
    /// `None` is unbounded.
    pub most: Option<usize>,
}

impl Bounds {
    pub const ANY: Self = Self { least: 0, most: None };
    pub const ONE: Self = Self { least: 1, most: Some(1) };
}

#[derive(Clone, Debug)]
pub struct Import {
    /// A path, a URL, or a profile's name.
    pub location: Name,
    pub is_profile: bool,
    pub repository: Option<Name>,
    pub namespace: Option<Name>,
}

impl Import {
    /// Whether it means a file of the package, and not one that an orchestrator finds elsewhere.
    pub fn is_by_path(&self) -> bool {
        !self.is_profile && self.repository.is_none() && !self.location.contains([':', '<'])
    }
}

#[derive(Clone, Debug)]
pub struct Repository {
    pub name: Name,
    pub url: Option<Name>,
}

/// A place where a type is named. It may be of any of `kinds`.
#[derive(Clone, Debug)]
pub struct TypeUse {
    pub name: Name,
    pub kinds: &'static [Kind],
}

/// All that one file declares.
#[derive(Debug, Default)]
pub struct Model {
    pub profile: Option<Name>,
    pub imports: Vec<Import>,
    /// The template that Infrastructure Manager adds this one's inputs, nodes and outputs to.
    pub extends: Option<Import>,
    pub repositories: Vec<Repository>,
    pub functions: Vec<FunctionDef>,
    pub types: Vec<Arc<TypeDef>>,
    pub topology: Option<TopologyTemplate>,
    pub type_uses: Vec<TypeUse>,
    /// What workflows and Cloudify's operations run: each is a file, or a plugin's task.
    pub scripts: Vec<Name>,
    /// The names of Cloudify's plugins, and the implementations that may be their tasks.
    pub plugins: Vec<Name>,
    pub tasks: Vec<Name>,
    /// A section could not be read, so names that it defines may be missing.
    pub partial: bool,
}

impl Model {
    /// What may be the path of a file in the package, imports apart.
    pub fn named_files(&self) -> Vec<&Name> {
        let local = self.artifacts().into_iter().filter(|artifact| artifact.repository.is_none());
        local.filter_map(|artifact| artifact.file.as_ref()).chain(&self.scripts).collect()
    }

    /// Every artifact, whether it is named or implements an operation.
    fn artifacts(&self) -> Vec<&Artifact> {
        let mut owners = Vec::new();
        for members in self.types.iter().map(|def| &def.members) {
            let refinements = members.requirements.iter().map(|def| &def.relationship_members);
            owners
                .extend(refinements.chain([members]).map(|members| (&members.artifacts[..], &members.interfaces[..])));
        }
        if let Some(topology) = &self.topology {
            let inline = topology
                .nodes
                .iter()
                .flat_map(|node| &node.requirements)
                .filter_map(|assignment| assignment.relationship.as_deref());
            let named = topology.nodes.iter().chain(&topology.relationships).map(|template| &**template);
            let templates = named.chain(inline).chain(topology.groups.iter().map(|group| &group.template));
            owners.extend(templates.map(|template| (&template.artifacts[..], &template.interfaces[..])));
        }
        let operations =
            owners.iter().flat_map(|(_, interfaces)| *interfaces).flat_map(|interface| &interface.operations);
        let implementing = operations
            .flat_map(|operation| &operation.implementation)
            .flat_map(|implementation| &implementation.artifacts);
        owners.iter().flat_map(|(artifacts, _)| *artifacts).map(|artifact| &**artifact).chain(implementing).collect()
    }
}
