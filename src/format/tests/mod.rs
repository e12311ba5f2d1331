//! Tests of the module through its public surface.

mod conformance;
mod editing;
mod generating;
mod language;
mod parsing;
mod planted;
mod planted_shapes;
mod reading;
mod shapes;

use std::path::Path;

use super::Format;
use crate::error::{Place, Result};
use crate::format::{InputTable, Phrase};

/// A format as its `repeat`, its `lines` and its `constraints`.
pub type Spec<'a> = (&'a str, &'a [&'a str], &'a [&'a str]);

/// `repeat` is on line 2 of the spec, the lines from 10 on, and the constraints from 20 on.
fn table((repeat, lines, constraints): Spec) -> InputTable {
    let place = |line| Place { path: "spec.toml".into(), line, column: 1 };
    let phrase = |(line, text): (usize, &&str)| Phrase { text: (*text).into(), place: place(line) };
    InputTable {
        doubts: Vec::new(),
        place: place(1),
        repeat: Some(phrase((2, &repeat))),
        lines: (10..).zip(lines).map(phrase).collect(),
        constraints: (20..).zip(constraints).map(phrase).collect(),
    }
}

fn parse(spec: Spec) -> Result<Format> {
    Format::new(&table(spec))
}

pub fn format(spec: Spec) -> Format {
    parse(spec).unwrap_or_else(|error| panic!("{spec:?}: {error}"))
}

fn validate(format: &Format, input: impl AsRef<[u8]>) -> Result<usize> {
    format.validate(Path::new("case.in"), input.as_ref())
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
