//! From the layout of an `[input]` table to the steps that read it.

use std::collections::HashMap;

use super::kinds::{self, Trust};
use super::lengths::uses;
use super::names::counter;
use super::planner::{Body, Planner};
use super::scope::{Binding, Level, Variables};
use super::steps::{Count, Local, Plan, ReadStep, Repetition, ValueType};
use crate::format::syntax::{Extent, Item, Line, Name, Repeat};
use crate::format::{Format, Type};

/// `None` if a length is too intricate to be written as code. `printed` has the names that the
/// lengths of the output use.
pub fn of(format: &Format, printed: &[String], trust: Trust) -> Option<Plan> {
    let all = format.table().lines.len();
    let (plan, _) = build(format, printed, trust, false, all)?;
    match plan.reads(&[ValueType::Line]) || plan.has_open_line() {
        true => Some(build(format, printed, trust, true, all)?.0),
        false => Some(plan),
    }
}

/// For a table whose entries after the first `input_entries` describe a record's output. Also gives
/// the steps that read those. `None` if it matters where lines end.
pub fn with_output(
    format: &Format,
    trust: Trust,
    input_entries: usize,
) -> Option<(Plan, Vec<ReadStep>)> {
    let (plan, output) = build(format, &[], trust, false, input_entries)?;
    let whole = Plan { test: [&plan.test[..], &output].concat(), ..Plan::nothing() };
    (!whole.sees_lines()).then_some((plan, output))
}

fn build(
    format: &Format,
    printed: &[String],
    trust: Trust,
    ends_lines: bool,
    input_entries: usize,
) -> Option<(Plan, Vec<ReadStep>)> {
    let table = format.table();
    let lines: Vec<Line> = table.lines.iter().flat_map(|entry| entry.0.clone()).collect();
    let uses = uses(&lines);
    let counted = uses.iter().map(String::as_str).collect();
    let mut planner = Planner {
        kinds: kinds::of(format, &counted, printed, trust),
        strings: (format.names().into_iter())
            .filter(|it| it.is_string())
            .map(|it| it.name)
            .collect(),
        empty_strings: (format.names().into_iter())
            .filter(|it| {
                matches!(it.kind, Type::String { .. }) && it.least.is_none_or(|least| least < 1)
            })
            .map(|it| it.name)
            .collect(),
        sources: format.graphs().into_iter().map(|edges| edges.from).collect(),
        uses,
        ends_lines,
        kept: HashMap::new(),
        scope: Variables::default(),
    };
    let mut opening = Vec::new();
    let tests = match &table.repeat {
        Repeat::Once => None,
        Repeat::UntilEof => Some(Repetition::UntilEof),
        Repeat::Until(words) => Some(Repetition::Until(words.clone())),
        Repeat::Times(name) => {
            let count = Local { name: planner.scope.names.claim(name), kind: ValueType::Index };
            opening.push(ReadStep::Read(count.clone(), Vec::new()));
            opening.extend(ends_lines.then_some(ReadStep::EndLine));
            Some(Repetition::Times("test".into(), false, Count::Value(count, Vec::new())))
        }
    };
    let (input, output) =
        lines.split_at(table.lines[..input_entries].iter().map(|entry| entry.0.len()).sum());
    Some((Plan { opening, tests, test: planner.lines(input)? }, planner.lines(output)?))
}

impl Planner {
    fn lines(&mut self, lines: &[Line]) -> Option<Vec<ReadStep>> {
        let mut steps = Vec::new();
        for line in lines {
            match line {
                Line::Items(items) => steps.extend(self.alternatives(&[items], true)?),
                Line::Either(all) => steps.extend(
                    self.alternatives(&Vec::from_iter(all.iter().map(|it| &it[..])), true)?,
                ),
                Line::Times { count, sentinel, body } => {
                    steps.extend(self.repeat(count, Body::Lines(body, sentinel))?);
                }
            }
        }
        Some(steps)
    }

    /// The rest of a line, which is one of `all`.
    fn alternatives(&mut self, all: &[&[Item]], is_line_start: bool) -> Option<Vec<ReadStep>> {
        let word = |items: &[Item]| match items.first() {
            Some(Item::Literal(word, _)) => Some(word.clone()),
            _ => None,
        };
        let first = all.first()?;
        if all.len() == 1 {
            let mut steps = self.items(first, is_line_start)?;
            let has_ended = |step: &ReadStep| match step {
                ReadStep::Read(local, _) => matches!(local.kind, ValueType::Line | ValueType::Rest),
                ReadStep::Loop(Repetition::Times(..), _) => {
                    matches!(first.last(), Some(Item::Value(..)))
                }
                _ => false,
            };
            let is_open = self.ends_lines && !steps.last().is_some_and(has_ended);
            steps.extend(is_open.then_some(ReadStep::EndLine));
            return Some(steps);
        } else if !first.is_empty() && all.iter().all(|items| items.first() == first.first()) {
            let rests = Vec::from_iter(all.iter().map(|items| &items[1..]));
            return Some(
                [self.items(&first[..1], false)?, self.alternatives(&rests, false)?].concat(),
            );
        }
        let Some(words) = all.iter().map(|items| word(items)).collect::<Option<Vec<_>>>() else {
            return Some(self.loose_words());
        };
        let own_name =
            if let Item::Literal(_, Some(name)) = &first[0] { &*name.text } else { "kind" };
        let name = self.scope.names.claim(own_name);
        let mut arms: Vec<(String, Vec<ReadStep>)> = Vec::new();
        for word in &words {
            if arms.iter().all(|arm| arm.0 != *word) {
                let alike = all.iter().zip(&words).filter(|(_, own)| *own == word);
                let rests = Vec::from_iter(alike.map(|(items, _)| &items[1..]));
                let before = (self.scope.names.clone(), self.scope.bindings.clone());
                arms.push((word.clone(), self.alternatives(&rests, false)?));
                (self.scope.names, self.scope.bindings) = before;
            }
        }
        Some(vec![ReadStep::Choose { name, arms }])
    }

    /// For alternatives that no first word tells apart: the line's words, as they are.
    fn loose_words(&mut self) -> Vec<ReadStep> {
        let [list, one] = ["words", "token"]
            .map(|name| Local { name: self.scope.names.claim(name), kind: ValueType::Word });
        let push = ReadStep::Push { list: list.name.clone(), value: one.name.clone() };
        let each =
            ReadStep::Loop(Repetition::WhileOnLine, vec![ReadStep::Read(one, Vec::new()), push]);
        vec![ReadStep::NewList { list, lists: 1, arrays: 0 }, each, ReadStep::EndLine]
    }

    fn items(&mut self, items: &[Item], is_line_start: bool) -> Option<Vec<ReadStep>> {
        let mut steps = Vec::new();
        for (index, item) in items.iter().enumerate() {
            steps.extend(match item {
                Item::Literal(..) => vec![ReadStep::SkipWord],
                Item::Group(inner, extent) => self.repeat(extent, Body::Items(inner))?,
                Item::Value(name, extents) => {
                    self.value(name, extents, is_line_start && index == 0)?
                }
            });
        }
        Some(steps)
    }

    fn value(
        &mut self,
        name: &Name,
        extents: &[Extent],
        is_line_start: bool,
    ) -> Option<Vec<ReadStep>> {
        let levels = self.levels(name, extents);
        let is_regular = levels.iter().enumerate().all(|(at, it)| match it {
            Extent::Open(_) => false,
            _ => at == 0 || !self.varies(it),
        });
        let length = self.length_if_empty(name, extents);
        if let Some(length) = length.filter(|_| levels.is_empty()) {
            return self.string_unless_empty(name, length);
        } else if is_regular && length.is_none() {
            let steps = self.array(name, levels, is_line_start)?;
            if let Some(Extent::Open(Some(length))) = extents.last() {
                self.note_length(length, &name.to_string());
            }
            return Some(steps);
        }
        let inner = [Item::Value(name.clone(), extents[1..].to_vec())];
        match extents.len() {
            1 => self.repeat(&extents[0], Body::Items(&inner)),
            _ => self.repeat(&extents[0], Body::Lines(&[Line::Items(inner.into())], &[])),
        }
    }

    fn repeat(&mut self, count: &Extent, body: Body) -> Option<Vec<ReadStep>> {
        if let Some(steps) = self.compact(count, body) {
            return Some(steps);
        }
        let size = match count {
            Extent::Open(_) => None,
            _ => Some(self.scope.extent(count)?),
        };
        let mut steps = std::mem::take(&mut self.scope.pending);
        let lines = match body {
            Body::Lines(lines, _) => lines.to_vec(),
            Body::Items(items) => vec![Line::Items(items.to_vec())],
        };
        let own_counter = counter(self.scope.levels.len());
        let lists = self.lists_for(&lines);
        let outside = (self.scope.names.clone(), self.scope.bindings.clone(), self.kept.clone());
        for (key, _) in &lists {
            *self.kept.entry(key.clone()).or_insert_with(|| "_".into()) += &own_counter;
        }

        let first = size.as_ref().map_or(1, |size| size.1);
        self.scope.levels.push(Level { first, is_counter_used: false });
        let mut inside = match body {
            Body::Lines(lines, _) => self.lines(lines)?,
            Body::Items(items) => self.items(items, false)?,
        };
        let is_counter_used = self.scope.levels.pop()?.is_counter_used;
        let inner = std::mem::replace(&mut self.scope.bindings, outside.1);
        (self.scope.names, self.kept) = (outside.0, outside.2);
        for (key, name) in &lists {
            let Some(item) = inner.get(key) else { continue };
            let binding = Binding {
                local: Local { name: name.clone(), kind: item.local.kind },
                firsts: [&[first], &item.firsts[..]].concat(),
                lists: item.lists + 1,
            };
            steps.push(ReadStep::NewList {
                list: binding.local.clone(),
                lists: binding.lists,
                arrays: binding.firsts.len() - binding.lists,
            });
            inside.push(ReadStep::Push { list: name.clone(), value: item.local.name.clone() });
            self.scope.bindings.insert(key.clone(), binding);
        }
        if let (Extent::Open(Some(length)), Some((list, _))) = (count, lists.first()) {
            self.note_length(length, list);
        }
        let repetition = match (size, body) {
            (Some((count, _)), _) => Repetition::Times(own_counter, is_counter_used, count),
            _ if is_counter_used => return None,
            (_, Body::Items(_)) => Repetition::WhileOnLine,
            (_, Body::Lines(_, [])) => Repetition::UntilEof,
            (_, Body::Lines(_, sentinel)) => Repetition::Until(sentinel.to_vec()),
        };
        let ends_line = self.ends_lines && matches!(repetition, Repetition::Until(_));
        steps.push(ReadStep::Loop(repetition, inside));
        steps.extend(ends_line.then_some(ReadStep::EndLine));
        Some(steps)
    }
}
