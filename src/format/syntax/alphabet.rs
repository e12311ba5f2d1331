//! Constraints that make a name a string: `s in [a-z]`, `s consists of digits`.

use super::cursor::Cursor;
use super::lexer::Token;
use super::property::VERBS;
use crate::error::{Error, Place, Result};
use crate::format::model::{Kind, Model};

pub struct StringName {
    pub name: String,
    /// The simplest letter first.
    pub alphabet: Vec<u8>,
    place: Place,
}

const NAMED: &[(&str, &str)] = &[
    ("lowercase", "a-z"),
    ("uppercase", "A-Z"),
    ("digits", "0-9"),
    ("binary", "01"),
];
const FILLERS: &[&str] = &[
    "a", "an", "and", "or", ",", "of", "only", "string", "strings", "grid", "letters", "english",
    "latin",
];

/// The strings that the phrase declares, or `None` if it is another kind of constraint.
pub fn parse(cursor: &mut Cursor) -> Result<Option<Vec<StringName>>> {
    let mut names = Vec::new();
    while cursor.eat_any(VERBS).is_none() {
        let place = cursor.place(cursor.at);
        match cursor.word() {
            Some(word) => names.push((without_subscript(&word).to_owned(), place)),
            None if cursor.eat(",") => {}
            None => return Ok(None),
        }
    }
    let gives_letters = |token: &Token| {
        matches!(token, Token::Letters(_)) || NAMED.iter().any(|(name, _)| token.is(name))
    };
    if !cursor.ahead().any(gives_letters) {
        return Ok(None);
    }
    if names.is_empty() {
        return Err(cursor.error_at(0, "expected a name, as in `s in [a-z]`"));
    }
    let mut alphabet = Vec::new();
    while let Some(token) = cursor.peek() {
        let letters = match (token, NAMED.iter().find(|(name, _)| token.is(name))) {
            (Token::Letters(letters), _) => expand(letters),
            (_, Some((_, letters))) => expand(letters),
            _ if FILLERS.iter().any(|word| token.is(word)) => Ok(Vec::new()),
            _ => return Err(cursor.expected("letters such as `[a-z]` or `'.#'`")),
        };
        for letter in letters.map_err(|message| cursor.error(message))? {
            if !alphabet.contains(&letter) {
                alphabet.push(letter);
            }
        }
        cursor.at += 1;
    }
    let string = |(name, place)| StringName {
        name,
        alphabet: alphabet.clone(),
        place,
    };
    Ok(Some(names.into_iter().map(string).collect()))
}

pub fn without_subscript(word: &str) -> &str {
    let mut names = ["_i", "_j", "_ij", "_i,j"].into_iter();
    names.find_map(|end| word.strip_suffix(end)).unwrap_or(word)
}

/// Spells out ranges. A `-` makes one only between two letters or digits.
fn expand(letters: &str) -> Result<Vec<u8>, &'static str> {
    if letters.is_empty() || !letters.bytes().all(|byte| byte.is_ascii_graphic()) {
        return Err("an alphabet is one or more visible ASCII characters, without spaces");
    }
    let mut alphabet = Vec::new();
    let mut rest = letters.as_bytes();
    loop {
        rest = match rest {
            [from, b'-', to, tail @ ..]
                if from.is_ascii_alphanumeric() && to.is_ascii_alphanumeric() =>
            {
                if from > to {
                    return Err("a range in this alphabet runs backwards");
                }
                alphabet.extend(*from..=*to);
                tail
            }
            [letter, tail @ ..] => {
                alphabet.push(*letter);
                tail
            }
            [] => return Ok(alphabet),
        };
    }
}

/// Every alphabet must belong to its own name in `lines`.
pub fn check_names(strings: &[StringName], model: &Model) -> Result<()> {
    for (number, StringName { name, place, .. }) in strings.iter().enumerate() {
        let mut vars = model.vars.iter();
        let message = if strings[..number].iter().any(|other| other.name == *name) {
            format!("`{name}` already has an alphabet")
        } else if !vars.any(|var| var.name == *name && matches!(var.kind, Kind::Letter(_))) {
            format!("`lines` has no `{name}`")
        } else {
            continue;
        };
        return Err(Error::input(message).at(place.clone()));
    }
    Ok(())
}
