//! The layouts that a statement's words allow for its output, the likeliest first.

use std::collections::BTreeSet;

use super::problem::Problem;
use crate::format::Format;
use crate::format::syntax::{Extent, Line};
use crate::statement::lexicon::each;
use crate::statement::lexicon::output::FOR_EACH;
use crate::statement::lexicon::page::NUMBERS;

/// The most values that a row has without a length.
const WIDEST_ROW: usize = 4;

/// What the samples' answers hold beside the statement's phrases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// Nothing else.
    Phrase,
    Integer,
    Real,
    Text,
}

/// Names that the input does not use.
pub struct Names {
    pub value: String,
    count: String,
}

#[derive(Clone, Default)]
pub struct Layout {
    pub lines: Vec<String>,
    pub constraints: Vec<String>,
    pub alternatives: Vec<String>,
    /// The names that hold what the statement asks for.
    pub values: Vec<String>,
    /// A number that stands before the values.
    pub first_number: Option<String>,
    /// The values are one list.
    pub is_list: bool,
    /// It has a length that the statement does not name.
    pub is_guess: bool,
}

impl Names {
    pub fn beside(input: &Format) -> Self {
        let taken = input.names();
        let free = |names: [&str; 3]| {
            let is_free = |name: &&str| taken.iter().all(|it| it.name != *name);
            names.into_iter().find(is_free).unwrap_or_default().to_owned()
        };
        Self { value: free(["ans", "out", "result"]), count: free(["k", "cnt", "total"]) }
    }
}

pub fn proposals(problem: &Problem, names: &Names, value: Value) -> Vec<Layout> {
    let wording = &problem.wording;
    let (name, count) = (&names.value, &names.count);
    let repeats = problem.format.repeats();
    // So many answers of one value each are not by chance.
    let is_shown_single = problem.samples.iter().map(|it| it.1.lines().count()).sum::<usize>() > 3
        && problem.data_lines().all(|line| !line.contains(' '));
    let is_plural = wording.asks_for_several_values() && !(repeats && is_shown_single)
        || !repeats && wording.output_has(FOR_EACH);
    let lengths = lengths(problem);
    let quoted = Vec::from_iter(wording.phrases.iter().map(|it| format!("'{it}'")));

    // One value, or one of the phrases, on each line.
    let is_word = |line: &str| !line.contains(' ');
    let has_cell = match value {
        Value::Phrase => quoted.len() > 1 && !problem.answers.has_several,
        Value::Text => problem.data_lines().all(is_word) && !wording.has("empty|空串"),
        Value::Integer | Value::Real => true,
    };
    let own = (value != Value::Phrase).then(|| name.clone());
    let phrases = quoted.iter().filter(|_| value != Value::Text).cloned();
    let cell = Vec::from_iter(own.clone().into_iter().chain(phrases)).join(" | ");
    let constraints = match value {
        Value::Real => vec![format!("{name} is real")],
        Value::Text => vec![format!("{name} in [!-~]")],
        Value::Phrase | Value::Integer => Vec::new(),
    };
    let base = Layout { constraints, values: Vec::from_iter(own), ..Layout::default() };
    let with = |lines: &[&str]| Layout {
        lines: lines.iter().map(|it| it.to_string()).collect(),
        ..base.clone()
    };
    let mut cells = Vec::new();
    if value == Value::Text {
        let sized = lengths.iter().filter(|_| has_cell).map(|it| with(&[&format!("{name}[{it}]")]));
        cells.extend(sized);
    }
    cells.extend((has_cell && !is_plural).then(|| with(&[&cell])));
    let column = |length| Layout { is_list: true, ..with(&[&format!("{length} times: {cell}")]) };
    cells.extend(lengths.iter().filter(|_| has_cell).map(column));
    // Only the kind of the values is known.
    let uncounted = (has_cell && !repeats && value != Value::Text).then(|| match &quoted[..] {
        [] => with(&[&format!("? times: {name}[?]")]),
        _ => with(&[&format!("? times: {cell}")]),
    });
    if value == Value::Phrase {
        // Otherwise the samples may just lack the values that follow a `YES`.
        cells.extend(
            uncounted.filter(|_| !is_plural || wording.output_has("query|queries|event*|询问")),
        );
        return cells;
    }

    // Several values, for which a phrase may stand as a whole.
    let mut lists = Vec::new();
    let list = |line: String| Layout { is_list: true, ..with(&[&line]) };
    let guess = |lines: &[&str]| Layout { is_guess: true, ..with(lines) };
    let counted = |lines: &[&str]| Layout { first_number: Some(count.clone()), ..guess(lines) };
    let widths = widths(problem);
    let row = |length: &str, width: &str| match width {
        "1" => format!("{length} times: {name}"),
        _ => format!("{length} times: {name}[{width}]"),
    };
    if value != Value::Text {
        let spelled = |width: &&String| {
            let words = width.parse().ok().and_then(|it: usize| NUMBERS.get(it));
            *width != "1" && words.is_some_and(|it| wording.output_has(it))
        };
        let all = lengths.iter().chain(widths.iter().filter(spelled));
        lists.extend(all.map(|length| list(format!("{name}[{length}]"))));
    }
    let sides = problem.format.names().into_iter().filter(|it| it.is_length && it.depth == 0);
    let sides = Vec::from_iter(sides.map(|it| it.name).chain(widths));
    let rows = |length: &str| Vec::from_iter(sides.iter().map(|width| row(length, width)));
    lists.extend(lengths.iter().flat_map(|it| rows(it)).map(|line| guess(&[&line])));
    if is_plural || wording.output_has("first line|第一行") {
        let arrays = |length: &String| (value != Value::Text).then(|| format!("{name}[{length}]"));
        for length in lengths.iter().chain([count]) {
            let bodies = arrays(length).into_iter().chain(rows(length));
            lists.extend(bodies.map(|body| counted(&[count, &body])));
        }
        lists.extend(arrays(count).map(|array| counted(&[&format!("{count} {array}")])));
    }
    let mut alternatives = wording.phrases.clone();
    let shows =
        |word: &str| problem.samples.iter().any(|it| it.1.starts_with(word) && it.1.trim() != word);
    let is_yes = |word: &mut String| {
        word.eq_ignore_ascii_case("yes") || word.eq_ignore_ascii_case("possible")
    };
    let heading = alternatives.extract_if(.., is_yes).next().filter(|it| shows(it) || repeats);
    alternatives.retain(|it| it.len() > 1);
    alternatives.extend(wording.has_minus_one().then(|| "-1".into()));
    for layout in &mut lists {
        layout.lines.splice(..0, heading.iter().map(|it| format!("'{it}'")));
        layout.alternatives = alternatives.clone();
    }
    cells.extend(lists.into_iter().chain(uncounted));
    cells
}

/// How many values the samples' lines have, where that is few.
fn widths(problem: &Problem) -> Vec<String> {
    let widths = problem.data_lines().map(|line| line.split_ascii_whitespace().count());
    let widths = BTreeSet::from_iter(widths.filter(|&width| width <= WIDEST_ROW));
    widths.iter().map(usize::to_string).collect()
}

/// The lengths of the input that the Output section gives as a length of the output.
fn lengths(problem: &Problem) -> Vec<String> {
    let (wording, format) = (&problem.wording, &problem.format);
    let counts = wording.counts();
    let mut lengths = Vec::new();
    for variable in format.names().iter().filter(|it| it.depth == 0) {
        let name = if variable.is_string() {
            format!("|{}|", variable.name)
        } else {
            variable.name.clone()
        };
        let shifts = ["", "-1", "+1", "-2"].map(|shift| format!("{name}{shift}"));
        let is_named = |length: &String| {
            let spelling = length.replace('*', "");
            counts.contains(&spelling) || wording.has_element(&spelling)
        };
        lengths.extend(shifts.into_iter().chain([format!("2*{name}")]).filter(is_named));
    }
    let number = |word: &String| NUMBERS.iter().position(|it| each(it).any(|it| it == word));
    let spelled = counts.iter().filter_map(number);
    lengths.extend(spelled.map(|count| count.to_string()));
    // "For each query" counts by the input's last lines, unless those are of several kinds.
    let last = format.table().lines.last().and_then(|entry| entry.0.last());
    if let Some(Line::Times { count: Extent::Count(count), body, .. }) = last
        && !matches!(body[..], [Line::Either(_)])
        && wording.output_has("each|every|每")
        && !wording.output_has("type*|kind*")
    {
        lengths.push(count.to_string());
    }
    lengths
}
