//! Paths, places and edits as the editor names them.

use std::cell::OnceCell;
use std::ops::Range;

use lsp_types::{
    self as lsp, ClientCapabilities, DocumentChangeOperation, OneOf, PositionEncodingKind, ResourceOp, Uri,
};
use percent_encoding::percent_decode_str;
use tosca_core::Files;
use tosca_ide::Edit;
use tosca_syntax::source::diff::differing_lines;
use tosca_syntax::source::{EditorPosition, Source, TextEdit, path};

use super::workspace::EditorWorkspace;
use crate::{sarif, vendor};

/// `None` for anything but a file of this machine.
pub fn path_of(uri: &Uri) -> Option<String> {
    let path = percent_decode_str(uri.as_str().strip_prefix("file://").filter(|path| path.starts_with('/'))?)
        .decode_utf8()
        .ok()?;
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    Some(path::normalize(if has_drive { &path[1..] } else { &path }))
}

pub struct Protocol {
    pub encoding: PositionEncodingKind,
    pub can_create_files: bool,
    has_document_changes: bool,
    /// Built-in and fetched files are copied here, for the editor to show.
    copies: OnceCell<Option<tempfile::TempDir>>,
}

impl Protocol {
    pub fn for_client(client: &ClientCapabilities) -> Self {
        let known = [PositionEncodingKind::UTF8, PositionEncodingKind::UTF16, PositionEncodingKind::UTF32];
        let mut offered = client.general.iter().flat_map(|general| general.position_encodings.iter().flatten());
        let edits =
            client.workspace.as_ref().and_then(|workspace| workspace.workspace_edit.clone()).unwrap_or_default();
        let has_document_changes = edits.document_changes == Some(true);
        Self {
            encoding: offered.find(|encoding| known.contains(encoding)).cloned().unwrap_or(PositionEncodingKind::UTF16),
            can_create_files: has_document_changes
                && edits.resource_operations.unwrap_or_default().contains(&lsp::ResourceOperationKind::Create),
            has_document_changes,
            copies: OnceCell::new(),
        }
    }

    fn position(&self, source: &Source, offset: usize) -> lsp::Position {
        let lines = source.lines();
        let offset = offset.min(source.text().len());
        let EditorPosition { line, unit } = lines.editor_position(offset);
        let character = match self.encoding.as_str() {
            "utf-8" => offset - lines.start(offset),
            "utf-32" => lines.position(offset).column - 1,
            _ => unit,
        };
        lsp::Position::new(line as u32 - 1, character as u32)
    }

    pub fn range(&self, source: &Source, range: Range<usize>) -> lsp::Range {
        lsp::Range::new(self.position(source, range.start), self.position(source, range.end))
    }

    pub fn offset(&self, source: &Source, lsp::Position { line, character }: lsp::Position) -> usize {
        let at = |unit| source.lines().editor_offset(EditorPosition { line: line as usize + 1, unit });
        let (start, end, count) = (at(0), at(usize::MAX), character as usize);
        match self.encoding.as_str() {
            "utf-8" => source.text().floor_char_boundary((start + count).min(end)),
            "utf-32" => source.text()[start..end].char_indices().nth(count).map_or(end, |(offset, _)| start + offset),
            _ => at(count),
        }
    }

    pub fn uri(&self, workspace: &EditorWorkspace, path: &str) -> Option<Uri> {
        let whole = || format!("/{}", path.trim_start_matches('/'));
        workspace.open.get(path).map(|(uri, _)| uri.clone()).or_else(|| sarif::uri(&whole()).parse().ok())
    }

    pub fn location(
        &self,
        workspace: &EditorWorkspace,
        path: &str,
        source: &Source,
        range: Range<usize>,
    ) -> Option<lsp::Location> {
        let real = if std::path::Path::new(path).is_absolute() { path.into() } else { self.copy(path, source)? };
        Some(lsp::Location::new(self.uri(workspace, &real)?, self.range(source, range)))
    }

    fn copy(&self, path: &str, source: &Source) -> Option<String> {
        let folder = self.copies.get_or_init(|| tempfile::Builder::new().prefix("tosca-").tempdir().ok()).as_ref()?;
        let name = path.replace(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter), "-");
        let copy = folder.path().join(format!("{}.yaml", name.trim_matches('-').trim_end_matches(".yaml")));
        if !copy.exists() {
            std::fs::write(&copy, source.text()).ok()?;
            let mut permissions = std::fs::metadata(&copy).ok()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&copy, permissions).ok()?;
        }
        Some(path::normalize(&copy.to_string_lossy()))
    }

    /// Whether this is one of those copies.
    pub fn is_copy(&self, path: &str) -> bool {
        self.copies.get().into_iter().flatten().any(|folder| std::path::Path::new(path).starts_with(folder.path()))
    }

    /// The least that turns one text into the other, so that cursors and folds elsewhere stay.
    fn text_edits(&self, old: &Source, new: &str) -> Vec<lsp::TextEdit> {
        let one = |start: usize, was: &str, is: &str| {
            let TextEdit { range, text } = TextEdit::between(was, is);
            lsp::TextEdit::new(self.range(old, start + range.start..start + range.end), text)
        };
        let hunks = differing_lines(old.text(), new).into_iter();
        hunks.map(|hunk| one(hunk.old.start, &old.text()[hunk.old], &new[hunk.new])).collect()
    }

    pub fn edit(&self, workspace: &EditorWorkspace, edit: &Edit) -> Result<lsp::WorkspaceEdit, String> {
        edit.check().map_err(|refusal| refusal.reason)?;
        let mut operations = Vec::new();
        let mut plain = Vec::new();
        for (path, content) in &edit.files {
            let cannot = |why: &str| format!("this would change `{path}`, {why}");
            if vendor::is_vendored(path) {
                return Err(cannot("which is a copy of a fetched library"));
            }
            let new = content
                .as_ref()
                .and_then(|content| content.decoded().ok())
                .ok_or_else(|| cannot("and not only its text"))?;
            let uri = self.uri(workspace, path).ok_or_else(|| cannot("which has no address"))?;
            let old = match workspace.texts.read(path) {
                Ok(bytes) => {
                    Source::decode_or(&bytes, Some(new.encoding())).map_err(|error| cannot(&format!("and {error}")))?
                }
                Err(_) if self.can_create_files && !workspace.texts.exists(path) => {
                    let file = lsp::CreateFile { uri: uri.clone(), options: None, annotation_id: None };
                    operations.push(DocumentChangeOperation::Op(ResourceOp::Create(file)));
                    Source::new("")
                }
                Err(error) => return Err(cannot(&format!("which cannot be read: {error}"))),
            };
            let edits = self.text_edits(&old, new.text());
            let version = workspace.open.get(path).map(|(_, version)| *version);
            let text_document = lsp::OptionalVersionedTextDocumentIdentifier { uri: uri.clone(), version };
            operations.push(DocumentChangeOperation::Edit(lsp::TextDocumentEdit {
                text_document,
                edits: edits.iter().cloned().map(OneOf::Left).collect(),
            }));
            plain.push((uri, edits));
        }
        Ok(match self.has_document_changes {
            true => lsp::WorkspaceEdit {
                document_changes: Some(lsp::DocumentChanges::Operations(operations)),
                ..Default::default()
            },
            false => lsp::WorkspaceEdit::new(plain.into_iter().collect()),
        })
    }
}
