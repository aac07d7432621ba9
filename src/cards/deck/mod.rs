#[cfg_attr(not(feature = "forge"), path = "no_dek.rs")]
mod dek;
mod exported;
mod heading;
mod list;

use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::limits;
use crate::loose::parse_whole;

/// A list of cards by name: an enemy's deck, a `sourceDeck`, or what a pack holds.
///
/// ```
/// use spoils::Deck;
///
/// let written = Deck::from_dck("[metadata]\nName=Drakes\n[Main]\n4 Ember Drake|OLD\n20 Mountain")?;
/// assert_eq!(written, Deck::new("Drakes").card(4, "Ember Drake|OLD").card(20, "Mountain"));
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, Default, Eq)]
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
    pub(crate) warnings: Vec<Diagnostic>,
}

/// Equal in name and cards, however they were written.
impl PartialEq for Deck {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.main == other.main
            && self.sideboard == other.sideboard
            && self.commander == other.commander
    }
}

/// Some copies of one card in a [`Deck`].
#[derive(Clone, Debug, Eq)]
pub struct DeckLine {
    /// How many copies.
    pub count: u32,
    /// `Name`, `Name|SET`, `Name|SET|2` or `Name|2` for the second art, or `Name|SET|[123]` for a
    /// collector number.
    pub card: String,
    /// What the file had, if a set or a tag was taken off it. A card of just that name wins.
    pub(crate) as_written: Option<Box<str>>,
    pub(crate) location: Location,
}

impl DeckLine {
    /// `count` copies of `card`.
    pub fn new(count: u32, card: impl Into<String>) -> Self {
        Self { count, card: card.into(), as_written: None, location: Location::default() }
    }

    /// Reads `4 Name`, `4x Name` or `Name`. `locate` places a slice of `line`.
    pub(crate) fn read(line: &str, locate: impl Fn(&str) -> Location) -> Result<Self, Diagnostic> {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let number = first.strip_suffix(['x', 'X']).unwrap_or(first);
        let is_count = number.starts_with(|c: char| c == '-' || c.is_ascii_digit())
            && number.parse::<f64>().is_ok()
            && !rest.is_empty();
        if !is_count {
            return Ok(Self { location: locate(line), ..Self::new(1, line) });
        }
        let count = read_count(number).map_err(|fault| fault.at(locate(first)))?;
        let card = rest.trim_start();
        Ok(Self { location: locate(card), ..Self::new(count, card) })
    }
}

fn read_count(number: &str) -> Result<u32, Diagnostic> {
    parse_whole(number).ok_or_else(|| {
        Diagnostic::error(Code::InvalidValue, format!("`{number}` is not a number of copies"))
    })
}

impl PartialEq for DeckLine {
    fn eq(&self, other: &Self) -> bool {
        (self.count, &self.card) == (other.count, &other.card)
    }
}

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

    /// Reads Forge's `.dck` format, MTGO's `.dek`, or a list in text as Arena, MTGO and deck sites
    /// export it. Look at the [`warnings`](Self::warnings). A `.dek` needs the feature `forge`.
    ///
    /// | From | A line |
    /// |---|---|
    /// | Any list | `4 Name`, `4x Name` or `Name` |
    /// | Forge | `4 Name\|SET`, then `\|2` for the second art or `\|[12]` for a number. Without a set, they pick within the preferred one |
    /// | Arena, Moxfield | `4 Name (SET) 12 *F* #tag` |
    /// | Archidekt | `4x Name (set) 12 [Category] ^label^`. The first category may be `Sideboard`, `Commander` or `Maybeboard`, and one with `{noDeck}` is left out |
    /// | MTGGoldfish | `4 Name <art> [SET] (F)` |
    /// | TappedOut | `4x Name (SET:12) *CMDR*` |
    ///
    /// Foils, tags and labels are ignored. Arena's codes `DAR` and `CONF` find `DOM` and `CON`. In
    /// a file that ends in `.dck` or `.dek`, a byte that is not UTF-8 costs at most the card in
    /// whose name it stands, which is then unknown. A card whose whole name is as written, such as
    /// `Sword (II)`, wins over these readings. Faces may be joined by one to three slashes:
    /// `Fire/Ice`, `Front // Back`.
    ///
    /// | Heading | Its lines |
    /// |---|---|
    /// | `[Main]`, `Deck`, `Mainboard`, or none | The main deck |
    /// | `[Sideboard]`, `Sideboard`, `Side`, or `SB:` before one line | The sideboard |
    /// | `[Commander]`, `Commander` | The commanders. Without brackets, up to an empty line |
    /// | `Companion` | The sideboard, unless it lists the card too |
    /// | `[metadata]`, `About` | The deck's name |
    /// | `Creatures`, `Lands` and other types | Stay in their section |
    /// | `Maybeboard`, `Tokens`, `[Planes]` and the like | Left out |
    /// | Any other `[section]` | Left out, with a `deck-list` warning unless all are `Key=value` |
    ///
    /// Case, ornaments and counts do not matter in a heading: `// 15 Sideboard`, `SIDEBOARD:`,
    /// `Creatures (12)`. Other lines that start with `#`, `;` or `//` are comments. After a heading
    /// in brackets, the only heading without them is the sideboard's, and `#` and `;` always start
    /// comments.
    ///
    /// MTGO sets its sideboard off by an empty line alone. So in a list with no brackets and no
    /// sideboard, a last block after an empty line is the sideboard if it has at most 15 cards and
    /// follows one block of 40, or of 60 or more. Otherwise it is part of the main deck. A
    /// `deck-list` note says which.
    ///
    /// # Errors
    /// If a count is not one, or there are no cards or over 100,000.
    pub fn from_dck(source: impl Into<Source>) -> Result<Self, Error> {
        let source = source.into();
        source.check_size()?;
        let text = source.text().trim_start();
        let fault = if text.starts_with('<') {
            return dek::read(&source);
        } else if text.starts_with('{') {
            Diagnostic::error(Code::Syntax, "this is JSON, not a `.dck` list of cards")
                .with_help("a generated deck is read as part of its plane")
        } else if text.lines().next().is_some_and(is_table_header) {
            Diagnostic::error(Code::Syntax, "this is a table with columns, not a list of cards")
                .with_help("export the deck as text, with lines such as `4 Ember Drake`")
        } else {
            return list::read(&source);
        };
        Err(fault.at(Location::new(&source, 0..0)).into())
    }

    /// What reading the list left out or had to guess. A prepared deck, and a table that uses the
    /// deck, repeat these among their own warnings.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The lines of the main deck, the sideboard and the commanders, in that order.
    pub fn lines(&self) -> impl Iterator<Item = &DeckLine> {
        self.main.iter().chain(&self.sideboard).chain(&self.commander)
    }

    pub(crate) fn too_large() -> Diagnostic {
        Diagnostic::over_limit("the deck", limits::DECK_CARDS as usize, "cards")
    }
}

/// Whether this is the first row of a CSV file with a column of names.
fn is_table_header(line: &str) -> bool {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    let is_names = |cell: &str| {
        ["name", "card", "card name"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(cell.trim_matches(['"', ' '])))
    };
    line.starts_with(|c: char| c == '"' || c.is_alphabetic())
        && line.contains(SEPARATORS)
        && line.split(SEPARATORS).any(is_names)
}
