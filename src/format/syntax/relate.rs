//! Adds a comparison to the model, once it is clear which values it compares.

use super::formula::POSITION;
use crate::error::Result;
use crate::format::expr::{Expr, VarId};
use crate::format::model::{LoopId, Model, Relation, Repeat, RuleId, Test};

const MOST_RELATIONS: usize = 1000;

pub fn relate(
    model: &mut Model,
    mut left: Expr,
    test: Test,
    mut right: Expr,
    rule: RuleId,
) -> Result<()> {
    if model.relations.len() >= MOST_RELATIONS {
        return Err(model.error_at(
            rule,
            format!("a format has at most {MOST_RELATIONS} comparisons"),
        ));
    }
    let last = bind(model, &mut [&mut left, &mut right], rule)?;
    let relation = Relation {
        left,
        test,
        right,
        scope: last.and_then(|var| model.vars[var].parent),
        rule,
        is_implied: false,
    };
    if last.is_some() {
        model.relations.push(relation);
    } else if !relation.holds(&|_| 0) {
        return Err(model.error_at(rule, "this compares two numbers, and is never true"));
    }
    Ok(())
}

/// Requires `least <= var <= most`.
pub fn confine(model: &mut Model, var: VarId, least: Expr, most: Expr, rule: RuleId) -> Result<()> {
    relate(model, least, Test::Gap(0), Expr::Var(var), rule)?;
    relate(model, Expr::Var(var), Test::Gap(0), most, rule)
}

/// Makes sure that every name in `exprs` has one value when the last of them is read, and gives
/// that last one.
pub fn bind(model: &mut Model, exprs: &mut [&mut Expr], rule: RuleId) -> Result<Option<VarId>> {
    let mut vars: Vec<_> = exprs.iter().flat_map(|expr| expr.vars()).collect();
    let counts_rows = vars.contains(&POSITION);
    vars.retain(|&var| var != POSITION);
    let last = vars.iter().copied().max();
    let scope = last.and_then(|var| model.vars[var].parent);
    if counts_rows {
        let Some(id) = scope else {
            let error = model.error_at(rule, "`i` must be compared with a list, as in `p_i < i`");
            return Err(error.help("a constraint holds for every element, so `1 <= i <= n` can go"));
        };
        for expr in exprs {
            expr.rename(POSITION, model.loops[id].position);
        }
    }
    let Some(last) = last else { return Ok(None) };
    for var in vars {
        if var != last && model.repeat == Repeat::Counted(var) {
            let name = &model.vars[var].name;
            let error = model.error_at(rule, format!("`{name}` can only be compared with numbers"));
            return Err(error.help("bound the whole file with a sum, as in `sum n <= 10^5`"));
        }
        if !make_visible(model, var, scope) {
            let (name, other) = (&model.vars[var].name, &model.vars[last].name);
            let message = format!("`{name}` is a list that ends before `{other}` is read");
            let help =
                "a list can be compared with earlier values, or with a list of the same length";
            return Err(model.error_at(rule, message).help(help));
        }
    }
    Ok(Some(last))
}

/// Gives `var` one value in each row of `scope` if it can, lending it from an earlier list.
pub fn make_visible(model: &mut Model, var: VarId, scope: Option<LoopId>) -> bool {
    if model.is_visible(var, scope) {
        return true;
    }
    let Some(id) = model.around(scope).find(|&id| runs_beside(model, var, id)) else {
        return false;
    };
    model.loops[id].borrowed.push(var);
    model.vars[var].is_borrowed = true;
    true
}

/// Whether the list `var` has one element for each row of the loop `id`.
fn runs_beside(model: &Model, var: VarId, id: LoopId) -> bool {
    model.vars[var].parent.is_some_and(|own| {
        let (own, other) = (&model.loops[own], &model.loops[id]);
        own.parent == other.parent && own.count == other.count
    })
}
