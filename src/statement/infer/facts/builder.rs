//! The table under construction. It takes a constraint only if every sample meets it.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::kinds::{Kinds, name_selector};
use super::lines;
use super::tidy::tidy;
use super::variables::{ValueType, Variable};
use crate::format::syntax::{Constraint, Formula, Predicate, Quality, Repeat, Scope, Sign, Table};
use crate::format::{Format, InputTable, Rigor};
use crate::statement::infer::layout::{Layout, Shape};
use crate::statement::infer::text::{Prose, Sentence};

/// What bounds the work: the constraints tried, and the bytes of samples checked for them.
const MOST_TRIES: usize = 400;
const MOST_BYTES_CHECKED: usize = 4 << 20;
/// So many constraints may come from the statement. The rest is room for guessed bounds.
const MOST_STATED: usize = 50;
const MOST_DOUBTS: usize = 12;
pub const LONGEST_QUOTE: usize = 140;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Least,
    Most,
}

#[derive(Clone)]
pub struct TableBuilder<'a> {
    pub prose: &'a Prose,
    pub layout: &'a Layout,
    pub variables: Vec<Variable<'a>>,
    pub kinds: Option<Kinds>,
    /// The kinds of query that the sentence at hand is about, if it is not about all.
    kinds_at_hand: Vec<String>,
    inputs: &'a [&'a str],
    table: Table,
    /// The least and the greatest value of each name, or of its length.
    bounds: HashMap<String, [Option<i128>; 2]>,
    /// The sentence and the place of each token that the table accounts for.
    covered: HashSet<(usize, usize)>,
    doubts: Vec<String>,
    tries_left: usize,
    /// Each constraint that was accepted, even if the table had it already.
    accepted: Vec<Constraint>,
}

impl<'a> TableBuilder<'a> {
    pub fn new(
        prose: &'a Prose,
        layout: &'a Layout,
        variables: Vec<Variable<'a>>,
        inputs: &'a [&'a str],
    ) -> Self {
        let table = Table { repeat: lines::repeat(layout, &variables), ..Table::default() };
        let bytes: usize = inputs.iter().map(|it| it.len()).sum();
        let mut builder = Self {
            prose,
            layout,
            kinds: Kinds::of(layout, &variables),
            kinds_at_hand: Vec::new(),
            variables,
            inputs,
            table,
            bounds: HashMap::new(),
            covered: HashSet::new(),
            doubts: Vec::new(),
            tries_left: MOST_TRIES.min(MOST_BYTES_CHECKED / bytes.max(1)),
            accepted: Vec::new(),
        };
        builder.write_lines();
        builder
    }

    fn write_lines(&mut self) {
        self.table.lines = lines::entries(self.layout, &self.variables);
        name_selector(&mut self.table.lines, self.kinds.as_ref().map(|it| &*it.selector));
    }

    /// Runs a rule on each sentence. What it adds holds for the kinds of query that the sentence names.
    pub fn apply(
        &mut self,
        rule: fn(&mut TableBuilder, &Sentence),
        sentences: impl Iterator<Item = &'a Sentence>,
    ) {
        for sentence in sentences {
            self.kinds_at_hand = self.kinds.iter().flat_map(|it| it.named_in(sentence)).collect();
            rule(self, sentence);
        }
        self.kinds_at_hand.clear();
    }

    /// Narrows the kinds at hand to those that this part of the sentence names, if it names any.
    pub fn turn_to_kinds(&mut self, sentence: &Sentence, places: Range<usize>) {
        let named = self.kinds.as_ref().map(|it| it.named_within(sentence, places));
        if let Some(named) = named.filter(|it| !it.is_empty() && !self.kinds_at_hand.is_empty()) {
            self.kinds_at_hand = named;
        }
    }

    pub fn has_samples(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// A builder for what holds in one subtask, which the samples need not belong to.
    pub fn for_subtask(&self) -> Self {
        Self { inputs: &[], tries_left: MOST_TRIES, accepted: Vec::new(), ..self.clone() }
    }

    /// The table with only what holds under any condition, if that much makes sense.
    pub fn without_conditions(&self) -> Option<Self> {
        let mut plain = self.for_subtask();
        plain.table.constraints.retain(|it| !matches!(it, Constraint::If(..)));
        plain.check().then_some(plain)
    }

    pub fn accepted(&self) -> &[Constraint] {
        &self.accepted
    }

    /// Adds a constraint unchecked: the samples cannot be read until each type is known.
    pub fn declare(&mut self, constraint: Constraint) {
        self.table.constraints.push(constraint);
    }

    /// Checks the layout and the types together.
    pub fn start(&mut self) -> Result<(), String> {
        let lines: Vec<_> = self.table.lines.iter().map(ToString::to_string).collect();
        let failure = || {
            format!(
                "the example inputs look like `{}`, but no table could read them so",
                lines.join("`, `")
            )
        };
        self.check().then_some(()).ok_or_else(failure)
    }

    fn check(&mut self) -> bool {
        let Ok(format) = Format::from_table(&self.table) else {
            return false;
        };
        let is_valid = |input: &&str| format.check(input.as_bytes(), Rigor::Constraints).is_ok();
        if !self.inputs.iter().all(is_valid) {
            return false;
        }
        let bounds = format.names().into_iter().map(|it| (it.name, [it.least, it.most]));
        self.bounds = bounds.collect();
        true
    }

    /// Adds a constraint from the statement, if the samples meet it.
    pub fn add(&mut self, constraint: impl Into<Constraint>) -> bool {
        let has_room = self.tries_left > 0 && self.table.constraints.len() < MOST_STATED;
        self.tries_left = self.tries_left.saturating_sub(1);
        let constraint = match &self.kinds {
            Some(kinds) => kinds.restrict(constraint.into(), &self.kinds_at_hand, &self.variables),
            None => constraint.into(),
        };
        // Two of the statement's names were taken for one value.
        let is_circular = matches!(&constraint, Constraint::Chain(chain)
            if chain.pairs().into_iter().any(|(left, sign, right)| left == right && sign != Sign::Equal));
        has_room && !is_circular && self.add_needed(constraint)
    }

    /// Adds a bound without which nothing can be generated, if the samples meet it.
    pub fn add_needed(&mut self, constraint: Constraint) -> bool {
        if !self.table.constraints.contains(&constraint) {
            self.table.constraints.push(constraint.clone());
            if !self.check() {
                self.table.constraints.pop();
                return false;
            }
        }
        self.accepted.push(constraint);
        true
    }

    /// Adds as many of the constraints as the samples meet, and gives their number.
    pub fn add_each(&mut self, constraints: &[Constraint]) -> usize {
        constraints.iter().filter(|&it| self.add(it.clone())).count()
    }

    /// Gives each variable the first of the qualities that the samples meet.
    pub fn add_to_each(&mut self, variables: &[usize], qualities: &[Quality]) -> bool {
        let has_one = |&&it: &&usize| {
            qualities.iter().any(|quality| self.add(quality.clone().of(self.names(&[it]))))
        };
        !variables.is_empty() && variables.iter().filter(has_one).count() == variables.len()
    }

    /// Takes a constraint out again, if the samples can be read without it.
    pub fn remove(&mut self, constraint: &Constraint) -> bool {
        let before = self.table.constraints.clone();
        self.table.constraints.retain(|it| it != constraint);
        let is_spare = self.check();
        if !is_spare {
            self.table.constraints = before;
        }
        is_spare
    }

    /// Gives a string a narrower alphabet, if the samples meet it.
    pub fn replace_alphabet(&mut self, string: usize, alphabet: Predicate) -> bool {
        let subjects = self.names(&[string]);
        let before = self.table.constraints.clone();
        self.table.constraints.retain(|it| {
            !matches!(it, Constraint::Property(it) if it.subjects == subjects && matches!(it.predicate, Predicate::Alphabet(_)))
        });
        let holds = self.add(alphabet.of(subjects));
        if !holds {
            self.table.constraints = before;
        }
        holds
    }

    /// Writes a string's length into the layout, as in `s[n]`, if the samples meet it.
    pub fn set_length(&mut self, variable: usize, length: Formula) -> bool {
        // The words of a line have no place for a length in the layout.
        if matches!(self.variables[variable].shape, Shape::List(_))
            && self.variables[variable].is_text()
        {
            return self.add(self.variables[variable].measure().compared(Sign::Equal, length));
        }
        if self.variables[variable].shape != Shape::One
            || self.tries_left == 0
            || self.inputs.is_empty()
        {
            return false;
        }
        self.tries_left -= 1;
        self.variables[variable].shape = Shape::Word(length);
        self.write_lines();
        let holds = self.check();
        if !holds {
            self.variables[variable].shape = Shape::One;
            self.write_lines();
        }
        holds
    }

    /// Makes the sums and counts of a constraint those of one record, if there can be several.
    pub fn per_record(&self, constraint: Constraint) -> Constraint {
        match self.table.repeat {
            Repeat::Once => constraint,
            _ => Constraint::Scoped(Box::new(constraint), Scope::PerRecord),
        }
    }

    pub fn bound(&self, name: &str, side: End) -> Option<i128> {
        self.bounds.get(name)?[side as usize]
    }

    /// The other sides of the comparisons that bound a name on this side.
    pub fn limits(&self, name: &str, side: End) -> Vec<(&Formula, Sign)> {
        let is_it = |it: &Formula| matches!(it, Formula::Name(it) if it.text == name);
        let chains = self.table.constraints.iter().filter_map(|it| match it {
            Constraint::Chain(chain) => Some(chain),
            _ => None,
        });
        let pairs = chains.flat_map(|it| it.pairs());
        let both = pairs.flat_map(|(a, sign, b)| [(a, sign, b), (b, sign.mirrored(), a)]);
        let limits = both.filter(|&(own, sign, _)| {
            is_it(own)
                && match sign {
                    Sign::Less | Sign::AtMost => side == End::Most,
                    Sign::Greater | Sign::AtLeast => side == End::Least,
                    other => other == Sign::Equal,
                }
        });
        limits.map(|(_, sign, other)| (other, sign)).collect()
    }

    /// That a length is not negative does not count as a bound.
    pub fn lacks(&self, variable: usize, side: End) -> bool {
        let variable = &self.variables[variable];
        let is_unstated = || self.limits(&variable.name, side).is_empty();
        // The format tells no bounds of a number that is too long for a machine word.
        let is_huge = |it: &(&Formula, Sign)| it.0.names().is_empty() && it.0.constant().is_none();
        let is_long = variable.kind == ValueType::Integer
            && self.limits(&variable.name, End::Most).iter().any(is_huge);
        match self.bound(&variable.name, side) {
            _ if is_long => is_unstated(),
            _ if matches!(variable.shape, Shape::Word(_)) => false,
            Some(0) if side == End::Least && variable.is_size => is_unstated(),
            bound => bound.is_none(),
        }
    }

    pub fn lacks_bounds(&self) -> bool {
        (0..self.variables.len()).any(|it| self.lacks(it, End::Least) || self.lacks(it, End::Most))
    }

    /// The names of the counts that the input does not give.
    pub fn open_counts(&self) -> Vec<String> {
        let names = self.table.lines.iter().flat_map(|it| it.names()).map(|it| &it.text);
        let is_open = |name: &&String| self.variables.iter().all(|it| it.name != **name);
        let is_selector = |name: &&String| self.kinds.iter().any(|it| it.selector == **name);
        names.filter(|it| is_open(it) && !is_selector(it)).cloned().collect()
    }

    pub fn longest_line(&self) -> usize {
        self.inputs.iter().flat_map(|it| it.lines()).map(str::len).max().unwrap_or(0)
    }

    pub fn select(&self, is_wanted: impl Fn(&Variable) -> bool) -> Vec<usize> {
        (0..self.variables.len()).filter(|&it| is_wanted(&self.variables[it])).collect()
    }

    /// The variables that a sentence is about if it names none: those of the line last described.
    pub fn topic(&self, sentence: &Sentence) -> Vec<usize> {
        let described = self.select(|it| it.sentences.contains(&sentence.number));
        match described.is_empty() {
            true => self.select(|it| it.sentences.end <= sentence.number),
            false => described,
        }
    }

    pub fn names(&self, variables: &[usize]) -> Vec<Formula> {
        variables.iter().map(|&it| self.variables[it].formula()).collect()
    }

    pub fn cover(&mut self, sentence: &Sentence, places: Range<usize>) {
        self.covered.extend(places.map(|at| (sentence.number, at)));
    }

    pub fn cover_all(&mut self, sentence: &Sentence, phrases: &str) {
        for places in sentence.find_all(phrases) {
            self.cover(sentence, places);
        }
    }

    pub fn is_covered(&self, sentence: &Sentence, at: usize) -> bool {
        self.covered.contains(&(sentence.number, at))
    }

    pub fn doubt(&mut self, doubt: String) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// Gives up constraints, the latest first, until inputs can be generated.
    pub fn finish(&mut self) -> Result<(Table, Vec<String>), String> {
        // The table is tried as the spec will have it, in print.
        let generates = |table: &Table| {
            Format::new(&InputTable::printed(table, Vec::new()))
                .is_ok_and(|it| it.generator().is_ok())
        };
        if !generates(&self.table) {
            let without = |at: usize| {
                let mut table = self.table.clone();
                (table.constraints.remove(at), table)
            };
            let mut smaller = (0..self.table.constraints.len()).rev().take(12).map(without);
            let (dropped, table) = smaller
                .find(|(_, table)| generates(table))
                .ok_or("no input could be generated from the constraints that were found")?;
            self.table = table;
            self.doubts.insert(
                0,
                format!("left out, since no input could be generated with it: `{dropped}`"),
            );
        }
        tidy(&mut self.table.constraints, &self.variables);
        let mut names =
            self.table.constraints.iter().flat_map(|it| it.formulas()).flat_map(|it| it.names());
        if !names.any(|name| self.kinds.iter().any(|it| it.selector == name.text)) {
            name_selector(&mut self.table.lines, None);
        }
        if self.doubts.len() > MOST_DOUBTS {
            let more = self.doubts.split_off(MOST_DOUBTS - 1).len();
            self.doubts.push(format!("and {more} more: compare the table with the statement"));
        }
        Ok((self.table.clone(), self.doubts.clone()))
    }
}

/// Constraints, each in backticks.
pub fn quote_all(constraints: &[Constraint]) -> String {
    Vec::from_iter(constraints.iter().map(|it| format!("`{it}`"))).join(", ")
}

/// A part of the statement, short enough for one line.
pub fn quote(text: &str) -> String {
    let text = text.trim_start_matches([',', ' ']);
    let text = text.trim_end_matches(['.', '。', ';', ',']);
    let short: String = text.chars().take(LONGEST_QUOTE).collect();
    let rest = if short.len() < text.len() { "..." } else { "" };
    format!("`{short}{rest}`")
}
