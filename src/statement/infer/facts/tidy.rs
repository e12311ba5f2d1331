//! Arranges the constraints as a person would: in reading order, both bounds of a name together.

use std::collections::HashSet;

use super::variables::Variable;
use crate::format::syntax::{Chain, Constraint, First, Formula, Quality, Sign};

pub fn tidy(constraints: &mut Vec<Constraint>, variables: &[Variable]) {
    let mut at = 0;
    while at < constraints.len() {
        match (0..constraints.len())
            .find_map(|other| Some((other, joined(&constraints[at], &constraints[other])?)))
        {
            Some((other, chain)) => {
                constraints[other] = Constraint::Chain(chain);
                constraints.remove(at);
            }
            None => at += 1,
        }
    }
    // `|s| = n` only names a length.
    let is_trivial = |it: &Constraint| matches!(it, Constraint::Chain(it) if it.links == [(Sign::Equal, it.first.clone())]);
    constraints.retain(|it| !is_trivial(it));
    // A permutation is distinct.
    let permutations = variables.iter().map(|it| vec![it.formula()]).filter(|it| {
        [First::Zero, First::One]
            .iter()
            .any(|&from| constraints.contains(&Quality::Permutation(from).of(it.clone())))
    });
    let implied = Vec::from_iter(permutations.map(|it| Quality::Distinct.of(it)));
    constraints.retain(|it| !implied.contains(it));
    let mut seen = HashSet::new();
    // `u_i != v_i` and `u != v` say the same.
    constraints.retain(|it| seen.insert(format!("{it} ").replace("_i ", " ")));
    constraints.sort_by_cached_key(|constraint| {
        let formulas = constraint.formulas();
        let is_sum = formulas.iter().any(|it| matches!(it, Formula::Sum(_)));
        let names = formulas.iter().flat_map(|it| it.names());
        let last =
            names.filter_map(|name| variables.iter().position(|it| it.name == name.text)).max();
        (is_sum, last.unwrap_or(usize::MAX), !matches!(constraint, Constraint::Chain(_)))
    });
}

/// `1 <= n` and `n <= 100` as one chain.
pub fn joined(lower: &Constraint, upper: &Constraint) -> Option<Chain> {
    let (Constraint::Chain(lower), Constraint::Chain(upper)) = (lower, upper) else {
        return None;
    };
    let ([least], [(sign, middle)]) = (&lower.first[..], &lower.links[..]) else {
        return None;
    };
    let plain = |it: &Formula| it.to_string().replace("_i", "");
    let is_same = middle.iter().map(plain).eq(upper.first.iter().map(plain));
    let fits =
        is_same && least.names().is_empty() && sign.rises() && upper.links.first()?.0.rises();
    fits.then(|| Chain {
        first: lower.first.clone(),
        links: [&[(*sign, upper.first.clone())], &upper.links[..]].concat(),
    })
}
