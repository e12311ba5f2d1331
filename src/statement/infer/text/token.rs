//! The parts of a sentence.

use std::ops::Range;

use crate::format::syntax::{Formula, Sign};
use crate::statement::lexicon::page::NUMBERS;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// An English word, or one Chinese or Japanese character.
    Word,
    /// A name, a number, or a formula without a comparison.
    Math,
    Operator,
    /// `<=`, `=` and the like.
    Sign,
    Open,
    Close,
    Comma,
    Dots,
    /// What stood in quotes, or was set as code.
    Quoted,
    Mark,
}

/// A name as the statement writes it. `a_i`, `a[i]` and `ai` are the same symbol.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Symbol {
    pub base: String,
    pub subscript: String,
}

/// `a_1, a_2, ..., a_n`, or `x_1, y_1, ..., x_n, y_n`.
#[derive(Debug, Clone, PartialEq)]
pub struct Sequence {
    pub bases: Vec<String>,
    /// The subscripts of the first and the last element.
    pub first: String,
    pub last: String,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
    /// The bytes of the sentence that the token covers.
    pub span: Range<usize>,
    /// Set if the token is one name. A sequence stands for any of its elements.
    pub symbol: Option<Symbol>,
    pub sequence: Option<Sequence>,
    pub formula: Option<Formula>,
}

impl Symbol {
    pub fn new(base: &str, subscript: &str) -> Self {
        let subscript = match subscript.replace([' ', '{', '}'], "") {
            pair if pair.starts_with('(') && pair.contains(',') => pair.replace(['(', ')'], ""),
            both if matches!(&*both, "ij" | "ji" | "ii" | "1i" | "2i") => {
                format!("{},{}", &both[..1], &both[1..])
            }
            other => other,
        };
        let base = base.into();
        Self { base, subscript }
    }

    /// Whether its subscript runs over a list, as in `a_i` but not in `x_1`.
    pub fn is_element(&self) -> bool {
        let mut letters = self.subscript.split(|c: char| !c.is_ascii_alphabetic());
        letters.any(|it| matches!(it, "i" | "j" | "k"))
    }

    pub fn is_index(&self) -> bool {
        matches!(self.base.as_str(), "i" | "j")
    }

    /// The name in a table: `a` for `a_i`, and `x1` for `x_1` or `x_{i,1}`.
    pub fn name(&self) -> String {
        let is_fixed = |it: &&str| !self.is_element() || it.bytes().all(|it| it.is_ascii_digit());
        let subscript = self.subscript.split(',').filter(is_fixed).flat_map(str::chars);
        let all = self.base.chars().chain(subscript);
        all.filter(char::is_ascii_alphanumeric).collect()
    }
}

impl Token {
    pub fn new(kind: TokenKind, text: &str, span: Range<usize>) -> Self {
        Self { kind, text: text.into(), span, symbol: None, sequence: None, formula: None }
    }

    pub fn make_name(&mut self, base: &str, subscript: &str) {
        let symbol = Symbol::new(base, subscript);
        self.text = match symbol.subscript.as_str() {
            "" => base.into(),
            subscript => format!("{base}_{{{subscript}}}"),
        };
        (self.kind, self.symbol) = (TokenKind::Math, Some(symbol));
    }

    pub fn make_word(&mut self) {
        (self.kind, self.symbol) = (TokenKind::Word, None);
    }

    /// Whether it is one of `texts`, which `|` parts. Text in quotes is none.
    pub fn is(&self, texts: &str) -> bool {
        self.kind != TokenKind::Quoted
            && texts.split('|').any(|it| self.text.eq_ignore_ascii_case(it))
    }

    pub fn sign(&self) -> Option<Sign> {
        Sign::of(&self.text).filter(|_| self.kind == TokenKind::Sign)
    }

    pub fn is_bar(&self) -> bool {
        self.kind == TokenKind::Mark && self.text == "|"
    }

    pub fn is_constant(&self) -> bool {
        (self.formula.as_ref()).is_some_and(|it| it.names().is_empty())
    }

    /// The symbol, if it has a subscript.
    pub fn subscripted(&self) -> Option<&Symbol> {
        self.symbol.as_ref().filter(|it| !it.subscript.is_empty())
    }

    /// A formula, or a number in words.
    pub fn quantity(&self) -> Option<Formula> {
        let in_words = || NUMBERS.iter().position(|it| self.is(it));
        (self.formula.clone()).or_else(|| Some(Formula::number(in_words()? as i128)))
    }
}

/// The first and last value of the index in which two subscripts differ: `1,1` and `1,M` give 1
/// and M.
pub fn varying(first: &str, last: &str) -> Option<(i128, Formula)> {
    let is_run_together = first.len() == 2 && !first.contains(',') && last.len() >= 2;
    let indices = |text: &str| -> Vec<String> {
        match text.split_at_checked(1) {
            Some((row, column)) if is_run_together => vec![row.into(), column.into()],
            _ => text.split(',').map(Into::into).collect(),
        }
    };
    let mut pairs = indices(first).into_iter().zip(indices(last));
    let (from, to) = pairs.find(|(from, to)| from != to)?;
    Some((from.parse::<u8>().ok()?.into(), to.parse().ok()?))
}
