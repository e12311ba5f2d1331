//! Makes up the values of a record.

use fastrand::Rng;

use super::scale::Scale;
use super::shape::Shape;
use super::style::{Style, any_magnitude, in_proportion, spiky, uniform};
use crate::format::choice::Share;
use crate::format::expr::{Expr, Interval, VarId};
use crate::format::model::{Graph, Kind, LoopId, Model, Node, Role, Side};
use crate::format::state::State;
use crate::format::walk::{Source, Step, Stop};

/// A sweep takes each variable through this many values, from the one nearest to zero.
pub const SWEPT_VALUES: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Variety,
    /// The greatest lengths. The number picks the styles and the shape.
    Largest(usize),
    /// Step `step` of a sweep.
    Sweep {
        sweep: Sweep,
        step: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sweep {
    /// Each variable goes at its own pace, so that they meet in ever new pairs.
    Apart,
    /// All go in step, which reaches the values that a bound such as `k <= n` hides from `Apart`.
    Together,
    Negative,
    Lengths,
}

pub struct Draw {
    pub rng: Rng,
    pub scale: Scale,
    pub aim: Aim,
    pub share: Share,
    /// How many more values the record may have.
    pub allowance: usize,
    /// Whether the record stopped for want of allowance.
    pub overran: bool,
    styles: Vec<Style>,
    /// For each variable, the values that are meant for its current list.
    plans: Vec<Vec<i128>>,
    /// The number drawn last, for ties.
    latest: Option<i128>,
    is_first_length: bool,
}

impl Draw {
    pub fn new(model: &Model, rng: Rng, scale: Scale) -> Self {
        Self {
            rng,
            scale,
            aim: Aim::Variety,
            share: Share::default(),
            allowance: 0,
            overran: false,
            styles: vec![Style::Uniform; model.vars.len()],
            plans: vec![Vec::new(); model.vars.len()],
            latest: None,
            is_first_length: true,
        }
    }

    pub fn start_record(&mut self, allowance: usize) {
        (self.allowance, self.overran) = (allowance, false);
        (self.latest, self.is_first_length) = (None, true);
        let pick = |rng: &mut Rng| Style::ALL[rng.usize(..Style::ALL.len())];
        match self.aim {
            Aim::Largest(number) if number < Style::ALL.len() => {
                self.styles.fill(Style::ALL[number])
            }
            _ if self.rng.u8(..4) == 0 => self.styles.fill(pick(&mut self.rng)),
            _ => self.styles.fill_with(|| pick(&mut self.rng)),
        }
    }

    fn shape(&mut self) -> Shape {
        match self.aim {
            Aim::Largest(number) => Shape::ALL[number % Shape::ALL.len()],
            _ => Shape::ALL[self.rng.usize(..Shape::ALL.len())],
        }
    }

    fn length(&mut self, var: VarId, window: Interval, state: &State) -> i128 {
        let is_first = std::mem::take(&mut self.is_first_length);
        let has_rival = || {
            state
                .model
                .record_vars()
                .any(|(id, it)| id > var && it.role == Role::Length)
        };
        match self.aim {
            // Lengths may compete, as in `n*m <= 10^6`, so the first one sometimes holds back.
            Aim::Largest(number) if is_first && number % 3 == 2 && has_rival() => {
                match number / 3 % 3 {
                    0 => window.nearest(window.hi.max(0).isqrt()),
                    1 => window.lo,
                    _ => any_magnitude(&mut self.rng, window),
                }
            }
            Aim::Largest(_) => window.hi,
            _ if self.rng.u8(..4) == 0 => window.hi,
            _ => uniform(&mut self.rng, window),
        }
    }

    fn single(&mut self, var: VarId, window: Interval) -> i128 {
        match (
            self.aim,
            self.latest.filter(|&latest| window.contains(latest)),
        ) {
            (Aim::Largest(0 | 1), _) => window.hi,
            (Aim::Largest(_), _) if self.rng.bool() => Style::Extremes.draw(&mut self.rng, window),
            // The bound itself is a round number, and so often an easy one.
            (Aim::Largest(_), _) => window.hi - self.rng.i128(0..=(window.hi - window.lo) / 100),
            (_, Some(latest)) if self.rng.u8(..6) == 0 => {
                latest + [0, 0, 1, -1][self.rng.usize(..4)]
            }
            (_, Some(latest)) if self.rng.u8(..10) == 0 => {
                window.nearest(in_proportion(&mut self.rng, latest))
            }
            _ if self.styles[var] == Style::Negative => Style::Negative.draw(&mut self.rng, window),
            _ => spiky(&mut self.rng, window),
        }
    }

    fn element(&mut self, var: VarId, window: Interval, row: usize) -> i128 {
        match (self.plans[var].get(row), self.styles[var], self.latest) {
            (Some(&planned), ..) => planned,
            (None, Style::Spiky, Some(latest)) if self.rng.u8(..6) == 0 => latest,
            (None, style, _) => style.draw(&mut self.rng, window),
        }
    }

    /// Plans the list of `var`, at its first row.
    fn plan(&mut self, var: VarId, id: LoopId, state: &State) {
        let (model, spec, count) = (state.model, &state.model.vars[var], state.runs[id].count);
        if let Some(graph) = model.graph_of(var) {
            if graph.ends[0] == var {
                self.plan_edges(graph, count, state);
            }
            return;
        }
        self.plans[var].clear();
        let range = state.free_range(var);
        if range.is_empty() {
            return;
        }
        let position = model.loops[id].position;
        let is_below_row = |&(number, side): &(usize, _)| {
            side == Some(Side::Left) && model.relations[number].right.vars() == [position]
        };
        // Values under `p_i < i` are most likely a tree's parents.
        if spec.steers.iter().any(is_below_row)
            && (self.aim != Aim::Variety || self.rng.u8(..4) > 0)
        {
            let shape = self.shape();
            let parents = (1..=count).map(|vertex| shape.parent(&mut self.rng, vertex, count + 1));
            self.plans[var].extend(parents.map(|parent| range.lo + parent as i128));
            return;
        }
        let mut window = self.scale.window(model, var, range);
        let (style, list) = (self.styles[var], &mut self.plans[var]);
        if spec.is_distinct || spec.order.is_some_and(|order| order.strict) {
            if window.hi - window.lo < count as i128 {
                window = range.window(count as i128);
            }
            style.plan_distinct(&mut self.rng, window, count, list);
        } else {
            style.plan(&mut self.rng, window, count, list);
        }
        if let Some(order) = spec.order {
            list.resize_with(count, || style.draw(&mut self.rng, window));
            if order.descending {
                Style::Descending
            } else {
                Style::Ascending
            }
            .arrange(list);
        }
    }

    fn plan_edges(&mut self, graph: &Graph, count: usize, state: &State) {
        let vertices = state
            .value(&graph.vertices)
            .unwrap_or(0)
            .clamp(0, usize::MAX as i128) as usize;
        let shuffled = match self.aim {
            Aim::Largest(number) => number >= 2,
            _ => self.rng.u8(..4) > 0,
        };
        let mut edges = self
            .shape()
            .edges(&mut self.rng, graph, vertices, count, shuffled);
        // Under `u < v`, or `u > v`, each edge is turned to fit.
        let [from, to] = graph.ends;
        for &(number, side) in &state.model.vars[to].steers {
            let relation = &state.model.relations[number];
            if side.is_some() && [&relation.left, &relation.right].contains(&&Expr::Var(from)) {
                let rises = side == Some(Side::Right);
                edges
                    .iter_mut()
                    .filter(|[a, b]| (a < b) != rises)
                    .for_each(|edge| edge.reverse());
            }
        }
        for (end, var) in graph.ends.into_iter().enumerate() {
            self.plans[var] = edges
                .iter()
                .map(|edge| graph.base + edge[end] as i128)
                .collect();
        }
    }

    /// The value that a sweep calls for, where it has one that is allowed.
    fn swept(&self, var: VarId, range: Interval, state: &State) -> Option<i128> {
        let Aim::Sweep { sweep, step } = self.aim else {
            return None;
        };
        let spec = &state.model.vars[var];
        let row = state.run_of(var).map(|run| run.row);
        let is_shaped = row.is_some() && (spec.role != Role::Value || spec.kind != Kind::Number);
        if is_shaped || spec.role == Role::Length && sweep != Sweep::Lengths {
            return None;
        }
        // An odd pace visits every remainder of a power of two.
        let pace = if sweep == Sweep::Apart {
            1 + 202 * var
        } else {
            1
        };
        let distance = ((step * pace + row.unwrap_or(0) * 389) % SWEPT_VALUES) as i128;
        let value = spec.range.nearest(0)
            + if sweep == Sweep::Negative {
                -distance
            } else {
                distance
            };
        let is_within = self
            .scale
            .window(state.model, var, spec.range)
            .contains(value)
            && range.contains(value);
        (is_within && spec.order.is_none_or(|_| row == Some(0))).then_some(value)
    }
}

impl Source for Draw {
    fn value(&mut self, var: VarId, state: &State) -> Step<i128> {
        let spec = &state.model.vars[var];
        let range = state.allowed_range(var, self.share);
        self.overran = self.allowance == 0;
        if range.is_empty() || self.overran {
            return Err(Stop::Source);
        }
        self.allowance -= 1;
        let window = self.scale.window(state.model, var, range);
        let row = spec.parent.map(|id| (id, state.runs[id].row));
        if let Some((id, 0)) = row {
            self.plan(var, id, state);
        }
        let wish = match (self.swept(var, range, state), row) {
            (Some(swept), _) => swept,
            _ if spec.role == Role::Length && spec.order.is_none() => {
                self.length(var, window, state)
            }
            (None, Some((_, row))) => self.element(var, window, row),
            (None, None) => self.single(var, window),
        };
        let wish = match &spec.choices {
            // The nearest member would favour those beside wide gaps.
            Some((choices, _)) if spec.order.is_none() && !choices.contains(&wish) => {
                choices[self.rng.usize(..choices.len())]
            }
            _ => wish,
        };
        let value = state
            .fit(var, range, wish)
            .or_else(|| (0..8).find_map(|_| state.fit(var, range, uniform(&mut self.rng, window))));
        if spec.kind == Kind::Number {
            self.latest = value;
        }
        value.ok_or(Stop::Source)
    }

    fn enter(&mut self, id: LoopId, state: &State) -> Step {
        let rows = &state.model.loops[id];
        let in_row = least_values(&rows.body, rows.position, state).max(1);
        self.overran = in_row.saturating_mul(state.runs[id].count as i128) > self.allowance as i128;
        if self.overran {
            Err(Stop::Source)
        } else {
            Ok(())
        }
    }
}

/// How many values `nodes` hold at the least, given the variables before `next`.
fn least_values(nodes: &[Node], next: VarId, state: &State) -> i128 {
    let values = nodes.iter().map(|node| match *node {
        Node::Value(_) => 1,
        Node::LineEnd => 0,
        Node::Loop(id) => {
            let rows = &state.model.loops[id];
            let count = state.estimate(&rows.count, next).lo.max(0);
            count.saturating_mul(least_values(&rows.body, next, state).max(1))
        }
    });
    values.fold(0, i128::saturating_add)
}
