//! Adds the entries of `lines` to the layout.

use super::alternatives::{declare_choice, total_width};
use super::layout::LayoutBuilder;
use super::types::DeclaredType;
use super::value::add_value;
use crate::error::Result;
use crate::format::model::{ArmId, Expr, LayoutNode, Unwritten, Var, VarKind};
use crate::format::syntax::{Extent, Item, Line};

pub fn add_lines(layout: &mut LayoutBuilder, lines: &[Line]) -> Result<()> {
    for line in lines {
        let is_open = |var: &Var| matches!(&var.kind, VarKind::Length(Unwritten::Lines { sentinel, .. }) if sentinel.is_empty());
        let model = &layout.builder.model;
        if layout.scope.is_none() && model.vars[model.first_output_var..].iter().any(is_open) {
            return Err(layout.error("nothing can follow lines that go to the end of the input"));
        }
        match line {
            Line::Times { count, sentinel, body } => add_times(layout, count, sentinel, body)?,
            Line::Items(items) => match &items[..] {
                [Item::Value(name, extents)] if extents.len() > 1 => {
                    let row = Line::Items(vec![Item::Value(name.clone(), extents[1..].to_vec())]);
                    add_times(layout, &extents[0], &[], &[row])?;
                }
                _ if items.iter().any(|it| matches!(it, Item::Literal(_, Some(_)))) => {
                    add_choice(layout, std::slice::from_ref(items))?;
                }
                _ => {
                    add_items(layout, items, true)?;
                    layout.push(LayoutNode::LineEnd);
                }
            },
            Line::Either(alternatives) => add_choice(layout, alternatives)?,
        }
    }
    Ok(())
}

fn add_times(
    layout: &mut LayoutBuilder,
    count: &Extent,
    sentinel: &[String],
    body: &[Line],
) -> Result<()> {
    let is_one_line = |line: &Line| match line {
        Line::Items(items) => !matches!(&items[..], [Item::Value(_, extents)] if extents.len() > 1),
        other => matches!(other, Line::Either(_)),
    };
    let is_open = matches!(count, Extent::Open(_));
    let may_reach_end = layout.scope.is_none() && layout.builder.model.repeat == Default::default();
    if is_open && (body.is_empty() || !body.iter().all(is_one_line)) {
        return Err(layout.error("`? times` repeats a fixed number of lines"));
    } else if is_open && sentinel.is_empty() && !may_reach_end {
        let error =
            layout.error("these lines would go to the end of the input, past the other records");
        return Err(error.help("name the line that ends them, as in `? times until 0 0: a b`"));
    } else if !is_open && !sentinel.is_empty() {
        return Err(layout
            .error("lines up to a sentinel have no count")
            .help("write `? times until 0 0: a b`"));
    }
    let how = Unwritten::Lines { each: body.len(), sentinel: sentinel.to_vec() };
    let rows = layout.rows(count, Some(how))?;
    let (id, ()) = layout.within(rows, |layout| add_lines(layout, body))?;
    layout.builder.model.loops[id].sentinel = sentinel.to_vec();
    let last_line = sentinel.iter().map(|word| LayoutNode::Literal(word.clone()));
    last_line
        .chain(sentinel.first().map(|_| LayoutNode::LineEnd))
        .for_each(|node| layout.push(node));
    Ok(())
}

/// The items of a line, or of a group in one.
pub fn add_items(layout: &mut LayoutBuilder, items: &[Item], is_line: bool) -> Result<()> {
    for (number, item) in items.iter().enumerate() {
        let rest = &items[number + 1..];
        let (inner, extent) = match item {
            Item::Literal(_, Some(name)) if layout.builder.arm.is_none() || !is_line => {
                return Err(layout.error_at(name.at, "only a line's kind can have a name"));
            }
            Item::Literal(word, _) => {
                layout.push(LayoutNode::Literal(word.clone()));
                continue;
            }
            Item::Value(name, extents) if extents.len() > 1 => {
                return Err(layout.error_at(name.at, "a grid needs an entry of its own in `lines`"));
            }
            Item::Value(name, extents) => {
                match (layout.types.get(&name.text).map(|it| &it.kind), extents.first()) {
                    (Some(DeclaredType::String(_) | DeclaredType::Regex(_)), length)
                    | (_, length @ None) => {
                        add_value(layout, name, length, is_line && rest.is_empty())?;
                        continue;
                    }
                    (_, Some(extent)) => (vec![Item::Value(name.clone(), Vec::new())], extent),
                }
            }
            Item::Group(inner, extent) => (inner.clone(), extent),
        };
        let is_open = is_line && matches!(extent, Extent::Open(_));
        let widths = is_open.then(|| {
            total_width(layout, &inner).filter(|&it| it > 0).zip(total_width(layout, rest))
        });
        let rows = layout.rows(
            extent,
            widths.flatten().map(|(each, after)| Unwritten::Tokens { each, after }),
        )?;
        if let (true, true, &Expr::Var(length)) = (is_open, items.len() == 1, &rows.0) {
            // A reader passes over a blank line.
            layout.builder.model.vars[length].range.lo = 1;
        }
        layout.within(rows, |layout| add_items(layout, &inner, false))?;
    }
    Ok(())
}

fn add_choice(layout: &mut LayoutBuilder, alternatives: &[Vec<Item>]) -> Result<()> {
    let choice = declare_choice(layout, alternatives)?;
    for (place, items) in alternatives.iter().enumerate() {
        layout.builder.arm = Some(ArmId { choice, place });
        add_items(layout, items, true)?;
    }
    layout.builder.arm = None;
    layout.push(LayoutNode::LineEnd);
    Ok(())
}
