//! What `judge run` prints: a line a case, the first failures in full, and a summary.

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::library_notes::without_library_notes;
use super::style::{BAD, BOLD, DIM, HINT, INDENT, PLAIN, WARY, badge, pad, paint, safe};
use super::terminal::{self, say, tell};
use super::{Commands, Screen, caveat, failure, score};
use crate::error::{Error, Result};
use crate::judging::{
    CaseReport, Caveat, Defect, Event, History, InputRun, Judgement, ProblemReport, Usage,
};
use crate::text::{self, and_more, count};
use crate::units::show_time;
use crate::verdict::{DOES_NOT_COMPILE, Verdict};
use crate::workspace::{Case, Problem};

/// With more cases than this, those that pass get no line.
const LISTED_CASES: usize = 30;
const LISTED_FAILURES: usize = 10;
const WIDEST_NAME: usize = 32;
/// The share of a limit from which an AC may not hold on a slower judge.
pub(super) const CLOSE_TO_LIMIT: f64 = 0.8;
/// From this time on, the speed of a quick build may mislead.
const NOTABLE_TIME: Duration = Duration::from_millis(100);
const COMPILER_LINES: usize = 80;
/// The rows of a terminal that stand above and below a compiler's messages.
const ROWS_AROUND_MESSAGES: usize = 8;
const LEAST_COMPILER_LINES: usize = 6;
pub(super) const DO_NOT_SUBMIT: &str = "submit? no:";

/// Renders the events of one problem.
#[derive(Default)]
pub struct RunReport {
    /// Of an optimisation problem, to show each score beside the best.
    pub history: Option<History>,
    /// With one, the report is brief: only the first failure is shown.
    pub screen: Option<Screen>,
    pub is_in_watch: bool,
    /// The error of having no cases, where that is the usual state after starting an interactor.
    expected_error: Option<Error>,
    has_shown_failure: bool,
    has_objective: bool,
    commands: Commands,
    id: String,

    lacks_interactor: bool,
    is_folded: bool,
    total: usize,
    seen: usize,
    name_width: usize,
    failures: usize,
}

impl RunReport {
    pub fn new(commands: Commands) -> Self {
        Self { commands, ..Self::default() }
    }

    /// For the brief report and the full one alike.
    fn say(&mut self, text: String) {
        self.detail(text.clone());
        self.screen.iter_mut().for_each(|screen| screen.show(text.clone()));
    }

    /// For the full report alone.
    fn detail(&mut self, text: String) {
        match &mut self.screen {
            Some(screen) => screen.keep([text]),
            None => say(text),
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Started { problem, solution, cases } => self.start(problem, solution, cases),
            Event::Case(case) => self.case(case),
            Event::FindingRecord(case) => {
                terminal::begin_activity(&format!(
                    "looking for the record that fails in {}",
                    case.name
                ));
            }
            Event::Defect(case, defect) => {
                let line = failure::defect(&case.name, defect);
                self.detail(line.clone());
                if let (Some(screen), Defect::Found(_)) = (&mut self.screen, defect) {
                    screen.put_first(line);
                }
            }
            Event::Invalid(problem, case, violation) => {
                self.say(caveat::invalid_case(problem, case, violation, &self.commands));
            }
            Event::Caveat(problem, report, case) => {
                self.say(caveat::of_case(problem, report, case, &self.commands));
            }
            Event::OnPypy(outcome) => {
                self.say(format!("{INDENT}{}", paint(HINT, failure::on_pypy(outcome))));
            }
            Event::Failure(case, details) => {
                terminal::end_progress();
                let rerun = self.commands.rerun(&self.id, &case.name);
                self.detail(failure::render(case, details, &rerun));
                let is_first = !std::mem::replace(&mut self.has_shown_failure, true);
                if let Some(screen) = self.screen.as_mut().filter(|_| is_first) {
                    screen.show(failure::render_briefly(case, details));
                }
            }
            Event::Finished(report) => self.finish(report),
        }
    }

    fn finish(&mut self, report: &ProblemReport) {
        terminal::end_progress();
        report.compile_error.iter().for_each(|messages| self.say(compiler_messages(messages)));
        match &report.error {
            Some(_) if report.error == self.expected_error => self.say(self.ask_for_hidden_input()),
            error => error.iter().for_each(terminal::error),
        }
        if self.seen < self.total {
            self.count_unlisted();
        }
        failure::warnings(&report.warnings).into_iter().for_each(|it| self.say(it));
        self.detail(summary(report, &format!("{}:", report.id)));
        // The line that follows a pass comes from the search.
        let is_against = !report.allows_submission() && report.error.is_none();
        if let Some(screen) = self.screen.as_mut().filter(|_| is_against) {
            screen.show(summary(report, DO_NOT_SUBMIT));
        }
        if self.lacks_interactor && report.verdict == Verdict::NoAnswer {
            self.detail(self.ways_without_interactor());
        }
        if report.cases.iter().any(|case| case.caveat == Some(Caveat::OtherOutput)) {
            let command = self.commands.new_helper(&self.id, "checker");
            let hint = format!(
                "several outputs are right here, so check yours by eye; `{command}` starts a checker"
            );
            self.detail(format!("{INDENT}{}", paint(HINT, safe(&hint))));
        }
    }

    fn ask_for_hidden_input(&self) -> String {
        let add = self.commands.line(&["add", &self.id]);
        let hint =
            format!("next, add a hidden input for the interactor to read: press a, or run `{add}`");
        format!("{INDENT}{}", paint(HINT, hint))
    }

    fn ways_without_interactor(&self) -> String {
        let command = |words: &[&str]| paint(BOLD, self.commands.line(words));
        let id = &self.id;
        let fact =
            format!("`{id}` has no interactor, so only a sample's own questions get replies");
        let lines = [
            paint(HINT, fact),
            format!("reply by hand: {}", command(&["run", id, "--input", "-"])),
            format!("or write one:  {}", paint(BOLD, self.commands.new_helper(id, "interactor"))),
        ];
        lines.map(|line| format!("{INDENT}{line}")).join("\n")
    }

    fn start(&mut self, problem: &Problem, solution: &Path, cases: &[Case]) {
        self.id = problem.id.clone();
        let awaits_case = self.is_in_watch && problem.interactor.is_some() && cases.is_empty();
        self.expected_error = awaits_case.then(|| problem.no_cases());
        self.lacks_interactor = problem.lacks_interactor();
        self.has_objective = problem.objective.is_some();
        self.total = cases.len();
        self.is_folded = cases.len() > LISTED_CASES;
        let widest = cases.iter().map(|case| case.name.width()).max();
        self.name_width = widest.unwrap_or(0).min(WIDEST_NAME);
        self.say(heading(problem, solution));
    }

    fn case(&mut self, case: &CaseReport) {
        let is_failure = case.verdict != Verdict::Accepted;
        self.failures += usize::from(is_failure);
        if !self.is_folded || (is_failure && self.failures <= LISTED_FAILURES) {
            let score = case.score.filter(|_| self.has_objective);
            let score = score.map(|it| score::beside_best(it, &case.name, self.history.as_ref()));
            self.detail(case_line_with(case, self.name_width, &score.unwrap_or_default()));
            failure::passing_stderr(case).into_iter().for_each(|it| self.detail(it));
        }
        self.seen += 1;
        if (self.is_folded || self.screen.is_some()) && self.seen == 1 {
            terminal::begin_steps(self.total, "cases");
        }
        terminal::step();
        if self.seen == self.total {
            self.count_unlisted();
        }
    }

    fn count_unlisted(&mut self) {
        if let Some(more) = and_more(self.failures, LISTED_FAILURES).filter(|_| self.is_folded) {
            self.detail(paint(DIM, format_args!("{INDENT}{more} that did not pass")));
        }
    }
}

pub fn heading(problem: &Problem, solution: &Path) -> String {
    heading_with(problem, solution.display())
}

pub fn heading_with(problem: &Problem, detail: impl Display) -> String {
    let title = problem.title.iter().map(|title| safe(title) + "  ");
    format!("{}  {}{}", paint(BOLD, &problem.id), title.collect::<String>(), paint(DIM, detail))
}

/// The part of a report that belongs on stderr, and so appears with `--json` too.
pub fn show_error(event: Event) {
    if let Event::Finished(report) = event {
        report.error.iter().for_each(terminal::error);
    }
}

/// The shares of the time limit and the memory limit that were used.
fn shares(Usage { measured, limits }: &Usage) -> (f64, f64) {
    let time = measured.cpu.div_duration_f64(limits.cpu);
    (time, measured.memory.0 as f64 / limits.memory.0 as f64)
}

pub fn case_line(case: &CaseReport, name_width: usize) -> String {
    case_line_with(case, name_width, "")
}

fn case_line_with(case: &CaseReport, name_width: usize, score: &str) -> String {
    let Usage { measured, limits } = &case.usage;
    let (time_share, memory_share) = shares(&case.usage);
    let against = |used: String, limit: String, share: f64| {
        let style = match share {
            _ if share > 1.0 => BAD,
            CLOSE_TO_LIMIT.. => WARY,
            _ => PLAIN,
        };
        paint(style, format_args!("{used:>8}")) + &paint(DIM, format_args!(" / {limit}"))
    };
    let time = against(show_time(measured.cpu), show_time(limits.cpu), time_share);
    let memory = against(measured.memory.to_string(), limits.memory.to_string(), memory_share);
    let name = pad(&safe(&case.name), name_width);
    let message = match case.message.as_str() {
        "" if case.verdict == Verdict::NoAnswer => format!("  {}", Judgement::unchecked().message),
        "" => String::new(),
        message if case.verdict == Verdict::Accepted => {
            paint(DIM, format_args!("  {}", text::clip(message, 40)))
        }
        message => safe(&format!("  {message}")),
    };
    format!("{}  {name} {time} {memory}{score}{message}", badge(case.verdict))
}

/// A compiler's messages, and the verdict below them.
pub fn compile_error(messages: &str, id: Option<&str>) -> String {
    let id = id.map_or(String::new(), |id| paint(BOLD, id) + ": ");
    let verdict = badge(Verdict::CompileError);
    format!("{}\n\n{verdict}  {id}{DOES_NOT_COMPILE}", compiler_messages(messages))
}

/// Colours a compiler's plain messages, and cuts a flood of them.
pub fn compiler_messages(messages: &str) -> String {
    let line = |line: &str| match line.split_once(':') {
        Some((label, rest)) if label.starts_with("error") => {
            paint(BAD, label) + ":" + &paint(BOLD, rest)
        }
        Some((label @ "warning", rest)) => paint(WARY, label) + ":" + &safe(rest),
        _ => match text::clip(line, 400).split_once(": error:") {
            Some((place, rest)) => {
                format!("{}: {}{}", paint(BOLD, place), paint(BAD, "error:"), safe(rest))
            }
            None => safe(&text::clip(line, 400)),
        },
    };
    let shortened = without_library_notes(messages);
    let messages = shortened.as_deref().unwrap_or(messages);
    // Warnings only bury the error.
    let paragraphs = messages.split("\n\n").filter(|paragraph| !paragraph.starts_with("warning"));
    let errors = paragraphs.collect::<Vec<_>>().join("\n\n");
    let messages = if errors.is_empty() { messages } else { &errors };
    // The first error must not scroll away.
    let room = terminal::fitting(messages.lines().take(COMPILER_LINES), ROWS_AROUND_MESSAGES);
    let mut lines = Vec::from_iter(messages.lines().take(room.max(LEAST_COMPILER_LINES)).map(line));
    if let cut @ 1.. = messages.lines().count() - lines.len() {
        lines.push(paint(DIM, format_args!("… and {}", count(cut, "more line"))));
    }
    lines.join("\n")
}

fn summary(report: &ProblemReport, subject: &str) -> String {
    let passed: Vec<_> =
        report.cases.iter().filter(|case| case.verdict == Verdict::Accepted).collect();
    let slowest = passed.iter().max_by_key(|case| case.usage.measured.cpu);
    let largest = passed.iter().max_by_key(|case| case.usage.measured.memory);
    let all = count(report.cases.len() + report.not_run, "case");
    let mut outcome = match (report.verdict, slowest.zip(largest)) {
        (Verdict::CompileError, _) => DOES_NOT_COMPILE.to_owned(),
        _ if report.cases.is_empty() => "not judged".to_owned(),
        (Verdict::Accepted, Some((slowest, largest))) => {
            let (time, memory) =
                (show_time(slowest.usage.measured.cpu), largest.usage.measured.memory);
            let is_rough = report.is_quick && slowest.usage.measured.cpu >= NOTABLE_TIME;
            let note = paint(DIM, "  (a quick build; --exact times the judge's)");
            let note = if is_rough { &note } else { "" };
            format!("{all} passed, in at most {time} and {memory}{note}")
        }
        _ => format!("{} of {all} passed; {}", passed.len(), tally(report)),
    };
    let has_details = report.cases.iter().any(|case| case.details.is_some());
    let gap = if has_details || report.compile_error.is_some() { "\n" } else { "" };
    let mut lines = gap.to_owned();
    if let Some(score) = &report.score {
        // With `--case`, a total would count the other cases as lost.
        lines.extend(score::groups(score).into_iter().map(|line| line + "\n"));
        if score.is_whole {
            outcome = format!("{}; {outcome}", score::total(score));
        }
    }
    lines += &format!("{}  {} {outcome}", badge(report.verdict), paint(BOLD, subject));
    let time = slowest.map(|case| (case, shares(&case.usage).0, "time"));
    let memory = largest.map(|case| (case, shares(&case.usage).1, "memory"));
    for (case, share, limit) in
        time.into_iter().chain(memory).filter(|use_| use_.1 >= CLOSE_TO_LIMIT)
    {
        let (label, name, percent) = (paint(WARY, "warning:"), safe(&case.name), share * 100.0);
        lines += &format!(
            "\n{INDENT}{label} {name} is close to the {limit} limit ({percent:.0}% of it)"
        );
    }
    lines
}

/// `2 WA, 1 TLE, 4 not run`.
fn tally(report: &ProblemReport) -> String {
    let of = |verdict| report.cases.iter().filter(|case| case.verdict == verdict).count();
    let failures = Verdict::ALL.into_iter().filter(|&verdict| verdict != Verdict::Accepted);
    let counts =
        failures.map(|verdict| (of(verdict), verdict.name())).chain([(report.not_run, "not run")]);
    let parts = counts.filter(|part| part.0 > 0).map(|(number, name)| format!("{number} {name}"));
    parts.collect::<Vec<_>>().join(", ")
}

/// The last line, where there were several problems.
pub fn total(verdict: Verdict, reports: &[ProblemReport]) {
    if reports.len() < 2 {
        return;
    }
    let failed: Vec<_> =
        reports.iter().filter(|report| report.verdict != Verdict::Accepted).collect();
    let named =
        failed.iter().take(LISTED_FAILURES).map(|r| format!("{} {}", safe(&r.id), r.verdict));
    let more = (failed.len() > LISTED_FAILURES).then(|| "…".to_owned());
    let named = named.chain(more).collect::<Vec<_>>().join(", ");
    let all = count(reports.len(), "problem");
    say(match reports.len() - failed.len() {
        _ if failed.is_empty() => format!("\n{}  all {all} passed", badge(verdict)),
        passed => format!("\n{}  {passed} of {all} passed; {named}", badge(verdict)),
    });
}

/// stdout gets the solution's output and nothing else.
pub fn input_run(input_run: &InputRun) -> Result<()> {
    if !input_run.stderr.is_empty() {
        tell(safe(input_run.stderr.trim_end()));
    }
    terminal::show_output(&input_run.output)?;
    input_run
        .dialogue
        .iter()
        .for_each(|dialogue| say(failure::dialogue(dialogue, usize::MAX).join("\n")));
    if let Some(messages) = &input_run.report.compile_error {
        tell(compile_error(messages, None));
    }
    input_run.report.cases.iter().for_each(|case| tell(case_line(case, 0)));
    Ok(())
}
