//! Reading messages. `lsp-server`'s own reader never finds the next one after a broken header, and
//! sets aside as much memory as any header asks for.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};

use lsp_server::{ErrorCode, Message};
use serde_json::json;

/// Room for the largest file that is read, with its escapes.
const MESSAGE_BYTES: u64 = 256 << 20;

/// A message, or why something that came is none.
pub type Incoming = Result<Message, String>;

/// All that comes on standard input, until that ends.
pub fn listen() -> Receiver<Incoming> {
    let (sender, inbox) = mpsc::channel();
    std::thread::spawn(move || {
        let input = &mut io::stdin().lock();
        while let Ok(Some(incoming)) = read(input)
            && sender.send(incoming).is_ok()
        {}
    });
    inbox
}

fn read(input: &mut impl BufRead) -> io::Result<Option<Incoming>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        if input.take(MESSAGE_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        // What is left of a broken message stands before the next one's header, on the same line.
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&length| length <= MESSAGE_BYTES);
        } else if line.trim().is_empty() {
            break;
        }
    }
    let Some(length) = length else {
        return Ok(Some(Err("a message needs a `Content-Length` of at most 256 MiB".into())));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    Ok(Some(serde_json::from_slice(&body).map_err(|error| error.to_string())))
}

/// The answer to a broken message, which has no id for a `Response` to carry.
pub fn refuse(out: &mut dyn Write, why: &str) -> io::Result<()> {
    let error = json!({ "code": ErrorCode::ParseError as i32, "message": why });
    let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    out.flush()
}
