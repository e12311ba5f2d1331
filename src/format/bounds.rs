//! Works out what the constraints imply, so that a value can be chosen with the later ones in mind.

use super::expr::{Expr, Interval, Op, VarId};
use super::model::{Kind, LoopId, Model, Relation, Role, RuleId, Side, Test};
use crate::error::{Error, Result};

/// Ranges only ever narrow, so stopping early loses precision and nothing else.
const MOST_ROUNDS: usize = 16;
const MOST_RELATIONS: usize = 2000;

pub fn analyse(model: &mut Model) -> Result<()> {
    imply_counts(model);
    imply_chains(model)?;
    narrow_ranges(model)?;
    imply_room(model);
    narrow_ranges(model)?;
    attach_relations(model);
    assign_roles(model);
    Ok(())
}

/// Notes that `left <= right` in each row of `scope`.
fn imply(model: &mut Model, left: Expr, right: Expr, scope: Option<LoopId>, rule: RuleId) {
    model.relations.push(Relation {
        left,
        test: Test::Gap(0),
        right,
        scope,
        rule,
        is_implied: true,
    });
}

/// No length is negative, and a graph has as many edges as its kind allows.
fn imply_counts(model: &mut Model) {
    for rows in model.loops.clone() {
        let (count, scope) = (rows.count, rows.parent);
        imply(model, Expr::Const(0), count.clone(), scope, rows.rule);
        let Some(graph) = rows.graph else { continue };
        let spanning = Expr::join(Op::Sub, graph.vertices.clone(), Expr::Const(1));
        if graph.connected && spanning != count {
            imply(model, spanning.clone(), count.clone(), scope, graph.rule);
        }
        if graph.tree && spanning != count {
            imply(model, count, spanning, scope, graph.rule);
        } else if graph.simple {
            let arcs = Expr::join(Op::Mul, graph.vertices, spanning);
            let most = Expr::join(
                Op::Div,
                arcs,
                Expr::Const(if graph.directed { 1 } else { 2 }),
            );
            imply(model, count, most, scope, graph.rule);
        }
    }
}

/// What must stay on `side` of `var` and is known before it, with the gap and the rule.
fn earlier_bounds(model: &Model, var: VarId, side: Side) -> Vec<(Expr, i128, RuleId)> {
    let bound = |relation: &Relation| {
        let other = match (relation.side_of(var)?, side) {
            (Side::Left, Side::Right) => &relation.right,
            (Side::Right, Side::Left) => &relation.left,
            _ => return None,
        };
        let Test::Gap(gap) = relation.test else {
            return None;
        };
        let is_earlier = other.vars().iter().all(|&id| id < var);
        (is_earlier && relation.scope == model.vars[var].parent)
            .then(|| (other.clone(), gap, relation.rule))
    };
    model.relations.iter().filter_map(bound).collect()
}

/// From `u < v` and `v <= n` follows `u < n`, which is needed when `u` is chosen.
fn imply_chains(model: &mut Model) -> Result<()> {
    for var in (0..model.vars.len()).rev() {
        let above = earlier_bounds(model, var, Side::Right);
        for (left, first_gap, first_rule) in earlier_bounds(model, var, Side::Left) {
            for (right, second_gap, second_rule) in &above {
                let (gap, rule) = (
                    first_gap.saturating_add(*second_gap),
                    first_rule.max(*second_rule),
                );
                if left == *right && gap > 0 {
                    return Err(impossible(model, var, rule));
                }
                let relation = Relation {
                    left: left.clone(),
                    test: Test::Gap(gap),
                    right: right.clone(),
                    scope: model.vars[var].parent,
                    rule,
                    is_implied: true,
                };
                let has_room = model.relations.len() < MOST_RELATIONS;
                if has_room && left != *right && !model.relations.contains(&relation) {
                    model.relations.push(relation);
                }
            }
        }
    }
    Ok(())
}

/// A list of different values is no longer than its range, nor a sum's list than the sum allows.
fn imply_room(model: &mut Model) {
    for var in 0..model.vars.len() {
        let Some(id) = model.vars[var].parent else {
            continue;
        };
        let strict = model.vars[var].order.filter(|order| order.strict);
        let distinct = model
            .distincts
            .iter()
            .find(|distinct| distinct.vars == [var]);
        let rule = distinct.map(|it| it.rule).or(strict.map(|it| it.rule));
        let Some(rule) = rule.filter(|_| !model.vars[var].is_permutation) else {
            continue;
        };
        let (rows, range) = (model.loops[id].clone(), model.vars[var].range);
        let mut tops = earlier_bounds(model, var, Side::Right);
        tops.retain(|(top, ..)| top.vars().iter().all(|&id| id < rows.position));
        tops.push((Expr::Const(range.hi), 0, rule));
        for (top, gap, _) in tops {
            // An empty list fits any range.
            let room = Expr::join(Op::Max, top.plus(1 - gap - range.lo), Expr::Const(0));
            imply(model, rows.count.clone(), room, rows.parent, rule);
        }
    }
    for sum in model.sums.clone() {
        let least = model.range_of(&sum.term).lo;
        let Some(most) = sum.most.filter(|_| least >= 0) else {
            continue;
        };
        let scope = model.vars[sum.last].parent;
        if let Some(id) = scope.filter(|_| least > 0) {
            let rows = &model.loops[id];
            let total = Expr::join(Op::Mul, rows.count.clone(), Expr::Const(least));
            imply(model, total, most.clone(), rows.parent, sum.rule);
        }
        imply(model, sum.term, most, scope, sum.rule);
    }
}

/// Whether the relation says anything about `var`: one in a loop that may be empty does not bind
/// what is outside that loop.
fn binds(model: &Model, relation: &Relation, var: VarId) -> bool {
    let parent = model.vars[var].parent;
    let is_beside = |id: LoopId| Some(id) == parent || model.loops[id].borrowed.contains(&var);
    let mut between = model
        .around(relation.scope)
        .take_while(|&id| !is_beside(id));
    model.vars[var].kind != Kind::Position
        && between.all(|id| model.range_of(&model.loops[id].count).lo > 0)
}

fn narrow_ranges(model: &mut Model) -> Result<()> {
    for _ in 0..MOST_ROUNDS {
        let before: Vec<_> = model.vars.iter().map(|var| var.range).collect();
        for id in 0..model.loops.len() {
            let rows = &model.loops[id];
            let count = model.range_of(&rows.count).hi.clamp(1, Interval::ANY.hi);
            model.vars[rows.position].range = Interval::new(rows.first, rows.first + count - 1);
        }
        for relation in &model.relations {
            for var in relation.vars() {
                if !binds(model, relation, var) {
                    continue;
                }
                let of = |id: VarId| model.vars[id].range;
                let range = relation.narrow(var, relation.side_of(var), of(var), &of);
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

fn impossible(model: &Model, var: VarId, rule: RuleId) -> Error {
    let mentions = |relation: &&Relation| {
        relation.rule != rule && !relation.is_implied && relation.vars().contains(&var)
    };
    let mut others: Vec<_> = model
        .relations
        .iter()
        .filter(mentions)
        .map(|it| it.rule)
        .collect();
    others.dedup();
    let quoted = |rule: RuleId| format!("`{}`", model.rules[rule].text);
    let others: Vec<_> = others.into_iter().map(quoted).collect();
    let message = format!(
        "no value of `{}` meets {}",
        model.vars[var].name,
        quoted(rule)
    );
    model.error_at(rule, message).help(match others.is_empty() {
        true => "check its bounds, and those of the names in it".into(),
        false => format!("it must also meet {}", others.join(" and ")),
    })
}

/// Tells each variable which relations and sums concern it.
fn attach_relations(model: &mut Model) {
    for (number, relation) in model.relations.iter().enumerate() {
        let vars = relation.vars();
        for (rank, &var) in vars.iter().enumerate() {
            let side = relation.side_of(var);
            let is_fixed = vars.len() == 1 && side.is_some() && binds(model, relation, var);
            let parent = model.vars[var].parent;
            let knows_earlier = vars[..rank].iter().all(|&id| model.is_visible(id, parent));
            // With nothing known before it, the range already says all that the relation can.
            if rank > 0 && knows_earlier && binds(model, relation, var) {
                model.vars[var].steers.push((number, side));
            }
            match (relation.is_implied || rank + 1 < vars.len(), is_fixed) {
                (true, _) => {}
                (false, true) => model.vars[var].fixed.push(number),
                (false, false) => model.vars[var].checks.push(number),
            }
        }
    }
    for number in 0..model.sums.len() {
        model.sums[number].term_range = model.range_of(&model.sums[number].term);
        let (mut vars, last) = (model.sums[number].term.vars(), model.sums[number].last);
        vars.sort_unstable();
        vars.dedup();
        for var in vars {
            if model.vars[var].parent == model.vars[last].parent {
                model.vars[var].sums.push(number);
            }
        }
    }
}

fn assign_roles(model: &mut Model) {
    let sizes = model.loops.iter().flat_map(|rows| {
        let vertices = rows.graph.iter().flat_map(|graph| graph.vertices.vars());
        rows.count.vars().into_iter().chain(vertices)
    });
    for var in sizes.collect::<Vec<_>>() {
        model.vars[var].role = Role::Length;
    }
    for rows in &model.loops {
        if let Some(&length) = rows.count.vars().first() {
            model.vars[rows.position].role = Role::Index(length);
        }
    }
    // A second round carries a role along a chain.
    for relation in model.relations.iter().chain(&model.relations) {
        let (Expr::Var(var), Test::Gap(_)) = (&relation.left, relation.test) else {
            continue;
        };
        if model.vars[*var].role != Role::Value {
            continue;
        }
        let length = relation
            .right
            .vars()
            .into_iter()
            .find_map(|id| match model.vars[id].role {
                Role::Value => None,
                Role::Length => Some(id),
                Role::Index(length) => Some(length),
            });
        model.vars[*var].role = match length {
            None => Role::Value,
            // Chosen first, it forces the length up, so it must be kept as small as a length.
            Some(length) if *var < length => Role::Length,
            Some(length) => Role::Index(length),
        };
    }
}
