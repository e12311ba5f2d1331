//! Attaches what a statement says of a string's letters: the first, neighbours, a permutation.

use std::ops::{Range, RangeInclusive};

use super::builder::{End, TableBuilder};
use super::lines::named;
use super::names::{self, Translator};
use super::properties::{attach_each, is_promised, subjects};
use super::variables::{ValueType, Variable};
use crate::format::syntax::{Formula, Name, Predicate, Quality, Sign};
use crate::statement::infer::formulas::plus;
use crate::statement::infer::layout::Shape;
use crate::statement::infer::text::{Sentence, TokenKind};
use crate::statement::lexicon::graphs::NEGATIONS;
use crate::statement::lexicon::qualities::{
    BALANCED, DISTINCT, FIRST_LETTER, LAST_LETTER, LEADING_ZEROS, NEIGHBOURS, NO_ZEROS,
    PERMUTATION, SAME, SAME_LENGTH,
};

/// So many tokens after "the first character" may say which it is.
const REACH: usize = 12;

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    let strings = |builder: &TableBuilder, at: &Range<usize>| {
        subjects(builder, sentence, at, &|it| it.kind == ValueType::Text)
    };
    let mut each = |phrases, add: &dyn Fn(&mut TableBuilder, &Range<usize>) -> bool| {
        attach_each(builder, sentence, phrases, add);
    };
    each("first|前", &|builder, at| add_first_letters(builder, sentence, at));
    each(SAME_LENGTH, &|builder, _| {
        let [a, b] = builder.select(|it| it.is_text())[..] else { return false };
        let [a, b] = [a, b].map(|it| builder.variables[it].measure());
        builder.add(b.compared(Sign::Equal, a))
    });
    each(BALANCED, &|builder, at| builder.add_to_each(&strings(builder, at), &[Quality::Balanced]));
    each(PERMUTATION, &|builder, at| add_anagram(builder, sentence, at));
    for (phrases, end) in [(FIRST_LETTER, End::Least), (LAST_LETTER, End::Most)] {
        for at in
            sentence.find_all(phrases).into_iter().filter(|it| is_promised(sentence, it.start))
        {
            attach_end(builder, sentence, &at, end);
        }
    }
    let mut each = |phrases, add: &dyn Fn(&mut TableBuilder, &Range<usize>) -> bool| {
        attach_each(builder, sentence, phrases, add);
    };
    // A number of the table never has leading zeros.
    each(LEADING_ZEROS, &|builder, at| {
        let mut strings = strings(builder, at);
        strings.retain(|&it| builder.variables[it].words.iter().all(|it| it.len() > 1));
        builder.cover_all(sentence, NEGATIONS);
        strings.is_empty() || add_end(builder, &strings, (End::Least, Sign::Unequal), "0")
    });
    each(NO_ZEROS, &|builder, at| {
        let digits = || Predicate::Alphabet((b'1'..=b'9').collect());
        let strings = strings(builder, at);
        !strings.is_empty() && strings.iter().all(|&it| builder.replace_alphabet(it, digits()))
    });
    each(NEIGHBOURS, &|builder, at| {
        let differ = sentence.has(SAME) && sentence.has("no|not") || sentence.has(DISTINCT);
        let is_row = |it: &Variable| it.depth + usize::from(it.is_text()) == 1;
        let rows = subjects(builder, sentence, at, &is_row);
        let [row] = rows[..] else { return false };
        let element = |offset| element(builder, row, plus(Formula::name("i"), offset));
        let is_added = differ && builder.add(element(0).compared(Sign::Unequal, element(1)));
        if is_added {
            builder.cover_all(sentence, DISTINCT);
        }
        is_added
    });
    each(
        "same letters|same characters|same alphabets|repeated letters|重复的字母",
        &|builder, at| {
            let is_added = sentence.has(NEGATIONS)
                && builder.add_to_each(&strings(builder, at), &[Quality::DistinctLetters]);
            if is_added {
                builder.cover(sentence, 0..at.end);
            }
            is_added
        },
    );
}

/// The story may be the only place that says "the letters are the first k of the alphabet".
pub fn attach_from_story(builder: &mut TableBuilder, sentence: &Sentence) {
    attach_each(builder, sentence, "first", &|builder, at| {
        sentence.has("alphabet") && add_first_letters(builder, sentence, at)
    });
}

fn element(builder: &TableBuilder, list: usize, position: Formula) -> Formula {
    Formula::Name(Name { subscripts: vec![position], ..Name::new(&builder.variables[list].name) })
}

/// "The first character is not 0", "the first and last characters are R and L".
fn attach_end(builder: &mut TableBuilder, sentence: &Sentence, at: &Range<usize>, end: End) {
    let strings = subjects(builder, sentence, at, &|it| it.kind == ValueType::Text);
    let letter = |at: usize| match &sentence.tokens[at] {
        token if token.is("zero|one") => Some((at, token.quantity()?.to_string())),
        token => {
            let is_letter = token.kind == TokenKind::Quoted || token.is_constant();
            (is_letter && token.text.len() == 1).then(|| (at, token.text.clone()))
        }
    };
    let mut letters = (at.end..sentence.tokens.len().min(at.end + REACH)).filter_map(letter);
    let is_second = end == End::Most && sentence.has("respectively");
    let Some((last, letter)) = letters.nth(is_second.into()) else { return };
    let is_denied =
        sentence.has_within(at.start.saturating_sub(2)..last, "not|doesn't|different|non");
    let sign = if is_denied { Sign::Unequal } else { Sign::Equal };
    if add_end(builder, &strings, (end, sign), &letter) {
        builder.cover(sentence, at.start..last + 1);
    }
}

fn add_end(
    builder: &mut TableBuilder,
    strings: &[usize],
    (end, sign): (End, Sign),
    letter: &str,
) -> bool {
    let mut add = |&string: &usize| {
        let position = match (end, &builder.variables[string].shape) {
            (End::Least, _) => Formula::number(1),
            (End::Most, Shape::Word(length)) => named(length, &builder.variables),
            (End::Most, _) => builder.variables[string].measure(),
        };
        let own = element(builder, string, position);
        builder.variables[string].depth == 0
            && builder.add(own.compared(sign, Formula::text(letter)))
    };
    !strings.is_empty() && strings.iter().all(&mut add)
}

/// "S is a permutation of `tokyo`."
fn add_anagram(builder: &mut TableBuilder, sentence: &Sentence, at: &Range<usize>) -> bool {
    let word = sentence.tokens.get(at.end + 1).filter(|it| it.text.len() > 2);
    let named = sentence.tokens[..at.start].iter();
    let mut named = named.flat_map(|it| names::of_token(builder, sentence, it));
    let string = named.find(|&it| builder.variables[it].kind == ValueType::Text);
    let (Some(word), Some(string)) = (word, string) else { return false };
    let mut letters = Vec::from_iter(word.text.bytes());
    letters.sort_unstable();
    letters.dedup();
    let variable = builder.variables[string].clone();
    let times = |&letter: &u8| {
        let is_it = variable.formula().compared(Sign::Equal, Formula::text(char::from(letter)));
        let times = word.text.bytes().filter(|&it| it == letter).count();
        Formula::Count(Box::new(is_it)).compared(Sign::Equal, Formula::number(times as i128))
    };
    let mut rules = match letters.len() == word.text.len() {
        true => vec![Quality::DistinctLetters.of(vec![variable.formula()])],
        false => letters.iter().map(times).map(|it| builder.per_record(it)).collect(),
    };
    let length = Formula::number(word.text.len() as i128);
    let lacks_length = builder.lacks(string, End::Most);
    rules.extend(lacks_length.then(|| variable.measure().compared(Sign::Equal, length)));
    let is_added = builder.replace_alphabet(string, Predicate::Alphabet(letters))
        && builder.add_each(&rules) == rules.len();
    if is_added {
        builder.variables[string].is_alphabet_guessed = false;
    }
    is_added
}

/// "The letters are the first k uppercase letters."
fn add_first_letters(builder: &mut TableBuilder, sentence: &Sentence, at: &Range<usize>) -> bool {
    let count = sentence.tokens.get(at.end).and_then(|it| it.quantity());
    let count = count.and_then(|it| Translator::new(builder, sentence).formula(&it));
    let Some(count) = count.filter(|_| sentence.has_within(at.end..at.end + 6, "letters|字母"))
    else {
        return false;
    };
    let strings = builder.select(|it| it.kind == ValueType::Text);
    let narrow = |&string: &usize| {
        let first_of =
            |letters: RangeInclusive<u8>| Predicate::FirstLetters(count.clone(), letters.collect());
        [b'a'..=b'z', b'A'..=b'Z']
            .into_iter()
            .any(|it| builder.replace_alphabet(string, first_of(it)))
    };
    strings.into_iter().filter(narrow).count() > 0
}
