//! Cuts a phrase into tokens, and gives one spelling to the many ways of pasting a formula.

use crate::format::expr::LIMIT;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Token {
    Number(i128),
    /// Its digits, and how many of them follow the point.
    Decimal(i128, u32),
    /// A name or a keyword. A subscript stays with its name: `a_{i+1}` is `a_i+1`.
    Word(String),
    Symbol(&'static str),
    /// What stands between the brackets or quotes of an alphabet.
    Letters(String),
}

#[derive(Debug, Clone)]
pub struct Lexeme {
    pub token: Token,
    /// Offsets in characters.
    pub start: usize,
    pub end: usize,
}

/// An offset in characters, and what is wrong there.
type Mistake = (usize, String);

/// Each symbol's spellings. The first match wins, and an empty symbol is skipped.
const SYMBOLS: &[(&str, &[&str])] = &[
    ("", &["$", "\\left", "\\right", "\\,", "\\ ", "\u{200b}"]),
    ("...", &["...", "…", "⋯", "\\ldots", "\\cdots", "\\dots"]),
    ("..", &[".."]),
    ("<=", &["<=", "≤", "⩽", "≦", "\\leqslant", "\\leq", "\\le"]),
    (">=", &[">=", "≥", "⩾", "≧", "\\geqslant", "\\geq", "\\ge"]),
    ("!=", &["!=", "<>", "≠", "\\neq", "\\ne"]),
    ("<", &["<", "＜", "\\lt"]),
    (">", &[">", "＞", "\\gt"]),
    ("=", &["==", "="]),
    ("^", &["^", "**"]),
    ("*", &["*", "×", "·", "⋅", "∙", "∗", "\\cdot", "\\times"]),
    ("/", &["/", "÷"]),
    ("%", &["%", "\\bmod"]),
    ("+", &["+"]),
    ("-", &["-", "−", "–"]),
    ("(", &["(", "（"]),
    (")", &[")", "）"]),
    ("{", &["{", "\\{"]),
    ("}", &["}", "\\}"]),
    ("[", &["["]),
    ("]", &["]"]),
    ("|", &["|", "∣", "\\lvert", "\\rvert"]),
    (",", &[",", "，"]),
    (":", &[":"]),
    (";", &[";"]),
    ("sum", &["∑", "Σ", "\\sum"]),
    ("in", &["∈", "\\in"]),
];

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

pub fn lex(text: &[char]) -> Result<Vec<Lexeme>, Mistake> {
    let mut lexer = Lexer {
        text,
        at: 0,
        lexemes: Vec::new(),
    };
    while let Some(&next) = text.get(lexer.at) {
        lexer.step(next)?;
    }
    Ok(lexer.lexemes)
}

struct Lexer<'a> {
    text: &'a [char],
    at: usize,
    lexemes: Vec<Lexeme>,
}

impl Lexer<'_> {
    fn step(&mut self, next: char) -> Result<(), Mistake> {
        let start = self.at;
        let token = if next.is_whitespace() {
            self.at += 1;
            return Ok(());
        } else if let Some(letters) = self.letters(next)? {
            Token::Letters(letters)
        } else if let Some(symbol) = self.symbol() {
            match symbol {
                "" => return Ok(()),
                "sum" | "in" => Token::Word(symbol.into()),
                _ => Token::Symbol(symbol),
            }
        } else if next.is_ascii_digit() {
            self.number().ok_or_else(|| too_large(start))?
        } else if SUPERSCRIPTS.contains(next) {
            self.push(Token::Symbol("^"), start);
            let raised = self.take_while(|c| SUPERSCRIPTS.contains(c));
            let digit = |c| SUPERSCRIPTS.chars().position(|raised| raised == c);
            let digits = raised.chars().filter_map(digit);
            Token::Number(digits.fold(0, |power, digit| (power * 10 + digit as i128).min(999)))
        } else if next.is_alphabetic() {
            self.word()
        } else if next == '.' && start + 1 == self.text.len() {
            self.at += 1;
            return Ok(());
        } else {
            return Err((
                start,
                format!("`{}` has no meaning here", next.escape_debug()),
            ));
        };
        self.push(token, start);
        Ok(())
    }

    fn push(&mut self, token: Token, start: usize) {
        let end = self.at;
        self.lexemes.push(Lexeme { token, start, end });
    }

    fn eat(&mut self, spelling: &str) -> bool {
        let length = spelling.chars().count();
        let ahead = self.text[self.at..].iter().take(length).copied();
        let found = ahead.eq(spelling.chars());
        self.at += if found { length } else { 0 };
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let ahead = self.text[self.at..].iter();
        let taken: String = ahead.take_while(|&&c| wanted(c)).collect();
        self.at += taken.chars().count();
        taken
    }

    fn symbol(&mut self) -> Option<&'static str> {
        let mut symbols = SYMBOLS.iter();
        let found = symbols.find(|(_, spellings)| spellings.iter().any(|text| self.eat(text)));
        found.map(|(symbol, _)| *symbol)
    }

    /// An alphabet: anything in quotes, or `[a-z]` after `in` or `of`. `in [1, n]` is a range.
    fn letters(&mut self, open: char) -> Result<Option<String>, Mistake> {
        let last = self.lexemes.last().map(|lexeme| &lexeme.token);
        let close = match (open, last) {
            ('"' | '\'', _) => open,
            ('[', Some(Token::Word(word))) if word == "in" || word == "of" => ']',
            _ => return Ok(None),
        };
        let rest = &self.text[self.at + 1..];
        let Some(length) = rest.iter().position(|&c| c == close) else {
            return Err((self.at, format!("this `{open}` is never closed")));
        };
        let letters: String = rest[..length].iter().collect();
        if open == '[' && (letters.contains(',') || letters.contains("..")) {
            return Ok(None);
        }
        self.at += length + 2;
        Ok(Some(letters))
    }

    fn digits_at(&self, at: usize) -> usize {
        let ahead = self.text.iter().skip(at);
        ahead.take_while(|c| c.is_ascii_digit()).count()
    }

    /// Skips `mark` if digits follow it, and gives them.
    fn digits_after(&mut self, marks: &[&str], fits: impl Fn(usize) -> bool) -> Option<String> {
        let start = self.at;
        if marks.iter().any(|mark| self.eat(mark)) && fits(self.digits_at(self.at)) {
            return Some(self.take_while(|c| c.is_ascii_digit()));
        }
        self.at = start;
        None
    }

    fn number(&mut self) -> Option<Token> {
        let mut digits = self.take_while(|c| c.is_ascii_digit());
        // In `x in {100,200}` the comma parts two numbers.
        let is_in = |lexeme: &Lexeme| matches!(&lexeme.token, Token::Word(word) if word == "in");
        if digits.len() <= 3 && !self.lexemes.iter().any(is_in) {
            let marks = [
                ",", "_", "\\,", "{,}", " ", "\u{a0}", "\u{2009}", "\u{202f}",
            ];
            while let Some(group) = self.digits_after(&marks, |count| count == 3) {
                digits += &group;
            }
        }
        let fraction = self.digits_after(&["."], |count| count > 0);
        let exponent = self.digits_after(&["e+", "e", "E"], |count| count > 0);
        let fraction = fraction.unwrap_or_default();
        let exponent: u32 = exponent.map_or(Some(0), |digits| digits.parse().ok())?;
        let digits: i128 = (digits + &fraction).parse().ok()?;
        match exponent.checked_sub(fraction.len() as u32) {
            Some(zeros) => {
                let value = digits.checked_mul(10i128.checked_pow(zeros)?)?;
                (value <= LIMIT).then_some(Token::Number(value))
            }
            None => Some(Token::Decimal(digits, fraction.len() as u32 - exponent)),
        }
    }

    fn word(&mut self) -> Token {
        let mut word = self.take_while(|c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
        if word.ends_with('_') && self.eat("{") {
            word += &self.take_while(|c| c != '}').replace(' ', "");
            self.eat("}");
        }
        Token::Word(word.replace('ᵢ', "_i").replace('ⱼ', "j"))
    }
}

pub fn too_large(at: usize) -> Mistake {
    (
        at,
        "this is beyond 10^36, the largest number in a format".into(),
    )
}
