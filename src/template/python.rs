//! Reading code in Python.

use super::code::{self, Code, Fragments, Interaction, Setting, Writer, filled, joined, string};
use super::steps::{Count, Local, Plan, ReadStep, Repetition, ValueType};
use crate::format::syntax::Operator;

const SOLUTION: &str = include_str!("text/solution.py.txt");
/// Each definition of a reader stands after a line `#: name`, and is taken if the code names it.
const TOKEN_READER: &str = include_str!("text/tokens.py.txt");
const LINE_READER: &str = include_str!("text/lines.py.txt");
const INTERACTIVE: &str = include_str!("text/interactive.py.txt");

pub const WRITER: Writer = Writer {
    solution,
    interactive: |interaction, _| {
        let tests = match interaction {
            Interaction::OneTest => "solve()",
            Interaction::CountedTests => "for _ in range(int(input())):\n    solve()",
        };
        filled(INTERACTIVE, &[("tests", tests)])
    },
    fragments: |plan, setting| fragments(plan, setting.input.map(string)),
};

fn solution(plan: &Plan, setting: Setting) -> String {
    let test = code(&plan.answered_test());
    let mut tests = code(&plan.around(vec![ReadStep::Solve]));
    let reader = reader(
        plan.sees_lines(),
        &format!("{test}{tests}"),
        setting.input.map(string),
        setting.output,
    );
    if let Some(file) = setting.output {
        let open = format!("with open({}, \"w\") as sys.stdout:", string(file));
        tests = Code::of(|code| {
            code.line(open);
            code.indented(|code| tests.lines().for_each(|line| code.line(line)));
        });
    }
    filled(SOLUTION, &[("reader", &reader), ("test", &test), ("tests", &tests)])
}

/// `source` is an expression for the file to read, if that is not stdin.
pub fn fragments(plan: &Plan, source: Option<String>) -> Fragments {
    let input = code(&plan.around(plan.test.clone()));
    let reader = reader(plan.sees_lines(), &input, source, None);
    Fragments { input, reader }
}

pub fn code(all: &[ReadStep]) -> String {
    Code::of(|code| steps(code, all))
}

/// The definitions that `code` needs.
pub fn reader(
    sees_lines: bool,
    code: &str,
    source: Option<String>,
    output: Option<&str>,
) -> String {
    let all = if sees_lines { LINE_READER } else { TOKEN_READER };
    let mut parts = all.split("\n#: ");
    let opening = parts.next().unwrap_or("");
    let parts = parts.filter_map(|part| part.split_once('\n'));
    let used = parts.filter(|(name, _)| code.contains(&format!("{name}(")));
    let definitions: String = used.map(|(_, text)| format!("\n\n{}\n", text.trim_end())).collect();
    let text = source.map_or("sys.stdin.read()".into(), |path| format!("open({path}).read()"));
    let needs_sys = text.contains("sys.") || output.is_some();
    let values = [
        ("sys", if needs_sys { "import sys" } else { "" }),
        (
            "islice",
            if definitions.contains("islice") { "from itertools import islice" } else { "" },
        ),
        ("text", &text),
    ];
    filled(opening, &values).trim_end().to_owned() + "\n" + &definitions
}

fn steps(code: &mut Code, steps: &[ReadStep]) {
    fn whole_number(step: &ReadStep) -> Option<String> {
        match step {
            ReadStep::Read(local, lengths) if lengths.is_empty() && is_int(local.kind) => {
                Some(local.name.clone())
            }
            _ => None,
        }
    }
    for run in steps.chunk_by(|a, b| whole_number(a).and(whole_number(b)).is_some()) {
        match run {
            [only] => step(code, only),
            _ => {
                let names = joined(run.iter().filter_map(whole_number), ", ");
                code.line(format!("{names} = ints({})", run.len()));
            }
        }
    }
}

fn block(code: &mut Code, head: String, body: &[ReadStep]) {
    code.line(head + ":");
    code.indented(|code| match body {
        [] => code.line("pass"),
        _ => steps(code, body),
    });
}

fn step(code: &mut Code, step: &ReadStep) {
    match step {
        ReadStep::Read(Local { name, kind }, lengths) => {
            code.line(format!("{name} = {}", array(*kind, lengths)));
        }
        ReadStep::ReadUnlessEmpty(Local { name, .. }, length) => {
            code.line(format!("{name} = word() if {} else \"\"", number(length)));
        }
        ReadStep::Rows { name, columns, count } => {
            let row = match columns.iter().all(|it| is_int(it.kind)) {
                true => format!("tuple(ints({}))", columns.len()),
                false => {
                    format!("({})", joined(columns.iter().map(|it| array(it.kind, &[])), ", "))
                }
            };
            let names = joined(columns.iter().map(|it| it.name.clone()), ", ");
            code.line(format!("{name} = [{row} for _ in range({})]  # ({names})", number(count)));
        }
        ReadStep::NewList { list, .. } => code.line(format!("{} = []", list.name)),
        ReadStep::Push { list, value } => code.line(format!("{list}.append({value})")),
        ReadStep::NewTotal(total) => code.line(format!("{} = 0", total.name)),
        ReadStep::Add(total, term) => code.line(format!("{total} += {}", number(term))),
        ReadStep::AddIf(total, sign, sides) => {
            code.line(format!("{total} += {}", code::comparison(*sign, sides, number)))
        }
        ReadStep::Loop(repetition, body) => {
            let head = match repetition {
                Repetition::Times(counter, is_used, count) => {
                    format!(
                        "for {} in range({})",
                        if *is_used { counter } else { "_" },
                        number(count)
                    )
                }
                Repetition::UntilEof => "while not at_end()".into(),
                Repetition::Until(words) => {
                    format!("while not skip({})", joined(words.iter().map(|it| string(it)), ", "))
                }
                Repetition::WhileOnLine => "while has_word()".into(),
            };
            block(code, head, body);
        }
        ReadStep::Choose { name, arms } => {
            code.line(format!("{name} = word()"));
            for (index, (word, body)) in arms.iter().enumerate() {
                let keyword = if index == 0 { "if" } else { "elif" };
                block(code, format!("{keyword} {name} == {}", string(word)), body);
            }
        }
        ReadStep::SkipWord => code.line("word()"),
        ReadStep::EndLine => code.line("line()"),
        ReadStep::Solve => code.line("solve()"),
        ReadStep::Answer(value) => {
            code.line("");
            code.line(format!("print({})", value.as_ref().map_or("0", |it| &it.name)));
        }
    }
}

fn is_int(kind: ValueType) -> bool {
    matches!(
        kind,
        ValueType::Index | ValueType::Int | ValueType::Long | ValueType::Unsigned | ValueType::Big
    )
}

fn array(kind: ValueType, lengths: &[Count]) -> String {
    match (lengths, kind) {
        ([], ValueType::Real) => "float(word())".into(),
        ([], ValueType::Line) => "line()".into(),
        ([], ValueType::Rest) => "line().lstrip()".into(),
        ([], _) if is_int(kind) => "int(word())".into(),
        ([], _) => "word()".into(),
        ([only], _) if is_int(kind) => format!("ints({})", number(only)),
        ([first, rest @ ..], _) => {
            format!("[{} for _ in range({})]", array(kind, rest), number(first))
        }
    }
}

fn number(count: &Count) -> String {
    match count {
        Count::Number(value) => value.to_string(),
        Count::Letter(byte) => string(&char::from(*byte).to_string()),
        Count::Value(local, subscripts) => {
            local.name.clone()
                + &joined(subscripts.iter().map(|it| format!("[{}]", number(it))), "")
        }
        Count::Length(list, _) => format!("len({})", number(list)),
        Count::Binary(Operator::Div, a, b) => {
            code::operands(Operator::Div, [a, b], number).join(" // ")
        }
        Count::Binary(operator, a, b) => code::binary(*operator, [a, b], number),
        Count::Distance(a, b) => format!("abs({})", code::binary(Operator::Sub, [a, b], number)),
        Count::Extreme(function, a, b) => format!("{function}({}, {})", number(a), number(b)),
    }
}
