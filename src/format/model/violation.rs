//! Whether a value may come next. Validation, generation, mutation and shrinking all ask here, so
//! they cannot disagree.

use std::cmp::Ordering;

use super::breach::{Breach, BreachCause};
use super::compact::{digest, pair_key};
use super::expr::Env;
use super::frame::Trial;
use super::ids::{RelationId, VarId};
use super::rules::{Distinct, Sum};
use super::state::State;
use super::var::{Rules, Var, VarKind};

impl State<'_> {
    /// The rule that `value` would break as the next value of `var`.
    #[inline(always)]
    pub fn violation(&self, var: VarId, value: i128) -> Option<Breach> {
        let spec = &self.model.vars[var];
        match spec.derived.has_only_range && spec.range.contains(value) {
            true => None,
            false => self.check_rules(spec, var, value),
        }
    }

    /// Calls only the checks that have something to do, since most variables have one kind of rule.
    fn check_rules(&self, spec: &Var, var: VarId, value: i128) -> Option<Breach> {
        let breach = |rule, cause| Some(Breach { rule, cause });
        let Rules { fixed, relations, members, order, text_order, sums, distincts, structures } =
            &spec.rules;
        let (model, is_in_range) = (self.model, spec.range.contains(value));
        for numbers in [if is_in_range { &[][..] } else { fixed }, relations] {
            if !numbers.is_empty()
                && let Some(number) = self.broken_relation(numbers, var, value)
            {
                return breach(model.relations[number].rule, BreachCause::Relation(number));
            }
        }
        if let Some((members, rule)) = members
            && (spec.derived.has_gaps || !is_in_range)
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
            && let Some(after) = self.previous[spec.family]
            && !order.allows(value.cmp(&after))
        {
            return breach(order.rule, BreachCause::OutOfOrder { after });
        }
        if let Some(order) = text_order
            && let Some(text) = self.trial(var, value).text
            && let Some(after) = &self.previous_texts[spec.family]
            && !order.allows(self.compare_texts(var, &text.concat(), after))
        {
            return breach(order.rule, BreachCause::TextOutOfOrder);
        }
        if distincts.is_empty() && structures.is_empty() {
            return None;
        }
        self.check_distinct_and_structures(var, value)
    }

    /// The first of these relations that `value` would break.
    #[inline(never)]
    pub fn broken_relation(
        &self,
        numbers: &[RelationId],
        var: VarId,
        value: i128,
    ) -> Option<RelationId> {
        let trial = self.trial(var, value);
        numbers.iter().find(|&&number| !self.model.relations[number].holds(&trial)).copied()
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
    #[inline(always)]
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
    #[inline(always)]
    pub(super) fn key(&self, distinct: &Distinct, trial: &Trial) -> Option<i128> {
        let mut key = None;
        for &var in &distinct.vars {
            let part = match distinct.of_texts && self.model.string_of(var).is_some() {
                true => digest(trial.text_of(var)?),
                false => trial.var(var),
            };
            key = Some(key.map_or(part, |key| pair_key(key, part)));
        }
        key
    }
}
