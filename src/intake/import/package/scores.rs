//! A scoring package's groups, as `[groups]` with points; or its objective, if scores have no bound.

use std::collections::{BTreeMap, BTreeSet};

use super::contents::Package;
use crate::error::Result;
use crate::intake::import::subtasks::{NO_SCORES, add_group};
use crate::intake::import::yaml::Yaml;
use crate::intake::{Draft, paths};
use crate::text::natural_order;
use crate::workspace::{Objective, Scoring, Subtask};

const APPROXIMATE: &str = "scores may differ from the judge's";
const DEEPEST_GROUP: usize = 32;
pub const LEGACY_KEYS: [&str; 5] =
    ["grading", "grader_flags", "accept_score", "reject_score", "range"];
pub const KEYS_2025: [&str; 3] = ["max_score", "score_aggregation", "require_pass"];

/// The folders of cases, and their settings.
struct Data {
    /// By the folder's name under `data/`. The empty name is `data/` itself.
    settings: BTreeMap<String, Yaml>,
    /// The cases that lie directly in each folder, and the folders that do.
    contents: BTreeMap<String, (usize, BTreeSet<String>)>,
}

pub(super) fn read(package: &Package, draft: &mut Draft) -> Result<()> {
    if !package.is_scoring()? {
        return Ok(());
    }
    let mut data = Data { settings: BTreeMap::new(), contents: BTreeMap::new() };
    for (path, file) in package.tree.under("data/") {
        if let (folder, "testdata.yaml" | "test_group.yaml") = paths::split_folder(&path[5..]) {
            let folder = folder.trim_end_matches('/').to_owned();
            data.settings.insert(folder, package.settings(file)?);
        }
    }
    for case in &draft.cases {
        let mut folders = above(&case.name).peekable();
        let own = folders.peek().copied().unwrap_or("");
        data.contents.entry(own.to_owned()).or_default().0 += 1;
        for (inner, outer) in folders.zip(above(own)) {
            let (_, inside) = data.contents.entry(outer.to_owned()).or_default();
            inside.insert(inner.to_owned());
        }
    }
    // Packages of the drafts between the two formats keep the legacy keys, so the keys decide.
    let is_used = |key: &&str| data.settings.values().any(|it| it.get(key).is_some());
    let is_legacy = match (LEGACY_KEYS.iter().any(is_used), KEYS_2025.iter().any(is_used)) {
        (legacy, modern) if legacy != modern => legacy,
        _ => package.is_legacy,
    };
    let unread = if is_legacy { &KEYS_2025[..] } else { &LEGACY_KEYS };
    for key in unread.iter().copied().filter(is_used) {
        draft.cannot_honour(format!("`{key}` under data/"), "it belongs to the other format");
    }
    match is_legacy {
        _ if data.contents.keys().any(|name| above(name).count() > DEEPEST_GROUP) => {
            draft.cannot_honour("groups that are nested so deep", NO_SCORES);
            Ok(())
        }
        true => data.read_legacy(package, draft),
        false => data.read_2025(draft),
    }
}

/// The folders that hold `name`, from the nearest up to the empty name.
fn above(name: &str) -> impl Iterator<Item = &str> {
    let folders = name.rmatch_indices('/').map(|(at, _)| &name[..at]);
    folders.chain((!name.is_empty()).then_some(""))
}

fn number(text: &str) -> Result<f64, String> {
    match text {
        "unbounded" => Ok(f64::INFINITY),
        _ => (text.parse().ok().filter(|it: &f64| *it >= 0.0))
            .ok_or_else(|| "it must be a number, zero or more".to_owned()),
    }
}

fn subtask(points: f64, scoring: Scoring) -> Subtask {
    Subtask { points: Some(points), scoring, ..Subtask::default() }
}

/// What the default grader of the legacy format does in one folder.
struct Grader {
    /// `sum`, `avg`, `min` or `max`.
    mode: String,
    /// A rejected case or group leaves the others their score.
    is_lenient: bool,
    ignores_sample: bool,
    stops_at_rejection: bool,
}

impl Data {
    fn folders_in(&self, name: &str) -> Vec<&str> {
        let inside = self.contents.get(name).into_iter().flat_map(|it| &it.1);
        let mut inside: Vec<_> = inside.map(String::as_str).collect();
        inside.sort_by(|a, b| natural_order(a, b));
        inside
    }

    fn read_2025(&self, draft: &mut Draft) -> Result<()> {
        let read = |name: &str, most: f64, aggregation: &str| -> Result<Subtask> {
            let Some(own) = self.settings.get(name) else {
                return Ok(subtask(most, Scoring::Sum));
            };
            let scoring = match own.text_at("score_aggregation").unwrap_or(aggregation) {
                "sum" => Scoring::Sum,
                _ => Scoring::Min,
            };
            Ok(Subtask {
                needs: (own.get("require_pass")).map_or(Ok(Vec::new()), Yaml::words)?,
                ..subtask(own.parsed("max_score", number)?.unwrap_or(most), scoring)
            })
        };
        let secret = read("secret", 100.0, "sum")?;
        let mut groups = Vec::new();
        for name in self.folders_in("secret") {
            if self.settings.contains_key(name) {
                let mut group = read(name, f64::INFINITY, "pass-fail")?;
                group.needs.extend_from_slice(&secret.needs);
                groups.push((name, group));
            }
        }
        if groups.is_empty() || secret.scoring == Scoring::Min {
            if !groups.is_empty() {
                draft.cannot_honour("groups under a `secret` that is not a sum", APPROXIMATE);
            }
            groups = vec![("secret", secret)];
        }
        self.keep(groups, Objective::Max, draft);
        Ok(())
    }

    /// Writes the groups into the spec. If some score has no bound, it is an optimisation problem.
    fn keep(&self, groups: Vec<(&str, Subtask)>, objective: Objective, draft: &mut Draft) {
        let is_unbounded = |(_, group): &(_, Subtask)| group.points == Some(f64::INFINITY);
        let has_validator = draft.spec.checker.is_some() || draft.spec.interactor.is_some();
        if groups.iter().any(is_unbounded) || objective == Objective::Min {
            match has_validator {
                true => draft.spec.objective = Some(objective),
                false => return draft.cannot_honour("scores without a bound", NO_SCORES),
            }
            let effect = "the score is the sum over all cases, the samples too";
            return draft.cannot_honour("the groups of an optimisation problem", effect);
        }
        for (name, mut group) in groups {
            let unknown = group.needs.extract_if(.., |need| {
                need.as_str() == name || !(need == "sample" || draft.spec.groups.contains_key(need))
            });
            for need in Vec::from_iter(unknown) {
                let what = format!("that {name} requires `{need:.40}`");
                draft.cannot_honour(what, "no earlier group has that name");
            }
            // A package without samples has none to fail.
            group.needs.retain(|need| self.contents.contains_key(need));
            for need in &group.needs {
                draft.spec.groups.entry(need.clone()).or_default();
            }
            add_group(draft, name, group);
        }
    }

    /// The value of `key` for this folder, or for the nearest above it that has one.
    fn inherited(&self, name: &str, key: &str) -> Option<&Yaml> {
        let mut folders = [name].into_iter().chain(above(name));
        folders.find_map(|name| self.settings.get(name).filter(|it| it.get(key).is_some()))
    }

    fn grader(&self, name: &str) -> Grader {
        let text = |key| self.inherited(name, key).and_then(|it| it.text_at(key));
        let flags = text("grader_flags").unwrap_or("").split_whitespace();
        let last_of = |modes: &[&str]| flags.clone().rfind(|flag| modes.contains(flag));
        let verdict_mode = last_of(&["worst_error", "first_error", "always_accept"]);
        Grader {
            mode: (last_of(&["sum", "avg", "min", "max"]).unwrap_or("sum")).to_owned(),
            is_lenient: verdict_mode == Some("always_accept")
                || last_of(&["accept_if_any_accepted"]).is_some(),
            ignores_sample: last_of(&["ignore_sample"]).is_some(),
            stops_at_rejection: text("on_reject") != Some("continue"),
        }
    }

    fn read_legacy(&self, package: &Package, draft: &mut Draft) -> Result<()> {
        if (self.settings.values()).any(|it| it.text_at("grading") == Some("custom")) {
            draft.cannot_honour("a custom grader", NO_SCORES);
            return Ok(());
        }
        let gives_points =
            |it: &Yaml| it.text_at("reject_score").is_some_and(|it| number(it) != Ok(0.0));
        if self.settings.values().any(gives_points) {
            draft.cannot_honour("`reject_score`", "a rejected case earns nothing");
        }
        let is_scored_by_validator = package.words("validation")?.iter().any(|it| it == "score");
        let mut groups = self.legacy_groups("secret", is_scored_by_validator, draft)?;
        let root = self.grader("");
        if !root.ignores_sample && self.contents.contains_key("sample") {
            if !root.is_lenient || root.stops_at_rejection {
                (groups.iter_mut()).for_each(|(_, group)| group.needs.push("sample".into()));
            }
            let samples = self.legacy_groups("sample", is_scored_by_validator, draft)?;
            groups.splice(..0, samples.into_iter().filter(|it| it.1.points != Some(0.0)));
            if root.mode != "sum" {
                draft
                    .cannot_honour(format!("the grader's `{}` over data/", root.mode), APPROXIMATE);
            }
        }
        let grading = package.about.get("grading").or(package.about.get("scoring"));
        let objective = match grading.and_then(|it| it.text_at("objective")) {
            Some("min") => Objective::Min,
            _ => Objective::Max,
        };
        self.keep(groups, objective, draft);
        Ok(())
    }

    /// The groups whose points add up to the score of the folder `name`.
    fn legacy_groups<'a>(
        &'a self,
        name: &'a str,
        is_scored_by_validator: bool,
        draft: &mut Draft,
    ) -> Result<Vec<(&'a str, Subtask)>> {
        let grader = self.grader(name);
        let cases = self.contents.get(name).map_or(0, |it| it.0);
        let mut inner = Vec::new();
        for folder in self.folders_in(name) {
            inner.push(self.legacy_groups(folder, is_scored_by_validator, draft)?);
        }
        let are_independent = grader.is_lenient && !grader.stops_at_rejection;
        if cases == 0 && (inner.len() == 1 || are_independent && grader.mode == "sum") {
            return Ok(inner.concat());
        }
        let accept_score = self.inherited(name, "accept_score");
        let each = accept_score.map_or(Ok(None), |it| it.parsed("accept_score", number))?;
        let total = |groups: &Vec<(_, Subtask)>| groups.iter().filter_map(|it| it.1.points).sum();
        let parts = std::iter::repeat_n(each.unwrap_or(1.0), cases).chain(inner.iter().map(total));
        let range = (self.inherited(name, "range")).and_then(|it| it.text_at("range"));
        let top = range.and_then(|range| number(range.split_whitespace().nth(1)?).ok());
        let points = match &*grader.mode {
            _ if is_scored_by_validator && cases > 0 => top.unwrap_or(f64::INFINITY),
            "min" => parts.reduce(f64::min).unwrap_or(0.0),
            "max" => parts.reduce(f64::max).unwrap_or(0.0),
            "avg" => parts.sum::<f64>() / (cases + inner.len()).max(1) as f64,
            _ => parts.sum(),
        };
        let adds_up = ["sum", "avg"].contains(&&*grader.mode);
        let is_exact = match grader.is_lenient {
            _ if is_scored_by_validator => {
                inner.is_empty()
                    && (grader.mode == "min" || grader.mode == "sum" && are_independent)
            }
            true => grader.mode == "min" || adds_up && are_independent && inner.is_empty(),
            false => inner.iter().flatten().all(|it| it.1.scoring == Scoring::Min),
        };
        if !is_exact && points.is_finite() && points > 0.0 {
            draft.cannot_honour(format!("the grader's flags for {name} exactly"), APPROXIMATE);
        }
        let scoring = match adds_up && (grader.is_lenient || is_scored_by_validator) {
            true => Scoring::Sum,
            false => Scoring::Min,
        };
        Ok(vec![(name, subtask(points, scoring))])
    }
}
