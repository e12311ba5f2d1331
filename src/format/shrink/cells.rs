//! An input as a flat list that is easy to edit, and the order in which inputs count as smaller.

use std::ops::Range;

use crate::format::expr::VarId;
use crate::format::model::{LoopId, Model, Node};
use crate::format::state::State;
use crate::format::walk::Listener;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    /// A record starts.
    Record,
    Value(VarId, i128),
    /// A loop starts, and this many cells after it are its rows.
    Loop(LoopId, usize),
}

/// Collects cells as records pass.
#[derive(Debug, Default)]
pub struct Recorder {
    pub cells: Vec<Cell>,
    open: Vec<usize>,
}

impl Listener for Recorder {
    fn value(&mut self, var: VarId, value: i128, _state: &State) {
        self.cells.push(Cell::Value(var, value));
    }

    fn enter(&mut self, id: LoopId) {
        self.open.push(self.cells.len());
        self.cells.push(Cell::Loop(id, 0));
    }

    fn leave(&mut self) {
        let end = self.cells.len();
        if let Some(at) = self.open.pop()
            && let Cell::Loop(_, span) = &mut self.cells[at]
        {
            *span = end - at - 1;
        }
    }
}

/// A value in a list of cells.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub at: usize,
    pub var: VarId,
    pub value: i128,
}

pub fn slots(cells: &[Cell]) -> impl Iterator<Item = Slot> {
    cells
        .iter()
        .enumerate()
        .filter_map(|(at, cell)| match *cell {
            Cell::Value(var, value) => Some(Slot { at, var, value }),
            _ => None,
        })
}

pub fn set(cells: &mut [Cell], at: usize, new: i128) {
    if let Some(Cell::Value(_, value)) = cells.get_mut(at) {
        *value = new;
    }
}

pub fn records(cells: &[Cell]) -> Vec<&[Cell]> {
    cells.chunk_by(|_, next| *next != Cell::Record).collect()
}

/// The cell after the one at `at` and its rows.
pub fn after(cells: &[Cell], at: usize) -> usize {
    match cells[at] {
        Cell::Loop(_, span) => at + 1 + span,
        _ => at + 1,
    }
}

/// The rows of the loop that starts at `at`.
pub fn rows(model: &Model, cells: &[Cell], at: usize) -> Vec<Range<usize>> {
    let Cell::Loop(id, _) = cells[at] else {
        return Vec::new();
    };
    let width = model.loops[id]
        .body
        .iter()
        .filter(|node| !matches!(node, Node::LineEnd))
        .count();
    let (mut rows, mut start) = (Vec::new(), at + 1);
    while start < after(cells, at) {
        let end = (0..width).fold(start, |cell, _| after(cells, cell));
        rows.push(start..end);
        start = end;
    }
    rows
}

/// Fewer records, then fewer values, then a smaller total distance from zero, then the nearer
/// values first, and a positive one before its negative.
pub fn is_smaller(a: &[Cell], b: &[Cell]) -> bool {
    let size = |cells: &[Cell]| {
        let records = cells.iter().filter(|&&cell| cell == Cell::Record).count();
        let distance = slots(cells).fold(0u128, |sum, slot| {
            sum.saturating_add(slot.value.unsigned_abs())
        });
        (records, slots(cells).count(), distance)
    };
    let key = |slot: Slot| (slot.value.abs(), slot.value < 0);
    size(a)
        .cmp(&size(b))
        .then_with(|| slots(a).map(key).cmp(slots(b).map(key)))
        .is_lt()
}
