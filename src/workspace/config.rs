//! `judge.toml`: the default profile, libraries, and changes to profiles and languages.

use std::path::Path;
use std::sync::LazyLock;

use super::language::{self, Language};
use super::library::libraries;
use super::profile::{self, Profile};
use super::toml_file::{Field, Table, TomlFile};
use crate::bundle::Library;
use crate::error::{Error, Place, Result};
use crate::text;

#[derive(Debug)]
pub struct Config {
    file: Option<TomlFile>,
    pub libraries: Vec<Library>,
    /// Parsed at the first use, which in `judge run` overlaps the supervisor's start-up.
    pub languages: LazyLock<Vec<Language>>,
    /// Whether `--watch` and `pack` search without being asked.
    pub auto_search: bool,
    /// Whether new programs get code that is made from the spec's tables.
    pub reading_code: bool,
    /// The language of new solutions, as it is written, and where.
    pub language: Option<(String, Place)>,
}

impl Config {
    /// A missing file is an empty one.
    pub(super) fn read(path: &Path) -> Result<Self> {
        let file = path.exists().then(|| TomlFile::read(path)).transpose()?;
        let mut config = Self {
            libraries: Vec::new(),
            languages: LazyLock::new(language::built_in),
            language: None,
            auto_search: true,
            reading_code: true,
            file: None,
        };
        if let Some(root) = file.as_ref().map(TomlFile::root) {
            root.allow(&[
                "judge",
                "language",
                "reading_code",
                "auto_search",
                "libraries",
                "judges",
                "languages",
            ])?;
            config.language = root.read("language", |f| Ok((f.string()?, f.place())))?;
            config.auto_search = root.read("auto_search", Field::bool)?.unwrap_or(true);
            config.reading_code = root.read("reading_code", Field::bool)?.unwrap_or(true);
            let folder = path.parent().unwrap_or(path);
            config.libraries =
                root.read("libraries", |f| libraries(f, folder))?.unwrap_or_default();
            root.read("languages", |f| language::apply(f.table()?, &mut config.languages))?;
        }
        config.file = file;
        // Check every profile now, so that a mistake shows before the profile is first used.
        for own in config.own_profiles()?.into_iter().flat_map(Table::fields) {
            config.profile(own.key)?;
        }
        config.default_profile()?;
        Ok(config)
    }

    fn own_profiles(&self) -> Result<Option<Table<'_>>> {
        let judges = self.file.as_ref().and_then(|file| file.root().get("judges"));
        judges.as_ref().map(Field::table).transpose()
    }

    /// A built-in profile with the workspace's changes, or one of the workspace's own.
    pub fn profile(&self, name: &str) -> Result<Profile> {
        let own_profiles = self.own_profiles()?;
        // A built-in name may be in any letter case, so its changes must be found in that way too.
        let is_named = |field: &Field| field.key.eq_ignore_ascii_case(name);
        let own =
            own_profiles.and_then(|all| all.get(name).or_else(|| all.fields().find(is_named)));
        let built_in = profile::built_in(&name.to_ascii_lowercase())?;
        if built_in.is_none() && own.is_none() {
            let own_names = own_profiles.into_iter().flat_map(Table::fields);
            let mut names: Vec<&str> = profile::built_in_names().collect();
            names.extend(own_names.map(|field| field.key));
            let help = text::did_you_mean(name, names.iter().copied()).unwrap_or_else(|| {
                format!("the judges are {}; judge.toml can add more", names.join(", "))
            });
            return Err(Error::input(format!("unknown judge `{name}`")).help(help));
        }
        let mut profile = built_in.unwrap_or_else(|| Profile::named(name));
        if let Some(own) = own {
            profile.apply(own.table()?)?;
            let rules = own.table()?.read("languages", Field::table)?;
            rules.map(|rules| self.check_language_names(rules)).transpose()?;
        }
        Ok(profile)
    }

    fn check_language_names(&self, rules: Table) -> Result<()> {
        let others = self.languages.iter().filter(|language| !language.is_rust());
        let names = Vec::from_iter(others.map(|language| language.name.as_str()));
        rules.allow(&names)?;
        let choices: Vec<_> = names.iter().map(|name| (*name, ())).collect();
        for row in rules.fields() {
            row.table()?.read("runs_as", |field| field.choice(&choices))?;
        }
        Ok(())
    }

    pub(super) fn profile_named_by(&self, field: &Field) -> Result<Profile> {
        self.profile(field.str()?).map_err(|error| match error.place {
            Some(_) => error,
            None => error.at(field.place()),
        })
    }

    pub(super) fn default_profile(&self) -> Result<Profile> {
        match self.file.as_ref().and_then(|file| file.root().get("judge")) {
            Some(field) => self.profile_named_by(&field),
            None => Ok(Profile::default()),
        }
    }

    /// The language that a file's extension stands for.
    pub fn language_of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let claims = |language: &&Language| language.has_extension(extension);
        // A workspace's own languages come last, and may take over an extension.
        self.languages.iter().rfind(claims)
    }
}
