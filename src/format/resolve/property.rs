//! Adds constraints in words to the model: `p is a permutation`, `x in {1, 2}`, `n is prime`.

use super::builder::{ModelBuilder, USE_VALIDATOR, is_general, spelled};
use super::compare::add_comparison;
use super::conditions::{number_conditions, property_conditions};
use super::formula::{not_whole, to_scaled, to_whole};
use super::lists::{make_different, make_ordered};
use super::relate::{confine, relate, require};
use super::structure::add_structure;
use super::types::is_declaration;
use super::unstatable::check_places;
use super::words::{DIFFERENT, FALLING, OF_NUMBERS, RISING, read_words};
use crate::error::Result;
use crate::format::model::{Expr, Order, Test, VarKind};
use crate::format::syntax::{Formula, Part, Predicate, Property, Sign};

pub fn add_property(builder: &mut ModelBuilder, property: &Property) -> Result<()> {
    if let Predicate::Described(_, parts) = &property.predicate {
        return add_described(builder, property, parts);
    }
    let is_declaration = is_declaration(property, builder.declared);
    for subject in &property.subjects {
        let alone = Property { subjects: vec![subject.clone()], ..property.clone() };
        builder.in_each_arm(&[subject], |builder| match &property.predicate {
            Predicate::FirstLetters(count, _) if is_declaration => {
                let (letter, count) = (builder.list_named(subject)?, to_whole(builder, count)?);
                relate(builder, Expr::Var(letter), Test::Gap(1), count)
            }
            _ if is_declaration => Ok(()),
            Predicate::InRange(least, most) => {
                add_comparison(builder, least, Sign::AtMost, subject)?;
                add_comparison(builder, subject, Sign::AtMost, most)
            }
            Predicate::InSet(members) if choose_among(builder, subject, members)? => Ok(()),
            _ => (property_conditions(builder, &alone)?.into_iter())
                .try_for_each(|test| require(builder, test)),
        })?;
    }
    Ok(())
}

/// Gives a name its only values, if they are numbers.
fn choose_among(
    builder: &mut ModelBuilder,
    subject: &Formula,
    members: &[Formula],
) -> Result<bool> {
    let Some((var, _)) = builder.named(subject).filter(|(_, it)| is_general(&spelled(it))) else {
        return Ok(false);
    };
    let (spec, mut choices) = (builder.model.vars[var].clone(), Vec::new());
    if !spec.kind.is_number() || spec.rules.members.is_some() {
        return Ok(false);
    }
    for member in members {
        let value = to_scaled(builder, member, spec.kind != VarKind::Integer)?;
        match value.expr.times(spec.kind.unit() / value.unit) {
            _ if spec.kind.unit() % value.unit != 0 => return Err(not_whole(builder, member)),
            Expr::Const(choice) => choices.push(choice),
            _ => return Ok(false),
        }
    }
    choices.sort_unstable();
    choices.dedup();
    let (Some(&least), Some(&most)) = (choices.first(), choices.last()) else {
        return Ok(false);
    };
    builder.model.vars[var].rules.members = Some((choices, builder.rule));
    confine(builder, var, Expr::Const(least), Expr::Const(most)).map(|()| true)
}

fn add_described(builder: &mut ModelBuilder, property: &Property, parts: &[Part]) -> Result<()> {
    let subjects: Vec<_> = property.subjects.iter().collect();
    let values =
        parts.iter().filter_map(|it| if let Part::Value(value) = it { Some(value) } else { None });
    let values: Vec<_> = values.collect();
    // The words are read once for what they say, and again in each alternative for their values.
    builder.arm = builder.arms_of(&values).first().copied().flatten();
    let words = read_words(builder, parts)?;
    builder.arm = None;
    let is_ordered = words.any(RISING) || words.any(FALLING);
    if words.any(&["not"]) && (words.kind.is_some() || is_ordered || words.any(DIFFERENT)) {
        return Err(builder.error("only a number's property can be denied").help(USE_VALIDATOR));
    }
    if words.any(DIFFERENT) && words.kind.is_none_or(|kind| kind.columns == 1) {
        make_different(builder, &subjects, property.is_tuple, &words)?;
    }
    if is_ordered {
        if words.kind.is_none()
            && (words.any(&["overall"]) && !words.any(DIFFERENT)
                || property.is_tuple && subjects.len() > 1)
        {
            let message = "an order holds of one name, and within each line of a grid";
            return Err(builder.unstatable(
                subjects[0].at(),
                message,
                "write it as in `x is sorted`",
            ));
        }
        let has_ties = words.all.windows(2).any(|pair| pair == ["non", "strictly"]);
        let is_negated = words.any(&["non"]) && !has_ties;
        let order = Order {
            descending: words.any(FALLING) != is_negated,
            strict: !has_ties
                && (words.any(&["strictly"])
                    || words.any(&["increasing", "decreasing"]) && !is_negated),
            rule: builder.rule,
        };
        subjects
            .iter()
            .try_for_each(|it| make_ordered(builder, it, order, words.any(&["letters"])))?;
    } else if words.any(&["non", "strictly"]) && words.kind.is_none() {
        return Err(builder.error("expected `increasing` or `decreasing`"));
    }
    let columns = words
        .kind
        .map_or(if words.any(&["coprime"]) { subjects.len() } else { 1 }, |it| it.columns);
    for group in subjects.chunks(if columns == 1 { 1 } else { subjects.len().max(1) }) {
        builder.in_each_arm(&[group, &values].concat(), |builder| {
            check_places(builder, &[group, &values].concat())?;
            let words = read_words(builder, parts)?;
            if let Some(kind) = words.kind {
                add_structure(builder, kind, group, &words)?;
            }
            for subject in group {
                for (low, high) in words.bounds(builder, subject)? {
                    relate(builder, low, Test::Gap(0), high)?;
                }
            }
            match words.any(OF_NUMBERS) {
                true => number_conditions(builder, group, &words)?
                    .into_iter()
                    .try_for_each(|it| require(builder, it)),
                false => Ok(()),
            }
        })?;
    }
    Ok(())
}
