//! The values that have been read or written so far, as expressions see them.

use std::cmp::Ordering;

use typed_index_collections::TiVec;

use super::compact::Column;
use super::expr::{Env, Held, Index, Text};
use super::ids::{SumId, VarId};

#[derive(Debug, Default)]
pub struct Frame {
    /// Each variable's latest value.
    pub values: TiVec<VarId, i128>,
    /// The elements of the lists that constraints come back to.
    pub lists: TiVec<VarId, List>,
    /// The latest text of each string or word that is compared as a whole.
    pub texts: TiVec<VarId, Vec<u8>>,
    pub totals: TiVec<SumId, i128>,
}

/// The elements of a list, or the rows of a grid one after another.
#[derive(Debug, Clone, Default)]
pub struct List {
    items: Column,
    /// Where each row starts. The last row is the one under way.
    starts: Vec<usize>,
    /// The numbers of the first row and of a row's first element.
    first: [i128; 2],
}

impl List {
    /// Starts row number `row`, from 0, and forgets it and all after it if they were there.
    pub fn start_row(&mut self, row: usize, first: [i128; 2]) {
        if let Some(&start) = self.starts.get(row) {
            self.items.truncate(start);
        }
        self.starts.resize(row + 1, self.items.len());
        self.first = first;
    }

    #[inline]
    fn start(&self) -> usize {
        self.starts.last().copied().unwrap_or(0)
    }

    /// Makes `value` the last element, at `place` in the row under way.
    #[inline]
    pub fn put(&mut self, place: usize, value: i128) {
        self.items.truncate(self.start() + place);
        self.items.push(value);
    }

    /// The element at `place`, from 0, in the last row.
    #[inline]
    pub fn get(&self, place: usize) -> Option<i128> {
        self.items.get(self.start() + place)
    }

    /// `current` is the place of the element that is being read, if one is.
    #[inline(always)]
    pub fn at(&self, (row, place): Index, current: Option<usize>) -> Held<i128> {
        let from_first = |number: i128, first| usize::try_from(number.checked_sub(first)?).ok();
        let slot = || {
            let row = match row {
                Some(row) => from_first(row, self.first[0])?,
                None => self.starts.len().checked_sub(1)?,
            };
            let slot = (self.starts.get(row)?).checked_add(from_first(place, self.first[1])?)?;
            (self.starts.get(row + 1).is_none_or(|&end| slot < end)).then_some(slot)
        };
        match (slot(), current.map(|place| self.start() + place)) {
            (Some(slot), Some(current)) if slot == current => Held::Current,
            (Some(slot), current) if current.is_none_or(|current| slot < current) => {
                self.items.get(slot).map_or(Held::Nothing, Held::Earlier)
            }
            _ => Held::Nothing,
        }
    }
}

impl Frame {
    fn text<'a>(&'a self, text: &'a Text) -> &'a [u8] {
        match text {
            Text::Of(var) => &self.texts[*var],
            Text::Const(text) => text,
        }
    }
}

impl Env for Frame {
    #[inline]
    fn var(&self, var: VarId) -> i128 {
        self.values[var]
    }

    fn element(&self, var: VarId, index: Index) -> Held<i128> {
        self.lists[var].at(index, None)
    }

    fn total(&self, slot: SumId) -> i128 {
        self.totals[slot]
    }

    fn compare(&self, [a, b]: &[Text; 2]) -> Option<Ordering> {
        Some(self.text(a).cmp(self.text(b)))
    }
}

/// The frame as it would be with `value` as the next value of `var`.
pub struct Trial<'a> {
    pub frame: &'a Frame,
    pub var: VarId,
    pub value: i128,
    /// The value's place in its list.
    pub place: usize,
    /// The whole text in two pieces, if the value completes one that is kept.
    pub text: Option<[&'a [u8]; 2]>,
}

impl Trial<'_> {
    pub fn text_of(&self, var: VarId) -> Option<[&[u8]; 2]> {
        match var == self.var {
            true => self.text,
            false => Some([&self.frame.texts[var], &[]]),
        }
    }
}

impl Env for Trial<'_> {
    #[inline]
    fn var(&self, var: VarId) -> i128 {
        match var == self.var {
            true => self.value,
            false => self.frame.values[var],
        }
    }

    fn element(&self, var: VarId, index: Index) -> Held<i128> {
        self.frame.lists[var].at(index, (var == self.var).then_some(self.place))
    }

    fn total(&self, slot: SumId) -> i128 {
        self.frame.totals[slot]
    }

    fn compare(&self, texts: &[Text; 2]) -> Option<Ordering> {
        let [a, b] = texts.each_ref().map(|text| match text {
            Text::Of(var) => self.text_of(*var),
            Text::Const(text) => Some([&text[..], &[]]),
        });
        let ([a, a_end], [b, b_end]) = (a?, b?);
        Some(a.iter().chain(a_end).cmp(b.iter().chain(b_end)))
    }
}
