//! Attaches bounds that are given in words: "the sum of n does not exceed 10^5", "between 1 and n".

use std::ops::Range;

use super::builder::{End, TableBuilder};
use super::comparisons::scoped;
use super::lines::named;
use super::names::{self, Translator};
use super::variables::{ValueType, Variable};
use crate::format::syntax::{Chain, Formula, Operator, Repeat, Sign};
use crate::statement::infer::formulas::plus;
use crate::statement::infer::layout::Shape;
use crate::statement::infer::sketch::count_of;
use crate::statement::infer::text::{Origin, Sentence, TokenKind};
use crate::statement::lexicon::bounds::{
    ABSOLUTE, ALL_VALUES, ANSWER, AREAS, LENGTHS, NUMBERED, SIGNS, SUMS, TESTS, UNITS,
};
use crate::statement::lexicon::promises::PROMISES;

/// What a phrase says of its subject.
struct Bound {
    places: Range<usize>,
    /// Each sign, with the subject on its left, and the place of the other side.
    limits: Vec<(Sign, usize)>,
}

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    if sentence.source == Origin::Subtask {
        return;
    }
    for bound in bounds(sentence) {
        if add(builder, sentence, &bound) {
            builder.cover(sentence, bound.places);
        }
    }
}

fn bounds(sentence: &Sentence) -> Vec<Bound> {
    let is_formula = |at: usize| sentence.tokens.get(at).is_some_and(|it| it.formula.is_some());
    let mut found: Vec<_> = (SIGNS.iter())
        .flat_map(|&(sign, phrases)| {
            sentence.find_all(phrases).into_iter().map(move |it| (it, sign))
        })
        .collect();
    let equations = sentence.find_all("equals|equal to|is exactly").into_iter();
    let totals = equations.filter(|it| sentence.has_within(0..it.start.min(8), "sum of"));
    found.extend(totals.map(|it| (it, Sign::Equal)));
    found.sort_by_key(|(places, _)| places.start);
    found.dedup_by(|later, earlier| later.0.start < earlier.0.end);
    // "At least one" is a bound only on a length. Elsewhere it counts something.
    let is_one = |it: &Range<usize>| {
        sentence.is(it.end, "one")
            && sentence.is(it.end + 1, ".|and")
            && sentence.has("length|string")
    };
    let mut bounds = Vec::new();
    for (places, sign) in found.into_iter().filter(|it| is_formula(it.0.end) || is_one(&it.0)) {
        let limits = vec![(sign, places.end)];
        bounds.push(Bound { places: places.start..places.end + 1, limits });
    }
    for at in (1..sentence.tokens.len()).filter(|&it| is_formula(it) && is_formula(it + 2)) {
        let is_range = sentence.is(at - 1, "between") && sentence.is(at + 1, "and|to")
            || sentence.is(at - 1, "from|range") && sentence.is(at + 1, "to|through|...")
            || sentence.is(at - 1, "[")
                && sentence.is(at + 1, ",")
                && sentence.follows(at, 4, "in|range|interval|在|于")
            || sentence.is(at + 1, "到|至|~") && sentence.follows(at + 7, 4, "间|内");
        if is_range && !sentence.has_within(0..at, NUMBERED) {
            let is_open = sentence.has_within(at..at + 6, "exclusive")
                || sentence.is(at + 3, ")") && sentence.is(at - 1, "[");
            let limits = vec![
                (Sign::AtLeast, at),
                (if is_open { Sign::Less } else { Sign::AtMost }, at + 2),
            ];
            bounds.push(Bound { places: at - 1..at + 3, limits });
        }
    }
    bounds
}

fn add(builder: &mut TableBuilder, sentence: &Sentence, bound: &Bound) -> bool {
    let start = bound.places.start;
    let translator = Translator::new(builder, sentence);
    let limit = |&(sign, at): &(Sign, usize)| {
        Some((sign, translator.formula(&sentence.tokens[at].quantity()?)?))
    };
    let Some(limits) = bound.limits.iter().map(limit).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let (last_sign, last) = limits[limits.len() - 1].clone();
    let about = |subject: Formula| match &limits[..] {
        [(_, least), _] => Chain::of(least.clone())
            .then(Sign::AtMost, subject)
            .then(last_sign, last.clone())
            .into(),
        _ => subject.compared(last_sign, last.clone()),
    };
    let after = bound.places.end..bound.places.end + 1;
    let is_length = sentence.is(after.start, UNITS)
        || sentence.is(after.start + 1, "letters|characters")
        || sentence.is(after.start + 1, "字|english|latin")
        || sentence.has_within(start.saturating_sub(14)..start, LENGTHS);
    if let Some(sum) = sentence.find_all(SUMS).into_iter().rfind(|it| it.start < start) {
        let terms = summed(builder, sentence, sum, start, is_length);
        let bound = |(term, variables): (Formula, Vec<usize>)| {
            scoped(builder, sentence, about(Formula::Sum(Box::new(term))), &variables)
        };
        let bounds: Vec<_> = terms.into_iter().map(bound).collect();
        let is_added = sentence.is_binding()
            && !bounds.is_empty()
            && bounds.into_iter().all(|it| builder.add(it));
        if is_added {
            builder.cover_all(sentence, SUMS);
        }
        return is_added;
    }
    // "sum n over all tests", where the sum is one formula.
    let formulas = sentence.tokens[..start].iter().filter_map(|it| it.formula.as_ref());
    let totals = formulas.filter(|it| matches!(it, Formula::Sum(_)));
    let totals = Vec::from_iter(totals.filter_map(|it| translator.formula(it)).map(about));
    let is_about_totals = sentence.has("over all") || sentence.has(PROMISES);
    if !totals.is_empty() && sentence.is_binding() && is_about_totals {
        return builder.add_each(&totals) == totals.len();
    }
    let counts_tests = sentence.has_within(start.saturating_sub(3)..start, TESTS)
        && sentence.has("number of|组数");
    if counts_tests || sentence.has_within(after.clone(), TESTS) {
        return match &builder.table().repeat {
            Repeat::Once => false,
            Repeat::Times(counter) => builder.add(about(Formula::name(counter))),
            _ => builder.add(about(Formula::name("records"))),
        };
    }
    if sentence.has_within(start.saturating_sub(4)..start, ANSWER) {
        return false;
    }
    // In "at most 3 roads", the number bounds something that is no value of the input.
    let is_count = sentence
        .tokens
        .get(after.start)
        .is_some_and(|it| it.kind == TokenKind::Word && it.text.ends_with('s') && !it.is("is|as"));
    if is_count && !is_length {
        return false;
    }
    let verb = usize::from(sentence.follows(start, 1, "is|does|will"));
    if let Some(formula) = formula_before(builder, sentence, start - verb)
        && start == verb + 1
        && sentence.is_binding()
        && !is_length
    {
        return builder.add(about(formula));
    }
    let side = if last_sign.rises() { End::Most } else { End::Least };
    let named = named_before(builder, sentence, start);
    let is_list_of_names = named.len() > 1;
    let is_firm =
        !named.is_empty() && (sentence.source == Origin::Constraints || sentence.has(PROMISES));
    let mut subjects = match named.is_empty() {
        true if !sentence.is_binding() => return false,
        _ if sentence.has(ALL_VALUES) && sentence.is_binding() && !is_firm => {
            builder.select(|_| true)
        }
        true if is_length && sentence.has_within(0..start, "each|both|every") => {
            let strings = builder.select(|it| it.is_text());
            if strings.is_empty() { builder.topic(sentence) } else { strings }
        }
        true => builder.topic(sentence),
        false => named,
    };
    let has_letters = sentence.has_within(after.start..after.start + 3, "letters|characters|字母");
    if has_letters
        && sentence.is_binding()
        && subjects.iter().all(|&it| !builder.variables[it].is_text())
    {
        subjects = builder.select(|it| it.is_text());
        subjects.retain(|&it| builder.lacks(it, side));
    } else if is_length && subjects.iter().any(|&it| builder.variables[it].is_text()) {
        subjects.retain(|&it| builder.variables[it].is_text());
    } else if is_length && sentence.has("digits|its length|位") {
        subjects.retain(|&it| builder.lacks(it, End::Most));
        let kept = if sentence.has(ALL_VALUES) || is_list_of_names { subjects.len() } else { 1 };
        let below = |&it: &usize| {
            builder.variables[it]
                .formula()
                .compared(Sign::Less, Formula::power_of_ten(last.clone()))
        };
        let bounds = Vec::from_iter(subjects.iter().rev().take(kept).map(below));
        let is_short = last.constant().is_some_and(|it| it <= 1_000_000);
        return side == End::Most && is_short && builder.add_each(&bounds) > 0;
    } else {
        subjects.retain(|&it| !builder.variables[it].is_text());
    }
    subjects.retain(|&it| {
        is_firm || builder.lacks(it, side) || side == End::Least && builder.variables[it].is_text()
    });
    let is_absolute = sentence.has(ABSOLUTE) && !is_length;
    let subject = |&it: &usize| match &builder.variables[it] {
        variable if is_absolute => variable.formula().abs(),
        variable => variable.measure(),
    };
    let bounds: Vec<_> = subjects.iter().map(|it| about(subject(it))).collect();
    !bounds.is_empty() && builder.add_each(&bounds) == bounds.len()
}

/// A formula such as `n*m` right before a phrase.
pub fn formula_before(builder: &TableBuilder, sentence: &Sentence, at: usize) -> Option<Formula> {
    let token = sentence.tokens[..at].last();
    let token = token.filter(|it| it.symbol.is_none() && !it.is_constant())?;
    Translator::new(builder, sentence).formula(token.formula.as_ref()?)
}

/// The variables that stand together, shortly before a phrase.
pub fn named_before(builder: &TableBuilder, sentence: &Sentence, phrase: usize) -> Vec<usize> {
    let variables = |at: usize| names::of_token(builder, sentence, &sentence.tokens[at]);
    let is_subject = |at: &usize| {
        let is_count = sentence.is(at + 1, "个|行|lines")
            || builder.select(|it| it.is_size).iter().any(|it| variables(*at).contains(it))
                && sentence.kind(at + 1) == Some(TokenKind::Word)
                && (at + 1..at + 7).any(|it| {
                    sentence.is(it, "integers|numbers|characters|letters|strings|elements")
                })
                && !sentence.is(at + 1, "and|is|are");
        let is_aside = sentence.is_in_brackets(*at)
            && !sentence.is_in_brackets(phrase)
            && builder.is_covered(sentence, *at);
        // The end of a range, or a name in an earlier bound, is not spoken of.
        let is_sign = |at: usize| sentence.kind(at) == Some(TokenKind::Sign);
        let is_bounded = (is_sign(at + 1) || *at > 0 && is_sign(at - 1))
            && (at + 1..phrase)
                .any(|it| sentence.is(it, ",|;") && !sentence.tokens[it + 1].text.is_ascii());
        let is_other = is_bounded || sentence.follows(*at, 1, "~");
        !variables(*at).is_empty() && !is_count && !is_aside && !is_other
    };
    let Some(last) = (phrase.saturating_sub(16)..phrase).rfind(is_subject) else {
        return Vec::new();
    };
    let is_listed = |it: &usize| is_subject(it) || sentence.is(*it, ",|and|和|与|each|both");
    let first = (0..last).rev().take_while(is_listed).last().unwrap_or(last);
    (first..=last).flat_map(variables).collect()
}

/// The terms of "the sum of n and m", each with its variables.
fn summed(
    builder: &TableBuilder,
    sentence: &Sentence,
    sum: Range<usize>,
    end: usize,
    is_length: bool,
) -> Vec<(Formula, Vec<usize>)> {
    let is_chinese = !sentence.tokens[sum.start].text.is_ascii();
    let earlier = sentence
        .find_all(SUMS)
        .into_iter()
        .find(|it| (it.end..end).all(|at| !builder.is_covered(sentence, at)));
    let places = match is_chinese {
        true => sum.start.saturating_sub(5)..sum.start,
        false => earlier.map_or(sum.start, |it| it.start).min(end)..end,
    };
    let translator = Translator::new(builder, sentence);
    let mut terms = Vec::new();
    // An aside, or the range of an index, has no term.
    let is_term = |&at: &usize| {
        let is_sign = |at| sentence.kind(at) == Some(TokenKind::Sign);
        !sentence.tokens[at].is_constant()
            && (!sentence.is_in_brackets(at)
                || sentence.is_in_brackets(sum.start)
                || !sentence.is(at + 1, "multiplied") && !sentence.follows(at, 1, "by"))
            && !(at > 0 && is_sign(at - 1))
    };
    for token in places.clone().filter(is_term).map(|at| &sentence.tokens[at]) {
        let term = match token.formula.as_ref().and_then(|it| translator.formula(it)) {
            Some(Formula::Sum(inner)) => *inner,
            Some(term) => term,
            None => continue,
        };
        let variables = builder.select(|it| term.names().iter().any(|name| name.text == it.name));
        let term = match (&term, &variables[..]) {
            (Formula::Name(_), &[only]) => builder.variables[only].measure(),
            (_, []) => continue,
            _ => term,
        };
        let is_counter = builder.layout.has_counter() && variables == [0];
        terms.extend((!is_counter).then_some((term, variables)));
    }
    if terms.is_empty() && !is_length {
        terms.extend(described_total(builder, sentence, places));
    } else if terms.is_empty() {
        // "The total length of the patterns" leaves out a single string beside them.
        let mut strings = builder.select(|it| it.is_text() && it.depth > 0);
        if strings.is_empty() || sentence.has("all strings|all the strings") {
            strings = builder.select(|it| it.is_text());
        }
        let lengths = strings.iter().map(|&it| builder.variables[it].measure());
        let total = lengths.reduce(|sum, length| Formula::binary(Operator::Add, sum, length));
        terms.extend(total.map(|total| (total, strings)));
    }
    terms
}

/// "The total area of the grids", "the total number of cities".
fn described_total(
    builder: &TableBuilder,
    sentence: &Sentence,
    places: Range<usize>,
) -> Option<(Formula, Vec<usize>)> {
    if sentence.has_within(places.clone(), AREAS) {
        let grid = builder.variables.iter().find(|it| it.depth + usize::from(it.is_text()) == 2)?;
        let sides = builder.layout.rows[grid.row].sizes().map(|it| named(it, &builder.variables));
        let [rows, columns] = <[_; 2]>::try_from(Vec::from_iter(sides)).ok()?;
        return Some((Formula::binary(Operator::Mul, rows, columns), Vec::new()));
    }
    let phrase =
        sentence.find_all("number of").into_iter().find(|it| places.contains(&it.start))?;
    let noun = sentence.tokens[phrase.end..].iter().find(|it| !it.is("the"))?.text.to_lowercase();
    // "n and m, the number of cities and the number of roads" names its values in order.
    builder.prose.binding().find_map(|other| {
        let counts = other.find_all("number of");
        let order =
            counts.iter().position(|it| (it.end..it.end + 2).any(|at| other.is(at, &noun)))?;
        let sizes = builder.select(|it| !it.is_text() && it.sentences.contains(&other.number));
        let size = *sizes.get(order).filter(|&&it| builder.variables[it].is_size)?;
        Some((builder.variables[size].formula(), vec![size]))
    })
}

/// "S is a string of length N", "the length of s is n". If the input has no `n`, then `n` is the
/// statement's name for that length.
pub fn attach_lengths(builder: &mut TableBuilder, sentence: &Sentence) {
    read_lengths(builder, sentence, true);
}

/// Takes only the names of lengths, which the bounds may use.
pub fn name_lengths(builder: &mut TableBuilder, sentence: &Sentence) {
    read_lengths(builder, sentence, false);
}

fn read_lengths(builder: &mut TableBuilder, sentence: &Sentence, sets_lengths: bool) {
    for (at, token) in sentence.tokens.iter().enumerate() {
        let is_named = at > 1
            && sentence.is(at - 1, "=")
            && sentence.tokens[at - 2].text.starts_with('|')
            && token.symbol.is_some();
        let is_length = is_named
            || sentence.is(at + 1, "-") && sentence.is(at + 2, "digit")
            || sentence.follows(at, 1, "length|さ")
            || sentence.follows(at, 1, "of")
                && sentence.follows(at, 3, "string")
                && count_of(sentence, at).is_some()
            || sentence.follows(at, 1, "is|are|为|exactly|both|equals")
                && sentence.follows(at, 8, "length|lengths|长")
            || sentence.is(at + 1, "-") && sentence.is(at + 2, "character|letter")
            || sentence
                .is(count_of(sentence, at).unwrap_or(at + 1), "characters|letters|digits|bits")
                && !sentence.follows(at, 1, "most|least|than|to|and|exceed|first|last");
        let Some(length) = token.formula.as_ref().filter(|_| is_length) else {
            continue;
        };
        let mut strings = named_before(builder, sentence, at);
        if strings.is_empty() {
            strings = builder.topic(sentence);
        }
        let is_list = |it: &Variable| matches!(it.shape, Shape::List(_));
        strings.retain(|&it| {
            builder.variables[it].kind == ValueType::Text || is_list(&builder.variables[it])
        });
        let has_length = |it: &Variable| {
            !it.is_text() || matches!(it.shape, Shape::Word(_)) || it.length_name.is_some()
        };
        let mut is_covered =
            !strings.is_empty() && strings.iter().all(|&it| has_length(&builder.variables[it]));
        strings.retain(|&it| !has_length(&builder.variables[it]));
        if let Some(length) = Translator::new(builder, sentence).formula(length) {
            if is_named || !sets_lengths {
                continue;
            }
            let is_meant = sentence.is_binding() || !token.is_constant();
            is_covered |= strings
                .iter()
                .filter(|&&it| is_meant && builder.set_length(it, length.clone()))
                .count()
                > 0;
        } else if let Some(&string) = strings.first()
            && let Some((Formula::Name(name), excess)) = (-1..=1)
                .map(|it| (plus(length.clone(), it), it))
                .find(|it| matches!(it.0, Formula::Name(_)))
        {
            builder.variables[string].length_name = Some((name.text, excess));
            is_covered = true;
        }
        if is_covered {
            builder.cover(sentence, at.saturating_sub(1)..at + 1);
        }
    }
}
