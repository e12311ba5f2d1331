//! The state of generating one record: its recipe, its planned lists and its failures so far.

use std::ops::Range;

use fastrand::Rng;
use typed_index_collections::{TiSlice, TiVec, ti_vec};

use super::fast_path::FastPath;
use super::overrides::Overrides;
use super::pattern::Pattern;
use super::plan::Planner;
use super::recipe::{InputSize, Recipe};
use super::sweep::Sweep;
use crate::format::model::{
    Column, Interval, LoopId, Model, Role, Scale, Shape, Share, State, SumId, VarId, WalkError,
    WalkResult,
};

/// After this many failed rows, a record falls back on uniform values.
pub const MOST_FAILED_ROWS: usize = 8;

/// A long record asks whether to stop each time that it has so many more values.
pub const STOP_INTERVAL: usize = 1 << 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Random,
    /// Even draws, and the same few letters in all strings.
    Tiny,
    Sized(Recipe, InputSize),
    /// This step of a sweep.
    Swept(Sweep, usize),
}

/// Why a record was given up, if not for a rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shortage {
    /// The record has more values than its allowance.
    Allowance,
    /// A list is too long for its values to meet their rules.
    Room,
    Interrupted,
}

/// The values prepared for one variable of the current list.
#[derive(Debug, Clone, Default)]
pub struct Plan {
    pub is_drawn: bool,
    /// The values go with those of other variables, or come from an override.
    pub is_joint: bool,
    pub values: Column,
    /// The values meet every rule, so they are written as they are.
    pub is_final: bool,
    /// The list's range and the part of it to draw from, if the list takes the fast path.
    pub fast: Option<(Interval, Interval)>,
    /// The strings of a sorted list.
    pub texts: Vec<Vec<u8>>,
    /// The loop with which the plan starts afresh, if that is not the variable's own.
    pub within: Option<LoopId>,
}

pub struct Draw<'a> {
    pub overrides: &'a Overrides,
    pub paths: &'a TiSlice<VarId, Option<FastPath>>,
    pub should_stop: fn() -> bool,
    pub rng: Rng,
    pub scale: Scale,
    pub goal: Goal,
    pub share: Share,
    /// How many more values the record may have.
    pub allowance: usize,
    /// `allowance` when the present outermost list began.
    pub allowance_at_list: usize,
    pub shortage: Option<Shortage>,
    /// The greatest length so far in the record, from its least.
    pub longest: u64,
    pub recipe: Recipe,
    /// How many records the input has so far.
    pub records: usize,
    /// How many attempts at this record have failed, and how many rows in this attempt.
    pub attempt: usize,
    pub failed_rows: usize,
    pub rows: usize,
    /// The loop whose row is being tried again.
    pub retried: Option<LoopId>,
    pub patterns: TiVec<VarId, &'static Pattern>,
    pub plans: TiVec<VarId, Plan>,
    /// The letters that are meant for the string under way.
    pub text: Option<Vec<u8>>,
    /// The places in each alphabet, counted round it, that the strings of a tiny record use.
    pub few_letters: Range<usize>,
    /// The number drawn last, for ties.
    pub latest: Option<i128>,
    pub is_first_length: bool,
    /// What the value under way should add to each count. Kept here to save allocations.
    pub wanted_terms: Vec<(SumId, i128)>,
}

impl<'d> Draw<'d> {
    pub fn new(
        model: &Model,
        paths: &'d TiSlice<VarId, Option<FastPath>>,
        rng: Rng,
        should_stop: fn() -> bool,
    ) -> Self {
        let mut plans: TiVec<VarId, _> = ti_vec![Plan::default(); model.vars.len()];
        for distinct in model.distincts.iter().filter(|it| !it.of_texts && it.vars.len() == 1) {
            let var = distinct.vars[0];
            plans[var].within =
                Some(distinct.within).filter(|&it| Some(it) != model.vars[var].parent);
        }
        Self {
            overrides: Overrides::NONE,
            paths,
            should_stop,
            rng,
            scale: Scale::FULL,
            goal: Goal::Random,
            share: Share::default(),
            allowance: 0,
            allowance_at_list: 0,
            shortage: None,
            longest: 0,
            recipe: Recipe::RANDOM,
            records: 0,
            attempt: 0,
            failed_rows: 0,
            rows: 0,
            retried: None,
            patterns: ti_vec![&Pattern::Uniform; model.vars.len()],
            plans,
            text: None,
            few_letters: 0..0,
            latest: None,
            is_first_length: true,
            wanted_terms: Vec::new(),
        }
    }

    /// `attempt` counts the attempts at this record that broke a rule.
    pub fn start_record(&mut self, allowance: usize, attempt: usize) {
        (self.allowance, self.attempt, self.shortage) = (allowance, attempt, None);
        (self.failed_rows, self.rows, self.retried, self.longest) = (0, 0, None, 0);
        (self.latest, self.text, self.is_first_length) = (None, None, true);
        self.recipe = match self.goal {
            Goal::Sized(recipe, _) if attempt == 0 => recipe,
            Goal::Sized(recipe, _) => Recipe {
                balance: recipe.balance,
                is_at_top: attempt < 3,
                ..Recipe::drawn(&mut self.rng)
            },
            Goal::Tiny => {
                let first = if self.rng.bool() { 0 } else { usize::from(self.rng.u8(..)) };
                self.few_letters = first..first + [2, 2, 3][self.rng.usize(..3)];
                Recipe { shape: Shape::random(&mut self.rng), ..Recipe::RANDOM }
            }
            _ => Recipe::drawn(&mut self.rng),
        };

        match self.recipe.pattern {
            Some(pattern) => self.patterns.fill(pattern),
            None if self.rng.u8(..4) == 0 => self.patterns.fill(Pattern::random(&mut self.rng)),
            None => self.patterns.fill_with(|| Pattern::random(&mut self.rng)),
        }
    }

    pub fn give_up<T>(&mut self, shortage: Shortage) -> WalkResult<T> {
        self.shortage = Some(shortage);
        Err(WalkError::Source)
    }

    pub fn planner<'a, 'm>(&'a mut self, state: &'a State<'m>) -> Planner<'a, 'm> {
        Planner { rng: &mut self.rng, state, scale: self.scale, recipe: self.recipe }
    }

    /// The part of `range` to draw from, which widens while rows fail to be distinct.
    #[inline]
    pub fn window(&self, var: VarId, range: Interval, state: &State) -> Interval {
        let (window, model) = (self.scale.window(state.model, var, range), state.model);
        if self.failed_rows == 0 || model.distincts.is_empty() || model.vars[var].parent.is_none() {
            return window;
        }
        let width = window.hi - window.lo + 1;
        match model.vars[var].derived.role {
            Role::Length => range.window(width + self.failed_rows.ilog2() as i128),
            _ => range.window(width.saturating_mul(self.failed_rows as i128)),
        }
    }

    /// Makes the columns that are not empty the plans of `vars`.
    pub fn follow(&mut self, vars: &[VarId], columns: impl IntoIterator<Item = Column>) {
        for (&var, values) in vars.iter().zip(columns).filter(|it| it.1.len() > 0) {
            let plan = &mut self.plans[var];
            (plan.values, plan.is_drawn, plan.is_joint) = (values, true, true);
        }
    }
}
