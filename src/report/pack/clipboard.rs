//! Copies a text, and says no more than is known of how that went.

use std::io::{self, IsTerminal, Write};

use crate::error::{Error, Result};
use crate::pack::clipboard;
use crate::report::style::INDENT;
use crate::report::terminal::{self, tell};

pub fn copy(text: &[u8]) -> Result<()> {
    let tool = clipboard::copy_on_desktop(text);
    if let Some(tool) = tool.filter(|_| !clipboard::is_remote()) {
        tell(format!("{INDENT}copied to the clipboard with {tool}"));
        return Ok(());
    }
    let outcome = if clipboard::copy_in_tmux(text) {
        "copied to tmux's buffer and offered to the terminal's clipboard; check the paste"
            .to_owned()
    } else if ask_terminal(text) {
        "offered to the terminal's clipboard (OSC 52), which does not confirm it; check the paste"
            .to_owned()
    } else if let Some(tool) = tool {
        format!("copied with {tool}, to the clipboard of this machine's display")
    } else {
        return Err(Error::system(
            "cannot copy: there is no terminal, and no clipboard tool works",
        )
        .help("run it on a terminal, or install wl-clipboard or xclip"));
    };
    tell(format!("{INDENT}{outcome}"));
    Ok(())
}

fn ask_terminal(text: &[u8]) -> bool {
    let request = clipboard::terminal_request(text);
    if io::stderr().is_terminal() {
        return io::stderr().write_all(request.as_bytes()).is_ok();
    }
    let is_terminal = io::stdout().is_terminal();
    if is_terminal {
        terminal::write_stdout(request.as_bytes());
    }
    is_terminal
}
