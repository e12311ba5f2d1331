//! Moves over a text's tokens, line by line, and says where it is in errors.

use std::path::Path;

use super::tokens::{Spot, Token, Tokens};
use crate::error::{Error, Place};
use crate::format::model::{WalkError, WalkResult};

/// How much an input is held to. Each includes the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigor {
    /// Only what decides the layout must be right.
    Records,
    /// Each line holds its values, whatever they are.
    Layout,
    Constraints,
}

/// How strictly a text must be spelled.
#[derive(Debug, Clone, Copy)]
pub struct Manner {
    /// A program printed the text, so its numbers may have any number of digits.
    pub is_output: bool,
    pub minds_lines: bool,
    pub ignores_case: bool,
}

impl Manner {
    const INPUT: Self = Self { is_output: false, minds_lines: true, ignores_case: false };

    fn noun(self) -> &'static str {
        if self.is_output { "output" } else { "input" }
    }

    #[inline]
    pub(super) fn is_word(self, token: &[u8], word: &str) -> bool {
        match (token, word.as_bytes()) {
            _ if self.ignores_case => token.eq_ignore_ascii_case(word.as_bytes()),
            // Most kinds of queries are one character, which needs no call.
            ([own], [other]) => own == other,
            (token, word) => token == word,
        }
    }
}

pub struct TextCursor<'a> {
    pub tokens: Tokens<'a>,
    pub path: &'a Path,
    pub rigor: Rigor,
    pub manner: Manner,
    /// Whether the format's current line has had a token.
    pub in_line: bool,
    /// Where the value taken last is, if not at the start of the current token.
    pub spot: Option<Spot>,
    /// Why it gave [`WalkError::Source`].
    pub error: Option<Error>,
}

impl<'a> TextCursor<'a> {
    pub fn new(tokens: Tokens<'a>, path: &'a Path, rigor: Rigor) -> Self {
        Self { tokens, path, rigor, manner: Manner::INPUT, in_line: false, spot: None, error: None }
    }

    #[inline]
    pub fn minds_layout(&self) -> bool {
        self.rigor >= Rigor::Layout
    }

    #[inline]
    pub fn minds_lines(&self) -> bool {
        self.minds_layout() && self.manner.minds_lines
    }

    /// Fails if a token is left.
    pub fn end(&mut self) -> WalkResult {
        let is_done = self.tokens.next.is_end() || !self.minds_layout();
        if is_done { Ok(()) } else { self.should_end(self.manner.noun()) }
    }

    /// Blames the next token.
    #[cold]
    pub fn should_end(&mut self, what: &str) -> WalkResult {
        self.advance();
        self.fail(format!("the {what} should end before {}", self.tokens.quoted()))
    }

    /// An error at the value taken last.
    pub fn error_here(&self, message: String) -> Error {
        let Spot { line, column, .. } = self.spot.unwrap_or(self.tokens.current.spot);
        let path = self.path.to_owned();
        Error::input(message).at(Place { path, line, column })
    }

    pub fn fail<T>(&mut self, message: String) -> WalkResult<T> {
        self.error = Some(self.error_here(message));
        Err(WalkError::Source)
    }

    #[inline]
    pub fn advance(&mut self) {
        self.spot = None;
        self.tokens.advance();
    }

    /// As much as is kept of the current token.
    #[inline(always)]
    pub fn text(&self) -> &[u8] {
        self.tokens.text(&self.tokens.current)
    }

    /// How many tokens, up to `most`, are on the line of the one that comes after `skipped` others.
    #[inline]
    pub fn line_width(&mut self, skipped: usize, most: usize) -> usize {
        let first = *self.tokens.peek(skipped);
        if first.is_end() {
            return 0;
        }
        let mut width = 1;
        while width < most && self.tokens.peek(skipped + width).spot.line == first.spot.line {
            width += 1;
        }
        width
    }

    /// Whether `words` come on one line, after `skipped` other tokens.
    pub fn sees(&mut self, skipped: usize, words: &[String]) -> bool {
        self.line_width(skipped, words.len()) == words.len()
            && words.iter().enumerate().all(|(at, word)| {
                self.manner.is_word(self.tokens.text(self.tokens.peeked(skipped + at)), word)
            })
    }

    /// Takes the rest of the line, if that is just `words`.
    pub fn takes_line(&mut self, words: &[String]) -> bool {
        let is_next = self.sees(0, words) && self.line_width(0, words.len() + 1) == words.len();
        words.iter().filter(|_| is_next).for_each(|_| self.advance());
        is_next
    }

    /// Whether the format's line has had a token, and the input's line has no more.
    #[inline(always)]
    pub fn is_line_over(&self) -> bool {
        self.in_line && self.tokens.next.spot.line != self.tokens.current.spot.line
    }

    /// Makes the next token the current one. `what` names it in an error.
    #[inline(always)]
    pub fn take(&mut self, what: impl FnOnce() -> String) -> WalkResult {
        if self.tokens.next.is_end() || self.is_line_over() && self.minds_lines() {
            return self.ended_before(what());
        }
        self.in_line = true;
        self.advance();
        Ok(())
    }

    #[cold]
    fn ended_before(&mut self, what: String) -> WalkResult {
        let ended = if self.tokens.next.is_end() { self.manner.noun() } else { "line" };
        let Token { spot, length, .. } = self.tokens.current;
        self.spot = Some(Spot { column: spot.column + length, ..spot });
        self.fail(format!("the {ended} ends before {what}"))
    }

    #[cold]
    pub fn must_be<T>(&mut self, name: &str, wanted: &str) -> WalkResult<T> {
        let (name, found) = (name.trim_matches('|'), self.tokens.quoted());
        self.fail(format!("`{name}` must be {wanted}, but is {found}"))
    }
}
