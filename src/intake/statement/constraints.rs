//! The constraints of a statement, rewritten in the syntax of `[input]`.

use regex_lite::{Captures, Regex};

use super::line::{Line, narrow};
use super::pattern;
use super::subtasks::Subtasks;

const MOST_CONSTRAINTS: usize = 40;
/// Only this much of the text that holds relations is searched.
const MOST_SEARCHED: usize = 1 << 16;

/// Each is replaced in turn, so a longer spelling stands before its own beginning.
const SPELLINGS: [(&str, &str); 35] = [
    ("\\left", ""),
    ("\\right", ""),
    ("\\lvert", "|"),
    ("\\rvert", "|"),
    ("\\vert", "|"),
    ("\\leqslant", "<="),
    ("\\leqq", "<="),
    ("\\leq", "<="),
    ("\\le", "<="),
    ("\\geqslant", ">="),
    ("\\geq", ">="),
    ("\\ge", ">="),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\times", "*"),
    ("\\cdot", "*"),
    ("\\sum", "sum "),
    ("\\,", " "),
    ("\\ ", " "),
    ("{,}", ","),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("≤", "<="),
    ("⩽", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("⩾", ">="),
    ("×", "*"),
    ("⋅", "*"),
    ("·", "*"),
    ("∑", "sum "),
    ("< =", "<="),
    ("$", ""),
    ("`", ""),
    ("**", ""),
];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NAME: &str = r"(?:[A-Za-z]{1,3}\d?\b)";
/// Words that are as short as names, so that `and -5` would pass for a difference.
const SHORT_WORDS: &str =
    r"\b(?:[Aa]nd|or|but|[Ii]f|is|are|be|[Ff]or|to|of|in|has|[Ll]et|the|all|yet|so|as) +-";
/// `|x|, |y| <= 10^9`, with any lower bound that stands before it.
const MAGNITUDE: &str = r"(?<lower>\d+ *<=? *|sum *|[-+*] *)?(?<names>\| *\w{1,3} *\|(?: *, *\| *\w{1,3} *\|)*) *(?<relation><=?) *";
const SUM_WORDS: &str = r"sum of (?:all |the )?(?:values of )?(\w{1,3}) (?:over|across|in|for) all (?:the )?test ?(?:case)?s,? (?:does not|doesn't|will not|won't) exceed";

struct Patterns {
    italics: Regex,
    subscript: Regex,
    braces: Regex,
    thousands: Regex,
    sum: Regex,
    short_word: Regex,
    magnitude: Regex,
    chain: Regex,
    relation: Regex,
}

pub fn find(lines: &[&Line]) -> Vec<String> {
    let atom = format!(r"(?:\d+(?:\.\d+)?(?:e\d+)?\b|{NAME})");
    let value = format!(r"-? ?{atom}(?: *[-+*^] *{atom})*");
    let term = format!(r"(?:sum +{NAME}|{NAME}(?: *, *{NAME})+|{value})");
    let patterns = Patterns {
        italics: pattern(r"\B\*([A-Za-z]\w?)\*(?:[ijk]\b|\B)"),
        subscript: pattern(r"_(?:\{[^{}]{0,12}\}|[a-z])|\[[ijk]\]"),
        braces: pattern(r"\{(\w+)\}"),
        thousands: pattern(r"\b\d{1,3}(?:[, ]\d{3})+\b"),
        sum: pattern(SUM_WORDS),
        short_word: pattern(SHORT_WORDS),
        magnitude: pattern(&format!("{MAGNITUDE}(?<bound>{value})")),
        chain: pattern(&format!(r"(?:{term} *[<>]=? *)+{value}")),
        relation: pattern(r" *([<>]=?) *"),
    };
    let mut found = Vec::new();
    let mut searched = 0;
    let subtasks = Subtasks::new();
    for text in rejoin(lines.iter().map(|line| respell(&line.text))) {
        if !(text.contains(['<', '>']) || text.contains("sum of")) {
            continue;
        }
        searched += text.len();
        if searched > MOST_SEARCHED {
            break;
        }
        for constraint in patterns.constraints(&subtasks.without(&text)) {
            if found.len() < MOST_CONSTRAINTS && !found.contains(&constraint) {
                found.push(constraint);
            }
        }
    }
    found
}

/// A copy of typeset mathematics starts a new line at each index and power, or at every sign.
fn rejoin(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        let piece = line.trim();
        let digits = piece.bytes().take_while(u8::is_ascii_digit).count();
        let is_power = (1..=2).contains(&digits)
            && (piece.len() == digits || piece[digits..].starts_with([')', ',']));
        match joined.last_mut() {
            Some(_) if matches!(piece, "i" | "j") => {}
            Some(last) if is_power && last.ends_with("10") => last.extend(["^", piece]),
            Some(last)
                if piece.starts_with(['<', ','])
                    || piece == "*"
                    || last.ends_with(['<', '=', '*']) =>
            {
                last.push_str(piece)
            }
            Some(last) if last.ends_with(',') || continues_sum(last, piece) => {
                last.extend([" ", piece])
            }
            _ => joined.push(piece.to_owned()),
        }
    }
    joined
}

/// Whether `piece` goes on from `the sum of n`.
fn continues_sum(last: &str, piece: &str) -> bool {
    let openings = ["over all ", "across all ", "in all ", "for all "];
    openings.iter().any(|opening| piece.starts_with(opening)) && last.contains("sum of")
}

fn respell(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut is_raised = false;
    for c in text.chars().map(narrow) {
        let digit = SUPERSCRIPTS
            .chars()
            .zip('0'..)
            .find(|(raised, _)| *raised == c);
        if digit.is_some() && !is_raised {
            plain.push('^');
        }
        is_raised = digit.is_some();
        plain.push(digit.map_or(c, |(_, digit)| digit));
    }
    SPELLINGS.iter().fold(plain, |text, (from, to)| {
        if text.contains(from) {
            text.replace(from, to)
        } else {
            text
        }
    })
}

/// `|x| <= 9` as `-9 <= x <= 9`. A length, such as `|s|` or `1 <= |a|`, is left as it is.
fn both_bounds(found: &Captures) -> String {
    let (names, relation, bound) = (
        found["names"].replace('|', ""),
        &found["relation"],
        &found["bound"],
    );
    let is_length = names.contains(['s', 'S', 't', 'T', 'w'])
        || found
            .name("lower")
            .is_some_and(|lower| !lower.as_str().starts_with('0'));
    if is_length || bound.contains(['+', '-']) {
        return found[0].to_owned();
    }
    format!("-{bound} {relation} {names} {relation} {bound}")
}

impl Patterns {
    fn constraints(&self, text: &str) -> Vec<String> {
        let text = self.italics.replace_all(text, "$1");
        let text = self.subscript.replace_all(&text, "");
        let text = self.braces.replace_all(&text, "$1");
        let text = self
            .thousands
            .replace_all(&text, |number: &Captures| number[0].replace([',', ' '], ""));
        let text = self.sum.replace_all(&text, "sum $1 <=");
        let text = self.short_word.replace_all(&text, "; -");
        let text = self.magnitude.replace_all(&text, both_bounds);
        let whole = self.chain.find_iter(&text).filter(|chain| {
            // A piece of something that the syntax cannot say, such as `|s|` or `n(n-1)/2`.
            let (before, after) = (&text[..chain.start()], &text[chain.end()..]);
            let joins = |c: char| "|/\\^*+<>=_{}".contains(c);
            let is_glued = chain.as_str().starts_with(char::is_alphanumeric)
                && before.ends_with(|c: char| c.is_ascii_alphanumeric());
            !(is_glued
                || before.trim_end().ends_with(joins)
                || after.trim_start().starts_with(joins)
                || after.starts_with(['(', '-', '[']))
        });
        whole
            .filter_map(|chain| self.tidy(chain.as_str().trim()))
            .collect()
    }

    /// Writes a chain in rising order, with even spacing, if it bounds some variable.
    fn tidy(&self, chain: &str) -> Option<String> {
        let respace = |term: &str| {
            term.replace(' ', "")
                .replace(',', ", ")
                .replace("sum", "sum ")
        };
        let mut terms: Vec<_> = self.relation.split(chain).map(respace).collect();
        let mut relations: Vec<_> = self
            .relation
            .captures_iter(chain)
            .map(|c| c[1].replace('>', "<"))
            .collect();
        if chain.contains('>') {
            terms.reverse();
            relations.reverse();
        }
        let is_number = |term: &String| {
            term.trim_start_matches('-')
                .starts_with(|c: char| c.is_ascii_digit())
        };
        let is_index = |term: &String| term.split(", ").all(|name| matches!(name, "i" | "j"));
        let is_bound = terms.iter().any(is_number) && !terms.iter().all(is_number);
        if !is_bound || terms.iter().any(is_index) || (chain.contains('<') && chain.contains('>')) {
            return None;
        }
        let links = relations.iter().zip(&terms[1..]);
        Some(links.fold(terms[0].clone(), |text, (relation, term)| {
            format!("{text} {relation} {term}")
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::super::line::split;

    #[test]
    fn constraints_are_respelled_or_left_alone() {
        for (text, expected) in [
            (
                r"($1 \le n \le 2 \cdot 10^{5}$, $-10^9\leq a_i,b_{i}\leq 10^9$)",
                "1 <= n <= 2*10^5; -10^9 <= a, b <= 10^9",
            ),
            (
                "2≤N≤10⁸ and 1 <= u < v <= N",
                "2 <= N <= 10^8; 1 <= u < v <= N",
            ),
            (
                "at most n<=100,000 rows, and k >= 2.",
                "n <= 100000; 2 <= k",
            ),
            (
                "the sum of $n$ over all test cases does not exceed $10^5$.",
                "sum n <= 10^5",
            ),
            (
                "the sum of n\n over all test cases does not exceed 2⋅10^5\n.",
                "sum n <= 2*10^5",
            ),
            ("对于 100% 的数据，1≤n,m≤1000。", "1 <= n, m <= 1000"),
            ("1 ≤ *a* ≤ *X*i ≤ 2*n*m", "1 <= a <= X <= 2*n*m"),
            (
                "2\n≤\nN\n≤\n2\n×\n10\n5\n1≤h \ni\n ≤10 \n4",
                "2 <= N <= 2*10^5; 1 <= h <= 10^4",
            ),
            ("对于 30% 的数据，n≤10。", ""),
            (
                "We have 1 ≤ n ≤ 10 and −5 ≤ x ≤ 5.",
                "1 <= n <= 10; -5 <= x <= 5",
            ),
            (
                r"对于 $30\%$ 的数据，$n\le 10$；$m\le 5$；对于 $100\%$ 的数据，$n \le 10^5$，$|a_i| \leq {10}^9$。",
                "n <= 10^5; -10^9 <= a <= 10^9",
            ),
            ("30% 的数据 n≤9，全部数据 n≤99，50% 的数据 n≤20", "n <= 99"),
            (
                "Here k ≤ 7. Also n ≤ 9 in 40% of tests. Always m ≤ 8.",
                "k <= 7; m <= 8",
            ),
            ("Subtask 1 (20 points): n ≤ 9", ""),
            (
                "0 ≤ |x|, |y| < 50, |s| ≤ 9, 1 ≤ |p| ≤ 9, |a|+|b| ≤ 9",
                "-50 < x, y < 50",
            ),
            (
                "1 ≤ |S| ≤ 100; 1 ≤ i ≤ n; 0 ≤ m ≤ n(n-1)/2; a < b; length <= 5",
                "",
            ),
        ] {
            let lines = split(text);
            assert_eq!(super::find(&Vec::from_iter(&lines)).join("; "), expected);
        }
    }
}
