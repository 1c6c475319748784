//! What a snapshot says, with lines and columns in place of spans. Serialized, these are the command line's JSON.

use std::ops::Not;

use serde::Serialize;
use tosca_syntax::source::Span;

use crate::diagnostic::{self, Class};
use crate::orchestrator::Orchestrator;
use crate::{Snapshot, Topology};

/// A stretch of a file. Lines and columns count from 1, and columns count Unicode scalar values.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    /// Exclusive.
    pub end_column: usize,
    /// UTF-8 offsets into the decoded text.
    #[serde(skip)]
    pub range: std::ops::Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Diagnostic {
    /// `error` or `warning`.
    #[cfg_attr(feature = "typescript", tsify(type = r#""error" | "warning""#))]
    pub severity: &'static str,
    /// Tells the two kinds of warning apart.
    pub class: Class,
    /// Stable, unlike the message.
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(flatten)]
    pub place: Place,
    pub related: Vec<Related>,
    pub fixes: Vec<Fix>,
    /// The file whose topology has this fault, if that is not the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topology: Option<String>,
    /// It is in a file that is only imported for its types.
    #[serde(rename = "library", skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub in_library: bool,
    /// It would be an error, but is in a part of a library that is not used.
    #[serde(rename = "unused", skip_serializing_if = "Not::not")]
    #[cfg_attr(feature = "typescript", tsify(optional))]
    pub is_spared: bool,
    /// The chosen orchestrator, if its verdict has made this an error or a warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orchestrator: Option<&'static str>,
}

/// Another place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Fix {
    pub title: String,
    /// Whether it may be applied without anyone looking: the resolved model stays the same.
    pub safe: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Type {
    pub name: String,
    /// `node`, `relationship`, `capability`, `data`, `artifact`, `interface`, `group` or `policy`.
    pub kind: &'static str,
    pub derived_from: Option<String>,
}

pub fn place(snapshot: &Snapshot, span: Span) -> Place {
    let mut others = snapshot.config().inputs.as_deref().into_iter().chain(snapshot.listings());
    let document = snapshot.document(span.file).map(|document| &**document);
    let document = document.or_else(|| others.find(|other| other.file == span.file));
    let document = document.unwrap_or(snapshot.sources().main());
    let start = document.source.lines().position(span.start as usize);
    let end = document.source.lines().position(span.end as usize);
    Place {
        file: document.path.clone(),
        line: start.line,
        column: start.column,
        end_line: end.line,
        end_column: end.column,
        range: span.range(),
    }
}

/// All that is wrong with the main file and its imports, in the order of their text; then with the other topologies;
/// then with the package.
pub fn diagnostics(snapshot: &Snapshot) -> Vec<Diagnostic> {
    let related =
        |(span, message): &(Span, String)| Related { message: message.clone(), place: place(snapshot, *span) };
    let reported = |found: &diagnostic::Diagnostic, topology: Option<&String>| Diagnostic {
        severity: if found.class() == Class::Error { "error" } else { "warning" },
        class: found.class(),
        code: found.code.as_str(),
        message: found.message.clone(),
        help: found.help.clone(),
        place: place(snapshot, found.span),
        related: found.related.iter().map(related).collect(),
        fixes: found.fixes.iter().map(|fix| Fix { title: fix.title.clone(), safe: fix.safe }).collect(),
        topology: topology.filter(|path| **path != snapshot.config().main).cloned(),
        in_library: snapshot.document(found.span.file).is_some_and(|document| snapshot.is_library(document)),
        is_spared: found.is_spared,
        orchestrator: found.ruling.and(snapshot.orchestrator()).map(Orchestrator::name),
    };
    let in_topologies =
        snapshot.diagnostics().map(|(topology, found)| reported(found, Some(topology_at(topology, found.span))));
    let in_package = snapshot.listings().flat_map(|listing| &listing.diagnostics);
    in_topologies.chain(in_package.map(|found| reported(found, None))).collect()
}

/// The path of the topology that a fault belongs to. Type names are checked in all imported files, flavours too.
fn topology_at(reporter: Topology<'_>, span: Span) -> &String {
    let document = reporter.sources().document(span.file);
    let topology = document.rules().topology_key.and_then(|key| document.root.as_ref()?.get(key));
    let is_inside = topology.is_some_and(|topology| topology.span().contains(span));
    &if is_inside { document } else { reporter.sources().main() }.path
}

/// The types that the topology's own file defines.
pub fn types(topology: Topology<'_>) -> Vec<Type> {
    let types = &topology.graph.types;
    let own = types.ids().filter(|id| types.document(*id).file == types.sources.main().file);
    own.map(|id| {
        let def = types.def(id);
        let parent = types.parent(id).map(|parent| types.full_name(parent));
        let derived_from = parent.or(def.parent.as_ref().map(|name| &name.text)).map(ToString::to_string);
        Type { name: def.name.to_string(), kind: def.kind.as_str(), derived_from }
    })
    .collect()
}
