//! The shipped problems. Each answer is held against a method that its solution does not use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Project, repository};

const MAX_BYTES_A_PROBLEM: u64 = 200_000;

struct Case {
    path: PathBuf,
    input: Vec<u64>,
    answer: String,
}

impl Case {
    /// Compares line by line, so that a failure names one record.
    fn assert_answer(&self, expected: impl Iterator<Item = String>) {
        let path = self.path.display();
        let mut shipped = self.answer.lines();
        for (record, line) in (1..).zip(expected) {
            assert_eq!(shipped.next(), Some(&*line), "{path}, record {record}");
        }
        assert_eq!(shipped.next(), None, "{path}, after the last record");
    }
}

fn problems() -> PathBuf {
    repository("problems")
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let mut entries = fs::read_dir(folder).unwrap().peekable();
    assert!(entries.peek().is_some(), "{folder:?} is empty");
    entries.map(|entry| entry.unwrap().path())
}

fn numbers(text: &str) -> Vec<u64> {
    let tokens = text.split_ascii_whitespace();
    tokens.map(|token| token.parse().unwrap()).collect()
}

fn case_files(id: &str) -> Vec<Case> {
    let cases: Vec<Case> = entries(&problems().join(id).join("cases"))
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| Case {
            input: numbers(&fs::read_to_string(&path).unwrap()),
            answer: fs::read_to_string(path.with_extension("ans")).unwrap(),
            path,
        })
        .collect();
    assert!(!cases.is_empty(), "{id} has no case files");
    cases
}

fn first_move_or_lose(stones: u64, take: u64) -> String {
    if take == stones { "lose".to_string() } else { take.to_string() }
}

/// The smallest term of Zeckendorf's sum, found from the bottom and without the sum.
///
/// With φ the golden ratio, n ↦ ⌊(n + 1) / φ⌋ lowers each term to the Fibonacci number before it,
/// and n ↦ ⌊(n + 1) φ⌋ - 1 raises each. Lowering and raising gives n back unless it has the term 1.
fn smallest_term_by_golden_ratio(mut stones: u64) -> u64 {
    let times_phi = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    let (mut term, mut next) = (1, 2);
    loop {
        let lowered = times_phi(stones + 1) - (stones + 1);
        if times_phi(lowered + 1) - 1 != stones {
            return term;
        }
        stones = lowered;
        (term, next) = (next, term + next);
    }
}

#[test]
fn zoj2290_answers_agree_with_the_golden_ratio_shift() {
    for case in case_files("zoj2290") {
        let answer = |&stones| first_move_or_lose(stones, smallest_term_by_golden_ratio(stones));
        case.assert_answer(case.input.iter().map(answer));
    }
}

/// Cole and Davie's rule: the first player wins from equal numbers, or a ratio above the golden one.
fn euclid_winner(a: u64, b: u64) -> &'static str {
    let (larger, smaller) = (a.max(b), a.min(b));
    if a == b || larger * larger > larger * smaller + smaller * smaller {
        "Singa wins"
    } else {
        "Suny wins"
    }
}

#[test]
fn funny_game_answers_agree_with_the_golden_ratio_rule() {
    for case in case_files("sicily-funny-game") {
        let pairs = case.input.strip_suffix(&[0, 0]).unwrap().chunks(2);
        case.assert_answer(pairs.map(|pair| euclid_winner(pair[0], pair[1]).to_string()));
    }
}

/// The smallest term of the sparse sum, with the terms built as their definition says: each is one
/// more than the largest number that the earlier ones can make.
fn smallest_term_by_definition(stones: u64, k: u64) -> u64 {
    // `reach[i]` is the largest sparse sum of `terms[..i]`.
    let (mut terms, mut reach) = (Vec::new(), vec![0]);
    let mut far_below = 0;
    while reach[terms.len()] < stones {
        let term = reach[terms.len()] + 1;
        terms.push(term);
        while terms[far_below] * k < term {
            far_below += 1;
        }
        reach.push(term + reach[far_below]);
    }
    let (mut rest, mut smallest) = (stones, 0);
    for &term in terms.iter().rev() {
        if term <= rest {
            rest -= term;
            smallest = term;
        }
    }
    smallest
}

#[test]
fn poj3922_answers_agree_with_the_sequence_built_from_its_definition() {
    for case in case_files("poj3922") {
        let games = case.input[1..].chunks(2);
        assert_eq!(games.len() as u64, case.input[0], "{}", case.path.display());
        case.assert_answer((1..).zip(games).map(|(number, game)| {
            let take = smallest_term_by_definition(game[0], game[1]);
            format!("Case {number}: {}", first_move_or_lose(game[0], take))
        }));
    }
}

fn has_divisible_run(values: &[u64], modulus: u64) -> bool {
    let mut remainders = vec![0];
    for (index, value) in values.iter().enumerate() {
        remainders.push((remainders[index] + value) % modulus);
    }
    remainders.sort_unstable();
    remainders.windows(2).any(|pair| pair[0] == pair[1])
}

#[test]
fn divisible_run_answers_add_up_or_no_run_exists() {
    for case in case_files("divisible-run") {
        let path = case.path.display();
        let (modulus, values) = (case.input[1], &case.input[2..]);
        if case.answer.trim() == "none" {
            assert!(!has_divisible_run(values, modulus), "{path}");
        } else {
            let [first, last] = numbers(&case.answer)[..] else {
                panic!("{path}: the answer is not two positions");
            };
            let sum: u64 = values[first as usize - 1..last as usize].iter().sum();
            assert!(first <= last && sum.is_multiple_of(modulus), "{path}");
        }
    }
}

fn bytes_under(path: &Path) -> u64 {
    if path.is_dir() {
        entries(path).map(|entry| bytes_under(&entry)).sum()
    } else {
        path.metadata().unwrap().len()
    }
}

/// They are embedded in the binary.
#[test]
fn each_problem_is_under_200_kb() {
    for folder in entries(&problems()).filter(|path| path.is_dir()) {
        let bytes = bytes_under(&folder) + bytes_under(&folder.with_extension("toml"));
        let folder = folder.display();
        assert!(bytes < MAX_BYTES_A_PROBLEM, "{folder} has {bytes} bytes");
    }
}

#[test]
fn the_examples_pass_and_their_references_agree() {
    let project = Project::with_examples();
    // Optimising fourteen programs would take longer than running them all.
    project.write("judge.toml", "[languages.rust]\nflags = ['-Copt-level=0']");
    project.judge(&["run"]).exits(0).says("all 7 problems passed");
    for id in ["zoj2290", "sicily-funny-game", "poj3922", "divisible-run"] {
        let reference = format!("problems/{id}/brute.rs");
        let mut arguments = vec!["run".to_owned(), reference, "--case=sample".into()];
        for file in fs::read_dir(project.path(&format!("problems/{id}/cases"))).unwrap() {
            let name = file.unwrap().file_name().into_string().unwrap();
            let name = name.strip_suffix(".in").filter(|name| name.starts_with("small"));
            arguments.extend(name.map(|name| format!("--case={name}")));
        }
        assert!(arguments.len() > 3, "{id} has no small case");
        project.judge(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).exits(0);
    }
    let unended =
        project.judge_with_stdin(&["run", "sicily-funny-game", "--input", "-"], "25 7\n2 3");
    assert_eq!(unended.exits(0).stdout, "Singa wins\nSuny wins\n");
}

#[test]
fn the_solutions_compile_alone_in_every_edition() {
    let folder = tempfile::tempdir().unwrap();
    for solution in entries(&repository("solutions")) {
        for edition in ["2018", "2021", "2024"] {
            let mut rustc = Command::new("rustc");
            rustc.args([
                "--crate-name=main",
                "--emit=metadata",
                "-Dwarnings",
                "--edition",
                edition,
            ]);
            let status = rustc.arg(&solution).arg("--out-dir").arg(folder.path()).status();
            assert!(status.unwrap().success(), "{solution:?} in {edition}");
        }
    }
}
