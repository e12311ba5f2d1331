//! `--message-format short`: a `file:line:column: severity: message` line for each thing to look at.
//!
//! The verdict comes last, so that an editor jumps to the cause first.

use std::collections::HashSet;
use std::path::Path;

use super::compiler_errors::{self, own, split_place};
use super::crash;
use super::stress::{coverage, findings};
use super::style::safe;
use super::terminal::say;
use crate::error::{Error, Fault};
use crate::judging::{CaseReport, Crash, Defect, ProblemReport, RecordSearch, SourceLine};
use crate::search::{Conclusion, Counterexample, Report, Saved};
use crate::text;
use crate::units::Size;
use crate::verdict::{DOES_NOT_COMPILE, Status, Verdict};
use crate::workspace::{Problem, Workspace};

const LONGEST_MESSAGE: usize = 400;
const QUOTED_INPUT: usize = 80;

#[derive(Clone, Copy)]
enum Severity {
    Error,
    Warning,
    Note,
}

impl From<Verdict> for Severity {
    fn from(verdict: Verdict) -> Self {
        match verdict.status() {
            Status::Holds => Self::Note,
            Status::BadInput => Self::Warning,
            _ => Self::Error,
        }
    }
}

/// Prints the lines of one problem.
struct Lines<'a> {
    /// What has no line of its own goes on the first line of this file.
    file: &'a Path,
    printed: HashSet<String>,
}

impl<'a> Lines<'a> {
    fn new(file: &'a Path) -> Self {
        Self { file, printed: HashSet::new() }
    }

    fn add(&mut self, place: Option<SourceLine>, severity: Severity, message: &str) {
        let start = || SourceLine { file: self.file.display().to_string(), line: 1, column: 1 };
        let SourceLine { file, line, column } = place.unwrap_or_else(start);
        let severity = match severity {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        };
        let message = text::clip(message.trim(), LONGEST_MESSAGE);
        let text = format!("{file}:{}:{}: {severity}: {message}", line.max(1), column.max(1));
        if self.printed.insert(text.clone()) {
            say(safe(&text.replace('\n', " ")));
        }
    }

    fn compile_error(&mut self, messages: &str) {
        let errors = compiler_errors::find(messages);
        if errors.is_empty() {
            self.add(None, Severity::Error, messages);
        }
        errors.into_iter().for_each(|it| self.add(it.place, Severity::Error, &it.message));
        // `judge` adds its own advice at the end. A compiler's advice has quoted code below it.
        if let Some((_, help)) = messages.rsplit_once("\nhelp: ").filter(|it| !it.1.contains(" |"))
        {
            self.add(None, Severity::Note, &Vec::from_iter(help.split_whitespace()).join(" "));
        }
        self.add(None, Severity::Error, &format!("{}: {DOES_NOT_COMPILE}", Verdict::CompileError));
    }

    fn error(&mut self, error: &Error) {
        let (cause, rest) = error.message.split_once('\n').unwrap_or((&error.message, ""));
        // A checker or a reference that does not compile has lines of its own.
        for it in compiler_errors::find(rest).into_iter().filter(|it| it.place.is_some()) {
            self.add(it.place, Severity::Error, &it.message);
        }
        let place = error.place.as_ref().filter(|it| it.path.is_file()).map(|it| SourceLine {
            file: it.path.display().to_string(),
            line: it.line,
            column: it.column,
        });
        let help = error.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        self.add(place, Severity::Error, &format!("{cause}{help}"));
    }
}

/// For an error that ends the command. Without a place, it only goes to stderr, as every error does.
pub fn error(error: &Error) {
    if let Some(place) = error.place.as_ref().filter(|_| error.fault != Fault::Interrupted) {
        Lines::new(&place.path).error(error);
    }
}

/// The line of a crash or a failed check, and what happened there.
fn cause(defect: Option<&Defect>, crash: Option<&Crash>) -> Option<(SourceLine, String)> {
    let checked = match defect {
        Some(Defect::Found(crash)) => Some(&**crash),
        _ => None,
    };
    checked.into_iter().chain(crash).find_map(|crash| {
        let what = crash::with_reason(crash.kind.name(), crash);
        Some((own(crash.own_place.clone()?)?, what))
    })
}

/// `sample, record 2`.
fn case_name(case: &CaseReport) -> String {
    match case.details.as_ref().and_then(|details| details.record.as_ref()) {
        Some(RecordSearch::Found(record)) => format!("{}, record {}", case.name, record.number),
        _ => case.name.clone(),
    }
}

pub fn run(report: &ProblemReport, workspace: &Workspace) {
    let spec = workspace.spec_path(&report.id);
    let mut lines = Lines::new(report.solution.as_ref().filter(|it| it.is_file()).unwrap_or(&spec));
    if let Some(messages) = &report.compile_error {
        return lines.compile_error(messages);
    } else if let Some(error) = &report.error {
        return lines.error(error);
    }
    let mut places = Vec::new();
    for case in &report.cases {
        let Some(details) = &case.details else { continue };
        let found = cause(details.defect.as_ref(), details.judgement.crash.as_deref());
        if let Some((place, what)) = found.filter(|it| !places.contains(&it.0)) {
            places.push(place.clone());
            let message = format!("{what} ({} on case {})", case.verdict, case_name(case));
            lines.add(Some(place), case.verdict.into(), &message);
        }
    }
    for (place, message) in report.warnings.iter().filter_map(|it| split_place(it)) {
        lines.add(own(place), Severity::Warning, message);
    }
    let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let all = text::count(report.cases.len() + report.not_run, "case");
    let mut message = format!("{}: {passed} of {all} passed", report.verdict);
    if let Some(score) = report.score.as_ref().filter(|score| score.is_whole) {
        message += &format!("; {}", unpainted(&super::score::total(score)));
    }
    if let Some(case) = report.decisive_case().filter(|case| case.verdict != Verdict::Accepted) {
        message += &format!("; case {}: {}", case_name(case), case.message);
    }
    lines.add(None, report.verdict.into(), message.trim_end_matches(": "));
}

pub fn stress(report: &Report, saved: Option<&Saved>, problem: &Problem, solution: &Path) {
    let mut lines =
        Lines::new(Some(solution).filter(|it| it.is_file()).unwrap_or(&problem.spec_path));
    let cause_of = |found: &Counterexample| {
        let stopped = found.stopped_at.clone().and_then(own);
        cause(found.defect.as_ref(), found.finding.judgement.crash.as_deref())
            .or(stopped.map(|place| (place, "it was stopped here".into())))
    };
    let mut verdict = None;
    match &report.conclusion {
        Conclusion::CompileError(messages) => return lines.compile_error(messages),
        Conclusion::Found(found) => {
            let (judgement, input) = (&found.finding.judgement, input(found));
            let case = saved.map_or(String::new(), |it| format!(", saved as case {}", it.name));
            if let Some((place, what)) = cause_of(found) {
                let message = format!("{what} ({} on {input})", judgement.verdict);
                lines.add(Some(place), Severity::Error, &message);
            }
            verdict =
                Some(format!("{}: on {input}{case}: {}", judgement.verdict, judgement.message));
        }
        Conclusion::NothingFound => {}
    }
    for suspect in &report.suspects {
        let (place, what) = cause_of(&suspect.found).unzip();
        let what = match suspect.verdict() {
            Some(verdict) => format!("{verdict}: {}", findings::message(suspect)),
            None => what.unwrap_or_else(|| findings::message(suspect)),
        };
        let (input, doubts) = (input(&suspect.found), findings::bearing_doubts(suspect));
        lines.add(place, Severity::Warning, &format!("{what} (suspect: {input}){doubts}"));
    }
    report.helper_error.iter().for_each(|error| lines.error(error));
    match verdict {
        Some(verdict) => lines.add(None, Severity::Error, &verdict),
        None => {
            let summary = unpainted(&coverage::summary(report, problem));
            match coverage::is_accepted(report) {
                true => {
                    lines.add(None, Severity::Note, &format!("{}: {summary}", Verdict::Accepted))
                }
                false => lines.add(None, Severity::Warning, &summary),
            }
        }
    }
}

/// ``input `2 / 1 5` ``, with a slash between its lines.
fn input(found: &Counterexample) -> String {
    let start = found.finding.candidate.input.read(Size::kib(1)).unwrap_or_default();
    let start = String::from_utf8_lossy(&start).trim_end().replace('\n', " / ");
    format!("input `{}`", text::clip(&start, QUOTED_INPUT))
}

fn unpainted(painted: &str) -> String {
    anstream::adapter::strip_str(painted).to_string()
}
