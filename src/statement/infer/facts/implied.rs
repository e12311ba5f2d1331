//! Bounds that no formula states, but that follow from what a value is: a digit, a flag, an index.

use super::builder::{End, TableBuilder};
use super::lines::named;
use super::names::{self, Translator};
use super::variables::{ValueType, Variable};
use crate::format::syntax::{Chain, Constraint, Formula, Predicate, Sign};
use crate::statement::infer::formulas::plus;
use crate::statement::infer::layout::integer;
use crate::statement::infer::sketch::forms_in_prose;
use crate::statement::infer::text::{Origin, Sentence, Token, comparisons};
use crate::statement::lexicon::alphabets::BITS;
use crate::statement::lexicon::bounds::{NUMBERED, POSITIONS, VERTICES};

pub fn attach(builder: &mut TableBuilder) {
    for at in builder.select(|it| it.kind == ValueType::Integer && !it.is_size) {
        if !builder.lacks(at, End::Most) {
            continue;
        }
        let variable = builder.variables[at].clone();
        let says = |phrases| {
            builder
                .prose
                .binding()
                .any(|it| variable.sentences.contains(&it.number) && it.has(phrases))
        };
        let up_to = |most| between(0, variable.formula(), Formula::number(most));
        let is_list = variable.depth > 0;
        let mut bounds = Vec::from_iter(listed_values(builder, at));
        let is_flag = says(BITS)
            || variable.words.len() > 5
                && variable.words.contains(&"0")
                && says("zero|zeros|zeroes|0")
                && says("one|ones|1");
        bounds.extend((is_list && is_flag).then(|| up_to(1)));
        bounds.extend((is_list && says("digit|digits")).then(|| up_to(9)));
        bounds.extend(indexed_sizes(builder, at).into_iter().map(|size| {
            match variable.integers().any(|it| it == 0) {
                true => between(0, variable.formula(), plus(size, -1)),
                false => between(1, variable.formula(), size),
            }
        }));
        if bounds.into_iter().any(|it| builder.add(it)) {
            for sentence in builder.prose.binding() {
                let places = (0..sentence.tokens.len())
                    .filter(|&it| is_named(builder, sentence, &sentence.tokens[it], at));
                for noun in Vec::from_iter(places.filter_map(|it| index_noun(sentence, it))) {
                    builder.cover(sentence, noun..noun + 1);
                }
            }
            if builder.bound(&variable.name, End::Most) == Some(1) {
                builder.prose.binding().for_each(|it| builder.cover_all(it, BITS));
            }
        }
    }
}

pub fn between(least: i128, value: Formula, most: Formula) -> Constraint {
    Chain::of(Formula::number(least)).then(Sign::AtMost, value).then(Sign::AtMost, most).into()
}

fn is_named(builder: &TableBuilder, sentence: &Sentence, token: &Token, variable: usize) -> bool {
    names::of_token(builder, sentence, token).contains(&variable)
}

/// "If t = 1, ... If t = 2, ...": the values that the statement tells apart are all that there are.
fn listed_values(builder: &TableBuilder, variable: usize) -> Option<Constraint> {
    let mut values = Vec::new();
    for sentence in builder.prose.sentences.iter().filter(|it| it.source != Origin::Subtask) {
        for comparison in comparisons(sentence).iter().filter(|it| it.is_equation()) {
            if let [name, value] = &comparison.operands[..]
                && name.iter().any(|it| is_named(builder, sentence, it, variable))
            {
                values.extend(value[0].formula.as_ref().and_then(Formula::constant));
            }
        }
    }
    // The first value of a line may tell its kind, of which the story lists all.
    if builder.kinds.iter().any(|it| it.selector == builder.variables[variable].name) {
        values.extend(forms_in_prose(builder.prose, 0).iter().filter_map(|it| integer(&it.0)));
    }
    values.sort_unstable();
    values.dedup();
    let own = &builder.variables[variable];
    (values.len() > 1 && own.depth > 0 && values.iter().all(|it| it.abs() <= 9)).then(|| {
        Predicate::InSet(values.into_iter().map(Formula::number).collect()).of(vec![own.formula()])
    })
}

/// The `n` of "the apples are numbered from 1 to n", for values that are "numbers of the apples".
fn numbered_count(builder: &TableBuilder, own: &Variable) -> Option<Formula> {
    builder.prose.sentences.iter().find_map(|sentence| {
        let verb = sentence.find(NUMBERED)?;
        let noun =
            sentence.tokens[..verb.start].iter().rfind(|it| !it.is("are|be"))?.text.to_lowercase();
        let last = sentence.tokens.get(sentence.find("1 to")?.end)?.formula.as_ref()?;
        let phrases = format!(
            "numbers of the {noun}|numbers of {noun}|indices of the {noun}|indices of {noun}"
        );
        let mut described = builder.prose.binding().filter(|it| own.sentences.contains(&it.number));
        Translator::new(builder, sentence)
            .formula(last)
            .filter(|_| described.any(|it| it.has(&phrases)))
    })
}

/// The place of "index" in "x, which is an index", where `x` stands at `at`.
fn index_noun(sentence: &Sentence, at: usize) -> Option<usize> {
    let noun = (at + 1..).find(|&it| !sentence.is(it, ",|which|is|a|an"))?;
    (noun > at + 1 && sentence.is(noun - 1, "a|an") && sentence.is(noun, POSITIONS)).then_some(noun)
}

/// The sizes of what the value is an index of: `a_x`, "position x", "x is an index", "vertex x".
fn indexed_sizes(builder: &TableBuilder, variable: usize) -> Vec<Formula> {
    let own = &builder.variables[variable];
    let name = own.symbol.as_ref().filter(|it| !it.is_index()).map(|it| it.name());
    // The count of a grid's rows comes before their length.
    let sizes = |list: &Variable| {
        let sizes = builder.layout.rows[list.row].sizes().filter(|_| list.row != own.row);
        Vec::from_iter(sizes.map(|it| named(it, &builder.variables)))
    };
    let first_list = builder.variables.iter().map(sizes).find(|it| !it.is_empty());
    let scalars = builder.select(|it| it.is_scalar());
    let vertices =
        scalars.get(usize::from(builder.layout.has_counter())).filter(|&&it| it != variable);
    let mut found = Vec::new();
    for sentence in builder.prose.sentences.iter().filter(|it| it.source != Origin::Subtask) {
        for (at, token) in sentence.tokens.iter().enumerate() {
            let mut indices =
                token.subscripted().into_iter().flat_map(|it| it.subscript.split(','));
            let axis = indices.position(|it| it.split('_').next() == name.as_deref());
            if let Some(axis) = axis.filter(|_| token.sequence.is_none()) {
                let lists = names::of_token(builder, sentence, token);
                let size = |&it: &usize| sizes(&builder.variables[it]).get(axis).cloned();
                found.extend(lists.iter().filter_map(size));
            } else if is_named(builder, sentence, token, variable) {
                let reach = if sentence.follows(at, 1, "and|和|与") { 3 } else { 1 };
                if sentence.follows(at, reach, VERTICES) {
                    found.extend(vertices.map(|&it| builder.variables[it].formula()));
                } else if sentence.follows(at, reach, POSITIONS) {
                    found.extend(first_list.iter().flatten().next().cloned());
                } else if let Some(noun) = index_noun(sentence, at) {
                    let after = sentence.tokens.iter().skip(noun + 1).take(4);
                    let lists = after.flat_map(|it| names::of_token(builder, sentence, it));
                    let all =
                        lists.map(|it| sizes(&builder.variables[it])).chain(first_list.clone());
                    found.extend(all.flatten().next());
                }
            }
        }
    }
    // "k integers: the cities that have a shop". A list with a value for each city is something else.
    let vertices = vertices.map(|&it| builder.variables[it].formula());
    let mut lengths = builder.layout.rows[own.row].sizes().map(|it| named(it, &builder.variables));
    let is_choice = builder.select(|it| it.row == own.row && !it.is_size).len() == 1
        && lengths
            .next()
            .is_some_and(|it| vertices.as_ref().is_some_and(|count| it.names() != count.names()));
    let mut described = builder.prose.binding().filter(|it| own.sentences.contains(&it.number));
    found.extend(vertices.filter(|_| is_choice && described.any(|it| it.has(VERTICES))));
    found.extend(numbered_count(builder, own));
    found.truncate(3);
    found
}
