//! Finds the lines that are a graph's edges, and what the statement promises of the graph.

use std::ops::Range;

use super::builder::{End, TableBuilder};
use super::lines::named;
use super::variables::ValueType;
use crate::format::doubt::{GUESSED_FROM, GUESSED_GRAPH};
use crate::format::syntax::{First, Formula, GraphTraits, Operator, Quality, Sign};
use crate::statement::infer::formulas::plus;
use crate::statement::infer::layout::{Shape, Times};
use crate::statement::infer::text::{Origin, Sentence, Token};
use crate::statement::lexicon::bounds::{CONDITIONS, NUMBERED};
use crate::statement::lexicon::graphs::{
    ACYCLIC, ANY_PAIR, CONNECTED, DIRECTED, FORESTS, GRAPHS, JOINED, JOURNEYS, LINKS, NEGATIONS,
    NO_LOOPS, NO_REPEATS, PARENTS, PERMISSIONS, REACHABLE, SIMPLE, TREES, UNDIRECTED, UNORDERED,
};
use crate::statement::lexicon::promises::{GIVEN, PROMISES};
use crate::statement::lexicon::qualities::DISTINCT;

pub fn attach(builder: &mut TableBuilder) {
    let prose = builder.prose;
    let says = |phrases| prose.sentences.iter().any(|it| it.has(phrases));
    let has_pairs = (prose.binding())
        .any(|it| unordered_pairs(it).is_some() || it.has("each pair") && it.has(NO_REPEATS));
    let is_graph = says(GRAPHS) || says(UNORDERED) || says(ACYCLIC) || has_pairs;
    let mut is_first = true;
    for (number, row) in builder.layout.rows.iter().enumerate() {
        let ends = builder
            .select(|it| it.row == number && it.kind == ValueType::Integer && !it.is_optional);
        let is_ends = |pair: &[usize]| {
            let [u, v] = [pair[0], pair[1]].map(|it| &builder.variables[it]);
            let most = |name: &str| builder.bound(name, End::Most);
            u.depth == v.depth
                && most(&u.name).is_some() >= most(&v.name).is_some()
                && most(&u.name).zip(most(&v.name)).is_none_or(|(a, b)| a.abs_diff(b) <= 1)
        };
        let is_edge = ends.len() > 1 && is_ends(&ends);
        let first = row.cells().next().map(|it| (&it.shape, it.fields.len()));
        let count = match (&row.times, first) {
            (Times::Count(count), Some((Shape::One, _))) => count,
            (Times::Once, Some((Shape::List(Some(count)), 1 | 2))) => count,
            _ => continue,
        };
        let count = named(count, &builder.variables);
        match ends[..] {
            [u, v, ..] if is_edge && add_tree(builder, [u, v], &count) => is_first = false,
            [parent] | [parent, _]
                if (says(TREES) || says(PARENTS)) && add_parents(builder, parent, &count) => {}
            [u, v, ..] if is_edge && is_graph && is_first => is_first = !add_graph(builder, [u, v]),
            _ => {}
        }
    }
}

/// `{u_i, v_i} != {u_j, v_j}` or `(u_i, v_i) != (v_j, u_j)`: no edge is repeated, either way round.
pub fn unordered_pairs(sentence: &Sentence) -> Option<Range<usize>> {
    let base = |token: &Token| Some(token.subscripted()?.base.clone());
    let start = sentence.tokens.windows(11).position(|it| {
        let is_swapped =
            base(&it[1]).is_some() && base(&it[1]) == base(&it[9]) && base(&it[1]) != base(&it[3]);
        it[5].is("!=")
            && (it[0].is("{") && it[6].is("{") || it[0].is("(") && it[6].is("(") && is_swapped)
    })?;
    Some(start..start + 11)
}

fn first_vertex(builder: &TableBuilder, ends: &[usize]) -> First {
    let starts_at_zero = |&it: &usize| {
        let variable = &builder.variables[it];
        builder.bound(&variable.name, End::Least) == Some(0)
            || variable.integers().any(|it| it == 0)
    };
    if ends.iter().any(starts_at_zero) { First::Zero } else { First::One }
}

/// Marks the words about trees, and says whether there are any.
fn cover_tree(builder: &mut TableBuilder) -> bool {
    let mut is_stated = false;
    for sentence in &builder.prose.sentences {
        for phrases in [TREES, CONNECTED, JOINED, REACHABLE, NO_LOOPS, NO_REPEATS, ACYCLIC] {
            is_stated |= sentence.has(phrases);
            builder.cover_all(sentence, phrases);
        }
        builder.cover_all(sentence, "valid tree|exactly one path|exactly one simple path");
    }
    is_stated
}

/// `n-1` pairs that form a tree in every sample are meant to.
fn add_tree(builder: &mut TableBuilder, ends: [usize; 2], count: &Formula) -> bool {
    let is_tree = matches!(
        plus(count.clone(), 1),
        Formula::Name(_) | Formula::Binary(Operator::Mul | Operator::Pow, ..)
    ) && builder
        .add(Quality::Tree(first_vertex(builder, &ends)).of(builder.names(&ends)));
    if is_tree && !cover_tree(builder) {
        let [u, v] = ends.map(|it| builder.variables[it].formula());
        builder.doubt(format!("that `{u} {v}` form a tree {GUESSED_FROM} the example inputs"));
    }
    is_tree
}

fn add_parents(builder: &mut TableBuilder, parent: usize, count: &Formula) -> bool {
    if !matches!(plus(count.clone(), 1), Formula::Name(_)) {
        return false;
    }
    let name = builder.variables[parent].name.clone();
    let limits = builder.limits(&name, End::Most);
    let is_ordered = limits.iter().any(|it| it.0.names().iter().any(|it| it.text == "i"));
    let is_stated = builder.prose.binding().any(|it| it.has(PARENTS));
    let parents = Quality::Parents(first_vertex(builder, &[parent])).of(builder.names(&[parent]));
    let is_tree = is_ordered || is_stated && builder.add(parents);
    is_tree && cover_tree(builder)
}

fn add_graph(builder: &mut TableBuilder, ends: [usize; 2]) -> bool {
    let first = first_vertex(builder, &ends);
    let Some(vertices) = vertex_count(builder, ends, first) else {
        return false;
    };
    let prose = builder.prose;
    let stating = |phrases: &str, is_meant: &dyn Fn(&Sentence) -> bool| -> Vec<&Sentence> {
        let all = prose.sentences.iter().filter(|it| it.source != Origin::Subtask);
        let allows = |sentence: &Sentence| {
            sentence.find_all(PERMISSIONS).iter().any(|it| !sentence.is(it.end, "reached"))
        };
        all.filter(|it| it.has(phrases) && !allows(it) && is_meant(it)).collect()
    };
    let is_promise = |it: &Sentence| it.is_binding() || it.has(PROMISES) || it.has(GIVEN);
    let is_denied = |it: &Sentence| it.has(NEGATIONS) && (it.has(GRAPHS) || it.has("pair|pairs"));
    let simple = stating(SIMPLE, &is_promise);
    let no_loops = stating(NO_LOOPS, &is_denied);
    let mut no_repeats = stating(NO_REPEATS, &|it| {
        is_denied(it)
            && (is_promise(it) || it.has(ANY_PAIR) && it.has(LINKS) && !it.has(CONDITIONS))
    });
    let swapped = Vec::from_iter(prose.binding().filter_map(|it| Some((it, unordered_pairs(it)?))));
    let unordered = stating(UNORDERED, &|it| it.has(DISTINCT) && is_promise(it));
    no_repeats.extend(&unordered);
    let mut connected = stating(CONNECTED, &|it| is_promise(it) && !it.has(JOINED));
    let is_fact = |it: &Sentence| {
        it.has_within(0..1, "there is|it is possible|you can") && !it.has("if|no|not")
    };
    connected.extend(stating(REACHABLE, &|it| it.has(JOURNEYS) && (is_promise(it) || is_fact(it))));
    let acyclic = stating(ACYCLIC, &|it| {
        is_promise(it) || it.has("no directed cycles") && !it.has(CONDITIONS)
    });
    // The graph that a statement names first is the one in the input.
    let first_said =
        |phrases| stating(phrases, &|_| true).first().map_or(usize::MAX, |it| it.number);
    let is_directed =
        first_said(DIRECTED) < usize::MAX && first_said(DIRECTED) <= first_said(UNDIRECTED);

    let [u, v] = ends.map(|it| builder.variables[it].formula());
    let forest = stating(FORESTS, &|it| it.is_binding());
    if !forest.is_empty()
        && builder.add(Quality::Forest(vertices.clone(), first).of(builder.names(&ends)))
    {
        forest.iter().for_each(|it| builder.cover_all(it, FORESTS));
        return true;
    }
    let traits = GraphTraits {
        is_simple: !simple.is_empty() || !no_repeats.is_empty() || !swapped.is_empty(),
        is_connected: !connected.is_empty(),
        is_directed,
        is_acyclic: is_directed && !acyclic.is_empty(),
    };
    let is_bounded = !ends.iter().any(|&it| builder.lacks(it, End::Most));
    let is_plain = traits == GraphTraits { is_directed, ..GraphTraits::default() };
    let mut covered = Vec::new();
    if !(is_plain && is_bounded)
        && builder.add(Quality::Graph(traits, vertices, first).of(builder.names(&ends)))
    {
        covered.extend([(&simple, SIMPLE), (&no_repeats, NO_REPEATS), (&acyclic, ACYCLIC)]);
        covered.extend([(&unordered, DISTINCT), (&no_repeats, JOINED), (&no_repeats, ANY_PAIR)]);
        swapped.into_iter().for_each(|(sentence, places)| builder.cover(sentence, places));
        // In a directed graph, "connected" ignores the direction.
        covered.extend(
            [(&connected, CONNECTED), (&connected, REACHABLE)].into_iter().filter(|_| !is_directed),
        );
        // Many pairs within the range of one number are no chance.
        let is_shown = builder.variables[ends[0]].words.len() > 3;
        if !is_bounded && !is_shown && !prose.sentences.iter().any(|it| it.has(NUMBERED)) {
            builder.doubt(format!("that `{u}` and `{v}` {GUESSED_GRAPH}"));
        }
    }
    // A sample with a loop shows that only the repeated arcs are ruled out.
    if covered.is_empty()
        && !no_repeats.is_empty()
        && is_directed
        && builder.add(Quality::DistinctTuples.of(builder.names(&ends)))
    {
        no_repeats.iter().for_each(|it| builder.cover_all(it, NO_REPEATS));
    }
    if traits.is_simple && !covered.is_empty()
        || !no_loops.is_empty() && builder.add(u.compared(Sign::Unequal, v))
    {
        covered.push((&no_loops, NO_LOOPS));
    }
    for (sentences, phrases) in covered {
        for sentence in sentences {
            builder.cover_all(sentence, phrases);
        }
    }
    true
}

/// The name that bounds both ends, or else the first number of a record.
fn vertex_count(builder: &TableBuilder, ends: [usize; 2], first: First) -> Option<Formula> {
    let scalars = builder.select(|it| it.is_scalar());
    let scalars = &scalars[usize::from(builder.layout.has_counter()).min(scalars.len())..];
    let name = |it: usize| builder.variables[it].name.as_str();
    if ends.iter().all(|&it| builder.lacks(it, End::Most)) {
        return Some(Formula::name(name(*scalars.first()?)));
    }
    let limits: Vec<_> = ends.iter().flat_map(|&it| builder.limits(name(it), End::Most)).collect();
    let is_limit = |scalar: &Formula| {
        limits.iter().any(|&(limit, _)| {
            limit == scalar || first == First::Zero && plus(limit.clone(), 1) == *scalar
        })
    };
    builder.names(scalars).into_iter().find(is_limit)
}
