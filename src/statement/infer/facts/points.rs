//! Attaches the promise that a few points differ, where each coordinate has a name of its own.

use super::builder::TableBuilder;
use super::properties::attach_each;
use crate::format::syntax::{Constraint, Sign};
use crate::statement::infer::text::Sentence;
use crate::statement::lexicon::qualities::{DISTINCT, PLACES};

/// Each two points cost a constraint.
const MOST_POINTS: usize = 4;

pub fn attach(builder: &mut TableBuilder, sentence: &Sentence) {
    // A sentence that names points may mean only some of them, or one that is not in the input.
    if !sentence.has(PLACES) || sentence.tokens.iter().any(|it| it.symbol.is_some()) {
        return;
    }
    let denied = sentence.has("no|not|don't").then_some("coincide");
    for phrases in [DISTINCT].into_iter().chain(denied) {
        attach_each(builder, sentence, phrases, &|builder, _| {
            let all = differences(builder);
            !all.is_empty() && builder.add_each(&all) == all.len()
        });
    }
}

/// `x1 != x2 or y1 != y2` for each two points, if the input has no list that could be meant.
fn differences(builder: &TableBuilder) -> Vec<Constraint> {
    let is_point = |pair: &[usize]| {
        let [x, y] = [pair[0], pair[1]].map(|it| builder.variables[it].name.to_lowercase());
        x.contains('x') && x.replace('x', "y") == y
    };
    let numbers = builder.select(|it| !it.is_text());
    let points = Vec::from_iter(numbers.windows(2).filter(|it| is_point(it)));
    let has_half = builder.select(|it| it.name.contains(['x', 'X'])).len() > points.len();
    if has_half || points.len() > MOST_POINTS || builder.variables.iter().any(|it| it.depth > 0) {
        return Vec::new();
    }
    let differ = |a: &[usize], b: &[usize]| {
        let axes = builder.names(a).into_iter().zip(builder.names(b));
        Constraint::Any(axes.map(|(a, b)| a.compared(Sign::Unequal, b)).collect())
    };
    let pairs = (0..points.len()).flat_map(|later| (0..later).map(move |it| (it, later)));
    pairs.map(|(a, b)| differ(points[a], points[b])).collect()
}
