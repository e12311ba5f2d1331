//! Writes inputs: from values, or from the records of another input.

use std::io::{self, Read, Seek, SeekFrom, Write};

use super::expr::VarId;
use super::model::{Kind, LoopId, Model, Repeat};
use super::read::Span;
use super::state::State;
use super::walk::{Listener, Source, Step, Stop, Walk};

/// Builds a valid input, one record at a time.
pub struct Composer<'m> {
    state: State<'m>,
    text: Vec<u8>,
    /// The sums before the record under way.
    totals: Vec<i128>,
    pub records: usize,
    pub values: usize,
}

impl<'m> Composer<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            state: State::new(model),
            text: Vec::new(),
            totals: vec![0; model.sums.len()],
            records: 0,
            values: 0,
        }
    }

    /// Adds a record from `source`, or nothing at all.
    pub fn add(&mut self, source: &mut impl Source, listener: &mut impl Listener) -> Step {
        let start = self.text.len();
        let mut pen = Pen {
            text: &mut self.text,
            values: 0,
            next: listener,
        };
        let mut walk = Walk {
            state: &mut self.state,
            source,
            listener: &mut pen,
            checks: true,
        };
        let mut outcome = walk.record();
        let values = pen.values;
        if let Repeat::Until(sentinel) = &self.state.model.repeat
            && outcome.is_ok()
            && starts_with(&self.text[start..], sentinel)
        {
            outcome = Err(Stop::Source);
        }
        if outcome.is_ok() {
            self.records += 1;
            self.values += values;
            self.totals.clone_from(&self.state.totals);
        } else {
            self.text.truncate(start);
            self.state.totals.clone_from(&self.totals);
        }
        outcome
    }

    /// The whole input, unless the counter or a sum rules out these records together.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        let model = self.state.model;
        if !model.record_range().contains(self.records as i128) {
            return None;
        }
        if let Repeat::Counted(counter) = model.repeat
            && self
                .state
                .objection(counter, self.records as i128)
                .is_some()
        {
            return None;
        }
        self.state.close_sums(false).ok()?;
        let (head, tail) = frame(model, self.records);
        self.text.splice(..0, head.into_bytes());
        self.text.extend_from_slice(tail.as_bytes());
        Some(self.text)
    }
}

/// Whether a reader would take this record for the sentinel.
fn starts_with(record: &[u8], sentinel: &[String]) -> bool {
    let line = record.split(|&byte| byte == b'\n').next().unwrap_or(record);
    let words = line.split(|&byte| byte == b' ').take(sentinel.len());
    words.eq(sentinel.iter().map(String::as_bytes))
}

/// What comes before and after `records` records.
fn frame(model: &Model, records: usize) -> (String, String) {
    match &model.repeat {
        Repeat::Once | Repeat::UntilEof => Default::default(),
        Repeat::Counted(_) => (format!("{records}\n"), String::new()),
        Repeat::Until(sentinel) => (String::new(), sentinel.join(" ") + "\n"),
    }
}

pub fn copy_records(
    model: &Model,
    mut input: impl Read + Seek,
    spans: &[Span],
    mut output: impl Write,
) -> io::Result<()> {
    let (head, tail) = frame(model, spans.iter().map(|span| span.records.len()).sum());
    output.write_all(head.as_bytes())?;
    for Span { bytes, .. } in spans {
        input.seek(SeekFrom::Start(bytes.start))?;
        io::copy(
            &mut input.by_ref().take(bytes.end.saturating_sub(bytes.start)),
            &mut output,
        )?;
        output.write_all(b"\n")?;
    }
    output.write_all(tail.as_bytes())
}

/// Writes a record down, and passes it on to another listener.
struct Pen<'a, L> {
    text: &'a mut Vec<u8>,
    values: usize,
    next: &'a mut L,
}

impl<L> Pen<'_, L> {
    fn start_token(&mut self) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b' ');
        }
    }
}

impl<L: Listener> Listener for Pen<'_, L> {
    fn value(&mut self, var: VarId, value: i128, state: &State) {
        self.values += 1;
        self.next.value(var, value, state);
        match &state.model.vars[var].kind {
            Kind::Number => {
                self.start_token();
                // Writing to a vector cannot fail, and 64-bit numbers are the faster to write.
                let _ = match i64::try_from(value) {
                    Ok(short) => write!(self.text, "{short}"),
                    Err(_) => write!(self.text, "{value}"),
                };
            }
            Kind::Letter(alphabet) => {
                if state.previous(var).is_none() {
                    self.start_token();
                }
                self.text.push(alphabet[value as usize]);
            }
            Kind::WordLength | Kind::Position => {}
        }
    }

    fn enter(&mut self, id: LoopId) {
        self.next.enter(id);
    }

    fn leave(&mut self) {
        self.next.leave();
    }

    fn end_line(&mut self) {
        // An empty line counts, or a file of them could grow without end.
        self.values += usize::from(self.text.last() == Some(&b'\n'));
        self.text.push(b'\n');
    }
}
