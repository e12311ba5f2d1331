//! What the inference of `[output]` knows.

use super::wording::Wording;
use crate::format::{Format, InputTable};
use crate::statement::answers::Answers;

/// A problem, as the proposals are tried on it.
pub struct Problem<'a> {
    pub format: Format,
    pub input: InputTable,
    /// Each input with its answer.
    pub samples: Vec<(&'a str, &'a str)>,
    pub wording: Wording,
    pub answers: &'a Answers,
}

impl Problem<'_> {
    /// The answers' lines that are no fixed phrase of the statement.
    pub fn data_lines(&self) -> impl Iterator<Item = &str> {
        let lines = self.samples.iter().flat_map(|it| it.1.lines()).map(str::trim);
        lines.filter(|line| !line.is_empty() && !self.wording.is_phrase(line))
    }
}
