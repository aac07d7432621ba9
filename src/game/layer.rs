//! One layer of a game, which is its own folder or a mod, from files to what they define.

use rustc_hash::{FxHashMap, FxHashSet};

use super::role::{Role, name_at};
use super::table_file;
use crate::cards::{Deck, Item};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::resolve::{Config, ResolverBuilder};
use crate::spec::{RewardKind, RewardSpec, parse_items, read_tables};
use crate::text::fold;

#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    files: Vec<File>,
    /// The position of each file, by its path.
    positions: FxHashMap<String, usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// The way to the file from the layer's folder, with forward slashes.
    pub(super) path: String,
    pub(super) role: Role,
    pub(crate) content: Result<Source, Diagnostic>,
}

impl File {
    pub(crate) fn location(&self) -> Location {
        match &self.content {
            Ok(source) => source.whole_file(),
            Err(fault) => Location::of_file(fault.location().file().unwrap_or(&self.path)),
        }
    }
}

/// The faults that loading has found.
#[derive(Default)]
pub(super) struct Faults {
    /// Those of the files that every table depends on.
    pub(super) of_game: Log,
    /// Those that leave the other tables as they are.
    pub(super) of_tables: Log,
}

impl Faults {
    pub(super) fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.of_game.extend(error.diagnostics().iter().cloned())).ok()
    }
}

impl Layer {
    /// Adds a file, in place of any at the same path.
    pub(super) fn add(&mut self, file: File) {
        let position = *self.positions.entry(file.path.clone()).or_insert(self.files.len());
        match self.files.get_mut(position) {
            Some(known) => *known = file,
            None => self.files.push(file),
        }
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(&File) -> bool) {
        std::mem::take(self).files.into_iter().filter(is_kept).for_each(|file| self.add(file));
    }

    pub(crate) fn files_mut(&mut self) -> &mut [File] {
        &mut self.files
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &File> {
        self.files.iter().filter(move |file| file.role == role)
    }

    /// Returns the text of the layer's one file with this role, if it has one.
    pub(super) fn only(&self, role: Role, log: &mut Log) -> Option<Source> {
        let file = self.only_file(role, log)?;
        log.keep(file.content.clone())
    }

    fn only_file(&self, role: Role, log: &mut Log) -> Option<&File> {
        let mut files = self.with_role(role);
        let first = files.next()?;
        for second in files {
            let message =
                format!("`{}` and `{}` are two files for one thing", first.path, second.path);
            log.push(
                Diagnostic::error(Code::DuplicateName, message)
                    .with_help("keep one of them")
                    .at(second.location()),
            );
        }
        Some(first)
    }

    /// Lays the config, items, decks and tables over those of `builder`. `has_own_items` says whether the
    /// game's code supplies a catalogue.
    ///
    /// A list of flags or of items rules out all others. So the first such list gets the names that the
    /// tables of the layers under it use.
    pub(super) fn add_to(
        &self,
        mut builder: ResolverBuilder,
        has_own_items: bool,
        faults: &mut Faults,
    ) -> ResolverBuilder {
        if let Some(source) = self.only(Role::Config, &mut faults.of_game) {
            let config = Config::read(&source, &mut faults.of_game);
            if builder.config.flags.is_empty() && !config.flags.is_empty() {
                builder.config.flags = flags_in(&builder);
            }
            builder = builder.config(config);
        }
        if let Some(items) =
            self.only(Role::Items, &mut faults.of_game).and_then(|it| faults.keep(parse_items(it)))
        {
            if builder.items.is_none() && !has_own_items {
                builder.items = Some(items_in(&builder));
            }
            builder = builder.items(items);
        }
        for file in self.with_role(Role::Deck) {
            match file.content.clone().map_err(Error::from).and_then(Deck::from_dck) {
                Ok(deck) => builder = builder.deck(file.path.as_str(), deck),
                Err(error) => faults.of_tables.extend(error.diagnostics().iter().cloned()),
            }
        }
        let tables = self.tables(!builder.tables.is_empty(), faults);
        builder.tables(tables)
    }

    /// Returns each table once. Of two with one name neither is taken, and the table is broken.
    ///
    /// A `tables` file that cannot be read does not say which earlier tables it replaces. Where there are
    /// any, its fault is the whole game's.
    fn tables(
        &self,
        has_tables_under: bool,
        faults: &mut Faults,
    ) -> Vec<(String, Vec<RewardSpec>)> {
        let mut written = Vec::new();
        if let Some(file) = self.only_file(Role::Tables, &mut faults.of_game) {
            let log = if has_tables_under { &mut faults.of_game } else { &mut faults.of_tables };
            let tables = log.keep(file.content.clone()).map(|source| read_tables(&source, log));
            written.extend(tables.into_iter().flatten().map(|table| (table, file)));
        }
        let log = &mut faults.of_tables;
        for file in self.with_role(Role::Table) {
            let name = name_at(&file.path);
            let entries = match &file.content {
                Ok(source) => table_file::read(name, source, log),
                Err(fault) => Some(vec![RewardSpec::broken(vec![fault.clone()])]),
            };
            written.extend(entries.map(|entries| ((name.to_owned(), entries), file)));
        }

        let mut tables = Vec::<(String, Vec<RewardSpec>)>::new();
        let mut first_of_name = FxHashMap::default();
        for ((name, entries), file) in written {
            let &mut (position, first) =
                first_of_name.entry(fold(&name)).or_insert((tables.len(), file));
            match tables.get_mut(position) {
                None => tables.push((name, entries)),
                Some((_, entries)) => {
                    let message = format!("`{}` has a table named `{name}` too", first.path);
                    let fault = Diagnostic::error(Code::DuplicateName, message)
                        .with_help("rename or remove one of them");
                    *entries = vec![RewardSpec::broken(vec![fault.at(file.location())])];
                }
            }
        }
        tables
    }
}

fn entries_in(builder: &ResolverBuilder) -> Vec<&RewardSpec> {
    let outermost = builder.tables.values().flat_map(|(_, entries)| entries);
    outermost.flat_map(RewardSpec::with_descendants).collect()
}

fn flags_in(builder: &ResolverBuilder) -> Vec<String> {
    let conditions = entries_in(builder).into_iter().map(|entry| &entry.when);
    conditions.flat_map(|when| when.flags.iter().chain(&when.without_flags)).cloned().collect()
}

fn items_in(builder: &ResolverBuilder) -> Vec<Item> {
    let mut seen = FxHashSet::default();
    let mut items = Vec::new();
    for entry in entries_in(builder) {
        if let RewardKind::Item(names) = &entry.kind {
            items.extend(names.iter().filter(|name| seen.insert(fold(name))).map(Item::new));
        }
    }
    items
}
