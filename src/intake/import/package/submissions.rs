//! A package's example submissions, as entries of `[expect]`.

use regex_lite::Regex;

use super::Package;
use crate::error::Result;
use crate::intake::import::glob;
use crate::intake::import::programs::is_header;
use crate::intake::import::yaml::Node;
use crate::intake::note::list;
use crate::intake::{Draft, Expectation, names};

const FOLDER: &str = "submissions/";
const MOST_RULES: usize = 1000;

/// A set of the format's four verdicts.
type Verdicts = u8;
const AC: Verdicts = 1;
const WA: Verdicts = 2;
const TLE: Verdicts = 4;
const RTE: Verdicts = 8;
const ANY: Verdicts = AC | WA | TLE | RTE;

/// The format counts too much memory as a run-time error.
const NAMES: [(Verdicts, &str); 5] = [
    (AC, "AC"),
    (WA, "WA"),
    (TLE, "TLE"),
    (RTE, "RE"),
    (RTE, "MLE"),
];

/// Keys of `submissions.yaml` that are read here, or that make no demand.
const KNOWN_KEYS: [&str; 7] = [
    "permitted",
    "required",
    "use_for_time_limit",
    "model_solution",
    "authors",
    "language",
    "entrypoint",
];

/// Every case gets a permitted verdict, and some case a required one.
#[derive(Clone, Copy, PartialEq)]
struct Demand {
    permitted: Verdicts,
    required: Verdicts,
}

const NO_DEMAND: Demand = Demand {
    permitted: ANY,
    required: ANY,
};

struct Rule<'a> {
    pattern: &'a str,
    glob: Regex,
    settings: &'a Node,
}

/// Gives the submissions that bound the time limit from below.
pub(super) fn read(package: &Package, draft: &mut Draft) -> Result<Vec<String>> {
    let tree = package.tree;
    let settings = tree
        .get("submissions/submissions.yaml")
        .map(|file| package.settings(file))
        .transpose()?;
    let rules = settings
        .as_ref()
        .map_or(Ok(Vec::new()), |all| read_rules(all, draft))?;
    let (mut timed, mut foreign, mut undecided) = (Vec::new(), Vec::new(), Vec::new());
    let mut best_reference = None;
    let folders = tree.children(FOLDER).into_iter();
    for path in folders.flat_map(|folder| tree.children(&format!("{folder}/"))) {
        let name = &path[FOLDER.len()..];
        let matching: Vec<_> = rules
            .iter()
            .filter(|rule| rule.glob.is_match(name))
            .collect();
        let demand = demand(name, &matching, package.is_legacy)?;
        if is_header(path) {
            package.take_program(path, draft)?;
            continue;
        } else if !package.is_runnable(path)? {
            foreign.push(name.to_owned());
            continue;
        } else if demand == NO_DEMAND || demand.permitted & demand.required == 0 {
            undecided.push(name.to_owned());
            continue;
        }
        package.take_program(path, draft)?;
        draft.expectations.push(expectation(path, demand));

        let says = |key, value| {
            let said = matching
                .iter()
                .filter_map(|rule| rule.settings.text_at(key));
            said.into_iter()
                .any(|text| text.eq_ignore_ascii_case(value))
        };
        let is_accepted = demand.permitted == AC;
        let is_never_slow = is_accepted || (!package.is_legacy && demand.permitted & TLE == 0);
        if says("use_for_time_limit", "lower")
            || (is_never_slow && !says("use_for_time_limit", "false"))
        {
            timed.push(path.to_owned());
        }
        // Rust is the one toolchain that is sure to be there.
        let merit = (
            says("model_solution", "true"),
            ["py", "java", "c", "cc", "cpp", "rs"]
                .iter()
                .position(|language| *language == names::extension(path)),
        );
        if is_accepted && !draft.interactive && best_reference.is_none_or(|best| merit > best) {
            best_reference = Some(merit);
            draft.reference = Some(path.to_owned());
        }
    }
    for (names, effect) in [
        (foreign, "the language is unknown, so left out"),
        (
            undecided,
            "no verdict over all cases is promised, so left out",
        ),
    ] {
        if !names.is_empty() {
            draft.cannot_honour(format!("the submissions {}", list(&names)), effect);
        }
    }
    Ok(timed)
}

fn read_rules<'a>(all: &'a Node, draft: &mut Draft) -> Result<Vec<Rule<'a>>> {
    let mut rules = Vec::new();
    let mut unread = Vec::new();
    for (pattern, settings) in all.entries() {
        if rules.len() == MOST_RULES {
            let cause = format!("there are over {MOST_RULES} patterns");
            return Err(settings
                .error(&cause)
                .help("join some of them with `*` or `{a,b}`"));
        }
        let glob = glob::compile(pattern).ok_or_else(|| {
            settings
                .error(&format!("`{pattern:.80}` is not a pattern"))
                .help("check its braces")
        })?;
        let keys = settings.entries().into_iter().map(|(key, _)| key);
        unread.extend(
            keys.filter(|key| !KNOWN_KEYS.contains(key))
                .map(|key| format!("`{key}` of {pattern}")),
        );
        rules.push(Rule {
            pattern,
            glob,
            settings,
        });
    }
    if !unread.is_empty() {
        draft.cannot_honour(list(&unread), "only verdicts over all cases are checked");
    }
    Ok(rules)
}

fn folder_demand(folder: &str, is_legacy: bool) -> Demand {
    let (permitted, required) = match folder {
        "accepted" => (AC, ANY),
        "wrong_answer" => (AC | WA, WA),
        "time_limit_exceeded" if is_legacy => (AC | WA | TLE, TLE),
        "time_limit_exceeded" => (AC | TLE, TLE),
        "run_time_error" if is_legacy => (ANY, RTE),
        "run_time_error" => (AC | RTE, RTE),
        "rejected" => (ANY, WA | TLE | RTE),
        "brute_force" => (AC | TLE | RTE, TLE | RTE),
        _ => (ANY, ANY),
    };
    Demand {
        permitted,
        required,
    }
}

/// A rule for the folder itself replaces that folder's default; any other rule adds to it.
fn demand(name: &str, rules: &[&Rule], is_legacy: bool) -> Result<Demand> {
    let folder = names::split_folder(name).0.trim_end_matches('/');
    let mut base = folder_demand(folder, is_legacy);
    let mut demands = Vec::new();
    for rule in rules {
        let permitted = verdicts(rule.settings, "permitted")?;
        let required = verdicts(rule.settings, "required")?;
        let over = |under: Demand| Demand {
            permitted: permitted.unwrap_or(under.permitted),
            required: required.unwrap_or(under.required),
        };
        if rule.pattern == folder {
            base = over(base);
        } else {
            demands.push(over(NO_DEMAND));
        }
    }
    // `[expect]` holds one required set. Where two share nothing, both cannot be put in it.
    Ok(demands.iter().fold(base, |all, more| Demand {
        permitted: all.permitted & more.permitted,
        required: Some(all.required & more.required)
            .filter(|&both| both != 0)
            .unwrap_or(more.required),
    }))
}

fn verdicts(settings: &Node, key: &str) -> Result<Option<Verdicts>> {
    let Some(node) = settings.get(key) else {
        return Ok(None);
    };
    let set = node.words()?.iter().try_fold(0, |set, word| match &**word {
        "AC" => Ok(set | AC),
        "WA" => Ok(set | WA),
        "TLE" => Ok(set | TLE),
        "RTE" => Ok(set | RTE),
        _ => Err(node
            .error(&format!("`{word:.40}` is not a verdict"))
            .help("use AC, WA, TLE or RTE")),
    });
    set.map(Some)
}

fn expectation(
    path: &str,
    Demand {
        permitted,
        required,
    }: Demand,
) -> Expectation {
    let names = |set: Verdicts| {
        let held = NAMES.iter().filter(|(verdict, _)| set & verdict != 0);
        held.map(|(_, name)| *name).collect()
    };
    let others = permitted & !required;
    Expectation {
        path: path.to_owned(),
        verdicts: names(permitted & required),
        also: (others != 0).then(|| names(others & !AC)),
    }
}
