//! What a key means, and an entry's pool and odds, in Markdown.

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, TextDocumentPositionParams};
use spoils::authoring::EntryFacts;
use spoils::{Escaped, Resolver};

use super::workspace::{Document, Workspace};
use crate::args::{AmountsArg, Inputs};
use crate::input::{Circumstances, Compiled};
use crate::output::{counted, number, percent, span, worth};

const DROPS_SHOWN: usize = 8;

pub fn hover(workspace: &Workspace<'_>, asked: &TextDocumentPositionParams) -> Option<Hover> {
    let document = workspace.document(&asked.text_document.uri)?;
    let offset = document.lines.offset(asked.position);
    let meaning = document.open_file()?.meaning_at(offset);
    let mut sections = Vec::from_iter(meaning.map(|(key, doc)| format!("`{key}`: {doc}")));
    sections.extend(entry(document, offset, &workspace.args.inputs));
    if sections.is_empty() {
        return None;
    }
    let value = sections.join("\n\n---\n\n");
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: None })
}

fn entry(document: &Document, offset: usize, inputs: &Inputs) -> Option<String> {
    let Compiled { resolver, relics, is_of_forge, .. } = document.compiled.as_deref()?;
    let circumstances = match Circumstances::new(inputs, resolver, relics) {
        Ok(circumstances) => circumstances,
        Err(failure) => return Some(code(&super::reason(&failure))),
    };
    let facts =
        document.open_file()?.entry_at(offset, &circumstances.player, &circumstances.context())?;
    let mut text = describe(&facts, resolver);
    if circumstances.has_difficulties {
        let amounts = match inputs.amounts {
            AmountsArg::Documented if *is_of_forge => {
                ", with amounts as Forge's wiki documents them"
            }
            AmountsArg::Documented => "",
            AmountsArg::Forge => ", with amounts as Forge's engine pays them",
        };
        text += &format!("\n\nOn {}{amounts}.", code(circumstances.difficulty.name()));
    }
    Some(text)
}

fn describe(facts: &EntryFacts, resolver: &Resolver) -> String {
    let EntryFacts { entry_type, min, max, .. } = facts;
    let amount = span(*min, *max);
    let alone = if facts.is_nested { ", rolled alone" } else { "" };
    let mut paragraphs = vec![format!(
        "**{entry_type}**{alone}: {} for {amount}; mean {}{}",
        percent(facts.chance),
        number(facts.mean),
        worth::clause(facts.worth, resolver)
    )];
    if let Some(why) = &facts.why_empty {
        paragraphs.push(format!("Its pool is empty: {}", code(&why.replace('`', "'"))));
    } else if facts.pool_size > 0 {
        paragraphs.push(format!("A pool of {}:", counted(facts.pool_size, "card")));
    }
    let shown = facts.drops.iter().take(DROPS_SHOWN);
    let mut list: Vec<_> =
        shown.map(|(name, chance)| format!("- {} {}", percent(*chance), code(name))).collect();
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
        let mut names = Vec::from_iter(facts.parts.iter().take(DROPS_SHOWN).map(|name| code(name)));
        names.extend(
            (facts.parts.len() > DROPS_SHOWN)
                .then(|| format!("and {} more", facts.parts.len() - DROPS_SHOWN)),
        );
        paragraphs.push(format!("Its parts are among {}.", names.join(", ")));
    }
    paragraphs.join("\n\n")
}

/// A code span, in which a name cannot become a link or an image.
fn code(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let padding = if longest_run > 0 { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", Escaped(text))
}
