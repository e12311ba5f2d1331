//! Reading a spec.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::InlineCase;
use super::input_table::{InputTable, Phrase};
use super::problem::{CompareMode, Comparison, Expectation, Helper, Problem, Protocol, Tolerance};
use super::toml_file::{Field, Table, TomlFile};
use super::{Config, Profile, idle_keys, names};
use crate::error::Result;
use crate::units::Size;
use crate::verdict::Verdict;

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const DEFAULT_MEMORY: Size = Size::mib(64);
const DEFAULT_CHECKER_TIME: Duration = Duration::from_secs(10);
const MAX_PHRASES: usize = 200;

const KEYS: &[&str] = &[
    "title",
    "url",
    "judge",
    "time_limit",
    "memory_limit",
    "output_limit",
    "stack_limit",
    "input_file",
    "output_file",
    "compare",
    "tolerance",
    "exact_integers",
    "ignore_case",
    "reference",
    "generator",
    "checker",
    "interactor",
    "interactive",
    "protocol",
    "checker_args",
    "checker_time_limit",
    "groups",
    "input",
    "expect",
    "case",
];

/// `profile` stands in for the one that the spec or `judge.toml` names.
pub fn read(id: &str, path: PathBuf, config: &Config, profile: Option<Profile>) -> Result<Problem> {
    let file = TomlFile::read(&path)?;
    let spec = file.root();
    spec.allow(KEYS)?;
    let folder = path.with_file_name(id);
    let named = spec.read("judge", |field| config.profile_named_by(field))?;
    let profile = match profile.or(named) {
        Some(profile) => profile,
        None => config.default_profile()?,
    };
    let helper = |role| {
        spec.read(role, |field| {
            let (path, place) = (folder.join(field.str()?), field.place());
            Ok(Helper { role, path, place })
        })
    };
    let time = |key, default| Ok(spec.read(key, Field::time)?.unwrap_or(default));
    let memory_limit = (spec.read("memory_limit", Field::size)?).unwrap_or(DEFAULT_MEMORY);
    let stack_limit = spec
        .read("stack_limit", Field::size)?
        .or(profile.stack_limit);
    let protocols = [("testlib", Protocol::Testlib), ("icpc", Protocol::Icpc)];
    let protocol = spec.read("protocol", |field| field.choice(&protocols))?;
    let expectations = spec.read("expect", |field| expectations(field, &folder))?;
    let interactor = helper("interactor")?;
    let mut problem = Problem {
        id: id.to_owned(),
        title: spec.read("title", Field::scalar)?,
        url: spec.read("url", Field::string)?,
        time_limit: time("time_limit", DEFAULT_TIME)?,
        memory_limit,
        stack_limit: stack_limit.unwrap_or(memory_limit),
        output_limit: spec.read("output_limit", Field::size)?,
        checker_time_limit: time("checker_time_limit", DEFAULT_CHECKER_TIME)?,
        input_file: spec.read("input_file", file_name)?,
        output_file: spec.read("output_file", file_name)?,
        comparison: comparison(spec, &profile)?,
        reference: helper("reference")?,
        generator: helper("generator")?,
        checker: helper("checker")?,
        is_interactive: spec.read("interactive", Field::bool)? == Some(true)
            || interactor.is_some(),
        interactor,
        protocol: protocol.unwrap_or(Protocol::Testlib),
        checker_args: checker_args(spec)?,
        input: spec.read("input", input_table)?,
        expectations: expectations.unwrap_or_default(),
        inline_cases: (spec.read("case", |field| InlineCase::read_all(field, KEYS))?)
            .unwrap_or_default(),
        profile,
        folder,
        spec_path: path,
        warnings: Vec::new(),
    };
    problem.warnings = idle_keys::set_aside(spec, &mut problem);
    Ok(problem)
}

fn file_name(field: &Field) -> Result<String> {
    let name = field.string()?;
    if name.contains('/') || names::check_case_name(&name).is_err() {
        let message = format!("`{}` must be a plain file name", field.key);
        return Err(field.error(message).help("write it like \"game.in\""));
    }
    Ok(name)
}

fn comparison(spec: Table, profile: &Profile) -> Result<Comparison> {
    let exact_integers = spec.read("exact_integers", Field::bool)?.unwrap_or(true);
    let tolerance = spec.read("tolerance", |field| tolerance(field, exact_integers))?;
    let mode = spec.read("compare", |field| field.choice(&CompareMode::NAMES))?;
    let implied = tolerance.map_or(profile.compare, |_| CompareMode::Tokens);
    Ok(Comparison {
        mode: mode.unwrap_or(implied),
        ignore_case: spec.read("ignore_case", Field::bool)?.unwrap_or(false),
        tolerance,
    })
}

fn tolerance(field: &Field, exact_integers: bool) -> Result<Tolerance> {
    let help = "write it like 1e-6, { absolute = 1e-6 } or { relative = 1e-6 }";
    let bound = |field: &Field| match field.scalar()?.trim().parse::<f64>() {
        Ok(bound) if bound.is_finite() && bound >= 0.0 => Ok(bound),
        _ => Err(field
            .error("a tolerance is a number, zero or more")
            .help(help)),
    };
    let (absolute, relative) = match field.table() {
        Ok(table) if table.fields().next().is_some() => {
            table.allow_below(&["absolute", "relative"], KEYS)?;
            let read = |key| Ok(table.read(key, bound)?.unwrap_or(0.0));
            (read("absolute")?, read("relative")?)
        }
        _ => (bound(field)?, bound(field)?),
    };
    Ok(Tolerance {
        absolute,
        relative,
        exact_integers,
    })
}

fn checker_args(spec: Table) -> Result<Vec<(String, Vec<String>)>> {
    let mut all = Vec::new();
    all.extend((spec.read("checker_args", Field::words)?).map(|words| (String::new(), words)));
    for group in spec
        .read("groups", Field::table)?
        .into_iter()
        .flat_map(Table::fields)
    {
        let table = group.table()?;
        table.allow_below(&["checker_args"], KEYS)?;
        let name = group.key.trim_end_matches('/').to_owned();
        all.extend((table.read("checker_args", Field::words)?).map(|words| (name, words)));
    }
    Ok(all)
}

fn input_table(field: &Field) -> Result<InputTable> {
    let help = "a case's input belongs under a [[case]] heading";
    let table = field.table().map_err(|error| error.help(help))?;
    table.allow_below(&["repeat", "lines", "constraints"], KEYS)?;
    let phrase = |field: &Field| {
        let text = field.string()?;
        let place = field.inner_place();
        Ok(Phrase { text, place })
    };
    let phrases = |field: &Field| match field.elements() {
        elements if elements.len() > MAX_PHRASES => {
            Err(field.error(format!("`{}` has over {MAX_PHRASES} entries", field.key)))
        }
        elements => elements.iter().map(phrase).collect(),
    };
    Ok(InputTable {
        place: table.place(),
        repeat: table.read("repeat", phrase)?,
        lines: table.read("lines", phrases)?.unwrap_or_default(),
        constraints: table.read("constraints", phrases)?.unwrap_or_default(),
    })
}

fn expectations(field: &Field, folder: &Path) -> Result<Vec<Expectation>> {
    let names = Verdict::ALL.map(|verdict| (verdict.name(), verdict));
    let verdicts = |field: &Field| -> Result<Vec<Verdict>> {
        field.elements().iter().map(|e| e.choice(&names)).collect()
    };
    let expectation = |entry: Field| {
        if KEYS.contains(&entry.key) && !folder.join(entry.key).exists() {
            let message = format!("`{}` stands under [expect]", entry.key);
            let help = "move it above the first [table] heading";
            return Err(entry.key_error(message).help(help));
        }
        let (wanted, also) = match entry.table() {
            Ok(table) => {
                let help = "a file name with a dot needs quotes: \"slow.rs\" = \"TLE\"";
                let is_dotted = table.get("verdict").is_none() && table.get("also").is_none();
                let allowed = table.allow(&["verdict", "also"]);
                allowed.map_err(|error| if is_dotted { error.help(help) } else { error })?;
                let read = |key| Ok(table.read(key, verdicts)?.unwrap_or_default());
                (read("verdict")?, Some(read("also")?))
            }
            Err(_) => (verdicts(&entry)?, None),
        };
        if wanted.is_empty() {
            return Err(entry.error(format!("`{}` expects no verdict", entry.key)));
        }
        Ok(Expectation {
            path: folder.join(entry.key),
            verdicts: wanted,
            also,
        })
    };
    field.table()?.fields().map(expectation).collect()
}
