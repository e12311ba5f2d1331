//! What has been read or written so far, and whether a value may come next. Validation, generation
//! and shrinking all ask here, so they cannot disagree.

use std::collections::HashSet;

use super::components::Components;
use super::expr::{Expr, Interval, VarId};
use super::model::{Graph, LoopId, Model, RuleId, Sum};

/// A broken rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Breach {
    pub rule: RuleId,
    pub cause: Cause,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Relation(usize),
    NotInSet,
    OutOfOrder { after: i128 },
    Repeated,
    SelfLoop,
    DoubleEdge,
    Cycle,
    Pieces(usize),
    TooManyVertices,
    Total(i128),
    BadLength,
}

/// A loop that is under way.
#[derive(Debug, Clone, Default)]
pub struct Run {
    pub count: usize,
    pub row: usize,
    edges: HashSet<(i128, i128)>,
    components: Components,
}

pub struct State<'m> {
    pub model: &'m Model,
    /// Each variable's latest value.
    pub values: Vec<i128>,
    pub runs: Vec<Run>,
    pub totals: Vec<i128>,
    /// The elements of the lists that later loops borrow.
    lists: Vec<Vec<i128>>,
    seen: Vec<HashSet<i128>>,
}

impl<'m> State<'m> {
    pub fn new(model: &'m Model) -> Self {
        Self {
            model,
            values: vec![0; model.vars.len()],
            runs: vec![Run::default(); model.loops.len()],
            totals: vec![0; model.sums.len()],
            lists: vec![Vec::new(); model.vars.len()],
            seen: vec![HashSet::new(); model.distincts.len()],
        }
    }

    pub fn value(&self, expr: &Expr) -> Option<i128> {
        expr.value(&|var| self.values[var])
    }

    /// The run of the loop that holds `var`.
    pub fn run_of(&self, var: VarId) -> Option<&Run> {
        self.model.vars[var].parent.map(|id| &self.runs[id])
    }

    /// The value of `var` in the row before this one.
    pub fn previous(&self, var: VarId) -> Option<i128> {
        self.run_of(var)
            .filter(|run| run.row > 0)
            .map(|_| self.values[var])
    }

    /// The rule that `value` would break as the next value of `var`.
    pub fn objection(&self, var: VarId, value: i128) -> Option<Breach> {
        let breach = |rule, cause| Some(Breach { rule, cause });
        let (model, spec) = (self.model, &self.model.vars[var]);
        let of = |id| if id == var { value } else { self.values[id] };
        let fixed = if spec.range.contains(value) {
            &[][..]
        } else {
            &spec.fixed
        };
        for &number in fixed.iter().chain(&spec.checks) {
            if !model.relations[number].holds(&of) {
                return breach(model.relations[number].rule, Cause::Relation(number));
            }
        }
        if let Some((choices, rule)) = &spec.choices
            && choices.binary_search(&value).is_err()
        {
            return breach(*rule, Cause::NotInSet);
        }
        for &number in &spec.sums {
            // A sum that only grows is blamed on the term that takes it too far.
            let sum = &model.sums[number];
            if sum.last == var && sum.term_range.lo >= 0 {
                let total = self.totals[number].saturating_add(sum.term.value(&of).unwrap_or(0));
                if total > self.sum_range(sum).hi {
                    return breach(sum.rule, Cause::Total(total));
                }
            }
        }
        let run = self.run_of(var)?;
        if let Some((order, after)) = spec.order.zip(self.previous(var)) {
            let rise = if order.descending {
                after - value
            } else {
                value - after
            };
            if rise < i128::from(order.strict) {
                return breach(order.rule, Cause::OutOfOrder { after });
            }
        }
        for (distinct, seen) in model.distincts.iter().zip(&self.seen) {
            if distinct.vars.last() == Some(&var) && seen.contains(&key(&distinct.vars, of)) {
                return breach(distinct.rule, Cause::Repeated);
            }
        }
        let graph = model.graph_of(var).filter(|graph| graph.ends[1] == var)?;
        let from = self.values[graph.ends[0]];
        let root = |label: i128| run.components.root((label - graph.base) as usize);
        if (graph.simple || graph.tree) && from == value {
            breach(graph.rule, Cause::SelfLoop)
        } else if graph.simple && run.edges.contains(&edge(graph, from, value)) {
            breach(graph.rule, Cause::DoubleEdge)
        } else if graph.tree && root(from) == root(value) {
            breach(graph.rule, Cause::Cycle)
        } else {
            None
        }
    }

    /// Keeps a value for the expressions that use it.
    pub fn remember(&mut self, var: VarId, value: i128) {
        self.values[var] = value;
        if self.model.vars[var].is_borrowed {
            let row = self.run_of(var).map_or(0, |run| run.row);
            self.lists[var].truncate(row);
            self.lists[var].push(value);
        }
    }

    /// Takes a value to which there is no objection.
    pub fn accept(&mut self, var: VarId, value: i128) {
        let (model, spec) = (self.model, &self.model.vars[var]);
        self.remember(var, value);
        for &number in spec
            .sums
            .iter()
            .filter(|&&number| model.sums[number].last == var)
        {
            let term = self.value(&model.sums[number].term).unwrap_or(0);
            self.totals[number] = self.totals[number].saturating_add(term);
        }
        let Some(id) = spec.parent else { return };
        let run = &mut self.runs[id];
        for (distinct, seen) in model.distincts.iter().zip(&mut self.seen) {
            if distinct.vars.last() == Some(&var) {
                seen.insert(key(&distinct.vars, |id| self.values[id]));
            }
        }
        if let Some(graph) = model.graph_of(var).filter(|graph| graph.ends[1] == var) {
            let from = self.values[graph.ends[0]];
            if graph.simple {
                run.edges.insert(edge(graph, from, value));
            }
            if graph.connected {
                run.components
                    .join((from - graph.base) as usize, (value - graph.base) as usize);
            }
        }
    }

    /// Starts a loop of `count` rows, with nothing seen in it yet.
    pub fn enter(&mut self, id: LoopId, count: usize) -> Result<(), Breach> {
        self.runs[id] = Run {
            count,
            ..Run::default()
        };
        for (distinct, seen) in self.model.distincts.iter().zip(&mut self.seen) {
            if self.model.vars[distinct.vars[0]].parent == Some(id) {
                // Clearing would cost as much as the longest list so far, for every short one.
                *seen = HashSet::new();
            }
        }
        if let Some(graph) = self.model.loops[id]
            .graph
            .as_ref()
            .filter(|graph| graph.connected)
        {
            let vertices = self.value(&graph.vertices).unwrap_or(0).max(0);
            if vertices > Components::LARGEST {
                let (rule, cause) = (graph.rule, Cause::TooManyVertices);
                return Err(Breach { rule, cause });
            }
            self.runs[id].components = Components::new(vertices as usize);
        }
        Ok(())
    }

    pub fn start_row(&mut self, id: LoopId, row: usize) {
        let rows = &self.model.loops[id];
        self.runs[id].row = row;
        self.values[rows.position] = rows.first + row as i128;
        for &var in &rows.borrowed {
            self.values[var] = self.lists[var].get(row).copied().unwrap_or(0);
        }
    }

    pub fn leave(&self, id: LoopId) -> Result<(), Breach> {
        match (
            &self.model.loops[id].graph,
            self.runs[id].components.count(),
        ) {
            (Some(graph), pieces @ 2..) => Err(Breach {
                rule: graph.rule,
                cause: Cause::Pieces(pieces),
            }),
            _ => Ok(()),
        }
    }

    /// Checks the sums that end here, with a record or with the file, and starts them again.
    pub fn close_sums(&mut self, per_record: bool) -> Result<(), Breach> {
        for (number, sum) in self.model.sums.iter().enumerate() {
            if sum.per_record == per_record {
                let total = std::mem::take(&mut self.totals[number]);
                if !self.sum_range(sum).contains(total) {
                    let (rule, cause) = (sum.rule, Cause::Total(total));
                    return Err(Breach { rule, cause });
                }
            }
        }
        Ok(())
    }

    /// The totals that the sum's bounds allow.
    pub fn sum_range(&self, sum: &Sum) -> Interval {
        let bound = |expr: &Option<Expr>| self.value(expr.as_ref()?);
        Interval::new(
            bound(&sum.least).unwrap_or(i128::MIN),
            bound(&sum.most).unwrap_or(i128::MAX),
        )
    }
}

/// One value as it is, or a 128-bit digest of several.
fn key(vars: &[VarId], of: impl Fn(VarId) -> i128) -> i128 {
    const SPREAD: i128 = 0x2d35_8dcc_aa6c_78a5_8bb8_4b93_962e_acc9;
    vars.iter().fold(0i128, |key, &var| {
        key.wrapping_mul(SPREAD).wrapping_add(of(var))
    })
}

fn edge(graph: &Graph, from: i128, to: i128) -> (i128, i128) {
    if graph.directed || from < to {
        (from, to)
    } else {
        (to, from)
    }
}
