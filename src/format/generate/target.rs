//! Picks a random target value, before the rules are checked.

use super::draw::{Draw, Goal, MOST_FAILED_ROWS, Shortage};
use super::pattern::{Pattern, any_magnitude, edge_case, in_proportion, uniform};
use super::plan::is_planned;
use super::recipe::{Balance, InputSize, Recipe, Spans};
use crate::format::model::{
    ChoiceId, Interval, LoopId, Model, Operand, Role, Share, State, StringKind, Unwritten, Var,
    VarId, VarKind, WalkResult,
};

fn length_target(draw: &mut Draw, var: VarId, mut window: Interval, state: &State) -> i128 {
    let is_first = std::mem::take(&mut draw.is_first_length);
    let Goal::Sized(recipe, size) = draw.goal else {
        let is_greatest = draw.rng.u8(..4) == 0;
        return if is_greatest { window.hi } else { uniform(&mut draw.rng, window) };
    };
    if let InputSize::Exactly(size) = size {
        window.hi = window.nearest(size.into());
    }
    let is_rival = |(id, it): (VarId, &Var)| id > var && it.derived.role == Role::Length;
    if let Some(pattern) = draw.overrides.pattern_of(var).filter(|_| draw.retried.is_none()) {
        return pattern.draw(&mut draw.rng, window);
    }
    let spec = &state.model.vars[var];
    // Under `x <= 10^1000`, only one number has the greatest length, so a list has few of them.
    let is_shorter = matches!(spec.kind, VarKind::Length(Unwritten::Letters(StringKind::Digits)))
        && match spec.parent {
            Some(_) => *draw.patterns[var] != Pattern::Highest && draw.rng.u8(..10) > 0,
            None => !draw.recipe.is_at_top,
        };
    match recipe.balance {
        _ if draw.retried.is_some() => uniform(&mut draw.rng, window),
        _ if is_shorter => window.nearest(window.hi - 1),
        // A rule such as an even length may be what failed.
        Balance::FirstTakesAll => window.nearest(window.hi - (draw.attempt / 2) as i128),
        _ if !is_first || !state.model.record_vars().any(is_rival) => window.hi,
        Balance::Square => window.nearest(window.hi.max(0).isqrt()),
        Balance::FirstTakesLeast => window.lo,
        Balance::Random => any_magnitude(&mut draw.rng, window),
    }
}

fn single_target(draw: &mut Draw, var: VarId, window: Interval, model: &Model) -> i128 {
    if let Some(pattern) = draw.overrides.pattern_of(var) {
        return pattern.draw(&mut draw.rng, window);
    }
    let has_lengths = || model.record_vars().any(|(_, it)| it.derived.role == Role::Length);
    match (draw.goal, draw.latest.filter(|&latest| window.contains(latest))) {
        (Goal::Sized(_, InputSize::Exactly(size)), _) if !has_lengths() && draw.attempt < 3 => {
            i128::from(size).saturating_mul(model.vars[var].kind.unit())
        }
        (Goal::Sized(..), _) if draw.recipe.is_at_top => window.hi,
        (Goal::Sized(..), _) if draw.rng.bool() => Pattern::Extremes.draw(&mut draw.rng, window),
        // The bound itself is a round number, and so often an easy one.
        (Goal::Sized(..), _) => window.hi - draw.rng.i128(0..=(window.hi - window.lo) / 100),
        (Goal::Tiny, _) => uniform(&mut draw.rng, window),
        (_, Some(latest)) if draw.rng.u8(..6) == 0 => latest + [0, 0, 1, -1][draw.rng.usize(..4)],
        (_, Some(latest)) if draw.rng.u8(..10) == 0 => {
            window.nearest(in_proportion(&mut draw.rng, latest))
        }
        _ if matches!(draw.patterns[var], Pattern::Negative) => {
            Pattern::Negative.draw(&mut draw.rng, window)
        }
        _ => edge_case(&mut draw.rng, window),
    }
}

/// The tag of an alternative of the choice `id`, whose selector is `var`.
#[inline(always)]
pub fn arm_target(draw: &mut Draw, var: VarId, id: ChoiceId, state: &State) -> i128 {
    let (arms, run) = (&state.model.choices[id].arms, state.run_of(var).unwrap_or_default());
    let mix = if draw.retried.is_some() { Recipe::RANDOM.mix } else { draw.recipe.mix };
    arms[mix.arm(&mut draw.rng, (run.row, run.count), arms.len())].tag
}

/// The element's place in its plan, which is drawn now if it has not been.
#[inline(always)]
pub fn place_in_plan(draw: &mut Draw, var: VarId, id: LoopId, state: &State) -> usize {
    let (mut place, mut count) = (state.runs[id].row, state.runs[id].count);
    if let Some(outer) = draw.plans[var].within.map(|it| state.runs[it]) {
        (place, count) =
            (outer.row * count + place, outer.count.saturating_mul(count).min(draw.allowance + 1));
    }
    if !std::mem::replace(&mut draw.plans[var].is_drawn, true) {
        draw_plan(draw, var, count, state);
    }
    place
}

fn draw_plan(draw: &mut Draw, var: VarId, count: usize, state: &State) {
    let prefers_trees = matches!(draw.goal, Goal::Sized(..)) || draw.rng.u8(..4) > 0;
    let (pattern, overrides) = (current_pattern(draw, var, state), draw.overrides);
    if overrides.is_empty() && !is_planned(&state.model.vars[var], pattern) {
        draw.plans[var].values.truncate(0);
        draw.plans[var].is_joint = false;
        return;
    }
    let mut planner = draw.planner(state);
    (draw.plans[var].values, draw.plans[var].is_joint) =
        match overrides.column(&mut planner, var, count) {
            Some(given) => (given, true),
            None => (planner.list(var, pattern, count, prefers_trees), false),
        };
}

/// The pattern of `var`, or a more varied one where rows fail or strings must differ.
#[inline]
pub fn current_pattern(draw: &Draw, var: VarId, state: &State) -> &'static Pattern {
    let spec = &state.model.vars[var];
    let must_vary = spec.derived.keeps_text && !spec.rules.distincts.is_empty();
    match draw.retried {
        _ if must_vary => &Pattern::Uniform,
        Some(_) if draw.failed_rows % 2 == 1 => &Pattern::EdgeCases,
        None if draw.failed_rows <= MOST_FAILED_ROWS => draw.patterns[var],
        _ => &Pattern::Uniform,
    }
}

fn element_target(
    draw: &mut Draw,
    var: VarId,
    id: LoopId,
    range: Interval,
    window: Interval,
    state: &State,
) -> i128 {
    let (spec, run) = (&state.model.vars[var], state.runs[id]);
    if let Some(place) = draw.text.as_ref().and_then(|it| spec.place_of(*it.get(run.row)?)) {
        return place.into();
    }
    let place = place_in_plan(draw, var, id, state);
    let is_bound = spec.hints.is_distinct
        || spec.rules.order.is_some()
        || spec.rules.text_order.is_some()
        || draw.plans[var].is_joint;
    let is_free = !is_bound && draw.retried.is_none() && draw.failed_rows <= MOST_FAILED_ROWS;
    // Strings that must differ may need more letters, and a failed row gets them.
    if let (Goal::Tiny, VarKind::Letter(alphabet), true) = (draw.goal, &spec.kind, is_free) {
        return (draw.rng.usize(draw.few_letters.clone()) % alphabet.len()) as i128;
    }
    if spec.hints.trend != 0
        && !is_bound
        && (run.count > 8 || *draw.patterns[var] != Pattern::Uniform)
    {
        // Each row takes only its share of the way, or the first few would use it up.
        let step = (range.hi - range.lo) / (2 * (run.count - run.row) as i128);
        let near = match spec.hints.trend {
            1 => Interval::new(range.lo, range.lo + step),
            _ => Interval::new(range.hi - step, range.hi),
        };
        return uniform(&mut draw.rng, draw.scale.window(state.model, var, near));
    }
    if let Some((other, side)) = spec.hints.partner.filter(|_| is_free) {
        let sign = if side == Operand::Left { -1 } else { 1 };
        match draw.recipe.spans {
            Spans::Whole => {
                return if side == Operand::Left { window.lo } else { window.hi };
            }
            Spans::Points if other < var => return state.frame.values[other],
            Spans::Short if other < var => {
                return state.frame.values[other] + sign * draw.rng.i128(0..4);
            }
            _ => {}
        }
    }
    match (draw.plans[var].values.get(place), current_pattern(draw, var, state), draw.latest) {
        (Some(planned), ..) if is_free || is_bound => planned,
        (_, Pattern::EdgeCases, Some(latest)) if draw.rng.u8(..6) == 0 => window.nearest(latest),
        (_, pattern, _) => pattern.draw(&mut draw.rng, window),
    }
}

/// Picks a whole text for the string of the letter `var`, where single letters would seldom do.
pub fn choose_text(draw: &mut Draw, var: VarId, lengths: Interval, state: &State) -> WalkResult {
    let (model, spec) = (state.model, &state.model.vars[var]);
    if let Some(run) =
        model.list_of(var).filter(|_| spec.rules.text_order.is_some()).map(|it| state.runs[it])
    {
        if draw.plans[var].texts.is_empty() {
            if lengths.hi.saturating_mul(run.count as i128) > 2 * draw.allowance as i128 {
                return draw.give_up(Shortage::Allowance);
            }
            let Some(texts) = draw.planner(state).sorted_texts(var, run.count, lengths) else {
                return draw.give_up(Shortage::Room);
            };
            draw.plans[var].texts = texts;
        }
        draw.text = draw.plans[var].texts.get(run.row).cloned();
    } else if spec.derived.keeps_text
        && spec.rules.distincts.is_empty()
        && draw.overrides.pattern_of(var).is_none()
        && draw.rng.u8(..3) == 0
    {
        // Strings that are compared should sometimes be equal.
        let earlier: Vec<_> = state.frame.texts[..var].iter().filter(|it| !it.is_empty()).collect();
        draw.text = draw.rng.choice(earlier).cloned();
    }
    Ok(())
}

/// The length of the text that is picked for a compared string, if `var` is its length.
fn text_length(draw: &mut Draw, var: VarId, state: &State) -> WalkResult<Option<i128>> {
    let is_compared = |&letter: &VarId| state.model.vars[letter].derived.keeps_text;
    let Some(letter) = state.model.letters_of(var).filter(is_compared) else { return Ok(None) };
    let is_longest = matches!(draw.goal, Goal::Sized(_, InputSize::Largest));
    let shared = state.allowed_range(var, Share { is_even: true, ..draw.share });
    let lengths = draw.window(var, shared, state);
    let least = if is_longest { lengths.hi } else { lengths.lo.min(lengths.hi) };
    choose_text(draw, letter, Interval::new(least.max(1), lengths.hi.max(1)), state)?;
    Ok(draw.text.as_ref().map(|text| text.len() as i128))
}

/// A target in `range`.
pub fn pick_target(
    draw: &mut Draw,
    var: VarId,
    range: Interval,
    window: Interval,
    state: &State,
) -> WalkResult<i128> {
    let spec = &state.model.vars[var];
    let mut given = text_length(draw, var, state)?;
    if let (None, Goal::Swept(sweep, step), None) = (given, draw.goal, draw.retried) {
        given = sweep.value(step, var, range, draw.scale, state);
    }
    let target = range.nearest(match (given, &spec.kind, spec.parent) {
        (Some(given), ..) => given,
        (_, &VarKind::Selector(id), _) => arm_target(draw, var, id, state),
        _ if spec.derived.role == Role::Length && spec.rules.order.is_none() => {
            length_target(draw, var, window, state)
        }
        (_, VarKind::Word(_), None) => uniform(&mut draw.rng, window),
        (_, _, Some(id)) => element_target(draw, var, id, range, window, state),
        (_, _, None) => single_target(draw, var, window, state.model),
    });
    Ok(match (&spec.rules.members, &spec.kind) {
        // The nearest member would favour those beside wide gaps.
        (Some((choices, _)), _)
            if spec.rules.order.is_none() && choices.binary_search(&target).is_err() =>
        {
            range.nearest(choices[draw.rng.usize(..choices.len())])
        }
        // Whole numbers and tenths are edge cases of their own.
        (None, &VarKind::Real { decimals, .. })
            if draw.goal == Goal::Random
                && spec.rules.structures.is_empty()
                && draw.rng.u8(..4) == 0 =>
        {
            range.nearest(target - target % 10i128.pow(draw.rng.u32(..=decimals)))
        }
        _ => target,
    })
}
