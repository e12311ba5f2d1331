//! Joins the tokens of each formula, and of each sequence `a_1, ..., a_n`, into one.

use super::lexer::FUNCTIONS;
use super::token::{Sequence, Symbol, Token, TokenKind};

/// A formula has at most this many tokens.
const LONGEST: usize = 60;

pub fn join_sequences(tokens: &mut Vec<Token>) {
    let mut at = 0;
    while at < tokens.len() {
        // In `a_1 < a_2 ... < a_n`, a sign beside the dots was left out.
        let kinds = tokens[at..].iter().take(4).map(|it| it.kind);
        if kinds.eq([TokenKind::Sign, TokenKind::Math, TokenKind::Dots, TokenKind::Sign]) {
            let end = tokens[at + 1].span.end;
            tokens.insert(at + 2, Token::new(TokenKind::Sign, &tokens[at].text, end..end));
        }
        if tokens[at].kind == TokenKind::Dots
            && let Some((start, end, token)) = sequence_around(tokens, at)
        {
            tokens.splice(start..=end, [token]);
            at = start;
        }
        at += 1;
    }
}

fn sequence_around(tokens: &[Token], dots: usize) -> Option<(usize, usize, Token)> {
    let is_sum = dots > 0 && tokens[dots - 1].is("+");
    let separator = if is_sum { "+" } else { "," };
    let elements = |places: &mut dyn Iterator<Item = usize>| -> Vec<_> {
        let places = places.take(LONGEST).filter(|&at| !tokens[at].is(separator));
        let plain = |at: usize| tokens[at].subscripted().filter(|_| tokens[at].sequence.is_none());
        places.map_while(|at| Some((at, plain(at)?))).collect()
    };
    let mut before = elements(&mut (0..dots).rev());
    let mut after = elements(&mut (dots + 1..tokens.len()));
    let shared = |side: &[(usize, &Symbol)], other: &[(usize, &Symbol)]| {
        let is_shared = |base: &str| other.iter().any(|(_, it)| it.base == base);
        side.iter().take_while(|(_, it)| is_shared(&it.base)).count()
    };
    after.truncate(shared(&after, &before));
    before.truncate(shared(&before, &after));
    let (&(start, first), &(end, last)) = (before.last()?, after.last()?);
    let mut bases: Vec<String> = Vec::new();
    for (_, symbol) in before.iter().rev() {
        bases.extend((!bases.contains(&symbol.base)).then(|| symbol.base.clone()));
    }
    let span = tokens[start].span.start..tokens[end].span.end;
    let mut token = Token::new(TokenKind::Math, &format!("(sum {}_i)", first.base), span);
    if !is_sum {
        token.make_name(&first.base, "i");
        token.sequence =
            Some(Sequence { bases, first: first.subscript.clone(), last: last.subscript.clone() });
    }
    Some((start, end, token))
}

/// Turns `|s_1| + ... + |s_n|` into `sum |s_i|`.
pub fn join_total_lengths(tokens: &mut Vec<Token>) {
    let base = |term: &[Token]| match term {
        [open, name, close] if open.is_bar() && close.is_bar() => {
            Some(name.subscripted()?.base.clone())
        }
        _ => None,
    };
    for dots in (4..tokens.len()).rev() {
        let is_sum = tokens.get(dots).is_some_and(|it| it.kind == TokenKind::Dots)
            && tokens[dots - 1].is("+");
        let Some(name) = tokens.get(dots + 2..dots + 5).filter(|_| is_sum).and_then(base) else {
            continue;
        };
        let terms = tokens[..dots]
            .rchunks_exact(4)
            .take_while(|it| it[3].is("+") && base(&it[..3]).is_some());
        let start = dots - 4 * terms.count();
        let span = tokens[start].span.start..tokens[dots + 4].span.end;
        tokens.splice(
            start..dots + 5,
            [Token::new(TokenKind::Math, &format!("(sum |{name}_i|)"), span)],
        );
    }
}

/// Turns `1 <= length of s` into `1 <= |s|`.
pub fn join_lengths(tokens: &mut Vec<Token>) {
    let mut at = 0;
    while let Some([length, of, name, rest @ ..]) = tokens.get(at..) {
        let is_sign = |it: Option<&Token>| it.is_some_and(|it| it.kind == TokenKind::Sign);
        let start = at - usize::from(at > 0 && tokens[at - 1].is("the"));
        if length.is("length")
            && of.is("of")
            && name.symbol.is_some()
            && (is_sign(rest.first()) || is_sign(tokens[..start].last()))
        {
            let span = tokens[start].span.start..name.span.end;
            let token = Token::new(TokenKind::Math, &format!("|{}|", name.text), span);
            tokens.splice(start..at + 3, [token]);
        }
        at += 1;
    }
}

/// Turns "s_{i,i} is 0" and "s_1 and s_n are 0", said of particular elements, into an equation.
pub fn rewrite_equations(tokens: &mut Vec<Token>) {
    let is_particular = |it: &Symbol| it.subscript == "i,i" || !it.is_element();
    for at in (1..tokens.len()).rev() {
        let length = 1 + usize::from(tokens.get(at + 1).is_some_and(|it| it.is("always")));
        if let Some([value, rest @ ..]) = tokens.get(at + length..)
            && tokens[at].is("is|are")
            && tokens[at - 1].subscripted().is_some_and(is_particular)
            && (value.kind == TokenKind::Quoted || value.text.parse::<u8>().is_ok())
            && rest.first().is_none_or(|it| it.is(".|and"))
        {
            let span = tokens[at].span.start..tokens[at + length - 1].span.end;
            if at > 2 && tokens[at].is("are") && tokens[at - 2].is("and") {
                tokens[at - 2].kind = TokenKind::Comma;
            }
            tokens.splice(at..at + length, [Token::new(TokenKind::Sign, "=", span)]);
        }
    }
}

/// Turns `a equiv 1 (mod 4)` into `a mod 4 = 1`.
pub fn rewrite_congruences(tokens: &mut Vec<Token>) {
    for at in (1..tokens.len()).rev() {
        let (modulus, length) = match &tokens[at..] {
            [sign, ..] if !sign.is("equiv") => continue,
            [_, _, word, modulus, ..] if word.is("mod") => (modulus, 4),
            [_, _, open, word, modulus, close, ..]
                if open.is("(") && word.is("mod") && close.is(")") =>
            {
                (modulus, 6)
            }
            _ => continue,
        };
        let goes_on = tokens.get(at + length).is_some_and(|it| it.kind == TokenKind::Operator);
        let is_part = at > 1 && tokens[at - 2].kind == TokenKind::Operator;
        if tokens[at - 1].symbol.is_none() || is_part || goes_on {
            continue;
        }
        let (value, sign, rest) = (&tokens[at - 1], &tokens[at], &tokens[at + 1]);
        let left = format!("{}%{}", value.text, modulus.text);
        let span = rest.span.start..tokens[at + length - 1].span.end;
        let equation = [
            Token::new(TokenKind::Math, &left, value.span.clone()),
            Token::new(TokenKind::Sign, "=", sign.span.clone()),
            Token::new(rest.kind, &rest.text, span),
        ];
        tokens.splice(at - 1..at + length, equation);
    }
}

pub fn join_formulas(tokens: Vec<Token>) -> Vec<Token> {
    let (mut joined, mut at) = (Vec::<Token>::new(), 0);
    while at < tokens.len() {
        let ahead = &tokens[at..tokens.len().min(at + LONGEST)];
        // After a word such as `integers`, a hyphen is a dash.
        let is_dash = ahead[0].is("-")
            && ahead.get(1).is_some_and(|it| it.symbol.is_some())
            && joined.last().is_none_or(|it| {
                !matches!(it.kind, TokenKind::Sign | TokenKind::Open | TokenKind::Comma)
            });
        let length = formula_length(ahead).filter(|_| !is_dash);
        let mut token = ahead[0].clone();
        if let Some(length @ 2..) = length {
            let span = token.span.start..ahead[length - 1].span.end;
            token = Token::new(TokenKind::Math, &spelled(&ahead[..length]), span);
        }
        if token.kind == TokenKind::Math {
            token.formula = token.text.parse().ok();
        }
        at += length.unwrap_or(1);
        joined.push(token);
    }
    joined
}

/// The formula in the spelling of `[input]`.
fn spelled(tokens: &[Token]) -> String {
    let pieces = tokens.iter().map(|token| match token.text.as_str() {
        "sum" => "sum ",
        "mod" => "%",
        "," => ", ",
        "{" | "[" => "(",
        "}" | "]" => ")",
        other => other,
    });
    pieces.collect()
}

/// How many tokens the longest formula at the start takes.
fn formula_length(tokens: &[Token]) -> Option<usize> {
    let mut end = factor_length(tokens)?;
    while let Some(next) = tokens.get(end) {
        let is_operator = next.kind == TokenKind::Operator || next.is("mod");
        // TeX sets a blank into `2 min(n, 7)` and `2^3 n`.
        let is_last = tokens.get(end + 1).is_none_or(|it| it.is(".|)|;"));
        let is_factor = tokens[end - 1].text.bytes().all(|it| it.is_ascii_digit())
            && (next.is("min|max") || end > 1 && next.symbol.is_some() && is_last);
        let touches = tokens[end - 1].span.end == next.span.start && !next.is_bar() || is_factor;
        let start = end + usize::from(is_operator);
        match factor_length(&tokens[start..]) {
            Some(length) if is_operator || touches => end = start + length,
            _ => break,
        }
    }
    Some(end)
}

fn factor_length(tokens: &[Token]) -> Option<usize> {
    let (first, rest) = tokens.split_first()?;
    let inside = match first.kind {
        TokenKind::Math => 0,
        TokenKind::Open => bracket_length(tokens, false)? - 1,
        _ if first.is("-|sum|prod") => factor_length(rest)?,
        _ if first.is(FUNCTIONS) => bracket_length(rest, true)?,
        _ if first.is_bar() => {
            let length = rest.iter().position(Token::is_bar)?;
            (formula_length(&rest[..length])? == length).then_some(length + 1)?
        }
        _ => return None,
    };
    Some(1 + inside)
}

/// The length of the brackets at the start, if they hold a formula or a call's arguments.
fn bracket_length(tokens: &[Token], is_call: bool) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token.kind {
            TokenKind::Open => depth += 1,
            _ if at == 0 => return None,
            TokenKind::Close if depth == 1 => return (at > 1).then_some(at + 1),
            TokenKind::Close => depth -= 1,
            TokenKind::Comma if is_call || depth > 1 => {}
            TokenKind::Math | TokenKind::Operator => {}
            _ if token.is_bar() || token.is(FUNCTIONS) || token.is("mod") => {}
            _ => return None,
        }
    }
    None
}
