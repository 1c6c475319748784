//! What a page that embeds the designer has found by itself.

use serde::Deserialize;
use tosca_syntax::source::{EditorPosition, Span};

use crate::diagnostic::{Code, Diagnostic};
use crate::graph::Graph;

/// A finding of the host's. It is about a node, or else a line, or else the whole file.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct HostDiagnostic {
    message: String,
    #[cfg_attr(feature = "typescript", tsify(optional, type = r#""error" | "warning""#))]
    severity: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    node: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    file: Option<String>,
    #[cfg_attr(feature = "typescript", tsify(optional))]
    line: Option<usize>,
}

impl HostDiagnostic {
    /// `None` while there is no such node.
    pub(crate) fn placed(&self, graph: &Graph) -> Option<Diagnostic> {
        let sources = &graph.types.sources;
        let document =
            sources.own().find(|document| Some(&document.path) == self.file.as_ref()).unwrap_or(sources.main());
        let lines = document.source.lines();
        let start = lines.editor_offset(EditorPosition { line: self.line.unwrap_or(1), unit: 0 });
        let span = match &self.node {
            Some(name) => graph.nodes[graph.find(name)?].template.name.span,
            None => Span::new(document.file, lines.end(start) - lines.line(start).trim_start().len()..lines.end(start)),
        };
        let code = if self.severity.as_deref() == Some("warning") { Code::HostWarning } else { Code::HostError };
        Some(Diagnostic::new(code, span, &self.message))
    }
}
