//! Translates a formula into an expression over the model's variables.

use std::sync::Arc;

use super::bind::{I, J};
use super::builder::{ModelBuilder, USE_VALIDATOR, is_general, spelled};
use super::grid;
use super::unstatable::check_call;
use crate::error::{Error, Result};
use crate::format::model::{Expr, LIMIT, Op, VarId, VarKind, gcd};
use crate::format::syntax::{Formula, Function, Name, Offset, Operator};

/// The number `expr / unit`. Real numbers are exact in this way.
#[derive(Debug, Clone)]
pub struct Scaled {
    pub expr: Expr,
    pub unit: i128,
}

impl From<Expr> for Scaled {
    fn from(expr: Expr) -> Self {
        Self { expr, unit: 1 }
    }
}

fn too_large(builder: &ModelBuilder, at: Offset) -> Error {
    let error = builder.error_at(at, "this is beyond 10^36, the largest number in a formula");
    error.help("a longer number can only bound one name, and is written as in `x < 2*10^1000`")
}

pub fn not_whole(builder: &ModelBuilder, formula: &Formula) -> Error {
    let error = builder
        .error_at(formula.at(), "a format holds only whole numbers, unless it says otherwise");
    error.help("make a name real, as in `p has at most 3 decimals`")
}

pub fn to_whole(builder: &ModelBuilder, formula: &Formula) -> Result<Expr> {
    match to_scaled(builder, formula, false)? {
        Scaled { expr, unit: 1 } => Ok(expr),
        _ => Err(not_whole(builder, formula)),
    }
}

/// Whether a real number is among the names. Division is exact then.
pub fn has_reals(builder: &ModelBuilder, formula: &Formula) -> bool {
    let is_real = |var: VarId| matches!(builder.model.vars[var].kind, VarKind::Real { .. });
    let mut names = formula.names().into_iter();
    names.any(|name| builder.lookup(name).is_some_and(|(var, _)| is_real(var)))
}

/// Both numerators over one denominator, and that.
pub fn aligned(
    builder: &ModelBuilder,
    a: Scaled,
    b: Scaled,
    at: Offset,
) -> Result<(Expr, Expr, i128)> {
    let unit = (a.unit / gcd(a.unit, b.unit)).checked_mul(b.unit);
    let unit = unit.ok_or_else(|| too_large(builder, at))?;
    let [a, b] = [a, b].map(|it| reduced(builder, it.expr.times(unit / it.unit), 1, at));
    Ok((a?.expr, b?.expr, unit))
}

fn reduced(builder: &ModelBuilder, expr: Expr, unit: i128, at: Offset) -> Result<Scaled> {
    match expr {
        _ if unit > LIMIT => Err(too_large(builder, at)),
        Expr::Const(value) if value.saturating_abs() > LIMIT => Err(too_large(builder, at)),
        Expr::Const(value) => {
            let common = gcd(value, unit);
            let (expr, unit) = (Expr::Const(value / common), unit / common);
            Ok(Scaled { expr, unit })
        }
        expr => Ok(Scaled { expr, unit }),
    }
}

pub fn to_scaled(builder: &ModelBuilder, formula: &Formula, is_real: bool) -> Result<Scaled> {
    let at = formula.at();
    match formula {
        Formula::Number(number) => {
            let digits = number.digits.parse::<i128>().map_err(|_| too_large(builder, at))?;
            let power = 10i128.saturating_pow(number.exponent.unsigned_abs());
            match number.exponent {
                0.. => reduced(builder, Expr::Const(digits.saturating_mul(power)), 1, at),
                _ => reduced(builder, Expr::Const(digits), power, at),
            }
        }
        Formula::Name(name) => number_named(builder, name),
        Formula::Text(text, _) => {
            Err(builder.error_at(at, format!("`'{text}'` is a word, not a number")))
        }
        Formula::Dots => Err(builder.error("expected a number or a name, found `...`")),
        Formula::Negative(inner) => {
            let inner = to_scaled(builder, inner, is_real)?;
            reduced(builder, Expr::join(Op::Sub, Expr::Const(0), inner.expr), inner.unit, at)
        }
        Formula::Binary(operator, left, right) => {
            let left = to_scaled(builder, left, is_real)?;
            let right = to_scaled(builder, right, is_real && *operator != Operator::Pow)?;
            arithmetic(builder, *operator, left, right, is_real, at)
        }
        Formula::Call(Function::Abs | Function::Len, arguments) => {
            let inner = arguments.first().ok_or_else(|| builder.error("this has no argument"))?;
            magnitude(builder, inner, matches!(formula, Formula::Call(Function::Len, _)), is_real)
        }
        Formula::Call(function, arguments) => {
            check_call(builder, formula)?;
            let op = match function {
                Function::Min => Op::Min,
                Function::Max => Op::Max,
                _ => Op::Gcd,
            };
            let mut result = None;
            for argument in arguments {
                let next = to_scaled(builder, argument, is_real)?;
                result = Some(match result {
                    None => next,
                    Some(so_far) => combined(builder, op, so_far, next, at)?,
                });
            }
            result.ok_or_else(|| builder.error("this has no argument"))
        }
        Formula::Sum(_) | Formula::Count(_) => {
            match builder.totals.iter().find(|it| it.formula == *formula) {
                Some(total) => Ok(Scaled { expr: Expr::Total(total.slot), unit: total.unit }),
                None => Err(builder.error_at(at, "a sum or a count cannot stand here")),
            }
        }
    }
}

pub fn combined(
    builder: &ModelBuilder,
    op: Op,
    left: Scaled,
    right: Scaled,
    at: Offset,
) -> Result<Scaled> {
    let (left, right, unit) = aligned(builder, left, right, at)?;
    reduced(builder, Expr::join(op, left, right), unit, at)
}

fn arithmetic(
    builder: &ModelBuilder,
    operator: Operator,
    a: Scaled,
    b: Scaled,
    is_real: bool,
    at: Offset,
) -> Result<Scaled> {
    let (unit, is_whole) = (a.unit, a.unit == 1 && b.unit == 1);
    let divided = |a: Scaled, above: i128, below: i128| match below {
        0 => Err(builder.error_at(at, "this divides by zero")),
        _ => reduced(
            builder,
            a.expr.times(above * below.signum()),
            a.unit.saturating_mul(below.abs()),
            at,
        ),
    };
    match (operator, &b.expr) {
        (Operator::Add, _) => combined(builder, Op::Add, a, b, at),
        (Operator::Sub, _) => combined(builder, Op::Sub, a, b, at),
        (Operator::Mul, _) => {
            reduced(builder, Expr::join(Op::Mul, a.expr, b.expr), unit.saturating_mul(b.unit), at)
        }
        (Operator::Div | Operator::Rem, Expr::Const(0)) => divided(a, 1, 0),
        (Operator::Rem, _) => combined(builder, Op::Rem, a, b, at),
        (Operator::Div, &Expr::Const(below)) if is_real || !is_whole => divided(a, b.unit, below),
        (Operator::Div, _) if is_whole && !is_real => combined(builder, Op::Div, a, b, at),
        (Operator::Pow, &Expr::Const(exponent @ ..0)) if b.unit == 1 => {
            let base =
                arithmetic(builder, operator, a, Expr::Const(-exponent).into(), is_real, at)?;
            arithmetic(builder, Operator::Div, Expr::Const(1).into(), base, true, at)
        }
        (Operator::Pow, &Expr::Const(exponent)) if b.unit == 1 => {
            let unit = Op::Pow.apply(unit, exponent).unwrap_or(1);
            reduced(builder, Expr::join(Op::Pow, a.expr, b.expr), unit, at)
        }
        (Operator::Pow, _) if is_whole => combined(builder, Op::Pow, a, b, at),
        _ => {
            let error = builder.error_at(
                at,
                "with fractions, a divisor must be a number, and an exponent a whole one",
            );
            Err(error.help("multiply it out, as in `p * n <= 1`"))
        }
    }
}

/// A string's length, or a number's distance from zero.
fn magnitude(
    builder: &ModelBuilder,
    inner: &Formula,
    wants_length: bool,
    is_real: bool,
) -> Result<Scaled> {
    if let Some((var, subscripts)) = builder.named(inner) {
        if let Some(string) = builder.model.string_of(var)
            && (wants_length || !builder.model.is_digit(var))
        {
            if !is_general(&spelled(&subscripts)) {
                let error =
                    builder.error_at(inner.at(), "a length cannot pick one string of a list");
                return Err(error.help(USE_VALIDATOR));
            }
            return Ok(string.count.clone().into());
        }
        if let VarKind::Word(words) = &builder.model.vars[var].kind {
            let lengths: Arc<[u8]> = words.iter().map(|word| word.len() as u8).collect();
            return Ok(Expr::Lookup(
                lengths,
                Box::new(to_element(builder, var, &subscripts, inner.at())?),
            )
            .into());
        }
    }
    let Scaled { expr, unit } = to_scaled(builder, inner, is_real)?;
    if wants_length {
        let help = "bound a shorter number by its value, as in `x < 10^3`";
        let message = "only a string, a word or a number beyond 10^36 has a `len`";
        return Err(builder.unstatable(inner.at(), message, help));
    }
    let expr = match expr {
        Expr::Const(value) => Expr::Const(value.abs()),
        _ => Expr::Abs(Box::new(expr)),
    };
    Ok(Scaled { expr, unit })
}

fn number_named(builder: &ModelBuilder, name: &Name) -> Result<Scaled> {
    if let Some(position) = grid::position(builder, &name.text)
        && (name.subscripts.is_empty() && builder.lookup(name).is_none())
    {
        return Ok(Expr::Var(position).into());
    }
    let (var, subscripts) = builder.variable(name)?;
    let text = builder.name_of(var);
    if builder.model.is_digit(var) {
        let error =
            builder.error_at(name.at, format!("`{text}` is too long a number for a formula"));
        return Err(error.help(format!(
            "it can be compared, and its digits are `len({text})`; {USE_VALIDATOR}"
        )));
    }
    if builder.is_textual(var) {
        let error = builder.error_at(name.at, format!("`{text}` is a string, not a number"));
        return Err(error
            .help(format!("its length is `|{text}|`, and a letter or a word stands in quotes")));
    }
    let unit = builder.model.vars[var].kind.unit();
    let expr = to_element(builder, var, &subscripts, name.at)?;
    Ok(Scaled { expr, unit })
}

/// The variable itself, or the element that the subscripts pick.
pub fn to_element(
    builder: &ModelBuilder,
    var: VarId,
    subscripts: &[Formula],
    at: Offset,
) -> Result<Expr> {
    if !subscripts.iter().any(|it| builder.is_local(it)) {
        if let Some(element) = grid::element(builder, var, subscripts)? {
            return Ok(element);
        } else if is_general(&spelled(subscripts)) {
            return Ok(Expr::Var(var));
        }
    }
    let (spec, name) = (&builder.model.vars[var], builder.name_of(var));
    let depth = builder.depth(var);
    let is_in_some_rows = spec.parent.is_some_and(|id| builder.model.loops[id].arm != spec.arm);
    let refusal = match depth {
        0 => format!("`{name}` is one value, not a list"),
        _ if is_in_some_rows => {
            format!("`{name}` is only in some lines, so it has no positions")
        }
        _ if subscripts.len() > depth.min(2) => {
            format!("`{name}` has too many subscripts here")
        }
        _ => {
            let mut exprs =
                subscripts.iter().map(|it| to_whole(builder, it)).collect::<Result<Vec<_>>>()?;
            if let ([only], None) = (&mut exprs[..], &builder.axes) {
                only.rewrite(&mut |part| {
                    if *part == Expr::Var(J) {
                        *part = Expr::Var(I);
                    }
                });
            }
            return Ok(Expr::Element(var, exprs));
        }
    };
    Err(builder.error_at(at, refusal))
}
