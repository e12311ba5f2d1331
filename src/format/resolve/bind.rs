//! Works out when an expression has a value: in which rows, and as which variable is read.

use super::builder::ModelBuilder;
use crate::error::{Error, Result};
use crate::format::model::{Expr, LoopId, Text, VarId};

/// Stand for `i` and `j` until it is known which lists they count.
pub const I: VarId = VarId(usize::MAX);
pub const J: VarId = VarId(usize::MAX - 1);

/// When some expressions have their values.
pub struct Binding {
    /// The variable that completes them, if they use any.
    pub last: Option<VarId>,
    /// Whether they may name an element that comes after `last`.
    pub looks_ahead: bool,
}

pub fn is_position(var: VarId) -> bool {
    var == I || var == J
}

pub fn each(exprs: &[&mut Expr], mut visit: impl FnMut(&Expr)) {
    exprs.iter().for_each(|expr| expr.each(&mut visit));
}

pub fn rewrite(exprs: &mut [&mut Expr], mut change: impl FnMut(&mut Expr)) {
    exprs.iter_mut().for_each(|expr| expr.rewrite(&mut change));
}

pub fn inputs(exprs: &[&mut Expr]) -> Vec<VarId> {
    exprs.iter().flat_map(|expr| expr.inputs()).filter(|&var| !is_position(var)).collect()
}

pub fn stray_position(builder: &ModelBuilder) -> Error {
    let error = builder.error("`i` must be compared with a list, as in `p_i < i`");
    error.help("a constraint holds for every element, so `1 <= i <= n` can go")
}

/// Makes sure that every name in `exprs` has one value when the last of them is read.
pub fn bind(builder: &mut ModelBuilder, exprs: &mut [&mut Expr]) -> Result<Binding> {
    let (mut uses_positions, mut is_grid, mut picks) = (false, builder.axes.is_some(), false);
    each(exprs, |part| {
        uses_positions |= matches!(part, Expr::Var(I | J));
        is_grid |=
            matches!(part, Expr::Var(J)) || matches!(part, Expr::Element(_, it) if it.len() == 2);
        picks |= matches!(part, Expr::Element(..));
    });
    let mut last = inputs(exprs).into_iter().max();
    let scope = last.and_then(|var| builder.model.vars[var].parent);
    let loops: Vec<_> = builder.model.around(scope).take(if is_grid { 2 } else { 1 }).collect();
    let axes = if is_grid && loops.len() == 2 { &[I, J][..] } else { &[I] };
    if uses_positions
        && (loops.is_empty() || axes.len() == 1 && exprs.iter().any(|it| it.vars().contains(&J)))
    {
        return Err(stray_position(builder));
    }
    let mut looks_ahead = false;
    if let (Some(id), true) = (scope, picks) {
        (last, looks_ahead) = align(builder, exprs, id, axes);
    }
    for (&axis, &id) in axes.iter().rev().zip(&loops) {
        let position = builder.model.loops[id].position;
        rewrite(exprs, |part| {
            if *part == Expr::Var(axis) {
                *part = Expr::Var(position)
            }
        });
    }
    if let Some(last) = last {
        check_subscripts(builder, exprs, scope)?;
        check_visible(builder, exprs, last)?;
    }
    Ok(Binding { last, looks_ahead })
}

/// Shifts `i` so that the last element that is named is the one being read: `a_i < a_{i+1}`
/// becomes `a_{i-1} < a_i`. Gives its variable, and whether another element may come later.
fn align(
    builder: &ModelBuilder,
    exprs: &mut [&mut Expr],
    id: LoopId,
    axes: &[VarId],
) -> (Option<VarId>, bool) {
    let here: Vec<_> = axes.iter().map(|&axis| Expr::Var(axis)).collect();
    rewrite(exprs, |part| {
        let Expr::Var(var) = *part else { return };
        let parent = (!is_position(var)).then(|| builder.model.vars[var].parent).flatten();
        let is_own =
            parent == Some(id) && builder.model.vars[var].arm == builder.model.loops[id].arm;
        if is_own || parent.is_some() && !builder.model.is_visible(var, Some(id)) {
            let depth = builder.model.around(parent).count();
            *part = Expr::Element(var, here[..here.len().min(depth)].to_vec());
        }
    });
    let offsets = |subscripts: &[Expr]| {
        let offset = |(subscript, axis): (&Expr, &Expr)| {
            let (rest, offset) = subscript.split_constant();
            (rest == axis).then_some(offset)
        };
        let all = subscripts.iter().zip(&here).map(offset).collect::<Option<Vec<_>>>();
        all.filter(|_| subscripts.len() == here.len())
    };
    let (mut furthest, mut looks_ahead) = (None, false);
    let first = Expr::Const(builder.model.loops[id].first);
    each(exprs, |part| match part {
        Expr::Element(var, subscripts) if builder.model.vars[*var].parent == Some(id) => {
            match offsets(subscripts) {
                Some(offsets) => furthest = furthest.take().max(Some((offsets, *var))),
                None => looks_ahead |= subscripts[..] != [first.clone()],
            }
        }
        _ => {}
    });
    let Some((shifts, anchor)) = furthest else {
        return (inputs(exprs).into_iter().max(), looks_ahead);
    };
    // Without a shift, a later value of the row may be a fixed element, as in `x_i <= y_1`.
    let is_shifted = shifts.iter().any(|&it| it != 0);
    let anchor =
        if is_shifted { anchor } else { inputs(exprs).into_iter().fold(anchor, VarId::max) };

    rewrite(exprs, |part| match part {
        Expr::Var(var) => {
            if let Some(axis) = axes.iter().position(|axis| axis == var) {
                *part = part.clone().plus(-shifts[axis]);
            }
        }
        Expr::Element(var, subscripts) => {
            for subscript in subscripts.iter_mut() {
                let (rest, offset) = subscript.split_constant();
                *subscript = rest.clone().plus(offset);
            }
            if *subscripts == here && builder.model.vars[*var].parent == Some(id) && *var <= anchor
            {
                *part = Expr::Var(*var);
            }
        }
        _ => {}
    });
    (Some(anchor), looks_ahead)
}

/// Fails unless each element that `exprs` pick is unambiguous in the rows of `scope`.
pub fn check_subscripts(
    builder: &ModelBuilder,
    exprs: &[&mut Expr],
    scope: Option<LoopId>,
) -> Result<()> {
    let mut picks = Vec::new();
    each(exprs, |part| {
        if let Expr::Element(var, subscripts) = part {
            picks.push((*var, subscripts.len()));
        }
    });
    for (var, subscripts) in picks {
        let outside = builder.model.around(builder.model.vars[var].parent).nth(subscripts);
        if outside.is_some() && !builder.model.around(scope).any(|id| Some(id) == outside) {
            let message =
                format!("`{}` has several rows, and this does not say which", builder.name_of(var));
            return Err(builder.error(message).help("give both subscripts, as in `g_{1,m}`"));
        }
    }
    Ok(())
}

fn check_visible(builder: &mut ModelBuilder, exprs: &[&mut Expr], last: VarId) -> Result<()> {
    let scope = builder.model.vars[last].parent;
    let (mut vars, mut texts) = (Vec::new(), Vec::new());
    each(exprs, |part| match part {
        Expr::Var(var) => vars.push(*var),
        Expr::Compare(pair) => texts.extend(pair.iter().filter_map(Text::var)),
        _ => {}
    });
    if let Some(&var) = vars.iter().find(|&&var| var != last && builder.model.counter == Some(var))
    {
        let error =
            builder.error(format!("`{}` can only be compared with numbers", builder.name_of(var)));
        return Err(error.help("bound the whole file with a sum, as in `sum n <= 10^5`"));
    }
    let hidden = vars.into_iter().find(|&var| !make_visible(builder, var, scope));
    let Some(var) = hidden.or(texts.into_iter().find(|&var| !is_text_visible(builder, var, scope)))
    else {
        return Ok(());
    };
    let (name, other) = (builder.name_of(var), builder.name_of(last));
    let help = "a list can be compared with earlier values, or with a list of the same length; `a_1` is one element";
    Err(builder.error(format!("`{name}` is a list that ends before `{other}` is read")).help(help))
}

/// Whether the string `var` has one text throughout a row of `scope`.
pub fn is_text_visible(builder: &ModelBuilder, var: VarId, scope: Option<LoopId>) -> bool {
    (builder.model.list_of(var)).is_none_or(|list| builder.model.around(scope).any(|id| id == list))
}

/// Gives `var` one value in each row of `scope` if it can, lending it from an earlier list.
pub fn make_visible(builder: &mut ModelBuilder, var: VarId, scope: Option<LoopId>) -> bool {
    let model = &mut builder.model;
    if model.is_visible(var, scope) {
        return true;
    }
    let runs_beside = |&id: &LoopId| {
        model.vars[var].parent.is_some_and(|own| {
            let (own, other) = (&model.loops[own], &model.loops[id]);
            own.parent == other.parent && own.count == other.count && own.arm == model.vars[var].arm
        })
    };
    let Some(id) = model.around(scope).find(runs_beside) else {
        return false;
    };
    model.loops[id].borrowed.push(var);
    true
}
