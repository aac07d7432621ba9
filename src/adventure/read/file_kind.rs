//! Telling what a file holds: by where it stands in a plane, or else by its keys.

use super::levels::{CONFIG, DECK, ENEMY, ITEM, QUEST, SHOP};
use crate::adventure::files::{COMMON, normalized};
use crate::diagnostic::{Log, Source};
use crate::game::Role;
use crate::json::{Document, Json};
use crate::resolve::Config;
use crate::spec::level::Level;
use crate::spec::{Type, keys};
use crate::text::same_word;

/// Of a long list, only so many objects are looked at.
const SAMPLE: usize = 50;

/// What one of an author's files holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// One reward entry, or a list of them.
    Rewards,
    /// Enemies, as in `world/enemies.json`.
    Enemies,
    /// Shops, as in `world/shops.json`.
    Shops,
    /// Items, as in `world/items.json`.
    Items,
    /// Quests, as in `world/quests.json`.
    Quests,
    /// Legality and difficulties, as in `config.json`.
    Config,
    /// Shared tables, as in `world/tables.json`.
    Tables,
    /// Item definitions, as in `world/relics.json`.
    Relics,
    /// The list of biomes, in `world/world.json`.
    World,
    /// A biome, with the enemies that roam it.
    Biome,
    /// Cards in the crate's own format.
    Cards,
    /// A deck list.
    Deck,
    /// A generated deck.
    GeneratedDeck,
    /// A map of Tiled's.
    Map,
    /// A template for the objects of maps.
    Template,
    /// A plane's own card script, edition or price list.
    CardData,
}

const FIXED_PATHS: [(FileKind, &str); 9] = [
    (FileKind::Enemies, "world/enemies.json"),
    (FileKind::Shops, "world/shops.json"),
    (FileKind::Items, "world/items.json"),
    (FileKind::Quests, "world/quests.json"),
    (FileKind::Config, "config.json"),
    (FileKind::Tables, "world/tables.json"),
    (FileKind::Relics, "world/relics.json"),
    (FileKind::World, "world/world.json"),
    (FileKind::CardData, "world/cardprices.txt"),
];

impl FileKind {
    /// What a plane keeps at `path`, if the path alone tells. It starts from the plane's folder.
    pub fn at(path: &str) -> Option<Self> {
        let path = normalized(path).to_lowercase();
        let path = path.strip_prefix(COMMON).unwrap_or(&path);
        if let Some(&(kind, _)) = FIXED_PATHS.iter().find(|&&(_, fixed)| fixed == path) {
            return Some(kind);
        }
        let is_within = |folder: &str| path.starts_with(folder);
        match path.rsplit_once('.')?.1 {
            "tmx" => Some(Self::Map),
            "tx" => Some(Self::Template),
            "dck" | "dek" => Some(Self::Deck),
            "json" if is_within("world/biomes/") => Some(Self::Biome),
            "txt" if is_within("custom_cards/") || is_within("editions/") => Some(Self::CardData),
            _ => None,
        }
    }

    /// What a [`Game`](crate::Game) keeps at `path`, unless it passes the file over. The path starts
    /// from the game's folder.
    pub fn in_game(path: &str) -> Option<Self> {
        Some(match Role::at(path)? {
            Role::Config => Self::Config,
            Role::Items => Self::Items,
            Role::Cards => Self::Cards,
            Role::Relics => Self::Relics,
            Role::Tables => Self::Tables,
            Role::Table => Self::Rewards,
            Role::Deck => Self::Deck,
        })
    }

    /// What a file holds, by its keys and its name. `None` if it has nothing to do with rewards.
    ///
    /// ```
    /// use spoils::Source;
    /// use spoils::adventure::FileKind;
    ///
    /// let kind = |text| FileKind::of(&Source::new("prizes.json", text));
    /// assert_eq!(kind(r#"[{"type": "gold"}]"#), Some(FileKind::Rewards));
    /// assert_eq!(kind(r#"{"small change": [{"type": "gold"}]}"#), Some(FileKind::Tables));
    /// assert_eq!(kind(r#"{"width": 640, "height": 480}"#), None);
    /// ```
    pub fn of(source: &Source) -> Option<Self> {
        let name = source.name().unwrap_or_default().to_lowercase();
        let name = name.rsplit(['/', '\\']).next().unwrap_or_default();
        if let Some(kind @ (Self::Map | Self::Template | Self::Deck)) = Self::at(name) {
            return Some(kind);
        }
        let stem = name.split('.').next().unwrap_or_default();
        let named = Self::at(&format!("world/{stem}.json")).or(Self::at(&format!("{stem}.json")));
        let named = named.filter(|&kind| kind != Self::World);
        match Document::parse(source, &mut Log::default()) {
            Ok(document) => Self::by_content(document.root(), named),
            Err(_) if name.ends_with(".txt") && !source.text().starts_with(['[', '{']) => {
                Some(Self::Deck)
            }
            // A card file may be over the limit of the others, and its start says what it is.
            Err(_) if source.text().contains("spoils-cards") => Some(Self::Cards),
            Err(_) => named.or(Some(Self::Rewards)),
        }
    }

    /// Where a plane keeps its one file of this kind, if it has just one.
    pub fn path(self) -> Option<&'static str> {
        let (_, path) = FIXED_PATHS.iter().find(|&&(kind, _)| kind == self)?;
        (self != Self::CardData).then_some(path)
    }

    /// `named` is the kind that the file's name suggests, which a reward file may have by chance.
    fn by_content(root: Json<'_>, named: Option<Self>) -> Option<Self> {
        let top = root.top_list(&["entries", "rewards", "items", "item"]);
        let objects = top.items().take(SAMPLE).filter_map(|it| it.object(&mut Log::default()).ok());
        let fields: Vec<_> = objects.flat_map(|object| Vec::from_iter(object.fields())).collect();
        let words: Vec<_> = fields.iter().map(|field| field.word()).collect();
        let has = |key| words.iter().any(|word| same_word(word, key));
        let is_of_entry = |word: &str| keys::find(word, Type::Card).is_some();
        let is_all_of_entries = words.iter().all(|word| is_of_entry(word));
        let is_list_of_names = top.is_list() && has("name") && !has("type");
        if named.is_some() && (is_list_of_names || !(is_all_of_entries || has("type"))) {
            return named;
        }
        if is_all_of_entries {
            return named.filter(|_| words.is_empty()).or(Some(Self::Rewards));
        }

        let count = |is_known: &dyn Fn(&str) -> bool| {
            words.iter().filter(|word| !is_of_entry(word) && is_known(word)).count()
        };
        let of_level = |level: &Level| count(&|word| level.find(word).is_some());
        let holds_entries = |json: Json<'_>| json.is_list() && json.items().all(Json::is_object);
        if is_list_of_names {
            // Of equals the last wins, and a shop has little but what an enemy has.
            let lists = [(Self::Quests, &QUEST), (Self::Items, &ITEM), (Self::Enemies, &ENEMY)];
            let lists = lists.into_iter().chain([(Self::Shops, &SHOP)]);
            let likeliest = lists.max_by_key(|(_, level)| of_level(level));
            if let Some((kind, _)) = likeliest.filter(|(_, level)| of_level(level) > 0) {
                return Some(kind);
            }
        } else if top.is_object() && !has("type") {
            let is_of_config =
                |word: &str| CONFIG.find(word).is_some() || Config::is_telling_key(word);
            if has("format") && has("cards") {
                return Some(Self::Cards);
            } else if of_level(&DECK) > 0 {
                return Some(Self::GeneratedDeck);
            } else if count(&is_of_config) > 0 {
                return Some(Self::Config);
            } else if fields.iter().any(|it| !is_of_entry(&it.word()) && holds_entries(it.value))
                && fields
                    .iter()
                    .all(|it| it.value.items().all(Json::is_object) || it.key == "$schema")
            {
                return Some(Self::Tables);
            }
        }
        let foreign = count(&|word| !keys::resembles_one(word));
        // One word may look like a slip by chance, as `height` does for `weight`.
        let has_key = words.iter().any(|word| is_of_entry(word));
        let is_rewards =
            if has_key { 2 * foreign <= words.len() } else { 2 * foreign < words.len() };
        is_rewards.then_some(Self::Rewards)
    }
}
