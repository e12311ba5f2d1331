//! How a statement says how many elements meet a test.

use crate::format::syntax::Sign;

/// An amount follows each of these.
pub const QUANTIFIERS: &[(Sign, &str)] = &[
    (Sign::AtLeast, "at least|至少有|至少包含|至少存在"),
    (Sign::AtMost, "at most|no more than|not more than|至多有|最多有"),
    (Sign::Equal, "exactly|only|恰好有|恰有|有且仅有|有且只有"),
];
/// These mean "at least one".
pub const EXISTS: &str =
    "one or more|one of them|there is a|there is an|there exists|there exist|there always exist*";
/// This means "exactly one".
pub const EXISTS_ONCE: &str = "uniquely exists";
pub const SUCH_THAT: &str = "such that|satisf*|with|for which|where|使得|满足";
/// With these, a count is one for each row or value, and not for the whole list.
pub const DISTRIBUTED: &str = "for every|for each|for all|every row|each row|each column|in each of|\
    each line|每行|每列";
pub const OTHER_THAN: &str = "other than|different from|that is not";
pub const NOT_ZERO: &str = "non-zero|nonzero|non zero|not 0|not zero";
pub const NOT_EMPTY: &str =
    "not empty|non-empty|nonempty|not be empty|is empty|at least one|至少一个|非空|不为空";
pub const ONLY_IF: &str = "only if|only when";
pub const WHILE: &str = "when|whenever|before|at the moment|at the time|时";
