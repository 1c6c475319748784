//! Adding nodes from a fragment of YAML, such as the clipboard holds.

use super::nodes::{check_free, mentions_in_calls};
use super::{Texts, from_yaml, write};
use crate::diagnostic::{Cause, Refusal};
use crate::dialect::Document;
use crate::graph::Graph;
use crate::hashed::IndexMap;
use crate::model::numbered;
use crate::source::Source;
use crate::syntax::{Change, Value, parse, splice};

/// Node templates that are about to join a topology.
pub struct Fragment {
    document: Document,
    /// Each one's name in the fragment, and the free name that it gets.
    pub names: IndexMap<String, String>,
}

impl Fragment {
    /// `yaml` is a map of names to node templates.
    pub fn new(graph: &Graph, yaml: &str) -> Result<Self, Refusal> {
        let main = graph.types.workspace.main();
        let nodes = Value::map([("node_templates", from_yaml(yaml)?)]);
        let file = main.rules().topology_key.map_or(nodes.clone(), |key| Value::map([(key, nodes)]));
        let document = Document::read(main.file, &main.path, Source::new(file.to_yaml()), Some(main.dialect));
        let templates = document.model.topology.as_ref().map_or(&[][..], |topology| &topology.nodes);
        if templates.is_empty() || templates.iter().any(|node| node.type_name.is_none() && node.copy.is_none()) {
            return Err(Cause::InvalidValue.because("this is not a map of names to node templates, each with a `type`"));
        }
        let mut names = IndexMap::<String, String>::default();
        for name in templates.iter().map(|node| &node.name) {
            let stem =
                name.rsplit_once('_').filter(|(_, end)| end.parse::<u32>().is_ok()).map_or(&**name, |(stem, _)| stem);
            let is_other = |new: &String| templates.iter().any(|node| node.name.text == *new && node.name != *name);
            for new in numbered(name, stem) {
                match check_free(graph, &new) {
                    Err(refusal) if !Cause::NameTaken.explains(&refusal) => return Err(refusal),
                    Ok(()) if !is_other(&new) && !names.values().any(|taken| *taken == new) => {
                        names.insert(name.to_string(), new);
                        break;
                    }
                    _ => {}
                }
            }
        }
        Ok(Self { document, names })
    }

    /// References among its nodes follow their new names. Wires to the topology's own nodes are left out.
    pub(super) fn add_to(&self, graph: &Graph) -> Result<Texts, Refusal> {
        let (document, main) = (&self.document, graph.types.workspace.main());
        let (Some(root), Some(topology)) = (&document.root, &document.model.topology) else { return Ok(Texts::new()) };
        let mut changes = Vec::new();
        for (old, new) in &self.names {
            let named = topology.node_mentions().into_iter().chain(topology.nodes.iter().map(|node| &node.name));
            let spans =
                named.filter(|name| name.text == *old).map(|name| name.span).chain(mentions_in_calls(document, old));
            changes.extend(spans.map(|span| Change::Rewrite(span, new.as_str().into())));
        }
        for node in &topology.nodes {
            let leads_out = |target: &str| !self.names.contains_key(target) && graph.find(target).is_some();
            let outer = node.requirements.iter().filter(|assignment| assignment.node.as_deref().is_some_and(leads_out));
            let spans: Vec<_> = outer.map(|assignment| assignment.handle).collect();
            changes.extend(Change::drop_from(document.source.text(), &node.body, document.edges_key(), &spans));
        }
        let renamed = parse(&splice(&document.source, root, &changes)?, document.file).root;
        let body = |name: &str| {
            main.node_path(name, &[]).iter().try_fold(renamed.as_ref()?, |node, step| step.follow(node)).map(Value::of)
        };
        write(main, &self.names.values().filter_map(|name| Some(main.add_node(name, body(name)?))).collect::<Vec<_>>())
    }
}
