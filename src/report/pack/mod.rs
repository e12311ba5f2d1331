//! What `judge pack` prints: the cases as `judge run` shows them, then the file and its parts.

mod concerns;
mod largest;
mod reasons;

use std::path::Path;

use unicode_width::UnicodeWidthStr;

pub use concerns::show as concerns;
pub use largest::largest_inputs;
pub use reasons::reasons;

use super::caveat;
use super::run::{self, RunReport};
use super::style::{BAD, BOLD, DIM, GOOD, INDENT, PLAIN, WARY, badge, pad, paint, safe};
use super::{Commands, failure, score, terminal};
use crate::clipboard::Copied;
use crate::compile::Submission;
use crate::error::Result;
use crate::judging::Event;
use crate::pack::{self, Concern, Destination, Outcome, Packed};
use crate::report::style::tag;
use crate::text::count;
use crate::units::Size;
use crate::verdict::DOES_NOT_COMPILE;
use crate::verdict::Verdict;
use crate::workspace::{Content, Problem, Profile};

pub struct PackReport<'a> {
    problem: &'a Problem,
    solution: &'a Path,
    /// `None` where stdout is for the text alone.
    path: Option<&'a Path>,
    /// Then the report is short, and on stderr.
    pub is_for_submit: bool,
    cases: RunReport,
    commands: Commands,
}

impl<'a> PackReport<'a> {
    pub fn new(
        problem: &'a Problem,
        solution: &'a Path,
        destination: &'a Destination,
        commands: Commands,
    ) -> Self {
        Self {
            problem,
            solution,
            path: destination.path(),
            is_for_submit: false,
            cases: RunReport::new(commands.clone()),
            commands,
        }
    }

    fn has_stdout(&self) -> bool {
        self.path.is_some() && !self.is_for_submit
    }

    fn print(&self, painted: String) {
        if self.has_stdout() { terminal::say(painted) } else { terminal::tell(painted) }
    }

    pub fn show(&mut self, event: pack::Event) {
        match event {
            pack::Event::Warning(message) => terminal::warning(message),
            pack::Event::Judging(event) => self.show_judging(event),
        }
    }

    /// `again` has all the flags that the command was given.
    pub fn conclude(
        &self,
        Packed { submission, outcome }: &Packed,
        again: &Commands,
    ) -> Result<()> {
        match outcome {
            Outcome::TooLarge(limit) => self.too_large(submission, *limit),
            Outcome::Rejected(verdict) => self.withheld(submission, *verdict, again),
            Outcome::Written { concerns, tested } => {
                if self.path.is_none() {
                    terminal::show_output(&Content::Bytes(submission.text().into()))?;
                }
                self.packed(submission, concerns, tested.is_some());
                tested.iter().flat_map(|it| caveat::unchecked(it)).for_each(terminal::warning);
            }
        }
        Ok(())
    }

    /// On stderr, only the failures and the verdict are shown.
    fn show_judging(&mut self, event: Event) {
        let id = &self.problem.id;
        match event {
            _ if self.has_stdout() => self.cases.show(event),
            Event::Failure(case, details) => {
                self.print(failure::render(case, details, &self.commands.rerun(id, &case.name)));
            }
            Event::Finished(report) => {
                run::show_error(event);
                failure::warnings(&report.warnings).into_iter().for_each(|it| self.print(it));
                let passed = report.cases.iter().filter(|case| case.verdict == Verdict::Accepted);
                let outcome = match &report.compile_error {
                    Some(messages) => {
                        self.print(run::compiler_messages(messages) + "\n");
                        DOES_NOT_COMPILE.to_owned()
                    }
                    None => {
                        let all = count(report.cases.len() + report.not_run, "case");
                        let earned = report.score.as_ref().map(|it| score::total(it) + "; ");
                        let earned = earned.unwrap_or_default();
                        format!("{earned}{} of {all} passed", passed.count())
                    }
                };
                self.print(format!("{}  {}: {outcome}", badge(report.verdict), paint(BOLD, id)));
            }
            Event::Invalid(problem, case, violation) => {
                self.print(caveat::invalid_case(problem, case, violation, &self.commands));
            }
            Event::Caveat(problem, report, case) => {
                self.print(caveat::of_case(problem, report, case, &self.commands))
            }
            Event::OnPypy(outcome) => self.print(format!("{INDENT}{}", failure::on_pypy(outcome))),
            Event::Defect(case, defect) => self.print(failure::defect(&case.name, defect)),
            _ => {}
        }
    }

    /// After a verdict other than AC.
    fn withheld(&self, submission: &Submission, verdict: Verdict, again: &Commands) {
        self.print(format!("{INDENT}{}", self.nothing_written()));
        if verdict != Verdict::CompileError {
            let (verb, flag) =
                if self.is_for_submit { ("submit", "--force") } else { ("pack", "--no-test") };
            let command = paint(BOLD, again.line(&[verb, &self.problem.id, flag]));
            self.print(format!("{INDENT}to {verb} it as it is: {command}"));
            submission.notes().iter().for_each(terminal::note);
        }
    }

    fn nothing_written(&self) -> String {
        match self.path.filter(|path| path.is_file()) {
            Some(path) => {
                safe(&format!("nothing was written, so {} is an older version", path.display()))
            }
            None => "nothing was written".to_owned(),
        }
    }

    fn too_large(&self, submission: &Submission, limit: Size) {
        let excess = Size(submission.size().0 - limit.0);
        self.print(format!(
            "{}  {}: {}, which is {excess} over the {limit} that {} takes",
            tag(BAD, "SIZE"),
            paint(BOLD, &self.problem.id),
            submission.size(),
            safe(&self.problem.profile.title),
        ));
        self.parts(submission);
        self.largest_items(submission);
        self.print(format!("{INDENT}{}", self.nothing_written()));
    }

    fn packed(&self, submission: &Submission, concerns: &[Concern], is_tested: bool) {
        let profile = &self.problem.profile;
        let name = self.path.map_or(self.problem.id.clone(), |path| path.display().to_string());
        let remark = if is_tested { "" } else { "; no case was run" };
        self.print(format!(
            "{}  {}: {}{remark}",
            tag(GOOD, "PACK"),
            paint(BOLD, name),
            against_limit(submission.size(), profile),
        ));
        self.parts(submission);
        if concerns.iter().any(|concern| matches!(concern, Concern::OverUnverifiedLimit(_))) {
            self.largest_items(submission);
        }
        // These are only worth reading until the cases pass.
        if !is_tested {
            submission.notes().iter().for_each(terminal::note);
        }
        concerns::show(concerns, profile);
    }

    fn parts(&self, submission: &Submission) {
        let libraries = submission.libraries();
        let bundled: usize = libraries.iter().map(|library| library.bytes).sum();
        if !libraries.is_empty() {
            let own = submission.text().len().saturating_sub(bundled);
            self.print(row(own, &safe(&self.solution.display().to_string())));
        }
        for library in libraries {
            self.print(row(library.bytes, &safe(&library.name)));
        }
        if let Some(before) = submission.squeezed_from {
            self.print(match submission.language().is_rust() {
                true => format!(
                    "{INDENT}the libraries' whitespace is squeezed; with it the file was {before}"
                ),
                false => format!("{INDENT}the headers are minified; in full the file was {before}"),
            });
        }
        if !submission.provided.is_empty() {
            let names: Vec<_> = submission.provided.iter().map(|one| one.name.as_str()).collect();
            let line =
                format!("{INDENT}provided by {}: {}", self.problem.profile.title, names.join(", "));
            self.print(paint(DIM, line));
        }
    }

    fn largest_items(&self, submission: &Submission) {
        let items = submission.largest_items();
        let Some(width) = items.iter().map(|item| item.name.width()).max() else {
            return;
        };
        self.print(format!("{INDENT}the largest items:"));
        for item in items {
            let place = reasons::file_and_line(&item.path, item.line);
            self.print(row(item.bytes, &format!("{}  {place}", pad(&safe(&item.name), width))));
        }
    }
}

/// A paste would now send whatever was copied last.
pub fn not_copied() {
    terminal::warning("nothing was copied, so the clipboard still holds what it held before");
}

/// Says no more than is known of how copying went.
pub fn copied(copied: Copied, submit_page: Option<&str>) {
    let outcome = match copied {
        Copied::Desktop(tool) => &format!("copied to the clipboard with {tool}"),
        Copied::RemoteDesktop(tool) => {
            &format!("copied with {tool}, to the clipboard of this machine's display")
        }
        Copied::Tmux => {
            "copied to tmux's buffer and offered to the terminal's clipboard; check the paste"
        }
        Copied::Terminal => {
            "offered to the terminal's clipboard (OSC 52), which does not confirm it; check the paste"
        }
    };
    terminal::tell(format!("{INDENT}{outcome}"));
    if let Some(page) = submit_page {
        terminal::tell(format!("{INDENT}submit it at {}", safe(page)));
    }
}

fn row(bytes: usize, painted: &str) -> String {
    format!("{INDENT}{:>8}  {painted}", Size(bytes as u64))
}

fn against_limit(size: Size, profile: &Profile) -> String {
    match profile.source_limit {
        Some(limit) => {
            let style = if size > limit { WARY } else { PLAIN };
            paint(style, size) + &paint(DIM, format_args!(" / {limit} on {}", profile.title))
        }
        None => size.to_string(),
    }
}
