//! Whether a value may come next. Validation, generation, mutation and shrinking all ask here, so
//! they cannot disagree.

use std::cmp::Ordering;

use super::breach::{Breach, BreachCause};
use super::compact::{digest, pair_key};
use super::expr::Env;
use super::frame::Trial;
use super::ids::VarId;
use super::rules::{Distinct, Sum};
use super::state::State;
use super::var::{Rules, VarKind};

impl State<'_> {
    /// The rule that `value` would break as the next value of `var`.
    #[inline]
    pub fn violation(&self, var: VarId, value: i128) -> Option<Breach> {
        let spec = &self.model.vars[var];
        match spec.derived.has_only_range && spec.range.contains(value) {
            true => None,
            false => (self.check_conditions(var, value))
                .or_else(|| self.check_distinct_and_structures(var, value)),
        }
    }

    /// Whether `value`, which is in the variable's range, meets its relations.
    pub fn meets_relations(&self, var: VarId, value: i128) -> bool {
        let (relations, trial) = (&self.model.vars[var].rules.relations, self.trial(var, value));
        relations.iter().all(|&it| self.model.relations[it].holds(&trial))
    }

    /// The relation, set, sum or order that `value` would break.
    fn check_conditions(&self, var: VarId, value: i128) -> Option<Breach> {
        let breach = |rule, cause| Some(Breach { rule, cause });
        let (model, spec, trial) = (self.model, &self.model.vars[var], self.trial(var, value));
        let Rules {
            fixed,
            relations,
            members,
            order,
            text_order,
            sums,
            distincts: _,
            structures: _,
        } = &spec.rules;
        let fixed = if spec.range.contains(value) { &[][..] } else { fixed };
        for &number in fixed.iter().chain(relations) {
            if !model.relations[number].holds(&trial) {
                return breach(model.relations[number].rule, BreachCause::Relation(number));
            }
        }
        if let Some((members, rule)) = members
            && members.binary_search(&value).is_err()
        {
            return breach(*rule, BreachCause::NotInSet);
        }
        for &number in sums {
            if let Some(total) = self.excess(&model.sums[number], var, value) {
                return breach(model.sums[number].rule, BreachCause::Total(number, total));
            }
        }
        if let Some(order) = order
            && let Some(after) = self.previous(var)
            && !order.allows(value.cmp(&after))
        {
            return breach(order.rule, BreachCause::OutOfOrder { after });
        }
        if let (Some(order), Some(text)) = (text_order, trial.text)
            && let Some(after) = &self.previous_texts[spec.family]
            && !order.allows(self.compare_texts(var, &text.concat(), after))
        {
            return breach(order.rule, BreachCause::TextOutOfOrder);
        }
        None
    }

    /// The distinctness rule or the structure that `value` would break.
    pub fn check_distinct_and_structures(&self, var: VarId, value: i128) -> Option<Breach> {
        let breach = |rule, cause| Some(Breach { rule, cause });
        let (model, spec) = (self.model, &self.model.vars[var]);
        for &number in &spec.rules.distincts {
            let distinct = &model.distincts[number];
            let key = self.key(distinct, &self.trial(var, value));
            if key.is_some_and(|it| self.seen[distinct.slot].contains(it)) {
                return breach(distinct.rule, BreachCause::Repeated);
            }
        }
        for &number in &spec.rules.structures {
            let placed = &model.structures[number];
            if let VarKind::Length(_) = spec.kind {
                let count = usize::try_from(value).unwrap_or(usize::MAX);
                if let Err(cause) = placed.structure.checker(count, &self.frame) {
                    return breach(placed.rule, BreachCause::Rows(cause.into()));
                }
            } else if let Some(checker) = &self.checkers[number] {
                let of = |id| {
                    if id == var { value } else { self.frame.values[id] }
                };
                if let Some(cause) = checker.violation([of(placed.vars[0]), of(placed.vars[1])]) {
                    return breach(placed.rule, BreachCause::Row(cause));
                }
            }
        }
        None
    }

    /// In dictionary order, or for long numbers by value.
    pub fn compare_texts(&self, var: VarId, a: &[u8], b: &[u8]) -> Ordering {
        match (a.strip_prefix(b"-"), b.strip_prefix(b"-")) {
            _ if !self.model.is_digit(var) => a.cmp(b),
            (Some(a), Some(b)) => (b.len(), b).cmp(&(a.len(), a)),
            (None, None) => (a.len(), a).cmp(&(b.len(), b)),
            (a, b) => b.is_some().cmp(&a.is_some()),
        }
    }

    /// The total with the term of `value`, if that is already a fault.
    fn excess(&self, sum: &Sum, var: VarId, value: i128) -> Option<i128> {
        // A sum that only grows is blamed on the term that takes it too far.
        if sum.last != var || !sum.in_every_prefix && sum.term_range.lo < 0 {
            return None;
        }
        let total = self.frame.totals[sum.slot].saturating_add(self.term(sum, var, value));
        let range = self.sum_range(sum);
        (total > range.hi || sum.in_every_prefix && total < range.lo).then_some(total)
    }

    /// One number for a row's values, once they are complete.
    pub(super) fn key(&self, distinct: &Distinct, trial: &Trial) -> Option<i128> {
        let mut parts = distinct.vars.iter().map(|&var| {
            match distinct.of_texts && self.model.string_of(var).is_some() {
                true => trial.text_of(var).map(digest),
                false => Some(trial.var(var)),
            }
        });
        let first = parts.next()??;
        parts.try_fold(first, |key, part| Some(pair_key(key, part?)))
    }
}
