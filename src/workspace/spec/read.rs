//! Reading a spec.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::model::{Expectation, Group, Helper, Spec, ValidatorArgs};
use super::subtask::{self, ExpectedScore, Objective, SUBTASK_KEYS, Scoring, Subtask};
use crate::check::protocol::Protocol;
use crate::check::score::PointsScale;
use crate::check::{CompareMode, Tolerance};
use crate::content::Content;
use crate::error::Result;
use crate::format::{InputTable, OutputTable, Phrase};
use crate::verdict::Verdict;
use crate::workspace::case::{Answer, Case, InlineCase, default_name};
use crate::workspace::language::Language;
use crate::workspace::names;
use crate::workspace::toml_file::{Field, Table};

const MAX_PHRASES: usize = 200;

const KEYS: &[&str] = &[
    "title",
    "url",
    "judge",
    "time_limit",
    "memory_limit",
    "output_limit",
    "stack_limit",
    "flags",
    "input_file",
    "output_file",
    "compare",
    "tolerance",
    "exact_integers",
    "ignore_case",
    "several_answers",
    "reference",
    "generator",
    "checker",
    "interactor",
    "validator",
    "validator_args",
    "interactive",
    "protocol",
    "checker_args",
    "checker_points",
    "checker_time_limit",
    "checker_needs_answer",
    "objective",
    "scoring",
    "groups",
    "input",
    "output",
    "expect",
    "case",
];

/// Paths in it start at `folder`.
pub fn read(spec: Table, folder: &Path) -> Result<Spec> {
    spec.allow(KEYS)?;
    let program = |role, field: &Field| {
        let written = field.string()?;
        Ok(Helper { role, path: folder.join(&written), written, place: field.place() })
    };
    let helper = |role| spec.read(role, |field| program(role, field));
    let named = spec.get("validator").map_or(Vec::new(), |field| field.elements());
    let protocol = spec.read("protocol", |field| field.choice(&Protocol::NAMES))?;
    let scoring = spec.read("scoring", |field| field.choice(&Scoring::NAMES))?;
    let expectations = spec.read("expect", |field| expectations(field, folder))?;
    let exact_integers = spec.read("exact_integers", Field::bool)?.unwrap_or(true);
    let interactor = helper("interactor")?;
    Ok(Spec {
        title: spec.read("title", Field::scalar)?,
        url: spec.read("url", Field::string)?,
        judge: spec.read("judge", Field::string)?,
        time_limit: spec.read("time_limit", Field::time)?,
        memory_limit: spec.read("memory_limit", Field::size)?,
        output_limit: spec.read("output_limit", Field::size)?,
        stack_limit: spec.read("stack_limit", Field::size)?,
        checker_time_limit: spec.read("checker_time_limit", Field::time)?,
        checker_needs_answer: spec.read("checker_needs_answer", Field::bool)?,
        input_file: spec.read("input_file", file_name)?,
        output_file: spec.read("output_file", file_name)?,
        tolerance: spec.read("tolerance", |field| tolerance(field, exact_integers))?,
        compare: spec.read("compare", |field| field.choice(&CompareMode::NAMES))?,
        ignore_case: spec.read("ignore_case", Field::bool)?.unwrap_or(false),
        has_several_answers: spec.read("several_answers", Field::bool)?.unwrap_or(false),
        reference: helper("reference")?,
        generator: helper("generator")?,
        checker: helper("checker")?,
        is_interactive: spec.read("interactive", Field::bool)? == Some(true)
            || interactor.is_some(),
        interactor,
        protocol: protocol.unwrap_or_default(),
        objective: spec.read("objective", |field| field.choice(&Objective::NAMES))?,
        checker_args: spec.read("checker_args", Field::words)?.unwrap_or_default(),
        checker_points: (spec.read("checker_points", |field| field.choice(&PointsScale::NAMES))?)
            .unwrap_or_default(),
        validator_args: (spec.read("validator_args", |field| validator_args(field, &named))?)
            .unwrap_or_default(),
        validators: named.iter().map(|field| program("validator", field)).collect::<Result<_>>()?,
        groups: spec
            .read("groups", |field| groups(field, &named, scoring.unwrap_or_default()))?
            .unwrap_or_default(),
        input: spec.read("input", input_table)?,
        output: spec.read("output", output_table)?,
        expectations: expectations.unwrap_or_default(),
    })
}

/// `flags`, by the name of one of `languages`.
pub(in crate::workspace) fn flags(
    field: &Field,
    languages: &[Language],
) -> Result<BTreeMap<String, Vec<String>>> {
    let help = "name the language, as in flags.cpp = [\"-std=c++17\"]";
    let table = field.table().map_err(|error| error.help(help))?;
    table.allow_below(&Vec::from_iter(languages.iter().map(|it| &*it.name)), KEYS)?;
    table.fields().map(|own| Ok((own.key.to_owned(), own.words()?))).collect()
}

fn file_name(field: &Field) -> Result<String> {
    let name = field.string()?;
    if name.contains('/') || names::check_case_name(&name).is_err() {
        let message = format!("`{}` must be a plain file name", field.key);
        return Err(field.error(message).help("write it like \"game.in\""));
    }
    Ok(name)
}

fn tolerance(field: &Field, exact_integers: bool) -> Result<Tolerance> {
    let help = "write it like 1e-6, { absolute = 1e-6 } or { relative = 1e-6 }";
    let bound = |field: &Field| match field.scalar()?.trim().parse::<f64>() {
        Ok(bound) if bound.is_finite() && bound >= 0.0 => Ok(bound),
        _ => Err(field.error("a tolerance is a number, zero or more").help(help)),
    };
    let (absolute, relative) = match field.table() {
        Ok(table) if table.fields().next().is_some() => {
            table.allow_below(&["absolute", "relative"], KEYS)?;
            let read = |key| Ok(table.read(key, bound)?.unwrap_or(0.0));
            (read("absolute")?, read("relative")?)
        }
        _ => (bound(field)?, bound(field)?),
    };
    Ok(Tolerance { absolute, relative, exact_integers })
}

fn groups(
    field: &Field,
    validators: &[Field],
    scoring: Scoring,
) -> Result<BTreeMap<String, Group>> {
    let keys = [&["checker_args", "validator_args"][..], &SUBTASK_KEYS].concat();
    let group = |field: &Field| {
        let table = field.table()?;
        table.allow_below(&keys, KEYS)?;
        let constraints = table.read("constraints", phrases)?.unwrap_or_default();
        let group = Group {
            checker_args: table.read("checker_args", Field::words)?,
            validator_args: table.read("validator_args", |it| validator_args(it, validators))?,
            subtask: Subtask::read(table, scoring, constraints)?,
        };
        Ok((field.key.trim_end_matches('/').to_owned(), group))
    };
    let fields: Vec<_> = field.table()?.fields().collect();
    let mut groups: Vec<_> = fields.iter().map(group).collect::<Result<_>>()?;
    let needs = (groups.iter().zip(&fields))
        .map(|((name, group), field)| (name.as_str(), field, &group.subtask.needs[..]));
    let positions = subtask::positions(&Vec::from_iter(needs))?;
    for (name, group) in &mut groups {
        group.subtask.position = positions[name];
    }
    Ok(groups.into_iter().collect())
}

fn phrase(field: &Field) -> Result<Phrase> {
    let (text, place) = (field.string()?, field.inner_place());
    Ok(Phrase { text, place })
}

fn phrases(field: &Field) -> Result<Vec<Phrase>> {
    match field.elements() {
        elements if elements.len() > MAX_PHRASES => {
            Err(field.error(format!("`{}` has over {MAX_PHRASES} entries", field.key)))
        }
        elements => elements.iter().map(phrase).collect(),
    }
}

fn validator_args(field: &Field, validators: &[Field]) -> Result<ValidatorArgs> {
    let Some(table) = field.as_table() else {
        return field.words().map(ValidatorArgs::All);
    };
    table.allow(&validators.iter().map(Field::str).collect::<Result<Vec<_>>>()?)?;
    let each = table.fields().map(|own| Ok((own.key.to_owned(), own.words()?)));
    each.collect::<Result<_>>().map(ValidatorArgs::Each)
}

fn input_table(field: &Field) -> Result<InputTable> {
    let help = "a case's input belongs under a [[case]] heading";
    let table = field.table().map_err(|error| error.help(help))?;
    table.allow_below(&["repeat", "lines", "constraints", "doubts"], KEYS)?;
    record_table(table)
}

fn output_table(field: &Field) -> Result<OutputTable> {
    let help = "a case's output belongs under a [[case]] heading";
    let table = field.table().map_err(|error| error.help(help))?;
    table.allow_below(&["lines", "constraints", "doubts", "or", "unique", "complete"], KEYS)?;
    // `or = -1` needs no quotes.
    let line = |it: &Field| Ok(Phrase { text: it.scalar()?, place: it.inner_place() });
    let lines = |it: &Field| it.elements().iter().map(line).collect::<Result<_>>();
    Ok(OutputTable {
        record: record_table(table)?,
        alternatives: table.read("or", lines)?.unwrap_or_default(),
        unique: table.read("unique", phrases)?.unwrap_or_default(),
        is_complete: table.read("complete", Field::bool)?.unwrap_or(false),
    })
}

fn record_table(table: Table) -> Result<InputTable> {
    Ok(InputTable {
        place: table.place(),
        repeat: table.read("repeat", phrase)?,
        lines: table.read("lines", phrases)?.unwrap_or_default(),
        constraints: table.read("constraints", phrases)?.unwrap_or_default(),
        doubts: table.read("doubts", Field::strings)?.unwrap_or_default(),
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
        let (wanted, also, score) = match entry.as_table() {
            Some(table) => {
                let help = "a file name with a dot needs quotes: \"slow.rs\" = \"TLE\"";
                let keys = ["verdict", "also", "score"];
                let is_dotted = keys.iter().all(|key| table.get(key).is_none());
                let allowed = table.allow(&keys);
                allowed.map_err(|error| if is_dotted { error.help(help) } else { error })?;
                let read = |key| Ok(table.read(key, verdicts)?.unwrap_or_default());
                let score = table.read("score", ExpectedScore::read)?;
                let has_also = score.is_none() || table.get("also").is_some();
                (read("verdict")?, has_also.then(|| read("also")).transpose()?, score)
            }
            None => match subtask::number(&entry) {
                Some(score) => (Vec::new(), None, Some(ExpectedScore::Between(score, score))),
                None => (verdicts(&entry)?, None, None),
            },
        };
        if wanted.is_empty() && score.is_none() {
            return Err(entry.error(format!("`{}` expects no verdict", entry.key)));
        }
        Ok(Expectation { path: folder.join(entry.key), verdicts: wanted, also, score })
    };
    field.table()?.fields().map(expectation).collect()
}

pub(in crate::workspace) fn inline_cases(spec: Table) -> Result<Vec<InlineCase>> {
    let mut names = HashSet::new();
    let read = |(index, table): (usize, Table)| {
        table.allow_below(&["name", "input", "output", "limits_only"], KEYS)?;
        let name = table.read("name", |field| {
            let name = field.scalar()?;
            names::check_case_name(&name).map_err(|error| error.at(field.place()))?;
            Ok(name)
        })?;
        let name = name.unwrap_or_else(|| default_name(index));
        if !names.insert(name.clone()) {
            let message = format!("two cases are named `{name}`");
            return Err(table.error(message).help("rename one"));
        }
        inline_case(table, name)
    };
    let tables = spec.read("case", Field::tables)?.unwrap_or_default();
    tables.into_iter().enumerate().map(read).collect()
}

fn inline_case(table: Table, name: String) -> Result<InlineCase> {
    let content = |field: &Field| Ok(Content::from(field.string()?.into_bytes()));
    let limits_only = table.read("limits_only", Field::bool)?.unwrap_or(false);
    let answer = match (table.read("output", content)?, limits_only) {
        (Some(_), true) => {
            let message = "a case cannot have both `output` and `limits_only`";
            return Err(table.error(message).help("remove one of the two"));
        }
        (Some(output), false) => Answer::Known(output),
        (None, true) => Answer::LimitsOnly,
        (None, false) => Answer::Missing,
    };
    match table.read("input", content)? {
        Some(input) => Ok(InlineCase::Whole(Case { name, input, answer })),
        None if limits_only => Ok(InlineCase::LimitsOnlyFile(name)),
        None => Err(table
            .error(format!("case `{name}` has no `input`"))
            .help("for a problem that reads nothing, write input = \"\"")),
    }
}
