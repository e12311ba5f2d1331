//! Works out what the constraints imply, so that a value can be chosen with the later ones in mind.

use super::expr::{Expr, Op};
use super::ids::{LoopId, RuleId, VarId};
use super::interval::{Interval, LIMIT};
use super::layout::Model;
use super::rules::{Moment, Operand, Reach, Relation, Test};
use super::var::VarKind;
use crate::error::{Error, Result};

/// Ranges only ever narrow, so stopping early loses precision and nothing else.
const MOST_ROUNDS: usize = 16;
const MOST_RELATIONS: usize = 2000;

pub fn derive(model: &mut Model) -> Result<()> {
    for rows in model.loops.clone() {
        // No length is negative.
        let place = (rows.parent, rows.arm);
        (model.relations).push(Relation::implied(
            (Expr::Const(0), 0, rows.count),
            place,
            rows.rule,
        ));
    }
    imply_from_ends(model);
    imply_chains(model)?;
    imply_through_formulas(model);
    narrow_ranges(model)?;
    imply_room_for_distinct_rows(model);
    imply_room_for_sums(model);
    imply_room_for_later_lists(model);
    narrow_ranges(model)
}

/// In an ascending list, `a_n <= 99` bounds every element.
fn imply_from_ends(model: &mut Model) {
    for relation in model.relations.clone() {
        let (Moment::At(var), [(_, index)]) = (relation.moment, &relation.only_at[..]) else {
            continue;
        };
        let (Some(order), Some(id)) = (model.vars[var].rules.order, model.vars[var].parent) else {
            continue;
        };
        let rows = &model.loops[id];
        let mut ends = [Expr::Const(rows.first), rows.count.clone().plus(rows.first - 1)];
        ends.rotate_left(order.descending.into());
        let end = relation.side_of(var).map(|side| &ends[usize::from(side == Operand::Left)]);
        if end == Some(index) && !relation.is_partial {
            let (only_at, moment) = (Vec::new(), Moment::Never);
            model.relations.push(Relation { only_at, moment, ..relation });
        }
    }
}

/// What must stay on `side` of `var` and is known before it, with the gap and the rule.
fn earlier_bounds(model: &Model, var: VarId, side: Operand) -> Vec<(Expr, i128, RuleId)> {
    let bound = |relation: &Relation| {
        let (other, Test::Gap(gap)) = (
            match (relation.side_of(var)?, side) {
                (Operand::Left, Operand::Right) => &relation.right,
                (Operand::Right, Operand::Left) => &relation.left,
                _ => return None,
            },
            relation.test,
        ) else {
            return None;
        };
        let is_earlier = other.vars().iter().all(|&id| id < var);
        (is_earlier
            && relation.is_plain()
            && relation.scope == model.vars[var].parent
            && relation.arm == model.vars[var].arm)
            .then(|| (other.clone(), gap, relation.rule))
    };
    model.relations.iter().filter_map(bound).collect()
}

/// From `u < v` and `v <= n` follows `u < n`, which is needed when `u` is chosen.
fn imply_chains(model: &mut Model) -> Result<()> {
    for var in model.vars.keys().rev() {
        let above = earlier_bounds(model, var, Operand::Right);
        for (left, first_gap, first_rule) in earlier_bounds(model, var, Operand::Left) {
            for (right, second_gap, second_rule) in &above {
                let (gap, rule) =
                    (first_gap.saturating_add(*second_gap), first_rule.max(*second_rule));
                if left == *right && gap > 0 {
                    return Err(impossible(model, var, rule));
                }
                let place = (model.vars[var].parent, model.vars[var].arm);
                let relation = Relation::implied((left.clone(), gap, right.clone()), place, rule);
                let has_room = model.relations.len() < MOST_RELATIONS;
                if has_room && left != *right && !model.relations.contains(&relation) {
                    model.relations.push(relation);
                }
            }
        }
    }
    Ok(())
}

/// From `u <= n + m` and `n + m <= 9` follows `u <= 9`, which the ranges of `n` and `m` hide.
fn imply_through_formulas(model: &mut Model) {
    let mut implied = Vec::new();
    for outer in model.relations.iter().filter(|it| it.is_plain() && it.scope.is_none()) {
        let ((formula, added), Test::Gap(room)) = (outer.left.split_constant(), outer.test) else {
            continue;
        };
        if formula.vars().len() < 2 || !outer.right.vars().is_empty() || outer.arm.is_some() {
            continue;
        }
        for inner in model.relations.iter().filter(|it| it.is_plain()) {
            if let ((same, offset), Test::Gap(gap)) = (inner.right.split_constant(), inner.test)
                && same == formula
            {
                let gap = gap.saturating_add(room).saturating_add(added).saturating_sub(offset);
                let sides = (inner.left.clone(), gap, outer.right.clone());
                implied.push(Relation::implied(sides, (inner.scope, inner.arm), inner.rule));
            }
        }
    }
    model.relations.extend(implied.into_iter().take(MOST_RELATIONS));
}

/// The number of rows in the loop `id` and those around it, up to `outermost`, if the outer ones
/// do not change the inner ones' lengths.
fn rows_within(model: &Model, id: LoopId, outermost: LoopId) -> Option<Expr> {
    let loops = model.around(Some(id)).take_while(|&it| Some(it) != model.loops[outermost].parent);
    let counts = loops.map(|it| model.loops[it].count.clone());
    let rows = counts.reduce(|a, b| Expr::join(Op::Mul, a, b))?;
    let start = model.loops[outermost].position;
    let is_known = |var| var < start && model.is_visible(var, model.loops[outermost].parent);
    rows.vars().into_iter().all(is_known).then_some(rows)
}

/// A list of different values, or of different rows, is no longer than their number.
fn imply_room_for_distinct_rows(model: &mut Model) {
    let strict = model.vars.iter_enumerated().filter(|(_, var)| !var.is_permutation);
    let strict = strict.filter_map(|(id, var)| {
        Some((vec![id], var.parent?, var.rules.order.filter(|it| it.strict)?.rule))
    });
    let distinct = model.distincts.iter().filter(|it| !it.of_texts);
    let distinct = distinct.map(|it| (it.vars.clone(), it.within, it.rule));
    for (vars, within, rule) in strict.chain(distinct).collect::<Vec<_>>() {
        let (spec, outer) = (&model.vars[vars[0]], &model.loops[within]);
        let rows = spec.parent.filter(|_| spec.arm == outer.arm);
        let Some(rows) = rows.and_then(|id| rows_within(model, id, within)) else {
            continue;
        };
        let rooms = vars.iter().map(|&var| {
            let range = model.vars[var].range;
            let members =
                model.vars[var].rules.members.as_ref().map_or(i128::MAX, |it| it.0.len() as i128);
            let mut tops = earlier_bounds(model, var, Operand::Right);
            tops.retain(|(top, ..)| {
                top.vars()
                    .iter()
                    .all(|&id| id < outer.position && model.is_visible(id, outer.parent))
            });
            let tops = tops.into_iter().map(|(top, gap, _)| top.plus(1 - gap - range.lo));
            let room = tops.fold(Expr::Const(members.min(range.hi - range.lo + 1)), |a, b| {
                Expr::join(Op::Min, a, b)
            });
            // An empty list fits any range.
            Expr::join(Op::Max, room, Expr::Const(0))
        });
        let room = rooms.fold(Expr::Const(1), |a, b| Expr::join(Op::Mul, a, b));
        let place = (outer.parent, outer.arm);
        model.relations.push(Relation::implied((rows, 0, room), place, rule));
    }
}

/// A sum's list is no longer than the sum allows, and no shorter than a count needs.
fn imply_room_for_sums(model: &mut Model) {
    for sum in model.sums.clone() {
        let (term, spec) = (model.range_of(&sum.term), &model.vars[sum.last]);
        let (scope, arm) = (spec.parent, spec.arm);
        let mut implied = Vec::new();
        let outermost = match sum.reach {
            Reach::Loop(id) => Some(id),
            _ => model.around(scope).last(),
        };
        if let (Some(least), Some((id, outermost))) = (&sum.least, scope.zip(outermost))
            && sum.is_count
            && sum.reach != Reach::File
            && !sum.in_every_prefix
            && let Some(rows) = rows_within(model, id, outermost)
        {
            let place = (model.loops[outermost].parent, model.loops[outermost].arm);
            implied.push(((least.clone(), 0, rows.times(term.hi.max(1))), place));
        }
        if let Some(most) =
            sum.most.filter(|_| term.lo >= 0 && !sum.is_count && !sum.term.is_partial())
        {
            if let Some(rows) =
                scope.map(|id| &model.loops[id]).filter(|it| term.lo > 0 && it.arm == arm)
            {
                let total = Expr::join(Op::Mul, rows.count.clone(), Expr::Const(term.lo));
                implied.push(((total, 0, most.clone()), (rows.parent, rows.arm)));
            }
            implied.push(((sum.term, 0, most), (scope, arm)));
        }
        let relations =
            implied.into_iter().map(|(sides, place)| Relation::implied(sides, place, sum.rule));
        model.relations.extend(relations);
    }
}

/// In `m times: k a[k]` with a bound on `sum a`, each `k` leaves room for the shortest lists after it.
fn imply_room_for_later_lists(model: &mut Model) {
    for (number, sum) in model.sums.clone().into_iter_enumerated() {
        let least_term = model.range_of(&sum.term).lo;
        let (Some(most), Some(id)) = (sum.most, model.vars[sum.last].parent) else { continue };
        let rows = model.loops[id].clone();
        let (&Expr::Var(length), Some(outer)) = (&rows.count, rows.parent) else { continue };
        let (spec, outer) = (&model.vars[length], model.loops[outer].clone());
        let element = &model.vars[sum.last];
        let is_in_each_row = spec.parent == rows.parent
            && [element.arm, rows.arm] == [outer.arm; 2]
            && !sum.term.is_partial();
        let spans_rows =
            sum.reach != Reach::Loop(id) && most.inputs().into_iter().all(|it| outer.is_fixed(it));
        // Otherwise the cheapest list is not the least term over and over.
        let may_repeat = element.rules.order.is_none()
            && !model.distincts.iter().any(|it| it.vars.contains(&sum.last));
        if least_term <= 0 || spec.range.lo <= 0 || !(is_in_each_row && spans_rows && may_repeat) {
            continue;
        }
        model.sums[number].bounds_lengths = true;
        let least_list = spec.range.lo.saturating_mul(least_term);
        let last = outer.count.clone().plus(outer.first - 1);
        let later = Expr::join(Op::Sub, last, Expr::Var(outer.position)).times(least_list);
        let used = Expr::join(Op::Add, Expr::Total(sum.slot), later);
        let room = Expr::join(Op::Sub, most.clone(), used);
        let longest = Expr::join(Op::Div, room, Expr::Const(least_term));
        let implied = [
            ((outer.count.times(least_list), 0, most), (outer.parent, outer.arm)),
            ((rows.count, 0, longest), (rows.parent, rows.arm)),
        ];
        let relations = implied.map(|(sides, place)| Relation::implied(sides, place, sum.rule));
        model.relations.extend(relations);
    }
}

/// Whether the relation says something about every value of `var`. One in a loop that may be
/// empty, or in an alternative, does not bind what is outside.
pub fn binds(model: &Model, relation: &Relation, var: VarId) -> bool {
    let spec = &model.vars[var];
    let is_beside = |id: LoopId| Some(id) == spec.parent || model.loops[id].borrowed.contains(&var);
    let mut between = model.around(relation.scope).take_while(|&id| !is_beside(id));
    let is_one_element = !relation.only_at.is_empty() && relation.moment == Moment::At(var);
    spec.kind != VarKind::Position
        && (relation.arm.is_none() || relation.arm == spec.arm)
        && !is_one_element
        && !names_neighbour(model, relation)
        && between.all(|id| model.range_of(&model.loops[id].count).lo > 0)
}

/// Whether it names an element by its position, as `a_{i-1}`, which the first row does not have.
pub fn names_neighbour(model: &Model, relation: &Relation) -> bool {
    let is_position = |var: VarId| model.vars[var].kind == VarKind::Position;
    relation.is_partial
        && relation.any(|part| matches!(part, Expr::Element(_, it) if it.iter().flat_map(Expr::vars).any(is_position)))
}

fn narrow_ranges(model: &mut Model) -> Result<()> {
    for _ in 0..MOST_ROUNDS {
        let before: Vec<_> = model.vars.iter().map(|var| var.range).collect();
        for id in model.loops.keys() {
            let rows = &model.loops[id];
            let count = model.range_of(&rows.count).hi.clamp(1, 4 * LIMIT);
            model.vars[rows.position].range = Interval::new(rows.first, rows.first + count - 1);
        }
        for number in model.relations.keys() {
            for var in model.relations[number].vars() {
                let relation = &model.relations[number];
                if !binds(model, relation, var) {
                    continue;
                }
                let range =
                    relation.narrow(var, relation.side_of(var), model.vars[var].range, model);
                if range.is_empty() {
                    return Err(impossible(model, var, relation.rule));
                }
                model.vars[var].range = range;
            }
        }
        if model.vars.iter().map(|var| var.range).eq(before) {
            break;
        }
    }
    Ok(())
}

/// A variable whose range ends only at the limit on all numbers, and whether that is its upper end.
pub fn unbounded(model: &Model) -> Option<(VarId, bool)> {
    // An end that is far out is a true bound if it comes back after it has been moved further.
    let far = |end: i128| {
        if end.abs() > LIMIT / 1000 { 4 * LIMIT * end.signum() } else { end }
    };
    let mut widened = model.clone();
    for var in &mut widened.vars {
        var.range =
            Interval::new(far(var.range.lo).min(var.range.lo), far(var.range.hi).max(var.range.hi));
    }
    narrow_ranges(&mut widened).ok()?;
    model.record_vars().find_map(|(id, var)| {
        let (old, new) = (var.range, widened.vars[id].range);
        (new.hi > old.hi || new.lo < old.lo).then_some((id, new.hi > old.hi))
    })
}

fn impossible(model: &Model, var: VarId, rule: RuleId) -> Error {
    let mentions =
        |it: &&Relation| it.rule != rule && it.moment != Moment::Never && it.vars().contains(&var);
    let mut others: Vec<_> = model.relations.iter().filter(mentions).map(|it| it.rule).collect();
    others.dedup();
    let quoted = |rule: RuleId| format!("`{}`", model.rules[rule].text);
    let others: Vec<_> = others.into_iter().map(quoted).collect();
    let message = format!("no value of `{}` meets {}", model.vars[var].name, quoted(rule));
    model.error_at(rule, message).help(match others.is_empty() {
        true => "check its bounds, and those of the names in it".into(),
        false => format!("it must also meet {}", others.join(" and ")),
    })
}
