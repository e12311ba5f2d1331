//! What all routes share.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use crate::compile::Submission;
use crate::error::{Error, Result};
use crate::exec::Cancel;
use crate::units::Size;
use crate::verdict::Verdict;
use crate::{files, text};

pub trait Route {
    fn plan(&self) -> &Plan;

    /// Makes one attempt, and never repeats it.
    fn send(&mut self, upload: &Upload, observer: Observer) -> Result<Receipt, Failure>;

    /// Whether `send` may give [`Failure::Unavailable`], so that the user pastes the text instead.
    fn may_be_unavailable(&self) -> bool {
        false
    }

    /// The time between two polls. `None` if the verdict cannot be asked for.
    fn poll_interval(&self) -> Option<Duration> {
        Some(Duration::from_secs(1))
    }

    /// Asks the site once, and adds to `receipt` what it tells.
    fn poll(&self, receipt: &mut Receipt, cancel: &Cancel) -> Result<()>;
}

/// What a route is about to do, in the site's own words.
pub struct Plan {
    pub route: &'static str,
    pub host: String,
    pub problem: String,
    pub language: String,
}

pub enum Event {
    Warning(String),
    Sending,
    AwaitingExtension { port: u16 },
}

pub type Observer<'a> = &'a dyn Fn(Event);

#[derive(Default)]
pub struct Receipt {
    /// The site's number for the submission. Without it, nothing confirms the arrival.
    pub submission: Option<String>,
    pub url: Option<String>,
    /// With the site's own words for it.
    pub verdict: Option<(Verdict, String)>,
}

pub enum Failure {
    /// The site surely has no submission.
    NotSent(Error),
    /// The site may have the submission. The text is the cause of the doubt.
    Unknown(String),
    /// The route is closed for this reason, so the clipboard takes its place.
    Unavailable(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::NotSent(error)
    }
}

/// A packed text, named as a site expects it.
pub struct Upload<'a> {
    pub text: &'a [u8],
    pub file_name: String,
    /// The class that starts a program on the JVM.
    pub class: Option<&'a str>,
}

impl<'a> Upload<'a> {
    pub fn of(submission: &'a Submission) -> Self {
        let (file_name, class) = match submission.language() {
            language if language.is_python() => ("submission.py", None),
            language if language.name == "kotlin" => ("submission.kt", Some("SubmissionKt")),
            _ => (submission.file_name(), submission.class()),
        };
        Self { text: submission.text(), file_name: file_name.to_owned(), class }
    }
}

/// The path and text of a file in the home folder. It holds secrets, so no error may have a place
/// in it: the report would quote that line.
pub fn read_credentials(name: &str, help: &str) -> Result<(PathBuf, String)> {
    let path = env::home_dir().unwrap_or_else(|| Path::new("~").into()).join(name);
    let bytes = files::read(&path, Size::mib(1)).map_err(|error| error.help(help))?;
    Ok((path, text::decode(&bytes, None).unwrap_or_default()))
}

pub fn pause(time: Duration, cancel: &Cancel) -> Result<()> {
    const STEP: Duration = Duration::from_millis(20);
    for _ in 0..time.div_duration_f64(STEP).ceil() as u32 {
        cancel.check()?;
        thread::sleep(STEP);
    }
    cancel.check()
}
