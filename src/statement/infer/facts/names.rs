//! Translates the statement's names into the table's.

use super::builder::TableBuilder;
use super::variables::Variable;
use crate::format::syntax::{Formula, Name};
use crate::statement::infer::formulas::{as_product, plus, subscript, substitute};
use crate::statement::infer::text::{Origin, Sentence, Symbol, Token};

/// The variables that a symbol stands for. `x_i` may stand for both `x1` and `x2`.
pub fn variables(builder: &TableBuilder, sentence: &Sentence, symbol: &Symbol) -> Vec<usize> {
    let select = |is_meant: &dyn Fn(&Variable, &Symbol) -> bool| {
        let found = builder.select(|it| it.symbol.as_ref().is_some_and(|own| is_meant(it, own)));
        Some(found).filter(|it| !it.is_empty())
    };
    let is_general = symbol.subscript.is_empty() || symbol.is_element();
    let is_list = |it: &Variable| it.depth > 0 || it.is_text();
    let has_element = |it: &Variable, own: &Symbol| {
        own.base == symbol.base && is_list(it) && (own.subscript.is_empty() || own.is_element())
    };
    let is_alike =
        |own: &Symbol| own.name() == symbol.name() && own.is_element() == symbol.is_element();
    let mut found = select(&|it, own| {
        is_alike(own) || own.name() == symbol.name() && is_list(it) && symbol.is_element()
    })
    .or_else(|| select(&|it, own| has_element(it, own) || own.base == symbol.base && is_general))
    .or_else(|| {
        let is_index = symbol.is_index() || is_subscript(sentence, &symbol.base);
        select(&|_, own| own.name().eq_ignore_ascii_case(&symbol.name()) && !is_index)
    })
    // `g_X` stands for `g_A` and `g_B`, and `N_t` for the `N` of each test.
    .or_else(|| select(&|_, own| own.base == symbol.base && is_placeholder(builder, symbol)))
    .unwrap_or_default();
    // A value may be called `i`, and so may a position elsewhere.
    if symbol.is_index() && symbol.subscript.is_empty() {
        found.retain(|&it| {
            let own = &builder.variables[it].sentences;
            let is_ahead = sentence.source == Origin::Input && sentence.number < own.start;
            own.contains(&sentence.number) || !is_ahead && !is_subscript(sentence, &symbol.base)
        });
    }
    // `s_i` and `s_j` may be two single values.
    let is_exact = |it: &usize| {
        let variable = &builder.variables[*it];
        variable.depth == 0 && variable.symbol.as_ref() == Some(symbol)
    };
    if symbol.is_element() && found.iter().any(is_exact) {
        found.retain(is_exact);
    }
    if symbol.is_element()
        && found.iter().all(|&it| builder.variables[it].depth > 0)
        && !found.is_empty()
    {
        // The first element may have a line of its own.
        let is_first = |it: &Symbol| it.base == symbol.base && it.subscript == "1";
        found.extend(builder.select(|it| {
            it.depth == 0 && it.sentences.is_empty() && it.symbol.as_ref().is_some_and(is_first)
        }));
    }
    // A sentence about one line means that line's value, if several have the name.
    let is_declared = |it: &usize| builder.variables[*it].sentences.start <= sentence.number;
    let latest =
        found.iter().copied().rfind(is_declared).map(|it| builder.variables[it].sentences.clone());
    if let Some(latest) = latest.filter(|_| sentence.source == Origin::Input) {
        found.retain(|&it| builder.variables[it].sentences == latest);
    }
    if found.is_empty() {
        found =
            builder.select(|it| it.length_name.as_ref().is_some_and(|it| it.0 == symbol.name()));
    }
    found
}

/// Whether the subscript is a letter that names no value and no axis.
fn is_placeholder(builder: &TableBuilder, symbol: &Symbol) -> bool {
    matches!(symbol.subscript.as_bytes(), [letter] if letter.is_ascii_alphabetic() && !b"xyz".contains(letter))
        && builder.variables.iter().all(|it| it.name != symbol.subscript)
}

/// Whether the sentence has a name such as `x_q`, with this letter as a subscript.
fn is_subscript(sentence: &Sentence, letter: &str) -> bool {
    let names = sentence.tokens.iter().filter(|it| it.sequence.is_none());
    let mut subscripts =
        names.filter_map(Token::subscripted).flat_map(|it| it.subscript.split(','));
    letter.len() == 1 && letter != "n" && subscripts.any(|it| it == letter)
}

pub fn of_token(builder: &TableBuilder, sentence: &Sentence, token: &Token) -> Vec<usize> {
    let symbols = match &token.sequence {
        Some(sequence) => sequence.bases.iter().map(|it| Symbol::new(it, "i")).collect(),
        None => Vec::from_iter(token.symbol.clone()),
    };
    symbols.iter().flat_map(|it| variables(builder, sentence, it)).collect()
}

pub fn symbol(name: &Name) -> Symbol {
    Symbol::new(&name.text, &subscript(name))
}

/// Translates the formulas of one constraint.
pub struct Translator<'t, 'a> {
    pub builder: &'t TableBuilder<'a>,
    pub sentence: &'t Sentence,
    /// Where a name stands for several variables, which of them.
    pub choice: usize,
    /// The constraint compares different elements of one list, so subscripts matter.
    pub is_relative: bool,
    /// The statement's `i`, less the table's.
    pub shift: i128,
}

impl<'t, 'a> Translator<'t, 'a> {
    pub fn new(builder: &'t TableBuilder<'a>, sentence: &'t Sentence) -> Self {
        Self { builder, sentence, choice: 0, is_relative: false, shift: 0 }
    }

    pub fn formula(&self, formula: &Formula) -> Option<Formula> {
        substitute(formula, &mut |name| self.name(name))
    }

    fn variable(&self, symbol: &Symbol) -> Option<&Variable<'a>> {
        let mut all = variables(self.builder, self.sentence, symbol);
        all.retain(|&it| {
            self.builder.variables[it].length_name.as_ref().is_none_or(|it| it.0 != symbol.name())
        });
        Some(&self.builder.variables[*all.get(self.choice).or(all.last())?])
    }

    fn name(&self, name: &Name) -> Option<Formula> {
        let symbol = symbol(name);
        if let Some(variable) = self.variable(&symbol) {
            return self.element(variable, name);
        }
        let plain = |text: &str| Some(Formula::name(&self.variable(&Symbol::new(text, ""))?.name));
        match &name.subscripts[..] {
            [] if self.is_index(name) => Some(plus(Formula::name("i"), self.shift)),
            [] => self.length(&name.text).or_else(|| as_product(&name.text, plain)),
            _ => None,
        }
    }

    /// The length of the string that the statement calls "of length n", if there is no value `n`.
    fn length(&self, name: &str) -> Option<Formula> {
        self.builder.variables.iter().find_map(|variable| {
            let (_, excess) = variable.length_name.as_ref().filter(|it| it.0 == name)?;
            Some(plus(variable.formula().abs(), *excess))
        })
    }

    pub fn is_index(&self, name: &Name) -> bool {
        let is_letter = matches!(name.text.as_str(), "i" | "j" | "k")
            || is_subscript(self.sentence, &name.text);
        is_letter
            && name.subscripts.is_empty()
            && self.variable(&symbol(name)).is_none()
            && self.length(&name.text).is_none()
    }

    fn element(&self, variable: &Variable, name: &Name) -> Option<Formula> {
        let mut element = Name::new(&variable.name);
        let written = symbol(name);
        let is_part_of_name = variable
            .symbol
            .as_ref()
            .is_some_and(|it| !written.is_element() && it.name() == written.name());
        let is_letter = |it: &str| {
            it.len() == 1
                && (matches!(it, "i" | "j" | "k")
                    || self.variable(&Symbol::new(it, "")).is_none()
                        && it.starts_with(char::is_lowercase))
        };
        let mut indices: Vec<_> = match written.subscript.len() {
            2 if variable.depth + usize::from(variable.is_text()) == 2 => {
                written.subscript.matches(|_| true).collect()
            }
            _ => written.subscript.split(',').collect(),
        };
        // The 1 of `x_{i,1}` is part of the name `x1`, and that of `h_{1,i}` tells the list.
        let is_beyond = indices.len() > variable.depth + usize::from(variable.is_text());
        if (is_beyond || variable.symbol.as_ref().is_some_and(|it| it.name() == written.name()))
            && written.is_element()
        {
            indices.retain(|it| it.parse::<u8>().is_err());
        }
        // In `x_{p_i}`, where the table has `xp0` and `xp1`, each name is one element.
        let is_part_of_name = is_part_of_name
            || variable.depth == 0
                && (!variable.is_text() && written.is_element()
                    || !written.is_element() && is_placeholder(self.builder, &written));
        // A value of some lines only has no position, so the `q` of `x_q` is any line.
        let is_every = indices.iter().all(|it| is_letter(it)) && indices.first() != indices.get(1)
            || variable.is_optional && !self.is_relative;
        if is_part_of_name || name.subscripts.is_empty() || is_every && !self.is_relative {
            if variable.is_text()
                && !is_part_of_name
                && name.subscripts.len()
                    > variable.depth.max(usize::from(self.builder.layout.has_counter()))
            {
                return None;
            }
            if variable.depth == 1
                && !is_part_of_name
                && !variable.is_optional
                && !variable.is_text()
            {
                element.subscripts.push(Formula::name("i"));
            }
            return Some(Formula::Name(element));
        }
        for index in &name.subscripts {
            let is_moving = index.names().iter().any(|it| is_letter(&it.text));
            let own = substitute(index, &mut |it| match is_letter(&it.text) {
                true => Some(Formula::Name(it.clone())),
                false => self.name(it),
            })?;
            element.subscripts.push(if is_moving { own } else { plus(own, -variable.shift) });
        }
        Some(Formula::Name(element))
    }
}
