//! Parses comparisons: `1 <= u < v <= n`, `1 <= a, b < 2^31`, `sum n <= 10^5`.

use super::cursor::Cursor;
use super::formula::{Formula, is_general, one_element};
use super::property::{make_distinct, make_ordered};
use super::relate::{bind, relate};
use crate::error::Result;
use crate::format::expr::{Expr, Interval};
use crate::format::model::{Model, Order, Repeat, RuleId, Sum, Test};

const COMPARISONS: &[&str] = &["<=", "<", ">=", ">", "=", "!="];
const OVER_ALL: &[&str] = &["over", "all", "the", "test", "tests", "cases", "records"];

struct Operand {
    expr: Expr,
    /// The number of its first token.
    at: usize,
    is_sum: bool,
    subscripts: Vec<(usize, String)>,
}

pub fn parse(cursor: &mut Cursor, model: &mut Model, rule: RuleId) -> Result<()> {
    let per_record = cursor.ahead().any(|token| token.is("per"));
    let has_dots = cursor.ahead().any(|token| token.is("..."));
    let mut chain = Chain {
        cursor,
        model,
        rule,
        per_record,
        has_dots,
    };
    chain.links()?;
    if cursor.eat("per") && cursor.eat_any(&["record", "test", "case"]).is_none() {
        return Err(cursor.expected("`record`"));
    }
    Ok(())
}

struct Chain<'a> {
    cursor: &'a mut Cursor,
    model: &'a mut Model,
    rule: RuleId,
    per_record: bool,
    has_dots: bool,
}

impl Chain<'_> {
    fn links(&mut self) -> Result<()> {
        let mut left = self.operands()?;
        let Some(mut sign) = self.cursor.eat_any(COMPARISONS) else {
            let help = "a constraint is like `1 <= n <= 10^5`, `a is sorted` or `s in [a-z]`";
            return Err(self.cursor.expected("a comparison").help(help));
        };
        loop {
            if self.cursor.eat("...") && self.cursor.eat_any(COMPARISONS).is_none() {
                return Err(self.cursor.expected("a comparison"));
            }
            let mut right = self.operands()?;
            let next = self.cursor.eat_any(COMPARISONS);
            // In `1 <= n <= 9, 1 <= m <= 5` the comma starts a new chain.
            let is_constant = |operand: &Operand| matches!(operand.expr, Expr::Const(_));
            let restarts = next.is_some() && right.len() > 1 && right.iter().any(is_constant);
            let fresh = restarts.then(|| {
                let ends_in_bound = is_constant(&right[0]);
                right.split_off(if ends_in_bound { 1 } else { right.len() - 1 })
            });
            for a in &left {
                for b in &right {
                    self.compare(a, sign, b)?;
                }
            }
            let Some(next) = next else { return Ok(()) };
            (left, sign) = (fresh.unwrap_or(right), next);
        }
    }

    fn operands(&mut self) -> Result<Vec<Operand>> {
        let mut operands = Vec::new();
        loop {
            let at = self.cursor.at;
            let is_sum = self.cursor.eat("sum");
            if is_sum {
                self.cursor.eat("of");
            }
            let mut formula = Formula::new(self.cursor, self.model);
            let expr = formula.sum()?;
            let subscripts = formula.subscripts;
            while is_sum && self.cursor.eat_any(OVER_ALL).is_some() {}
            operands.push(Operand {
                expr,
                at,
                is_sum,
                subscripts,
            });
            if !self.cursor.eat(",") {
                return Ok(operands);
            }
            if self.cursor.eat("...") {
                self.cursor.eat(",");
            }
        }
    }

    fn compare(&mut self, a: &Operand, sign: &str, b: &Operand) -> Result<()> {
        if let (Expr::Var(var), [(_, first)], [(_, second)]) =
            (&a.expr, &a.subscripts[..], &b.subscripts[..])
            && a.expr == b.expr
            && first != second
            && sign != "="
        {
            if sign == "!=" && is_general(first) && is_general(second) {
                return make_distinct(self.model, vec![*var], self.rule);
            }
            if let Some((first, second)) = rank(first).zip(rank(second))
                && sign != "!="
                && (self.has_dots || first.abs_diff(second) == 1 && first.min(second) > 0)
            {
                let order = Order {
                    descending: sign.starts_with('>') == (first < second),
                    strict: !sign.ends_with('='),
                    rule: self.rule,
                };
                return make_ordered(self.model, *var, order);
            }
        }
        let mut subscripts = a.subscripts.iter().chain(&b.subscripts);
        let with = |wanted| {
            subscripts
                .clone()
                .find(|(_, subscript)| subscript == wanted)
        };
        if let Some((_, (at, _))) = with("i").zip(with("j")) {
            let error = self
                .cursor
                .error_at(*at, "a constraint cannot range over pairs of elements");
            return Err(error.help("it compares elements at the same place, as in `a_i <= b_i`"));
        }
        let is_listed = |operand: &Operand| {
            operand.subscripts.is_empty() || matches!(operand.expr, Expr::Var(_))
        };
        if let Some((at, _)) = subscripts.find(|(_, subscript)| !is_general(subscript))
            && !(self.has_dots && is_listed(a) && is_listed(b))
        {
            return Err(one_element(self.cursor, *at));
        }
        match sign {
            "<=" => self.require(a, Test::Gap(0), b),
            "<" => self.require(a, Test::Gap(1), b),
            ">=" => self.require(b, Test::Gap(0), a),
            ">" => self.require(b, Test::Gap(1), a),
            "!=" => self.require(a, Test::Differs, b),
            _ => {
                self.require(a, Test::Gap(0), b)?;
                self.require(b, Test::Gap(0), a)
            }
        }
    }

    fn require(&mut self, a: &Operand, test: Test, b: &Operand) -> Result<()> {
        match (a.is_sum, test, b.is_sum) {
            (false, _, false) => {
                relate(self.model, a.expr.clone(), test, b.expr.clone(), self.rule)
            }
            (true, Test::Gap(gap), false) => {
                self.bound_sum(a, None, Some(b.expr.clone().plus(-gap)))
            }
            (false, Test::Gap(gap), true) => {
                self.bound_sum(b, Some(a.expr.clone().plus(gap)), None)
            }
            _ => Err(self
                .cursor
                .error_at(a.at, "a sum takes a plain bound, as in `sum n <= 10^5`")),
        }
    }

    fn bound_sum(&mut self, sum: &Operand, least: Option<Expr>, most: Option<Expr>) -> Result<()> {
        let mut term = sum.expr.clone();
        let last = bind(self.model, &mut [&mut term], self.rule)?;
        let is_counter = |var| self.model.repeat == Repeat::Counted(var);
        let Some(last) = last.filter(|&var| !is_counter(var)) else {
            return Err(self
                .cursor
                .error_at(sum.at, "a sum must add up a value of the record"));
        };
        let bound_vars: Vec<_> = least.iter().chain(&most).flat_map(Expr::vars).collect();
        let first = term.vars().into_iter().min().unwrap_or(last);
        let is_known =
            |&var: &usize| var < first && self.model.vars[var].parent.is_none() && !is_counter(var);
        if !bound_vars.iter().all(is_known) {
            let message = "a sum's bound may use only single values that the record gives earlier";
            return Err(self.cursor.error_at(sum.at, message));
        }
        self.model.sums.push(Sum {
            term,
            last,
            least,
            most,
            per_record: self.per_record || !bound_vars.is_empty(),
            term_range: Interval::ANY,
            rule: self.rule,
        });
        Ok(())
    }
}

/// Orders subscripts by how far along a list they point. Only those that move with `i` are
/// positive, and neighbours among them differ by one.
fn rank(subscript: &str) -> Option<i64> {
    match subscript {
        "i-1" => Some(1),
        "i" => Some(2),
        "i+1" => Some(3),
        _ if subscript.contains(['i', 'j']) => None,
        _ => Some(match subscript.parse::<u8>() {
            Ok(number) => i64::from(number) - 1000,
            Err(_) if subscript.contains('-') => -2,
            Err(_) => -1,
        }),
    }
}
