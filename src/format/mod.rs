//! A problem's input format, declared once in the spec's `[input]` table.
//!
//! A [`Format`] validates inputs, splits them into records, generates them and shrinks them. All
//! of these walk the same layout and ask the same rules, so what is generated or shrunk is valid.
//! Nothing here prints or starts a process. `docs/input-format.md` describes the language.

mod bounds;
mod choice;
mod components;
mod expr;
mod generate;
mod model;
mod read;
mod scan;
mod shrink;
mod state;
mod syntax;
#[cfg(test)]
mod tests;
mod tokens;
mod walk;
mod write;

use std::io::{self, BufRead, Read, Seek, Write};
use std::path::Path;

use crate::error::Result;
use crate::workspace::input_table::InputTable;
pub use generate::{Generator, Input, Scale};
use model::{Model, Repeat};
use read::Reader;
pub use read::Span;
use scan::Rigor;
pub use shrink::Shrunk;

#[derive(Debug, Clone)]
pub struct Format {
    model: Model,
}

impl Format {
    /// Gives the table its meaning. An error points at the mistake in the spec.
    pub fn new(table: &InputTable) -> Result<Self> {
        let mut model = syntax::parse(table)?;
        bounds::analyse(&mut model)?;
        Ok(Self { model })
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
    pub fn validate(&self, path: &Path, input: impl BufRead) -> Result<usize> {
        self.count_records(path, input, Rigor::Constraints)
    }

    /// Whether each line holds the values that it should, be they within the constraints or not.
    pub fn is_layout_of(&self, input: impl BufRead) -> bool {
        (self.count_records(Path::new("input"), input, Rigor::Layout)).is_ok()
    }

    fn count_records(&self, path: &Path, input: impl BufRead, rigor: Rigor) -> Result<usize> {
        let mut reader = Reader::new(&self.model, path, input, rigor);
        let mut records = 0;
        while reader.next_record(&mut ())?.is_some() {
            records += 1;
        }
        Ok(records)
    }

    /// Finds an input's records, keeping nothing but lengths in memory. Constraints, line breaks
    /// and a missing sentinel do not matter. An error means that a length is unusable or the input
    /// is cut short, and nothing follows it.
    pub fn split<'a>(
        &'a self,
        path: &'a Path,
        input: impl BufRead + 'a,
    ) -> impl Iterator<Item = Result<Span>> + 'a {
        let mut reader = Reader::new(&self.model, path, input, Rigor::Records);
        std::iter::from_fn(move || reader.next_record(&mut ()).transpose())
    }

    /// Writes an input that holds just these records of `input`, byte for byte, with the right
    /// counter or sentinel.
    pub fn write_records(
        &self,
        input: impl Read + Seek,
        spans: &[Span],
        output: impl Write,
    ) -> io::Result<()> {
        write::copy_records(&self.model, input, spans, output)
    }

    /// Fails if a variable lacks a bound, or if no input can be found that meets the constraints.
    pub fn generator(&self) -> Result<Generator<'_>> {
        Generator::new(&self.model)
    }

    /// Shrinks a failing input: fewest records, then fewest tokens, then values nearest zero.
    ///
    /// `still_fails` sees only valid inputs, each smaller than the last that it accepted, and none
    /// twice. An error from it ends the work and keeps the best input so far. Where one value
    /// grows so that others can go, it stays within `cap`. Fails only if `input` is invalid.
    pub fn shrink(
        &self,
        input: &[u8],
        cap: Scale,
        mut still_fails: impl FnMut(&[u8]) -> Result<bool>,
    ) -> Result<Shrunk> {
        shrink::shrink(&self.model, input, cap, &mut still_fails)
    }
}
