//! The fast path for long lists: a variable's rules are worked out once, and not in each row.
//!
//! The walk trusts these values. So the path is taken only where [`has_known_rules`] holds, and a
//! debug build checks each value again. A graph whose own check is skipped is read back by tests.

use crate::format::model::{
    Column, Expr, Frame, Hints, Interval, Model, Operand, Placed, RelationId, Role, Rules, Scale,
    Share, State, Sum, Test, VarId, VarKind,
};

pub const LONG_LIST: usize = 64;

/// What is left of the rules on one variable of a long list.
#[derive(Debug, Clone)]
pub struct FastPath {
    range: Interval,
    /// The part of `range` to draw from, unless a row has bounds of its own.
    pub window: Interval,
    /// The relations that bound the value anew in each row, as `l <= r` does `r`.
    row_bounds: Vec<(RelationId, Operand)>,
    /// Those bounds, or sums, narrow the range in each row.
    is_narrowed: bool,
    /// A relation that is no simple bound, such as `a_i != a_{i+1}`, must still check each value.
    has_other_relations: bool,
    /// A distinctness rule or a structure must still check each value.
    depends_on_other_rows: bool,
}

/// Whether all the rules on `var` are relations, distinctness rules, structures, and sums of the
/// variable itself.
fn has_known_rules(model: &Model, var: VarId) -> bool {
    let spec = &model.vars[var];
    let Rules {
        fixed: _,
        relations: _,
        distincts: _,
        structures: _,
        members,
        order,
        text_order,
        sums,
    } = &spec.rules;
    let is_of_var = |sum: &Sum| sum.term == Expr::Var(var) && sum.last == var && !sum.is_count;
    // The members of a selector are the tags of its alternatives.
    (members.is_none() || matches!(spec.kind, VarKind::Selector(_)))
        && (order.is_none() && text_order.is_none() && spec.derived.role != Role::Length)
        && sums.iter().all(|&it| is_of_var(&model.sums[it]))
}

impl FastPath {
    /// For a variable of the loop that has just been entered, if the fast path suits it.
    pub fn of(
        var: VarId,
        state: &State,
        window: impl FnOnce(Interval) -> Interval,
    ) -> Option<Self> {
        let (model, spec) = (state.model, &state.model.vars[var]);
        let (rows, Hints { bounds, trend, sparse, .. }) = (&model.loops[spec.parent?], &spec.hints);
        let is_suited = (*trend == 0 && sparse.is_none())
            && (!spec.derived.keeps_text && has_known_rules(model, var));
        let range = is_suited.then(|| state.list_range(var))?;
        let depends_on_other_rows =
            !spec.rules.structures.is_empty() || !spec.rules.distincts.is_empty();
        let is_bound = |relation: &RelationId| bounds.iter().any(|it| it.0 == *relation);
        let mut has_other_relations = !spec.rules.relations.iter().all(is_bound);
        let has_any_value = match spec.kind {
            VarKind::Integer | VarKind::Letter(_) => !range.is_empty(),
            // Each alternative must be possible in every row.
            VarKind::Selector(choice)
                if !depends_on_other_rows && !has_other_relations && bounds.is_empty() =>
            {
                model.choices[choice].arms.iter().all(|arm| {
                    let first = arm.body.iter().find_map(|node| node.var());
                    let bounds = first.iter().flat_map(|&it| &model.vars[it].hints.bounds);
                    let mut used = bounds.flat_map(|it| model.relations[it.0].vars());
                    used.all(|it| it > var || rows.is_fixed(it))
                        && range.contains(arm.tag)
                        && state.allows(var, arm.tag)
                })
            }
            _ => false,
        };
        let mut row_bounds = Vec::new();
        for &(number, side) in bounds {
            let relation = &model.relations[number];
            let is_known = |side: &Operand| {
                relation.is_plain() && relation.bound(*side).vars().iter().all(|&it| it < var)
            };
            match side.filter(is_known) {
                Some(side) if relation.bound(side).vars().iter().all(|&it| rows.is_fixed(it)) => {
                    state.value(relation.bound(side))?;
                }
                Some(side) => row_bounds.push((number, side)),
                None if spec.rules.relations.contains(&number) => has_other_relations = true,
                // It leaves room for a later value, and no check of this one would show that.
                None => return None,
            }
        }
        has_any_value.then(|| Self {
            range,
            window: window(range),
            is_narrowed: !row_bounds.is_empty() || !spec.rules.sums.is_empty(),
            row_bounds,
            has_other_relations,
            depends_on_other_rows,
        })
    }

    /// The value that `pick` takes from this row's window, if the rules allow it.
    #[inline(always)]
    pub fn value(
        &self,
        var: VarId,
        state: &State,
        (scale, share): (&Scale, Share),
        pick: impl FnOnce(Interval) -> Option<i128>,
    ) -> Option<i128> {
        let (mut range, mut window) = (self.range, self.window);
        if self.is_narrowed {
            range = self.row_range(var, state, share)?;
            window = scale.window(state.model, var, range);
        }
        let value = pick(window)?;
        let is_allowed = range.contains(value)
            && (!self.has_other_relations || state.meets_relations(var, value))
            && (!self.depends_on_other_rows
                || state.check_distinct_and_structures(var, value).is_none());
        is_allowed.then_some(value)
    }

    /// What this row's bounds and the sums leave, if anything.
    #[inline(never)]
    fn row_range(&self, var: VarId, state: &State, share: Share) -> Option<Interval> {
        let mut range = self.range;
        for &(number, side) in &self.row_bounds {
            let relation = &state.model.relations[number];
            let (bound, Test::Gap(gap)) = (state.value(relation.bound(side))?, relation.test)
            else {
                return None;
            };
            match side {
                Operand::Left => range.hi = range.hi.min(bound.saturating_sub(gap)),
                Operand::Right => range.lo = range.lo.max(bound.saturating_add(gap)),
            }
        }
        for &number in &state.model.vars[var].rules.sums {
            range = range.meet(state.room_in(&state.model.sums[number], share));
        }
        (!range.is_empty()).then_some(range)
    }
}

/// Whether `columns` are long, and no rule but their structure could refuse one of their rows.
/// `paths` are those of the structure's variables.
pub fn is_structure_alone(
    placed: &Placed,
    columns: &[Column; 2],
    paths: [Option<&FastPath>; 2],
    state: &State,
) -> bool {
    let (model, count) = (state.model, state.runs[placed.rows].count);
    let rows = &model.loops[placed.rows];
    let mut in_each_row = Vec::new();
    let width = if placed.vars[0] == placed.vars[1] { 1 } else { 2 };
    let columns = &columns[..width];
    for ((var, column), path) in placed.vars.into_iter().zip(columns).zip(paths) {
        let spec = &model.vars[var];
        let structures = model.structures.iter().filter(|it| it.vars.contains(&var));
        let is_simple = (count >= LONG_LIST && column.len() == count)
            && matches!(spec.kind, VarKind::Integer | VarKind::Letter(_))
            && (spec.arm == rows.arm && has_known_rules(model, var) && spec.rules.sums.is_empty())
            && (structures.count() == 1 && spec.rules.distincts.is_empty());
        if !is_simple || !column.is_within(state.list_range(var)) {
            return false;
        }
        // Without bounds in each row, the range of a fast path covers all the relations.
        if path.is_none_or(|it| !it.row_bounds.is_empty() || it.has_other_relations) {
            in_each_row.extend(spec.rules.relations.iter().map(|&it| &model.relations[it]));
        }
    }
    let is_known = |it: VarId| rows.is_fixed(it) || placed.vars.contains(&it);
    let mut frame = Frame { values: state.frame.values.clone(), ..Frame::default() };
    let meets_relations = |row| {
        for (var, column) in placed.vars.into_iter().zip(columns) {
            frame.values[var] = column.get(row).unwrap_or(0);
        }
        in_each_row.iter().all(|relation| relation.holds(&frame))
    };
    in_each_row.is_empty()
        || in_each_row.iter().all(|it| it.is_plain() && it.vars().into_iter().all(is_known))
            && (0..count).all(meets_relations)
}
