//! Translates a constraint into an expression that is 1 where it holds, and else 0.

use super::builder::{ModelBuilder, USE_VALIDATOR};
use super::formula::{aligned, has_reals, not_whole, to_scaled, to_whole};
use super::texts::text_sides;
use super::words::{DIFFERENT, FALLING, OF_NUMBERS, RISING, Words, read_words};
use crate::error::{Error, Result};
use crate::format::model::{Expr, NumberSet, Op};
use crate::format::syntax::{Constraint, Formula, Offset, Predicate, Property, Sign};

/// An expression that is 1 where the constraint holds, and else 0.
pub fn condition(builder: &ModelBuilder, constraint: &Constraint) -> Result<Expr> {
    let each = |parts: &[Constraint]| parts.iter().map(|it| condition(builder, it)).collect();
    let (op, tests): (_, Result<Vec<_>>) = match constraint {
        Constraint::Chain(chain) => {
            let pairs = chain.pairs().into_iter();
            (Op::Min, pairs.map(|(a, sign, b)| pair_condition(builder, a, sign, b)).collect())
        }
        Constraint::All(parts) => (Op::Min, each(parts)),
        Constraint::Any(parts) => (Op::Max, each(parts)),
        Constraint::If(test, then) => {
            (Op::AtMost, Ok(vec![condition(builder, test)?, condition(builder, then)?]))
        }
        Constraint::Property(property) => (Op::Min, property_conditions(builder, property)),
        Constraint::Scoped(..) => return Err(misplaced_scope(builder)),
    };
    Ok(tests?.into_iter().reduce(|a, b| Expr::join(op, a, b)).unwrap_or(Expr::Const(1)))
}

pub fn pair_condition(
    builder: &ModelBuilder,
    a: &Formula,
    sign: Sign,
    b: &Formula,
) -> Result<Expr> {
    let (a, b) = comparable_sides(builder, a, sign, b)?;
    Ok(match sign {
        Sign::AtMost => Expr::join(Op::AtMost, a, b),
        Sign::AtLeast => Expr::join(Op::AtMost, b, a),
        Sign::Less => Expr::join(Op::AtMost, a.plus(1), b),
        Sign::Greater => Expr::join(Op::AtMost, b.plus(1), a),
        Sign::Equal => Expr::join(Op::Equal, a, b),
        Sign::Unequal => Expr::join(Op::Equal, a, b).negated(),
    })
}

/// Two whole numbers that compare as `a` and `b` do.
pub fn comparable_sides(
    builder: &ModelBuilder,
    a: &Formula,
    sign: Sign,
    b: &Formula,
) -> Result<(Expr, Expr)> {
    let is_equality = matches!(sign, Sign::Equal | Sign::Unequal);
    if let Some(sides) = text_sides(builder, a, b, is_equality)? {
        return Ok(sides);
    }
    if let Some((b, a)) = text_sides(builder, b, a, is_equality)? {
        return Ok((a, b));
    }
    let is_real = has_reals(builder, a) || has_reals(builder, b);
    let (left, right) = (to_scaled(builder, a, is_real)?, to_scaled(builder, b, is_real)?);
    for (formula, side) in [(a, &left), (b, &right)] {
        if !is_real && side.unit > 1 && matches!(side.expr, Expr::Const(_)) {
            return Err(not_whole(builder, formula));
        }
    }
    aligned(builder, left, right, a.at()).map(|(a, b, _)| (a, b))
}

/// Expressions that are all 1 where the property holds.
pub fn property_conditions(builder: &ModelBuilder, property: &Property) -> Result<Vec<Expr>> {
    let members = match &property.predicate {
        Predicate::InSet(members) => members.clone(),
        Predicate::Alphabet(letters) => {
            let at = property.subjects.first().map_or(Offset(0), Formula::at);
            letters.iter().map(|&it| Formula::Text(char::from(it).into(), at)).collect()
        }
        Predicate::InRange(least, most) => {
            let pairs = property.subjects.iter().flat_map(|it| [(least, it), (it, most)]);
            return pairs.map(|(a, b)| pair_condition(builder, a, Sign::AtMost, b)).collect();
        }
        Predicate::Described(_, parts) => {
            let words = read_words(builder, parts)?;
            if words.kind.is_none() && !words.any(&[DIFFERENT, RISING, FALLING].concat()) {
                let subjects = Vec::from_iter(&property.subjects);
                let mut tests = number_conditions(builder, &subjects, &words)?;
                for subject in subjects {
                    let bounds = words.bounds(builder, subject)?.into_iter();
                    tests.extend(bounds.map(|(low, high)| Expr::join(Op::AtMost, low, high)));
                }
                return Ok(tests);
            }
            Vec::new()
        }
        _ => Vec::new(),
    };
    let mut is_member = |subject| {
        let tests = members.iter().map(|it| pair_condition(builder, subject, Sign::Equal, it));
        let any =
            tests.collect::<Result<Vec<_>>>()?.into_iter().reduce(|a, b| Expr::join(Op::Max, a, b));
        let message = "this is said of a whole name, so it cannot be counted or hold only at times";
        any.ok_or_else(|| builder.error(message).help(USE_VALIDATOR))
    };
    property.subjects.iter().map(&mut is_member).collect()
}

pub fn number_conditions(
    builder: &ModelBuilder,
    subjects: &[&Formula],
    words: &Words,
) -> Result<Vec<Expr>> {
    let exprs = subjects
        .iter()
        .map(|it| whole_or_last_digit(builder, it, words))
        .collect::<Result<Vec<_>>>()?;
    let mut tests = Vec::new();
    for claim in &words.claims {
        let argument = |example| {
            let missing = || builder.error(format!("this needs a number, as in `{example}`"));
            claim.argument.clone().ok_or_else(missing)
        };
        let as_said = |test: Expr| if claim.is_denied { test.negated() } else { test };
        let (set, argument, offset) = match claim.word.trim_end_matches('s') {
            "coprime" if exprs.len() < 2 => {
                return Err(builder.error("this needs two numbers, as in `a, b are coprime`"));
            }
            "coprime" => {
                for (number, a) in exprs.iter().enumerate() {
                    let divisors =
                        exprs[..number].iter().map(|b| Expr::join(Op::Gcd, a.clone(), b.clone()));
                    tests.extend(
                        divisors.map(|it| as_said(Expr::join(Op::Equal, it, Expr::Const(1)))),
                    );
                }
                continue;
            }
            "even" => (NumberSet::Multiples, Expr::Const(2), 0),
            "odd" => (NumberSet::Multiples, Expr::Const(2), 1),
            "prime" => (NumberSet::Primes, Expr::Const(0), 0),
            "square" => (NumberSet::Squares, Expr::Const(0), 0),
            "power" => (NumberSet::Powers, argument("n is a power of 2")?, 0),
            _ => (NumberSet::Multiples, argument("n is a multiple of 3")?, 0),
        };
        tests.extend(
            exprs.iter().map(|it| {
                as_said(Expr::join(Op::In(set), it.clone().plus(offset), argument.clone()))
            }),
        );
    }
    Ok(tests)
}

/// A long number is as even as its last digit.
fn whole_or_last_digit(builder: &ModelBuilder, subject: &Formula, words: &Words) -> Result<Expr> {
    let is_parity =
        words.all.iter().all(|it| ["even", "odd"].contains(it) || !OF_NUMBERS.contains(it));
    let long = builder.named(subject).filter(|(var, _)| is_parity && builder.model.is_digit(*var));
    match long.and_then(|(var, _)| Some((var, builder.model.string_of(var)?.count.clone()))) {
        Some((var, length)) => Ok(Expr::Element(var, vec![length])),
        None => to_whole(builder, subject),
    }
}

pub fn misplaced_scope(builder: &ModelBuilder) -> Error {
    let error =
        builder.error("`per line` and `in every prefix` need a plain bound on a sum or a count");
    error.help("as in `count(s = '-') <= count(s = '+') in every prefix`; the bound must come before the list")
}
