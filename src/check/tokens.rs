//! Comparing whitespace-separated tokens, for the modes `tokens`, `token-lines` and `icpc`.

use std::io::{self, BufRead};

use super::long_number::LongNumber;
use super::mismatch::{Cause, MOST_COUNTED_LINES, Mismatch};
use super::numbers::{self, Arithmetic};
use super::scanner::{Scanner, common_prefix, is_space};
use crate::check::{CompareMode, Comparison, Tolerance};
use crate::verdict::Verdict;

/// A longer token is compared piece by piece.
const PIECE: usize = 4096;
/// A difference further into a token is placed where it is, and not at the token's start.
const WORD: usize = 24;

#[derive(Debug, Clone, Copy)]
pub struct Rules {
    pub ignore_case: bool,
    /// The whitespace between tokens must be the same too.
    pub exact_spaces: bool,
    /// Two tokens must be parted by a line break in both texts, or in neither.
    pub same_lines: bool,
    pub tolerance: Option<Tolerance>,
    pub arithmetic: Arithmetic,
}

impl From<Comparison> for Rules {
    fn from(comparison: Comparison) -> Self {
        Self {
            ignore_case: comparison.ignore_case,
            exact_spaces: false,
            same_lines: comparison.mode == CompareMode::TokenLines,
            tolerance: comparison.tolerance,
            arithmetic: Arithmetic::Decimal,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    FirstDifference,
    /// Also counts the lines that differ.
    Whole,
}

pub fn compare<R: BufRead>(
    (mut answer, mut output): (Scanner<R>, Scanner<R>),
    rules: &Rules,
    extent: Extent,
) -> io::Result<Option<Mismatch>> {
    let mut found: Option<Mismatch> = None;
    let mut counted_lines = (0, 0);
    let mut pieces = (Vec::new(), Vec::new());
    let mut is_first = true;
    loop {
        // That would pass a part of the whitespace after a token, and so hide a line break.
        if !rules.same_lines {
            skip_identical_tokens(&mut answer, &mut output)?;
        }
        let lines = (answer.position.line, output.position.line);
        let mut has_same_spaces = skip_spaces(&mut answer, &mut output, rules)?;
        let breaks = (answer.position.line > lines.0, output.position.line > lines.1);
        if rules.same_lines && !is_first && !answer.is_at_end()? && !output.is_at_end()? {
            has_same_spaces = breaks.0 == breaks.1;
        }
        is_first = false;
        let has_answer = !answer.is_at_end()?;
        if !has_answer && output.is_at_end()? {
            return Ok(found);
        }
        let mut positions = (answer.position, output.position);
        let difference = match has_same_spaces {
            true => compare_token(&mut answer, &mut output, rules, &mut pieces)?,
            false => Some((0, Cause::Whitespace)),
        };
        let Some((agreeing, cause)) = difference else {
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
        if extent == Extent::FirstDifference || !has_same_spaces {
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
        if first.differing_lines == Some(MOST_COUNTED_LINES) {
            return Ok(found);
        }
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

/// Moves both to their next token, or stops with `false` where whitespace differs and must not.
fn skip_spaces<R: BufRead>(
    answer: &mut Scanner<R>,
    output: &mut Scanner<R>,
    rules: &Rules,
) -> io::Result<bool> {
    if !rules.exact_spaces {
        answer.skip_while(is_space)?;
        return output.skip_while(is_space).map(|_| true);
    }
    loop {
        let space = |bytes: &[u8]| bytes.first().copied().filter(|&byte| is_space(byte));
        let (expected, actual) = (space(answer.peek()?), space(output.peek()?));
        if expected != actual || expected.is_none() {
            return Ok(expected == actual);
        }
        answer.advance(1)?;
        output.advance(1)?;
    }
}

/// Consumes one token of each. If they differ, tells after how many bytes, and why.
fn compare_token<R: BufRead>(
    answer: &mut Scanner<R>,
    output: &mut Scanner<R>,
    rules: &Rules,
    (expected, actual): &mut (Vec<u8>, Vec<u8>),
) -> io::Result<Option<(usize, Cause)>> {
    let (mut passed, mut agreeing) = (0, None);
    // Decimal arithmetic would need all the digits, so there a long token is never a number.
    let reads_long_numbers = rules.tolerance.is_some() && rules.arithmetic == Arithmetic::Binary;
    let mut long = (LongNumber::default(), LongNumber::default());
    loop {
        answer.take_while(expected, PIECE, |byte| !is_space(byte))?;
        output.take_while(actual, PIECE, |byte| !is_space(byte))?;
        let common = common_prefix(expected, actual, rules.ignore_case);
        let longer = expected.len().max(actual.len());
        agreeing = agreeing.or((common < longer).then_some(passed + common));
        passed += longer;
        if reads_long_numbers && passed >= PIECE {
            long.0.push(expected);
            long.1.push(actual);
        }
        if longer < PIECE {
            break;
        }
    }
    let Some(agreeing) = agreeing else {
        return Ok(None);
    };
    if passed >= PIECE {
        *expected = long.0.shortened().unwrap_or_default().into_bytes();
        *actual = long.1.shortened().unwrap_or_default().into_bytes();
    }
    let cause = match rules.tolerance {
        Some(tolerance) => numbers::differ(expected, actual, tolerance, rules.arithmetic),
        None => Some(Cause::Different),
    };
    Ok(cause.map(|cause| (agreeing, cause)))
}
