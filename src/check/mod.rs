//! Deciding whether an output is right: by comparing it with the answer, or by a checker's word.
//! Everything here streams, so memory does not grow with an output or a line.

mod capture;
mod excerpt;
mod icpc;
mod lines;
mod numbers;
pub mod protocol;
mod scanner;
mod tokens;

use std::io::{self, BufRead};
use std::path::Path;

pub use capture::{Capture, Captured};
pub use excerpt::{Diff, Excerpt, Line, Row};
pub use scanner::Position;

use crate::error::{Error, IoContext, Result};
use crate::verdict::Verdict;
use crate::workspace::{CompareMode, Comparison, Content, Problem};
use scanner::Scanner;

/// Where and why an output is not the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mismatch {
    pub verdict: Verdict,
    pub answer: Position,
    pub output: Position,
    pub cause: Cause,
    /// `None` where the comparison stops at the first difference.
    pub differing_lines: Option<u64>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Different,
    Whitespace,
    OutsideTolerance,
    /// Every difference is within the tolerance, but between two integers.
    ExactIntegers,
}

/// How the outputs of one case are compared with its answer.
pub struct Comparer {
    comparison: Comparison,
    icpc: Option<icpc::Flags>,
    /// ICPC's `space_change_sensitive` makes every line end count.
    keeps_line_ends: bool,
}

impl Comparer {
    pub fn new(problem: &Problem, case: &str) -> Result<Self> {
        let is_icpc = problem.comparison.mode == CompareMode::Icpc;
        let arguments = if is_icpc {
            problem.checker_args(case)
        } else {
            &[]
        };
        let flags = icpc::Flags::parse(arguments).map_err(|cause| {
            Error::input(format!(
                "{}: checker_args: {cause}",
                problem.spec_path.display()
            ))
        })?;
        Ok(Self {
            comparison: problem.comparison,
            icpc: is_icpc.then_some(flags),
            keeps_line_ends: arguments
                .iter()
                .any(|flag| flag == "space_change_sensitive"),
        })
    }

    /// The answer as it is to be compared. A large one may be copied to `spare`.
    pub fn prepare(&self, answer: &Content, spare: &Path) -> Result<Content> {
        match self.keeps_line_ends {
            true => Ok(answer.clone()),
            false => answer.cleaned(spare),
        }
    }

    pub fn compare(&self, answer: &Content, output: &Content) -> Result<Option<Mismatch>> {
        let open = |content: &Content| content.open().map_err(io::Error::other);
        let mismatch = self.compare_streams(|| Ok((open(answer)?, open(output)?)));
        mismatch.or_system("compare the output with the answer")
    }

    /// `open` gives the answer and the output from their start, for each pass.
    fn compare_streams<R: BufRead>(
        &self,
        open: impl Fn() -> io::Result<(R, R)>,
    ) -> io::Result<Option<Mismatch>> {
        let scan = || open().map(|(answer, output)| (Scanner::new(answer), Scanner::new(output)));
        let comparison = &self.comparison;
        if let Some(flags) = &self.icpc {
            let (answer, output) = open()?;
            let rejection = icpc::compare(flags, answer, output)?;
            return rejection.map(|found| locate(found, scan()?)).transpose();
        }
        if comparison.mode == CompareMode::Tokens {
            return tokens::compare(scan()?, comparison, tokens::Extent::Whole);
        }
        let Some(by_line) = lines::compare(scan()?, comparison)? else {
            return Ok(None);
        };
        let by_token = tokens::compare(scan()?, comparison, tokens::Extent::FirstDifference)?;
        Ok(Some(match by_token {
            None => Mismatch {
                verdict: Verdict::PresentationError,
                cause: Cause::Whitespace,
                ..by_line
            },
            // A wrong token matters more than a stray blank before it.
            Some(by_token) if by_token.answer.line == by_token.output.line => Mismatch {
                differing_lines: by_line.differing_lines,
                ..by_token
            },
            Some(_) => by_line,
        }))
    }
}

fn locate<R: BufRead>(
    rejection: icpc::Rejection,
    (mut answer, mut output): (Scanner<R>, Scanner<R>),
) -> io::Result<Mismatch> {
    answer.skip_bytes(rejection.answer_offset)?;
    output.skip_bytes(rejection.output_offset)?;
    Ok(Mismatch {
        verdict: Verdict::WrongAnswer,
        answer: answer.position,
        output: output.position,
        cause: match rejection.reason {
            icpc::Reason::OutsideTolerance => Cause::OutsideTolerance,
            icpc::Reason::Whitespace => Cause::Whitespace,
            _ => Cause::Different,
        },
        differing_lines: None,
    })
}

#[cfg(test)]
mod tests;
