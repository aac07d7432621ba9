//! The files that the editor has open, and their findings.

use std::rc::Rc;

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics, ShowMessage};
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    MessageType, PublishDiagnosticsParams, ShowMessageParams, Uri,
};
use spoils::authoring::OpenFile;
use spoils::formats::forge::Drafts;
use spoils::{Code, Diagnostic, Source};

use super::answers;
use super::positions::{Lines, path_of};
use crate::args::Lsp;
use crate::input::{AuthoredFile, Checked, Checker, Compiled, Whole};

pub struct Workspace<'a> {
    pub args: &'a Lsp,
    checker: Checker<'a>,
    documents: Vec<Document>,
    /// Whether anything has changed since the last check.
    is_stale: bool,
    /// What is still to be sent.
    news: Vec<Notification>,
    /// What the user has been told, which is not said again at each key press.
    told: Vec<String>,
}

pub struct Document {
    pub uri: Uri,
    pub lines: Lines,
    pub file: AuthoredFile,
    pub findings: Vec<Diagnostic>,
    /// From the last check at which it parsed, so that its own names outlast a half-typed line.
    pub compiled: Option<Rc<Compiled>>,
    version: i32,
    /// The version and the findings that the editor has.
    published: Option<(i32, Vec<Diagnostic>)>,
}

impl<'a> Workspace<'a> {
    pub fn new(args: &'a Lsp) -> Self {
        Self {
            args,
            checker: Checker::new(&args.inputs),
            documents: Vec::new(),
            is_stale: false,
            news: Vec::new(),
            told: Vec::new(),
        }
    }

    pub fn document(&self, uri: &Uri) -> Option<&Document> {
        self.documents.iter().find(|document| document.uri == *uri)
    }

    pub fn open(&mut self, params: DidOpenTextDocumentParams) {
        let opened = params.text_document;
        let path = path_of(&opened.uri);
        let source = Source::new(path.to_string_lossy(), &opened.text);
        self.documents.retain(|document| document.uri != opened.uri);
        self.documents.push(Document {
            uri: opened.uri,
            lines: Lines::new(opened.text),
            file: AuthoredFile::new(&path, source, &self.args.inputs),
            findings: Vec::new(),
            compiled: None,
            version: opened.version,
            published: None,
        });
        self.is_stale = true;
    }

    pub fn edit(&mut self, params: DidChangeTextDocumentParams) {
        let uri = &params.text_document.uri;
        let Some(document) = self.documents.iter_mut().find(|it| it.uri == *uri) else { return };
        for change in params.content_changes {
            document.lines = Lines::new(match change.range {
                Some(range) => document.lines.replaced(range, &change.text),
                None => change.text,
            });
        }
        let source = Source::new(document.file.path.to_string_lossy(), document.lines.text());
        document.file = document.file.edited(source, &self.args.inputs);
        document.version = params.text_document.version;
        self.is_stale = true;
    }

    pub fn close(&mut self, params: &DidCloseTextDocumentParams) {
        let uri = &params.text_document.uri;
        self.documents.retain(|document| document.uri != *uri);
        let nothing = PublishDiagnosticsParams::new(uri.clone(), Vec::new(), None);
        self.news.push(Notification::new(PublishDiagnostics::METHOD.into(), nothing));
        self.is_stale = true;
    }

    pub fn note_disk_change(&mut self) {
        self.checker.forget_decks();
        for document in &mut self.documents {
            document.published = None;
        }
        self.is_stale = true;
    }

    /// Brings all findings up to date, and returns what the editor is to be told.
    pub fn check(&mut self) -> Vec<Notification> {
        if std::mem::take(&mut self.is_stale) {
            let mut drafts = Drafts::new();
            for document in &self.documents {
                drafts.insert(&document.file.path, document.lines.text().as_bytes());
            }
            for group in self.groups() {
                self.check_group(&group, &drafts);
            }
            self.news.extend(self.documents.iter_mut().filter_map(Document::publish));
        }
        std::mem::take(&mut self.news)
    }

    /// The positions of the documents that one check serves: all that are in their places in one
    /// game or plane, or any other alone.
    fn groups(&mut self) -> Vec<Vec<usize>> {
        let mut groups = Vec::<Vec<usize>>::new();
        for document in &mut self.documents {
            document.findings.clear();
        }
        for (position, Document { file, .. }) in self.documents.iter().enumerate() {
            let whole = |file| Whole::around(file, &self.args.inputs);
            let shares_whole = |group: &&mut Vec<usize>| {
                let first = &self.documents[group[0]].file;
                whole(first) == whole(file) && first.is_in_place() && file.is_in_place()
            };
            match groups.iter_mut().find(shares_whole) {
                Some(group) => group.push(position),
                None if file.kind.is_some() => groups.push(vec![position]),
                None => {}
            }
        }
        groups
    }

    fn check_group(&mut self, group: &[usize], drafts: &Drafts) {
        let files: Vec<_> = group.iter().map(|&at| &self.documents[at].file).collect();
        let whole = Whole::around(files[0], &self.args.inputs);
        let options = self.args.selection.options(&whole);
        let remark = whole.plane().and_then(crate::input::missing_common);
        let Checked { findings, are_samples, compiled } =
            match self.checker.check(&whole, &files, drafts, &options) {
                Ok(checked) => checked,
                Err(failure) => return self.tell(MessageType::ERROR, &super::reason(&failure)),
            };
        let compiled = compiled.map(Rc::new);
        if compiled.is_none() && findings.iter().any(|it| self.document_of(it).is_none()) {
            self.tell(MessageType::ERROR, &findings[0].to_string());
        }
        let about_cards = are_samples.explanation(&findings);
        for remark in remark.into_iter().chain(about_cards) {
            self.tell(MessageType::INFO, remark);
        }
        for finding in findings {
            if let Some(position) = self.document_of(&finding).filter(|it| group.contains(it)) {
                self.documents[position].findings.push(finding);
            }
        }
        for &position in group {
            let document = &mut self.documents[position];
            let parses = !document.findings.iter().any(|finding| finding.code() == Code::Syntax);
            if (parses && compiled.is_some()) || document.compiled.is_none() {
                document.compiled.clone_from(&compiled);
            }
        }
    }

    fn document_of(&self, finding: &Diagnostic) -> Option<usize> {
        let file = finding.location().file();
        self.documents.iter().position(|document| document.file.source.name() == file)
    }

    fn tell(&mut self, typ: MessageType, text: &str) {
        let message = format!("spoils: {text}");
        if !self.told.contains(&message) {
            self.told.push(message.clone());
            let params = ShowMessageParams { typ, message };
            self.news.push(Notification::new(ShowMessage::METHOD.into(), params));
        }
    }
}

impl Document {
    /// The file, ready for questions about a place in it.
    pub fn open_file(&self) -> Option<OpenFile<'_>> {
        let Compiled { resolver, files, plane, .. } = self.compiled.as_deref()?;
        let file = OpenFile::new(&self.file.source, self.file.kind?, resolver).files(files);
        Some(plane.as_ref().map_or(file, |plane| file.plane(plane)))
    }

    /// Its findings, unless the editor has them already.
    fn publish(&mut self) -> Option<Notification> {
        let now = Some((self.version, self.findings.clone()));
        if self.published == now {
            return None;
        }
        self.published = now;
        let diagnostics = self.findings.iter().map(|it| answers::diagnostic(it, &self.lines));
        let params = PublishDiagnosticsParams::new(
            self.uri.clone(),
            diagnostics.collect(),
            Some(self.version),
        );
        Some(Notification::new(PublishDiagnostics::METHOD.into(), params))
    }
}
