//! The fast path for long inputs: a variable's rules are sorted once, and its range is worked out
//! once for each list.
//!
//! The walk trusts these values, and a debug build checks each of them again. A graph whose own
//! check is skipped is read back by tests.

use super::quota::Quota;
use crate::format::model::{
    Column, Expr, Frame, Hints, Interval, Model, Operand, Placed, RelationId, Role, Rules, Share,
    State, SumId, Var, VarId, VarKind,
};

pub const LONG_LIST: usize = 64;

/// The rules on one variable of a list, by how often they must be looked at.
#[derive(Debug, Default)]
pub struct FastPath {
    /// The relations that give one bound for the whole list, as `a <= n`.
    list_bounds: Vec<(RelationId, Operand)>,
    /// The relations that bound the value anew in each row, as `l <= r` does `r`.
    row_bounds: Vec<(RelationId, Operand)>,
    /// A relation with later values narrows the range, by the same amount in each row.
    leaves_room: bool,
    /// The sums of the variable itself, and the counts whose terms it completes.
    sums: Vec<SumId>,
    counts: Vec<SumId>,
    /// The variable's pattern gives its targets, as it does not for lengths or the kinds of lines.
    pub is_plain: bool,
    /// Bounds, sums or an order narrow the range in each row.
    pub is_narrowed: bool,
    /// A relation that is no simple bound, such as `a_i != a_{i+1}`, must still check each value.
    has_other_relations: bool,
    /// Such relations, gaps, counts, distinctness rules or structures check each value.
    has_checks: bool,
}

impl FastPath {
    /// `None` if a value of `var` must always be drawn in the general way.
    pub fn of(model: &Model, var: VarId) -> Option<Self> {
        let spec = &model.vars[var];
        let (rows, Hints { bounds, trend, sparse, .. }) = (&model.loops[spec.parent?], &spec.hints);
        let Rules {
            fixed: _,
            members: _,
            relations,
            order,
            text_order,
            sums,
            distincts,
            structures,
        } = &spec.rules;
        let is_compared = model.vars[model.letters_of(var).unwrap_or(var)].derived.keeps_text;
        if *trend != 0 || sparse.is_some() || text_order.is_some() || is_compared {
            return None;
        }
        let mut path = Self::default();
        for &number in sums {
            match &model.sums[number] {
                sum if sum.last != var => return None,
                sum if sum.is_count && sum.term_range.hi <= 1 => path.counts.push(number),
                sum if !sum.is_count && sum.term == Expr::Var(var) => path.sums.push(number),
                _ => return None,
            }
        }
        let is_bound = |relation: &RelationId| bounds.iter().any(|it| it.0 == *relation);
        path.has_other_relations = !relations.iter().all(is_bound);
        for &(number, side) in bounds {
            let relation = &model.relations[number];
            let is_known = |side: &Operand| {
                relation.is_plain() && relation.bound(*side).vars().iter().all(|&it| it < var)
            };
            match side.filter(is_known) {
                Some(side) if relation.bound(side).vars().iter().all(|&it| rows.is_fixed(it)) => {
                    path.list_bounds.push((number, side));
                }
                Some(side) => path.row_bounds.push((number, side)),
                None if relations.contains(&number) => path.has_other_relations = true,
                // It leaves room for a later value, and no check of this one would show that.
                None if relation.vars().iter().all(|&it| it >= var || rows.is_fixed(it)) => {
                    path.leaves_room = true;
                }
                None => return None,
            }
        }
        if let VarKind::Selector(choice) = spec.kind {
            // Whether an alternative has values must not change from row to row.
            let arms = model.choices[choice].arms.iter();
            let firsts = arms.filter_map(|arm| arm.body.iter().find_map(|node| node.var()));
            let bounds = firsts.flat_map(|it| &model.vars[it].hints.bounds);
            let mut used = bounds.flat_map(|it| model.relations[it.0].vars());
            used.all(|it| it > var || rows.is_fixed(it)).then_some(())?;
        }
        path.is_narrowed = !path.row_bounds.is_empty() || !path.sums.is_empty() || order.is_some();
        let has_gaps = spec.derived.has_gaps;
        path.is_plain = matches!(spec.kind, VarKind::Integer | VarKind::Letter(_))
            && (spec.derived.role != Role::Length && !has_gaps);
        path.has_checks = (path.has_other_relations || has_gaps || !path.counts.is_empty())
            || (!structures.is_empty() || !distincts.is_empty());
        Some(path)
    }

    /// The range of `var` in the list that has just been entered, if the fast path suits that list.
    #[inline]
    pub fn list_range(&self, var: VarId, state: &State) -> Option<Interval> {
        let spec = &state.model.vars[var];
        if let VarKind::Selector(choice) = spec.kind {
            let mut arms = state.model.choices[choice].arms.iter();
            arms.all(|arm| state.has_room_in_arm(var, choice, arm.tag)).then_some(())?;
        }
        let range = if self.leaves_room { state.list_range(var) } else { spec.range };
        bounded(range, &self.list_bounds, state).filter(|it| !it.is_empty())
    }

    /// What this row's bounds, the sums and the order leave of the list's range, if anything.
    #[inline(never)]
    pub fn row_range(
        &self,
        var: VarId,
        whole: Interval,
        state: &State,
        share: Share,
    ) -> Option<Interval> {
        let mut range = bounded(whole, &self.row_bounds, state)?;
        for &number in &self.sums {
            range = range.meet(state.room_in(&state.model.sums[number], share));
        }
        if let Some(order) = state.model.vars[var].rules.order {
            range = range.meet(state.room_in_order(var, order, || whole));
        }
        (!range.is_empty()).then_some(range)
    }

    /// Whether `value`, which is in the row's range, may be taken as it is.
    #[inline(always)]
    pub fn allows(&self, var: VarId, value: i128, state: &State, share: Share) -> bool {
        !self.has_checks || self.passes_checks(var, value, state, share)
    }

    fn passes_checks(&self, var: VarId, value: i128, state: &State, share: Share) -> bool {
        for &number in &self.counts {
            let sum = &state.model.sums[number];
            let is_left_to_chance = match Quota::of(sum, var, state) {
                Some(quota) => quota.is_settled(),
                None => state.room_in(sum, share).contains(state.term(sum, var, value)),
            };
            if !is_left_to_chance {
                return false;
            }
        }
        let Var { rules, derived, .. } = &state.model.vars[var];
        let members = rules.members.as_ref().filter(|_| derived.has_gaps);
        members.is_none_or(|it| it.0.binary_search(&value).is_ok())
            && (!self.has_other_relations
                || state.broken_relation(&rules.relations, var, value).is_none())
            && state.check_distinct_and_structures(var, value).is_none()
    }
}

/// The part of `range` within all the bounds, or `None` if one of them has no value.
#[inline(always)]
fn bounded(
    mut range: Interval,
    bounds: &[(RelationId, Operand)],
    state: &State,
) -> Option<Interval> {
    for &(number, side) in bounds {
        range = range.meet(state.model.relations[number].allowed(side, &state.frame)?);
    }
    Some(range)
}

/// Whether `columns` are long, and no rule but their structure could refuse one of their rows.
/// `paths` are those of the structure's variables, where they suit this list.
pub fn is_structure_alone(
    placed: &Placed,
    columns: &[Column; 2],
    paths: [Option<&FastPath>; 2],
    state: &State,
) -> bool {
    let (model, count) = (state.model, state.runs[placed.rows].count);
    if count < LONG_LIST {
        return false;
    }
    let rows = &model.loops[placed.rows];
    let mut in_each_row = Vec::new();
    let width = if placed.vars[0] == placed.vars[1] { 1 } else { 2 };
    let columns = &columns[..width];
    for ((var, column), path) in placed.vars.into_iter().zip(columns).zip(paths) {
        let spec = &model.vars[var];
        let Rules {
            fixed: _,
            structures: _,
            relations,
            members,
            order,
            text_order,
            sums,
            distincts,
        } = &spec.rules;
        let structures = model.structures.iter().filter(|it| it.vars.contains(&var));
        let is_simple =
            (column.len() == count && spec.arm == rows.arm && !spec.derived.sets_layout)
                && matches!(spec.kind, VarKind::Integer | VarKind::Letter(_))
                && (members.is_none() && order.is_none() && text_order.is_none())
                && (structures.count() == 1 && sums.is_empty() && distincts.is_empty());
        if !is_simple || !column.is_within(state.list_range(var)) {
            return false;
        }
        // Without bounds in each row, the range of a fast path covers all the relations.
        if path.is_none_or(|it| !it.row_bounds.is_empty() || it.has_other_relations) {
            in_each_row.extend(relations.iter().map(|&it| &model.relations[it]));
        }
    }
    if in_each_row.is_empty() {
        return true;
    }
    let is_known = |it: VarId| rows.is_fixed(it) || placed.vars.contains(&it);
    let mut frame = Frame { values: state.frame.values.clone(), ..Frame::default() };
    let meets_relations = |row| {
        for (var, column) in placed.vars.into_iter().zip(columns) {
            frame.values[var] = column.get(row).unwrap_or(0);
        }
        in_each_row.iter().all(|relation| relation.holds(&frame))
    };
    in_each_row.iter().all(|it| it.is_plain() && it.vars().into_iter().all(is_known))
        && (0..count).all(meets_relations)
}
