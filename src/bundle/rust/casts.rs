//! Makes a Rust source check its casts to small integers, which the compiler never does.

use std::path::Path;

use super::syntax::lexer::lex;
use super::syntax::token_list::{TokenKind, Tokens};

/// The method that the casts get. Its text comes after the last line.
const CHECK: &str = include_str!("check_casts.txt");

/// `text` with a panic wherever a cast to 32 bits or fewer loses bits. Lines keep their numbers.
/// `None` if there is no cast to check.
pub fn with_checked_casts(text: &str) -> Option<String> {
    let lexed = lex(Path::new(""), text, 0).ok()?;
    let (tokens, mut checked) = (&lexed.tokens, String::new());
    let (mut skipped_to, mut has_cast) = (0, false);
    for at in 0..tokens.len() {
        skipped_to = skipped_to.max(end_of_unchecked_item(tokens, at).unwrap_or(0));
        if let Some(bits) = narrowing_bits(tokens, at).filter(|_| at >= skipped_to) {
            checked += &format!(".judge_check_cast({bits})");
            has_cast = true;
        }
        checked.extend([&*tokens[at].gap, &*tokens[at].text]);
    }
    has_cast.then(|| checked + &lexed.tail + "\n" + CHECK)
}

/// The width of the type, if a cast of a computed value starts at `at`.
fn narrowing_bits(tokens: &Tokens, at: usize) -> Option<u32> {
    let is_fixed = tokens.is(at.wrapping_sub(1), TokenKind::Literal) && tokens.back(at, 2) != ".";
    let follows_cast = tokens.back(at, 2) == "as";
    (tokens.text(at) == "as" && !is_fixed && !follows_cast).then_some(())?;
    let bits = tokens.text(at + 1).strip_prefix(['i', 'u'])?.parse().ok();
    bits.filter(|bits| [8, 16, 32].contains(bits))
}

/// A constant cannot call the method, and a module does not see it.
fn end_of_unchecked_item(tokens: &Tokens, at: usize) -> Option<usize> {
    ["const", "static", "mod", "macro_rules"].contains(&tokens.text(at)).then_some(())?;
    let is_end =
        |&it: &usize| [";", "{"].contains(&tokens.text(it)) || tokens.is(it, TokenKind::Close);
    Some(tokens.skip(tokens.trees(at..tokens.len()).find(is_end)?))
}
