//! What a key means, and an entry's pool and odds.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};
use spoils::authoring::EntryFacts;
use spoils::{Escaped, Resolver};

use super::workspace::Document;
use crate::args::{AmountsArg, Inputs};
use crate::input::{Circumstances, Compiled};
use crate::output::{counted, number, percent, span, worth};

const DROPS_SHOWN: usize = 8;

/// How the editor shows text.
#[derive(Clone, Copy)]
pub enum Markup {
    Markdown,
    Plain,
}

pub fn hover(
    document: &Document,
    position: Position,
    inputs: &Inputs,
    markup: Markup,
) -> Option<Hover> {
    let offset = document.lines.offset(position);
    let meaning = document.open_file()?.meaning_at(offset);
    let mut sections = Vec::from_iter(
        meaning.map(|(key, doc)| format!("{}: {}", markup.code(key), markup.prose(doc))),
    );
    sections.extend(entry(document, offset, inputs, markup));
    if sections.is_empty() {
        return None;
    }
    let contents = HoverContents::Markup(match markup {
        Markup::Markdown => {
            MarkupContent { kind: MarkupKind::Markdown, value: sections.join("\n\n---\n\n") }
        }
        Markup::Plain => {
            MarkupContent { kind: MarkupKind::PlainText, value: sections.join("\n\n") }
        }
    });
    Some(Hover { contents, range: None })
}

fn entry(document: &Document, offset: usize, inputs: &Inputs, markup: Markup) -> Option<String> {
    let Compiled { resolver, relics, is_of_forge, .. } = document.compiled.as_deref()?;
    let circumstances = match Circumstances::new(inputs, resolver, relics) {
        Ok(circumstances) => circumstances,
        Err(failure) => return Some(markup.code(&super::reason(&failure))),
    };
    let facts =
        document.open_file()?.entry_at(offset, &circumstances.player, &circumstances.context())?;
    let mut text = describe(&facts, resolver, markup);
    if circumstances.has_difficulties {
        let amounts = match inputs.amounts {
            AmountsArg::Documented if *is_of_forge => {
                ", with amounts as Forge's wiki documents them"
            }
            AmountsArg::Documented => "",
            AmountsArg::Forge => ", with amounts as Forge's engine pays them",
        };
        text += &format!("\n\nOn {}{amounts}.", markup.code(circumstances.difficulty.name()));
    }
    Some(text)
}

fn describe(facts: &EntryFacts, resolver: &Resolver, markup: Markup) -> String {
    let EntryFacts { entry_type, min, max, .. } = facts;
    let amount = span(*min, *max);
    let alone = if facts.is_nested { ", rolled alone" } else { "" };
    let mut paragraphs = vec![format!(
        "{}{alone}: {} for {amount}; mean {}{}",
        markup.strong(entry_type),
        percent(facts.chance),
        number(facts.mean),
        worth::clause(facts.worth, resolver)
    )];
    if let Some(why) = &facts.why_empty {
        paragraphs.push(format!("Its pool is empty: {}", markup.code(&why.replace('`', "'"))));
    } else if facts.pool_size > 0 {
        paragraphs.push(format!("A pool of {}:", counted(facts.pool_size, "card")));
    }
    let shown = facts.drops.iter().take(DROPS_SHOWN);
    let mut list: Vec<_> = shown
        .map(|(name, chance)| format!("- {} {}", percent(*chance), markup.code(name)))
        .collect();
    if facts.drops.len() > DROPS_SHOWN {
        list.push(format!("- and {} more", facts.drops.len() - DROPS_SHOWN));
    }
    if !list.is_empty() {
        paragraphs.push(list.join("\n"));
    }
    if facts.mean_items.value() > facts.mean.value() * (1.0 + 1e-9) {
        paragraphs.push(format!("That is {} items on average.", number(facts.mean_items)));
    }
    if !facts.parts.is_empty() {
        let mut names =
            Vec::from_iter(facts.parts.iter().take(DROPS_SHOWN).map(|name| markup.code(name)));
        names.extend(
            (facts.parts.len() > DROPS_SHOWN)
                .then(|| format!("and {} more", facts.parts.len() - DROPS_SHOWN)),
        );
        paragraphs.push(format!("Its parts are among {}.", names.join(", ")));
    }
    paragraphs.join("\n\n")
}

impl Markup {
    /// Returns a user's text so that it cannot become a link or an image.
    fn code(self, text: &str) -> String {
        let Self::Markdown = self else { return Escaped(text).to_string() };
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run + 1);
        let padding = if longest_run > 0 { " " } else { "" };
        format!("{fence}{padding}{}{padding}{fence}", Escaped(text))
    }

    fn strong(self, word: &str) -> String {
        match self {
            Self::Markdown => format!("**{word}**"),
            Self::Plain => word.to_owned(),
        }
    }

    /// Returns a sentence of the manual's, whose only markup is code spans.
    fn prose(self, text: &str) -> String {
        match self {
            Self::Markdown => text.to_owned(),
            Self::Plain => text.replace('`', ""),
        }
    }
}
