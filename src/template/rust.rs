//! Reading code in Rust.

use super::code::{self, Code, Fragments, Interaction, Setting, Writer, filled, joined, string};
use super::steps::{Count, Local, Plan, ReadStep, Repetition, ValueType};
use crate::format::syntax::Operator;

const SOLUTION: &str = include_str!("text/solution.rs.txt");
pub const READER: &str = include_str!("text/reader.rs.txt");
const WITH_PROCONIO: &str = include_str!("text/proconio.rs.txt");
const INTERACTIVE: &str = include_str!("text/interactive.rs.txt");

pub const WRITER: Writer = Writer {
    solution: |plan, setting| Rust::new(plan, setting).solution(plan, setting),
    interactive: |interaction, _| {
        let tests = match interaction {
            Interaction::OneTest => "solve(judge);",
            Interaction::CountedTests => {
                "for _ in 0..judge.read::<usize>() {\n    solve(judge);\n}"
            }
        };
        filled(INTERACTIVE, &[("tests", tests)])
    },
    fragments: |plan, setting| Rust::new(plan, setting).fragments(plan, setting.input.map(string)),
};

#[derive(Clone, Copy)]
pub struct Rust {
    /// Whether to read with `proconio::input!`.
    uses_proconio: bool,
}

impl Rust {
    pub const PLAIN: Self = Self { uses_proconio: false };

    /// `proconio` reads only tokens whose number is known.
    fn new(plan: &Plan, setting: Setting) -> Self {
        let is_open = |step: &ReadStep| {
            matches!(
                step,
                ReadStep::Loop(Repetition::UntilEof | Repetition::Until(_), _)
                    | ReadStep::ReadUnlessEmpty(..)
            )
        };
        let has_files = setting.input.or(setting.output).is_some();
        Self {
            uses_proconio: setting.profile.name.as_deref() == Some("atcoder")
                && !has_files
                && !plan.sees_lines()
                && !plan.has(is_open),
        }
    }

    fn solution(self, plan: &Plan, setting: Setting) -> String {
        let test = self.code(&plan.answered_test());
        let tests = self.code(&plan.around(vec![ReadStep::Solve]));
        if self.uses_proconio {
            let marker = if plan.reads(&[ValueType::Letters]) { ", marker::Bytes" } else { "" };
            let main = Code::of(|code| {
                code.line("");
                code.braces("fn main()", |code| tests.lines().for_each(|line| code.line(line)));
            });
            let (function, main) =
                if plan.tests.is_some() { ("solve", &*main) } else { ("main", "") };
            let values =
                [("marker", marker), ("function", function), ("test", &test), ("main", main)];
            return filled(WITH_PROCONIO, &values);
        }
        let sink = match setting.output {
            Some(file) => format!("std::fs::File::create({})?", string(file)),
            None => "std::io::stdout().lock()".into(),
        };
        let source = match setting.input {
            Some(file) => format!("std::fs::File::open({})?", string(file)),
            None => "std::io::stdin().lock()".into(),
        };
        let values = [
            ("test", &*test),
            ("tests", &tests),
            ("source", &source),
            ("sink", &sink),
            ("reader", READER),
        ];
        filled(SOLUTION, &values)
    }

    /// `source` is an expression for the file to read, if that is not stdin.
    pub fn fragments(self, plan: &Plan, source: Option<String>) -> Fragments {
        let steps = self.code(&plan.around(plan.test.clone()));
        if self.uses_proconio {
            let input = steps.replace("input! {", "proconio::input! {");
            let input = input.replace("Bytes", "proconio::marker::Bytes");
            let reader = String::new();
            return Fragments { input, reader };
        }
        let text = match source {
            Some(path) => format!("std::fs::read_to_string({path})"),
            None => "std::io::read_to_string(std::io::stdin())".into(),
        };
        Fragments {
            input: format!("let text = {text}.unwrap();\nlet input = &mut Input(&text);\n{steps}"),
            reader: READER.to_owned(),
        }
    }

    pub fn code(self, steps: &[ReadStep]) -> String {
        Code::of(|code| self.steps(code, steps))
    }

    fn steps(self, code: &mut Code, steps: &[ReadStep]) {
        let is_read = |step: &ReadStep| {
            self.uses_proconio && matches!(step, ReadStep::Read(..) | ReadStep::Rows { .. })
        };
        for run in steps.chunk_by(|a, b| is_read(a) && is_read(b)) {
            match run {
                [only] if is_read(only) => code.line(format!("input! {{ {} }}", declaration(only))),
                [only] => self.step(code, only),
                _ => code.braces("input!", |code| {
                    run.iter().for_each(|step| code.line(declaration(step) + ","));
                }),
            }
        }
    }

    fn step(self, code: &mut Code, step: &ReadStep) {
        match step {
            ReadStep::Read(Local { name, kind }, lengths) => {
                let nested =
                    lengths.iter().fold(type_of(*kind).to_owned(), |it, _| format!("Vec<{it}>"));
                let annotation = match (is_parsed(*kind), lengths.len()) {
                    (false, 0) => String::new(),
                    _ => format!(": {nested}"),
                };
                code.line(format!("let {name}{annotation} = {};", array(*kind, lengths)));
            }
            ReadStep::ReadUnlessEmpty(Local { name, kind }, count) => {
                let (count, letters) = (length(count), array(*kind, &[]));
                code.line(format!("let {name} = if {count} == 0 {{ &[] }} else {{ {letters} }};"));
            }
            ReadStep::Rows { name, columns, count } => {
                let types = joined(columns.iter().map(|it| type_of(it.kind).into()), ", ");
                let row = joined(columns.iter().map(|it| array(it.kind, &[])), ", ");
                code.line(format!(
                    "// ({})",
                    joined(columns.iter().map(|it| it.name.clone()), ", ")
                ));
                let head = format!("let {name}: Vec<({types})> = (0..{})", length(count));
                let rest = [format!(".map(|_| ({row}))"), ".collect();".into()];
                if head.len() + rest.concat().len() < 92 {
                    return code.line(head + &rest.concat());
                }
                code.line(head);
                code.indented(|code| rest.iter().for_each(|line| code.line(line)));
            }
            ReadStep::NewList { list, .. } => {
                code.line(format!("let mut {} = Vec::new();", list.name))
            }
            ReadStep::Push { list, value } => code.line(format!("{list}.push({value});")),
            ReadStep::NewTotal(total) => code.line(format!("let mut {} = 0;", total.name)),
            ReadStep::AddIf(total, sign, sides) => {
                let is_signed = !sides.iter().all(Count::is_index);
                let test = code::comparison(*sign, sides, |side| number(side, is_signed));
                code.line(format!("{total} += usize::from({test});"));
            }
            ReadStep::Add(total, term) => code.line(format!("{total} += {};", length(term))),
            ReadStep::Loop(repetition, body) => {
                let head = match repetition {
                    Repetition::Times(counter, true, count) => {
                        format!("for {counter} in 0..{}", length(count))
                    }
                    Repetition::Times(_, false, count) => format!("for _ in 0..{}", length(count)),
                    Repetition::UntilEof => "while !input.is_empty()".into(),
                    Repetition::Until(words) => {
                        format!("while !input.skip({})", string(&words.join(" ")))
                    }
                    Repetition::WhileOnLine => "while input.has_word_on_line()".into(),
                };
                code.braces(head, |code| self.steps(code, body));
            }
            ReadStep::Choose { name, arms } => {
                let head = if self.uses_proconio {
                    code.line(format!("input! {{ {name}: String }}"));
                    format!("match {name}.as_str()")
                } else {
                    "match input.word()".into()
                };
                code.braces(head, |code| {
                    for (word, steps) in arms {
                        match &steps[..] {
                            [] => code.line(format!("{} => {{}}", string(word))),
                            _ => code.braces(format!("{} =>", string(word)), |code| {
                                self.steps(code, steps)
                            }),
                        }
                    }
                    code.line("_ => unreachable!(),");
                });
            }
            ReadStep::SkipWord if self.uses_proconio => code.line("input! { _: String }"),
            ReadStep::SkipWord => code.line("input.word();"),
            ReadStep::EndLine => code.line("input.line();"),
            ReadStep::Solve if self.uses_proconio => code.line("solve();"),
            ReadStep::Solve => code.line("solve(input, &mut out)?;"),
            ReadStep::Answer(value) => {
                let text = value.as_ref().map_or("0".into(), |it| format!("{{{}}}", it.name));
                code.line("");
                code.line(match self.uses_proconio {
                    true => format!("println!(\"{text}\");"),
                    false => format!("writeln!(out, \"{text}\")"),
                });
            }
        }
    }
}

/// A line of `proconio::input!`.
fn declaration(step: &ReadStep) -> String {
    let scalar = |kind| match kind {
        ValueType::Letters => "Bytes".to_owned(),
        ValueType::Word | ValueType::Big => "String".to_owned(),
        kind => type_of(kind).to_owned(),
    };
    match step {
        ReadStep::Read(local, lengths) => {
            let wrap = |inner, count| format!("[{inner}; {}]", length(count));
            format!("{}: {}", local.name, lengths.iter().rfold(scalar(local.kind), wrap))
        }
        ReadStep::Rows { name, columns, count } => {
            let row = joined(columns.iter().map(|it| scalar(it.kind)), ", ");
            format!("{name}: [({row}); {}]", length(count))
        }
        _ => String::new(),
    }
}

fn type_of(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Index => "usize",
        ValueType::Int | ValueType::Long => "i64",
        ValueType::Unsigned => "u64",
        ValueType::Real => "f64",
        ValueType::Letter => "char",
        ValueType::Letters => "&[u8]",
        ValueType::Big | ValueType::Word | ValueType::Rest | ValueType::Line => "&str",
    }
}

fn is_parsed(kind: ValueType) -> bool {
    !type_of(kind).starts_with('&')
}

fn array(kind: ValueType, lengths: &[Count]) -> String {
    match (lengths, kind) {
        ([], ValueType::Letters) => "input.word().as_bytes()".into(),
        ([], ValueType::Big | ValueType::Word) => "input.word()".into(),
        ([], ValueType::Rest) => "input.line().trim_start()".into(),
        ([], ValueType::Line) => "input.line()".into(),
        ([], _) => "input.read()".into(),
        ([only], _) if is_parsed(kind) => format!("input.vec({})", length(only)),
        ([first, rest @ ..], _) => {
            format!("(0..{}).map(|_| {}).collect()", length(first), array(kind, rest))
        }
    }
}

/// As a `usize`.
fn length(count: &Count) -> String {
    match count.is_index() {
        true => number(count, false),
        false => format!("({}) as usize", number(count, true)),
    }
}

/// `is_signed` works it out in `i64`.
fn number(count: &Count, is_signed: bool) -> String {
    let show = |count: &Count| number(count, is_signed);
    let cast = |text: String, is_index| {
        if is_signed && is_index { format!("({text} as i64)") } else { text }
    };
    let receiver = |count: &Count| match count {
        Count::Number(value) => format!("{value}{}", if is_signed { "i64" } else { "usize" }),
        Count::Binary(..) => format!("({})", show(count)),
        _ => show(count),
    };
    match count {
        Count::Number(value) => value.to_string(),
        Count::Letter(byte) => format!("b{}", code::letter(*byte)),
        Count::Value(local, subscripts) => {
            let subscripts = subscripts.iter().map(|it| format!("[{}]", length(it)));
            cast(local.name.clone() + &joined(subscripts, ""), local.kind == ValueType::Index)
        }
        Count::Length(list, _) => cast(format!("{}.len()", number(list, false)), true),
        Count::Binary(Operator::Pow, a, b) => format!("{}.pow(({}) as u32)", receiver(a), show(b)),
        Count::Binary(operator, a, b) => code::binary(*operator, [a, b], show),
        Count::Distance(a, b) if is_signed => {
            format!("({} - {}).abs()", receiver(a), receiver(b))
        }
        Count::Distance(a, b) => format!("{}.abs_diff({})", receiver(a), show(b)),
        Count::Extreme(function, a, b) => format!("{}.{function}({})", receiver(a), show(b)),
    }
}
