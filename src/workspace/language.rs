//! How each language is built and run. The rows are in `languages.toml`.

use std::path::Path;
use std::sync::LazyLock;

use super::language_rules::LanguageRules;
use super::toml_file::{Field, Overrides, Table, TomlFile};
use crate::error::Result;
use crate::text;
use crate::units::Size;

/// A workspace's own table for one of these replaces the built-in one, and inherits no key.
const REPLACEABLE: [&str; 3] = ["pypy", "go", "kotlin"];

const PLACEHOLDERS: &[&str] = &[
    "sources",
    "flags",
    "program",
    "folder",
    "main",
    "class",
    "depfile",
    "memory_mb",
    "stack_mb",
    "workspace",
];

/// The source text that `judge` understands in a language: what it can bundle, check and write.
///
/// In the order of how likely a machine is to have the tools. Rust is sure to be there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Python,
    Java,
    C,
    Cpp,
    Rust,
}

impl Family {
    const NAMES: [(&str, Self); 5] = [
        ("rust", Self::Rust),
        ("cpp", Self::Cpp),
        ("c", Self::C),
        ("python", Self::Python),
        ("java", Self::Java),
    ];
}

/// `docs/languages.md` explains each field.
#[derive(Debug, Clone, Default)]
pub struct Language {
    pub name: String,
    pub family: Option<Family>,
    pub extensions: Vec<String>,
    pub compile: Vec<String>,
    pub run: Vec<String>,
    pub flags: Vec<String>,
    pub debug_flags: Vec<String>,
    pub overflow_flags: Vec<String>,
    pub check_flags: Vec<String>,
    pub coverage_flags: Vec<String>,
    pub warning_flags: Vec<String>,
    pub static_flags: Vec<String>,
    pub quick: bool,
    pub include_flag: Option<String>,
    pub locate: Vec<String>,
    pub run_locate: Option<Vec<String>>,
    pub memory_overhead: Size,
    pub out_of_memory: Vec<String>,
    pub crash: Vec<String>,
    pub install: Option<String>,
    /// Whether `flags` are the workspace's own, which win over a judge's.
    pub has_own_flags: bool,
    /// From here on, what [`Language::follow`] took from a judge's profile.
    pub judge_flags: Vec<String>,
    pub stack_limit: Option<Size>,
    pub time_factor: Option<f64>,
}

impl Language {
    /// The rows of `languages.toml`, without a workspace's changes.
    pub fn built_in() -> &'static [Self] {
        static ROWS: LazyLock<Vec<Language>> = LazyLock::new(built_in);
        &ROWS
    }

    /// Rust alone takes its edition and flags from the profile, and has libraries.
    pub fn is_rust(&self) -> bool {
        self.family == Some(Family::Rust)
    }

    pub fn is_cpp(&self) -> bool {
        self.family == Some(Family::Cpp)
    }

    /// Without a `family`, a language that takes folders of headers counts too.
    pub fn is_c_or_cpp(&self) -> bool {
        self.family.map_or(self.include_flag.is_some(), |it| matches!(it, Family::C | Family::Cpp))
    }

    /// Without a `family`, a language of `.py` files counts too.
    pub fn is_python(&self) -> bool {
        self.family.map_or(self.has_extension("py"), |it| it == Family::Python)
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        self.extensions.iter().any(|it| it == extension)
    }

    /// Whether the language has a checked build that is worth running after a failure.
    pub fn has_checks(&self) -> bool {
        !self.overflow_flags.is_empty()
    }

    /// Whether a build can check its conversions to smaller integers.
    pub fn has_narrowing_check(&self) -> bool {
        self.has_checks() && !self.compile.is_empty() && (self.is_rust() || self.is_c_or_cpp())
    }

    /// Takes over a judge's flags and limits for this language.
    pub fn follow(&mut self, rules: &LanguageRules) {
        self.judge_flags = rules.flags.clone();
        (self.judge_flags).extend(rules.standard_flag().filter(|_| rules.is_standard_verified));
        // Of two flags, the compiler takes the later.
        let at = if self.has_own_flags { 0 } else { self.flags.len() };
        self.flags.splice(at..at, self.judge_flags.clone());
        (self.stack_limit, self.time_factor) = (rules.stack_limit, rules.time_factor);
        // Java takes the later of two values of a property, but no flag after its class.
        let after = self.run.iter().rposition(|word| is_online_judge(word)).unwrap_or(0) + 1;
        self.run.splice(after..after, rules.run_flags.clone());
        match rules.defines_online_judge {
            Some(false) => self.undefine_online_judge(),
            Some(true)
                if self.is_c_or_cpp() && !self.flags.iter().any(|it| is_online_judge(it)) =>
            {
                self.flags.insert(0, ONLINE_JUDGE_FLAG.into());
            }
            _ => {}
        }
    }

    pub fn defines_online_judge(&self) -> bool {
        self.flags.iter().chain(&self.run).any(|word| is_online_judge(word))
    }

    fn undefine_online_judge(&mut self) {
        self.flags.retain(|word| !is_online_judge(word));
        self.run.retain(|word| !is_online_judge(word));
    }

    /// The user's `flags` without what they define or include and no judge does, such as
    /// `-DLOCAL`. Also gives the names of those.
    pub fn without_local_macros(&self, flags: &[String]) -> (Vec<String>, Vec<String>) {
        let options: &[&str] = match () {
            () if self.is_rust() => &["--cfg=", "--cfg"],
            () if self.is_c_or_cpp() => &["-D", "-U", "-include"],
            () => &[],
        };
        let (mut flags, mut kept, mut names) = (flags.iter().cloned(), Vec::new(), Vec::new());
        while let Some(flag) = flags.next() {
            let operand = options.iter().find_map(|option| flag.strip_prefix(option));
            match operand.filter(|_| !is_online_judge(&flag)) {
                Some("") => names.extend(flags.next()),
                Some(attached) => names.push(attached.to_owned()),
                None => kept.push(flag),
            }
        }
        (kept, names.iter().filter_map(|it| Some(it.split('=').next()?.to_owned())).collect())
    }

    /// Whether its commands mention a placeholder, such as `{class}`.
    pub fn uses(&self, placeholder: &str) -> bool {
        (self.compile.iter().chain(&self.run)).any(|word| word.contains(placeholder))
    }

    fn apply(&mut self, table: Table) -> Result<()> {
        let mut keys = Overrides::new(table, &[]);
        keys.update("family", &mut self.family, |field| field.choice(&Family::NAMES))?;
        keys.update("extensions", &mut self.extensions, |field| {
            let bare = |extension: &String| extension.trim_start_matches('.').to_owned();
            Ok(Vec::from_iter(field.words()?.iter().map(bare)))
        })?;
        keys.update("compile", &mut self.compile, command)?;
        let runtime = self.run.first().cloned();
        keys.update("run", &mut self.run, command)?;
        if self.run.first() != runtime.as_ref() || table.get("locate").is_some() {
            self.run_locate = None;
        }
        keys.update("run_locate", &mut self.run_locate, Field::words)?;
        keys.update("warning_flags", &mut self.warning_flags, Field::words)?;
        keys.update("quick", &mut self.quick, Field::bool)?;
        self.has_own_flags = table.get("flags").is_some();
        keys.update("flags", &mut self.flags, Field::words)?;
        keys.update("debug_flags", &mut self.debug_flags, Field::words)?;
        keys.update("overflow_flags", &mut self.overflow_flags, Field::words)?;
        keys.update("check_flags", &mut self.check_flags, Field::words)?;
        keys.update("coverage_flags", &mut self.coverage_flags, Field::words)?;
        keys.update("static_flags", &mut self.static_flags, Field::words)?;
        keys.update("include_flag", &mut self.include_flag, Field::string)?;
        keys.update("locate", &mut self.locate, Field::words)?;
        keys.update("memory_overhead", &mut self.memory_overhead, Field::size)?;
        keys.update("out_of_memory", &mut self.out_of_memory, Field::strings)?;
        keys.update("crash", &mut self.crash, Field::strings)?;
        keys.update("install", &mut self.install, Field::string)?;
        keys.refuse_unknown_keys()?;
        if self.extensions.is_empty() || self.run.is_empty() {
            let message = format!("language `{}` needs `extensions` and `run`", self.name);
            let help = "for example: extensions = [\"rb\"] and run = [\"ruby\", \"{main}\"]";
            return Err(table.error(message).help(help));
        }
        Ok(())
    }
}

const ONLINE_JUDGE_FLAG: &str = "-DONLINE_JUDGE";

fn is_online_judge(flag: &str) -> bool {
    flag.split('=').next() == Some(ONLINE_JUDGE_FLAG)
}

fn command(field: &Field) -> Result<Vec<String>> {
    let words = field.words()?;
    let braced = words.iter().flat_map(|word| word.split('{').skip(1));
    for (name, _) in braced.filter_map(|rest| rest.split_once('}')) {
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
        if is_name && !PLACEHOLDERS.contains(&name) {
            let help = match text::nearest(name, PLACEHOLDERS.iter().copied()) {
                Some(nearest) => format!("did you mean `{{{nearest}}}`?"),
                None => format!("the placeholders are {}", PLACEHOLDERS.join(", ")),
            };
            return Err(field.error(format!("unknown placeholder `{{{name}}}`")).help(help));
        }
    }
    Ok(words)
}

pub(super) fn built_in() -> Vec<Language> {
    let text = include_str!("languages.toml").to_owned();
    let mut languages = Vec::new();
    TomlFile::parse(Path::new("languages.toml"), text)
        .and_then(|file| apply(file.root(), &mut languages))
        .expect("the built-in languages are valid");
    for language in &mut languages {
        language.has_own_flags = false;
    }
    languages
}

/// Changes the languages that `table` names, and adds those that are new.
pub(super) fn apply(table: Table, languages: &mut Vec<Language>) -> Result<()> {
    for row in table.fields() {
        let table = row.table()?;
        // `extensions = ["py"]` alone is how PyPy is chosen for every Python file.
        let is_whole =
            table.get("extensions").is_some() && (table.get("run").is_some() || row.key != "pypy");
        if is_whole && REPLACEABLE.contains(&row.key) {
            languages.retain(|known| known.name != row.key);
        }
        let known = languages.iter().position(|known| known.name == row.key);
        let index = known.unwrap_or_else(|| {
            languages.push(Language { name: row.key.to_owned(), ..Language::default() });
            languages.len() - 1
        });
        languages[index].apply(table)?;
    }
    Ok(())
}
