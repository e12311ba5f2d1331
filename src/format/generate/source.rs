//! Generates values: picks a random target, then the nearest valid value.

use super::bounded::least_values;
use super::draw::{Draw, Goal, STOP_INTERVAL, Shortage};
use super::fast_path::{LONG_LIST, is_structure_alone};
use super::pattern::{Pattern, uniform};
use super::quota::Quota;
use super::recipe::Spans;
use super::target::{arm_target, choose_text, pick_target, place_in_plan};
use crate::format::model::{
    Interval, LayoutNode, LetterRun, LoopId, Placed, Role, Source, State, SumId, Var, VarId,
    VarKind, WalkError, WalkResult,
};

/// How often a row is begun before its record is given up.
const ROW_ATTEMPTS: usize = 40;

impl Source for Draw<'_> {
    const IS_CHECKED: bool = true;
    const RETRIES: bool = true;

    #[inline]
    fn value(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        if self.allowance == 0 {
            return self.give_up(Shortage::Allowance);
        } else if self.allowance.is_multiple_of(STOP_INTERVAL) {
            if (self.should_stop)() {
                return self.give_up(Shortage::Interrupted);
            } else if self.will_pass_allowance(var, state) {
                return self.give_up(Shortage::Allowance);
            }
        }
        self.allowance -= 1;
        let Some(value) = self.fast_value(var, state)? else {
            return self.general_value(var, state);
        };
        debug_assert_eq!(state.violation(var, value), None, "the fast path missed a rule");
        Ok(value)
    }

    fn enter(&mut self, id: LoopId, state: &State) -> WalkResult {
        let (model, rows, count) = (state.model, &state.model.loops[id], state.runs[id].count);
        let in_row = match rows.body[..] {
            [LayoutNode::Value(_)] => 1,
            _ => usize::try_from(least_values(&rows.body, rows.position, state))
                .unwrap_or(usize::MAX),
        };
        if in_row.max(1).saturating_mul(count) > self.allowance {
            return self.give_up(Shortage::Allowance);
        }
        if rows.parent.is_none() {
            self.allowance_at_list = self.allowance;
        }
        self.reset_plans(id, state);
        // A string with a length of its own was chosen together with that length.
        if let (Some(string), None) = (rows.string, rows.own_length)
            && model.vars[string.letter].derived.keeps_text
        {
            choose_text(self, string.letter, Interval::point(count as i128), state)?;
        }
        if state.has_list_rules(id) { self.plan_rows(id, state) } else { Ok(()) }
    }

    #[inline]
    fn letters(&mut self, run: &mut LetterRun) {
        self.draw_letters(run);
    }

    #[inline(always)]
    fn free_text(&mut self, var: VarId, letters: &mut Vec<u8>, state: &State) -> bool {
        self.draw_free_text(var, letters, state)
    }

    fn guarantees(&self, placed: &Placed) -> bool {
        self.plans[placed.vars[0]].is_final
    }

    #[inline]
    fn leave(&mut self) {
        self.text = None;
    }

    #[inline]
    fn retries(&mut self, id: LoopId, attempt: usize, is_done: bool) -> bool {
        self.text.take_if(|_| !is_done);
        self.rows += usize::from(is_done);
        self.failed_rows += usize::from(!is_done);
        // Nested rows would multiply their attempts, so all share one budget.
        let has_budget = self.failed_rows < 2 * ROW_ATTEMPTS + 4 * self.rows;
        let tries_again =
            !is_done && self.shortage.is_none() && attempt < ROW_ATTEMPTS && has_budget;
        match tries_again {
            true => self.retried = self.retried.or(Some(id)),
            false => self.retried = self.retried.filter(|&it| it != id),
        }
        tries_again
    }
}

impl Draw<'_> {
    /// Whether the rows so far show that the list around `var` will be far too long. Under a bound
    /// on a sum they show nothing, since the first rows may take all of it.
    fn will_pass_allowance(&self, var: VarId, state: &State) -> bool {
        const TELLING_ROWS: usize = 16;
        let outermost = state.model.around(state.model.vars[var].parent).last();
        let Some(run) = outermost.map(|id| state.runs[id]).filter(|it| it.row >= TELLING_ROWS)
        else {
            return false;
        };
        let in_row = (self.allowance_at_list - self.allowance) / (run.row + 1);
        state.model.sums.is_empty()
            && in_row.saturating_mul(run.count - run.row) / 2 > self.allowance
    }

    /// Forgets what was planned for the last run of the loop, and looks for fast paths in this one.
    #[inline]
    fn reset_plans(&mut self, id: LoopId, state: &State) {
        let model = state.model;
        let is_long = match self.goal {
            Goal::Swept(..) => false,
            _ if state.runs[id].count >= LONG_LIST => true,
            // A short string is drawn in one run.
            _ if model.loops[id].string.is_some() => false,
            Goal::Sized(..) if self.records >= LONG_LIST => true,
            _ => model.around(Some(id)).any(|it| state.runs[it].count >= LONG_LIST),
        };
        for number in model.loops[id].position.0 + 1..model.vars.len() {
            let var = VarId(number);
            let (plan, spec) = (&mut self.plans[var], &model.vars[var]);
            // The variables of a loop are numbered in a row, and so are the loops inside it.
            if spec.parent < Some(id) {
                break;
            }
            plan.is_drawn &= plan.within.or(spec.parent) != Some(id);
            if !plan.texts.is_empty() && model.list_of(var) == Some(id) {
                plan.texts.clear();
            }
            if spec.parent == Some(id) {
                plan.is_final = false;
                let path = self.paths[var].as_ref().filter(|_| is_long);
                let range = path.and_then(|path| path.list_range(var, state));
                plan.fast = range.map(|range| (range, self.scale.window(model, var, range)));
            }
        }
    }

    /// Draws ahead the rows that must differ, and those of structures.
    #[inline(never)]
    fn plan_rows(&mut self, id: LoopId, state: &State) -> WalkResult {
        let (model, rows, count) = (state.model, &state.model.loops[id], state.runs[id].count);
        let is_plain = |&var: &VarId| {
            let spec = &model.vars[var];
            spec.parent == Some(id)
                && spec.arm == rows.arm
                && spec.rules.order.is_none()
                && (spec.hints.partner.is_none() || count >= LONG_LIST)
        };
        let tuples = model
            .distincts
            .iter()
            .filter(|it| it.within == id && it.vars.len() > 1 && !it.of_texts);
        for distinct in tuples.filter(|it| it.vars.iter().all(is_plain)) {
            let pattern = self.patterns[distinct.vars[0]];
            let columns = self.planner(state).different_rows(&distinct.vars, pattern, count);
            self.follow(&distinct.vars, columns.into_iter().flatten());
        }
        for placed in model.structures.iter().filter(|it| it.rows == id) {
            self.plan_structure(placed, state)?;
        }
        Ok(())
    }

    fn plan_structure(&mut self, placed: &Placed, state: &State) -> WalkResult {
        let (pattern, overrides) = (self.patterns[placed.vars[0]], self.overrides);
        let (mut planner, count) = (self.planner(state), state.runs[placed.rows].count);
        let Some(mut columns) = planner.structure(placed, pattern) else {
            return self.give_up(Shortage::Room);
        };
        let mut given = |end: usize| overrides.column(&mut planner, placed.vars[end], count);
        let given = [given(0), given(1)];
        if given.iter().any(Option::is_some) {
            let value = |end: usize, row| given[end].as_ref().unwrap_or(&columns[end]).get(row);
            let mut rows =
                (0..count).filter_map(|row| Some([value(0, row)?, value(1, row)?])).collect();
            placed.structure.repair(&mut rows, &state.site(placed));
            columns = [0, 1].map(|end| rows.iter().map(|row| row[end]).collect());
        } else if placed.structure.is_slow_to_check() {
            let paths = placed.vars.map(|var| self.plans[var].fast.and(self.paths[var].as_ref()));
            let is_final = is_structure_alone(placed, &columns, paths, state);
            placed.vars.iter().for_each(|&var| self.plans[var].is_final = is_final);
        }
        self.follow(&placed.vars, columns);
        Ok(())
    }

    /// The next value of `var`, unless it has to be drawn in the general way.
    #[inline(always)]
    fn fast_value(&mut self, var: VarId, state: &State) -> WalkResult<Option<i128>> {
        let (plan, spec) = (&self.plans[var], &state.model.vars[var]);
        let Some(id) = spec.parent else { return Ok(None) };
        if plan.is_final {
            self.latest = plan.values.get(state.runs[id].row);
            return Ok(self.latest);
        }
        let (Some(path), Some((mut range, mut window)), 0) =
            (&self.paths[var], plan.fast, self.failed_rows)
        else {
            return Ok(None);
        };
        if path.is_narrowed {
            let Some(narrow) = path.row_range(var, range, state, self.share) else {
                return Ok(None);
            };
            (range, window) = (narrow, self.scale.window(state.model, var, narrow));
        }
        let pattern = self.patterns[var];
        let is_plain =
            path.is_plain && (spec.hints.partner.is_none() || self.recipe.spans == Spans::Any);
        let value = match (&spec.kind, pattern) {
            (&VarKind::Selector(choice), _) => arm_target(self, var, choice, state),
            // Edge cases include the ends that only bisection finds.
            (_, Pattern::EdgeCases) => return Ok(None),
            _ if is_plain => {
                let place = place_in_plan(self, var, id, state);
                match self.plans[var].values.get(place) {
                    Some(planned) => planned,
                    None if matches!(pattern, Pattern::Uniform) => uniform(&mut self.rng, window),
                    None => pattern.draw(&mut self.rng, window),
                }
            }
            _ if range.lo == range.hi => range.lo,
            _ => pick_target(self, var, range, window, state)?,
        };
        if !range.contains(value) || !path.allows(var, value, state, self.share) {
            return Ok(None);
        }
        self.note(spec, value);
        Ok(Some(value))
    }

    fn general_value(&mut self, var: VarId, state: &State) -> WalkResult<i128> {
        let spec = &state.model.vars[var];
        let range = match spec.derived.has_only_range && spec.hints.bounds.is_empty() {
            true => spec.range,
            false => state.allowed_range(var, self.share),
        };
        if range.is_empty() {
            return Err(WalkError::Source);
        }
        let window = self.window(var, range, state);
        let mut target = pick_target(self, var, range, window, state)?;
        if spec.rules.sums.iter().any(|&it| state.model.sums[it].is_count) {
            target = self.counted(var, target, range, state);
        }
        let value = match state.allows(var, target) {
            true => target,
            false => {
                self.fallback_value(var, target, range, window, state).ok_or(WalkError::Source)?
            }
        };
        self.note(spec, value);
        Ok(value)
    }

    /// Keeps what later targets need to know of a value that is taken.
    #[inline(always)]
    fn note(&mut self, spec: &Var, value: i128) {
        if spec.kind.is_number() {
            self.latest = Some(value);
        }
        if spec.derived.role == Role::Length {
            let distance = value.abs_diff(spec.range.nearest(0));
            self.longest = self.longest.max(distance.min(u64::MAX.into()) as u64);
        }
    }

    /// Spreads the elements that counts need, or allow, over the whole list.
    fn counted(&mut self, var: VarId, target: i128, range: Interval, state: &State) -> i128 {
        let (model, spec) = (state.model, &state.model.vars[var]);
        // Only the first count that wants this element gets it.
        let mut is_taken = false;
        self.wanted_terms.clear();
        for &number in &spec.rules.sums {
            let quota = Quota::of(&model.sums[number], var, state).filter(|it| !it.is_settled());
            match quota.and_then(|it| it.draw_term(&mut self.rng, false)) {
                Some(1) if !is_taken => {
                    is_taken = true;
                    self.wanted_terms.insert(0, (number, 1));
                }
                Some(0) => self.wanted_terms.push((number, 0)),
                _ => {}
            }
        }
        let misses = |value, &(number, wanted): &(SumId, i128)| {
            state.term(&model.sums[number], var, value) != wanted
        };
        let Some(&(number, wanted)) = self.wanted_terms.iter().find(|it| misses(target, it)) else {
            return target;
        };
        // A few draws find a letter sooner than a bisection does.
        let (sum, wanted) = (&model.sums[number], Interval::point(wanted));
        let part = match spec.kind.is_number() {
            true => state.where_within(&sum.term, wanted, var, range),
            false => range,
        };
        let part = match part.is_empty() {
            true => range,
            false => self.window(var, part, state),
        };
        let drawn = (0..12).map(|_| uniform(&mut self.rng, part));
        // The best value meets most of the wanted terms in a row, from the first.
        let mut best = (self.wanted_terms.iter().position(|it| misses(target, it)), target);
        for value in drawn.chain([part.lo, part.hi]) {
            match self.wanted_terms.iter().position(|it| misses(value, it)) {
                None => return value,
                miss if miss > best.0 => best = (miss, value),
                _ => {}
            }
        }
        best.1
    }

    /// An allowed value, after the target has been refused.
    fn fallback_value(
        &mut self,
        var: VarId,
        target: i128,
        range: Interval,
        window: Interval,
        state: &State,
    ) -> Option<i128> {
        let (spec, plan) = (&state.model.vars[var], &mut self.plans[var]);
        let allows = |&value: &i128| range.contains(value) && state.allows(var, value);
        let row = state.run_of(var).map_or(0, |run| run.row);
        // A list of different values still needs the refused one, so a later one changes places with it.
        if spec.hints.is_distinct
            && spec.rules.order.is_none()
            && plan.within.is_none()
            && row + 1 < plan.values.len()
        {
            let mut later = (0..8).map(|_| self.rng.usize(row + 1..plan.values.len()));
            if let Some(at) = later.find(|&at| plan.values.get(at).is_some_and(|it| allows(&it))) {
                plan.values.swap(row, at);
                return plan.values.get(row);
            }
        }
        // Values near a taken one are often taken too.
        let is_crowded = !spec.rules.distincts.is_empty()
            && spec.rules.order.is_none()
            && spec.hints.sparse.is_none();
        let mut drawn = (0..8).map(|_| uniform(&mut self.rng, window));
        (is_crowded.then(|| drawn.find(allows)).flatten())
            .or_else(|| state.fit(var, range, target))
            .or_else(|| drawn.chain([0]).find_map(|it| state.fit(var, range, it)))
    }
}
