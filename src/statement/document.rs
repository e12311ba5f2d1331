//! A statement as blocks in sections, which is the same for HTML, Markdown and pasted text.

use std::collections::HashSet;

use super::guess::Guess;
use super::inline::Text;
use super::lexicon::each;
use super::lexicon::page::SEE_ATTACHMENT;
use super::plain;

#[derive(Debug, Clone, Default)]
pub struct Document {
    /// In the page's order. A role may occur more than once, or not at all.
    pub sections: Vec<Section>,
    pub samples: Vec<Sample>,
    /// What was guessed about the samples.
    pub guesses: Vec<Guess>,
    /// Addresses at the top of the page, of which one may be the problem's own.
    pub addresses: Vec<String>,
    pub exponents: Exponents,
    pub markup: Markup,
}

/// What a site's markup says. It is believed before the page's words, whatever their language.
#[derive(Debug, Clone, Default)]
pub struct Markup {
    pub title: Option<String>,
    pub time_limit: Option<String>,
    pub memory_limit: Option<String>,
    /// A text in which only the units tell the limits apart.
    pub limits: String,
    /// Such a text for the limits that hold on the site where a page states none.
    pub usual: Option<&'static str>,
    /// The site's profile.
    pub judge: Option<&'static str>,
    pub has_dialogue: bool,
}

/// What became of a page's exponents and subscripts on their way into the text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Exponents {
    #[default]
    Kept,
    /// The text has other exponents, or was typed, so its `105` may be 105.
    MaybeLost,
    /// The text was typeset, and no exponent survives: 10^5 became `105`, and a_i `ai`.
    Lost,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sample {
    /// Every line ends with a line break.
    pub input: String,
    pub answer: Option<String>,
}

impl Sample {
    /// `text` with a line break after every line.
    pub fn lines(text: &str) -> String {
        text.lines().flat_map(|line| [line, "\n"]).collect()
    }

    /// A page may give the statement twice, in two languages.
    pub fn without_repeats(samples: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut seen = HashSet::new();
        samples.into_iter().filter(|sample| seen.insert(sample.clone())).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Section {
    pub role: Role,
    /// Starts with the section's heading, if it has one.
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The title, the limits and the story: all that stands above the other sections.
    Legend,
    Input,
    Output,
    Interaction,
    Constraints,
    /// Partial scores and subtasks, whose bounds hold for some tests only.
    Scoring,
    /// The samples' headings and explanations. Their data is in [`Document::samples`].
    Samples,
    /// Notes and hints. Chinese judges put the constraints here.
    Notes,
    /// No part of the problem: its source, an editorial, a solution, the foot of the page.
    Other,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Block {
    Heading(Text),
    Paragraph(Text),
    /// The items, without their bullets or numbers. Nested lists are flattened.
    List(Vec<Text>),
    /// Rows of cells.
    Table(Vec<Vec<Text>>),
    /// Also the picture of the input's format, however the page sets it.
    Preformatted(Listing),
    /// A formula on a line of its own.
    Formula(Text),
}

/// Lines whose breaks matter.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Listing {
    /// Exactly as the page shows it.
    pub raw: String,
    /// The lines in the plain notation, where they are more than `raw` can tell.
    pub typeset: Option<Vec<Text>>,
}

impl Listing {
    /// The lines that are not empty, in the plain notation.
    pub fn lines(&self) -> Vec<Text> {
        let from_raw = || self.raw.lines().map(plain::text).collect();
        let mut lines = self.typeset.clone().unwrap_or_else(from_raw);
        lines.retain(|line| !line.is_empty());
        lines
    }
}

impl Block {
    /// The texts of any block but a preformatted one.
    pub fn texts(&self) -> impl Iterator<Item = &Text> {
        let (own, rows): (&[Text], &[Vec<Text>]) = match self {
            Self::Heading(text) | Self::Paragraph(text) | Self::Formula(text) => {
                (std::slice::from_ref(text), &[])
            }
            Self::List(items) => (items, &[]),
            Self::Table(rows) => (&[], rows),
            Self::Preformatted(_) => (&[], &[]),
        };
        own.iter().chain(rows.iter().flatten())
    }

    /// The texts of any block, a preformatted one too.
    pub fn lines(&self) -> Vec<Text> {
        match self {
            Self::Preformatted(listing) => listing.lines(),
            _ => self.texts().cloned().collect(),
        }
    }

    /// How many lines or cells the block has.
    pub fn line_count(&self) -> usize {
        match self {
            Self::Preformatted(listing) => listing.raw.lines().count(),
            _ => self.texts().count(),
        }
    }

    /// A paragraph, or a formula if `text` is nothing else.
    pub fn of_text(text: Text) -> Self {
        match text.is_formula() {
            true => Self::Formula(text),
            false => Self::Paragraph(text),
        }
    }
}

impl Document {
    /// Luogu has a sentence such as "see the attachment" in place of a large sample.
    pub fn drop_attached_samples(&mut self) {
        let is_pointer = |it: &mut Sample| {
            it.input.lines().count() == 1
                && each(SEE_ATTACHMENT).any(|words| it.input.contains(words))
        };
        for sample in self.samples.extract_if(.., is_pointer) {
            self.guesses
                .push(Guess::Attached { text: sample.input.trim().chars().take(60).collect() });
        }
    }
    /// The blocks of every section that has one of `roles`.
    pub fn blocks<'a>(&'a self, roles: &'a [Role]) -> impl Iterator<Item = &'a Block> {
        let sections = self.sections.iter().filter(|it| roles.contains(&it.role));
        sections.flat_map(|section| &section.blocks)
    }

    /// Whether one of those sections has more than headings.
    pub fn has(&self, roles: &[Role]) -> bool {
        self.blocks(roles).any(|block| !matches!(block, Block::Heading(_)))
    }

    /// The paragraphs, formulas, list items and table cells of those sections.
    pub fn texts<'a>(&'a self, roles: &'a [Role]) -> impl Iterator<Item = &'a Text> {
        let is_body = |block: &&Block| !matches!(block, Block::Heading(_));
        self.blocks(roles).filter(is_body).flat_map(Block::texts)
    }
}
