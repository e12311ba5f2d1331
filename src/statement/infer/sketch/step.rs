//! A sketch of the input: its lines as the statement describes them, with gaps and false leads.

use std::ops::Range;
use std::rc::Rc;

use crate::format::syntax::Formula;
use crate::statement::infer::formulas::plus;
use crate::statement::infer::text::{Symbol, Token, varying};
use crate::statement::lexicon::layout::Hint;

#[derive(Debug, Clone, Default)]
pub struct Sketch {
    pub steps: Vec<SketchStep>,
    /// A picture has lines such as `case_1`.
    pub shows_tests: bool,
}

/// One line, or one line that repeats.
#[derive(Debug, Clone, Default)]
pub struct SketchStep {
    pub times: Option<Count>,
    /// The line is the first of several that repeat together, so often.
    pub group: Option<Count>,
    pub mentions: Vec<Rc<Mention>>,
    /// How many single values the line is said to hold, with or without names.
    pub width: usize,
    pub hint: Hint,
    /// The forms of a line that has several: the word that starts each, and what follows.
    pub kinds: Vec<(String, Vec<Rc<Mention>>)>,
    /// The numbers of the sentences that describe it.
    pub sentences: Range<usize>,
}

/// A value or a list that the statement mentions.
#[derive(Debug, Clone, Default)]
pub struct Mention {
    /// Empty if the value has no name. A list of pairs has two symbols.
    pub symbols: Vec<Symbol>,
    pub length: Option<Count>,
    pub hint: Hint,
    /// The statement declares it here, as in "an integer n", and does not merely mention it.
    pub is_declared: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Count {
    Unknown,
    /// How many there are, and the position of the first.
    Known(Formula, i128),
}

impl Count {
    pub fn of(count: Formula) -> Self {
        Self::Known(count, 1)
    }

    /// The positions from `first` to `last`.
    pub fn between(first: i128, last: Formula) -> Self {
        Self::Known(plus(last, 1 - first), first)
    }

    /// The positions from one subscript to another.
    pub fn of_subscripts(first: &str, last: &str) -> Self {
        varying(first, last).map_or(Self::Unknown, |(first, last)| Self::between(first, last))
    }
}

impl Mention {
    /// The mention that a name or a sequence stands for.
    pub fn of(token: &Token) -> Option<Self> {
        let mut mention = Self { symbols: vec![token.symbol.clone()?], ..Self::default() };
        if let Some(sequence) = &token.sequence {
            mention.symbols = sequence.bases.iter().map(|it| Symbol::new(it, "i")).collect();
            mention.length = Some(Count::of_subscripts(&sequence.first, &sequence.last));
            mention.is_declared = true;
        }
        Some(mention)
    }

    pub fn name(&self) -> Option<String> {
        self.symbols.first().map(Symbol::name)
    }
}
