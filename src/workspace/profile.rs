//! What an online judge does with a submission. The facts are in `profiles.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::language_rules::LanguageRules;
use super::library::libraries;
use super::submit_settings::SubmitSettings;
use super::toml_file::{Field, Overrides, Table, TomlFile};
use crate::bundle::{Library, Origin};
use crate::check::CompareMode;
use crate::error::Result;
use crate::units::Size;

const BUILT_IN: &str = include_str!("profiles.toml");

#[derive(Debug, Clone)]
pub struct Profile {
    /// `None` where no judge is named.
    pub name: Option<String>,
    /// The name as its site writes it.
    pub title: String,
    pub compare: CompareMode,
    /// For specs that say nothing of the comparison.
    pub ignore_case: bool,
    pub edition: &'static str,
    /// For `rustc`.
    pub flags: Vec<String>,
    pub rust_version: Option<String>,
    pub offers_rust: bool,
    pub source_limit: Option<Size>,
    pub stack_limit: Option<Size>,
    /// What the judge usually gives, for specs that state none.
    pub memory_limit: Option<Size>,
    /// Whether it builds and runs submissions on Windows.
    pub is_windows: bool,
    /// The major version of its C++ compiler.
    pub gcc_version: Option<u32>,
    pub environment: Vec<(String, String)>,
    /// Crates that the judge links, so that they need no bundling.
    pub crates: Vec<Library>,
    /// The judge's own version of rustc, where it is to be built with.
    pub rustc: Option<PathBuf>,
    /// Whether to build without the macros that only this machine's flags define.
    pub drops_local_macros: bool,
    pub submit: SubmitSettings,
    /// The `flags` of one problem's spec, by the name of the language.
    pub problem_flags: BTreeMap<String, Vec<String>>,
    languages: Vec<LanguageRules>,
    unverified: Vec<String>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            name: None,
            title: "the judge".into(),
            compare: CompareMode::Lines,
            ignore_case: false,
            rustc: None,
            languages: Vec::new(),
            edition: "2021",
            flags: vec!["-O".into()],
            rust_version: None,
            offers_rust: true,
            source_limit: None,
            stack_limit: None,
            memory_limit: None,
            is_windows: false,
            gcc_version: None,
            drops_local_macros: false,
            problem_flags: BTreeMap::new(),
            environment: Vec::new(),
            crates: Vec::new(),
            submit: SubmitSettings::default(),
            unverified: Vec::new(),
        }
    }
}

impl Profile {
    pub(super) fn named(name: &str) -> Self {
        Self { name: Some(name.to_owned()), title: name.to_owned(), ..Self::default() }
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.as_deref() == Some(name)
    }

    /// An unverified fact may cause a warning, but never a refusal.
    pub fn is_verified(&self, key: &str) -> bool {
        !self.unverified.iter().any(|unverified| unverified == key)
    }

    pub fn rules(&self, language: &str) -> Option<&LanguageRules> {
        self.languages.iter().find(|it| it.language == language)
    }

    pub fn rules_mut(&mut self, language: &str) -> &mut LanguageRules {
        let known = self.languages.iter().position(|it| it.language == language);
        let index = known.unwrap_or_else(|| {
            self.languages
                .push(LanguageRules { language: language.to_owned(), ..LanguageRules::default() });
            self.languages.len() - 1
        });
        &mut self.languages[index]
    }

    /// Whether the judge takes the language, as far as is known.
    pub fn offers(&self, language: &str) -> bool {
        let is_missing = |name| self.rules(name).is_some_and(|rules| rules.is_missing);
        !(is_missing(language) || language == "pypy" && is_missing("python"))
    }

    /// The crates that contestants use without declaring them. They are bundled where a judge
    /// lacks them.
    pub fn customary_crates() -> impl Iterator<Item = Library> {
        customary_lines().filter_map(listed_crate)
    }

    /// Whether `name` is one of [`Profile::customary_crates`]. It is quick: it parses no TOML.
    pub fn is_customary_crate(name: &str) -> bool {
        let spelling = |byte| if byte == b'-' { b'_' } else { byte };
        let mut names = customary_lines().filter_map(|line| line.split([' ', ':']).next());
        names.any(|known| known.bytes().map(spelling).eq(name.bytes()))
    }

    pub(super) fn apply(&mut self, table: Table) -> Result<()> {
        let mut keys = Overrides::new(table, &["languages", "unverified", "sources"]);
        let editions = ["2015", "2018", "2021", "2024"].map(|edition| (edition, edition));

        keys.update("title", &mut self.title, Field::string)?;
        keys.update("compare", &mut self.compare, |f| f.choice(&CompareMode::NAMES))?;
        keys.update("edition", &mut self.edition, |f| f.choice(&editions))?;
        keys.update("flags", &mut self.flags, Field::words)?;
        keys.update("rust_version", &mut self.rust_version, rust_version)?;
        keys.update("offers_rust", &mut self.offers_rust, Field::bool)?;
        keys.update("source_limit", &mut self.source_limit, Field::size)?;
        keys.update("stack_limit", &mut self.stack_limit, Field::size)?;
        keys.update("memory_limit", &mut self.memory_limit, Field::size)?;
        keys.update("windows", &mut self.is_windows, Field::bool)?;
        keys.update("gcc_version", &mut self.gcc_version, |field| {
            let major = field.scalar()?.split('.').next().and_then(|it| it.parse::<u32>().ok());
            major.ok_or_else(|| field.error("write GCC's version like \"14.2\""))
        })?;
        keys.update("environment", &mut self.environment, Field::pairs)?;
        keys.update("crates", &mut self.crates, crates)?;
        keys.update("ignore_case", &mut self.ignore_case, Field::bool)?;
        self.submit.read(&mut keys)?;
        keys.refuse_unknown_keys()?;
        // Ignoring case belongs to the comparison that it came with.
        self.ignore_case &= table.get("compare").is_none() || table.get("ignore_case").is_some();
        let languages = table.read("languages", Field::table)?;
        for row in languages.into_iter().flat_map(Table::fields) {
            self.rules_mut(row.key).apply(row.table()?)?;
        }
        // A value that the user sets counts as verified.
        self.unverified.retain(|key| table.get(key).is_none());
        let unverified = table.read("unverified", Field::words)?.unwrap_or_default();
        for rules in &mut self.languages {
            rules.is_standard_verified &=
                !unverified.contains(&format!("{}.standard", rules.language));
        }
        self.unverified.extend(unverified);
        Ok(())
    }
}

/// A table like `[libraries]`, or a text with a crate on each line, which is far quicker to read.
fn crates(field: &Field) -> Result<Vec<Library>> {
    let crates = match field.str() {
        Ok(list) => list.lines().filter(|line| !line.trim().is_empty()).map(listed_crate).collect(),
        Err(_) => Some(libraries(field, Path::new(""))?),
    };
    let is_published = |one: &Library| matches!(one.origin, Origin::Registry { .. });
    crates.filter(|crates| crates.iter().all(is_published)).ok_or_else(|| {
        let error = field.error("each of a judge's crates needs a version");
        error.help("write crates.proconio = { version = \"=0.5.0\" }")
    })
}

/// Reads `[NAME:]CRATE VERSION [FEATURE…]`.
fn listed_crate(line: &str) -> Option<Library> {
    let mut words = line.split_whitespace();
    let first = words.next()?;
    let (name, package) = first.split_once(':').unwrap_or((first, first));
    Some(Library {
        name: name.replace('-', "_"),
        origin: Origin::Registry {
            package: package.to_owned(),
            version: words.next()?.to_owned(),
            features: words.map(str::to_owned).collect(),
        },
    })
}

/// AtCoder's list, the only one in the file that is written as a text.
fn customary_lines() -> impl Iterator<Item = &'static str> {
    BUILT_IN.split("'''").nth(1).unwrap_or("").lines().skip(1)
}

fn rust_version(field: &Field) -> Result<Option<String>> {
    let version = field.string()?;
    let parts: Vec<_> = version.split('.').map(str::parse::<u32>).collect();
    if matches!(parts[..], [Ok(1), Ok(_)] | [Ok(1), Ok(_), Ok(_)]) {
        return Ok(Some(version));
    }
    let message = format!("\"{version}\" is not a version of Rust");
    Err(field.error(message).help("write it like \"1.75.0\""))
}

/// Each profile's name and text. Cutting the file here means that a run parses only its own.
fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = BUILT_IN.split("\n[").skip(1);
    sections.filter_map(|section| section.split_once("]\n"))
}

pub(super) fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    sections().map(|(name, _)| name)
}

pub(super) fn built_in(name: &str) -> Result<Option<Profile>> {
    let Some((_, text)) = sections().find(|(section, _)| *section == name) else {
        return Ok(None);
    };
    let mut profile = Profile::named(name);
    profile.apply(TomlFile::parse(Path::new(name), text.to_owned())?.root())?;
    Ok(Some(profile))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_customary_crates_are_atcoders() {
        let crates = built_in("atcoder").unwrap().unwrap().crates;
        assert_eq!(crates, Vec::from_iter(Profile::customary_crates()));
        assert!(crates.iter().all(|one| Profile::is_customary_crate(&one.name)));
        assert!(Profile::is_customary_crate("ac_library") && !Profile::is_customary_crate("io"));
    }

    #[test]
    fn every_fact_has_a_source_or_is_marked_unverified() {
        let file = TomlFile::parse(Path::new("profiles.toml"), BUILT_IN.to_owned()).unwrap();
        assert!(file.root().fields().map(|f| f.key).eq(built_in_names()));
        for section in file.root().fields() {
            let profile = built_in(section.key).unwrap().unwrap();
            let table = section.table().unwrap();
            let sources = table.read("sources", Field::table).unwrap().unwrap();
            for Field { key, .. } in table.fields() {
                let is_fact = !["title", "sources", "unverified", "languages"].contains(&key);
                let is_backed = sources.get(key).is_some() || !profile.is_verified(key);
                assert!(!is_fact || is_backed, "{}.{key}", section.key);
            }
            let languages = table.read("languages", Field::table).unwrap();
            for row in languages.into_iter().flat_map(Table::fields) {
                for Field { key, .. } in row.table().unwrap().fields() {
                    let fact = format!("{}.{key}", row.key);
                    let is_backed = sources.get(row.key).is_some() || !profile.is_verified(&fact);
                    assert!(is_backed, "{}.{fact}", section.key);
                }
            }
        }
    }
}
