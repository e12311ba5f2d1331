//! Works out once what the rules on a string say of each letter, for a [`LetterRun`](super::LetterRun).

use std::cmp::Ordering;

use super::expr::{Env, Expr, Held, Index, Text};
use super::ids::{RelationId, SumId, VarId};
use super::layout::Model;
use super::var::{Rules, VarKind};

/// Works out the tables of each string, and whether they cover its rules.
pub fn tabulate(model: &mut Model) {
    for var in model.vars.keys() {
        let VarKind::Letter(alphabet) = model.vars[var].kind.clone() else { continue };
        let place = |byte| Some(alphabet.iter().position(|&it| it == byte)? as u8);
        model.vars[var].derived.places = (0..=u8::MAX).map(place).collect();
        // A run has a bit for each letter. Inference may try an alphabet that has none.
        if !(1..=u128::BITS as usize).contains(&alphabet.len()) || !has_runs(model, var) {
            continue;
        }
        let (letters, spec) = (0..alphabet.len() as i128, &model.vars[var]);
        let mut followers = Vec::new();
        for last in letters.clone().filter(|_| !spec.rules.relations.is_empty()) {
            let may_follow = |&letter: &i128| {
                let pair = Neighbours { var, last, letter };
                spec.rules.relations.iter().all(|&it| model.relations[it].holds(&pair))
            };
            followers.push(letters.clone().filter(may_follow).fold(0, |all, it| all | 1 << it));
        }
        let mut free = if followers.is_empty() { u128::MAX } else { 0 };
        for &number in &spec.rules.sums {
            let sum = &mut model.sums[number];
            let term = |letter| sum.term.value(&Neighbours { var, last: 0, letter }).unwrap_or(0);
            sum.terms_of_letters = letters.clone().map(term).collect();
            free &= !sum.counted_letters();
        }
        let derived = &mut model.vars[var].derived;
        (derived.has_runs, derived.followers, derived.free_letters) = (true, followers, free);
    }
}

/// Whether each rule on a letter is a structure, a sum of single letters, a relation with the
/// letter before it, or a rule on the whole string.
fn has_runs(model: &Model, var: VarId) -> bool {
    let (spec, Some(rows)) = (&model.vars[var], model.string_of(var)) else { return false };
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
    let before = [Expr::Var(rows.position).plus(-1)];
    let is_of_neighbours = |&number: &RelationId| {
        let relation = &model.relations[number];
        let is_other = |part: &Expr| match part {
            Expr::Element(list, subscripts) => *list != var || *subscripts != before,
            Expr::Var(other) => *other != var && *other != rows.position,
            part => matches!(part, Expr::Total(_) | Expr::Compare(_)),
        };
        // The position may stand only in the subscripts.
        let count = |is_it: &dyn Fn(&Expr) -> bool| {
            let mut count = 0;
            for side in [&relation.left, &relation.right] {
                side.each(&mut |part| count += usize::from(is_it(part)));
            }
            count
        };
        relation.only_at.is_empty()
            && !relation.any(is_other)
            && count(&|it| *it == Expr::Var(rows.position))
                == count(&|it| matches!(it, Expr::Element(..)))
    };
    let is_of_one_letter = |&number: &SumId| {
        let sum = &model.sums[number];
        let is_other = |part: &Expr| match part {
            Expr::Var(other) => *other != var,
            part => matches!(part, Expr::Total(_)),
        };
        !sum.in_every_prefix && !sum.term.is_partial() && !sum.term.any(is_other)
    };
    (members.is_none() && order.is_none() && rows.borrowed.is_empty())
        && distincts.iter().all(|&it| model.distincts[it].of_texts)
        && (relations.iter().all(is_of_neighbours) && sums.iter().all(is_of_one_letter))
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
