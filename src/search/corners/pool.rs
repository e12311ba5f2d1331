//! The inputs that corner cases are chosen from. Each is one record that a person can solve.

use std::collections::HashSet;

use fastrand::Rng;

use crate::error::Result;
use crate::format::{Format, InputSize, Scale, Sequence};
use crate::judging::Worker;
use crate::search::inputs::{Literals, Source};

/// An input is short enough up to here, or up to what the smallest input needs.
const MOST_TOKENS: usize = 16;
const LONGEST_WORD: usize = 12;
const GREATEST_NUMBER: u128 = 200;

const LENGTHS: [u64; 8] = [1, 2, 2, 3, 3, 4, 5, 6];
const VALUES: [u128; 8] = [1, 2, 3, 4, 6, 9, 20, 100];
/// Nobody works out a longer output, or a greater number, by hand.
const MOST_IN_OUTPUT: Effort = Effort { tokens: 40, longest_word: 40, greatest_number: 100_000 };
/// So many tries make one input that is short and new, at most.
const TRIES: usize = 4;

/// How much there is to read and to compute.
#[derive(Debug, Clone, Copy, Default)]
struct Effort {
    tokens: usize,
    longest_word: usize,
    greatest_number: u128,
}

impl Effort {
    fn of(text: &[u8]) -> Self {
        let mut effort = Self::default();
        for token in String::from_utf8_lossy(text).split_ascii_whitespace() {
            effort.tokens += 1;
            // A string of bits is no large number.
            let is_bits = token.len() > 4 && token.bytes().all(|it| b"01".contains(&it));
            match token.parse::<f64>().ok().filter(|it| it.is_finite() && !is_bits) {
                Some(it) => effort.greatest_number = effort.greatest_number.max(it.abs() as u128),
                None => effort.longest_word = effort.longest_word.max(token.len()),
            }
        }
        effort
    }

    fn is_within(self, most: Self) -> bool {
        self.tokens <= most.tokens
            && self.longest_word <= most.longest_word
            && self.greatest_number <= most.greatest_number
    }
}

pub fn is_checkable(output: &[u8]) -> bool {
    Effort::of(output).is_within(MOST_IN_OUTPUT)
}

pub struct Pool<'a> {
    literals: &'a Literals,
    rng: Rng,
    most: Effort,
    /// The inputs that were made, and those that the user has seen.
    known: HashSet<Vec<u8>>,
}

impl<'a> Pool<'a> {
    pub fn new(smallest: &[u8], seen: HashSet<Vec<u8>>, literals: &'a Literals, seed: u64) -> Self {
        let least = Effort::of(smallest);
        let most = Effort {
            tokens: MOST_TOKENS.max(least.tokens + MOST_TOKENS / 2),
            longest_word: LONGEST_WORD.max(least.longest_word + LONGEST_WORD / 2),
            greatest_number: GREATEST_NUMBER.max(least.greatest_number.saturating_mul(10)),
        };
        Self { literals, rng: Rng::with_seed(seed), most, known: seen }
    }

    /// `text`, if it is short enough and new.
    pub fn admit(&mut self, text: Vec<u8>) -> Option<Vec<u8>> {
        let is_short = Effort::of(&text).is_within(self.most);
        (is_short && self.known.insert(text.clone())).then_some(text)
    }

    fn some_scale(&mut self) -> Scale {
        let (length, value) = (self.rng.usize(..LENGTHS.len()), self.rng.usize(..VALUES.len()));
        Scale { length: LENGTHS[length], value: VALUES[value], records: 1 }
    }

    /// Input number `turn`. The smallest records, the table's recipes and random ones take turns.
    pub fn fresh(
        &mut self,
        source: &Source,
        worker: &mut Worker,
        turn: usize,
    ) -> Result<Option<Vec<u8>>> {
        let listed = source.table().filter(|_| turn.is_multiple_of(4));
        let listed = listed.and_then(|table| table.generator.listed(turn / 4));
        if let Some(text) = listed.and_then(|input| self.admit(input.text)) {
            return Ok(Some(text));
        }
        for _ in 0..TRIES {
            let (scale, seed) = (self.some_scale(), self.rng.u64(..));
            let text = match source.table().filter(|_| turn % 4 == 1) {
                Some(table) => {
                    let recipes = table.generator.recipes();
                    let recipe = recipes[self.rng.usize(..recipes.len())];
                    table.generator.make(recipe, &[], seed, InputSize::Largest, scale).text
                }
                None => {
                    let sequence = if turn % 4 == 2 { Sequence::Tiny } else { Sequence::Random };
                    // The early inputs of a sequence are smaller than the scale allows.
                    let made = source.ordinary(worker, seed, sequence.index(64), scale)?;
                    made.map_err(|(_, error)| error)?.text().to_vec()
                }
            };
            if let Some(text) = self.admit(text) {
                return Ok(Some(text));
            }
        }
        Ok(None)
    }

    /// A small edit of one of `parents`, perhaps with a word or a number of the solution's.
    pub fn edited(&mut self, format: &Format, parents: &[&[u8]]) -> Option<Vec<u8>> {
        (0..TRIES).find_map(|_| {
            let (mut text, dictionary) =
                (self.rng.choice(parents)?.to_vec(), self.literals.draw(&mut self.rng));
            let cap = Scale { length: LONGEST_WORD as u64, value: GREATEST_NUMBER, records: 1 };
            for _ in 0..self.rng.u8(1..=2) {
                text = format.mutate(&text, self.rng.u64(..), &dictionary, cap)?.text;
            }
            self.admit(text)
        })
    }
}
