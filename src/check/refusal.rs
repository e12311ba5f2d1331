//! Outputs that no checker could accept, though the problem has several right answers.
//!
//! A refusal is a line that says that there is no solution, such as `-1` or `NO`. Whether a
//! solution exists is a fact of the input, so all right outputs have the same refusals.

use std::io::{self, BufRead};

use super::mismatch::Mismatch;
use super::scanner::{Scanner, is_space};
use crate::content::Content;
use crate::error::{IoContext, Result};

/// In lower case, and without a closing `.` or `!`.
const WORDS: [&str; 9] = [
    "no",
    "impossible",
    "not possible",
    "no solution",
    "no answer",
    "none",
    "nie",
    "infeasible",
    ":(",
];
const MINUS_ONE: &str = "-1";
/// Enough for `Case #100000: no solution`.
const LONGEST_LINE: usize = 48;

#[derive(Clone, Copy)]
struct Refusal {
    line: u64,
    /// Its place among the lines that are not blank.
    filled_line: usize,
    is_minus_one: bool,
}

/// What one text holds. Lines count from 1.
#[derive(Default)]
struct Outline {
    filled_lines: usize,
    last_filled_line: u64,
    refusals: Vec<Refusal>,
    /// Beside other negative numbers, `-1` is a value like any other.
    has_other_minus: bool,
}

/// Why `output` is wrong whatever the checker, if it is. `records` is the number of records in
/// the input, where that is known.
pub fn contradiction(
    texts: (&Content, &Content),
    mismatch: &Mismatch,
    records: Option<usize>,
) -> Result<Option<String>> {
    let read = |text: &Content| Outline::of(text.open()?, text.open()?).cannot("read", text.path());
    let (answer, output) = (read(texts.0)?, read(texts.1)?);
    if output.filled_lines == 0 && answer.filled_lines > 0 {
        return Ok(Some("it printed nothing".into()));
    }
    // A checker that accepts the answer reads all of its lines.
    if mismatch.answer.line > output.last_filled_line && is_start_of(texts)? {
        return Ok(Some(format!(
            "it ends after line {}, where the same answer goes on",
            output.last_filled_line
        )));
    }
    let is_value = answer.has_other_minus || output.has_other_minus;
    let refusals = |text: &Outline| -> Vec<Refusal> {
        // In a lone record, a line further down or a `-1` among other lines may be a part of its solution.
        let is_whole =
            |it: &Refusal| it.filled_line == 1 && (!it.is_minus_one || text.filled_lines == 1);
        let refusals = text.refusals.iter().filter(|it| !(it.is_minus_one && is_value));
        refusals.copied().filter(|it| records != Some(1) || is_whole(it)).collect()
    };
    let (expected, got) = (refusals(&answer), refusals(&output));
    if records.is_some_and(|records| expected.len().max(got.len()) > records) {
        return Ok(None);
    }
    let gives_up =
        |line| Some(format!("line {line} says that there is no solution, but one exists"));
    let overlooks =
        |line| Some(format!("line {line} of the answer says that there is no solution"));
    let (answer_line, output_line) = (mismatch.answer.line, mismatch.output.line);
    let are_lines_records = [answer.filled_lines, output.filled_lines].map(Some) == [records; 2];
    let only_in = |these: &[Refusal], those: &[Refusal]| {
        let is_new = |it: &&Refusal| {
            those.binary_search_by_key(&it.filled_line, |it| it.filled_line).is_err()
        };
        these.iter().find(is_new).map(|it| it.line)
    };
    let has = |refusals: &[Refusal], line| refusals.iter().any(|it| it.line == line);
    // Up to the first difference both texts say the same, so there they are at the same record.
    let starts_lines = mismatch.answer.column == 0 && mismatch.output.column == 0;
    Ok(match (has(&expected, answer_line), has(&got, output_line)) {
        (false, true) if starts_lines => gives_up(output_line),
        (true, false) if starts_lines => overlooks(answer_line),
        _ if are_lines_records => (only_in(&got, &expected).and_then(gives_up))
            .or_else(|| only_in(&expected, &got).and_then(overlooks)),
        _ => (expected.len() != got.len()).then(|| {
            let (got, expected) = (got.len(), expected.len());
            format!("it finds no solution for {got} of the tests, and the answer for {expected}")
        }),
    })
}

/// Whether the output's tokens are the first of the answer's, and not all of them.
fn is_start_of((answer, output): (&Content, &Content)) -> Result<bool> {
    let compare = |mut answer: Scanner<_>, mut output: Scanner<_>| -> io::Result<bool> {
        let (mut expected, mut got) = (Vec::new(), Vec::new());
        loop {
            for (scanner, token) in [(&mut answer, &mut expected), (&mut output, &mut got)] {
                token.clear();
                scanner.skip_while(is_space)?;
                scanner.take_while(token, LONGEST_LINE, |byte| !is_space(byte))?;
            }
            if got.is_empty() || got != expected {
                return Ok(got.is_empty() && !expected.is_empty());
            }
        }
    };
    compare(Scanner::new(answer.open()?), Scanner::new(output.open()?))
        .cannot("read", output.path())
}

impl Outline {
    /// Takes the same text twice, for two passes.
    fn of(text: impl BufRead, mut again: impl BufRead) -> io::Result<Self> {
        let (mut outline, mut scanner, mut line) =
            (Self::default(), Scanner::new(text), Vec::new());
        for number in 1.. {
            scanner.skip_to_line(number)?;
            if scanner.is_at_end()? {
                break;
            }
            line.clear();
            scanner.take_while(&mut line, LONGEST_LINE, |byte| byte != b'\n')?;
            let words = without_label(&line);
            if !line.trim_ascii().is_empty() {
                outline.filled_lines += 1;
                outline.last_filled_line = number;
            }
            let is = |word: &str| words.eq_ignore_ascii_case(word.as_bytes());
            if is(MINUS_ONE) || WORDS.into_iter().any(is) {
                let (filled_line, is_minus_one) = (outline.filled_lines, is(MINUS_ONE));
                outline.refusals.push(Refusal { line: number, filled_line, is_minus_one });
            }
        }
        let mut minus_signs = 0;
        while let piece @ [_, ..] = again.fill_buf()? {
            let length = piece.len();
            minus_signs += memchr::memchr_iter(b'-', piece).count();
            again.consume(length);
        }
        outline.has_other_minus =
            minus_signs > outline.refusals.iter().filter(|it| it.is_minus_one).count();
        Ok(outline)
    }
}

/// `IMPOSSIBLE` for `Case #2: IMPOSSIBLE.`
fn without_label(line: &[u8]) -> &[u8] {
    let label = memchr::memchr(b':', line).filter(|_| line.starts_with(b"Case"));
    match line[label.map_or(0, |colon| colon + 1)..].trim_ascii() {
        [words @ .., b'.' | b'!'] | words => words,
    }
}
