//! Refuses constraints that read as something which a table cannot state.

use super::builder::{ModelBuilder, is_general, spelled};
use super::grid::over_pairs;
use crate::error::Result;
use crate::format::syntax::{Formula, Function, Name, Sign};

/// The names in `formula`, but not in its sums and counts.
fn names_outside_sums(formula: &Formula) -> Vec<&Name> {
    match formula {
        Formula::Name(name) => vec![name],
        Formula::Sum(_) | Formula::Count(_) => Vec::new(),
        _ => formula.children().into_iter().flat_map(names_outside_sums).collect(),
    }
}

/// Fails if one test speaks of two elements that are at different places, as `a_i + a_j` does.
pub fn check_places(builder: &ModelBuilder, formulas: &[&Formula]) -> Result<()> {
    let mut seen: Vec<(usize, String)> = Vec::new();
    for name in formulas.iter().flat_map(|it| names_outside_sums(it)) {
        let Some((var, subscripts)) = builder.lookup(name) else { continue };
        let depth = builder.depth(var);
        let letter = spelled(&subscripts);
        let is_free = matches!(&subscripts[..], [only] if !builder.is_local(only));
        // Beside a grid, one list may go with its rows and another with its columns.
        let is_axis = builder.axes.as_ref().is_some_and(|it| it.contains(&letter));
        if depth > 0 && is_free && is_general(&letter) && !is_axis {
            if seen.iter().any(|it| it.0 == depth && it.1 != letter) {
                return Err(over_pairs(builder, name.at));
            }
            seen.push((depth, letter));
        }
    }
    Ok(())
}

/// The list of `max(a)`, `min(a)` or `gcd(a)`.
fn whole_list<'a>(builder: &ModelBuilder, formula: &'a Formula) -> Option<&'a Formula> {
    let Formula::Call(Function::Max | Function::Min | Function::Gcd, arguments) = formula else {
        return None;
    };
    arguments
        .first()
        .filter(|it| arguments.len() == 1 && it.names().into_iter().any(|it| builder.is_list(it)))
}

/// `operand`, or `a` for `max(a)` below a bound and `min(a)` above one, which bound each element.
pub fn each_element<'a>(builder: &ModelBuilder, operand: &'a Formula, sign: Sign) -> &'a Formula {
    let is_bound = match operand {
        Formula::Call(Function::Max, _) => sign.rises(),
        Formula::Call(Function::Min, _) => sign.mirrored().rises(),
        _ => false,
    };
    whole_list(builder, operand).filter(|_| is_bound).unwrap_or(operand)
}

/// Fails for a call that would need all of a list at once.
pub fn check_call(builder: &ModelBuilder, call: &Formula) -> Result<()> {
    let help = "count its elements, as in `count(a = 5) >= 1`";
    match whole_list(builder, call) {
        Some(_) => Err(builder.unstatable(call.at(), "this needs a whole list at once", help)),
        None => Ok(()),
    }
}
