//! Adds one number, word or string to the model, with the rules that its type brings.

use std::sync::Arc;

use super::builder::{ModelBuilder, locate};
use super::layout::LayoutBuilder;
use super::relate::relate;
use super::types::{DeclaredType, Typed};
use crate::error::Result;
use crate::format::model::{
    Expr, Interval, LayoutNode, StringKind, StringLoop, Test, Unwritten, VarId, VarKind,
};
use crate::format::structures::{Automaton, BigBound, Limit};
use crate::format::syntax::{Extent, Name};

/// One number, word or string.
pub fn add_value(
    layout: &mut LayoutBuilder,
    name: &Name,
    length: Option<&Extent>,
    ends_line: bool,
) -> Result<()> {
    let Some(typed) = layout.types.get(&name.text) else {
        return add_single(layout, name, VarKind::Integer).map(drop);
    };
    let is_fixed = length.is_some_and(|it| !matches!(it, Extent::Open(_)));
    let automaton = typed
        .automaton(is_fixed)
        .map_err(|(rule, it)| locate(&layout.builder.model.rules[rule], it))?;
    let (alphabet, kind) = match (&typed.kind, &automaton) {
        (DeclaredType::Words(words), _) => {
            return add_single(layout, name, VarKind::Word(words.clone())).map(drop);
        }
        (&DeclaredType::Real { decimals, is_exact }, _) => {
            return add_single(layout, name, VarKind::Real { decimals, is_exact }).map(drop);
        }
        (DeclaredType::Long([least, _]), _) => {
            let is_unsigned = least.as_ref().is_some_and(|(it, _)| !it.is_negative);
            (&BigBound::ALPHABET[..11 - usize::from(is_unsigned)], StringKind::Digits)
        }
        (_, Some(it)) if it.alphabet.contains(&b' ') => {
            (&it.alphabet[..], StringKind::Line { may_indent: it.may_indent() })
        }
        (_, Some(it)) => (&it.alphabet[..], StringKind::Token),
        (DeclaredType::String(alphabet), _) => (&alphabet[..], StringKind::Token),
        (DeclaredType::Regex(_), None) => unreachable!("a regular expression has an automaton"),
    };
    if matches!(kind, StringKind::Line { .. }) && !ends_line {
        let error =
            layout.error_at(name.at, format!("`{name}` may hold blanks, so it must end its line"));
        return Err(
            error.help("for a string without blanks, write `[!-~]` or `\\S` in the place of `.`")
        );
    }
    let how = Unwritten::Letters(kind);
    let rows = match length {
        Some(extent) if *extent != Extent::Open(None) => layout.rows(extent, Some(how))?,
        _ => {
            let var = layout.declare_hidden(format!("|{name}|"), name.at, VarKind::Length(how))?;
            layout.push(LayoutNode::Value(var));
            (Expr::Var(var), 1)
        }
    };
    let (count, alphabet) = (rows.0.clone(), Arc::from(alphabet));
    let (id, letter) =
        layout.within(rows, |layout| add_single(layout, name, VarKind::Letter(alphabet)))?;
    layout.builder.model.loops[id].string = Some(StringLoop { kind, letter });
    add_string_rules(layout.builder, (letter, count), typed, automaton)
}

/// The bounds of a long number, or the regular expression of a string, and the lengths they allow.
fn add_string_rules(
    builder: &mut ModelBuilder,
    (letter, count): (VarId, Expr),
    typed: &Typed,
    automaton: Option<Automaton>,
) -> Result<()> {
    // These rules belong to the constraint that gave the type, and not to the line.
    let line = std::mem::replace(&mut builder.rule, typed.rule);
    if let Some(automaton) = automaton {
        let Interval { lo, hi } = automaton.lengths;
        relate(builder, Expr::Const(lo), Test::Gap(0), count.clone())?;
        if hi < Interval::ANY.hi {
            relate(builder, count.clone(), Test::Gap(0), Expr::Const(hi))?;
        }
        builder.place_structure([letter; 2], Arc::new(automaton));
    }
    if let (DeclaredType::Long(ends), Expr::Var(length)) = (&typed.kind, count) {
        for (end, is_upper) in ends.iter().zip([false, true]) {
            let Some((limit, rule)) = end.clone() else { continue };
            builder.rule = rule;
            let bound = BigBound { limit: Limit::Const(limit), is_upper };
            builder.place_structure([letter; 2], Arc::new(bound));
        }
        if let [Some((least, _)), Some((most, _))] = ends {
            let (a, b) = (least.width() as i128, most.width() as i128);
            let shortest = if least.is_negative == most.is_negative { a.min(b) } else { 1 };
            builder.model.vars[length].range = Interval::new(shortest, a.max(b));
        }
    }
    builder.rule = line;
    Ok(())
}

fn add_single(layout: &mut LayoutBuilder, name: &Name, kind: VarKind) -> Result<VarId> {
    let var = layout.declare(name, kind)?;
    layout.builder.model.vars[var].typed_by = layout.types.get(&name.text).map(|typed| typed.rule);
    layout.push(LayoutNode::Value(var));
    Ok(var)
}
