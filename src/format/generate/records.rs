//! Adds drawn records to an input until it has the size that is wanted.

use super::draw::{Draw, Goal, Shortage};
use super::overrides::Overrides;
use super::recipe::Spread;
use crate::format::model::{Composer, Interval, Model, Reach, Scale, State, SumId, WalkError};

/// How often a record is begun before it is given up.
const ATTEMPTS: usize = 48;
/// A record that cannot reach its bounds anyway is cut to this many values, which is quick to run.
const CUT_RECORD: usize = 5_000_000;

/// What an input is to hold.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub scale: Scale,
    /// The records that the sums must leave room for.
    pub least_records: usize,
    /// No record is added after so many values.
    pub enough_values: usize,
    /// The most values in one record, and in all.
    pub longest_record: usize,
    pub most_values: usize,
}

/// Adds records until the budget is met or no more fit. Says whether its limits on the number of
/// values kept the input smaller than its scale.
pub fn add_records(
    composer: &mut Composer,
    mut draw: Draw,
    budget: Budget,
    goal: impl Fn(usize) -> Goal,
) -> Result<bool, WalkError> {
    let model = composer.state.model;
    let least = model.record_range().lo.min(budget.most_values as i128) as usize;
    let most = record_count_near(&composer.state, budget.scale.records);
    let planned = budget.least_records.min(most).min(room_for_records(model)).max(least);
    draw.scale = budget.scale;
    let (mut stop, mut is_capped) = (WalkError::Source, false);
    while composer.records < most && !is_used_up(&composer.state) {
        let may_end = || {
            composer.records >= planned
                && record_count_near(&composer.state, composer.records) == composer.records
        };
        if composer.values >= budget.enough_values && may_end() {
            is_capped = true;
            break;
        }
        (draw.goal, draw.records) = (goal(composer.records), composer.records);
        draw.share.records_to_come = planned.saturating_sub(composer.records + 1);
        draw.share.is_even = match draw.goal {
            Goal::Sized(recipe, _) => recipe.spread != Spread::FirstTakesAll,
            _ => draw.rng.bool(),
        };
        let allowance =
            budget.most_values.saturating_sub(composer.values) / (draw.share.records_to_come + 1);
        let outcome =
            add_record(composer, &mut draw, allowance.min(budget.longest_record), &mut is_capped);
        if (draw.should_stop)() {
            return Err(WalkError::Source);
        } else if let Err(cause) = outcome {
            stop = cause;
            break;
        }
    }
    if composer.is_complete() { Ok(is_capped) } else { Err(stop) }
}

/// Draws one record, with shorter lengths after each attempt that comes out too long.
fn add_record(
    composer: &mut Composer,
    draw: &mut Draw,
    mut allowance: usize,
    is_capped: &mut bool,
) -> Result<(), WalkError> {
    /// After so many broken rules the lengths fall, and after twice as many any record will do.
    const FULL_SIZE_ATTEMPTS: usize = 8;
    let (scale, goal) = (draw.scale, draw.goal);
    let mut outcome = Err(WalkError::Source);
    // Failed attempts at a long record share a few times its allowance.
    let (mut effort, most_effort, mut broken) = (0, 3 * allowance.max(CUT_RECORD), 0);
    for _ in 0..ATTEMPTS {
        draw.start_record(allowance, broken);
        outcome = composer.add(draw, &mut ());
        effort += allowance - draw.allowance;
        if outcome.is_ok() || effort > most_effort || draw.shortage == Some(Shortage::Interrupted) {
            break;
        }
        let is_sized = matches!(draw.goal, Goal::Sized(..));
        if draw.shortage == Some(Shortage::Allowance) {
            *is_capped = true;
            if !composer.is_spilling() {
                allowance = allowance.min(CUT_RECORD);
            }
        }
        broken += usize::from(draw.shortage.is_none());
        if draw.shortage.is_some() || is_sized && broken > FULL_SIZE_ATTEMPTS {
            let longest = draw.longest.min(draw.scale.length).min(2 * allowance as u64);
            draw.scale.length =
                (longest as f64 * if draw.shortage.is_some() { 0.7 } else { 0.4 }) as u64;
        }
        if broken > if is_sized { 3 * FULL_SIZE_ATTEMPTS } else { 2 } {
            draw.goal = Goal::Random;
        }
        if broken > 2 {
            draw.share.is_even = broken % 2 == 1;
            // The overrides may be what breaks a rule.
            draw.overrides = Overrides::NONE;
        }
    }
    (draw.scale, draw.goal) = (scale, goal);
    outcome
}

/// The allowed number of records that is nearest to `target`.
fn record_count_near(state: &State, target: usize) -> usize {
    let (range, target) = (state.model.record_range(), target as i128);
    let count = state.model.counter.and_then(|counter| state.fit(counter, range, target));
    usize::try_from(count.unwrap_or(range.nearest(target))).unwrap_or(usize::MAX)
}

/// For each sum over the file that every record adds to: its slot, its bound, and the least term.
#[inline]
fn growing_sums(model: &Model) -> impl Iterator<Item = (SumId, i128, i128)> {
    let sums = model.sums.iter().filter(|sum| sum.reach == Reach::File && sum.term_range.lo > 0);
    sums.filter_map(|sum| {
        Some((sum.slot, model.range_of(sum.most.as_ref()?).hi, sum.term_range.lo))
    })
}

/// How many of the smallest records the sums allow.
fn room_for_records(model: &Model) -> usize {
    let room = growing_sums(model).map(|(_, most, least)| most / least);
    room.fold(usize::MAX as i128, i128::min).max(1) as usize
}

#[inline]
fn is_used_up(state: &State) -> bool {
    let is_full = |(slot, most, least): (SumId, i128, i128)| {
        state.frame.totals[slot] > 0 && state.frame.totals[slot].saturating_add(least) > most
    };
    growing_sums(state.model).any(is_full)
}

/// Whether a counter or a sum limits the number of records in a file.
pub fn bounds_records(model: &Model) -> bool {
    model.record_range().hi < Interval::ANY.hi || growing_sums(model).next().is_some()
}
