//! Gives a table its meaning: from the syntax tree to a [`Model`].
//!
//! [`resolve`] takes four steps. Start reading there.
//!
//! 1. `types` finds what each name holds, since a string is laid out unlike a list of numbers.
//! 2. `lines` adds the variables and the loops, through a [`LayoutBuilder`].
//! 3. `constraints` adds the rules, through a [`ModelBuilder`]. Each kind of rule has a file:
//!    `compare`, `sums`, `lists`, `structure` and `long_numbers`.
//! 4. [`model::analyse`] derives all that follows from the rules.
//!
//! Translating is apart from adding. `formula`, `grid`, `texts`, `words` and `conditions` turn
//! syntax into expressions, and add nothing. `bind` and `relate` then decide at which value of an
//! input an expression can first be checked, so that a generator learns of a broken rule at once.

mod alternatives;
mod bind;
mod builder;
mod compare;
mod conditions;
mod constant;
mod constraints;
mod formula;
mod grid;
mod layout;
mod lines;
mod lists;
mod long_numbers;
mod property;
mod relate;
mod structure;
mod sums;
mod texts;
mod types;
mod unstatable;
mod value;
mod words;

use typed_index_collections::TiVec;

use super::model::{Interval, Model, RuleId, Var, VarKind};
use super::syntax::{Constraint, Entry, Repeat, Table};
use super::{InputTable, Phrase, model};
use crate::error::{Error, Result};
use builder::{ModelBuilder, USE_VALIDATOR, locate};
use layout::LayoutBuilder;
use types::DeclaredType;

const MOST_PHRASES: usize = 100;

fn declared_in(repeat: &Repeat, lines: &[Entry]) -> Vec<String> {
    let counter = match repeat {
        Repeat::Times(counter) => Some(counter.clone()),
        _ => None,
    };
    let names = lines.iter().flat_map(Entry::names).map(|name| name.text.clone());
    counter.into_iter().chain(names).collect()
}

/// What becomes of a constraint of the input that makes sense, but that a table cannot state.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unstatable {
    Refuse,
    /// Saved cases can be judged without it. Inputs must not be made up or verified without it.
    LeaveOut,
}

/// `name` is the table's, as `[input]`.
pub fn check_size(written: &InputTable, name: &str) -> Result<()> {
    let at_table = |message: String| Error::input(message).at(written.place.clone());
    if written.lines.is_empty() {
        let help = r#"describe one record, as in `lines = ["n", "a[n]"]`"#;
        return Err(at_table(format!("`{name}` has no `lines`")).help(help));
    }
    if written.lines.len().max(written.constraints.len()) > MOST_PHRASES {
        let message = format!("`{name}` has more than {MOST_PHRASES} lines or constraints");
        return Err(at_table(message).help("write lines that are alike as `n times: a b`"));
    }
    Ok(())
}

pub fn parse(written: &InputTable) -> Result<Table> {
    let mut table = Table::default();
    if let Some(phrase) = &written.repeat {
        table.repeat = phrase.text.parse().map_err(|it| locate(phrase, it))?;
    }
    for phrase in &written.lines {
        let entry = Entry::parse(&phrase.text, &declared_in(&table.repeat, &table.lines));
        table.lines.push(entry.map_err(|it| locate(phrase, it))?);
    }
    let declared = declared_in(&table.repeat, &table.lines);
    let parse = |phrase: &Phrase| parse_constraint(phrase, &declared);
    table.constraints = written.constraints.iter().map(parse).collect::<Result<_>>()?;
    Ok(table)
}

fn parse_constraint(phrase: &Phrase, declared: &[String]) -> Result<Constraint> {
    Constraint::parse(&phrase.text, declared).map_err(|mut mistake| {
        let is_word = |word: &&str| word.len() > 2 && word.chars().all(char::is_alphabetic);
        if phrase.text.split_whitespace().filter(is_word).count() > 2 {
            mistake.help.get_or_insert_with(|| USE_VALIDATOR.into());
        }
        locate(phrase, mistake)
    })
}

/// `written` has the table's phrases as text, for errors. The lines and the constraints after those
/// of the input describe the output.
pub fn resolve(
    table: &Table,
    written: &InputTable,
    (input_lines, input_constraints): (usize, usize),
    unstatable: Unstatable,
) -> Result<Model> {
    let rules = TiVec::from([&written.lines[..], &written.constraints].concat());
    let constraints: Vec<_> =
        rules.keys().skip(table.lines.len()).zip(&table.constraints).collect();
    let declared = declared_in(&table.repeat, &table.lines);
    let types_by = |constraints| {
        types::find(constraints, &declared).map_err(|(rule, it)| locate(&rules[rule], it))
    };
    let mut types = types_by(&constraints)?;
    // A long bound on the output must not make a long number of a name of the input.
    if input_constraints < constraints.len() {
        let of_input = declared_in(&table.repeat, &table.lines[..input_lines]);
        types.retain(|name, it| {
            !of_input.contains(name) || !matches!(it.kind, DeclaredType::Long(_))
        });
        types.extend(types_by(&constraints[..input_constraints])?);
    }
    let (place, repeat) = (written.place.clone(), table.repeat.clone());
    let mut model = Model { place, repeat, rules, ..Model::default() };
    add_counter(&mut model, &declared, written);
    let mut builder = ModelBuilder {
        model,
        declared: &declared,
        rule: RuleId(0),
        first_output_constraint: RuleId(table.lines.len() + input_constraints),
        arm: None,
        totals: Vec::new(),
        axes: None,
        is_unstatable: false.into(),
    };
    let mut output_start = None;
    for (rule, entry) in builder.model.rules.keys().zip(&table.lines) {
        builder.rule = rule;
        if rule.0 == input_lines {
            output_start = Some(builder.model.body.len());
            builder.model.first_output_var = builder.model.vars.next_key();
        }
        let mut layout = LayoutBuilder { builder: &mut builder, types: &types, scope: None };
        lines::add_lines(&mut layout, &entry.0)?;
    }
    let is_untyped = |name: &String| {
        builder.model.find(name).is_none_or(|var| builder.model.vars[var].typed_by.is_none())
    };
    if let Some((name, typed)) =
        types.iter().filter(|(name, _)| is_untyped(name)).min_by_key(|(name, it)| (it.rule, *name))
    {
        builder.rule = typed.rule;
        return Err(builder.error_at(
            typed.at,
            format!("`{name}` is a count or the kind of a line, so it holds nothing else"),
        ));
    }
    for (rule, constraint) in constraints {
        builder.rule = rule;
        let may_leave_out =
            unstatable == Unstatable::LeaveOut && rule < builder.first_output_constraint;
        let before = may_leave_out.then(|| builder.model.clone());
        if let Err(error) = constraints::add_constraint(&mut builder, constraint, None) {
            builder.model = before.filter(|_| builder.is_unstatable.take()).ok_or(error)?;
            builder.arm = None;
        }
    }
    let mut model = builder.model;
    model::analyse(&mut model)?;
    model.output = model.body.split_off(output_start.unwrap_or(model.body.len()));
    Ok(model)
}

/// The `t` of `t times`, or else `records`, which is not written.
fn add_counter(model: &mut Model, declared: &[String], written: &InputTable) {
    let name = match &model.repeat {
        Repeat::Times(name) => name,
        Repeat::Once => return,
        _ if declared.iter().any(|name| name == "records") => return,
        _ => "records",
    };
    let place = written.repeat.as_ref().map_or(&written.place, |phrase| &phrase.place);
    let id = model.vars.next_key();
    let var = Var::new(id, name.into(), place.clone(), VarKind::Integer);
    model.vars.push(Var { range: Interval::new(0, Interval::ANY.hi), ..var });
    model.counter = Some(id);
}
