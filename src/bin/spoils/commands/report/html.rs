//! Putting the page together.

use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use sha2::{Digest, Sha256};

const SKELETON: &str = include_str!("page/page.html");
const STYLE: &str = concat!(
    include_str!("page/frame.css"),
    include_str!("page/panes.css"),
    include_str!("page/parts.css"),
    include_str!("page/charts.css"),
    include_str!("page/tables.css"),
    include_str!("page/tree.css"),
    include_str!("page/findings.css"),
);
/// The files form one script, in which each may use those before it.
const SCRIPT: &str = concat!(
    include_str!("page/data.js"),
    include_str!("page/format.js"),
    include_str!("page/address.js"),
    include_str!("page/place.js"),
    include_str!("page/dom.js"),
    include_str!("page/spelling.js"),
    include_str!("page/browser.js"),
    include_str!("page/charts.js"),
    include_str!("page/wait.js"),
    include_str!("page/findings.js"),
    include_str!("page/dead.js"),
    include_str!("page/words.js"),
    include_str!("page/tree.js"),
    include_str!("page/routes.js"),
    include_str!("page/source.js"),
    include_str!("page/sources.js"),
    include_str!("page/drops.js"),
    include_str!("page/main.js"),
);

/// The page, whose policy lets its own style and script apply and allows nothing else.
pub fn page(data: &impl Serialize) -> io::Result<Vec<u8>> {
    // A browser hashes the text after it has changed the line ends of a Windows checkout.
    let [skeleton, style, script] =
        [SKELETON, STYLE, SCRIPT].map(|text| text.replace("\r\n", "\n"));
    let policy = format!(
        "default-src 'none'; style-src '{}'; script-src '{}'; img-src data:; base-uri 'none'; \
         form-action 'none'; require-trusted-types-for 'script'",
        hash(&style),
        hash(&script)
    );
    let frame = skeleton
        .replace("{{policy}}", &policy)
        .replace("{{style}}", &style)
        .replace("{{script}}", &script);
    // The data goes in last, so that no name in it is taken for a slot.
    let (head, tail) = frame.split_once("{{data}}").expect("the skeleton has a slot for the data");
    let mut page = head.as_bytes().to_vec();
    serde_json::to_writer(WithoutTags(&mut page), data)?;
    page.extend(tail.as_bytes());
    Ok(page)
}

/// Writes JSON with each `<` escaped, so that nothing in it can end its element or open a comment.
struct WithoutTags<'a>(&'a mut Vec<u8>);

impl io::Write for WithoutTags<'_> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        for &byte in json {
            match byte {
                b'<' => self.0.extend(b"\\u003c"),
                _ => self.0.push(byte),
            }
        }
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn hash(text: &str) -> String {
    format!("sha256-{}", BASE64_STANDARD.encode(Sha256::digest(text)))
}
