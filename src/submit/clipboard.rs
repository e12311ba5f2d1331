//! Every other site: the user pastes the text into the page that is opened here.

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, thread};

use crate::clipboard::{self, Copied};
use crate::error::Result;
use crate::intake::submit_page;
use crate::url::Url;
use crate::workspace::Problem;

pub const ROUTE: &str = "clipboard";

pub struct Handover {
    pub copied: Copied,
    pub page: Option<String>,
    pub is_opened: bool,
}

/// The page opens only after the copy, or a paste would send what was copied before.
pub fn hand_over(
    problem: &Problem,
    text: &[u8],
    write_to_terminal: impl FnOnce(&str) -> bool,
) -> Result<Handover> {
    let copied = clipboard::copy(text, write_to_terminal)?;
    let url = problem.url.as_deref().and_then(Url::parse).map(|url| url.to_string());
    let page = url.map(|url| submit_page(&url).unwrap_or(url));
    let starts = |page| browsers(copied).split(':').any(|browser| start(browser, page).is_some());
    Ok(Handover { copied, is_opened: page.as_deref().is_some_and(starts), page })
}

/// Commands with colons between them, as in `$BROWSER`.
fn browsers(copied: Copied) -> String {
    match env::var("BROWSER") {
        Ok(chosen) if !chosen.is_empty() => chosen,
        // Otherwise the user may not sit at this machine.
        _ if !matches!(copied, Copied::Desktop(_)) => String::new(),
        _ if cfg!(target_os = "macos") => "open".into(),
        _ => "wslview:xdg-open".into(),
    }
}

/// No shell reads the command, so the address stays one word.
fn start(browser: &str, page: &str) -> Option<()> {
    let is_path = Path::new(browser).is_file();
    let words = if is_path { vec![browser] } else { browser.split_whitespace().collect() };
    let (program, arguments) = words.split_first()?;
    let mut child = Command::new(program)
        .args(arguments.iter().map(|word| word.replace("%s", page)))
        .args(arguments.iter().all(|word| !word.contains("%s")).then_some(page))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        // The browser outlives `judge`, and Ctrl-C must not reach it.
        .process_group(0)
        .spawn()
        .ok()?;
    thread::spawn(move || child.wait());
    Some(())
}
