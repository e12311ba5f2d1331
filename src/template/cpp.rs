//! Reading code in C++.

use super::code::{self, Code, Fragments, Interaction, Setting, Writer, filled, joined, string};
use super::steps::{Count, Local, Plan, ReadStep, Repetition, ValueType, any_step};
use crate::format::syntax::Operator;

const SOLUTION: &str = include_str!("text/solution.cpp.txt");
const READER: &str = include_str!("text/reader.cpp.txt");
const INTERACTIVE: &str = include_str!("text/interactive.cpp.txt");
/// For a compiler without `bits/stdc++.h`.
const HEADERS: &str =
    "algorithm cmath cstdio cstdlib cstring iostream limits map queue set sstream string vector";

pub const WRITER: Writer = Writer {
    solution: |plan, setting| Cpp::new(setting).solution(plan, setting),
    interactive: |interaction, setting| {
        let tests = match interaction {
            Interaction::OneTest => "solve();",
            Interaction::CountedTests => "int t;\ncin >> t;\nwhile (t--) solve();",
        };
        filled(INTERACTIVE, &[("headers", &Cpp::new(setting).headers()), ("tests", tests)])
    },
    fragments: |plan, setting| Fragments {
        input: Cpp::new(setting).input(plan, &plan.around(plan.test.clone()), setting),
        reader: reader(plan),
    },
};

#[derive(Clone, Copy)]
struct Cpp {
    /// Whether the judge's compiler may know only C++98.
    is_old: bool,
}

impl Cpp {
    /// The judges that offer no Rust are also those with the oldest compilers.
    fn new(setting: Setting) -> Self {
        Self { is_old: !setting.profile.offers_rust }
    }

    fn solution(self, plan: &Plan, setting: Setting) -> String {
        // A test that starts with its own stop condition is read in `main`, as the loop's head.
        let has_function = matches!(plan.tests, Some(Repetition::Times(..)));
        let function = Code::of(|code| {
            if has_function {
                code.braces("void solve()", |code| self.steps(code, &plan.answered_test()));
                code.line("");
            }
        });
        let body = if has_function { vec![ReadStep::Solve] } else { plan.answered_test() };
        let reader = reader(plan);
        let values = [
            ("headers", &*self.headers()),
            ("reader", &if reader.is_empty() { reader } else { reader + "\n" }),
            ("function", &function),
            ("main", &self.input(plan, &plan.around(body), setting)),
        ];
        filled(SOLUTION, &values)
    }

    fn headers(self) -> String {
        let headers = if self.is_old { HEADERS } else { "bits/stdc++.h" };
        joined(headers.split(' ').map(|it| format!("#include <{it}>")), "\n")
    }

    fn input(self, plan: &Plan, steps: &[ReadStep], setting: Setting) -> String {
        Code::of(|code| {
            for (file, rest) in [(setting.input, "\"r\", stdin"), (setting.output, "\"w\", stdout")]
            {
                if let Some(file) = file {
                    code.line(format!("if (!freopen({}, {rest})) return 1;", string(file)));
                }
            }
            if looks_ahead(plan) {
                code.line("Input::load();");
            }
            self.steps(code, steps);
        })
    }

    fn steps(self, code: &mut Code, steps: &[ReadStep]) {
        for run in steps.chunk_by(|a, b| token(a).is_some() && token(b).is_some()) {
            let locals: Vec<_> = run.iter().filter_map(token).collect();
            if locals.is_empty() {
                self.step(code, &run[0]);
            } else {
                declare(code, &locals);
                code.line(extraction(locals.iter().map(|it| it.name.clone())) + ";");
            }
        }
    }

    fn vector(self, kind: ValueType, depth: usize) -> String {
        (0..depth).fold(type_of(kind).to_owned(), |inner, _| {
            let gap = if self.is_old && inner.ends_with('>') { " " } else { "" };
            format!("vector<{inner}{gap}>")
        })
    }

    fn step(self, code: &mut Code, step: &ReadStep) {
        match step {
            ReadStep::Read(local, lengths) => self.array(code, local, lengths),
            ReadStep::ReadUnlessEmpty(Local { name, .. }, length) => {
                code.line(format!("string {name};"));
                code.line(format!("if ({} != 0) cin >> {name};", number(length)));
            }
            ReadStep::Rows { columns, count, .. } => {
                for alike in columns.chunk_by(|a, b| type_of(a.kind) == type_of(b.kind)) {
                    let sized = alike.iter().map(|it| format!("{}({})", it.name, number(count)));
                    code.line(format!(
                        "{} {};",
                        self.vector(alike[0].kind, 1),
                        joined(sized, ", ")
                    ));
                }
                let at = code.free_counter(0);
                let cells = extraction(columns.iter().map(|it| format!("{}[{at}]", it.name)));
                code.line(format!("{} {cells};", counting(&at, count)));
            }
            ReadStep::NewList { list, lists, arrays } => {
                code.line(format!("{} {};", self.vector(list.kind, lists + arrays), list.name));
            }
            ReadStep::Push { list, value } => code.line(format!("{list}.push_back({value});")),
            ReadStep::NewTotal(total) => code.line(format!("int {} = 0;", total.name)),
            ReadStep::Add(total, term) => code.line(format!("{total} += {};", number(term))),
            ReadStep::AddIf(total, sign, sides) => {
                code.line(format!("{total} += {};", code::comparison(*sign, sides, number)))
            }
            ReadStep::Loop(repetition, body) => self.repeat(code, repetition, body),
            ReadStep::Choose { name, arms } => {
                let are_numbers = arms.iter().all(|(word, _)| is_int(word));
                code.line(format!("{} {name};", if are_numbers { "int" } else { "string" }));
                code.line(format!("cin >> {name};"));
                let tests = arms.iter().map(|(word, steps)| {
                    let word = if are_numbers { word.clone() } else { literal(word) };
                    (format!("{name} == {word}"), steps)
                });
                code.if_chain(tests, |code, steps| self.steps(code, steps));
            }
            ReadStep::SkipWord => code.line("{ string skipped; cin >> skipped; }"),
            ReadStep::EndLine => code.line("cin.ignore(numeric_limits<streamsize>::max(), '\\n');"),
            ReadStep::Solve => code.line("solve();"),
            ReadStep::Answer(value) => {
                code.line("");
                code.line(format!(
                    "cout << {} << '\\n';",
                    value.as_ref().map_or("0", |it| &it.name)
                ));
            }
        }
    }

    fn array(self, code: &mut Code, local: &Local, lengths: &[Count]) {
        let (name, kind) = (&local.name, local.kind);
        let mut arguments = String::new();
        for (depth, length) in lengths.iter().rev().enumerate() {
            arguments = match depth {
                0 => format!("({})", number(length)),
                _ => format!("({}, {}{arguments})", number(length), self.vector(kind, depth)),
            };
        }
        code.line(format!("{} {name}{arguments};", self.vector(kind, lengths.len())));
        let (mut loops, mut target) = (String::new(), name.clone());
        for (depth, length) in lengths.iter().enumerate() {
            let inner = match lengths.len() - depth {
                _ if self.is_old => code.free_counter(depth),
                1 => "item".to_owned(),
                2 => "row".to_owned(),
                deeper => format!("level{deeper}"),
            };
            (loops, target) = match self.is_old {
                true => (loops + &counting(&inner, length) + " ", format!("{target}[{inner}]")),
                false => (format!("{loops}for (auto& {inner} : {target}) "), inner),
            };
        }
        code.line(match kind {
            ValueType::Line => format!("{loops}getline(cin, {target});"),
            ValueType::Rest => format!("{loops}{target} = Input::rest_of_line();"),
            _ => format!("{loops}cin >> {target};"),
        });
    }

    fn repeat(self, code: &mut Code, repetition: &Repetition, body: &[ReadStep]) {
        let (head, body) = match (repetition, head_of(repetition, body)) {
            (_, Some((locals, test))) => {
                declare(code, &locals);
                (format!("while ({test})"), &body[locals.len()..])
            }
            (Repetition::Times(counter, _, count), _) => (counting(counter, count), body),
            (Repetition::UntilEof, _) => ("while ((cin >> ws).peek() != EOF)".into(), body),
            (Repetition::Until(words), _) => {
                (format!("while (!Input::skip({}))", literal(&words.join(" "))), body)
            }
            (Repetition::WhileOnLine, _) => ("while (Input::has_word_on_line())".into(), body),
        };
        code.repeated(repetition, head, |code| self.steps(code, body));
    }
}

/// `cin >> n >> m && !(n == 0 && m == 0)` and the variables that it reads, where the first values
/// of `body` can hold the sentinel.
fn head_of<'a>(repetition: &Repetition, body: &'a [ReadStep]) -> Option<(Vec<&'a Local>, String)> {
    let mut locals: Vec<_> = body.iter().map_while(token).collect();
    let words = match repetition {
        Repetition::UntilEof => &[][..],
        Repetition::Until(words) => words,
        _ => return None,
    };
    if let Some(ReadStep::Read(line @ Local { kind: ValueType::Line, name }, lengths)) =
        body.first()
    {
        let goes_on =
            (!words.is_empty()).then(|| format!(" && {name} != {}", literal(&words.join(" "))));
        let test = format!("getline(cin, {name}){}", goes_on.unwrap_or_default());
        return lengths.is_empty().then(|| (vec![line], test));
    }
    if words.len() > locals.len().max(1) || locals.is_empty() {
        return None;
    }
    locals.truncate(if words.is_empty() { locals.len() } else { words.len() });
    let equals = |(local, word): (&&Local, &String)| match type_of(local.kind) {
        "string" => Some(format!("{} == {}", local.name, literal(word))),
        "int" | "long long" | "double" => is_int(word).then(|| format!("{} == {word}", local.name)),
        _ => None,
    };
    let ends = locals.iter().zip(words).map(equals).collect::<Option<Vec<_>>>()?;
    let read = extraction(locals.iter().map(|it| it.name.clone()));
    let test = match &ends[..] {
        [] => read,
        [only] => format!("{read} && {}", only.replacen(" == ", " != ", 1)),
        _ => format!("{read} && !({})", ends.join(" && ")),
    };
    Some((locals, test))
}

fn looks_ahead(plan: &Plan) -> bool {
    any_step(&plan.around(plan.test.clone()), &|step| match step {
        ReadStep::Loop(until @ Repetition::Until(_), body) => head_of(until, body).is_none(),
        _ => false,
    })
}

fn reader(plan: &Plan) -> String {
    let is_needed = looks_ahead(plan) || plan.has_open_line() || plan.reads(&[ValueType::Rest]);
    if is_needed { READER.to_owned() } else { String::new() }
}

/// The variable of a step that `cin >>` does.
fn token(step: &ReadStep) -> Option<&Local> {
    match step {
        ReadStep::Read(local, lengths) if lengths.is_empty() => {
            (!matches!(local.kind, ValueType::Line | ValueType::Rest)).then_some(local)
        }
        _ => None,
    }
}

fn declare(code: &mut Code, locals: &[&Local]) {
    for alike in locals.chunk_by(|a, b| type_of(a.kind) == type_of(b.kind)) {
        let names = joined(alike.iter().map(|it| it.name.clone()), ", ");
        code.line(format!("{} {names};", type_of(alike[0].kind)));
    }
}

fn extraction(targets: impl Iterator<Item = String>) -> String {
    format!("cin >> {}", joined(targets, " >> "))
}

fn counting(counter: &str, count: &Count) -> String {
    format!("for (int {counter} = 0; {counter} < {}; {counter}++)", number(count))
}

/// Written as C++ writes an `int`: `007` would be octal.
fn is_int(word: &str) -> bool {
    word.parse::<i32>().is_ok_and(|value| value.to_string() == word)
}

/// `??=` would be a trigraph.
fn literal(text: &str) -> String {
    string(text).replace("??", "?\\?")
}

fn type_of(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Index | ValueType::Int => "int",
        ValueType::Long => "long long",
        ValueType::Unsigned => "unsigned long long",
        ValueType::Real => "double",
        ValueType::Letter => "char",
        ValueType::Big
        | ValueType::Letters
        | ValueType::Word
        | ValueType::Rest
        | ValueType::Line => "string",
    }
}

fn number(count: &Count) -> String {
    match count {
        Count::Number(value) => value.to_string(),
        Count::Letter(byte) => code::letter(*byte),
        Count::Value(local, subscripts) => {
            local.name.clone()
                + &joined(subscripts.iter().map(|it| format!("[{}]", number(it))), "")
        }
        Count::Length(list, _) => format!("(int){}.size()", number(list)),
        Count::Binary(Operator::Pow, a, b) if **a == Count::Number(2) => {
            format!("(1 << ({}))", number(b))
        }
        Count::Binary(Operator::Pow, a, b) => {
            format!("(int)(pow(1.0 * ({}), {}) + 0.5)", number(a), number(b))
        }
        Count::Binary(operator, a, b) => code::binary(*operator, [a, b], number),
        Count::Distance(a, b) => format!("abs({})", code::binary(Operator::Sub, [a, b], number)),
        Count::Extreme(function, a, b) => {
            format!("{function}<long long>({}, {})", number(a), number(b))
        }
    }
}
