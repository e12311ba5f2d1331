//! Makes sense of the words after `is`.

use super::builder::{ModelBuilder, USE_VALIDATOR};
use super::formula::to_whole;
use crate::error::{Error, Result};
use crate::format::model::Expr;
use crate::format::structures::{KINDS, StructureKind};
use crate::format::syntax::{Formula, Offset, Part};
use crate::text::nearest;

const FILLERS: &[&str] = &[
    "a",
    "an",
    "the",
    "and",
    "all",
    "pairwise",
    "in",
    "order",
    "array",
    "undirected",
    "weighted",
    "vertices",
    "nodes",
    "numbered",
    "number",
    "numbers",
    "perfect",
    "for",
    "string",
    "strings",
    "on",
    "with",
    "from",
    "of",
    "to",
    "by",
    "lexicographically",
];
pub const DIFFERENT: &[&str] = &["distinct", "different", "unique"];
pub const RISING: &[&str] = &["sorted", "increasing", "ascending", "nondecreasing"];
pub const FALLING: &[&str] = &["decreasing", "descending", "nonincreasing"];
/// What can be said of any formula.
pub const OF_NUMBERS: &[&str] = &[
    "even",
    "odd",
    "prime",
    "primes",
    "square",
    "squares",
    "power",
    "powers",
    "multiple",
    "multiples",
    "divisible",
    "coprime",
];
const MODIFIERS: &[&str] = &["strictly", "non", "not", "letters", "overall"];

pub struct Words {
    pub all: Vec<&'static str>,
    pub kind: Option<&'static StructureKind>,
    /// The number of vertices or of elements, as in `on n vertices` or `of 1..n`.
    pub size: Option<Expr>,
    /// After `from`: the first label.
    pub base: i128,
    /// After `to`: the last label.
    pub last: Option<Expr>,
    pub claims: Vec<Claim>,
}

/// One of [`OF_NUMBERS`], as it is said.
#[derive(Clone)]
pub struct Claim {
    pub word: &'static str,
    /// The 2 of `a power of 2`.
    pub argument: Option<Expr>,
    /// `not` stands between it and the last `and`.
    pub is_denied: bool,
}

impl Words {
    pub fn any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.all.contains(word))
    }

    /// What `from 1 to n` says of `subject`, each as `low <= high`. A structure has its own bounds.
    pub fn bounds(&self, builder: &ModelBuilder, subject: &Formula) -> Result<Vec<(Expr, Expr)>> {
        let (Some(last), None) = (self.last.clone(), self.kind) else { return Ok(Vec::new()) };
        let value = to_whole(builder, subject)?;
        Ok(vec![(Expr::Const(self.base), value.clone()), (value, last)])
    }
}

fn properties() -> impl Iterator<Item = &'static str> {
    let general = [DIFFERENT, RISING, FALLING, OF_NUMBERS].into_iter();
    general.chain(KINDS.iter().map(|kind| kind.names)).flatten().copied()
}

/// The structure that `parts` name.
pub fn kind_in(parts: &[Part]) -> Option<&'static StructureKind> {
    let has =
        |name: &&str| parts.iter().any(|it| matches!(it, Part::Word(word, _) if word == name));
    KINDS.iter().find(|kind| kind.names.iter().any(has))
}

pub fn read_words(builder: &ModelBuilder, parts: &[Part]) -> Result<Words> {
    let mut words = Words {
        all: Vec::new(),
        kind: kind_in(parts),
        size: None,
        base: 1,
        last: None,
        claims: Vec::new(),
    };
    let adjectives = words.kind.map_or(&[][..], |kind| kind.adjectives);
    let (mut before, mut is_denied) = ("", false);
    for part in parts {
        match part {
            Part::Word(word, at) => {
                let mut known = properties().chain([MODIFIERS, FILLERS, adjectives].concat());
                let word =
                    known.find(|it| it == word).ok_or_else(|| unknown_word(builder, word, *at))?;
                if before == "non" && ![RISING, FALLING, &["strictly"]].concat().contains(&word) {
                    let help = "a number can be `not prime`";
                    return Err(builder.unstatable(*at, "`non` goes only with an order", help));
                }
                is_denied = word == "not" || is_denied && word != "and";
                if OF_NUMBERS.contains(&word) {
                    words.claims.push(Claim { word, argument: None, is_denied });
                }
                words.all.push(word);
                before = word;
            }
            Part::Value(value) => take_value(builder, &mut words, before, value)?,
        }
    }
    match (properties().any(|it| words.all.contains(&it)), parts.first()) {
        (false, Some(Part::Word(word, at))) => Err(unknown_word(builder, word, *at)),
        _ => Ok(words),
    }
}

fn take_value(
    builder: &ModelBuilder,
    words: &mut Words,
    before: &str,
    value: &Formula,
) -> Result<()> {
    let expr = match (value.to_string().as_str(), builder.named(value)) {
        ("two", None) => Expr::Const(2),
        ("ten", None) => Expr::Const(10),
        _ => to_whole(builder, value)?,
    };
    match (before, expr, words.claims.last().cloned()) {
        ("of" | "by", expr, Some(claim)) => {
            // In `divisible by 3 and by 5`, the word holds for both numbers.
            words.claims.pop_if(|it| it.argument.is_none());
            words.claims.push(Claim { argument: Some(expr), ..claim });
        }
        ("from" | "of", Expr::Const(base @ (0 | 1)), _) => words.base = base,
        ("from" | "of" | "by", ..) => {
            let error = builder.error_at(value.at(), "labels start from 0 or from 1");
            return Err(error.help(format!("compare values as in `n != m`; {USE_VALIDATOR}")));
        }
        ("to", last, _) => {
            (words.size, words.last) = (Some(last.clone().plus(1 - words.base)), Some(last));
        }
        (_, size, _) => words.size = Some(size),
    }
    Ok(())
}

fn unknown_word(builder: &ModelBuilder, word: &str, at: Offset) -> Error {
    let adjectives = KINDS.iter().flat_map(|kind| kind.adjectives).copied();
    let near = nearest(word, properties().chain(adjectives).chain(MODIFIERS.iter().copied()));
    let is_its = |kind: &&StructureKind| {
        near.is_some_and(|it| kind.names.contains(&it) || kind.adjectives.contains(&it))
    };
    let spelling = match word {
        "real" | "float" | "decimal" => Some("p has at most 3 decimals"),
        "positive" => Some("x >= 1"),
        "negative" => Some("x <= -1"),
        _ => None,
    };
    let help = match (near, KINDS.iter().find(is_its)) {
        (Some(near), Some(kind)) => {
            format!("did you mean `{near}`, as in `{}`? Else, {USE_VALIDATOR}", kind.example)
        }
        (Some(near), None) if near != word => {
            format!("did you mean `{near}`? Else, {USE_VALIDATOR}")
        }
        _ => format!(
            "a list can be `distinct`, `sorted`, `a permutation` or `a tree`, and a number `prime` or `even`; {USE_VALIDATOR}"
        ),
    };
    builder
        .error_at(at, format!("expected a property, found `{word}`"))
        .help(spelling.map_or(help, |it| format!("write it as in `{it}`")))
}
