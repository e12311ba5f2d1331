//! Comparing whitespace-separated tokens.

use std::io::{self, BufRead};

use super::scanner::{Scanner, common_prefix, is_space};
use super::{Cause, Mismatch, numbers};
use crate::verdict::Verdict;
use crate::workspace::Comparison;

/// A longer token is compared piece by piece, and never as a number.
const PIECE: usize = 4096;
/// A difference further into a token is placed where it is, and not at the token's start.
const WORD: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    FirstDifference,
    /// Also counts the lines that differ.
    Whole,
}

pub fn compare<R: BufRead>(
    (mut answer, mut output): (Scanner<R>, Scanner<R>),
    comparison: &Comparison,
    extent: Extent,
) -> io::Result<Option<Mismatch>> {
    let mut found: Option<Mismatch> = None;
    let mut counted_lines = (0, 0);
    let mut pieces = (Vec::new(), Vec::new());
    loop {
        skip_identical_tokens(&mut answer, &mut output)?;
        let has_answer = answer.skip_while(is_space)?.is_some();
        let has_output = output.skip_while(is_space)?.is_some();
        if !has_answer && !has_output {
            return Ok(found);
        }
        let mut positions = (answer.position, output.position);
        let Some((agreeing, cause)) =
            compare_token(&mut answer, &mut output, comparison, &mut pieces)?
        else {
            continue;
        };
        if agreeing > WORD {
            positions.0.column += agreeing as u64;
            positions.1.column += agreeing as u64;
        }
        let this = Mismatch {
            verdict: Verdict::WrongAnswer,
            answer: positions.0,
            output: positions.1,
            cause,
            differing_lines: None,
        };
        if extent == Extent::FirstDifference {
            return Ok(Some(this));
        }
        let first = found.get_or_insert(this);
        if first.cause == Cause::ExactIntegers && cause != Cause::ExactIntegers {
            first.cause = Cause::Different;
        }
        // Lines are counted in the answer while it lasts, and then in the output.
        let lines = (this.answer.line, this.output.line);
        let is_new_line = match has_answer {
            true => lines.0 != counted_lines.0,
            false => lines.1 != counted_lines.1,
        };
        *first.differing_lines.get_or_insert(0) += u64::from(is_new_line);
        counted_lines = lines;
    }
}

/// The fast path: passes whole tokens for as long as the bytes agree.
fn skip_identical_tokens<R: BufRead>(
    answer: &mut Scanner<R>,
    output: &mut Scanner<R>,
) -> io::Result<()> {
    loop {
        let bytes = answer.peek()?;
        let common = &bytes[..common_prefix(bytes, output.peek()?, false)];
        let Some(last_space) = common.iter().rposition(|&byte| is_space(byte)) else {
            return Ok(());
        };
        answer.advance(last_space + 1)?;
        output.advance(last_space + 1)?;
    }
}

/// Consumes one token of each. If they differ, tells after how many bytes, and why.
fn compare_token<R: BufRead>(
    answer: &mut Scanner<R>,
    output: &mut Scanner<R>,
    comparison: &Comparison,
    (expected, actual): &mut (Vec<u8>, Vec<u8>),
) -> io::Result<Option<(usize, Cause)>> {
    let (mut passed, mut agreeing) = (0, None);
    loop {
        answer.take_while(expected, PIECE, |byte| !is_space(byte))?;
        output.take_while(actual, PIECE, |byte| !is_space(byte))?;
        let common = common_prefix(expected, actual, comparison.ignore_case);
        let longer = expected.len().max(actual.len());
        agreeing = agreeing.or((common < longer).then_some(passed + common));
        if longer < PIECE {
            let cause = || match comparison.tolerance {
                Some(tolerance) if passed == 0 => numbers::differ(expected, actual, tolerance),
                _ => Some(Cause::Different),
            };
            return Ok(agreeing.and_then(|agreeing| Some((agreeing, cause()?))));
        }
        passed += PIECE;
    }
}
