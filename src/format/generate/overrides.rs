//! Patterns for single names and for graphs, which take the place of what a recipe would draw.
//!
//! An override only sets targets. Each is still moved to the nearest value that the rules allow.

use fastrand::Rng;

use super::pattern::{Pattern, uniform};
use super::plan::Planner;
use super::recipe::InputSize;
use crate::format::model::{Column, Interval, Model, Shape, State, VarId, VarKind};
use crate::format::names::Edges;

/// A long, thin grid has many routes of nearly the same length.
const GRID_ROWS: usize = 10;

#[derive(Debug, Clone)]
pub enum Override {
    Values(String, Pattern),
    Edges(Edges, EdgePattern),
}

#[derive(Debug, Clone)]
pub enum EdgePattern {
    /// A tree from its root down, and then edges from its first and last vertices. A union-find
    /// that does not balance its trees walks an ever longer chain on a star or a path.
    Tree { shape: Shape, is_swapped: bool },
    /// Light edges across a grid and heavy ones along it, so that SPFA visits each vertex often.
    Grid { weight: String },
}

/// The overrides of one input, by variable. A later one wins.
pub struct Overrides {
    columns: Vec<(VarId, ColumnSource)>,
    seed: u64,
}

#[derive(Clone)]
enum ColumnSource {
    Values(Pattern),
    /// One end of each edge, or with `None` its weight.
    Edges(Edges, EdgePattern, Option<usize>),
}

impl Overrides {
    pub const NONE: &Self = &Self { columns: Vec::new(), seed: 0 };

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.columns.is_empty()
    }

    pub fn new(model: &Model, overrides: &[Override], size: InputSize, seed: u64) -> Self {
        let mut columns = Vec::new();
        let mut add = |name: &str, source: ColumnSource| {
            let is_half = matches!(source, ColumnSource::Values(Pattern::Half));
            for var in model.find(name).into_iter().flat_map(|it| model.family(it)) {
                let length = model.string_of(var).and_then(|string| string.own_length);
                columns.push((length.filter(|_| is_half).unwrap_or(var), source.clone()));
            }
        };
        for it in overrides {
            match it {
                Override::Values(name, pattern) => add(name, ColumnSource::Values(pattern.clone())),
                Override::Edges(edges, pattern) => {
                    let part = |end| ColumnSource::Edges(edges.clone(), pattern.clone(), end);
                    add(&edges.from, part(Some(0)));
                    add(&edges.to, part(Some(1)));
                    if let EdgePattern::Grid { weight } = pattern {
                        add(weight, part(None));
                        // A connected graph must have no more vertices than the grid takes in.
                        let size =
                            most_edges(model, edges, size).map(|it| grid_size(edges, it) as i128);
                        if let (Some(name), Some(size)) = (&edges.vertices, size) {
                            add(name, ColumnSource::Values(Pattern::Near(size)));
                        }
                    }
                }
            }
        }
        Self { columns, seed }
    }

    #[inline]
    fn source_of(&self, var: VarId) -> Option<&ColumnSource> {
        if self.columns.is_empty() {
            None
        } else {
            Some(&self.columns.iter().rfind(|it| it.0 == var)?.1)
        }
    }

    /// The pattern of a value that is drawn by itself.
    #[inline]
    pub fn pattern_of(&self, var: VarId) -> Option<&Pattern> {
        if let ColumnSource::Values(pattern) = self.source_of(var)? { Some(pattern) } else { None }
    }

    /// The `count` values of the list `var`, if an override gives them.
    #[inline]
    pub fn column(&self, planner: &mut Planner, var: VarId, count: usize) -> Option<Column> {
        let source = self.source_of(var)?;
        let range = Some(planner.state.list_range(var)).filter(|it| !it.is_empty())?;
        match source {
            ColumnSource::Values(pattern) => {
                Some(whole_list(planner, (var, range), pattern, count))
            }
            ColumnSource::Edges(edges, pattern, end) => {
                let (first, list) = self.edges(planner.state, edges, pattern, count)?;
                let weights = Interval::new(range.nearest(1), range.hi);
                let value = |edge: [usize; 2]| match *end {
                    Some(end) => first + edge[end] as i128,
                    None if edge[0].abs_diff(edge[1]) == 1 => weights.lo,
                    None => uniform(planner.rng, weights),
                };
                Some(list.into_iter().map(value).collect())
            }
        }
    }

    /// The first vertex's label and the edges, unless the graph is too small for the pattern.
    fn edges(
        &self,
        state: &State,
        edges: &Edges,
        pattern: &EdgePattern,
        count: usize,
    ) -> Option<(i128, Vec<[usize; 2]>)> {
        let model = state.model;
        let [from, to] = [model.find(&edges.from)?, model.find(&edges.to)?];
        let is_in_row = model.vars[from].parent == model.vars[to].parent;
        let [first, last] =
            [from, if is_in_row { to } else { from }].map(|it| state.list_range(it));
        let vertices = usize::try_from(last.hi.max(first.hi) - first.lo + 1).ok()?.min(count + 1);
        // Each column draws the edges anew, so they must not depend on the planner's generator.
        let rng = &mut Rng::with_seed(self.seed);
        (vertices >= 2 * GRID_ROWS).then(|| (first.lo, pattern.edges(rng, edges, vertices, count)))
    }
}

fn whole_list(
    planner: &mut Planner,
    (var, range): (VarId, Interval),
    pattern: &Pattern,
    count: usize,
) -> Column {
    let (model, mut list) = (planner.state.model, planner.list(var, pattern, count, false));
    pattern.complete(planner.rng, planner.scale.window(model, var, range), count, &mut list);
    match &model.vars[var].kind {
        // Most places in a line cannot hold a blank.
        VarKind::Letter(it) if matches!(it[..], [_, .., b' ']) => {
            list.iter().map(|place| place.min(it.len() as i128 - 2)).collect()
        }
        _ => list,
    }
}

impl EdgePattern {
    /// `count` edges, which repeat if the pattern has fewer. Vertices count from 0.
    fn edges(
        &self,
        rng: &mut Rng,
        graph: &Edges,
        vertices: usize,
        count: usize,
    ) -> Vec<[usize; 2]> {
        if let Self::Tree { shape, is_swapped } = *self {
            let tree = (1..vertices).map(|to| [shape.parent(rng, to, vertices), to]);
            let from_ends = (2..vertices - 2).flat_map(|to| [[0, to], [vertices - 1, to]]).cycle();
            let turned = |[from, to]: [usize; 2]| if is_swapped { [to, from] } else { [from, to] };
            return tree.chain(from_ends).take(count).map(turned).collect();
        }
        // The vertices of the grid are numbered column by column.
        let used = grid_size(graph, count).min(vertices - vertices % GRID_ROWS);
        let mut list = Vec::new();
        for vertex in 0..used {
            if (vertex + 1) % GRID_ROWS != 0 {
                list.push([vertex, vertex + 1]);
                list.extend(is_two_way(graph).then_some([vertex + 1, vertex]));
            }
            list.extend((vertex + GRID_ROWS < used).then_some([vertex, vertex + GRID_ROWS]));
        }
        rng.shuffle(&mut list);
        list.into_iter().cycle().take(count).collect()
    }
}

fn is_two_way(graph: &Edges) -> bool {
    graph.is_directed && !graph.is_acyclic
}

/// How many vertices a grid of at most `count` edges has.
fn grid_size(graph: &Edges, count: usize) -> usize {
    (count / (2 + usize::from(is_two_way(graph))) / GRID_ROWS).max(2) * GRID_ROWS
}

fn most_edges(model: &Model, graph: &Edges, size: InputSize) -> Option<usize> {
    let rows = &model.loops[model.vars[model.find(&graph.from)?].parent?];
    let most = model.range_of(&rows.count).hi;
    let limit = if let InputSize::Exactly(size) = size { size.into() } else { most };
    usize::try_from(most.min(limit)).ok()
}
