//! Tells each variable which rules concern it, and what part it plays.

use typed_index_collections::{TiVec, ti_vec};

use super::bounds::{binds, names_neighbour};
use super::expr::{Expr, Op, Text};
use super::ids::{LoopId, RelationId, SumId, VarId};
use super::interval::Interval;
use super::layout::{LayoutNode, Model};
use super::rules::{Moment, Operand, Test};
use super::var::{Retention, Role, Rules, Var, VarKind};
use super::{bounds, simplify, tables};
use crate::error::Result;

/// Completes a model whose rules have all been added.
pub fn analyse(model: &mut Model) -> Result<()> {
    // Splitting makes an error of an alternative that no values can fill, which need never occur.
    let split = simplify::split_by_arm(model).and_then(|relations| {
        let mut split = Model { relations, ..model.clone() };
        bounds::derive(&mut split).is_ok().then_some(split)
    });
    match split {
        Some(split) => *model = split,
        None => bounds::derive(model)?,
    }
    attach_relations(model);
    attach_sums(model);
    attach_list_rules(model);
    find_retention(model);
    find_pairs_and_trends(model);
    assign_roles(model);
    tables::tabulate(model);
    for Var { rules, derived, range, .. } in &mut model.vars {
        let Rules { fixed: _, relations, members, order, text_order, sums, distincts, structures } =
            rules;
        let is_alone = (order.is_none() && text_order.is_none())
            && (sums.is_empty() && distincts.is_empty() && !derived.keeps_text);
        derived.is_remembered = !is_alone || derived.retention != Retention::Nothing;
        let in_range = |all: &[i128]| all.iter().filter(|&&it| range.contains(it)).count() as i128;
        derived.has_gaps =
            members.as_ref().is_some_and(|it| in_range(&it.0) <= range.hi - range.lo);
        derived.has_only_range =
            is_alone && relations.is_empty() && !derived.has_gaps && structures.is_empty();
        derived.is_free_text = derived.has_runs && derived.has_only_range && !derived.is_remembered;
    }
    Ok(())
}

fn attach_list_rules(model: &mut Model) {
    for var in &mut model.vars {
        var.hints.is_distinct = var.is_permutation;
        var.derived.keeps_text = var.rules.text_order.is_some();
    }
    for (number, distinct) in model.distincts.iter_enumerated() {
        for &var in &distinct.vars {
            let is_text = distinct.of_texts && model.string_of(var).is_some();
            let spec = &mut model.vars[var];
            spec.derived.keeps_text |= is_text;
            spec.hints.is_distinct |= distinct.vars.len() == 1 && !is_text;
            spec.rules
                .distincts
                .extend(distinct.vars.iter().all(|&it| it <= var).then_some(number));
        }
    }
    for (number, placed) in model.structures.iter_enumerated() {
        // The length of a string, where it is not written, must be one that the structure allows.
        let rows = &model.loops[placed.rows];
        let length = rows.own_length.filter(|_| matches!(rows.body[..], [LayoutNode::Value(_)]));
        for var in length.into_iter().chain([placed.last()]) {
            model.vars[var].rules.structures.push(number);
        }
        if let Some(var) = placed.structure.earlier_text() {
            model.vars[var].derived.keeps_text = true;
        }
    }
}

/// Marks the lists and the strings that a later expression looks back at.
fn find_retention(model: &mut Model) {
    for &var in model.loops.iter().flat_map(|rows| &rows.borrowed) {
        model.vars[var].derived.retention = Retention::Row;
    }
    let sides = model.relations.iter().flat_map(|it| [&it.left, &it.right]);
    let terms = model.sums.iter().map(|sum| &sum.term);
    for expr in sides.chain(terms).chain(model.loops.iter().map(|rows| &rows.count)) {
        expr.each(&mut |part| match part {
            Expr::Element(var, subscripts) => {
                let needed = if subscripts.len() == 2 { Retention::Grid } else { Retention::Row };
                let retention = &mut model.vars[*var].derived.retention;
                *retention = needed.max(*retention);
            }
            Expr::Compare(texts) => {
                for var in texts.iter().filter_map(Text::var) {
                    model.vars[var].derived.keeps_text = true;
                }
            }
            _ => {}
        });
    }
}

fn attach_relations(model: &mut Model) {
    for number in model.relations.keys() {
        let relation = model.relations[number].clone();
        let vars = relation.vars();
        // Bisection finds nothing in a sparse set or among strings, and next to nothing under `!=`.
        let can_narrow = !relation.required().is_some_and(Expr::is_inequality)
            && !relation.any(|part| matches!(part, Expr::Compare(_) | Expr::Binary(Op::In(_), _)));
        for (rank, &var) in vars.iter().enumerate().filter(|_| can_narrow && relation.is_plain()) {
            let parent = model.vars[var].parent;
            let knows_earlier = vars[..rank].iter().all(|&id| model.is_visible(id, parent));
            // With nothing known before it, the range already says all that the relation can.
            if rank > 0 && knows_earlier && binds(model, &relation, var) {
                add_bound(model, var, number);
            }
        }
        let Moment::At(var) = relation.moment else {
            // What a running total leaves is known only when the value is chosen.
            if let (Moment::Never, &Expr::Var(var)) = (relation.moment, &relation.left)
                && relation.right.any(|part| matches!(part, Expr::Total(_)))
            {
                model.vars[var].hints.bounds.push((number, relation.side_of(var)));
            }
            continue;
        };
        let side = relation.side_of(var);
        let is_fixed = vars.len() == 1
            && side.is_some()
            && relation.is_plain()
            && binds(model, &relation, var);
        let spec = &mut model.vars[var];
        if can_narrow && !relation.is_plain() {
            spec.hints.bounds.push((number, side));
        }
        if let Some(Expr::Binary(Op::In(_), _)) = relation.required() {
            spec.hints.sparse.get_or_insert(number);
        }
        if is_fixed { &mut spec.rules.fixed } else { &mut spec.rules.relations }.push(number);
    }
}

/// Lets the relation narrow the range of `var`, as a simple bound if it can be one.
fn add_bound(model: &mut Model, var: VarId, mut number: RelationId) {
    if model.relations[number].side_of(var).is_none()
        && let Some(solved) = simplify::solved_for(&model.relations[number], var)
    {
        number = model.relations.push_and_get_key(solved);
    }
    let (relation, spec) = (&model.relations[number], &mut model.vars[var]);
    let side = relation.side_of(var);
    let is_of_row = |id: LoopId| relation.right.vars() == [model.loops[id].position];
    spec.hints.is_parent |= side == Some(Operand::Left) && spec.parent.is_some_and(is_of_row);
    spec.hints.bounds.push((number, side));
}

fn attach_sums(model: &mut Model) {
    for number in model.sums.keys() {
        let (slot, last) = (model.sums[number].slot, model.sums[number].last);
        let terms = model.sums.iter().filter(|sum| sum.slot == slot).flat_map(|sum| {
            // A row adds nothing if it is another alternative, or lacks the element that is named.
            let may_skip = model.vars[sum.last].arm.is_some() || sum.term.is_partial();
            [model.range_of(&sum.term)].into_iter().chain(may_skip.then_some(Interval::point(0)))
        });
        let range = terms.reduce(|a, b| Interval::new(a.lo.min(b.lo), a.hi.max(b.hi)));
        model.sums[number].term_range = range.unwrap_or(Interval::ANY);
        let mut vars = [model.sums[number].term.vars(), vec![last]].concat();
        vars.sort_unstable();
        vars.dedup();
        for var in vars {
            if model.vars[var].parent == model.vars[last].parent {
                model.vars[var].rules.sums.push(number);
            }
        }
    }
}

fn find_pairs_and_trends(model: &mut Model) {
    let mut trends: TiVec<VarId, _> = ti_vec![[false; 2]; model.vars.len()];
    for relation in model.relations.clone() {
        let (Moment::At(last), Test::Gap(_)) = (relation.moment, relation.test) else {
            continue;
        };
        let is_in_row = |var: VarId| {
            let spec = &model.vars[var];
            spec.parent.is_some() && spec.parent == relation.scope && spec.kind.is_number()
        };
        let chained = [relation.left.inputs(), relation.right.inputs()].concat();
        let chained: Vec<_> = chained.into_iter().filter(|&var| is_in_row(var)).collect();
        if let Some(side) = relation
            .side_of(last)
            .filter(|_| chained.len() > 1 && names_neighbour(model, &relation))
        {
            chained.iter().for_each(|&var| trends[var][usize::from(side == Operand::Right)] = true);
        }
        if let (&Expr::Var(low), &Expr::Var(high)) = (&relation.left, &relation.right)
            && is_in_row(low)
            && is_in_row(high)
            && relation.is_plain()
        {
            model.vars[low].hints.partner.get_or_insert((high, Operand::Left));
            model.vars[high].hints.partner.get_or_insert((low, Operand::Right));
        }
    }
    for (var, [falls, rises]) in model.vars.iter_mut().zip(trends) {
        var.hints.trend = i8::from(rises) - i8::from(falls);
    }
}

fn assign_roles(model: &mut Model) {
    if let Some(counter) = model.counter {
        let derived = &mut model.vars[counter].derived;
        (derived.role, derived.sets_layout) = (Role::Length, true);
    }
    for count in model.loops.iter().map(|rows| rows.count.clone()).collect::<Vec<_>>() {
        let is_used = |slot: SumId| count.any(|part| *part == Expr::Total(slot));
        let sums = model.sums.iter().filter(|sum| is_used(sum.slot));
        let terms =
            sums.flat_map(|sum| sum.term.inputs().into_iter().map(|var| (var, !sum.is_count)));
        for (var, is_length) in
            count.inputs().into_iter().map(|var| (var, true)).chain(terms).collect::<Vec<_>>()
        {
            let spec = &mut model.vars[var];
            spec.derived.sets_layout = true;
            if is_length
                && matches!(spec.kind, VarKind::Integer | VarKind::Length(_) | VarKind::Position)
            {
                spec.derived.role = Role::Length;
            }
        }
    }
    let vertices = model.structures.iter().filter_map(|it| it.structure.vertices());
    for var in vertices.flat_map(|it| it.count.vars()).collect::<Vec<_>>() {
        model.vars[var].derived.role = Role::Length;
    }
    for rows in &model.loops {
        if let Some(&length) = rows.count.vars().first() {
            model.vars[rows.position].derived.role = Role::Index(length);
        }
    }
    // A second round carries a role along a chain.
    for relation in model.relations.iter().chain(&model.relations) {
        let (&Expr::Var(var), Test::Gap(_)) = (&relation.left, relation.test) else {
            continue;
        };
        let is_free =
            model.vars[var].derived.role == Role::Value && model.vars[var].kind == VarKind::Integer;
        if !is_free || !relation.is_plain() {
            continue;
        }
        let length =
            relation.right.vars().into_iter().find_map(|id| match model.vars[id].derived.role {
                Role::Value => None,
                Role::Length => Some(id),
                Role::Index(length) => Some(length),
            });
        model.vars[var].derived.role = match length {
            None => Role::Value,
            // Chosen first, it forces the length up, so it must be kept as small as a length.
            Some(length) if var < length => Role::Length,
            Some(length) => Role::Index(length),
        };
    }
}
