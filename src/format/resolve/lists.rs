//! Adds orders and distinctness among the elements of a list.

use super::bind::I;
use super::builder::{ModelBuilder, is_general, spelled};
use super::compare::add_comparison;
use super::relate::relate;
use super::words::Words;
use crate::error::Result;
use crate::format::model::{Distinct, Expr, Order, Test, VarId, VarKind};
use crate::format::syntax::{Formula, Sign};

/// What `distinct` covers, if not the elements of the innermost list.
#[derive(Debug, Clone, Copy, Default)]
pub struct Breadth {
    /// The letters of each string, though there is a list of strings.
    letters: bool,
    /// All the rows of a grid together.
    overall: bool,
}

impl From<&Words> for Breadth {
    fn from(words: &Words) -> Self {
        Self { letters: words.any(&["letters"]), overall: words.any(&["overall"]) }
    }
}

/// Whether what is said of `var` is about whole strings. A lone string has only its letters to compare.
fn means_texts(builder: &ModelBuilder, var: VarId, wants_letters: bool) -> bool {
    let is_listed = builder.model.list_of(var).is_some();
    builder.model.is_digit(var)
        || builder.model.string_of(var).is_some() && is_listed && !wants_letters
}

/// No two rows agree in all of `subjects`.
pub fn make_distinct(
    builder: &mut ModelBuilder,
    subjects: &[&Formula],
    breadth: Breadth,
) -> Result<()> {
    let slot = builder.model.distincts.next_key();
    builder.in_each_arm(subjects, |builder| {
        let mut vars =
            subjects.iter().map(|it| builder.list_named(it)).collect::<Result<Vec<_>>>()?;
        vars.sort_unstable_by_key(|&var| builder.model.vars[var].family);
        vars.dedup();
        let of_texts =
            vars.iter().any(|&var| means_texts(builder, var, breadth.letters || breadth.overall));
        let list_of = |var| {
            if of_texts { builder.model.list_of(var) } else { builder.model.vars[var].parent }
        };
        let innermost = builder.same_list(&vars, list_of)?;
        let within = builder.model.around(Some(innermost)).last().filter(|_| breadth.overall);
        builder.model.distincts.push(Distinct {
            vars,
            slot,
            within: within.unwrap_or(innermost),
            of_texts,
            rule: builder.rule,
        });
        Ok(())
    })
}

/// `a, b, c are distinct`: single values differ from each other, and lists within themselves.
pub fn make_different(
    builder: &mut ModelBuilder,
    subjects: &[&Formula],
    is_tuple: bool,
    words: &Words,
) -> Result<()> {
    let list_of = |builder: &ModelBuilder, subject: &Formula| {
        let Formula::Name(name) = subject else {
            return None;
        };
        let (var, _) = builder.lookup(name).filter(|(_, it)| is_general(&spelled(it)))?;
        match words.any(&["letters"]) {
            true => builder.model.vars[var].parent,
            false => builder.model.list_of(var),
        }
    };
    let lists: Vec<_> = subjects.iter().map(|it| list_of(builder, it)).collect();
    if is_tuple && lists.iter().all(Option::is_some) || subjects.len() == 1 {
        return make_distinct(builder, subjects, words.into());
    }
    for (number, (&b, list)) in subjects.iter().zip(&lists).enumerate() {
        if list.is_some() {
            make_distinct(builder, &[b], words.into())?;
        }
        for (&a, other) in subjects[..number].iter().zip(&lists) {
            if list.is_some() && list == other {
                let help = format!(
                    "write `{a} != {b}`, `({a}, {b}) are distinct` for the pairs, or `{a} is distinct`"
                );
                return Err(builder.error("this can be read in several ways").help(help));
            }
            if list.is_none() || other.is_none() {
                builder
                    .in_each_arm(&[a, b], |builder| add_comparison(builder, a, Sign::Unequal, b))?;
            }
        }
    }
    Ok(())
}

pub fn make_ordered(
    builder: &mut ModelBuilder,
    subject: &Formula,
    order: Order,
    wants_letters: bool,
) -> Result<()> {
    builder.in_each_arm(&[subject], |builder| {
        let (var, mut order) = (builder.list_named(subject)?, order);
        let kind = builder.model.vars[var].kind.clone();
        let of_texts = means_texts(builder, var, wants_letters) || matches!(kind, VarKind::Word(_));
        builder.same_list(&[var], |it| {
            if of_texts { builder.model.list_of(it) } else { builder.model.vars[it].parent }
        })?;
        // A letter's value is its place in the alphabet, which need not be in order.
        if let (VarKind::Letter(alphabet), false) = (&kind, of_texts)
            && !alphabet.is_sorted()
        {
            let mut sides = [Expr::Element(var, vec![Expr::Var(I).plus(-1)]), Expr::Var(var)];
            sides.rotate_left(order.descending.into());
            let [low, high] = sides.map(|it| Expr::Lookup(alphabet.clone(), Box::new(it)));
            return relate(builder, low, Test::Gap(order.strict.into()), high);
        }
        let spec = &mut builder.model.vars[var];

        let own = if of_texts { &mut spec.rules.text_order } else { &mut spec.rules.order };
        order.strict |= own.is_some_and(|earlier| earlier.strict);
        match own.replace(order).filter(|earlier| earlier.descending != order.descending) {
            Some(_) => {
                Err(builder
                    .error(format!("`{}` already has the opposite order", builder.name_of(var))))
            }
            None => Ok(()),
        }
    })
}
