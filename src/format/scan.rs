//! Takes a record's values from an input's text.

use std::io::{self, BufRead};
use std::path::Path;

use super::expr::{LIMIT, VarId};
use super::model::{Kind, LoopId, Model, Node, Role};
use super::state::State;
use super::tokens::{SHORT_TOKEN, Spot, Tokens};
use super::walk::{Source, Step, Stop};
use crate::error::{Error, IoContext, Place};

/// Lines that hold nothing use up no input, so only this ends a huge number of them.
const MOST_EMPTY_LINES: usize = 10_000_000;

/// How much an input is held to. Each includes the one before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rigor {
    /// Line breaks mean nothing, and only lengths must be numbers.
    Records,
    /// Each line holds its values, whatever they are.
    Layout,
    Constraints,
}

pub struct Scanner<'a, R> {
    pub tokens: Tokens<R>,
    path: &'a Path,
    pub rigor: Rigor,
    /// Whether the format's current line has had a token.
    in_line: bool,
    /// The place in the current token of the letter taken last.
    letter: usize,
    /// Whether the current token is a string whose letters are still to come.
    has_word: bool,
    empty_lines: usize,
    /// Why it gave [`Stop::Source`].
    pub error: Option<Error>,
}

impl<'a, R: BufRead> Scanner<'a, R> {
    pub fn new(model: &Model, path: &'a Path, input: R, rigor: Rigor) -> Self {
        let reads_letters =
            rigor == Rigor::Constraints && model.loops.iter().any(|rows| rows.is_word);
        Self {
            tokens: Tokens::new(
                input,
                if reads_letters {
                    usize::MAX
                } else {
                    SHORT_TOKEN
                },
            ),
            path,
            rigor,
            in_line: false,
            letter: 0,
            has_word: false,
            empty_lines: 0,
            error: None,
        }
    }

    pub fn minds_layout(&self) -> bool {
        self.rigor >= Rigor::Layout
    }

    /// An error at the value taken last.
    pub fn error_here(&self, message: String) -> Error {
        let Spot { line, column, .. } = self.tokens.current.spot;
        Error::input(message).at(Place {
            path: self.path.to_owned(),
            line,
            column: column + self.letter,
        })
    }

    pub fn fail<T>(&mut self, message: String) -> Step<T> {
        self.error = Some(self.error_here(message));
        Err(Stop::Source)
    }

    fn read<T>(&mut self, result: io::Result<T>) -> Step<T> {
        result.cannot("read", self.path).map_err(|error| {
            self.error = Some(error);
            Stop::Source
        })
    }

    /// Where the next token starts.
    pub fn next_spot(&mut self) -> Step<Option<Spot>> {
        let spot = self
            .tokens
            .peek(0)
            .map(|token| token.map(|token| token.spot));
        self.read(spot)
    }

    pub fn advance(&mut self) -> Step<bool> {
        self.letter = 0;
        let advanced = self.tokens.advance();
        self.read(advanced)
    }

    /// Whether `words` come next, on one line.
    pub fn sees(&mut self, words: &[String]) -> Step<bool> {
        let line = self.next_spot()?.map(|spot| spot.line);
        for (skipped, word) in words.iter().enumerate() {
            let is_word = self.tokens.peek(skipped).map(|token| {
                token.is_some_and(|token| {
                    token.text == word.as_bytes() && Some(token.spot.line) == line
                })
            });
            if !self.read(is_word)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Makes the token of `var` the current one.
    fn take(&mut self, var: VarId, state: &State) -> Step {
        let line = self.tokens.current.spot.line;
        let ended = match self.next_spot()? {
            None => "input",
            Some(next) if self.minds_layout() && self.in_line && next.line != line => "line",
            Some(_) => {
                self.in_line = true;
                return self.advance().map(drop);
            }
        };
        self.letter = self.tokens.current.length;
        let spec = &state.model.vars[var];
        let name = spec.name.trim_matches('|');
        let run = state
            .run_of(var)
            .filter(|_| !matches!(spec.kind, Kind::Letter(_)));
        let row = run.map(|run| format!(" (number {} of {})", run.row + 1, run.count));
        self.fail(format!(
            "the {ended} ends before `{name}`{}",
            row.unwrap_or_default()
        ))
    }

    fn number(&mut self, var: VarId, state: &State) -> Step<i128> {
        self.take(var, state)?;
        let (token, spec) = (&self.tokens.current, &state.model.vars[var]);
        if !self.minds_layout() && spec.role != Role::Length {
            return Ok(0);
        }
        let digits = token.text.strip_prefix(b"-").unwrap_or(&token.text);
        let wanted = if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            "a whole number"
        } else {
            let append = |value: i128, digit: &u8| {
                Some(value * 10 + i128::from(digit - b'0')).filter(|&it| it <= LIMIT)
            };
            match digits.iter().try_fold(0, append) {
                Some(value) if digits.len() < token.text.len() => return Ok(-value),
                Some(value) => return Ok(value),
                None => "within 10^36",
            }
        };
        self.fail(format!(
            "`{}` must be {wanted}, but is {}",
            spec.name,
            token.quoted()
        ))
    }
}

impl<R: BufRead> Source for Scanner<'_, R> {
    fn value(&mut self, var: VarId, state: &State) -> Step<i128> {
        let spec = &state.model.vars[var];
        match &spec.kind {
            Kind::Number | Kind::Position => self.number(var, state),
            Kind::WordLength => {
                self.take(var, state)?;
                self.has_word = true;
                Ok(self.tokens.current.length as i128)
            }
            Kind::Letter(_) if self.rigor < Rigor::Constraints => Ok(0),
            Kind::Letter(alphabet) => {
                self.letter = state.run_of(var).map_or(0, |run| run.row);
                let letter = self.tokens.current.text[self.letter];
                match alphabet.iter().position(|&known| known == letter) {
                    Some(place) => Ok(place as i128),
                    None => self.fail(format!(
                        "`{}` is not in the alphabet of `{}`",
                        letter.escape_ascii(),
                        spec.name
                    )),
                }
            }
        }
    }

    fn enter(&mut self, id: LoopId, state: &State) -> Step {
        let (rows, count) = (&state.model.loops[id], state.runs[id].count);
        let (true, [Node::Value(var)]) = (rows.is_word && count > 0, &rows.body[..]) else {
            return Ok(());
        };
        // A string of free length was taken when its length was asked for.
        if !std::mem::take(&mut self.has_word) {
            self.take(*var, state)?;
        }
        match self.tokens.current.length {
            length if length == count => Ok(()),
            length => self.fail(format!(
                "`{}` must have length {count}, but has {length}",
                state.model.vars[*var].name
            )),
        }
    }

    fn end_line(&mut self) -> Step {
        if !std::mem::take(&mut self.in_line) {
            self.empty_lines += 1;
            if self.empty_lines > MOST_EMPTY_LINES {
                return self.fail(format!(
                    "the lengths call for over {MOST_EMPTY_LINES} empty lines"
                ));
            }
        } else if self.minds_layout() {
            let line = self.tokens.current.spot.line;
            if self.next_spot()?.is_some_and(|next| next.line == line) {
                self.advance()?;
                return self.fail(format!(
                    "the line should end before {}",
                    self.tokens.current.quoted()
                ));
            }
        }
        Ok(())
    }
}
