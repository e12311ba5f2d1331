//! The grammar of constraints in words: `p is a permutation`, `x in {1, 2}`, `s in [a-z]`.

use super::alphabet::expand;
use super::cursor::Cursor;
use super::token::{Parsed, Token};
use super::tree::{Formula, Part, Predicate, Property};

/// Verbs that cannot be variable names.
pub const VERBS: &[&str] = &["is", "are", "in", "form", "forms", "consists", "consist"];
/// Verbs that may also be variable names.
const FREE_VERBS: &[&str] = &["has", "have", "matches", "match"];
const DECIMALS_OF_A_REAL: u32 = 9;
const BEFORE_VALUES: &[&str] = &["on", "with", "from", "of", "to", "by"];

const ALPHABETS: &[(&str, &str)] =
    &[("lowercase", "a-z"), ("uppercase", "A-Z"), ("digits", "0-9"), ("binary", "01")];
const AROUND_ALPHABETS: &[&str] = &[
    "a", "an", "the", "and", "or", ",", "of", "only", "string", "strings", "grid", "letters",
    "english", "latin",
];

impl Cursor<'_> {
    pub fn is_verb(&self, token: &Token) -> bool {
        token.is_any(VERBS) || self.is_keyword(token, FREE_VERBS)
    }

    /// Whether a verb comes before any comparison, outside brackets.
    pub fn sees_property(&self) -> bool {
        let mut depth = 0;
        let mut outside = self.ahead().map_while(|token| {
            depth += token.nesting();
            (depth >= 0).then_some((depth, token))
        });
        let decides =
            |it: &(i32, &Token)| it.0 == 0 && (self.is_verb(it.1) || it.1.sign().is_some());
        (outside.find(decides)).is_some_and(|(_, token)| token.sign().is_none())
    }

    /// Whether the property under way has no more words. An `and` may lead to another clause.
    fn ends_property(&self) -> bool {
        let Some(next) = self.peek() else { return true };
        if !next.is_any(&["and", "or"]) {
            return next.is_any(&[")", "then", "per"])
                || self.sees_all(&["in", "every", "prefix"])
                || self.sees_all(&[",", "then"]);
        }
        let clause = self.ahead().skip(1);
        let clause: Vec<_> = clause.take_while(|it| !it.is_any(&["and", "or"])).collect();
        clause.windows(2).any(|pair| match pair[0].is("in") {
            true => !matches!(pair[1], Token::Word(_)),
            false => self.is_verb(pair[0]) || pair[0].sign().is_some(),
        })
    }

    pub fn property(&mut self) -> Parsed<Property> {
        let start = self.at;
        let (subjects, is_tuple) = match self.plain_subjects() {
            Some(found) => found,
            None => {
                self.at = start;
                (self.formulas()?, false)
            }
        };
        let is_verb = self.peek().is_some_and(|token| self.is_verb(token));
        let Some(verb) = is_verb.then(|| self.word()).flatten() else {
            return Err(self.expected("`is`, `in` or `form`"));
        };
        Ok(Property { subjects, is_tuple, predicate: self.predicate(verb.to_lowercase())? })
    }

    /// Names alone, as in `u v` or `(x, y)`, and whether they have parentheses.
    fn plain_subjects(&mut self) -> Option<(Vec<Formula>, bool)> {
        let (mut names, mut is_tuple) = (Vec::new(), false);
        while names.is_empty() || !self.is_verb(self.peek()?) {
            match self.eat_any(&["(", ")", ",", "and"]) {
                Some(mark) => is_tuple |= mark == "(",
                None if self.sees_sum() => return None,
                None => {
                    names.push(Formula::Name(self.indexed_name().ok()?));
                    if self.touches() && self.sees("(") {
                        return None;
                    }
                }
            }
        }
        Some((names, is_tuple))
    }

    fn predicate(&mut self, verb: String) -> Parsed<Predicate> {
        if verb.starts_with("match") {
            let Some(Token::Pattern(pattern)) = self.peek().cloned() else {
                return Err(self.expected("a regular expression such as `/[a-z]+/`"));
            };
            self.at += 1;
            return Ok(Predicate::Matches(pattern));
        }
        if verb == "in" && self.eat("{") {
            let members = self.formulas()?;
            return self.expect("}").map(|()| Predicate::InSet(members));
        }
        if verb == "in" && self.eat("[") {
            let least = self.formula()?;
            (self.eat_any(&[",", ".."])).ok_or_else(|| self.expected("`,`"))?;
            let most = self.formula()?;
            return self.expect("]").map(|()| Predicate::InRange(least, most));
        }
        if ["is", "are"].contains(&verb.as_str()) && self.eat("real") {
            return Ok(Predicate::Decimals { count: DECIMALS_OF_A_REAL, is_exact: false });
        }
        let start = self.at;
        let (mut gives_letters, mut gives_decimals) = (false, false);
        while !self.ends_property() {
            gives_letters |= self.letters().is_some() || self.sees("first");
            gives_decimals |= self.sees("decimals") || self.sees("decimal") || self.sees("point");
            self.at += 1;
        }
        self.at = start;
        match verb.as_str() {
            "has" | "have" if gives_decimals => self.decimals(),
            _ if gives_letters => self.alphabet(),
            "in" => Err(self.expected("a set `{1, 2}`, a range `[1, n]` or an alphabet `[a-z]`")),
            _ => Ok(Predicate::Described(verb, self.parts()?)),
        }
    }

    fn decimals(&mut self) -> Parsed<Predicate> {
        const AFTER: &[&str] =
            &["decimals", "decimal", "digits", "digit", "places", "place", "after", "the", "point"];
        const MOST: i128 = 18;
        let is_bound = self.eat_all(&["at", "most"]) || self.eat_all(&["up", "to"]);
        if !is_bound && !self.eat("exactly") {
            return Err(self.expected("`at most` or `exactly`"));
        }
        let count = match self.peek() {
            Some(Token::Number(number)) => number.whole().filter(|&count| count <= MOST),
            _ => None,
        };
        let count = count.ok_or_else(|| self.expected(&format!("a number up to {MOST}")))?;
        self.at += 1;
        while self.eat_any(AFTER).is_some() {}
        Ok(Predicate::Decimals { count: count as u32, is_exact: !is_bound })
    }

    /// The letters that the next token stands for.
    fn letters(&self) -> Option<&str> {
        match self.peek()? {
            Token::Letters(letters) | Token::Quoted(letters) => Some(letters),
            token => Some(ALPHABETS.iter().find(|(name, _)| token.is(name))?.1),
        }
    }

    fn alphabet(&mut self) -> Parsed<Predicate> {
        let (mut alphabet, mut first) = (Vec::new(), None);
        while !self.ends_property() {
            if let Some(letters) = self.letters() {
                let help = "for a string with blanks, write `s matches /[a-z ]+/`";
                for letter in expand(letters).map_err(|message| self.error(message).help(help))? {
                    if !alphabet.contains(&letter) {
                        alphabet.push(letter);
                    }
                }
                self.at += 1;
            } else if self.eat("first") {
                first = Some(self.formula()?);
            } else if self.eat_any(AROUND_ALPHABETS).is_none() {
                return Err(self.expected("letters such as `[a-z]` or `'.#'`"));
            }
        }
        Ok(match first {
            Some(count) if alphabet.is_empty() => {
                Predicate::FirstLetters(count, (b'a'..=b'z').collect())
            }
            Some(count) => Predicate::FirstLetters(count, alphabet),
            None if alphabet.is_empty() => return Err(self.expected("letters such as `[a-z]`")),
            None => Predicate::Alphabet(alphabet),
        })
    }

    fn parts(&mut self) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        while !self.ends_property() || parts.is_empty() {
            let at = self.offset();
            if self.eat_any(&["-", ","]).is_some() {
                continue;
            }
            let word = match self.eat_any(&["..", "..."]) {
                Some(_) => "to".into(),
                None => (self.word().ok_or_else(|| self.expected("a property"))?).to_lowercase(),
            };
            let takes_value = BEFORE_VALUES.contains(&word.as_str());
            parts.push(Part::Word(word, at));
            if takes_value {
                parts.push(Part::Value(self.formula()?));
            }
        }
        Ok(parts)
    }
}
