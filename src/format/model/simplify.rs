//! Turns relations into bounds on one variable, which are quick to check and need no bisection.

use typed_index_collections::TiVec;

use super::expr::{Expr, Op};
use super::ids::{RelationId, VarId};
use super::layout::Model;
use super::rules::{Moment, Relation, Test};

/// The model's relations, where `if op = 1 then 1 <= x <= n` is two bounds in the alternative
/// whose `op` is 1, and nothing in the others. `None` if no relation is of that kind.
pub fn split_by_arm(model: &Model) -> Option<TiVec<RelationId, Relation>> {
    let parts: Vec<_> = model.relations.iter().map(|it| parts_in_arm(model, it)).collect();
    let each = |(whole, parts): (&Relation, Option<_>)| parts.unwrap_or(vec![whole.clone()]);
    (parts.iter().any(Option::is_some))
        .then(|| model.relations.iter().zip(parts).flat_map(each).collect())
}

/// What is left of a condition on the kind of a line, once that kind is known.
fn parts_in_arm(model: &Model, whole: &Relation) -> Option<Vec<Relation>> {
    let (arm, Expr::Binary(Op::AtMost, sides)) = (whole.arm?, whole.required()?) else {
        return None;
    };
    let (choice, mut premise) = (&model.choices[arm.choice], sides.0.clone());
    if !whole.is_plain() || premise.vars().is_empty() || !sides.1.is_test() {
        return None;
    }
    premise.rewrite(&mut |part| match part.clone() {
        Expr::Var(var) if var == choice.selector => *part = Expr::Const(choice.arms[arm.place].tag),
        Expr::Binary(op, sides) => *part = Expr::join(op, sides.0, sides.1),
        _ => {}
    });
    match premise {
        Expr::Const(0) => Some(Vec::new()),
        Expr::Const(1) => {
            Some(conjuncts(&sides.1).iter().map(|it| part_of(model, whole, it)).collect())
        }
        _ => None,
    }
}

fn conjuncts(test: &Expr) -> Vec<&Expr> {
    match test {
        Expr::Binary(Op::Min, sides) => [conjuncts(&sides.0), conjuncts(&sides.1)].concat(),
        _ => vec![test],
    }
}

/// Requires `test`, as early in the alternative as its values are known.
fn part_of(model: &Model, whole: &Relation, test: &Expr) -> Relation {
    let (left, right) = match test {
        Expr::Binary(Op::AtMost, sides) => (**sides).clone(),
        test => (Expr::Const(1), test.clone()),
    };
    let is_beside = |&var: &VarId| {
        let spec = &model.vars[var];
        (spec.arm, spec.parent) == (whole.arm, whole.scope) && !spec.name.is_empty()
    };
    let last = test.vars().into_iter().max().filter(is_beside);
    Relation { left, right, moment: last.map_or(whole.moment, Moment::At), ..whole.clone() }
}

/// `a + b <= n` as `b <= n - a`, if `var` stands once in a sum. It only guides generation.
pub fn solved_for(relation: &Relation, var: VarId) -> Option<Relation> {
    let Test::Gap(_) = relation.test else { return None };
    let mut solved = Relation { moment: Moment::Never, ..relation.clone() };
    let has_var = |expr: &Expr| expr.vars().contains(&var);
    loop {
        let (own, other) = match (has_var(&solved.left), has_var(&solved.right)) {
            (true, false) => (&mut solved.left, &mut solved.right),
            (false, true) => (&mut solved.right, &mut solved.left),
            _ => return None,
        };
        let (kept, inverse, moved) = match own.clone() {
            Expr::Var(_) => return Some(solved),
            Expr::Binary(Op::Add, sides) if has_var(&sides.1) => (sides.1, Op::Sub, sides.0),
            Expr::Binary(Op::Add, sides) => (sides.0, Op::Sub, sides.1),
            Expr::Binary(Op::Sub, sides) => (sides.0, Op::Add, sides.1),
            _ => return None,
        };
        (*own, *other) = (kept, Expr::join(inverse, other.clone(), moved));
    }
}
