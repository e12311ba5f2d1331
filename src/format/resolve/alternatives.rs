//! Works out how a reader tells the alternatives of a line apart.

use std::collections::HashSet;

use super::layout::LayoutBuilder;
use super::types::DeclaredType;
use crate::error::Result;
use crate::format::model::{Arm, Choice, ChoiceId, Interval, LayoutNode, VarKind};
use crate::format::syntax::{Extent, Item, Name, Offset};

/// Adds a choice with its selector. The bodies of its alternatives are still empty.
pub fn declare_choice(layout: &mut LayoutBuilder, alternatives: &[Vec<Item>]) -> Result<ChoiceId> {
    let (id, mut arms) = (layout.builder.model.choices.next_key(), Vec::new());
    let mut name: Option<&Name> = None;
    for items in alternatives {
        let mut arm = Arm { width: Some(0), ..Arm::default() };
        for item in items {
            if let Item::Literal(word, own) = item {
                let is_stray = |own: &&Name| {
                    !arm.marks.is_empty()
                        || arm.width.is_none()
                        || name.is_some_and(|it| it.text != own.text)
                };
                if let Some(own) = own.as_ref().filter(is_stray) {
                    return Err(layout
                        .error_at(own.at, "a line's kind has one name, on its first fixed word"));
                }
                name = name.or(own.as_ref());
                arm.marks.extend(arm.width.map(|at| (at, word.clone())));
            }
            arm.width = arm.width.zip(item_width(layout, item)).map(|(a, b)| a.saturating_add(b));
        }
        arms.push(arm);
    }
    let is_ambiguous = check_alternatives(layout, &arms, name.is_some())?;
    let number = |arm: &Arm| arm.marks.first().and_then(|(_, it)| it.parse::<i32>().ok());
    let numbers: Option<Vec<_>> = arms.iter().map(number).collect();
    let numbers = numbers.filter(|_| name.is_some());
    for (place, arm) in arms.iter_mut().enumerate() {
        arm.tag = numbers.as_ref().map_or(place as i128, |it| it[place].into());
    }
    let mut tags: Vec<_> = arms.iter().map(|arm| arm.tag).collect();
    tags.sort_unstable();
    let selector = match name {
        Some(name) => layout.declare(name, VarKind::Selector(id))?,
        None => layout.declare_hidden(String::new(), Offset(0), VarKind::Selector(id))?,
    };
    layout.builder.model.vars[selector].range = Interval::new(tags[0], tags[tags.len() - 1]);
    layout.builder.model.vars[selector].rules.members = Some((tags, layout.builder.rule));
    layout.push(LayoutNode::Choice(id));
    let lookahead = lookahead(&arms);
    layout.builder.model.choices.push(Choice { selector, arms, is_ambiguous, lookahead });
    Ok(id)
}

/// One token will do where each alternative has a first word of its own, and no other fixed word.
fn lookahead(arms: &[Arm]) -> usize {
    let first_word = |arm: &Arm| match &arm.marks[..] {
        [(0, word)] => Some(word.to_ascii_lowercase()),
        _ => None,
    };
    if arms.iter().filter_map(first_word).collect::<HashSet<_>>().len() == arms.len() {
        return 1;
    }
    let needs = |arm: &Arm| arm.marks.last().map_or(0, |it| it.0).max(arm.width.unwrap_or(0));
    arms.iter().map(needs).max().unwrap_or(0).saturating_add(1).max(2)
}

/// Fails if a reader could never tell two alternatives apart, and says whether that depends on the values.
fn check_alternatives(layout: &LayoutBuilder, arms: &[Arm], is_named: bool) -> Result<bool> {
    let mut is_ambiguous = false;
    for (number, b) in arms.iter().enumerate() {
        let is_alike = |a: &Arm| a.marks == b.marks && a.width == b.width;
        let starts_alike =
            |a: &Arm| a.marks.first().map(|it| &it.1) == b.marks.first().map(|it| &it.1);
        if arms[..number].iter().any(is_alike)
            || is_named && arms[..number].iter().any(starts_alike)
        {
            let error = layout.error("two of these alternatives look the same");
            return Err(error.help("give each its own number or word, as in `1 x | 2 x`"));
        }
        is_ambiguous |= arms[..number].iter().any(|a| {
            let clashes = |(at, word): &(usize, String)| {
                b.marks.iter().any(|it| it.0 == *at && it.1 != *word)
            };
            !a.marks.iter().any(clashes) && a.width.zip(b.width).is_none_or(|(x, y)| x == y)
        });
    }
    match arms.is_empty() || arms.iter().any(|arm| arm.width == Some(0)) {
        true => Err(layout.error("an alternative is empty")),
        false => Ok(is_ambiguous),
    }
}

/// How many tokens the item has, if that is fixed.
fn item_width(layout: &LayoutBuilder, item: &Item) -> Option<usize> {
    let count = |extent: &Extent| match extent {
        Extent::Count(count) => usize::try_from(count.constant()?).ok(),
        _ => None,
    };
    match item {
        Item::Literal(..) => Some(1),
        Item::Group(items, extent) => total_width(layout, items)?.checked_mul(count(extent)?),
        Item::Value(name, extents) => match layout.types.get(&name.text).map(|it| (&it.kind, it)) {
            Some((DeclaredType::Regex(_), typed)) => {
                (!typed.automaton(true).ok()??.alphabet.contains(&b' ')).then_some(1)
            }
            Some((DeclaredType::String(_), _)) => Some(1),
            _ => extents.first().map_or(Some(1), count),
        },
    }
}

pub fn total_width(layout: &LayoutBuilder, items: &[Item]) -> Option<usize> {
    items.iter().try_fold(0usize, |sum, item| sum.checked_add(item_width(layout, item)?))
}
