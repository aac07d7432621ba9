//! What a file is to a game, by its path.

/// The names that a game's folder keeps for the files that are not one table each.
pub(super) const SPECIAL_FILES: [(&str, Role); 5] = [
    ("config", Role::Config),
    ("items", Role::Items),
    ("cards", Role::Cards),
    ("relics", Role::Relics),
    ("tables", Role::Tables),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Config,
    Items,
    Cards,
    Relics,
    Tables,
    Table,
    Deck,
}

impl Role {
    /// Returns the role of the file at `path`, which has forward slashes, unless a game passes it over.
    pub(crate) fn at(path: &str) -> Option<Self> {
        if path.split('/').any(|name| name.starts_with('.')) {
            return None;
        }
        let (name, extension) = path.rsplit_once('.')?;
        let special = SPECIAL_FILES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        match (extension.to_ascii_lowercase().as_str(), special.map(|&(_, role)| role)) {
            ("json" | "ron" | "toml", role) => Some(role.unwrap_or(Self::Table)),
            ("csv" | "tsv", role @ Some(Self::Items | Self::Cards)) => role,
            ("dck", _) => Some(Self::Deck),
            _ => None,
        }
    }
}

/// Returns a file's path without its extension, which is the name of its table.
pub(super) fn name_at(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(name, _)| name)
}
