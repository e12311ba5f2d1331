//! Finding the samples of a statement.

use super::answer::{AnswerEnd, Context};
use super::line::{Line, LineKind};
use super::literals::Literals;
use super::marks::SampleHeading;
use super::split::{self, Splitter};
use super::table::{self, Cells};
use super::{looks, marks, trailer};
use crate::statement::document::Sample;
use crate::statement::guess::{self, Guess};
use crate::statement::halves::{self, Half};
use crate::statement::heading::Heading;
use crate::text::plain_spaces;

/// What statements write in place of an empty input.
const NO_INPUT: [&str; 6] = ["无", "(无)", "（无）", "(none)", "(no input)", "(empty)"];
/// A Markdown code block can be made by indenting this far.
const CODE_INDENT: usize = 4;

pub struct FoundSamples {
    pub samples: Vec<Sample>,
    /// The first line below the last answer.
    pub end: usize,
}

/// How many of some rows are the input, going by the statement's layout.
type ByLayout<'a> = &'a dyn Fn(&[&str]) -> Option<usize>;

/// `raw` has the same lines as `lines`, with the blanks at their ends.
pub fn find(
    lines: &[Line],
    raw: &[&str],
    marks: &[SampleHeading],
    by_layout: ByLayout,
    guesses: &mut Vec<Guess>,
) -> FoundSamples {
    let start = marks.first().map_or(lines.len(), |mark| mark.at);
    let has_buttons = (lines.iter()).any(|line| line.heading() == Some(Heading::Copy));
    let is_numbered = (marks.iter()).any(|mark| looks::has_digit(&lines[mark.at].text));
    let mut reader = SampleReader {
        literals: Literals::of(&lines[..start]),
        explains: has_buttons || is_numbered,
        explains_as_a_rule: has_buttons && is_numbered,
        is_double_spaced: lines.windows(2).all(|two| two[0].is_blank() || two[1].is_blank()),
        by_layout,
        guesses,
        raw,
        first_number: lines.first().map_or(0, |line| line.number),
    };
    let mut samples = Vec::new();
    let mut end = start;
    let block = |index: usize| {
        &lines[marks[index].data..marks.get(index + 1).map_or(lines.len(), |next| next.at)]
    };
    let is_output = |index: &usize| matches!(marks[*index].heading, Heading::Output { .. });
    let first_rows =
        (0..marks.len()).filter(is_output).filter_map(|index| data(block(index)).0.first());
    let wordless = first_rows.filter(|row| looks::lower_case_words(&row.text) < 2).count();
    let tables =
        (0..marks.len()).filter(|&at| matches!(marks[at].heading, Heading::SideBySide { .. }));
    let tables = tables.map(|at| with_inline(None, reader.stacked(table_rows(block(at)))));
    let splitter = Splitter::new(&lines[..start], &Vec::from_iter(tables));
    let half = |index| if is_output(&index) { Half::Answer } else { Half::Input };
    let answers = halves::answers(&Vec::from_iter((0..marks.len()).map(half)));
    for (index, mark) in marks.iter().enumerate() {
        if index < 2 && lines[mark.at].glued().is_some() {
            let (line, text) = lines[mark.at].cited();
            reader.guesses.push(Guess::LineKept { line, text });
        }
        let (input, answer) = match (mark.heading, answers[index]) {
            (Heading::Input { .. }, Some(answered)) => {
                let output = &marks[answered];
                let (input, answer) = without_captions(block(index), block(answered));
                let input = reader.input(mark.inline, input);
                let captions = block(answered).len() - answer.len();
                if output.inline.is_none()
                    && reader.is_empty_answer(block(index), answer, wordless > 0)
                {
                    end = output.data;
                    samples.extend(
                        reader
                            .sample(input, None)
                            .map(|it| Sample { answer: Some(String::new()), ..it }),
                    );
                    continue;
                }
                let (answer, used) = reader.answer(output.inline, answer, &input);
                end = output.data + captions + used;
                (input, Some(answer))
            }
            (Heading::Input { .. }, None) => {
                let (input, used) = reader.answer(mark.inline, block(index), &[]);
                end = mark.data + used;
                (input, None)
            }
            (Heading::SideBySide { .. }, _) => {
                end = mark.at + 1;
                let Some((input, answer)) =
                    reader.side_by_side(&lines[mark.at], block(index), &splitter)
                else {
                    reader.guesses.push(Guess::SampleNotSplit { line: lines[mark.at].number });
                    continue;
                };
                (input, Some(answer))
            }
            _ => continue,
        };
        samples.extend(reader.sample(input, answer));
    }
    guess::shorten(guesses);
    FoundSamples { samples: Sample::without_repeats(samples), end }
}

/// The blocks of an input and its answer, without `game.in` and `game.out` at their tops.
fn without_captions<'a>(input: &'a [Line], answer: &'a [Line]) -> (&'a [Line], &'a [Line]) {
    let caption = |block: &'a [Line]| {
        let at = block.iter().position(|line| !line.is_blank())?;
        Some((marks::file_caption(&block[at].text)?, &block[at + 1..]))
    };
    match (caption(input), caption(answer)) {
        (
            Some(((Heading::Input { .. }, one), input)),
            Some(((Heading::Output { .. }, other), answer)),
        ) if one == other => (input, answer),
        _ => (input, answer),
    }
}

/// A block without its padding and buttons, or the inside of its code block, which is exact.
fn data(block: &[Line]) -> (&[Line], bool) {
    let is_padding = |line: &&Line| line.is_blank() || line.heading() == Some(Heading::Copy);
    let block = &block[block.iter().take_while(is_padding).count()..];
    match block.split_first() {
        Some((first, rest)) if first.kind == LineKind::Fence => {
            (&rest[..rest.iter().take_while(|line| line.kind != LineKind::Fence).count()], true)
        }
        _ => (&block[..block.len() - block.iter().rev().take_while(is_padding).count()], false),
    }
}

/// The lines of a table of two cells, up to the next section.
fn table_rows(block: &[Line]) -> &[Line] {
    let block = data(block).0;
    data(&block[..block.iter().take_while(|line| !trailer::starts(line)).count()]).0
}

fn first_paragraph(lines: &[Line]) -> usize {
    lines.iter().take_while(|line| !line.is_blank()).count()
}

fn with_inline<'a>(inline: Option<&'a str>, lines: &'a [Line]) -> Vec<&'a str> {
    let inline = inline.map(|text| text.trim_matches('`'));
    let code = |line: &'a Line| {
        let code = line.text.strip_prefix('`')?.strip_suffix('`')?;
        (!line.is_fenced() && !code.is_empty() && !code.contains('`')).then_some(code)
    };
    // Markdown may set each row as a piece of code.
    let rows: Option<Vec<_>> = lines.iter().map(code).collect();
    let rows = rows.unwrap_or_else(|| lines.iter().map(|line| &*line.text).collect());
    inline.into_iter().chain(rows).collect()
}

struct SampleReader<'a> {
    literals: Literals,
    /// Whether the layout is one that explains an answer right below it.
    explains: bool,
    explains_as_a_rule: bool,
    is_double_spaced: bool,
    by_layout: ByLayout<'a>,
    guesses: &'a mut Vec<Guess>,
    raw: &'a [&'a str],
    /// The number of the first of the `raw` lines.
    first_number: usize,
}

impl<'a> SampleReader<'a> {
    /// The rows of an input. Blanks at their ends are data in a code block, and where they make a
    /// row as wide as the next, as in a grid.
    fn input(&self, inline: Option<&'a str>, block: &'a [Line]) -> Vec<&'a str> {
        let raw = |line: &Line| self.raw[line.number - self.first_number];
        let width = |line: &Line| raw(line).chars().count();
        let is_grid = |two: &[Line]| {
            width(&two[0]) == width(&two[1])
                && two[0].text.chars().count() != two[1].text.chars().count()
        };
        let (rows, is_exact) = data(block);
        if inline.is_some() || rows.iter().all(Line::is_blank) {
            with_inline(inline, rows)
        } else if is_exact {
            rows.iter().map(raw).collect()
        } else if block.windows(2).any(is_grid) {
            block.iter().filter(|it| it.heading() != Some(Heading::Copy)).map(raw).collect()
        } else {
            with_inline(None, rows)
        }
    }

    /// Whether `block` is an empty code block, or has an explanation where the answer would be.
    /// That is set off by an empty line, which the input is not, or is unlike the other answers.
    fn is_empty_answer(&mut self, input: &[Line], block: &[Line], are_others_terse: bool) -> bool {
        let (rows, is_exact) = data(block);
        let Some(first) = rows.iter().find(|row| !row.is_blank()).filter(|_| !is_exact) else {
            return is_exact && rows.iter().all(Line::is_blank);
        };
        let has_gap = |block: &[Line]| {
            let mut rows = block.iter().filter(|row| row.heading() != Some(Heading::Copy));
            rows.next().is_some_and(Line::is_blank)
        };
        let is_set_off = has_gap(block) && !has_gap(input);
        let text = first.text.trim();
        let is_prose = looks::is_sentence(text);
        let says_so = ["empty", "nothing"].iter().any(|word| text.contains(word));
        let is_unlike = self.explains && are_others_terse && says_so;
        let is_empty = is_prose
            && (is_set_off || is_unlike)
            && !self.literals.asks_for(text)
            && !looks::has_numbered_label(text);
        let (line, text) = first.cited();
        self.guesses.extend(is_empty.then_some(Guess::AnswerCut { line, text }));
        is_empty
    }

    /// The data at the start of `block`, and how many of the block's lines that uses up.
    fn answer<'l>(
        &mut self,
        inline: Option<&'l str>,
        block: &'l [Line],
        input: &[&str],
    ) -> (Vec<&'l str>, usize) {
        let (mut lines, is_exact) = data(block);
        if !is_exact {
            let context = Context {
                literals: &self.literals,
                explains: self.explains,
                explains_as_a_rule: self.explains_as_a_rule,
                input,
            };
            let ending = AnswerEnd::find(inline, lines, &context);
            if let Some((line, text)) = ending.doubtful.map(|at| lines[at].cited()) {
                self.guesses.push(Guess::LineKept { line, text });
            }
            if ending.is_guess {
                let (line, text) = lines[ending.at].cited();
                self.guesses.push(Guess::AnswerCut { line, text });
            }
            lines = &lines[..ending.at];
        }
        let used = lines.last().map_or(0, |last| last.number + 1 - block[0].number);
        (with_inline(inline, lines), used)
    }

    /// Cells that stand side by side. They go on past the empty line at `gap` if data follows it.
    fn columns<'l>(&mut self, heading: &Line, rows: &'l [Line], gap: usize) -> Option<Cells<'l>> {
        let mut cells = table::columns(&heading.text, &rows[..gap])?;
        let is_data = |row: &&Line| row.text.is_ascii() && looks::lower_case_words(&row.text) < 2;
        let more = &rows[gap..gap + rows[gap..].iter().take_while(is_data).count()];
        let mut doubtful = (rows.iter().zip(&cells.1))
            .find(|(row, answer)| answer.is_empty() && self.literals.is_sentence(&row.text))
            .map(|(row, _)| row);
        if let Some(next) = more.iter().find(|row| !row.is_blank())
            && let Some(longer) = table::columns(&heading.text, &rows[..gap + more.len()])
        {
            let input = trimmed(&longer.0);
            let is_sure = (self.by_layout)(input) == Some(input.len());
            doubtful = doubtful.or((!is_sure).then_some(next));
            cells = longer;
        }
        let cited = doubtful.map(Line::cited);
        (self.guesses).extend(cited.map(|(line, text)| Guess::LineKept { line, text }));
        Some(cells)
    }

    /// The rows of both cells. An empty line may part the cells, unless what follows it is prose.
    fn stacked(&self, rows: &'a [Line]) -> &'a [Line] {
        let (paragraph, rest) = rows.split_at(first_paragraph(rows));
        let next = rest.iter().find(|line| !line.is_blank());
        let is_explained = next.is_some_and(|line| self.literals.is_sentence(&line.text));
        if is_explained && paragraph.len() >= 2 { paragraph } else { rows }
    }

    /// A table of two cells: side by side as in a PDF, or one after the other as a browser copies.
    fn side_by_side(
        &mut self,
        heading: &Line,
        block: &'a [Line],
        splitter: &Splitter,
    ) -> Option<Cells<'a>> {
        let lines = table_rows(block);
        if let Some(cells) = self.columns(heading, lines, first_paragraph(lines)) {
            return Some(cells);
        }
        let lines = self.stacked(lines);
        let rows = with_inline(None, lines);
        let by_layout = (rows.len() > 2).then(|| (self.by_layout)(&rows)).flatten();
        let by_layout = by_layout.filter(|at| (1..rows.len()).contains(at));
        let at = splitter.split(&rows, by_layout)?;
        let is_told = |guess: &Guess| matches!(guess, Guess::SplitByLayout { .. });
        let line = lines[at].number;
        match Some(at) {
            at if at == split::evident(&rows) => {}
            at if at != by_layout => self.guesses.push(Guess::AnswerStartGuessed { line }),
            _ if self.guesses.iter().any(is_told) => {}
            _ => self.guesses.push(Guess::SplitByLayout { line }),
        }
        let answer = self.answer(None, &lines[at..], &rows[..at]).0;
        Some((self.input(None, &lines[..at]), answer))
    }

    fn sample(&mut self, input: Vec<&str>, answer: Option<Vec<&str>>) -> Option<Sample> {
        let input = match trimmed(&input) {
            [only] if NO_INPUT.contains(&&*only.trim().to_lowercase()) => &[],
            rows => rows,
        };
        // An answer that is missing from the copy must not pass for an empty one.
        let answer = answer.as_deref().map(trimmed).filter(|rows| !rows.is_empty());
        let rows = || input.iter().chain(answer.unwrap_or_default()).filter(|row| !row.is_empty());
        let indent =
            rows().map(|row| row.len() - row.trim_start_matches([' ', '\t']).len()).min()?;
        let is_indented = !input.is_empty() && (indent >= CODE_INDENT);
        let halves = self.is_double_spaced && input.len() > 2;
        if halves {
            self.guesses.push(Guess::DoubleSpaced);
        }
        let text = |rows: &[&str]| -> String {
            let mut dropped = true;
            let kept = rows.iter().filter(|row| {
                dropped = halves && row.is_empty() && !dropped;
                !dropped
            });
            let skip = if is_indented { indent } else { 0 };
            kept.map(|row| plain_spaces(row.get(skip..).unwrap_or("")) + "\n").collect()
        };
        Some(Sample { input: text(input), answer: answer.map(text) })
    }
}

fn trimmed<'a, 'b>(rows: &'a [&'b str]) -> &'a [&'b str] {
    let rows = &rows[rows.iter().take_while(|row| row.is_empty()).count()..];
    &rows[..rows.len() - rows.iter().rev().take_while(|row| row.is_empty()).count()]
}
