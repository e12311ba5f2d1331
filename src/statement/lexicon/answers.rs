//! How a statement says who judges an answer, and how. All but the first are regular expressions.

pub const INTERACTIVE: [&str; 9] = [
    "is an interactive problem",
    "is an interactive task",
    "problem is interactive",
    "task is interactive",
    "是一道交互题",
    "题为交互题",
    "题是交互题",
    "インタラクティブな問題",
    "インタラクティブ問題",
];
/// `10^{-6}`, `5*10^{-4}`, `1e-6`, `0.001`, and the `10-6` of a copy.
pub const SMALL_NUMBER: &str = r"(?:^|[^\d.])(?:(?:(\d(?:\.\d+)?) ?\* ?)?10 ?\^? ?[{(]? ?- ?(\d\d?)|(\d(?:\.\d+)?e-\d\d?|0\.\d+))(?:\D|$)";
pub const DECIMALS: &str = r"at least (\w+) (?:correct |exact )?(?:decimal (?:places|digits)|(?:decimal )?digits (?:of precision )?after)";
pub const ANY_CASE: &str = r"(?x) \b(?:can|may)\b .* \b(?:print|output|printed|written)\b .*
        \b(?:(?:any|either|arbitrary)\ (?:letter\ )?(?:case|register)|upper(?:.?case)?\ or\ lower)
    | \b(?:answers?|output|checker|comparison)\ (?:is|are)\ (?:case.insensitive|not\ case.sensitive)
    | \(case.insensitive\)
    | \bcase\ (?:of\ (?:the\ |each\ )?letters?\ )?(?:(?:does\ not|doesn.t)\ matter|is\ (?:ignored|not\ important))
    | \bletters?\ (?:can|may)\ be\ (?:in\ )?(?:either\ )?(?:upper.?case\ or\ lower|lower.?case\ or\ upper)
    | 不区分大小写 | 大小写不敏感 | 任意大小写 | 大小写均可";
/// The statement says that other answers are right too.
pub const ANY_ANSWER: &str = r"(?x) \bspecial\ judge | \bspj\b
    | \b(?:print|output|display|find|give|construct)\ (?:out\ )?(?:just\ )?any
        (?:\ ?[.,;)]|$|\ (?:of|one|such|valid|correct|possible|suitable|optimal|solution|answer)\b)
    | \b(?:several|multiple|many|more\ than\ one)\b .* \b(?:print|output|display)\ (?:any|either|whichever|one\ of\ them)\b
    | \bif\b .* \b(?:several|multiple|many|more\ than\ one)\b .* \b(?:any(?:\ ?[.,;)]|$|\ of\ them|\ one)|choose\ (?:either|whichever))
    | \bany\ of\ the\ possible\ (?:answers|solutions) | \bprint\ any\ \w+\ (?:that|which)\b
    | \b(?:any|either)\ .{0,80}\b(?:will|would|is)\ (?:be\ )?(?:accepted|considered\ correct|judged\ correct|acceptable)
    | \b(?:either|any)(?:\ (?:of|one|such|order|answer|solution|output)\b [^,]{0,40})? \ (?:will|would|is)\ (?:be\ )?(?:allowed|fine|do)\b
    | \b(?:print|output|printed|listed)\b .{0,60} \bin\ (?:any|arbitrary)\ order
    | \b(?:print|output|draw)\b (?:\ \w+){0,3}?\ any\ (?:\w+\ ){0,3}?(?:such|suitable|possible|that\ satisf|permutation)
    | \bany\ of\ them\ (?:may|can)\ be | \b(?:arbitrary|any)\ order\) 
    | \b(?:other|another)\ (?:valid|correct|acceptable)\ (?:answer|output|solution)
    | \b(?:not|n't)\ (?:need|have|required|necessary)\ to\ (?:be\ )?m(?:in|ax)imi
    | 输出任意一[种组个条] | 任意输出一[种组条] | 输出任意 | 输出任何一 | 输出其中任 | 任意一[种组个].{0,12}即可 | 答案不唯一 | 任一[种组]
    | どれを出力しても | いずれを出力しても";
/// A note on a sample shows a second right answer.
pub const OTHER_ANSWER: &str = r"(?x) \b(?:outputs?|answers?|solutions?|printing)\b .{0,80} \balso
    \ (?:(?:be\ )?(?:accepted|correct|considered\ correct|acceptable|judged|valid)|satisf)";
/// The Output section asks for something that meets conditions, and not for a value.
pub const WITNESS: &str = r"(?x) \b(?:print|output)\ (?:out\ )?(?:any|one\ such|some|an\ example|an\ arbitrary|one\ possible|a\ possible|a\ valid)\b
    | \b(?:print|output)\b [^.]{0,30}? \b(?:two|three|four|\w)\ (?:[\w-]+\ ){0,2}(?:indices|integers|numbers|positions|vertices)\b
        [^.]{0,50}? \b(?:such\ that|that\ satisfy|satisfying|so\ that)\b
    | \b(?:conditions?|output|answer|sequence)\b [^.]{0,50} \b(?:should|must)\ (?:also\ )?(?:be\ satisfied|satisfy)
    | \border\b [^.]{0,40} \b(?:does\ not|doesn't)\ matter
    | \b(?:found|required|the\ constructed|desired|chosen|selected)\ (?:cycle|graph|tree|path|route|matrix|permutation|subset|subsequence|vertices|edges)
    | \b(?:lines?|numbers|integers)\b [^.]{0,30} \bdescrib\w+\ (?:the\ |an?\ |your\ |each\ |one\ )?
        (?:operation|move|swap|step|action|reversal|which)
    | \b(?:print|output|show)\ (?:any|one\ such|one\ way|a\ way|an\ instance|your\ (?:placement|construction|arrangement))
    | \bdescriptions?\ of\ (?:the\ |an?\ |your\ )?(?:operation|move|swap|edge)
    | \bpossible\ to\ (?:construct|partition|arrange|colou?r|fill)\b
    | \bprint\ (?:a\ solution|the\ certificate|a\ \w+\ satisfying) | \b(?:must|should)\ (?:hold|be\ held)\b[^\ ]
    | \b(?:length\ of\ your\ answer|the\ expression)\ must\ (?:not\ exceed|contain\ at\ most) | 你构造
    | \bexists,\ print\ (?:it|one)\b | \bin\ your\ (?:picture|graph|tree|solution|construction|sequence)
    | \byou\ (?:have\ )?constructed | \bcorrect\ (?:only\ )?if\ all
    | \bprint\ a\ sequence\ of\ \S+\ (?:moves|operations)
    | \ba\ (?:configuration|way|construction|placement|assignment)\ (?:that|which|of\ construction)";
/// A statement bounds the elements of an answer, or wants them distinct, where the solver chooses them.
pub const DEMANDS: &str = r"(?:should|must) be (?:pairwise )?(?:different|distinct)|\d ?<=? ?(?:[a-z]_?\{?[ij1]\}?|[a-hk-z]) ?[,<]";
/// The answer is a number of moves, and then the moves.
pub const COUNTED_MOVES: &str = r"number of (?:\w+ )?(?:operations|moves|steps|swaps|actions).*\b(?:next|following|then print) \w+ lines";
/// The Output section says whether there is a solution at all, or what to print if there is none.
pub const EXISTENCE: &str = r"(?x) \bno\ (?:solution|such|answer)|\bthere\ is\ no\b|\bnot\ possible\ to|\bimpossible\ to|(?:not|n't)\ exist
    | \b(?:solution|answer)\ (?:always\ )?exists | \bexists\ a\ solution";
/// With one of these, several numbers in the answer are several values, and no solution.
pub const VALUES: &str =
    r"\beach (?:test|quer|data|req|line)|\bfor each\b|\bi\W*th\b|queries|number of ways";
/// With one of these, the answer may be the best values, of which there is only one set.
pub const EXTREMES: &str = r"m(?:in|ax)im|smallest|largest";
/// With one of these, the Output section asks for all of something, or for values in a set order.
pub const FIXED_LIST: &str = r"(?:in|de)creasing|(?:as|de)scending|sorted|alphabetical|greatest|left to right|correct order|\ball\b|chronolog|升序|从小到大|所有";
/// With one of these, the Output section picks one answer among them.
pub const TIE_BREAK: &str = r"lexicographic|\bunique|字典序";
