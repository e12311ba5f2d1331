//! The order of the passes.

use super::shrinker::{Pass, Shrinker};
use super::{kinds, lengths, records, structures, values};
use crate::format::generate::enumerate::{Enumeration, Listed, MOST_STEPS};
use crate::format::model::Composer;
use crate::format::model::values::{Cell, Recorder};
use crate::format::mutate::EditedTree;

/// How many of the format's smallest records are tried at the end.
const SMALLEST_RECORDS: usize = 32;

/// Repeats the cheap passes until they are stuck, and turns to the costly ones only then.
pub fn run(shrinker: &mut Shrinker) -> Pass {
    let cheap = [
        records::drop_records,
        lengths::shorten_with_extreme_rows,
        lengths::shorten_lists,
        structures::simplify_structures,
        values::lower_values,
        kinds::lower_long_numbers,
    ];
    let costly =
        [kinds::change_alternatives, values::trade_values, values::try_round_values, try_smallest];
    loop {
        let before = shrinker.outcome.text.clone();
        cheap.iter().try_for_each(|pass| pass(shrinker))?;
        for pass in costly {
            if shrinker.outcome.text == before {
                pass(shrinker)?;
            }
        }
        if shrinker.outcome.text == before {
            return Ok(());
        }
    }
}

/// Finds the tiny failures that no chain of small edits leads to.
fn try_smallest(shrinker: &mut Shrinker) -> Pass {
    for (values, _) in
        Enumeration::of(shrinker.model, usize::MAX, SMALLEST_RECORDS, MOST_STEPS).records
    {
        let mut recorder = Recorder::default();
        recorder.cells.push(Cell::Record);
        if Composer::new(shrinker.model).add(&mut Listed(values.iter()), &mut recorder).is_ok() {
            shrinker.offer(EditedTree::of(recorder.cells))?;
        }
    }
    Ok(())
}
