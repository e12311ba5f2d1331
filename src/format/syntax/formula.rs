//! Parses expressions, and finds the variable that a name means.

use super::cursor::Cursor;
use super::lexer::{Token, too_large};
use crate::error::{Error, Result};
use crate::format::expr::{Expr, LIMIT, Op, VarId};
use crate::format::model::{Kind, Model};
use crate::text::nearest;

/// Stands for `i` until it is known which list that counts.
pub const POSITION: VarId = VarId::MAX;

const DEEPEST: usize = 20;

pub struct Formula<'a> {
    cursor: &'a mut Cursor,
    model: &'a Model,
    depth: usize,
    /// Each subscript that was read, with the number of its name's token.
    pub subscripts: Vec<(usize, String)>,
}

/// Whether a subscript means every element, as `i` does and `1` or `i+1` do not.
pub fn is_general(subscript: &str) -> bool {
    subscript.chars().all(|c| "ijk,".contains(c))
}

/// An expression in which no subscript picks one element.
pub fn expression(cursor: &mut Cursor, model: &Model) -> Result<Expr> {
    let mut formula = Formula::new(cursor, model);
    let expr = formula.sum()?;
    let mut subscripts = formula.subscripts.into_iter();
    match subscripts.find(|(_, subscript)| !is_general(subscript)) {
        Some((at, _)) => Err(one_element(cursor, at)),
        None => Ok(expr),
    }
}

pub fn one_element(cursor: &Cursor, at: usize) -> Error {
    let error = cursor.error_at(at, "a constraint cannot pick one element of a list");
    error.help("`a` or `a_i` means every element; for an order, write `a is sorted`")
}

impl<'a> Formula<'a> {
    pub fn new(cursor: &'a mut Cursor, model: &'a Model) -> Self {
        Self {
            cursor,
            model,
            depth: 0,
            subscripts: Vec::new(),
        }
    }

    pub fn sum(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let mut sum = self.product()?;
        while let Some(sign) = self.cursor.eat_any(&["+", "-"]) {
            let op = if sign == "+" { Op::Add } else { Op::Sub };
            let term = self.product()?;
            sum = self.join(start, op, sum, term)?;
        }
        Ok(sum)
    }

    fn join(&self, at: usize, op: Op, left: Expr, right: Expr) -> Result<Expr> {
        let by_zero = matches!(op, Op::Div | Op::Rem) && right == Expr::Const(0);
        let is_fraction = op == Op::Pow && matches!(right, Expr::Const(..0));
        let message = match Expr::join(op, left, right) {
            _ if by_zero => "this divides by zero".into(),
            _ if is_fraction => "a format holds only whole numbers".into(),
            Expr::Const(value) if value.saturating_abs() > LIMIT => too_large(at).1,
            expr => return Ok(expr),
        };
        Err(self.cursor.error_at(at, message))
    }

    fn product(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let mut product = self.power()?;
        loop {
            let is_factor =
                self.cursor.sees("(") || matches!(self.cursor.peek(), Some(Token::Word(_)));
            let op = match self.cursor.eat_any(&["*", "/", "%", "mod"]) {
                Some("*") => Op::Mul,
                Some("/") => Op::Div,
                Some(_) => Op::Rem,
                None if is_factor && self.cursor.touches() => Op::Mul,
                None => return Ok(product),
            };
            let factor = self.power()?;
            product = self.join(start, op, product, factor)?;
        }
    }

    fn power(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        self.depth += 1;
        if self.depth > DEEPEST {
            return Err(self
                .cursor
                .error(format!("this is nested more than {DEEPEST} deep")));
        }
        let (op, left) = if self.cursor.eat("-") {
            (Op::Sub, Expr::Const(0))
        } else {
            let base = self.atom()?;
            if !self.cursor.eat("^") {
                self.depth -= 1;
                return Ok(base);
            }
            (Op::Pow, base)
        };
        let right = self.power()?;
        self.depth -= 1;
        self.join(start, op, left, right)
    }

    fn atom(&mut self) -> Result<Expr> {
        let start = self.cursor.at;
        let token = self.cursor.peek().cloned();
        self.cursor.at += usize::from(token.is_some());
        match token {
            Some(Token::Number(value)) => Ok(Expr::Const(value)),
            Some(Token::Decimal(digits, places)) => self.scientific(start, digits, places),
            Some(Token::Symbol("(")) => self.closed_by(")"),
            Some(Token::Symbol("{")) => self.closed_by("}"),
            Some(Token::Symbol("|")) => self.magnitude("|"),
            Some(Token::Word(word)) => match word.as_str() {
                "abs" | "len" if self.cursor.eat("(") => self.magnitude(")"),
                "min" | "max" if self.cursor.eat("(") => {
                    let op = if word == "min" { Op::Min } else { Op::Max };
                    let mut extreme = self.sum()?;
                    while self.cursor.eat(",") {
                        extreme = Expr::join(op, extreme, self.sum()?);
                    }
                    self.cursor.expect(")").map(|()| extreme)
                }
                "i" if self.find("i").is_none() => Ok(Expr::Var(POSITION)),
                _ => {
                    self.cursor.at = start;
                    self.number_var().map(Expr::Var)
                }
            },
            _ => {
                self.cursor.at = start;
                Err(self.cursor.expected("a number or a name"))
            }
        }
    }

    fn closed_by(&mut self, close: &str) -> Result<Expr> {
        let inner = self.sum()?;
        self.cursor.expect(close).map(|()| inner)
    }

    /// `2.5 * 10^5`, the one place for a fraction.
    fn scientific(&mut self, start: usize, digits: i128, places: u32) -> Result<Expr> {
        if self.cursor.eat("*")
            && let Expr::Const(factor) = self.power()?
            && let Some(divisor) = 10i128.checked_pow(places)
            && factor % divisor == 0
        {
            return self.join(
                start,
                Op::Mul,
                Expr::Const(digits),
                Expr::Const(factor / divisor),
            );
        }
        let error = self
            .cursor
            .error_at(start, "a format holds only whole numbers");
        Err(error.help("for an input with real numbers, give the spec a `generator`"))
    }

    /// A string's length, or a number's distance from zero.
    fn magnitude(&mut self, close: &str) -> Result<Expr> {
        let start = self.cursor.at;
        if let Ok(var) = self.var()
            && let (Kind::Letter(_), Some(word)) =
                (&self.model.vars[var].kind, self.model.vars[var].parent)
        {
            self.cursor.expect(close)?;
            return Ok(self.model.loops[word].count.clone());
        }
        self.cursor.at = start;
        Ok(match self.closed_by(close)? {
            Expr::Const(value) => Expr::Const(value.abs()),
            inner => Expr::Abs(Box::new(inner)),
        })
    }

    fn find(&self, name: &str) -> Option<VarId> {
        self.model.vars.iter().position(|var| var.name == name)
    }

    /// A variable that is no string.
    pub fn number_var(&mut self) -> Result<VarId> {
        let start = self.cursor.at;
        let var = self.var()?;
        let name = &self.model.vars[var].name;
        if let Kind::Letter(_) = self.model.vars[var].kind {
            let error = self
                .cursor
                .error_at(start, format!("`{name}` is a string, not a number"));
            return Err(error.help(format!("its length is `|{name}|`")));
        }
        Ok(var)
    }

    /// `a`, or for a list also `a_i`, `ai` or `a[i]`.
    fn var(&mut self) -> Result<VarId> {
        let start = self.cursor.at;
        let word = self
            .cursor
            .word()
            .ok_or_else(|| self.cursor.expected("a name"))?;
        let list = |name| {
            self.find(name)
                .filter(|&var| self.model.vars[var].parent.is_some())
        };
        let subscripted = || {
            let (name, subscript) = word.rsplit_once('_')?;
            Some((list(name)?, subscript))
        };
        let run_together = |subscript| Some((list(word.strip_suffix(subscript)?)?, subscript));
        let found = (self.find(&word).map(|var| (var, "")))
            .or_else(subscripted)
            .or_else(|| ["i", "j", "ij"].into_iter().find_map(run_together));
        let (var, subscript) = found.ok_or_else(|| self.unknown(start, &word))?;
        let mut subscript = subscript.to_owned();
        while self.cursor.touches() && self.cursor.eat("[") {
            while self.cursor.peek().is_some() && !self.cursor.sees("]") {
                subscript += &self.cursor.spelling(self.cursor.at);
                self.cursor.at += 1;
            }
            self.cursor.expect("]")?;
        }
        if !subscript.is_empty() {
            self.subscripts.push((start, subscript));
        }
        Ok(var)
    }

    fn unknown(&self, at: usize, word: &str) -> Error {
        let vars = self.model.vars.iter();
        let named = vars.filter(|var| matches!(var.kind, Kind::Number | Kind::Letter(_)));
        let names: Vec<_> = named.map(|var| var.name.as_str()).collect();
        let help = match nearest(word, names.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None if names.is_empty() => "a name must appear in `lines` before it is used".into(),
            None => format!("the names so far are {}", names.join(", ")),
        };
        self.cursor
            .error_at(at, format!("unknown name `{word}`"))
            .help(help)
    }
}
