//! Gives a grid's subscripts their meaning: the row, the column, the diagonal and the mirror image.

use super::bind::{I, J, each, inputs, is_position, rewrite};
use super::builder::{ModelBuilder, letters, spelled};
use crate::error::{Error, Result};
use crate::format::model::{Expr, LoopId, VarId};
use crate::format::syntax::{Formula, Offset};

/// The position that a letter stands for.
pub fn position(builder: &ModelBuilder, letter: &str) -> Option<VarId> {
    let axes = builder.axes.as_ref().map_or(["i", "j"], |[row, column]| [row, column]);
    let at = axes.iter().position(|&it| it == letter);
    Some([I, J][at.or_else(|| ["i", "j"].iter().position(|&it| it == letter))?])
}

/// The element that the subscripts pick beside a grid, unless they mean the one being read.
pub fn element(builder: &ModelBuilder, var: VarId, subscripts: &[Formula]) -> Result<Option<Expr>> {
    let Some(axes) = &builder.axes else { return Ok(None) };
    let axis = |letter: &String| Some(Expr::Var([I, J][axes.iter().position(|it| it == letter)?]));
    let picked = match (builder.depth(var), letters(subscripts)) {
        (1, _) if spelled(subscripts) == axes[1] => {
            // A value in the grid's own lines is not read yet for the columns past the diagonal.
            let lines = builder.model.vars[var].parent;
            if builder.model.loops.iter().any(|it| it.parent == lines) {
                return Err(over_pairs(builder, subscripts[0].at()));
            }
            vec![Expr::Var(J)]
        }
        (2.., Some(letters)) if letters != *axes => {
            let picked = letters.iter().map(axis).collect::<Option<_>>();
            picked.ok_or_else(|| over_pairs(builder, subscripts[0].at()))?
        }
        _ => return Ok(None),
    };
    Ok(Some(Expr::Element(var, picked)))
}

pub fn over_pairs(builder: &ModelBuilder, at: Offset) -> Error {
    let help = "it compares elements at the same place, as in `a_i <= b_i`";
    builder.unstatable(at, "a constraint cannot range over pairs of elements", help)
}

/// The loop over the columns of the grid that `exprs` are checked in.
fn columns_of(builder: &ModelBuilder, exprs: &[&mut Expr]) -> Option<LoopId> {
    let last = inputs(exprs).into_iter().max().filter(|_| builder.axes.is_some())?;
    builder.model.vars[last].parent.filter(|_| builder.depth(last) >= 2)
}

/// Whether an element in the loop `columns` has the subscripts `wanted`. If so, this fails unless
/// `may_join` holds of each other use of a list.
fn picks(
    builder: &ModelBuilder,
    exprs: &[&mut Expr],
    (columns, wanted): (LoopId, [VarId; 2]),
    may_join: impl Fn(&Expr, Option<LoopId>) -> bool,
) -> Result<bool> {
    let (mut is_picked, mut is_plain) = (false, true);
    each(exprs, |part| match part {
        Expr::Var(var) | Expr::Element(var, _) if !is_position(*var) => {
            let parent = builder.model.vars[*var].parent;
            let is_wanted = matches!(part, Expr::Element(_, it) if *it == wanted.map(Expr::Var));
            is_picked |= is_wanted && parent == Some(columns);
            is_plain &= is_wanted || parent.is_none() || may_join(part, parent);
        }
        _ => {}
    });
    let help = "bound the diagonal apart, as in `g_{i,i} = 0`, or compare `g_{i,j}` with `g_{j,i}`";
    match is_picked && !is_plain {
        true => Err(builder.unstatable(Offset(0), "this looks ahead in a grid", help)),
        false => Ok(is_picked),
    }
}

/// If `exprs` speak of a diagonal: makes its elements plain variables, and gives the positions of
/// the column and of the row, which must be equal.
pub fn take_diagonal(
    builder: &ModelBuilder,
    exprs: &mut [&mut Expr],
) -> Result<Option<[VarId; 2]>> {
    let Some(columns) = columns_of(builder, exprs) else { return Ok(None) };
    if !picks(builder, exprs, (columns, [I, I]), |_, parent| parent != Some(columns))? {
        return Ok(None);
    }
    rewrite(exprs, |part| match *part {
        Expr::Element(var, _) if builder.model.vars[var].parent == Some(columns) => {
            *part = Expr::Var(var)
        }
        _ => {}
    });
    let loops = &builder.model.loops;
    Ok(loops[columns].parent.map(|rows| [loops[columns].position, loops[rows].position]))
}

/// If `exprs` compare `g_{i,j}` with `g_{j,i}`: the same with `i` and `j` exchanged. Of the two,
/// one can be checked at the later element of each pair.
pub fn transposed(builder: &ModelBuilder, exprs: &[&mut Expr; 2]) -> Result<Option<[Expr; 2]>> {
    let Some(columns) = columns_of(builder, exprs) else { return Ok(None) };
    let is_current = |part: &Expr, parent| matches!(part, Expr::Var(_)) && parent == Some(columns);
    if !picks(builder, exprs, (columns, [J, I]), is_current)? {
        return Ok(None);
    }
    let mut sides = [exprs[0].clone(), exprs[1].clone()];
    rewrite(&mut sides.each_mut(), |part| match *part {
        Expr::Var(I) => *part = Expr::Var(J),
        Expr::Var(J) => *part = Expr::Var(I),
        Expr::Var(var) if builder.model.vars[var].parent == Some(columns) => {
            *part = Expr::Element(var, vec![Expr::Var(J), Expr::Var(I)])
        }
        _ => {}
    });
    Ok(Some(sides))
}
