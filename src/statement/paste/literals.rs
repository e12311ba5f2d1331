//! The texts that a statement asks to print.

use std::collections::HashSet;

use super::line::{Line, output_heading};
use super::looks::{lower_case_words, words};
use crate::statement::words::at_capitals;

/// What the statement says is to be printed, by the first two words of each text.
pub struct Literals {
    quoted: HashSet<String>,
    /// Capitalised in the middle of a sentence, as in `print No solution`.
    unquoted: HashSet<String>,
    pub mentions_rule: bool,
    /// Whether an empty line may be part of an answer.
    pub mentions_gap: bool,
}

/// The first word, and the first two.
fn openings(text: &str) -> [String; 2] {
    let mut words = words(text);
    let first = words.next().unwrap_or("");
    [first.to_owned(), format!("{first} {}", words.next().unwrap_or("")).trim_end().to_owned()]
}

impl Literals {
    pub fn of(description: &[Line]) -> Self {
        let (mut quoted, mut unquoted) = (HashSet::new(), HashSet::new());
        let mut mentions_rule = false;
        // The story's names are capitalised too.
        let output = output_heading(description).unwrap_or(0);
        for (index, text) in description.iter().map(|line| &line.text).enumerate() {
            for piece in text.split(['"', '`', '\'', '“', '‘', '「', '”', '’', '」']).skip(1)
            {
                if !piece.starts_with(' ') {
                    quoted.insert(openings(piece)[1].clone());
                }
            }
            for (before, rest) in at_capitals(text).filter(|_| index >= output) {
                if before.ends_with(char::is_whitespace)
                    && before.trim_end().ends_with(char::is_alphabetic)
                {
                    unquoted.extend(openings(
                        &Vec::from_iter(rest.split_whitespace().take(2)).join(" "),
                    ));
                }
            }
            mentions_rule |= ["dashes", "hyphens", "asterisks", "equal signs"]
                .iter()
                .any(|word| text.contains(word));
        }
        Self {
            quoted,
            unquoted,
            mentions_rule,
            mentions_gap: description.iter().any(|line| {
                ["blank line", "empty line", "空行"].iter().any(|gap| line.text.contains(gap))
            }),
        }
    }

    /// Whether `text` is the statement's own sentence, and not one to print.
    pub fn is_sentence(&self, text: &str) -> bool {
        lower_case_words(text) >= 6 && !self.asks_for(text)
    }

    /// Whether the Output section has the first words of `text` in the middle of a sentence.
    pub fn may_ask_for(&self, text: &str) -> bool {
        self.unquoted.contains(&openings(text)[1])
    }

    pub fn asks_for(&self, text: &str) -> bool {
        let [_, opening] = openings(text);
        !opening.is_empty()
            && (self.quoted.contains(&opening)
                || (words(text).count() <= 3 && self.unquoted.contains(&opening)))
    }
}
