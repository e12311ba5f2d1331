//! What `judge corners` prints.

use serde_json::json;

use super::Commands;
use super::stress::text_section;
use super::style::{BOLD, DIM, HINT, INDENT, of_verdict, paint, tag};
use super::terminal::{say, tell};
use crate::error::Result;
use crate::search::corners::Corner;
use crate::verdict::Verdict;
use crate::workspace::Content;

/// Corner number `index`, counted from 0.
pub fn show(corner: &Corner, index: usize) {
    let (number, why) = ((index + 1).to_string(), paint(HINT, &corner.why));
    let verdict = corner.verdict.map(|it| paint(of_verdict(it), it) + "  ").unwrap_or_default();
    let mut lines = vec![format!("\n{}  {verdict}{why}", tag(BOLD, &number))];
    lines.extend(text_section("input", &corner.input));
    if corner.has_output() {
        lines.extend(text_section("output", &corner.output));
    }
    say(lines.join("\n"));
}

/// For a user who cannot press keys.
pub fn show_all(corners: &[Corner], id: &str, commands: &Commands) {
    let add = commands.line(&["add", id]);
    corners.iter().enumerate().for_each(|(index, corner)| show(corner, index));
    let hint = format!("work each out by hand; `{add}` makes an input and its answer a case");
    tell(format!("\n{INDENT}{}", paint(DIM, hint)));
}

pub fn none_left() {
    say(format!("{INDENT}every small input that was tried is a case already, or invalid"));
}

pub fn json(chosen: &Result<Vec<Corner>, String>) -> Result<()> {
    let text = |it: &Content| Ok(String::from_utf8_lossy(&it.read_all()?).into_owned());
    let entry = |it: &Corner| {
        let (input, output): (Result<_>, Result<_>) = (text(&it.input), text(&it.output));
        Ok(json!({ "input": input?, "output": output?, "why": it.why, "verdict": it.verdict }))
    };
    super::json::print(&match chosen {
        Ok(corners) => json!({ "corners": corners.iter().map(entry).collect::<Result<Vec<_>>>()? }),
        Err(messages) => {
            json!({ "corners": [], "verdict": Verdict::CompileError, "message": messages })
        }
    });
    Ok(())
}
