//! The answer to each request. `None` is the answer for a file that is not TOSCA.

use lsp_types::request::Rename;
use lsp_types::{self as lsp, CodeActionKind, SymbolKind, TextDocumentIdentifier, TextDocumentPositionParams};
use tosca_analysis::model::{Item, Part};
use tosca_core::Project;
use tosca_ide::symbols::{self, Symbol};
use tosca_ide::{Edit, completion, fixes, operations, usages};
use tosca_syntax::source::{EditorPosition, Source};

use super::{Answer, Server, problems, protocol};

pub const FIX_ALL: &str = "source.fixAll.tosca";
/// Each fix is made and read back before it is offered.
const MOST_FIXES: usize = 30;

struct File<'a> {
    project: &'a Project,
    path: String,
    source: Source,
}

fn file<'a>(server: &'a Server, document: &TextDocumentIdentifier) -> Option<File<'a>> {
    let path = protocol::path_of(&document.uri)?;
    let project = server.workspace.project_of(&path)?;
    Some(File { project, source: project.source(&path)?, path })
}

fn place<'a>(server: &'a Server, params: &TextDocumentPositionParams) -> Option<(File<'a>, EditorPosition)> {
    let file = file(server, &params.text_document)?;
    let at = file.source.lines().editor_position(server.protocol.offset(&file.source, params.position));
    Some((file, at))
}

pub fn completion(server: &Server, params: lsp::CompletionParams) -> Option<lsp::CompletionResponse> {
    let (File { project, path, source }, at) = place(server, &params.text_document_position)?;
    let (start, found) = completion::completions(project.topology(), &path, &source, at)?;
    let range = server.protocol.range(&source, source.lines().editor_offset(start)..source.lines().editor_offset(at));
    let item = |(index, found): (usize, completion::Completion)| lsp::CompletionItem {
        label: found.label,
        detail: Some(found.detail).filter(|detail| !detail.is_empty()),
        sort_text: Some(format!("{index:05}")),
        text_edit: Some(lsp::TextEdit::new(range, found.text).into()),
        ..Default::default()
    };
    Some(lsp::CompletionResponse::Array(found.into_iter().enumerate().map(item).collect()))
}

pub fn hover(server: &Server, params: lsp::HoverParams) -> Option<lsp::Hover> {
    let (File { project, path, source }, at) = place(server, &params.text_document_position_params)?;
    let (word, title, text) = usages::hover(project.current()?, &path, at)?;
    // A description is the user's text, and must not become a link or a picture.
    let contents =
        lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: format!("{title}\n\n{text}").trim_end().into() };
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(contents),
        range: Some(server.protocol.range(&source, word.range)),
    })
}

pub fn definition(server: &Server, params: lsp::GotoDefinitionParams) -> Option<lsp::GotoDefinitionResponse> {
    let (File { project, path, .. }, at) = place(server, &params.text_document_position_params)?;
    let found = usages::definition(project.current()?, &path, at)?;
    Some(server.protocol.location(&server.workspace, &found.file, &project.source(&found.file)?, found.range)?.into())
}

pub fn references(server: &Server, params: lsp::ReferenceParams) -> Option<Vec<lsp::Location>> {
    let (File { project, path, .. }, at) = place(server, &params.text_document_position)?;
    let topology = project.current()?;
    let places = symbols::meant_at(topology, &path, at)?
        .places(topology)
        .into_iter()
        .skip(usize::from(!params.context.include_declaration));
    let own = places.filter(|(document, _)| !document.is_built_in());
    Some(
        own.filter_map(|(document, span)| {
            server.protocol.location(&server.workspace, &document.path, &document.source, span.range())
        })
        .collect(),
    )
}

pub fn symbols(server: &Server, params: lsp::DocumentSymbolParams) -> Option<lsp::DocumentSymbolResponse> {
    let File { project, path, source } = file(server, &params.text_document)?;
    let topology = project.current()?;
    let document = topology.sources().own().find(|document| document.path == path)?;
    let mut all = Vec::<lsp::DocumentSymbol>::new();
    for Symbol { item, name, whole } in symbols::symbols(topology.graph, document) {
        let kind = match item {
            Item::Type(..) => SymbolKind::CLASS,
            Item::Part(Part::Input | Part::Output, _) => SymbolKind::VARIABLE,
            Item::Part(Part::Workflow, _) => SymbolKind::FUNCTION,
            Item::Step(..) => SymbolKind::METHOD,
            _ => SymbolKind::OBJECT,
        };
        let type_name = topology.graph.template_of(&item).and_then(|template| template.type_name.as_ref());
        #[expect(deprecated, reason = "the protocol's struct has the field")]
        let symbol = lsp::DocumentSymbol {
            // Editors refuse a blank name.
            name: item.name().filter(|name| !name.trim().is_empty()).unwrap_or("\"\"").into(),
            detail: Some(type_name.map_or_else(|| item.noun(), ToString::to_string)),
            kind,
            range: server.protocol.range(&source, whole.range()),
            selection_range: server.protocol.range(&source, name.range()),
            tags: None,
            deprecated: None,
            children: None,
        };
        match all.last_mut().filter(|last| symbol.range.end <= last.range.end) {
            Some(outer) => outer.children.get_or_insert_default().push(symbol),
            None => all.push(symbol),
        }
    }
    Some(all.into())
}

pub fn prepare_rename(server: &Server, params: TextDocumentPositionParams) -> Option<lsp::PrepareRenameResponse> {
    let (File { project, path, source }, at) = place(server, &params)?;
    let meant = symbols::meant_at(project.current()?, &path, at)?;
    Some(lsp::PrepareRenameResponse::RangeWithPlaceholder {
        range: server.protocol.range(&source, meant.word.range()),
        placeholder: meant.name,
    })
}

pub fn rename(server: &Server, params: lsp::RenameParams) -> Answer<Rename> {
    let Some((File { project, path, .. }, at)) = place(server, &params.text_document_position) else { return Ok(None) };
    project.snapshot().require_tosca().map_err(|refusal| refusal.reason)?;
    let meant =
        symbols::meant_at(project.snapshot().main(), &path, at).ok_or("there is no name here that a file defines")?;
    let edit = operations::perform(project.snapshot(), &[meant.renaming(&params.new_name)])
        .map_err(|refusal| refusal.reason)?;
    server.protocol.edit(&server.workspace, &edit).map(Some)
}

pub fn fixes(server: &Server, params: lsp::CodeActionParams) -> Option<lsp::CodeActionResponse> {
    let File { project, path, source } = file(server, &params.text_document)?;
    let action = |title: &str, kind: CodeActionKind, edit: Edit| {
        let edit = server.protocol.edit(&server.workspace, Some(&edit).filter(|edit| !edit.files.is_empty())?).ok()?;
        Some(lsp::CodeAction { title: title.into(), kind: Some(kind), edit: Some(edit), ..Default::default() })
    };
    let asked = |kind: &str| {
        params.context.only.as_ref().map(|only| only.iter().any(|wanted| kind.starts_with(wanted.as_str())))
    };
    let mut all = Vec::new();
    if asked("quickfix") != Some(false) {
        let [start, end] = [params.range.start, params.range.end].map(|at| server.protocol.offset(&source, at));
        let diagnostics = project.diagnostics();
        let near = diagnostics.iter().enumerate().filter(|(_, found)| {
            found.place.file == path && found.place.range.start <= end && start <= found.place.range.end
        });
        for (index, found, number) in near
            .flat_map(|(index, found)| (0..found.fixes.len()).map(move |number| (index, found, number)))
            .take(MOST_FIXES)
        {
            let edit = fixes::one(project.snapshot(), index, number).ok();
            let fix = &found.fixes[number];
            all.extend(edit.and_then(|edit| action(&fix.title, CodeActionKind::QUICKFIX, edit)).map(|action| {
                lsp::CodeAction {
                    diagnostics: problems::diagnostic(server, project, found).map(|found| vec![found]),
                    is_preferred: Some(fix.safe),
                    ..action
                }
            }));
        }
    }
    if asked(FIX_ALL) == Some(true) {
        // An editor may run it at each save, which must change no other file.
        let mut edit = fixes::all(project.snapshot(), None).0;
        edit.files.retain(|changed, _| *changed == path);
        all.extend(action("Apply the safe fixes", FIX_ALL.into(), edit));
    }
    Some(all.into_iter().map(Into::into).collect())
}
