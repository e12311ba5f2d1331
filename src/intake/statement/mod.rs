//! Turns the statements of a page into drafts.

#[cfg(test)]
mod tests;

use super::note::list;
use super::page::Page;
use super::{Draft, Item, Note, site};
use crate::error::{Error, Result};
use crate::format::{InputTable, Phrase};
use crate::statement::{self, Excess, Inferred, Limit, Sample, Statement, Subtask};
use crate::text::{decode, with_thousands};
use crate::units::{Size, show_time};
use crate::url::Url;
use crate::workspace::{Content, Problem, Tolerance};

/// More than any statement shows. Each becomes two files.
const MOST_SAMPLES: usize = 1000;
/// Inference uses only a few small samples, so only such cases are read for it.
const MOST_CASES: usize = 12;
const LARGEST_CASE: Size = Size(64 << 10);

/// At least one draft. It takes what the page says, and marks what it had to guess.
pub fn drafts(page: &Page) -> Result<Vec<Draft>> {
    let statements = statement::read(&page.text).map_err(|excess| refusal(page, excess))?;
    let is_from_site = page.url.is_some() || statement::is_whole_page(&page.text);
    if is_from_site && !statements.iter().any(|it| it.states_problem) {
        return Err(page.without_statement());
    }
    if statements.iter().any(|it| it.samples.len() > MOST_SAMPLES) {
        let message = format!("a problem in {} has over {MOST_SAMPLES} samples", page.name);
        return Err(Error::input(message).help("save them as files, and use `judge import`"));
    }
    Ok(statements.into_iter().map(|statement| draft(statement, page)).collect())
}

fn refusal(page: &Page, excess: Excess) -> Error {
    let import = "give the statement alone, and bring large cases in with `judge import`";
    let (things, help) = match excess {
        Excess::Problems => ("problems", "give one contest at a time"),
        Excess::Lines => ("lines", import),
        Excess::Elements => ("HTML elements", import),
        Excess::ProseLines => ("lines outside the samples of one problem", import),
    };
    let limit = with_thousands(&excess.limit().to_string());
    Error::input(format!("{} holds over {limit} {things}", page.name)).help(help)
}

/// Gives a table to a problem that came with samples and no statement.
pub fn infer_from_samples(draft: &mut Draft) {
    let samples = draft.cases.iter().filter_map(|case| {
        Some(Sample {
            input: case.input.as_text()?.to_owned(),
            answer: (case.answer.as_ref()).and_then(|it| Some(it.as_text()?.to_owned())),
        })
    });
    if !draft.spec.is_interactive && !draft.cases.is_empty() {
        let inferred = statement::infer_from_samples(samples.collect());
        set_input(draft, inferred);
    }
}

/// Gives a table to a statement without samples, from the cases that its problem has by now.
pub fn infer_from_cases(draft: &mut Draft, problem: &Problem) -> Result<()> {
    let Some(unsampled) = draft.unsampled.take() else { return Ok(()) };
    let text = |content: &Content| {
        content.size().ok().filter(|size| *size <= LARGEST_CASE)?;
        Some(Sample::lines(&decode(&content.read_all().ok()?, None)?))
    };
    let cases = problem.cases()?;
    let samples = cases.all.iter().filter_map(|case| {
        Some(Sample { input: text(&case.input)?, answer: case.answer.content().and_then(text) })
    });
    let statement = unsampled.read_with(samples.take(MOST_CASES).collect());
    if let Some(inferred) = statement.input {
        (draft.no_input_reason, draft.spec.output) = (None, statement.output);
        set_input(draft, inferred);
    }
    Ok(())
}

fn draft(statement: Statement, page: &Page) -> Draft {
    let mut draft = Draft::default();
    let Statement { header, answers, .. } = statement;
    let index = header.title.as_deref().and_then(statement::index_of);
    let located = |url: &String| site::in_contest(url, index?);
    let known =
        |url: &String| located(url).or(site::id(url).and(Url::parse(url)).map(|it| it.to_string()));
    draft.spec.url = match &page.url {
        Some(url) => located(url).or(Some(url.clone())),
        None => statement.addresses.iter().find_map(known),
    };
    draft.spec.judge = (draft.spec.url.as_deref().and_then(site::profile)).map(str::to_owned);
    draft.likely_judge = header.likely_judge;
    draft.spec.title = header.title;
    draft.spec.time_limit = readable(header.time_limit, Item::TimeLimit, &mut draft.notes);
    draft.spec.memory_limit = readable(header.memory_limit, Item::MemoryLimit, &mut draft.notes);
    let (time, memory) = header.usual_limits;
    if let (None, Some(time)) = (draft.spec.time_limit, time) {
        draft.spec.time_limit = Some(time);
        draft.notes.push(Note::Assumed(Item::TimeLimit, show_time(time)));
    }
    if let (None, Some(memory)) = (draft.spec.memory_limit, memory) {
        draft.spec.memory_limit = Some(memory);
        draft.notes.push(Note::Assumed(Item::MemoryLimit, memory.to_string()));
    }
    draft.set_files(header.input_file.as_deref(), header.output_file.as_deref());

    draft.spec.is_interactive = answers.is_interactive;
    draft.spec.ignore_case = answers.ignores_case;
    draft.spec.has_several_answers = answers.has_several;
    draft.spec.tolerance = Tolerance::new(answers.error.absolute, answers.error.relative);

    let samples = statement.samples.into_iter().map(|it| (it.input, it.answer));
    draft.set_samples(&Vec::from_iter(samples));
    let guesses = statement.guesses.iter();
    (draft.notes).extend(
        guesses.map(|it| Note::Guess { text: it.to_string(), is_warning: it.is_warning() }),
    );
    if let Some(inferred) = statement.input {
        set_input(&mut draft, inferred);
    }
    draft.spec.output = statement.output;
    set_groups(&mut draft, statement.subtasks);
    draft.unsampled = statement.unsampled;
    draft
}

fn readable<T>(limit: Limit<T>, item: Item, notes: &mut Vec<Note>) -> Option<T> {
    limit?.map_err(|text| notes.push(Note::Unreadable(item, text))).ok()
}

fn set_input(draft: &mut Draft, inferred: Result<Inferred, String>) {
    match inferred {
        Ok(Inferred { table, doubts, is_from_samples_alone }) => {
            draft.spec.input = Some(InputTable::printed(&table, doubts));
            draft.is_input_provisional = is_from_samples_alone;
        }
        Err(reason) => draft.no_input_reason = Some(reason),
    }
}

fn set_groups(draft: &mut Draft, subtasks: Vec<Subtask>) {
    let mut incomplete = Vec::new();
    for (number, subtask) in (1..).zip(subtasks) {
        let name = format!("subtask-{number}");
        let group = &mut draft.spec.groups.entry(name.clone()).or_default().subtask;
        group.points = Some(subtask.points);
        group.constraints = subtask.constraints.iter().map(Phrase::printed).collect();
        incomplete.extend((!subtask.is_complete).then_some(name));
    }
    if !incomplete.is_empty() {
        let groups = list(&incomplete);
        let text =
            format!("not every condition of {groups} could be read; add it to `constraints`");
        draft.notes.push(Note::Guessed(Item::Scores, text));
    }
}
