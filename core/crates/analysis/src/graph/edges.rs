//! Makes an edge of each requirement that a node assigns.

use std::sync::Arc;

use smol_str::SmolStr;
use tosca_syntax::hashed::HashMap;
use tosca_syntax::source::FileId;

use super::{Edge, Fit, Graph, Need, Target};
use crate::model::{Assignment, Kind, Name};
use crate::types::{Lookup, TypeId};

/// All that the need and the fit of an assignment follow from, if it names a node and no capability. A topology has many
/// edges of few such sorts.
#[derive(PartialEq, Eq, Hash)]
struct Sort<'a> {
    source: Option<TypeId>,
    target: Option<TypeId>,
    requirement: &'a str,
    relationship: Option<&'a str>,
    /// The file in which the relationship's name is looked up.
    file: FileId,
}

impl Graph {
    pub(super) fn add_edges(&mut self) {
        let templates: Vec<_> = self.nodes.iter().map(|node| node.template.clone()).collect();
        self.incoming = vec![Vec::new(); templates.len()];
        self.edges.reserve(templates.iter().map(|template| template.requirements.len()).sum());
        let mut fitting = HashMap::default();
        for (source, template) in templates.iter().enumerate() {
            let first = self.edges.len();
            for (index, assignment) in template.requirements.iter().enumerate() {
                let edge = self.resolve(source, index, assignment, &mut fitting);
                if let Some(target) = edge.target_node() {
                    self.incoming[target].push(self.edges.len());
                }
                self.edges.push(edge);
            }
            self.nodes[source].edges = first..self.edges.len();
        }
    }

    /// `fitting` has the sorts that fit by the letter. Why another does not is said of its own nodes.
    fn resolve<'a>(
        &self,
        source: usize,
        index: usize,
        assignment: &'a Arc<Assignment>,
        fitting: &mut HashMap<Sort<'a>, (Need, Vec<SmolStr>)>,
    ) -> Edge {
        let target = assignment.node.as_ref().map_or(Target::Open, |name| self.target(name));
        let need = || self.need(source, &assignment.name, Some(assignment), None);
        let edge = |need, capability, misfit, habit| Edge {
            source,
            index,
            assignment: assignment.clone(),
            target,
            need,
            capability,
            misfit,
            habit,
        };
        let Target::Node(node) = target else { return edge(need(), None, None, None) };
        let sort = self.sort(source, assignment, node);
        if let Some((need, capabilities)) = sort.as_ref().and_then(|sort| fitting.get(sort)) {
            return edge(Need { source, ..need.clone() }, self.reached(node, capabilities), None, None);
        }
        let need = need();
        match self.fit(&need, node) {
            Ok(Fit { capabilities, habit, .. }) => {
                let reached = self.reached(node, &capabilities);
                if let Some(sort) = sort.filter(|_| habit.is_none()) {
                    fitting.insert(sort, (need.clone(), capabilities));
                }
                edge(need, reached, None, habit.map(Box::new))
            }
            Err(misfit) => {
                let wanted = need.capability_name.clone();
                edge(need, wanted, Some(misfit), None)
            }
        }
    }

    fn sort<'a>(&self, source: usize, assignment: &'a Assignment, target: usize) -> Option<Sort<'a>> {
        let relationship = assignment.relationship.as_ref().and_then(|written| written.type_name.as_ref());
        let place = relationship.filter(|_| self.rules().has_ports).unwrap_or(&self.nodes[source].template.name);
        assignment.capability.is_none().then(|| Sort {
            source: self.nodes[source].type_id,
            target: self.nodes[target].type_id,
            requirement: &assignment.name,
            relationship: relationship.map(|name| &**name),
            file: place.span.file,
        })
    }

    fn target(&self, name: &Name) -> Target {
        let as_type = || {
            if self.rules().has_ports { self.types.lookup(Kind::Node, name) } else { Lookup::Absent }
        };
        match self.find(name) {
            Some(node) => Target::Node(node),
            None => match as_type() {
                Lookup::Found(_) => Target::Open,
                Lookup::Absent if !self.is_partial() => Target::Absent,
                _ => Target::Unknown,
            },
        }
    }

    /// The first of the capabilities that has room, or else the first.
    fn reached(&self, node: usize, capabilities: &[SmolStr]) -> Option<SmolStr> {
        let with_room = || capabilities.iter().find(|capability| self.has_room(node, capability));
        (capabilities.len() > 1).then(with_room).flatten().or(capabilities.first()).cloned()
    }
}
