//! Checks many letters of a string in one go, against tables that are worked out once.

use std::cmp::Ordering;

use super::expr::{Env, Expr, Held, Index, Text};
use super::ids::{LoopId, RelationId, SumId, VarId};
use super::layout::Model;
use super::rules::Sum;
use super::state::State;
use super::var::{Rules, Var, VarKind};

/// Bounds the memory that a run takes.
const LONGEST_RUN: usize = 1 << 16;

/// Letters in a row, as places in the alphabet. A letter that it refuses may still be valid, and
/// is left to [`State::violation`].
pub struct LetterRun<'a, 'm> {
    pub state: &'a mut State<'m>,
    pub id: LoopId,
    pub var: VarId,
    spec: &'m Var,
    checks: bool,
    letters: &'a mut Vec<u8>,
    /// The place in the string of the run's first letter, and the place where it must end.
    start: usize,
    end: usize,
    /// The least and the greatest letter that may be allowed.
    pub range: (u8, u8),
    /// Whether the structures must still see each letter.
    has_checkers: bool,
    tallies: Vec<Tally<'m>>,
    /// A bit for each letter that needs no check, wherever it comes.
    pub free: u128,
}

/// What the run has added to a sum, and how much it may add.
struct Tally<'m> {
    sum: &'m Sum,
    added: i128,
    room: i128,
}

impl<'a, 'm> LetterRun<'a, 'm> {
    /// Starts at the present row of the loop `id`, which holds the letters of `var`.
    #[inline(always)]
    pub fn new(
        state: &'a mut State<'m>,
        id: LoopId,
        var: VarId,
        checks: bool,
        letters: &'a mut Vec<u8>,
    ) -> Self {
        let (model, run) = (state.model, state.runs[id]);
        let spec = &model.vars[var];
        // The rules on a whole string are checked at its last letter.
        let end = (run.count - usize::from(spec.derived.keeps_text)).min(run.row + LONGEST_RUN);
        let mut tallies = Vec::new();
        for &number in &spec.rules.sums {
            let sum = &model.sums[number];
            let most = if sum.term_range.lo < 0 { i128::MAX } else { state.sum_range(sum).hi };
            let room = most.saturating_sub(state.frame.totals[sum.slot]);
            tallies.push(Tally { sum, added: 0, room });
        }
        letters.clear();
        let mut this = Self {
            range: (spec.range.lo as u8, spec.range.hi as u8),
            start: run.row,
            has_checkers: true,
            free: 0,
            state,
            id,
            var,
            spec,
            checks,
            letters,
            end,
            tallies,
        };
        this.ask_checkers();
        this
    }

    /// The place in the string of the next letter.
    #[inline]
    pub fn row(&self) -> usize {
        self.start + self.letters.len()
    }

    /// How many more letters the run may have.
    #[inline]
    pub fn left(&self) -> usize {
        self.end - self.row()
    }

    /// What the run has added to the sum at this place among the variable's rules.
    #[inline]
    pub fn added(&self, place: usize) -> i128 {
        self.tallies[place].added
    }

    /// Adds the letter, unless a rule may refuse it. There must be some [`LetterRun::left`].
    #[inline(always)]
    pub fn push(&mut self, letter: u8) -> bool {
        let is_taken = self.free >> letter & 1 == 1 || self.take(letter);
        if is_taken {
            self.letters.push(letter);
        }
        is_taken
    }

    /// Adds `count` letters, which must be among the `free` ones.
    #[inline(never)]
    pub fn fill(&mut self, count: usize, mut draw: impl FnMut() -> u8) {
        let start = self.letters.len();
        self.letters.resize(start + count, 0);
        for letter in &mut self.letters[start..] {
            *letter = draw();
        }
    }

    /// Adds the characters of `text`, up to one that a rule may refuse.
    pub fn read(&mut self, text: &[u8]) {
        let spec = self.spec;
        for &byte in &text[..text.len().min(self.left())] {
            match spec.place_of(byte) {
                Some(letter) if self.push(letter) => {}
                _ => break,
            }
        }
    }

    /// Passes over letters that nothing depends on.
    pub fn skip(&mut self) {
        self.letters.resize(self.end - self.start, 0);
    }

    fn take(&mut self, letter: u8) -> bool {
        let (place, row) = (usize::from(letter), [letter.into(); 2]);
        if letter < self.range.0 || letter > self.range.1 {
            return false;
        }
        if !self.spec.derived.followers.is_empty() {
            let last = match self.letters.last() {
                Some(&last) => usize::from(last),
                None if self.start == 0 => return false,
                None => self.state.frame.values[self.var] as usize,
            };
            if self.spec.derived.followers[last] >> letter & 1 == 0 {
                return false;
            }
        }
        for tally in &self.tallies {
            if tally.added.saturating_add(tally.sum.terms_of_letters[place]) > tally.room {
                return false;
            }
        }
        if self.has_checkers {
            let (numbers, checkers) = (&self.spec.rules.structures, &mut self.state.checkers);
            for &number in numbers {
                if matches!(&checkers[number], Some(it) if it.violation(row).is_some()) {
                    return false;
                }
            }
            for &number in numbers {
                if let Some(checker) = &mut checkers[number] {
                    checker.accept(row);
                }
            }
            self.ask_checkers();
        }
        for tally in &mut self.tallies {
            tally.added = tally.added.saturating_add(tally.sum.terms_of_letters[place]);
        }
        true
    }

    /// Stops showing letters to the structures, if they allow the same ones in all the places left.
    #[inline(always)]
    fn ask_checkers(&mut self) {
        let mut range = self.spec.range;
        for &number in &self.spec.rules.structures {
            match self.state.checkers[number].as_ref().map(|it| it.free_letters()) {
                Some(Some(free)) if !range.meet(free).is_empty() => range = range.meet(free),
                Some(_) => return,
                None => {}
            }
        }
        (self.range, self.has_checkers) = ((range.lo as u8, range.hi as u8), false);
        self.free = bits(self.range) & self.spec.derived.free_letters;
    }

    /// Tells the state of the letters, and gives the row after them.
    #[inline(always)]
    pub fn finish(self) -> usize {
        let (next, state, letters) = (self.row(), self.state, &self.letters[..]);
        let (Some(&last), model) = (letters.last(), state.model) else { return next };
        state.frame.values[self.var] = last.into();
        state.frame.values[model.loops[self.id].position] =
            model.loops[self.id].first + next as i128 - 1;
        for tally in &self.tallies {
            state.add_to_sum(tally.sum, tally.added);
        }
        if State::retains(self.spec, self.checks) {
            for (place, &letter) in letters.iter().enumerate() {
                state.frame.lists[self.var].put(self.start + place, letter.into());
            }
        }
        if let (true, VarKind::Letter(alphabet)) = (self.spec.derived.keeps_text, &self.spec.kind) {
            spell(letters, alphabet, &mut state.frame.texts[self.var]);
        }
        next
    }
}

/// A bit for each letter from the first to the last.
#[inline]
pub fn bits((first, last): (u8, u8)) -> u128 {
    (u128::MAX >> (127 - last)) & (u128::MAX << first)
}

/// Adds the characters that `letters` stand for to `text`.
pub fn spell(letters: &[u8], alphabet: &[u8], text: &mut Vec<u8>) {
    let start = text.len();
    text.extend_from_slice(letters);
    for letter in &mut text[start..] {
        *letter = alphabet[usize::from(*letter)];
    }
}

/// Works out the tables of each string, and whether they cover its rules.
pub fn tabulate(model: &mut Model) {
    for var in model.vars.keys() {
        let VarKind::Letter(alphabet) = model.vars[var].kind.clone() else { continue };
        let place = |byte| Some(alphabet.iter().position(|&it| it == byte)? as u8);
        model.vars[var].derived.places = (0..=u8::MAX).map(place).collect();
        if alphabet.len() > u128::BITS as usize || !has_runs(model, var) {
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
