//! Every finding about a reward file or a plane, in one run.
//!
//! Reading and compiling find most faults. What is added here takes a whole place to see: a
//! `deckCard` that none of the enemy's decks can satisfy, a place where no entry can ever pay, and
//! what the variables can come to.

mod makeups;
mod reach;

use reach::{Coverage, can_pay, check_reach};

use super::Pool;
use super::odds::widest_deck;
use crate::diagnostic::{Code, Diagnostic, Log, Source};
use crate::filter::Conditions;
use crate::resolve::compile::Standing;
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::places::DeckCertainty;
use crate::resolve::{
    Context, Places, PlayerTable, PreparedDeck, Resolver, RewardSource, SourceKind,
};
use crate::spec::{Origin, RewardSpec, read_entry, read_file};
use crate::text::join_words;

/// Which findings [`check_file`] and [`check_plane`] report. By default, all but those about Forge.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct CheckOptions {
    /// Forge's lints, if findings about Forge are wanted.
    pub(crate) forge_lints: Option<Lints>,
    allowed: Vec<Code>,
}

/// A further pass over some entries as they were written, and over the files of their resolver.
type Lints = fn(&Resolver, &mut dyn Iterator<Item = RewardSpec>, &mut Log);

impl CheckOptions {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out the findings with these codes.
    pub fn allow(mut self, codes: impl IntoIterator<Item = Code>) -> Self {
        self.allowed.extend(codes);
        self
    }

    /// Selects the findings that are to be reported, each once, in the order of their places.
    pub fn select(&self, findings: impl IntoIterator<Item = Diagnostic>) -> Vec<Diagnostic> {
        let is_wanted = |code: Code| {
            !self.allowed.contains(&code) && (self.forge_lints.is_some() || !code.is_about_forge())
        };
        let mut wanted = Log::default();
        wanted.extend(findings.into_iter().filter(|finding| is_wanted(finding.code())));
        let mut findings = wanted.distinct();
        findings.sort_by(|a, b| a.location().order().cmp(&b.location().order()));
        findings
    }
}

/// The entries of a reward file as far as they can be read, to learn which decks
/// [`check_file`] will need. One with errors is a blank that fails to compile.
pub fn readable_entries(source: impl Into<Source>) -> Vec<RewardSpec> {
    read_file(&source.into(), &mut Log::default())
}

/// Reads and compiles a reward file, and returns all that is wrong with it or with the resolver's
/// config and shared tables. `deckCard` entries are tried against the context's enemy deck.
///
/// ```
/// use spoils::analysis::{CheckOptions, check_file};
/// use spoils::{Code, Context, MemoryDatabase, Resolver};
///
/// let file = r#"[{"type": "gold", "cuont": 5}, {"type": "card", "cardName": "Nobody"}]"#;
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let findings = check_file(file, &resolver, &Context::new(), &CheckOptions::new());
/// let codes: Vec<_> = findings.iter().map(|finding| finding.code()).collect();
/// assert_eq!(codes, [Code::UnknownKey, Code::EmptyPool, Code::UnknownCard]);
/// ```
pub fn check_file(
    source: impl Into<Source>,
    resolver: &Resolver,
    context: &Context<'_>,
    options: &CheckOptions,
) -> Vec<Diagnostic> {
    let mut log = Log::default();
    log.extend(resolver.warnings().iter().cloned());
    let entries = read_file(&source.into(), &mut log);
    let table = resolver.compile_leniently(&entries, &mut log);
    // The file need not use them all, and a fault in any would show only later.
    let shared = shared_tables(resolver, &mut log);
    if let Some(lint) = options.forge_lints {
        lint(resolver, &mut entries.into_iter(), &mut log);
    }
    // Formulas with errors were left out, and what they read with them.
    if log.error_count() == 0 || resolver.variables().next().is_none() {
        let tables: Vec<_> = shared.iter().chain([&table]).collect();
        check_reach(&tables, resolver, Coverage::OneFile, &mut log);
    }
    match context.enemy_deck {
        Some(deck) => {
            log.extend(deck.warnings().iter().cloned());
            check_deck_pools(&table, std::slice::from_ref(deck), &mut log);
        }
        // The file may well be an enemy's.
        None => for_each_deck_card(&table, |entry| {
            let note = Diagnostic::note(
                Code::NoDeck,
                "this entry pays only where there is an enemy's deck",
            );
            log.push(note.at(entry.site.location()));
        }),
    }
    options.select(log.into_vec())
}

/// All that is wrong with a plane, or with another game's places: what loading found, and which
/// places cannot pay.
pub fn check_plane(places: &Places, options: &CheckOptions) -> Vec<Diagnostic> {
    let mut log = Log::default();
    let resolver = places.resolver();
    log.extend(places.findings().cloned());
    if let Some(lint) = options.forge_lints {
        let written = places.written.iter().filter_map(Origin::json);
        lint(resolver, &mut written.map(read_entry), &mut log);
    }
    for source in places.sources() {
        match (source.deck_certainty(), source.decks()) {
            (DeckCertainty::Listed, []) => check_no_deck(source, &mut log),
            (DeckCertainty::Listed, decks) => check_deck_pools(source.table(), decks, &mut log),
            (DeckCertainty::Sampled, _) if source.table().needs_enemy_deck() => {
                let widest = widest_deck(source.deck_plans(), resolver);
                check_deck_pools(source.table(), widest.as_slice(), &mut log);
            }
            (DeckCertainty::Sampled | DeckCertainty::Unknown, _) => {}
        }
        let table = source.table();
        let has_deck =
            !source.decks().is_empty() || source.deck_certainty() == DeckCertainty::Unknown;
        if needs_to_pay(source) && !can_pay(table, has_deck) {
            let message = format!("no entry of this {} can pay anything", source.kind());
            log.push(Diagnostic::warning(Code::NeverPays, message).at(source.location().clone()));
        }
    }
    let has_broken_formula =
        |it: &Diagnostic| matches!(it.code(), Code::Formula | Code::UnknownVariable);
    if !places.findings().any(has_broken_formula) {
        // Loading has reported their faults.
        let shared = shared_tables(resolver, &mut Log::default());
        let tables: Vec<_> =
            places.sources().iter().map(RewardSource::table).chain(&shared).collect();
        check_reach(&tables, resolver, Coverage::WholeGame, &mut log);
    }
    options.select(log.into_vec().into_iter().map(|finding| places.owners.label(finding)))
}

/// Whether it is a finding that the place cannot pay. A game may keep a table of nothing but `nothing`
/// for others to name, and a broken one has its errors.
fn needs_to_pay(source: &RewardSource) -> bool {
    let mut has_grant = false;
    visit_all(&source.table().entries, |entry| {
        has_grant |= !matches!(
            entry.payout,
            Payout::Nothing | Payout::OneOf(_) | Payout::FirstOf(_) | Payout::Group(_)
        );
    });
    let is_broken = source.table().warnings().iter().any(Diagnostic::is_error);
    !source.table().is_empty() && (source.kind() != SourceKind::Table || (has_grant && !is_broken))
}

fn shared_tables(resolver: &Resolver, log: &mut Log) -> Vec<PlayerTable> {
    let compile = |(_, entries): &(String, Vec<RewardSpec>)| {
        resolver.compile_standing(entries, Standing::PerhapsParts, log)
    };
    resolver.0.tables.values().map(compile).collect()
}

fn for_each_deck_card(table: &PlayerTable, mut visit: impl FnMut(&Entry)) {
    visit_all(&table.entries, |entry| {
        if entry.draws_from_deck() {
            visit(entry);
        }
    });
}

fn check_no_deck(source: &RewardSource, log: &mut Log) {
    let why = match source.kind() {
        SourceKind::Enemy => "the enemy has no deck that can be read",
        _ => "only an enemy has a deck",
    };
    for_each_deck_card(source.table(), |entry| {
        let finding =
            Diagnostic::warning(Code::NoDeck, format!("this `deckCard` can never pay: {why}"));
        log.push(finding.at(entry.site.location()));
    });
}

fn check_deck_pools(table: &PlayerTable, decks: &[PreparedDeck], log: &mut Log) {
    for_each_deck_card(table, |entry| {
        let against = |deck| Pool::new(table, entry, Context::new().enemy_deck(deck), None);
        if decks.iter().any(|deck| !against(deck).cards().is_empty()) {
            return;
        }
        let funnels = decks.iter().filter_map(|deck| against(deck).funnel());
        let remedies = funnels.flat_map(|funnel| funnel.remedies);
        let fields: Conditions = remedies.map(|(field, _)| field).collect();
        let mut message =
            "this `deckCard` can never pay: no card of the enemy's decks passes".to_owned();
        if fields != Conditions::NONE {
            let fields = join_words(fields.iter().map(|field| format!("without `{field}`")), "or");
            message += &format!("; some would {fields}");
        }
        log.push(Diagnostic::warning(Code::EmptyDeckPool, message).at(entry.site.location()));
    });
}
