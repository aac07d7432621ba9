use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::limits;

/// A list of cards by name: an enemy's deck, a `sourceDeck`, or what a pack holds.
///
/// ```
/// use spoils::Deck;
///
/// let written = Deck::from_dck("[metadata]\nName=Drakes\n[Main]\n4 Ember Drake|OLD\n20 Mountain")?;
/// assert_eq!(written, Deck::new("Drakes").card(4, "Ember Drake|OLD").card(20, "Mountain"));
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// The name shown to players.
    pub name: String,
    /// The main deck, which is all that `deckCard` draws from.
    pub main: Vec<DeckLine>,
    /// The sideboard.
    pub sideboard: Vec<DeckLine>,
    /// The commanders.
    pub commander: Vec<DeckLine>,
}

/// Some copies of one card in a [`Deck`].
#[derive(Clone, Debug, Eq)]
pub struct DeckLine {
    /// How many copies.
    pub count: u32,
    /// `Name`, `Name|SET`, `Name|SET|2` for the set's second art, or `Name|SET|[123]` for a
    /// collector number.
    pub card: String,
    pub(crate) location: Location,
}

impl DeckLine {
    /// `count` copies of `card`.
    pub fn new(count: u32, card: impl Into<String>) -> Self {
        Self { count, card: card.into(), location: Location::default() }
    }

    /// Reads `4 Name`, `4x Name` or `Name`. `locate` places a slice of `line`.
    pub(crate) fn read(line: &str, locate: impl Fn(&str) -> Location) -> Result<Self, Diagnostic> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let number = first.strip_suffix(['x', 'X']).unwrap_or(first);
        let is_count = number.starts_with(|c: char| c == '-' || c.is_ascii_digit())
            && number.parse::<f64>().is_ok()
            && !rest.is_empty();
        let (count, card) = match number.parse() {
            _ if !is_count => (1, line),
            Ok(count) => (count, rest.trim_start()),
            Err(_) => {
                let message = format!("`{first}` is not a number of copies");
                return Err(Diagnostic::error(Code::InvalidValue, message).at(locate(first)));
            }
        };
        Ok(Self { count, card: card.to_owned(), location: locate(card) })
    }
}

impl PartialEq for DeckLine {
    fn eq(&self, other: &Self) -> bool {
        (self.count, &self.card) == (other.count, &other.card)
    }
}

#[derive(Clone, Copy)]
enum Section {
    Metadata,
    Main,
    Sideboard,
    Commander,
    /// Planes, schemes and the like, which are never rewards.
    Other,
}

const SECTIONS: [(&str, Section); 14] = [
    ("metadata", Section::Metadata),
    ("general", Section::Metadata),
    ("main", Section::Main),
    ("sideboard", Section::Sideboard),
    ("commander", Section::Commander),
    ("avatar", Section::Other),
    ("planes", Section::Other),
    ("schemes", Section::Other),
    ("conspiracy", Section::Other),
    ("dungeon", Section::Other),
    ("attractions", Section::Other),
    ("contraptions", Section::Other),
    ("shop", Section::Other),
    ("quest", Section::Other),
];

impl Deck {
    /// An empty deck.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds `count` copies of a card to the main deck. See [`DeckLine::card`] for its forms.
    #[must_use]
    pub fn card(mut self, count: u32, card: impl Into<String>) -> Self {
        self.main.push(DeckLine::new(count, card));
        self
    }

    /// Reads Forge's `.dck` format. Lines before any section are the main deck, so a bare list of
    /// cards reads too.
    ///
    /// # Errors
    /// If a section is unknown, a count is not one, or there are no cards or over 100,000.
    pub fn from_dck(source: impl Into<Source>) -> Result<Self, Error> {
        let source = source.into();
        source.check_size()?;
        if source.text().trim_start().starts_with('{') {
            let fault = Diagnostic::error(Code::Syntax, "this is JSON, not a `.dck` list of cards")
                .with_help("a generated deck is read as part of its plane");
            return Err(fault.at(Location::new(&source, 0..0)).into());
        }
        let (mut deck, mut section, mut log) = (Self::default(), Section::Main, Log::default());
        let mut cards = 0;
        for line in source.text().lines().map(str::trim) {
            if line.is_empty() || line.starts_with(['#', ';']) || line.starts_with("//") {
                continue;
            }
            if let Some(header) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                let read =
                    read_header(header.trim()).map_err(|fault| fault.at(source.locate(line)));
                section = log.keep(read).unwrap_or(Section::Other);
                continue;
            }
            let lines = match (section, line.split_once('=')) {
                (Section::Main, _) => &mut deck.main,
                (Section::Sideboard, _) => &mut deck.sideboard,
                (Section::Commander, _) => &mut deck.commander,
                (Section::Metadata, Some((key, name)))
                    if key.trim().eq_ignore_ascii_case("name") =>
                {
                    deck.name = name.trim().to_owned();
                    continue;
                }
                _ => continue,
            };
            let read = DeckLine::read(line, |part| source.locate(part));
            let Some(read) = log.keep(read) else { continue };
            cards += u64::from(read.count.max(1));
            if cards > limits::DECK_CARDS {
                return Err(Self::too_large().at(read.location).into());
            }
            lines.push(read);
        }
        log.finish()?;
        if cards == 0 {
            let fault = Diagnostic::error(Code::MissingField, "the deck lists no cards")
                .with_help("put lines such as `4 Ember Drake` under `[Main]`");
            return Err(fault.at(Location::new(&source, 0..0)).into());
        }
        // A plane keeps hundreds of decks.
        deck.main.shrink_to_fit();
        Ok(deck)
    }

    /// The lines of the main deck, the sideboard and the commanders, in that order.
    pub fn lines(&self) -> impl Iterator<Item = &DeckLine> {
        self.main.iter().chain(&self.sideboard).chain(&self.commander)
    }

    pub(crate) fn too_large() -> Diagnostic {
        let message = format!("the deck is over the limit of {} cards", limits::DECK_CARDS);
        Diagnostic::error(Code::Limit, message)
    }
}

fn read_header(name: &str) -> Result<Section, Diagnostic> {
    let known = SECTIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    known.map(|&(_, section)| section).ok_or_else(|| {
        Diagnostic::error(Code::Syntax, format!("unknown deck section `[{name}]`"))
            .expecting(name, &SECTIONS.map(|(name, _)| name))
    })
}
