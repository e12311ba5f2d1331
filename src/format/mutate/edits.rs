//! Random edits of a tree. They need not keep it valid.

use std::ops::Range;

use fastrand::Rng;

use super::repair::{EditedTree, repair};
use crate::format::generate::Input;
use crate::format::generate::pattern::{edge_case, in_proportion, uniform};
use crate::format::model::values::{Cell, Slot};
use crate::format::model::{
    Interval, LIMIT, Loop, LoopId, Model, Role, Scale, VarKind, values as cells,
};

/// How many edits are tried until one can be repaired.
const ATTEMPTS: usize = 12;

/// Words and numbers that may matter to a problem, such as those of its statement.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Dictionary {
    pub words: Vec<Vec<u8>>,
    pub numbers: Vec<i128>,
}

/// One random edit and its repair. What the edit adds stays within `cap`.
pub fn mutate(
    model: &Model,
    cells: &[Cell],
    seed: u64,
    dictionary: &Dictionary,
    cap: Scale,
) -> Option<Input> {
    let mut rng = Rng::with_seed(Rng::with_seed(seed).u64(..));
    (0..ATTEMPTS).find_map(|_| {
        let mut edited = cells.to_vec();
        let mut editor = Editor { model, cells: &mut edited, rng: &mut rng, dictionary, cap };
        match editor.rng.u8(..16) {
            0..5 => editor.change_value(),
            5..8 => editor.rearrange_block(),
            8..11 => editor.change_rows(),
            11..15 => editor.splice_word(),
            _ => editor.change_records(),
        }?;
        (edited != cells).then(|| repair(model, edited))?
    })
}

/// One record whose outermost lists hold the rows of all the records, in a random order of those.
pub fn joined(model: &Model, cells: &[Cell], seed: u64, cap: Scale) -> Option<Input> {
    let (mut rng, mut records) = (Rng::with_seed(seed), cells::records(cells));
    rng.shuffle(&mut records);
    let (mut joined, dictionary) = (records.pop()?.to_vec(), &Dictionary::default());
    let mut editor = Editor { model, cells: &mut joined, rng: &mut rng, dictionary, cap };
    for record in records {
        let mut counts = Vec::new();
        for (id, from) in outermost_loops(record) {
            let (_, at) = outermost_loops(editor.cells).find(|it| it.0 == id)?;
            let (end, count) = (cells::after(editor.cells, at), &model.loops[id].count);
            // Lists of one length let it grow once.
            let growth =
                if counts.contains(&count) { 0 } else { cells::rows(model, record, from).len() };
            counts.push(count);
            editor.replace(
                at,
                end..end,
                &record[from + 1..cells::after(record, from)],
                growth as i128,
            )?;
        }
    }
    repair(model, joined)
}

/// Each one's place in a record.
fn outermost_loops(record: &[Cell]) -> impl Iterator<Item = (LoopId, usize)> {
    let next = |&at: &usize| Some(cells::after(record, at)).filter(|&it| it < record.len());
    std::iter::successors(Some(0), next).filter_map(|at| match record[at] {
        Cell::Loop(id, _) => Some((id, at)),
        _ => None,
    })
}

/// Reverses the rows of each outermost list. `None` if that breaks a rule.
pub fn reversed(model: &Model, mut cells: Vec<Cell>) -> Option<Vec<u8>> {
    let mut at = 0;
    while at < cells.len() {
        let (rows, end) = (cells::rows(model, &cells, at), cells::after(&cells, at));
        let backwards = Vec::from_iter(rows.into_iter().rev().flat_map(|row| &cells[row]).copied());
        cells[end - backwards.len()..end].copy_from_slice(&backwards);
        at = end;
    }
    let (text, repaired) = EditedTree::of(cells.clone()).repair(model)?;
    (repaired == cells).then_some(text)
}

/// Each edit gives `None` if the tree has nothing for it.
struct Editor<'a> {
    model: &'a Model,
    cells: &'a mut Vec<Cell>,
    rng: &'a mut Rng,
    dictionary: &'a Dictionary,
    cap: Scale,
}

impl Editor<'_> {
    /// All the values of one variable. A lone number is as likely as a long list.
    fn some_column(&mut self) -> Option<Vec<Slot>> {
        let vars: Vec<_> = self.model.record_vars().map(|(id, _)| id).collect();
        let var = self.rng.choice(vars)?;
        let column: Vec<_> = cells::slots(self.cells).filter(|slot| slot.var == var).collect();
        (!column.is_empty()).then_some(column)
    }

    /// The cell of a loop for which `pick` gives something, and that.
    fn some_loop<T>(&mut self, pick: impl Fn(&Loop) -> Option<T>) -> Option<(usize, T)> {
        let loops = self.cells.iter().enumerate().filter_map(|(at, cell)| match *cell {
            Cell::Loop(id, _) => Some((at, pick(&self.model.loops[id])?)),
            _ => None,
        });
        self.rng.choice(loops.collect::<Vec<_>>())
    }

    /// A part of `0..count`, of any order of magnitude.
    fn some_block(&mut self, count: usize) -> Range<usize> {
        let most = count >> self.rng.u32(..=count.max(1).ilog2());
        let length = self.rng.usize(most.min(1)..=most);
        let start = self.rng.usize(..=count - length);
        start..start + length
    }

    fn window(&self, slot: Slot) -> Interval {
        let spec = &self.model.vars[slot.var];
        let window = self.cap.window(self.model, slot.var, spec.range);
        // A length grows by steps, since its new rows are plain.
        let most = if spec.derived.role == Role::Length {
            slot.value.saturating_mul(2) + 4
        } else {
            LIMIT
        };
        Interval::new(window.lo.min(slot.value), window.hi.min(most).max(slot.value))
    }

    fn new_value(&mut self, slot: Slot) -> i128 {
        let (kind, window) = (&self.model.vars[slot.var].kind, self.window(slot));
        let near = self.rng.i128(-1..=1);
        let other = self.cells[self.rng.usize(..self.cells.len())];
        window.nearest(match (self.rng.u8(..8), other, self.rng.choice(&self.dictionary.numbers)) {
            _ if !kind.is_number() => uniform(self.rng, window),
            (0..3, _, Some(number)) => number
                .saturating_mul(kind.unit())
                .saturating_add(near * i128::from(self.rng.bool())),
            (0 | 3, Cell::Value(_, value), _) => value + near,
            (4, ..) => in_proportion(self.rng, slot.value),
            (1 | 5, ..) => slot.value + if self.rng.bool() { 1 } else { -1 },
            _ => edge_case(self.rng, window),
        })
    }

    fn change_value(&mut self) -> Option<()> {
        let column = self.some_column()?;
        let slot = *self.rng.choice(&column)?;
        let value = self.new_value(slot);
        cells::set(self.cells, slot.at, value);
        Some(())
    }

    fn rearrange_block(&mut self) -> Option<()> {
        let column = self.some_column().filter(|it| it.len() > 1)?;
        let block = &column[self.some_block(column.len())];
        let mut values: Vec<_> = block.iter().map(|slot| slot.value).collect();
        let (last, window) = (values.len() - 1, self.window(block[0]));
        match self.rng.u8(..7) {
            0 => values.sort_unstable(),
            1 => values.sort_unstable_by(|a, b| b.cmp(a)),
            2 => values.reverse(),
            3 => values.swap(0, last),
            4 => self.rng.shuffle(&mut values),
            5 => values.fill(self.new_value(block[0])),
            _ => {
                let shift = self.new_value(block[0]) - values[0];
                values.iter_mut().for_each(|it| *it = window.nearest(*it + shift));
            }
        }
        block.iter().zip(values).for_each(|(slot, value)| cells::set(self.cells, slot.at, value));
        Some(())
    }

    /// Drops a block of rows, or copies it to another place.
    fn change_rows(&mut self) -> Option<()> {
        let (at, _) = self.some_loop(|_| Some(()))?;
        let rows = cells::rows(self.model, self.cells, at);
        let block = &rows[self.some_block(rows.len())];
        let (old, count) = (block.first()?.start..block.last()?.end, block.len() as i128);
        if self.rng.bool() {
            return self.replace(at, old, &[], -count);
        }
        let place = if self.rng.bool() { old.end } else { self.rng.choice(&rows)?.start };
        let copy = self.cells[old].to_vec();
        self.replace(at, place..place, &copy, count)
    }

    /// Puts `new` in the place of `old` in the loop at `at`, whose length grows by `growth`.
    fn replace(&mut self, at: usize, old: Range<usize>, new: &[Cell], growth: i128) -> Option<()> {
        let Cell::Loop(id, _) = self.cells[at] else {
            return None;
        };
        let vars = self.model.loops[id].count.vars();
        if let Some(length) =
            cells::slots(&self.cells[..at]).filter(|it| vars.first() == Some(&it.var)).last()
        {
            let most =
                self.cap.window(self.model, length.var, self.model.vars[length.var].range).hi;
            cells::set(self.cells, length.at, (length.value + growth).min(most.max(length.value)));
        }
        cells::splice(self.cells, at, old, new);
        Some(())
    }

    /// Puts a word of the dictionary or another string of the input, or a near copy of it, in a string.
    fn splice_word(&mut self) -> Option<()> {
        let model = self.model;
        let letters_of = |rows: &Loop| {
            let var = rows.string?.letter;
            let VarKind::Letter(alphabet) = &model.vars[var].kind else { return None };
            Some((var, alphabet))
        };
        let (at, (var, alphabet)) = self.some_loop(letters_of)?;
        let place_of = |letter: u8| {
            let mut cases =
                [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()].into_iter();
            cases.find_map(|case| model.vars[var].place_of(case).map(usize::from))
        };
        let fitting = self
            .dictionary
            .words
            .iter()
            .filter(|word| word.iter().all(|&it| place_of(it).is_some()));
        let word =
            match self.rng.choice(fitting.collect::<Vec<_>>()).filter(|_| self.rng.u8(..5) > 0) {
                Some(word) => word.clone(),
                None => {
                    let (from, (_, alphabet)) = self.some_loop(letters_of)?;
                    let letters = cells::slots_in(self.cells, from..cells::after(self.cells, from));
                    letters.map(|slot| alphabet[slot.value as usize]).collect()
                }
            };
        let mut places: Vec<_> = word.into_iter().filter_map(place_of).collect();
        let last = places.len().checked_sub(1)?;
        // An off-by-one error shows at the first or the last letter.
        let spot = match self.rng.u8(..4) {
            0 => 0,
            1 => last,
            _ => self.rng.usize(..=last),
        };
        let any = self.rng.usize(..alphabet.len());
        match self.rng.u8(..12) {
            0 => places[spot] = any,
            1 => places.insert(spot, any),
            2 => places.insert(spot, places[spot]),
            3 => drop(places.remove(spot)),
            4 => places = [&places[..spot], &places].concat(),
            5 => places = [&places, &places[spot..]].concat(),
            6 => places.truncate(spot + 1),
            7 => places.swap(spot, last.min(spot + 1)),
            _ => {}
        }
        let new: Vec<_> = places.into_iter().map(|place| Cell::Value(var, place as i128)).collect();
        let all = at + 1..cells::after(self.cells, at);
        let start = self.rng.usize(all.start..=all.end);
        let old = match self.rng.u8(..3) {
            0 => all,
            1 => start..start,
            _ => start..all.end.min(start + new.len()),
        };
        let growth = new.len() as i128 - old.len() as i128;
        self.replace(at, old, &new, growth)
    }

    /// Repeats a record, drops one, or lets two change places.
    fn change_records(&mut self) -> Option<()> {
        let mut records = cells::records(self.cells);
        let (a, b) = (self.rng.choice(0..records.len())?, self.rng.choice(0..records.len())?);
        match self.rng.u8(..3) {
            0 if records.len() < self.cap.records => records.insert(a, records[b]),
            1 => drop(records.remove(a)),
            _ => records.swap(a, b),
        }
        *self.cells = records.concat();
        Some(())
    }
}
