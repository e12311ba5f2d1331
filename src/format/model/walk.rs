//! Goes through a record's layout, takes each value from a source, and checks it.

use super::breach::{Breach, BreachCause};
use super::ids::{ChoiceId, LoopId, VarId};
use super::layout::LayoutNode;
use super::letters::{LONGEST_RUN, LetterRun};
use super::rules::Placed;
use super::state::{Run, State};
use crate::format::syntax::Repeat;

/// Why a record was not completed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum WalkError {
    /// With the value that breaks the rule, if it is one value's fault.
    Breach(Box<(Breach, Option<(VarId, i128)>)>),
    /// The source has no value to give.
    Source,
}

impl From<Breach> for WalkError {
    fn from(breach: Breach) -> Self {
        Self::Breach(Box::new((breach, None)))
    }
}

pub type WalkResult<T = ()> = Result<T, WalkError>;

/// Gives a record's values, and is told how they are laid out.
pub trait Source {
    /// The source gives only values that the state allows, so they need no second check.
    const IS_CHECKED: bool = false;
    /// The source may give up a row and try again.
    const RETRIES: bool = false;

    fn value(&mut self, var: VarId, state: &State) -> WalkResult<i128>;

    /// May give the next letters of a string in one go.
    #[inline]
    fn letters(&mut self, _run: &mut LetterRun) {}

    /// May add all the letters of a free text to `letters`, in the place of entering its loop.
    /// That loop's run is in `state`. If it gives false, it has taken nothing.
    #[inline]
    fn free_text(&mut self, _var: VarId, _letters: &mut Vec<u8>, _state: &State) -> bool {
        false
    }

    fn literal(&mut self, _word: &str) -> WalkResult {
        Ok(())
    }

    /// The loop's run is in `state`.
    fn enter(&mut self, _id: LoopId, _state: &State) -> WalkResult {
        Ok(())
    }

    /// Whether the rows that it will give in the loop just entered are sure to form this structure.
    fn guarantees(&self, _placed: &Placed) -> bool {
        false
    }

    fn start_row(&mut self, _row: usize) {}

    /// Called after each attempt at a row. Gives true to try the row again.
    fn retries(&mut self, _id: LoopId, _attempt: usize, _is_done: bool) -> bool {
        false
    }

    /// Starts an alternative.
    fn enter_arm(&mut self) {}

    /// Ends a loop or an alternative.
    fn leave(&mut self) {}

    #[inline]
    fn end_line(&mut self) -> WalkResult {
        Ok(())
    }
}

/// Lets a record be written down or remembered as it passes.
pub trait Listener {
    fn value(&mut self, _var: VarId, _value: i128, _state: &State) {}

    /// Letters in a row, as places in the alphabet. The state's run is at the first of them.
    fn letters(&mut self, var: VarId, letters: &[u8], state: &State) {
        letters.iter().for_each(|&letter| self.value(var, letter.into(), state));
    }

    fn literal(&mut self, _word: &str) {}
    fn enter(&mut self, _id: LoopId) {}
    fn enter_arm(&mut self) {}
    fn leave(&mut self) {}
    fn end_line(&mut self) {}

    /// The line that is being written, which must read back as it is meant.
    fn line(&self) -> &[u8] {
        &[]
    }

    /// How much has been written, for [`Listener::take_back`].
    fn written(&self) -> u64 {
        0
    }

    fn take_back(&mut self, _written: u64) {}
}

impl Listener for () {
    #[inline]
    fn letters(&mut self, _var: VarId, _letters: &[u8], _state: &State) {}
}

pub struct Walk<'a, 'm, S, L> {
    state: &'a mut State<'m>,
    source: &'a mut S,
    listener: &'a mut L,
    /// Without checks, only the lengths have to make sense.
    checks: bool,
    /// The sentinels that the next line must not start with.
    sentinels: Vec<&'m [String]>,
    letters: Vec<u8>,
}

impl<'a, 'm, S: Source, L: Listener> Walk<'a, 'm, S, L> {
    pub fn new(
        state: &'a mut State<'m>,
        source: &'a mut S,
        listener: &'a mut L,
        checks: bool,
    ) -> Self {
        Self { state, source, listener, checks, sentinels: Vec::new(), letters: Vec::new() }
    }

    pub fn record(&mut self) -> WalkResult {
        let model = self.state.model;
        if let Repeat::Until(sentinel) = &model.repeat {
            self.sentinels.push(sentinel);
        }
        self.state.start_record();
        self.nodes(&model.body)?;
        if self.checks {
            self.state.end_record()?;
        }
        Ok(())
    }

    pub fn nodes(&mut self, nodes: &[LayoutNode]) -> WalkResult {
        for node in nodes {
            match node {
                LayoutNode::Value(var) => drop(self.value(*var)?),
                LayoutNode::Loop(id) if self.free_text(*id) => {}
                LayoutNode::Loop(id) => self.rows(*id)?,
                LayoutNode::Choice(id) => self.choice(*id)?,
                LayoutNode::Literal(word) => {
                    self.source.literal(word)?;
                    self.listener.literal(word);
                }
                LayoutNode::LineEnd => self.end_line()?,
            }
        }
        Ok(())
    }

    fn tokens(&self) -> impl Iterator<Item = &[u8]> {
        let pieces = self.listener.line().split(|&byte| byte == b' ');
        pieces.filter(|piece| !piece.is_empty())
    }

    #[inline(always)]
    fn end_line(&mut self) -> WalkResult {
        let starts_line = |words: &&[String]| {
            (self.tokens().take(words.len())).eq(words.iter().map(String::as_bytes))
        };
        if !self.sentinels.is_empty() && self.sentinels.iter().any(starts_line) {
            return Err(WalkError::Source);
        }
        self.sentinels.clear();
        self.source.end_line()?;
        self.listener.end_line();
        Ok(())
    }

    #[inline]
    fn value(&mut self, var: VarId) -> WalkResult<i128> {
        let value = self.source.value(var, self.state)?;
        if self.checks
            && !S::IS_CHECKED
            && let Some(breach) = self.state.violation(var, value)
        {
            return Err(WalkError::Breach(Box::new((breach, Some((var, value))))));
        }
        self.state.accept(var, value, self.checks);
        self.listener.value(var, value, self.state);
        Ok(value)
    }

    fn choice(&mut self, id: ChoiceId) -> WalkResult {
        let choice = &self.state.model.choices[id];
        let arm = choice.arm(self.value(choice.selector)?);
        self.source.enter_arm();
        self.listener.enter_arm();
        self.nodes(&arm.body)?;
        self.source.leave();
        self.listener.leave();
        let is_misread = choice.is_ambiguous
            && !self.listener.line().is_empty()
            && (choice.pick(|at| self.tokens().nth(at), |token, word| token == word.as_bytes()))
                .is_none_or(|read| read.tag != arm.tag);
        if is_misread { Err(WalkError::Source) } else { Ok(()) }
    }

    /// Whether the loop is a free text, and the source gave it whole. Starting a loop and a run
    /// costs several times as much as a short string's letters.
    #[inline(never)]
    fn free_text(&mut self, id: LoopId) -> bool {
        let (model, rows) = (self.state.model, &self.state.model.loops[id]);
        let letter = rows.string.map(|it| it.letter);
        let Some(var) = letter.filter(|&it| model.vars[it].derived.is_free_text) else {
            return false;
        };
        let count = self.state.value(&rows.count).unwrap_or(0);
        if !(1..=LONGEST_RUN as i128).contains(&count) {
            return false;
        }
        self.state.runs[id] = Run { count: count as usize, row: 0 };
        self.letters.clear();
        let is_given = self.source.free_text(var, &mut self.letters, self.state);
        if is_given {
            self.listener.enter(id);
            self.listener.letters(var, &self.letters, self.state);
            self.listener.leave();
        }
        is_given
    }

    fn rows(&mut self, id: LoopId) -> WalkResult {
        let rows = &self.state.model.loops[id];
        let Some(count @ 0..) = self.state.value(&rows.count) else {
            let (rule, cause) = (rows.rule, BreachCause::BadLength);
            return Err(Breach { rule, cause }.into());
        };
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        self.state.enter(id, count, self.checks)?;
        self.source.enter(id, self.state)?;
        self.state.skip_checks(id, |placed| self.source.guarantees(placed));
        self.listener.enter(id);
        let only = match rows.body[..] {
            [LayoutNode::Value(var)] => Some(var),
            _ => None,
        };
        let mut row = 0;
        let in_runs = rows.string.filter(|it| self.state.model.vars[it.letter].derived.has_runs);
        while row < count {
            if let Some(string) = in_runs {
                row = self.letters(id, string.letter, row);
                if row == count {
                    break;
                }
            }
            match only {
                // For a row of one value, the source has already tried all that it can.
                Some(var) => {
                    self.start_row(id, row);
                    self.value(var)?;
                }
                None if S::RETRIES => self.row_with_retries(id, row)?,
                None => self.row(id, row)?,
            }
            self.state.end_row(id);
            row += 1;
        }
        self.source.leave();
        self.listener.leave();
        if self.checks {
            self.state.leave(id)?;
        }
        Ok(())
    }

    /// Takes the letters that the source has at hand from `row` on, and gives the row after them.
    fn letters(&mut self, id: LoopId, var: VarId, row: usize) -> usize {
        self.state.runs[id].row = row;
        let mut run = LetterRun::new(self.state, id, var, self.checks, &mut self.letters);
        run.start();
        self.source.letters(&mut run);
        let next = run.finish();
        if next > row {
            self.listener.letters(var, &self.letters, self.state);
        }
        next
    }

    #[inline]
    fn row(&mut self, id: LoopId, row: usize) -> WalkResult {
        let rows = &self.state.model.loops[id];
        if !rows.sentinel.is_empty() {
            self.sentinels.push(&rows.sentinel);
        }
        self.start_row(id, row);
        self.nodes(&rows.body)
    }

    #[inline(always)]
    fn start_row(&mut self, id: LoopId, row: usize) {
        self.state.start_row(id, row);
        self.source.start_row(row);
    }

    fn row_with_retries(&mut self, id: LoopId, row: usize) -> WalkResult {
        let written = self.listener.written();
        let sentinels = (!self.sentinels.is_empty()).then(|| self.sentinels.clone());
        let mut attempt = 0;
        loop {
            let mark = self.state.open_row();
            let outcome = self.row(id, row);
            self.state.close_row(mark, outcome.is_ok());
            if !self.source.retries(id, attempt, outcome.is_ok()) {
                return outcome;
            }
            self.listener.take_back(written);
            self.sentinels = sentinels.clone().unwrap_or_default();
            attempt += 1;
        }
    }
}
