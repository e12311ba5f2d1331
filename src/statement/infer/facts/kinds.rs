//! The kinds of a query, and constraints that hold for some of them only.
//!
//! A value tells a line's kind: its first word, which gets a name for the purpose, or else its first
//! number. In a sentence about some kinds, a constraint `c` becomes `if op = 2 then c`.

use std::ops::Range;

use super::variables::{ValueType, Variable};
use crate::format::syntax::{Constraint, Entry, Formula, Item, Line, Name, Predicate, Sign};
use crate::statement::infer::layout::{Layout, Shape, Times, integer};
use crate::statement::infer::text::{Comparison, Sentence, Symbol, Token, TokenKind};
use crate::statement::lexicon::layout::{KINDS, ORDINALS, QUERIES};

#[derive(Debug, Clone)]
pub struct Kinds {
    /// The name of the value that tells the kind.
    pub selector: String,
    pub row: usize,
    /// The word that starts each kind, and the variables that follow it.
    pub forms: Vec<(String, Vec<usize>)>,
    /// The names of the variables. Any other name that equals a kind's word is the kind's.
    taken: Vec<String>,
}

impl Kinds {
    pub fn of(layout: &Layout, variables: &[Variable]) -> Option<Self> {
        let Some(row) = layout.rows.iter().rposition(|it| it.forms.len() > 1) else {
            return Self::of_first_number(layout, variables);
        };
        let forms = layout.rows[row].forms.iter().filter_map(|cells| match &cells[0].shape {
            Shape::Literal(word) => Some((
                word.clone(),
                cells.iter().flat_map(|it| &it.fields).map(|it| it.number).collect(),
            )),
            _ => None,
        });
        let is_free = |name: &&str| variables.iter().all(|it| it.name != *name);
        let selector = ["op", "kind", "form"].into_iter().find(is_free)?.into();
        let taken = variables.iter().map(|it| it.name.clone()).collect();
        Some(Self { selector, row, forms: forms.collect(), taken })
    }

    fn of_first_number(layout: &Layout, variables: &[Variable]) -> Option<Self> {
        let row = layout.rows.iter().rposition(|it| it.times != Times::Once)?;
        let mut own = layout.rows[row].fields().map(|it| it.number);
        let (first, values) = (&variables[own.next()?], Vec::from_iter(own));
        let (least, most) = (first.integers().min()?, first.integers().max()?);
        let is_selector = first.kind == ValueType::Integer && least >= 0 && most <= 9;
        let forms = (least.min(1)..=most).map(|it| (it.to_string(), values.clone()));
        (is_selector && !values.is_empty()).then(|| Self {
            selector: first.name.clone(),
            row,
            forms: forms.collect(),
            taken: Vec::new(),
        })
    }

    /// Whether the token is the statement's name for the word that starts a line.
    fn is_name(&self, token: &Token) -> bool {
        let is_free = |it: &Symbol| !it.is_index() && !self.taken.contains(&it.name());
        !self.taken.is_empty() && token.symbol.as_ref().is_some_and(is_free)
    }

    /// Whether the comparison only lists the kinds, as `1 <= t <= 2` does.
    pub fn is_listed_by(&self, comparison: &Comparison) -> bool {
        let is_word = |it: &&Token| self.forms.iter().any(|form| form.0 == it.text);
        let mut others = comparison.operands.iter().flatten().filter(|it| !is_word(it));
        others.next().is_some_and(|it| self.is_name(it)) && others.next().is_none()
    }

    /// The words of the kinds that a sentence speaks of: "the second or third format", "type 2".
    pub fn named_in(&self, sentence: &Sentence) -> Vec<String> {
        self.named_within(sentence, 0..sentence.tokens.len())
    }

    pub fn named_within(&self, sentence: &Sentence, places: Range<usize>) -> Vec<String> {
        let word = |word: &str| self.forms.iter().map(|it| &it.0).find(|it| *it == word);
        let by_order = |order: usize| Some(&self.forms.get(order.checked_sub(1)?)?.0);
        let is_link = |at: usize| {
            sentence.is(at, "or|and|,|-|the|、|和|或|next") || sentence.tokens[at].is_constant()
        };
        let is_ordinal = |at: usize| ORDINALS.iter().any(|it| sentence.is(at, it));
        let is_noun_beside = |places: &mut dyn Iterator<Item = usize>| {
            let mut others = places.filter(|&it| !is_link(it) && !is_ordinal(it));
            others.next().is_some_and(|it| sentence.is(it, KINDS) && !is_counting(sentence, it))
        };
        let (mut named, mut is_tested) = (Vec::new(), false);
        for (at, token) in sentence.tokens.iter().enumerate().take(places.end).skip(places.start) {
            let before = || is_noun_beside(&mut (0..at).rev());
            let after = || is_noun_beside(&mut (at + 1..sentence.tokens.len()));
            let starts_form = sentence.tokens.get(at + 1).is_some_and(|it| it.symbol.is_some());
            let written = sentence.excerpt(at..at + 1);
            named.extend(match token.kind {
                TokenKind::Quoted => token.text.split(' ').next().and_then(word),
                TokenKind::Word if token.is("next") && after() => {
                    written.get(..1).and_then(|it| by_order(it.parse().ok()?))
                }
                TokenKind::Word if is_ordinal(at) && after() => {
                    by_order(1 + ORDINALS.iter().take_while(|it| !token.is(it)).count())
                }
                TokenKind::Math if sentence.kind(at + 1) == Some(TokenKind::Sign) => None,
                TokenKind::Math if at > 1 && sentence.is(at - 1, "=") => {
                    let tested =
                        word(&token.text).filter(|_| self.is_name(&sentence.tokens[at - 2]));
                    tested.inspect(|_| is_tested = true)
                }
                TokenKind::Math
                    if before() || at == 0 && starts_form || sentence.is(at + 1, "操") =>
                {
                    let number = token.text.trim_start_matches('-');
                    word(number).or_else(|| by_order(number.parse().ok()?))
                }
                _ => None,
            });
        }
        named.sort_unstable();
        named.dedup();
        let is_about_queries = sentence.has(QUERIES) || sentence.has("type|types|kind");
        let is_form = sentence.kind(0).is_some_and(|it| it != TokenKind::Word);
        named.into_iter().filter(|_| is_about_queries || is_form || is_tested).cloned().collect()
    }

    /// The test that a line is of one of these kinds.
    pub fn test(&self, words: &[String]) -> Constraint {
        let value = |it: &String| integer(it).map_or_else(|| Formula::text(it), Formula::number);
        match words {
            [only] => Formula::name(&self.selector).compared(Sign::Equal, value(only)),
            _ => Predicate::InSet(words.iter().map(value).collect())
                .of(vec![Formula::name(&self.selector)]),
        }
    }

    /// `constraint` for these kinds only. It stays as it is if no other kind has its values.
    pub fn restrict(
        &self,
        constraint: Constraint,
        words: &[String],
        variables: &[Variable],
    ) -> Constraint {
        let formulas = constraint.formulas();
        let names = Vec::from_iter(formulas.iter().flat_map(|it| it.names()).map(|it| &it.text));
        let is_own =
            |it: &usize| variables[*it].row == self.row && names.contains(&&variables[*it].name);
        let own = Vec::from_iter((0..variables.len()).filter(is_own));
        let is_shared = self.forms.iter().any(|(word, values)| {
            !words.contains(word) && own.iter().all(|it| values.contains(it))
        });
        let is_about_one_line =
            matches!(constraint, Constraint::Chain(_) | Constraint::Property(_))
                && !formulas.iter().any(|it| matches!(it, Formula::Sum(_) | Formula::Count(_)));
        match !words.is_empty() && !own.is_empty() && is_shared && is_about_one_line {
            true => self.test(words).implies(constraint),
            false => constraint,
        }
    }
}

/// In "one of 2 types" and "the first query", a number is no kind.
fn is_counting(sentence: &Sentence, noun: usize) -> bool {
    sentence.is(noun, "query|queries|operation|operations")
        && ORDINALS.iter().any(|it| sentence.follows(noun, 1, it))
}

/// Gives the first word of the last line of several forms a name, or takes it away.
pub fn name_selector(entries: &mut [Entry], name: Option<&str>) {
    fn last(lines: &mut [Line]) -> Option<&mut Item> {
        lines.iter_mut().rev().find_map(|line| match line {
            Line::Either(forms) => forms.first_mut()?.first_mut(),
            Line::Times { body, .. } => last(body),
            Line::Items(_) => None,
        })
    }
    if let Some(Item::Literal(_, own)) = entries.iter_mut().rev().find_map(|it| last(&mut it.0)) {
        *own = name.map(Name::new);
    }
}
