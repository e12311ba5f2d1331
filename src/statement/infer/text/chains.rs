//! Finds the chains of comparisons in a sentence, and where one ends and the next starts.

use std::ops::Range;

use super::sentence::Sentence;
use super::token::{Token, TokenKind};
use crate::format::syntax::Sign;

/// `1 <= a, b <= n`.
#[derive(Debug, Clone)]
pub struct Comparison<'a> {
    /// One list of operands more than there are signs.
    pub operands: Vec<Vec<&'a Token>>,
    pub signs: Vec<Sign>,
    pub places: Range<usize>,
}

impl Comparison<'_> {
    pub fn is_equation(&self) -> bool {
        self.signs.iter().all(|&it| it == Sign::Equal)
    }
}

pub fn comparisons(sentence: &Sentence) -> Vec<Comparison<'_>> {
    let tokens = &sentence.tokens;
    let mut found = Vec::new();
    let mut floor = 0;
    while let Some(mut sign) = (floor..tokens.len()).find(|&at| tokens[at].kind == TokenKind::Sign)
    {
        // In `m (>= 3)`, the name stands before the bracket.
        let end = sign - usize::from(sign > floor && tokens[sign - 1].is("("));
        let mut left = list(tokens, (floor..end).rev());

        // A bound stands alone: `n, 1 <= n`.
        let constant = left.iter().position(|&at| tokens[at].is_constant());
        left.truncate(constant.map_or(left.len(), |place| place.max(1)));
        left.reverse();
        let (mut lists, mut signs) = (vec![left], Vec::new());
        loop {
            let mut right = list(tokens, sign + 1..tokens.len());
            let mut next = right.last().map_or(sign, |&it| it) + 1;
            next += usize::from(
                sentence.is(next, ",") && sentence.kind(next + 1) == Some(TokenKind::Sign),
            );
            signs.extend(tokens[sign].sign());
            let next_sign = tokens.get(next).and_then(Token::sign);
            let kept = kept_operands(tokens, &lists, &signs, &right, next_sign);
            let goes_on = next_sign.is_some() && kept == right.len() && kept > 0;
            right.truncate(kept);
            floor = right.last().map_or(sign, |&it| it) + 1;
            lists.push(right);
            if !goes_on {
                break;
            }
            sign = next;
        }
        if let Some(&start) = lists[0].first()
            && lists.iter().all(|it| !it.is_empty())
        {
            let operands = |list: &Vec<usize>| list.iter().map(|&at| &tokens[at]).collect();
            found.push(Comparison {
                operands: lists.iter().map(operands).collect(),
                signs,
                places: start..floor,
            });
        }
    }
    found
}

/// The operands along `places` that commas part.
fn list(tokens: &[Token], places: impl Iterator<Item = usize>) -> Vec<usize> {
    let (mut operands, mut is_parted) = (Vec::new(), true);
    for at in places {
        match tokens[at].kind {
            TokenKind::Comma => is_parted = true,
            TokenKind::Math | TokenKind::Dots | TokenKind::Quoted
                if std::mem::take(&mut is_parted) =>
            {
                operands.push(at)
            }
            _ => break,
        }
    }
    operands
}

/// How many of the operands after a sign belong to its chain.
fn kept_operands(
    tokens: &[Token],
    lists: &[Vec<usize>],
    signs: &[Sign],
    right: &[usize],
    next_sign: Option<Sign>,
) -> usize {
    let [first, rest @ ..] = right else { return 0 };
    let is_constant = |at: &usize| tokens[*at].is_constant();
    let starts_with_bound = lists.len() == 1 && lists[0].iter().all(is_constant);
    // `1 <= i < n, t_i < t_{i+1}`: the range of an index ends at its bound.
    let is_index = |at: &usize| tokens[*at].is("i|j");
    if is_constant(first) || lists.len() > 1 && lists[lists.len() - 1].iter().all(is_index) {
        return 1;
    }
    if rest.first().is_some_and(|&at| tokens[at].text.contains("sum ")) {
        return 1;
    }
    if let Some(place) = rest.iter().position(is_constant) {
        return place + 1;
    }
    let is_repeated = |at: &usize| {
        let mut earlier = lists.iter().flatten().chain([first]);
        earlier.any(|&it| tokens[it].text == tokens[*at].text)
    };
    let direction = |sign: Sign| (sign.rises(), sign.mirrored().rises());
    let is_monotone =
        signs[0] != Sign::Unequal && next_sign.map(direction) == Some(direction(signs[0]));
    match (is_monotone || starts_with_bound)
        && !rest.iter().any(is_repeated)
        && signs[0] != Sign::Equal
    {
        true => right.len(),
        false => 1,
    }
}
