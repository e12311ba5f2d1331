//! Parses `repeat` and `lines`.

use super::alphabet::{StringName, without_subscript};
use super::cursor::Cursor;
use super::formula::{POSITION, expression};
use super::property::VERBS;
use super::relate::make_visible;
use crate::error::{Error, Place, Result};
use crate::format::expr::{Expr, Interval, Op, VarId};
use crate::format::model::{Kind, Loop, LoopId, Model, Node, Repeat, Role, RuleId, Var};
use crate::format::tokens::SHORT_TOKEN;
use crate::workspace::input_table::Phrase;

const DEEPEST: usize = 4;
const MOST_VARS: usize = 200;

pub fn repeat(phrase: &Phrase, model: &mut Model) -> Result<Repeat> {
    let words: Vec<_> = phrase.text.split_whitespace().collect();
    let lower = phrase.text.to_lowercase();
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    match lower.split_whitespace().collect::<Vec<_>>()[..] {
        ["once"] => Ok(Repeat::Once),
        ["until", "eof"] | ["until", "end", "of", "file" | "input"] => Ok(Repeat::UntilEof),
        ["until", _, ..] if words.iter().all(|word| word.len() < SHORT_TOKEN) => Ok(Repeat::Until(
            words[1..].iter().map(|&word| word.into()).collect(),
        )),
        [_, "times"] if is_name(words[0]) => {
            let mut counter = Var::new(words[0].into(), phrase.place.clone(), Kind::Number, None);
            counter.range = Interval::new(0, Interval::ANY.hi);
            counter.role = Role::Length;
            model.vars.push(counter);
            Ok(Repeat::Counted(model.vars.len() - 1))
        }
        _ => Err(Error::input("this is not a way to repeat")
            .at(phrase.place.clone())
            .help("write `once`, `until eof`, `t times`, or the last line as in `until 0 0`")),
    }
}

/// Adds one entry of `lines` to the record.
pub fn line(
    cursor: &mut Cursor,
    model: &mut Model,
    strings: &[StringName],
    rule: RuleId,
) -> Result<()> {
    let mut layout = Layout {
        cursor,
        model,
        strings,
        rule,
        scope: None,
    };
    layout.lines()
}

struct Layout<'a> {
    cursor: &'a mut Cursor,
    model: &'a mut Model,
    strings: &'a [StringName],
    rule: RuleId,
    /// The loop that new nodes go into.
    scope: Option<LoopId>,
}

/// How many rows a loop has, and the number of the first.
type Rows = (Expr, i128);

impl Layout<'_> {
    /// Lines parted by `;`. A `times:` repeats everything after it.
    fn lines(&mut self) -> Result<()> {
        loop {
            let mut line = self.cursor.ahead().take_while(|token| !token.is(";"));
            let repeats = line.any(|token| token.is("times") || token.is(":"));
            drop(line);
            if repeats {
                let count = self.count()?;
                if self.cursor.eat_any(&["times", "lines"]).is_none() {
                    return Err(self.cursor.expected("`times:`"));
                }
                self.cursor.expect(":")?;
                self.open((count, 1))?;
                continue;
            }
            self.line()?;
            if !self.cursor.eat(";") {
                return self.cursor.finish();
            }
        }
    }

    fn line(&mut self) -> Result<()> {
        let (scope, start) = (self.scope, self.cursor.at);
        loop {
            let at = self.cursor.at;
            let name = self.name()?;
            let mut sizes = Vec::new();
            while self.cursor.eat("[") {
                sizes.push(self.rows()?);
                self.cursor.expect("]")?;
            }
            let ends = self.cursor.peek().is_none() || self.cursor.sees(";");
            let length = sizes.pop();
            if !sizes.is_empty() && (at != start || !ends) {
                return Err(self
                    .cursor
                    .error_at(at, "a grid needs an entry of its own in `lines`"));
            }
            for rows in sizes {
                self.open(rows)?;
            }
            self.item(name, self.cursor.place(at), length)?;
            if ends {
                self.push(Node::LineEnd);
                self.scope = scope;
                return Ok(());
            }
            self.cursor.eat(",");
        }
    }

    fn name(&mut self) -> Result<String> {
        let at = self.cursor.at;
        let Some(word) = self.cursor.word() else {
            let help = "a line is names, as in `n m`, `a[n]` or `m times: u v`";
            return Err(self.cursor.expected("a name").help(help));
        };
        let name = without_subscript(&word);
        let message = if self.model.vars.iter().any(|var| var.name == name) {
            format!("`{name}` already names something else")
        } else if VERBS
            .iter()
            .chain(&["sum", "mod"])
            .any(|word| word.eq_ignore_ascii_case(name))
        {
            format!("`{name}` is a keyword")
        } else if self.model.vars.len() >= MOST_VARS {
            format!("a format has at most {MOST_VARS} names and lists")
        } else {
            return Ok(name.into());
        };
        Err(self
            .cursor
            .error_at(at, message)
            .help("give each value a name of its own"))
    }

    /// A number, an array or a string.
    fn item(&mut self, name: String, place: Place, mut length: Option<Rows>) -> Result<()> {
        let scope = self.scope;
        let string = self.strings.iter().find(|string| string.name == name);
        if string.is_some() && length.is_none() {
            let var = self.declare(format!("|{name}|"), place.clone(), Kind::WordLength);
            self.push(Node::Value(var));
            length = Some((Expr::Var(var), 1));
        }
        if let Some(rows) = length {
            let id = self.open(rows)?;
            self.model.loops[id].is_word = string.is_some();
        }
        let kind = string.map_or(Kind::Number, |string| Kind::Letter(string.alphabet.clone()));
        let var = self.declare(name, place, kind);
        self.push(Node::Value(var));
        self.scope = scope;
        Ok(())
    }

    /// `n` or `2..n`.
    fn rows(&mut self) -> Result<Rows> {
        let at = self.cursor.at;
        let first = expression(self.cursor, self.model)?;
        if self.cursor.eat_any(&["..", "..."]).is_none() {
            return Ok((self.checked(at, first)?, 1));
        }
        let Expr::Const(first) = first else {
            return Err(self.cursor.error_at(at, "the first index must be a number"));
        };
        let count = match expression(self.cursor, self.model)? {
            Expr::Binary(Op::Sub, sides) if sides.1 == Expr::Const(1 - first) => sides.0,
            last => last.plus(1 - first),
        };
        Ok((self.checked(at, count)?, first))
    }

    fn count(&mut self) -> Result<Expr> {
        let at = self.cursor.at;
        let count = expression(self.cursor, self.model)?;
        self.checked(at, count)
    }

    fn checked(&mut self, at: usize, mut count: Expr) -> Result<Expr> {
        if let Some(id) = self.scope {
            count.rename(POSITION, self.model.loops[id].position);
        }
        let unusable = |&var: &VarId| {
            var == POSITION
                || self.model.repeat == Repeat::Counted(var)
                || !make_visible(self.model, var, self.scope)
        };
        let message = match (&count, count.vars().into_iter().find(unusable)) {
            (Expr::Const(..=0), _) => "a fixed length must be at least 1".into(),
            (_, None) => return Ok(count),
            (_, Some(POSITION)) => "`i` counts rows, so it needs a `times:` before it".into(),
            (_, Some(var)) => {
                let name = &self.model.vars[var].name;
                format!("`{name}` cannot be a length here: it is not one value of this record")
            }
        };
        Err(self.cursor.error_at(at, message))
    }

    /// Starts a loop, and goes into it.
    fn open(&mut self, (count, first): Rows) -> Result<LoopId> {
        if self.model.around(self.scope).count() >= DEEPEST {
            return Err(self
                .cursor
                .error(format!("lists nest at most {DEEPEST} deep")));
        }
        let (id, parent) = (self.model.loops.len(), self.scope);
        self.push(Node::Loop(id));
        self.scope = Some(id);
        let position = self.declare(String::new(), self.cursor.place(0), Kind::Position);
        self.model.loops.push(Loop {
            count,
            position,
            first,
            body: Vec::new(),
            parent,
            rule: self.rule,
            is_word: false,
            borrowed: Vec::new(),
            graph: None,
        });
        Ok(id)
    }

    fn declare(&mut self, name: String, place: Place, kind: Kind) -> VarId {
        self.model
            .vars
            .push(Var::new(name, place, kind, self.scope));
        self.model.vars.len() - 1
    }

    fn push(&mut self, node: Node) {
        match self.scope {
            Some(id) => self.model.loops[id].body.push(node),
            None => self.model.body.push(node),
        }
    }
}
