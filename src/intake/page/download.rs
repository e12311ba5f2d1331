//! Downloading a page with the system's `curl`, which keeps TLS out of this program.

use std::io::{self, ErrorKind, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use super::text::{LARGEST_PAGE, Page, USE_THE_BROWSER, too_large};
use crate::error::{Error, IoContext, Result};
use crate::exec::{Cancel, ToolLimits, run_tool_within};
use crate::text::{clip, visible};
use crate::url::Url;

const LIMITS: ToolLimits = ToolLimits { time: Duration::from_secs(15), stdout: LARGEST_PAGE };
const USER_AGENT: &str = concat!("judge/", env!("CARGO_PKG_VERSION"));
/// The last two lines of curl's stderr.
const REPORT: &str = "%{stderr}\n%{http_code}\n%{content_type}";

/// One of `curl`'s long options, with its value.
pub type CurlOption = (&'static str, String);

/// The command and its stdin. `options` reach `curl` on that pipe, because they may hold a secret,
/// and other users can read a command line.
pub fn curl<'a>(options: impl IntoIterator<Item = &'a CurlOption>) -> Result<(Command, Stdio)> {
    let config = String::from_iter(options.into_iter().map(config_line));
    let (stdin, mut pipe) = io::pipe().or_system("run curl")?;
    thread::spawn(move || pipe.write_all(config.as_bytes()));
    let mut curl = Command::new("curl");
    // `--disable` must come first. It keeps a .curlrc from changing the request or what is printed.
    curl.args(["--disable", "--silent", "--show-error", "--globoff", "--compressed"]);
    curl.args(["--proto", "=http,https", "--user-agent", USER_AGENT, "--config", "-"]);
    Ok((curl, stdin.into()))
}

fn config_line((name, value): &CurlOption) -> String {
    let escapes = [("\\", "\\\\"), ("\"", "\\\""), ("\n", "\\n"), ("\r", "\\r"), ("\0", "")];
    let value = escapes.iter().fold(value.clone(), |value, (raw, spelt)| value.replace(raw, spelt));
    format!("{name} = \"{value}\"\n")
}

/// The cause in a line like `curl: (6) Could not resolve host: x`.
pub fn curl_failure(stderr: &str) -> String {
    let line = stderr.lines().next().unwrap_or("");
    clip(&visible(line.split_once(") ").map_or(line, |(_, cause)| cause).as_bytes()), 200)
}

pub fn download(address: &Url, cancel: &Cancel) -> Result<Page> {
    let url = &address.to_string();
    let name = name_of(url);
    let (mut curl, stdin) = curl(&[("url", address.with_login())])?;
    curl.args(["--location", "--max-redirs", "10", "--proto-redir", "=http,https"]);
    curl.args(["--cookie", "", "--write-out", REPORT]);
    let done = run_tool_within(&mut curl, stdin, LIMITS, cancel);
    cancel.check()?;
    let failed = |cause: &str| not_downloaded(url, cause);
    let done = match done {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(Error::system("cannot download a page: `curl` is not installed")
                .help(format!("install curl; or {USE_THE_BROWSER}")));
        }
        Err(error) if error.kind() == ErrorKind::FileTooLarge => return Err(too_large(&name)),
        Err(error) if error.kind() == ErrorKind::TimedOut => {
            return Err(failed(&error.to_string()));
        }
        done => done.or_system("run curl")?,
    };
    let stderr = String::from_utf8_lossy(&done.stderr);
    if !done.status.success() {
        return Err(failed(&curl_failure(&stderr)));
    }
    let mut report = stderr.rsplit('\n');
    let (content_type, code) = (report.next(), report.next().unwrap_or(""));
    from_response(url, code, content_type, &done.stdout)
}

fn name_of(url: &str) -> String {
    let without_login = Url::parse(url).map(|it| it.to_string());
    clip(&visible(without_login.as_deref().unwrap_or(url).as_bytes()), 200)
}

pub fn not_downloaded(url: &str, cause: &str) -> Error {
    Error::input(format!("cannot download {}: {cause}", name_of(url))).help(USE_THE_BROWSER)
}

/// The page in a site's response, whether `curl` or a browser got it. `code` is the HTTP status.
pub fn from_response(
    url: &str,
    code: &str,
    content_type: Option<&str>,
    body: &[u8],
) -> Result<Page> {
    let failed = |cause: &str| not_downloaded(url, cause);
    let page = Page::decode(body, &name_of(url), content_type);
    match code {
        _ if code.starts_with('2') => {
            page.map(|page| Page { url: Url::parse(url).map(|it| it.to_string()), ..page })
        }
        "403" | "429" | "503" if page.as_ref().is_ok_and(|page| page.is_bot_check()) => {
            Err(failed("the site answers with a bot check, which only a person can pass"))
        }
        "401" | "403" => Err(failed(&format!(
            "the site refuses (HTTP {code}); it may want a login or a browser"
        ))),
        "404" | "410" => Err(failed(&format!("there is no such page (HTTP {code})"))
            .help("check the address; a contest's problems appear when it starts")),
        _ => Err(failed(&format!("the site answers with HTTP {}", visible(code.as_bytes())))),
    }
}
