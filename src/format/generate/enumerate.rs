//! Lists every small record, the smallest first.

use std::collections::HashSet;

use crate::format::model::{
    Composer, Interval, LoopId, Model, Scale, Share, Source, State, VarId, VarKind, WalkError,
    WalkResult,
};

/// Bounds the work on formats whose records are long or hard to complete.
pub const MOST_STEPS: usize = 60_000;

#[derive(Debug, Default)]
pub struct Enumeration {
    /// Each record's values, with the reach at which it first appears.
    pub records: Vec<(Vec<i128>, u64)>,
    /// The format has no other record.
    pub is_complete: bool,
}

impl Enumeration {
    /// Goes through all records within a reach, then through those that a wider reach adds.
    /// No wider reach is begun once there are `enough` records.
    pub fn of(model: &Model, enough: usize, most_records: usize, most_steps: usize) -> Self {
        let mut all = Self::default();
        let mut seen = HashSet::new();
        let mut odometer = Odometer { most_steps, ..Odometer::default() };
        loop {
            odometer.is_cut = false;
            let level = all.records.len();
            let has_room = loop {
                odometer.values.clear();
                let mut composer = Composer::new(model);
                // The only record of an input must meet the rules for the whole file too.
                if composer.add(&mut odometer, &mut ()).is_ok()
                    && (model.record_range().hi > 1 || composer.is_complete())
                    && seen.insert(odometer.values.clone())
                {
                    all.records.push((odometer.values.clone(), odometer.reach));
                }
                let has_room = all.records.len() < most_records && odometer.steps < most_steps;
                if !has_room || !odometer.turn() {
                    break has_room;
                }
            };
            let size = |values: &[i128]| {
                values.iter().fold(0u128, |sum, it| sum.saturating_add(it.unsigned_abs()))
            };
            all.records[level..].sort_by_key(|(values, _)| (values.len(), size(values)));
            all.is_complete = has_room && !odometer.is_cut;
            if !has_room || all.is_complete || all.records.len() >= enough {
                return all;
            }
            odometer.reach = odometer.reach.saturating_add(1 + odometer.reach / 4 * 2);
        }
    }
}

/// Counts through the choices of a record, the last one fastest.
#[derive(Default)]
struct Odometer {
    reach: u64,
    /// For each value, which option it takes and how many it has.
    wheels: Vec<(i128, i128)>,
    values: Vec<i128>,
    steps: usize,
    most_steps: usize,
    /// Whether the reach left out any value.
    is_cut: bool,
}

impl Odometer {
    /// Moves to the next choices, dropping those after a value that was refused.
    fn turn(&mut self) -> bool {
        self.wheels.truncate(self.values.len());
        while let Some((option, options)) = self.wheels.pop() {
            if option + 1 < options {
                self.wheels.push((option + 1, options));
                return true;
            }
        }
        false
    }
}

impl Source for Odometer {
    fn value(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        self.steps += 1;
        let spec = &state.model.vars[var];
        let range = state.allowed_range(var, Share::default());
        if range.is_empty() || self.steps >= self.most_steps {
            return Err(WalkError::Source);
        }
        let window = match (&spec.rules.members, &spec.kind) {
            (Some((choices, _)), _) => Interval::new(0, choices.len() as i128 - 1),
            (None, VarKind::Letter(_) | VarKind::Word(_) | VarKind::Real { .. }) => {
                range.window(self.reach.into())
            }
            (None, _) => Scale::uniform(self.reach).window(state.model, var, range),
        };
        self.is_cut |= window != range && spec.rules.members.is_none();
        if self.wheels.len() == self.values.len() {
            self.wheels.push((0, window.hi - window.lo + 1));
        }
        let option = window.lo + self.wheels[self.values.len()].0;
        let value =
            spec.rules.members.as_ref().map_or(option, |(choices, _)| choices[option as usize]);
        self.values.push(value);
        Ok(value)
    }

    fn enter(&mut self, id: LoopId, state: &State) -> WalkResult {
        self.steps = self.steps.saturating_add(state.runs[id].count / 4);
        if self.steps < self.most_steps { Ok(()) } else { Err(WalkError::Source) }
    }
}

/// Gives a listed record's values again.
pub struct Listed<'a>(pub std::slice::Iter<'a, i128>);

impl Source for Listed<'_> {
    fn value(&mut self, _var: VarId, _state: &State) -> WalkResult<i128> {
        self.0.next().copied().ok_or(WalkError::Source)
    }
}
