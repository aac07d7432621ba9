//! An editor's side of the protocol, which shares no code with the server.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

/// Marks the cursor in a text.
const CURSOR: char = '‸';

pub struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
    /// Counts requests and versions alike.
    serial: u64,
    texts: HashMap<String, String>,
    pub findings: HashMap<String, Vec<Value>>,
    /// The file that was last typed in, and the cursor there.
    uri: String,
    cursor: Value,
    /// What the user was shown outside any file.
    pub shown: Vec<String>,
    /// The errors that answered no request.
    pub refusals: Vec<Value>,
    /// What the server has asked to be told of.
    pub registrations: Vec<Value>,
}

pub fn uri(path: &str) -> String {
    let escape = |byte: u8| match byte {
        b'\\' => "/".to_owned(),
        b'/' | b':' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("file:///{}", String::from_iter(path.trim_start_matches('/').bytes().map(escape)))
}

/// The bytes of `text` that a range of the protocol stands for.
pub fn span(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, units] = ["line", "character"].map(|key| position[key].as_u64().unwrap());
        let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
        let before: Vec<_> = text[start..].encode_utf16().take(units as usize).collect();
        start + String::from_utf16(&before).expect("no character is split").len()
    };
    offset(&range["start"])..offset(&range["end"])
}

impl Editor {
    pub fn start(options: &[&str]) -> Self {
        let mut editor = Self::launch(options);
        editor.initialize(json!({}));
        editor
    }

    pub fn initialize(&mut self, capabilities: Value) {
        let introduction = self.request("initialize", json!({"capabilities": capabilities}));
        assert_eq!(introduction["result"]["serverInfo"]["name"], "spoils");
        self.notify("initialized", json!({}));
    }

    /// Starts the server, and says nothing to it yet.
    pub fn launch(options: &[&str]) -> Self {
        let mut command = crate::command(&[&["lsp"], options].concat());
        let mut server = command.stderr(Stdio::null()).spawn().unwrap();
        Self {
            output: BufReader::new(server.stdout.take().unwrap()),
            server,
            serial: 0,
            texts: HashMap::new(),
            findings: HashMap::new(),
            uri: String::new(),
            cursor: Value::Null,
            shown: Vec::new(),
            refusals: Vec::new(),
            registrations: Vec::new(),
        }
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.send_bytes(&[header.as_bytes(), body].concat());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.send(message.to_string().as_bytes());
    }

    /// The whole response. What comes before it is taken note of.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.serial += 1;
        let message =
            json!({"jsonrpc": "2.0", "id": self.serial, "method": method, "params": params});
        self.send(message.to_string().as_bytes());
        loop {
            let message = self.receive();
            let text = |key: &str| message["params"][key].as_str().unwrap().to_owned();
            match message["method"].as_str() {
                Some("textDocument/publishDiagnostics") => {
                    let findings = message["params"]["diagnostics"].as_array().unwrap();
                    self.findings.insert(text("uri"), findings.clone());
                }
                Some("window/showMessage") => self.shown.push(text("message")),
                Some("client/registerCapability") => {
                    self.registrations.push(message["params"]["registrations"][0].clone())
                }
                Some(other) => panic!("the server sent `{other}`"),
                None if message["id"] == self.serial => return message,
                None => self.refusals.push(message["error"].clone()),
            }
        }
    }

    fn receive(&mut self) -> Value {
        let mut header = String::new();
        while !header.ends_with("\r\n\r\n") {
            assert_ne!(self.output.read_line(&mut header).unwrap(), 0, "the server has ended");
        }
        let length = header.strip_prefix("Content-Length: ").unwrap().trim().parse().unwrap();
        let mut body = vec![0; length];
        self.output.read_exact(&mut body).unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    /// Opens a file or changes it, and puts the cursor at its `‸`.
    pub fn write(&mut self, path: &str, marked: &str) -> &mut Self {
        let before = marked.split(CURSOR).next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.cursor = json!({"line": before.matches('\n').count(), "character": column});
        self.uri = uri(path);
        self.set_text(&marked.replace(CURSOR, ""));
        self
    }

    fn set_text(&mut self, text: &str) {
        self.serial += 1;
        let mut file = json!({"uri": self.uri, "version": self.serial});
        if self.texts.insert(self.uri.clone(), text.to_owned()).is_some() {
            let params = json!({"textDocument": file, "contentChanges": [{"text": text}]});
            return self.notify("textDocument/didChange", params);
        }
        file["languageId"] = "json".into();
        file["text"] = text.into();
        self.notify("textDocument/didOpen", json!({"textDocument": file}));
    }

    pub fn close(&mut self, path: &str) {
        self.texts.remove(&uri(path));
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": uri(path)}}));
    }

    /// Each finding of a file, as its code and the text that it underlines.
    pub fn findings(&mut self, path: &str) -> Vec<String> {
        // The server answers in order, so all its findings come before this answer.
        self.request("$/nothing", json!({}));
        let text = self.texts.get(&uri(path)).map_or("", String::as_str);
        let describe = |finding: &Value| {
            let underlined = &text[span(text, &finding["range"])];
            format!("{} {underlined}", finding["code"].as_str().unwrap())
        };
        self.findings.get(&uri(path)).into_iter().flatten().map(describe).collect()
    }

    /// The result of a request about the cursor.
    pub fn ask(&mut self, method: &str) -> Value {
        let params = json!({
            "textDocument": {"uri": self.uri},
            "position": self.cursor,
            "range": {"start": self.cursor, "end": self.cursor},
            "context": {"diagnostics": [], "triggerKind": 1},
        });
        let response = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(response["error"], Value::Null);
        response["result"].clone()
    }

    pub fn hover(&mut self) -> String {
        self.ask("hover")["contents"]["value"].as_str().unwrap_or_default().to_owned()
    }

    pub fn completions(&mut self) -> Vec<String> {
        let list = self.ask("completion");
        let items = list["items"].as_array().into_iter().flatten();
        items.map(|item| item["label"].as_str().unwrap().to_owned()).collect()
    }

    /// Takes the first completion, and returns the new text.
    pub fn complete(&mut self) -> String {
        let edit = self.ask("completion")["items"][0]["textEdit"].clone();
        self.apply(&[edit])
    }

    /// Takes an action at the cursor, and returns the new text.
    pub fn act(&mut self, title: &str) -> String {
        let actions = self.ask("codeAction");
        let action = actions.as_array().unwrap().iter().find(|action| action["title"] == title);
        let edits = &action.unwrap_or_else(|| panic!("{actions}"))["edit"]["changes"][&self.uri];
        self.apply(edits.as_array().unwrap())
    }

    fn apply(&mut self, edits: &[Value]) -> String {
        let mut text = self.texts[&self.uri].clone();
        let mut edits = Vec::from_iter(edits.iter().map(|it| (span(&text, &it["range"]), it)));
        edits.sort_by_key(|(span, _)| span.start);
        for (span, edit) in edits.into_iter().rev() {
            text.replace_range(span, edit["newText"].as_str().unwrap());
        }
        self.set_text(&text);
        text
    }

    /// Closes the server's input, and returns its exit status.
    pub fn quit(mut self) -> Option<i32> {
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
