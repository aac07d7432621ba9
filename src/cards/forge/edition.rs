//! One edition file: `[sections]` of metadata, printings, print sheets and booster slots.

use crate::cards::{CardSet, Rarity};
use crate::diagnostic::{Code, Diagnostic, Severity, Source};

const PRINTING_SECTIONS: [&str; 21] = [
    "cards",
    "alternate art",
    "borderless",
    "box topper",
    "bundle",
    "buy a box",
    "conjured",
    "dungeons",
    "etched",
    "eternal",
    "extended art",
    "full art",
    "jumpstart",
    "precon product",
    "prerelease promo",
    "promo",
    "rebalanced",
    "retro frame",
    "scheme",
    "showcase",
    "special slot",
];

pub(super) struct Edition<'a> {
    pub(super) source: &'a Source,
    /// Without its booster, which needs the cards and the other editions.
    pub(super) set: CardSet,
    pub(super) sections: Vec<Section<'a>>,
}

pub(super) struct Section<'a> {
    pub(super) name: &'a str,
    pub(super) lines: Vec<&'a str>,
}

/// A line of the form `[number] rarity name [@artist] [$variant]`.
pub(super) struct PrintingLine<'a> {
    pub(super) number: &'a str,
    pub(super) rarity: Rarity,
    pub(super) name: &'a str,
    tail: &'a str,
}

impl<'a> Edition<'a> {
    /// The editions in the order of their codes. Two with one code become one.
    pub(super) fn parse_all(sources: &'a [Source], warnings: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut editions: Vec<_> =
            sources.iter().filter_map(|source| Self::parse(source, warnings)).collect();
        editions.sort_by_cached_key(|edition| edition.set.code.to_uppercase());
        editions.dedup_by(|later, first| {
            let is_repeat = later.set.code.to_uppercase() == first.set.code.to_uppercase();
            if is_repeat {
                let code = later.metadata("Code").unwrap_or_default();
                let message =
                    format!("another edition has the code `{code}`, and gains these cards");
                let place = later.source.locate(code);
                warnings.push(Diagnostic::warning(Code::DuplicateName, message).at(place));
                first.sections.extend(later.sections.drain(..).filter(|part| !part.is("metadata")));
            }
            is_repeat
        });
        editions
    }

    fn parse(source: &'a Source, warnings: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut edition = Self { source, set: CardSet::default(), sections: sections(source) };
        let Some(code) = edition.metadata("Code") else {
            let message = "the edition is skipped: it has no `Code=` line under `[metadata]`";
            let start = source.locate(&source.text()[..0]);
            warnings.push(Diagnostic::warning(Code::CardData, message).at(start));
            return None;
        };
        let mut set = CardSet::new(code).name(edition.metadata("Name").unwrap_or_default());
        if let Some(date) = edition.metadata("Date") {
            let located = |fault: Diagnostic| {
                warnings.push(fault.with_severity(Severity::Warning).at(source.locate(date)));
            };
            set.date = date.parse().map_err(located).ok();
        }
        for alias in ["Code2", "Alias"].into_iter().filter_map(|key| edition.metadata(key)) {
            if !set.aliases.iter().chain([&set.code]).any(|code| code.eq_ignore_ascii_case(alias)) {
                set.aliases.push(alias.to_owned());
            }
        }
        edition.set = set;
        Some(edition)
    }

    pub(super) fn metadata(&self, key: &str) -> Option<&'a str> {
        self.sections_named("metadata").flat_map(|section| section.values(key)).last()
    }

    pub(super) fn sections_named(&self, name: &str) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().filter(move |section| section.is(name))
    }
}

impl<'a> Section<'a> {
    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn holds_printings(&self) -> bool {
        PRINTING_SECTIONS.iter().any(|name| self.is(name))
    }

    /// The values of its `key=value` lines that have this key and are not empty.
    pub(super) fn values(&self, key: &str) -> impl Iterator<Item = &'a str> {
        let pairs = self.lines.iter().filter_map(|line| line.split_once('='));
        pairs
            .filter(move |(found, _)| found.trim_end().eq_ignore_ascii_case(key))
            .map(|(_, value)| value.trim_start())
            .filter(|value| !value.is_empty())
    }
}

impl<'a> PrintingLine<'a> {
    /// `None` for a line of a print sheet (`4 Plains|BLB|1`), which some sections mix in.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let end = line.bytes().position(|byte| matches!(byte, b'@' | b'$' | b'|'));
        let (head, tail) = line.split_at(end.unwrap_or(line.len()));
        if tail.starts_with('|') {
            return None;
        }
        let head = head.trim_end();
        let (first, after_first) = first_word(head);
        let (second, after_second) = first_word(after_first);
        let (number, rarity, name) = match (Rarity::from_letter(first), Rarity::from_letter(second))
        {
            (_, Some(rarity)) if !after_second.is_empty() => (first, rarity, after_second),
            (Some(rarity), _) => ("", rarity, after_first),
            _ if first.contains(|c: char| c.is_ascii_digit()) => {
                (first, Rarity::Unrated, after_first)
            }
            _ => ("", Rarity::Unrated, head),
        };
        Some(Self { number, rarity, name, tail })
    }

    /// The name printed on this copy, from a tail such as `${"flavorName": "..."}`.
    pub(super) fn flavor_name(&self) -> Option<String> {
        let json = self.tail.split_once('$')?.1;
        let tail: serde_json::Value = serde_json::from_str(json).ok()?;
        Some(tail.get("flavorName")?.as_str()?.to_owned())
    }
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    (word, rest.trim_start())
}

fn sections(source: &Source) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    let lines = source.text().lines().map(str::trim);
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with(['#', ';'])) {
        if let Some(name) = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            sections.push(Section { name: name.trim(), lines: Vec::new() });
        } else if let Some(section) = sections.last_mut() {
            section.lines.push(line);
        }
    }
    sections
}
