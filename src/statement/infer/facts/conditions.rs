//! Values that are bounded only under conditions, such as for each kind of query.

use super::builder::{End, TableBuilder};
use crate::format::syntax::{Constraint, Sign};
use crate::statement::infer::formulas::written;

/// Drops the conditions that make no difference, and bounds each value that only conditions bound.
pub fn settle(builder: &mut TableBuilder) {
    let conditional = builder.table().constraints.iter().filter_map(|it| match it {
        Constraint::If(_, then) => Some((it.clone(), (**then).clone())),
        _ => None,
    });
    let conditional = Vec::from_iter(conditional);
    if conditional.is_empty() {
        return;
    }
    for at in builder.select(|it| !it.is_text()) {
        let Some(plain) = builder.without_conditions() else { return };
        let name = builder.variables[at].name.clone();
        let bound = |then: &Constraint, side| {
            let mut alone = builder.for_subtask();
            alone.add(then.clone()).then(|| alone.bound(&name, side))?
        };
        let sides = [End::Least, End::Most].map(|side| {
            let lacking = conditional.iter().filter(|_| plain.lacks(at, side));
            Vec::from_iter(lacking.filter_map(|it| Some((bound(&it.1, side)?, it))))
        });
        // All that is said of the value is the same, so its other kinds were passed over.
        if let [(_, (_, then)), others @ ..] = &sides[1][..]
            && others.iter().all(|it| it.1.1 == *then)
            && builder.add(then.clone())
        {
            sides[1].iter().for_each(|it| _ = builder.remove(&it.1.0));
            continue;
        }
        let [least, most] = sides.map(|all| all.into_iter().map(|it| it.0));
        let value = builder.variables[at].formula();
        let lower = least.min().map(|it| written(it).compared(Sign::AtMost, value.clone()));
        let upper = most.max().map(|it| value.compared(Sign::AtMost, written(it)));
        builder.add_each(&Vec::from_iter(lower.into_iter().chain(upper)));
    }
}
