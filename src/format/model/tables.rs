//! Works out once what the rules say of each letter, or of each value of a variable that has few.

use std::cmp::Ordering;

use super::expr::{Env, Expr, Held, Index, Text};
use super::ids::{SumId, VarId};
use super::layout::{Loop, Model};
use super::rules::Relation;
use super::var::{Rules, RunLimit, VarKind};

/// A [`LetterRun`](super::LetterRun) has a bit for each letter.
const MOST_VALUES: i128 = u128::BITS as i128;

pub fn tabulate(model: &mut Model) {
    model.sums.keys().for_each(|number| tabulate_terms(model, number));
    for var in model.vars.keys() {
        let VarKind::Letter(alphabet) = model.vars[var].kind.clone() else { continue };
        let place = |byte| Some(alphabet.iter().position(|&it| it == byte)? as u8);
        model.vars[var].derived.places = (0..=u8::MAX).map(place).collect();
        // Inference may try an alphabet that has no letters.
        if (1..=MOST_VALUES).contains(&(alphabet.len() as i128)) {
            tabulate_runs(model, var, alphabet.len() as i128);
        }
    }
}

fn tabulate_terms(model: &mut Model, number: SumId) {
    let sum = &mut model.sums[number];
    let (var, spec) = (sum.last, &model.vars[sum.last]);
    let values = match spec.kind {
        VarKind::Letter(_) => spec.kind.range(),
        _ if sum.is_count => spec.range,
        _ => return,
    };
    let is_other = |part: &Expr| match part {
        Expr::Var(other) => *other != var,
        part => matches!(part, Expr::Total(_)),
    };
    if values.hi < MOST_VALUES && !sum.term.is_partial() && !sum.term.any(is_other) {
        let term = |letter| sum.term.value(&Neighbours { var, last: 0, letter }).unwrap_or(0);
        sum.terms = (0..=values.hi).map(term).collect();
    }
}

/// Gives a string runs if each rule on a letter is a structure, a sum of single letters, a relation
/// with the letter before it, a [`RunLimit`], or a rule on the whole string.
fn tabulate_runs(model: &mut Model, var: VarId, letters: i128) {
    let (spec, Some(rows)) = (&model.vars[var], model.string_of(var)) else { return };
    let Rules {
        fixed: _,
        structures: _,
        text_order: _,
        relations,
        members,
        order,
        sums,
        distincts,
    } = &spec.rules;
    let sums = sums.iter().map(|&it| &model.sums[it]);
    let has_tables = (members.is_none() && order.is_none() && rows.borrowed.is_empty())
        && distincts.iter().all(|&it| model.distincts[it].of_texts)
        && sums.clone().all(|it| it.last == var && !it.in_every_prefix && !it.terms.is_empty());
    if !has_tables {
        return;
    }
    let (mut limits, mut of_neighbours) = (Vec::new(), Vec::new());
    for &number in relations {
        let relation = &model.relations[number];
        match run_limit(relation, var, rows) {
            Some(limit) => limits.push((number, limit)),
            None if is_of_neighbours(relation, var, rows) => of_neighbours.push(relation),
            None => return,
        }
    }
    let mut followers = Vec::new();
    for last in (0..letters).filter(|_| !of_neighbours.is_empty()) {
        let may_follow = |&letter: &i128| {
            of_neighbours.iter().all(|it| it.holds(&Neighbours { var, last, letter }))
        };
        followers.push((0..letters).filter(may_follow).fold(0, |all, it| all | 1 << it));
    }
    let counted = sums.fold(0, |all, sum| all | sum.counted_letters());
    let derived = &mut model.vars[var].derived;
    derived.free_letters = if followers.is_empty() { !counted } else { 0 };
    (derived.has_runs, derived.followers, derived.run_limits) = (true, followers, limits);
}

fn run_limit(relation: &Relation, var: VarId, rows: &Loop) -> Option<RunLimit> {
    if let Some((_, position)) = relation.only_at.iter().find(|it| it.0 == rows.position) {
        return Some(RunLimit::Before(position.clone()));
    }
    let side = relation.side_of(var).filter(|_| relation.is_plain())?;
    let is_fixed = relation.bound(side).vars().into_iter().all(|it| rows.is_fixed(it));
    is_fixed.then_some(RunLimit::Bound(side))
}

/// Whether the relation looks only at a letter of `var` and the one before it.
fn is_of_neighbours(relation: &Relation, var: VarId, rows: &Loop) -> bool {
    let before = [Expr::Var(rows.position).plus(-1)];
    let is_other = |part: &Expr| match part {
        Expr::Element(list, subscripts) => *list != var || *subscripts != before,
        Expr::Var(other) => *other != var && *other != rows.position,
        part => matches!(part, Expr::Total(_) | Expr::Compare(_)),
    };
    let count = |is_it: &dyn Fn(&Expr) -> bool| {
        let mut count = 0;
        for side in [&relation.left, &relation.right] {
            side.each(&mut |part| count += usize::from(is_it(part)));
        }
        count
    };
    // The position may stand only in the subscripts.
    (relation.only_at.is_empty() && !relation.any(is_other))
        && count(&|it| *it == Expr::Var(rows.position))
            == count(&|it| matches!(it, Expr::Element(..)))
}

/// A letter of `var` and the one before it, which is all that the tabulated rules look at.
struct Neighbours {
    var: VarId,
    last: i128,
    letter: i128,
}

impl Env for Neighbours {
    fn var(&self, var: VarId) -> i128 {
        if var == self.var { self.letter } else { 0 }
    }

    fn element(&self, _: VarId, _: Index) -> Held<i128> {
        Held::Earlier(self.last)
    }

    fn total(&self, _: SumId) -> i128 {
        0
    }

    fn compare(&self, _: &[Text; 2]) -> Option<Ordering> {
        None
    }
}
