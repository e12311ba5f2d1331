//! What a format means: a record's layout, its variables, and the rules on them.

use typed_index_collections::TiVec;

use super::expr::{Expr, Held, Index, Ranges};
use super::ids::{
    ArmId, ChoiceId, DistinctId, LoopId, RelationId, RuleId, StructureId, SumId, VarId,
};
use super::interval::Interval;
use super::rules::{Distinct, Placed, Relation, Sum};
use super::var::{StringKind, Unwritten, Var, VarKind, decimal};
use crate::error::{Error, Place};
use crate::format::Phrase;
use crate::format::syntax::Repeat;

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub place: Place,
    pub repeat: Repeat,
    /// The number of records, if it has a name. It is written only under `t times`.
    pub counter: Option<VarId>,
    /// One record.
    pub body: Vec<LayoutNode>,
    /// That record's output, in the model of an `[output]` table.
    pub output: Vec<LayoutNode>,
    pub first_output_var: VarId,
    pub vars: TiVec<VarId, Var>,
    pub loops: TiVec<LoopId, Loop>,
    pub choices: TiVec<ChoiceId, Choice>,
    pub relations: TiVec<RelationId, Relation>,
    pub sums: TiVec<SumId, Sum>,
    pub distincts: TiVec<DistinctId, Distinct>,
    pub structures: TiVec<StructureId, Placed>,
    /// The entries of `lines`, then the constraints.
    pub rules: TiVec<RuleId, Phrase>,
}

#[derive(Debug, Clone)]
pub enum LayoutNode {
    Value(VarId),
    Loop(LoopId),
    Choice(ChoiceId),
    Literal(String),
    LineEnd,
}

/// Anything that repeats inside a record: an array, a string's letters, or lines.
#[derive(Debug, Clone)]
pub struct Loop {
    pub count: Expr,
    /// The variable of `count`, if that length is not written and this loop's rows show it.
    pub own_length: Option<VarId>,
    /// The `i` of constraints, which counts the rows from `first`.
    pub position: VarId,
    pub first: i128,
    pub body: Vec<LayoutNode>,
    pub parent: Option<LoopId>,
    pub arm: Option<ArmId>,
    pub rule: RuleId,
    pub string: Option<StringLoop>,
    /// No row starts with these words.
    pub sentinel: Vec<String>,
    /// Earlier lists of the same length, whose elements its constraints use.
    pub borrowed: Vec<VarId>,
}

/// What a loop has whose rows are the letters of one string.
#[derive(Debug, Clone, Copy)]
pub struct StringLoop {
    pub kind: StringKind,
    pub letter: VarId,
}

impl Loop {
    /// Whether `var` is read before the loop, and has one value in all its rows.
    pub fn is_fixed(&self, var: VarId) -> bool {
        var < self.position && !self.borrowed.contains(&var)
    }
}

/// A line with alternatives.
#[derive(Debug, Clone)]
pub struct Choice {
    /// The variable whose value is the `tag` of the alternative.
    pub selector: VarId,
    pub arms: Vec<Arm>,
    /// Some values would make one alternative read as another.
    pub is_ambiguous: bool,
    /// How many of a line's tokens decide its alternative. With 1, each starts with its own word.
    pub lookahead: usize,
}

#[derive(Debug, Clone, Default)]
pub struct Arm {
    pub tag: i128,
    pub body: Vec<LayoutNode>,
    /// The words that stand for themselves, each with its place in the line.
    pub marks: Vec<(usize, String)>,
    /// The number of tokens, if that is fixed.
    pub width: Option<usize>,
}

impl Model {
    /// The loop `scope` and those around it, from the inside out.
    pub fn around(&self, scope: Option<LoopId>) -> impl Iterator<Item = LoopId> {
        std::iter::successors(scope, |&id| self.loops[id].parent)
    }

    /// Whether `var`, once read, has one value throughout a row of `scope`.
    pub fn is_visible(&self, var: VarId, scope: Option<LoopId>) -> bool {
        let parent = self.vars[var].parent;
        let shows = |id| Some(id) == parent || self.loops[id].borrowed.contains(&var);
        parent.is_none() || self.around(scope).any(shows)
    }

    /// Holds every value of `expr` in any valid input.
    pub fn range_of(&self, expr: &Expr) -> Interval {
        expr.interval(self)
    }

    /// The string of which `var` gives the letters.
    #[inline]
    pub fn string_of(&self, var: VarId) -> Option<&Loop> {
        let rows = &self.loops[self.vars[var].parent?];
        rows.string.is_some_and(|it| it.letter == var).then_some(rows)
    }

    /// The letters of the string whose unwritten length is `length`.
    #[inline]
    pub fn letters_of(&self, length: VarId) -> Option<VarId> {
        let VarKind::Length(Unwritten::Letters(_)) = self.vars[length].kind else { return None };
        let rows = self.loops.iter().find(|rows| rows.own_length == Some(length))?;
        Some(rows.string?.letter)
    }

    #[inline]
    pub fn string_kind(&self, var: VarId) -> Option<StringKind> {
        Some(self.string_of(var)?.string?.kind)
    }

    pub fn may_start_with_blank(&self) -> bool {
        let mut strings = self.loops.iter().filter_map(|rows| rows.string);
        strings.any(|it| it.kind == StringKind::Line { may_indent: true })
    }

    pub fn is_digit(&self, var: VarId) -> bool {
        self.string_kind(var) == Some(StringKind::Digits)
    }

    /// The list in which `var`, or the whole string of which it is a letter, is one element.
    #[inline]
    pub fn list_of(&self, var: VarId) -> Option<LoopId> {
        (self.string_of(var)).map_or(self.vars[var].parent, |string| string.parent)
    }

    pub fn structure_of(&self, var: VarId) -> Option<&Placed> {
        self.structures.iter().find(|it| it.vars.contains(&var))
    }

    /// The variables that stand for this name.
    pub fn family(&self, var: VarId) -> impl Iterator<Item = VarId> {
        self.vars.keys().filter(move |&id| self.vars[id].family == self.vars[var].family)
    }

    pub fn find(&self, name: &str) -> Option<VarId> {
        // Positions have no name.
        self.vars.position(|var| var.name == name && !name.is_empty())
    }

    /// How many records an input may hold. One with none tests nothing, so it is left out.
    #[inline]
    pub fn record_range(&self) -> Interval {
        let most = if self.repeat == Repeat::Once { 1 } else { Interval::ANY.hi };
        let counted = (self.counter).map_or(Interval::ANY, |counter| self.vars[counter].range);
        counted.meet(Interval::new(1, most))
    }

    /// The variables that a record gives.
    pub fn record_vars(&self) -> impl Iterator<Item = (VarId, &Var)> {
        let vars = self.vars.iter_enumerated();
        vars.filter(|(id, var)| var.kind != VarKind::Position && self.counter != Some(*id))
    }

    pub fn error_at(&self, rule: RuleId, message: impl Into<String>) -> Error {
        Error::input(message).at(self.rules[rule].place.clone())
    }

    /// A value as an input has it.
    pub fn spell(&self, var: VarId, value: i128) -> String {
        match &self.vars[var].kind {
            VarKind::Real { decimals, is_exact } => decimal(value, *decimals, *is_exact),
            VarKind::Letter(alphabet) => char::from(alphabet[value as usize]).into(),
            VarKind::Word(words) => words[value as usize].clone(),
            VarKind::Selector(id) => match self.choices[*id].arm(value).marks.first() {
                Some((_, word)) => word.clone(),
                None => value.to_string(),
            },
            VarKind::Integer | VarKind::Length(_) | VarKind::Position => value.to_string(),
        }
    }
}

/// The ranges that hold in any valid input.
impl Ranges for Model {
    fn var(&self, var: VarId) -> Interval {
        self.vars[var].range
    }

    fn element(&self, var: VarId, _: Option<Index>) -> Held<Interval> {
        Held::Earlier(self.vars[var].range)
    }

    fn total(&self, slot: SumId) -> Interval {
        let mut total = Interval::point(0);
        for sum in self.sums.iter().filter(|sum| sum.slot == slot) {
            let counts = self.around(self.vars[sum.last].parent);
            let counts = counts.map(|id| self.range_of(&self.loops[id].count).hi.max(0));
            let rows = counts.fold(1, i128::saturating_mul);
            let term = self.range_of(&sum.term);
            total.lo = total.lo.min(term.lo.saturating_mul(rows));
            total.hi = total.hi.max(term.hi.saturating_mul(rows));
        }
        total
    }
}

impl LayoutNode {
    pub fn var(&self) -> Option<VarId> {
        match self {
            Self::Value(var) => Some(*var),
            _ => None,
        }
    }
}

impl Choice {
    #[inline]
    pub fn arm(&self, tag: i128) -> &Arm {
        let mut arms = self.arms.iter();
        arms.find(|arm| arm.tag == tag).unwrap_or(&self.arms[0])
    }

    /// The alternative that a line is, given its tokens. The line may have too many or too few.
    #[inline(always)]
    pub fn pick<'t>(
        &self,
        token: impl Fn(usize) -> Option<&'t [u8]>,
        is_word: impl Fn(&[u8], &str) -> bool,
    ) -> Option<&Arm> {
        if self.lookahead == 1 {
            let first = token(0)?;
            return self.arms.iter().find(|arm| is_word(first, &arm.marks[0].1));
        }
        let has_marks = |arm: &&Arm| {
            (arm.marks.iter()).all(|(at, word)| token(*at).is_some_and(|it| is_word(it, word)))
        };
        let fit = |arm: &&Arm| {
            let has_width = |width: usize| token(width - 1).is_some() && token(width).is_none();
            let is_right = arm.width.map(has_width);
            (is_right != Some(false), arm.marks.len(), is_right)
        };
        self.arms.iter().rev().filter(has_marks).max_by_key(fit)
    }
}
