//! Reads an input record by record, and says where it breaks the format.

use std::io;
use std::io::{Read, Seek, SeekFrom, Write};
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::cursor::Rigor;
use super::scanner::Scanner;
use crate::error::{Error, IoContext};
use crate::format::model::values::{Cell, Recorder};
use crate::format::model::{
    Breach, BreachCause, Expr, LayoutNode, Listener, Model, Reach, Relation, RuleId, State, VarId,
    VarKind, Walk, WalkError, WalkResult, decimal, frame,
};
use crate::format::syntax::Repeat;

/// One record of an input, or several in a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Span {
    /// Which records these are, counting from 0.
    pub records: Range<usize>,
    /// From the first token to the end of the last one.
    pub bytes: Range<u64>,
    /// Counting from 1.
    pub lines: RangeInclusive<usize>,
}

impl Span {
    /// This span, `last`, and everything between them.
    pub fn through(&self, last: &Self) -> Self {
        Self {
            records: self.records.start..last.records.end,
            bytes: self.bytes.start..last.bytes.end,
            lines: *self.lines.start()..=*last.lines.end(),
        }
    }
}

/// Where an input breaks the format, and the phrase that it breaks if that is known.
#[derive(Debug)]
pub struct ReadError {
    pub error: Box<Error>,
    pub rule: Option<RuleId>,
}

pub struct InputReader<'a> {
    pub(super) state: State<'a>,
    pub(super) scanner: Scanner<'a>,
    pub records: usize,
    is_done: bool,
}

impl<'a> InputReader<'a> {
    pub fn new(model: &'a Model, path: &'a Path, input: impl Read + 'a, rigor: Rigor) -> Self {
        let scanner = Scanner::new(model, path, Box::new(input), rigor);
        Self { state: State::new(model), scanner, records: 0, is_done: false }
    }

    /// The whole input as a tree.
    pub fn cells(model: &'a Model, input: &'a [u8]) -> Result<Vec<Cell>, ReadError> {
        let (mut reader, mut recorder) =
            (Self::new(model, Path::new("input"), input, Rigor::Constraints), Recorder::default());
        loop {
            recorder.cells.push(Cell::Record);
            if reader.next_record(&mut recorder)?.is_none() {
                recorder.cells.pop();
                return Ok(recorder.cells);
            }
        }
    }

    /// Reads all the records that are left.
    pub fn read_on(&mut self, listener: &mut impl Listener) -> Result<(), ReadError> {
        while self.next_record(listener)?.is_some() {}
        Ok(())
    }

    /// The byte after the last token that was read.
    pub fn offset(&self) -> u64 {
        let last = &self.scanner.cursor.tokens.current;
        last.spot.offset + last.length as u64
    }

    /// Reads one record. Nothing follows an error.
    pub fn next_record(&mut self, listener: &mut impl Listener) -> Result<Option<Span>, ReadError> {
        if self.is_done {
            return Ok(None);
        }
        let outcome = self.step(listener);
        self.is_done = !matches!(outcome, Ok(Some(_)));
        if self.is_done
            && let Some(error) = self.scanner.cursor.tokens.error.take()
        {
            let unreadable = Err(error).cannot("read", self.scanner.cursor.path);
            return unreadable.map_err(|error| ReadError { error: Box::new(error), rule: None });
        }
        outcome.map_err(|stop| self.error_of(stop))
    }

    pub(super) fn error_of(&mut self, stop: WalkError) -> ReadError {
        let (error, rule) = match stop {
            WalkError::Breach(breach) => (self.explain(&breach.0, breach.1), Some(breach.0.rule)),
            WalkError::Source => (
                (self.scanner.cursor.error.take())
                    .unwrap_or_else(|| Error::system("cannot read the input")),
                (self.scanner.misspelt).and_then(|var| self.state.model.vars[var].typed_by),
            ),
        };
        ReadError { error: Box::new(error), rule }
    }

    pub(super) fn walk<'w, L: Listener>(
        &'w mut self,
        listener: &'w mut L,
    ) -> Walk<'w, 'a, Scanner<'a>, L> {
        let checks = self.scanner.cursor.rigor == Rigor::Constraints;
        Walk::new(&mut self.state, &mut self.scanner, listener, checks)
    }

    fn step(&mut self, listener: &mut impl Listener) -> WalkResult<Option<Span>> {
        if !self.has_record()? {
            return self.finish().map(|()| None);
        }
        let mut start = self.scanner.cursor.tokens.next.spot;
        // Blanks before the first token may be a part of a string.
        if self.state.model.may_start_with_blank() {
            start.offset -= start.column.saturating_sub(1) as u64;
        }
        self.walk(listener).record()?;
        self.records += 1;
        Ok(Some(Span {
            records: self.records - 1..self.records,
            bytes: start.offset..self.offset(),
            lines: start.line..=self.scanner.cursor.tokens.current.spot.line,
        }))
    }

    pub(super) fn has_record(&mut self) -> WalkResult<bool> {
        let (model, is_at_end) = (self.state.model, self.scanner.cursor.tokens.next.is_end());
        match (&model.repeat, model.counter) {
            (Repeat::Times(_), Some(counter)) => {
                if self.records == 0 {
                    self.walk(&mut ()).nodes(&[LayoutNode::Value(counter), LayoutNode::LineEnd])?;
                }
                match self.state.frame.values[counter] {
                    count @ 0.. => Ok((self.records as i128) < count),
                    count => self.scanner.cursor.fail(format!("there cannot be {count} records")),
                }
            }
            (Repeat::Once | Repeat::Times(_), _) => Ok(self.records == 0),
            (Repeat::UntilEof, _) => Ok(!is_at_end),
            (Repeat::Until(sentinel), _) if self.scanner.cursor.sees(0, sentinel) => {
                sentinel.iter().for_each(|_| self.scanner.cursor.advance());
                Ok(false)
            }
            (Repeat::Until(sentinel), _) if is_at_end && self.scanner.cursor.minds_layout() => {
                let line = sentinel.join(" ");
                self.scanner.cursor.fail(format!("the input ends without its last line, `{line}`"))
            }
            (Repeat::Until(_), _) => Ok(!is_at_end),
        }
    }

    fn finish(&mut self) -> WalkResult {
        if self.scanner.cursor.rigor == Rigor::Constraints {
            self.state.check_sums(Reach::File)?;
            let count = self.state.model.counter.map(|counter| (counter, self.records as i128));
            if let Some(breach) = count.and_then(|(var, count)| self.state.violation(var, count)) {
                return Err(WalkError::Breach(Box::new((breach, count))));
            }
        }
        self.scanner.cursor.end()
    }

    fn show(&self, var: VarId, value: i128) -> String {
        let (model, spec) = (self.state.model, &self.state.model.vars[var]);
        match spec.kind {
            VarKind::Position => format!("i = {value}"),
            VarKind::Letter(_) | VarKind::Word(_) => {
                format!("{} = '{}'", spec.name, model.spell(var, value))
            }
            _ => format!("{} = {}", spec.name, model.spell(var, value)),
        }
    }

    /// The values that a relation compared.
    fn show_all(&self, relation: &Relation, culprit: Option<(VarId, i128)>) -> String {
        let (model, frame) = (self.state.model, &self.state.frame);
        // Elements are shown with their positions.
        let is_shown =
            |var: VarId| !relation.is_partial || model.vars[var].kind != VarKind::Position;
        let is_other = |var: &VarId| culprit.is_none_or(|it| it.0 != *var) && is_shown(*var);
        let others = relation.vars().into_iter().filter(is_other);
        let mut shown: Vec<_> = others.map(|var| self.show(var, frame.values[var])).collect();
        let mut visit = |part: &Expr| match (part, part.value(frame)) {
            (Expr::Element(var, subscripts), Some(value)) => {
                let index = subscripts.iter().filter_map(|it| it.value(frame));
                let index: String = index.map(|it| format!("[{it}]")).collect();
                shown.push(format!(
                    "{}{index} = {}",
                    model.vars[*var].name,
                    model.spell(*var, value)
                ));
            }
            (Expr::Total(_), Some(total)) => shown.push(format!("the total is {total}")),
            _ => {}
        };
        relation.left.each(&mut visit);
        relation.right.each(&mut visit);
        let compares = relation.any(|part| matches!(part, Expr::Compare(_)));
        shown.extend(culprit.map(|(var, value)| match compares {
            true => {
                format!("`{}` is {}", model.vars[var].name, self.scanner.cursor.tokens.quoted())
            }
            false => self.show(var, value),
        }));
        shown.dedup();
        shown.join(", ")
    }

    fn explain(&self, breach: &Breach, value: Option<(VarId, i128)>) -> Error {
        let model = self.state.model;
        let culprit = value.map(|(var, value)| self.show(var, value)).unwrap_or_default();
        let token = self.scanner.cursor.tokens.quoted();
        let is_text = value.is_some_and(|(var, _)| model.vars[var].derived.keeps_text);
        let cause = match &breach.cause {
            BreachCause::Relation(number) => self.show_all(&model.relations[*number], value),
            BreachCause::NotInSet => culprit,
            BreachCause::OutOfOrder { after } => {
                let after = value.map(|(var, _)| model.spell(var, *after));
                format!("{culprit} comes after {}", after.unwrap_or_default())
            }
            BreachCause::TextOutOfOrder => format!("{token} is out of order"),
            BreachCause::Repeated if is_text => format!("{token} is a repeat"),
            BreachCause::Repeated => format!("{culprit} is a repeat"),
            BreachCause::Total(number, total) => match &model.sums[*number] {
                sum if sum.is_count && sum.term_range.lo < 0 => {
                    format!("the counts differ by {}", total.abs())
                }
                sum if sum.is_count => format!("the count comes to {total}"),
                sum => {
                    // The unit is no power of ten under a bound such as `1/3`.
                    let decimals = sum.unit.ilog10() + 1;
                    let scaled = total.checked_mul(10i128.pow(decimals)).map(|it| it / sum.unit);
                    let shown = scaled.map_or_else(
                        || (total / sum.unit).to_string(),
                        |it| decimal(it, decimals, false),
                    );
                    format!("the sum comes to {shown}")
                }
            },
            BreachCause::BadLength => "the length is negative or undefined".into(),
            BreachCause::Row(cause) => (*cause).into(),
            BreachCause::Rows(cause) => cause.to_string(),
        };
        let rule = &model.rules[breach.rule];
        let error =
            (self.scanner.cursor).error_here(format!("`{}` does not hold: {cause}", rule.text));
        error.help(format!("mend the input, or the format at {}", rule.place))
    }
}

/// Writes an input that holds just these records of `input`.
pub fn copy_records(
    repeat: &Repeat,
    mut input: impl Read + Seek,
    spans: &[Span],
    mut output: impl Write,
) -> io::Result<()> {
    let (head, tail) = frame(repeat, spans.iter().map(|span| span.records.len()).sum());
    output.write_all(head.as_bytes())?;
    for Span { bytes, .. } in spans {
        input.seek(SeekFrom::Start(bytes.start))?;
        let length = bytes.end.saturating_sub(bytes.start);
        io::copy(&mut input.by_ref().take(length), &mut output)?;
        output.write_all(b"\n")?;
    }
    output.write_all(tail.as_bytes())
}
