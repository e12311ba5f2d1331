//! Subtasks that list their cases, as `[groups]` with points.

use std::collections::{HashSet, VecDeque};

use crate::intake::Draft;
use crate::intake::note::list;
use crate::judging::sum;
use crate::workspace::{Scoring, Subtask};

pub const FULL_SCORE: f64 = 100.0;
/// Keeps every sum of points finite.
const MOST_POINTS: f64 = 1e18;
/// Putting them in order takes the square of their number.
const MOST_SUBTASKS: usize = 1000;
pub const NO_SCORES: &str = "every case has to pass, and no score is given";

/// A subtask as Polygon, Hydro and Luogu describe it.
pub struct ListedSubtask {
    pub name: String,
    pub scoring: Scoring,
    /// The name and the points of each case. Under `Min`, the least of these points count.
    pub cases: Vec<(String, f64)>,
    pub needs: Vec<String>,
}

/// The group may be there already, with other keys.
pub fn add_group(draft: &mut Draft, name: &str, subtask: Subtask) {
    let group = draft.spec.groups.entry(name.to_owned()).or_default();
    group.subtask = subtask;
}

/// The subtasks may come in any order. What a spec would refuse is left out, with a warning.
pub fn add_all(draft: &mut Draft, subtasks: Vec<ListedSubtask>) {
    if subtasks.len() > MOST_SUBTASKS {
        return draft.cannot_honour(format!("over {MOST_SUBTASKS} subtasks"), NO_SCORES);
    }
    let has_points = subtasks.iter().flat_map(|it| &it.cases).any(|case| case.1 > 0.0);
    let (mut waiting, empty): (VecDeque<_>, _) =
        subtasks.into_iter().partition(|it| !it.cases.is_empty());
    if !empty.is_empty() {
        let names = Vec::from_iter(empty.into_iter().map(|it| it.name));
        draft.cannot_honour(list(&names), "a subtask without cases is left out");
    }
    let known: HashSet<_> = waiting.iter().map(|it| it.name.clone()).collect();
    let mut added = HashSet::new();
    loop {
        let is_met = |need: &String| added.contains(need) || !known.contains(need);
        // If none is ready, the needs form a cycle.
        let ready = waiting.iter().position(|it| it.needs.iter().all(is_met));
        let Some(mut subtask) = waiting.remove(ready.unwrap_or(0)) else {
            return;
        };
        let unmet = Vec::from_iter(subtask.needs.extract_if(.., |need| !added.contains(need)));
        if !unmet.is_empty() {
            let what = format!("that {} needs {}", subtask.name, list(&unmet));
            draft.cannot_honour(what, "there is no such subtask, or the needs form a cycle");
        }
        match added.insert(subtask.name.clone()) {
            true => add(draft, &subtask, has_points),
            false => draft.cannot_honour(format!("a second {}", subtask.name), "it earns nothing"),
        }
    }
}

fn add(draft: &mut Draft, listed: &ListedSubtask, has_points: bool) {
    let group = |cases: &[(String, f64)]| Subtask {
        points: has_points.then(|| match listed.scoring {
            Scoring::Min => least_points(cases),
            Scoring::Sum => sum(cases.iter().map(|case| case.1)),
        }),
        scoring: if has_points { listed.scoring } else { Scoring::default() },
        cases: Some(cases.iter().map(|case| case.0.clone()).collect()),
        needs: listed.needs.clone(),
        ..Subtask::default()
    };
    let runs = Vec::from_iter(listed.cases.chunk_by(|a, b| a.1 == b.1));
    if listed.scoring == Scoring::Min || runs.len() == 1 {
        return add_group(draft, &listed.name, group(&listed.cases));
    }
    // A group gives its cases equal parts, so each run of equal points needs a group of its own.
    add_group(draft, &listed.name, Subtask { points: None, ..group(&listed.cases) });
    for (number, run) in (1..).zip(runs).filter(|(_, run)| run[0].1 > 0.0) {
        let last = run[1..].last().map_or(String::new(), |last| format!("-to-{}", last.0));
        let mut name = format!("{}-{}{last}", listed.name, run[0].0);
        // A case may be listed twice.
        while draft.spec.groups.contains_key(&name) {
            name = format!("{name}-{number}");
        }
        add_group(draft, &name, group(run));
    }
}

pub fn least_points(cases: &[(String, f64)]) -> f64 {
    cases.iter().map(|case| case.1).fold(f64::MAX, f64::min)
}

pub fn parse_points(text: &str) -> Result<f64, String> {
    let points = text.parse().ok().filter(|it| (0.0..=MOST_POINTS).contains(it));
    points.ok_or_else(|| format!("it must be a number from 0 to {MOST_POINTS:e}"))
}

/// Shares what the given scores leave of `total` among the others, in whole points as Hydro does:
/// the last ones get one more, and the very last any fraction.
pub fn share_out(total: f64, given: &[Option<f64>]) -> Vec<f64> {
    let left = (total - given.iter().flatten().sum::<f64>()).max(0.0);
    let mut open = given.iter().filter(|it| it.is_none()).count() as f64;
    let (each, extra) = ((left / open).floor(), left.floor() % open);
    let next = |given: &Option<f64>| {
        given.unwrap_or_else(|| {
            open -= 1.0;
            each + f64::from(open < extra) + if open == 0.0 { left.fract() } else { 0.0 }
        })
    };
    given.iter().map(next).collect()
}
