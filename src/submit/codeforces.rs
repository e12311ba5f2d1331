//! Finds a submission and its verdict in Codeforces' public API, which needs no login.

use std::time::Duration;

use serde_json::Value;

use super::http::{Client, text_of};
use super::route::Receipt;
use crate::error::{Error, Result};
use crate::exec::Cancel;
use crate::intake::site::CodeforcesProblem;
use crate::url::{Url, escaped};
use crate::verdict::Verdict;

/// The API allows no more calls than this.
pub const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub struct Status {
    client: Client,
    url: String,
    /// The address of a submission, without its number.
    page: String,
    problem: CodeforcesProblem,
    /// The user's newest submission before this one.
    last_earlier: Option<u64>,
}

impl Status {
    pub fn new(site: &Url, handle: &str, problem: CodeforcesProblem) -> Self {
        let origin = site.origin();
        Self {
            // The first call delays the submission, and a busy site may never answer.
            client: Client { timeout: Duration::from_secs(8), ..Client::new(&site.host) },
            url: format!("{origin}/api/user.status?handle={}&from=1&count=10", escaped(handle)),
            page: format!("{origin}/{}/submission", problem.contest_path),
            problem,
            last_earlier: None,
        }
    }

    fn newest(&self, cancel: &Cancel) -> Result<Vec<Value>> {
        let list = self.client.json(&self.url, cancel)?["result"].as_array().cloned();
        list.ok_or_else(|| Error::system(format!("{} lists no submissions", self.client.host)))
    }

    /// Call it before sending, so that an earlier verdict is not taken for the new one.
    pub fn skip_earlier(&mut self, cancel: &Cancel) -> Result<()> {
        self.last_earlier = self.newest(cancel)?.iter().filter_map(|it| it["id"].as_u64()).max();
        Ok(())
    }

    pub fn poll(&self, receipt: &mut Receipt, cancel: &Cancel) -> Result<()> {
        let is_ours = |it: &&Value| match &receipt.submission {
            Some(id) => text_of(&it["id"]) == *id,
            None => {
                it["id"].as_u64() > self.last_earlier
                    && it["contestId"] == self.problem.contest
                    && it["problem"]["index"] == self.problem.index
            }
        };
        let newest = self.newest(cancel)?;
        let Some(ours) = newest.iter().filter(is_ours).min_by_key(|it| it["id"].as_u64()) else {
            return Ok(());
        };
        let id = text_of(&ours["id"]);
        (receipt.url, receipt.submission) = (Some(format!("{}/{id}", self.page)), Some(id));
        receipt.verdict = verdict_of(ours);
        Ok(())
    }
}

fn verdict_of(submission: &Value) -> Option<(Verdict, String)> {
    let code = submission["verdict"].as_str()?;
    let verdict = match code {
        "TESTING" | "SUBMITTED" => return None,
        "OK" => Verdict::Accepted,
        "PARTIAL" => Verdict::Partial,
        "WRONG_ANSWER" | "CHALLENGED" => Verdict::WrongAnswer,
        "PRESENTATION_ERROR" => Verdict::PresentationError,
        "TIME_LIMIT_EXCEEDED" | "IDLENESS_LIMIT_EXCEEDED" => Verdict::TimeLimit,
        "MEMORY_LIMIT_EXCEEDED" => Verdict::MemoryLimit,
        "RUNTIME_ERROR" | "SECURITY_VIOLATED" => Verdict::RuntimeError,
        "COMPILATION_ERROR" => Verdict::CompileError,
        _ => Verdict::Failed,
    };
    let test = if submission["testset"] == "PRETESTS" { "pretest" } else { "test" };
    let words = code.to_lowercase().replace('_', " ");
    let words = match (verdict, submission["passedTestCount"].as_u64()) {
        (Verdict::Accepted, _) if test == "pretest" => "pretests passed".into(),
        (Verdict::Accepted, _) => "accepted".into(),
        (Verdict::CompileError | Verdict::Partial | Verdict::Failed, _) | (_, None) => words,
        (_, Some(passed)) => format!("{words} on {test} {}", passed.saturating_add(1)),
    };
    Some((verdict, words))
}
