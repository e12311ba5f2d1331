//! Luogu's test data: `config.yml`, whose keys are the files of cases, and programs with fixed names.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::limits::{CaseLimits, take_largest};
use super::pairing::Paired;
use super::programs::{calls, may_give_points, take_testlib};
use super::subtasks::{self, FULL_SCORE, ListedSubtask, least_points, parse_points, share_out};
use super::tree::Tree;
use super::yaml::Yaml;
use crate::error::Result;
use crate::intake::blob::Blob;
use crate::intake::note::list;
use crate::intake::{Draft, Item, Note};
use crate::units::{Size, parse_time};
use crate::workspace::Scoring;

const CHECKER: &str = "checker.cpp";
const GRADER: &str = "interactive_lib.cpp";
/// Assumed for a case without limits of its own. Luogu's manual does not state its defaults.
const USUAL_LIMITS: (Duration, Size) = (Duration::from_secs(1), Size::mib(128));

/// Hydro's settings may have the same file name, but no key of theirs has a dot.
pub fn is_config(config: &Yaml) -> bool {
    config.entries().iter().any(|(key, _)| key.contains('.'))
}

pub fn read(config: &Yaml, tree: &Tree, paired: &mut Paired, draft: &mut Draft) -> Result<()> {
    take_programs(tree, paired, draft)?;
    let (mut settings, mut unknown) = (HashMap::new(), Vec::new());
    for (file, node) in config.entries() {
        match paired.case_of(file) {
            Some(case) => settings.entry(case).or_insert(Vec::new()).push(node),
            None => unknown.push(file.to_owned()),
        }
    }
    if !unknown.is_empty() {
        draft.cannot_honour(format!("the settings of {}", list(&unknown)), "no case has that file");
    }
    let (mut limits, mut given, mut ids) = (Vec::new(), Vec::new(), Vec::new());
    for case in &paired.cases {
        let nodes = settings.get(&case.name).map_or(&[][..], Vec::as_slice);
        limits.push(CaseLimits {
            case: case.name.clone(),
            time: Yaml::first(nodes, "timeLimit", |text| parse_time(&format!("{text} ms")))?,
            memory: Yaml::first(nodes, "memoryLimit", |text| Size::parse(text, Size::kib(1)))?,
        });
        given.push(Yaml::first(nodes, "score", parse_points)?);
        let id = |text: &str| text.parse::<u32>().map_err(|error| error.to_string());
        ids.push(Yaml::first(nodes, "subtaskId", id)?);
    }
    take_largest(&limits, USUAL_LIMITS, draft);
    let is_scored = given.iter().any(Option::is_some) || ids.iter().any(Option::is_some);
    if !is_scored && !may_give_points(draft)? {
        return Ok(());
    }
    // In whole points, some of over 100 cases would be worth nothing.
    let scores = match given.len() as f64 {
        count if !is_scored && count > FULL_SCORE => vec![FULL_SCORE / count; given.len()],
        _ => share_out(FULL_SCORE, &given),
    };
    let mut by_id = BTreeMap::<u32, Vec<_>>::new();
    for ((case, id), score) in paired.cases.iter().zip(ids).zip(&scores) {
        (by_id.entry(id.unwrap_or(0)).or_default()).push((case.name.clone(), *score));
    }
    // The file does not say how a subtask adds up. Where its worst case counts, each case carries
    // the subtask's whole score, and so only that way gives 100 in all.
    let is_min = scores.iter().sum::<f64>() != FULL_SCORE
        && by_id.values().map(|it| least_points(it)).sum::<f64>() == FULL_SCORE;
    let (scoring, rule) = match is_min {
        true => (Scoring::Min, "the least score of its cases"),
        false => (Scoring::Sum, "the sum of its cases"),
    };
    let subtask = |(id, cases)| {
        let name = format!("subtask-{id}");
        ListedSubtask { name, scoring, cases, needs: Vec::new() }
    };
    subtasks::add_all(draft, by_id.into_iter().map(subtask).collect());
    let rule = format!("a subtask earns {rule}; the package does not say, so check `scoring`");
    draft.notes.push(Note::Guessed(Item::Scores, rule));
    Ok(())
}

/// An interactive problem has its interactor as the checker, and an empty grader.
fn take_programs(tree: &Tree, paired: &mut Paired, draft: &mut Draft) -> Result<()> {
    let grader = tree.get(GRADER).map(Blob::read_bytes).transpose()?;
    paired.mark_used(GRADER);
    if grader.is_some_and(|source| !source.trim_ascii().is_empty()) {
        draft.cannot_honour(format!("the grader {GRADER}"), "a solution is built alone");
    }
    if let Some(source) = tree.get(CHECKER) {
        let name = take_testlib(tree, CHECKER, draft)?;
        match calls(source, "registerInteraction")? {
            true => (draft.spec.interactor, draft.spec.is_interactive) = (name, true),
            false => draft.spec.checker = name,
        }
    }
    Ok(())
}
