//! What the model asks of a structure: a rule over all the rows of a list, such as "a tree".

use std::fmt::Debug;

use fastrand::Rng;

use super::compact::Column;
use super::expr::Expr;
use super::frame::Frame;
use super::ids::VarId;
use super::interval::Interval;
use super::shape::Shape;

/// The one or two values that a structure has in each row, in the order of its constraint.
pub type Pair = [i128; 2];

/// One occurrence of a structure, before its first row.
pub struct Site<'a> {
    pub frame: &'a Frame,
    pub count: usize,
    /// What the other constraints leave for each of a row's values.
    pub ranges: [Interval; 2],
    /// Whether the other constraints want a row's first value below its second, or above it.
    pub rises: Option<bool>,
}

/// What a generated structure should be like, as far as that means anything for it.
pub struct Preferences<'a> {
    pub rng: &'a mut Rng,
    /// The parts of the site's ranges to stay in, if there is room.
    pub windows: [Interval; 2],
    pub shape: Shape,
    pub is_shuffled: bool,
    /// Whether to sort the rows, and if so whether downward.
    pub descending: Option<bool>,
}

/// The vertices of a structure whose rows are edges.
#[derive(Debug, Clone)]
pub struct Vertices {
    pub count: Expr,
    /// The first vertex's label.
    pub first: i128,
    pub is_tree: bool,
    pub is_simple: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

pub trait Structure: Debug + Send + Sync {
    /// Starts to check `count` rows, or says why there cannot be so many.
    fn checker<'a>(&'a self, count: usize, frame: &Frame) -> Result<Box<dyn Checker + 'a>, String>;

    /// Valid rows, as a column for each value, or `None` if so many do not fit. With empty
    /// columns, each value is drawn freely and then moved to one that the checker allows.
    fn generate(&self, _site: &Site, _wanted: Preferences) -> Option<[Column; 2]> {
        Some(Default::default())
    }

    /// Whether checking rows costs far more than making them. Then a long list that is written
    /// just as `generate` made it is not checked.
    fn is_slow_to_check(&self) -> bool {
        false
    }

    /// Makes edited rows valid, with few changes, and adds rows up to the site's count. Whatever
    /// it leaves is moved, value by value, to what the checker allows.
    fn repair(&self, _rows: &mut Vec<Pair>, _site: &Site) {}

    /// Plainer rows, as many as these, for the shrinker to try.
    fn simpler(&self, _rows: &[Pair]) -> Vec<Vec<Pair>> {
        Vec::new()
    }

    fn vertices(&self) -> Option<&Vertices> {
        None
    }

    /// An earlier string that the checker reads from the frame, so that it must be kept.
    fn earlier_text(&self) -> Option<VarId> {
        None
    }
}

/// Checks a structure row by row. It sees only values that meet their comparisons.
pub trait Checker {
    /// Why `row` cannot come next.
    fn violation(&self, row: Pair) -> Option<&'static str>;

    fn accept(&mut self, row: Pair);

    /// Accepts a string's next letters up to one that cannot come next, and counts them.
    fn accept_letters(&mut self, letters: &[u8]) -> usize {
        for (count, &letter) in letters.iter().enumerate() {
            if self.violation([letter.into(); 2]).is_some() {
                return count;
            }
            self.accept([letter.into(); 2]);
        }
        letters.len()
    }

    /// The letters that may fill the rest of a string in any way, without being shown to it.
    fn free_letters(&self) -> Option<Interval> {
        None
    }

    /// What is wrong with all the rows together.
    fn finish(&self) -> Option<String> {
        None
    }
}
