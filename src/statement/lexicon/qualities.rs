//! How a statement words a quality of a number, a list or a string.

use crate::format::syntax::Quality;

pub const PERMUTATION: &str = "permutation*|排列|順列";
pub const EACH_ONCE: &str = "exactly once|恰好一次|恰好出现一次";
pub const DISTINCT: &str = "distinct|different|unique|no two|more than once|twice|不同|不相同|不重复|不会重复|不会重合|不重合|不相等|互异|異なる";
/// Of phrases that overlap, the one that starts first counts.
pub const ORDERS: &[(&str, &[Quality])] = &[
    (
        "non-decreasing|nondecreasing|non decreasing|not decreasing|non-descending|不降|不下降|非降|不减",
        &[Quality::Sorted],
    ),
    (
        "non-increasing|nonincreasing|non increasing|non-ascending|不增|不上升",
        &[Quality::NonIncreasing],
    ),
    ("increasing|ascending|递增|升序|从小到大", &[Quality::Increasing, Quality::Sorted]),
    ("decreasing|descending|递减|降序|从大到小", &[Quality::Decreasing, Quality::NonIncreasing]),
    ("sorted", &[Quality::Sorted]),
];
pub const OF_NUMBERS: &[(&str, Quality)] = &[
    (
        "is even|are even|always even|be even|even integer*|even number|even positive|an even|偶数",
        Quality::Even,
    ),
    (
        "is odd|are odd|always odd|be odd|odd integer*|odd number|odd positive|an odd|奇数",
        Quality::Odd,
    ),
    ("is prime|are prime|be prime|a prime|prime number*|primes|质数|素数", Quality::Prime),
    ("power of two|power of 2|powers of two|powers of 2|power of number 2", Quality::PowerOfTwo),
];
pub const BALANCED: &str = "regular bracket|balanced bracket|correct bracket|balanced parenthes*|properly matched|合法的括号|合法括号";
pub const MULTIPLE: &str = "divisible by|multiple of";
pub const DIVISOR: &str = "a divisor of|divisors of|divides";
pub const COPRIME: &str = "coprime|relatively prime|互质|互いに素";
pub const SAME_LENGTH: &str =
    "same length|equal length*|strings are equal and|same size|长度相同|长度相等";
pub const CONVEX: &str = "convex|凸";
pub const FIRST_LETTER: &str = "first character|first characters|first and last|first and the last|first letter|first digit|first digits|\
    initial character*|topmost digit*|leading digit*|starts with|begins with|start with|begin with";
pub const LAST_LETTER: &str =
    "last character|last characters|last letter|last digit|ends with|end with";
pub const ALL_EQUAL: &str = "not the case that all|not all";
pub const LEADING_ZEROS: &str = "leading zero*|begins with a 0|leading 0|前导零|前导 0";
pub const NO_ZEROS: &str = "none of which is 0|not contain the digit 0|no digit 0|without zeros|no zeros|\
    non-zero digits|digit is not 0";
pub const OVERLAP: &str = "overlap|overlaps|intersect|intersects|重合|相交|重叠";
pub const DISJOINT: &str = "disjoint|non-overlapping|non-intersecting";
pub const INTERVALS: &str = "interval*|segment*|range*|区间|线段";
pub const POLYGONS: &str =
    "clockwise|counterclockwise|counter-clockwise|逆时针|顺时针|interior angle*|共线";
pub const NEIGHBOURS: &str = "adjacent|neighbo*|consecutive|相邻";
pub const SAME: &str = "same|coincide|equal|identical|match|at one|in one";
pub const TUPLES: &str = "pair|pairs|points|point|edge*|cell*|position*|coordinate*|segment*|range*|location*|square*|点|坐标";
pub const PLACES: &str = "points|positions|locations|cells|squares";
pub const PAIRWISE: &str = "all|pairwise|no two|两两|互不|各不";
