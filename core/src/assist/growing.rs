//! New nodes that come already wired, and copies of those that there are.

use super::{Assistant, PaletteType};
use crate::diagnostic::with_article;
use crate::dialect::{Role, catalog};
use crate::edit::{Connect, Fragment, Op, Plug, Replacing, check_free, find};
use crate::model::{Kind, numbered};
use crate::syntax::Value;

/// One step toward a node that lacks nothing.
#[derive(Clone, Debug)]
pub struct Proposal {
    pub sentence: String,
    /// The node that it adds, and the one that needs it.
    pub adds: Option<(String, String)>,
    pub ops: Vec<Op>,
}

/// Types can require one another without end.
const MOST_PROPOSALS: usize = 12;

impl Assistant<'_> {
    /// Fills a node's mandatory requirements: by a node that fits, or else by a new one, whose own are filled in turn.
    pub fn completion(self, name: &str) -> Vec<Proposal> {
        let (graph, samples, mut proposals) = (self.graph, self.graph.samples(), Vec::new());
        let Some(sample) = graph.find(name).and_then(|node| self.sample(graph.type_name(node))) else {
            return proposals;
        };
        let (mut planned, mut next) = (vec![(name.to_owned(), sample)], 0);
        while let Some((source, sample)) = planned.get(next).cloned().filter(|_| proposals.len() < MOST_PROPOSALS) {
            next += 1;
            for requirement in samples.nodes[sample].features.requirements.keys() {
                let existing = graph.find(&source);
                if existing.map_or(samples.shortfall(sample, requirement), |node| graph.shortfall(node, requirement))
                    == 0
                {
                    continue;
                }
                let need = samples.need(sample, requirement, None, None);
                let fits = |target: usize| samples.fit(&need, target).is_ok_and(|fit| fit.certain);
                let plug = existing.and_then(|node| Plug::new(graph, node, requirement, None, Replacing::None).ok());
                let is_apt = |node: &usize| match &plug {
                    Some(plug) => plug.offer(*node, None).is_ok_and(|fit| fit.certain),
                    None => graph.nodes[*node].name() != name && self.sample(graph.type_name(*node)).is_some_and(fits),
                };
                let wire = |target: &str| Op::Connect(Connect::new(&source, requirement, target));
                if let Some(target) = (0..graph.nodes.len()).find(is_apt).map(|node| graph.nodes[node].name()) {
                    proposals.push(Proposal {
                        sentence: format!("Connect `{requirement}` of `{source}` to `{target}`"),
                        adds: None,
                        ops: vec![wire(target)],
                    });
                    continue;
                }
                // The type that the requirement names, or else the first in the palette that fits.
                let named = need.node_types.iter().map(|(id, _)| samples.types.full_name(*id).to_string());
                let mut all =
                    named.chain(self.palette().into_iter().flat_map(|group| group.types).map(|entry| entry.name));
                let Some((type_name, target)) =
                    all.find_map(|name| self.sample(&name).filter(|target| fits(*target)).map(|target| (name, target)))
                else {
                    continue;
                };
                let stem = self.name_for(&type_name);
                let is_free =
                    |new: &String| check_free(graph, new).is_ok() && planned.iter().all(|(other, _)| other != new);
                let new = numbered(&stem, &stem).find(is_free).unwrap_or_default();
                let sentence = format!(
                    "Add `{new}`, {}, as `{requirement}` of `{source}`",
                    with_article(catalog().display_name(Kind::Node, &type_name))
                );
                proposals.push(Proposal {
                    sentence,
                    adds: Some((new.clone(), source.clone())),
                    ops: vec![Op::AddNode { name: new.clone(), type_name }, wire(&new)],
                });
                planned.push((new, target));
            }
        }
        proposals
    }

    /// The node among the samples that is of this type.
    fn sample(self, type_name: &str) -> Option<usize> {
        let samples = self.graph.samples();
        (0..samples.nodes.len()).find(|node| samples.type_name(*node) == type_name)
    }

    /// The types whose nodes could fill this requirement, in the palette's order.
    pub fn types_for(self, source: &str, requirement: &str) -> Vec<PaletteType> {
        let (graph, samples) = (self.graph, self.graph.samples());
        if requirement.is_empty() {
            return self.palette().into_iter().flat_map(|group| group.types).collect();
        }
        let source = find(graph, source)
            .ok()
            .filter(|source| Plug::new(graph, *source, requirement, None, Replacing::AtBound).is_ok());
        let Some(source) = source.and_then(|source| self.sample(graph.type_name(source))) else { return Vec::new() };
        let need = samples.need(source, requirement, None, None);
        let fits =
            |entry: &PaletteType| self.sample(&entry.name).is_some_and(|target| samples.fit(&need, target).is_ok());
        self.palette().into_iter().flat_map(|group| group.types).filter(fits).collect()
    }

    /// The requirement by which a new node of this type could be hosted on `host`.
    pub fn hosting(self, type_name: &str, host: &str) -> Option<String> {
        let (graph, samples) = (self.graph, self.graph.samples());
        if let Some(relationship) = graph.types.workspace.main().hosting_relationship() {
            return Some(relationship.into());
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
