//! Reading code in Java.

use std::collections::HashMap;

use super::code::{self, Code, Fragments, Interaction, Setting, Writer, filled, joined, string};
use super::steps::{Count, Local, Plan, ReadStep, Repetition, ValueType};
use crate::format::syntax::Operator;

const SOLUTION: &str = include_str!("text/solution.java.txt");
const READER: &str = include_str!("text/reader.java.txt");
const LOOKING_AHEAD: &str = include_str!("text/lines.java.txt");
const INTERACTIVE: &str = include_str!("text/interactive.java.txt");

pub const WRITER: Writer = Writer { solution, interactive, fragments };

fn interactive(interaction: Interaction, _: Setting) -> String {
    let tests = match interaction {
        Interaction::OneTest => "solve();",
        Interaction::CountedTests => "for (int t = in.nextInt(); t > 0; t--) solve();",
    };
    filled(INTERACTIVE, &[("tests", tests)])
}

fn solution(plan: &Plan, setting: Setting) -> String {
    let sink = (setting.output)
        .map_or("System.out".into(), |it| format!("new FileOutputStream({})", string(it)));
    let values = [
        ("test", &*Java::code(&plan.answered_test())),
        ("tests", &Java::code(&plan.around(vec![ReadStep::Solve]))),
        ("source", &source(setting)),
        ("sink", &sink),
        ("reader", &reader(plan)),
    ];
    filled(SOLUTION, &values)
}

fn fragments(plan: &Plan, setting: Setting) -> Fragments {
    let steps = Java::code(&plan.around(plan.test.clone()));
    Fragments {
        input: format!("Input in = new Input({});\n{steps}", source(setting)),
        reader: reader(plan),
    }
}

fn source(setting: Setting) -> String {
    (setting.input).map_or("System.in".into(), |it| format!("new FileInputStream({})", string(it)))
}

fn reader(plan: &Plan) -> String {
    let is_needed = plan.sees_lines() || plan.has_sentinel();
    filled(READER, &[("more", if is_needed { LOOKING_AHEAD } else { "" })])
}

#[derive(Default)]
struct Java {
    /// How many of a variable's outer levels are lists. The others are arrays.
    lists: HashMap<String, usize>,
}

impl Java {
    fn code(steps: &[ReadStep]) -> String {
        Code::of(|code| Self::default().steps(code, steps))
    }

    fn steps(&mut self, code: &mut Code, steps: &[ReadStep]) {
        steps.iter().for_each(|step| self.step(code, step));
    }

    fn step(&mut self, code: &mut Code, step: &ReadStep) {
        match step {
            ReadStep::Read(local, lengths) => self.array(code, local, lengths),
            ReadStep::ReadUnlessEmpty(Local { name, .. }, length) => {
                let (length, letters) = (self.number(length), value(ValueType::Letters));
                self.lists.remove(name);
                code.line(format!("char[] {name} = {length} == 0 ? new char[0] : {letters};"));
            }
            ReadStep::Rows { columns, count, .. } => {
                for column in columns {
                    code.line(self.allocation(column, std::slice::from_ref(count)));
                }
                let at = code.free_counter(0);
                code.braces(self.counting(&at, count), |code| {
                    for Local { name, kind } in columns {
                        code.line(format!("{name}[{at}] = {};", value(*kind)));
                    }
                });
            }
            ReadStep::NewList { list, lists, arrays } => {
                let item = match (type_of(list.kind), arrays) {
                    ("int", 0) => "Integer".to_owned(),
                    ("long", 0) => "Long".to_owned(),
                    ("double", 0) => "Double".to_owned(),
                    ("char", 0) => "Character".to_owned(),
                    (item, _) => item.to_owned() + &"[]".repeat(*arrays),
                };
                let nested = (0..*lists).fold(item, |inner, _| format!("List<{inner}>"));
                code.line(format!("{nested} {} = new ArrayList<>();", list.name));
                self.lists.insert(list.name.clone(), *lists);
            }
            ReadStep::Push { list, value } => code.line(format!("{list}.add({value});")),
            ReadStep::NewTotal(total) => code.line(format!("int {} = 0;", total.name)),
            ReadStep::AddIf(total, sign, sides) => {
                let test = code::comparison(*sign, sides, |side| self.number(side));
                code.line(format!("if ({test}) {total}++;"));
            }
            ReadStep::Add(total, term) => code.line(format!("{total} += {};", self.length(term))),
            ReadStep::Loop(repetition, body) => {
                let head = match repetition {
                    Repetition::Times(counter, _, count) => self.counting(counter, count),
                    Repetition::UntilEof => "while (in.hasNext())".into(),
                    Repetition::Until(words) => {
                        format!(
                            "while (!in.skip({}))",
                            joined(words.iter().map(|it| string(it)), ", ")
                        )
                    }
                    Repetition::WhileOnLine => "while (in.hasNextOnLine())".into(),
                };
                code.repeated(repetition, head, |code| self.steps(code, body));
            }
            ReadStep::Choose { name, arms } => {
                code.line(format!("String {name} = in.next();"));
                let tests = (arms.iter())
                    .map(|(word, steps)| (format!("{name}.equals({})", string(word)), steps));
                let lists = &self.lists;
                code.if_chain(tests, |code, steps| {
                    Self { lists: lists.clone() }.steps(code, steps)
                });
            }
            ReadStep::SkipWord => code.line("in.next();"),
            ReadStep::EndLine => code.line("in.nextLine();"),
            ReadStep::Solve => code.line("solve(in, out);"),
            ReadStep::Answer(value) => {
                code.line("");
                code.line(format!("out.println({});", value.as_ref().map_or("0", |it| &it.name)));
            }
        }
    }

    fn array(&mut self, code: &mut Code, local: &Local, lengths: &[Count]) {
        let Local { name, kind } = local;
        self.lists.remove(name);
        if lengths.is_empty() {
            return code.line(format!("{} {name} = {};", type_of(*kind), value(*kind)));
        }
        code.line(self.allocation(local, lengths));
        let (mut loops, mut target) = (String::new(), name.clone());
        for (depth, length) in lengths.iter().enumerate() {
            let counter = code.free_counter(depth);
            loops += &(self.counting(&counter, length) + " ");
            target += &format!("[{counter}]");
        }
        code.line(format!("{loops}{target} = {};", value(*kind)));
    }

    fn allocation(&self, local: &Local, lengths: &[Count]) -> String {
        let item = type_of(local.kind);
        let (base, own) = item.split_at(item.find('[').unwrap_or(item.len()));
        let sizes = joined(lengths.iter().map(|it| format!("[{}]", self.length(it))), "");
        format!("{item}{} {} = new {base}{sizes}{own};", "[]".repeat(lengths.len()), local.name)
    }

    fn counting(&self, counter: &str, count: &Count) -> String {
        format!("for (int {counter} = 0; {counter} < {}; {counter}++)", self.number(count))
    }

    /// As an `int`.
    fn length(&self, count: &Count) -> String {
        match count.is_index() {
            true => self.number(count),
            false => format!("(int) ({} + 0L)", self.number(count)),
        }
    }

    fn number(&self, count: &Count) -> String {
        let show = |count: &Count| self.number(count);
        let lists_of = |local: &Local| self.lists.get(&local.name).copied().unwrap_or(0);
        match count {
            Count::Number(value) => value.to_string(),
            Count::Letter(byte) => code::letter(*byte),
            Count::Value(local, subscripts) => {
                let subscripts = subscripts.iter().enumerate().map(|(level, it)| {
                    match level < lists_of(local) {
                        true => format!(".get({})", self.length(it)),
                        false => format!("[{}]", self.length(it)),
                    }
                });
                local.name.clone() + &joined(subscripts, "")
            }
            Count::Length(inner, is_list) => match &**inner {
                Count::Value(local, at) if at.len() < lists_of(local) => show(inner) + ".size()",
                Count::Value(local, _) if !is_list && local.kind != ValueType::Letters => {
                    show(inner) + ".length()"
                }
                _ => show(inner) + ".length",
            },
            Count::Binary(Operator::Pow, a, b) if **a == Count::Number(2) => {
                format!("(1 << ({}))", show(b))
            }
            Count::Binary(Operator::Pow, a, b) => {
                format!("(int) Math.pow({}, {})", show(a), show(b))
            }
            Count::Binary(operator, a, b) => code::binary(*operator, [a, b], show),
            Count::Distance(a, b) => {
                format!("Math.abs({})", code::binary(Operator::Sub, [a, b], show))
            }
            Count::Extreme(function, a, b) => format!("Math.{function}({}, {})", show(a), show(b)),
        }
    }
}

fn type_of(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Index | ValueType::Int => "int",
        ValueType::Long => "long",
        ValueType::Unsigned | ValueType::Big => "java.math.BigInteger",
        ValueType::Real => "double",
        ValueType::Letter => "char",
        ValueType::Letters => "char[]",
        ValueType::Word | ValueType::Rest | ValueType::Line => "String",
    }
}

fn value(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Index | ValueType::Int => "in.nextInt()",
        ValueType::Long => "in.nextLong()",
        ValueType::Unsigned | ValueType::Big => "new java.math.BigInteger(in.next())",
        ValueType::Real => "Double.parseDouble(in.next())",
        ValueType::Letter => "in.next().charAt(0)",
        ValueType::Letters => "in.next().toCharArray()",
        ValueType::Word => "in.next()",
        ValueType::Rest => "in.nextLine().trim()",
        ValueType::Line => "in.nextLine()",
    }
}
