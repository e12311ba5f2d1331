//! Attaches the statement's formulas: `1 <= u < v <= n`, `a_1 < ... < a_n`, `x != y or y != z`.

use super::builder::{End, TableBuilder};
use super::chains::{all_names, chain, is_about_indices, operand, subjects, translator};
use super::graphs::unordered_pairs;
use super::names::{self, Translator};
use crate::format::doubt::SUBTASK_BOUND;
use crate::format::syntax::{Chain, Constraint, Formula, Function, Name, Predicate, Quality, Sign};
use crate::statement::infer::text::{
    Comparison, Origin, Sentence, Token, TokenKind, comparisons, has_square, with_powers_of_two,
};
use crate::statement::lexicon::bounds::{CONDITIONS, IMPLIES, OVER_ALL_TESTS};
use crate::statement::lexicon::promises::PROMISES;

const MOST_CHOICES: usize = 8;

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    let mut all = comparisons(sentence);
    all.retain(|it| !builder.is_covered(sentence, it.places.start + 1));
    let is_promise = sentence.source == Origin::Constraints || sentence.has(PROMISES);
    let mut conditions = sentence.find_all(CONDITIONS);
    // In `n <= H if t = 1`, the test comes last.
    if let [.., before, last] = &all[..]
        && conditions
            .iter()
            .any(|it| it.end == last.places.start && it.start <= before.places.end + 1)
        && last.places.end + 2 >= sentence.tokens.len()
    {
        all.rotate_right(1);
    }
    let mut condition = None;
    let (mut rest, mut passed) = (&all[..], 0);
    while let [comparison, ..] = rest {
        let is_joined = |pair: &[Comparison]| {
            // Before another inequality, ", or" often means "in other words".
            let has_comma = sentence.is(pair[0].places.end, ",") && pair[1].is_equation();
            let word = pair[0].places.end + usize::from(has_comma);
            pair[1].places.start == word + 1 && sentence.is(word, "or|或")
        };
        let options;
        (options, rest) = rest.split_at(1 + rest.windows(2).take_while(|it| is_joined(it)).count());
        let places = comparison.places.start..options[options.len() - 1].places.end;
        builder.turn_to_kinds(sentence, std::mem::replace(&mut passed, places.start)..places.start);
        let is_test = conditions.iter().any(|it| it.end == places.start)
            || sentence.is(places.end, IMPLIES) && !rest.is_empty();
        // `if i != j` only says "for any two", but `if i + j > n` picks some elements.
        let picks_elements = is_test
            && is_promise
            && comparison.signs.iter().any(|it| !matches!(it, Sign::Unequal | Sign::Less));
        let lists_kinds = builder.kinds.iter().any(|it| it.is_listed_by(comparison));
        if lists_kinds || !picks_elements && is_about_indices(builder, sentence, comparison) {
            conditions.retain(|it| it.end != places.start);
            builder.cover(sentence, places.start..places.end + usize::from(is_test));
            continue;
        }
        // The builder restricts a constraint to the kinds of query that its sentence names.
        let names_kind = builder.kinds.iter().any(|it| !it.named_in(sentence).is_empty());
        let is_conditional = conditions.iter().any(|it| it.start < places.start) && !names_kind;
        let is_remark = sentence.is_in_brackets(places.start);
        let is_equation = comparison.is_equation();
        let is_covered = if !sentence.is_binding() {
            (!is_conditional || is_remark)
                && !is_equation
                && fills_gap(builder, sentence, comparison)
        } else if is_test {
            let test = chain(&translator(builder, sentence, comparison), comparison);
            condition = test.map(|it| (Constraint::from(it), places.clone()));
            !is_promise
        } else if is_equation && (!is_promise && !is_remark || is_case(sentence, places.end)) {
            true
        } else if let Some((test, stated)) = &condition {
            let then = chain(&translator(builder, sentence, comparison), comparison);
            let is_added = then.is_some_and(|it| builder.add(test.clone().implies(it.into())));
            builder.cover(sentence, stated.start..if is_added { stated.end + 1 } else { 0 });
            is_added
        } else if is_conditional && !is_remark {
            false
        } else if options.len() > 1 {
            add_options(builder, sentence, options)
        } else if is_equation
            && sentence.is(places.end, "or|,|或")
            && constants(sentence, places.end - 1).len() > 1
        {
            let members = constants(sentence, places.end - 1);
            let subjects = names::of_token(builder, sentence, comparison.operands[0][0]);
            !subjects.is_empty()
                && builder.add(Predicate::InSet(members).of(builder.names(&subjects)))
        } else {
            add_chain(builder, sentence, comparison)
        };
        if is_covered {
            builder.cover(sentence, places);
        }
    }
    if sentence.is_binding() {
        attach_tuples(builder, sentence);
    }
}

/// Whether the equation before `at` explains a value: "s = 1 for a boy".
fn is_case(sentence: &Sentence, at: usize) -> bool {
    sentence.is(at, "means") || sentence.is(at, "for") && sentence.is(at + 1, "a|an|the")
}

/// The numbers of a list such as "0, 1 or 2" that starts at `at`.
pub fn constants(sentence: &Sentence, at: usize) -> Vec<Formula> {
    let tokens = sentence.tokens.iter().enumerate().skip(at);
    let listed = tokens.filter(|(_, it)| !it.is(",|or|and|或|者|和|{"));
    let listed = listed
        .take_while(|(at, it)| it.is_constant() && sentence.kind(at + 1) != Some(TokenKind::Sign));
    listed.filter_map(|(_, it)| it.formula.clone()).collect()
}

/// The story and the subtasks only give bounds that are missing.
fn fills_gap(builder: &mut TableBuilder, sentence: &Sentence, comparison: &Comparison) -> bool {
    let subjects = subjects(builder, sentence, comparison);
    let gaps = |builder: &TableBuilder| {
        let sides = subjects.iter().flat_map(|&it| [(it, End::Least), (it, End::Most)]);
        sides.filter(|&(it, side)| builder.lacks(it, side)).count()
    };
    let has_number = comparison.operands.iter().flatten().any(|it| it.is_constant());
    let before = gaps(builder);
    let translator = translator(builder, sentence, comparison);
    let Some(bound) = chain(&translator, comparison).filter(|_| before > 0 && has_number) else {
        return false;
    };
    let bound = Constraint::from(bound);
    if builder.table().constraints.contains(&bound) || !builder.add(bound.clone()) {
        return false;
    }
    if gaps(builder) == before {
        builder.remove(&bound);
        return false;
    }
    if sentence.source == Origin::Subtask {
        builder.doubt(format!("`{bound}` {SUBTASK_BOUND}"));
    }
    true
}

/// An order that the story states, and that the samples are too long to show by chance.
pub fn attach_orders(builder: &mut TableBuilder, sentence: &Sentence) {
    for comparison in comparisons(sentence).iter().filter(|it| is_order(it)) {
        let lists = subjects(builder, sentence, comparison);
        let is_open = |&list: &usize| {
            let own = builder.names(&[list]);
            let is_known =
                |it: &Constraint| matches!(it, Constraint::Property(it) if it.subjects == own);
            builder.variables[list].words.len() > 5
                && !builder.table().constraints.iter().any(is_known)
        };
        if lists.iter().any(is_open) {
            add_order(builder, sentence, comparison);
        }
    }
}

fn is_order(comparison: &Comparison) -> bool {
    comparison.operands.iter().any(|it| it.len() == 1 && it[0].kind == TokenKind::Dots)
}

fn add_chain(builder: &mut TableBuilder, sentence: &Sentence, comparison: &Comparison) -> bool {
    if is_order(comparison) {
        return add_order(builder, sentence, comparison);
    }
    // `1 <= u != v <= n` bounds both names.
    if let ([least, u, v, most], &[lower, Sign::Unequal, upper]) =
        (&comparison.operands[..], &comparison.signs[..])
    {
        let part =
            |operands, signs| Comparison { operands, signs, places: comparison.places.clone() };
        let bounds =
            part(vec![least.clone(), [&u[..], v].concat(), most.clone()], vec![lower, upper]);
        return add_whole(builder, sentence, &bounds)
            & add_whole(builder, sentence, &part(vec![u.clone(), v.clone()], vec![Sign::Unequal]));
    }
    if let Some(distinct) = distinct_in_grid(builder, sentence, comparison) {
        return builder.add(distinct);
    }
    if add_length(builder, sentence, comparison) || add_whole(builder, sentence, comparison) {
        return true;
    }
    // A sample may break one end of a chain, or one name may be unknown.
    let mut is_whole = true;
    for (at, &sign) in comparison.signs.iter().enumerate() {
        let (left, right) = (&comparison.operands[at], &comparison.operands[at + 1]);
        for (&a, &b) in
            left.iter().flat_map(|a| right.iter().map(move |b| (a, b))).take(MOST_CHOICES)
        {
            let pair = Comparison {
                operands: vec![vec![a], vec![b]],
                signs: vec![sign],
                places: comparison.places.clone(),
            };
            is_whole &= !is_about_indices(builder, sentence, &pair)
                && (add_whole(builder, sentence, &pair)
                    || add_off_diagonal(builder, sentence, &pair));
        }
    }
    is_whole
}

/// `a_{i,j} != a_{i,k}` is about each row, and `a_{i,j} != a_{k,l}` about the whole grid.
fn distinct_in_grid(
    builder: &TableBuilder,
    sentence: &Sentence,
    comparison: &Comparison,
) -> Option<Constraint> {
    let ([a, b], [left, right]) =
        (&subjects(builder, sentence, comparison)[..], &Vec::from_iter(all_names(comparison))[..])
    else {
        return None;
    };
    let is_any = |it: &Name| {
        it.subscripts.len() == 2 && it.subscripts.iter().all(|it| matches!(it, Formula::Name(_)))
    };
    let is_one_row = left.subscripts.first() == right.subscripts.first();
    let quality = if is_one_row { Quality::Distinct } else { Quality::DistinctOverall };
    (comparison.signs == [Sign::Unequal]
        && a == b
        && builder.variables[*a].depth == 2
        && is_any(left)
        && is_any(right))
    .then(|| quality.of(builder.names(&[*a])))
}

/// A bound on distances holds for `i != j` only, which the statement says in a remark.
fn add_off_diagonal(builder: &mut TableBuilder, sentence: &Sentence, pair: &Comparison) -> bool {
    let translator = Translator::new(builder, sentence);
    let is_grid =
        subjects(builder, sentence, pair).iter().any(|&it| builder.variables[it].depth == 2);
    let has_remark = comparisons(sentence).iter().any(|it| {
        matches!(it.signs[..], [Sign::Unequal] | [_, Sign::Less | Sign::Unequal, _])
            && is_about_indices(builder, sentence, it)
    });
    let test = Formula::name("i").compared(Sign::Unequal, Formula::name("j"));
    let bound = chain(&translator, pair).filter(|_| is_grid && has_remark);
    bound.is_some_and(|it| builder.add(test.implies(it.into())))
}

fn add_whole(builder: &mut TableBuilder, sentence: &Sentence, comparison: &Comparison) -> bool {
    let count = |name| names::variables(builder, sentence, &names::symbol(name)).len();
    let choices = all_names(comparison).map(count).max().unwrap_or(0).min(MOST_CHOICES);
    let mut is_whole = choices > 0 || all_names(comparison).any(|it| it.text.len() > 1);
    for choice in 0..choices.max(usize::from(is_whole)) {
        let mut translator = Translator { choice, ..translator(builder, sentence, comparison) };
        let mut readings = Vec::from_iter(chain(&translator, comparison));
        // A list of n-1 parents starts at vertex 2, whether the statement says so or not.
        translator.shift += 1;
        readings.extend(chain(&translator, comparison).filter(|it| !readings.contains(it)));
        if builder.prose.is_flat {
            readings.extend(readings.first().and_then(with_powers_of_two));
        }
        let subjects = subjects(builder, sentence, comparison);
        let added = readings
            .into_iter()
            .find(|it| builder.add(scoped(builder, sentence, it.clone().into(), &subjects)));
        if let Some(chain) =
            added.as_ref().filter(|it| builder.prose.is_flat && it.operands().any(has_square))
        {
            builder.doubt(format!("a copy loses exponents and fractions, so `{chain}` is a guess"));
        }
        is_whole &= added.is_some();
    }
    is_whole
}

/// The sum of a list is that of one test, unless the sentence says otherwise.
pub fn scoped(
    builder: &TableBuilder,
    sentence: &Sentence,
    bound: Constraint,
    terms: &[usize],
) -> Constraint {
    let has_sum = bound.formulas().iter().any(|it| matches!(it, Formula::Sum(_)));
    let is_list =
        terms.iter().any(|&it| builder.variables[it].depth > 0 && !builder.variables[it].is_size);
    let is_overall = sentence.has(OVER_ALL_TESTS);
    match is_list && !is_overall && has_sum {
        true => builder.per_record(bound),
        false => bound,
    }
}

/// `|s| = n` belongs in the layout.
fn add_length(builder: &mut TableBuilder, sentence: &Sentence, comparison: &Comparison) -> bool {
    let translator = translator(builder, sentence, comparison);
    let formula = |it: &&Token| translator.formula(it.formula.as_ref()?);
    let formulas: Option<Vec<_>> = comparison.operands.iter().flatten().map(formula).collect();
    let string = |formula: &Formula| match formula {
        Formula::Call(Function::Abs | Function::Len, inner) => match &inner[..] {
            [Formula::Name(name)] => {
                builder.select(|it| it.is_text() && it.name == name.text).pop()
            }
            _ => None,
        },
        _ => None,
    };
    let formulas = formulas.filter(|_| comparison.is_equation()).unwrap_or_default();
    let strings: Vec<_> = formulas.iter().filter_map(string).collect();
    let lengths: Vec<_> = formulas.iter().filter(|it| string(it).is_none()).collect();
    let [length] = lengths[..] else { return false };
    !strings.is_empty() && strings.iter().all(|&it| builder.set_length(it, length.clone()))
}

/// `0 = a_1 < a_2 < ... < a_n <= 10^9`.
fn add_order(builder: &mut TableBuilder, sentence: &Sentence, comparison: &Comparison) -> bool {
    let operands: Vec<_> = comparison.operands.iter().map(|it| it[0]).collect();
    let dots = operands.iter().position(|it| it.kind == TokenKind::Dots).unwrap_or(0);
    let Some(symbol) = operands[..dots].last().and_then(|it| it.subscripted()) else {
        return false;
    };
    let is_element = |it: &&Token| it.subscripted().is_some_and(|it| it.base == symbol.base);
    let (Some(first), Some(last)) =
        (operands.iter().position(is_element), operands.iter().rposition(is_element))
    else {
        return false;
    };
    let [list] = names::of_token(builder, sentence, operands[first])[..] else {
        return false;
    };
    // In `a_n < ... < a_1`, the list falls.
    let is_reversed = operands[last].subscripted().is_some_and(|it| it.subscript == "1");
    let sign = comparison.signs[dots - 1];
    let loose_sign = if sign.rises() { Sign::AtMost } else { Sign::AtLeast };
    let order = match if is_reversed { sign.mirrored() } else { sign } {
        Sign::Less => Quality::Increasing,
        Sign::AtMost => Quality::Sorted,
        Sign::Greater => Quality::Decreasing,
        Sign::AtLeast => Quality::NonIncreasing,
        _ => return false,
    };
    let translator = Translator::new(builder, sentence);
    let mut found = vec![order.of(builder.names(&[list]))];
    let element =
        Name { subscripts: vec![Formula::name("i")], ..Name::new(&builder.variables[list].name) };
    let mut bounds = Chain::of(Formula::Name(element));
    for (end, outer) in [(first, first.checked_sub(1)), (last, Some(last + 1))] {
        let Some(outer) = outer.filter(|&it| it < operands.len()) else {
            continue;
        };
        let (Some(element), Some(bound)) =
            (operand(&translator, operands[end]), operand(&translator, operands[outer]))
        else {
            return false;
        };
        let mut sign = comparison.signs[end.min(outer)];
        if sign == Sign::Equal {
            found.push(element.compared(sign, bound.clone()));
            sign = loose_sign;
        }
        bounds = match outer < end {
            true => Chain { first: vec![bound], links: vec![(sign, bounds.first)] },
            false => bounds.then(sign, bound),
        };
    }
    found.splice(0..0, (!bounds.links.is_empty()).then(|| bounds.into()));
    if let (Some(operands @ [_, _, ..]), Some(signs)) =
        (comparison.operands.get(last + 1..), comparison.signs.get(last + 1..))
    {
        let tail = Comparison { operands: operands.into(), signs: signs.into(), places: 0..0 };
        found.extend(chain(&translator, &tail).map(Constraint::from));
    }
    builder.add_each(&found) == found.len()
}

fn add_options(builder: &mut TableBuilder, sentence: &Sentence, options: &[Comparison]) -> bool {
    let is_pairwise = |it: &Comparison| {
        it.signs == [Sign::Unequal] && translator(builder, sentence, it).is_relative
    };
    if options.iter().all(is_pairwise) {
        let lists: Vec<_> =
            options.iter().filter_map(|it| subjects(builder, sentence, it).pop()).collect();
        return !lists.is_empty() && builder.add(Quality::DistinctTuples.of(builder.names(&lists)));
    }
    let option = |it| chain(&translator(builder, sentence, it), it).map(Constraint::from);
    match Option::<Vec<_>>::from_iter(options.iter().map(option)) {
        Some(mut only) if only.len() == 1 => builder.add(only.remove(0)),
        all => all.is_some_and(|all| builder.add(Constraint::Any(all))),
    }
}

/// `(x_i, y_i) != (x_j, y_j)` and `(a, b) != (0, 0)`.
fn attach_tuples(builder: &mut TableBuilder, sentence: &Sentence) {
    let tokens = &sentence.tokens;
    let tuple = |open: usize| {
        let end = sentence.after_brackets(open);
        let members =
            tokens.get(open + 1..end - 1)?.iter().filter(|it| it.kind != TokenKind::Comma);
        Some((members.collect::<Vec<_>>(), end))
            .filter(|it| it.0.iter().all(|it| it.kind == TokenKind::Math))
    };
    for open in (0..tokens.len()).filter(|&it| tokens[it].is("(")) {
        let Some((left, sign)) = tuple(open) else {
            continue;
        };
        if !sentence.is(sign, "!=") || !sentence.is(sign + 1, "(") {
            continue;
        }
        let Some((right, end)) = tuple(sign + 1) else {
            continue;
        };
        let pair = |(a, b)| Comparison {
            operands: vec![vec![a], vec![b]],
            signs: vec![Sign::Unequal],
            places: open..end,
        };
        let options: Vec<_> = left.into_iter().zip(right).map(pair).collect();
        let is_idle = options.iter().all(|it| subjects(builder, sentence, it).is_empty());
        // The rule for graphs reads `(u_i, v_i) != (v_j, u_j)`.
        let is_swapped = unordered_pairs(sentence).is_some_and(|it| it.start == open);
        if is_idle || !is_swapped && add_options(builder, sentence, &options) {
            builder.cover(sentence, open..end);
        }
    }
}
