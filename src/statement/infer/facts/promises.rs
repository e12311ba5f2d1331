//! Finds the promises of the statement that the table does not hold.

use std::ops::Range;

use super::builder::{LONGEST_QUOTE, TableBuilder, quote};
use super::names;
use super::properties::is_promised;
use super::variables::Variable;
use crate::statement::characters::is_cjk;
use crate::statement::infer::text::{Origin, Sentence, TokenKind};
use crate::statement::lexicon::bounds::NUMBERED;
use crate::statement::lexicon::layout::QUERIES;
use crate::statement::lexicon::promises::{
    ALLOWANCES, DEMANDS, DENIALS, GRAMMARS, GUARANTEES, HARMLESS, LIMITING_WORDS, MEANINGS, MODALS,
    NO_CONSTRAINT, PROMISES, REMARKS, RESTATEMENTS, RESTRICTIONS, SPACING,
};
use crate::statement::lexicon::qualities::PERMUTATION;

const MOST_NAMES: usize = 6;

pub fn doubt_the_rest(builder: &mut TableBuilder) {
    for sentence in builder.prose.sentences.iter().filter(|it| it.source != Origin::Subtask) {
        builder.cover_all(sentence, SPACING);
        if let Some(places) = uncovered(builder, sentence) {
            let values = builder.names(&subjects(builder, sentence, places.clone()));
            let values = Vec::from_iter(values.iter().take(MOST_NAMES).map(|it| format!("`{it}`")));
            let promise = quote(sentence.excerpt(places));
            builder
                .doubt(format!("the table does not hold {promise}, about {}", values.join(", ")));
        }
    }
}

/// The values that a promise is about: those that it names, or else the likeliest.
fn subjects(builder: &TableBuilder, sentence: &Sentence, places: Range<usize>) -> Vec<usize> {
    let formulas = sentence.tokens[places].iter().flat_map(|it| &it.formula);
    let symbols = formulas.flat_map(|it| it.names()).map(names::symbol);
    let mut named = Vec::from_iter(symbols.flat_map(|it| names::variables(builder, sentence, &it)));
    named.sort_unstable();
    named.dedup();
    let queries = builder.kinds.as_ref().filter(|_| sentence.has(QUERIES)).map(|it| it.row);
    let is_data = |it: &Variable| it.depth > 0 || it.is_text();
    let candidates = [
        named,
        builder.select(|it| Some(it.row) == queries),
        builder.select(|it| it.sentences.contains(&sentence.number)),
        builder.select(is_data),
        builder.select(|_| true),
    ];
    candidates.into_iter().find(|it| !it.is_empty()).unwrap_or_default()
}

/// The part of a sentence that promises something that the table does not hold.
pub fn uncovered(builder: &TableBuilder, sentence: &Sentence) -> Option<Range<usize>> {
    let is_free = |at: usize| !builder.is_covered(sentence, at);
    let mut promises =
        sentence.find_all(if sentence.is_binding() { PROMISES } else { GUARANTEES }).into_iter();
    let promise =
        promises.find(|it| !sentence.follows(it.start, 1, DEMANDS) && !sentence.has(NUMBERED));
    let all = 0..promising_length(builder, sentence, promise.is_some());
    let is_restriction = |it: &Range<usize>| {
        all.contains(&it.start) && it.clone().all(is_free) && is_promised(sentence, it.start)
    };
    let is_denial = |it: &Range<usize>| is_restriction(&(it.start..all.end.min(it.end + 4)));
    let restrictions = [RESTRICTIONS, PERMUTATION].into_iter().flat_map(|it| sentence.find_all(it));
    let denials = sentence.find_all(DENIALS).into_iter().filter(is_denial);
    if let Some(phrase) = restrictions.filter(is_restriction).chain(denials).next() {
        return Some(excerpt_from(sentence, phrase.start));
    }
    // The table has a string's characters, but not its grammar.
    let is_shaped = |it: &Variable| {
        let is_word = it.is_text() && it.words.iter().any(|it| it.len() > 1);
        is_word && !it.is_optional && it.sentences.contains(&sentence.number)
    };
    let grammar = sentence.find_all(GRAMMARS).into_iter().find(is_restriction);
    if let Some(phrase) = grammar.filter(|_| !builder.select(is_shaped).is_empty()) {
        return Some(excerpt_from(sentence, phrase.start));
    }
    if let Some(formula) = free_comparison(builder, sentence, all.end) {
        return Some(formula);
    }
    // Each clause of a promise must have a word that some rule has accounted for.
    let start = if sentence.source == Origin::Constraints { 0 } else { promise?.start };
    let places: Vec<_> = (start..all.end).collect();
    let mut clauses = places.split(|&at| ends_clause(sentence, at));
    let says_something = |&at: &usize| {
        let is_harmless = sentence.is(at, HARMLESS) || sentence.is(at + 1, "empty|negative");
        sentence.tokens[at].kind == TokenKind::Word && !is_harmless
    };
    let is_open = |clause: &&[usize]| {
        clause.iter().any(says_something) && clause.iter().all(|&at| is_free(at))
    };
    clauses.find(is_open).map(|clause| excerpt_from(sentence, clause[0]))
}

/// How many tokens at the start of a sentence can promise something.
fn promising_length(builder: &TableBuilder, sentence: &Sentence, has_promise: bool) -> usize {
    let tokens = &sentence.tokens;
    let has_sign = tokens.iter().any(|it| it.kind == TokenKind::Sign);
    // Chinese statements put remarks on the judging, credits and poems among the constraints.
    let is_remark = sentence.has(REMARKS)
        || sentence.text.contains(is_cjk)
            && !sentence.has(RESTRICTIONS)
            && !sentence.has(DENIALS)
            && tokens.iter().all(|it| names::of_token(builder, sentence, it).is_empty());
    let is_permission =
        sentence.source == Origin::Input && sentence.has(MODALS) && !sentence.has(LIMITING_WORDS);
    let is_idle = !sentence.is_binding()
        || !has_sign && (sentence.has(ALLOWANCES) || is_permission || is_remark);
    if sentence.has(NO_CONSTRAINT) || is_idle && !has_promise {
        return 0;
    }
    let is_held = |end: usize| (0..end).any(|at| builder.is_covered(sentence, at));
    let restated = sentence.find(RESTATEMENTS).filter(|it| it.start == 0 || is_held(it.start));
    let meanings = sentence.find_all(MEANINGS).into_iter();
    let is_explained = |it: &Range<usize>| {
        sentence.source == Origin::Input && !has_promise && !sentence.is_in_brackets(it.start)
    };
    // A formula in the explanation still counts.
    let last_sign = tokens.iter().rposition(|it| it.kind == TokenKind::Sign);
    let explained = meanings.filter(is_explained).find(|it| last_sign < Some(it.start));
    restated.into_iter().chain(explained).map(|it| it.start).min().unwrap_or(tokens.len())
}

/// The first comparison before `end` that the table does not hold.
fn free_comparison(
    builder: &TableBuilder,
    sentence: &Sentence,
    end: usize,
) -> Option<Range<usize>> {
    let is_free = |at: usize| !builder.is_covered(sentence, at);
    // "The number of rocks (= k)" only gives a name.
    let is_sign = |&at: &usize| {
        sentence.kind(at) == Some(TokenKind::Sign)
            && is_free(at)
            && !(sentence.is(at, "=") && (at == 0 || sentence.follows(at, 1, "(")))
    };
    let sign = (0..end).find(is_sign).filter(|_| sentence.is_binding())?;
    let is_formula = |at: &usize| {
        use TokenKind::{Close, Mark, Open, Word};
        is_free(*at) && !matches!(sentence.tokens[*at].kind, Word | Mark | Open | Close)
    };
    let first = (0..sign).rev().take_while(is_formula).last();
    let last = (sign + 1..end).take_while(is_formula).last();
    // A part of a short sentence would lose its condition or its quantifier.
    let formula = first.zip(last).filter(|_| sentence.text.len() > LONGEST_QUOTE / 2);
    Some(formula.map_or_else(|| excerpt_from(sentence, sign), |(first, last)| first..last + 1))
}

/// The whole sentence if it can be quoted, and else its rest from the clause that has token `at`.
fn excerpt_from(sentence: &Sentence, at: usize) -> Range<usize> {
    let is_long = sentence.text.chars().count() > LONGEST_QUOTE;
    let border =
        (0..at).rfind(|&it| is_long && (ends_clause(sentence, it) || sentence.is(it, "—|:")));
    border.map_or(0, |it| it + 1)..sentence.tokens.len()
}

/// Whether a clause with a verb of its own starts after this token.
fn ends_clause(sentence: &Sentence, at: usize) -> bool {
    let is_chinese = sentence.tokens.get(at + 1).is_some_and(|it| !it.text.is_ascii());
    let starts = is_chinese || sentence.is(at + 1, "that|there|the|all|no|each|every|it|any");
    sentence.is(at, ";|且") || sentence.is(at, "and|,") && starts
}
