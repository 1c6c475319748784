//! A topology and the templates in it.

use std::sync::Arc;

use tosca_syntax::source::Span;
use tosca_syntax::yaml::{Entry, Node, Step};

use super::{Artifact, Interface, Name, Parameter};

#[derive(Debug, Default)]
pub struct TopologyTemplate {
    pub inputs: Vec<Arc<Parameter>>,
    pub outputs: Vec<Arc<Parameter>>,
    pub nodes: Vec<Arc<Template>>,
    pub relationships: Vec<Arc<Template>>,
    pub groups: Vec<Collective>,
    pub policies: Vec<Collective>,
    pub workflows: Vec<Workflow>,
    pub substitution: Option<Substitution>,
    /// A section could not be read, so nodes or inputs may be missing.
    pub partial: bool,
}

/// Anything that is of a type and assigns values: a node, relationship, capability, artifact,
/// group or policy.
#[derive(Clone, Debug)]
pub struct Template {
    pub name: Name,
    /// What is written under the name.
    pub body: Node,
    pub type_name: Option<Name>,
    pub copy: Option<Name>,
    pub properties: Vec<Entry>,
    pub attributes: Vec<Entry>,
    pub capabilities: Vec<Template>,
    pub requirements: Vec<Arc<Assignment>>,
    pub interfaces: Vec<Arc<Interface>>,
    pub artifacts: Vec<Arc<Artifact>>,
    /// Counts, conditions and filters, which may call functions.
    pub expressions: Vec<Node>,
    pub filter: Option<Arc<NodeFilter>>,
    /// The orchestrator supplies the rest, or a section could not be read.
    pub partial: bool,
}

impl Template {
    pub fn new(name: Name, body: &Node) -> Self {
        Self {
            name,
            body: body.clone(),
            type_name: None,
            copy: None,
            properties: Vec::new(),
            attributes: Vec::new(),
            capabilities: Vec::new(),
            requirements: Vec::new(),
            interfaces: Vec::new(),
            artifacts: Vec::new(),
            expressions: Vec::new(),
            filter: None,
            partial: false,
        }
    }

    /// From its name to the end of its body.
    pub fn span(&self) -> Span {
        self.name.span.to(self.body.span())
    }

    pub fn property(&self, name: &str) -> Option<&Entry> {
        Entry::find(&self.properties, name)
    }

    pub fn capability(&self, name: &str) -> Option<&Template> {
        self.capabilities.iter().find(|capability| capability.name.text == name)
    }
}

/// A requirement as a node template fills it.
#[derive(Clone, Debug)]
pub struct Assignment {
    /// The requirement's name. In Cloudify it is the relationship's type.
    pub name: Name,
    /// The whole list item or map entry.
    pub span: Span,
    /// The item or the entry's key: what to drop to remove it.
    pub handle: Span,
    /// The way from the node's requirements to `body`. Its first step is the item or entry.
    pub path: Vec<Step>,
    pub body: Node,
    /// A node template or a node type.
    pub node: Option<Name>,
    /// A capability's name or type.
    pub capability: Option<Name>,
    /// Its `type_name` may also name a relationship template.
    pub relationship: Option<Box<Template>>,
    /// How many relationships it makes, unless a function decides that.
    pub count: Option<usize>,
    pub optional: bool,
    /// The orchestrator is told how to choose the target.
    pub filtered: bool,
    pub filter: Option<Arc<NodeFilter>>,
    /// Counts, allocations and filters, which may call functions.
    pub expressions: Vec<Node>,
}

/// What a node filter asks about.
#[derive(Debug, Default)]
pub struct NodeFilter {
    /// In TOSCA 2.0 it is this alone.
    pub expression: Option<Node>,
    pub properties: Vec<Name>,
    /// Each by its name or type, with its properties.
    pub capabilities: Vec<(Name, Vec<Name>)>,
}

/// What a step, a precondition or a trigger is about.
#[derive(Debug, Default)]
pub struct Focus {
    /// A node or a group. A trigger's is a node or a node type.
    pub target: Option<Name>,
    pub requirement: Option<Name>,
    pub capability: Option<Name>,
    /// Those that its condition asks about, before TOSCA 2.0.
    pub attributes: Vec<Name>,
    pub condition: Option<Node>,
}

/// A group with its members, or a policy with its targets.
#[derive(Debug)]
pub struct Collective {
    pub template: Template,
    pub members: Vec<Name>,
    pub triggers: Vec<Trigger>,
    /// What a group's own `brooklyn.location` policies name.
    pub locations: Vec<Name>,
}

#[derive(Debug)]
pub struct Trigger {
    pub focus: Focus,
    pub activities: Vec<Activity>,
}

#[derive(Debug)]
pub struct Workflow {
    pub name: Name,
    /// All of it.
    pub span: Span,
    pub inputs: Vec<Arc<Parameter>>,
    pub preconditions: Vec<Focus>,
    /// For each output, a node and the path to the attribute that takes it.
    pub outputs: Vec<(Name, Vec<Node>)>,
    pub steps: Vec<WorkflowStep>,
    pub expressions: Vec<Node>,
}

#[derive(Debug)]
pub struct WorkflowStep {
    pub name: Name,
    /// All of it.
    pub span: Span,
    pub focus: Focus,
    /// Its `operation_host`.
    pub host: Option<Name>,
    pub activities: Vec<Activity>,
    /// The steps that follow success or failure.
    pub next: Vec<Name>,
    /// How many of the first of them follow success.
    pub successes: usize,
}

/// How a step ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    #[default]
    Success,
    Failure,
}

impl Ending {
    pub const ALL: [Self; 2] = [Self::Success, Self::Failure];

    /// The key that lists the steps which follow it.
    pub fn key(self) -> &'static str {
        ["on_success", "on_failure"][self as usize]
    }

    pub fn of_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|ending| ending.key() == key)
    }
}

impl Workflow {
    pub fn step(&self, name: &str) -> Option<&WorkflowStep> {
        self.steps.iter().find(|step| step.name.text == name)
    }
}

impl WorkflowStep {
    /// Each step that follows it, and after which ending.
    pub fn transitions(&self) -> impl Iterator<Item = (Ending, &Name)> {
        let ending = |index| if index < self.successes { Ending::Success } else { Ending::Failure };
        self.next.iter().enumerate().map(move |(index, name)| (ending(index), name))
    }
}

#[derive(Debug)]
pub enum Activity {
    /// `operation` is `interface.operation`.
    Call {
        operation: Name,
        inputs: Vec<Entry>,
    },
    Inline {
        workflow: Name,
        inputs: Vec<Entry>,
    },
    /// The orchestrator runs a workflow of its own for the node.
    Delegate {
        workflow: Name,
        inputs: Vec<Entry>,
    },
    SetState(Name),
}

impl Activity {
    pub fn inputs(&self) -> &[Entry] {
        match self {
            Self::Call { inputs, .. } | Self::Inline { inputs, .. } | Self::Delegate { inputs, .. } => inputs,
            Self::SetState(_) => &[],
        }
    }
}

/// How a topology stands in for a node type.
#[derive(Debug)]
pub struct Substitution {
    pub node_type: Option<Name>,
    pub properties: Vec<Mapping>,
    pub attributes: Vec<Mapping>,
    pub capabilities: Vec<Mapping>,
    pub requirements: Vec<Mapping>,
    pub filter: Option<Arc<NodeFilter>>,
    /// Each interface that it maps, with its operations.
    pub interfaces: Vec<(Name, Vec<Name>)>,
    /// The workflows that its operations are mapped to.
    pub workflows: Vec<Name>,
}

#[derive(Debug)]
pub struct Mapping {
    /// The member of the node type; `None` for a path into one.
    pub name: Option<Name>,
    /// The path in the place of that name, as in `[CAPABILITY, sql, port]`.
    pub path: Vec<Name>,
    /// An input or output, or a node and one of its members.
    pub to: Vec<Name>,
}

impl TopologyTemplate {
    /// Every name outside a function that may refer to a node.
    pub fn node_mentions(&self) -> Vec<&Name> {
        let mut names = Vec::new();
        for node in &self.nodes {
            names.extend(&node.copy);
            names.extend(node.requirements.iter().flat_map(|assignment| &assignment.node));
        }
        for collective in self.groups.iter().chain(&self.policies) {
            names.extend(&collective.members);
            names.extend(collective.triggers.iter().flat_map(|trigger| &trigger.focus.target));
        }
        for workflow in &self.workflows {
            names.extend(workflow.preconditions.iter().flat_map(|focus| &focus.target));
            names.extend(workflow.outputs.iter().map(|(node, _)| node));
            names.extend(workflow.steps.iter().flat_map(|step| &step.focus.target));
        }
        if let Some(Substitution { properties, attributes, capabilities, requirements, .. }) = &self.substitution {
            let values = properties.iter().chain(attributes).filter(|mapping| mapping.to.len() > 1);
            names.extend(values.chain(capabilities).chain(requirements).flat_map(|mapping| mapping.to.first()));
        }
        names
    }
}
