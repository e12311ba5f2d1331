//! Whole numbers of any length, in decimal, with what a bound such as `2*10^1000 - 1` needs.

use std::cmp::Ordering;

/// Zero has no digits and is not negative.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Big {
    pub is_negative: bool,
    /// From 0 to 9, the highest first.
    pub digits: Vec<u8>,
}

impl Big {
    pub const MOST_DIGITS: usize = 10_000_001;
    /// Bounds the time of one multiplication.
    const MOST_PRODUCTS: usize = 30_000_000;

    /// From a `-`, if any, and decimal digits.
    pub fn parse(text: &[u8]) -> Self {
        let digits = text.iter().filter(|byte| byte.is_ascii_digit());
        Self::new(text.starts_with(b"-"), digits.map(|byte| byte - b'0').collect())
    }

    pub fn of(value: i128) -> Self {
        Self::parse(value.to_string().as_bytes())
    }

    fn new(is_negative: bool, mut digits: Vec<u8>) -> Self {
        digits.drain(..digits.iter().take_while(|&&digit| digit == 0).count());
        Self { is_negative: is_negative && !digits.is_empty(), digits }
    }

    /// The digits of a sum of columns, the lowest first, which is not negative.
    fn carried(is_negative: bool, columns: impl Iterator<Item = i64>) -> Self {
        let mut carry = 0;
        let mut digits: Vec<_> = (columns.chain([0; 2]))
            .map(|column| {
                let digit = (column + carry).rem_euclid(10);
                carry = (column + carry).div_euclid(10);
                digit as u8
            })
            .collect();
        digits.reverse();
        Self::new(is_negative, digits)
    }

    /// How many characters it takes.
    pub fn width(&self) -> usize {
        self.digits.len().max(1) + usize::from(self.is_negative)
    }

    pub fn small(&self) -> Option<i128> {
        let append = |value: i128, &digit: &u8| value.checked_mul(10)?.checked_add(digit.into());
        let size = self.digits.iter().try_fold(0, append)?;
        Some(if self.is_negative { -size } else { size })
    }

    pub fn negated(self) -> Self {
        Self::new(!self.is_negative, self.digits)
    }

    fn compare_sizes(&self, other: &Self) -> Ordering {
        (self.digits.len(), &self.digits).cmp(&(other.digits.len(), &other.digits))
    }

    pub fn plus(&self, other: &Self) -> Self {
        let (long, short) =
            if self.compare_sizes(other).is_ge() { (self, other) } else { (other, self) };
        if short.digits.is_empty() {
            return long.clone();
        }
        let sign = if long.is_negative == short.is_negative { 1 } else { -1 };
        let pairs =
            (long.digits.iter().rev()).zip(short.digits.iter().rev().chain(std::iter::repeat(&0)));
        Self::carried(long.is_negative, pairs.map(|(&a, &b)| i64::from(a) + sign * i64::from(b)))
    }

    /// `None` if the result would be too long, or take too long.
    pub fn times(&self, other: &Self) -> Option<Self> {
        let length = self.digits.len() + other.digits.len();
        let [a, b] = [self, other].map(|it| {
            let digits = it.digits.iter().rev().enumerate();
            digits.filter(|(_, digit)| **digit != 0).collect::<Vec<_>>()
        });
        if length > Self::MOST_DIGITS + 1 || a.len().saturating_mul(b.len()) > Self::MOST_PRODUCTS {
            return None;
        }
        let mut columns = vec![0u32; length];
        for &(place, digit) in &a {
            b.iter().for_each(|&(at, factor)| columns[place + at] += u32::from(digit * factor));
        }
        Some(Self::carried(
            self.is_negative != other.is_negative,
            columns.into_iter().map(i64::from),
        ))
    }

    pub fn power(&self, exponent: u32) -> Option<Self> {
        let least_digits = self.digits.len().saturating_sub(1).saturating_mul(exponent as usize);
        let mut bits = (0..u32::BITS - exponent.leading_zeros()).rev();
        let start = (least_digits < Self::MOST_DIGITS).then(|| Self::of(1))?;
        if !self.is_negative && self.digits == [1, 0] {
            return Some(Self::new(false, [vec![1], vec![0; exponent as usize]].concat()));
        }
        bits.try_fold(start, |result, bit| {
            let square = result.times(&result)?;
            if exponent >> bit & 1 == 1 { square.times(self) } else { Some(square) }
        })
    }
}

impl Ord for Big {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.is_negative, other.is_negative) {
            (false, false) => self.compare_sizes(other),
            (true, true) => other.compare_sizes(self),
            (mine, theirs) => theirs.cmp(&mine),
        }
    }
}

impl PartialOrd for Big {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn arithmetic_agrees_with_machine_words(a in -99_999..99_999i128, b in -1200..1200i128, exponent in 0..9u32) {
            let (x, y) = (Big::of(a), Big::of(b));
            prop_assert_eq!(x.plus(&y), Big::of(a + b));
            prop_assert_eq!(x.times(&y), Some(Big::of(a * b)));
            prop_assert_eq!(y.power(exponent).and_then(|it| it.small()), Some(b.pow(exponent)));
            prop_assert_eq!(x.cmp(&y), a.cmp(&b));
        }
    }
}
