//! What a project says about itself.

use super::Project;
use crate::diagnostic::{Class, Diagnostic, Refusal};
use crate::edit::{self, Plug, Replacing};
use crate::graph::Graph;
use crate::layout::Rect;
use crate::source::Span;
use crate::{export, report};

/// The topology in another tool's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Dot,
    Mermaid,
    Svg,
}

impl Project {
    /// The standard name of the main file's version; `None` if it is not TOSCA.
    pub fn dialect(&self) -> Option<&str> {
        self.analysis.workspace().main().version.as_deref()
    }

    /// All that is wrong with the main file and its imports, in the order of their text; then with the topologies
    /// that are not shown, such as deployment flavours; then with the package.
    pub fn diagnostics(&self) -> Vec<report::Diagnostic> {
        let reported = |found: &Diagnostic, topology: Option<&String>| report::Diagnostic {
            severity: if found.code.class() == Class::Error { "error" } else { "warning" },
            class: found.code.class(),
            code: found.code.as_str(),
            message: found.message.clone(),
            help: found.help.clone(),
            place: self.place_of(found.span),
            related: found
                .related
                .iter()
                .map(|(span, message)| report::Related { message: message.clone(), place: self.place_of(*span) })
                .collect(),
            fixes: found.fixes.iter().map(|fix| report::Fix { title: fix.title.clone(), safe: fix.safe }).collect(),
            topology: topology.cloned(),
        };
        let in_topologies = self.all_found().map(|(graph, found)| {
            reported(found, Some(topology_at(graph, found.span)).filter(|path| **path != self.main))
        });
        let in_package = self.package.manifests.iter().flat_map(|manifest| &manifest.diagnostics);
        in_topologies.chain(in_package.map(|found| reported(found, None))).collect()
    }

    pub(super) fn place_of(&self, span: Span) -> report::Place {
        let document = self
            .inputs
            .iter()
            .chain(&self.package.manifests)
            .find(|other| other.file == span.file)
            .unwrap_or_else(|| self.analysis.document(span.file).unwrap_or(self.analysis.workspace().main()));
        let [start, end] = [span.start, span.end].map(|offset| document.source.lines().position(offset as usize));
        report::Place {
            file: document.path.clone(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
            range: span.range(),
        }
    }

    /// The topology, laid out. While the main file is not YAML, it is the last one that was.
    pub fn graph(&self) -> report::Graph {
        let graph = &self.drawn.graph;
        let name = |node: usize| graph.nodes[node].name().to_string();
        let nodes = self
            .scene()
            .cards
            .iter()
            .enumerate()
            .map(|(index, card)| {
                let Rect { x, y, width, height } = card.rect;
                report::Node {
                    name: card.name.clone(),
                    type_name: card.type_name.clone(),
                    location: graph.location(index).map(|claim| claim.location.to_string()),
                    x,
                    y,
                    width,
                    height,
                }
            })
            .collect();
        let edges = graph.edges.iter().map(|edge| report::Edge {
            source: name(edge.source),
            index: edge.index,
            requirement: edge.need.name.to_string(),
            target: edge.target_node().map(name),
            capability: edge.capability.as_deref().map(String::from),
            relationship: edge.need.relationship_name.as_deref().map(String::from),
        });
        report::Graph {
            nodes,
            edges: edges.collect(),
            order: graph.waves().into_iter().map(|wave| wave.into_iter().map(name).collect()).collect(),
        }
    }

    /// The types that the main file itself defines.
    pub fn types(&self) -> Vec<report::Type> {
        let types = &self.analysis.graph.types;
        let own = types.ids().filter(|id| types.document(*id).file == types.workspace.main().file);
        own.map(|id| {
            let (def, parent) = (types.def(id), types.parent(id).map(|parent| types.full_name(parent)));
            let derived_from = parent.or(def.parent.as_ref().map(|name| &name.text)).map(ToString::to_string);
            report::Type { name: def.name.to_string(), kind: def.kind.as_str(), derived_from }
        })
        .collect()
    }

    /// For every other node, whether it could fill this requirement, in place of a present target
    /// if need be.
    pub fn targets(&self, node: &str, requirement: &str) -> Result<Vec<report::Target>, Refusal> {
        self.require_yaml()?;
        let graph = &self.analysis.graph;
        let source = edit::find(graph, node)?;
        let plug = Plug::new(graph, source, requirement, None, Replacing::AtBound)?;
        let judge = |target: usize| {
            let (node, offer) = (graph.nodes[target].name().to_string(), plug.offer(target, None));
            let capability = offer.as_ref().ok().and_then(|fit| fit.capabilities.first()).map(ToString::to_string);
            report::Target {
                node,
                capability,
                ok: offer.is_ok(),
                certain: offer.as_ref().map_or(true, |fit| fit.certain),
                reason: offer.err(),
            }
        };
        Ok((0..graph.nodes.len()).filter(|target| *target != source).map(judge).collect())
    }

    #[doc(hidden)]
    pub fn picture(&self, format: Picture) -> String {
        match format {
            Picture::Dot => export::dot(&self.drawn.graph),
            Picture::Mermaid => export::mermaid(&self.drawn.graph),
            Picture::Svg => export::svg(&self.scene()),
        }
    }

    pub(crate) fn model(&self) -> (&Graph, &[Diagnostic]) {
        (&self.analysis.graph, self.found())
    }

    /// The model with its names resolved, and its defaults and copies filled in.
    #[doc(hidden)]
    pub fn resolved(&self) -> serde_json::Value {
        export::json(&self.analysis.graph)
    }
}

/// The path of the topology that a fault belongs to. Type names are checked in all imported files, flavours too.
fn topology_at(graph: &Graph, span: Span) -> &String {
    let workspace = &graph.types.workspace;
    let document = workspace.document(span.file);
    let topology = document.rules().topology_key.and_then(|key| document.root.as_ref()?.get(key));
    let is_inside = topology.is_some_and(|topology| topology.span().contains(span));
    &if is_inside { document } else { workspace.main() }.path
}
