//! Refuses a format from which nothing sound can be generated.

use crate::error::{Error, Result};
use crate::format::model::{self, LayoutNode, Model, State, StringKind, Unwritten, VarId, VarKind};

/// A guessed bound would give counterexamples that the real judge never asks.
pub fn check_bounds(model: &Model, most_values: usize) -> Result<()> {
    /// With more records than this, even the smallest input is slow to make.
    const MOST_FORCED_RECORDS: i128 = 2_000_000;
    if let Some(counter) =
        model.counter.map(|it| &model.vars[it]).filter(|it| it.range.lo > MOST_FORCED_RECORDS)
    {
        let (name, least) = (&counter.name, counter.range.lo);
        let message = format!(
            "`{name}` is at least {least}, and inputs can be generated only if it may be {MOST_FORCED_RECORDS} or less"
        );
        let help = format!(
            "allow fewer records, as in `1 <= {name} <= {least}`, or give the spec a `generator`"
        );
        return Err(Error::input(message).at(counter.place.clone()).help(help));
    }
    let in_record = least_values(&model.body, VarId(0), &State::new(model));
    let least = in_record.saturating_mul(model.record_range().lo);
    if least > most_values as i128 {
        let message = format!(
            "every input has at least {least} numbers and letters, and at most {most_values} can be generated"
        );
        let help = "allow shorter lists, or give the spec a `generator`";
        return Err(Error::input(message).at(model.place.clone()).help(help));
    }
    let Some((var, is_upper)) = model::unbounded(model) else {
        return Ok(());
    };
    let (spec, side) = (&model.vars[var], if is_upper { "upper" } else { "lower" });
    let (name, mut message) = (spec.name.as_str(), format!("`{}` has no {side} bound", spec.name));
    let help = match &spec.kind {
        VarKind::Length(Unwritten::Letters(StringKind::Digits)) => {
            let name = name.trim_matches('|');
            message = format!("`{name}` has only one bound");
            format!("give it both, as in `1 <= {name} <= 10^1000`")
        }
        VarKind::Length(_) if name == "?" => {
            "name it, as in `a[?k]` or `?k times:`, and bound that name".into()
        }
        _ if spec.arm.is_some() && name.len() > 2 => format!(
            "add one to `constraints`, or write `'{name}'` if the line holds that very word"
        ),
        _ => format!("add one to `constraints`, as in `1 <= {name} <= 10^5`"),
    };
    Err(Error::input(message + ", so inputs cannot be generated").at(spec.place.clone()).help(help))
}

/// How many values `nodes` hold at the least, given the variables before `next`.
pub fn least_values(nodes: &[LayoutNode], next: VarId, state: &State) -> i128 {
    let mut values = 0i128;
    for node in nodes {
        values = values.saturating_add(match *node {
            LayoutNode::Value(_) | LayoutNode::Choice(_) => 1,
            LayoutNode::LineEnd | LayoutNode::Literal(_) => 0,
            LayoutNode::Loop(id) => {
                let rows = &state.model.loops[id];
                let count = rows.count.interval(&state.outlook(next)).lo.max(0);
                count.saturating_mul(least_values(&rows.body, next, state).max(1))
            }
        });
    }
    values
}
