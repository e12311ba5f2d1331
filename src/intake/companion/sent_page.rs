//! What `judge`'s extension sends, and what it is told. `extension/background.js` is the other side.
//!
//! The extension first posts nothing to [`GREETING_PATH`], so that no page goes to another program.
//! Then it posts the tab's page to [`PAGE_PATH`], and each page that the reply asks for.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use super::payload::LONGEST_FIELD;
use crate::error::{Error, Result};
use crate::intake::page::{self, LARGEST_PAGE, USE_THE_BROWSER};
use crate::intake::{Draft, site, statement};
use crate::text::clip;
use crate::url::Url;

pub(super) const GREETING_PATH: &str = "/judge";
pub(super) const PAGE_PATH: &str = "/judge/page";
/// A page that links to more problems is an archive, and not a contest.
const MOST_LINKED: usize = 30;

pub(super) fn greeting() -> String {
    serde_json::json!({"program": "judge", "protocol": 1, "largest": LARGEST_PAGE.0}).to_string()
}

#[derive(Debug, Deserialize)]
pub struct SentPage {
    url: String,
    /// Whether a reply asked for this page. Such a page leads to no further pages.
    pub asked: bool,
    #[serde(flatten)]
    response: Response,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Response {
    Read { status: u16, content_type: String, base64: String, links: Vec<String> },
    Failed { failure: String },
}

pub enum Contents {
    Problems(Vec<Draft>),
    /// As [`Reply::wanted`].
    Contest(Vec<Vec<String>>),
}

#[derive(Debug, Default, Serialize)]
pub struct Reply {
    /// The page's problems, which are in the workspace now.
    pub ids: Vec<String>,
    /// Lists of addresses to fetch. A list is used only if those before it gave no problem.
    pub wanted: Vec<Vec<String>>,
    pub errors: Vec<String>,
}

impl SentPage {
    pub(super) fn parse(body: &[u8]) -> Result<Self> {
        let page: Self = serde_json::from_slice(body).map_err(|error| {
            Error::input(clip(&format!("the body is not a page: {error}"), 200))
        })?;
        if page.url.len() > LONGEST_FIELD {
            return Err(Error::input(format!("`url` is over {LONGEST_FIELD} bytes")));
        }
        Ok(page)
    }

    pub fn contents(&self) -> Result<Contents> {
        self.read().map_err(|error| match error.help.as_deref() {
            Some(USE_THE_BROWSER) => {
                error.help("open the problem in the browser, and click when its statement shows")
            }
            _ => error,
        })
    }

    fn read(&self) -> Result<Contents> {
        let url = &self.url;
        let (status, content_type, base64, links) = match &self.response {
            Response::Read { status, content_type, base64, links } => {
                (status.to_string(), content_type, base64, links)
            }
            Response::Failed { failure } => {
                return Err(page::not_downloaded(url, &clip(failure, 200)));
            }
        };
        let linked = site::problem_links(url, links);
        let is_contest = (2..=MOST_LINKED).contains(&linked.len());
        let whole = Url::parse(url).as_ref().and_then(site::with_statements);
        if let Some(whole) = whole.filter(|_| !self.asked) {
            let lists = [vec![whole.to_string()]].into_iter().chain(is_contest.then_some(linked));
            return Ok(Contents::Contest(lists.collect()));
        }
        let body = (BASE64_STANDARD.decode(base64))
            .map_err(|error| Error::input(format!("the page is not Base64: {error}")))?;
        let page = page::from_response(url, &status, Some(content_type), &body)?;
        match statement::drafts(&page) {
            Err(_) if !self.asked && is_contest => Ok(Contents::Contest(vec![linked])),
            Err(_) if linked.len() > MOST_LINKED => {
                Err(Error::input(format!("{} links to over {MOST_LINKED} problems", page.name))
                    .help("click on the page of one contest, or of one problem"))
            }
            drafts => drafts.map(Contents::Problems),
        }
    }
}
