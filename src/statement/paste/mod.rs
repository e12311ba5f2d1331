//! Reading Markdown, and plain text as it comes from a browser's copy, a PDF or a blog.
//!
//! Nothing in such a text marks where a sample ends, so the samples are found first, line by
//! line, and the blocks are made from the rest.

mod answer;
mod blocks;
mod buttons;
mod fences;
mod line;
mod literals;
mod looks;
mod markdown;
mod marks;
mod rendered;
mod samples;
mod series;
mod so_far;
mod split;
mod table;
mod trailer;

use std::cell::{Cell, OnceCell};
use std::ops::Range;

use super::document::Exponents;
use super::document::{Block, Document};
use super::excess::Excess;
use super::heading::Heading;
use super::{contest, plain, sections};
use line::Line;
use rendered::Renderer;

/// A problem's address is within this many lines of the top.
const HEADER_LINES: usize = 80;
/// The layout is asked about this many samples, since each question reads the whole statement.
const MOST_QUESTIONS: usize = 16;

/// How many of some rows a statement's layout reads as one input.
pub type InputLength<'a> = &'a dyn Fn(&Document, &[&str]) -> Option<usize>;

/// One document for each problem.
pub fn read(text: &str, input_length: InputLength) -> Result<Vec<Document>, Excess> {
    let text = (text.replace('\0', "")).replace(['\u{2028}', '\u{2029}', '\u{85}'], "\n");
    Excess::Lines.check(text.lines().count())?;
    let raw = fences::unquoted(text.lines().collect());
    let mut lines = line::split(&raw);
    let outside_fences = lines.iter().map(|line| match line.fence_title() {
        Some(Heading::Input { is_sure: true }) => ("Sample Input", false),
        _ if line.is_fenced() => ("", false),
        _ => (&*line.text, line.text.starts_with('#') && markdown::heading(&line.text).is_some()),
    });
    let problems = contest::problems(outside_fences).into_iter();
    let document =
        |problem: Range<usize>| document(&mut lines[problem.clone()], &raw[problem], input_length);
    problems.map(document).collect()
}

fn document(
    lines: &mut [Line],
    raw: &[&str],
    input_length: InputLength,
) -> Result<Document, Excess> {
    let mut guesses = Vec::new();
    buttons::settle(lines, &mut guesses);
    let marks = marks::find(lines);
    let start = marks.first().map_or(lines.len(), |mark| mark.at);
    Excess::ProseLines.check(line_count(&lines[..start]))?;
    let renderer = Renderer::of(&raw[..start]);
    let blocks = |range: Range<usize>| blocks::of(&lines[range.clone()], &raw[range], renderer);
    let of_blocks = |blocks: Vec<Block>| {
        let has_exponent = |block: &Block| block.texts().any(|text| text.contains('^'));
        let has_tex = raw.iter().any(|line| line.contains("\\le"));
        // A page with `<=` alone was typed, not typeset, so its 105 may be 105.
        let is_typeset = |line: &&str| line.contains(['≤', '⩽', '≦', '≥']);
        let exponents = if renderer.is_katex || has_tex {
            Exponents::Kept
        } else if raw.iter().any(is_typeset) && !blocks.iter().any(has_exponent) {
            Exponents::Lost
        } else {
            Exponents::MaybeLost
        };
        Document { exponents, sections: sections::divide(blocks), ..Document::default() }
    };

    let (above, questions) = (OnceCell::new(), Cell::new(0));
    let by_layout = |rows: &[&str]| {
        (questions.replace(questions.get() + 1) < MOST_QUESTIONS)
            .then(|| input_length(above.get_or_init(|| of_blocks(blocks(0..start))), rows))?
    };
    let found = samples::find(lines, raw, &marks, &by_layout, &mut guesses);

    // What follows the samples belongs to the problem up to the first line of a solution.
    let is_solution = |line: &Line| line.is_code() && !line.is_fenced();
    let after = lines[found.end..].iter().position(is_solution);
    let end = after.map_or(lines.len(), |length| found.end + length);
    Excess::ProseLines.check(line_count(&lines[..start]) + line_count(&lines[found.end..end]))?;
    let mut own = blocks(0..start);
    own.extend((start < lines.len()).then(|| Block::Heading(plain::text("Samples"))));
    own.extend(blocks(found.end..end));
    let document = of_blocks(own);
    Ok(Document {
        samples: found.samples,
        addresses: addresses(&lines[..start]),
        guesses,
        ..document
    })
}

/// Each cell of a table counts as a line.
fn line_count(lines: &[Line]) -> usize {
    let cells =
        |text: &str| text.strip_prefix('|').map_or(1, |row| row.matches('|').count().max(1));
    lines.iter().map(|line| cells(&line.text)).sum()
}

/// The addresses above the first section.
fn addresses(lines: &[Line]) -> Vec<String> {
    let is_in_header = |line: &&Line| {
        matches!(line.heading(), None | Some(Heading::Trailer(_) | Heading::Limit | Heading::Copy))
    };
    let header = lines.iter().take(HEADER_LINES).take_while(is_in_header);
    let first_address = |line: &Line| {
        let start = line.text.find("https://").or(line.text.find("http://"))?;
        let is_inside = |c: &char| c.is_ascii_graphic() && !"\"'()<>[]`".contains(*c);
        let url: String = line.text[start..].chars().take(500).take_while(is_inside).collect();
        Some(url.trim_end_matches(['.', ',']).to_owned())
    };
    header.filter_map(first_address).collect()
}
