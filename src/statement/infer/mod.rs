//! Infers an `[input]` table from a statement and its samples.
//!
//! 1. [`text`] cuts the statement into sentences of words and formulas.
//! 2. [`sketch`] collects what they, or a picture of the input, say of its lines.
//! 3. [`layout`] finds the layout that reads every sample and departs least from a sketch.
//! 4. [`facts`] names the values, and adds each bound and structure that the samples meet.
//!
//! Steps 3 and 4 use the first few small samples. The table is then checked against all of them.
//!
//! `docs/problems.md` describes the result.

mod facts;
mod formulas;
mod hidden;
mod layout;
mod sketch;
mod text;

use super::document::Document;
use super::subtasks::Subtask;
use crate::format::syntax::Table;
use crate::format::{Format, Rigor};
use crate::statement::document::Role;
use crate::text::and_more;
pub use hidden::infer_hidden;
use layout::{Clues, Samples};
use sketch::Sketch;
use text::Prose;

/// Samples are used, in their order, until they have this many bytes or there are this many.
const MOST_SAMPLE_BYTES: usize = 64 << 10;
const MOST_SAMPLES: usize = 12;
/// The other samples widen a table that rejects them, if those have at most this many bytes.
const MOST_WIDENING_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct Inferred {
    pub table: Table,
    /// What may be wrong with the table, a sentence each.
    pub doubts: Vec<String>,
    /// Whether the page had next to no text beside its samples.
    pub is_from_samples_alone: bool,
}

/// The table, or one line that says why there is none. The subtasks get their constraints.
pub fn infer<'a>(document: &'a Document, subtasks: &mut [Subtask]) -> Result<Inferred, String> {
    let mut room = MOST_SAMPLE_BYTES;
    let mut used = Vec::new();
    for sample in document.samples.iter().filter(|it| !it.input.trim().is_empty()) {
        if sample.input.len() <= room && used.len() < MOST_SAMPLES {
            room -= sample.input.len();
            let answer = sample.answer.as_deref().filter(|it| it.len() <= MOST_SAMPLE_BYTES);
            used.push((sample.input.as_str(), answer.unwrap_or_default()));
        }
    }
    if used.is_empty() {
        return Err(match document.samples.iter().any(|it| it.input.len() > room) {
            true => format!("every example input is larger than {} KiB", MOST_SAMPLE_BYTES >> 10),
            false => "there is no example input to try a layout on".into(),
        });
    }
    let prose = Prose::of(document);
    let samples = Samples::new(used.iter().copied());
    let (sketches, clues) = sketches(document, &prose);
    let layout = layout::best_layout(&samples, &sketches, &clues)
        .ok_or("no layout was found that reads every example input")?;
    let inputs: Vec<_> = used.iter().map(|it| it.0).collect();
    let columns_with = |more: &[&'a str]| {
        Samples::new(used.iter().copied().chain(more.iter().map(|&it| (it, "")))).read(&layout)
    };
    let mut table_of = |columns| facts::table(&prose, &clues, &layout, columns, &inputs, subtasks);
    let (mut table, mut doubts) = table_of(columns_with(&[]).unwrap_or_default())?;
    let mut rejected = rejected_samples(&table, document);
    // Types and guessed bounds come from the columns, so more values widen them.
    let more = Vec::from_iter(rejected.iter().map(|&at| &*document.samples[at].input));
    if (1..=MOST_WIDENING_BYTES).contains(&more.iter().map(|it| it.len()).sum())
        && let Some(Ok(wider)) = columns_with(&more).map(table_of)
    {
        (table, doubts) = wider;
        rejected = rejected_samples(&table, document);
    }
    if let Some(first) = rejected.first() {
        let more = and_more(rejected.len(), 1).map_or(String::new(), |it| format!(" {it}"));
        doubts.insert(0, format!("the table rejects example input {}{more}", first + 1));
    }
    let is_from_samples_alone =
        !document.has(&[Role::Input]) && document.texts(&[Role::Legend]).nth(3).is_none();
    Ok(Inferred { table, doubts, is_from_samples_alone })
}

/// The indices of the samples that break `table`. Only those that were not used for it can.
fn rejected_samples(table: &Table, document: &Document) -> Vec<usize> {
    let Ok(format) = Format::from_table(table) else { return Vec::new() };
    let is_rejected = |&at: &usize| {
        let input = &document.samples[at].input;
        !input.trim().is_empty() && format.check(input.as_bytes(), Rigor::Constraints).is_err()
    };
    (0..document.samples.len()).filter(is_rejected).collect()
}

/// How many of the first `rows` are one input as the statement describes it, if that is sure.
pub fn input_length(document: &Document, rows: &[&str]) -> Option<usize> {
    let mut room = MOST_SAMPLE_BYTES;
    let fits = |row: &&&str| room.checked_sub(row.len() + 1).map(|left| room = left).is_some();
    let rows: Vec<_> = rows.iter().take_while(fits).copied().collect();
    let (text, prose) = (rows.join("\n"), Prose::of(document));
    let samples = Samples::new([(text.as_str(), "")].into_iter());
    let (sketches, clues) = sketches(document, &prose);
    let lines = layout::described_length(&samples, &sketches, &clues)?;
    let mut filled = rows.iter().enumerate().filter(|(_, row)| !row.trim_ascii().is_empty());
    Some(filled.nth(lines.checked_sub(1)?)?.0 + 1)
}

fn sketches(document: &Document, prose: &Prose) -> (Vec<Sketch>, Clues) {
    let picture = sketch::from_pictures(document, prose);
    let sketches: Vec<_> = picture.into_iter().chain([sketch::from_sentences(prose)]).collect();
    let clues = Clues::of(prose, &sketches);
    (sketches, clues)
}
