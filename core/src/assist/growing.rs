//! New nodes that come already wired, and copies of those that there are.

use super::{Assistant, PaletteType};
use crate::dialect::Role;
use crate::edit::{Fragment, Plug, find};
use crate::syntax::Value;

impl Assistant<'_> {
    /// The node among the samples that is of this type.
    fn sample(self, type_name: &str) -> Option<usize> {
        let samples = self.graph.samples();
        (0..samples.nodes.len()).find(|node| samples.type_name(*node) == type_name)
    }

    /// The types whose nodes could fill this requirement, in the palette's order.
    pub fn types_for(self, source: &str, requirement: &str) -> Vec<PaletteType> {
        let (graph, samples) = (self.graph, self.graph.samples());
        let source =
            find(graph, source).ok().filter(|source| Plug::new(graph, *source, requirement, None, true).is_ok());
        let Some(source) = source.and_then(|source| self.sample(graph.type_name(source))) else { return Vec::new() };
        let need = samples.need(source, requirement, None, None);
        let fits =
            |entry: &PaletteType| self.sample(&entry.name).is_some_and(|target| samples.fit(&need, target).is_ok());
        self.palette().into_iter().flat_map(|group| group.types).filter(fits).collect()
    }

    /// The requirement by which a new node of this type could be hosted on `host`.
    pub fn hosting(self, type_name: &str, host: &str) -> Option<String> {
        let (graph, samples) = (self.graph, self.graph.samples());
        if !graph.types.workspace.main().rules().has_ports {
            return Some("cloudify.relationships.contained_in".into());
        }
        let (guest, host) = (self.sample(type_name)?, self.sample(graph.type_name(graph.find(host)?))?);
        let needs = samples.nodes[guest].features.requirements.keys().map(|name| samples.need(guest, name, None, None));
        needs
            .filter(|need| need.role == Role::Hosts)
            .find(|need| samples.fit(need, host).is_ok())
            .map(|need| need.name.to_string())
    }

    /// These nodes as YAML that `paste_nodes` takes, with their aliases written out.
    pub fn copy(self, names: &[String]) -> String {
        let nodes = self.graph.nodes.iter().filter(|node| names.iter().any(|name| node.name() == name));
        Value::map(nodes.map(|node| (node.name().as_str(), Value::of(&node.template.body)))).to_yaml() + "\n"
    }

    /// Each pasted node's name in the text and in the topology. `None` if the text is not node templates.
    pub fn pasted_names(self, yaml: &str) -> Option<Vec<(String, String)>> {
        Some(Fragment::new(self.graph, yaml).ok()?.names.into_iter().collect())
    }
}
