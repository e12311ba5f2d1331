//! Finds the preprocessor lines of a C or C++ file that matter for inlining its headers.

use std::ops::Range;

#[derive(Debug, PartialEq, Eq)]
pub enum Directive<'a> {
    /// `#include "name"`
    Include(&'a str),
    PragmaOnce,
    Undefine(&'a str),
}

pub struct Line<'a> {
    pub directive: Directive<'a>,
    /// From the `#` to the end of the operand.
    pub range: Range<usize>,
    /// Under an `#if` other than the file's guard.
    pub is_conditional: bool,
}

pub struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    /// The macro of an `#ifndef`, `#define` and `#endif` around the whole file.
    pub guard: Option<&'a str>,
}

pub fn outline(text: &str) -> Outline<'_> {
    let tokens = tokens(text);
    let lines: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.starts_line).collect();
    let guard = guard(&lines);
    let mut found = Vec::new();
    let mut depth = 0_usize;
    for line in lines {
        let directive = match words(line) {
            ["#", "if" | "ifdef" | "ifndef", _] => {
                depth += 1;
                continue;
            }
            ["#", "endif", _] => {
                depth = depth.saturating_sub(1);
                continue;
            }
            ["#", "pragma", "once"] => Directive::PragmaOnce,
            ["#", "undef", name] if !name.is_empty() => Directive::Undefine(name),
            ["#", "include", name] => {
                match name
                    .strip_prefix('"')
                    .and_then(|name| name.strip_suffix('"'))
                {
                    Some(name) => Directive::Include(name),
                    None => continue,
                }
            }
            _ => continue,
        };
        found.push(Line {
            directive,
            range: line[0].start..line[2].start + line[2].text.len(),
            is_conditional: depth > usize::from(guard.is_some()),
        });
    }
    Outline {
        lines: found,
        guard,
    }
}

fn guard<'a>(lines: &[&[Token<'a>]]) -> Option<&'a str> {
    let lines = match lines {
        [first, rest @ ..] if words(first) == ["#", "pragma", "once"] => rest,
        _ => lines,
    };
    let [test, define, body @ .., last] = lines else {
        return None;
    };
    let test: Vec<&str> = test.iter().map(|token| token.text).collect();
    let (["#", "ifndef", name]
    | ["#", "if", "!", "defined", name]
    | ["#", "if", "!", "defined", "(", name, ")"]) = test[..]
    else {
        return None;
    };
    let mut depth = 0_usize;
    for line in body {
        match words(line) {
            ["#", "if" | "ifdef" | "ifndef", _] => depth += 1,
            ["#", "endif", _] => depth = depth.checked_sub(1)?,
            ["#", word, _] if depth == 0 && word.starts_with("el") => return None,
            _ => {}
        }
    }
    (words(define) == ["#", "define", name] && words(last)[..2] == ["#", "endif"]).then_some(name)
}

struct Token<'a> {
    text: &'a str,
    start: usize,
    starts_line: bool,
}

fn words<'a>(line: &[Token<'a>]) -> [&'a str; 3] {
    std::array::from_fn(|index| line.get(index).map_or("", |token| token.text))
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let (mut start, mut starts_line) = (0, true);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        start += if rest.starts_with("\\\n") {
            2
        } else if first.is_whitespace() {
            starts_line |= first == '\n';
            first.len_utf8()
        } else if rest.starts_with("//") {
            let mut ends = rest.match_indices('\n').map(|(at, _)| at);
            ends.find(|&at| !rest[..at].ends_with('\\'))
                .unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").map_or(rest.len(), |at| at + 4)
        } else {
            let text = &rest[..token_length(rest, first)];
            let starts_line = std::mem::take(&mut starts_line);
            tokens.push(Token {
                text,
                start,
                starts_line,
            });
            text.len()
        };
    }
    tokens
}

fn token_length(text: &str, first: char) -> usize {
    if matches!(first, '"' | '\'') {
        return quoted_length(text, first);
    }
    // In a number, `'` separates digits.
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '\'' && first.is_ascii_digit();
    let (word, rest) = text.split_at(text.find(|c| !is_part(c)).unwrap_or(text.len()));
    let is_raw = matches!(word, "R" | "LR" | "uR" | "UR" | "u8R");
    match rest
        .strip_prefix('"')
        .filter(|_| is_raw)
        .map(|raw| raw.split_once('('))
    {
        Some(Some((delimiter, body))) => {
            let close = format!("){delimiter}\"");
            body.find(&close)
                .map_or(text.len(), |at| text.len() - body.len() + at + close.len())
        }
        Some(None) => text.len(),
        None => word.len().max(first.len_utf8()),
    }
}

/// An unclosed quote, as in `#error don't`, ends with its line.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '\n' => return at,
            _ if character == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}
