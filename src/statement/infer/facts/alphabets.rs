//! Declares what is not a machine integer: strings with their alphabets, words, real numbers.

use std::collections::BTreeSet;

use super::builder::TableBuilder;
use super::names;
use super::variables::{ValueType, Variable};
use crate::format::syntax::{Constraint, Formula, Predicate, Sign};
use crate::statement::infer::text::{Origin, Sentence, Token, TokenKind, comparisons};
use crate::statement::lexicon::alphabets::{
    BINARY, BRACKETS, DECIMALS, DESCRIPTIONS, DIGITS, LETTERS, LOWERCASE, NAMED_CHARACTERS,
    UPPERCASE,
};
use crate::statement::lexicon::layout::LAST_LINE;
use crate::statement::lexicon::promises::GRAMMARS;
use crate::statement::pattern::pattern;

type Letters = BTreeSet<u8>;

/// Stands in for the bound of a number that is too long for a machine word.
pub fn provisional_bound(variable: &Variable) -> Constraint {
    variable.formula().abs().compared(Sign::AtMost, Formula::power_of_ten(Formula::number(10_000)))
}

pub fn declare_types(builder: &mut TableBuilder) {
    for at in 0..builder.variables.len() {
        let variable = builder.variables[at].clone();
        match variable.kind {
            ValueType::Integer if variable.is_long() => {
                builder.declare(provisional_bound(&variable))
            }
            ValueType::Integer => {}
            ValueType::Real => declare_real(builder, &variable),
            ValueType::Text if declare_words(builder, &variable) || declare_time(builder, at) => {}
            ValueType::Text | ValueType::Line => declare_string(builder, at),
        }
    }
}

fn declare_real(builder: &mut TableBuilder, variable: &Variable) {
    let decimals = variable.words.iter().filter_map(|it| Some(it.split_once('.')?.1.len() as u32));
    let seen = decimals.max().unwrap_or(0);
    let stated = builder.prose.binding().filter_map(|sentence| {
        let phrase = sentence.find(DECIMALS)?;
        let count = sentence.tokens[phrase.start.checked_sub(1)?].quantity()?.constant()?;
        Some((sentence, phrase, u32::try_from(count).ok().filter(|it| (seen..=18).contains(it))?))
    });
    let (mut count, mut is_exact) = (None, false);
    for (sentence, phrase, stated) in stated {
        builder.cover(sentence, phrase.start.saturating_sub(3)..phrase.end);
        let has_all =
            |word: &&str| word.split_once('.').is_some_and(|it| it.1.len() as u32 == stated);
        is_exact |= *count.get_or_insert(stated) == stated
            && sentence.follows(phrase.start - 1, 1, "exactly|has|with")
            && variable.words.iter().all(has_all);
    }
    if count.is_none() {
        builder.doubt(format!("the number of decimals of `{}` is a guess", variable.name));
    }
    let count = count.unwrap_or(seen.max(1));
    builder.declare(Predicate::Decimals { count, is_exact }.of(vec![variable.formula()]));
}

/// A string that is one of a few words, all of which the statement quotes.
fn declare_words(builder: &mut TableBuilder, variable: &Variable) -> bool {
    let is_word = |it: &Token| {
        let is_plain =
            it.text.bytes().all(|byte| byte.is_ascii_graphic() && !b"'\"".contains(&byte));
        let is_capital = it.text.bytes().all(|it| it.is_ascii_uppercase());
        (it.kind == TokenKind::Quoted || is_capital)
            && is_plain
            && (2..=20).contains(&it.text.len())
    };
    for sentence in builder.prose.binding() {
        let words: BTreeSet<_> =
            sentence.tokens.iter().filter(|it| is_word(it)).map(|it| it.text.as_str()).collect();
        if (2..=20).contains(&words.len())
            && !variable.words.is_empty()
            && variable.words.iter().all(|it| words.contains(it))
        {
            let members = words.iter().copied().map(Formula::text).collect();
            builder.declare(Predicate::InSet(members).of(vec![variable.formula()]));
            builder.cover_all(sentence, DESCRIPTIONS);
            return true;
        }
    }
    false
}

/// A string without an alphabet, whose examples are all words of the story, is one of those words.
fn declare_story_words(builder: &mut TableBuilder, variable: &Variable) -> bool {
    let tokens = || builder.prose.from(Origin::Story).flat_map(|it| &it.tokens);
    let is_told = |word: &&str| {
        word.len() > 2 && tokens().any(|it| it.kind == TokenKind::Word && it.text == *word)
    };
    let is_worded = |it: &Variable| it.is_text() && it.words.iter().take(20).all(is_told);
    let all = builder.variables.iter().filter(|it| is_worded(it));
    let words = BTreeSet::from_iter(all.flat_map(|it| it.words.iter().copied()));
    let is_meant = is_worded(variable) && (2..=20).contains(&words.len());
    if is_meant {
        let members = words.into_iter().map(Formula::text).collect();
        builder.declare(Predicate::InSet(members).of(vec![variable.formula()]));
        builder.doubt(format!("the words of `{}` are those of the example inputs", variable.name));
    }
    is_meant
}

/// A time of day, which the statement writes as `hh:mm`.
fn declare_time(builder: &mut TableBuilder, at: usize) -> bool {
    const TIME: &str = "([01][0-9]|2[0-3]):[0-5][0-9]";
    let shape = pattern(&format!("^{TIME}$"));
    let told =
        Vec::from_iter(builder.prose.sentences.iter().filter(|it| it.text.contains("hh:mm")));
    let is_time =
        !told.is_empty() && builder.variables[at].words.iter().all(|it| shape.is_match(it));
    if is_time {
        builder.declare(Predicate::Matches(TIME.into()).of(builder.names(&[at])));
        told.iter().for_each(|it| builder.cover_all(it, GRAMMARS));
    }
    is_time
}

fn declare_string(builder: &mut TableBuilder, at: usize) {
    let variable = builder.variables[at].clone();
    let seen: Letters = variable.words.iter().flat_map(|it| it.bytes()).collect();
    let is_about = |sentence: &&Sentence| {
        let is_named = |it| names::of_token(builder, sentence, it).contains(&at);
        variable.sentences.contains(&sentence.number) || sentence.tokens.iter().any(is_named)
    };
    let prose = builder.prose;
    let binding = || prose.binding().filter(|it| !it.has(LAST_LINE));
    let circles: [Vec<_>; 3] = [
        binding().filter(is_about).collect(),
        binding().collect(),
        prose.from(Origin::Story).collect(),
    ];
    // One sentence is trusted more than several, which may speak of other things too.
    let stated = circles.iter().flat_map(|all| {
        let alone = all.chunks(1).filter(|it| it[0].has(DESCRIPTIONS) || it[0].has(DIGITS));
        alone.chain([&all[..]]).filter_map(|it| Some((it, stated(it, &seen)?)))
    });
    let range = digit_range(builder, at, &seen).map(|it| (&circles[0][..], it));
    let letters = match range.into_iter().chain(stated).next() {
        Some((sentences, mut letters)) => {
            // In "'u', and s ends with it", the name is no letter of the list.
            for variable in &builder.variables {
                let is_quoted =
                    |it: &Token| it.kind == TokenKind::Quoted && it.text == variable.name;
                if let &[name] = variable.name.as_bytes()
                    && letters.range(name - 1..=name + 1).count() == 1
                    && !seen.contains(&name)
                    && !sentences.iter().flat_map(|it| &it.tokens).any(is_quoted)
                {
                    letters.remove(&name);
                }
            }
            let repeated =
                circles[0].iter().filter(|it| it.has("or|或") && listed(it, &seen) == letters);
            sentences.iter().chain(repeated).for_each(|it| cover_alphabet(builder, it, &seen));
            if sentences.len() > 1 && sentences[0].source == Origin::Story {
                let name = &variable.name;
                builder.doubt(format!("the characters of `{name}` are taken from the story"));
            }
            letters
        }
        None if declare_story_words(builder, &variable) => return,
        None => {
            builder.variables[at].is_alphabet_guessed = true;
            widened(&seen)
        }
    };
    // Shrinking prefers the first character.
    let mut letters: Vec<_> = letters.into_iter().filter(u8::is_ascii_graphic).collect();
    letters.sort_by_key(|it| {
        (*it != b'.', !it.is_ascii_lowercase(), !it.is_ascii_uppercase(), !it.is_ascii_digit())
    });
    let predicate = match variable.kind {
        ValueType::Line => {
            let class = class(&letters);
            Predicate::Matches(format!("[{class}]+( +[{class}]+)*"))
        }
        _ => Predicate::Alphabet(letters),
    };
    builder.declare(predicate.of(vec![variable.formula()]));
}

fn cover_alphabet(builder: &mut TableBuilder, sentence: &Sentence, seen: &Letters) {
    if listed(sentence, seen).is_empty() && classes(sentence).is_empty() {
        return;
    }
    let description = sentence.find(DESCRIPTIONS).unwrap_or_default();
    let described = (description.start..sentence.tokens.len()).filter(|&it| {
        let token = &sentence.tokens[it];
        token.text.len() == 1 && !sentence.is_in_brackets(it)
    });
    for at in described.chain(description.clone()) {
        builder.cover(sentence, at..at + 1);
    }
    for phrases in [LOWERCASE, UPPERCASE, DIGITS, BINARY, LETTERS] {
        builder.cover_all(sentence, phrases);
    }
}

/// `0 <= a_i <= 3`, where the digits stand together as a string.
fn digit_range(builder: &mut TableBuilder, string: usize, seen: &Letters) -> Option<Letters> {
    for sentence in builder.prose.binding() {
        for comparison in comparisons(sentence) {
            if let [least, names, most] = &comparison.operands[..]
                && let (&[least], &[most]) = (least[0].text.as_bytes(), most[0].text.as_bytes())
                && most.is_ascii_digit()
                && comparison.signs == [Sign::AtMost; 2]
                && seen.iter().all(|it| (least..=most).contains(it))
                && names.iter().any(|it| names::of_token(builder, sentence, it).contains(&string))
            {
                builder.cover(sentence, comparison.places);
                return Some((least..=most).collect());
            }
        }
    }
    None
}

/// The inside of a regular expression's brackets.
fn class(letters: &[u8]) -> String {
    let continues =
        |a: &u8, b: &u8| a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric() && a + 1 == *b;
    let piece = |run: &[u8]| match *run {
        [first, _, .., last] => format!("{}-{}", first as char, last as char),
        [only] if b"\\]^-[".contains(&only) => format!("\\{}", only as char),
        _ => String::from_utf8_lossy(run).into_owned(),
    };
    letters.chunk_by(continues).map(piece).collect()
}

/// Several letters of a kind suggest all of that kind.
fn widened(seen: &Letters) -> Letters {
    let mut letters = seen.clone();
    for kind in [b'a'..=b'z', b'A'..=b'Z', b'0'..=b'9'] {
        if seen.range(kind.clone()).count() > 4 {
            letters.extend(kind);
        }
    }
    letters.extend(seen.is_empty().then_some(b'a'..=b'z').into_iter().flatten());
    letters
}

/// The alphabet that the sentences give, if it has all that the samples show.
fn stated(sentences: &[&Sentence], seen: &Letters) -> Option<Letters> {
    let listed: Letters = sentences.iter().flat_map(|it| listed(it, seen)).collect();
    if listed.len() > 1 && listed.is_superset(seen) {
        return Some(listed);
    }
    let mut letters: Letters = sentences.iter().flat_map(|it| classes(it)).collect();
    let has_case = letters.iter().any(u8::is_ascii_alphabetic);
    if !has_case && sentences.iter().any(|it| it.has(LETTERS)) {
        for kind in [b'a'..=b'z', b'A'..=b'Z'] {
            letters.extend(kind.clone().filter(|_| seen.range(kind.clone()).next().is_some()));
        }
    }
    // A kind of which the samples show nothing was said of something else.
    if !seen.iter().any(u8::is_ascii_alphabetic) && !seen.is_empty() {
        letters.retain(|it| !it.is_ascii_alphabetic());
    }
    letters.extend(listed.iter().filter(|it| seen.contains(it) || !it.is_ascii_alphanumeric()));
    (letters.len() > 1 && letters.is_superset(seen)).then_some(letters)
}

fn classes(sentence: &Sentence) -> Letters {
    let mut letters = Letters::new();
    if sentence.has(LOWERCASE) {
        letters.extend(b'a'..=b'z');
    }
    if sentence.has(UPPERCASE) {
        letters.extend(b'A'..=b'Z');
    }
    if sentence.has(BINARY) {
        letters.extend(b"01");
    } else if sentence.has(DIGITS) {
        letters.extend(b'0'..=b'9');
    }
    for token in &sentence.tokens {
        if let &[first, b'-', last] = token.text.as_bytes()
            && b"aA0".contains(&first)
            && (first + 2..first + 26).contains(&last)
            && last.is_ascii_alphanumeric()
        {
            letters.extend(first..=last);
        }
    }
    if sentence.has(BRACKETS) {
        letters.extend(b"()");
    }
    letters.extend(NAMED_CHARACTERS.iter().filter(|it| sentence.has(it.1)).map(|it| it.0));
    letters
}

/// The single characters that a sentence lists. One without quotes counts if the samples have it,
/// or if it is listed with one that they have.
fn listed(sentence: &Sentence, seen: &Letters) -> Letters {
    let tokens = &sentence.tokens;
    let letter = |at: usize| match tokens.get(at)?.text.as_bytes() {
        &[byte] if byte.is_ascii_graphic() => Some(byte),
        _ => None,
    };
    let is_link = |at: usize| sentence.is(at, ",|and|or|/|和|或|与|and/or");
    let is_bare = |at: usize| {
        let is_compared = sentence.kind(at + 1) == Some(TokenKind::Sign) && !is_link(at + 2)
            || at > 0
                && sentence.kind(at - 1) == Some(TokenKind::Sign)
                && !sentence.is(at - 1, "=");
        let is_punctuation = sentence.is(at, ",|.|(|)|:|;|-")
            && !(at > 0
                && (is_link(at - 1) && !sentence.is(at - 1, ",")
                    || sentence.is(at - 1, "of|is|either|characters")))
            && !sentence.is(at + 1, "and|or");
        let is_plural = sentence.is(at, "s")
            && at > 0
            && (sentence.is(at - 1, "'") || tokens[at - 1].kind == TokenKind::Quoted);
        let is_possible =
            |it: u8| seen.contains(&it) || !b",.():;=-/{}'".contains(&it) && !is_plural;
        letter(at).is_some_and(is_possible)
            && tokens[at].kind != TokenKind::Word
            && !is_compared
            && !is_punctuation
    };
    let mut letters = Letters::new();
    // The characters "ACGT".
    for pair in tokens
        .windows(2)
        .filter(|it| it[0].is("characters|letters") && it[1].kind == TokenKind::Quoted)
    {
        letters.extend(
            pair[1]
                .text
                .bytes()
                .filter(|_| seen.iter().all(|it| pair[1].text.as_bytes().contains(it))),
        );
    }
    let mut run: Vec<u8> = Vec::new();
    for at in 0..=tokens.len() {
        let is_quoted = sentence.kind(at) == Some(TokenKind::Quoted);
        if let Some(letter) = letter(at).filter(|_| is_quoted || is_bare(at)) {
            letters.extend(is_quoted.then_some(letter));
            let is_range = sentence.follows(at, 1, "to|through|-|–|~|到")
                || sentence.follows(at, 2, "...")
                || sentence.follows(at, 1, "and") && at > 2 && sentence.is(at - 3, "between");
            match run.last() {
                Some(&from)
                    if is_range
                        && from.is_ascii_alphanumeric()
                        && (from..from + 26).contains(&letter) =>
                {
                    run.extend(from + 1..=letter)
                }
                _ => run.push(letter),
            }
        } else if !is_link(at) && !sentence.is(at, "to|through|-|–|~|到|...") {
            let is_meant = run.iter().any(|it| seen.contains(it) || letters.contains(it));
            letters.extend(run.drain(..).filter(|_| is_meant));
        }
    }
    letters
}
