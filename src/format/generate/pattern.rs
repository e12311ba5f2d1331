//! Patterns of values: distributions that favour edge cases, and the usual worst cases.

use std::iter::repeat_n;

use fastrand::Rng;

use super::sequences;
use crate::format::model::{Column, Interval, NumberSet, Seen};

/// What one variable's values are like throughout a record.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pattern {
    Uniform,
    /// Bounds, zeros, round numbers and ties, among others.
    EdgeCases,
    /// Each value at or beside a bound.
    Extremes,
    Negative,
    /// Mostly the value nearest zero; one value in so many is random.
    Sparse(u8),
    /// Mostly the upper bound; one value in so many is random.
    Dense(u8),
    Highest,
    Lowest,
    Near(i128),
    /// Half the upper bound. A string gets half its length.
    Half,
    SquareRoot,
    /// The greatest prime.
    Prime,
    /// A large number with very many divisors.
    ManyDivisors,
    /// One edge case, repeated.
    Constant,
    /// Two or three values.
    Few,
    /// Two values take turns.
    Alternating,
    Ascending,
    Descending,
    Palindrome,
    /// Up to the middle, and down again.
    OrganPipe,
    /// The lowest value everywhere but at the end, as in `aaab`.
    LastDiffers,
    FirstDiffers,
    /// Each string is the complement of the one before. With `true`, the first is a complement too.
    ThueMorse(bool),
    /// Against a quicksort whose pivot is the middle element.
    MiddlePivotKiller,
    /// Against a quicksort whose pivot is the median of the first, middle and last elements.
    MedianOfThreeKiller,
    /// Keys for one bucket of a hash table that grows through these bucket counts.
    BucketCollisions(Vec<u64>),
    /// Keys that fill the probe sequence of one key in CPython's `dict`.
    DictCollisions,
}

impl Pattern {
    /// A pattern for a random input.
    pub(super) fn random(rng: &mut Rng) -> &'static Self {
        match rng.u8(..20) {
            0..2 => &Self::Uniform,
            2..4 => &Self::EdgeCases,
            4..6 => &Self::Few,
            6 => &Self::Highest,
            7 => &Self::Lowest,
            8 => &Self::Ascending,
            9 => &Self::Descending,
            10 => &Self::Extremes,
            11 => &Self::Negative,
            12 => &Self::Constant,
            13 => &Self::Alternating,
            14 => &Self::Palindrome,
            15 => &Self::Sparse(4),
            16 => &Self::Sparse(6),
            17 => &Self::Sparse(48),
            18 => &Self::Dense(4),
            _ => &Self::Dense(48),
        }
    }

    /// One value. A pattern of whole lists gives a uniform one.
    #[inline]
    pub(super) fn draw(&self, rng: &mut Rng, range: Interval) -> i128 {
        match *self {
            Self::Highest => range.hi,
            Self::Lowest => range.lo,
            Self::Extremes => near_bound(rng, range),
            Self::EdgeCases => edge_case(rng, range),
            Self::Negative => edge_case(rng, Interval::new(range.lo, range.nearest(-1))),
            Self::Sparse(rarity) => mostly(rng, range, range.nearest(0), rarity),
            Self::Dense(rarity) => mostly(rng, range, range.hi, rarity),
            Self::Near(value) => range.nearest(value),
            Self::Half => range.nearest(range.hi / 2),
            Self::SquareRoot => range.nearest(range.hi.max(0).isqrt()),
            Self::Prime => range.nearest(NumberSet::Primes.at_most(range.hi, 0).unwrap_or(2)),
            Self::ManyDivisors => range.nearest(sequences::many_divisors(range.hi)),
            _ => uniform(rng, range),
        }
    }

    /// Whether each value is drawn on its own, so that [`Pattern::plan`] gives none.
    #[inline]
    pub(super) fn is_independent(&self) -> bool {
        use Pattern::*;
        matches!(self, Uniform | EdgeCases | Extremes | Negative | Sparse(_) | Dense(_))
            || matches!(self, Highest | Lowest | Near(_) | Half | SquareRoot)
    }

    /// A whole list, or an empty one if the values are drawn one by one. The list is number `row`
    /// of its name.
    pub(super) fn plan(&self, rng: &mut Rng, range: Interval, count: usize, row: usize) -> Column {
        match self {
            Self::Constant => repeat_n(edge_case(rng, range), count).collect(),
            Self::Prime | Self::ManyDivisors => repeat_n(self.draw(rng, range), count).collect(),
            Self::Few | Self::Alternating => {
                let (few, kinds) = ([(); 3].map(|()| edge_case(rng, range)), rng.usize(2..=3));
                let pick = |at| if *self == Self::Few { rng.usize(..kinds) } else { at % 2 };
                (0..count).map(pick).map(|kind| few[kind]).collect()
            }
            Self::Ascending | Self::Descending | Self::Palindrome => {
                let mut list: Column = (0..count).map(|_| uniform(rng, range)).collect();
                for at in (0..count / 2).take_while(|_| *self == Self::Palindrome) {
                    list.set(count - 1 - at, list.get(at).unwrap_or(0));
                }
                self.sort(&mut list);
                list
            }
            _ => self.sequence(range, count, row),
        }
    }

    /// Draws the values that a planned list lacks.
    pub(super) fn complete(&self, rng: &mut Rng, range: Interval, count: usize, list: &mut Column) {
        list.extend((list.len()..count).map(|_| self.draw(rng, range)));
    }

    /// The list of a pattern that leaves nothing to chance, and else an empty one.
    fn sequence(&self, range: Interval, count: usize, row: usize) -> Column {
        let (span, last) = (range.hi - range.lo, count.saturating_sub(1));
        // Keeps the order of the ranks 0 to `last`, and keeps them distinct if there is room.
        let by_rank = |rank: usize| match span / last.max(1) as i128 {
            _ if rank == last => range.hi,
            0 => range.lo + rank as i128 * (span + 1) / count as i128,
            step => range.lo + rank as i128 * step,
        };
        let each = |value: &dyn Fn(usize) -> i128| (0..count).map(value).collect();
        let either = |is_high: bool| if is_high { range.hi } else { range.lo };
        let keys = |keys: Option<Vec<_>>| keys.map_or_else(|| each(&by_rank), Column::from_iter);
        let (least, most) = (range.lo.max(0), range.hi);
        match self {
            Self::OrganPipe => each(&|at| by_rank((2 * at).min(2 * (last - at) + 1))),
            Self::LastDiffers => each(&|at| either(at == last)),
            Self::FirstDiffers => each(&|at| either(at == 0)),
            Self::ThueMorse(flip) => {
                each(&|at| either(((at.count_ones() as usize + row) % 2 == 1) != *flip))
            }
            Self::MiddlePivotKiller => sequences::middle_pivot_killer(count).map(by_rank).collect(),
            Self::MedianOfThreeKiller => {
                sequences::median_of_three_killer(count).map(by_rank).collect()
            }
            Self::BucketCollisions(sizes) => {
                keys(sequences::bucket_collisions(sizes, count, least, most))
            }
            Self::DictCollisions => keys(sequences::dict_collisions(count, least, most)),
            _ => Column::default(),
        }
    }

    /// A list of different values, or of all there are.
    pub(super) fn plan_distinct(&self, rng: &mut Rng, range: Interval, count: usize) -> Column {
        let length = count as i128;
        let range = match self {
            Self::Highest | Self::Prime | Self::ManyDivisors => {
                Interval::new(range.nearest(range.hi - length + 1), range.hi)
            }
            Self::Lowest | Self::Constant => {
                Interval::new(range.lo, range.nearest(range.lo + length - 1))
            }
            Self::Negative => {
                Interval::new(range.lo, range.nearest((range.lo + length - 1).max(-1)))
            }
            _ => range,
        };
        let mut seen = Seen::new(range, count);
        let mut list: Column =
            self.sequence(range, count, 0).iter().filter(|&it| seen.insert(it)).collect();
        if list.len() == 0 && range.hi - range.lo < 2 * length {
            list.extend(range.lo..=range.hi);
            list.shuffle(rng);
            list.truncate(count);
        }
        while (list.len() as i128) < length.min(range.hi - range.lo + 1) {
            let drawn = self.draw(rng, range);
            let value = if seen.contains(drawn) { uniform(rng, range) } else { drawn };
            list.extend(seen.insert(value).then_some(value));
        }
        self.sort(&mut list);
        list
    }

    /// Whether a sorted pattern goes downward.
    pub(super) fn descending(&self) -> Option<bool> {
        matches!(self, Self::Ascending | Self::Descending).then(|| *self == Self::Descending)
    }

    fn sort(&self, list: &mut Column) {
        if let Some(descending) = self.descending() {
            list.sort(descending);
        }
    }
}

#[inline(always)]
pub fn uniform(rng: &mut Rng, range: Interval) -> i128 {
    match u64::try_from(range.hi - range.lo) {
        Ok(width) => range.lo + i128::from(rng.u64(..=width)),
        Err(_) => rng.i128(range.lo..=range.hi),
    }
}

/// `usual`, or once in `rarity` times any other value.
fn mostly(rng: &mut Rng, range: Interval, usual: i128, rarity: u8) -> i128 {
    if range.lo == range.hi || rng.u8(..rarity) > 0 {
        return usual;
    }
    let other = uniform(rng, Interval::new(range.lo, range.hi - 1));
    other + i128::from(other >= usual)
}

#[inline]
fn near_bound(rng: &mut Rng, range: Interval) -> i128 {
    let step = [0, 0, 0, 1, 1, 2][rng.usize(..6)];
    range.nearest(if rng.bool() { range.hi - step } else { range.lo + step })
}

/// Every order of magnitude is as likely as any other.
pub fn any_magnitude(rng: &mut Rng, range: Interval) -> i128 {
    let bits = i128::BITS - (range.hi - range.lo).leading_zeros();
    let window = range.window(1 << rng.u32(..=bits));
    uniform(rng, window)
}

pub fn edge_case(rng: &mut Rng, range: Interval) -> i128 {
    match rng.u8(..16) {
        0..4 => near_bound(rng, range),
        4 | 5 => range.nearest([0, 0, 1, -1][rng.usize(..4)]),
        6 | 7 => {
            let value = any_magnitude(rng, range);
            let size = value.abs().max(1);
            let round = match rng.u8(..5) {
                0 => 10i128.pow(size.ilog10()),
                1 => size.isqrt().pow(2),
                2 => fibonacci_up_to(size).1,
                _ => 1 << size.ilog2(),
            };
            range.nearest(value.signum() * round + i128::from(rng.i8(-1..=1)))
        }
        8..11 => any_magnitude(rng, range),
        _ => uniform(rng, range),
    }
}

/// Double or half of `value`, a small multiple, or a nearby Fibonacci number.
pub fn in_proportion(rng: &mut Rng, value: i128) -> i128 {
    match rng.u8(..4) {
        0 => value.saturating_mul(2),
        1 => value / 2,
        2 => value * rng.i128(3..=10),
        // Neighbouring Fibonacci numbers are the worst case of Euclid's algorithm.
        _ => value.signum() * fibonacci_up_to(value.abs()).0,
    }
}

/// The last two Fibonacci numbers that do not pass `most`.
fn fibonacci_up_to(most: i128) -> (i128, i128) {
    let mut pair = (1, 1);
    while pair.0 + pair.1 <= most {
        pair = (pair.1, pair.0 + pair.1);
    }
    pair
}
