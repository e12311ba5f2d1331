//! Mending the lines that a browser's copy breaks at each drawn formula.
//!
//! KaTeX starts a line at a formula and puts each script on a line of its own, with a line that
//! holds one zero-width space below a subscript. Some sites have the formula's MathML first, one
//! token a line. MathJax ends a line after a formula, and flattens its scripts.

use super::looks::lower_case_words;
use crate::notation::narrow;
use crate::statement::characters::is_cjk;
use crate::statement::lexicon::page::is_prose;
use crate::statement::{heading, tex};

const BELOW_SUBSCRIPT: &str = "\u{200b}";
/// KaTeX draws `≠` as this private character and `=`.
const STROKE: &str = "\u{e020}";
const LONGEST_SCRIPT: usize = 40;
const LONGEST_FORM: usize = 20;
/// A formula's MathML has at most this many tokens.
const MOST_TOKENS: usize = 60;
/// A line of this length that stops within a sentence was wrapped.
const WRAPPED_WIDTH: usize = 50;

#[derive(Clone, Copy, Default)]
pub struct Renderer {
    pub is_katex: bool,
    has_mathml: bool,
}

impl Renderer {
    pub fn of(lines: &[&str]) -> Self {
        let is_italic = |line: &&str| {
            let mut chars = line.chars();
            matches!((chars.next(), chars.next()), (Some('\u{1d400}'..='\u{1d6a3}'), None))
        };
        let open = lines.iter().filter(|line| is_open(line)).count();
        let is_broken = |two: &[&str]| {
            let is_formula_next = two[1].split(' ').next().is_some_and(is_formula);
            let is_text = is_prose(two[0])
                || is_formula_next && !is_formula(two[0]) && heading::classify(two[0]).is_none();
            is_open(two[0]) && !is_open(two[1]) && is_text
        };
        let is_script =
            |three: &[&str]| is_open(three[0]) && is_script(three[1]) && three[2] == " ";
        let has_mathml = lines.iter().any(is_italic) && open > 0;
        // An editor may leave a blank at the end of every line.
        let is_katex = lines.contains(&BELOW_SUBSCRIPT)
            || lines.windows(3).any(is_script)
            || (lines.windows(2).filter(|two| is_broken(two)).count() >= 2
                && lines.iter().any(|line| line.ends_with('.')));
        Self { is_katex: is_katex || has_mathml, has_mathml }
    }

    /// The lines as the page showed them, with scripts in the plain notation.
    pub fn mend(self, lines: &[&str]) -> Vec<String> {
        match (self.is_katex, self.has_mathml) {
            (true, true) => mend_katex(&without_mathml(lines)),
            (true, false) => mend_katex(lines),
            _ => lines.iter().map(|line| (*line).to_owned()).collect(),
        }
    }
}

/// Whether a formula or a script may follow on the next line.
fn is_open(line: &str) -> bool {
    line.ends_with(' ')
}

/// Whether the line was broken before a formula. Two blanks at its end are the author's own.
fn awaits_formula(line: &str) -> bool {
    line.ends_with([' ', '(']) && !line.ends_with("  ") || line.ends_with(" \"")
}

fn is_formula(text: &str) -> bool {
    text.contains(char::is_alphanumeric) && lower_case_words(text) == 0
}

fn is_script(line: &str) -> bool {
    (1..=LONGEST_SCRIPT).contains(&line.len()) && line == line.trim() && line != BELOW_SUBSCRIPT
}

/// Drops each run of one-token lines that the lines after it spell again.
fn without_mathml<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    fn signs<'a>(lines: &'a [&str]) -> impl Iterator<Item = char> + 'a {
        let is_seen =
            |c: &char| !c.is_whitespace() && !matches!(c, '\u{200b}' | '\u{2061}' | '\u{e020}');
        lines
            .iter()
            .flat_map(|line| line.chars())
            .filter(is_seen)
            .map(|c| if c == '≠' { '=' } else { narrow(c) })
    }
    let is_token = |line: &&&str| is_script(line) && !line.contains(' ') && **line != STROKE;
    let mut kept: Vec<&str> = Vec::new();
    let mut at = 0;
    while at < lines.len() {
        let rest = &lines[at..lines.len().min(at + 4 * MOST_TOKENS)];
        let tokens = rest.iter().take(MOST_TOKENS).take_while(is_token).count();
        let is_repeated = |&length: &usize| {
            let mut again = signs(&rest[length..]);
            signs(&rest[..length]).all(|sign| again.next() == Some(sign))
        };
        // `100` and `100` may also be two lines of text, but then no formula was expected.
        at += (1..=tokens).rev().find(is_repeated).unwrap_or(0);
        kept.extend(lines.get(at));
        at += 1;
    }
    kept
}

fn mend_katex(mut lines: &[&str]) -> Vec<String> {
    let mut mended: Vec<String> = Vec::new();
    let mut is_continued = false;
    while let Some(first) = lines.first() {
        let Some(line) = mended.last_mut().filter(|_| is_continued && !first.is_empty()) else {
            mended.push((*first).to_owned());
            lines = &lines[1..];
            is_continued = awaits_formula(first) || lines.first() == Some(&STROKE);
            continue;
        };
        let base = line.strip_suffix(' ').unwrap_or(line).len();
        let has_base = line[..base].ends_with(|c: char| c.is_alphanumeric() || ")]|∑".contains(c));
        let (script, used) = match lines {
            [below, BELOW_SUBSCRIPT, ..] if is_script(below) => (tex::script('_', below), 2),
            [below, above, BELOW_SUBSCRIPT, ..] if is_script(below) && is_script(above) => {
                match has_base {
                    true => (tex::script('_', below) + &tex::script('^', above), 3),
                    false => (tex::fraction(above, below), 3),
                }
            }
            [above, next, ..] if has_base && is_script(above) && next.starts_with(' ') => {
                (tex::script('^', above), 1)
            }
            [STROKE, ..] => ("!".to_owned(), 1),
            // The end of a subscript that has scripts of its own.
            [BELOW_SUBSCRIPT, ..] => {
                let inside = line.split_off(line[..base].rfind(' ').unwrap_or(base));
                (tex::script('_', &inside), 1)
            }
            _ => (String::new(), 0),
        };
        let mut rest = lines.get(used).copied().unwrap_or("");
        if used > 0 {
            line.truncate(base);
            line.push_str(&script);
            rest = rest.strip_prefix(' ').unwrap_or(rest);
            line.extend(rest.starts_with(char::is_alphanumeric).then_some(' '));
        }
        line.push_str(rest);
        lines = lines.get(used + 1..).unwrap_or_default();
        is_continued =
            awaits_formula(rest) || matches!(lines.first(), Some(&(BELOW_SUBSCRIPT | STROKE)));
    }
    mended
}

/// Whether the text stops within a query such as `"1 l r"`, which MathJax breaks after each value.
/// `quotes` counts the text's quotation marks, so that a growing text is not read again.
pub fn is_in_quoted_form(text: &str, quotes: usize) -> bool {
    quotes % 2 == 1 && text.bytes().rev().take(LONGEST_FORM - 1).any(|byte| byte == b'"')
}

/// Whether the line is a value of a query such as `1 l r`, with the blank that stood before it.
pub fn is_next_value(line: &str) -> bool {
    let is_name = |it: &str| (1..=4).contains(&it.len()) && it.starts_with(char::is_alphabetic);
    line.strip_prefix(' ').is_some_and(|it| is_name(it) && !it.contains(' '))
}

/// Whether `next` goes on with the sentence of `last`, which MathJax or an editor broke.
/// `is_in_prose` tells whether the paragraph so far has words.
pub fn continues(last: &str, next: &str, is_in_prose: bool) -> bool {
    let (last, start) = (last.trim_end(), next.trim_start());
    let is_closed = last.ends_with(['.', ':', '!', '?']) && !last.ends_with("..");

    let word = start.split([' ', ',', '.']).next().unwrap_or("");
    let is_word = word.len() >= 3 && word.chars().all(|c| c.is_ascii_lowercase());
    is_in_prose
        && !is_closed
        && !start.contains(is_cjk)
        && (is_word
            || is_next_value(next)
            || start.starts_with(|c: char| !c.is_alphanumeric() && !"$|".contains(c))
            || (is_prose(start) && start.starts_with(char::is_lowercase))
            || (last.len() >= WRAPPED_WIDTH && (is_prose(start) || start.ends_with(['.', ',']))))
}
