//! Where each [`Item`] is written.

use tosca_syntax::hashed::IndexSet;
use tosca_syntax::yaml::Step;

use super::{Edge, Graph};
use crate::dialect::{Document, types_key};
use crate::model::{Collective, Item, Name, Part, Template, TopologyTemplate, Workflow};
use crate::types::TypeId;

impl TopologyTemplate {
    pub fn names(&self, part: Part) -> Vec<&Name> {
        match part {
            Part::Node => self.nodes.iter().map(|node| &node.name).collect(),
            Part::Relationship => self.relationships.iter().map(|template| &template.name).collect(),
            Part::Input => self.inputs.iter().map(|input| &input.name).collect(),
            Part::Output => self.outputs.iter().map(|output| &output.name).collect(),
            Part::Group => self.groups.iter().map(|group| &group.template.name).collect(),
            Part::Policy => self.policies.iter().map(|policy| &policy.template.name).collect(),
            Part::Workflow => self.workflows.iter().map(|workflow| &workflow.name).collect(),
        }
    }
}

impl Graph {
    pub fn parts(&self, part: Part) -> impl Iterator<Item = &Name> {
        self.topologies().flat_map(move |topology| topology.names(part))
    }

    pub fn collectives(&self, part: Part) -> impl Iterator<Item = &Collective> {
        self.topologies()
            .flat_map(move |topology| if part == Part::Group { &topology.groups } else { &topology.policies })
    }

    pub fn workflows(&self) -> impl Iterator<Item = &Workflow> {
        self.topologies().flat_map(|topology| &topology.workflows)
    }

    pub fn workflow(&self, name: &str) -> Option<&Workflow> {
        self.workflows().find(|workflow| workflow.name.text == name)
    }

    /// The node that a step's target names, or the members of that group.
    pub fn targeted(&self, target: &str) -> Vec<usize> {
        match self.find(target) {
            Some(node) => vec![node],
            None => {
                let members = self.covered_by(&Item::Part(Part::Group, target.into()));
                members.into_iter().filter_map(|name| self.find(name)).collect()
            }
        }
    }

    /// The nodes of a group or a policy. A policy on a group covers that group's members.
    pub fn covered_by(&self, item: &Item) -> IndexSet<&str> {
        let Item::Part(part @ (Part::Group | Part::Policy), name) = item else { return Default::default() };
        let named = |part, name: &str| self.collectives(part).find(|collective| collective.template.name.text == name);
        let members = named(*part, name).into_iter().flat_map(|collective| &collective.members);
        let nodes = members.flat_map(|name| {
            named(Part::Group, name)
                .filter(|_| self.find(name).is_none())
                .map_or(std::slice::from_ref(name), |group| &group.members)
        });
        nodes.map(|name| &**name).filter(|name| self.find(name).is_some()).collect()
    }

    pub fn type_of(&self, item: &Item) -> Option<TypeId> {
        let Item::Type(kind, name) = item else { return None };
        let hidden = || self.types.named(*kind, name).first().copied();
        self.types.lookup_in_main(*kind, name).found().or_else(hidden)
    }

    pub fn type_item(&self, id: TypeId) -> Item {
        Item::Type(self.types.def(id).kind, self.types.full_name(id).to_string())
    }

    pub fn edge_of(&self, item: &Item) -> Option<&Edge> {
        let Item::Edge(source, index) = item else { return None };
        self.outgoing(self.find(source)?).get(*index)
    }

    pub fn template_of(&self, item: &Item) -> Option<&Template> {
        match item {
            Item::Part(Part::Node, name) => Some(&self.nodes[self.find(name)?].template),
            Item::Part(Part::Relationship, name) => self.relationships.get(name.as_str()).map(|template| &**template),
            Item::Part(part @ (Part::Group | Part::Policy), name) => {
                self.collectives(*part).map(|found| &found.template).find(|template| template.name.text == *name)
            }
            _ => self.edge_of(item)?.assignment.relationship.as_deref(),
        }
    }

    /// Its name where it is defined.
    pub fn name_of(&self, item: &Item) -> Option<&Name> {
        match item {
            Item::Part(Part::Node, _) => Some(&self.template_of(item)?.name),
            Item::Part(part, name) => self.parts(*part).find(|defined| defined.text == *name),
            Item::Step(workflow, step) => Some(&self.workflow(workflow)?.step(step)?.name),
            _ => Some(&self.types.def(self.type_of(item)?).name),
        }
    }

    /// Its file, and the way to it there. `None` if there is no such item.
    pub fn home(&self, item: &Item) -> Option<(&Document, Vec<Step>)> {
        let sources = &self.types.sources;
        match item {
            Item::File => Some((sources.main(), Vec::new())),
            Item::Substitution => {
                sources.main().model.topology.as_ref()?.substitution.as_ref()?;
                Some((sources.main(), self.new_path(item, sources.main())))
            }
            Item::Edge(source, _) => {
                let (document, mut path) = self.home(&Item::node(source))?;
                path.push(document.edges_key().into());
                path.extend(self.edge_of(item)?.assignment.path.iter().cloned());
                path.extend(document.rules().has_ports.then(|| "relationship".into()));
                Some((document, path))
            }
            Item::Part(Part::Node, name) if self.prefix_in(self.name_of(item)?.span.file).is_none() => {
                let document = sources.document(self.name_of(item)?.span.file);
                Some((document, document.node_path(name, &[])))
            }
            // Its name may be written under an anchor, which other workflows share.
            Item::Step(workflow, _) => {
                let (document, _) = self.home(&Item::workflow(workflow)).filter(|_| self.name_of(item).is_some())?;
                Some((document, self.new_path(item, document)))
            }
            _ => {
                let span = self.name_of(item)?.span;
                let document = sources.document(span.file);
                Some((document, document.root.as_ref()?.path_to(span)))
            }
        }
    }

    /// Where such an item would be added.
    pub fn new_path(&self, item: &Item, document: &Document) -> Vec<Step> {
        let mut path = document.nodes_path();
        path.pop();
        match item {
            Item::Type(kind, name) => vec![types_key(*kind, document.dialect).as_str().into(), name.as_str().into()],
            Item::Part(part, name) => [path, vec![part.section().into(), name.as_str().into()]].concat(),
            Item::Step(workflow, step) => {
                [path, ["workflows", workflow, "steps", step].map(Step::from).into()].concat()
            }
            _ => [path, vec!["substitution_mappings".into()]].concat(),
        }
    }
}
