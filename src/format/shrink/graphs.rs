//! Edits that keep a tree a tree, and a graph simple or connected.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::cells::{self, Cell, Slot};
use super::replay::Draft;
use super::{Edit, Pass, Shrinker};
use crate::format::components::Components;
use crate::format::expr::Expr;
use crate::format::model::{Graph, Role};

/// An input with more graphs than this has only its first ones replaced.
const MOST_GRAPHS: usize = 8;

/// A row of a graph's loop.
struct Edge {
    row: usize,
    ends: [Slot; 2],
}

impl Shrinker<'_> {
    /// The graphs whose loops start among `places`: the loop's cell, its count, and the graph.
    fn graphs(&self, places: Range<usize>) -> impl Iterator<Item = (usize, &Expr, &Graph)> {
        places.filter_map(|at| {
            let Cell::Loop(id, _) = self.best[at] else {
                return None;
            };
            let rows = &self.model.loops[id];
            Some((at, &rows.count, rows.graph.as_ref()?))
        })
    }

    fn edges(&self, at: usize, graph: &Graph) -> Vec<Edge> {
        let edge = |row: Range<usize>| {
            let end = |var| {
                let slot = cells::slots(&self.best[row.clone()]).find(|slot| slot.var == var)?;
                Some(Slot {
                    at: row.start + slot.at,
                    ..slot
                })
            };
            let ends = [end(graph.ends[0])?, end(graph.ends[1])?];
            Some(Edge {
                row: row.start,
                ends,
            })
        };
        cells::rows(self.model, &self.best, at)
            .into_iter()
            .filter_map(edge)
            .collect()
    }

    /// Takes the vertices `gone`, which count from 0, out of the graphs that have `length`
    /// vertices. Each merges into a neighbour if the graph `contracts`, and else loses its edges.
    /// Gives `None` if there is no such graph.
    pub(super) fn without_vertices(
        &self,
        draft: &Draft,
        length: Slot,
        scope: Range<usize>,
        gone: Range<usize>,
        contracts: bool,
    ) -> Option<Draft> {
        let sized =
            |(_, _, graph): &(usize, &Expr, &Graph)| graph.vertices.vars().contains(&length.var);
        let graphs: Vec<_> = self.graphs(scope.clone()).filter(sized).collect();
        if graphs.is_empty() || length.value > Components::LARGEST {
            return None;
        }
        let mut draft = draft.clone();
        let renumber = |vertex: usize| {
            if vertex < gone.end {
                vertex
            } else {
                vertex - gone.len()
            }
        };
        for (at, count, graph) in graphs {
            let edges = self.edges(at, graph);
            let vertices_of = |edge: &Edge| edge.ends.map(|end| (end.value - graph.base) as usize);
            let heirs = match contracts {
                true => heirs(edges.iter().map(vertices_of), &gone),
                false => HashMap::new(),
            };
            let survivor = |vertex| match gone.contains(&vertex) {
                true => heirs.get(&vertex).copied().map(renumber),
                false => Some(renumber(vertex)),
            };
            let (mut seen, mut kept) = (HashSet::new(), 0);
            for edge in &edges {
                let [from, to] = vertices_of(edge);
                let ends = survivor(from).zip(survivor(to)).filter(|&(a, b)| {
                    let key = if graph.directed {
                        (a, b)
                    } else {
                        (a.min(b), a.max(b))
                    };
                    (a != b || from == to) && (!graph.simple || seen.insert(key))
                });
                let Some((from, to)) = ends else {
                    draft.without.push(edge.row);
                    continue;
                };
                kept += 1;
                cells::set(&mut draft.cells, edge.ends[0].at, graph.base + from as i128);
                cells::set(&mut draft.cells, edge.ends[1].at, graph.base + to as i128);
            }
            let gives_count = |slot: &Slot| *count == Expr::Var(slot.var) && slot.var != length.var;
            if let Some(slot) = cells::slots(&self.best[..at]).filter(gives_count).last() {
                cells::set(&mut draft.cells, slot.at, kept);
            }
            // Other mentions of vertices, such as a start or a query, follow the new numbers.
            for slot in cells::slots(&self.best).filter(|slot| scope.contains(&slot.at)) {
                let var = &self.model.vars[slot.var];
                let is_vertex = var.role == Role::Index(length.var)
                    && !var.is_permutation
                    && self.model.graph_of(slot.var).is_none();
                if is_vertex
                    && let Some(vertex) = usize::try_from(slot.value - graph.base)
                        .ok()
                        .and_then(survivor)
                {
                    cells::set(&mut draft.cells, slot.at, graph.base + vertex as i128);
                }
            }
        }
        draft.without.sort_unstable();
        Some(draft)
    }

    /// Each graph in `scope` as the plainest star, as the plainest path, and with its vertices
    /// numbered as they appear.
    pub(super) fn plain_graphs(&self, scope: Range<usize>) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (at, _, graph) in self.graphs(scope).take(MOST_GRAPHS) {
            let (base, edges) = (graph.base, self.edges(at, graph));
            let ends = || edges.iter().flat_map(|edge| edge.ends).zip(0i128..);
            let star = ends().map(|(end, number)| (end.at, base + number % 2 * (number / 2 + 1)));
            let path = ends().map(|(end, number)| (end.at, base + (number + 1) / 2));
            let mut labels = HashMap::new();
            let renumbered = ends().map(|(end, _)| {
                let next = base + labels.len() as i128;
                (end.at, *labels.entry(end.value).or_insert(next))
            });
            edits.extend([star.collect(), path.collect(), renumbered.collect()]);
        }
        edits
    }

    pub(super) fn straighten_graphs(&mut self) -> Pass {
        for edit in self.plain_graphs(0..self.best.len()) {
            if self.offer_values(edit)? {
                break;
            }
        }
        Ok(())
    }
}

/// For each vertex in `gone`, the nearest vertex that stays, if a path leads to one.
fn heirs(edges: impl Iterator<Item = [usize; 2]>, gone: &Range<usize>) -> HashMap<usize, usize> {
    let mut neighbours: HashMap<usize, Vec<usize>> = HashMap::new();
    let mut queue = VecDeque::new();
    for (from, to) in edges.flat_map(|[a, b]| [(a, b), (b, a)]) {
        match (gone.contains(&from), gone.contains(&to)) {
            (true, true) => neighbours.entry(from).or_default().push(to),
            (true, false) => queue.push_back((from, to)),
            (false, _) => {}
        }
    }
    let mut heirs = HashMap::new();
    while let Some((vertex, heir)) = queue.pop_front() {
        heirs.entry(vertex).or_insert(heir);
        queue.extend(
            neighbours
                .remove(&vertex)
                .into_iter()
                .flatten()
                .map(|next| (next, heir)),
        );
    }
    heirs
}
