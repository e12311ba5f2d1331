//! Fills in from the samples what the statement does not say, and says that it is a guess.

use super::alphabets::provisional_bound;
use super::builder::{End, TableBuilder, quote_all};
use super::implied::between;
use super::layout_doubts::has_twin;
use super::tidy::joined;
use super::variables::{ValueType, Variable};
use crate::format::doubt::{GUESSED_BOUNDS, SEEN_IN_SAMPLES};
use crate::format::syntax::{Constraint, First, Formula, Operator, Quality, Sign};
use crate::statement::infer::formulas::{plus, written};

use crate::statement::lexicon::bounds::{LENGTHS, NOT_NEGATIVE, POSITIVE};
use crate::statement::lexicon::layout::Hint;

pub fn fill_in(builder: &mut TableBuilder) {
    for string in builder.select(|it| it.is_alphabet_guessed) {
        let name = &builder.variables[string].name;
        builder.doubt(format!("the characters of `{name}` are those of the example inputs"));
    }
    bound_tests_by_total(builder);
    let (mut guessed, mut shown) = (Vec::new(), Vec::new());
    // Single numbers come first, since they bound the lists.
    for is_scalar in [true, false] {
        let variables = builder.select(|it| it.is_scalar() == is_scalar);
        for &at in &variables {
            let variable = builder.variables[at].clone();
            if variable.is_long() && !builder.remove(&provisional_bound(&variable)) {
                guessed.push(provisional_bound(&variable));
            } else if builder.lacks(at, End::Most) {
                shown.extend(guess_structure(builder, at, &variable));
            }
        }
        guess_bounds(builder, &variables, &mut guessed);
    }
    if !shown.is_empty() {
        builder.doubt(format!("{SEEN_IN_SAMPLES}: {}", quote_all(&shown)));
    }
    for name in builder.open_counts() {
        let most =
            round_up(builder.variables.iter().map(|it| it.words.len() as i128).max().unwrap_or(0));
        let bound = between(1, Formula::name(name), Formula::number(most));
        guessed.extend(builder.add_needed(bound.clone()).then_some(bound));
    }
    if !guessed.is_empty() {
        builder.doubt(format!("{GUESSED_BOUNDS}: {}", quote_all(&guessed)));
    }
}

/// Where only a total over the tests is bounded, there can be as many tests.
fn bound_tests_by_total(builder: &mut TableBuilder) {
    let total = |constraint: &Constraint| match constraint {
        Constraint::Chain(chain) if matches!(chain.first[..], [Formula::Sum(_)]) => {
            chain.links.first().filter(|it| it.0.rises())?.1[0].constant()
        }
        _ => None,
    };
    let least_total = builder.table().constraints.iter().filter_map(total).min();
    if let Some(most) =
        least_total.filter(|_| builder.layout.has_counter() && builder.lacks(0, End::Most))
    {
        builder.add(between(1, builder.variables[0].formula(), written(most)));
    }
}

/// Lower bounds come first, since `n*m <= 100` bounds `n` only if `m` is positive.
fn guess_bounds(builder: &mut TableBuilder, variables: &[usize], guessed: &mut Vec<Constraint>) {
    let lacking = |builder: &TableBuilder, side| {
        Vec::from_iter(variables.iter().copied().filter(|&it| builder.lacks(it, side)))
    };
    for at in lacking(builder, End::Least) {
        let variable = builder.variables[at].clone();
        let (least, is_stated) = least(builder, &variable);
        // Where a statement gives only the upper bound, 0 or 1 goes without saying.
        let formulas = builder.table().constraints.iter().flat_map(|it| it.formulas());
        let mut products = formulas.filter(|it| matches!(it, Formula::Binary(Operator::Mul, ..)));
        let is_factor = products.any(|it| it.names().iter().any(|it| it.text == variable.name));
        let is_bounded = is_factor || !builder.lacks(at, End::Most);
        let is_stated = is_stated || is_bounded && least.constant() >= Some(0);
        let bound = least.compared(Sign::AtMost, variable.measure());
        let is_implied = !variable.is_size && !builder.lacks(at, End::Least);
        if !is_implied && builder.add_needed(bound.clone()) && !is_stated {
            guessed.push(bound);
        }
    }
    for at in lacking(builder, End::Most) {
        let variable = builder.variables[at].clone();
        let bound = variable.measure().compared(Sign::AtMost, most(builder, &variable));
        if builder.lacks(at, End::Most) && builder.add_needed(bound.clone()) {
            match guessed
                .iter()
                .enumerate()
                .find_map(|(at, lower)| Some((at, joined(lower, &bound)?)))
            {
                Some((at, both)) => guessed[at] = both.into(),
                None => guessed.push(bound),
            }
        }
    }
}

/// Adds what all the samples show of a value that has no bounds, and gives the guesses.
fn guess_structure(builder: &mut TableBuilder, at: usize, variable: &Variable) -> Vec<Constraint> {
    let mut scalars = builder.select(|it| it.is_scalar() && it.row <= variable.row);
    scalars.retain(|&it| it < at && !(it == 0 && builder.layout.has_counter()));
    let scalars = builder.names(&scalars[..scalars.len().min(4)]);
    match variable.kind {
        ValueType::Text => Vec::from_iter(guess_length(builder, at, variable, &scalars)),
        ValueType::Integer if variable.depth > 0 && variable.words.len() > 2 => {
            guess_list(builder, at, variable, &scalars)
        }
        _ => Vec::new(),
    }
}

fn guess_length(
    builder: &mut TableBuilder,
    at: usize,
    string: &Variable,
    scalars: &[Formula],
) -> Option<Constraint> {
    let has_length = |length| string.measure().compared(Sign::Equal, length);
    if string.words.iter().all(|it| it.len() == 1) {
        let is_stated = string.hint == Hint::Character
            || string.words.len() > 3
            || builder.prose.binding().any(|it| it.has("letter|character|either|one of"));
        let is_likely = is_stated || string.words.len() > 1;
        let single = has_length(Formula::number(1));
        return (is_likely && builder.add(single.clone()) && !is_stated).then_some(single);
    }
    let mut lengths: Vec<_> = scalars.iter().rev().cloned().collect();
    lengths.extend(scalars.iter().map(|it| plus(it.clone(), -1)));
    lengths
        .extend((string.words.len() > 2).then(|| Formula::number(string.words[0].len() as i128)));
    let length = lengths.into_iter().find(|it| builder.set_length(at, it.clone()))?;
    // The statement bounds the string somehow, and only this number can do that.
    let size = builder.select(|it| it.formula() == length).pop();
    let is_called_length = size.is_some_and(|size| {
        let described = &builder.variables[size].sentences;
        builder.prose.binding().any(|it| described.contains(&it.number) && it.has(LENGTHS))
    });
    let is_sure = size.is_some_and(|it| !has_twin(builder, it) && !builder.lacks(it, End::Most))
        && (is_called_length || string.words.iter().map(|it| it.len()).sum::<usize>() > 5);
    (!is_sure).then(|| has_length(length))
}

fn guess_list(
    builder: &mut TableBuilder,
    at: usize,
    list: &Variable,
    scalars: &[Formula],
) -> Vec<Constraint> {
    let mut found = Vec::new();
    let mut add_first = |builder: &mut TableBuilder, guesses: Vec<Constraint>| {
        found.extend(guesses.into_iter().find(|it| builder.add(it.clone())));
    };
    let count = list.words.len();
    let width = builder.select(|it| it.row == list.row).len();
    let is_varied = list.words.iter().any(|it| *it != list.words[0]);
    // The fewer values the samples have, the likelier they show a structure by chance.
    let mut qualities = vec![(3, Quality::Permutation(First::One))];
    // A statement would have said that a list is sorted, but it may not say "permutation".
    if builder.prose.binding().next().is_none() {
        qualities.extend([(5, Quality::Increasing), (6, Quality::Sorted), (8, Quality::Distinct)]);
    }
    qualities.retain(|it| count >= it.0 && is_varied && width == 1);
    add_first(builder, qualities.into_iter().map(|it| it.1.of(vec![list.formula()])).collect());
    if list.integers().all(|it| it == 0 || it == 1) && count > 5 && is_varied {
        add_first(builder, vec![between(0, list.formula(), Formula::number(1))]);
    } else if builder.lacks(at, End::Most) && width > 1 && !list.is_size {
        // A row and a column have a bound each.
        let is_cell = builder.variables.iter().any(|it| it.row < list.row && it.depth > 1);
        let before = builder.variables[..at].last().filter(|it| it.row == list.row).cloned();
        let sizes = scalars.iter().skip(usize::from(is_cell && before.is_some()));
        add_first(builder, sizes.map(|it| between(1, list.formula(), it.clone())).collect());
        if let Some(before) =
            before.filter(|it| it.kind == ValueType::Integer && !it.is_optional && !it.is_size)
            && count > 3
            && width == 2
            && !is_cell
        {
            add_first(builder, vec![before.formula().compared(Sign::AtMost, list.formula())]);
        }
    }
    found
}

fn magnitudes<'v>(variable: &'v Variable) -> impl Iterator<Item = f64> + 'v {
    let measure = |word: &&str| match variable.is_text() {
        true => Some(word.len() as f64),
        false => word.parse().ok(),
    };
    variable.words.iter().filter_map(measure)
}

/// The next power of ten, from 10 on.
fn round_up(value: i128) -> i128 {
    let mut powers = (1..=36).map(|it| 10i128.pow(it));
    powers.find(|&it| it >= value).unwrap_or(value)
}

/// The lower bound, and whether the statement gives it.
fn least(builder: &TableBuilder, variable: &Variable) -> (Formula, bool) {
    let smallest = magnitudes(variable).fold(f64::INFINITY, f64::min);
    let is_about = |it: usize| variable.sentences.contains(&it) || variable.sentences.is_empty();
    let says = |phrases| {
        builder
            .prose
            .binding()
            .any(|it| (is_about(it.number) || it.has("all|所有")) && it.has(phrases))
    };
    if smallest < 0.0 {
        let size = magnitudes(variable).map(f64::abs).fold(0.0, f64::max);
        (Formula::Negative(Box::new(written(round_up(size.ceil() as i128)))), false)
    } else if smallest >= 1.0 && says(POSITIVE) {
        (Formula::number(1), true)
    } else if says(NOT_NEGATIVE) {
        (Formula::number(0), true)
    } else {
        (Formula::number((smallest >= 1.0).into()), false)
    }
}

fn most(builder: &TableBuilder, variable: &Variable) -> Formula {
    let mut largest = magnitudes(variable).map(f64::abs).fold(0.0, f64::max).ceil() as i128;
    largest = largest.max(variable.integers().max().unwrap_or(0));
    if variable.kind == ValueType::Line {
        largest = builder.longest_line() as i128;
    } else if variable.kind == ValueType::Integer {
        largest = largest.max(builder.bound(&variable.name, End::Least).unwrap_or(0));
    }
    written(round_up(largest))
}
