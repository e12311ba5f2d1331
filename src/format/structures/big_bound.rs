//! One bound on a number that is too long for a machine word, and so is kept as its digits.
//!
//! The letters are places in [`BigBound::ALPHABET`]. The check looks ahead, so a digit that is
//! drawn or edited freely needs only to be moved to the nearest that it allows.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::cmp::Ordering;

use super::big::Big;
use crate::format::model::{Checker, Expr, Frame, Interval, Pair, Structure, VarId};

const MINUS: i128 = 10;

#[derive(Debug, Clone)]
pub enum Limit {
    Const(Big),
    /// An earlier long number, plus so much.
    Earlier(VarId, i128),
    Short(Expr),
}

#[derive(Debug)]
pub struct BigBound {
    /// The number may equal it.
    pub limit: Limit,
    pub is_upper: bool,
}

impl BigBound {
    pub const ALPHABET: &[u8] = b"0123456789-";
}

impl Structure for BigBound {
    fn earlier_text(&self) -> Option<VarId> {
        if let Limit::Earlier(var, _) = self.limit { Some(var) } else { None }
    }

    fn checker<'a>(&'a self, count: usize, frame: &Frame) -> Result<Box<dyn Checker + 'a>, String> {
        let limit = match &self.limit {
            Limit::Const(limit) => Cow::Borrowed(limit),
            Limit::Earlier(var, gap) => {
                Cow::Owned(Big::parse(&frame.texts[*var]).plus(&Big::of(*gap)))
            }
            Limit::Short(expr) => Cow::Owned(Big::of(expr.value(frame).unwrap_or(0))),
        };
        let digits = Digits {
            limit,
            is_upper: self.is_upper,
            width: count,
            taken: 0,
            is_negative: false,
            against_limit: Ordering::Equal,
            last_nonzero: OnceCell::new(),
        };
        match (0..=MINUS).any(|letter| digits.violation([letter; 2]).is_none()) {
            true => Ok(Box::new(digits)),
            false => Err(format!("no number of {count} characters meets it")),
        }
    }
}

struct Digits<'a> {
    limit: Cow<'a, Big>,
    is_upper: bool,
    width: usize,
    taken: usize,
    is_negative: bool,
    /// How the number compares with the limit, as far as the letters so far decide that.
    against_limit: Ordering,
    /// The place of the limit's last digit that is not 0, which is asked for at each letter.
    last_nonzero: OnceCell<usize>,
}

impl Digits<'_> {
    /// The sign, and the comparison with the limit, after one more letter.
    #[inline(always)]
    fn after(&self, letter: i128) -> (bool, Ordering) {
        let is_negative = self.is_negative || letter == MINUS;
        let by_size = |order: Ordering| if is_negative { order.reverse() } else { order };
        let by_digit = || {
            let digit = self.limit.digits.get(self.taken - usize::from(is_negative));
            by_size(letter.cmp(&digit.map_or(0, |&it| it.into())))
        };
        if self.against_limit.is_ne() {
            return (is_negative, self.against_limit);
        }
        let order = (self.limit.is_negative.cmp(&is_negative))
            .then(by_size(self.width.cmp(&self.limit.width())));
        (is_negative, if letter == MINUS { order } else { order.then_with(by_digit) })
    }
}

impl Checker for Digits<'_> {
    fn violation(&self, [letter, _]: Pair) -> Option<&'static str> {
        let is_first_digit = self.taken == usize::from(self.is_negative);
        if letter == MINUS && (self.taken > 0 || self.width == 1) {
            return Some("this is not a whole number");
        }
        if letter == 0 && is_first_digit && self.width > 1 {
            return Some("the number starts with a zero");
        }
        match (self.after(letter).1, self.is_upper) {
            (Ordering::Greater, true) => Some("the number is too large"),
            (Ordering::Less, false) => Some("the number is too small"),
            _ => None,
        }
    }

    fn accept(&mut self, [letter, _]: Pair) {
        (self.is_negative, self.against_limit) = self.after(letter);
        self.taken += 1;
    }

    fn free_letters(&self) -> Option<Interval> {
        let digits = self.taken.checked_sub(usize::from(self.is_negative)).filter(|&it| it > 0)?;
        let is_equal = self.against_limit == Ordering::Equal;
        // If the limit goes on with zeros, any other digit takes the number further from 0.
        let last_nonzero = || self.limit.digits.iter().rposition(|&it| it != 0).unwrap_or(0);
        let is_round = || *self.last_nonzero.get_or_init(last_nonzero) < digits;
        let has_only_zeros = is_equal && self.is_upper != self.is_negative;
        (!is_equal || is_round()).then(|| Interval::new(0, if has_only_zeros { 0 } else { 9 }))
    }
}
