//! What an input can show that makes it worth a look.
//!
//! The weights come from real wrong submissions. `docs/accuracy.md` has what each signal adds.

use std::collections::HashMap;

use super::trial::Trial;
use crate::format::Format;
use crate::judging::coverage::{Outcome, Step};
use crate::search::inputs::Literals;
use crate::search::strategies::OutputKind;
use crate::verdict::Verdict;

/// In the order in which they explain a choice.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Signal {
    Fails(Verdict),
    Line(usize),
    /// The output changes when the input's lists are reversed, though it mostly does not.
    Reordered,
    Smallest,
    Output(OutputKind),
    /// The two sides of a comparison on `line` are equal.
    Tie {
        line: usize,
        site: u64,
    },
    /// The two sides differ by one.
    NearTie {
        line: usize,
        step: Step,
    },
    /// Whether the output starts with the greatest value of this name.
    Echo {
        name: String,
        is_equal: bool,
    },
}

impl Signal {
    pub fn weight(&self) -> f64 {
        match self {
            Self::Fails(_) => 30.0,
            Self::Reordered => 5.0,
            Self::Output(_) | Self::Tie { .. } => 3.0,
            Self::Smallest => 2.0,
            Self::Echo { .. } => 1.5,
            Self::Line(_) | Self::NearTie { .. } => 1.0,
        }
    }

    /// Why the first input with this signal is shown. A failure has its own message.
    pub fn reason(&self) -> Option<String> {
        Some(match self {
            Self::Line(line) => format!("it runs line {line}, which no case runs"),
            Self::Reordered => "the output changes if its lists are reversed".into(),
            Self::Smallest => "it is the smallest".into(),
            Self::Output(_) => "the output is of a new kind".into(),
            Self::Tie { line, .. } => format!("line {line} compares equal values"),
            Self::NearTie { line, .. } => format!("line {line} compares values that differ by 1"),
            Self::Echo { name, is_equal: true } => format!("the output repeats a value of {name}"),
            Self::Fails(_) | Self::Echo { .. } => return None,
        })
    }
}

/// Turns trials into signals.
pub struct Reader<'a> {
    pub format: Option<&'a Format>,
    pub literals: &'a Literals,
    pub smallest: &'a [u8],
    /// For the sites in the solution's own file.
    pub lines: HashMap<u64, usize>,
}

impl Reader<'_> {
    /// Sorted, and each once.
    pub fn signals(&self, trial: &Trial) -> Vec<Signal> {
        if let Some(failure) = &trial.failure {
            return vec![Signal::Fails(failure.verdict)];
        }
        let mut signals = vec![Signal::Output(OutputKind::of(&trial.output, self.literals))];
        signals.extend((trial.input == self.smallest).then_some(Signal::Smallest));
        signals.extend(trial.depends_on_order.then_some(Signal::Reordered));
        for &step in &trial.steps {
            let Some(&line) = self.lines.get(&step.site) else { continue };
            signals.push(Signal::Line(line));
            signals.extend(match step.outcome {
                Outcome::Equal => Some(Signal::Tie { line, site: step.site }),
                Outcome::JustBelow | Outcome::JustAbove => Some(Signal::NearTie { line, step }),
                Outcome::Ran => None,
            });
        }
        let output = String::from_utf8_lossy(&trial.output);
        let first: Option<i128> =
            output.split_ascii_whitespace().next().and_then(|it| it.parse().ok());
        let values = self.format.and_then(|it| it.measure(&trial.input[..]).ok());
        let echo =
            |(name, value): (String, i128)| Some(Signal::Echo { name, is_equal: first? == value });
        signals.extend(values.into_iter().flatten().filter_map(echo));
        signals.sort();
        signals.dedup();
        signals
    }
}
