//! `(l, r) are disjoint intervals`: no number lies in two of them, their ends included.

use std::collections::BTreeMap;

use super::blueprint::{Blueprint, Description, Refusal, StructureKind};
use crate::format::model::{Checker, Column, Frame, Interval, Pair, Preferences, Site, Structure};

pub const KIND: StructureKind = StructureKind {
    names: &["disjoint"],
    adjectives: &["intervals", "segments", "ranges"],
    columns: 2,
    example: "(l, r) are disjoint intervals",
    alphabet: None,
    takes_reals: true,
    build,
};

fn build(_: &Description) -> Result<Blueprint, Refusal> {
    Ok(Blueprint { rises: true, ..Blueprint::of(Intervals) })
}

#[derive(Debug)]
struct Intervals;

impl Structure for Intervals {
    fn checker(&self, _: usize, _: &Frame) -> Result<Box<dyn Checker>, String> {
        Ok(Box::new(Covered::default()))
    }

    fn generate(&self, site: &Site, wanted: Preferences) -> Option<[Column; 2]> {
        let ([starts, ends], count) = (site.ranges, site.count as i128);
        let whole = Interval::new(starts.lo, ends.hi);
        // Under `l < r` the ends start later, and each interval needs as much room.
        let least = (ends.lo - starts.lo).max(0) + 1;
        let needed = count.checked_mul(least)?;
        let window = whole.window(needed.saturating_mul(2).max(wanted.windows[1].reach()));
        let spare = Some(window.hi - window.lo + 1 - needed).filter(|&it| it >= 0 || count == 0)?;
        let mut cuts: Vec<_> = (0..2 * count).map(|_| wanted.rng.i128(0..=spare)).collect();
        cuts.sort_unstable();
        let row = |(pair, number): (&[i128], i128)| {
            let start = window.lo + number * least;
            [start + pair[0], start + pair[1] + least - 1]
        };
        let mut rows: Vec<_> = cuts.chunks(2).zip(0..).map(row).collect();
        match wanted.descending {
            Some(true) => rows.reverse(),
            None if wanted.is_shuffled => wanted.rng.shuffle(&mut rows),
            _ => {}
        }
        Some([0, 1].map(|end| rows.iter().map(|row| row[end]).collect()))
    }

    fn is_slow_to_check(&self) -> bool {
        true
    }

    /// An interval that overlaps one to its left moves right, and new ones go to the far right.
    fn repair(&self, rows: &mut Vec<Pair>, site: &Site) {
        let last = rows.iter().map(|row| row[0]).max();
        rows.resize(site.count, [last.unwrap_or(site.ranges[0].nearest(0)); 2]);
        let mut places: Vec<_> = (0..rows.len()).collect();
        places.sort_by_key(|&at| rows[at][0]);
        let least = (site.ranges[1].lo - site.ranges[0].lo).max(0);
        let mut free = site.ranges[0].lo;
        for at in places {
            let start = rows[at][0].max(free);
            rows[at] = [start, rows[at][1].max(start.saturating_add(least))];
            free = rows[at][1].saturating_add(1);
        }
    }
}

/// Each interval's end, by its start.
#[derive(Default)]
struct Covered(BTreeMap<i128, i128>);

impl Checker for Covered {
    fn violation(&self, [start, end]: Pair) -> Option<&'static str> {
        let (_, &reach) = self.0.range(..=end).next_back()?;
        (reach >= start).then_some("this interval meets an earlier one")
    }

    fn accept(&mut self, [start, end]: Pair) {
        self.0.insert(start, end);
    }
}
