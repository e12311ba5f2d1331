//! Takes a record's values from an input's text.

use std::io;
use std::io::BufRead;
use std::path::Path;

use super::number::{are_digits, parse_number, parse_printed};
use super::tokens::{Spot, Token, Tokens};
use crate::error::{Error, IoContext, Place};
use crate::format::model::{
    Choice, LIMIT, LayoutNode, LetterRun, LoopId, Model, Source, State, StringKind, StringLoop,
    Unwritten, VarId, VarKind, WalkError, WalkResult,
};
use crate::format::syntax::LONGEST_WORD;

/// Lines and groups that hold nothing use up no input, so only this ends a huge number of them.
const MOST_EMPTY_ROWS: usize = 10_000_000;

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
    fn is_word(self, token: &[u8], word: &str) -> bool {
        token == word.as_bytes() || self.ignores_case && token.eq_ignore_ascii_case(word.as_bytes())
    }
}

/// A string whose letters are being read.
#[derive(Default)]
struct PendingString {
    /// As many of them as are kept.
    letters: Vec<u8>,
    length: usize,
    spot: Spot,
    /// The length has been asked for, and the letters are still to come.
    is_waiting: bool,
}

pub struct Scanner<'a, R> {
    pub tokens: Tokens<R>,
    path: &'a Path,
    pub rigor: Rigor,
    pub manner: Manner,
    /// Whether letters are checked or decide the layout. If not, only their number is read.
    keeps_letters: bool,
    /// Whether the format's current line has had a token.
    in_line: bool,
    /// Where the value taken last is, if not at the start of the current token.
    spot: Option<Spot>,
    text: PendingString,
    empty_rows: usize,
    /// Why it gave [`WalkError::Source`].
    pub error: Option<Error>,
    /// The string whose alphabet the error is about.
    pub misspelt: Option<VarId>,
    /// A number was too large to hold, and no bound of its own refused it.
    pub has_huge_number: bool,
}

impl<'a, R: BufRead> Scanner<'a, R> {
    pub fn new(model: &Model, path: &'a Path, input: R, rigor: Rigor) -> Self {
        let mut letters = model.vars.iter().filter(|var| matches!(var.kind, VarKind::Letter(_)));
        let keeps_letters =
            letters.any(|var| rigor == Rigor::Constraints || var.derived.sets_layout);
        Self {
            tokens: Tokens::new(input, if keeps_letters { usize::MAX } else { LONGEST_WORD + 1 }),
            path,
            rigor,
            manner: Manner::INPUT,
            keeps_letters,
            in_line: false,
            spot: None,
            text: PendingString::default(),
            empty_rows: 0,
            error: None,
            misspelt: None,
            has_huge_number: false,
        }
    }

    #[inline]
    pub fn minds_layout(&self) -> bool {
        self.rigor >= Rigor::Layout
    }

    #[inline]
    fn minds_lines(&self) -> bool {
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
    fn line_width(&mut self, skipped: usize, most: usize) -> WalkResult<usize> {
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
    fn is_line_over(&mut self) -> WalkResult<bool> {
        let line = self.tokens.current.spot.line;
        match self.tokens.next_spot() {
            Ok(next) => Ok(self.in_line && next.is_none_or(|next| next.line != line)),
            Err(error) => self.unreadable(error),
        }
    }

    /// Makes the next token the current one. `what` names it in an error.
    #[inline(always)]
    fn take(&mut self, what: impl FnOnce() -> String) -> WalkResult {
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

    #[inline(always)]
    fn take_for(&mut self, var: VarId, state: &State) -> WalkResult {
        self.take(|| {
            let run = state.model.list_of(var).map(|id| state.runs[id]);
            let row = run.map(|run| format!(" (number {} of {})", run.row + 1, run.count));
            let name = state.model.vars[var].name.trim_matches('|');
            format!("`{name}`{}", row.unwrap_or_default())
        })
    }

    fn count_empty_row(&mut self) -> WalkResult {
        self.empty_rows += 1;
        match self.empty_rows > MOST_EMPTY_ROWS {
            true => self
                .fail(format!("the lengths call for over {MOST_EMPTY_ROWS} empty lines or lists")),
            false => Ok(()),
        }
    }

    #[cold]
    fn must_be<T>(&mut self, name: &str, wanted: &str) -> WalkResult<T> {
        let (name, found) = (name.trim_matches('|'), self.tokens.current.quoted());
        self.fail(format!("`{name}` must be {wanted}, but is {found}"))
    }

    #[inline(always)]
    fn number(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        self.take_for(var, state)?;
        let spec = &state.model.vars[var];
        if !self.minds_layout() && !spec.derived.sets_layout {
            return Ok(0);
        }
        let text = &self.tokens.current.text;
        let parsed = match self.manner.is_output {
            true => parse_printed(text, &spec.kind),
            false => parse_number(text, &spec.kind, self.rigor == Rigor::Constraints),
        };
        let value = match parsed {
            Ok(value) => value,
            Err(wanted) => return self.must_be(&spec.name, &wanted),
        };
        self.has_huge_number |=
            value.abs() == LIMIT && spec.range.contains(value / 2) && !spec.derived.sets_layout;
        Ok(value)
    }

    fn word(&mut self, var: VarId, words: &[String], state: &State) -> WalkResult<i128> {
        self.take_for(var, state)?;
        match (words.iter()).position(|word| self.manner.is_word(&self.tokens.current.text, word)) {
            Some(place) => Ok(place as i128),
            None if self.rigor < Rigor::Constraints => Ok(0),
            None => {
                self.misspelt = Some(var);
                self.must_be(&state.model.vars[var].name, &one_of(words.iter()))
            }
        }
    }

    /// The tag of the alternative that the next line is.
    fn alternative(&mut self, choice: &Choice) -> WalkResult<i128> {
        let width = self.line_width(0, choice.lookahead())?;
        self.spot = self.tokens.peeked(0).map(|first| first.spot);
        let token = |at| (at < width).then(|| Some(&self.tokens.peeked(at)?.text[..]))?;
        if let Some(arm) = choice.pick(token, |token, word| self.manner.is_word(token, word)) {
            return Ok(arm.tag);
        }
        let marks = choice.arms.iter().filter_map(|arm| arm.marks.first());
        let wanted = one_of(marks.clone().map(|(_, word)| word));
        for _ in 0..=marks.map(|(at, _)| *at).min().unwrap_or(0) {
            self.take(|| format!("a line with {wanted}"))?;
        }
        let found = self.tokens.current.quoted();
        self.fail(format!(
            "this line is none of the alternatives: expected {wanted}, found {found}"
        ))
    }

    /// Takes the tokens of a string.
    fn take_text(&mut self, var: VarId, kind: StringKind, state: &State) -> WalkResult {
        let current = &self.tokens.current;
        let indent_from = if self.in_line { current.spot.column + current.length + 1 } else { 1 };
        self.take_for(var, state)?;
        self.text.spot = self.tokens.current.spot;
        if kind == (StringKind::Line { may_indent: true }) {
            self.text.spot.column = self.text.spot.column.min(indent_from);
        }
        self.text.letters.clear();
        loop {
            let token = &self.tokens.current;
            let start = token.spot.column.saturating_sub(self.text.spot.column);
            self.text.length = start + token.length;
            if self.keeps_letters {
                self.text.letters.resize(start, b' ');
                self.text.letters.extend_from_slice(&token.text);
            }
            let digits = token.text.strip_prefix(b"-").unwrap_or(&token.text);
            if kind == StringKind::Digits && self.minds_layout() && !are_digits(digits) {
                return self.must_be(&state.model.vars[var].name, "a whole number");
            }
            if !matches!(kind, StringKind::Line { .. }) || self.is_line_over()? {
                self.spot = Some(self.text.spot);
                return Ok(());
            }
            self.advance()?;
        }
    }

    fn length(&mut self, var: VarId, how: &Unwritten, state: &State) -> WalkResult<usize> {
        match how {
            Unwritten::Letters(kind) => {
                self.take_text(var, *kind, state)?;
                self.text.is_waiting = true;
                Ok(self.text.length)
            }
            Unwritten::Tokens { .. } if self.is_line_over()? => Ok(0),
            Unwritten::Tokens { each, after } => {
                Ok(self.line_width(0, usize::MAX)?.saturating_sub(*after).div_ceil(*each))
            }
            Unwritten::Lines { each, sentinel } => {
                let (mut skipped, mut lines) = (0, 0usize);
                while !lines.is_multiple_of(*each)
                    || sentinel.is_empty()
                    || !self.sees(skipped, sentinel)?
                {
                    match self.line_width(skipped, usize::MAX)? {
                        0 => break,
                        width => (skipped, lines) = (skipped + width, lines + 1),
                    }
                }
                Ok(lines.div_ceil(*each))
            }
        }
    }

    fn letter(&mut self, var: VarId, alphabet: &[u8], state: &State) -> WalkResult<i128> {
        let place = state.run_of(var).map_or(0, |run| run.row);
        let letter = self.text.letters.get(place).copied().unwrap_or(b' ');
        let column = self.text.spot.column + place;
        self.spot = Some(Spot { column, ..self.text.spot });
        let in_other_case = || {
            let mut alphabet = alphabet.iter().filter(|_| self.manner.ignores_case);
            Some(alphabet.position(|known| known.eq_ignore_ascii_case(&letter))? as u8)
        };
        match state.model.vars[var].place_of(letter).or_else(in_other_case) {
            Some(place) => Ok(place.into()),
            None if self.rigor < Rigor::Constraints => Ok(0),
            None => {
                let (letter, name) = (letter.escape_ascii(), &state.model.vars[var].name);
                self.misspelt = Some(var);
                self.fail(format!("`{letter}` is not in the alphabet of `{name}`"))
            }
        }
    }
}

impl<R: BufRead> Source for Scanner<'_, R> {
    fn value(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        match &state.model.vars[var].kind {
            VarKind::Integer | VarKind::Real { .. } | VarKind::Position => self.number(var, state),
            VarKind::Letter(_) if !self.keeps_letters => Ok(0),
            VarKind::Letter(alphabet) => self.letter(var, alphabet, state),
            VarKind::Word(words) => self.word(var, words, state),
            VarKind::Selector(id) => self.alternative(&state.model.choices[*id]),
            VarKind::Length(how) => self.length(var, how, state).map(|length| length as i128),
        }
    }

    fn letters(&mut self, run: &mut LetterRun) {
        if !self.keeps_letters {
            return run.skip();
        }
        let text = self.text.letters.get(run.row()..).unwrap_or_default();
        run.read(text);
        // A rule on the whole string is blamed on the letter read last.
        let column = self.text.spot.column + run.row().saturating_sub(1);
        self.spot = Some(Spot { column, ..self.text.spot });
    }

    fn literal(&mut self, word: &str) -> WalkResult {
        self.take(|| format!("`{word}`"))?;
        if self.minds_layout() && !self.manner.is_word(&self.tokens.current.text, word) {
            return self.fail(format!("expected `{word}`, found {}", self.tokens.current.quoted()));
        }
        Ok(())
    }

    fn enter(&mut self, id: LoopId, state: &State) -> WalkResult {
        let (rows, count) = (&state.model.loops[id], state.runs[id].count);
        let is_in_group = |outer: LoopId| {
            !matches!(state.model.loops[outer].body.last(), Some(LayoutNode::LineEnd))
        };
        if count == 0 && rows.parent.is_some_and(is_in_group) {
            self.count_empty_row()?;
        }
        let Some(StringLoop { kind, letter: var }) = rows.string.filter(|_| count > 0) else {
            return Ok(());
        };
        // A string of free length was taken when its length was asked for.
        if !std::mem::take(&mut self.text.is_waiting) {
            self.take_text(var, kind, state)?;
        }
        // Editors drop the blanks at the end of a line.
        const MOST_PADDING: usize = 10_000;
        let padding = if matches!(kind, StringKind::Line { .. }) { MOST_PADDING } else { 0 };
        let (length, name) = (self.text.length, &state.model.vars[var].name);
        match (length..=length + padding).contains(&count) {
            true => Ok(()),
            false => self.fail(format!("`{name}` must have length {count}, but has {length}")),
        }
    }

    fn end_line(&mut self) -> WalkResult {
        if !self.in_line {
            self.count_empty_row()?;
        } else if self.minds_lines() && !self.is_line_over()? {
            self.advance()?;
            let extra = self.tokens.current.quoted();
            return self.fail(format!("the line should end before {extra}"));
        }
        self.in_line = false;
        Ok(())
    }
}

fn one_of<'a>(words: impl Iterator<Item = &'a String>) -> String {
    let mut words: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    words.dedup();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}
