//! `tosca.toml`, the settings at the top of a project.

use tosca_syntax::source::path::{folder, join};
use tosca_syntax::source::{FileId, Span};

use super::FileStore;
use crate::diagnostic::{Code, Diagnostic};
use crate::dialect::Document;
use crate::orchestrator::Orchestrator;

pub const SETTINGS: &str = "tosca.toml";

/// No import leads to it, and the manifests' ids lie above.
const FILE: FileId = FileId(u32::MAX / 2);

#[derive(Default)]
pub(crate) struct Settings {
    pub orchestrator: Option<Orchestrator>,
    /// The file, with what is wrong in it.
    pub document: Option<Document>,
}

impl Settings {
    /// Those that are nearest to the entry file.
    pub fn around(store: &FileStore, entry: &str) -> Self {
        let paths = store.outwards(folder(entry)).into_iter().map(|base| join(&base, SETTINGS));
        let found = paths.filter(|path| store.exists(path)).find_map(|path| Some((store.read_aside(&path)?, path)));
        let Some((source, path)) = found else { return Self::default() };
        let read = orchestrator_in(source.text());
        let diagnostics = read.clone().err().into_iter().map(|fault| *fault).collect();
        Self {
            orchestrator: read.unwrap_or_default(),
            document: Some(Document::plain(FILE, &path, source, diagnostics)),
        }
    }
}

fn orchestrator_in(text: &str) -> Result<Option<Orchestrator>, Box<Diagnostic>> {
    let fault = |span: toml_span::Span, message: String| {
        let end = text.ceil_char_boundary(span.end);
        Diagnostic::new(
            Code::InvalidSettings,
            Span::new(FILE, text.floor_char_boundary(span.start).min(end)..end),
            message,
        )
    };
    let table = toml_span::parse(text).map_err(|error| fault(error.span, format!("this is not TOML: {error}")))?;
    let names = || Orchestrator::all().map(Orchestrator::name);
    let mut keys = table.as_table().into_iter().flat_map(|table| table.keys());
    if let Some(key) = keys.find(|key| crate::diagnostic::closest(&key.name, ["orchestrator"]).is_some()) {
        return Err(fault(key.span, format!("there is no setting `{}`", key.name))
            .with_help("did you mean `orchestrator`?")
            .into());
    }
    let Some(value) = table.pointer("/orchestrator") else { return Ok(None) };
    let unknown =
        || fault(value.span, format!("`orchestrator` must be {}", crate::diagnostic::listed(names(), "or"))).into();
    value.as_str().and_then(Orchestrator::named).map(Some).ok_or_else(unknown)
}
