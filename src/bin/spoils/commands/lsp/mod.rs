//! `spoils lsp`: a language server on standard input and output.
//!
//! One thread reads messages, and the other answers them in order. Any edit may bear on any open
//! file, so all are checked again, unless the next message is another edit.

mod answers;
mod hover;
mod messages;
mod positions;
mod transport;
mod workspace;

use std::io::{self, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Initialized, Notification as _,
};
use lsp_types::request::{
    CodeActionRequest, Completion, GotoDefinition, HoverRequest, Initialize, RegisterCapability,
    Request as _, Shutdown,
};
use lsp_types::{
    CompletionOptions, HoverProviderCapability, InitializeResult, OneOf, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use messages::{Abilities, About, Cursor, DiskChanges, Nothing};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use workspace::{Document, Workspace};

use crate::args::{Inputs, Lsp};
use crate::failure::Failure;
use crate::output;

/// How far the conversation with the editor has got.
#[derive(Clone, Copy)]
enum Stage {
    Uninitialized,
    Running(Abilities),
    ShutDown,
}

pub fn run(args: &Lsp) -> Result<(), Failure> {
    refuse_standard_input(&args.inputs)?;
    // Not the commands' own output, which strips control characters and would falsify lengths.
    let out = &mut io::stdout().lock();
    let inbox = transport::listen();
    let mut workspace = Workspace::new(args);
    let mut stage = Stage::Uninitialized;
    let mut next = inbox.recv().ok();
    while let Some(incoming) = next {
        match incoming {
            Ok(Message::Notification(notification)) if notification.method == Exit::METHOD => {
                // The protocol asks for a status of 1 if no `shutdown` came first.
                return if matches!(stage, Stage::ShutDown) {
                    Ok(())
                } else {
                    Err(Failure::AlreadyShown)
                };
            }
            Ok(Message::Request(request)) => {
                Message::from(respond(&workspace, &request, &mut stage)).write(out)?
            }
            Ok(Message::Notification(notification)) => match (stage, notification.method.clone()) {
                (Stage::Running(Abilities { watches_files: true, .. }), method)
                    if method == Initialized::METHOD =>
                {
                    Message::from(request_to_watch()).write(out)?;
                }
                (Stage::Running(_), method) => {
                    if let Err(error) = take_note(&mut workspace, notification) {
                        output::error(&format!("a broken `{method}` is ignored: {error}"));
                    }
                }
                (Stage::Uninitialized | Stage::ShutDown, _) => {}
            },
            Ok(Message::Response(_)) => {}
            Err(why) => transport::refuse(out, &why)?,
        }
        next = inbox.try_recv().ok();
        let is_edit = |it: &Notification| it.method == DidChangeTextDocument::METHOD;
        if !matches!(&next, Some(Ok(Message::Notification(it))) if is_edit(it)) {
            for news in workspace.check() {
                Message::from(news).write(out)?;
            }
        }
        next = next.or_else(|| inbox.recv().ok());
    }
    Ok(out.flush()?)
}

fn refuse_standard_input(inputs: &Inputs) -> Result<(), Failure> {
    if inputs.named_files().any(|file| file.as_os_str() == "-") {
        return Err(Failure::usage("standard input is the editor's, so no option can read `-`"));
    }
    Ok(())
}

/// Why something failed, for an editor to show.
fn reason(failure: &Failure) -> String {
    match failure {
        Failure::Input(error) | Failure::Argument(error) => error.to_string(),
        Failure::Usage(message) => message.clone(),
        Failure::Output(error) => error.to_string(),
        Failure::AlreadyShown => "the server's log says what went wrong".to_owned(),
    }
}

fn take_note(workspace: &mut Workspace<'_>, notification: Notification) -> serde_json::Result<()> {
    let Notification { method, params } = notification;
    match &*method {
        DidOpenTextDocument::METHOD => {
            workspace.open(About::<Nothing, _>::deserialize(params)?.text_document)
        }
        DidChangeTextDocument::METHOD => workspace.edit(About::deserialize(params)?),
        DidCloseTextDocument::METHOD => {
            workspace.close(&About::<Nothing>::deserialize(params)?.text_document.uri)
        }
        DidSaveTextDocument::METHOD => {
            workspace.note_disk_changes(&[About::<Nothing>::deserialize(params)?.text_document])
        }
        DidChangeWatchedFiles::METHOD => {
            workspace.note_disk_changes(&DiskChanges::deserialize(params)?.changes)
        }
        _ => {}
    }
    Ok(())
}

fn respond(workspace: &Workspace<'_>, request: &Request, stage: &mut Stage) -> Response {
    let refuse =
        |code, why: &str| Response::new_err(request.id.clone(), code as i32, why.to_owned());
    let result = match (*stage, &*request.method) {
        (Stage::Uninitialized, Initialize::METHOD) => {
            *stage = Stage::Running(Abilities::of(&request.params));
            serde_json::to_value(introduction())
        }
        (Stage::Uninitialized, _) => {
            return refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first");
        }
        (Stage::ShutDown, _) => return refuse(ErrorCode::InvalidRequest, "it has shut down"),
        (_, Initialize::METHOD) => {
            return refuse(ErrorCode::InvalidRequest, "it is running already");
        }
        (_, Shutdown::METHOD) => {
            *stage = Stage::ShutDown;
            Ok(Value::Null)
        }
        (Stage::Running(abilities), HoverRequest::METHOD) => {
            answer(workspace, request, |document, Cursor { position }| {
                hover::hover(document, position, &workspace.args.inputs, abilities.markup)
            })
        }
        (_, Completion::METHOD) => answer(workspace, request, answers::completion),
        (_, GotoDefinition::METHOD) => answer(workspace, request, answers::definition),
        (_, CodeActionRequest::METHOD) => answer(workspace, request, answers::actions),
        (_, other) => {
            return refuse(ErrorCode::MethodNotFound, &format!("`{other}` is not served"));
        }
    };
    match result {
        Ok(result) => Response::new_ok(request.id.clone(), result),
        Err(error) => refuse(ErrorCode::InvalidParams, &error.to_string()),
    }
}

/// Answers a request about one file. Of a file that is not open, nothing is known.
fn answer<Asked: DeserializeOwned, Answer: serde::Serialize>(
    workspace: &Workspace<'_>,
    request: &Request,
    work_out: impl FnOnce(&Document, Asked) -> Answer,
) -> serde_json::Result<Value> {
    let About { text_document, rest }: About<Asked> = About::deserialize(&request.params)?;
    serde_json::to_value(
        workspace.document(&text_document.uri).map(|document| work_out(document, rest)),
    )
}

/// Asks the editor to say when a file changes on the disk. Of a deleted folder, it names only the folder.
fn request_to_watch() -> Request {
    const ON_DELETION: u8 = 4;
    let files = format!("**/*.{{{}}}", output::INPUT_EXTENSIONS.join(","));
    let watchers =
        json!([{ "globPattern": files }, { "globPattern": "**/*", "kind": ON_DELETION }]);
    let registration = json!({ "id": "files", "method": DidChangeWatchedFiles::METHOD, "registerOptions": { "watchers": watchers } });
    Request::new(
        "watch".to_owned().into(),
        RegisterCapability::METHOD.into(),
        json!({ "registrations": [registration] }),
    )
}

fn introduction() -> InitializeResult {
    // With the whole text in each edit, one that is lost does no lasting harm.
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::FULL),
        save: Some(true.into()),
        ..TextDocumentSyncOptions::default()
    };
    let capabilities = ServerCapabilities {
        text_document_sync: Some(sync.into()),
        hover_provider: Some(HoverProviderCapability::Simple(true)),
        definition_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(true.into()),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(vec!["\"".to_owned(), "|".to_owned()]),
            ..CompletionOptions::default()
        }),
        ..ServerCapabilities::default()
    };
    let version = Some(env!("CARGO_PKG_VERSION").to_owned());
    InitializeResult {
        capabilities,
        server_info: Some(ServerInfo { name: "spoils".into(), version }),
    }
}
