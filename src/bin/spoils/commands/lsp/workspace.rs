//! The files that the editor has open, and their findings.

use std::path::PathBuf;
use std::rc::Rc;

use lsp_server::Notification;
use lsp_types::notification::{Notification as _, PublishDiagnostics, ShowMessage};
use lsp_types::{MessageType, ShowMessageParams};
use serde_json::json;
use spoils::authoring::OpenFile;
use spoils::formats::forge::Drafts;
use spoils::{Code, Diagnostic, Source};

use super::answers;
use super::messages::{About, Edited, Edits, Named, Opened};
use super::positions::{Lines, path_of, real_path_of};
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
    /// The editor's own spelling.
    pub uri: String,
    /// The file's path with no links in it. A file that is open under two names has a document for each.
    real_path: PathBuf,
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

    pub fn document(&self, uri: &str) -> Option<&Document> {
        Some(&self.documents[self.position_of(uri)?])
    }

    /// Finds the document of this spelling, or else one of the same file.
    fn position_of(&self, uri: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.uri == uri).or_else(|| {
            let real_path = real_path_of(uri);
            self.documents.iter().position(|document| document.real_path == real_path)
        })
    }

    pub fn open(&mut self, opened: Opened) {
        let path = path_of(&opened.uri);
        let source = Source::new(path.to_string_lossy(), &opened.text);
        self.documents.retain(|document| document.uri != opened.uri);
        self.documents.push(Document {
            real_path: real_path_of(&opened.uri),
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

    pub fn edit(&mut self, About { text_document: edited, rest: edits }: About<Edits, Edited>) {
        let Some(position) = self.position_of(&edited.uri) else { return };
        let document = &mut self.documents[position];
        for change in edits.content_changes {
            document.lines = Lines::new(match change.range {
                Some(range) => document.lines.replaced(range, &change.text),
                None => change.text,
            });
        }
        let source = Source::new(document.file.path.to_string_lossy(), document.lines.text());
        document.file = document.file.edited(source, &self.args.inputs);
        document.version = edited.version;
        self.is_stale = true;
    }

    pub fn close(&mut self, uri: &str) {
        let Some(position) = self.position_of(uri) else { return };
        let nothing = json!({ "uri": self.documents.remove(position).uri, "diagnostics": [] });
        self.news.push(Notification::new(PublishDiagnostics::METHOD.into(), nothing));
        self.is_stale = true;
    }

    pub fn note_disk_changes(&mut self, files: &[Named]) {
        files.iter().for_each(|file| self.checker.forget(&real_path_of(&file.uri)));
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
                self.check_group(&group, drafts.clone());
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
        for (position, Document { file, real_path, .. }) in self.documents.iter().enumerate() {
            let whole = |file| Whole::around(file, &self.args.inputs);
            let shares_whole = |group: &&mut Vec<usize>| {
                let first = &self.documents[group[0]].file;
                let has_same_file =
                    group.iter().any(|&other| self.documents[other].real_path == *real_path);
                whole(first) == whole(file)
                    && first.is_in_place()
                    && file.is_in_place()
                    && !has_same_file
            };
            match groups.iter_mut().find(shares_whole) {
                Some(group) => group.push(position),
                None if file.kind.is_some() => groups.push(vec![position]),
                None => {}
            }
        }
        groups
    }

    fn check_group(&mut self, group: &[usize], mut drafts: Drafts) {
        // Of a file that is open twice, the text that counts is the one in this group.
        for Document { file, lines, .. } in group.iter().map(|&at| &self.documents[at]) {
            drafts.insert(&file.path, lines.text().as_bytes());
        }
        let files: Vec<_> = group.iter().map(|&at| &self.documents[at].file).collect();
        let whole = Whole::around(files[0], &self.args.inputs);
        let options = self.args.selection.options(&whole);
        let remark = whole.plane().and_then(crate::input::missing_common);
        let Checked { findings, are_samples, compiled } =
            match self.checker.check(&whole, &files, &drafts, &options) {
                Ok(checked) => checked,
                Err(failure) => return self.tell(MessageType::ERROR, &super::reason(&failure)),
            };
        let compiled = compiled.map(Rc::new);
        if compiled.is_none()
            && findings.iter().any(|it| self.document_of(it, 0..self.documents.len()).is_none())
        {
            self.tell(MessageType::ERROR, &findings[0].to_string());
        }
        let about_cards = are_samples.explanation(&findings);
        for remark in remark.into_iter().chain(about_cards) {
            self.tell(MessageType::INFO, remark);
        }
        for finding in findings {
            if let Some(position) = self.document_of(&finding, group.iter().copied()) {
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

    fn document_of(
        &self,
        finding: &Diagnostic,
        mut among: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        among.find(|&position| {
            self.documents[position].file.source.name() == finding.location().file()
        })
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
        let params = json!({ "uri": self.uri, "diagnostics": Vec::from_iter(diagnostics), "version": self.version });
        Some(Notification::new(PublishDiagnostics::METHOD.into(), params))
    }
}
