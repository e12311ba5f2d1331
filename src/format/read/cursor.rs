//! Moves over a text's tokens, line by line, and says where it is in errors.

use std::io;
use std::io::BufRead;
use std::path::Path;

use super::tokens::{Spot, Token, Tokens};
use crate::error::{Error, IoContext, Place};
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
        token == word.as_bytes() || self.ignores_case && token.eq_ignore_ascii_case(word.as_bytes())
    }
}

pub struct TextCursor<'a, R> {
    pub tokens: Tokens<R>,
    path: &'a Path,
    pub rigor: Rigor,
    pub manner: Manner,
    /// Whether the format's current line has had a token.
    pub in_line: bool,
    /// Where the value taken last is, if not at the start of the current token.
    pub spot: Option<Spot>,
    /// Why it gave [`WalkError::Source`].
    pub error: Option<Error>,
}

impl<'a, R: BufRead> TextCursor<'a, R> {
    pub fn new(tokens: Tokens<R>, path: &'a Path, rigor: Rigor) -> Self {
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
        if self.minds_layout() && self.advance()? {
            let (noun, extra) = (self.manner.noun(), self.tokens.current.quoted());
            return self.fail(format!("the {noun} should end before {extra}"));
        }
        Ok(())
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

    #[cold]
    fn unreadable<T>(&mut self, error: io::Error) -> WalkResult<T> {
        self.error = Err::<(), _>(error).cannot("read", self.path).err();
        Err(WalkError::Source)
    }

    pub fn next_spot(&mut self) -> WalkResult<Option<Spot>> {
        match self.tokens.next_spot() {
            Ok(spot) => Ok(spot),
            Err(error) => self.unreadable(error),
        }
    }

    /// Where the token starts that comes after `skipped` others.
    fn spot_after(&mut self, skipped: usize) -> WalkResult<Option<Spot>> {
        match self.tokens.peek(skipped) {
            Ok(token) => Ok(token.map(|token| token.spot)),
            Err(error) => self.unreadable(error),
        }
    }

    pub fn advance(&mut self) -> WalkResult<bool> {
        self.spot = None;
        match self.tokens.advance() {
            Ok(found) => Ok(found),
            Err(error) => self.unreadable(error),
        }
    }

    /// How many tokens, up to `most`, are on the line of the one that comes after `skipped` others.
    pub fn line_width(&mut self, skipped: usize, most: usize) -> WalkResult<usize> {
        let Some(first) = self.spot_after(skipped)? else {
            return Ok(0);
        };
        let mut width = 1;
        while width < most
            && (self.spot_after(skipped + width)?).is_some_and(|it| it.line == first.line)
        {
            width += 1;
        }
        Ok(width)
    }

    /// Whether `words` come on one line, after `skipped` other tokens.
    pub fn sees(&mut self, skipped: usize, words: &[String]) -> WalkResult<bool> {
        let is_word = |this: &Self, (at, word): (usize, &String)| {
            (this.tokens.peeked(skipped + at)).is_some_and(|it| this.manner.is_word(&it.text, word))
        };
        Ok(self.line_width(skipped, words.len())? == words.len()
            && words.iter().enumerate().all(|it| is_word(self, it)))
    }

    /// Takes the rest of the line, if that is just `words`.
    pub fn takes_line(&mut self, words: &[String]) -> WalkResult<bool> {
        let is_next = self.sees(0, words)? && self.line_width(0, words.len() + 1)? == words.len();
        words.iter().filter(|_| is_next).try_for_each(|_| self.advance().map(drop))?;
        Ok(is_next)
    }

    /// Whether the format's line has had a token, and the input's line has no more.
    pub fn is_line_over(&mut self) -> WalkResult<bool> {
        let line = self.tokens.current.spot.line;
        match self.tokens.next_spot() {
            Ok(next) => Ok(self.in_line && next.is_none_or(|next| next.line != line)),
            Err(error) => self.unreadable(error),
        }
    }

    /// Makes the next token the current one. `what` names it in an error.
    #[inline(always)]
    pub fn take(&mut self, what: impl FnOnce() -> String) -> WalkResult {
        match self.take_in_line() {
            Ok(true) => Ok(()),
            Ok(false) => self.ended_before(what()),
            Err(error) => self.unreadable(error),
        }
    }

    /// Whether there was a next token where the format wants one.
    fn take_in_line(&mut self) -> io::Result<bool> {
        let Some(next) = self.tokens.next_spot()? else { return Ok(false) };
        if self.in_line && next.line != self.tokens.current.spot.line && self.minds_lines() {
            return Ok(false);
        }
        (self.in_line, self.spot) = (true, None);
        self.tokens.advance()
    }

    #[cold]
    fn ended_before(&mut self, what: String) -> WalkResult {
        let ended = if self.next_spot()?.is_some() { "line" } else { self.manner.noun() };
        let Token { spot, length, .. } = self.tokens.current;
        self.spot = Some(Spot { column: spot.column + length, ..spot });
        self.fail(format!("the {ended} ends before {what}"))
    }

    #[cold]
    pub fn must_be<T>(&mut self, name: &str, wanted: &str) -> WalkResult<T> {
        let (name, found) = (name.trim_matches('|'), self.tokens.current.quoted());
        self.fail(format!("`{name}` must be {wanted}, but is {found}"))
    }
}
