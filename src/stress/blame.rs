//! Errors for when one of the problem's own programs is at fault, and not the solution.

use crate::check::Excerpt;
use crate::error::Error;
use crate::text;
use crate::workspace::{Content, Helper};

const QUOTED_LINES: u64 = 6;
const QUOTED_LENGTH: usize = 80;

/// The start of an input, as further lines of a message.
pub fn quote(input: &Content) -> String {
    let Ok(excerpt) = Excerpt::of(input, QUOTED_LINES) else {
        return String::new();
    };
    let line = |bytes| text::clip(&text::visible(bytes), QUOTED_LENGTH);
    let mut lines: Vec<_> = excerpt.lines.iter().map(|it| line(&it.bytes)).collect();
    lines.extend((excerpt.has_more_lines).then(|| format!("… {} in all", excerpt.size)));
    format!("\ninput: {}", lines.join("\n       "))
}

pub fn reference_crashed(reference: &Helper, how: &str, input: &Content) -> Error {
    let (path, input) = (reference.path.display(), quote(input));
    Error::system(format!("the reference {path} failed: {how}{input}"))
        .help("mend it, or the constraints if they should rule this input out; no case was saved")
}

pub fn reference_is_mute(reference: &Helper, input: &Content) -> Error {
    let (path, input) = (reference.path.display(), quote(input));
    Error::system(format!(
        "the reference {path} runs out of time or memory on the smallest input{input}"
    ))
    .help("mend it, or remove `reference` to search for crashes and slowness alone")
}

/// `why` names the checker or the interactor.
pub fn jury_failed(why: &str, input: &Content) -> Error {
    Error::system(format!("{why}{}", quote(input)))
        .help("this says nothing about the solution; no case was saved")
}
