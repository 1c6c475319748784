//! `tosca lsp`: a language server on standard input and output. It knows the protocol, and `tosca-ide` knows TOSCA.

mod answers;
mod files;
mod problems;
mod protocol;
mod workspace;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as told, Notification as _};
use lsp_types::request as asked;
use lsp_types::{InitializeParams, PositionEncodingKind};
use serde_json::{Value, json};

use crate::Failure;
use crate::disk::Opener;
use problems::Published;
use protocol::Protocol;
use workspace::EditorWorkspace;

/// How often the files that are in use are looked at, since not every editor tells of changes on the disk.
const GLANCE: Duration = Duration::from_secs(1);

/// The reason is shown to the user.
type Answer<R> = Result<<R as asked::Request>::Result, String>;

struct Server {
    workspace: EditorWorkspace,
    protocol: Protocol,
}

pub fn serve(opener: Opener) -> Result<(), Failure> {
    let (connection, threads) = Connection::stdio();
    let was_shut_down =
        run(connection, opener).map_err(|error| Failure::Usage(format!("the editor broke off: {error}")))?;
    _ = threads.join();
    was_shut_down.then_some(()).ok_or(Failure::Found)
}

fn capabilities(encoding: &PositionEncodingKind) -> Value {
    json!({
        "positionEncoding": encoding,
        "textDocumentSync": {"openClose": true, "change": lsp_types::TextDocumentSyncKind::FULL},
        "completionProvider": {},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "documentSymbolProvider": true,
        "renameProvider": {"prepareProvider": true},
        "codeActionProvider": {"codeActionKinds": ["quickfix", answers::FIX_ALL]},
    })
}

/// Whether the editor asked it to shut down before it went.
fn run(connection: Connection, opener: Opener) -> Result<bool, Box<dyn std::error::Error>> {
    let (id, params) = connection.initialize_start()?;
    let client = serde_json::from_value::<InitializeParams>(params)?.capabilities;
    let protocol = Protocol::for_client(&client);
    let about = json!({"name": "tosca", "version": env!("CARGO_PKG_VERSION")});
    connection.initialize_finish(id, json!({"capabilities": capabilities(&protocol.encoding), "serverInfo": about}))?;
    if client.workspace.and_then(|workspace| workspace.did_change_watched_files?.dynamic_registration) == Some(true) {
        let watchers = json!({"watchers": [{"globPattern": "**/*.{yaml,yml,tosca,toml,meta}"}]});
        let registration =
            json!({"id": "files", "method": told::DidChangeWatchedFiles::METHOD, "registerOptions": watchers});
        connection.sender.send(
            Request::new(0.into(), "client/registerCapability".into(), json!({"registrations": [registration]})).into(),
        )?;
    }

    let mut server = Server { workspace: EditorWorkspace::new(opener), protocol };
    let mut published = Published::default();
    loop {
        match connection.receiver.recv_timeout(GLANCE) {
            Ok(Message::Request(request)) if connection.handle_shutdown(&request)? => return Ok(true),
            Ok(Message::Request(request)) => connection.sender.send(server.answer(request).into())?,
            Ok(Message::Notification(notification)) if notification.method == told::Exit::METHOD => return Ok(false),
            Ok(Message::Notification(notification)) => _ = server.take_in(notification),
            Err(error) if error.is_disconnected() => return Ok(false),
            Ok(Message::Response(_)) | Err(_) => {}
        }
        // What is typed while the last text was being checked is checked as one.
        if connection.receiver.is_empty() {
            server.workspace.catch_up();
            for params in published.news(&server) {
                connection.sender.send(Notification::new(told::PublishDiagnostics::METHOD.into(), params).into())?;
            }
        }
    }
}

impl Server {
    /// `None` if it cannot be read, or is about something that is not a file.
    fn take_in(&mut self, Notification { method, params }: Notification) -> Option<()> {
        fn read<N: told::Notification>(params: Value) -> Option<N::Params> {
            serde_json::from_value(params).ok()
        }
        match method.as_str() {
            told::DidOpenTextDocument::METHOD => {
                let opened = read::<told::DidOpenTextDocument>(params)?.text_document;
                self.workspace.set(protocol::path_of(&opened.uri)?, opened.uri, opened.version, opened.text);
            }
            told::DidChangeTextDocument::METHOD => {
                let mut params = read::<told::DidChangeTextDocument>(params)?;
                let (changed, text) = (params.text_document, params.content_changes.pop()?.text);
                self.workspace.set(protocol::path_of(&changed.uri)?, changed.uri, changed.version, text);
            }
            told::DidCloseTextDocument::METHOD => self
                .workspace
                .close(&protocol::path_of(&read::<told::DidCloseTextDocument>(params)?.text_document.uri)?),
            told::DidChangeWatchedFiles::METHOD => {
                let changes = read::<told::DidChangeWatchedFiles>(params)?.changes;
                self.workspace.hear_of(changes.iter().filter_map(|change| protocol::path_of(&change.uri)));
            }
            _ => {}
        }
        Some(())
    }

    fn answer(&mut self, request: Request) -> Response {
        use asked::Request as _;
        self.workspace.catch_up();
        match request.method.as_str() {
            asked::Completion::METHOD => self.by::<asked::Completion>(request, answers::completion),
            asked::HoverRequest::METHOD => self.by::<asked::HoverRequest>(request, answers::hover),
            asked::GotoDefinition::METHOD => self.by::<asked::GotoDefinition>(request, answers::definition),
            asked::References::METHOD => self.by::<asked::References>(request, answers::references),
            asked::DocumentSymbolRequest::METHOD => self.by::<asked::DocumentSymbolRequest>(request, answers::symbols),
            asked::PrepareRenameRequest::METHOD => {
                self.by::<asked::PrepareRenameRequest>(request, answers::prepare_rename)
            }
            asked::Rename::METHOD => self.trying::<asked::Rename>(request, answers::rename),
            asked::CodeActionRequest::METHOD => self.by::<asked::CodeActionRequest>(request, answers::fixes),
            files::ProjectFiles::METHOD => self.by::<files::ProjectFiles>(request, files::files),
            other => Response::new_err(
                request.id.clone(),
                ErrorCode::MethodNotFound as i32,
                format!("there is no `{other}`"),
            ),
        }
    }

    fn by<R: asked::Request>(&self, request: Request, answer: fn(&Self, R::Params) -> R::Result) -> Response {
        self.trying::<R>(request, |server, params| Ok(answer(server, params)))
    }

    fn trying<R: asked::Request>(
        &self,
        Request { id, params, .. }: Request,
        answer: impl Fn(&Self, R::Params) -> Answer<R>,
    ) -> Response {
        match serde_json::from_value(params).map(|params| answer(self, params)) {
            Ok(Ok(result)) => Response::new_ok(id, result),
            Ok(Err(reason)) => Response::new_err(id, ErrorCode::RequestFailed as i32, reason),
            Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
        }
    }
}
