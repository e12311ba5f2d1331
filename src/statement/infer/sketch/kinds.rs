//! Finds the forms of a line that has several, such as the queries `1 x` and `2 l r`.

use std::rc::Rc;

use super::phrases::names_after;
use super::step::Mention;
use crate::statement::infer::text::{Origin, Prose, Sentence, Token, TokenKind, picture_line};
use crate::statement::lexicon::layout::ORDINALS;

const MOST_KINDS: usize = 16;

pub type Form = (String, Vec<Rc<Mention>>);

/// The forms that the description of the input shows from sentence `first` on, or else the story.
pub fn in_prose(prose: &Prose, first: usize) -> Vec<Form> {
    let described = in_sentences(prose.from(Origin::Input).filter(|it| it.number >= first));
    if described.is_empty() { in_sentences(prose.from(Origin::Story)) } else { described }
}

/// The forms that these sentences show, if there are several.
fn in_sentences<'a>(sentences: impl Iterator<Item = &'a Sentence>) -> Vec<Form> {
    let mut forms = Vec::new();
    let sentences = Vec::from_iter(sentences);
    for sentence in &sentences {
        for (at, token) in sentence.tokens.iter().enumerate() {
            let rest = &sentence.tokens[at + 1..];
            let names = rest.iter().take_while(|it| it.symbol.is_some()).count();
            let is_set_off = rest.first().is_some_and(|it| it.is("—|:|-|–|("));
            let is_listed = sentence.follows(at, 1, "form|format|or")
                && sentence.has("form|format")
                && (token.kind == TokenKind::Operator
                    || token.text.starts_with(char::is_uppercase));

            let form = match token.kind {
                TokenKind::Quoted if token.text.contains(' ') => {
                    of_line(&picture_line(&token.text))
                }
                TokenKind::Quoted if names > 0 || at == 0 => of(token, &rest[..names]),
                _ if names > 0 && (token.is_constant() || is_listed) => of(token, &rest[..names]),
                _ if at == 0 && (is_set_off || names > 0 && is_alone(&rest[names..])) => {
                    of(token, &rest[..names])
                }
                _ => None,
            };
            add(&mut forms, form);
        }
    }
    if forms.len() < 2 {
        told(&sentences).into_iter().for_each(|it| add(&mut forms, Some(it)));
    }
    let has_values = forms.iter().any(|(_, mentions)| !mentions.is_empty());
    if forms.len() > 1 && has_values { forms } else { Vec::new() }
}

/// The forms that are told in words: each names its kind, and later the values that follow.
fn told(sentences: &[&Sentence]) -> Vec<Form> {
    let mut forms = Vec::<Form>::new();
    let mut kind = None;
    for sentence in sentences {
        for at in 0..sentence.tokens.len() {
            kind = kind_at(sentence, at, forms.last()).or(kind);
            let is_noun = sentence.is(at, "integer|integers|number|numbers");
            let Some(word) = kind.take_if(|_| is_noun && first_value(sentence, at).is_some())
            else {
                continue;
            };
            let first = first_value(sentence, at).unwrap_or(at);
            // "Four integers: 0, l, r and x" gives the word itself.
            let own = sentence.tokens.get(first).filter(|it| it.is_constant());
            let names = names_after(sentence, first + usize::from(own.is_some())).0;
            let names = Vec::from_iter(names.into_iter().cloned());
            let word = Token::new(TokenKind::Quoted, own.map_or(&word, |it| &it.text), 0..0);
            forms.extend(of(&word, &names).filter(|_| !names.is_empty()));
        }
    }
    forms
}

/// The word of the kind that is named at `at`: "'+'", "if t = 1", "the second type", "otherwise".
fn kind_at(sentence: &Sentence, at: usize, last: Option<&Form>) -> Option<String> {
    let token = &sentence.tokens[at];
    let is_tested = sentence.follows(at, 1, "=") && sentence.follows(at, 3, "if")
        || sentence.follows(at, 1, "type|be")
        || sentence.follows(at, 1, "is") && sentence.follows(at, 2, "type");
    if token.kind == TokenKind::Quoted || token.is_constant() && is_tested {
        Some(token.text.clone())
    } else if token.is("otherwise") {
        Some((last?.0.parse::<u8>().ok()?.checked_add(1)?).to_string())
    } else {
        let order = ORDINALS.iter().position(|it| token.is(it) && sentence.is(at + 1, "type|kind"));
        Some((order? + 1).to_string())
    }
}

/// Where the values start that the noun at `at` announces, perhaps after a few words.
fn first_value(sentence: &Sentence, noun: usize) -> Option<usize> {
    let is_between =
        |at: &usize| sentence.is(*at, ",|:|—|in|that|this|the|line|will|follow|follows");
    let first = (noun + 1..).find(|it| !is_between(it))?;
    let token = sentence.tokens.get(first)?;
    (token.symbol.is_some() || token.is_constant() && sentence.is(first + 1, ",")).then_some(first)
}

fn is_alone(rest: &[Token]) -> bool {
    rest.first().is_none_or(|it| it.kind != TokenKind::Word && it.kind != TokenKind::Comma)
}

pub fn add(forms: &mut Vec<Form>, form: Option<Form>) {
    let is_new = |form: &Form| forms.iter().all(|it| it.0 != form.0);
    let form = form.filter(|it| is_new(it) && forms.len() < MOST_KINDS);
    forms.extend(form);
}

pub fn of_line(tokens: &[Token]) -> Option<Form> {
    let (word, rest) = tokens.split_first()?;
    of(word, rest)
}

fn of(word: &Token, values: &[Token]) -> Option<Form> {
    let is_plain = word.text.bytes().all(|it| it.is_ascii_graphic() && !b"'\"_".contains(&it));
    let is_short = (1..=16).contains(&word.text.len());
    let mention = |token| Some(Rc::new(Mention { is_declared: true, ..Mention::of(token)? }));
    let mentions: Option<_> = values.iter().map(mention).collect();
    Some((word.text.clone(), mentions?)).filter(|_| is_plain && is_short)
}
