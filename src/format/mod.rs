//! A problem's input format, declared once in the spec's `[input]` table.
//!
//! The central type is [`Format`]. From one table it validates inputs, splits them into records,
//! and generates, mutates and shrinks them. Nothing here prints or starts a process.
//! `docs/input-format.md` describes the table's language. [`OutputFormat`] reads outputs with it.
//!
//! One decision shapes the module: **validity is defined once.** A `Walk` goes through a record's
//! layout, takes each value from a `Source`, and asks the `State` whether that value may come next.
//! Reading, generating and repairing are only three sources. So a new rule is written once, and no
//! input is made that validation would refuse. The price is that a rule must be decided from the
//! values so far, in reading order.
//!
//! | Folder | Job |
//! |---|---|
//! | `syntax` | The table as a tree, with its parser and its printer |
//! | `resolve` | From that tree to a `Model`: names, types, and when each rule is checked |
//! | `model` | The layout, the rules, the walk and its state |
//! | `structures` | Rules over a whole list, such as "a tree"; one file each |
//! | `read`, `generate`, `mutate` | The sources: a text, random numbers, and an edited input |
//! | `shrink` | Edits that make a failing input smaller, each repaired by `mutate` |
//!
//! Start reading at `model/walk.rs`, then `model/violation.rs`, and then one source:
//! `generate/source.rs`. `structures/permutation.rs` is the shortest whole structure.

pub mod doubt;
mod generate;
mod input_table;
mod likeness;
mod model;
mod mutate;
mod names;
mod output;
mod read;
mod resolve;
mod shrink;
mod structures;
pub mod syntax;
#[cfg(test)]
mod tests;

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use crate::error::{Error, Result};

pub use generate::{
    CAP, EdgePattern, Generator, Input, InputSize, Override, Pattern, Recipe, Request, STREAM_CAP,
    Sequence, Written, random_seed,
};
pub use input_table::{InputTable, Phrase};
pub use likeness::Likeness;
use model::Model;
use model::values::Cell;
pub use model::{Scale, Shape};
pub use mutate::Dictionary;
pub use names::{Edges, Type, Variable};
pub use output::OutputTable;
use read::{InputReader, ReadError};
pub use read::{OutputFormat, Reading, Rigor, Span};
use resolve::Unstatable;
pub use shrink::Shrunk;
use syntax::{Repeat, Table};

#[derive(Debug, Clone)]
pub struct Format {
    table: Table,
    model: Model,
}

/// Where a text breaks the format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch {
    pub error: Box<Error>,
    /// The number of the constraint that it breaks, if it has the right layout so far.
    pub constraint: Option<usize>,
}

impl Format {
    /// Gives the table its meaning. An error points at the mistake in the spec.
    pub fn new(written: &InputTable) -> Result<Self> {
        Self::parsed(written, Unstatable::Refuse)
    }

    /// For judging saved cases, which goes on without a constraint that a table cannot state.
    pub fn for_judging(written: &InputTable) -> Result<Self> {
        // Leaving out costs a copy of the model for each constraint.
        Self::new(written).or_else(|_| Self::parsed(written, Unstatable::LeaveOut))
    }

    /// Gives meaning to a table that is in no spec.
    pub fn from_table(table: &Table) -> Result<Self> {
        let written = InputTable::printed(table, Vec::new());
        resolve::check_size(&written, "[input]")?;
        Self::resolved(table.clone(), &written, Unstatable::Refuse)
    }

    fn parsed(written: &InputTable, unstatable: Unstatable) -> Result<Self> {
        resolve::check_size(written, "[input]")?;
        Self::resolved(resolve::parse(written)?, written, unstatable)
    }

    fn resolved(table: Table, written: &InputTable, unstatable: Unstatable) -> Result<Self> {
        let sizes = (table.lines.len(), table.constraints.len());
        Ok(Self { model: resolve::resolve(&table, written, sizes, unstatable)?, table })
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The table's names, in the order in which an input gives them.
    pub fn names(&self) -> Vec<Variable> {
        names::variables(&self.model)
    }

    pub fn graphs(&self) -> Vec<Edges> {
        names::graphs(&self.model)
    }

    /// Whether an input may hold more than one record.
    pub fn repeats(&self) -> bool {
        self.model.repeat != Repeat::Once
    }

    /// Whether the format limits the number of records. If not, a time limit says nothing about
    /// a generated input that has many.
    pub fn bounds_records(&self) -> bool {
        generate::bounds_records(&self.model)
    }

    /// Checks the layout and every constraint, and counts the records. An error has the line and
    /// column in the input, which `path` names. Memory is bounded by one record.
    pub fn validate(&self, path: &Path, input: impl Read) -> Result<usize> {
        let mut reader = InputReader::new(&self.model, path, input, Rigor::Constraints);
        reader.read_on(&mut ()).map_err(|fault| *fault.error)?;
        Ok(reader.records)
    }

    /// Counts the records of a text that meets `rigor`.
    pub fn check(&self, text: &[u8], rigor: Rigor) -> Result<usize, Mismatch> {
        let mut reader = self.reader(text, rigor);
        reader.read_on(&mut ()).map_err(|ReadError { error, rule }| {
            let constraint = rule.and_then(|it| it.0.checked_sub(self.table.lines.len()));
            Mismatch { error, constraint }
        })?;
        Ok(reader.records)
    }

    /// The greatest value of each name that an input has, or the greatest length of a string.
    pub fn measure(&self, input: impl Read) -> Result<Vec<(String, i128)>> {
        let (mut reader, mut greatest) =
            (self.reader(input, Rigor::Layout), names::Greatest::new(&self.model));
        reader.read_on(&mut greatest).map_err(|fault| *fault.error)?;
        Ok(greatest.by_name(&self.model, reader.records))
    }

    /// `input` with each list and string backwards, if that is another valid input.
    pub fn reversed(&self, input: &[u8]) -> Option<Vec<u8>> {
        mutate::reversed(&self.model, self.cells(input).ok()?).filter(|text| text != input)
    }

    /// The tree of a valid input's values.
    fn cells(&self, text: &[u8]) -> Result<Vec<Cell>> {
        InputReader::cells(&self.model, text).map_err(|fault| *fault.error)
    }

    fn reader<'a>(&'a self, input: impl Read + 'a, rigor: Rigor) -> InputReader<'a> {
        InputReader::new(&self.model, Path::new("input"), input, rigor)
    }

    /// Finds an input's records, keeping nothing but lengths in memory. Constraints, line breaks
    /// and a missing sentinel do not matter. An error means that a length is unusable or the input
    /// is cut short, and nothing follows it.
    pub fn split<'a>(
        &'a self,
        path: &'a Path,
        input: impl Read + 'a,
    ) -> impl Iterator<Item = Result<Span>> + 'a {
        let mut reader = InputReader::new(&self.model, path, input, Rigor::Records);
        std::iter::from_fn(move || {
            reader.next_record(&mut ()).map_err(|fault| *fault.error).transpose()
        })
    }

    /// Writes an input that holds just these records of `input`, byte for byte, with the right
    /// counter or sentinel.
    pub fn write_records(
        &self,
        input: impl Read + Seek,
        spans: &[Span],
        output: impl Write,
    ) -> io::Result<()> {
        read::copy_records(&self.model.repeat, input, spans, output)
    }

    /// A valid input that differs from `input` by one random edit, which adds nothing past `cap`.
    pub fn mutate(
        &self,
        input: &[u8],
        seed: u64,
        dictionary: &Dictionary,
        cap: Scale,
    ) -> Option<Input> {
        mutate::mutate(&self.model, &self.cells(input).ok()?, seed, dictionary, cap)
    }

    /// A valid input whose lists hold the rows of all the records of `inputs`, as far as they fit.
    pub fn join(&self, inputs: &[Vec<u8>], seed: u64, cap: Scale) -> Option<Input> {
        let cells = Vec::from_iter(inputs.iter().filter_map(|it| self.cells(it).ok()).flatten());
        mutate::joined(&self.model, &cells, seed, cap)
    }

    /// The first record of `input` with `rows` more rows, or doubled, as `style` decides.
    pub fn extend(&self, input: &[u8], style: u64, rows: usize, cap: Scale) -> Option<Input> {
        mutate::extend(&self.model, &self.cells(input).ok()?, style, rows, cap)
    }

    /// Fails if a variable lacks a bound, or if no input can be found that meets the constraints.
    pub fn generator(&self) -> Result<Generator<'_>> {
        self.generator_until(|| false)
    }

    /// A generator that gives up a long input once `should_stop` is true, as after Ctrl-C.
    pub fn generator_until(&self, should_stop: fn() -> bool) -> Result<Generator<'_>> {
        Generator::new(&self.model, should_stop)
    }

    /// Shrinks a failing input: fewest records, then fewest tokens, then values nearest zero.
    ///
    /// `still_fails` sees only valid inputs, each smaller than the last that it accepted, and none
    /// twice. `None` from it ends the work, and keeps the best input so far. Fails only if
    /// `input` is invalid.
    pub fn shrink(
        &self,
        input: &[u8],
        mut still_fails: impl FnMut(&[u8]) -> Option<bool>,
    ) -> Result<Shrunk> {
        let mut shrinker =
            shrink::Shrinker::new(&self.model, input, self.cells(input)?, &mut still_fails);
        let (Ok(()) | Err(shrink::Halt)) = shrink::run(&mut shrinker);
        Ok(shrinker.outcome)
    }
}
