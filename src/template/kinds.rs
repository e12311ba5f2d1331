//! Choosing the type of each variable of an `[input]` table.

use std::collections::{HashMap, HashSet};

use super::steps::ValueType;
use crate::format::syntax::{Constraint, Formula, Sign};
use crate::format::{Format, Type, Variable};

/// Sums and small multiples of such numbers still fit in 32 bits.
const LARGEST_INT: i128 = 1_000_000;
/// Python converts numbers of up to 4300 digits.
const MOST_DIGITS: i128 = 4000;

/// How far the table's bounds can be relied on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// The bounds come from the samples alone.
    Samples,
    /// The table has doubts.
    Doubted,
    Full,
}

/// `counted` has the names that the input's lengths are worked out from, and `printed` those that
/// the output's are.
pub fn of(
    format: &Format,
    counted: &HashSet<&str>,
    printed: &[String],
    trust: Trust,
) -> HashMap<String, ValueType> {
    let variables = format.names();
    let is_length = |it: &Variable| {
        let is_small = it.most.is_none_or(|most| most <= LARGEST_INT);
        // Often no table describes the output. Statements keep `n` and `m` for sizes.
        let is_named_as_size = ["n", "m", "N", "M"].contains(&&*it.name)
            && it.depth == 0
            && trust == Trust::Full
            && it.least.zip(it.most).is_some_and(|(least, _)| least >= 0);
        it.is_length || (is_small && (is_named_as_size || printed.contains(&it.name)))
    };
    let is_counted = |it: &Variable| is_length(it) || counted.contains(&*it.name);
    let lengths: HashSet<_> =
        variables.iter().filter(|it| is_length(it)).map(|it| &*it.name).collect();
    let mut positions = HashSet::new();
    if trust > Trust::Samples {
        positions.extend(format.graphs().into_iter().flat_map(|edges| [edges.from, edges.to]));
        for constraint in &format.table().constraints {
            add_positions(constraint, &lengths, &mut positions);
        }
    }
    let kind = |variable: &Variable| {
        let (least, most) = (variable.least, variable.most);
        let is_within = |low: i128, high: i128| {
            least.is_none_or(|it| it >= low) && most.is_none_or(|it| it <= high)
        };
        let is_known = trust == Trust::Full && least.and(most).is_some();
        let is_index =
            is_counted(variable) || (positions.contains(&variable.name) && least.is_some());
        match &variable.kind {
            Type::Integer if is_index && is_within(0, i32::MAX.into()) => ValueType::Index,
            Type::Integer if is_known && is_within(-LARGEST_INT, LARGEST_INT) => ValueType::Int,
            Type::Integer if is_within(i64::MIN.into(), i64::MAX.into()) => ValueType::Long,
            Type::Integer if is_within(0, u64::MAX.into()) => ValueType::Unsigned,
            Type::Integer => ValueType::Big,
            Type::Big if is_within(0, MOST_DIGITS) => ValueType::Big,
            Type::Real { .. } => ValueType::Real,
            Type::String { .. } if is_known && is_within(1, 1) => ValueType::Letter,
            Type::String { .. } | Type::Big => ValueType::Letters,
            Type::Word(_) => ValueType::Word,
            Type::Line { .. } => ValueType::Line,
        }
    };
    variables.iter().map(|it| (it.name.clone(), kind(it))).collect()
}

/// Adds the names that a length bounds from above, as in `1 <= l <= r <= n`.
fn add_positions(
    constraint: &Constraint,
    lengths: &HashSet<&str>,
    positions: &mut HashSet<String>,
) {
    match constraint {
        Constraint::All(parts) => parts.iter().for_each(|it| add_positions(it, lengths, positions)),
        Constraint::Chain(chain) => {
            for (left, sign, right) in chain.pairs().into_iter().rev() {
                let is_position = |formula: &Formula| matches!(formula, Formula::Name(name) if lengths.contains(&*name.text) || positions.contains(&name.text));
                if let (Formula::Name(name), Sign::Less | Sign::AtMost, true) =
                    (left, sign, is_position(right))
                {
                    positions.insert(name.text.clone());
                }
            }
        }
        _ => {}
    }
}
