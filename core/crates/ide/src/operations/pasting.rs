//! Adding nodes from a fragment of YAML, such as the clipboard holds.

use tosca_analysis::diagnostic::{Cause, Refusal};
use tosca_analysis::dialect::Document;
use tosca_analysis::graph::Graph;
use tosca_analysis::model::numbered;
use tosca_syntax::hashed::IndexMap;
use tosca_syntax::source::{Source, lines_with_ends};
use tosca_syntax::yaml::{Change, Excerpt, Value, parse, splice};

use super::nodes::{check_free, mentions_in_calls};
use super::{Texts, from_yaml, write};

/// Node templates that are about to join a topology.
pub struct Fragment {
    document: Document,
    /// Each one's name in the fragment, and the free name that it gets.
    pub names: IndexMap<String, String>,
}

/// Which of the pasted nodes keep their wires to the topology's own nodes.
#[derive(Clone, Copy)]
pub enum Wires {
    None,
    /// Those that are no copies of a node that is there, and so keep their names.
    OfNewNodes,
    All,
}

/// A file of the main file's dialect that has these nodes, and their comments if the text can stand under a key.
fn wrapped(main: &Document, yaml: &str) -> Result<Document, Refusal> {
    let keys: Vec<_> = main.rules().topology_key.into_iter().chain(["node_templates"]).collect();
    let meant = keys.iter().rfold(from_yaml(yaml)?, |inner, key| Value::map([(*key, inner)]));
    let head = keys.iter().enumerate().map(|(depth, key)| format!("{}{key}:\n", "  ".repeat(depth)));
    let indent = "  ".repeat(keys.len());
    let is_empty = |line: &str| line.starts_with(['\r', '\n']);
    let body = lines_with_ends(yaml).map(|line| if is_empty(line) { line.into() } else { format!("{indent}{line}") });
    let read = |text: String| Document::read(main.file, &main.path, Source::new(text), Some(main.dialect));
    let document = read(head.chain(body).collect());
    let is_same = document.root.as_ref().is_some_and(|root| Value::of(root) == meant);
    Ok(if is_same { document } else { read(meant.to_yaml()) })
}

impl Fragment {
    /// `yaml` is a map of names to node templates.
    pub fn new(graph: &Graph, yaml: &str) -> Result<Self, Refusal> {
        let document = wrapped(graph.types.sources.main(), yaml)?;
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

    /// References among its nodes follow their new names.
    pub fn add_to(&self, graph: &Graph, wires: Wires) -> Result<Texts, Refusal> {
        let document = &self.document;
        let main = graph.types.sources.main();
        let (Some(root), Some(topology)) = (&document.root, &document.model.topology) else { return Ok(Texts::new()) };
        let mut changes = Vec::new();
        for (old, new) in self.names.iter().filter(|(old, new)| old != new) {
            let named = topology.node_mentions().into_iter().chain(topology.nodes.iter().map(|node| &node.name));
            let spans =
                named.filter(|name| name.text == *old).map(|name| name.span).chain(mentions_in_calls(document, old));
            changes.extend(spans.map(|span| Change::Rewrite(span, new.as_str().into())));
        }
        let keeps_wires = |name: &str| match wires {
            Wires::None => false,
            Wires::OfNewNodes => self.names.get(name).is_some_and(|new| new == name),
            Wires::All => true,
        };
        for node in topology.nodes.iter().filter(|node| !keeps_wires(&node.name)) {
            let leads_out = |target: &str| !self.names.contains_key(target) && graph.find(target).is_some();
            let outer = node.requirements.iter().filter(|assignment| assignment.node.as_deref().is_some_and(leads_out));
            let spans: Vec<_> = outer.map(|assignment| assignment.handle).collect();
            changes.extend(Change::drop_from(document.source.text(), &node.body, document.edges_key(), &spans));
        }
        let renamed = splice(&document.source, root, &changes)?;
        let Some(root) = parse(&renamed, document.file).root else { return Ok(Texts::new()) };
        let add = |name: &String| Some(main.add_node(name, Value::of(root.at(&document.node_path(name, &[]))?)));
        let mut texts = write(main, &self.names.values().filter_map(add).collect::<Vec<_>>())?;

        // The values are written; now their comments follow.
        for source in texts.values_mut() {
            let Some(mut tree) = parse(source, main.file).root else { continue };
            for name in self.names.values() {
                let lines = Excerpt::with_comments(&renamed, &root, &document.node_path(name, &[]));
                if let Some(grafted) = lines.and_then(|lines| lines.graft(source, &tree, &main.node_path(name, &[]))) {
                    (*source, tree) = grafted;
                }
            }
        }
        Ok(texts)
    }
}
