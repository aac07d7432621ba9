//! `spoils lsp`: a language server on standard input and output.
//!
//! One thread reads messages, and the other answers them in order. Any edit may bear on any open
//! file, so all are checked again, unless the next message is another edit.

mod answers;
mod hover;
mod positions;
mod transport;
mod workspace;

use std::io::{self, Write};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _,
};
use lsp_types::request::{
    CodeActionRequest, Completion, GotoDefinition, HoverRequest, Initialize, Request as _, Shutdown,
};
use lsp_types::{
    CompletionOptions, HoverProviderCapability, InitializeResult, OneOf, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use workspace::Workspace;

use crate::args::{Inputs, Lsp};
use crate::failure::Failure;
use crate::output;

pub fn run(args: &Lsp) -> Result<(), Failure> {
    refuse_standard_input(&args.inputs)?;
    // Not the commands' own output, which strips control characters and would falsify lengths.
    let out = &mut io::stdout().lock();
    let inbox = transport::listen();
    let mut workspace = Workspace::new(args);
    let mut is_shut_down = false;
    let mut next = inbox.recv().ok();
    while let Some(incoming) = next {
        match incoming {
            Ok(Message::Notification(notification)) if notification.method == Exit::METHOD => {
                // The protocol asks for a status of 1 if no `shutdown` came first.
                return if is_shut_down { Ok(()) } else { Err(Failure::AlreadyShown) };
            }
            Ok(Message::Request(request)) => {
                let response = respond(&workspace, &request, is_shut_down);
                is_shut_down |= request.method == Shutdown::METHOD;
                Message::from(response).write(out)?;
            }
            Ok(Message::Notification(notification)) => {
                let method = notification.method.clone();
                if let Err(error) = take_note(&mut workspace, notification) {
                    output::error(&format!("a broken `{method}` is ignored: {error}"));
                }
            }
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
        DidOpenTextDocument::METHOD => workspace.open(serde_json::from_value(params)?),
        DidChangeTextDocument::METHOD => workspace.edit(serde_json::from_value(params)?),
        DidCloseTextDocument::METHOD => workspace.close(&serde_json::from_value(params)?),
        DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => workspace.note_disk_change(),
        _ => {}
    }
    Ok(())
}

fn respond(workspace: &Workspace<'_>, request: &Request, is_shut_down: bool) -> Response {
    let refuse = |code, why| Response::new_err(request.id.clone(), code as i32, why);
    let result = match &*request.method {
        _ if is_shut_down => return refuse(ErrorCode::InvalidRequest, "it has shut down".into()),
        Initialize::METHOD => serde_json::to_value(introduction()),
        Shutdown::METHOD => Ok(Value::Null),
        HoverRequest::METHOD => answer(request, |asked| hover::hover(workspace, &asked)),
        Completion::METHOD => answer(request, |asked| answers::completion(workspace, &asked)),
        GotoDefinition::METHOD => answer(request, |asked| answers::definition(workspace, &asked)),
        CodeActionRequest::METHOD => answer(request, |asked| answers::actions(workspace, &asked)),
        other => return refuse(ErrorCode::MethodNotFound, format!("`{other}` is not served")),
    };
    match result {
        Ok(result) => Response::new_ok(request.id.clone(), result),
        Err(error) => refuse(ErrorCode::InvalidParams, error.to_string()),
    }
}

fn answer<Asked: DeserializeOwned, Answer: serde::Serialize>(
    request: &Request,
    work_out: impl FnOnce(Asked) -> Answer,
) -> serde_json::Result<Value> {
    serde_json::to_value(work_out(Asked::deserialize(&request.params)?))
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
