//! Cuts a text into words, names, numbers and signs.

use std::collections::HashSet;
use std::ops::Range;

use super::exponents;
use super::token::{Token, TokenKind};
use crate::notation;
use crate::statement::inline::{Style, Text};
use crate::statement::lexicon::page::{FUNCTION_WORDS, NO_NAMES};

pub const FUNCTIONS: &str = "min|max|abs|gcd|floor|ceil|sqrt|log|len|lcm";

/// Quoted text, and a subscript in brackets, is at most this long.
const LONGEST_ENCLOSED: usize = 60;

/// `names` has the words that the page uses as names elsewhere.
pub fn lex(text: &Text, names: &HashSet<String>) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut at = 0;
    while let Some(next) = text[at..].chars().next() {
        if next == ' ' {
            at += 1;
            continue;
        }

        let follows_number = text[..at].trim_end().ends_with(|c: char| c.is_ascii_digit());
        let token = quoted(text, at, next).unwrap_or_else(|| match next {
            '0'..='9' => number(text, at, &tokens),
            _ if follows_number && notation::starts_with_cross(&text[at..]) => {
                Token::new(TokenKind::Operator, "*", at..at + 1)
            }
            _ if next.is_ascii_alphabetic() => word(text, at),
            _ => punctuation(text, at, next),
        });
        at = token.span.end;
        tokens.push(token);
    }
    find_names(text, &mut tokens, names);
    part_formulas(text, &mut tokens);
    insert_products(text, &mut tokens);
    tokens
}

/// The words of several letters that stand as names in a chain of comparisons: `1<=pl<=pr<=100`.
///
/// A copy does not mark its formulas, so only this tells that `pl` is a name in "integers pl and pr".
pub fn compared_names(text: &Text) -> Vec<String> {
    let tokens = lex(text, &HashSet::new());
    let is_word = |it: &Token| {
        let is_plain =
            it.text.bytes().all(|it| it.is_ascii_alphabetic()) && it.kind != TokenKind::Quoted;
        is_plain
            && (2..=12).contains(&it.text.len())
            && ![FUNCTION_WORDS, NO_NAMES, FUNCTIONS].iter().any(|all| it.is(all))
    };
    let is_border =
        |it: &Token| it.kind == TokenKind::Sign || it.kind == TokenKind::Comma || it.is_bar();
    let runs = tokens.chunk_by(|a, b| is_border(a) || is_border(b));
    let chains = runs.filter(|run| run.iter().any(|it| it.kind == TokenKind::Sign));
    let inner = chains.flat_map(|run| {
        let first = run.iter().position(|it| it.kind == TokenKind::Sign || it.is_bar());
        let last = run.iter().rposition(|it| it.kind == TokenKind::Sign);
        // A long word at an end of the chain may be one of the sentence.
        let is_short = |at: &usize| run.get(*at).is_some_and(|it| it.text.len() == 2);
        let first = first.map_or(0, |it| it.checked_sub(1).filter(is_short).unwrap_or(it));
        let end = last.map_or(0, |it| it + 1 + usize::from(is_short(&(it + 1))));
        &run[first..end]
    });
    inner.filter(|it| is_word(it)).map(|it| it.text.clone()).collect()
}

fn run(text: &str, from: usize, wanted: impl Fn(&u8) -> bool) -> usize {
    from + text.as_bytes()[from..].iter().take_while(|it| wanted(it)).count()
}

fn quoted(text: &Text, at: usize, open: char) -> Option<Token> {
    let is_code =
        |(span, style): &&(Range<usize>, Style)| span.start == at && *style == Style::Literal;
    let spans = text.spans();
    let later = &spans[spans.partition_point(|(span, _)| span.start < at)..];
    if let Some((span, _)) = later.first().filter(is_code)
        && !text[span.clone()].contains("<=")
    {
        let code = &text[span.clone()];
        let bare = code.trim_matches(['"', '\'']);
        let inside = if bare.is_empty() { code } else { bare };
        return Some(Token::new(TokenKind::Quoted, inside, span.clone()));
    }
    if let Some(inside) = text[at..].strip_prefix("``")
        && let Some(length) =
            inside.bytes().take(LONGEST_ENCLOSED).skip(1).position(|it| it == b'\'')
        && inside[length + 1..].starts_with("''")
    {
        let inside = inside[..=length].trim_start_matches('\\');
        return Some(Token::new(TokenKind::Quoted, inside, at..at + length + 5));
    }
    let closers: &[char] = match open {
        '\'' | '‘' | '’' | '`' => &['\'', '’', '`'],
        '"' | '“' | '”' => &['"', '”'],
        '«' => &['»'],
        '「' => &['」'],
        _ => return None,
    };
    let is_letter = |c: char| c.is_ascii_alphanumeric();
    let start = at + open.len_utf8();
    let mut ahead = text[start..].char_indices().take(LONGEST_ENCLOSED).skip(1);
    let (length, close) = ahead.find(|(_, c)| closers.contains(c))?;
    let end = start + length + close.len_utf8();
    let is_apostrophe = text[..at].ends_with(is_letter) || text[end..].starts_with(is_letter);
    let inside = text[start..start + length].trim();
    (!is_apostrophe).then(|| Token::new(TokenKind::Quoted, inside, at..end))
}

fn number(text: &Text, at: usize, earlier: &[Token]) -> Token {
    let before = earlier.last();
    let digits = |from| run(text, from, u8::is_ascii_digit);
    let mut end = digits(at);
    // `100 200` is one number only where a comparison or a formula shows that one is meant.
    let is_one = before.is_some_and(|it| it.kind == TokenKind::Sign)
        || text.style_at(at) == Some(Style::Formula);
    let joins = |first: usize, (mark, group): &(&str, &str)| match *mark {
        "," => {
            first <= 3
                && !exponents::may_be_power_of_ten(group)
                && (group.starts_with('0') || !is_list(earlier, &text[at..]))
        }
        " " => first <= 4 && (is_one || *group == "000"),
        _ => first <= 3,
    };
    let (first, is_exponent) = (end - at, before.is_some_and(|it| it.is("^")));
    while !is_exponent
        && let Some((mark, group)) =
            notation::thousands_group(&text[end..]).filter(|it| joins(first, it))
    {
        end += mark.len() + group.len();
    }
    for mark in [".", "e"] {
        if text[end..].starts_with(mark) && digits(end + 1) > end + 1 {
            end = digits(end + 1);
        }
    }
    // The table's parser decides what a comma means.
    Token::new(TokenKind::Math, &text[at..end].replace([' ', '\'', '_'], ""), at..end)
}

/// Whether the digits and commas at the start of `text` are several numbers, as what stands around
/// them shows in `n<=50,100<=m`, `[1,100]` and `{100,200,300}`.
fn is_list(earlier: &[Token], text: &str) -> bool {
    let mut after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    while let Some((",", group)) = notation::thousands_group(after) {
        after = &after[1 + group.len()..];
    }
    let last_but = |is_skipped: fn(&Token) -> bool| earlier.iter().rfind(|it| !is_skipped(it));
    let is_term = |it: &Token| {
        matches!(it.kind, TokenKind::Math | TokenKind::Operator)
            || it.kind == TokenKind::Word && it.text.len() == 1
    };
    let is_member = |it: &Token| it.kind == TokenKind::Math || it.is(",|-");
    match after.trim_start().chars().next() {
        Some('<' | '>') => last_but(is_term).is_some_and(|it| it.kind == TokenKind::Sign),
        Some(']' | ')') => last_but(|it| it.is("-")).is_some_and(|it| it.kind == TokenKind::Open),
        Some(',' | '}') => last_but(is_member).is_some_and(|it| it.is("{")),
        _ => false,
    }
}

/// What the bracket at `at` encloses, and where that ends.
fn enclosed(text: &str, at: usize, [open, close]: [u8; 2]) -> Option<(&str, usize)> {
    let mut depth = 0;
    let mut ahead = text.as_bytes()[at..].iter().take(LONGEST_ENCLOSED);
    let length = ahead.position(|&byte| {
        depth += i32::from(byte == open) - i32::from(byte == close);
        depth <= 0
    })?;
    (length > 0).then(|| (&text[at + 1..at + length], at + length + 1))
}

/// Where the limits of a sum end, as in `_{i=1}^n`.
fn after_scripts(text: &str, mut at: usize) -> usize {
    // A copy has `i=1n` for them.
    if let [b' ', b'i' | b'j', b'=', b'1', last, term, ..] = text.as_bytes()[at..]
        && last.is_ascii_alphabetic()
        && (term.is_ascii_alphabetic() || term == b'|')
    {
        return at + 5;
    }
    while text[at..].starts_with(['_', '^']) {
        let braced = enclosed(text, at + 1, *b"{}").map(|(_, after)| after);
        at = braced.unwrap_or_else(|| run(text, at + 1, u8::is_ascii_alphanumeric));
    }
    at
}

fn word(text: &Text, at: usize) -> Token {
    let mut letters = run(text, at, u8::is_ascii_alphabetic);
    let base = &text[at..letters];
    // A table has no primes, so `b'_i` becomes `b_i`.
    letters += usize::from(text[letters..].starts_with("'_"));
    let rest = &text[letters..];
    if base == "sum" || base == "prod" {
        return Token::new(TokenKind::Word, base, at..after_scripts(text, letters));
    }
    let (mut subscript, mut end) = (String::new(), letters);
    if rest.starts_with('_') {
        let mut plain = run(text, letters + 1, u8::is_ascii_alphanumeric);
        // In `a_1a_2`, the next name follows without a blank.
        if plain > letters + 1 + base.len()
            && text[plain - base.len()..].starts_with(&format!("{base}_"))
        {
            plain -= base.len();
        }
        let braced = enclosed(text, letters + 1, *b"{}");
        let (inside, after) = braced.unwrap_or((&text[letters + 1..plain], plain));
        (subscript, end) = (inside.into(), after);
    } else if rest.starts_with(|c: char| c.is_ascii_digit()) && base.len() <= 5 {
        end = run(text, letters, u8::is_ascii_alphanumeric);
        subscript = text[letters..end].into();
    } else if let ([_], [b'(', index, b')', ..]) = (base.as_bytes(), rest.as_bytes())
        && index.is_ascii_alphanumeric()
        && *index != b's'
    {
        (subscript, end) = (char::from(*index).into(), letters + 3);
    } else if base.len() <= 5 && base != "in" {
        while let Some((inside, after)) = enclosed(text, end, *b"[]") {
            subscript.extend((end > letters).then_some(','));
            subscript += inside;
            end = after;
        }
    }
    let is_word = base.len() > 1 || end > letters;
    if is_word && ["'t", "'s"].iter().any(|it| text[end..].starts_with(it)) {
        end += 2;
    }
    let mut token = Token::new(TokenKind::Word, &text[at..end], at..end);
    if !subscript.is_empty() {
        token.make_name(base, &subscript);
    }
    token
}

fn punctuation(text: &str, at: usize, next: char) -> Token {
    let rest = &text[at..];
    if rest.starts_with("..") {
        return Token::new(TokenKind::Dots, "...", at..run(text, at, |&it| it == b'.'));
    }
    let long = [
        ("<=", TokenKind::Sign, "<="),
        ("< =", TokenKind::Sign, "<="),
        (">=", TokenKind::Sign, ">="),
        ("!=", TokenKind::Sign, "!="),
        ("==", TokenKind::Sign, "="),
        (". . .", TokenKind::Dots, "..."),
        ("--", TokenKind::Mark, "—"),
        ("、", TokenKind::Comma, ","),
    ];
    if let Some((written, kind, meant)) = long.iter().find(|it| rest.starts_with(it.0)) {
        return Token::new(*kind, meant, at..at + written.len());
    }
    let is_tight = text[..at].ends_with(char::is_alphabetic) && rest.starts_with("–1");
    if is_tight {
        return Token::new(TokenKind::Operator, "-", at..at + next.len_utf8());
    }
    let kind = match next {
        '<' | '>' | '=' => TokenKind::Sign,
        '+' | '-' | '*' | '/' | '^' => TokenKind::Operator,
        '(' | '[' | '{' => TokenKind::Open,
        ')' | ']' | '}' => TokenKind::Close,
        ',' => TokenKind::Comma,
        _ if next.is_alphabetic() => TokenKind::Word,
        _ => TokenKind::Mark,
    };
    Token::new(kind, &rest[..next.len_utf8()], at..at + next.len_utf8())
}

/// In `$m <= n$, $a <= 9$` the comma ends a comparison, and in `$1 <= m$, $a <= 9$` it does not.
fn part_formulas(text: &Text, tokens: &mut [Token]) {
    for pair in text.spans().windows(2) {
        let [left, right] = [&pair[0].0, &pair[1].0];
        let signs = |span: &Range<usize>| text[span.clone()].matches(['<', '>']).count();
        let is_whole =
            signs(left) > usize::from(!text[left.clone()].starts_with(char::is_alphabetic));
        if is_whole && signs(right) > 0 && text[left.end..right.start].trim() == "," {
            let comma = tokens.partition_point(|it| it.span.start < left.end);
            if let Some(token) = tokens.get_mut(comma).filter(|it| it.kind == TokenKind::Comma) {
                token.kind = TokenKind::Mark;
            }
        }
    }
}

/// In TeX, a blank between two factors of a bound is no separator: `$N <= H W$`.
fn insert_products(text: &Text, tokens: &mut Vec<Token>) {
    let spans = text.spans().iter().filter(|it| it.1 == Style::Formula).map(|it| &it.0);
    for span in spans.filter(|&it| text[it.clone()].contains(['<', '>', '='])).rev() {
        let [first, end] =
            [span.start, span.end].map(|at| tokens.partition_point(|it| it.span.start < at));
        for at in (first + 1..end).rev() {
            let is_plain = |it: &Token| it.kind == TokenKind::Math && it.subscripted().is_none();
            let (left, right) = (&tokens[at - 1], &tokens[at]);
            let is_apart = left.span.end < right.span.start;
            if is_apart
                && is_plain(left)
                && is_plain(right)
                && right.text.len() == 1
                && right.symbol.is_some()
            {
                let start = right.span.start;
                tokens.insert(at, Token::new(TokenKind::Operator, "*", start..start));
            }
        }
    }
}

/// Tells names from words. An ordinal such as `i-th` becomes the word `ith`.
fn find_names(text: &Text, tokens: &mut Vec<Token>, names: &HashSet<String>) {
    let mut at = 0;
    while at < tokens.len() {
        if let Some(length) = ordinal_ending(&tokens[at..]) {
            let end = tokens[at + length].span.end;
            tokens.drain(at + 1..=at + length);
            let token = &mut tokens[at];
            token.span.end = end;
            if token.kind != TokenKind::Close {
                let is_fixed = token.text.starts_with(|c: char| c.is_ascii_digit());
                token.text = if is_fixed { "next" } else { "ith" }.into();
                token.make_word();
            }
        } else if is_name(text, tokens, at)
            || tokens[at].kind == TokenKind::Word && names.contains(&tokens[at].text)
        {
            let name = tokens[at].text.clone();
            tokens[at].make_name(&name, "");
        }
        at += 1;
    }
}

/// How many tokens after the first make its ending `th`.
fn ordinal_ending(tokens: &[Token]) -> Option<usize> {
    let first = &tokens[0];
    if !matches!(first.kind, TokenKind::Math | TokenKind::Close) && first.text.len() > 1 {
        return None;
    }
    let is_ending = |it: &Token| it.is("th") || it.is("st|nd|rd") && first.is("1|2|3|)");
    match &tokens[1..] {
        [ending, ..] if is_ending(ending) => Some(1),
        [mark, ending, ..] if mark.is("-|^|'") && is_ending(ending) => Some(2),
        [mark, _, ending, close, ..] if mark.is("^") && is_ending(ending) && close.is("}") => {
            Some(4)
        }
        _ => None,
    }
}

/// Whether the letter at `at` is one of "i.e." or "e.g.".
fn is_abbreviated(text: &str, at: usize) -> bool {
    let starts = [Some(at), at.checked_sub(2)].into_iter().flatten();
    starts.filter_map(|start| text.get(start..start + 3)).any(|it| it == "i.e" || it == "e.g")
}

fn is_name(text: &Text, tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let is_plain = token.text.bytes().all(|it| it.is_ascii_alphabetic());
    if token.kind != TokenKind::Word || !is_plain || token.text.len() > 10 {
        return false;
    }
    let (before, after) = (tokens[..at].last(), tokens.get(at + 1));
    let is_call = token.is(FUNCTIONS) && after.is_some_and(|it| it.is("(|{"));
    if is_call || token.is("prod") || token.is(FUNCTION_WORDS) || token.is(NO_NAMES) {
        return false;
    }
    if text.style_at(token.span.start) == Some(Style::Formula) {
        return true;
    }
    let is_formal = |it: &Token| it.kind == TokenKind::Sign || it.is("*|^");
    let in_formula = before.is_some_and(is_formal) || after.is_some_and(is_formal);
    match token.text.as_str() {
        // The article is followed by a noun, and the name by a verb or a sign.
        "a" | "A" | "I" if !in_formula => after.is_none_or(|next| match next.kind {
            TokenKind::Word if next.text.is_ascii() => next.is(
                "and|or|is|are|of|to|in|consists|consisting|contains|lines|integers|numbers|denotes",
            ),
            TokenKind::Math | TokenKind::Quoted => false,
            _ => true,
        }),
        "e" | "g" | "i" if is_abbreviated(text, token.span.start) => false,
        letters => {
            let is_listed = matches!(&tokens[..at], [.., name, comma] if name.symbol.is_some() && comma.is(",|and"))
                && after.is_none_or(|it| it.kind != TokenKind::Word && it.kind != TokenKind::Math);
            letters.len() == 1 || in_formula && letters.len() <= 6 || is_listed && letters.len() <= 3
        }
    }
}
