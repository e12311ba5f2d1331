//! What a format means: a record's layout, and the rules that its values obey.

use super::expr::{Expr, Interval, VarId};
use crate::error::{Error, Place};
use crate::workspace::input_table::Phrase;

pub type LoopId = usize;
/// A phrase's number in [`Model::rules`].
pub type RuleId = usize;

#[derive(Debug, Clone)]
pub struct Model {
    pub place: Place,
    pub repeat: Repeat,
    /// One record.
    pub body: Vec<Node>,
    pub vars: Vec<Var>,
    pub loops: Vec<Loop>,
    pub relations: Vec<Relation>,
    pub sums: Vec<Sum>,
    pub distincts: Vec<Distinct>,
    pub rules: Vec<Phrase>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Repeat {
    Once,
    UntilEof,
    Until(Vec<String>),
    Counted(VarId),
}

#[derive(Debug, Clone, Copy)]
pub enum Node {
    Value(VarId),
    Loop(LoopId),
    LineEnd,
}

/// Anything that repeats inside a record: an array, a string's letters, or lines.
#[derive(Debug, Clone)]
pub struct Loop {
    pub count: Expr,
    /// The `i` of constraints, which counts the rows from `first`.
    pub position: VarId,
    pub first: i128,
    pub body: Vec<Node>,
    pub parent: Option<LoopId>,
    pub rule: RuleId,
    /// The rows are letters of one token.
    pub is_word: bool,
    /// Earlier lists of the same length, whose elements its constraints use.
    pub borrowed: Vec<VarId>,
    pub graph: Option<Graph>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// Its value is a place in this alphabet.
    Letter(Vec<u8>),
    /// The length of the string that follows, which is not written.
    WordLength,
    Position,
}

/// What a variable does to the size of an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Value,
    Length,
    /// It is bounded by this length.
    Index(VarId),
}

#[derive(Debug, Clone)]
pub struct Var {
    pub name: String,
    pub place: Place,
    pub kind: Kind,
    pub parent: Option<LoopId>,
    pub role: Role,
    /// Holds every value that it has in any valid input.
    pub range: Interval,
    /// Relations with constants, which every value in `range` meets.
    pub fixed: Vec<usize>,
    /// The other relations that can be checked once it is known.
    pub checks: Vec<usize>,
    /// Relations that narrow its choice, with the side where it stands alone.
    pub steers: Vec<(usize, Option<Side>)>,
    /// The sums that it is a part of.
    pub sums: Vec<usize>,
    pub order: Option<Order>,
    /// The only values allowed, in ascending order.
    pub choices: Option<(Vec<i128>, RuleId)>,
    pub is_distinct: bool,
    pub is_permutation: bool,
    pub is_borrowed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Test {
    /// `left + gap <= right`.
    Gap(i128),
    Differs,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Relation {
    pub left: Expr,
    pub test: Test,
    pub right: Expr,
    /// It holds in each row of this loop.
    pub scope: Option<LoopId>,
    pub rule: RuleId,
    /// It follows from other rules, so it guides generation and needs no check.
    pub is_implied: bool,
}

#[derive(Debug, Clone)]
pub struct Sum {
    pub term: Expr,
    /// A term is added each time that this is read.
    pub last: VarId,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
    pub per_record: bool,
    /// Holds every value of the term.
    pub term_range: Interval,
    pub rule: RuleId,
}

/// No two rows of a loop agree in all of `vars`, which are in ascending order.
#[derive(Debug, Clone)]
pub struct Distinct {
    pub vars: Vec<VarId>,
    pub rule: RuleId,
}

#[derive(Debug, Clone, Copy)]
pub struct Order {
    pub descending: bool,
    pub strict: bool,
    pub rule: RuleId,
}

/// A loop whose rows are edges.
#[derive(Debug, Clone)]
pub struct Graph {
    /// In ascending order.
    pub ends: [VarId; 2],
    pub vertices: Expr,
    /// The first vertex's label.
    pub base: i128,
    pub tree: bool,
    pub simple: bool,
    pub connected: bool,
    pub directed: bool,
    pub rule: RuleId,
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
        expr.interval(&|var| self.vars[var].range)
    }

    /// The graph in which `var` is an end of each edge.
    pub fn graph_of(&self, var: VarId) -> Option<&Graph> {
        let graph = self.loops[self.vars[var].parent?].graph.as_ref()?;
        graph.ends.contains(&var).then_some(graph)
    }

    /// How many records an input may hold. One with none tests nothing, so it is left out.
    pub fn record_range(&self) -> Interval {
        match self.repeat {
            Repeat::Once => Interval::point(1),
            Repeat::UntilEof | Repeat::Until(_) => Interval::new(1, Interval::ANY.hi),
            Repeat::Counted(counter) => {
                let range = self.vars[counter].range;
                Interval::new(range.lo.max(1), range.hi)
            }
        }
    }

    /// The variables that a record gives.
    pub fn record_vars(&self) -> impl Iterator<Item = (VarId, &Var)> {
        let vars = self.vars.iter().enumerate();
        vars.filter(|(id, var)| var.kind != Kind::Position && self.repeat != Repeat::Counted(*id))
    }

    pub fn error_at(&self, rule: RuleId, message: impl Into<String>) -> Error {
        Error::input(message).at(self.rules[rule].place.clone())
    }
}

impl Var {
    pub fn new(name: String, place: Place, kind: Kind, parent: Option<LoopId>) -> Self {
        let range = match &kind {
            Kind::Letter(alphabet) => Interval::new(0, alphabet.len() as i128 - 1),
            Kind::WordLength => Interval::new(1, Interval::ANY.hi),
            Kind::Number | Kind::Position => Interval::ANY,
        };
        Self {
            name,
            place,
            kind,
            parent,
            role: Role::Value,
            range,
            fixed: Vec::new(),
            checks: Vec::new(),
            steers: Vec::new(),
            sums: Vec::new(),
            order: None,
            choices: None,
            is_distinct: false,
            is_permutation: false,
            is_borrowed: false,
        }
    }
}

impl Relation {
    pub fn vars(&self) -> Vec<VarId> {
        let mut vars = [self.left.vars(), self.right.vars()].concat();
        vars.sort_unstable();
        vars.dedup();
        vars
    }

    /// The side that is just `var`, if the other side does not mention it.
    pub fn side_of(&self, var: VarId) -> Option<Side> {
        let alone = |side, other: &Expr| side == &Expr::Var(var) && !other.vars().contains(&var);
        match self.test {
            Test::Gap(_) if alone(&self.left, &self.right) => Some(Side::Left),
            Test::Gap(_) if alone(&self.right, &self.left) => Some(Side::Right),
            _ => None,
        }
    }

    pub fn holds(&self, of: &impl Fn(VarId) -> i128) -> bool {
        match (self.left.value(of), self.test, self.right.value(of)) {
            (Some(left), Test::Gap(gap), Some(right)) => left.saturating_add(gap) <= right,
            (Some(left), Test::Differs, Some(right)) => left != right,
            _ => false,
        }
    }

    /// The part of `range` where `var` may meet this, with the other variables anywhere in `of`.
    pub fn narrow(
        &self,
        var: VarId,
        side: Option<Side>,
        range: Interval,
        of: &impl Fn(VarId) -> Interval,
    ) -> Interval {
        match (self.test, side) {
            (Test::Gap(gap), Some(Side::Left)) => {
                let most = self.right.interval(of).hi.saturating_sub(gap);
                Interval::new(range.lo, range.hi.min(most))
            }
            (Test::Gap(gap), Some(Side::Right)) => {
                let least = self.left.interval(of).lo.saturating_add(gap);
                Interval::new(range.lo.max(least), range.hi)
            }
            _ => range.shave(|part| {
                let of = |id| if id == var { part } else { of(id) };
                let (left, right) = (self.left.interval(&of), self.right.interval(&of));
                match self.test {
                    Test::Gap(gap) => left.lo.saturating_add(gap) <= right.hi,
                    Test::Differs => left != right || left.lo != left.hi,
                }
            }),
        }
    }
}
