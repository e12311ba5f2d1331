//! How a statement promises something of its input, and the words that promise nothing.

pub const PROMISES: &str = "guarantee*|assume|ensured|additional constraint on|保证|保証|满足";
/// In a story, where "assume" and "guarantees" are part of the tale, only these promise.
pub const GUARANTEES: &str = "is guaranteed|are guaranteed|'s guaranteed|’s guaranteed|we guarantee|\
    input guarantees|test set guarantees|保证|保証";
/// After these, "guarantee" asks something of the solution.
pub const DEMANDS: &str = "not|he|she|不|要|需|以|须|能|为|你";
/// After these, a property is allowed or counted, but not promised.
pub const NO_PROMISE: &str = "not necessarily|may|might|can be|can contain|don't have to|not have to|possibly|not guaranteed|number of|\
    amount of|quantity of|不一定|可能|不保证";
/// Words that restrict an input wherever they stand.
pub const RESTRICTIONS: &str = "distinct|different|unique|no two|sorted|increasing|decreasing|ascending|\
    descending|non-decreasing|non-increasing|is connected|acyclic|prime|is even|is odd|\
    divisible|at most|at least|not exceed*|doesn't exceed|don't exceed|no more than|exactly one|\
    exactly once|exactly two|half of|one of them|first character*|last character*|other characters|more than once|coincide|intersect|intersects|overlap*|convex|symmetric|same length|equal length*|palindrom*|valid|leading zero*|\
    不同|不相同|不重复|递增|递减|连通|质数|不超过|至少|至多|最多|恰好|合法|異なる";
pub const GRAMMARS: &str = "expression|grammar|in the format|in format|of the form|\
    starts with|begins with|start with|ends with|表达式|形如";
/// These restrict it unless what they deny is held.
pub const DENIALS: &str = "never|there are no|there is no|will not|will be no|does not contain|\
    doesn't contain|do not contain|cannot|without|不会|不存在|没有";
/// Words of a sentence that promises only what every table holds.
pub const HARMLESS: &str = "all|the|of|in|input|inputs|value|values|number|numbers|given|are|is|an|a|\
    integer|integers|integral|both|each|and|for|every|it|that|guaranteed|you|can|may|assume|also|\
    additionally|following|constraint|constraints|condition|conditions|satisfy|satisfies|additional|\
    on|data|test|tests|case|cases|here|inclusive|holds|hold|positive|non|negative|real|string|strings|\
    where|any|ith|moreover|always|empty|this|except|numerical|consist|only|meets|satisfied|graph|\
    lastly|furthermore|file|other|than|followings|as|coordinates|样|入|力|は|全|す|べ|て|整|数|で|あ|る|値|の|对|于|所|有|据|的|测|试|点|满|足|保|证|均|为|\
    部|输|且|范|围|规|模|与|约|定|评|用|例|正|都|是|和|中";
/// Chinese statements put remarks on the judging and on their source among the constraints.
pub const REMARKS: &str =
    "捆绑测试|蓝桥杯|usaco|source:|该样例|个测试点|来源|鸣谢|请注意|如下表|不保证";
/// What the layout holds.
pub const SPACING: &str = "exactly one line|exactly two lines|exactly one integer|exactly two integers|exactly one space|\
    without any characters|without any whitespace*|without spaces|without space*|without the quote*|without quote*|without any space*|\
    without any sep*|any other characters|no other characters|没有空格|没有写明";
/// A sentence with one of these follows from the constraints, or lifts one.
pub const NO_CONSTRAINT: &str = "can be shown|can be proved|can be proven|can show|can prove|constraints guarantee|\
    constraints of this problem|constraints of the problem|under the constraint*|under the given constraint*|\
    under these constraint*|at the given limits|no constraints on|no limit on|no limit to|no bound on|32-bit|\
    it is possible that|can coincide|can start with|not assume|not guaranteed|可以证明|前提下|方案下";
/// So does one with these, unless it also promises something.
pub const ALLOWANCES: &str = "are allowed|is allowed|correspond to|stand for|can exceed|can have|may have|not directly given|可能|不保证|随机";
/// A sentence with one of these says what is possible, unless it has one of `LIMITING_WORDS`.
pub const MODALS: &str = "can|could|may";
pub const LIMITING_WORDS: &str =
    "no|not|never|only|most|least|exactly|any|all|each|every|distinct|unique";
/// What follows says again what stands before.
pub const RESTATEMENTS: &str =
    "i.e|i. e|that is,|it means that|in other words|more precisely|formally|也就是";
/// What follows in the description of a line says what its values mean.
pub const MEANINGS: &str =
    "—|–|--|denoting|defining|representing|meaning|indicating|which means|shows|表示|代表";
pub const GIVEN: &str = "given|给定|给出";
