//! The nodes that a Cloudify blueprint gets from an import with a namespace: `db` of `store--store.yaml` is `store--db`.

use std::sync::Arc;

use tosca_syntax::hashed::IndexSet;
use tosca_syntax::source::{FileId, limits};

use super::Graph;
use crate::files::Sources;
use crate::model::{Assignment, Name, Template};

/// Each file under each prefix that leads to it. A file that is also imported without one is left out.
pub(super) fn prefixed_files(sources: &Sources, is_merged: impl Fn(usize) -> bool) -> Vec<(String, usize)> {
    let rules = sources.main().rules();
    let mut reached = IndexSet::from_iter([(String::new(), 0)]);
    let mut next = 0;
    // Imports in a circle would give ever longer prefixes.
    while let Some((prefix, document)) =
        reached.get_index(next).filter(|_| rules.merges_topologies && next < limits::CHAIN).cloned()
    {
        next += 1;
        for link in sources.links.get(document).into_iter().flatten() {
            let own = link.namespace.as_ref().map(|name| format!("{name}{}", rules.namespace_separators[0]));
            let is_repeat = own.as_ref().is_some_and(|own| prefix.contains(own));
            reached.extend(
                link.target.filter(|_| !is_repeat).map(|target| (prefix.clone() + &own.unwrap_or_default(), target)),
            );
        }
    }
    reached.into_iter().filter(|(prefix, document)| !prefix.is_empty() && !is_merged(*document)).collect()
}

/// The node under its name in the topology, and with its targets under theirs.
pub(super) fn prefixed(prefix: &str, node: &Template) -> Arc<Template> {
    let name = |name: &Name| Name { text: format!("{prefix}{name}").into(), span: name.span };
    let edge =
        |edge: &Arc<Assignment>| Arc::new(Assignment { node: edge.node.as_ref().map(name), ..Assignment::clone(edge) });
    Arc::new(Template {
        name: name(&node.name),
        requirements: node.requirements.iter().map(edge).collect(),
        ..node.clone()
    })
}

/// Joins each node that has only relationships to the one of its name that has a type.
pub(super) fn extended(mut nodes: Vec<Arc<Template>>) -> Vec<Arc<Template>> {
    let only_relates = |node: &Template| node.body.only_entry().is_some_and(|only| only.name() == "relationships");
    for extension in nodes.iter().filter(|node| only_relates(node)).cloned().collect::<Vec<_>>() {
        if let Some(base) = nodes.iter_mut().find(|node| node.name.text == extension.name.text && !only_relates(node)) {
            Arc::make_mut(base).requirements.extend(extension.requirements.iter().cloned());
            nodes.retain(|node| !Arc::ptr_eq(node, &extension));
        }
    }
    nodes
}

impl Graph {
    /// What the names in a file get before them.
    pub fn prefix_in(&self, file: FileId) -> Option<&str> {
        let is_it = |(_, document): &&(String, usize)| self.types.sources.documents[*document].file == file;
        self.prefixed_files.iter().find(is_it).map(|(prefix, _)| prefix.as_str())
    }

    /// Whether a name means an input of a file under a namespace.
    pub fn has_prefixed_input(&self, name: &Name) -> bool {
        let whole = format!("{}{name}", self.prefix_in(name.span.file).unwrap_or_default());
        self.prefixed_files.iter().any(|(prefix, document)| {
            let mut inputs =
                self.types.sources.documents[*document].model.topology.iter().flat_map(|topology| &topology.inputs);
            inputs.any(|input| whole.strip_prefix(prefix) == Some(&input.name))
        })
    }

    /// The node that a name means in the file where it is written.
    pub fn find_written(&self, name: &Name) -> Option<usize> {
        match self.prefix_in(name.span.file) {
            Some(prefix) => self.find(&format!("{prefix}{name}")),
            None => self.find(name),
        }
    }
}
