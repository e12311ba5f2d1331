//! What is kept of a failed case, to show it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::defect::Defect;
use super::dialogue::Dialogue;
use super::files::FileUse;
use super::record::{RecordSearch, SideBySide};
use crate::check::{Diff, Excerpt};
use crate::compile::Program;
use crate::error::Result;
use crate::judging::run::{CaseRun, Judgement};
use crate::units::Size;
use crate::verdict::Verdict;
use crate::workspace::{Case, Content, Problem};

const INPUT_LINES: u64 = 8;
/// An input of up to this size is shown whole, unless it has more lines than these.
const SMALL_INPUT: (Size, u64) = (Size(256), 24);
const OUTPUT_LINES: u64 = 8;
/// Where there is no answer, the output is all that the user has to go by.
const UNCHECKED_OUTPUT_LINES: u64 = 40;
const KEPT_OF_ENDLESS_OUTPUT: Size = Size::mib(1);

#[derive(Debug, Clone)]
pub struct FailureDetails {
    pub judgement: Judgement,
    pub input: Excerpt,
    pub input_file: Option<PathBuf>,
    pub diff: Option<Diff>,
    /// The starts of the answer and the output, where there is no diff to show.
    pub answer: Option<Excerpt>,
    pub output: Option<Excerpt>,
    pub output_file: Option<PathBuf>,
    pub stderr: String,
    /// What the checker or the interactor said.
    pub remarks: String,
    pub dialogue: Option<Dialogue>,
    /// For a case of several records.
    pub record: Option<RecordSearch>,
    /// For an output that only the user can judge.
    pub side_by_side: Option<SideBySide>,
    pub defect: Option<Defect>,
    pub file_use: Option<FileUse>,
    /// The solution has `%I64d`, which only Windows knows.
    pub has_windows_format: bool,
    /// The interactor got it as an input, but it looks like the dialogue that a statement shows.
    pub is_sample_dialogue: bool,
}

impl FailureDetails {
    /// Adds what the solution's text says of a rejection.
    pub fn read_source(&mut self, problem: &Problem, solution: &Program, is_silent: bool) {
        self.file_use = FileUse::find(problem, solution, &self.stderr, is_silent);
        let is_in_code = |code: Vec<u8>| memchr::memmem::find(&code, b"%I64").is_some();
        self.has_windows_format =
            solution.text().contains("%I64") && solution.executable().is_some_and(is_in_code);
    }

    /// With `keep_in`, the whole output is saved in that folder.
    pub fn gather(run: CaseRun, case: &Case, keep_in: Option<&Path>) -> Result<Self> {
        let verdict = run.judgement.verdict;
        let lines = match verdict {
            Verdict::NoAnswer => UNCHECKED_OUTPUT_LINES,
            _ => OUTPUT_LINES,
        };
        let undiffed = run.output.as_ref().filter(|_| run.diff.is_none());
        let was_checked = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        let answer = case.answer.content().filter(|_| was_checked && undiffed.is_some());
        let keep = |(output, folder): (&Content, &Path)| {
            let path = folder.join(format!("{}.out", case.name));
            // The excerpt still explains the failure if this cannot be written.
            keep_output(output, &path, verdict).ok().map(|()| path)
        };
        let is_small = run.input.size()? <= SMALL_INPUT.0;
        Ok(Self {
            input: Excerpt::of(&run.input, if is_small { SMALL_INPUT.1 } else { INPUT_LINES })?,
            input_file: case.input_file().map(PathBuf::from),
            answer: answer.map(|answer| Excerpt::of(answer, lines)).transpose()?,
            output: undiffed.map(|output| Excerpt::of(output, lines)).transpose()?,
            output_file: run.output.as_ref().zip(keep_in).and_then(keep),
            judgement: run.judgement,
            diff: run.diff,
            stderr: run.stderr,
            remarks: run.remarks,
            dialogue: None,
            record: None,
            side_by_side: None,
            defect: None,
            file_use: None,
            has_windows_format: false,
            is_sample_dialogue: false,
        })
    }
}

fn keep_output(output: &Content, path: &Path, verdict: Verdict) -> io::Result<()> {
    let most = match verdict {
        Verdict::OutputLimit => KEPT_OF_ENDLESS_OUTPUT.0,
        _ => u64::MAX,
    };
    path.parent().map(fs::create_dir_all).transpose()?;
    // ext4 flushes a truncated file to disk when it is closed, but not a new one.
    let _ = fs::remove_file(path);
    let output = output.open().map_err(io::Error::other)?;
    io::copy(&mut output.take(most), &mut File::create(path)?).map(drop)
}
