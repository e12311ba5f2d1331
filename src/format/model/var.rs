//! A variable: what it holds, and which rules concern it.

use std::sync::Arc;

use super::expr::Expr;
use super::ids::{
    ArmId, ChoiceId, DistinctId, LoopId, RelationId, RuleId, StructureId, SumId, VarId,
};
use super::interval::Interval;
use super::rules::{Operand, Order};
use crate::error::Place;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StringKind {
    Token,
    /// The digits of a number that is too long for a machine word.
    Digits,
    /// The rest of a line. Blanks at its start belong to it if it `may_indent`.
    Line {
        may_indent: bool,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum VarKind {
    Integer,
    /// The value is the number times `10^decimals`.
    Real {
        decimals: u32,
        is_exact: bool,
    },
    /// The value is a place in this alphabet.
    Letter(Arc<[u8]>),
    /// The value is a place in this list.
    Word(Vec<String>),
    /// Picks an alternative of this choice, and is not written.
    Selector(ChoiceId),
    /// The length of what follows, which is not written.
    Length(Unwritten),
    Position,
}

/// How a reader finds a length that the input does not give.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Unwritten {
    Letters(StringKind),
    /// Rows of `each` tokens fill the line, but for `after` tokens.
    Tokens {
        each: usize,
        after: usize,
    },
    /// Rows of `each` lines go up to the sentinel, or to the end if there is none.
    Lines {
        each: usize,
        sentinel: Vec<String>,
    },
}

/// What a variable does to the size of an input.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Value,
    Length,
    /// A position in a list or a vertex, which this length bounds.
    Index(VarId),
}

/// How much of a list is kept for later constraints.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Retention {
    #[default]
    Nothing,
    Row,
    Grid,
}

/// What the table declares of a variable. `analyse` fills in `derived` and `hints`.
#[derive(Debug, Clone)]
pub struct Var {
    pub name: String,
    pub place: Place,
    pub kind: VarKind,
    /// The constraint that gave the variable its kind.
    pub typed_by: Option<RuleId>,
    pub parent: Option<LoopId>,
    pub arm: Option<ArmId>,
    /// The first variable of this name. Each alternative that has the name has its own variable.
    pub family: VarId,
    pub is_permutation: bool,
    /// Holds every value that the variable has in any valid input.
    pub range: Interval,
    pub rules: Rules,
    pub derived: Derived,
    pub hints: Hints,
}

/// Every rule that can refuse a value of one variable.
///
/// Code that checks these, or skips their check, takes this apart without `..`. So a new kind of
/// rule does not compile until each such place handles it.
#[derive(Debug, Clone, Default)]
pub struct Rules {
    /// Relations with constants, which every value in the variable's range meets.
    pub fixed: Vec<RelationId>,
    /// The other relations that can be checked once the value is known.
    pub relations: Vec<RelationId>,
    /// The only values allowed, in ascending order.
    pub members: Option<(Vec<i128>, RuleId)>,
    pub order: Option<Order>,
    /// The order among whole strings.
    pub text_order: Option<Order>,
    /// The sums that the value is a part of.
    pub sums: Vec<SumId>,
    /// The distinctness rules and the structures in which the value completes a row.
    pub distincts: Vec<DistinctId>,
    pub structures: Vec<StructureId>,
}

/// What follows from the layout and the rules.
#[derive(Debug, Clone, Default)]
pub struct Derived {
    pub role: Role,
    pub retention: Retention,
    /// A rule compares the whole string or word.
    pub keeps_text: bool,
    /// The layout depends on the value.
    pub sets_layout: bool,
    /// Any value in the variable's range meets all its rules.
    pub has_only_range: bool,
    /// The set of members lacks some values of the range.
    pub has_gaps: bool,
    /// The letters of this string can be checked in a [`LetterRun`](super::LetterRun).
    pub has_runs: bool,
    /// This string may be any letters in its range, and no rule looks back at them.
    pub is_free_text: bool,
    /// The relations that limit a run: bounds on all its letters, and rules on one place.
    pub run_limits: Vec<(RelationId, RunLimit)>,
    /// For each letter, a bit for each that its relations let follow it. Empty without relations.
    pub followers: Vec<u128>,
    /// A bit for each letter that no relation or sum looks at.
    pub free_letters: u128,
    /// For a letter: the place in the alphabet of each byte.
    pub places: Vec<Option<u8>>,
    /// A later rule needs more than the latest value.
    pub is_remembered: bool,
}

/// What a relation does to a run of letters.
#[derive(Debug, Clone)]
pub enum RunLimit {
    /// The letter stands on this side of a bound, as in `s in the first k of [a-z]`.
    Bound(Operand),
    /// The run ends before this position, as under `s_1 != '0'`.
    Before(Expr),
}

/// What helps to choose a value that the rules will allow. Validation does not read these.
#[derive(Debug, Clone, Default)]
pub struct Hints {
    /// Relations that narrow the range, each with the side where the variable stands alone.
    pub bounds: Vec<(RelationId, Option<Operand>)>,
    /// A relation that puts the value, or an expression of it, in a sparse set such as the primes.
    pub sparse: Option<RelationId>,
    /// The other end of a range such as `l <= r` in the same row, and this variable's side.
    pub partner: Option<(VarId, Operand)>,
    /// 1 or -1 if a comparison with the row before makes the values rise or fall.
    pub trend: i8,
    /// No two elements of the list are equal.
    pub is_distinct: bool,
    /// The value is bounded by its row's number, as in `p_i < i`, so it is likely a tree's parent.
    pub is_parent: bool,
}

/// `scaled / 10^decimals`, with zeros at the end only if it `is_exact`.
pub fn decimal(scaled: i128, decimals: u32, is_exact: bool) -> String {
    let mut text = Vec::new();
    push_decimal(&mut text, scaled, decimals, is_exact);
    String::from_utf8_lossy(&text).into()
}

/// Adds what [`decimal`] gives to `text`.
pub fn push_decimal(text: &mut Vec<u8>, scaled: i128, decimals: u32, is_exact: bool) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled.unsigned_abs()).as_bytes();
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(decimals as usize));
    if scaled < 0 {
        text.push(b'-');
    }
    text.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
    text.push(b'.');
    text.resize(text.len() + decimals as usize - fraction.len(), b'0');
    text.extend_from_slice(fraction);
    while text.pop_if(|last| *last == b'0' && !is_exact).is_some() {}
    text.pop_if(|last| *last == b'.');
}

impl VarKind {
    #[inline]
    pub fn is_number(&self) -> bool {
        matches!(self, Self::Integer | Self::Real { .. })
    }

    /// The value that stands for the number 1.
    #[inline]
    pub fn unit(&self) -> i128 {
        match self {
            Self::Real { decimals, .. } => 10i128.pow(*decimals),
            _ => 1,
        }
    }

    /// The values that a variable can have at all.
    pub fn range(&self) -> Interval {
        match self {
            Self::Letter(alphabet) => Interval::new(0, alphabet.len() as i128 - 1),
            Self::Word(words) => Interval::new(0, words.len() as i128 - 1),
            Self::Length(Unwritten::Letters(_)) => Interval::new(1, Interval::ANY.hi),
            Self::Length(_) => Interval::new(0, Interval::ANY.hi),
            _ => Interval::ANY,
        }
    }
}

impl Var {
    /// The place of `byte` in the alphabet, if this is a letter.
    #[inline]
    pub fn place_of(&self, byte: u8) -> Option<u8> {
        *self.derived.places.get(usize::from(byte))?
    }

    /// A variable outside any loop, which is number `id`.
    pub fn new(id: VarId, name: String, place: Place, kind: VarKind) -> Self {
        Self {
            name,
            place,
            range: kind.range(),
            kind,
            typed_by: None,
            parent: None,
            arm: None,
            family: id,
            is_permutation: false,
            rules: Rules::default(),
            derived: Derived::default(),
            hints: Hints::default(),
        }
    }
}
