//! Reads many letters of a string in one go, up to one that a rule may refuse.

use crate::format::model::{State, VarId, VarKind};

/// Bounds the memory that a run takes.
pub const LONGEST_RUN: usize = 1 << 16;

/// Adds the places in the alphabet of the first letters of `text`.
pub fn read_letters(text: &[u8], var: VarId, state: &State, places: &mut Vec<u8>) {
    let spec = &state.model.vars[var];
    let (VarKind::Letter(alphabet), Some(range)) = (&spec.kind, state.free_letters(var)) else {
        return;
    };
    let sums = || spec.rules.sums.iter().map(|&it| &state.model.sums[it]);
    // A count costs as much to prepare as the alphabet is long.
    if sums().any(|it| it.in_every_prefix || text.len() < 2 * alphabet.len()) {
        return;
    }
    let mut counts = Vec::from_iter(sums().filter(|it| it.term_range.lo >= 0).map(|sum| {
        let room = state.sum_range(sum).hi.saturating_sub(state.frame.totals[sum.slot]);
        (room, state.terms_of_letters(sum))
    }));
    let place_of = |&byte: &u8| spec.place_of(byte);
    for place in text.iter().map_while(place_of).take_while(|&it| range.contains(it.into())) {
        for (room, terms) in &mut counts {
            *room = room.saturating_sub(terms[usize::from(place)]);
            if *room < 0 {
                return;
            }
        }
        places.push(place);
    }
}
