//! The code of a checker or an interactor: one function reads a test, and judges or plays it.

use super::code::{Code, joined, string};
use super::kinds::Trust;
use super::rust::Rust;
use super::steps::{Local, Plan, ReadStep, ValueType};
use super::{plan, python};
use crate::format::Format;
use crate::workspace::Problem;

/// The values of a template's placeholders.
pub type Parts = Vec<(&'static str, String)>;

/// How a checker reads a test's output where no table describes it, in Rust and in Python.
const ONE_LINE: [&str; 2] = [
    "// This takes one line. Read here all that one test prints, as in `input.vec::<i64>(n)`.\n\
     input.0 = input.0.trim_start();\n\
     let words: Vec<&str> = input.line().split_whitespace().collect();",
    "# This takes one line. Read here all that one test prints, as in `ints(n)`.\n\
     words = [] if at_end() else [word(), *line().split()]",
];
const ALL_WORDS: [&str; 2] = [
    "// This takes the whole output. You can read its values instead, as in `input.vec::<i64>(n)`.\n\
     let words: Vec<&str> = std::mem::take(&mut input.0).split_whitespace().collect();",
    "# This takes the whole output. You can read its values instead, as in `ints(n)`.\n\
     words = []\nwhile not at_end():\n    words.append(word())",
];

/// A checker or an interactor is written in Rust, or else in Python.
#[derive(Clone, Copy)]
pub struct JuryWriter {
    pub is_rust: bool,
}

impl JuryWriter {
    pub fn pick<T>(self, [rust, python]: [T; 2]) -> T {
        if self.is_rust { rust } else { python }
    }

    fn code(self, steps: &[ReadStep]) -> String {
        if self.is_rust { Rust::PLAIN.code(steps) } else { python::code(steps) }
    }

    /// Adds the definitions that `parts` need. The input's file is the first argument.
    fn with_reader(self, mut parts: Parts, sees_lines: bool) -> Parts {
        let code: String = parts.iter().map(|it| &*it.1).collect();
        let python = python::reader(sees_lines, &code, Some("sys.argv[1]".into()), None);
        parts.push(("reader", self.pick([super::rust::READER.into(), python])));
        parts
    }

    /// `plan` reads the input. Without one, the checker uses neither of the spec's tables.
    pub fn checker(self, problem: &Problem, plan: Option<Plan>) -> Parts {
        let described = plan.as_ref().and_then(|_| with_output(problem));
        let (plan, own, values, alternatives) = match described {
            Some((plan, output)) => {
                (plan, self.code(&output), values(&output), self.alternatives(problem))
            }
            None => {
                let plan = plan.unwrap_or_else(Plan::nothing);
                let own = self.pick(if plan.tests.is_some() { ONE_LINE } else { ALL_WORDS });
                (plan, own.into(), "words".into(), String::new())
            }
        };
        let parts = vec![
            ("test", self.code(&plan.test)),
            ("tests", self.code(&plan.around(vec![ReadStep::Solve]))),
            ("alternatives", alternatives),
            ("own", own),
            ("values", values),
        ];
        self.with_reader(parts, true)
    }

    /// Code that returns early for a line such as `NO`.
    fn alternatives(self, problem: &Problem) -> String {
        Code::of(|code| {
            for line in problem.output.iter().flat_map(|table| &table.alternatives) {
                let words = Vec::from_iter(line.text.split_whitespace());
                let line = string(&words.join(" "));
                if self.is_rust {
                    let head = format!("if skip_whole(input, {line})");
                    code.braces(head, |code| code.line(format!("return Err({line});")));
                } else {
                    let words = joined(words.iter().map(|it| string(it)), ", ");
                    code.line(format!("if skip_whole({words}):"));
                    code.indented(|code| code.line(format!("return {line}")));
                }
            }
        })
    }

    /// The interactor sends the number of tests, and starts each test with its first value.
    pub fn interactor(self, plan: Option<Plan>) -> Parts {
        let secret = Local { name: "secret".into(), kind: ValueType::Word };
        let one_word =
            || Plan { test: vec![ReadStep::Read(secret, Vec::new())], ..Plan::nothing() };
        let plan = plan.unwrap_or_else(one_word);
        let mut tests = self.code(&plan.opening);
        tests.extend(first_value(&plan.opening).map(|count| {
            self.pick([format!("writeln!(out, \"{{{count}}}\")?;\n"), format!("say({count})\n")])
        }));
        let each = Plan { opening: Vec::new(), ..plan.clone() };
        tests += &self.code(&each.around(vec![ReadStep::Solve]));
        let first = first_value(&plan.test).unwrap_or("0").to_owned();
        let parts = vec![("test", self.code(&plan.test)), ("tests", tests), ("first", first)];
        self.with_reader(parts, plan.sees_lines())
    }
}

/// The plan of the input, and the steps that read one test's output. `None` unless both tables can
/// be read word by word, and the steps keep all the values that they read.
fn with_output(problem: &Problem) -> Option<(Plan, Vec<ReadStep>)> {
    let (input, table) = (problem.input.as_ref()?, problem.output.as_ref()?);
    let format = Format::new(&table.after(Some(input))).ok()?;
    plan::with_output(&format, Trust::Doubted, input.lines.len())
        .filter(|(_, output)| !output.iter().any(drops_values))
}

fn drops_values(step: &ReadStep) -> bool {
    let is_push = |it: &ReadStep| matches!(it, ReadStep::Push { .. });
    match step {
        ReadStep::Choose { .. } => true,
        ReadStep::Loop(_, body) => !body.iter().any(is_push) || body.iter().any(drops_values),
        _ => false,
    }
}

/// The variables that `steps` read, as one value.
fn values(steps: &[ReadStep]) -> String {
    let names = Vec::from_iter(steps.iter().filter_map(|step| match step {
        ReadStep::Read(it, _) | ReadStep::ReadUnlessEmpty(it, _) => Some(&*it.name),
        ReadStep::NewList { list, .. } => Some(&list.name),
        ReadStep::Rows { name, .. } => Some(name),
        _ => None,
    }));
    if let [only] = names[..] { only.into() } else { format!("({})", names.join(", ")) }
}

/// The first variable that can be printed as it is.
fn first_value(steps: &[ReadStep]) -> Option<&str> {
    steps.iter().find_map(|step| match step {
        ReadStep::Read(it, lengths) if lengths.is_empty() && it.kind != ValueType::Letters => {
            Some(&*it.name)
        }
        _ => None,
    })
}
