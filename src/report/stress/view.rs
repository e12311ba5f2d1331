//! A search on the terminal: live progress, warnings, and the conclusion.

use std::path::Path;
use std::time::{Duration, Instant};

use super::numbers::amount;
use super::{coverage, findings};
use crate::judging::Defect;
use crate::report::run::{
    compile_error, {self},
};
use crate::report::style::{BOLD, DIM, INDENT, badge, paint};
use crate::report::terminal::{self, say};
use crate::report::{Commands, caveat, crash, generate};
use crate::search::{Conclusion, Counterexample, Culprit, Event, Notice, Options, Report, Saved};
use crate::units::show_time;
use crate::workspace::Problem;

const REDRAW_INTERVAL: Duration = Duration::from_millis(90);

pub struct StressReport<'a> {
    problem: &'a Problem,
    options: Options,
    commands: Commands,
    /// Stdout is kept for a JSON document, or for the short format.
    is_for_program: bool,
    drawn: Option<Instant>,
}

impl<'a> StressReport<'a> {
    pub fn new(
        problem: &'a Problem,
        options: Options,
        commands: Commands,
        is_for_program: bool,
    ) -> Self {
        Self { problem, options, commands, is_for_program, drawn: None }
    }

    pub fn heading(&self, solution: &Path) {
        let seed = paint(DIM, format_args!("seed {}", self.options.seed));
        say(format!("{}  {seed}", run::heading(self.problem, solution)));
    }

    /// Says whether the line of progress was drawn anew.
    pub fn show(&mut self, event: Event) -> bool {
        let is_due = self.drawn.is_none_or(|at| at.elapsed() >= REDRAW_INTERVAL);
        let mut shown = None;
        let activity = match event {
            Event::Notice(notice) => {
                self.notice(notice);
                return false;
            }
            Event::Suspect(suspect) => {
                terminal::end_progress();
                if !self.is_for_program {
                    say(findings::suspect(suspect, self.problem));
                }
                return false;
            }
            Event::Explaining => "looking for the cause".to_owned(),
            Event::Searching { .. } | Event::Shrinking { tries: 1.., .. } if !is_due => {
                return false;
            }
            Event::Searching { tally, spent } => {
                let (spent, all) = (spent.as_secs(), show_time(self.options.time));
                format!("searching, {spent} of {all}: {}", amount(tally))
            }
            Event::Shrinking { verdict, input, tries } => {
                let what = verdict.map_or("an input".into(), |verdict| format!("a {verdict}"));
                let size = input.size().unwrap_or_default();
                shown = verdict.map(|_| findings::input_section(input));
                format!("shrinking {what}: {size} after {tries} tries; Ctrl-C keeps that")
            }
        };
        terminal::begin_activity(&activity);
        if !matches!(event, Event::Searching { .. }) {
            terminal::show_below_activity(&shown.unwrap_or_default());
        }
        self.drawn = Some(Instant::now());
        true
    }

    fn notice(&self, notice: Notice) {
        let no_answers = |cause: String| {
            format!(
                "{cause}, so no output is compared\n         \
                 to find wrong answers, check small inputs by eye: {}\n         \
                 or write a brute force: {}",
                self.commands.line(&["corners", &self.problem.id]),
                self.commands.new_helper(&self.problem.id, "reference")
            )
        };
        terminal::warning(match notice {
            Notice::NoReference => no_answers("there is no reference".into()),
            Notice::CheckerNeedsAnswer(path) => no_answers(format!(
                "there is no reference, and the checker {} needs the answer",
                path.display()
            )),
            Notice::NoChecker => format!(
                "several outputs are right here, and there is no checker, so most outputs cannot be judged\n         \
     to find wrong answers, write one: {}",
                self.commands.new_helper(&self.problem.id, "checker")
            ),
            Notice::StaleAnswer(reference, case) => {
                caveat::stale_answer(self.problem, reference, case, &self.commands)
                    .join("\n         ")
            }
            Notice::LeavingSamples(traits) => {
                let traits = Vec::from_iter(traits.iter().map(|it| format!("`{it}`"))).join(", ");
                return terminal::note(format!(
                    "so far each input had what all the samples show: {traits}\n      \
         the search now leaves that, and [input] has doubts, so later inputs may be invalid"
                ));
            }
            Notice::EarlierSave => {
                return terminal::note(
                    "an earlier save was only too slow, so its outputs are compared",
                );
            }
            Notice::FasterReference(path) => {
                let path = path.display();
                return terminal::note(format!(
                    "the reference is {path}, the fastest accepted solution"
                ));
            }
            Notice::ToleratedViolation(it) => return generate::tolerated_violation(it),
            Notice::IgnoresSeed(path) => format!(
                "the inputs repeat: {} ignores its seed, which is its first argument",
                path.display()
            ),
            Notice::Unrepeatable(path) => format!(
                "{} writes different inputs for one seed, so --seed cannot replay this search",
                path.display()
            ),
            Notice::WrongOutOfBounds(path, case) => format!(
                "the reference {} disagrees with case `{case}`, which is outside the constraints",
                path.display()
            ),
        });
    }

    /// The conclusion where the question is "submit?".
    pub fn against_submitting(&self, found: &Counterexample) {
        say(findings::counterexample(found, None, self.problem));
        say(format!("\n{INDENT}{} it fails on this input", paint(BOLD, run::DO_NOT_SUBMIT)));
    }

    pub fn conclude(&self, report: &Report, saved: Option<&Saved>) {
        let (id, tally) = (paint(BOLD, &self.problem.id), &report.tally);
        match &report.conclusion {
            Conclusion::CompileError(messages) => {
                say(compile_error(messages, Some(&self.problem.id)));
            }
            Conclusion::Found(found) => {
                let saved = saved.map(|it| (it, self.commands.rerun(&self.problem.id, &it.name)));
                say(findings::counterexample(found, saved, self.problem));
                let when = match tally.runs {
                    0 | 1 => "on the first input".into(),
                    _ => format!("after {} in {}", amount(tally), show_time(report.time)),
                };
                let badge = badge(found.finding.judgement.verdict);
                say(format!("\n{badge}  {id}: fails {when}"));
                coverage::skipped(tally).into_iter().for_each(say);
            }
            Conclusion::NothingFound => {
                say(coverage::headline(report, self.problem));
                coverage::details(tally, self.problem).into_iter().for_each(say);
            }
        }
    }

    /// What the helpers did wrong. It goes to stderr, and so appears with `--json` too.
    pub fn warn(&self, report: &Report, saved: Option<&Saved>) {
        for skipped in report.tally.skipped.iter().filter(|it| !it.is_helper_error) {
            let (skip, message) = (&skipped.smallest, &skipped.smallest.error.message);
            let text = match skip.culprit {
                Culprit::Validator if coverage::is_nearly_all_rejected(&report.tally) => format!(
                    "the validator rejects nearly all inputs, so few were tried. Say more of its \
                     rules in [input], or write a generator. On the smallest,\n{message}"
                ),
                Culprit::Validator => continue,
                _ => message.clone(),
            };
            terminal::warning(text.replace('\n', "\n         "));
        }
        report.helper_error.iter().for_each(terminal::error);
        self.doubt_reference(report, saved);
    }

    fn doubt_reference(&self, report: &Report, saved: Option<&Saved>) {
        let Conclusion::Found(found) = &report.conclusion else {
            return;
        };
        let Some(Defect::Found(crash)) = &found.reference_overflow else {
            return;
        };
        let mut text = format!(
            "the reference overflows on this input, {}: {}\n         \
             unless it wraps on purpose, its answer is wrong and the solution may be right",
            crash::place(crash),
            crash.reason
        );
        let new = saved.filter(|saved| saved.is_new);
        if let Some(file) = new.and_then(|saved| saved.input_file.as_ref()) {
            let command = self.commands.renewal(&self.problem.id, file);
            text += &format!("\n         mend it, then renew the answer: {command}");
        }
        terminal::warning(text);
    }
}
