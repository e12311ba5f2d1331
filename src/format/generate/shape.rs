//! Draws the edges of trees and graphs.

use std::collections::HashSet;

use fastrand::Rng;

use crate::format::model::Graph;

/// How a tree grows. A graph has such a tree among its edges, or a part of one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Path,
    Star,
    Random,
    /// Each vertex hangs from one of the last few.
    Deep,
    Binary,
    Caterpillar,
    /// A path that ends in a star.
    Broom,
}

impl Shape {
    /// In the order in which the largest inputs try them.
    pub const ALL: &[Self] = &[
        Self::Path,
        Self::Star,
        Self::Random,
        Self::Deep,
        Self::Binary,
        Self::Caterpillar,
        Self::Broom,
        Self::Random,
    ];

    /// An earlier vertex for `vertex` to hang from. They count from 0, which is the root.
    pub fn parent(self, rng: &mut Rng, vertex: usize, vertices: usize) -> usize {
        match self {
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Random => rng.usize(..vertex),
            Self::Deep => rng.usize(vertex.saturating_sub(3)..vertex),
            Self::Binary => (vertex - 1) / 2,
            Self::Caterpillar => (vertex - 1) & !1,
            Self::Broom => (vertex - 1).min(vertices / 2),
        }
    }

    /// `count` edges between vertices that count from 0, or as many as there are. Unless they are
    /// `shuffled`, the tree's edges come first, from the root down.
    pub fn edges(
        self,
        rng: &mut Rng,
        graph: &Graph,
        vertices: usize,
        count: usize,
        shuffled: bool,
    ) -> Vec<[usize; 2]> {
        if vertices == 0 {
            return Vec::new();
        }
        let spans = graph.connected || !shuffled || rng.bool();
        let in_tree = if spans { count.min(vertices - 1) } else { 0 };
        let mut edges: Vec<_> = (1..=in_tree)
            .map(|vertex| [self.parent(rng, vertex, vertices), vertex])
            .collect();
        if graph.simple {
            fill_simple(rng, &mut edges, graph.directed, vertices, count);
        } else {
            edges.resize_with(count, || [rng.usize(..vertices), rng.usize(..vertices)]);
        }
        if shuffled {
            // A huge graph with few edges keeps its labels.
            if vertices <= 2 * count + 2 {
                let mut labels: Vec<_> = (0..vertices).collect();
                let kept = usize::from(rng.bool());
                rng.shuffle(&mut labels[kept..]);
                edges
                    .iter_mut()
                    .for_each(|edge| *edge = edge.map(|end| labels[end]));
            }
            rng.shuffle(&mut edges);
            if !graph.directed {
                edges
                    .iter_mut()
                    .for_each(|edge| edge.rotate_left(usize::from(rng.bool())));
            }
        }
        edges
    }
}

/// Adds edges that are neither loops nor repeats.
fn fill_simple(
    rng: &mut Rng,
    edges: &mut Vec<[usize; 2]>,
    directed: bool,
    vertices: usize,
    count: usize,
) {
    let mut seen: HashSet<_> = edges.iter().copied().collect();
    let mut is_new =
        |&[from, to]: &[usize; 2]| (from < to || directed && from != to) && seen.insert([from, to]);
    if vertices.saturating_mul(vertices - 1) <= 4 * count {
        let pairs = (0..vertices).flat_map(|from| (0..vertices).map(move |to| [from, to]));
        let mut others: Vec<_> = pairs.filter(is_new).collect();
        rng.shuffle(&mut others);
        others.truncate(count - edges.len());
        edges.append(&mut others);
    } else {
        while edges.len() < count {
            edges.extend(Some([rng.usize(..vertices), rng.usize(..vertices)]).filter(&mut is_new));
        }
    }
}
