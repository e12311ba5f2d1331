//! What has been read or written so far, and the rules that are checked when a list or a record ends.

use typed_index_collections::{TiVec, ti_vec};

use super::breach::{Breach, BreachCause};
use super::compact::Seen;
use super::expr::Expr;
use super::frame::{Frame, Trial};
use super::ids::{DistinctId, LoopId, RelationId, StructureId, SumId, VarId};
use super::interval::Interval;
use super::layout::Model;
use super::rules::{Moment, Placed, Reach, Sum};
use super::structure::Checker;
use super::var::{Retention, Var, VarKind};

/// A loop that is under way.
#[derive(Debug, Clone, Copy, Default)]
pub struct Run {
    pub count: usize,
    pub row: usize,
}

/// What starts afresh, or ends, with a loop.
#[derive(Debug, Clone, Default)]
struct Members {
    vars: Vec<VarId>,
    structures: Vec<StructureId>,
    /// There are such variables or structures, or sums or distinctness rules of the loop.
    has_any: bool,
}

/// How to take back one step of a row that is given up.
enum Undo {
    Total(SumId, i128),
    Seen(DistinctId, i128),
    Previous(VarId, Option<i128>),
    PreviousText(VarId, Option<Vec<u8>>),
}

pub struct State<'m> {
    pub model: &'m Model,
    pub frame: Frame,
    pub runs: TiVec<LoopId, Run>,
    /// For each name with an order, its last value in the list under way.
    pub(super) previous: TiVec<VarId, Option<i128>>,
    pub(super) previous_texts: TiVec<VarId, Option<Vec<u8>>>,
    pub(super) seen: TiVec<DistinctId, Seen>,
    pub(super) checkers: TiVec<StructureId, Option<Box<dyn Checker + 'm>>>,
    members: TiVec<LoopId, Members>,
    /// The relations that are checked at the end of a record.
    late_relations: Vec<RelationId>,
    journal: Vec<Undo>,
    /// How many rows that may be given up are under way.
    open_rows: usize,
}

impl<'m> State<'m> {
    pub fn new(model: &'m Model) -> Self {
        let vars = model.vars.len();
        let mut members: TiVec<LoopId, _> = ti_vec![Members::default(); model.loops.len()];
        for (id, var) in model.vars.iter_enumerated() {
            let is_tracked = var.derived.retention != Retention::Nothing
                || var.rules.order.is_some()
                || var.derived.keeps_text;
            let loops = model.around(var.parent).take(2).filter(|_| is_tracked);
            loops.for_each(|rows| members[rows].vars.push(id));
        }
        for (number, placed) in model.structures.iter_enumerated() {
            members[placed.rows].structures.push(number);
        }
        for (id, members) in members.iter_mut_enumerated() {
            members.has_any = !members.vars.is_empty()
                || !members.structures.is_empty()
                || model.sums.iter().any(|it| it.reach == Reach::Loop(id))
                || model.distincts.iter().any(|it| it.within == id);
        }
        let is_late = |&it: &RelationId| model.relations[it].moment == Moment::Late;
        Self {
            model,
            frame: Frame {
                values: ti_vec![0; vars],
                lists: ti_vec![Default::default(); vars],
                texts: ti_vec![Vec::new(); vars],
                totals: ti_vec![0; model.sums.len()],
            },
            runs: ti_vec![Run::default(); model.loops.len()],
            previous: ti_vec![None; vars],
            previous_texts: ti_vec![None; vars],
            seen: ti_vec![Seen::default(); model.distincts.len()],
            checkers: model.structures.iter().map(|_| None).collect(),
            members,
            late_relations: model.relations.keys().filter(is_late).collect(),
            journal: Vec::new(),
            open_rows: 0,
        }
    }

    #[inline(always)]
    pub fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&self.frame)
    }

    /// The run of the loop that holds `var`.
    #[inline]
    pub fn run_of(&self, var: VarId) -> Option<Run> {
        self.model.vars[var].parent.map(|id| self.runs[id])
    }

    /// The value before this one in an ordered list.
    #[inline]
    pub fn previous(&self, var: VarId) -> Option<i128> {
        self.previous[self.model.vars[var].family]
    }

    #[inline(always)]
    pub fn trial(&self, var: VarId, value: i128) -> Trial<'_> {
        let (spec, run) = (&self.model.vars[var], self.run_of(var).unwrap_or_default());
        let text = match &spec.kind {
            _ if !spec.derived.keeps_text => None,
            VarKind::Word(words) => Some([words[value as usize].as_bytes(), &[]]),
            VarKind::Letter(alphabet) if run.row + 1 == run.count => {
                Some([&self.frame.texts[var][..], &alphabet[value as usize..][..1]])
            }
            _ => None,
        };
        Trial { frame: &self.frame, var, value, place: run.row, text }
    }

    /// What the row adds to `sum`, with `value` as the next value of `var`.
    #[inline(always)]
    pub fn term(&self, sum: &Sum, var: VarId, value: i128) -> i128 {
        match &sum.term {
            Expr::Var(only) if *only == var => value,
            _ if var == sum.last && (0..sum.terms.len() as i128).contains(&value) => {
                sum.terms[value as usize]
            }
            term => self.tried(term, var, value),
        }
    }

    #[inline(never)]
    fn tried(&self, term: &Expr, var: VarId, value: i128) -> i128 {
        term.value(&self.trial(var, value)).unwrap_or(0)
    }

    #[inline(always)]
    fn note(&mut self, undo: Undo) {
        if self.open_rows > 0 {
            self.journal.push(undo);
        }
    }

    /// Takes a value. Unless it `checks`, it keeps only what the layout needs.
    #[inline(always)]
    pub fn accept(&mut self, var: VarId, value: i128, checks: bool) {
        if self.model.vars[var].derived.is_remembered {
            self.remember(var, value, checks);
        }
        self.frame.values[var] = value;
    }

    #[inline(always)]
    pub(super) fn add_to_sum(&mut self, sum: &Sum, term: i128) {
        let total = self.frame.totals[sum.slot];
        self.frame.totals[sum.slot] = total.saturating_add(term);
        self.note(Undo::Total(sum.slot, total));
    }

    /// Whether a later rule, or the layout, looks up the elements of `spec`.
    #[inline]
    pub(super) fn retains(spec: &Var, checks: bool) -> bool {
        spec.derived.retention != Retention::Nothing && (checks || spec.derived.sets_layout)
    }

    fn remember(&mut self, var: VarId, value: i128, checks: bool) {
        let (model, spec) = (self.model, &self.model.vars[var]);
        for &number in spec.rules.distincts.iter().filter(|_| checks) {
            let distinct = &model.distincts[number];
            if let Some(key) = self.key(distinct, &self.trial(var, value)) {
                self.seen[distinct.slot].insert(key);
                self.note(Undo::Seen(distinct.slot, key));
            }
        }
        for sum in spec.rules.sums.iter().map(|&number| &model.sums[number]) {
            if sum.last == var {
                self.add_to_sum(sum, self.term(sum, var, value));
            }
        }
        if spec.rules.order.is_some() {
            let old = self.previous[spec.family].replace(value);
            self.note(Undo::Previous(spec.family, old));
        }
        if Self::retains(spec, checks) {
            let place = self.run_of(var).map_or(0, |run| run.row);
            self.frame.lists[var].put(place, value);
        }
        if spec.derived.keeps_text {
            self.keep_text(var, value);
        }
    }

    fn keep_text(&mut self, var: VarId, value: i128) {
        let spec = &self.model.vars[var];
        let is_whole = self.trial(var, value).text.is_some();
        let text = &mut self.frame.texts[var];
        match &spec.kind {
            VarKind::Letter(alphabet) => text.push(alphabet[value as usize]),
            VarKind::Word(words) => words[value as usize].as_bytes().clone_into(text),
            _ => {}
        }
        if is_whole && spec.rules.text_order.is_some() {
            let old = self.previous_texts[spec.family].replace(text.clone());
            self.note(Undo::PreviousText(spec.family, old));
        }
    }

    /// Starts a row that may be given up. The result is for [`State::close_row`].
    #[inline]
    pub fn open_row(&mut self) -> usize {
        self.open_rows += 1;
        self.journal.len()
    }

    #[inline]
    pub fn close_row(&mut self, mark: usize, is_kept: bool) {
        self.open_rows -= 1;
        if !is_kept {
            self.undo_from(mark);
        }
        if self.open_rows == 0 && !self.journal.is_empty() {
            self.journal.clear();
        }
    }

    fn undo_from(&mut self, mark: usize) {
        for undo in self.journal.drain(mark..).rev() {
            match undo {
                Undo::Total(slot, total) => self.frame.totals[slot] = total,
                Undo::Seen(slot, key) => self.seen[slot].remove(key),
                Undo::Previous(var, value) => self.previous[var] = value,
                Undo::PreviousText(var, text) => self.previous_texts[var] = text,
            }
        }
    }

    #[inline]
    pub fn start_record(&mut self) {
        self.start_sums(Reach::Record);
    }

    #[inline]
    fn start_sums(&mut self, reach: Reach) {
        for sum in self.model.sums.iter().filter(|sum| sum.reach == reach) {
            self.frame.totals[sum.slot] = 0;
        }
    }

    /// Whether anything is kept from row to row of the loop.
    #[inline(always)]
    pub fn has_list_rules(&self, id: LoopId) -> bool {
        self.members[id].has_any
    }

    /// Starts a loop of `count` rows, with nothing seen in it yet.
    #[inline(always)]
    pub fn enter(&mut self, id: LoopId, count: usize, checks: bool) -> Result<(), Breach> {
        self.runs[id] = Run { count, row: 0 };
        if self.has_list_rules(id) { self.start_members(id, count, checks) } else { Ok(()) }
    }

    fn start_members(&mut self, id: LoopId, count: usize, checks: bool) -> Result<(), Breach> {
        let (model, rows) = (self.model, &self.model.loops[id]);
        self.start_sums(Reach::Loop(id));
        for &var in &self.members[id].vars {
            let spec = &model.vars[var];
            if model.list_of(var) == Some(id) {
                self.previous_texts[spec.family] = None;
            }
            if spec.parent == Some(id) {
                let outer = rows.parent.filter(|_| spec.derived.retention == Retention::Grid);
                let (row, first) =
                    outer.map_or((0, 1), |it| (self.runs[it].row, model.loops[it].first));
                self.frame.lists[var].start_row(row, [first, rows.first]);
                self.frame.texts[var].clear();
                self.previous[spec.family] = None;
            } else {
                self.frame.lists[var] = Default::default();
            }
        }
        if !checks {
            return Ok(());
        }
        for distinct in model.distincts.iter().filter(|it| it.within == id) {
            let spec = &model.vars[distinct.vars[0]];
            // The elements of a grid are distinct within its outer loop.
            let inner = model.around(model.list_of(distinct.vars[0])).take_while(|&it| it != id);
            let lengths =
                inner.map(|it| model.loops[it].count.interval(&self.outlook(rows.position)).lo);
            let count = lengths.fold(count, |all, it| all.saturating_mul(it.max(1) as usize));
            self.seen[distinct.slot] = Seen::new(spec.range, count);
        }
        for &number in &self.members[id].structures {
            let placed = &model.structures[number];
            let checker = placed.structure.checker(count, &self.frame);
            self.checkers[number] = Some(checker.map_err(|cause| Breach {
                rule: placed.rule,
                cause: BreachCause::Rows(cause.into()),
            })?);
        }
        Ok(())
    }

    /// Takes the rows of the loop's structures for which `is_sure` holds as valid, until it ends.
    #[inline]
    pub fn skip_checks(&mut self, id: LoopId, is_sure: impl Fn(&Placed) -> bool) {
        for &number in &self.members[id].structures {
            self.checkers[number].take_if(|_| is_sure(&self.model.structures[number]));
        }
    }

    #[inline(always)]
    pub fn start_row(&mut self, id: LoopId, row: usize) {
        let rows = &self.model.loops[id];
        self.runs[id].row = row;
        self.frame.values[rows.position] = rows.first + row as i128;
        for &var in &rows.borrowed {
            self.frame.values[var] = self.frame.lists[var].get(row).unwrap_or(0);
        }
    }

    #[inline(always)]
    pub fn end_row(&mut self, id: LoopId) {
        for &number in &self.members[id].structures {
            if let Some(checker) = &mut self.checkers[number] {
                let [first, second] = self.model.structures[number].vars;
                checker.accept([self.frame.values[first], self.frame.values[second]]);
            }
        }
    }

    #[inline(always)]
    pub fn leave(&mut self, id: LoopId) -> Result<(), Breach> {
        if self.has_list_rules(id) { self.check_members(id) } else { Ok(()) }
    }

    fn check_members(&mut self, id: LoopId) -> Result<(), Breach> {
        for &number in &self.members[id].structures {
            if let Some(cause) = self.checkers[number].take().and_then(|it| it.finish()) {
                let (rule, cause) =
                    (self.model.structures[number].rule, BreachCause::Rows(cause.into()));
                return Err(Breach { rule, cause });
            }
        }
        self.check_sums(Reach::Loop(id))
    }

    /// Checks what had to wait for the whole record.
    pub fn end_record(&mut self) -> Result<(), Breach> {
        for at in 0..self.late_relations.len() {
            let number = self.late_relations[at];
            let relation = &self.model.relations[number];
            for row in 0..relation.scope.map_or(1, |id| self.runs[id].count) {
                relation.scope.inspect(|&id| self.start_row(id, row));
                if !relation.holds(&self.frame) {
                    let (rule, cause) = (relation.rule, BreachCause::Relation(number));
                    return Err(Breach { rule, cause });
                }
            }
        }
        self.check_sums(Reach::Record)
    }

    /// Checks the sums that end here.
    pub fn check_sums(&self, reach: Reach) -> Result<(), Breach> {
        for (number, sum) in self.model.sums.iter().enumerate() {
            let total = self.frame.totals[sum.slot];
            if sum.reach == reach && !sum.in_every_prefix && !self.sum_range(sum).contains(total) {
                return Err(Breach {
                    rule: sum.rule,
                    cause: BreachCause::Total(number.into(), total),
                });
            }
        }
        Ok(())
    }

    /// The totals that the sum's bounds allow.
    #[inline(always)]
    pub fn sum_range(&self, sum: &Sum) -> Interval {
        let mut range = Interval::new(i128::MIN, i128::MAX);
        if let Some(least) = &sum.least {
            range.lo = least.value(&self.frame).unwrap_or(range.lo);
        }
        if let Some(most) = &sum.most {
            range.hi = most.value(&self.frame).unwrap_or(range.hi);
        }
        range
    }
}
