//! Infers an `[output]` table from the Output section and the samples' answers.
//!
//! `wording` collects what the statement says, and `layouts` proposes lines. The reader of
//! `format` then tries each on the samples, so a table always accepts every sample's answer.
//!
//! An output that breaks the table is a WA. So what the words do not support is left out. Where a
//! length rests on the samples, and those are few, the table has a doubt. So it has where a phrase
//! to print has no clear end.

mod layouts;
mod problem;
mod wording;

use super::answers::Answers;
use super::document::Document;
use super::lexicon::output::{MAY_BE_NEGATIVE, NOT_NEGATIVE, NOT_OPTIMUM, OPTIMUM, REAL};
use crate::format::syntax::Table;
use crate::format::{
    Format, InputTable, OutputFormat, OutputTable, Phrase, Reading, Rigor, Type, Variable,
};
use layouts::{Layout, Names, Value};
use problem::Problem;
use wording::Wording;

const MOST_SAMPLES: usize = 12;
/// So many records do not all fit a guessed length by chance.
const CONVINCING_RECORDS: usize = 2;
const GUESSED_LAYOUT: &str = "the lengths are a guess from one example";
const LARGEST_SAMPLE: usize = 64 << 10;

pub fn infer(document: &Document, input: &Table, answers: &Answers) -> Option<OutputTable> {
    let all = document.samples.iter().filter_map(|it| Some((&*it.input, it.answer.as_deref()?)));
    let is_small = |it: &(&str, &str)| it.0.len().max(it.1.len()) <= LARGEST_SAMPLE;
    let samples = Vec::from_iter(all.clone().filter(is_small).take(MOST_SAMPLES));
    let problem = Problem {
        format: Format::from_table(input).ok().filter(|_| !samples.is_empty())?,
        input: InputTable::printed(input, Vec::new()),
        wording: Wording::of(document, &samples),
        samples,
        answers,
    };
    let (names, value) = (Names::beside(&problem.format), problem.value());
    let mut proposals = layouts::proposals(&problem, &names, value).into_iter();
    let (mut table, layout) = proposals.find_map(|layout| {
        let table = problem.table_of(&layout);
        problem.accepts(&table, true).then_some((table, layout))
    })?;
    if value == Value::Integer {
        problem.add_bounds(&mut table, &layout, &names);
    }
    let is_optimum =
        problem.wording.first_sentence_has(OPTIMUM) && !problem.wording.has(NOT_OPTIMUM);
    if answers.has_several && is_optimum && value != Value::Real {
        table.unique.extend(layout.first_number.iter().map(Phrase::printed));
    }
    if layout.is_guess && problem.records_with_values() < CONVINCING_RECORDS {
        table.record.doubts.push(GUESSED_LAYOUT.into());
    }
    table.record.doubts.extend(problem.doubt_about_phrases(&layout, value));
    let format = problem.format_of(&table)?;
    let fits = |(input, answer): (&str, &str)| {
        !matches!(format.read(input.as_bytes(), answer.as_bytes()), Reading::Breaks(_))
    };
    { all }.all(fits).then_some(table)
}

impl Problem<'_> {
    /// How many of the samples' records have more than a phrase as their answer, at least.
    fn records_with_values(&self) -> usize {
        let is_phrase = |line: &&str| line.trim() == "-1" || self.wording.is_phrase(line.trim());
        let count = |(input, answer): &(&str, &str)| {
            let records = self.format.check(input.as_bytes(), Rigor::Layout).unwrap_or(0);
            let has_values = answer.lines().any(|line| !is_phrase(&line));
            records.saturating_sub(answer.lines().filter(is_phrase).count()).max(has_values.into())
        };
        self.samples.iter().map(count).sum()
    }

    /// Names a phrase that the layout may refuse. A text has no phrases beside it in a layout, so
    /// it admits only one word, and only if it has no length.
    fn doubt_about_phrases(&self, layout: &Layout, value: Value) -> Option<String> {
        let has_length = layout.lines.iter().any(|line| line.contains('['));
        let is_admitted = |phrase: &String| {
            value != Value::Text
                || layout.alternatives.contains(phrase)
                || !has_length && !phrase.contains(' ')
        };
        let mut unshown = self.wording.unshown.iter();
        let (phrase, _) = unshown.find(|(phrase, is_clear)| !is_clear || !is_admitted(phrase))?;
        Some(format!("no example shows how `{phrase}` is printed"))
    }

    fn value(&self) -> Value {
        let tokens = || self.data_lines().flat_map(str::split_ascii_whitespace);
        let is_made_of = |token: &str, signs: &str| {
            let mut rest = token.strip_prefix('-').unwrap_or(token).chars();
            rest.next().is_some_and(|it| it.is_ascii_digit())
                && rest.all(|it| it.is_ascii_digit() || signs.contains(it))
        };
        let error = &self.answers.error;
        let may_be_real =
            error.absolute.or(error.relative).is_some() || self.wording.output_has(REAL);
        match tokens().next() {
            None => Value::Phrase,
            _ if !may_be_real && tokens().all(|it| is_made_of(it, "")) => Value::Integer,
            _ if tokens().all(|it| is_made_of(it, ".e-")) => Value::Real,
            _ => Value::Text,
        }
    }

    fn table_of(&self, layout: &Layout) -> OutputTable {
        let phrases = |texts: &[String]| texts.iter().map(Phrase::printed).collect();
        let record = InputTable {
            lines: phrases(&layout.lines),
            constraints: phrases(&layout.constraints),
            ..InputTable::printed(&Table::default(), Vec::new())
        };
        let alternatives = phrases(&layout.alternatives);
        OutputTable { record, alternatives, unique: Vec::new(), is_complete: false }
    }

    fn format_of(&self, table: &OutputTable) -> Option<OutputFormat> {
        OutputFormat::new(Some(&self.input), table, self.answers.ignores_case).ok()
    }

    fn accepts(&self, table: &OutputTable, minds_lines: bool) -> bool {
        let format =
            self.format_of(table).map(|it| if minds_lines { it.minding_lines() } else { it });
        format.is_some_and(|format| {
            self.samples.iter().all(|(input, answer)| {
                matches!(format.read(input.as_bytes(), answer.as_bytes()), Reading::Fits(_))
            })
        })
    }

    /// Adds the first of the statement's bounds that the samples meet, from the narrowest on.
    fn add_bounds(&self, table: &mut OutputTable, layout: &Layout, names: &Names) {
        let (wording, values) = (&self.wording, layout.values.join(", "));
        let least = if wording.has_minus_one() && !layout.alternatives.contains(&"-1".into()) {
            -1
        } else {
            0
        };
        let mut bounds = Vec::new();
        if layout.is_list && least == 0 && wording.asks_for_permutation() {
            bounds.push(format!("{} is a permutation", names.value));
        }
        bounds.extend(wording.modulus().map(|modulus| format!("{least} <= {values} < {modulus}")));
        if least == 0 && layout.first_number.is_none() {
            bounds
                .extend(wording.range().map(|(below, above)| format!("{below} {values} {above}")));
        }
        let inputs = self.format.names();
        let is_signed =
            |it: &Variable| it.kind == Type::Integer && it.least.is_none_or(|it| it < 0);
        let has_signs = inputs.iter().any(is_signed);
        if wording.question_has(NOT_NEGATIVE)
            && !wording.question_has(MAY_BE_NEGATIVE)
            && (!has_signs || wording.question_has("number of|how many"))
        {
            bounds.push(format!("{values} >= {least}"));
        }
        for bound in bounds.iter().filter(|_| !values.is_empty()) {
            table.record.constraints.push(Phrase::printed(bound));
            if self.accepts(table, false) {
                return;
            }
            table.record.constraints.pop();
        }
    }
}
