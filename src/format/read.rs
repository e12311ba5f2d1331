//! Reads an input record by record, and says where it breaks the format.

use std::io::BufRead;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::components::Components;
use super::expr::VarId;
use super::model::{Kind, Model, Node, Repeat};
use super::scan::{Rigor, Scanner};
use super::state::{Breach, Cause, State};
use super::walk::{Listener, Source, Step, Stop, Walk};
use crate::error::{Error, Result};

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

pub struct Reader<'a, R> {
    state: State<'a>,
    scanner: Scanner<'a, R>,
    records: usize,
    is_done: bool,
}

impl<'a, R: BufRead> Reader<'a, R> {
    pub fn new(model: &'a Model, path: &'a Path, input: R, rigor: Rigor) -> Self {
        Self {
            state: State::new(model),
            scanner: Scanner::new(model, path, input, rigor),
            records: 0,
            is_done: false,
        }
    }

    /// Reads one record. Nothing follows an error.
    pub fn next_record(&mut self, listener: &mut impl Listener) -> Result<Option<Span>> {
        if self.is_done {
            return Ok(None);
        }
        let outcome = self.step(listener);
        self.is_done = !matches!(outcome, Ok(Some(_)));
        outcome.map_err(|stop| match stop {
            Stop::Breach(breach, value) => self.explain(breach, value),
            Stop::Source => self
                .scanner
                .error
                .take()
                .unwrap_or_else(|| Error::system("cannot read the input")),
        })
    }

    fn walk<'w, L>(&'w mut self, listener: &'w mut L) -> Walk<'w, 'a, Scanner<'a, R>, L> {
        Walk {
            checks: self.scanner.rigor == Rigor::Constraints,
            state: &mut self.state,
            source: &mut self.scanner,
            listener,
        }
    }

    fn step(&mut self, listener: &mut impl Listener) -> Step<Option<Span>> {
        if !self.has_record()? {
            return self.finish().map(|()| None);
        }
        let start = self.scanner.next_spot()?.unwrap_or_default();
        self.walk(listener).record()?;
        self.records += 1;
        let last = &self.scanner.tokens.current;
        Ok(Some(Span {
            records: self.records - 1..self.records,
            bytes: start.offset..last.spot.offset + last.length as u64,
            lines: start.line..=last.spot.line,
        }))
    }

    fn has_record(&mut self) -> Step<bool> {
        let model = self.state.model;
        match &model.repeat {
            Repeat::Once => Ok(self.records == 0),
            Repeat::UntilEof => Ok(self.scanner.next_spot()?.is_some()),
            Repeat::Counted(counter) => {
                if self.records == 0 {
                    self.walk(&mut ())
                        .nodes(&[Node::Value(*counter), Node::LineEnd])?;
                }
                match self.state.values[*counter] {
                    count @ 0.. => Ok((self.records as i128) < count),
                    count => self
                        .scanner
                        .fail(format!("there cannot be {count} records")),
                }
            }
            Repeat::Until(sentinel) if self.scanner.sees(sentinel)? => {
                sentinel
                    .iter()
                    .try_for_each(|_| self.scanner.advance().map(drop))?;
                Ok(false)
            }
            Repeat::Until(sentinel) => match self.scanner.next_spot()? {
                None if self.scanner.minds_layout() => self.scanner.fail(format!(
                    "the input ends without its last line, `{}`",
                    sentinel.join(" ")
                )),
                next => Ok(next.is_some()),
            },
        }
    }

    fn finish(&mut self) -> Step {
        match self.scanner.rigor {
            Rigor::Records => return Ok(()),
            Rigor::Layout => {}
            Rigor::Constraints => {
                (self.state.close_sums(false)).map_err(|breach| Stop::Breach(breach, None))?
            }
        }
        if self.scanner.advance()? {
            let extra = self.scanner.tokens.current.quoted();
            return self
                .scanner
                .fail(format!("the input should end before {extra}"));
        }
        self.scanner.end_line()
    }

    fn explain(&self, breach: Breach, value: Option<(VarId, i128)>) -> Error {
        let model = self.state.model;
        let show = |var: VarId, value: i128| match model.vars[var].kind {
            Kind::Position => format!("i = {value}"),
            _ => format!("{} = {value}", model.vars[var].name),
        };
        let culprit = value
            .map(|(var, value)| show(var, value))
            .unwrap_or_default();
        let cause = match breach.cause {
            Cause::Relation(number) => {
                let mut others = model.relations[number].vars();
                others.pop();
                let others = others
                    .into_iter()
                    .map(|var| show(var, self.state.values[var]));
                others.chain([culprit]).collect::<Vec<_>>().join(", ")
            }
            Cause::NotInSet => culprit,
            Cause::OutOfOrder { after } => format!("{culprit} comes after {after}"),
            Cause::Repeated => format!("{culprit} is a repeat"),
            Cause::SelfLoop => "this edge joins a vertex to itself".into(),
            Cause::DoubleEdge => "this edge is a repeat".into(),
            Cause::Cycle => "this edge closes a cycle".into(),
            Cause::Pieces(count) => format!("the graph falls into {count} pieces"),
            Cause::TooManyVertices => {
                format!("at most {} vertices can be checked", Components::LARGEST)
            }
            Cause::Total(total) => format!("the sum comes to {total}"),
            Cause::BadLength => "the length is negative or undefined".into(),
        };
        let rule = &model.rules[breach.rule];
        let error = self
            .scanner
            .error_here(format!("`{}` does not hold: {cause}", rule.text));
        error.help(format!("mend the input, or the format at {}", rule.place))
    }
}
