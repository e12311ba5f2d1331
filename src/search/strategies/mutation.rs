//! Edits of the inputs in the corpus, with words and numbers from the samples and the sources.

use super::corpus::OutputKind;
use super::turn::{ReferenceTime, Turn};
use crate::error::Result;
use crate::format::Scale;
use crate::search::inputs::Candidate;
use crate::workspace::Content;

/// The inputs of one turn. Each is an edit of the last one that kept the kind of output.
const INPUTS: usize = 4;
/// An edit makes no list longer than this, unless the input has a longer one.
const LONGEST: u64 = 128;
/// One turn in so many tries all the samples in one record, for a bug that needs two of them.
const TURNS_A_JOIN: u64 = 32;

pub fn play(turn: &mut Turn, number: u64) -> Result<()> {
    let (knowledge, literals) = (turn.knowledge, turn.context.literals);
    let mut rng = turn.rng(2, number);
    let (Some(table), Some((kind, start))) =
        (turn.tester().source.table(), knowledge.corpus.pick(&mut rng))
    else {
        return Ok(());
    };
    let mut parent = start.read_all()?;
    let cap = Scale { length: LONGEST.max(parent.len() as u64), ..Scale::FULL };
    let cap = cap.within(table.cap).within(knowledge.caps.corner(number));
    if number % TURNS_A_JOIN == 1 {
        let samples = knowledge.corpus.samples().iter().map(Content::read_all);
        let joined = table.format.join(&samples.collect::<Result<Vec<_>>>()?, rng.u64(..), cap);
        if let Some(joined) = joined.map(Candidate::from).filter(|it| it.text() != parent) {
            return turn.propose(&joined, ReferenceTime::Needed).map(drop);
        }
    }
    for _ in 0..INPUTS {
        let dictionary = literals.draw(&mut rng);
        let mut child = None;
        for _ in 0..1 << rng.u32(..3) {
            let text = child.as_ref().map_or(&parent[..], Candidate::text);
            child = table
                .format
                .mutate(text, rng.u64(..), &dictionary, cap)
                .map(Candidate::from)
                .or(child);
        }
        let Some(child) = child.filter(|child| child.text() != parent) else {
            continue;
        };
        let Some(outcome) = turn.propose(&child, ReferenceTime::Needed)? else {
            break;
        };
        if outcome.is_too_large_for_reference {
            break;
        }
        let keeps_kind = kind.is_none_or(|kind| *kind == OutputKind::of(&outcome.output, literals));
        if outcome.skip.is_none() && keeps_kind {
            parent = child.text().to_vec();
        }
    }
    Ok(())
}
