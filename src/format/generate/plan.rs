//! Draws whole lists ahead, where their values depend on each other.

use fastrand::Rng;

use super::pattern::{Pattern, uniform};
use super::recipe::Recipe;
use crate::format::model::{
    Column, Interval, Operand, Placed, Preferences, Scale, State, StructureId, Var, VarId, VarKind,
};

/// What a plan is drawn with.
pub struct Planner<'a, 'm> {
    pub rng: &'a mut Rng,
    pub state: &'a State<'m>,
    pub scale: Scale,
    pub recipe: Recipe,
}

/// Whether [`Planner::list`] may give values. Asking is much quicker for each of a million lists.
#[inline]
pub fn is_planned(spec: &Var, pattern: &Pattern) -> bool {
    let is_sorted = spec.rules.order.is_some() || spec.rules.text_order.is_some();
    !pattern.is_independent() || is_sorted || spec.hints.is_distinct || spec.hints.is_parent
}

/// Sorts values that may repeat, and adds its place to each. That needs no set of the taken values.
fn strictly_sorted(rng: &mut Rng, range: Interval, count: usize, descending: bool) -> Column {
    let lower = Interval::new(range.lo, range.hi + 1 - count as i128);
    let mut list: Column = (0..count).map(|_| uniform(rng, lower)).collect();
    list.sort(descending);
    let rank = |at: usize| if descending { count - 1 - at } else { at };
    list.iter().enumerate().map(|(at, value)| value + rank(at) as i128).collect()
}

impl Planner<'_, '_> {
    /// The `count` values of `var`, or none if they are better drawn one by one.
    pub fn list(
        &mut self,
        var: VarId,
        pattern: &Pattern,
        count: usize,
        prefers_trees: bool,
    ) -> Column {
        let (model, spec) = (self.state.model, &self.state.model.vars[var]);
        let range = self.state.list_range(var);
        let Some(id) = spec.parent.filter(|_| !range.is_empty()) else {
            return Column::default();
        };
        if spec.hints.is_parent && prefers_trees {
            let parents =
                (1..=count).map(|vertex| self.recipe.shape.parent(self.rng, vertex, count + 1));
            return parents.map(|parent| range.lo + parent as i128).collect();
        }
        let order = spec
            .rules
            .order
            .or(spec.rules.text_order.filter(|_| matches!(spec.kind, VarKind::Word(_))));
        let mut window = self.scale.window(model, var, range);
        let mut list = if spec.hints.is_distinct || order.is_some_and(|order| order.strict) {
            if window.hi - window.lo < count as i128 {
                window = range.window(count as i128);
            }
            if let (Some(order), Pattern::Uniform) = (order, pattern)
                && spec.kind.is_number()
                && window.hi - window.lo >= count as i128
            {
                return strictly_sorted(self.rng, window, count, order.descending);
            }
            // Neighbours in a sparse set are far apart.
            let pattern = if spec.hints.sparse.is_some() { &Pattern::Uniform } else { pattern };
            pattern.plan_distinct(self.rng, window, count)
        } else {
            let row = model.loops[id].parent.map_or(0, |outer| self.state.runs[outer].row);
            pattern.plan(self.rng, window, count, row)
        };
        let Some(order) = order else {
            return self.pinned(var, list);
        };
        pattern.complete(self.rng, window, count, &mut list);
        if let VarKind::Word(words) = &spec.kind {
            let mut places: Vec<_> = list.iter().collect();
            places.sort_by_key(|&place| &words[place as usize]);
            if order.descending {
                places.reverse();
            }
            return places.into_iter().collect();
        }
        list.sort(order.descending);
        list
    }

    /// Moves values to where constraints such as `p_n = 1` want them, before they are used up elsewhere.
    fn pinned(&self, var: VarId, mut list: Column) -> Column {
        let (state, spec) = (self.state, &self.state.model.vars[var]);
        let first = spec.parent.map_or(0, |id| state.model.loops[id].first);
        let pins = spec.hints.bounds.iter().filter(|_| spec.hints.is_distinct).filter_map(
            |&(number, side)| {
                let relation = &state.model.relations[number];
                let [(_, index)] = &relation.only_at[..] else {
                    return None;
                };
                let at = usize::try_from(state.value(index)?.checked_sub(first)?).ok()?;
                (at < list.len())
                    .then(|| (at, relation.narrow(var, side, spec.range, &state.outlook(var))))
            },
        );
        let pins: Vec<_> = pins.collect();
        for &(at, _) in &pins {
            let wanted =
                pins.iter().filter(|pin| pin.0 == at).fold(spec.range, |all, pin| all.meet(pin.1));
            let is_wanted = |place: &usize| list.get(*place).is_some_and(|it| wanted.contains(it));
            match [at].into_iter().chain(0..list.len()).find(is_wanted) {
                Some(place) => list.swap(at, place),
                None => list.set(at, wanted.nearest(0)),
            }
        }
        list
    }

    /// A column for each of `vars`, in which no two rows agree, if drawing them one by one would
    /// often hit a taken row.
    pub fn different_rows(
        &mut self,
        vars: &[VarId],
        pattern: &Pattern,
        count: usize,
    ) -> Option<Vec<Column>> {
        let size = |range: &Interval| (range.hi - range.lo + 1).max(0);
        let rows_in = |ranges: &[Interval]| ranges.iter().map(size).fold(1, i128::saturating_mul);
        let whole: Vec<_> = vars.iter().map(|&var| self.state.list_range(var)).collect();
        let window = |(&var, &range)| self.scale.window(self.state.model, var, range);
        let mut ranges: Vec<_> = vars.iter().zip(&whole).map(window).collect();
        // Under `a < b` or `a <= b`, only about half of the rows can be used.
        let rising = |(low, &var): (usize, &VarId)| match self.state.model.vars[var].hints.partner?
        {
            (other, Operand::Left) => Some([low, vars.iter().position(|&it| it == other)?]),
            _ => None,
        };
        let rising = vars.iter().enumerate().find_map(rising);
        let needed = count as i128 * if rising.is_some() { 2 } else { 1 };
        while rows_in(&ranges) < needed && ranges != whole && rows_in(&whole) > 0 {
            ranges =
                ranges.iter().zip(&whole).map(|(now, all)| all.window(2 * size(now))).collect();
        }
        let rows = Some(rows_in(&ranges)).filter(|&it| it > 0 && it <= 8 * count as i128)?;
        let steps = Vec::from_iter((0..vars.len()).map(|at| rows_in(&ranges[at + 1..])));
        let value =
            |number: i128, at: usize| ranges[at].lo + number / steps[at] % size(&ranges[at]);
        let drawn = if rising.is_some() { rows as usize } else { count };
        let mut numbers = pattern.plan_distinct(self.rng, Interval::new(0, rows - 1), drawn);
        if let Some([low, high]) = rising {
            let gap = i128::from(whole[high].lo > whole[low].lo);
            let rises = |&number: &i128| value(number, low) + gap <= value(number, high);
            numbers = numbers.iter().filter(rises).take(count).collect();
        }
        let column = |at| numbers.iter().map(|number| value(number, at)).collect();
        Some((0..vars.len()).map(column).collect())
    }

    /// The rows of a structure, or `None` if so many do not fit.
    pub fn structure(&mut self, placed: &Placed, pattern: &Pattern) -> Option<[Column; 2]> {
        let (model, site) = (self.state.model, self.state.site(placed));
        let order = model.vars[placed.vars[0]].rules.order.map(|order| order.descending);
        let window = |end: usize| self.scale.window(model, placed.vars[end], site.ranges[end]);
        let wanted = Preferences {
            rng: self.rng,
            windows: [window(0), window(1)],
            shape: self.recipe.shape,
            is_shuffled: self.recipe.is_shuffled,
            descending: order.or(pattern.descending()),
        };
        let [first, second] = placed.structure.generate(&site, wanted)?;
        Some([self.pinned(placed.vars[0], first), second])
    }

    /// `count` strings for the letter `var`, in their order, or `None` if too few different ones turn up.
    pub fn sorted_texts(
        &mut self,
        var: VarId,
        count: usize,
        lengths: Interval,
    ) -> Option<Vec<Vec<u8>>> {
        let (state, spec) = (self.state, &self.state.model.vars[var]);
        let order = spec.rules.text_order?;
        let mut texts = Vec::new();
        for _round in 0..8 {
            let missing = count - texts.len();
            texts.extend((0..missing).filter_map(|_| self.text(var, lengths)));
            texts.sort_unstable_by(|a, b| state.compare_texts(var, a, b));
            if order.strict || !spec.rules.distincts.is_empty() {
                texts.dedup();
            }
        }
        if order.descending {
            texts.reverse();
        }
        (texts.len() == count).then_some(texts)
    }

    /// A random string that the structures of `var` allow.
    fn text(&mut self, var: VarId, lengths: Interval) -> Option<Vec<u8>> {
        let (model, spec) = (self.state.model, &self.state.model.vars[var]);
        let VarKind::Letter(alphabet) = &spec.kind else {
            return None;
        };
        let length = self.rng.usize(lengths.lo as usize..=lengths.hi as usize);
        let checker = |&it: &StructureId| {
            model.structures[it].structure.checker(length, &self.state.frame).ok()
        };
        let mut checkers = spec.rules.structures.iter().map(checker).collect::<Option<Vec<_>>>()?;
        let letter = |_| {
            let start = self.rng.usize(..alphabet.len());
            let mut places = (start..alphabet.len()).chain(0..start);
            let place = places.find(|&it| {
                checkers.iter().all(|checker| checker.violation([it as i128; 2]).is_none())
            })?;
            checkers.iter_mut().for_each(|checker| checker.accept([place as i128; 2]));
            Some(alphabet[place])
        };
        (0..length).map(letter).collect()
    }
}
