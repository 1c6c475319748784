//! The diagnostics that the editor is shown.

use std::collections::BTreeMap;

use lsp_types::{self as lsp, DiagnosticSeverity, PublishDiagnosticsParams};
use tosca_core::Project;
use tosca_core::report::{Class, Diagnostic, Related};

use super::Server;
use crate::flags;

pub fn diagnostic(
    Server { workspace, protocol }: &Server,
    project: &Project,
    found: &Diagnostic,
) -> Option<lsp::Diagnostic> {
    let related = |Related { message, place, .. }: &Related| {
        let location = protocol.location(workspace, &place.file, &project.source(&place.file)?, place.range.clone())?;
        Some(lsp::DiagnosticRelatedInformation { location, message: message.clone() })
    };
    let mut message = found.help.as_ref().map_or(found.message.clone(), |help| format!("{}; {help}", found.message));
    flags::name_flag(&mut message);
    Some(lsp::Diagnostic {
        range: protocol.range(&project.source(&found.place.file)?, found.place.range.clone()),
        severity: Some(match found.class {
            Class::Error => DiagnosticSeverity::ERROR,
            Class::Habit => DiagnosticSeverity::WARNING,
            Class::Advice => DiagnosticSeverity::INFORMATION,
        }),
        code: Some(lsp::NumberOrString::String(found.code.into())),
        source: Some("tosca".into()),
        message,
        related_information: Some(found.related.iter().filter_map(related).collect()),
        ..Default::default()
    })
}

/// What the editor was last told of each file.
#[derive(Default)]
pub struct Published {
    revision: u64,
    files: BTreeMap<String, PublishDiagnosticsParams>,
}

impl Published {
    /// An open file has all of its diagnostics, and another its errors, which would fail a template that imports it.
    fn present(server: &Server) -> BTreeMap<String, Vec<lsp::Diagnostic>> {
        let Server { workspace, protocol } = server;
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for (own, project) in workspace.projects.iter().filter(|(own, _)| !protocol.is_copy(own)) {
            let mut news = BTreeMap::from([(own.clone(), Vec::new())]);
            for found in project.diagnostics() {
                let file = &found.place.file;
                let is_untold = !workspace.projects.contains_key(file)
                    && !files.contains_key(file)
                    && std::path::Path::new(file).is_absolute();
                if file == own || (is_untold && (found.class == Class::Error || workspace.open.contains_key(file))) {
                    news.entry(file.clone()).or_default().extend(diagnostic(server, project, &found));
                }
            }
            files.extend(news);
        }
        files
    }

    pub fn news(&mut self, server: &Server) -> Vec<PublishDiagnosticsParams> {
        let workspace = &server.workspace;
        if std::mem::replace(&mut self.revision, workspace.revision) == workspace.revision {
            return Vec::new();
        }
        let params = |(path, diagnostics): (String, _)| {
            let (uri, version) =
                (server.protocol.uri(workspace, &path)?, workspace.open.get(&path).map(|(_, version)| *version));
            Some((path, PublishDiagnosticsParams { uri, diagnostics, version }))
        };
        let old = std::mem::replace(&mut self.files, Self::present(server).into_iter().filter_map(params).collect());
        let gone = old.iter().filter(|(path, _)| !self.files.contains_key(*path));
        let cleared = gone.map(|(_, was)| PublishDiagnosticsParams::new(was.uri.clone(), Vec::new(), None));
        self.files
            .iter()
            .filter(|(path, is)| old.get(*path) != Some(is))
            .map(|(_, is)| is.clone())
            .chain(cleared)
            .collect()
    }
}
