//! Reads a problem's statement: a page's text in, a [`Statement`] out.
//!
//! The page may be HTML, Markdown, or a browser's copy as plain text. Nothing here reads a file
//! or runs a program; `intake` fetches the page and saves the result.
//!
//! The central type is the [`Document`]: blocks of text in sections, and the samples. `html` and
//! `paste` each make one, with formulas in the notation of `plain`. `header`, `answers`,
//! `subtasks` and `infer` read only the document, so they work alike for every source.
//!
//! One decision shapes the rest: **the words propose, and the samples decide.** Statements are
//! free prose, so each rule is a heuristic. A table reads every sample, or has a doubt that names
//! one that it rejects. A promise that no rule accounts for becomes a doubt too. A missing rule then
//! costs a doubt, and not a wrong table.
//!
//! Start with [`read`], and then with `infer`. The phrases that the rules share are in
//! `lexicon`. `tests/fixtures/statements/rules/` has short statements that show each rule at work.

mod answers;
mod characters;
mod contest;
mod document;
mod excess;
mod guess;
mod halves;
mod header;
mod heading;
mod html;
mod infer;
mod inline;
mod lexicon;
mod limits;

mod output;
mod paste;
mod pattern;
mod plain;
mod sections;
mod several;
mod subtasks;
#[cfg(test)]
mod tests;
mod tex;
mod translations;
mod words;

use answers::Answers;
pub use contest::index_of;
pub use document::Sample;
use document::{Document, Role};
pub use excess::Excess;
use guess::Guess;
use header::Header;
pub use html::{asks_for_password, is_whole_page};
pub use infer::Inferred;
pub use limits::Limit;
use pattern::pattern;
pub use subtasks::Subtask;

use crate::format::OutputTable;

/// What a page says about one problem.
#[derive(Debug)]
pub struct Statement {
    /// Whether it has a sample, or a section on the input, the output or an interaction.
    pub states_problem: bool,
    pub header: Header,
    /// Addresses at the top of the page, of which one may be the problem's own.
    pub addresses: Vec<String>,
    pub answers: Answers,
    pub samples: Vec<Sample>,
    /// What was guessed about the samples.
    pub guesses: Vec<Guess>,
    /// The `[input]` table, or why there is none. `None` where none is to be expected.
    pub input: Option<Result<Inferred, String>>,
    pub output: Option<OutputTable>,
    pub subtasks: Vec<Subtask>,
    pub unsampled: Option<Unsampled>,
}

/// A statement without samples, which is kept so that the user's cases can stand in for them.
#[derive(Debug, Clone)]
pub struct Unsampled(Document);

impl Unsampled {
    pub fn read_with(self, samples: Vec<Sample>) -> Statement {
        statement(Document { samples, ..self.0 })
    }
}

/// Each problem of a page, and at least one.
pub fn read(page: &str) -> Result<Vec<Statement>, Excess> {
    let documents = documents(page)?;
    Excess::Problems.check(documents.len())?;
    Ok(translations::drop_from(documents).into_iter().map(statement).collect())
}

/// The table of a problem that came with samples and no statement, or why there is none.
pub fn infer_from_samples(samples: Vec<Sample>) -> Result<Inferred, String> {
    infer::infer(&Document { samples, ..Document::default() }, &mut [])
}

fn documents(page: &str) -> Result<Vec<Document>, Excess> {
    Excess::Elements.check(html::start_tags(page))?;
    // A text that was saved from a terminal may have colour codes.
    let page = match page.contains('\x1b') {
        true => pattern(r"\x1b\[[0-9;]*[mK]").replace_all(page, ""),
        false => page.into(),
    };
    let read_text = |text: &str| paste::read(text, &infer::input_length);
    if html::is_html(&page) {
        return html::read(&page, &read_text);
    }
    // Markdown may hold a statement that is all HTML.
    let has_samples = |all: &Vec<Document>| all.iter().any(|it| !it.samples.is_empty());
    let as_text = read_text(&page)?;
    let may_be_html = !has_samples(&as_text) && page.contains("</pre>");
    let as_html = may_be_html.then(|| html::read(&page, &read_text)).transpose()?;
    Ok(as_html.filter(has_samples).unwrap_or(as_text))
}

fn statement(mut document: Document) -> Statement {
    document.drop_attached_samples();
    let (header, mut answers) = (header::read(&document), answers::read(&document));
    answers.is_interactive |= header.has_interactor;
    answers.has_several |= header.has_checker && !answers.is_interactive;
    let is_empty = document.samples.is_empty() && document.sections.is_empty();
    let mut subtasks = subtasks::read(&document);
    // The sample of an interactive problem shows a dialogue, which is no input file.
    let input = match answers.is_interactive {
        true => infer::infer_hidden(&document),
        false => (!is_empty).then(|| infer::infer(&document, &mut subtasks)),
    };
    let table =
        input.iter().flatten().find(|it| !it.is_from_samples_alone && !answers.is_interactive);
    Statement {
        output: table.and_then(|it| output::infer(&document, &it.table, &answers)),
        states_problem: !document.samples.is_empty()
            || document.has(&[Role::Input, Role::Output, Role::Interaction]),
        header,
        unsampled: (document.samples.is_empty() && !is_empty).then(|| Unsampled(document.clone())),
        addresses: document.addresses,
        samples: document.samples,
        guesses: document.guesses,
        answers,
        input,
        subtasks,
    }
}
