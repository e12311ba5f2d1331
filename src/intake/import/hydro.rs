//! Hydro's `config.yaml`, and the subtasks that Hydro reads from the names of files.

use std::collections::HashSet;
use std::time::Duration;

use super::limits::{CaseLimits, take_largest};
use super::pairing::Paired;
use super::programs::{in_jury, may_give_points, mentions, take_standard_checker, take_testlib};
use super::subtasks::{self, FULL_SCORE, ListedSubtask, parse_points, share_out};
use super::tree::Tree;
use super::yaml::Yaml;
use crate::error::Result;
use crate::intake::Draft;
use crate::units::{Size, parse_time};
use crate::workspace::{CompareMode, PointsScale, Protocol, Scoring};

const USUAL_LIMITS: (Duration, Size) = (Duration::from_secs(1), Size::mib(256));

/// The keys that are read here, or that have no bearing on a verdict.
const KNOWN_KEYS: &str =
    "type time memory filename checker_type checker interactor cases subtasks detail";

/// Keys that bear on verdicts and are not read, each with what that means.
const UNREAD_KEYS: [(&str, &str); 7] = [
    ("multi_pass", "only the first pass is run, so AC means little"),
    ("time_limit_rate", "every language gets the same limits"),
    ("memory_limit_rate", "every language gets the same limits"),
    ("validator", "inputs are not checked"),
    ("langs", "every language is taken"),
    ("user_extra_files", "a solution is built and run alone"),
    ("judge_extra_files", "the checker gets only the headers beside it"),
];

struct HydroSubtask<'a> {
    id: u32,
    settings: &'a Yaml,
    kind: &'a str,
    /// The name and the settings of each case.
    cases: Vec<(String, &'a Yaml)>,
}

/// Other programs have a `config.yaml` too.
pub fn is_config(config: &Yaml) -> bool {
    let mut keys = KNOWN_KEYS.split(' ').chain(UNREAD_KEYS.map(|it| it.0));
    config.entries().is_empty() || keys.any(|key| config.get(key).is_some())
}

/// Paths in `config` start at `folder`.
pub fn read(
    config: &Yaml,
    tree: &Tree,
    folder: &str,
    paired: &mut Paired,
    draft: &mut Draft,
) -> Result<()> {
    take_programs(config, tree, folder, draft)?;
    if let Some(stem) = config.text_at("filename") {
        draft.set_files(Some(&format!("{stem}.in")), Some(&format!("{stem}.out")));
    }
    name_unread_keys(config, draft);

    let unset = Yaml::default();
    let declared = match config.list_at("cases") {
        [] => Vec::from_iter(config.list_at("subtasks").iter().map(|it| (it, it.list_at("cases")))),
        cases => vec![(&unset, cases)],
    };
    let mut subtasks = Vec::new();
    for (position, &(settings, listed)) in (1..).zip(&declared) {
        let id = settings.text_at("id").and_then(|id| id.parse().ok()).unwrap_or(position);
        let usual_kind = if settings.is_map() { "min" } else { "sum" };
        let kind = settings.text_at("type").unwrap_or(usual_kind);
        let case = |node| Some((listed_case(node, tree, folder, paired, draft)?, node));
        subtasks.push(HydroSubtask {
            id,
            settings,
            kind,
            cases: listed.iter().filter_map(case).collect(),
        });
    }
    if declared.iter().all(|(_, listed)| listed.is_empty()) {
        assign_by_name(paired, &unset, &mut subtasks);
    }
    subtasks.sort_by_key(|it| it.id);
    let cases = subtasks.iter().flat_map(|it| &it.cases);
    paired.keep_only(&HashSet::from_iter(cases.map(|case| &*case.0)));

    take_limits(config, &subtasks, draft)?;
    // One plain sum says no more than the count of passed cases, unless a case can earn a part.
    if !declared.is_empty() || subtasks.iter().any(|it| it.kind != "sum") || may_give_points(draft)?
    {
        take_scores(&subtasks, draft)?;
    }
    Ok(())
}

fn take_programs(config: &Yaml, tree: &Tree, folder: &str, draft: &mut Draft) -> Result<()> {
    let file = |key| config.text_at(key).or_else(|| config.get(key)?.text_at("file"));
    let take = |name, draft: &mut Draft| take_testlib(tree, &format!("{folder}{name}"), draft);
    match config.text_at("type").unwrap_or("default") {
        "default" => {}
        "interactive" => {
            draft.spec.is_interactive = true;
            draft.spec.interactor = file("interactor").map_or(Ok(None), |it| take(it, draft))?;
        }
        kind => {
            draft.cannot_honour(format!("the type `{kind}`"), "it is judged as an ordinary problem")
        }
    }
    match (config.text_at("checker_type").unwrap_or("default"), file("checker")) {
        // On Hydro the interactor alone decides.
        _ if draft.spec.is_interactive => {}
        ("default", None) => {}
        ("default", Some(name)) => draft.cannot_honour(
            format!("`checker: {name}`"),
            "without a `checker_type`, Hydro too compares outputs as text",
        ),
        ("strict", _) => draft.spec.compare = Some(CompareMode::Exact),
        ("testlib", Some(name)) if !name.contains('.') => take_standard_checker(name, draft),
        ("testlib", Some(name)) => draft.spec.checker = take(name, draft)?,
        ("kattis", Some(name)) => {
            (draft.spec.checker, draft.spec.protocol) = (take(name, draft)?, Protocol::Icpc)
        }
        (kind, _) => {
            draft.cannot_honour(format!("a `{kind}` checker"), "outputs are compared as text")
        }
    }
    if draft.spec.protocol == Protocol::Testlib && may_give_points(draft)? {
        draft.spec.checker_points = PointsScale::ShareOrPercent;
    }
    // Hydro lets a checker's message start with one of these, to set the case's result.
    for command in ["score", "status"] {
        if in_jury(draft, mentions, &[&format!("\"{command}(")])? {
            let what = format!("`{command}(N)` in the checker's messages");
            draft.cannot_honour(what, "only the checker's verdict and its `quitp` points count");
        }
    }
    Ok(())
}

fn name_unread_keys(config: &Yaml, draft: &mut Draft) {
    for (key, value) in config.entries() {
        let is_idle = value.items().is_empty()
            || key == "multi_pass" && matches!(value.as_text(), Some("0" | "1"));
        if !is_idle && !KNOWN_KEYS.split(' ').any(|known| known == key) {
            let effect = UNREAD_KEYS.iter().find(|it| it.0 == key);
            draft.cannot_honour(
                format!("`{key:.40}`"),
                effect.map_or("no such setting is read", |it| it.1),
            );
        }
    }
}

/// The name of the case that `node` lists.
fn listed_case(
    node: &Yaml,
    tree: &Tree,
    folder: &str,
    paired: &mut Paired,
    draft: &mut Draft,
) -> Option<String> {
    let path = |key| {
        let name = node.text_at(key).filter(|name| !["", "/dev/null"].contains(name))?;
        Some(format!("{folder}{name}"))
    };
    let (input, answer) = (path("input"), path("output"));
    let case = paired.join(tree, input.as_deref(), answer.as_deref());
    if case.is_none() {
        let what = format!("the case {:.80}", input.or(answer).unwrap_or("without files".into()));
        draft.cannot_honour(what, "its input or its answer is missing, so scores may differ");
    }
    case
}

/// Where no cases are listed, `a2-7` is case 7 of subtask 2, and `a7` is a case of subtask 1.
fn assign_by_name<'a>(paired: &Paired, unset: &'a Yaml, subtasks: &mut Vec<HydroSubtask<'a>>) {
    let is_digit = |c: char| c.is_ascii_digit();
    for case in &paired.cases {
        let before = case.name.trim_end_matches(is_digit).strip_suffix(['-', '_']);
        let digits = before.map(|it| &it[it.trim_end_matches(is_digit).len()..]);
        let named = digits.and_then(|digits| digits.parse().ok());
        let (id, kind) = named.map_or((1, "sum"), |id| (id, "min"));
        let case = (case.name.clone(), unset);
        match subtasks.iter_mut().rfind(|it| it.id == id) {
            Some(subtask) => subtask.cases.push(case),
            None => subtasks.push(HydroSubtask { id, settings: unset, kind, cases: vec![case] }),
        }
    }
}

fn take_limits(config: &Yaml, subtasks: &[HydroSubtask], draft: &mut Draft) -> Result<()> {
    let time = |text: &str| match text.parse::<u64>() {
        Ok(millis) => parse_time(&format!("{millis} ms")),
        Err(_) => parse_time(text),
    };
    let mut limits = Vec::new();
    for subtask in subtasks {
        for (case, settings) in &subtask.cases {
            let levels = [settings, subtask.settings, config];
            limits.push(CaseLimits {
                case: case.clone(),
                time: Yaml::first(&levels, "time", time)?,
                memory: Yaml::first(&levels, "memory", |text| Size::parse(text, Size::mib(1)))?,
            });
        }
    }
    take_largest(&limits, USUAL_LIMITS, draft);
    Ok(())
}

fn take_scores(subtasks: &[HydroSubtask], draft: &mut Draft) -> Result<()> {
    // Hydro takes a score of 0 for one that is not given.
    let score = |node: &Yaml| Ok(node.parsed("score", parse_points)?.filter(|it| *it > 0.0));
    let given: Vec<_> = subtasks.iter().map(|it| score(it.settings)).collect::<Result<_>>()?;
    let mut listed = Vec::new();
    for (subtask, total) in subtasks.iter().zip(share_out(FULL_SCORE, &given)) {
        let name = format!("subtask-{}", subtask.id);
        let given: Vec<_> = subtask.cases.iter().map(|it| score(it.1)).collect::<Result<_>>()?;
        let (scoring, points) = match subtask.kind {
            "sum" => (Scoring::Sum, share_out(total, &given)),
            _ => (Scoring::Min, given.iter().map(|it| it.unwrap_or(total).min(total)).collect()),
        };
        if !["sum", "min"].contains(&subtask.kind) {
            let what = format!("the type `{:.40}` of {name}", subtask.kind);
            draft.cannot_honour(what, "its worst case counts");
        }
        let needs = subtask.settings.get("if").map_or(Ok(Vec::new()), Yaml::words)?;
        listed.push(ListedSubtask {
            name,
            scoring,
            cases: subtask.cases.iter().map(|case| case.0.clone()).zip(points).collect(),
            needs: needs.iter().map(|id| format!("subtask-{id}")).collect(),
        });
    }
    subtasks::add_all(draft, listed);
    Ok(())
}
