//! A cheapest-first search over layouts.
//!
//! A layout grows by one row at a time, and is dropped as soon as the row does not read the next
//! lines of every sample. It pays for what the sketch has and it lacks, and for what it adds.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::rc::Rc;

use super::clues::Clues;
use super::cost;
use super::frontier::{Frontier, resolve};
use super::model::{Ending, Group, Layout, Row, Times};
use super::proposals::is_sentinel;
use super::samples::{Progress, Samples};
use crate::statement::infer::sketch::{Count, Mention, Sketch, SketchStep};

/// The search ends after so many words were read, or rows tried.
const MOST_WORK: usize = 400_000;
const MOST_ROWS: usize = 16;
const MOST_INVENTED_ROWS: usize = 6;
const MOST_GROUPS: usize = 4;
/// So many layouts that end at the same place are followed.
const MOST_VISITS: u8 = 4;

#[derive(Clone, Default)]
struct Candidate {
    cost: u32,
    layout: Layout,
    cursors: Vec<Progress>,
    sketch: usize,
    step: usize,
    /// Which mentions of the step have a row, once the step has one.
    taken: Option<u32>,
    invented: usize,
    is_complete: bool,
}

struct Search<'a> {
    samples: &'a Samples<'a>,
    sketches: &'a [Sketch],
    clues: &'a Clues,
    nodes: Vec<Candidate>,
    queue: BinaryHeap<Reverse<(u32, usize)>>,
    /// Whether more than the input may follow in the samples.
    is_prefix: bool,
}

/// The cheapest layout that reads every sample. Of equal ones, that of the earlier sketch.
pub fn best_layout<'a>(
    samples: &'a Samples<'a>,
    sketches: &'a [Sketch],
    clues: &'a Clues,
) -> Option<Layout> {
    let mut layout = Search::new(samples, sketches, clues, false).run()?.layout;
    // "t lines, one for each test" is a counter and its records.
    if let ([_, row], []) = (&layout.rows[..], &layout.groups[..])
        && let Times::Count(count) = row.times.clone()
        && clues.has_several_tests
    {
        let mut records = layout.clone();
        records.groups.push(Group { start: 1, end: None, count });
        records.rows[1] = Rc::new(Row { times: Times::Once, ..(**row).clone() });
        if records.has_counter() && samples.read(&records).is_some() {
            layout = records;
        }
    }
    Some(layout)
}

/// How many lines at the start of the only sample are an input as the statement describes it.
pub fn described_length<'a>(
    samples: &'a Samples<'a>,
    sketches: &'a [Sketch],
    clues: &'a Clues,
) -> Option<usize> {
    let node = Search::new(samples, sketches, clues, true).run()?;
    let steps = &sketches[node.sketch].steps;
    let is_sure = node.cost < 2 * cost::DROPPED_VALUE
        && node.layout.rows.iter().all(|it| !it.is_guessed)
        && steps.iter().any(|it| it.width > 0 || !it.mentions.is_empty())
        && steps.iter().all(|it| it.times != Some(Count::Unknown));
    is_sure.then(|| node.cursors[0].line)
}

impl<'a> Search<'a> {
    fn new(
        samples: &'a Samples<'a>,
        sketches: &'a [Sketch],
        clues: &'a Clues,
        is_prefix: bool,
    ) -> Self {
        let (nodes, queue) = Default::default();
        Self { samples, sketches, clues, nodes, queue, is_prefix }
    }

    fn run(mut self) -> Option<Candidate> {
        let has_steps = self.sketches.iter().any(|it| !it.steps.is_empty());
        for (sketch, steps) in self.sketches.iter().map(|it| &it.steps).enumerate() {
            if !steps.is_empty() || !has_steps {
                let cursors = vec![Progress::default(); self.samples.all.len()];
                self.push(Candidate {
                    cost: cost::LATER_SKETCH * sketch as u32,
                    cursors,
                    sketch,
                    ..Candidate::default()
                });
            }
        }
        let mut visits = HashMap::new();
        while let Some(Reverse((_, at))) = self.queue.pop() {
            let node = std::mem::take(&mut self.nodes[at]);
            if node.is_complete {
                return Some(node);
            }
            let lines: Vec<_> = node.cursors.iter().map(|it| it.line).collect();
            let groups = Vec::from_iter(node.layout.groups.iter().map(|it| (it.start, it.end)));
            let count = visits
                .entry((node.sketch, node.step, node.taken.is_some(), groups, lines))
                .or_insert(0);
            if *count < MOST_VISITS && self.samples.work() < MOST_WORK {
                *count += 1;
                self.expand(&node);
            }
        }
        None
    }

    fn push(&mut self, node: Candidate) {
        self.samples.spend(10);
        self.queue.push(Reverse((node.cost, self.nodes.len())));
        self.nodes.push(node);
    }

    fn expand(&mut self, node: &Candidate) {
        let step = self.sketches[node.sketch].steps.get(node.step);
        match step {
            Some(step) => {
                let mut cost = node.cost + leaving_cost(node, step, self.clues);
                // With an answer after the input, the samples cannot show that lines are missing.
                let is_counted = matches!(&step.times, Some(Count::Known(count, _)) if !count.names().is_empty());
                if self.is_prefix && is_counted && node.taken.is_none() && !step.mentions.is_empty()
                {
                    cost += 2 * cost::DROPPED_VALUE;
                }
                self.push(Candidate { cost, step: node.step + 1, taken: None, ..node.clone() });
            }
            None => self.complete(node),
        }
        if node.layout.rows.len() >= MOST_ROWS {
            return;
        }
        match (step, node.taken) {
            (Some(step), None) => self.add_rows(node, Some(step), 0),
            // One sentence may describe several lines.
            (Some(step), Some(taken)) if (taken.count_ones() as usize) < step.mentions.len() => {
                self.add_rows(node, Some(step), cost::SECOND_ROW_OF_STEP);
            }
            _ => {}
        }
        if node.taken.is_none() {
            self.open_groups(node, step);
            self.close_group(node);
            if node.invented < MOST_INVENTED_ROWS && !self.is_prefix {
                self.add_rows(node, None, cost::INVENTED_ROW);
            }
        }
    }

    fn add_rows(&mut self, node: &Candidate, step: Option<&SketchStep>, cost: u32) {
        let empty = SketchStep::default();
        let taken = node.taken.filter(|_| step.is_some());
        let frontier = Frontier {
            samples: self.samples,
            clues: self.clues,
            sketch: &self.sketches[node.sketch],
            step: step.unwrap_or(&empty),
            layout: &node.layout,
            cursors: &node.cursors,
            taken: taken.unwrap_or(0),
        };
        for mut proposal in frontier.proposals() {
            let mut cursors = node.cursors.clone();
            let mut readers = cursors.iter_mut().zip(&self.samples.all).filter(|it| !it.0.is_idle);
            let fits = readers
                .all(|(cursor, sample)| self.samples.skip_row(&proposal.row, sample, cursor));
            if !fits || taken.is_some() && proposal.taken == 0 {
                continue;
            }
            proposal.row.is_guessed |= step.is_none();
            let mut layout = node.layout.clone();
            layout.rows.push(Rc::new(proposal.row));
            self.push(Candidate {
                cost: node.cost + cost + proposal.cost,
                layout,
                cursors,
                taken: step.map(|_| taken.unwrap_or(0) | proposal.taken),
                invented: node.invented + usize::from(step.is_none()),
                ..*node
            });
        }
    }

    fn open_groups(&mut self, node: &Candidate, step: Option<&SketchStep>) {
        let layout = &node.layout;
        let is_within = layout.inner_groups().iter().any(|it| it.end.is_none());
        let is_fresh = layout.groups.last().is_some_and(|it| it.start == layout.rows.len());
        if is_within || is_fresh || layout.groups.len() >= MOST_GROUPS {
            return;
        }
        let scalars = layout.scalars();
        let resolved = |count: Option<&Count>| match count? {
            Count::Known(count, _) => resolve(count, &scalars),
            Count::Unknown => None,
        };
        let pictured = resolved(step.and_then(|it| it.group.as_ref()));
        let stated = resolved(step.and_then(|it| it.times.as_ref()));
        for field in scalars.iter().skip(usize::from(layout.has_counter())).rev().take(4) {
            let mut next = node.clone();
            let count = field.reference();
            let mut has_reader = false;
            let mut is_answered = true;
            let mut readers = next.cursors.iter_mut().zip(&self.samples.all);
            let fits = readers.all(|(cursor, sample)| {
                let times = if cursor.is_idle { Some(0) } else { cursor.count(&count) };
                cursor.is_idle = times == Some(0);
                has_reader |= !cursor.is_idle;
                is_answered &= times == Some(sample.answer_lines) && times > Some(1);
                times.is_some_and(|it| it <= sample.lines.len() - cursor.line)
            });
            // "The next 2q lines" are q groups.
            let is_stated = stated.as_ref().is_some_and(|it| it.names() == count.names());
            let is_pictured = pictured.as_ref() == Some(&count);
            next.layout.groups.push(Group { start: layout.rows.len(), end: None, count });
            next.cost += match next.layout.inner_groups().is_empty() {
                _ if is_pictured => 0,
                true if self.clues.has_several_tests => 0,
                true if is_answered && step.is_none() => cost::COUNTER_BY_ANSWERS,
                _ if is_stated => cost::STATED_GROUP,
                true => cost::UNSTATED_COUNTER,
                false => cost::UNSTATED_GROUP,
            };
            if fits && has_reader {
                self.push(next);
            }
        }
    }

    /// Ends the innermost open group, if its rows can be read as often as it repeats.
    fn close_group(&mut self, node: &Candidate) {
        let (mut layout, rows) = (node.layout.clone(), node.layout.rows.len());
        let open = layout.groups.iter_mut().rfind(|it| it.end.is_none());
        let Some(group) = open.filter(|it| it.start + 1 < rows) else { return };
        group.end = Some(rows);
        if let Some(cursors) = self.samples.replay(&layout) {
            self.push(Candidate { cost: node.cost + cost::CLOSED_GROUP, layout, cursors, ..*node });
        }
    }

    /// Queues the layout with each ending under which it reads the samples whole.
    fn complete(&mut self, node: &Candidate) {
        let (layout, clues) = (&node.layout, self.clues);
        if layout.groups.last().map_or(0, |it| it.start) == layout.rows.len() {
            return;
        }
        let counts_tests = layout.groups.iter().any(|it| it.end.is_none())
            || layout.rows.len() == 2
                && layout.rows[1].times != Times::Once
                && layout.rows[0].fields().count() == 1;
        let lacks_tests = clues.has_several_tests && !counts_tests;
        if self.is_prefix {
            if let Some(cursor) = self.samples.end_of_record(layout).filter(|_| !lacks_tests) {
                self.push(Candidate { cursors: vec![cursor], is_complete: true, ..node.clone() });
            }
            return;
        }
        let mut endings = match lacks_tests {
            true => vec![
                (cost::ONE_OF_SEVERAL_TESTS, Ending::Once),
                (
                    if clues.has_test_count {
                        cost::UNSTATED_EOF
                    } else {
                        cost::EOF_FOR_SEVERAL_TESTS
                    },
                    Ending::Eof,
                ),
            ],
            false => vec![(0, Ending::Once), (cost::UNSTATED_EOF, Ending::Eof)],
        };
        if let Some(last) = self.samples.all.first().and_then(|it| it.lines.last())
            && (is_sentinel(last)
                || clues.has_last_line && last.len() <= 6 && last.iter().all(|it| it.len() <= 16))
            && self.samples.all.iter().all(|it| it.lines.last() == Some(last))
        {
            let cost = match is_sentinel(last) {
                true if clues.has_last_line || lacks_tests => 0,
                true => cost::UNSTATED_SENTINEL,
                false => cost::UNUSUAL_SENTINEL,
            };
            endings.push((cost, Ending::Sentinel(last.iter().map(|&it| it.into()).collect())));
        }
        for (cost, ending) in endings {
            let mut next = node.clone();
            next.layout.ending = ending;
            if let Some(columns) = self.samples.read(&next.layout) {
                next.cost += cost + mixed_columns(&next.layout, &columns);
                next.is_complete = true;
                self.push(next);
            }
        }
    }
}

/// What the layout pays for the values that the step declares, and that it lacks.
fn leaving_cost(node: &Candidate, step: &SketchStep, clues: &Clues) -> u32 {
    let mentions = step.mentions.iter().enumerate().take(32);
    let left = mentions.filter(|(at, _)| node.taken.unwrap_or(0) & 1 << at == 0);
    let has_row =
        |name: Option<String>| name.is_some() && node.layout.fields().any(|it| it.name() == name);
    let cost = |mention: &Mention| match mention.name() {
        _ if mention.is_declared => cost::DROPPED_VALUE,
        Some(name) if node.taken.is_none() && clues.bounded.contains(&name) => {
            cost::DROPPED_MENTION
        }
        _ => 0,
    };
    let dropped: u32 = left.filter(|(_, it)| !has_row(it.name())).map(|(_, it)| cost(it)).sum();
    let is_line = step.width > 0 || step.times.is_some();
    dropped + if node.taken.is_none() && is_line { cost::DROPPED_LINE } else { 0 }
}

/// A field that holds numbers here and words there is a sign of a wrong layout.
fn mixed_columns(layout: &Layout, columns: &[Vec<&str>]) -> u32 {
    let is_number = |word: &&str| word.parse::<f64>().is_ok();
    let rows = layout.rows.iter().filter(|it| it.is_guessed);
    let words = rows.flat_map(|it| it.fields()).map(|it| &columns[it.number]);
    let mixed = words.filter(|it| it.iter().any(is_number) && !it.iter().all(is_number));
    cost::MIXED_COLUMN * mixed.count() as u32
}
