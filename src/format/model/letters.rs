//! Checks many letters of a string in one go, against tables that are worked out once.

use fastrand::Rng;

use super::ids::{LoopId, VarId};
use super::interval::Interval;
use super::rules::Sum;
use super::state::State;
use super::var::{RunLimit, Var, VarKind};

/// Bounds the memory that a run takes.
pub(super) const LONGEST_RUN: usize = 1 << 16;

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
    pub(super) fn new(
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
        Self {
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
        }
    }

    /// Works out which letters need no check. This is apart from `new`, which would copy the run.
    #[inline(always)]
    pub(super) fn start(&mut self) {
        if self.checks && !self.spec.derived.run_limits.is_empty() {
            self.apply_limits();
        }
        self.ask_checkers();
    }

    fn apply_limits(&mut self) {
        let (model, frame) = (self.state.model, &self.state.frame);
        let mut range = self.spec.range;
        for (number, limit) in &self.spec.derived.run_limits {
            match limit {
                RunLimit::Bound(side) => {
                    let allowed = model.relations[*number].allowed(*side, frame);
                    range = range.meet(allowed.unwrap_or(Interval::EMPTY));
                }
                RunLimit::Before(position) => {
                    let first = model.loops[self.id].first;
                    let place = position.value(frame).map(|it| it.saturating_sub(first));
                    let ahead = self.start as i128..self.end as i128;
                    self.end =
                        place.filter(|it| ahead.contains(it)).map_or(self.end, |it| it as usize);
                }
            }
        }
        match range.is_empty() {
            true => self.end = self.start,
            false => self.range = (range.lo as u8, range.hi as u8),
        }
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
        self.extend(text.len(), |at| spec.place_of(text[at]));
    }

    /// Adds up to `count` letters, until there is none or a rule may refuse one.
    #[inline(always)]
    pub fn extend(&mut self, count: usize, letter_at: impl Fn(usize) -> Option<u8>) {
        let (count, start) = (count.min(self.left()), self.letters.len());
        // A structure that is the only rule sees all the letters in one call.
        if let [only] = self.spec.rules.structures[..]
            && (self.has_checkers && self.spec.derived.free_letters == u128::MAX)
            && let Some(checker) = &mut self.state.checkers[only]
        {
            for at in 0..count {
                match letter_at(at) {
                    Some(it) if self.range.0 <= it && it <= self.range.1 => self.letters.push(it),
                    _ => break,
                }
            }
            let accepted = checker.accept_letters(&self.letters[start..]);
            return self.letters.truncate(start + accepted);
        }
        for at in 0..count {
            match letter_at(at) {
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
            if tally.added.saturating_add(tally.sum.terms[place]) > tally.room {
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
            tally.added = tally.added.saturating_add(tally.sum.terms[place]);
        }
        true
    }

    /// Stops showing letters to the structures, if they allow the same ones in all the places left.
    #[inline(always)]
    fn ask_checkers(&mut self) {
        let mut range = Interval::new(self.range.0.into(), self.range.1.into());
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
    pub(super) fn finish(&mut self) -> usize {
        let (next, state, letters) = (self.row(), &mut *self.state, &self.letters[..]);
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

/// A random letter of so many. Scaling 32 bits is even enough, and saves the call that a range costs.
#[inline(always)]
pub fn below(rng: &mut Rng, bound: usize) -> usize {
    (((rng.u64(..) >> 32) * bound as u64) >> 32) as usize
}

/// Adds the characters that `letters` stand for to `text`.
#[inline]
pub fn spell(letters: &[u8], alphabet: &[u8], text: &mut Vec<u8>) {
    text.extend(letters.iter().map(|&letter| alphabet[usize::from(letter)]));
}
