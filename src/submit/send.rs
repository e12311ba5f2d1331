//! The steps of a submission, whatever its route.

use std::time::{Duration, Instant};

use super::cph::Cph;
use super::domjudge::Domjudge;
use super::history::{self, Arrival};
use super::kattis::Kattis;
use super::route::{Event, Failure, Observer, Plan, Receipt, Route, Upload, pause};
use crate::compile::Submission;
use crate::error::{Error, Fault, Result};
use crate::exec::Cancel;
use crate::units::show_time;
use crate::workspace::{Language, Problem, Workspace};

const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// For a text that the browser took to appear on the site.
const LONGEST_ARRIVAL: Duration = Duration::from_secs(60);
const MOST_FAILED_POLLS: usize = 4;

pub enum Outcome {
    Sent(Receipt),
    /// Nothing was sent, because this text was sent before.
    Repeated(Arrival),
    /// The site may have the submission. The text is the cause of the doubt.
    Unknown(String),
    /// Nothing was sent, and the clipboard is left.
    Unavailable(String),
}

/// `None` stands for the clipboard. A missing setting shows here, before anything is built.
pub fn choose(
    (problem, language): (&Problem, &Language),
    wants_verdict: bool,
    cancel: &Cancel,
    observer: Observer,
) -> Result<Option<Box<dyn Route>>> {
    Ok(match &problem.profile.submit.domjudge {
        Some(server) => Some(Box::new(Domjudge::new(server, problem, language, cancel)?)),
        None if problem.profile.is("kattis") => {
            Some(Box::new(Kattis::new(problem, language, observer)?))
        }
        None => Cph::new(problem, language, wants_verdict, observer).map(|it| Box::new(it) as _),
    })
}

/// After an error, the site surely has no submission.
pub fn send(
    route: &mut dyn Route,
    submission: &Submission,
    workspace: &Workspace,
    may_repeat: bool,
    observer: Observer,
) -> Result<Outcome> {
    let Plan { host, problem, language, .. } = route.plan();
    let key = format!(
        "{host} {problem}, {language}, {}",
        &blake3::hash(submission.text()).to_hex()[..16]
    );
    // The entry comes first, because `judge` may be killed while the text is on its way.
    let earlier = history::update(workspace, &key, |it| it.or(Some(Arrival::Unknown)))?;
    if let Some(arrival) = earlier.filter(|_| !may_repeat) {
        return Ok(Outcome::Repeated(arrival));
    }
    let (arrival, outcome) = match route.send(&Upload::of(submission), observer) {
        Ok(receipt) if receipt.submission.is_some() => {
            (Some(Arrival::Confirmed), Ok(Outcome::Sent(receipt)))
        }
        Ok(receipt) => (Some(Arrival::HandedOver), Ok(Outcome::Sent(receipt))),
        Err(Failure::Unknown(cause)) => (Some(Arrival::Unknown), Ok(Outcome::Unknown(cause))),
        Err(Failure::Unavailable(cause)) => (earlier, Ok(Outcome::Unavailable(cause))),
        Err(Failure::NotSent(error)) => (earlier, Err(error)),
    };
    // A failure here must not hide what became of the text.
    if let Err(error) = history::update(workspace, &key, |_| arrival) {
        observer(Event::Warning(error.to_string()));
    }
    outcome
}

/// Polls until `receipt` has the verdict, if the route can tell it. An error says why it has none.
pub fn wait(route: &dyn Route, receipt: &mut Receipt, cancel: &Cancel) -> Result<()> {
    let Some(interval) = route.poll_interval() else { return Ok(()) };
    let (start, mut failures) = (Instant::now(), 0);
    while receipt.verdict.is_none() {
        let limit = if receipt.submission.is_some() { LONGEST_WAIT } else { LONGEST_ARRIVAL };
        if start.elapsed() > limit {
            return Err(Error::system(format!("the site told nothing in {}", show_time(limit))));
        }
        pause(interval, cancel)?;
        match route.poll(receipt, cancel) {
            Ok(()) => failures = 0,
            Err(error) if error.fault == Fault::Interrupted || failures == MOST_FAILED_POLLS => {
                return Err(error);
            }
            Err(_) => failures += 1,
        }
    }
    Ok(())
}
