//! A position among a phrase's tokens, and errors that point at it.

use super::lexer::{Lexeme, Token, lex};
use crate::error::{Error, Place, Result};
use crate::workspace::input_table::Phrase;

const LONGEST_PHRASE: usize = 500;

pub struct Cursor {
    text: Vec<char>,
    place: Place,
    lexemes: Vec<Lexeme>,
    /// The number of the next token.
    pub at: usize,
}

impl Cursor {
    pub fn new(phrase: &Phrase) -> Result<Self> {
        let mut cursor = Self {
            text: phrase.text.trim_end().chars().collect(),
            place: phrase.place.clone(),
            lexemes: Vec::new(),
            at: 0,
        };
        if cursor.text.len() > LONGEST_PHRASE {
            let message = format!("this is longer than {LONGEST_PHRASE} characters");
            return Err(cursor.error(message).help("split it into several strings"));
        }
        cursor.lexemes = lex(&cursor.text)
            .map_err(|(offset, message)| Error::input(message).at(cursor.place_of(offset)))?;
        Ok(cursor)
    }

    fn place_of(&self, offset: usize) -> Place {
        let mut place = self.place.clone();
        for &passed in &self.text[..offset] {
            (place.line, place.column) = match passed {
                '\n' => (place.line + 1, 1),
                _ => (place.line, place.column + 1),
            };
        }
        place
    }

    /// Where token number `at` starts.
    pub fn place(&self, at: usize) -> Place {
        let lexeme = self.lexemes.get(at);
        self.place_of(lexeme.map_or(self.text.len(), |lexeme| lexeme.start))
    }

    pub fn error_at(&self, at: usize, message: impl Into<String>) -> Error {
        Error::input(message).at(self.place(at))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.error_at(self.at, message)
    }

    pub fn expected(&self, what: &str) -> Error {
        self.error(match self.peek() {
            Some(_) => format!("expected {what}, found `{}`", self.spelling(self.at)),
            None => format!("expected {what}, but the text ends"),
        })
    }

    /// Token number `at` as it was typed.
    pub fn spelling(&self, at: usize) -> String {
        let lexeme = self.lexemes.get(at);
        lexeme.map_or_else(String::new, |it| {
            self.text[it.start..it.end].iter().collect()
        })
    }

    pub fn peek(&self) -> Option<&Token> {
        self.ahead().next()
    }

    pub fn ahead(&self) -> impl Iterator<Item = &Token> {
        self.lexemes[self.at..].iter().map(|lexeme| &lexeme.token)
    }

    /// Whether the next token touches the one before it, as in `2n`.
    pub fn touches(&self) -> bool {
        let last = self.lexemes[..self.at].last();
        let pair = last.zip(self.lexemes.get(self.at));
        pair.is_some_and(|(last, next)| last.end == next.start)
    }

    pub fn sees(&self, text: &str) -> bool {
        self.peek().is_some_and(|token| token.is(text))
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(text);
        self.at += usize::from(found);
        found
    }

    pub fn eat_any(&mut self, texts: &[&'static str]) -> Option<&'static str> {
        texts.iter().copied().find(|text| self.eat(text))
    }

    pub fn expect(&mut self, text: &str) -> Result<()> {
        let found = self.eat(text).then_some(());
        found.ok_or_else(|| self.expected(&format!("`{text}`")))
    }

    pub fn word(&mut self) -> Option<String> {
        let Some(Token::Word(word)) = self.peek().cloned() else {
            return None;
        };
        self.at += 1;
        Some(word)
    }

    pub fn finish(&self) -> Result<()> {
        self.peek()
            .map_or(Ok(()), |_| Err(self.expected("nothing more")))
    }
}

impl Token {
    /// Whether this is the symbol or keyword `text`.
    pub fn is(&self, text: &str) -> bool {
        match self {
            Self::Symbol(symbol) => *symbol == text,
            Self::Word(word) => word.eq_ignore_ascii_case(text),
            _ => false,
        }
    }
}
