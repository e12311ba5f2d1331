//! What `judge submit` prints.

use std::path::Path;

use serde_json::json;

use super::style::{BOLD, DIM, GOOD, HINT, INDENT, WARY, badge, paint, safe, tag};
use super::{Commands, json, pack, terminal};
use crate::error::Error;
use crate::submit::clipboard::{self, Handover};
use crate::submit::{Arrival, Event, Plan, Receipt};
use crate::workspace::Problem;

pub struct SubmitReport<'a> {
    pub problem: &'a Problem,
    pub commands: &'a Commands,
    /// Then stdout is for the document alone.
    pub is_json: bool,
}

pub fn show(event: Event) {
    match event {
        Event::Warning(message) => terminal::warning(message),
        Event::Sending => terminal::begin_activity("sending"),
        Event::AwaitingExtension { port } => {
            terminal::tell(paint(DIM, format!("{INDENT}waiting for cph-submit on port {port}")));
        }
    }
}

impl SubmitReport<'_> {
    fn print(&self, painted: String) {
        terminal::end_progress();
        if self.is_json { terminal::tell(painted) } else { terminal::say(painted) }
    }

    fn line(&self, tag: String, text: &str) {
        self.print(format!("{tag}  {}: {}", paint(BOLD, &self.problem.id), safe(text)));
    }

    fn forced(&self) -> String {
        self.commands.line(&["submit", &self.problem.id, "--force"])
    }

    /// For a file in the submission's place, which `submit --force` does not replace.
    pub fn how_to_replace(&self) -> String {
        let command = self.commands.line(&["pack", &self.problem.id, "--force"]);
        format!("move it away, or `{command}` replaces it")
    }

    /// `plan` is `None` for the clipboard.
    pub fn ask(&self, solution: &Path, language: &str, plan: Option<&Plan>) {
        let Problem { id, profile, .. } = self.problem;
        let title = self.problem.title.as_ref().map(|it| format!(", {it}")).unwrap_or_default();
        let route = match plan {
            Some(plan) => format!("{}, to {} on {}", plan.route, plan.problem, plan.host),
            None => format!("{}, to paste on {}", clipboard::ROUTE, profile.title),
        };
        for (label, value) in [
            ("problem", &*format!("{id}{title}")),
            ("file", &solution.to_string_lossy()),
            ("language", plan.map_or(language, |plan| &plan.language)),
            ("route", &route),
        ] {
            self.print(format!("{INDENT}{} {}", paint(DIM, format!("{label:8}")), safe(value)));
        }
        self.offer("submit? [y]es  [n]o");
    }

    pub fn offer(&self, keys: &str) {
        self.print(format!("{INDENT}{}", paint(HINT, keys)));
    }

    /// `is_for_pasting` if the user may go on to paste.
    pub fn not_sent(&self, is_for_pasting: bool) {
        terminal::end_progress();
        terminal::tell(format!("{INDENT}nothing was sent"));
        if is_for_pasting {
            pack::not_copied();
        }
    }

    pub fn sent(&self, plan: &Plan, receipt: &Receipt) {
        let Plan { host, problem, language, .. } = plan;
        let what = format!("{problem} in {language}");
        self.line(
            tag(GOOD, "SENT"),
            &match &receipt.submission {
                Some(id) => format!("{what} is submission {id} on {host}"),
                None => {
                    format!("{what} went to cph-submit, which confirms nothing; see the browser")
                }
            },
        );
    }

    pub fn repeated(&self, earlier: Arrival) {
        let fact = match earlier {
            Arrival::Confirmed => "this text was submitted before",
            Arrival::HandedOver => "this text was handed to the browser before",
            Arrival::Unknown => "this text was sent before, and it is unknown whether it arrived",
        };
        self.line(tag(WARY, "SAME"), fact);
        self.print(format!("{INDENT}to send it again: {}", paint(BOLD, self.forced())));
    }

    pub fn unknown_arrival(&self, cause: &str) -> Error {
        Error::system(format!("it is unknown whether the submission arrived: {cause}")).help(
            format!(
                "look at your submissions on the site; if it is not there, `{}` sends it again",
                self.forced()
            ),
        )
    }

    /// `doubt` is why the wait for the verdict ended without one.
    pub fn verdict(&self, receipt: &Receipt, doubt: Option<&Error>) {
        terminal::end_progress();
        if let Some((verdict, words)) = &receipt.verdict {
            self.line(badge(*verdict), words);
        }
        match doubt {
            Some(cause) if receipt.submission.is_some() => {
                terminal::warning(format!(
                    "the submission arrived, but its verdict is unknown: {cause}"
                ));
            }
            Some(cause) => terminal::warning(self.unknown_arrival(&cause.message).message),
            None => {}
        }
        receipt.url.iter().for_each(|url| self.print(format!("{INDENT}{}", paint(DIM, url))));
    }

    pub fn suggest_corners(&self) {
        let command = paint(BOLD, self.commands.line(&["corners", &self.problem.id]));
        self.print(format!("{INDENT}to check small inputs by eye: {command}"));
    }

    pub fn handed_over(&self, handover: &Handover) {
        pack::copied(handover.copied, None);
        let place = match &handover.page {
            Some(page) if handover.is_opened => format!("at {page}, which the browser now opens"),
            Some(page) => format!("at {page}"),
            None => "on the site; with a `url` in the spec, its page would open".into(),
        };
        self.line(tag(GOOD, "COPY"), &format!("paste it {place}"));
    }

    pub fn document(&self, route: &str, receipt: &Receipt) {
        if self.is_json {
            json::print(&json!({
                "id": self.problem.id,
                "route": route,
                "submission": receipt.submission,
                "url": receipt.url,
                "verdict": receipt.verdict.as_ref().map(|(verdict, _)| verdict),
            }));
        }
    }
}
