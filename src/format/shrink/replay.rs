//! Turns an edited list of cells back into a valid input. A value that an edit has made illegal
//! moves to the nearest legal one, and a list whose length has changed loses or gains rows.

use std::ops::Range;

use super::cells::{self, Cell, Recorder};
use crate::format::choice::Share;
use crate::format::expr::VarId;
use crate::format::model::{LoopId, Model};
use crate::format::state::State;
use crate::format::walk::{Source, Step, Stop};
use crate::format::write::Composer;

/// How many rows a list may gain, when a smaller value makes it longer.
const MOST_NEW_ROWS: usize = 16;

#[derive(Clone)]
pub struct Draft {
    pub cells: Vec<Cell>,
    /// The first cells of rows to leave out, in ascending order.
    pub without: Vec<usize>,
    /// A list that is too long loses its rows from this one on, or its last ones.
    pub cut_at: usize,
}

impl Draft {
    pub fn of(cells: Vec<Cell>) -> Self {
        Self {
            cells,
            without: Vec::new(),
            cut_at: usize::MAX,
        }
    }

    /// The input's text and its cells, if it can be made valid.
    pub fn realise(&self, model: &Model) -> Option<(Vec<u8>, Vec<Cell>)> {
        let mut composer = Composer::new(model);
        let mut recorder = Recorder::default();
        let mut start = 0;
        for record in cells::records(&self.cells) {
            let mut replay = Replay {
                draft: self,
                unread: start + 1..start + record.len(),
                open: Vec::new(),
            };
            start += record.len();
            recorder.cells.push(Cell::Record);
            composer.add(&mut replay, &mut recorder).ok()?;
        }
        Some((composer.finish()?, recorder.cells))
    }
}

struct Replay<'a> {
    draft: &'a Draft,
    /// The cells that are left of the current row.
    unread: Range<usize>,
    open: Vec<OpenLoop>,
}

struct OpenLoop {
    rows: Vec<Range<usize>>,
    /// The values that permutations lose with the dropped rows, sorted.
    lost: Vec<(VarId, i128)>,
    /// What is left of the row around the loop.
    outside: Range<usize>,
}

impl Replay<'_> {
    fn next_cell(&mut self) -> Option<usize> {
        let at = self.unread.clone().next()?;
        self.unread.start = cells::after(&self.draft.cells, at);
        Some(at)
    }
}

impl Source for Replay<'_> {
    fn value(&mut self, var: VarId, state: &State) -> Step<i128> {
        let mut wish = match self.next_cell().map(|at| self.draft.cells[at]) {
            Some(Cell::Value(_, value)) => value,
            _ => 0,
        };
        if let Some(OpenLoop { lost, .. }) = self.open.last() {
            // Closing the gaps keeps the order among a permutation's other values.
            let below = lost.partition_point(|&it| it < (var, wish))
                - lost.partition_point(|it| it.0 < var);
            wish -= below as i128;
        }
        state
            .fit(var, state.allowed_range(var, Share::default()), wish)
            .ok_or(Stop::Source)
    }

    fn enter(&mut self, id: LoopId, state: &State) -> Step {
        let (all, count) = (&self.draft.cells, state.runs[id].count);
        let mut rows = self
            .next_cell()
            .map_or_else(Vec::new, |at| cells::rows(state.model, all, at));
        rows.retain(|row| self.draft.without.binary_search(&row.start).is_err());
        if count > rows.len() + MOST_NEW_ROWS {
            return Err(Stop::Source);
        }
        let (first, excess) = (
            self.draft.cut_at.min(count).min(rows.len()),
            rows.len().saturating_sub(count),
        );
        let dropped = rows
            .drain(first..first + excess)
            .flat_map(|row| cells::slots(&all[row]));
        let mut lost: Vec<_> = dropped
            .filter(|slot| state.model.vars[slot.var].is_permutation)
            .map(|slot| (slot.var, slot.value))
            .collect();
        lost.sort_unstable();
        let outside = self.unread.clone();
        self.open.push(OpenLoop {
            rows,
            lost,
            outside,
        });
        Ok(())
    }

    fn start_row(&mut self, row: usize) {
        let open = self.open.last().and_then(|open| open.rows.get(row));
        self.unread = open.cloned().unwrap_or_default();
    }

    fn leave(&mut self) {
        self.unread = self.open.pop().map(|open| open.outside).unwrap_or_default();
    }
}
