//! How a statement describes the output. These are lists of phrases, but for the regular
//! expressions at the end.

/// A sentence of the story that has one of these says what to print.
pub const ASKS: &str = "print*|output*|find|count|compute|calculate|determine|report|answer*|\
    how many|what is|输出|求|问";

pub const PRINTS: &str = "print*|output*|write|display|输出";

/// In a sentence that says what to print, a capitalised word after one of these is printed as it is.
pub const BEFORE_PHRASE: &str =
    "print|prints|output|outputs|write|display|or|otherwise|else|输出|否则|或";
/// These may stand between, as in "print the single word NONE".
pub const INTRODUCES_PHRASE: &str =
    "the|a|one|single|just|word|string|message|text|line|with|containing";

/// What a verb of printing asks for is more than one value.
pub const PLURALS: &str = "lines|rows|integers|numbers|values|strings|words|pairs|elements|indices|\
    coordinates|positions|names|all|sequence|list|array|permutation";

/// Wherever the Output section has one of these, a record's output is more than one value.
pub const SEVERAL_VALUES: &str = "space*|following format|as follows|followed by|second line|\
    next line*|following line*|then print|then output|also print|第二行|接下来|空格";

/// The output has a part for each of some things: records, queries or elements.
pub const FOR_EACH: &str = "for each|for every|answer to each|answers|每";

/// What is asked for cannot be below zero.
pub const NOT_NEGATIVE: &str = "number of|how many|count|amount of|length|distance|area|size|\
    shortest|longest|index|indices|time|days|seconds|minutes|times|steps|moves|operations|ways|\
    positive integer*|non-negative integer*|个数|数量|次数|长度|多少|距离|方案数|时间";
/// With one of these, a count is only a part of what is asked for.
pub const MAY_BE_NEGATIVE: &str = "negative|difference|minus|score|profit|balance|coordinate*|负";

pub const REAL: &str = "error|decimal|real number*|floating|precision|小数|实数|误差";
pub const OPTIMUM: &str = "minim*|maxim*|smallest|largest|least|greatest|shortest|longest|最";
pub const NOT_OPTIMUM: &str = "to minimi*|to maximi*|to be minimi*|to be maximi*|not necessarily";

/// The group is what a verb of printing asks for, up to the first word that describes it further.
pub const PRINTED: &str = r"(?i)\b(?:print|output|display|write|contain)s? (.*?)(?:\b(?:of|that|which|such|if|where|when|among|between|to|for|from|with|by|after|before|in|on|at|you)\b|[—–:,.(]|$)";

/// The first group is a phrase to print, and the second what ends it.
pub const PHRASE: &str = r#"^([A-Z][A-Za-z]+(?:[ -][A-Za-z0-9]+)*?!*)( (?:if|otherwise|when|unless|instead|in|on|and|or|without|for|to|as|followed)\b| ?(?:$|[.,;:)"”»—–]|\([^ -~]|即可|否则|表示|或|并)| [(-])"#;

/// The group is the last of the values that an index takes, as in `i = 1, 2, ..., n`.
pub const LAST_INDEX: &str =
    r"= ?1 ?, ?(?:2 ?, ?)?(?:3 ?, ?)?(?:…|\.\.\.) ?,? ?([A-Za-z](?: ?[-+] ?\d)?)";

/// What follows a length that counts the output's values.
pub const COUNTED: &str = r"\)?[ -]*(?:[a-z-]+ ){0,2}(?:lines|rows|integers|numbers|values|characters|strings|pairs|answers|letters|行|个)";

/// The modulus is the first group. It is a number or a name.
pub const MODULUS: &str = r"(?:\bmodulo|\bmod|\bbmod|divided by|divid\w+ (?:\w+ ){0,3}by|对|模) ?\(?(10 ?\^? ?\{?9\}? ?\+ ?\d|\d{1,3}(?:[, ]\d{3})+|\d{3,}|[A-Za-z]\b(?:[^\w+*^-]|$))";

/// The text before a modulus that is taken of the answer. A comma makes it apply to the whole sentence.
pub const ENDS_IN_ANSWER: &str =
    r"(?i)(?:\b(?:ans|answers?|results?|it)(?: is| taken)?|答案|结果|,)[ (]*$";

/// The text before a modulus that is part of a condition, as in "whose sum is 0 modulo 100".
pub const ENDS_IN_CONGRUENCE: &str = r"(?:(?:\b(?:is|are|equals|(?:equal|congruent) to|equiv) |= ?)(?:\d+|[A-Za-z])|\b(?:congruent|equal|same|distinct|different))[ (]*$";

pub const MINUS_ONE: &str = r"(?:^|[^\w)}\]|^{_ ]|[a-z]{2} |[^\w)}\]|] )- ?1\b";

/// The groups are a lower bound, its sign, a name, the next sign and an upper bound.
pub const RANGE: &str = r"\((-?[\w^]+) ?(<=?) ?([A-Za-z])(?:_\w)? ?(<=?) ?([\w^*+ -]+)\)";
