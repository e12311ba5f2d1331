//! How a statement words a bound, and says which tests it holds for.

use crate::format::syntax::Sign;

/// Of phrases that overlap, the one that starts first counts.
pub const SIGNS: &[(Sign, &str)] = &[
    (
        Sign::AtMost,
        "not exceed*|no exceed|none of which exceeds|doesn't exceed|don't exceed|won't exceed|never exceed*|at most|\
        no more than|not more than|no greater than|not greater than|not greater that|no larger than|not larger than|\
        not be greater than|not be more than|no longer than|not longer than|up to|\
        less than or equal to|smaller than or equal to|less or equal to|less or equal than|\
        不超过|不会超过|不大于|小于等于|小于或等于|不多于",
    ),
    (
        Sign::AtLeast,
        "at least|no less than|not less than|no smaller than|greater than or equal to|\
        more than or equal to|不小于|大于等于|不少于",
    ),
    (Sign::Less, "less than|smaller than|fewer than|小于"),
    (Sign::Greater, "greater than|larger than|大于"),
];
pub const SUMS: &str = "sum|total|之和|总和|的和|总长";
pub const LENGTHS: &str =
    "length|lengths|长度|串长|number of characters|number of letters|its digits|number of digits";
pub const UNITS: &str = "characters|letters|digits|symbols|lowercase|uppercase|latin|english|位";
pub const TESTS: &str = "test cases|testcases|datasets|data sets|tests|cases|组";
pub const POSITIVE: &str = "positive|natural number*|正整数";
pub const NOT_NEGATIVE: &str = "non-negative|nonnegative|non negative|非负|自然数";
pub const CONDITIONS: &str = "if|when|whenever|unless|otherwise|如果|若|当";
pub const IMPLIES: &str = "implies|rightarrow|longrightarrow|⇒|⟹";
pub const SHARES: &str = "subtask*|subproblem*|pretest*|子任务|小課題|部分点|对于部分数据|test group*|group of tests|partial score|特殊性质|特殊限制|\
    对于测试点";
/// A part of the tests, unless the sentence describes each of them.
pub const TEST_SETS: &str = "test set*";
pub const EVERY_TEST: &str = "100%|100 %|getting 100 points|scoring 100 points|for 100 points|所有数据|所有的数据|全部数据|全部的数据|所有测试|\
    所有的测试|全部测试|全部的测试|所有评测|全部的评测|for all test*|in all test*|all subtasks|所有子任务";
pub const OVER_ALL_TESTS: &str = "all test*|all the test*|all cases|all data*|所有|全部";
pub const NUMBERED: &str = "numbered|indexed|labeled|labelled|编号";
pub const VERTICES: &str = "vertex|vertices|node|nodes|city|cities|town|towns|点";
pub const AREAS: &str = "area|areas|cells";
pub const POSITIONS: &str = "position|positions|index|indices|置";
pub const ALL_VALUES: &str = "all numbers|all the numbers|all known numbers|all strings|all the strings|\
    both integers|both numbers|both strings|two strings|any absolute value|all values|all integers|all the integers|all given integers|all input|all coordinates|all the coordinates|所有";
pub const ABSOLUTE: &str = "absolute value*|绝对值";
pub const ANSWER: &str = "answer|答案";
pub const DATA_RANGE: &str = "数据范围|数据规模|数据保证|制約";

/// A regular expression for the remark that a subtask has no other condition, with its punctuation.
pub const NO_FURTHER_CONSTRAINTS: &str = r"(?i)[,; ]*\(?(?:\b(?:and |with |there are |there is )*(?:no (?:further|additional|other|special|extra)|(?:the )?original) (?:constraint|restriction|limit|condition|guarantee|propert)\w*(?: apply)?|(?:数据)?(?:无|没有)(?:任何|特殊|附加|额外|其他|其它|的)*(?:限制|性质|约束|条件|要求)+)\)?";
/// A regular expression for a whole condition that says nothing.
pub const NO_CONDITION: &str = r"(?i)^[:：]? ?(?:none|original|no (?:further|additional|other|special)|(?:无|没有)(?:特殊|附加|额外)?)?[\s.,/\\。—–-]*$";
