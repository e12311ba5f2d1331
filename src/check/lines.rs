//! Comparing line k with line k, for the modes `exact` and `lines`.

use std::io::{self, BufRead};

use super::mismatch::{Cause, MOST_COUNTED_LINES, Mismatch};
use super::scanner::{Scanner, common_prefix, is_space};
use crate::check::CompareMode;
use crate::verdict::Verdict;

pub fn compare<R: BufRead>(
    (mut answer, mut output): (Scanner<R>, Scanner<R>),
    mode: CompareMode,
    ignore_case: bool,
) -> io::Result<Option<Mismatch>> {
    let mut first = None;
    let mut differing = 0;
    while differing < MOST_COUNTED_LINES {
        while let common @ 1.. = common_prefix(answer.peek()?, output.peek()?, ignore_case) {
            answer.advance(common)?;
            output.advance(common)?;
        }
        if answer.is_at_end()? && output.is_at_end()? {
            break;
        }
        let positions = (answer.position, output.position);
        let only_blanks_differ = mode == CompareMode::Lines
            && rest_is_blank(&mut answer)?
            && rest_is_blank(&mut output)?;
        if !only_blanks_differ {
            first.get_or_insert(positions);
            differing += 1;
        }
        answer.skip_to_line(answer.position.line + 1)?;
        output.skip_to_line(output.position.line + 1)?;
    }
    Ok(first.map(|(mut answer, mut output)| {
        // One text may have ended while the other went on with empty lines.
        let line = answer.line.max(output.line);
        (answer.line, output.line) = (line, line);
        Mismatch {
            verdict: Verdict::WrongAnswer,
            answer,
            output,
            cause: Cause::Different,
            differing_lines: Some(differing),
        }
    }))
}

fn rest_is_blank(scanner: &mut Scanner<impl BufRead>) -> io::Result<bool> {
    let next = scanner.skip_while(|byte| is_space(byte) && byte != b'\n')?;
    Ok(matches!(next, None | Some(b'\n')))
}
