//! Adds a structure to the model, such as `u v form a tree`, with the rules that it brings.

use super::builder::{ModelBuilder, USE_VALIDATOR};
use super::lists::make_distinct;
use super::relate::{confine, relate};
use super::words::Words;
use crate::error::Result;
use crate::format::model::{Expr, Op, Test, VarId, VarKind};
use crate::format::structures::{Description, StructureKind};
use crate::format::syntax::Formula;

pub fn add_structure(
    builder: &mut ModelBuilder,
    kind: &StructureKind,
    subjects: &[&Formula],
    words: &Words,
) -> Result<()> {
    let example = format!("as in `{}`", kind.example);
    let mut vars = subjects.iter().map(|it| builder.list_named(it)).collect::<Result<Vec<_>>>()?;
    vars.dedup();
    let (Some(&first), Some(&second), true) =
        (vars.first(), vars.last(), vars.len() == kind.columns)
    else {
        let help = format!("{example}; for a list of parents, write `p is a parent array`");
        return Err(builder.error("this needs two names, such as the ends of an edge").help(help));
    };
    let id = builder.same_list(&vars, |var| builder.model.vars[var].parent)?;
    let (rows, spec) = (builder.model.loops[id].clone(), &builder.model.vars[first]);
    let alphabet = match &spec.kind {
        VarKind::Letter(alphabet) if !builder.model.is_digit(first) => Some(alphabet.clone()),
        _ => None,
    };
    let fits = |&var: &VarId| match &builder.model.vars[var].kind {
        VarKind::Real { .. } => kind.takes_reals,
        other => *other == VarKind::Integer,
    };
    if alphabet.is_some() != kind.alphabet.is_some() || alphabet.is_none() && !vars.iter().all(fits)
    {
        let wanted = if kind.alphabet.is_some() { "a string" } else { "whole numbers" };
        return Err(builder.error(format!("this needs {wanted}")).help(example));
    }
    if rows.arm != spec.arm {
        return Err(builder.error("this needs names that are in every line").help(USE_VALIDATOR));
    }
    if kind.columns == 2 && vars.iter().any(|&var| builder.model.structure_of(var).is_some()) {
        return Err(builder
            .error("these lines already form something")
            .help(format!("say it all at once, {example}")));
    }
    let is_known = |var| builder.is_known_before(var, id);
    if !words.size.iter().all(|size| !size.is_partial() && size.vars().into_iter().all(is_known)) {
        return Err(builder.error("the number of vertices must come before the edges"));
    }
    let whole =
        builder.model.around(Some(id)).take(if words.any(&["overall"]) { usize::MAX } else { 1 });
    let counts = whole.map(|it| builder.model.loops[it].count.clone());
    let blueprint = (kind.build)(&Description {
        words: &words.all,
        size: words.size.clone(),
        base: words.base,
        count: counts.reduce(|a, b| Expr::join(Op::Mul, a, b)).unwrap_or(rows.count),
        row: Expr::Var(rows.position).plus(1 - rows.first),
        alphabet: alphabet.as_deref().unwrap_or_default(),
    });
    let blueprint = blueprint.map_err(|(message, help)| builder.error(message).help(help))?;
    for (left, right) in blueprint.requires {
        relate(builder, left, Test::Gap(0), right)?;
    }
    for (left, right) in blueprint.implies {
        builder.imply(left, right, (rows.parent, rows.arm));
    }
    for (&var, (least, most)) in vars.iter().zip(blueprint.bounds.iter().cycle()) {
        confine(builder, var, least.clone(), most.clone())?;
    }
    if blueprint.rises {
        relate(builder, Expr::Var(first), Test::Gap(0), Expr::Var(second))?;
    }
    match (words.any(&["overall"]), blueprint.is_permutation) {
        (true, true) => return make_distinct(builder, subjects, words.into()),
        (true, false) => {
            return Err(builder.error("`overall` goes with `distinct` or `a permutation`"));
        }
        (false, is_permutation) => builder.model.vars[first].is_permutation |= is_permutation,
    }
    blueprint.structure.into_iter().for_each(|it| builder.place_structure([first, second], it));
    Ok(())
}
