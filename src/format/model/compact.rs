//! A list and a set of numbers that stay small at ten million members.

use std::collections::HashSet;

use fastrand::Rng;
use foldhash::fast::FixedState;

use super::interval::Interval;

/// A list that takes four bytes a number, as long as the numbers fit that.
#[derive(Debug, Clone)]
pub enum Column {
    Short(Vec<i32>),
    Long(Vec<i64>),
    Wide(Vec<i128>),
}

macro_rules! with_items {
    ($column:expr, $items:ident => $body:expr) => {
        match $column {
            Column::Short($items) => $body,
            Column::Long($items) => $body,
            Column::Wide($items) => $body,
        }
    };
}

impl Default for Column {
    fn default() -> Self {
        Self::Short(Vec::new())
    }
}

impl Column {
    #[inline]
    pub fn len(&self) -> usize {
        with_items!(self, items => items.len())
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<i128> {
        match self {
            Self::Short(items) => items.get(at).map(|&item| item.into()),
            Self::Long(items) => items.get(at).map(|&item| item.into()),
            Self::Wide(items) => items.get(at).copied(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: i128) {
        match (&mut *self, i32::try_from(value)) {
            (Self::Short(items), Ok(short)) => items.push(short),
            _ => self.push_long(value),
        }
    }

    fn push_long(&mut self, value: i128) {
        match (&mut *self, i64::try_from(value)) {
            (Self::Long(items), Ok(long)) => items.push(long),
            (Self::Wide(items), _) => items.push(value),
            (Self::Short(items), Ok(long)) => {
                *self = Self::Long(items.iter().map(|&it| it.into()).chain([long]).collect());
            }
            _ => *self = Self::Wide(self.iter().chain([value]).collect()),
        }
    }

    pub fn set(&mut self, at: usize, value: i128) {
        self.push(value);
        with_items!(self, items => { items.swap_remove(at); });
    }

    pub fn iter(&self) -> impl Iterator<Item = i128> {
        (0..self.len()).filter_map(|at| self.get(at))
    }

    pub fn is_within(&self, range: Interval) -> bool {
        match self {
            Self::Short(items) => items.iter().all(|&it| range.contains(it.into())),
            _ => self.iter().all(|it| range.contains(it)),
        }
    }

    #[inline]
    pub fn truncate(&mut self, length: usize) {
        with_items!(self, items => items.truncate(length));
    }

    pub fn swap(&mut self, a: usize, b: usize) {
        with_items!(self, items => items.swap(a, b));
    }

    pub fn sort(&mut self, descending: bool) {
        with_items!(self, items => {
            items.sort_unstable();
            if descending {
                items.reverse();
            }
        });
    }

    pub fn shuffle(&mut self, rng: &mut Rng) {
        with_items!(self, items => rng.shuffle(items));
    }
}

impl Extend<i128> for Column {
    fn extend<I: IntoIterator<Item = i128>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<i128> for Column {
    fn from_iter<I: IntoIterator<Item = i128>>(values: I) -> Self {
        let mut column = Self::default();
        column.extend(values);
        column
    }
}

/// A set: a bit for each number of a range where that is the smaller, and else a hash table.
#[derive(Debug, Clone, Default)]
pub struct Seen {
    first: i128,
    bits: Vec<u64>,
    long: HashSet<i64, FixedState>,
    wide: HashSet<i128, FixedState>,
}

impl Seen {
    /// For about `count` numbers, most of them in `range`.
    pub fn new(range: Interval, count: usize) -> Self {
        const MOST_WORDS: usize = 1 << 24;
        let words = range.hi.saturating_sub(range.lo).max(0) / 64 + 1;
        let is_dense = words <= count.saturating_mul(2).min(MOST_WORDS) as i128;
        // A length that an input claims may be far more than it holds.
        let capacity = if is_dense { 0 } else { count.min(1 << 18) };
        Self {
            long: HashSet::with_capacity_and_hasher(capacity, Default::default()),
            first: range.lo,
            bits: vec![0; if is_dense { words as usize } else { 0 }],
            ..Self::default()
        }
    }

    #[inline]
    fn bit(&self, value: i128) -> Option<(usize, u64)> {
        let place = usize::try_from(value.checked_sub(self.first)?).ok()?;
        (place / 64 < self.bits.len()).then(|| (place / 64, 1 << (place % 64)))
    }

    #[inline]
    pub fn contains(&self, value: i128) -> bool {
        match (self.bit(value), i64::try_from(value)) {
            (Some((word, bit)), _) => self.bits[word] & bit != 0,
            (None, Ok(long)) => self.long.contains(&long),
            (None, Err(_)) => self.wide.contains(&value),
        }
    }

    /// Whether the number is new.
    #[inline]
    pub fn insert(&mut self, value: i128) -> bool {
        match (self.bit(value), i64::try_from(value)) {
            (Some((word, bit)), _) => {
                let old = self.bits[word];
                self.bits[word] |= bit;
                old & bit == 0
            }
            (None, Ok(long)) => self.long.insert(long),
            (None, Err(_)) => self.wide.insert(value),
        }
    }

    pub fn remove(&mut self, value: i128) {
        match (self.bit(value), i64::try_from(value)) {
            (Some((word, bit)), _) => self.bits[word] &= !bit,
            (None, Ok(long)) => drop(self.long.remove(&long)),
            (None, Err(_)) => drop(self.wide.remove(&value)),
        }
    }
}

/// One number for a pair: exact for small ones, and else a 128-bit digest.
#[inline]
pub fn pair_key(a: i128, b: i128) -> i128 {
    const SPREAD: i128 = 0x2d35_8dcc_aa6c_78a5_8bb8_4b93_962e_acc9;
    match (i32::try_from(a), i32::try_from(b)) {
        (Ok(a), Ok(b)) => (i128::from(a) << 32) + i128::from(b as u32),
        _ => (a.wrapping_mul(SPREAD).wrapping_add(b)) ^ SPREAD.rotate_left(64),
    }
}

/// A short text as it is, or a 128-bit digest. Tests are built to defeat polynomial hashes.
pub fn digest([start, end]: [&[u8]; 2]) -> i128 {
    if start.len() + end.len() <= 16 {
        let append = |key: i128, &byte: &u8| key << 8 | i128::from(byte);
        return end.iter().fold(start.iter().fold(0, append), append);
    }
    let mut bytes = [0; 16];
    blake3::Hasher::new().update(start).update(end).finalize_xof().fill(&mut bytes);
    i128::from_le_bytes(bytes)
}
