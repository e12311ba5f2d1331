//! The sentences of a statement that can say something of its input.

use std::collections::HashSet;

use super::exponents::{Power, Restorer};
use super::sentence::{Origin, Sentence};
use super::token::{Token, TokenKind};
use super::{lexer, operands, subscripts, tables};
use crate::statement::document::{Block, Document, Exponents, Role, Section};
use crate::statement::inline::Text;
use crate::statement::lexicon::bounds::{DATA_RANGE, EVERY_TEST, SHARES, TEST_SETS};
use crate::statement::lexicon::page::is_prose_line;
use crate::statement::lexicon::promises::{GUARANTEES, PROMISES};

/// What bounds the work on any page. No real statement comes near them.
pub const LONGEST_PARAGRAPH: usize = 4000;
const MOST_BLOCKS: usize = 400;
const LONGEST_SENTENCE: usize = 200;
const MOST_BYTES_OF_A_SOURCE: usize = 12_000;

#[derive(Debug, Default)]
pub struct Prose {
    /// In the page's order.
    pub sentences: Vec<Sentence>,
    pub is_flat: bool,
    restorer: Restorer,
    /// The names of several letters in a copy.
    names: HashSet<String>,
    /// The numbers that were taken for powers, though the page gives no proof of it.
    pub doubtful_powers: Vec<Power>,
}

impl Prose {
    pub fn of(document: &Document) -> Self {
        let (is_flat, restorer) = (document.exponents == Exponents::Lost, Restorer::of(document));
        let mut prose = Self { is_flat, restorer, ..Self::default() };
        let bounds = document.texts(&[Role::Input, Role::Constraints]).filter(|_| is_flat);
        let bounds =
            bounds.take(MOST_BLOCKS).filter(|it| it.len() <= LONGEST_PARAGRAPH && it.contains('<'));
        prose.names = bounds.flat_map(lexer::compared_names).collect();
        let has_input = document.blocks(&[Role::Input]).nth(1).is_some();
        let mut spent = [0; 4];
        for section in document.sections.iter().take(MOST_BLOCKS) {
            let source = match section.role {
                Role::Input => Origin::Input,
                Role::Legend if !has_input => Origin::Input,
                Role::Constraints => Origin::Constraints,
                Role::Legend | Role::Output | Role::Notes | Role::Samples => Origin::Story,
                Role::Scoring => Origin::Subtask,
                Role::Interaction | Role::Other => continue,
            };
            if spent[source as usize] > MOST_BYTES_OF_A_SOURCE {
                continue;
            }
            let is_note = matches!(
                section.role,
                Role::Notes | Role::Samples | Role::Scoring | Role::Constraints
            );
            // What a line such as "For 30 points:" says of the lines below it.
            let mut announced = None;
            for (text, block) in paragraphs(section) {
                let is_table = matches!(block, Block::Table(_));
                let source =
                    if is_table && source != Origin::Input { Origin::Subtask } else { source };
                spent[source as usize] += text.len().max(16);
                if spent[source as usize] > MOST_BYTES_OF_A_SOURCE {
                    continue;
                }
                let is_heading = matches!(block, Block::Heading(_));
                let mut current = announced;
                let (sentences, powers) = prose.sentences_of(&text, source);
                prose.doubtful_powers.extend(powers);
                for mut sentence in sentences {
                    let reach = reach(&sentence, is_note);
                    current = reach.or(current);
                    if is_heading || sentence.text.ends_with(':') {
                        announced = reach;
                    }
                    sentence.source = match current {
                        Some(Origin::Constraints) if source == Origin::Input => source,
                        _ => current.filter(|_| !is_table).unwrap_or(source),
                    };
                    sentence.number = prose.sentences.len();
                    prose.sentences.extend((!is_heading).then_some(sentence));
                }
            }
        }
        prose.settle_powers();
        prose
    }

    /// The sentences of a paragraph, and the numbers in it that were taken for powers.
    pub fn sentences_of(&self, text: &Text, source: Origin) -> (Vec<Sentence>, Vec<Power>) {
        let mut tokens = lexer::lex(text, &self.names);
        subscripts::restore(&mut tokens, self.is_flat);
        self.restorer.restore_last_elements(&mut tokens);
        operands::join_sequences(&mut tokens);
        let powers = self.restorer.restore(&mut tokens, source == Origin::Story);
        operands::join_lengths(&mut tokens);
        operands::join_total_lengths(&mut tokens);
        operands::rewrite_congruences(&mut tokens);
        operands::rewrite_equations(&mut tokens);
        let mut sentences = Vec::new();
        let (mut part, mut depth) = (Vec::new(), 0);
        let mut tokens = operands::join_formulas(tokens).into_iter().peekable();
        while let Some(token) = tokens.next() {
            depth += i32::from(token.kind == TokenKind::Open)
                - i32::from(token.kind == TokenKind::Close);
            let ends = tokens.peek().is_none_or(|next| {
                let goes_on = next.kind == TokenKind::Word
                    && next.text.starts_with(char::is_lowercase)
                    || text[..token.span.start].ends_with(' ')
                    || ["i.e", "i. e", "e.g"]
                        .iter()
                        .any(|it| text[..token.span.start].ends_with(it))
                    || text[token.span.start..].starts_with(". e.")
                    || next.span.start == token.span.end && next.text.len() == 1;
                token.is("。")
                    || token.is(".") && depth <= 0 && !goes_on
                    || token.is(";|,") && text[next.span.start..].starts_with("对于")
            });
            part.push(token);
            if ends || part.len() >= LONGEST_SENTENCE {
                sentences.push(Sentence::new(text, std::mem::take(&mut part), source));
                depth = 0;
            }
        }
        (sentences, powers)
    }

    /// A page that has flattened one script for certain has flattened them all.
    fn settle_powers(&mut self) {
        let powers = &mut self.doubtful_powers;
        let is_proven = self.is_flat || powers.iter().any(|it| it.is_sure);
        powers.retain(|it| !(it.is_sure || is_proven && it.meant.starts_with("10^")));
    }

    /// The sentences about every test's input.
    pub fn binding(&self) -> impl Iterator<Item = &Sentence> {
        self.sentences.iter().filter(|it| it.is_binding())
    }

    /// Those, and the sentences of the story that give a guarantee.
    pub fn promising(&self) -> impl Iterator<Item = &Sentence> {
        let is_guarantee = |it: &Sentence| it.source == Origin::Story && it.has(GUARANTEES);
        self.sentences.iter().filter(move |it| it.is_binding() || is_guarantee(it))
    }

    pub fn from(&self, source: Origin) -> impl DoubleEndedIterator<Item = &Sentence> {
        self.sentences.iter().filter(move |it| it.source == source)
    }
}

/// A section's texts, each with its block. A copy may break a sentence after each formula, and the
/// short lines that result look like a listing.
fn paragraphs(section: &Section) -> Vec<(Text, &Block)> {
    let mut paragraphs: Vec<(Text, &Block)> = Vec::new();
    let is_promise = matches!(section.role, Role::Input | Role::Constraints);
    let (mut is_broken, mut room) = (false, MOST_BLOCKS);
    for block in section.blocks.iter().take(MOST_BLOCKS) {
        let mut texts: Vec<_> = block.texts().take(MOST_BLOCKS).cloned().collect();
        let was_broken = std::mem::take(&mut is_broken);
        if let Block::Preformatted(listing) = block
            && is_promise
        {
            texts = listing.lines();
            is_broken = texts.iter().any(|it| is_prose_line(it));
            texts.retain(|it| is_broken || it.contains(['<', '>']));
        }
        if let Block::Table(rows) = block
            && section.role != Role::Input
        {
            texts.extend(tables::largest_bounds(rows));
        }
        // A table that was not recognised as one holds subtasks, and no sentences.
        let is_table_row =
            |it: &Text| it.contains(" & ") && !it.ends_with('.') || it.contains("{array}");
        texts.retain(|it| it.len() <= LONGEST_PARAGRAPH && !is_table_row(it));
        texts.truncate(room);
        room -= texts.len();
        for text in texts {
            match paragraphs.last_mut() {
                Some((last, before))
                    if (is_broken || was_broken)
                        && !matches!(before, Block::Heading(_))
                        && !last.ends_with(['.', ':', ';'])
                        && last.len() < LONGEST_PARAGRAPH =>
                {
                    *last = Text::from_marked(&format!("{last} {text}"));
                }
                _ => paragraphs.push((text, block)),
            }
        }
    }
    paragraphs
}

/// Whether the sentence says that it speaks of all the tests, or of some.
fn reach(sentence: &Sentence, is_note: bool) -> Option<Origin> {
    let is_share = |pair: &[Token]| {
        let is_part = pair[0].is_constant() && !pair[0].is("100");
        is_part
            && (pair[1].is("%|pts|分")
                || pair[1].is("points") && sentence.has("getting|scoring|worth|tests"))
    };
    let has_sign = sentence.tokens.iter().any(|it| it.kind == TokenKind::Sign);
    let speaks_of_tests = is_note || sentence.has("数据|测试|test*|getting|scoring|worth");
    if sentence.has(EVERY_TEST)
        && (sentence.has("数据|测试|评测|子任务|points")
            || is_note && sentence.has("test*|data|subtask*"))
    {
        Some(Origin::Constraints)
    } else if (sentence.has(SHARES) || sentence.has(TEST_SETS) && !sentence.has("line"))
        && (is_note || has_sign)
        || speaks_of_tests && sentence.tokens.windows(2).any(is_share)
    {
        Some(Origin::Subtask)
    } else if is_note
        && (sentence.has(DATA_RANGE) || has_sign && sentence.has_within(0..1, PROMISES))
    {
        Some(Origin::Constraints)
    } else if is_note && sentence.has("样例|解释") {
        Some(Origin::Story)
    } else {
        None
    }
}

/// The tokens of one line of a picture of the input, in which every word is a name.
pub fn picture_line(line: &str) -> Vec<Token> {
    let mut tokens = lexer::lex(&Text::from_marked(line), &HashSet::new());
    subscripts::restore(&mut tokens, false);
    for token in &mut tokens {
        if token.kind == TokenKind::Word && token.text.bytes().all(|it| it.is_ascii_alphabetic()) {
            let name = token.text.clone();
            token.make_name(&name, "");
        }
    }
    operands::join_sequences(&mut tokens);
    tokens
}
