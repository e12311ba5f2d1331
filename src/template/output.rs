//! A checker's code that reads each record's output, by the spec's `[output]` table.

use super::code::{Code, joined, string};
use super::kinds::Trust;
use super::rust::Rust;
use super::steps::{Plan, ReadStep};
use super::{plan, python};
use crate::format::Format;
use crate::workspace::Problem;

const PYTHON: &str = include_str!("text/output_checker.py.txt");
const RUST: &str = include_str!("text/output_checker.rs.txt");

/// A template, and the values of the placeholders that only it has.
pub type Filling = (&'static str, Vec<(&'static str, String)>);

pub struct OutputReading<'a> {
    input: Plan,
    output: Vec<ReadStep>,
    alternatives: Vec<Vec<&'a str>>,
}

impl<'a> OutputReading<'a> {
    /// `None` unless both tables can be read word by word.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let (input, table) = (problem.input.as_ref()?, problem.output.as_ref()?);
        let format = Format::new(&table.after(Some(input))).ok()?;
        let (input, output) = plan::with_output(&format, Trust::Doubted, input.lines.len())?;
        let words = table.alternatives.iter().map(|it| it.text.split_whitespace().collect());
        Some(Self { input, output, alternatives: words.collect() })
    }

    /// The output's variables, as one value.
    fn values(&self) -> String {
        let names = Vec::from_iter(self.output.iter().filter_map(|step| match step {
            ReadStep::Read(it, _) | ReadStep::ReadUnlessEmpty(it, _) => Some(&*it.name),
            ReadStep::NewList { list, .. } => Some(&list.name),
            ReadStep::Rows { name, .. } => Some(name),
            _ => None,
        }));
        if let [only] = names[..] { only.into() } else { format!("({})", names.join(", ")) }
    }

    fn parts(&self, write: impl Fn(&[ReadStep]) -> String) -> Vec<(&'static str, String)> {
        vec![
            ("test", write(&self.input.test)),
            ("tests", write(&self.input.around(vec![ReadStep::Solve]))),
            ("own", write(&self.output)),
            ("values", self.values()),
        ]
    }

    pub fn in_python(&self, source: String) -> Filling {
        let mut parts = self.parts(python::code);
        let alternatives = Code::of(|code| {
            for words in &self.alternatives {
                code.line(format!("if skip({}):", joined(words.iter().map(|it| string(it)), ", ")));
                code.indented(|code| code.line(format!("return {}", string(&words.join(" ")))));
            }
        });
        parts.push(("alternatives", alternatives));
        let all: String = parts.iter().map(|it| &*it.1).collect();
        parts.push(("reader", python::reader(&self.input, &all, Some(source), None)));
        (PYTHON, parts)
    }

    pub fn in_rust(&self) -> Filling {
        let mut parts = self.parts(|steps| Rust::PLAIN.code(steps));
        let alternatives = Code::of(|code| {
            for line in self.alternatives.iter().map(|words| string(&words.join(" "))) {
                let head = format!("if input.skip({line})");
                code.braces(head, |code| code.line(format!("return Err({line});")));
            }
        });
        parts.push(("alternatives", alternatives));
        (RUST, parts)
    }
}
