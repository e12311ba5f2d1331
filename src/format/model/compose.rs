//! Writes a valid input from the values that a source gives.

use std::io;
use std::io::Write;

use typed_index_collections::{TiVec, ti_vec};

use super::ids::{LoopId, SumId, VarId};
use super::layout::Model;
use super::letters::spell;
use super::output::Output;
use super::rules::Reach;
use super::state::State;
use super::var::{VarKind, push_decimal};
use super::walk::{Listener, Source, Walk, WalkResult};
use crate::format::syntax::Repeat;

/// Builds an input, one record at a time.
pub struct Composer<'m> {
    pub state: State<'m>,
    output: Output,
    /// The sums before the record under way.
    totals: TiVec<SumId, i128>,
    pub records: usize,
    pub values: usize,
}

impl<'m> Composer<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            state: State::new(model),
            output: Output::default(),
            totals: ti_vec![0; model.sums.len()],
            records: 0,
            values: 0,
        }
    }

    /// One that keeps a long input in a temporary file, for [`Composer::write_to`].
    pub fn spilling(model: &'m Model) -> Self {
        Self { output: Output::spilling(), ..Self::new(model) }
    }

    pub fn is_spilling(&self) -> bool {
        self.output.may_spill
    }

    /// Adds a record from `source`, or nothing at all.
    pub fn add(&mut self, source: &mut impl Source, listener: &mut impl Listener) -> WalkResult {
        let start = self.output.len();
        let mut writer =
            Writer { output: &mut self.output, line_start: start, values: 0, next: listener };
        let outcome = Walk::new(&mut self.state, source, &mut writer, true).record();
        if outcome.is_ok() {
            self.records += 1;
            self.values += writer.values;
            self.totals.copy_from_slice(&self.state.frame.totals);
        } else {
            self.output.truncate(start);
            self.state.frame.totals.copy_from_slice(&self.totals);
        }
        outcome
    }

    /// Whether the counter and the sums allow these records together.
    pub fn is_complete(&self) -> bool {
        let (model, records) = (self.state.model, self.records as i128);
        model.record_range().contains(records)
            && (model.counter).is_none_or(|it| self.state.violation(it, records).is_none())
            && self.state.check_sums(Reach::File).is_ok()
    }

    /// The text of a complete input.
    pub fn into_text(self) -> Vec<u8> {
        let (head, tail) = frame(&self.state.model.repeat, self.records);
        let mut text = self.output.tail;
        text.splice(..0, head.into_bytes());
        text.extend_from_slice(tail.as_bytes());
        text
    }

    pub fn write_to(self, output: &mut impl Write) -> io::Result<()> {
        let (head, tail) = frame(&self.state.model.repeat, self.records);
        output.write_all(head.as_bytes())?;
        self.output.copy_to(output)?;
        output.write_all(tail.as_bytes())?;
        output.flush()
    }
}

/// What comes before and after `records` records.
pub fn frame(repeat: &Repeat, records: usize) -> (String, String) {
    match repeat {
        Repeat::Once | Repeat::UntilEof => Default::default(),
        Repeat::Times(_) => (format!("{records}\n"), String::new()),
        Repeat::Until(sentinel) => (String::new(), sentinel.join(" ") + "\n"),
    }
}

/// Writes a record down, and passes it on to another listener.
struct Writer<'a, L> {
    output: &'a mut Output,
    line_start: u64,
    values: usize,
    next: &'a mut L,
}

impl<L> Writer<'_, L> {
    #[inline]
    fn start_token(&mut self) {
        self.output.spill();
        if self.output.len() > self.line_start {
            self.output.tail.push(b' ');
        }
    }
}

impl<L: Listener> Listener for Writer<'_, L> {
    #[inline(always)]
    fn value(&mut self, var: VarId, value: i128, state: &State) {
        self.values += 1;
        self.next.value(var, value, state);
        match &state.model.vars[var].kind {
            VarKind::Integer => {
                self.start_token();
                self.output.push_number(value);
            }
            VarKind::Letter(alphabet) => {
                if state.run_of(var).is_none_or(|run| run.row == 0) {
                    self.start_token();
                }
                self.output.tail.push(alphabet[value as usize]);
            }
            &VarKind::Real { decimals, is_exact } => {
                self.start_token();
                push_decimal(&mut self.output.tail, value, decimals, is_exact);
            }
            VarKind::Word(words) => self.literal(&words[value as usize]),
            VarKind::Selector(_) | VarKind::Length(_) | VarKind::Position => {}
        }
    }

    fn letters(&mut self, var: VarId, letters: &[u8], state: &State) {
        self.values += letters.len();
        self.next.letters(var, letters, state);
        if state.run_of(var).is_some_and(|run| run.row == 0) {
            self.start_token();
        }
        if let VarKind::Letter(alphabet) = &state.model.vars[var].kind {
            spell(letters, alphabet, &mut self.output.tail);
        }
    }

    #[inline]
    fn literal(&mut self, word: &str) {
        self.start_token();
        self.output.tail.extend_from_slice(word.as_bytes());
    }

    fn enter(&mut self, id: LoopId) {
        self.next.enter(id);
    }

    #[inline]
    fn enter_arm(&mut self) {
        self.next.enter_arm();
    }

    #[inline]
    fn leave(&mut self) {
        self.next.leave();
    }

    #[inline]
    fn end_line(&mut self) {
        // An empty line counts, or a file of them could grow without end.
        self.values += usize::from(self.output.len() == self.line_start);
        self.output.tail.push(b'\n');
        self.line_start = self.output.len();
    }

    #[inline]
    fn line(&self) -> &[u8] {
        self.output.since(self.line_start)
    }

    #[inline]
    fn written(&self) -> u64 {
        self.output.len()
    }

    fn take_back(&mut self, written: u64) {
        self.output.truncate(written);
        self.line_start = self.line_start.min(written);
    }
}
