//! Where the answer starts in a sample whose two cells were copied one below the other.
//!
//! Chrome puts nothing between the cells. So several rules each propose a row, and the row with the
//! most weight wins. The weights were fitted to Codeforces and CSES, and checked on Kattis.

use std::collections::{BTreeMap, HashSet};

use super::line::{Line, output_heading};
use super::looks::words;

const BY_LAYOUT: i32 = 12;
const BY_GAP: i32 = 11;
/// The rows on either side of the place are of different kinds.
const AT_EDGE: i32 = 5;
const EVEN_ANSWER: i32 = 2;
const LONGER_THAN_INPUT: i32 = -5;
const LEAST_WEIGHT: i32 = 8;

#[derive(Clone, Copy)]
enum Rule {
    /// The statement says how many lines an answer has.
    Stated,
    /// The answer starts with words of the Output section.
    Words,
    /// A number of the first row counts the answer's rows.
    CountedAnswer {
        column: usize,
    },
    /// The input has a few rows, and those that some numbers of its first row count.
    CountedInput {
        fixed: usize,
        columns: u8,
    },
    LastRow,
}

impl Rule {
    fn weight(self) -> i32 {
        match self {
            Self::Stated => 7,
            Self::Words => 6,
            Self::CountedAnswer { .. } | Self::CountedInput { .. } => 3,
            Self::LastRow => 1,
        }
    }
}

pub struct Splitter {
    output_words: HashSet<String>,
    has_one_line: bool,
    has_line_per_case: bool,
    rules: Vec<Rule>,
}

impl Splitter {
    /// Keeps the rules that fit all `samples`.
    pub fn new(description: &[Line], samples: &[Vec<&str>]) -> Self {
        let at = output_heading(description).unwrap_or(description.len());
        let text = |lines: &[Line]| String::from_iter(lines.iter().flat_map(|it| [&it.text, " "]));
        let section = description[at..].iter().skip(1).take_while(|it| it.heading().is_none());
        let output = String::from_iter(section.flat_map(|it| [&it.text, " "]));
        let lower_case = output.to_lowercase();
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| lower_case.contains(phrase));
        let is_single = !says(&["lines", "followed by", "then ", "first line", "blank line"]);
        let mut splitter = Self {
            output_words: words(&output).map(str::to_owned).collect(),
            has_one_line: is_single && !output.is_empty() && !says(&["each", "every", " per "]),
            has_line_per_case: is_single
                && says(&["test case", "each case"])
                && text(&description[..at]).contains("number of test"),
            rules: Vec::new(),
        };
        let inputs = (1..=4)
            .flat_map(|fixed| (1..8).map(move |columns| Rule::CountedInput { fixed, columns }));
        let answers = (0..3).map(|column| Rule::CountedAnswer { column });
        let rules =
            [Rule::Stated, Rule::Words, Rule::LastRow].into_iter().chain(answers).chain(inputs);
        let fits = |rule: &Rule| samples.iter().all(|rows| splitter.apply(*rule, rows).is_some());
        splitter.rules = rules.filter(fits).collect();
        splitter
    }

    /// The first row of the answer. `by_layout` is where the statement's layout ends.
    pub fn split(&self, rows: &[&str], by_layout: Option<usize>) -> Option<usize> {
        let by_rules = self.rules.iter().map(|rule| (self.apply(*rule, rows), rule.weight()));
        // Rules of one weight often agree for one reason, so they count once.
        let mut votes: BTreeMap<usize, HashSet<i32>> = BTreeMap::new();
        for (at, weight) in by_rules.chain([(by_layout, BY_LAYOUT), (evident(rows), BY_GAP)]) {
            if let Some(at) = at {
                votes.entry(at).or_default().insert(weight);
            }
        }
        let kind = |row: &str| {
            (row.split_whitespace().count(), row.contains(char::is_alphabetic), row.contains('.'))
        };
        let weighed = votes.into_iter().map(|(at, weights)| {
            let looks = [
                (kind(rows[at - 1]) != kind(rows[at]), AT_EDGE),
                (rows[at..].windows(2).all(|two| kind(two[0]) == kind(two[1])), EVEN_ANSWER),
                (rows.len() > 2 * at, LONGER_THAN_INPUT),
            ];
            let looks = looks.into_iter().filter_map(|(holds, weight)| holds.then_some(weight));
            (weights.into_iter().chain(looks).sum::<i32>(), at)
        });
        let best = weighed.max().filter(|(weight, _)| *weight >= LEAST_WEIGHT);
        best.map(|(_, at)| at).or(by_layout).or(evident(rows))
    }

    fn apply(&self, rule: Rule, rows: &[&str]) -> Option<usize> {
        let number = |column| {
            Some(rows.first()?.split_whitespace().nth(column)?.parse::<u16>().ok()?.into())
        };
        let is_named = |row: &&str| {
            words(row).any(|it| it.len() > 1) && words(row).all(|it| self.output_words.contains(it))
        };
        let at = match rule {
            Rule::Stated if self.has_line_per_case => rows.len().checked_sub(number(0)?)?,
            Rule::Stated if !self.has_one_line => return None,
            Rule::Stated | Rule::LastRow => rows.len().checked_sub(1)?,
            Rule::Words => rows.iter().skip(1).position(is_named)? + 1,
            Rule::CountedAnswer { column } => rows.len().checked_sub(number(column)?)?,
            Rule::CountedInput { fixed, columns } => {
                let counts = (0..3).filter(|column| columns >> column & 1 == 1).map(number);
                fixed + counts.sum::<Option<usize>>()?
            }
        };
        (1..rows.len()).contains(&at).then_some(at)
    }
}

/// Where the answer starts, if the rows alone show it: there are two, or they have one gap.
pub fn evident(rows: &[&str]) -> Option<usize> {
    let mut gaps = (1..rows.len()).filter(|&at| rows[at].is_empty() && !rows[at - 1].is_empty());
    match (gaps.next(), gaps.next()) {
        (Some(at), None) => Some(at),
        (None, _) if rows.len() == 2 => Some(1),
        _ => None,
    }
}
