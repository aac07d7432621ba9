//! Text with its escapes resolved, and the way back to its place in the file.

use std::ops::Range;

/// A parser gives the same text, but not where each part of it stood, and a fault in the JSON of a
/// map's property must point into the map. So the text is unescaped again here, with an anchor after
/// each stretch whose length that changes, such as `&quot;`.
pub(crate) struct Unescaped {
    pub(crate) text: String,
    /// Offsets in the text and in the file, from which on the two run alike.
    anchors: Vec<(usize, usize)>,
}

impl Unescaped {
    /// A part of a file that has no escapes.
    pub(super) fn verbatim(file: &str, range: Range<usize>) -> Self {
        Self { anchors: vec![(0, range.start)], text: file[range].to_owned() }
    }

    /// JSON, with the escapes of its strings resolved. One that JSON lacks stays as it is.
    pub(super) fn json(json: &str) -> Self {
        let mut read = Self::verbatim(json, 0..0);
        let mut rest = json;
        while let Some(backslash) = rest.find('\\') {
            read.text += &rest[..backslash];
            rest = &rest[backslash..];
            // The lengths of `\n`, of `\u00e9`, and of a surrogate pair.
            let resolved = [2, 6, 12].into_iter().find_map(|len| {
                let escape = rest.get(..len)?;
                Some((len, serde_json::from_str::<char>(&format!("\"{escape}\"")).ok()?))
            });
            let (len, stands_for) = resolved.unwrap_or((1, '\\'));
            read.text.push(stands_for);
            rest = &rest[len..];
            read.anchors.push((read.text.len(), json.len() - rest.len()));
        }
        read.text += rest;
        read
    }

    /// The text of an attribute or element. `range` is of well-formed XML with no elements in it.
    pub(crate) fn xml(file: &str, range: Range<usize>) -> Self {
        let mut read = Self { text: String::new(), anchors: vec![(0, range.start)] };
        let mut rest = &file[range.clone()];
        let mut is_verbatim = false;
        while let Some(next) = rest.chars().next() {
            let through = |end: &str| rest.find(end).map_or(rest.len(), |at| at + end.len());
            let (len, stands_for) = match next {
                '\r' if rest.starts_with("\r\n") => (2, Some('\n')),
                ']' if is_verbatim && rest.starts_with("]]>") => {
                    is_verbatim = false;
                    (3, None)
                }
                '<' if !is_verbatim && rest.starts_with("<![CDATA[") => {
                    is_verbatim = true;
                    (9, None)
                }
                '<' if !is_verbatim => {
                    (through(if rest.starts_with("<?") { "?>" } else { "-->" }), None)
                }
                '&' if !is_verbatim => (through(";"), entity(&rest[..through(";")])),
                _ => (next.len_utf8(), Some(next)),
            };
            read.text.extend(stands_for);
            rest = &rest[len..];
            if stands_for.map(char::len_utf8) != Some(len) {
                read.anchors.push((read.text.len(), range.end - rest.len()));
            }
        }
        read
    }

    /// Where the byte at `offset` of the text stands in the file.
    pub(crate) fn in_file(&self, offset: usize) -> usize {
        let passed = self.anchors.partition_point(|&(in_text, _)| in_text <= offset);
        let (in_text, in_file) = self.anchors[passed - 1];
        in_file + (offset - in_text)
    }
}

fn entity(written: &str) -> Option<char> {
    match written.strip_prefix('&')?.strip_suffix(';')? {
        "quot" => Some('"'),
        "apos" => Some('\''),
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        number => char::from_u32(match number.strip_prefix("#x") {
            Some(digits) => u32::from_str_radix(digits, 16).ok()?,
            None => number.strip_prefix('#')?.parse().ok()?,
        }),
    }
}
