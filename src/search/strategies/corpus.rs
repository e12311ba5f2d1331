//! The inputs that mutation starts from: the samples, and one input for each kind of output.
//!
//! Random inputs mostly give one kind, such as `NO`. An input that gives a rare kind, and its
//! near-copies, run the code that the others never reach.

use std::sync::Arc;

use fastrand::Rng;

use crate::search::inputs::Literals;
use crate::search::oracle::Outcome;
use crate::workspace::Content;

const MOST_KINDS: usize = 24;
/// So many tokens of an output decide its kind.
const TOKENS: usize = 2;
/// With more records, the start of the output says little of the input.
const MOST_RECORDS: usize = 3;

#[derive(Debug, Clone, Default)]
pub struct Corpus {
    samples: Arc<[Content]>,
    by_kind: Vec<(OutputKind, Content)>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OutputKind(Vec<u8>);

impl Corpus {
    pub fn new(samples: Vec<Content>) -> Self {
        Self { samples: samples.into(), by_kind: Vec::new() }
    }

    pub(super) fn samples(&self) -> &[Content] {
        &self.samples
    }

    /// An input, and the kind of its output unless it is a sample.
    pub(super) fn pick(&self, rng: &mut Rng) -> Option<(Option<&OutputKind>, &Content)> {
        match (rng.choice(&self.by_kind), rng.choice(&*self.samples)) {
            (Some((kind, input)), sample) if sample.is_none() || rng.bool() => {
                Some((Some(kind), input))
            }
            (_, sample) => Some((None, sample?)),
        }
    }

    /// With the outcome's input, if its kind of output is new.
    pub(super) fn with(&self, outcome: &Outcome, literals: &Literals) -> Option<Self> {
        let has_room = self.by_kind.len() < MOST_KINDS && outcome.scale.records <= MOST_RECORDS;
        let input = outcome.small_input.as_ref().filter(|_| has_room)?;
        let kind = OutputKind::of(&outcome.output, literals);
        if self.by_kind.iter().any(|(known, _)| *known == kind) {
            return None;
        }
        let mut corpus = self.clone();
        corpus.by_kind.push((kind, input.clone()));
        Some(corpus)
    }
}

impl OutputKind {
    /// A word that the programs spell out stands for itself, and so do 0, 1 and a minus sign.
    pub fn of(output: &[u8], literals: &Literals) -> Self {
        let tokens = output.split(u8::is_ascii_whitespace);
        let parts = (tokens.filter(|it| !it.is_empty()).take(TOKENS)).map(|token| match token {
            b"0" | b"1" => token,
            [b'-', ..] => b"-",
            [b'0'..=b'9', ..] => b"2",
            _ if literals.has_word(token) => token,
            _ => b"?",
        });
        Self(parts.collect::<Vec<_>>().join(&b' '))
    }
}
