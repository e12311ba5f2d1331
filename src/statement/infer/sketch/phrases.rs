//! The phrases that speak of lines, counts and names, in English and Chinese.

use super::step::Count;
use crate::format::syntax::Formula;
use crate::statement::infer::formulas::{count_between, plus};
use crate::statement::infer::text::{Sentence, Token, TokenKind};

/// So many tokens may stand between a count and its noun.
const MOST_ADJECTIVES: usize = 14;

/// What a phrase about lines does.
pub enum LinePhrase {
    Starts(Option<Count>),
    /// "Each line", "the i-th line".
    Each,
    /// "A line", which may be the one that repeats.
    Any,
}

/// The `n` of "of length n".
pub fn stated_length(sentence: &Sentence, at: usize) -> Option<Formula> {
    let is_english =
        sentence.follows(at, 1, "length|size") && sentence.follows(at, 3, "of|with|has");
    let is_chinese = sentence.follows(at, 1, "为") && sentence.follows(at, 3, "长");
    let is_range = sentence.is(at + 1, "to|到|至|~");
    (sentence.tokens[at].formula.clone()).filter(|_| (is_english || is_chinese) && !is_range)
}

/// The noun that the formula at `at` counts, as `n` does in "n distinct integers".
pub fn count_of(sentence: &Sentence, at: usize) -> Option<usize> {
    let is_noun = |it: &usize| sentence.tokens[*it].text.ends_with('s') || sentence.is(*it, "个");
    let words = (at + 1..at + 6).take_while(|&it| is_adjective(sentence, it));
    words.into_iter().find(is_noun)
}

fn is_adjective(sentence: &Sentence, at: usize) -> bool {
    const OTHERS: &str = "the|of|and|or|is|are|contains|contain|containing|has|have|with|in|each|\
        that|which|ith|line|lines|to|than|most|least|for|these|all|行|第|示|表|为";
    let is_word = sentence.kind(at) == Some(TokenKind::Word) && !sentence.is(at, OTHERS);
    is_word || sentence.is(at, "-")
}

/// The number before a noun, across its adjectives.
pub fn count_before(sentence: &Sentence, noun: usize) -> Option<Formula> {
    let is_english = sentence.tokens.get(noun)?.text.is_ascii();
    for at in (noun.saturating_sub(MOST_ADJECTIVES)..noun).rev() {
        let token = &sentence.tokens[at];
        let is_counted = token.text.is_ascii() && is_english || sentence.is(at + 1, "个|对");
        if let Some(count) = token.quantity().filter(|_| is_counted) {
            let is_bound = sentence.follows(at, 1, "most|least|than|to|exceed|第|过")
                || sentence.follows(at, 1, "first") && sentence.is(noun, "letters");
            return (!is_bound).then_some(count);
        } else if !is_adjective(sentence, at)
            && (is_counted || !matches!(token.kind, TokenKind::Math | TokenKind::Dots))
        {
            return None;
        }
    }
    None
}

/// The names that follow a noun, across their bounds, and the token after the last.
pub fn names_after(sentence: &Sentence, start: usize) -> (Vec<&Token>, usize) {
    let (mut names, mut at, mut end) = (Vec::new(), start, start);
    while let Some(token) = sentence.tokens.get(at) {
        let is_compared = sentence.kind(at + 1) == Some(TokenKind::Sign);
        let is_count = !names.is_empty() && count_of(sentence, at) == Some(at + 1);
        if token.symbol.is_some() && !is_compared && !is_count {
            names.push(token);
            end = at + 1;
        } else if token.is("(") && !names.is_empty() {
            at = sentence.after_brackets(at) - 1;
        } else if !(token.is(",|and|和|与|及") || names.is_empty() && token.is(":|—|-|–|(|each"))
        {
            break;
        }
        at += 1;
    }
    (names, end)
}

pub fn cue(sentence: &Sentence, at: usize) -> Option<LinePhrase> {
    let token = sentence.tokens.get(at)?;
    if token.is("行") {
        chinese_cue(sentence, at)
    } else if token.is("rows|row") && is_row_of_input(sentence, at) {
        let count = count_before(sentence, at).filter(|it| it.constant() != Some(1));
        Some(count.map_or(LinePhrase::Each, |it| LinePhrase::Starts(Some(Count::of(it)))))
    } else if token.is("lines") {
        if let Some(size) = range_of_lines(sentence, at + 1) {
            return Some(LinePhrase::Starts(Some(size)));
        }
        let count = count_before(sentence, at);
        match count {
            _ if sentence.follows(at, 3, "these|those") => Some(LinePhrase::Each),
            Some(count) => Some(LinePhrase::Starts(Some(Count::of(count)))),
            None if sentence.follows(at, 2, "next|following|subsequent|remaining|several") => {
                Some(LinePhrase::Starts(Some(Count::Unknown)))
            }
            None => None,
        }
    } else if !token.is("line") {
        None
    } else if sentence.follows(at, 2, "each|every|ith|)") || sentence.is(at + 1, "i|i+1|1+i|j") {
        Some(LinePhrase::Each)
    } else if sentence.follows(at, 1, "the|this|that|same|per|separate|new|empty|blank|own") {
        None
    } else if sentence.follows(at, 2, "a|one|single") {
        Some(LinePhrase::Any)
    } else {
        Some(LinePhrase::Starts(None))
    }
}

/// "The next n rows" are lines, and "a grid of n rows" is not.
fn is_row_of_input(sentence: &Sentence, at: usize) -> bool {
    sentence.follows(at, 2, "next|following")
        || sentence.follows(at, 4, "input") && sentence.follows(at, 3, "consists|contains|has")
        || at == 1 && sentence.is(0, "each") && sentence.is(2, "contains|has")
}

/// "2 to n+1" or "n+2 to n+m+1", as it stands beside the word for lines.
fn range_of_lines(sentence: &Sentence, at: usize) -> Option<Count> {
    let first = sentence.tokens.get(at)?.quantity()?;
    let is_link = |it: &usize| sentence.is(*it, "to|through|.|...|~|到|至|第|行|sim");
    let last = (at + 1..at + 5).find(|it| !is_link(it)).filter(|&it| it > at + 1)?;
    let last = sentence.tokens.get(last)?.formula.as_ref()?;
    Some(Count::of(match first.constant() {
        Some(first @ 1..100) => plus(last.clone(), 1 - first),
        _ => count_between(&first, last)?,
    }))
}

fn chinese_cue(sentence: &Sentence, at: usize) -> Option<LinePhrase> {
    let before = &sentence.tokens[at.checked_sub(1)?];
    if before.is("每") {
        return Some(LinePhrase::Each);
    }
    let Some(count) = before.quantity() else {
        return before.is("干|多").then_some(LinePhrase::Starts(Some(Count::Unknown)));
    };
    let mut ranges = (at.saturating_sub(5)..at - 1).filter_map(|it| range_of_lines(sentence, it));
    let fixed = count.constant();
    // Line `i+1` is each of several, and line `n+2` is one.
    let is_running = fixed.is_none()
        && !count
            .names()
            .iter()
            .any(|it| it.text.eq_ignore_ascii_case("n") || it.text.eq_ignore_ascii_case("m"))
        || count.names().iter().any(|it| it.text == "i" || it.text == "j");
    Some(match ranges.next() {
        Some(size) => LinePhrase::Starts(Some(size)),
        None if sentence.follows(at, 2, "第") && is_running => LinePhrase::Each,
        None if sentence.follows(at, 2, "第") => LinePhrase::Starts(None),
        None if fixed == Some(1) && sentence.follows(at, 3, "来|下|后|面") => {
            LinePhrase::Starts(None)
        }
        None if fixed == Some(1) => LinePhrase::Any,
        None => LinePhrase::Starts(Some(Count::of(count))),
    })
}
