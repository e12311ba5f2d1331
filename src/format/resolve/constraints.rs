//! Adds a constraint to the model, by passing each part to the file for its kind of rule.

use super::builder::{ModelBuilder, is_general, spelled};
use super::compare::add_comparison;
use super::conditions::{condition, misplaced_scope};
use super::formula::to_whole;
use super::lists::{make_distinct, make_ordered};
use super::property::add_property;
use super::relate::require;
use super::sums::{add_totals, check_reach, has_sum, try_add_bounded_sum};
use super::unstatable::{check_places, each_element};
use crate::error::Result;
use crate::format::model::{Expr, Order, VarId, VarKind};
use crate::format::syntax::{Chain, Constraint, Formula, Name, Predicate, Property, Scope, Sign};

pub fn add_constraint(
    builder: &mut ModelBuilder,
    constraint: &Constraint,
    scope: Option<Scope>,
) -> Result<()> {
    match constraint {
        Constraint::Chain(chain) => add_chain(builder, chain, scope),
        Constraint::All(parts) => {
            parts.iter().try_for_each(|part| add_constraint(builder, part, scope))
        }
        Constraint::Scoped(inner, scope) => add_constraint(builder, inner, Some(*scope)),
        Constraint::Property(Property {
            subjects,
            predicate: Predicate::InRange(least, most),
            ..
        }) if subjects.iter().any(has_sum) => {
            let links = vec![(Sign::AtMost, subjects.clone()), (Sign::AtMost, vec![most.clone()])];
            add_chain(builder, &Chain { first: vec![least.clone()], links }, scope)
        }
        _ if scope.is_some_and(|it| it != Scope::PerRecord) => Err(misplaced_scope(builder)),
        Constraint::Property(property) => {
            check_reach(builder, &constraint.formulas(), scope)?;
            add_totals(builder, &constraint.formulas())?;
            add_property(builder, property)
        }
        Constraint::Any(_) | Constraint::If(..) => {
            check_reach(builder, &constraint.formulas(), scope)?;
            add_totals(builder, &constraint.formulas())?;
            builder.in_each_arm(&constraint.formulas(), |builder| {
                check_places(builder, &constraint.formulas())?;
                let test = condition(builder, constraint)?;
                require(builder, test)
            })
        }
    }
}

fn add_chain(builder: &mut ModelBuilder, chain: &Chain, scope: Option<Scope>) -> Result<()> {
    let has_dots = chain.operands().any(|it| *it == Formula::Dots);
    let is_mixed = chain.links.iter().any(|(sign, _)| *sign != Sign::Equal);
    for operand in chain.operands().filter(|_| has_dots) {
        subscripted(builder, operand).map_or(Ok(()), |(var, _)| check_dots(builder, chain, var))?;
    }
    for (a, sign, b) in chain.pairs() {
        let (a, b) = (each_element(builder, a, sign), each_element(builder, b, sign.mirrored()));
        if try_add_list_rule(builder, a, sign, b, has_dots)? {
            continue;
        }
        // In `1 <= a_1 < ... < a_n <= 9` each element is meant, and in `0 = a_1 < ...` only one.
        let [a, b] = [a, b].map(|operand| match subscripted(builder, operand) {
            Some((var, _)) if has_dots && !(sign == Sign::Equal && is_mixed) => {
                Formula::Name(Name { at: operand.at(), ..Name::new(builder.name_of(var)) })
            }
            _ => operand.clone(),
        });
        if !try_add_bounded_sum(builder, &a, sign, &b, scope)? {
            check_reach(builder, &[&a, &b], scope)?;
            add_totals(builder, &[&a, &b])?;
            builder.in_each_arm(&[&a, &b], |builder| {
                check_places(builder, &[&a, &b])?;
                add_comparison(builder, &a, sign, &b)
            })?;
        }
    }
    Ok(())
}

/// Fails if the dots of `chain` stand for only a part of the list `var`.
fn check_dots(builder: &ModelBuilder, chain: &Chain, var: VarId) -> Result<()> {
    let Some(rows) = builder.model.vars[var].parent else { return Ok(()) };
    let (length, extra) = builder.model.loops[rows].count.split_constant();
    let (mut first, mut last) = (None, None);
    for (_, subscripts) in
        chain.operands().filter_map(|it| builder.named(it).filter(|it| it.0 == var))
    {
        match subscripts.first().filter(|_| subscripts.len() == 1).map(|it| to_whole(builder, it)) {
            Some(Ok(Expr::Const(place))) => first = Some(place.min(first.unwrap_or(place))),
            Some(Ok(place)) if matches!(place.split_constant().0, Expr::Var(it) if it.0 < var.0) => {
                let (name, offset) = place.split_constant();
                last = last.max(name.vars().first().map(|&name| (offset, name)));
            }
            _ => {}
        }
    }
    let (Some(first), Some((offset, name)), &Expr::Var(length)) = (first, last, length) else {
        return Ok(());
    };
    let is_written = builder.model.vars[length].kind == VarKind::Integer;
    if is_written && (name != length || offset.saturating_sub(first) < extra.saturating_sub(1)) {
        let message = format!("dots must stand for all of `{}`", builder.name_of(var));
        let help = "for a part of it, write as in `if i >= 2 then a_i <= 5`";
        return Err(builder.unstatable(chain.first[0].at(), message, help));
    }
    Ok(())
}

/// The list and the subscript, if `formula` is a name that has one.
fn subscripted(builder: &ModelBuilder, formula: &Formula) -> Option<(VarId, String)> {
    let Formula::Name(name) = formula else {
        return None;
    };
    let (var, subscripts) = builder.lookup(name)?;
    (!subscripts.is_empty()).then(|| (var, spelled(&subscripts)))
}

/// Adds what two elements of one list say of it all, as in `a_i != a_j` and `a_i <= a_{i+1}`.
fn try_add_list_rule(
    builder: &mut ModelBuilder,
    a: &Formula,
    sign: Sign,
    b: &Formula,
    has_dots: bool,
) -> Result<bool> {
    let (Some((var, first)), Some((other, second))) =
        (subscripted(builder, a), subscripted(builder, b))
    else {
        return Ok(false);
    };
    if var != other || first == second {
        return Ok(false);
    }
    let list = Formula::name(builder.name_of(var));
    let row = |subscripts: &str| subscripts.rsplit_once(',').map(|it| it.0.to_owned());
    if sign == Sign::Unequal
        && is_general(&first)
        && is_general(&second)
        && row(&first) == row(&second)
    {
        return make_distinct(builder, &[&list], Default::default()).map(|()| true);
    } else if sign == Sign::Unequal && has_dots {
        let help = "write `a is distinct`, or `a_i != a_{i+1}`";
        return Err(builder.unstatable(a.at(), "this can be read in several ways", help));
    }
    let Some((first, second)) = rank(&first).zip(rank(&second)) else { return Ok(false) };
    if matches!(sign, Sign::Equal | Sign::Unequal)
        || !(has_dots || first.abs_diff(second) == 1 && first.min(second) > 0)
    {
        return Ok(false);
    }
    let order = Order {
        descending: matches!(sign, Sign::Greater | Sign::AtLeast) == (first < second),
        strict: matches!(sign, Sign::Greater | Sign::Less),
        rule: builder.rule,
    };
    make_ordered(builder, &list, order, false).map(|()| true)
}

/// Orders subscripts by how far along a list they point. Only those that move with `i` are
/// positive, and neighbours among them differ by one.
fn rank(subscript: &str) -> Option<i64> {
    let before_end = |(_, steps): (&str, &str)| steps.parse::<u8>().map_or(1, i64::from);
    match subscript {
        "i-1" => Some(1),
        "i" => Some(2),
        "i+1" => Some(3),
        _ if subscript.contains(['i', 'j']) => None,
        _ => Some(match subscript.parse::<u8>() {
            Ok(number) => i64::from(number) - 1000,
            Err(_) => -1 - subscript.rsplit_once('-').map_or(0, before_end),
        }),
    }
}
