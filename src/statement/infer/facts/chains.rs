//! Writes one chain of comparisons with the table's names.

use super::builder::TableBuilder;
use super::names::{self, Translator};
use super::variables::ValueType;
use crate::format::syntax::{Chain, Formula, Function, Name, Operator, Sign};
use crate::statement::infer::formulas::plus;
use crate::statement::infer::layout::Shape;
use crate::statement::infer::text::{Comparison, Sentence, Token, TokenKind};

pub fn all_names<'c>(comparison: &'c Comparison) -> impl Iterator<Item = &'c Name> {
    let formulas = comparison.operands.iter().flatten().flat_map(|it| &it.formula);
    formulas.flat_map(Formula::names)
}

pub fn subjects(
    builder: &TableBuilder,
    sentence: &Sentence,
    comparison: &Comparison,
) -> Vec<usize> {
    let variables = |name| names::variables(builder, sentence, &names::symbol(name));
    all_names(comparison).flat_map(variables).collect()
}

/// `1 <= i <= n` and `i != j` promise nothing.
pub fn is_about_indices(
    builder: &TableBuilder,
    sentence: &Sentence,
    comparison: &Comparison,
) -> bool {
    let translator = Translator::new(builder, sentence);
    let subjects = subjects(builder, sentence, comparison);
    let is_index =
        |it: &&Token| matches!(&it.formula, Some(Formula::Name(name)) if translator.is_index(name));
    let inner = &comparison.operands[1..comparison.signs.len()];
    inner.iter().all(|it| it.iter().all(is_index))
        && comparison.operands.last().is_some_and(|it| !it.iter().any(is_index))
        && !inner.is_empty()
        || all_names(comparison).any(|it| translator.is_index(it))
            && all_names(comparison).all(|it| it.subscripts.is_empty())
            && subjects.iter().all(|&it| builder.variables[it].depth == 0)
}

pub fn translator<'t, 'a>(
    builder: &'t TableBuilder<'a>,
    sentence: &'t Sentence,
    comparison: &Comparison,
) -> Translator<'t, 'a> {
    let symbols: Vec<_> =
        all_names(comparison).map(names::symbol).filter(|it| it.is_element()).collect();
    let is_list = |it: &usize| builder.variables[*it].depth > 0;
    let list = subjects(builder, sentence, comparison).into_iter().find(is_list);
    Translator {
        is_relative: symbols.iter().any(|a| symbols.iter().any(|b| a.name() == b.name() && a != b)),
        shift: list.map_or(0, |it| builder.variables[it].shift),
        ..Translator::new(builder, sentence)
    }
}

pub fn operand(translator: &Translator, token: &Token) -> Option<Formula> {
    match token.kind {
        TokenKind::Quoted => {
            Some(token.text.parse().map_or_else(|_| Formula::text(&token.text), Formula::number))
        }
        _ => translator.formula(token.formula.as_ref()?),
    }
}

/// `x` for `x_1, x_2, x_3`, if the list has no other element.
fn whole_list(builder: &TableBuilder, operands: &[Formula]) -> Option<Formula> {
    let length = Shape::List(Some(Formula::number(operands.len() as i128)));
    let list = builder.variables.iter().find(|list| {
        let is_element = |it: &Formula| matches!(it, Formula::Name(it) if it.text == list.name);
        list.shape == length && operands.iter().all(is_element)
    });
    list.map(|it| it.formula())
}

pub fn chain(translator: &Translator, comparison: &Comparison) -> Option<Chain> {
    let operands = |tokens: &Vec<&Token>| {
        let given = tokens.iter().filter(|it| it.kind != TokenKind::Dots);
        let all = Option::<Vec<_>>::from_iter(given.map(|it| operand(translator, it)))?;
        Some(whole_list(translator.builder, &all).map_or(all, |it| vec![it]))
            .filter(|it| !it.is_empty())
    };
    let lists = Option::<Vec<_>>::from_iter(comparison.operands.iter().map(operands))?;
    let rounded = (0..lists.len()).map(|at| rounded(translator.builder, comparison, &lists, at));
    let mut lists = Option::<Vec<_>>::from_iter(rounded)?.into_iter();
    let first = lists.next()?;
    Some(Chain { first, links: comparison.signs.iter().copied().zip(lists).collect() })
}

/// The operands at `at`, with each quotient rounded so that the comparison keeps its meaning.
///
/// A table's division rounds down. For a whole `k`, that is wrong in `n/2 <= k` and in `n/2 > k`.
/// `None` if the two signs need different roundings, as in `a <= n/2 <= b`.
fn rounded(
    builder: &TableBuilder,
    comparison: &Comparison,
    lists: &[Vec<Formula>],
    at: usize,
) -> Option<Vec<Formula>> {
    let is_floored = |at: usize| comparison.operands[at].iter().any(|it| it.text.contains("floor"));
    let has_real = |at: usize| {
        let mut reals = builder.variables.iter().filter(|it| it.kind == ValueType::Real);
        reals.any(|real| lists[at].iter().flat_map(Formula::names).any(|it| it.text == real.name))
    };
    let is_whole = |at| !has_real(at) && (is_floored(at) || !lists[at].iter().any(has_quotient));
    let before = at.checked_sub(1).map(|other| (comparison.signs[other].mirrored(), other));
    let links = before.into_iter().chain(comparison.signs.get(at).map(|&sign| (sign, at + 1)));
    let needs_ceiling =
        |(sign, other)| matches!(sign, Sign::AtMost | Sign::Greater) && is_whole(other);
    let mut own = lists[at].clone();
    if !is_floored(at) && !has_real(at) && links.clone().any(needs_ceiling) {
        own.iter_mut().for_each(round_up);
    }
    (own == lists[at] || { links }.all(needs_ceiling)).then_some(own)
}

fn has_quotient(formula: &Formula) -> bool {
    matches!(formula, Formula::Binary(Operator::Div, ..))
        || formula.children().into_iter().any(has_quotient)
}

fn round_up(bound: &mut Formula) {
    match bound {
        Formula::Binary(Operator::Div, dividend, divisor) => {
            if let (None, Some(divisor)) = (dividend.constant(), divisor.constant()) {
                **dividend = plus((**dividend).clone(), divisor - 1);
            }
        }
        Formula::Binary(Operator::Add | Operator::Sub, left, right) if !has_quotient(right) => {
            round_up(left)
        }
        Formula::Binary(Operator::Add, left, right) if !has_quotient(left) => round_up(right),
        Formula::Call(Function::Min | Function::Max, all) => all.iter_mut().for_each(round_up),
        _ => {}
    }
}
