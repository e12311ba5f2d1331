//! Reads an output beside its input, one record of each in turn.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use super::cursor::{Manner, Rigor};
use super::reader::InputReader;
use super::scanner::Scanner;
use crate::error::Error;
use crate::format::model::{Model, Reach, VarId, WalkError, WalkResult};

#[derive(Debug, Clone)]
pub struct OutputFormat {
    pub(in crate::format) model: Model,
    /// Which of the model's rules are constraints of `[input]`.
    pub(in crate::format) input_constraints: Range<usize>,
    /// The words of each `or` line.
    pub(in crate::format) alternatives: Vec<Vec<String>>,
    pub(in crate::format) unique: Vec<VarId>,
    pub(in crate::format) manner: Manner,
}

/// What all right outputs of one record have in common.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Gist {
    Alternative(usize),
    /// The values of the `unique` names.
    Values(Vec<i128>),
}

#[derive(Debug)]
pub enum Reading {
    /// With each record's gist, if the table has alternatives or unique names.
    Fits(Vec<Gist>),
    /// The error's place is in the output.
    Breaks(Error),
    /// The input breaks `[input]`, a file cannot be read, or a number of the output is too large.
    Unknown,
}

pub struct OutputReader<'a> {
    format: &'a OutputFormat,
    /// Has the state, and the scanner whose turn it is.
    reader: InputReader<'a>,
    other: Scanner<'a>,
}

impl<'a> OutputReader<'a> {
    pub fn new(format: &'a OutputFormat, input: impl Read + 'a, output: impl Read + 'a) -> Self {
        let (model, rigor) = (&format.model, Rigor::Constraints);
        let mut other = Scanner::new(model, Path::new("output"), Box::new(output), rigor);
        other.cursor.manner = format.manner;
        Self { format, reader: InputReader::new(model, Path::new("input"), input, rigor), other }
    }

    pub fn read(mut self) -> Reading {
        let mut gists = Vec::new();
        let outcome = self.records(&mut gists);
        let scanners = [&self.reader.scanner, &self.other];
        if scanners.iter().any(|it| it.has_huge_number || it.cursor.tokens.error.is_some()) {
            return Reading::Unknown;
        }
        let Err(stop) = outcome else {
            return Reading::Fits(gists);
        };
        // Some rules of the input are checked only at the end of the record.
        let is_of_input = match &stop {
            WalkError::Breach(breach) => self.format.input_constraints.contains(&breach.0.rule.0),
            WalkError::Source => false,
        };
        if is_of_input || !self.reader.scanner.cursor.manner.is_output {
            return Reading::Unknown;
        }
        let mut error = *self.reader.error_of(stop).error;
        if self.reader.records > 1 {
            error.message += &format!(", in record {}", self.reader.records);
        }
        Reading::Breaks(error)
    }

    fn take_turns(&mut self) {
        std::mem::swap(&mut self.reader.scanner, &mut self.other);
    }

    fn records(&mut self, gists: &mut Vec<Gist>) -> WalkResult {
        let OutputFormat { model, alternatives, unique, .. } = self.format;
        while self.reader.has_record()? {
            self.reader.state.start_record();
            self.reader.walk(&mut ()).nodes(&model.body)?;
            self.reader.records += 1;
            self.take_turns();
            let gist = self.output()?;
            gists.extend((!alternatives.is_empty() || !unique.is_empty()).then_some(gist));
            self.take_turns();
        }
        self.take_turns();
        self.reader.state.check_sums(Reach::File)?;
        self.reader.scanner.cursor.end()
    }

    fn output(&mut self) -> WalkResult<Gist> {
        let (format, reader) = (self.format, &mut self.reader);
        for (number, words) in format.alternatives.iter().enumerate() {
            if reader.scanner.cursor.takes_line(words) {
                return Ok(Gist::Alternative(number));
            }
        }
        reader.walk(&mut ()).nodes(&format.model.output)?;
        reader.state.end_record()?;
        Ok(Gist::Values(format.unique.iter().map(|&var| reader.state.frame.values[var]).collect()))
    }
}
