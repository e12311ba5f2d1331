//! Attaches promises of how many elements meet a test: "at least one cell is black".

use std::ops::Range;

use super::builder::{TableBuilder, quote};
use super::chains::{chain, is_about_indices, subjects, translator};
use super::names::{self, Translator};
use super::properties::is_promised;
use super::variables::{ValueType, Variable};
use crate::format::doubt::GUESSED_FROM;
use crate::format::syntax::{Constraint, Formula, Name, Operator, Scope, Sign};
use crate::statement::infer::text::{Comparison, Sentence, Token, TokenKind, comparisons};
use crate::statement::lexicon::bounds::{CONDITIONS, TESTS, UNITS};
use crate::statement::lexicon::counts::{
    DISTRIBUTED, EXISTS, EXISTS_ONCE, NOT_EMPTY, NOT_ZERO, ONLY_IF, OTHER_THAN, QUANTIFIERS,
    SUCH_THAT, WHILE,
};
use crate::statement::lexicon::layout::{EACH_TEST, QUERIES};

use crate::statement::lexicon::qualities::MULTIPLE;

/// So many tokens after "at least one" may say what is counted.
const REACH: usize = 5;

/// "At least one", "exactly two", "there is a".
struct Quantifier {
    places: Range<usize>,
    sign: Sign,
    amount: Formula,
}

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    let is_for_each = sentence.has(DISTRIBUTED) && !sentence.has(EACH_TEST);
    if attach_not_empty(builder, sentence) || is_for_each || sentence.has(CONDITIONS) {
        return;
    }
    let all = quantifiers(builder, sentence);
    for (at, quantifier) in all.iter().enumerate() {
        let Quantifier { places, sign, amount } = quantifier;
        // The test stands after its quantifier, or before the first: "'S' occurs exactly once".
        let end = all.get(at + 1).map_or(sentence.tokens.len(), |it| it.places.start);
        let (rest, has_amount) = (places.end..end, !sentence.has_within(places.clone(), EXISTS));
        let (tests, told) = (tests_of_kind(builder, sentence, &rest))
            .or_else(|| tests_by_formula(builder, sentence, &rest))
            .or_else(|| tests_of_letters(builder, sentence, &rest).filter(|_| has_amount))
            .or_else(|| tests_of_numbers(builder, sentence, quantifier, &rest))
            .or_else(|| {
                tests_of_letters(builder, sentence, &(0..places.start))
                    .filter(|_| has_amount && at == 0)
            })
            .or_else(|| {
                tests_of_flags(builder, sentence, &rest)
                    .filter(|_| has_amount && *sign != Sign::AtMost)
            })
            .unwrap_or_default();
        // Two different values are there if one differs from the first.
        let is_varied = sentence.has_within(told.clone(), "different|distinct");
        let amount = if is_varied { &Formula::number(1) } else { amount };
        let bound = |test| {
            builder.per_record(Formula::Count(Box::new(test)).compared(*sign, amount.clone()))
        };
        let bounds = Vec::from_iter(tests.into_iter().map(bound));
        if !bounds.is_empty() && builder.add_each(&bounds) == bounds.len() {
            builder.cover(sentence, places.clone());
            builder.cover(sentence, told);
        }
    }
}

fn quantifiers(builder: &TableBuilder, sentence: &Sentence) -> Vec<Quantifier> {
    let mut all = Vec::new();
    for &(sign, phrases) in QUANTIFIERS {
        for places in sentence.find_all(phrases) {
            let amount = sentence.tokens.get(places.end).and_then(|it| match it.is("once") {
                true => Some(Formula::number(1)),
                false => Translator::new(builder, sentence).formula(&it.quantity()?),
            });
            let places = places.start..places.end + 1;
            // "At most 100 characters" is a length.
            let is_length = sentence.is(places.end, UNITS)
                && sentence.kind(places.end + 1) != Some(TokenKind::Quoted);
            let is_other = is_length
                || sentence.is(places.end, "solution|answer")
                || sentence.has_within(places.end..places.end + 1, TESTS);
            all.extend(amount.filter(|_| !is_other).map(|amount| Quantifier {
                places,
                sign,
                amount,
            }));
        }
    }
    for (sign, phrases) in [(Sign::Equal, EXISTS_ONCE), (Sign::AtLeast, EXISTS)] {
        let one = |places| Quantifier { places, sign, amount: Formula::number(1) };
        all.extend(sentence.find(phrases).filter(|_| all.is_empty()).map(one));
    }
    all.retain(|it| is_promised(sentence, it.places.start));
    all.sort_by_key(|it| it.places.start);
    all
}

/// What the counted elements meet, and the tokens that say so.
type Tests = Option<(Vec<Constraint>, Range<usize>)>;

/// "... query of the third type".
fn tests_of_kind(builder: &TableBuilder, sentence: &Sentence, rest: &Range<usize>) -> Tests {
    let kinds = builder.kinds.as_ref()?;
    let words = kinds.named_in(sentence);
    let is_counted = sentence.has_within(rest.start..rest.start + REACH, QUERIES);
    (is_counted && !words.is_empty()).then(|| (vec![kinds.test(&words)], rest.clone()))
}

/// "... (i, j) such that S_{i,j} = '#'".
fn tests_by_formula(builder: &TableBuilder, sentence: &Sentence, rest: &Range<usize>) -> Tests {
    let mut all = comparisons(sentence);
    all.retain(|it| rest.contains(&it.places.start) && !is_about_indices(builder, sentence, it));
    let test = |comparison: &Comparison| {
        let subjects = subjects(builder, sentence, comparison);
        let variables = Vec::from_iter(subjects.iter().map(|&it| &builder.variables[it]));
        match (&variables[..], &comparison.operands[..]) {
            // The letter of `S_{i,j} = o` may look like a name.
            ([string], [_, letter]) if string.is_text() && letter[0].text.len() == 1 => {
                Some(string.formula().compared(comparison.signs[0], Formula::text(&letter[0].text)))
            }
            // Of several comparisons of numbers, one element may have to meet all.
            _ if all.len() > 1 || variables.iter().all(|it| it.depth == 0 && !it.is_text()) => None,
            _ => chain(&translator(builder, sentence, comparison), comparison).map(Into::into),
        }
    };
    let (first, last) = all.first().zip(all.last())?;
    let tests = Option::from_iter(all.iter().map(test))?;
    (sentence.has_within(rest.start..first.places.start, SUCH_THAT))
        .then_some((tests, rest.start..last.places.end))
}

/// The variables that the sentence names, or else all that suit.
fn counted(
    builder: &TableBuilder,
    sentence: &Sentence,
    suits: impl Fn(&Variable) -> bool,
) -> Vec<usize> {
    let mut suitable = builder.select(suits);
    let named = Vec::from_iter(
        sentence.tokens.iter().flat_map(|it| names::of_token(builder, sentence, it)),
    );
    if suitable.iter().any(|it| named.contains(it)) {
        suitable.retain(|it| named.contains(it));
    } else if suitable.len() > 1 {
        suitable.retain(|&it| builder.variables[it].sentences.contains(&sentence.number));
    }
    suitable
}

/// "... 'S'", "... character other than 'a' and 'e'", "... black cell".
fn tests_of_letters(builder: &TableBuilder, sentence: &Sentence, rest: &Range<usize>) -> Tests {
    let strings = counted(builder, sentence, |it| it.kind == ValueType::Text);
    let is_seen = |letter: &str| {
        strings.iter().flat_map(|&it| &builder.variables[it].words).any(|it| it.contains(letter))
    };
    let letter = |at: usize| {
        let token = &sentence.tokens[at];
        let is_bare = token.symbol.as_ref().is_some_and(|it| !it.is_index())
            && names::of_token(builder, sentence, token).is_empty();
        // A copy has no quotes around a mark that starts its sentence.
        let is_bare = is_bare || at == 0 && token.kind == TokenKind::Mark;
        let is_letter = token.text.len() == 1 && !token.text.contains(['\'', '"']);
        (is_letter && (token.kind == TokenKind::Quoted || is_bare && is_seen(&token.text)))
            .then_some(token.text.as_str())
    };
    let test = |string: usize, sign, letter: &str| {
        builder.variables[string].formula().compared(sign, Formula::text(letter))
    };
    if let Some(phrase) = sentence.find(OTHER_THAN).filter(|it| rest.contains(&it.start)) {
        let others = Vec::from_iter((phrase.end..rest.end).filter_map(letter));
        let all = |it| {
            Constraint::All(others.iter().map(|&other| test(it, Sign::Unequal, other)).collect())
        };
        return (!others.is_empty())
            .then(|| (strings.iter().copied().map(all).collect(), rest.clone()));
    }
    let near = rest.start..rest.end.min(rest.start + REACH);
    let written = near.clone().find_map(|at| Some((at, letter(at)?)));
    let (at, letter) = written.or_else(|| {
        near.clone().find_map(|at| Some((at, letter_called(builder, &sentence.tokens[at].text)?)))
    })?;
    let is_alone = !sentence.is(at + 1, "or") && (is_seen(letter) || written.is_some());
    let tests = strings.iter().map(|&it| test(it, Sign::Equal, letter));
    is_alone.then(|| (tests.collect(), rest.start..at + 1))
}

/// The one letter that the statement explains by `word`, as in "'#' is a black cell".
fn letter_called<'p>(builder: &TableBuilder<'p>, word: &str) -> Option<&'p str> {
    let is_quoted = |it: &Token| it.kind == TokenKind::Quoted && it.text.len() == 1;
    value_called(builder.prose.sentences.iter(), word, is_quoted)
}

/// The one value that stands in a clause with `word`. A condition may have a clause of its own.
fn value_called<'p>(
    sentences: impl Iterator<Item = &'p Sentence>,
    word: &str,
    is_value: impl Fn(&Token) -> bool,
) -> Option<&'p str> {
    let sentences = Vec::from_iter(sentences.filter(|_| word.len() > 3));
    [",|;|and|or|while|otherwise", ";|if|otherwise"].into_iter().find_map(|borders| {
        let clauses = sentences.iter().flat_map(|it| it.tokens.split(|it| it.is(borders)));
        let is_about = |all: &&[Token]| {
            all.iter().any(|it| it.is(word))
                && !all.iter().any(|it| it.is("no|not|doesn't|without"))
        };
        let mut values = clauses.filter(is_about).filter_map(|all| {
            let mut own = all.iter().filter(|it| is_value(it));
            own.next().filter(|_| own.next().is_none()).map(|it| it.text.as_str())
        });
        let first = values.next()?;
        values.all(|it| it == first).then_some(first)
    })
}

/// "... node has a coin", where the statement says that a 1 in the only list of bits is a coin.
fn tests_of_flags(builder: &TableBuilder, sentence: &Sentence, rest: &Range<usize>) -> Tests {
    let is_flag = |it: &Variable| {
        let is_bits = it.words.iter().all(|it| matches!(*it, "0" | "1"));
        it.depth > 0 && !it.is_text() && !it.is_size && is_bits && !sentence.has("each")
    };
    let [list] = builder.select(is_flag)[..] else { return None };
    let mut near = sentence.tokens[rest.clone()].iter().take(REACH).rev();
    let is_bit = |it: &Token| it.is("0|1");
    let bit = near.find_map(|it| value_called(builder.prose.binding(), &it.text, is_bit))?;
    let test = builder.variables[list].formula().compared(Sign::Equal, bit.parse().ok()?);
    Some((vec![test], rest.clone()))
}

/// "... of them is 1", "... non-zero value", "... multiple of K", "two different values".
fn tests_of_numbers(
    builder: &TableBuilder,
    sentence: &Sentence,
    quantifier: &Quantifier,
    rest: &Range<usize>,
) -> Tests {
    let is_list = |it: &Variable| it.depth > 0 && it.kind == ValueType::Integer && !it.is_size;
    let list = builder.variables[*counted(builder, sentence, is_list).last()?].formula();
    let near = rest.start..rest.end.min(rest.start + REACH);
    let after = |phrases| {
        let phrase = sentence.find_all(phrases).into_iter().find(|it| near.contains(&it.start))?;
        let value = sentence.tokens.get(phrase.end).and_then(|it| it.formula.as_ref());
        Some((value.and_then(|it| Translator::new(builder, sentence).formula(it)), phrase.end))
    };
    let zero = || Formula::number(0);
    let (test, end) = if let Some((Some(divisor), end)) = after(MULTIPLE) {
        (Formula::binary(Operator::Rem, list, divisor).compared(Sign::Equal, zero()), end + 1)
    } else if let Some((_, end)) = after(NOT_ZERO) {
        (list.compared(Sign::Unequal, zero()), end)
    } else if let Some((Some(least), end)) = after("greater than") {
        (list.compared(Sign::Greater, least), end + 1)
    } else if let Some((_, end)) = after("positive") {
        (list.compared(Sign::Greater, zero()), end)
    } else if let Some((Some(value), end)) =
        after("is|equals|equal to").filter(|it| !sentence.is(it.1 + 1, "or|,"))
    {
        (list.compared(Sign::Equal, value), end + 1)
    } else if let Some((_, end)) = after("different|distinct")
        && (quantifier.sign, quantifier.amount.constant()) == (Sign::AtLeast, Some(2))
    {
        let first = Name { subscripts: vec![Formula::number(1)], ..Name::new(list.to_string()) };
        (list.compared(Sign::Unequal, Formula::Name(first)), end)
    } else {
        return None;
    };
    Some((vec![test], rest.start..end))
}

/// "A query of type 2 comes only when the queue is not empty."
///
/// The statement does not say in a formula which kinds add and which take. The guess is that the
/// first other kind with a value adds, and that each of the named ones takes.
fn attach_not_empty(builder: &mut TableBuilder, sentence: &Sentence) -> bool {
    let is_meant = sentence.has(WHILE) && sentence.has(NOT_EMPTY) || sentence.has(ONLY_IF);
    let Some(kinds) = builder.kinds.clone().filter(|_| is_meant) else { return false };
    let takers = kinds.named_in(sentence);
    let adder =
        kinds.forms.iter().find(|(word, values)| !takers.contains(word) && !values.is_empty());
    let Some((adder, _)) = adder.filter(|_| !takers.is_empty()) else { return false };
    let count = |words: &[String]| Formula::Count(Box::new(kinds.test(words)));
    let balance = count(&takers).compared(Sign::AtMost, count(std::slice::from_ref(adder)));
    let guess = Constraint::Scoped(Box::new(balance), Scope::EveryPrefix);
    let is_added = builder.add(guess.clone());
    if is_added {
        builder.cover(sentence, 0..sentence.tokens.len());
        builder.doubt(format!("`{guess}` {GUESSED_FROM} {}", quote(&sentence.text)));
    }
    is_added
}
