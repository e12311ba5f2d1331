//! Takes a record's values from an input's text.

use std::io::Read;
use std::path::Path;

use super::cursor::{Rigor, TextCursor};
use super::number::{are_digits, parse_number, parse_printed};
use super::tokens::{Spot, Token, Tokens};
use crate::format::model::{
    Choice, LIMIT, LayoutNode, LetterRun, LoopId, Model, Source, State, StringKind, StringLoop,
    Unwritten, Var, VarId, VarKind, WalkResult,
};
use crate::format::syntax::LONGEST_WORD;

/// Lines and groups that hold nothing use up no input, so only this ends a huge number of them.
const MOST_EMPTY_ROWS: usize = 10_000_000;

/// A string whose letters are being read.
#[derive(Default)]
struct PendingString {
    /// The letters of a whole line, if they are kept. Those of any other string are the current token.
    line: Vec<u8>,
    length: usize,
    spot: Spot,
    /// The length has been asked for, and the letters are still to come.
    is_waiting: bool,
}

pub struct Scanner<'a> {
    pub cursor: TextCursor<'a>,
    /// Whether letters are checked or decide the layout. If not, only their number is read.
    keeps_letters: bool,
    text: PendingString,
    empty_rows: usize,
    /// The string whose alphabet the error is about.
    pub misspelt: Option<VarId>,
    /// A printed number was too large to hold, and no bound of its own refused it.
    pub has_huge_number: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(model: &Model, path: &'a Path, input: Box<dyn Read + 'a>, rigor: Rigor) -> Self {
        let mut letters = model.vars.iter().filter(|var| matches!(var.kind, VarKind::Letter(_)));
        let keeps_letters =
            letters.any(|var| rigor == Rigor::Constraints || var.derived.sets_layout);
        let longest = if keeps_letters { usize::MAX } else { LONGEST_WORD + 1 };
        Self {
            cursor: TextCursor::new(Tokens::new(input, longest), path, rigor),
            keeps_letters,
            text: PendingString::default(),
            empty_rows: 0,
            misspelt: None,
            has_huge_number: false,
        }
    }

    #[inline(always)]
    fn take_for(&mut self, var: VarId, state: &State) -> WalkResult {
        self.cursor.take(|| {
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
                .cursor
                .fail(format!("the lengths call for over {MOST_EMPTY_ROWS} empty lines or lists")),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn number(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        self.take_for(var, state)?;
        let spec = &state.model.vars[var];
        let is_strict = self.cursor.rigor == Rigor::Constraints;
        Ok(if !self.cursor.minds_layout() && !spec.derived.sets_layout {
            0
        } else if self.cursor.manner.is_output {
            self.printed_number(spec)?
        } else {
            match parse_number(self.cursor.text(), &spec.kind, is_strict) {
                Ok(value) => value,
                Err(wanted) => self.cursor.must_be(&spec.name, &wanted)?,
            }
        })
    }

    fn printed_number(&mut self, spec: &Var) -> WalkResult<i128> {
        let value = match parse_printed(self.cursor.text(), &spec.kind) {
            Ok(value) => value,
            Err(wanted) => return self.cursor.must_be(&spec.name, &wanted),
        };
        self.has_huge_number |=
            value.abs() == LIMIT && spec.range.contains(value / 2) && !spec.derived.sets_layout;
        Ok(value)
    }

    fn word(&mut self, var: VarId, words: &[String], state: &State) -> WalkResult<i128> {
        self.take_for(var, state)?;
        match (words.iter()).position(|word| self.cursor.manner.is_word(self.cursor.text(), word)) {
            Some(place) => Ok(place as i128),
            None if self.cursor.rigor < Rigor::Constraints => Ok(0),
            None => {
                self.misspelt = Some(var);
                self.cursor.must_be(&state.model.vars[var].name, &one_of(words.iter()))
            }
        }
    }

    /// The tag of the alternative that the next line is.
    fn alternative(&mut self, choice: &Choice) -> WalkResult<i128> {
        let width = self.cursor.line_width(0, choice.lookahead);
        let TextCursor { tokens, manner, spot, .. } = &mut self.cursor;
        *spot = (width > 0).then_some(tokens.next.spot);
        let token = |at| (at < width).then(|| tokens.text(tokens.peeked(at)));
        match choice.pick(token, |token, word| manner.is_word(token, word)) {
            Some(arm) => Ok(arm.tag),
            None => self.no_alternative(choice),
        }
    }

    #[cold]
    fn no_alternative(&mut self, choice: &Choice) -> WalkResult<i128> {
        let marks = choice.arms.iter().filter_map(|arm| arm.marks.first());
        let wanted = one_of(marks.clone().map(|(_, word)| word));
        for _ in 0..=marks.map(|(at, _)| *at).min().unwrap_or(0) {
            self.cursor.take(|| format!("a line with {wanted}"))?;
        }
        let found = self.cursor.tokens.quoted();
        self.cursor.fail(format!(
            "this line is none of the alternatives: expected {wanted}, found {found}"
        ))
    }

    /// Takes the tokens of a string.
    #[inline]
    fn take_text(&mut self, var: VarId, kind: StringKind, state: &State) -> WalkResult {
        let current = &self.cursor.tokens.current;
        let indent_from =
            if self.cursor.in_line { current.spot.column + current.length + 1 } else { 1 };
        self.take_for(var, state)?;
        let Token { spot, length, .. } = self.cursor.tokens.current;
        (self.text.spot, self.text.length) = (spot, length);
        self.text.line.clear();
        match kind {
            StringKind::Token => {}
            StringKind::Digits => {
                let digits = self.cursor.text().strip_prefix(b"-").unwrap_or(self.cursor.text());
                if self.cursor.minds_layout() && !are_digits(digits) {
                    return self.cursor.must_be(&state.model.vars[var].name, "a whole number");
                }
            }
            StringKind::Line { may_indent: true } => self.take_line(indent_from.min(spot.column)),
            StringKind::Line { may_indent: false } => self.take_line(spot.column),
        }
        Ok(())
    }

    /// Takes the rest of the current token's line, as a string that starts in this column.
    fn take_line(&mut self, column: usize) {
        self.text.spot.column = column;
        loop {
            let token = &self.cursor.tokens.current;
            self.text.length = token.spot.column - column + token.length;
            if self.keeps_letters {
                self.text.line.resize(token.spot.column - column, b' ');
                self.text.line.extend_from_slice(self.cursor.text());
            }
            if self.cursor.is_line_over() {
                self.cursor.spot = Some(self.text.spot);
                return;
            }
            self.cursor.advance();
        }
    }

    /// The letters of the string under way.
    #[inline(always)]
    fn spelling(&self) -> &[u8] {
        if self.text.line.is_empty() { self.cursor.text() } else { &self.text.line }
    }

    fn length(&mut self, var: VarId, how: &Unwritten, state: &State) -> WalkResult<usize> {
        match how {
            Unwritten::Letters(kind) => {
                self.take_text(var, *kind, state)?;
                self.text.is_waiting = true;
                Ok(self.text.length)
            }
            Unwritten::Tokens { .. } if self.cursor.is_line_over() => Ok(0),
            Unwritten::Tokens { each, after } => {
                Ok(self.cursor.line_width(0, usize::MAX).saturating_sub(*after).div_ceil(*each))
            }
            Unwritten::Lines { each, sentinel } => {
                let (mut skipped, mut lines) = (0, 0usize);
                while !lines.is_multiple_of(*each)
                    || sentinel.is_empty()
                    || !self.cursor.sees(skipped, sentinel)
                {
                    match self.cursor.line_width(skipped, usize::MAX) {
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
        let letter = self.spelling().get(place).copied().unwrap_or(b' ');
        let column = self.text.spot.column + place;
        self.cursor.spot = Some(Spot { column, ..self.text.spot });
        let in_other_case = || {
            let mut alphabet = alphabet.iter().filter(|_| self.cursor.manner.ignores_case);
            Some(alphabet.position(|known| known.eq_ignore_ascii_case(&letter))? as u8)
        };
        match state.model.vars[var].place_of(letter).or_else(in_other_case) {
            Some(place) => Ok(place.into()),
            None if self.cursor.rigor < Rigor::Constraints => Ok(0),
            None => {
                let (letter, name) = (letter.escape_ascii(), &state.model.vars[var].name);
                self.misspelt = Some(var);
                self.cursor.fail(format!("`{letter}` is not in the alphabet of `{name}`"))
            }
        }
    }
}

impl Source for Scanner<'_> {
    #[inline(always)]
    fn value(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        Ok(match &state.model.vars[var].kind {
            VarKind::Integer | VarKind::Real { .. } | VarKind::Position => {
                self.number(var, state)?
            }
            VarKind::Letter(_) if !self.keeps_letters => 0,
            VarKind::Letter(alphabet) => self.letter(var, alphabet, state)?,
            VarKind::Word(words) => self.word(var, words, state)?,
            VarKind::Selector(id) => self.alternative(&state.model.choices[*id])?,
            VarKind::Length(how) => self.length(var, how, state)? as i128,
        })
    }

    #[inline]
    fn letters(&mut self, run: &mut LetterRun) {
        if !self.keeps_letters {
            return run.skip();
        }
        let text = self.spelling().get(run.row()..).unwrap_or_default();
        run.read(text);
        // A rule on the whole string is blamed on the letter read last.
        let column = self.text.spot.column + run.row().saturating_sub(1);
        self.cursor.spot = Some(Spot { column, ..self.text.spot });
    }

    #[inline(always)]
    fn free_text(&mut self, var: VarId, letters: &mut Vec<u8>, state: &State) -> bool {
        let (spec, tokens) = (&state.model.vars[var], &self.cursor.tokens);
        let token = if self.text.is_waiting { &tokens.current } else { &tokens.next };
        if !self.keeps_letters
            || state.model.string_kind(var) != Some(StringKind::Token)
            || state.run_of(var).is_none_or(|run| run.count != token.length)
            || !self.text.is_waiting && self.cursor.is_line_over()
        {
            return false;
        }
        for &byte in tokens.text(token) {
            match spec.place_of(byte) {
                Some(letter) if spec.range.contains(letter.into()) => letters.push(letter),
                _ => return false,
            }
        }
        let last = Spot { column: token.spot.column + token.length - 1, ..token.spot };
        if !std::mem::take(&mut self.text.is_waiting) {
            self.cursor.advance();
        }
        (self.cursor.in_line, self.cursor.spot) = (true, Some(last));
        true
    }

    fn literal(&mut self, word: &str) -> WalkResult {
        self.cursor.take(|| format!("`{word}`"))?;
        if self.cursor.minds_layout() && !self.cursor.manner.is_word(self.cursor.text(), word) {
            return self
                .cursor
                .fail(format!("expected `{word}`, found {}", self.cursor.tokens.quoted()));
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
            false => {
                self.cursor.fail(format!("`{name}` must have length {count}, but has {length}"))
            }
        }
    }

    #[inline(always)]
    fn end_line(&mut self) -> WalkResult {
        if !self.cursor.in_line {
            self.count_empty_row()?;
        } else if !self.cursor.is_line_over() && self.cursor.minds_lines() {
            return self.cursor.should_end("line");
        }
        self.cursor.in_line = false;
        Ok(())
    }
}

fn one_of<'a>(words: impl Iterator<Item = &'a String>) -> String {
    let mut words: Vec<_> = words.map(|word| format!("`{word}`")).collect();
    words.dedup();
    let last = words.pop().unwrap_or_default();
    if words.is_empty() { last } else { format!("{} or {last}", words.join(", ")) }
}
