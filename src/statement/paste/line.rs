//! A statement's lines, each with what can be told from it alone.

use super::fences::{self, Fences};
use crate::statement::document::Role;
use crate::statement::heading::{self, Heading};
use crate::text::plain_spaces;

const LONGEST_CITATION: usize = 60;

/// How a line of a solution starts, in the languages that blogs post.
const CODE_STARTS: [&str; 22] = [
    "#include",
    "# include",
    "#define ",
    "#pragma ",
    "using namespace ",
    "typedef ",
    "int main(",
    "void main(",
    "signed main(",
    "import java",
    "import sys",
    "from sys ",
    "public class ",
    "package main",
    "fn main(",
    "use std::",
    "use proconio",
    "def main(",
    "def solve(",
    "const int ",
    "/* ",
    "// ",
];

pub struct Line {
    /// Counts from 1.
    pub number: usize,
    /// As it was pasted, with plain spaces and none at the end.
    pub text: String,

    pub ends_in_blank: bool,
    pub kind: LineKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Text,
    Heading(Heading),
    /// The first or last line of a Markdown code block.
    Fence,
    Fenced,
}

pub fn split(raw: &[&str]) -> Vec<Line> {
    let mut fences = Fences::of(raw);
    let mut lines = Vec::new();
    for (raw, number) in raw.iter().zip(1..) {
        let raw = plain_spaces(raw);
        let text = raw.trim_end();
        let kind = if fences.read(text) {
            LineKind::Fence
        } else if fences.is_open() {
            LineKind::Fenced
        } else {
            heading::classify(text).map_or(LineKind::Text, LineKind::Heading)
        };

        lines.push(Line { number, text: text.to_owned(), ends_in_blank: raw.ends_with(' '), kind });
    }
    // Blogs often put a whole statement into one code block.
    let is_sample_heading =
        |line: &Line| heading::classify(&line.text).is_some_and(Heading::names_sample);
    if !lines.iter().any(|line| {
        line.fence_title().is_some() || (line.kind != LineKind::Fenced && is_sample_heading(line))
    }) && lines.iter().any(is_sample_heading)
    {
        for line in lines.iter_mut().filter(|line| line.kind == LineKind::Fenced) {
            line.kind = heading::classify(&line.text).map_or(LineKind::Text, LineKind::Heading);
        }
    }
    lines
}

/// The place of the last heading of an Output section.
pub fn output_heading(lines: &[Line]) -> Option<usize> {
    lines.iter().rposition(|line| {
        matches!(line.heading(), Some(Heading::Output { .. } | Heading::Body(Role::Output)))
    })
}

impl Line {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_fenced(&self) -> bool {
        matches!(self.kind, LineKind::Fence | LineKind::Fenced)
    }

    /// The half of a sample that this line opens the code block of.
    pub fn fence_title(&self) -> Option<Heading> {
        (self.kind == LineKind::Fence).then(|| fences::title(&self.text))?
    }

    /// A first row that an export joined to ```` ```input1 ```` or ```` ```output1 ````. Hydro's
    /// `|2,3` is no row: it names the lines to highlight.
    pub fn glued(&self) -> Option<&str> {
        let (_, row) = self.fence_title().and(self.text.split_once("put1"))?;
        (!row.is_empty() && !row.starts_with('|')).then_some(row)
    }

    pub fn heading(&self) -> Option<Heading> {
        match self.kind {
            LineKind::Heading(heading) => Some(heading),
            _ => None,
        }
    }

    /// The number and the start of the line, for a note.
    pub fn cited(&self) -> (usize, String) {
        (self.number, self.text.trim().chars().take(LONGEST_CITATION).collect())
    }

    /// Whether it looks like a solution's source, with or without a blog's line number.
    pub fn is_code(&self) -> bool {
        let text = self.text.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
        let has_word = || text.contains(char::is_alphabetic);
        CODE_STARTS.iter().any(|start| text.starts_with(start) && has_word())
    }
}
