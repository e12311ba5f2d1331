//! Attaches properties that are given in words: "a permutation", "pairwise distinct", "is even".

use std::ops::Range;

use super::builder::{End, TableBuilder, quote};
use super::comparisons::constants;
use super::names::{self, Translator};
use super::variables::{ValueType, Variable};
use super::wording::{formula_before, named_before};
use crate::format::doubt::GUESSED_FROM;
use crate::format::syntax::{Chain, Constraint, First, Formula, Name, Predicate, Quality, Sign};
use crate::statement::infer::text::{Origin, Sentence, TokenKind};
use crate::statement::lexicon::bounds::SUMS;
use crate::statement::lexicon::promises::{NO_PROMISE, PROMISES, RESTATEMENTS};
use crate::statement::lexicon::qualities::{
    ALL_EQUAL, CONVEX, COPRIME, DISJOINT, DISTINCT, DIVISOR, EACH_ONCE, INTERVALS, MULTIPLE,
    NEIGHBOURS, OF_NUMBERS, ORDERS, OVERLAP, PAIRWISE, PERMUTATION, POLYGONS, SAME, TUPLES,
};

/// Lets `add` try each promise in these words that is not yet covered.
pub fn attach_each(
    builder: &mut TableBuilder,
    sentence: &Sentence,
    phrases: &str,
    add: &dyn Fn(&mut TableBuilder, &Range<usize>) -> bool,
) {
    for places in sentence.find_all(phrases) {
        let is_open =
            !builder.is_covered(sentence, places.start) && is_promised(sentence, places.start);
        if is_open && !is_said_of_none(sentence, places.start) && add(builder, &places) {
            builder.cover(sentence, places);
        }
    }
}

/// Whether the clause of the phrase at `at` denies it, as "none of the a_i is even" does.
fn is_said_of_none(sentence: &Sentence, at: usize) -> bool {
    let mut clause = (0..at).rev().take_while(|&it| !sentence.is(it, ",|;"));
    clause.any(|it| {
        sentence.is(it, "none|neither")
            || sentence.is(it, "no")
                && sentence.tokens[it + 1].symbol.is_some()
                && sentence.is(it + 2, "is")
    })
}

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    let mut each = |phrases, add: &dyn Fn(&mut TableBuilder, &Range<usize>) -> bool| {
        attach_each(builder, sentence, phrases, add);
    };
    each(PERMUTATION, &|builder, at| {
        let lists =
            subjects(builder, sentence, at, &|it| it.depth > 0 && it.kind == ValueType::Integer);
        // Without a sample, only the bound tells which it is.
        let has_zero =
            |&it: &usize| builder.bound(&builder.variables[it].name, End::Least) == Some(0);
        let mut starts = [First::One, First::Zero];
        starts.rotate_left(usize::from(lists.iter().all(has_zero)));
        builder.add_to_each(&lists, &starts.map(Quality::Permutation))
    });
    each(DISTINCT, &|builder, at| {
        let is_added = add_distinct(builder, sentence, at);
        if is_added && sentence.is(at.start, "no") {
            builder.cover_all(sentence, "coincide|there are no");
        }
        is_added
    });
    for (phrases, orders) in ORDERS {
        each(phrases, &|builder, at| {
            let lists = subjects(builder, sentence, at, &|it| it.depth > 0 && !it.is_optional);
            let is_each = lists.len() == 1 || sentence.follows(at.start, 6, "each|both");
            is_each && builder.add_to_each(&lists, orders)
        });
    }
    // In "sorted in descending order", the other word tells the order.
    each("sorted", &|builder, _| {
        let mut orders = ORDERS.iter().flat_map(|it| sentence.find_all(it.0));
        orders.any(|it| builder.is_covered(sentence, it.start))
    });
    for (phrases, quality) in OF_NUMBERS {
        each(phrases, &|builder, at| {
            if sentence.has_within(at.start..at.end + 1, "number of") {
                return false;
            }
            if let Some(formula) = whole_subject(builder, sentence, at) {
                return add_of_formula(builder, quality.clone(), formula);
            }
            let numbers = subjects(builder, sentence, at, &|_| true);
            if let Some(one) = sentence.find("at least one").filter(|it| it.start < at.start) {
                let options = numbers.iter().map(|&it| quality.clone().of(builder.names(&[it])));
                let is_added = numbers.len() > 1
                    && numbers.iter().all(|&it| builder.variables[it].is_scalar())
                    && builder.add(Constraint::Any(options.collect()));
                builder.cover(sentence, one.start..if is_added { at.start } else { 0 });
                return is_added;
            }
            let is_length = sentence.has_within(0..at.start, "length");
            let measures: Vec<_> = numbers
                .iter()
                .map(|&it| &builder.variables[it])
                .filter(|it| !it.is_text() || is_length)
                .map(Variable::measure)
                .collect();
            !measures.is_empty()
                && measures.into_iter().all(|it| builder.add(quality.clone().of(vec![it])))
        });
    }
    each(MULTIPLE, &|builder, at| {
        let divisor = sentence.tokens.get(at.end).and_then(|it| it.quantity());
        let divisor = divisor.and_then(|it| Translator::new(builder, sentence).formula(&it));
        let Some(divisor) = divisor.filter(|_| !sentence.follows(at.start, 2, "not")) else {
            return false;
        };
        let numbers = subjects(builder, sentence, at, &|it| it.kind == ValueType::Integer);
        match whole_subject(builder, sentence, at) {
            Some(formula) => add_of_formula(builder, Quality::MultipleOf(divisor), formula),
            None => builder.add_to_each(&numbers, &[Quality::MultipleOf(divisor)]),
        }
    });
    each(DIVISOR, &|builder, at| {
        let number = sentence.tokens.get(at.end).and_then(|it| it.formula.as_ref());
        let number = number.and_then(|it| Translator::new(builder, sentence).formula(it));
        let divisors = builder.names(&named_before(builder, sentence, at.start));
        let divides = |it: Formula| Some(Quality::MultipleOf(it).of(vec![number.clone()?]));
        let all = Vec::from_iter(divisors.into_iter().filter_map(divides));
        !all.is_empty() && builder.add_each(&all) == all.len()
    });
    each(EACH_ONCE, &|builder, at| {
        let is_row = |it: &Variable| it.depth + usize::from(it.is_text()) == 1 && !it.is_size;
        let rows = subjects(builder, sentence, at, &is_row);
        let qualities = match rows.iter().all(|&it| builder.variables[it].is_text()) {
            true => Quality::DistinctLetters,
            false => Quality::Permutation(First::One),
        };
        let is_added = sentence.has_within(0..at.start, "each|every")
            && builder.add_to_each(&rows, &[qualities]);
        builder.cover(sentence, 0..if is_added { at.end } else { 0 });
        // A string with each letter once is as long as its alphabet.
        for &row in rows.iter().filter(|_| is_added) {
            let string = &builder.variables[row];
            if let Some(word) = string.words.first().filter(|_| string.is_text()) {
                builder.set_length(row, Formula::number(word.len() as i128));
            }
        }
        is_added
    });
    each(ALL_EQUAL, &|builder, at| {
        let lists = subjects(builder, sentence, at, &|it| it.depth == 1 && !it.is_text());
        let [list] = &builder.names(&lists)[..] else { return false };
        let first = Name { subscripts: vec![Formula::number(1)], ..Name::new(list.to_string()) };
        let others =
            Formula::Count(Box::new(list.clone().compared(Sign::Unequal, Formula::Name(first))));
        let varied = builder.per_record(others.compared(Sign::AtLeast, Formula::number(1)));
        sentence.has("are equal|are the same") && builder.add(varied)
    });
    each(COPRIME, &|builder, at| {
        let numbers = subjects(builder, sentence, at, &|it| it.kind == ValueType::Integer);
        numbers.len() == 2 && builder.add(Quality::Coprime.of(builder.names(&numbers)))
    });
    each(CONVEX, &|builder, _| {
        let polygons = [Quality::ConvexPolygon, Quality::ClockwiseConvexPolygon];
        let is_added = first_pair(builder).is_some_and(|points| {
            polygons.into_iter().any(|it| builder.add(it.of(points.clone())))
        });
        for sentence in builder.prose.sentences.iter().filter(|it| is_added && it.has(POLYGONS)) {
            builder.cover(sentence, 0..sentence.tokens.len());
        }
        is_added
    });
    for (phrases, is_meant) in [(OVERLAP, sentence.has("no|not|没有|不")), (DISJOINT, true)] {
        each(phrases, &|builder, at| {
            let ends = first_pair(builder).filter(|_| is_meant && sentence.has(INTERVALS));
            let is_added = ends.is_some_and(|it| builder.add(Quality::DisjointIntervals.of(it)));
            builder.cover(sentence, 0..if is_added { at.end } else { 0 });
            is_added
        });
    }
    each("is|are|either|of|in|numbers:|integer:|为|是", &|builder, at| {
        add_set(builder, sentence, at)
    });
}

/// The formula that a phrase is said of: `n*m`, or "the sum of a_i".
fn whole_subject(
    builder: &TableBuilder,
    sentence: &Sentence,
    at: &Range<usize>,
) -> Option<Formula> {
    let verb = usize::from(sentence.follows(at.start, 1, "is"));
    formula_before(builder, sentence, at.start - verb).or_else(|| {
        let [list] = subjects(builder, sentence, at, &|it| it.depth == 1 && !it.is_text())[..]
        else {
            return None;
        };
        let is_sum = sentence.has_within(0..at.start, SUMS);
        is_sum.then(|| Formula::Sum(Box::new(builder.variables[list].formula())))
    })
}

fn add_of_formula(builder: &mut TableBuilder, quality: Quality, formula: Formula) -> bool {
    let is_sum = matches!(formula, Formula::Sum(_));
    let constraint = quality.of(vec![formula]);
    builder.add(if is_sum { builder.per_record(constraint) } else { constraint })
}

/// The two numbers of the first repeated line that has just two.
fn first_pair(builder: &TableBuilder) -> Option<Vec<Formula>> {
    let numbers = |row| builder.select(|it| it.row == row && it.depth == 1 && !it.is_text());
    let pair = (0..builder.layout.rows.len()).map(numbers).find(|it| it.len() == 2)?;
    Some(builder.names(&pair))
}

/// Whether the phrase at `at` is promised, and not merely allowed or counted.
pub fn is_promised(sentence: &Sentence, at: usize) -> bool {
    let clause = (0..at).rfind(|&it| sentence.is(it, ",|;")).unwrap_or(0);
    !sentence.has_within(at.saturating_sub(5)..at, NO_PROMISE)
        && !sentence.has_within(clause..at, "不保证")
        && !sentence.follows(at, 2, "if")
}

/// What a phrase is said of: the names before it, or after it, or else the sentence's topic.
pub fn subjects(
    builder: &TableBuilder,
    sentence: &Sentence,
    at: &Range<usize>,
    suits: &dyn Fn(&Variable) -> bool,
) -> Vec<usize> {
    let suitable = |mut all: Vec<usize>| {
        all.retain(|&it| suits(&builder.variables[it]));
        Some(all).filter(|it| !it.is_empty())
    };
    let named = |places: Range<usize>| {
        let tokens = sentence.tokens.iter().take(places.end).skip(places.start);
        let listed = tokens
            .skip_while(|it| it.symbol.is_none())
            .take_while(|it| it.symbol.is_some() || it.is(",|and|和"));
        suitable(listed.flat_map(|it| names::of_token(builder, sentence, it)).collect())
    };
    let is_adjective = sentence.is(at.end, "integer|integers|number|numbers|positive");
    let before = || suitable(named_before(builder, sentence, at.start));
    let after = || named(at.end..at.end + 8);
    let topic = || suitable(builder.topic(sentence)).filter(|_| sentence.is_binding());
    let nearest = match is_adjective && !sentence.follows(at.start, 2, "is|are") {
        true => after(),
        false => before().or_else(after),
    };
    nearest.or_else(topic).unwrap_or_default()
}

fn add_distinct(builder: &mut TableBuilder, sentence: &Sentence, at: &Range<usize>) -> bool {
    // "A unique answer" is one that is the only one.
    if sentence.has(NEIGHBOURS)
        || sentence.is(at.start, "unique") && sentence.follows(at.start, 1, "a")
    {
        return false;
    }
    if sentence.is(at.end - 1, "once|twice") && !sentence.has_within(0..at.start, "no|not")
        || sentence.is(at.start, "no") && !sentence.has(SAME)
    {
        return false;
    }
    // A formula that restates the words, and that the table holds, is more exact than they are.
    let restated = sentence.find(RESTATEMENTS).filter(|it| it.start >= at.end);
    let is_held = |it| sentence.is(it, "!=") && builder.is_covered(sentence, it);
    if restated.is_some_and(|it| {
        (it.end..sentence.tokens.len()).rfind(|&it| sentence.is(it, "!=")).is_some_and(is_held)
    }) {
        return true;
    }
    let mut all = subjects(builder, sentence, at, &|it| !it.is_size && !it.is_optional);
    let is_named = sentence
        .tokens
        .iter()
        .any(|it| names::of_token(builder, sentence, it).iter().any(|it| all.contains(it)));
    if let Some(row) =
        all.iter().map(|&it| &builder.variables[it]).rfind(|it| it.depth > 0).map(|it| it.row)
    {
        all.retain(|&it| {
            builder.variables[it].depth > 0 && (is_named || builder.variables[it].row == row)
        });
    }
    let Some(first) = all.first().map(|&it| builder.variables[it].clone()) else {
        return false;
    };
    let is_one_row = all.iter().all(|&it| builder.variables[it].row == first.row);
    let names = builder.names(&all);
    let is_tuple = sentence.has(TUPLES)
        || sentence
            .tokens
            .windows(3)
            .any(|it| it[0].is("(") && it[1].symbol.is_some() && it[2].kind == TokenKind::Comma);
    let is_of_all = sentence.has(PAIRWISE)
        || sentence.is(0, "each|every") && at.start == 3 && sentence.is(2, "is");
    let is_declared = sentence.has_within(at.end..at.end + 4, "integers|numbers|strings|words|的")
        || all.len() == 1
            && first.depth > 0
            && sentence.follows(at.start, 1, "are|be")
            && sentence.has(PROMISES);
    match all[..] {
        _ if !(is_named
            || is_of_all
            || is_tuple
            || is_declared
            || sentence.follows(at.start, 1, "two")) =>
        {
            false
        }
        [_] if first.depth == 0
            || first.is_text() && sentence.has("each letter|each character") =>
        {
            first.is_text() && builder.add(Quality::DistinctLetters.of(names))
        }
        [_] if first.depth > 1 => {
            builder.add_to_each(&all, &[Quality::DistinctOverall, Quality::Distinct])
        }
        [_] => builder.add_to_each(&all, &[Quality::Distinct]),
        _ if first.depth == 0
            || is_one_row && is_named && !is_of_all && !is_tuple
            || sentence.follows(at.start, 1, "two") =>
        {
            let differs = |at: usize| {
                Chain { first: names[..at].to_vec(), links: Vec::new() }
                    .then(Sign::Unequal, names[at].clone())
            };
            (1..names.len().min(5)).all(|at| builder.add(differs(at)))
                && (is_named || all.len() == 2)
        }
        _ if is_one_row && (is_tuple || !is_named) => {
            let is_point = names[0].to_string().eq_ignore_ascii_case("x")
                && names[1].to_string().eq_ignore_ascii_case("y");
            // A text, or a position on a line, tells the rows apart alone.
            let is_key = first.is_text() || !is_named && !is_point && sentence.has("position*");
            if is_key && builder.add(Quality::Distinct.of(names[..1].to_vec())) {
                return first.is_text() || all.len() == 2;
            }
            let mut keys = vec![names[..2].to_vec(), names];
            keys.rotate_left(usize::from(sentence.has("pairs of")));
            let is_added = keys.into_iter().any(|it| builder.add(Quality::DistinctTuples.of(it)));
            let most = |it: usize| builder.bound(&builder.variables[it].name, End::Most);
            let is_alike = most(all[0]).zip(most(all[1])).is_some_and(|(a, b)| a.abs_diff(b) <= 1);
            is_added
                && (is_tuple || is_of_all)
                && (is_named || is_point || all.len() == 2 && is_alike)
        }
        _ => builder.add_to_each(&all, &[Quality::Distinct]),
    }
}

/// "D is 0, 1 or 2", "b consists of 0 and 1", `t in {1, 2}`.
fn add_set(builder: &mut TableBuilder, sentence: &Sentence, at: &Range<usize>) -> bool {
    let members = constants(sentence, at.end);
    let is_closed = !sentence.follows(at.end + 2 * members.len() + 2, 4, "...");
    if members.len() < 2 || !is_closed {
        return false;
    }
    let mut numbers = subjects(builder, sentence, at, &|it| it.kind == ValueType::Integer);
    numbers.retain(|&it| sentence.source == Origin::Constraints || builder.lacks(it, End::Most));
    let in_set = |&it: &usize| Predicate::InSet(members.clone()).of(builder.names(&[it]));
    builder.add_each(&Vec::from_iter(numbers.iter().map(in_set))) > 0
}

/// What only the story says of a list, and every sample shows.
pub fn attach_from_story(builder: &mut TableBuilder) {
    let permutation = Quality::Permutation(First::One);
    for (phrases, quality) in
        [(PERMUTATION, &permutation), (EACH_ONCE, &permutation), (DISTINCT, &Quality::Distinct)]
    {
        let is_given = |it: &&Sentence| {
            it.has("given|has|have|there are|all|each|no two|给定|给出|有") && !it.has("if|如果|若")
        };
        let sentences = builder.prose.from(Origin::Story).filter(is_given);
        let Some((sentence, at)) = sentences
            .filter_map(|it| Some((it, it.find(phrases)?)))
            .find(|(it, at)| is_promised(it, at.start))
        else {
            continue;
        };
        let is_list =
            |it: &Variable| it.depth == 1 && it.kind == ValueType::Integer && it.words.len() > 2;
        let mut lists = subjects(builder, sentence, &at, &is_list);
        if lists.is_empty() && phrases != DISTINCT {
            lists = builder.select(is_list);
        }
        for list in lists {
            let subjects = builder.names(&[list]);
            let is_described = |it: &Constraint| matches!(it, Constraint::Property(it) if it.subjects == subjects && matches!(it.predicate, Predicate::Described(..)));
            let differs =
                |it: &Constraint| it.to_string() == format!("{0}_i != {0}_j", subjects[0]);
            let is_known = (builder.table().constraints.iter())
                .any(|it| is_described(it) || phrases == DISTINCT && differs(it));
            let guess = quality.clone().of(subjects);
            // Samples of some length are no permutations by chance.
            let is_sure = phrases != DISTINCT && builder.variables[list].words.len() > 3;
            if !is_known && builder.add(guess.clone()) && !is_sure {
                builder.doubt(format!("`{guess}` {GUESSED_FROM} {}", quote(&sentence.text)));
            }
        }
    }
}
