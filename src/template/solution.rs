//! The text that a new solution starts from.

use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use super::code::{self, Fragments, Interaction, Setting, Writer};
use super::kinds::Trust;
use super::language::{no_template, writer};
use super::steps::{Plan, Repetition};
use super::{lengths, plan};
use crate::error::{Error, IoContext, Result};
use crate::format::Format;
use crate::units::{Size, show_time};
use crate::workspace::{
    DEFAULT_MEMORY, DEFAULT_TIME, Problem, Profile, Spec, SpecEditor, Workspace, inferred,
};

/// A problem's starting solution, in any language.
pub struct Template<'a> {
    title: &'a str,
    url: &'a str,
    time_limit: Duration,
    memory_limit: Size,
    is_interactive: bool,
    setting: Setting<'a>,
    /// `None` without a table, or with one that is broken or too intricate. In an interactive
    /// problem, only the interactor reads that input.
    pub(super) plan: Option<Plan>,
}

impl<'a> Template<'a> {
    pub fn of_problem(problem: &'a Problem) -> Self {
        let saved = SpecEditor::open(&problem.spec_path);
        let is_provisional = saved.is_ok_and(|spec| inferred::is_provisional(&spec.document()));
        Self::new(problem, &problem.profile, is_provisional)
    }

    /// A provisional `[input]` table comes from the samples alone.
    pub fn new<P>(spec: &'a Spec<P>, profile: &'a Profile, is_provisional: bool) -> Self {
        let plan = spec.input.as_ref().and_then(|table| {
            let trust = match (is_provisional, table.doubts.is_empty()) {
                (true, _) => Trust::Samples,
                (_, false) => Trust::Doubted,
                _ => Trust::Full,
            };
            let printed = spec.output.as_ref().map(|output| lengths::uses_of_output(table, output));
            plan::of(&Format::for_judging(table).ok()?, &printed.unwrap_or_default(), trust)
        });
        let (input, output) = (spec.input_file.as_deref(), spec.output_file.as_deref());
        Self {
            title: spec.title.as_deref().unwrap_or(""),
            url: spec.url.as_deref().unwrap_or(""),
            time_limit: spec.time_limit.unwrap_or(DEFAULT_TIME),
            memory_limit: spec.memory_limit.or(profile.memory_limit).unwrap_or(DEFAULT_MEMORY),
            is_interactive: spec.is_interactive,
            setting: Setting { input, output, profile },
            plan,
        }
    }

    /// The workspace's own `template.<extension>` with its placeholders filled, or else the
    /// built-in one. For an interactive problem, `template.interactive.<extension>` comes first.
    pub fn text(&self, workspace: &Workspace, id: &str, extension: &str) -> Result<Vec<u8>> {
        if extension.is_empty() || !extension.chars().all(|c| c.is_alphanumeric() || c == '+') {
            let message = format!("{extension:?} is not a file extension");
            return Err(Error::input(message).help("give one such as `rs` or `cpp`"));
        }
        let writer = writer(workspace, extension);
        let plan = &match workspace.config.reading_code {
            true => self.plan.clone().unwrap_or_else(Plan::one_number),
            false => Plan::nothing(),
        };
        let special = self.is_interactive.then_some("template.interactive");
        for stem in special.into_iter().chain(["template"]) {
            let path = workspace.path(format!("{stem}.{extension}"));
            match fs::read(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                read => return Ok(self.fill(&read.cannot("read", &path)?, id, plan, writer)),
            }
        }
        let writer = writer.ok_or_else(|| no_template(workspace, extension))?;
        let interaction = match plan.tests {
            Some(Repetition::Times(..)) => Interaction::CountedTests,
            _ => Interaction::OneTest,
        };
        Ok(match self.is_interactive {
            true => (writer.interactive)(interaction, self.setting).into_bytes(),
            false => (writer.solution)(plan, self.setting).into_bytes(),
        })
    }

    fn fill(&self, template: &[u8], id: &str, plan: &Plan, writer: Option<Writer>) -> Vec<u8> {
        let writer = writer.filter(|_| !self.is_interactive);
        let Fragments { mut input, reader } =
            writer.map(|writer| (writer.fragments)(plan, self.setting)).unwrap_or_default();
        let has = |placeholder: &[u8]| memchr::memmem::find(template, placeholder).is_some();
        if !reader.is_empty() && !has(b"{{reader}}") {
            input = format!("{reader}\n{input}");
        }
        let values = [
            ("input", input),
            ("reader", reader),
            ("id", harmless_title(id)),
            ("title", harmless_title(self.title)),
            ("url", harmless_url(self.url)),
            ("date", if has(b"{{date}}") { today() } else { String::new() }),
            ("time_limit", show_time(self.time_limit)),
            ("memory_limit", self.memory_limit.to_string()),
        ];
        code::fill(template, &Vec::from_iter(values.iter().map(|(name, it)| (*name, &**it))))
    }
}

/// As in `2027-01-31`. `date` knows the user's time zone, and the standard library does not.
fn today() -> String {
    let printed = Command::new("date").arg("+%Y-%m-%d").env("LC_ALL", "C").output();
    printed.map_or(String::new(), |it| harmless_title(&String::from_utf8_lossy(&it.stdout)))
}

/// Without any sign that could end a comment or a string, in any language.
fn harmless_title(title: &str) -> String {
    let is_harmless = |c: char| c.is_alphanumeric() || ".,:;+-_()[]!=&~/".contains(c);
    let words = title.split(|c| !is_harmless(c)).filter(|word| !word.is_empty());
    // Python takes `coding: x` in a comment for the name of the file's encoding.
    let title = Vec::from_iter(words).join(" ");
    title.replace("coding:", "coding :").replace("coding=", "coding =").replace("]]", "] ]")
}

fn harmless_url(url: &str) -> String {
    let escaped = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~:/?&=%+,".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let url: String = url.bytes().map(escaped).collect();
    url.replace("??", "?%3F").replace("coding", "%63oding")
}
