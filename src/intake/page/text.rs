//! A statement's bytes as text, or the reason why they hold no statement.

use std::io::Read;

use encoding_rs::Encoding;

use crate::error::{Error, Result};
use crate::units::Size;
use crate::{statement, text};

pub const LARGEST_PAGE: Size = Size::mib(4);
/// A page names its encoding within this many bytes.
const HEAD_BYTES: usize = 4096;

/// What a page's source has where it checks that the visitor is a browser.
const BOT_CHECKS: [&str; 7] = [
    "just a moment",
    "cf-chl",
    "cf_chl",
    "captcha",
    "is being checked",
    "checking your browser",
    "redirecting... please",
];
pub const USE_THE_BROWSER: &str = "open it in your browser and click the extension \
    (see `judge extension --help`), or copy the statement and use `judge new ID --paste`";

/// A statement as it arrived.
pub struct Page {
    pub text: String,
    /// What to call it in a message.
    pub name: String,
    /// Where it was downloaded from.
    pub url: Option<String>,
}

impl Page {
    pub fn read(source: impl Read, name: &str) -> Result<Self> {
        let mut bytes = Vec::new();
        (source.take(LARGEST_PAGE.0 + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::input(format!("cannot read {name}: {error}")))?;
        Self::decode(&bytes, name, None)
    }

    /// `content_type` is the header of a download.
    pub fn decode(bytes: &[u8], name: &str, content_type: Option<&str>) -> Result<Self> {
        let refuse = |cause: &str, help| Error::input(format!("{name} {cause}")).help(help);
        if bytes.len() as u64 > LARGEST_PAGE.0 {
            return Err(too_large(name));
        } else if bytes.starts_with(b"%PDF") {
            let help = "open it, copy the statement's text, and give that";
            return Err(refuse("is a PDF file", help));
        }
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD_BYTES)]);
        let declared = content_type.and_then(charset).or_else(|| charset(&head));
        let text = text::decode(bytes, declared)
            .ok_or_else(|| refuse("is not text", "save it as plain text in UTF-8"))?;
        if text.trim().is_empty() {
            return Err(refuse("is empty", "paste a statement, or leave out `--from`"));
        }
        Ok(Self { text, name: name.to_owned(), url: None })
    }

    pub fn is_bot_check(&self) -> bool {
        let source = self.text.to_lowercase();
        BOT_CHECKS.iter().any(|sign| source.contains(sign))
    }

    /// Says what this is, now that no statement was found in it.
    pub fn without_statement(&self) -> Error {
        let cause = if statement::asks_for_password(&self.text) {
            "is a login page: the site shows the statement only after you log in"
        } else if self.is_bot_check() {
            "is a bot check: the site shows the statement only after you pass it"
        } else {
            "is a web page that holds no statement; the site may add it with a script"
        };
        Error::input(format!("{} {cause}", self.name)).help(USE_THE_BROWSER)
    }
}

pub fn too_large(name: &str) -> Error {
    Error::input(format!("{name} is over {LARGEST_PAGE}"))
        .help("give the statement alone, and bring large cases in with `judge import`")
}

/// The encoding that a header or a `<meta>` element names.
fn charset(text: &str) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let label = text.split_once("charset=")?.1.trim_start_matches(['"', '\'']);
    let mut words = label.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    Encoding::for_label_no_replacement(words.next()?.as_bytes())
}
