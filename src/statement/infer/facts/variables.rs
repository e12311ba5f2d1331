//! Gives each field of a layout its name and its type.

use std::ops::Range;

use crate::format::syntax::{Formula, VERBS};
use crate::statement::infer::layout::{Field, Layout, Shape, Times, integer};
use crate::statement::infer::sketch::count_of;
use crate::statement::infer::text::{Comparison, Prose, Symbol, Token, comparisons};
use crate::statement::lexicon::alphabets::{IN_BINARY, IS_STRING};
use crate::statement::lexicon::layout::Hint;

const RESERVED: &[&str] = &[
    "i", "j", "sum", "min", "max", "abs", "len", "gcd", "times", "lines", "until", "and", "or",
    "if", "then", "per", "mod", "records", "of", "on", "to", "by", "from", "with", "first",
];

const LONGEST_STRING: i128 = 10_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ValueType {
    Integer,
    Real,
    /// One word.
    Text,
    /// The rest of a line.
    Line,
}

#[derive(Debug, Clone)]
pub struct Variable<'a> {
    pub name: String,
    /// What the statement calls it.
    pub symbol: Option<Symbol>,
    pub hint: Hint,
    pub kind: ValueType,
    pub row: usize,
    pub shape: Shape,
    /// How many lists of a record are around it.
    pub depth: usize,
    /// The statement's position of an element, less the table's.
    pub shift: i128,
    /// Only some forms of the line have the value.
    pub is_optional: bool,
    /// The value is a length or a count.
    pub is_size: bool,
    /// The statement does not say which characters the string has.
    pub is_alphabet_guessed: bool,
    pub sentences: Range<usize>,
    /// The statement's name for its length, where the input does not give that, and how much
    /// greater than the length it is.
    pub length_name: Option<(String, i128)>,
    /// The values in all the samples.
    pub words: Vec<&'a str>,
}

impl Variable<'_> {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, ValueType::Text | ValueType::Line)
    }

    pub fn is_scalar(&self) -> bool {
        self.depth == 0 && self.kind == ValueType::Integer
    }

    pub fn formula(&self) -> Formula {
        Formula::name(&self.name)
    }

    /// What a bound is about: the length of a string, and else the value.
    pub fn measure(&self) -> Formula {
        match self.is_text() {
            true => self.formula().abs(),
            false => self.formula(),
        }
    }

    /// Whether a sample has a number that is too long for a machine word.
    pub fn is_long(&self) -> bool {
        self.kind == ValueType::Integer && self.words.iter().any(|it| it.len() > 30)
    }

    pub fn integers(&self) -> impl Iterator<Item = i128> {
        self.words.iter().filter_map(|it| integer(it))
    }
}

/// The variables, in the order of the fields' numbers.
pub fn of<'a>(layout: &Layout, mut columns: Vec<Vec<&'a str>>, prose: &Prose) -> Vec<Variable<'a>> {
    let mut sizes: Vec<&Formula> = layout.groups.iter().map(|it| &it.count).collect();
    sizes.extend(layout.rows.iter().flat_map(|it| it.sizes()));
    let is_size = |field: &Field| {
        let mut names = sizes.iter().flat_map(|it| it.names());
        names.any(|it| Field::number_in(it) == Some(field.number))
    };
    let mut variables: Vec<Variable> = Vec::new();
    for (number, row) in layout.rows.iter().enumerate() {
        for (cell, field) in
            row.cells().flat_map(|cell| cell.fields.iter().map(move |it| (cell, it)))
        {
            if field.number < variables.len() {
                continue;
            }
            let is_list = matches!(cell.shape, Shape::List(_));
            let groups = layout.inner_groups().iter().filter(|it| it.contains(number));
            variables.push(Variable {
                name: String::new(),
                symbol: field.symbol.clone(),
                hint: field.hint,
                kind: ValueType::Integer,
                row: number,
                shape: cell.shape.clone(),
                depth: groups.count()
                    + usize::from(row.times != Times::Once)
                    + usize::from(is_list),
                shift: if is_list && field.first > 1 { 0 } else { field.first - 1 },
                is_optional: row.forms.len() > 1,
                is_size: is_size(field),
                is_alphabet_guessed: false,
                length_name: None,
                sentences: field.sentences.clone(),
                words: columns.get_mut(field.number).map(std::mem::take).unwrap_or_default(),
            });
        }
    }
    adopt_unused_symbols(&mut variables, prose);
    for variable in &mut variables {
        variable.kind = kind(variable, prose);
        // Nobody bounds a string by numbers, so such a name is that of its length.
        let is_length = |it: &mut Symbol| it.subscript.is_empty() && is_bounded_number(it, prose);
        if variable.is_text()
            && !matches!(variable.shape, Shape::Word(_))
            && let Some(symbol) = variable.symbol.take_if(is_length)
        {
            variable.length_name = Some((symbol.name(), 0));
        }
    }
    give_names(&mut variables, layout);
    variables
}

fn is_bounded_number(symbol: &Symbol, prose: &Prose) -> bool {
    prose.binding().flat_map(comparisons).any(|comparison| {
        let mut operands = comparison.operands.iter().flatten();
        comparison.signs.iter().all(|it| it.rises())
            && operands
                .next_back()
                .and_then(|it| it.formula.as_ref()?.constant())
                .is_some_and(|it| it <= LONGEST_STRING)
            && operands.any(|it| it.symbol.as_ref() == Some(symbol))
    })
}

/// Names an unnamed field after a symbol that occurs only in the constraints.
fn adopt_unused_symbols(variables: &mut [Variable], prose: &Prose) {
    let mut unused: Vec<(Symbol, bool)> = Vec::new();
    for comparison in prose.binding().flat_map(comparisons) {
        let tokens = || comparison.operands.iter().flatten();
        let symbol = |token: &&Token| match token.text.strip_prefix('|') {
            Some(inside) => Some(Symbol::new(inside.strip_suffix('|')?.split('_').next()?, "")),
            None => token.symbol.clone(),
        };
        for symbol in tokens().filter(|_| tokens().any(|it| it.is_constant())).filter_map(symbol) {
            let is_same = |it: &Symbol| it.base.eq_ignore_ascii_case(&symbol.base);
            let known = variables.iter().filter_map(|it| it.symbol.as_ref());
            let is_product = symbol.base.len() > 1
                && symbol
                    .base
                    .matches(|_| true)
                    .all(|letter| known.clone().any(|it| it.base == letter));
            if !symbol.is_index()
                && !is_product
                && !known.chain(unused.iter().map(|it| &it.0)).any(is_same)
            {
                let is_length = tokens().any(|it| it.text.starts_with('|'));
                unused.push((symbol, is_length));
            }
        }
    }
    for is_strict in [true, false] {
        for variable in variables.iter_mut().filter(|it| it.symbol.is_none()) {
            let is_text = variable.words.iter().any(|it| it.parse::<f64>().is_err());
            let suits = |(it, is_length): &(Symbol, bool)| match is_text {
                true => *is_length,
                false => it.is_element() == (variable.depth > 0) || !is_strict && !it.is_element(),
            };
            variable.symbol = unused.iter().position(suits).map(|at| unused.remove(at).0);
        }
    }
}

fn kind(variable: &Variable, prose: &Prose) -> ValueType {
    let all = |test: fn(&str) -> bool| variable.words.iter().all(|it| test(it));
    let is_whole = |word: &str| {
        let digits = word.strip_prefix('-').unwrap_or(word);
        integer(word).is_some()
            || digits.bytes().all(|it| it.is_ascii_digit()) && digits.starts_with(|it| it != '0')
    };
    let is_decimal = |word: &str| {
        let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
        let is_digits =
            (1..=18).contains(&fraction.len()) && fraction.bytes().all(|it| it.is_ascii_digit());
        integer(whole).is_some() && whole.len() <= 15 && is_digits
    };
    match variable.shape {
        Shape::Rest => ValueType::Line,
        Shape::Word(_) => ValueType::Text,
        _ if variable.is_size || is_compared_as_number(variable, prose) => ValueType::Integer,
        Shape::One if is_called_string(variable, prose) => ValueType::Text,
        _ if variable.hint != Hint::Real && all(is_whole) => ValueType::Integer,
        _ if all(is_decimal) => ValueType::Real,
        _ => ValueType::Text,
    }
}

/// Digits that stand between two bounds are a number, even with a leading zero.
fn is_compared_as_number(variable: &Variable, prose: &Prose) -> bool {
    let is_short = |word: &&str| word.len() < 10 && word.bytes().all(|it| it.is_ascii_digit());
    let is_own = |it: &&Token| {
        it.symbol.as_ref().map(Symbol::name) == variable.symbol.as_ref().map(Symbol::name)
    };
    let is_between = |it: Comparison| match &it.operands[..] {
        // The bounds of a single digit may be those of a string's letters.
        [_, inner, most] => {
            inner.iter().any(is_own)
                && most[0].text.parse::<u8>().map_or(true, |it| it > 9)
                && (variable.hint != Hint::String || !most[0].is_constant())
        }
        _ => false,
    };
    variable.hint != Hint::Real
        && variable.symbol.is_some()
        && variable.words.iter().all(is_short)
        && prose.binding().flat_map(comparisons).any(is_between)
}

/// Digits alone do not tell a string from a number.
fn is_called_string(variable: &Variable, prose: &Prose) -> bool {
    let is_short = variable.words.iter().all(|it| it.len() == 1);
    let is_binary = variable.words.iter().all(|it| it.bytes().all(|it| b"01".contains(&it)))
        && prose.binding().any(|it| variable.sentences.contains(&it.number) && it.has(IN_BINARY));
    let symbol = match (variable.hint, &variable.symbol) {
        _ if is_binary => return true,
        (Hint::String, _) => return true,
        (Hint::Character, _) => return !is_short,
        (Hint::None, Some(symbol))
            if symbol.subscript.is_empty() && is_bounded_number(symbol, prose) =>
        {
            return false;
        }
        (Hint::None, Some(symbol)) => symbol,
        _ => return false,
    };
    prose.binding().any(|sentence| {
        sentence.tokens.iter().enumerate().any(|(at, token)| {
            token.symbol.as_ref().is_some_and(|it| it.base == symbol.base)
                && (sentence.follows(at, 3, "string|strings|length|character|characters|letters")
                    && sentence.follows(at, 1, "of|in|string|strings")
                    && count_of(sentence, at).is_none()
                    || !sentence.follows(at, 1, "length")
                        && !sentence.is(at + 1, "-|digits")
                        && (sentence.has_within(at + 1..at + 6, IS_STRING)
                            || sentence.follows(at, 1, "number|integer")
                                && sentence.has_within(at + 1..at + 3, "consisting of")))
        })
    })
}

fn give_names(variables: &mut [Variable], layout: &Layout) {
    let is_fit = |name: &String| {
        let lower = name.to_lowercase();
        let is_reserved = RESERVED.contains(&name.as_str()) || VERBS.contains(&lower.as_str());
        name.len() <= 16 && name.starts_with(|c: char| c.is_ascii_alphabetic()) && !is_reserved
    };
    let is_free = |variables: &[Variable], name: &str| variables.iter().all(|it| it.name != name);
    let has_counter = layout.has_counter();
    // Where the counter shares its name with a value, the value keeps it.
    let order = (usize::from(has_counter)..variables.len()).chain(has_counter.then_some(0));
    for at in order {
        // In a table, `i` and `j` are positions.
        let name = |it: &Symbol| it.name().repeat(1 + usize::from(it.is_index()));
        let stated = variables[at].symbol.as_ref().map(name).filter(is_fit);
        variables[at].name = stated.filter(|it| is_free(variables, it)).unwrap_or_default();
    }
    for at in 0..variables.len() {
        let variable = &variables[at];
        if !variable.name.is_empty() {
            continue;
        }
        let neighbours = variables.iter().filter(|it| it.row == variable.row).count();
        let usual: &[&str] = match variable.depth {
            _ if at == 0 && has_counter => &["t", "T", "tests"],
            _ if variable.is_text() => &["s", "t", "w"],
            _ if variable.is_size => &["n", "m", "k", "q"],
            0 if variables.len() == 1
                || variables.iter().any(|it| it.is_size && it.row == variable.row) =>
            {
                &["n", "m", "k", "x"]
            }
            1.. if neighbours > 1 && variable.shape == Shape::One => &["x", "y", "z", "w"],
            _ => &["a", "b", "c", "d", "e", "f", "g", "h"],
        };
        let stated = variable.symbol.as_ref().map(Symbol::name).filter(is_fit);
        let is_renamed = stated.is_some() && !(at == 0 && has_counter);
        let stem = stated.unwrap_or_else(|| usual[0].into());
        let usual = usual.iter().filter(|_| !is_renamed).map(|&it| it.to_string());
        let mut names = usual.chain((2..).map(|number| format!("{stem}{number}")));
        variables[at].name = names.find(|it| is_free(variables, it)).unwrap_or_default();
    }
}
