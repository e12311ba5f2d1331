//! Asking for text on a terminal.

use std::io::{self, IsTerminal};
use std::path::Path;

use crate::error::{Error, Result};
use crate::files;
use crate::report::style::{BOLD, DIM, paint};
use crate::report::terminal::tell;
use crate::units::Size;

const LARGEST_TYPED: Size = Size::mib(16);
/// Linux's terminals silently drop whatever a line has beyond this many bytes.
const LONGEST_LINE: usize = 4095;

pub fn is_possible() -> bool {
    io::stdin().is_terminal()
}

/// Reads up to Ctrl-D. `flag` is the one that takes a file in its place.
pub fn ask(what: &str, hint: &str, flag: &str) -> Result<Vec<u8>> {
    let hint = paint(DIM, format_args!("({hint})"));
    tell(format!("{} {hint}", paint(BOLD, what)));
    let text = files::read_from(io::stdin().lock(), Path::new("the text"), LARGEST_TYPED)?;
    if text.last().is_some_and(|&last| last != b'\n') {
        tell("");
    }
    let mut lines = text.split(|&byte| byte == b'\n');
    match lines.position(|line| line.len() >= LONGEST_LINE) {
        Some(index) => Err(Error::input(format!(
            "the terminal cut line {} off after {LONGEST_LINE} bytes",
            index + 1
        ))
        .help(format!("save the text to a file, and use `{flag} FILE`"))),
        None => Ok(text),
    }
}
