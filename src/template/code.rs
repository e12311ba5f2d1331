//! Lines of source with their indentation, and what the languages write alike.

use super::names::counter;
use super::steps::{Count, Plan, Repetition};
use crate::format::syntax::{Operator, Sign};
use crate::workspace::Profile;

const INDENT: &str = "    ";

#[derive(Default)]
pub struct Code {
    text: String,
    depth: usize,
    /// The counters of the loops around the next line.
    counters: Vec<String>,
}

impl Code {
    pub fn of(write: impl FnOnce(&mut Self)) -> String {
        let mut code = Self::default();
        write(&mut code);
        code.text
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        match line.as_ref() {
            "" if self.text.ends_with("{\n") => return,
            "" => {}
            _ => self.text += &INDENT.repeat(self.depth),
        }
        self.text.extend([line.as_ref(), "\n"]);
    }

    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.depth += 1;
        write(self);
        self.depth -= 1;
    }

    /// `head {`, what `write` adds, and `}`.
    pub fn braces(&mut self, head: impl AsRef<str>, write: impl FnOnce(&mut Self)) {
        self.line(format!("{} {{", head.as_ref()));
        self.indented(write);
        self.line("}");
    }

    /// [`Code::braces`] for a loop.
    pub fn repeated(
        &mut self,
        repetition: &Repetition,
        head: String,
        write: impl FnOnce(&mut Self),
    ) {
        let outer = self.counters.len();
        if let Repetition::Times(counter, ..) = repetition {
            self.counters.push(counter.clone());
        }
        self.braces(head, write);
        self.counters.truncate(outer);
    }

    /// The name for the counter of a new loop, or of one that is `level` deep inside that.
    pub fn free_counter(&self, level: usize) -> String {
        let mut free = (0..).map(counter).filter(|name| !self.counters.contains(name));
        free.nth(level).unwrap_or_default()
    }

    /// `if (a) { … } else if (b) { … }`.
    pub fn if_chain<T>(
        &mut self,
        arms: impl IntoIterator<Item = (String, T)>,
        write: impl Fn(&mut Self, T),
    ) {
        let mut lead = "";
        for (test, arm) in arms {
            self.line(format!("{lead}if ({test}) {{"));
            self.indented(|code| write(code, arm));
            lead = "} else ";
        }
        self.line("}");
    }
}

/// A string literal that means the same in Rust, C++, Python and Java.
pub fn string(text: &str) -> String {
    let escaped = text.replace('\\', "\\\\").replace('"', "\\\"");
    format!("\"{}\"", escaped.replace(char::is_control, " "))
}

pub fn letter(byte: u8) -> String {
    match byte {
        b'\'' | b'\\' => format!("'\\{}'", char::from(byte)),
        _ => format!("'{}'", char::from(byte)),
    }
}

pub fn joined(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    Vec::from_iter(parts).join(between)
}

fn symbol(operator: Operator) -> &'static str {
    match operator {
        Operator::Add => "+",
        Operator::Sub => "-",
        Operator::Mul => "*",
        Operator::Div => "/",
        Operator::Rem => "%",
        Operator::Pow => "**",
    }
}

/// `a + b`. `show` writes a side.
pub fn binary(operator: Operator, sides: [&Count; 2], show: impl Fn(&Count) -> String) -> String {
    operands(operator, sides, show).join(&format!(" {} ", symbol(operator)))
}

/// The two sides, with brackets around one that binds more loosely than `operator`.
pub fn operands(
    operator: Operator,
    [a, b]: [&Count; 2],
    show: impl Fn(&Count) -> String,
) -> [String; 2] {
    let rank = |operator| match operator {
        Operator::Add | Operator::Sub => 1,
        Operator::Mul | Operator::Div | Operator::Rem => 2,
        Operator::Pow => 3,
    };
    let side = |count: &Count, least: usize| match count {
        Count::Binary(inner, ..) if rank(*inner) < least => format!("({})", show(count)),
        _ => show(count),
    };
    [side(a, rank(operator) + usize::from(operator == Operator::Pow)), side(b, rank(operator) + 1)]
}

/// `a <= b`.
pub fn comparison(sign: Sign, [a, b]: &[Count; 2], show: impl Fn(&Count) -> String) -> String {
    let sign = match sign {
        Sign::Less => "<",
        Sign::AtMost => "<=",
        Sign::Equal => "==",
        Sign::Unequal => "!=",
        Sign::AtLeast => ">=",
        Sign::Greater => ">",
    };
    format!("{} {sign} {}", show(a), show(b))
}

/// Puts each value in place of its `{{name}}`, in one pass. The later lines of a value are
/// indented like the placeholder's line, and an empty value takes its own line with it.
pub fn fill(template: &[u8], values: &[(&str, &str)]) -> Vec<u8> {
    let mut filled = Vec::with_capacity(template.len());
    for line in template.split_inclusive(|&byte| byte == b'\n') {
        let indent = &line[..line.iter().take_while(|byte| b" \t".contains(byte)).count()];
        let line_end: &[u8] = if line.ends_with(b"\r\n") { b"\r\n" } else { b"\n" };
        let at_start = |text: &[u8]| {
            let inside = text.strip_prefix(b"{{")?;
            values.iter().find_map(|(name, value)| {
                let after = inside.strip_prefix(name.as_bytes())?.strip_prefix(b"}}")?;
                Some((*value, text.len() - after.len()))
            })
        };
        if at_start(line.trim_ascii()) == Some(("", line.trim_ascii().len())) {
            continue;
        }
        let mut rest = line;
        while let Some((&first, after)) = rest.split_first() {
            let Some((value, length)) = at_start(rest) else {
                filled.push(first);
                rest = after;
                continue;
            };
            for (index, own) in value.lines().enumerate() {
                if index > 0 {
                    filled.extend(line_end);
                    filled.extend(if own.is_empty() { &[] } else { indent });
                }
                filled.extend(own.as_bytes());
            }
            rest = &rest[length..];
        }
    }
    filled
}

/// [`fill`] for a built-in template.
pub fn filled(template: &str, values: &[(&str, &str)]) -> String {
    String::from_utf8_lossy(&fill(template.as_bytes(), values)).into_owned()
}

/// How to write a starting solution in one language.
pub struct Writer {
    pub solution: fn(&Plan, Setting) -> String,
    pub interactive: fn(Interaction, Setting) -> String,
    pub fragments: fn(&Plan, Setting) -> Fragments,
}

/// What the hidden input's layout tells of a dialogue. Which other values are told, it does not.
#[derive(Clone, Copy)]
pub enum Interaction {
    OneTest,
    CountedTests,
}

/// What a solution's code depends on, apart from its input's layout.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// The files that the solution reads and writes in place of the standard streams.
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
    pub profile: &'a Profile,
}

/// Code for the placeholders of a user's template.
#[derive(Default)]
pub struct Fragments {
    /// Statements that read the whole input.
    pub input: String,
    /// The definitions that those need. They may stand at the top level or in a function.
    pub reader: String,
}
