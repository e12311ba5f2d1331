//! Adds sums and counts to the model.

use super::bind::{bind, is_position};
use super::builder::{ModelBuilder, Total, USE_VALIDATOR};
use super::conditions::{condition, misplaced_scope};
use super::formula::{Scaled, aligned, combined, has_reals, not_whole, to_scaled};
use super::grid::take_diagonal;
use super::unstatable::check_places;
use crate::error::Result;
use crate::format::model::{Expr, Interval, LayoutNode, LoopId, Op, Reach, Sum, SumId, VarId};
use crate::format::syntax::{Formula, Name, Operator, Repeat, Scope, Sign};

/// The sums and counts that `formula` adds up, each with whether it is taken away, if it has no more.
fn parts(formula: &Formula, is_negative: bool) -> Option<Vec<(&Formula, bool)>> {
    match formula {
        Formula::Sum(_) | Formula::Count(_) => Some(vec![(formula, is_negative)]),
        Formula::Binary(operator @ (Operator::Add | Operator::Sub), left, right) => {
            let right = parts(right, is_negative != (*operator == Operator::Sub))?;
            Some([parts(left, is_negative)?, right].concat())
        }
        _ => None,
    }
}

/// The outermost sums and counts in `formula`.
fn sums_in(formula: &Formula) -> Vec<&Formula> {
    match formula {
        Formula::Sum(_) | Formula::Count(_) => vec![formula],
        _ => formula.children().into_iter().flat_map(sums_in).collect(),
    }
}

pub fn has_sum(formula: &Formula) -> bool {
    !sums_in(formula).is_empty()
}

/// What one row adds to a sum or a count.
fn row_term(builder: &ModelBuilder, formula: &Formula) -> Result<Scaled> {
    check_places(builder, &formula.children())?;
    match formula {
        _ if formula.children().into_iter().any(has_sum) => Err(builder
            .error_at(formula.at(), "a sum or a count cannot hold another")
            .help(USE_VALIDATOR)),
        Formula::Count(test) => Ok(condition(builder, test)?.into()),
        Formula::Sum(term) => to_scaled(builder, term, has_reals(builder, term)),
        _ => to_scaled(builder, formula, false),
    }
}

/// A sum without bounds, per record.
fn new_sum(
    builder: &mut ModelBuilder,
    mut term: Scaled,
    slot: SumId,
    formula: &Formula,
) -> Result<Sum> {
    if let Some([column, row]) = take_diagonal(builder, &mut [&mut term.expr])? {
        let is_on_it = Expr::join(Op::Equal, Expr::Var(column), Expr::Var(row));
        term.expr = Expr::join(Op::Mul, term.expr, is_on_it);
    }
    let binding = bind(builder, &mut [&mut term.expr])?;
    let last =
        binding.last.filter(|&var| builder.model.counter != Some(var) && !binding.looks_ahead);
    let message = "a sum must add up a value of the record, from what has been read";
    Ok(Sum {
        last: last.ok_or_else(|| builder.error_at(formula.at(), message))?,
        term: term.expr,
        slot,
        least: None,
        most: None,
        reach: Reach::Record,
        in_every_prefix: false,
        is_count: matches!(formula, Formula::Count(_)),
        bounds_lengths: false,
        unit: term.unit,
        term_range: Interval::ANY,
        terms: Vec::new(),
        rule: builder.rule,
    })
}

/// Fails for a sum over the records of a file, unless it stands alone beside its bound.
pub fn check_reach(
    builder: &ModelBuilder,
    formulas: &[&Formula],
    scope: Option<Scope>,
) -> Result<()> {
    let is_listed = |name: &&Name| builder.lookup(name).is_none() || builder.is_list(name);
    let mut sums = formulas.iter().flat_map(|it| sums_in(it));
    match sums.find(|sum| !sum.names().iter().any(is_listed)) {
        Some(sum) if scope.is_none() && builder.model.repeat != Repeat::Once => {
            let message = "a sum over all records needs a plain bound";
            Err(builder.unstatable(sum.at(), message, "write it as in `sum n <= 10^5`"))
        }
        _ => Ok(()),
    }
}

/// Adds a running total for each sum and count in `formulas`. Call this before translating them.
pub fn add_totals(builder: &mut ModelBuilder, formulas: &[&Formula]) -> Result<()> {
    builder.totals.clear();
    for formula in formulas.iter().flat_map(|it| sums_in(it)) {
        let (slot, mut unit) = (builder.model.sums.next_key(), 1);
        builder.in_each_arm(&formula.children(), |builder| {
            let term = row_term(builder, formula)?;
            unit = term.unit;
            let sum = new_sum(builder, term, slot, formula)?;
            builder.model.sums.push(sum);
            Ok(())
        })?;
        builder.totals.push(Total { formula: formula.clone(), slot, unit });
    }
    Ok(())
}

/// Adds the comparison if it bounds a sum by what is known before the first term. Generation
/// can aim for such a bound, while it can only check any other.
pub fn try_add_bounded_sum(
    builder: &mut ModelBuilder,
    a: &Formula,
    sign: Sign,
    b: &Formula,
    scope: Option<Scope>,
) -> Result<bool> {
    let zero = Formula::number(0);
    let plain = match (parts(a, false), parts(b, true)) {
        (Some(left), Some(right)) => Some(([left, right].concat(), sign, &zero)),
        (Some(left), None) => Some((left, sign, b)),
        (None, Some(_)) => parts(b, false).map(|right| (right, sign.mirrored(), a)),
        (None, None) => None,
    };
    // `sum a = sum b` compares two lists of one record.
    let has_list = |it: &Formula| it.names().iter().any(|it| builder.is_list(it));
    let scope = scope.or((has_sum(a) && has_sum(b) && has_list(a)).then_some(Scope::PerRecord));
    let mut sums = Vec::new();
    if let Some((parts, sign, bound)) = plain.filter(|it| it.1 != Sign::Unequal && !has_sum(it.2)) {
        let inside: Vec<_> =
            parts.iter().flat_map(|(part, _)| part.children()).chain([bound]).collect();
        let slot = builder.model.sums.next_key();
        let has_same_arms = |(part, _): &(&Formula, bool)| {
            builder.arms_of(&part.children()) == builder.arms_of(&inside)
        };
        if parts.iter().all(has_same_arms) {
            builder.in_each_arm(&inside, |builder| {
                sums.push(bounded_sum(builder, &parts, (sign, bound), slot, scope)?);
                Ok(())
            })?;
        }
    }
    match sums.into_iter().collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()) {
        Some(sums) => builder.model.sums.extend(sums),
        None if scope.is_some_and(|it| it != Scope::PerRecord) && (has_sum(a) || has_sum(b)) => {
            return Err(misplaced_scope(builder));
        }
        None => return Ok(false),
    }
    Ok(true)
}

fn bounded_sum(
    builder: &mut ModelBuilder,
    parts: &[(&Formula, bool)],
    (sign, bound): (Sign, &Formula),
    slot: SumId,
    scope: Option<Scope>,
) -> Result<Option<Sum>> {
    let (first, at) = (parts[0].0, parts[0].0.at());
    let (mut term, mut lists) = (None, Vec::new());
    for &(part, is_negative) in parts {
        let next = row_term(builder, part)?;
        let last = next.expr.inputs().into_iter().filter(|&var| !is_position(var)).max();
        lists.push(last.map(|var| builder.model.vars[var].parent));
        term = Some(match term {
            None => next,
            Some(so_far) => {
                combined(builder, if is_negative { Op::Sub } else { Op::Add }, so_far, next, at)?
            }
        });
    }
    let Some(term) = term.filter(|_| lists.iter().all(|it| *it == lists[0])) else {
        return Ok(None);
    };
    let limit = to_scaled(builder, bound, term.unit > 1)?;
    if term.unit == 1 && limit.unit > 1 && matches!(limit.expr, Expr::Const(_)) {
        return Err(not_whole(builder, bound));
    }
    let (expr, limit, unit) = aligned(builder, term, limit, at)?;
    let mut sum = new_sum(builder, Scaled { expr, unit }, slot, first)?;
    sum.is_count = parts.iter().all(|(part, _)| matches!(part, Formula::Count(_)));
    let (list, names) = (builder.model.vars[sum.last].parent, limit.vars());
    let is_line = |id: &LoopId| {
        !builder.model.loops[*id].body.iter().any(|it| matches!(it, LayoutNode::LineEnd))
    };
    sum.reach = match (scope, list) {
        (Some(Scope::PerLine), _) => Reach::Loop(
            list.filter(is_line)
                .ok_or_else(|| builder.error("`per line` needs an array or a string"))?,
        ),
        (Some(Scope::EveryPrefix), Some(id)) if is_line(&id) => Reach::Loop(id),
        (None, _)
            if names.is_empty()
                && builder.model.repeat != Repeat::Once
                && !(sum.is_count && list.is_some()) =>
        {
            Reach::File
        }
        _ => Reach::Record,
    };
    let (start, around) = match sum.reach {
        Reach::Loop(id) => (builder.model.loops[id].position, builder.model.loops[id].parent),
        _ => (sum.term.inputs().into_iter().min().unwrap_or(sum.last), None),
    };
    let is_known = |&var: &VarId| {
        var < start && builder.model.is_visible(var, around) && builder.model.counter != Some(var)
    };
    if limit.is_partial() || !names.iter().all(is_known) {
        return Ok(None);
    }
    sum.in_every_prefix = scope == Some(Scope::EveryPrefix);
    let moved = |amount| Some(limit.clone().plus(amount));
    (sum.least, sum.most) = match sign {
        Sign::Less => (None, moved(-1)),
        Sign::AtMost => (None, moved(0)),
        Sign::Greater => (moved(1), None),
        Sign::AtLeast => (moved(0), None),
        Sign::Equal | Sign::Unequal => (moved(0), moved(0)),
    };
    Ok(Some(sum))
}
