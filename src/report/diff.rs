//! The answer beside the output: line k beside line k, with what differs marked.

use std::ops::Range;

use anstyle::Style;
use similar::DiffTag;
use similar::algorithms::{Capture, Compact, Replace, myers};
use unicode_width::UnicodeWidthStr;

use super::style::{BAD, DIM, GOOD, PLAIN, paint};
use crate::check::{Cause, Diff, DiffRow, ExcerptLine, MOST_COUNTED_LINES};
use crate::text;

/// What a row takes beside its two columns.
const FRAME: usize = 32;
const NARROWEST: usize = 12;
/// Two columns of this width fit a terminal of 100.
const WIDEST: usize = 34;
/// A longer token, such as a row of a grid, is compared letter by letter.
const WORD_LENGTH: usize = 20;

/// A painted text and how wide it is, with the carets to go under it.
#[derive(Default)]
struct Cell {
    painted: String,
    carets: String,
    width: usize,
}

impl Cell {
    fn of(style: Style, text: &str) -> Self {
        let mut cell = Self::default();
        cell.push(style, text, false);
        cell
    }

    fn push(&mut self, style: Style, text: &str, is_marked: bool) {
        self.painted += &paint(style, text);
        self.carets += &(if is_marked { "^" } else { " " }).repeat(text.width());
        self.width += text.width();
    }
}

pub fn render(diff: &Diff) -> Vec<String> {
    let rows: Vec<_> = diff.rows.iter().map(|row| (row, cells(row, diff))).collect();
    let heading = [Cell::of(DIM, "expected"), Cell::of(DIM, "got")];
    let width = rows.iter().map(|(_, cells)| cells[0].width).fold(heading[0].width, usize::max);
    let number = |row: &DiffRow| {
        let (expected, actual) = (row.expected.as_ref(), row.actual.as_ref());
        match (expected.map(|line| line.number), actual.map(|line| line.number)) {
            (Some(expected), Some(actual)) if expected != actual => format!("{expected}/{actual}"),
            (expected, actual) => {
                expected.or(actual).unwrap_or(diff.mismatch.answer.line).to_string()
            }
        }
    };
    let gutter = rows.iter().map(|(row, _)| number(row).len()).fold("line".len(), usize::max);
    let beside = |marker: &str, number: &str, [left, right]: &[Cell; 2]| {
        let number = paint(DIM, format_args!("{number:>gutter$}"));
        let gap = " ".repeat(width - left.width);
        format!("{}{number}  {}{gap}   {}", paint(BAD, marker), left.painted, right.painted)
    };
    let mut lines = vec![beside(" ", "line", &heading)];
    for (row, cells) in &rows {
        lines.push(beside(if row.differs { ">" } else { " " }, &number(row), cells));
        // Carets say nothing where they would underline everything.
        let is_partly_marked = |cell: &Cell| cell.carets.contains('^') && cell.carets.contains(' ');
        if row.is_focus && cells.iter().any(is_partly_marked) {
            let carets = [(GOOD, &cells[0]), (BAD, &cells[1])]
                .map(|(style, cell)| Cell::of(style, cell.carets.trim_end()));
            lines.push(beside(" ", "", &carets));
        }
    }
    if let Some(differing @ 2..) = diff.mismatch.differing_lines {
        let more = if differing == MOST_COUNTED_LINES { " or more" } else { "" };
        lines.push(paint(DIM, format_args!("{differing}{more} lines differ")));
    }
    lines
}

fn cells(row: &DiffRow, diff: &Diff) -> [Cell; 2] {
    let (expected, actual) = (row.expected.as_ref(), row.actual.as_ref());
    let columns = [diff.mismatch.answer.column, diff.mismatch.output.column];
    let marks = match (expected, actual) {
        _ if !row.differs => Default::default(),
        (Some(expected), Some(actual)) if diff.is_literal => differing_parts(expected, actual),
        (Some(expected), Some(actual)) if row.is_focus => {
            [(expected, columns[0]), (actual, columns[1])]
                .map(|(line, column)| vec![line.span_at(column)])
        }
        _ => Default::default(),
    };
    let shows_blanks = row.differs && diff.mismatch.cause == Cause::Whitespace;
    let cell = |side: usize, line: Option<&ExcerptLine>, style| match line {
        None if row.differs => Cell::of(DIM, "(nothing)"),
        None => Cell::default(),
        Some(line) if line.bytes.is_empty() && row.differs => Cell::of(DIM, "(empty line)"),
        Some(line) => {
            let focus = row.is_focus.then(|| columns[side].saturating_sub(line.skipped) as usize);
            let anchor = focus.or(marks[side].first().map(|mark| mark.start));
            window(line, &marks[side], anchor.unwrap_or(0), shows_blanks, style)
        }
    };
    [cell(0, expected, GOOD), cell(1, actual, BAD)]
}

/// The byte ranges of each line that the other lacks.
fn differing_parts(expected: &ExcerptLine, actual: &ExcerptLine) -> [Vec<Range<usize>>; 2] {
    let (old, new) = (words(&expected.bytes), words(&actual.bytes));
    let bytes = |words: &[&[u8]], range: Range<usize>| {
        let offset = |index| words[..index].iter().map(|word| word.len()).sum::<usize>();
        offset(range.start)..offset(range.end)
    };
    // With as many words on each side, word k belongs beside word k, as lines do.
    let changes: Vec<_> = if old.len() == new.len() {
        (0..old.len()).filter(|&at| old[at] != new[at]).map(|at| (at..at + 1, at..at + 1)).collect()
    } else {
        // `capture_diff_slices` would compile all of the crate's algorithms into `judge`.
        let mut hook = Compact::new(Replace::new(Capture::new()), &old, &new);
        let Ok(()) = myers::diff(&mut hook, &old, 0..old.len(), &new, 0..new.len());
        let operations = hook.into_inner().into_inner().into_ops().into_iter();
        let changes = operations.filter(|operation| operation.tag() != DiffTag::Equal);
        changes.map(|change| (change.old_range(), change.new_range())).collect()
    };
    let ranges = changes.into_iter().map(|change| (bytes(&old, change.0), bytes(&new, change.1)));
    let (old, new) = ranges.unzip();
    [old, new]
}

fn words(line: &[u8]) -> Vec<&[u8]> {
    let words = line.chunk_by(|a, b| !a.is_ascii_whitespace() && !b.is_ascii_whitespace());
    words
        .flat_map(|word| word.chunks(if word.len() > WORD_LENGTH { 1 } else { WORD_LENGTH }))
        .collect()
}

/// A row that wraps would part the carets from what they mark.
fn column_width() -> usize {
    let terminal = terminal_size::terminal_size_of(std::io::stdout());
    terminal.map_or(WIDEST, |(columns, _)| {
        (usize::from(columns.0).saturating_sub(FRAME) / 2).clamp(NARROWEST, WIDEST)
    })
}

/// As much of `line` as fits a column, scrolled so that byte `anchor` is in view.
fn window(
    line: &ExcerptLine,
    marks: &[Range<usize>],
    anchor: usize,
    shows_blanks: bool,
    style: Style,
) -> Cell {
    let glyphs = text::glyphs(&line.bytes);
    let column = column_width();
    let fits = glyphs.iter().map(|(_, glyph)| glyph.width()).sum::<usize>() <= column;
    let anchor = glyphs.partition_point(|(offset, _)| *offset < anchor);
    let start = if fits { 0 } else { anchor.saturating_sub(column / 3 + 1) };
    let is_scrolled = start > 0 || line.skipped > 0;
    let mut cell = Cell::of(DIM, if is_scrolled { "…" } else { "" });
    for (offset, glyph) in &glyphs[start..] {
        if cell.width + glyph.width() > column {
            cell.push(DIM, "…", false);
            return cell;
        }
        let is_marked = marks.iter().any(|mark| mark.contains(offset));
        let glyph = if glyph == " " && is_marked && shows_blanks { "␠" } else { glyph };
        cell.push(if is_marked { style } else { PLAIN }, glyph, is_marked);
    }
    cell.push(DIM, if line.continues { "…" } else { "" }, false);
    cell
}
