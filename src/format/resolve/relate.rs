//! Adds a relation to the model, and decides at which moment it is checked.

use super::bind::{
    I, J, bind, check_subscripts, each, inputs, is_position, rewrite, stray_position,
};
use super::builder::{ModelBuilder, USE_VALIDATOR};
use super::grid::{take_diagonal, transposed};
use crate::error::Result;
use crate::format::model::{Expr, Frame, LoopId, Moment, Relation, SumId, Test, VarId};

const MOST_RELATIONS: usize = 1000;

/// Requires `least <= var <= most`.
pub fn confine(builder: &mut ModelBuilder, var: VarId, least: Expr, most: Expr) -> Result<()> {
    relate(builder, least, Test::Gap(0), Expr::Var(var))?;
    relate(builder, Expr::Var(var), Test::Gap(0), most)
}

/// Requires that a test gives 1.
pub fn require(builder: &mut ModelBuilder, test: Expr) -> Result<()> {
    relate(builder, Expr::Const(1), Test::Gap(0), test)
}

pub fn relate(builder: &mut ModelBuilder, left: Expr, test: Test, right: Expr) -> Result<()> {
    if builder.model.relations.len() >= MOST_RELATIONS {
        return Err(builder.error(format!("a format has at most {MOST_RELATIONS} comparisons")));
    }
    let mut it = Relation::implied((left, 0, right), (None, builder.arm), builder.rule);
    it.test = test;
    let sides = &mut [&mut it.left, &mut it.right];
    if let Some([left, right]) = transposed(builder, sides)? {
        let mirrored = Relation { left, right, ..it.clone() };
        return [it, mirrored].into_iter().try_for_each(|it| relate_in_grid(builder, it));
    }
    it.only_at = match take_diagonal(builder, sides)? {
        Some([column, row]) => vec![(column, Expr::Var(row))],
        None => single_out(builder, sides),
    };
    // In `a_i <= b_1`, the rows of `a` are over before `b_1` is read.
    let rows = rows_of(builder, sides);
    let last = inputs(sides).into_iter().max();
    let picks_ahead = last.is_some_and(|last| rows.is_some() && only_picks(builder, sides, last));
    if picks_ahead || waits_for_total(builder, sides, last) {
        return relate_late(builder, it, rows);
    }
    let unbound = it.clone();
    let binding = bind(builder, &mut [&mut it.left, &mut it.right])?;
    let Some(last) = binding.last else {
        return match it.holds(&Frame::default()) {
            true => Ok(()),
            false => Err(builder.error("this compares two numbers, and is never true")),
        };
    };
    // An output may need something of the input, such as an even length. That must not be
    // checked before the output is read, since the output may be one of the `or` lines.
    let is_needed_by_output =
        builder.rule >= builder.first_output_constraint && last < builder.model.first_output_var;
    if is_needed_by_output && can_wait(builder, &unbound, rows) {
        return relate_late(builder, unbound, rows);
    }
    (it.scope, it.moment) = (builder.model.vars[last].parent, Moment::At(last));
    it.is_partial = it.left.is_partial() || it.right.is_partial();
    if binding.looks_ahead && rows.is_some() {
        relate_late(builder, unbound, rows)?;
    }
    builder.model.relations.push(it);
    Ok(())
}

/// Checks the relation at each element of a grid for which its sides have values.
fn relate_in_grid(builder: &mut ModelBuilder, mut it: Relation) -> Result<()> {
    if let Some(last) = bind(builder, &mut [&mut it.left, &mut it.right])?.last {
        (it.scope, it.moment) = (builder.model.vars[last].parent, Moment::At(last));
    }
    it.is_partial = true;
    if !builder.model.relations.contains(&it) {
        builder.model.relations.push(it);
    }
    Ok(())
}

/// The loop of the last list that stands for each of its elements.
fn rows_of(builder: &ModelBuilder, exprs: &[&mut Expr]) -> Option<LoopId> {
    let mut lists = Vec::new();
    each(exprs, |part| match part {
        Expr::Var(var) if !is_position(*var) => lists.push(*var),
        Expr::Element(var, subscripts)
            if subscripts.iter().flat_map(Expr::vars).any(is_position) =>
        {
            lists.push(*var)
        }
        _ => {}
    });
    lists.retain(|&var| builder.model.vars[var].parent.is_some());
    builder.model.vars[lists.into_iter().max()?].parent
}

/// Whether the loop of `var` gives only single elements, while the rows are those of a list
/// that is over by then.
fn only_picks(builder: &ModelBuilder, exprs: &[&mut Expr], var: VarId) -> bool {
    let mut is_picked = false;
    each(exprs, |part| is_picked |= matches!(part, Expr::Element(list, _) if *list == var));
    let rows = rows_of(builder, exprs);
    is_picked && !builder.model.around(builder.model.vars[var].parent).any(|id| Some(id) == rows)
}

/// Whether a total is incomplete when `last` is read.
fn waits_for_total(builder: &ModelBuilder, exprs: &[&mut Expr], last: Option<VarId>) -> bool {
    let outermost = |var: VarId| builder.model.around(builder.model.vars[var].parent).last();
    let is_open = |slot: SumId| {
        let mut terms = builder.model.sums.iter().filter(|sum| sum.slot == slot);
        terms.any(|sum| {
            last.is_none_or(|last| {
                last <= sum.last
                    || outermost(last).is_some() && outermost(last) == outermost(sum.last)
            })
        })
    };
    exprs.iter().any(|expr| expr.any(|part| matches!(part, Expr::Total(slot) if is_open(*slot))))
}

/// If the last list gives just one element, or one row or column, as in `a_1 = 0`: makes that
/// the plain variable, and gives the positions where it is meant.
fn single_out(builder: &ModelBuilder, exprs: &mut [&mut Expr]) -> Vec<(VarId, Expr)> {
    let Some(last) = inputs(exprs).into_iter().max() else {
        return Vec::new();
    };
    let mut picks = Vec::new();
    each(exprs, |part| {
        picks.extend(matches!(part, Expr::Element(var, _) if *var == last).then(|| part.clone()))
    });
    let Some(pick @ Expr::Element(_, subscripts)) = picks.first() else {
        return Vec::new();
    };
    let loops: Vec<_> =
        builder.model.around(builder.model.vars[last].parent).take(subscripts.len()).collect();
    let start = builder.model.loops[loops[loops.len() - 1]].position;
    let is_known = |var| var < start && builder.is_known_before(var, loops[0]);
    let is_fixed = |expr: &Expr| !expr.is_partial() && expr.vars().into_iter().all(is_known);
    let mut places = Vec::new();
    for ((subscript, &id), own) in
        subscripts.iter().rev().zip(&loops).zip([[J, I], [I, I]][2 - subscripts.len()])
    {
        match subscript {
            _ if is_fixed(subscript) => {
                places.push((builder.model.loops[id].position, subscript.clone()))
            }
            _ if *subscript == Expr::Var(own) && subscripts.len() == 2 => {}
            _ => return Vec::new(),
        }
    }
    let mut rest: Vec<_> = exprs.iter().map(|expr| (**expr).clone()).collect();
    rest.iter_mut().for_each(|expr| {
        expr.rewrite(&mut |part| {
            if part == pick {
                *part = Expr::Const(0)
            }
        })
    });
    let is_alone = |expr: &Expr| {
        !expr.inputs().contains(&last)
            && expr.vars().into_iter().all(is_known)
            && !expr.any(|it| matches!(it, Expr::Total(_)))
    };
    if places.is_empty() || !rest.iter().all(is_alone) {
        return Vec::new();
    }
    rewrite(exprs, |part| {
        if part == pick {
            *part = Expr::Var(last)
        }
    });
    places
}

/// Checks the relation at the end of the record, in each row of `rows`.
fn relate_late(builder: &mut ModelBuilder, mut it: Relation, rows: Option<LoopId>) -> Result<()> {
    if !can_wait(builder, &it, rows) {
        let error =
            builder.error("this looks ahead, which works only for a list that is in no other");
        return Err(error.help(USE_VALIDATOR));
    }
    let position = rows.map(|id| Expr::Var(builder.model.loops[id].position));
    let mut lacks_rows = false;
    let mut place = |part: &mut Expr| match (&*part, &position) {
        (Expr::Var(var), Some(position)) if is_position(*var) => *part = position.clone(),
        (Expr::Var(var), None) if is_position(*var) => lacks_rows = true,
        _ => {}
    };
    rewrite(&mut [&mut it.left, &mut it.right], &mut place);
    if lacks_rows {
        return Err(stray_position(builder));
    }
    it.scope = rows;
    // The relation as written narrows the ranges of its names. The check needs their elements.
    let guide = it.clone();
    let sides = &mut [&mut it.left, &mut it.right];
    rewrite(sides, |part| {
        if let (Expr::Var(var), Some(position)) = (&*part, &position)
            && builder.model.vars[*var].parent.is_some()
            && *part != *position
        {
            *part = Expr::Element(*var, vec![position.clone()]);
        }
    });
    check_subscripts(builder, sides, None)?;
    (it.moment, it.is_partial) = (Moment::Late, it.left.is_partial() || it.right.is_partial());
    builder.model.relations.extend([guide, it]);
    Ok(())
}

/// Whether all that the relation needs is still known at the end of the record.
fn can_wait(builder: &ModelBuilder, relation: &Relation, rows: Option<LoopId>) -> bool {
    builder.arm.is_none()
        && rows.is_none_or(|id| builder.model.loops[id].parent.is_none())
        && !relation.any(|part| matches!(part, Expr::Compare(_)))
}
